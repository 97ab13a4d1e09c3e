//! Lets Ctrl-C stop a piece of work, in place of the program.

use signal_hook::{consts::SIGINT, flag};
use std::io;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, OnceLock};

/// Runs `work` with a flag that Ctrl-C sets. A second Ctrl-C ends the program after all.
pub(crate) fn catching<T>(work: impl FnOnce(&AtomicBool) -> T) -> io::Result<T> {
    static HANDLERS: OnceLock<io::Result<Arc<AtomicBool>>> = OnceLock::new();
    let is_pressed = HANDLERS.get_or_init(install).as_ref().map_err(io::Error::other)?;
    is_pressed.store(false, SeqCst);
    let result = work(is_pressed);
    is_pressed.store(true, SeqCst);
    Ok(result)
}

/// A signal's handlers cannot be taken out again. So they are put in once, and end the program whenever the flag is already set.
fn install() -> io::Result<Arc<AtomicBool>> {
    let is_pressed = Arc::new(AtomicBool::new(true));
    flag::register_conditional_default(SIGINT, is_pressed.clone())?;
    flag::register(SIGINT, is_pressed.clone())?;
    Ok(is_pressed)
}
