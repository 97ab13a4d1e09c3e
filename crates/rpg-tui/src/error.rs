//! Why full-screen play failed.

use crate::StageError;
use std::io;

/// Why full-screen play failed. The terminal is back as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input or the output is not a terminal that can show a full screen.
    #[error("full-screen play needs a terminal for both its input and its output")]
    NoTerminal,
    /// The terminal could not be set up, read or written.
    #[error("cannot use the terminal")]
    Terminal(#[from] io::Error),
    /// The game's [`Stage`](crate::Stage) failed.
    #[error(transparent)]
    Stage(StageError),
    /// Another thread panicked, such as the one that works out hints.
    #[error("the game stopped because of the panic above")]
    Panic,
}
