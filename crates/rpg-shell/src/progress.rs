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

/// Runs `work`, and shows the progress that it reports.
pub(crate) fn watch<T>(work: impl FnOnce(OnProgress<'_>) -> T) -> T {
    if !io::stderr().is_terminal() || rpg_core::terminal::is_dumb() {
        return work(&|_| {});
    }
    let (start, latest) = (Instant::now(), Mutex::new(None));
    let latest = || latest.lock().unwrap_or_else(PoisonError::into_inner);
    thread::scope(|scope| {
        // Dropping the sender ends the watcher, also when `work` panics.
        let (_working, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            let mut widest = 0;
            while finished.recv_timeout(if widest == 0 { PATIENCE } else { TICK }) == Err(Timeout) {
                let line = format!("{}, {} s", describe(*latest()), start.elapsed().as_secs());
                widest = widest.max(line.chars().count());
                _ = write!(io::stderr(), "\r{line:widest$}");
            }
            if widest > 0 {
                _ = write!(io::stderr(), "\r{:widest$}\r", "");
            }
        });
        work(&|progress| *latest() = Some(progress))
    })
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
