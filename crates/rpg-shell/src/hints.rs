//! The hints of one game: training while the person thinks, and stopping when they no longer want one.

use crate::ctrl_c;
use rpg_report::Report;
use rpg_session::GamePosition;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Weak, mpsc};
use std::thread;
use std::time::Duration;

#[derive(Default)]
pub(crate) struct Hints {
    /// Training goes on for as long as this lives.
    training: Option<Arc<()>>,
}

impl Hints {
    /// Starts to train on another thread, the first time that it is called.
    pub(crate) fn prepare(&mut self, position: impl FnOnce() -> Option<GamePosition>) {
        if self.training.is_some() {
            return;
        }
        let alive = Arc::downgrade(self.training.insert(Arc::default()));
        let Some(GamePosition { evaluator, position, .. }) = position() else { return };
        // If it fails, each hint trains for itself and reports what is wrong.
        let _ = thread::Builder::new().spawn(move || evaluator.prepare_hints(&position, &|| is_gone(&alive)));
    }
}

/// Works out a hint. Ctrl-C ends the hint, and not the game.
pub(crate) fn interruptible(position: Result<GamePosition, rpg_session::Error>) -> anyhow::Result<Report> {
    ctrl_c::catching(|is_pressed| work_until(position, is_pressed))?
}

/// The solver cannot be stopped, so the work is done on another thread, which is left to run out by itself.
fn work_until(
    position: Result<GamePosition, rpg_session::Error>,
    stop: &AtomicBool,
) -> anyhow::Result<Report> {
    const HEARTBEAT: Duration = Duration::from_millis(20);
    let (wanted, (sender, hint)) = (Arc::default(), mpsc::channel());
    let token = Arc::downgrade(&wanted);
    let work = move || sender.send(rpg_report::hint(position, &|| is_gone(&token))).is_ok();
    thread::Builder::new().spawn(work)?;
    while !stop.load(SeqCst) {
        match hint.recv_timeout(HEARTBEAT) {
            Err(mpsc::RecvTimeoutError::Timeout) => {}
            hint => return Ok(hint??.0),
        }
    }
    Ok(rpg_report::hint(Err(rpg_report::Interrupted.into()), &|| true)?.0)
}

pub(crate) fn is_gone(token: &Weak<()>) -> bool {
    token.strong_count() == 0
}
