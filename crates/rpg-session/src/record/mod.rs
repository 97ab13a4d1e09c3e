//! Records: a game as JSON Lines that only ever grow.

mod format;
mod reader;
mod writer;

pub use format::Mover;
pub(crate) use format::{Beginning, FORMAT, MoveLine, StartLine, UndoLine, fingerprint};
pub(crate) use reader::{Line, LineParser, Reader, Start};
pub use writer::Recorder;
