//! The hints of one game: training while the person thinks, and stopping when they no longer want one.

use rpg_report::Report;
use rpg_session::GamePosition;
use signal_hook::{consts::SIGINT, flag};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, OnceLock, Weak, mpsc};
use std::time::Duration;
use std::{io, thread};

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
    static CTRL_C: OnceLock<io::Result<CtrlC>> = OnceLock::new();
    let ctrl_c = CTRL_C.get_or_init(CtrlC::install).as_ref().map_err(io::Error::other)?;
    ctrl_c.ends_program.store(false, SeqCst);
    let hint = work_until(position, &ctrl_c.is_pressed);
    ctrl_c.ends_program.store(true, SeqCst);
    ctrl_c.is_pressed.store(false, SeqCst);
    hint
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

/// A signal's handlers cannot be taken out again, so they are put in once and switched by a flag.
struct CtrlC {
    ends_program: Arc<AtomicBool>,
    is_pressed: Arc<AtomicBool>,
}

impl CtrlC {
    fn install() -> io::Result<Self> {
        let this = Self { ends_program: Arc::new(true.into()), is_pressed: Arc::default() };
        flag::register_conditional_default(SIGINT, this.ends_program.clone())?;
        flag::register(SIGINT, this.is_pressed.clone())?;
        Ok(this)
    }
}
