//! Experience replay: the network learns from random batches of the latest examples.

use crate::adam::Adam;
use crate::network::{Network, Value};
use rpg_core::{Chance, SeededDice};

const CAPACITY: usize = 4096;
const BATCH: u64 = 32;
/// How often an example is learned from, on average.
const REUSE: u64 = 3;

/// One state to learn from.
#[derive(Debug)]
pub struct Example {
    /// Its features.
    pub input: Vec<(usize, f32)>,
    /// The value that it should have.
    pub target: Value,
}

/// The latest examples, and the state of the optimiser.
#[derive(Debug)]
pub struct Replay {
    examples: Vec<Example>,
    adam: Adam,
    added: u64,
    batches: u64,
}

impl Replay {
    /// No examples yet, for this network.
    pub fn new(network: &Network) -> Self {
        Self { examples: Vec::new(), adam: Adam::new(network), added: 0, batches: 0 }
    }

    /// Keeps an example, in the place of the oldest once there are many.
    pub fn add(&mut self, example: Example) {
        match self.examples.get_mut((self.added % CAPACITY as u64) as usize) {
            Some(oldest) => *oldest = example,
            None => self.examples.push(example),
        }
        self.added += 1;
    }

    /// Trains on as many batches as the new examples call for.
    pub fn train(&mut self, network: &mut Network, rate: f32, dice: &mut SeededDice) {
        while self.batches < self.added * REUSE / BATCH {
            for _ in 0..BATCH {
                let Example { input, target } =
                    &self.examples[dice.roll(self.examples.len() as u32) as usize - 1];
                self.adam.add(network, input, *target);
            }
            self.adam.step(network, rate);
            self.batches += 1;
        }
    }
}
