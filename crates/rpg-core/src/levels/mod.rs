//! Experience and what it buys.

mod table;

pub use table::{Level, LevelError, LevelTable};
