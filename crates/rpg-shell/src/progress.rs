//! A line of progress on stderr, for work that turns out to be long.

use rpg_report::{OnProgress, Progress};
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError::Timeout};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(100);
const BAR_CELLS: usize = 20;

/// How many cells of stderr's last line show progress. Whoever holds the lock may write to the terminal.
static SHOWN: Mutex<usize> = Mutex::new(0);

fn is_watched() -> bool {
    io::stderr().is_terminal() && !rpg_core::terminal::is_dumb()
}

/// Runs `work`, and shows the progress that it reports.
pub(crate) fn watch<T>(work: impl FnOnce(OnProgress<'_>) -> T) -> T {
    if !is_watched() {
        return work(&|_| {});
    }
    let (start, latest) = (Instant::now(), Mutex::new(None));
    let latest = || latest.lock().unwrap_or_else(PoisonError::into_inner);
    thread::scope(|scope| {
        // Dropping the sender ends the watcher, also when `work` panics.
        let (_working, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            let mut wait = PATIENCE;
            while finished.recv_timeout(wait) == Err(Timeout) {
                let line = format!("{}, {} s", describe(*latest()), start.elapsed().as_secs());
                let mut shown = SHOWN.lock().unwrap_or_else(PoisonError::into_inner);
                (*shown, wait) = (line.chars().count().max(*shown), TICK);
                _ = write!(io::stderr(), "\r{line:0$}", *shown);
            }
            interrupt(|| {});
        });
        work(&|progress| *latest() = Some(progress))
    })
}

/// Clears the line of progress while `write` has the terminal.
pub(crate) fn interrupt(write: impl FnOnce()) {
    let mut shown = SHOWN.lock().unwrap_or_else(PoisonError::into_inner);
    if *shown > 0 {
        _ = write!(io::stderr(), "\r{:1$}\r", "", std::mem::take(&mut *shown));
    }
    write();
}

/// Shows an early result to someone who is watching.
pub(crate) fn remark(words: &str) {
    if is_watched() {
        interrupt(|| crate::console::remark("found", words));
    }
}

fn describe(progress: Option<Progress>) -> String {
    match progress {
        None => "working".into(),
        Some(Progress { unit, done, total: None }) => format!("{done} {unit}"),
        Some(Progress { unit, done, total: Some(total) }) => {
            let bar = "█".repeat((done.min(total) as f64 / total.max(1) as f64 * BAR_CELLS as f64) as usize);
            format!("{bar:░<BAR_CELLS$} {done} of {total} {unit}")
        }
    }
}
