//! The dice of a session: those given by hand first, then the seeded ones.

use crate::error::Error;
use rpg_core::{Chance, SeededDice};
use std::collections::VecDeque;

#[derive(Clone, Debug)]
pub(crate) struct SessionDice {
    pub(crate) seeded: SeededDice,
    pub(crate) given: VecDeque<u32>,
}

/// The dice of one move.
#[derive(Debug, Default)]
pub(crate) struct Rolls {
    pub(crate) faces: Vec<u32>,
    /// How many of the first faces were given by hand.
    pub(crate) given: usize,
    /// Set if a given face is not on its die.
    pub(crate) error: Option<Error>,
}

impl SessionDice {
    pub(crate) fn new(seed: u64, position: u64) -> Self {
        let mut seeded = SeededDice::new(seed);
        seeded.seek(position);
        Self { seeded, given: VecDeque::new() }
    }

    /// Dice that write each face into `rolls`.
    pub(crate) fn logged<'a>(&'a mut self, rolls: &'a mut Rolls) -> LoggedDice<'a> {
        LoggedDice { dice: self, rolls }
    }
}

/// The dice of one move in a session.
#[derive(Debug)]
pub struct LoggedDice<'a> {
    dice: &'a mut SessionDice,
    rolls: &'a mut Rolls,
}

impl Chance for LoggedDice<'_> {
    fn roll(&mut self, sides: u32) -> u32 {
        let sides = sides.max(1);
        let face = match self.dice.given.pop_front() {
            Some(face) => {
                self.rolls.given += 1;
                if !(1..=sides).contains(&face) {
                    self.rolls.error.get_or_insert(Error::ImpossibleRoll { face, sides });
                }
                face.clamp(1, sides)
            }
            None => self.dice.seeded.roll(sides),
        };
        self.rolls.faces.push(face);
        face
    }
}
