//! The way from an attack to HP lost.

mod formula;
mod hit;
mod strike;

pub use formula::{DamageFormula, Ratio, Subtract};
pub use hit::Hit;
pub use strike::{CannotAttack, Strike};
