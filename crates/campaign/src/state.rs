//! What changes during a battle. Records store these types, so their serde form must stay readable.

use rpg_core::Fighter;
use serde::{Deserialize, Serialize};

/// Someone in the battle, by index into the scenario's `party` or `enemies`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "side", content = "index", rename_all = "snake_case")]
pub enum Who {
    /// A member of the party.
    Party(usize),
    /// An enemy.
    Enemy(usize),
}

/// What someone does with a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Move {
    /// A fighter's ordinary action. An enemy attacks the whole party.
    Attack,
    /// A healer's ordinary action.
    Heal,
    /// The only move of someone who has fallen, or whom a status stops.
    Pass,
}

/// A battle at one moment: the party, the current enemy and whose turn it is.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    pub(crate) party: Vec<Combatant>,
    pub(crate) enemy: Combatant,
    pub(crate) enemy_index: usize,
    pub(crate) turn: Turn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Turn {
    Member(usize),
    Enemy,
    Won,
    Lost,
}

impl State {
    /// Whose turn it is, or `None` once a side is gone.
    #[inline]
    pub fn actor(&self) -> Option<Who> {
        match self.turn {
            Turn::Member(member) => Some(Who::Party(member)),
            Turn::Enemy => Some(self.foe()),
            Turn::Won | Turn::Lost => None,
        }
    }

    #[inline]
    pub(crate) fn foe(&self) -> Who {
        Who::Enemy(self.enemy_index)
    }

    /// Any enemy stands for the current one, since no other is on the field.
    #[inline]
    pub(crate) fn get(&self, who: Who) -> &Combatant {
        match who {
            Who::Party(member) => &self.party[member],
            Who::Enemy(_) => &self.enemy,
        }
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, who: Who) -> &mut Combatant {
        match who {
            Who::Party(member) => &mut self.party[member],
            Who::Enemy(_) => &mut self.enemy,
        }
    }

    pub(crate) fn standing_members(&self) -> impl Iterator<Item = usize> {
        (0..self.party.len()).filter(|&member| self.party[member].stands())
    }
}

/// Someone on the field.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Combatant {
    pub(crate) fighter: Fighter,
}

impl Combatant {
    #[inline]
    pub(crate) fn stands(&self) -> bool {
        !self.fighter.is_defeated()
    }
}
