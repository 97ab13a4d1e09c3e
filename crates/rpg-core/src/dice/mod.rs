//! Dice notation.

mod distribution;
mod keep;
mod parse;

pub use distribution::{Distribution, TooCostly};
pub use parse::ParseDiceError;

use crate::Chance;
use alloc::{string::String, vec::Vec};
use core::fmt;

/// A sum of dice and whole numbers, such as `d20`, `2d6+3`, `4d6kh3`, `2d20kl1` or `1d8+1d4-1`.
///
/// `kh3` keeps the highest three dice and `kl1` the lowest one. It prints, compares and is saved as it was
/// written, in lower case and without spaces.
///
/// ```
/// use rpg_core::{Dice, ScriptedDice};
///
/// let dice: Dice = "4d6kh3 + 1".parse()?;
/// assert_eq!(dice.roll(&mut ScriptedDice::new([5, 1, 6, 3])), 15);
/// assert_eq!((dice.min(), dice.max()), (4, 19));
/// assert_eq!(format!("{dice} averages {:.2}", dice.mean()), "4d6kh3+1 averages 13.24");
/// # Ok::<(), rpg_core::ParseDiceError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Dice {
    text: String,
    terms: Vec<Term>,
    constant: i64,
}

/// Some dice of one kind.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Term {
    subtracted: bool,
    count: u32,
    sides: u32,
    /// How many of them count: 1 to `count`.
    kept: u32,
    keeps_lowest: bool,
}

impl Dice {
    /// The most dice in one expression.
    pub const MAX_DICE: u32 = 1_000;
    /// The most sides of a die.
    pub const MAX_SIDES: u32 = 10_000;
    /// How far from 0 the whole numbers of an expression may add up.
    pub const MAX_CONSTANT: u32 = 1_000_000;

    /// Rolls each die from left to right, and gives the total. This does not allocate.
    #[inline]
    pub fn roll(&self, chance: &mut impl Chance) -> i64 {
        self.terms.iter().fold(self.constant, |total, term| total + term.sign() * term.roll(chance))
    }

    /// The least total. It can be negative.
    pub fn min(&self) -> i64 {
        self.constant + self.terms.iter().map(|term| *term.range().start()).sum::<i64>()
    }

    /// The greatest total.
    pub fn max(&self) -> i64 {
        self.constant + self.terms.iter().map(|term| *term.range().end()).sum::<i64>()
    }

    /// The mean total. It needs no [`distribution`](Self::distribution), so every expression has one.
    pub fn mean(&self) -> f64 {
        self.terms.iter().fold(self.constant as f64, |mean, term| mean + term.sign() as f64 * term.mean())
    }
}

impl Term {
    fn sign(self) -> i64 {
        if self.subtracted { -1 } else { 1 }
    }

    fn keeps_all(self) -> bool {
        self.kept == self.count
    }

    fn range(self) -> core::ops::RangeInclusive<i64> {
        let (least, most) = (i64::from(self.kept), i64::from(self.kept * self.sides));
        if self.subtracted { -most..=-least } else { least..=most }
    }

    #[inline]
    fn roll(self, chance: &mut impl Chance) -> i64 {
        if self.keeps_all() {
            (0..self.count).map(|_| i64::from(chance.roll(self.sides))).sum()
        } else {
            self.roll_and_keep(chance)
        }
    }

    /// Kept apart so that plain dice do not pay for the buffer.
    #[inline(never)]
    fn roll_and_keep(self, chance: &mut impl Chance) -> i64 {
        let mut buffer = [0u16; Dice::MAX_DICE as usize];
        let faces = &mut buffer[..self.count as usize];
        faces.fill_with(|| chance.roll(self.sides) as u16);
        faces.sort_unstable();
        let dropped_below = if self.keeps_lowest { 0 } else { self.count - self.kept };
        faces.iter().skip(dropped_below as usize).take(self.kept as usize).map(|&face| i64::from(face)).sum()
    }

    fn mean(self) -> f64 {
        let least_plus_most = f64::from(self.kept * (self.sides + 1));
        if self.keeps_all() {
            return least_plus_most / 2.0;
        }
        let highest = keep::mean_of_highest(self);
        if self.keeps_lowest { least_plus_most - highest } else { highest }
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl fmt::Debug for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Dice").field(&self.text).finish()
    }
}

crate::as_text::serde_as_text!(Dice);
