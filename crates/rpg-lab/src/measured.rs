//! A game's own measures: their counts, and how those are read.

use crate::Estimate;
use rpg_core::Outcome;
use rpg_core::front::{Measure, Per};
use std::collections::HashMap;

/// One of the game's measures, counted.
#[derive(Clone, Debug, PartialEq)]
pub struct Measured {
    /// What was counted.
    pub measure: Measure,
    /// The result.
    pub reading: Reading,
}

/// The result of a measure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    /// A share of the games, the wins, the losses or another measure. It is unknown if there were none of those.
    Share(Estimate),
    /// A mean over all games, or over another measure.
    Mean(f64),
    /// No mean, because no game finished or the other measure counted nothing.
    NoMean,
}

impl Reading {
    /// The share or the mean, unless it is one of nothing.
    pub fn known(self) -> Option<f64> {
        match self {
            Self::Share(share) => share.known(),
            Self::Mean(mean) => Some(mean),
            Self::NoMean => None,
        }
    }

    /// The share or the mean; 0 if there is none.
    pub fn value(self) -> f64 {
        self.known().unwrap_or(0.0)
    }
}

/// Whole numbers only, so that the order in which threads add them up changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Counts {
    pub(crate) games: u64,
    pub(crate) wins: u64,
    pub(crate) losses: u64,
    /// One for each measure.
    pub(crate) cells: Vec<u64>,
}

impl Counts {
    pub(crate) fn new(measures: usize) -> Self {
        Self { games: 0, wins: 0, losses: 0, cells: vec![0; measures] }
    }

    #[inline]
    pub(crate) fn add_game(&mut self, outcome: Outcome) {
        self.games += 1;
        self.wins += u64::from(outcome == Outcome::Win);
        self.losses += u64::from(outcome == Outcome::Loss);
    }

    /// These counts, and `times` times the other's.
    pub(crate) fn merged(mut self, other: &Self, times: u64) -> Self {
        self.games += other.games * times;
        self.wins += other.wins * times;
        self.losses += other.losses * times;
        for (sum, count) in self.cells.iter_mut().zip(&other.cells) {
            *sum = sum.saturating_add(count.saturating_mul(times));
        }
        self
    }

    pub(crate) fn reading(&self, measure: &Measure, index: usize) -> Reading {
        let cell = |index: usize| self.cells.get(index).copied().unwrap_or(0);
        let share = |total| Reading::Share(Estimate::share(cell(index), total));
        let mean = |total: u64| match total {
            0 => Reading::NoMean,
            _ => Reading::Mean(cell(index) as f64 / f64::from(measure.scale.max(1)) / total as f64),
        };
        match measure.per {
            Per::ShareOfGames => share(self.games),
            Per::ShareOfWins => share(self.wins),
            Per::ShareOfLosses => share(self.losses),
            Per::ShareOf(other) => share(cell(other)),
            Per::MeanOf(other) => mean(cell(other)),
            _ => mean(self.games),
        }
    }

    pub(crate) fn read(&self, measures: Vec<Measure>) -> Vec<Measured> {
        let measured = |(index, measure)| Measured { reading: self.reading(&measure, index), measure };
        with_duplicates_numbered(measures).into_iter().enumerate().map(measured).collect()
    }
}

/// Numbers the measures that share their group and label, such as those of three enemies of one name.
fn with_duplicates_numbered(mut measures: Vec<Measure>) -> Vec<Measure> {
    let mut same_name: HashMap<_, Vec<usize>> = HashMap::new();
    for (index, measure) in measures.iter().enumerate() {
        same_name.entry((measure.group.clone(), measure.label.clone())).or_default().push(index);
    }
    for indices in same_name.into_values().filter(|indices| indices.len() > 1) {
        (1..).zip(indices).for_each(|(number, index)| measures[index].label += &format!(" #{number}"));
    }
    measures
}
