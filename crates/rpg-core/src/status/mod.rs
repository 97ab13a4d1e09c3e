//! Timed statuses: what each does, and which ones a fighter has.

mod active;
mod definition;

pub use active::{ActiveStatus, Statuses, Tick};
pub use definition::{Stacking, Status};
