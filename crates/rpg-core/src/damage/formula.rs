//! How attack and defense make damage.

use crate::Amount;

/// Turns attack and defense into damage. Any `Fn(Amount, Amount) -> Amount` is one.
///
/// ```
/// use rpg_core::{Amount, DamageFormula, Ratio, Subtract};
///
/// let (attack, defense) = (Amount::new(30), Amount::new(60));
/// let at_least_one = |attack: Amount, defense: Amount| (attack - defense).max(Amount::new(1));
/// assert_eq!(Subtract.damage(attack, defense), Amount::ZERO);
/// assert_eq!(Ratio.damage(attack, defense), Amount::new(10));
/// assert_eq!(at_least_one.damage(attack, defense), Amount::new(1));
/// ```
pub trait DamageFormula {
    /// The damage of an attack whose multipliers have been applied.
    fn damage(&self, attack: Amount, defense: Amount) -> Amount;
}

/// `attack - defense`, at least 0: the default formula.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Subtract;

impl DamageFormula for Subtract {
    #[inline]
    fn damage(&self, attack: Amount, defense: Amount) -> Amount {
        attack - defense
    }
}

/// `attack x attack / (attack + defense)`, rounded down: a defense equal to the attack halves it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ratio;

impl DamageFormula for Ratio {
    #[inline]
    fn damage(&self, attack: Amount, defense: Amount) -> Amount {
        let (attack, defense) = (u128::from(attack.hundredths()), u128::from(defense.hundredths()));
        Amount::from_hundredths((attack * attack).checked_div(attack + defense).unwrap_or(0) as u64)
    }
}

impl<F: Fn(Amount, Amount) -> Amount> DamageFormula for F {
    #[inline]
    fn damage(&self, attack: Amount, defense: Amount) -> Amount {
        self(attack, defense)
    }
}
