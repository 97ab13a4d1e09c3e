//! The distributions of dice totals, each worked out once.

use super::bounds::TINY;
use foldhash::HashMap;
use rpg_core::{Dice, Keep};

/// Dice with more totals than this, or kept dice with a tenth as many, take too long to work out.
const MAX_TOTALS: u64 = 100_000;
/// The cache is emptied once it holds this many chances.
const MAX_CACHED: usize = 1 << 20;

/// Dice of one kind that are added up: at least two, of at least two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct DiceSum {
    pub(super) count: u32,
    pub(super) sides: u32,
    pub(super) keep: Keep,
}

impl DiceSum {
    /// How many dice count, which is also the least total.
    pub(super) fn kept(self) -> u32 {
        let (Keep::Highest(kept) | Keep::Lowest(kept)) = self.keep;
        kept.min(self.count)
    }

    fn chances(self) -> Option<Box<[f64]>> {
        let Self { count, sides, keep } = self;
        let kept = self.kept();
        let most = if kept == count { MAX_TOTALS } else { MAX_TOTALS / 10 };
        if u64::from(kept) * u64::from(sides - 1) >= most {
            return None;
        }
        let end = if matches!(keep, Keep::Highest(_)) { 'h' } else { 'l' };
        let dice: Dice = format!("{count}d{sides}k{end}{kept}").parse().ok()?;
        Some(dice.distribution().ok()?.iter().map(|(_, chance)| chance.max(TINY)).collect())
    }
}

#[derive(Debug, Default)]
pub(super) struct Totals {
    cache: HashMap<DiceSum, Option<Box<[f64]>>>,
    cached: usize,
}

impl Totals {
    /// The chance of each total, from the least up. `None` if there are too many dice or totals.
    pub(super) fn chances(&mut self, dice: DiceSum) -> Option<&[f64]> {
        if self.cached > MAX_CACHED {
            *self = Self::default();
        }
        let chances = self.cache.entry(dice).or_insert_with(|| {
            let chances = dice.chances();
            self.cached += chances.as_ref().map_or(1, |chances| chances.len());
            chances
        });
        chances.as_deref()
    }
}
