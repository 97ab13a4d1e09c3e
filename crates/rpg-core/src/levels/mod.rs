//! Experience and what it buys.

mod curve;
mod share;
mod table;

pub use curve::Curve;
pub use share::share_xp;
pub use table::{Level, LevelError, LevelTable};
