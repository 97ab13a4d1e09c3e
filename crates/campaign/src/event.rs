//! What a battle reports.

use crate::Who;
use rpg_core::Amount;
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
    /// An attack, a defeat, XP, a level, a shield or a charge.
    #[serde(untagged)]
    Combat(rpg_core::Event<Who>),
}
