//! The `[rules]` table.

use rpg_core::{Amount, DamageFormula, Ratio, Subtract};
use serde::{Deserialize, Serialize};

/// The rules that a scenario can switch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Rules {
    /// The number of rounds after which the battle is a draw.
    pub max_rounds: u32,
    /// Which defeats are announced and pay XP.
    pub xp_on: XpOn,
    /// Who gets the XP.
    pub xp_to: XpTo,
    /// How many levels one award of XP can gain.
    pub level_ups: LevelUps,
    /// Whether an enemy that attacks the whole party also strikes the fallen.
    pub strike_fallen: bool,
    /// How attack and defense make damage.
    pub formula: Formula,
}

/// Which defeats are announced and pay XP.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum XpOn {
    /// Every defeat.
    Defeat,
    /// Only one whose damage exceeds the HP that was left.
    Overkill,
}

/// Who gets the XP for a fallen enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum XpTo {
    /// The member who defeated it.
    Killer,
    /// The standing members, in equal shares.
    Party,
}

/// How many levels one award of XP can gain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LevelUps {
    /// Every level that it reaches.
    All,
    /// One at most.
    One,
}

/// How attack and defense make damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Formula {
    /// See [`Subtract`].
    Subtract,
    /// See [`Ratio`].
    Ratio,
}

impl DamageFormula for Formula {
    #[inline(always)]
    fn damage(&self, attack: Amount, defense: Amount) -> Amount {
        match self {
            Self::Subtract => Subtract.damage(attack, defense),
            Self::Ratio => Ratio.damage(attack, defense),
        }
    }
}
