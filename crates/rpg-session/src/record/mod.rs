//! Records: a game as JSON Lines that only ever grow.

mod format;
mod reader;
mod writer;

pub use format::Mover;
pub(crate) use format::{
    Beginning, FIRST_FORMAT_WITH_MEANING, FORMAT, MoveLine, StartLine, UndoLine, check_of, fingerprint,
};
pub(crate) use reader::{Line, LineParser, Reader, Start};
pub use writer::Recorder;
