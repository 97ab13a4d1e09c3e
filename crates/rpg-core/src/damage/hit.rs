//! What an attack did, step by step.

use crate::{Amount, Multiplier, Pool};
use core::fmt;

/// What an attack did. The fields follow the order of the steps, and it prints as those steps.
///
/// ```
/// use rpg_core::Fighter;
///
/// let (mut hero, mut rat) = (Fighter::new(), Fighter::new().with_hp(20));
/// hero.charge();
/// let hit = hero.attack(&mut rat)?;
/// assert_eq!(hit.to_string(), "attack 10, charge x2.5 = 25, defense 1 = 24, 20 HP lost");
/// # Ok::<(), rpg_core::CannotAttack>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Hit {
    /// The attack before any multiplier.
    pub attack: Amount,
    /// The charge that was spent.
    pub charge: Option<Multiplier>,
    /// Whether it missed. Then it has no power and does no damage.
    pub missed: bool,
    /// The multiplier of a critical hit.
    pub critical: Option<Multiplier>,
    /// The attack after its multipliers.
    pub power: Amount,
    /// The defense that it met.
    pub defense: Amount,
    /// What the formula made of power and defense.
    pub after_defense: Amount,
    /// The percentage that the target resisted. Below 0 it is a weakness.
    pub resistance: i32,
    /// Whether a shield stopped it.
    pub shielded: bool,
    /// The damage in the end. It can be more than the HP that the target had.
    pub damage: Amount,
    /// How much HP the target lost.
    pub hp_lost: Amount,
    /// The target's HP afterwards.
    pub target_hp: Pool,
    /// Whether the target fell to this very blow.
    pub defeated: bool,
    /// The XP that the fall pays, else 0. It is for the caller to award.
    pub xp_reward: u64,
}

impl fmt::Display for Hit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "attack {}", self.attack)?;
        if let Some(factor) = self.charge {
            write!(f, ", charge x{factor} = {}", self.attack * factor)?;
        }
        if let Some(factor) = self.critical {
            write!(f, ", critical x{factor} = {}", self.power)?;
        }
        if self.missed {
            f.write_str(", missed")?;
        } else {
            write!(f, ", defense {} = {}", self.defense, self.after_defense)?;
            if self.resistance != 0 {
                let (step, percent) = (
                    if self.resistance > 0 { "resistance" } else { "weakness" },
                    self.resistance.unsigned_abs(),
                );
                write!(f, ", {step} {percent}% = {}", self.after_defense.resisted(self.resistance))?;
            }
        }
        if self.shielded {
            f.write_str(", shielded")?;
        }
        write!(f, ", {} HP lost", self.hp_lost)
    }
}
