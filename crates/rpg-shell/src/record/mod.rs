//! Records: a game as JSON Lines that only ever grow.

mod format;
mod reader;
mod recorder;
mod replay;

pub(crate) use format::{Beginning, MoveLine, Mover, StartLine, UndoLine, fingerprint};
pub(crate) use recorder::Recorder;
pub(crate) use replay::{Replay, Upcoming};
