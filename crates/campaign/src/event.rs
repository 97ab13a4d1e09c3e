//! What a battle reports.

use crate::Who;
use rpg_core::{Amount, Tick};
use serde::Serialize;

/// Something that happened in a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// A healer or an ability healed someone.
    #[non_exhaustive]
    Healed {
        /// The healer.
        who: Who,
        /// Who was healed.
        target: Who,
        /// The strength of the healing.
        amount: Amount,
        /// How much of it fitted below the maximum.
        gained: Amount,
    },
    /// A fallen member's turn went by.
    #[non_exhaustive]
    CannotAct {
        /// The member.
        who: Who,
    },
    /// A status cost someone a turn.
    #[non_exhaustive]
    LostTurn {
        /// The bearer.
        who: Who,
        /// The index in the scenario's `statuses`.
        status: usize,
    },
    /// Someone used an ability. Its effects follow as events of their own.
    #[non_exhaustive]
    Used {
        /// The user.
        who: Who,
        /// The index in the scenario's `abilities`.
        ability: u16,
        /// The total of its dice, if it has any.
        roll: Option<i64>,
    },
    /// A status took hold, was renewed or gained a stack.
    #[non_exhaustive]
    StatusGiven {
        /// The bearer.
        who: Who,
        /// The index in the scenario's `statuses`.
        status: usize,
        /// How many of the bearer's turns it lasts.
        turns: u16,
        /// How many times it counts.
        stacks: u16,
    },
    /// A status was given to someone who has it, and its stacking rule is `ignore`.
    #[non_exhaustive]
    StatusIgnored {
        /// The bearer.
        who: Who,
        /// The index in the scenario's `statuses`.
        status: usize,
    },
    /// A status did its work after its bearer's turn.
    #[non_exhaustive]
    StatusTicked {
        /// The bearer.
        who: Who,
        /// What it did.
        #[serde(flatten)]
        tick: Tick,
    },
    /// An attack, a defeat, XP, a level, a shield or a charge.
    #[serde(untagged)]
    Combat(rpg_core::Event<Who>),
}
