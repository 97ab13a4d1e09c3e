//! Holds back the signals that end a process, until the terminal is restored.

use signal_hook::{consts, flag, low_level};
use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, OnceLock};

#[cfg(unix)]
const HELD: &[c_int] = &[consts::SIGTERM, consts::SIGINT, consts::SIGHUP, consts::SIGQUIT];
#[cfg(not(unix))]
const HELD: &[c_int] = &[consts::SIGTERM, consts::SIGINT];

/// Handlers cannot be taken out again, so they are put in once and switched by these flags.
struct Flags {
    let_through: Arc<AtomicBool>,
    /// The number of the signal that waits, or 0.
    pending: Arc<AtomicUsize>,
}

pub(super) struct Signals(&'static Flags);

impl Signals {
    pub(super) fn hold() -> io::Result<Self> {
        static FLAGS: OnceLock<io::Result<Flags>> = OnceLock::new();
        let flags = FLAGS.get_or_init(install).as_ref().map_err(io::Error::other)?;
        flags.let_through.store(false, SeqCst);
        Ok(Self(flags))
    }

    pub(super) fn is_pending(&self) -> bool {
        self.0.pending.load(SeqCst) != 0
    }
}

impl Drop for Signals {
    fn drop(&mut self) {
        self.0.let_through.store(true, SeqCst);
        if let Ok(signal @ 1..) = c_int::try_from(self.0.pending.swap(0, SeqCst)) {
            // It fails only for a signal that it does not know.
            let _ = low_level::emulate_default_handler(signal);
        }
    }
}

fn install() -> io::Result<Flags> {
    let flags = Flags { let_through: Arc::new(true.into()), pending: Arc::default() };
    for &signal in HELD {
        flag::register_conditional_default(signal, Arc::clone(&flags.let_through))?;
        flag::register_usize(signal, Arc::clone(&flags.pending), signal as usize)?;
    }
    Ok(flags)
}
