//! How long games last.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// Lengths below this are counted in an array, which is the quicker.
const SHORT: usize = 256;

/// How many games lasted how many rounds. It keeps one count for each length, however many games there are.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lengths {
    short: Vec<u64>,
    long: BTreeMap<u32, u64>,
}

/// One bar of a histogram.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bar {
    /// The lengths that it covers.
    pub rounds: RangeInclusive<u32>,
    /// How many games had one of them.
    pub games: u64,
}

impl Lengths {
    pub(crate) fn new() -> Self {
        Self { short: vec![0; SHORT], long: BTreeMap::new() }
    }

    #[inline]
    pub(crate) fn add(&mut self, rounds: u32, games: u64) {
        match self.short.get_mut(rounds as usize) {
            Some(count) => *count += games,
            None => *self.long.entry(rounds).or_default() += games,
        }
    }

    /// Each length that occurred, shortest first, and its number of games.
    pub(crate) fn counts(&self) -> impl Iterator<Item = (u32, u64)> {
        let short = (0..).zip(self.short.iter().copied());
        short.chain(self.long.iter().map(|(&rounds, &games)| (rounds, games))).filter(|&(_, games)| games > 0)
    }

    fn games(&self) -> u64 {
        self.counts().map(|(_, games)| games).sum()
    }

    /// The mean length.
    pub fn mean(&self) -> f64 {
        let rounds: u128 = self.counts().map(|(rounds, games)| u128::from(rounds) * u128::from(games)).sum();
        rounds as f64 / self.games().max(1) as f64
    }

    /// The least length that this many percent of the games did not exceed: 0 gives the shortest game, 50 the
    /// median and 100 the longest.
    pub fn percentile(&self, percent: u8) -> u32 {
        let rank = (u128::from(self.games()) * u128::from(percent.min(100))).div_ceil(100);
        let mut passed = 0;
        let found = self.counts().find(|&(_, games)| {
            passed += u128::from(games);
            passed >= rank
        });
        found.map_or(0, |(rounds, _)| rounds)
    }

    /// At most `bars` bars, and at least one, from the shortest game to the longest.
    ///
    /// They are equally wide, except that the last takes in a long tail: up to 1% of the games.
    pub fn histogram(&self, bars: u16) -> Vec<Bar> {
        let [first, bulk, last] = [0, 99, 100].map(|percent| u64::from(self.percentile(percent)));
        let width = (bulk - first + 1).div_ceil(bars.max(1).into());
        let final_bar = (bulk - first) / width;
        let bar = |index| {
            let from = first + index * width;
            let to = if index == final_bar { last } else { from + width - 1 };
            Bar { rounds: from as u32..=to as u32, games: 0 }
        };
        let mut histogram: Vec<Bar> = (0..=final_bar).map(bar).collect();
        for (rounds, games) in self.counts() {
            histogram[((u64::from(rounds) - first) / width).min(final_bar) as usize].games += games;
        }
        histogram
    }
}
