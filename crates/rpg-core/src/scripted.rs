//! Dice whose rolls are given.

use crate::Chance;
use alloc::vec::Vec;

/// Dice that give the rolls they were handed, for tests and replays.
///
/// A roll that is missing or does not fit its die comes out as 1 and is noted as a [`ScriptFault`].
///
/// ```
/// use rpg_core::{Chance, ScriptFault, ScriptedDice};
///
/// let mut dice = ScriptedDice::new([3, 7]);
/// assert_eq!(dice.roll(6), 3);
/// assert_eq!(dice.remaining(), [7]);
/// dice.roll(6);
/// assert!(matches!(dice.fault(), Some(ScriptFault::OutOfRange { roll: 7, .. })));
/// assert_eq!(dice.finish().unwrap_err().to_string(), "roll 2 is 7, but a d6 shows 1 to 6");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ScriptedDice {
    rolls: Vec<u32>,
    used: usize,
    fault: Option<ScriptFault>,
}

/// How the rolls of [`ScriptedDice`] failed to match the dice that were thrown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ScriptFault {
    /// A die was thrown after the last roll.
    #[error("roll {}, of a d{sides}, is missing", index + 1)]
    #[non_exhaustive]
    Missing {
        /// The roll's index, counted from 0.
        index: usize,
        /// The sides of the die.
        sides: u32,
    },
    /// The die has no such face.
    #[error("roll {} is {roll}, but a d{sides} shows 1 to {sides}", index + 1)]
    #[non_exhaustive]
    OutOfRange {
        /// The roll's index, counted from 0.
        index: usize,
        /// The roll that was given.
        roll: u32,
        /// The sides of the die.
        sides: u32,
    },
    /// Some rolls were never thrown.
    #[error("the rolls from number {} on were not used", index + 1)]
    #[non_exhaustive]
    LeftOver {
        /// The index of the first of them, counted from 0.
        index: usize,
    },
}

impl ScriptedDice {
    /// Dice that show these faces in turn.
    pub fn new(rolls: impl IntoIterator<Item = u32>) -> Self {
        Self { rolls: rolls.into_iter().collect(), used: 0, fault: None }
    }

    /// The rolls that have not been used yet.
    pub fn remaining(&self) -> &[u32] {
        &self.rolls[self.used..]
    }

    /// The first roll that was missing or out of range.
    pub fn fault(&self) -> Option<ScriptFault> {
        self.fault
    }

    /// Checks that the script fitted exactly.
    ///
    /// # Errors
    /// The first [`fault`](Self::fault), or else that rolls are left over.
    pub fn finish(&self) -> Result<(), ScriptFault> {
        match self.fault {
            Some(fault) => Err(fault),
            None if self.remaining().is_empty() => Ok(()),
            None => Err(ScriptFault::LeftOver { index: self.used }),
        }
    }
}

impl Chance for ScriptedDice {
    fn roll(&mut self, sides: u32) -> u32 {
        let (index, sides) = (self.used, sides.max(1));
        self.used = self.rolls.len().min(index + 1);
        let fault = match self.rolls.get(index) {
            Some(&roll) if (1..=sides).contains(&roll) => return roll,
            Some(&roll) => ScriptFault::OutOfRange { index, roll, sides },
            None => ScriptFault::Missing { index, sides },
        };
        self.fault.get_or_insert(fault);
        1
    }
}
