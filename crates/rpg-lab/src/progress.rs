//! How far long work has come.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// How far long work has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// What is counted, in the plural.
    pub unit: &'static str,
    /// How many are done.
    pub done: u64,
    /// How many there will be, if that is known.
    pub total: Option<u64>,
}

impl Progress {
    pub(crate) fn in_percent(unit: &'static str, share: f64) -> Self {
        Self { unit, done: (share * 100.0) as u64, total: Some(100) }
    }
}

/// Is told of [`Progress`], from any thread.
pub type OnProgress<'a> = &'a (dyn Fn(Progress) + Sync);

/// Starts a count of `total` pieces of work, and gives the function that adds one.
pub(crate) fn counter(progress: OnProgress<'_>, unit: &'static str, total: usize) -> impl Fn() + Sync {
    let (total, done) = (Some(total as u64), AtomicU64::new(0));
    progress(Progress { unit, done: 0, total });
    move || progress(Progress { unit, done: done.fetch_add(1, Relaxed) + 1, total })
}
