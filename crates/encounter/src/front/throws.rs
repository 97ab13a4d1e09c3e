//! Dice that fall every way in turn, so that a forecast can rerun a script once for each.

use rpg_core::{Chance, Dice, Keep};

/// A roll with more results than this is sampled instead.
const MAX_WAYS: u32 = 2_000;

/// A run with more rolls than this has far too many ways to try.
const MAX_DEPTH: usize = 64;
/// What it costs to list one result of a roll, in steps of a script.
const STEPS_FOR_A_WAY: u64 = 50;

/// One roll: its results with their chances, and the one that this run takes.
struct Fork {
    ways: Vec<(u32, f64)>,
    taken: usize,
}

/// A depth-first walk of the tree of rolls.
#[derive(Default)]
pub(super) struct Throws {
    forks: Vec<Fork>,
    depth: usize,
    /// Whether a roll had too many results to list.
    pub(super) overflowed: bool,
    /// What the walk has cost, in steps of a script.
    pub(super) steps: u64,
    /// How many dice the sums of the present run have had.
    pub(super) dice: u64,
}

impl Throws {
    /// The chance of the run just made.
    pub(super) fn chance(&self) -> f64 {
        self.forks.iter().map(|fork| fork.ways[fork.taken].1).product()
    }

    /// Moves on to the next way for the dice to fall. False if there is none.
    pub(super) fn advance(&mut self) -> bool {
        (self.depth, self.dice) = (0, 0);
        while let Some(fork) = self.forks.last_mut() {
            fork.taken += 1;
            if fork.taken < fork.ways.len() {
                return true;
            }
            self.forks.pop();
        }
        false
    }

    fn fork(&mut self, ways: impl FnOnce() -> Option<Vec<(u32, f64)>>) -> u32 {
        if self.depth == self.forks.len() {
            let Some(ways) = (!self.overflowed && self.depth < MAX_DEPTH).then(ways).flatten() else {
                self.overflowed = true;
                return 1;
            };
            self.steps += STEPS_FOR_A_WAY * ways.len() as u64;
            self.forks.push(Fork { ways, taken: 0 });
        }
        let fork = &self.forks[self.depth];
        self.depth += 1;
        fork.ways[fork.taken].0
    }
}

impl Chance for Throws {
    fn roll(&mut self, sides: u32) -> u32 {
        self.fork(|| {
            (sides <= MAX_WAYS).then(|| (1..=sides).map(|face| (face, 1.0 / f64::from(sides))).collect())
        })
    }

    fn roll_bands(&mut self, widths: &[u32]) -> usize {
        let band = self.fork(|| {
            let sides: f64 = widths.iter().copied().map(f64::from).sum();
            let bands = (1..).zip(widths).filter(|(_, width)| **width > 0);
            Some(bands.map(|(band, &width)| (band, f64::from(width) / sides)).collect())
        });
        band as usize - 1
    }

    fn roll_sum(&mut self, count: u32, sides: u32) -> u32 {
        self.roll_keep(count, sides, Keep::Highest(count))
    }

    fn roll_keep(&mut self, count: u32, sides: u32, keep: Keep) -> u32 {
        self.dice += u64::from(count);
        self.fork(|| {
            count.checked_mul(sides).filter(|&most| most <= MAX_WAYS)?;
            let (end, kept) = match keep {
                Keep::Highest(kept) => ('h', kept),
                Keep::Lowest(kept) => ('l', kept),
            };
            let totals = format!("{count}d{sides}k{end}{kept}").parse::<Dice>().ok()?.distribution().ok()?;
            Some(totals.iter().map(|(total, chance)| (total as u32, chance)).collect())
        })
    }
}
