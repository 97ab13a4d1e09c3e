//! What code refers to: numbers, fighters, tags, tables and commands.

use super::hook::Moment;
use crate::arithmetic::{BILLION, count};
use rpg_core::Outcome;
use serde::{Deserialize, Serialize};

/// The index of one of the numbers that every fighter has. The maximum of a pool or a slot has the next one.
pub(crate) type FieldId = usize;
pub(crate) const HP: FieldId = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FieldSort {
    Pool,
    Maximum,
    Stat,
    Slot,
}

impl FieldSort {
    #[inline]
    pub(crate) fn least(self) -> i32 {
        if self == Self::Stat { -BILLION } else { 0 }
    }

    /// A fighter enters with at least 1 `hp` and `max_hp`.
    pub(crate) fn least_start(self, field: FieldId) -> i32 {
        if field <= HP + 1 { 1 } else { self.least() }
    }

    pub(crate) fn has_maximum(self) -> bool {
        matches!(self, Self::Pool | Self::Slot)
    }
}

/// What a cost is paid in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Resource {
    Pool(FieldId),
    Shared(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ModifierKind {
    Flat,
    Percent,
    Times,
}

/// The index of a tag among those that the scenario mentions.
pub(crate) type Tag = usize;

/// The index of a sorted list of tags. The default is the empty one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct TagSet(pub(crate) u32);

/// A fighter, as a formula names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Subject {
    /// `a`
    Actor,
    /// `b`
    Target,
    /// The one whose place this variable holds.
    Variable(u32),
    /// The one in this place, counting the members and then the enemies.
    Member(u8),
}

/// Some of the fighters, as the actor sees them. The first five hold only those who stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Group {
    Allies,
    Foes,
    Party,
    Enemies,
    Everyone,
    /// The allies at 0 `hp`.
    Fallen,
    /// The whole party, and all enemies who are listed: also the fallen and the absent.
    Members,
    Troop,
}

impl Group {
    pub(crate) const NAMES: [(&str, Self); 8] = [
        ("allies", Self::Allies),
        ("foes", Self::Foes),
        ("party", Self::Party),
        ("enemies", Self::Enemies),
        ("everyone", Self::Everyone),
        ("fallen", Self::Fallen),
        ("members", Self::Members),
        ("troop", Self::Troop),
    ];

    pub(crate) fn holds_the_fallen(self) -> bool {
        matches!(self, Self::Fallen | Self::Members | Self::Troop)
    }
}

/// An entry of `tables`.
#[derive(Debug, PartialEq)]
pub(crate) struct LookupTable {
    pub(crate) name: String,
    /// The length of each dimension.
    pub(crate) shape: Vec<u32>,
    /// Row after row.
    pub(crate) numbers: Vec<f64>,
}

impl LookupTable {
    /// Indices count from 1, and one past an end means that end.
    pub(crate) fn get(&self, indices: impl Iterator<Item = f64>) -> f64 {
        let step = |at, (&length, index)| at * length + count(index, length).max(1) - 1;
        self.numbers[self.shape.iter().zip(indices).fold(0, step) as usize]
    }
}

/// What a script can do to a fight, beside changing a number. The comments list the arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    /// A fighter and an amount, as for the next two.
    Damage(TagSet),
    Heal(TagSet),
    Revive,
    Kill,
    /// A fighter, the stacks, and perhaps the turns.
    Give(usize),
    Cure(usize),
    /// Each of these three holds the index of an entry among all fighters of the scenario.
    Summon(usize),
    Appear(usize),
    Transform(usize),
    Flee,
    /// `appear` of a fighter.
    Return,
    /// The user of this ability, and perhaps its target.
    Force(usize),
    Interrupt,
    /// A fighter and an amount. The variable takes the amount that the hooks leave.
    Trigger(Moment, Option<usize>),
    EndFight(Outcome),
    Again,
}
