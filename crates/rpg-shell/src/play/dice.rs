//! The dice on the table: those given by hand first, then the seeded ones.

use rpg_core::{Chance, SeededDice};
use std::collections::VecDeque;

#[derive(Clone)]
pub(crate) struct TableDice {
    pub(crate) seeded: SeededDice,
    pub(crate) given: VecDeque<u32>,
}

/// The dice of one move.
#[derive(Default)]
pub(crate) struct Throw {
    pub(crate) faces: Vec<u32>,
    /// How many of the first faces were given by hand.
    pub(crate) given: usize,
    pub(crate) misfit: Option<Misfit>,
}

/// A given face that its die does not have.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("{face} cannot come up on a die of {sides} sides")]
pub(crate) struct Misfit {
    face: u32,
    sides: u32,
}

impl TableDice {
    pub(crate) fn new(seed: u64, position: u64) -> Self {
        let mut seeded = SeededDice::new(seed);
        seeded.seek(position);
        Self { seeded, given: VecDeque::new() }
    }

    /// Dice that note each face in `throw`.
    pub(crate) fn noting<'a>(&'a mut self, throw: &'a mut Throw) -> impl Chance + 'a {
        Noting { dice: self, throw }
    }
}

struct Noting<'a> {
    dice: &'a mut TableDice,
    throw: &'a mut Throw,
}

impl Chance for Noting<'_> {
    fn roll(&mut self, sides: u32) -> u32 {
        let sides = sides.max(1);
        let face = match self.dice.given.pop_front() {
            Some(face) => {
                self.throw.given += 1;
                if !(1..=sides).contains(&face) {
                    self.throw.misfit.get_or_insert(Misfit { face, sides });
                }
                face.clamp(1, sides)
            }
            None => self.dice.seeded.roll(sides),
        };
        self.throw.faces.push(face);
        face
    }
}
