//! All that changes in a fight. Stats do not, so they stay in the rules.

use rpg_core::Amount;
use serde::{Deserialize, Serialize};

/// A moment of a fight.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    pub(crate) turn: Turn,
    pub(crate) players: Vec<Player>,
    pub(crate) boss_hp: Amount,
    pub(crate) minion_hp: Vec<Amount>,
}

/// What changes of a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Player {
    /// The HP left.
    pub hp: Amount,
    /// How many more hits the shield stops.
    pub shield: u32,
    /// Whether the next attack is charged.
    pub charged: bool,
}

/// Who acts next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Turn {
    /// The boss, which opens each round. A fight that is over also rests here.
    Boss,
    /// The player at this index.
    Player(usize),
    /// The minion at this index.
    Minion(usize),
}

impl Player {
    #[inline]
    pub(crate) fn is_alive(&self) -> bool {
        !self.hp.is_zero()
    }
}

impl State {
    /// Who acts next.
    pub fn turn(&self) -> Turn {
        self.turn
    }

    /// The players in order, the fallen too.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The boss's HP.
    pub fn boss_hp(&self) -> Amount {
        self.boss_hp
    }

    /// The HP of each living minion, oldest first.
    pub fn minion_hp(&self) -> &[Amount] {
        &self.minion_hp
    }

    /// The index of the player whom a minion would attack now: the weakest living one, and of those the last.
    #[inline]
    pub fn minions_target(&self) -> Option<usize> {
        self.living_from(0).rev().min_by_key(|(_, player)| player.hp).map(|(index, _)| index)
    }

    /// The living players from this index on, each with its index.
    #[inline]
    pub(crate) fn living_from(&self, first: usize) -> impl DoubleEndedIterator<Item = (usize, &Player)> {
        self.players.iter().enumerate().skip(first).filter(|(_, player)| player.is_alive())
    }
}
