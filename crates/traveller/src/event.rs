//! What a turn reports.

use rpg_core::Amount;
use serde::Serialize;

/// Something that happened on a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// The die was rolled. The next event is its effect.
    #[non_exhaustive]
    Rolled {
        /// The face, counted from 1.
        roll: u32,
    },
    /// The traveller took damage.
    #[non_exhaustive]
    Damaged {
        /// The face's damage, even if less health was left.
        damage: Amount,
        /// The health left.
        health: Amount,
    },
    /// The traveller went back, as far as the road allows.
    #[non_exhaustive]
    MovedBack {
        /// The position before.
        from: u32,
        /// The position now.
        to: u32,
    },
    /// The traveller went forward, as far as the road allows.
    #[non_exhaustive]
    MovedForward {
        /// The position before.
        from: u32,
        /// The position now.
        to: u32,
    },
    /// The prayer die was rolled.
    #[non_exhaustive]
    Prayed {
        /// Whether it led to the end of the road.
        heard: bool,
    },
    /// The next movement was doubled.
    #[non_exhaustive]
    Doubled {
        /// The multiplier that now waits.
        multiplier: u32,
    },
    /// The face has no effect.
    NothingHappened,
    /// The traveller drank a potion.
    #[non_exhaustive]
    Drank {
        /// The health restored.
        healed: Amount,
        /// The health now.
        health: Amount,
        /// The potions left.
        potions: u32,
    },
}
