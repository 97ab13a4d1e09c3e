//! The way from an attack to HP lost.

mod formula;
mod hit;
mod resistances;
mod strike;

pub use formula::{DamageFormula, Ratio, Subtract};
pub use hit::Hit;
pub use resistances::Resistances;
pub use strike::{CannotAttack, Strike};
