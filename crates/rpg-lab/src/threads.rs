//! Work on several threads where they can be started, and on the caller's where they cannot.

use crate::{Error, workers};
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

/// Known in advance for a browser, whose module is then smaller.
const HAS_THREADS: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

/// Runs `work` so that [`map`] and [`join`] inside it use up to `threads` threads, and never more than there
/// are cores. `None` takes the caller's rayon pool, or else all cores.
pub(crate) fn with_pool<T: Send>(
    threads: Option<NonZeroUsize>,
    work: impl FnOnce() -> Result<T, Error> + Send,
) -> Result<T, Error> {
    let (mut work, mut result) = (Some(work), Err(Error::Interrupted));
    // Behind `dyn`, so that rayon's code is compiled once.
    run_in_pool(threads, &mut || result = work.take().map_or(Err(Error::Interrupted), |work| work()));
    result
}

fn run_in_pool(threads: Option<NonZeroUsize>, work: &mut (dyn FnMut() + Send)) {
    if !HAS_THREADS || workers::are_present() || threads.is_none() && in_pool() {
        return work();
    }
    // In plain numbers: Rust 1.95 miscompiles the minimum of an optional `NonZeroUsize` here, and rayon then crashes.
    let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let threads = threads.map_or(0, NonZeroUsize::get).min(cores);
    match rayon_core::ThreadPoolBuilder::new().num_threads(threads).build() {
        Ok(pool) => pool.install(work),
        Err(_) => work(),
    }
}

/// Outside a pool rayon would start its global one, and panic if it could not.
fn in_pool() -> bool {
    HAS_THREADS && rayon_core::current_thread_index().is_some()
}

/// The results of `work` for each index, in order. An error is the first in order, not the first in time.
pub(crate) fn map<T: Send>(
    indices: Range<usize>,
    work: &(dyn Fn(usize) -> Result<T, Error> + Sync),
) -> Result<Vec<T>, Error> {
    if !in_pool() {
        return indices.map(work).collect();
    }
    let results: Vec<_> = indices.clone().map(|_| Mutex::new(None)).collect();
    for_each(0..results.len(), &|place| {
        let result = work(indices.start + place);
        *results[place].lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
    });
    results.into_iter().filter_map(|result| result.into_inner().ok().flatten()).collect()
}

/// As [`map`], on threads of its own while the caller's sleeps.
///
/// A thread of a pool takes up other tasks while it waits. One that holds a lock might take a task that needs the same lock.
pub(crate) fn map_apart<T: Send>(
    threads: Option<NonZeroUsize>,
    indices: Range<usize>,
    work: &(dyn Fn(usize) -> Result<T, Error> + Sync),
) -> Result<Vec<T>, Error> {
    let in_a_pool = || with_pool(threads, || map(indices.clone(), work));
    let apart = || {
        std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().spawn_scoped(scope, in_a_pool).ok()?;
            Some(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    };
    HAS_THREADS.then(apart).flatten().unwrap_or_else(|| indices.clone().map(work).collect())
}

fn for_each(indices: Range<usize>, work: &(dyn Fn(usize) + Sync)) {
    let middle = indices.start + indices.len() / 2;
    match indices.len() {
        0 | 1 => indices.for_each(work),
        _ => {
            _ = rayon_core::join(
                || for_each(indices.start..middle, work),
                || for_each(middle..indices.end, work),
            )
        }
    }
}

/// How many threads [`map`] can use here.
pub(crate) fn count() -> usize {
    if in_pool() { rayon_core::current_num_threads() } else { 1 }
}

/// Runs both, at once if possible.
pub(crate) fn join<A: Send, B: Send>(a: impl FnOnce() -> A + Send, b: impl FnOnce() -> B + Send) -> (A, B) {
    if in_pool() { rayon_core::join(a, b) } else { (a(), b()) }
}
