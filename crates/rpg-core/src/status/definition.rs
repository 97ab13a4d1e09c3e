//! What a status does.

use crate::{Amount, Modifier, Stat};
use alloc::vec::Vec;

/// What happens when a status is inflicted on someone who has it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Stacking {
    /// Its time starts again.
    #[default]
    Refresh,
    /// Its time starts again and it gains a stack, up to this many. Each stack has the full effect.
    UpTo(u16),
    /// Nothing.
    Ignore,
}

/// What a timed status does to the stats `K` and to HP. It belongs to a game's rules, not to its state.
///
/// ```
/// use rpg_core::{Amount, Modifier, Stacking, Stat, Status};
///
/// let mut venom = Status::new(3).with_modifier(Stat::Attack, Modifier::Percent(-10));
/// venom.damage = Amount::new(4);
/// venom.stacking = Stacking::UpTo(5);
/// assert!(!venom.skips_turn);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Status<K = Stat> {
    /// How many ticks it lasts. With 0 it never takes hold.
    pub rounds: u16,
    /// What inflicting it again does.
    #[cfg_attr(feature = "serde", serde(default))]
    pub stacking: Stacking,
    /// The stats that it changes, and how.
    #[cfg_attr(feature = "serde", serde(default = "Vec::new"))]
    pub modifiers: Vec<(K, Modifier)>,
    /// The HP that each tick takes, whatever the defense or shield.
    #[cfg_attr(feature = "serde", serde(default))]
    pub damage: Amount,
    /// The HP that each tick restores, after the damage. It raises nobody from 0.
    #[cfg_attr(feature = "serde", serde(default))]
    pub heal: Amount,
    /// Whether its bearer loses its turns.
    #[cfg_attr(feature = "serde", serde(default))]
    pub skips_turn: bool,
}

impl<K> Status<K> {
    /// A status that lasts this many ticks and does nothing yet.
    pub fn new(rounds: u16) -> Self {
        Self {
            rounds,
            stacking: Stacking::Refresh,
            modifiers: Vec::new(),
            damage: Amount::ZERO,
            heal: Amount::ZERO,
            skips_turn: false,
        }
    }

    /// The same status with one more modifier.
    #[must_use]
    pub fn with_modifier(mut self, stat: K, modifier: Modifier) -> Self {
        self.modifiers.push((stat, modifier));
        self
    }

    pub(super) fn max_stacks(&self) -> u16 {
        if let Stacking::UpTo(cap) = self.stacking { cap.max(1) } else { 1 }
    }
}
