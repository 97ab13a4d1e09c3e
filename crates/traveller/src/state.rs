//! All that changes on a journey.

use rpg_core::Amount;
use serde::{Deserialize, Serialize};
use std::hash::{Hash, Hasher};

/// Where the traveller is, and with what. It takes 16 bytes, since a solver keeps millions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    pub(crate) position: u16,
    pub(crate) multiplier: u16,
    pub(crate) health: Amount,
    pub(crate) potions: u32,
}

impl State {
    /// The position on the road, counted from 1.
    pub fn position(&self) -> u32 {
        self.position.into()
    }

    /// What the next movement is multiplied by: 1, 2, 4 and so on.
    pub fn multiplier(&self) -> u32 {
        self.multiplier.into()
    }

    /// The health left.
    pub fn health(&self) -> Amount {
        self.health
    }

    /// The potions left.
    pub fn potions(&self) -> u32 {
        self.potions
    }
}

/// One write in place of four, because hashing is a solver's inner loop.
impl Hash for State {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let rest =
            u64::from(self.position) | u64::from(self.multiplier) << 16 | u64::from(self.potions) << 32;
        hasher.write_u128(u128::from(self.health.hundredths()) << 64 | u128::from(rest));
    }
}
