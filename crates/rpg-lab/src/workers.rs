//! Work that is shared among copies of a program with no memory in common, such as a browser's workers.

use crate::{Error, threads};
use serde::{Serialize, de::DeserializeOwned};
use std::{cell::RefCell, iter::repeat, ops::Range, rc::Rc};

/// Several copies of a program that ask the lab the same question, as one of them sees it.
///
/// All copies do all the work that cannot be split, and so they come to the same rounds of tasks in the same order.
/// The figures are those of one thread. Reviews are not shared.
pub trait WorkerPool {
    /// Does any part of a round's tasks with `work`, and waits for the results of all, in order.
    ///
    /// A result means something only to the same build of the lab. Each copy does a task that has none again.
    fn share(&self, tasks: usize, work: &dyn Fn(usize) -> Option<Vec<u8>>) -> Vec<Option<Vec<u8>>>;
}

thread_local! {
    static POOL: RefCell<Option<Rc<dyn WorkerPool>>> = const { RefCell::new(None) };
}

/// Runs `work` on this thread, and shares with the pool what the lab would otherwise give to other threads.
pub fn with_worker_pool<T>(pool: impl WorkerPool + 'static, work: impl FnOnce() -> T) -> T {
    let outer = POOL.replace(Some(Rc::new(pool)));
    let result = work();
    POOL.set(outer);
    result
}

pub(crate) fn are_present() -> bool {
    POOL.with_borrow(Option::is_some)
}

/// As [`threads::map`], but shared with the pool of workers if there is one.
pub(crate) fn map<T: Serialize + DeserializeOwned + Send>(
    indices: Range<usize>,
    work: &(dyn Fn(usize) -> Result<T, Error> + Sync),
) -> Result<Vec<T>, Error> {
    // Every copy does a lone task, so that the tasks within it can be shared.
    let Some(pool) = POOL.with_borrow_mut(|pool| pool.take_if(|_| indices.len() > 1)) else {
        return threads::map(indices, work);
    };
    let shared =
        pool.share(indices.len(), &|task| postcard::to_allocvec(&work(indices.start + task).ok()?).ok());
    // An error cannot travel, but the same task gives it again.
    let read = |(index, bytes): (usize, Option<Vec<u8>>)| {
        bytes.and_then(|bytes| postcard::from_bytes(&bytes).ok()).map_or_else(|| work(index), Ok)
    };
    let results = indices.zip(shared.into_iter().chain(repeat(None))).map(read).collect();
    POOL.set(Some(pool));
    results
}

/// The results of `work` for 0 and 1.
pub(crate) fn both<T: Serialize + DeserializeOwned + Send>(
    work: &(dyn Fn(usize) -> Result<T, Error> + Sync),
) -> Result<[T; 2], Error> {
    Ok(map(0..2, work)?.try_into().unwrap_or_else(|_| unreachable!("two tasks give two results")))
}
