//! All of a game's measures, the details included, counted in seeded games.

use crate::measured::{Counts, Measured};
use crate::statistics::p_value_of_mean;
use crate::{Error, Evaluator, Policy, Reading, threads, workers};
use rpg_core::front::Measure;
use std::collections::HashMap;

/// Games are counted in batches, whose spread shows the noise of any measure: the method of batch means.
const BATCHES: usize = 20;
const MIN_BATCHES: usize = 10;
/// A game has many measures, so one counts as moved only if luck would move it so far at most once in a thousand times.
const SIGNIFICANCE: f64 = 0.001;

/// What a game's [`measures`](rpg_core::front::Study::measures) and [`details`](rpg_core::front::Study::details)
/// came to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Breakdown {
    /// Who played.
    pub policy: Policy,
    /// How many games were counted.
    pub games: u64,
    /// The measures, and then the details.
    pub measures: Vec<Measured>,
    batches: Vec<Counts>,
}

/// A measure that differs between two games by more than chance.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shift {
    /// What was counted.
    pub measure: Measure,
    /// Its reading in the first game.
    pub a: Reading,
    /// Its reading in the second.
    pub b: Reading,
}

impl Shift {
    /// A share counts by its points, and a mean by its relative change. A mean far below 1 counts as a share does.
    fn size(&self) -> f64 {
        let (from, to) = (self.a.value(), self.b.value());
        (to - from).abs() / from.max(to).max(1.0)
    }
}

impl Breakdown {
    /// Plays as many games as the evaluator's effort allows, on all cores.
    ///
    /// # Errors
    /// The rules break their contract.
    pub fn of(evaluator: &Evaluator<'_>) -> Result<Self, Error> {
        let (rules, effort) = (evaluator.game.rules(), evaluator.effort);
        let (measures, plays) = (rules.all_measures(true), effort.plays() / BATCHES as u64);
        evaluator.with_player(|player| {
            let batch = |batch: usize| {
                let games = (batch as u64..effort.sample_size()).step_by(BATCHES);
                rules.count_details(player, games, plays, Counts::new(measures.len()))
            };
            let batches = threads::with_pool(None, || workers::map(0..BATCHES, &batch))?;
            let all = batches.iter().fold(Counts::new(measures.len()), |all, batch| all.merged(batch, 1));
            Ok(Self {
                policy: player.policy,
                games: all.games,
                measures: all.read(measures.clone()),
                batches,
            })
        })
    }

    /// The measures that `other` has under the same name and that moved, the largest move first. `None` if too few
    /// games finished to tell.
    pub(crate) fn shifts(&self, other: &Self) -> Option<Vec<Shift>> {
        let pairs = self.batches.iter().zip(&other.batches);
        if pairs.filter(|(first, second)| first.games > 0 && second.games > 0).count() < MIN_BATCHES {
            return None;
        }
        let name = |measured: &Measured| (measured.measure.group.clone(), measured.measure.label.clone());
        let in_other: HashMap<_, _> = other.measures.iter().map(name).zip(0..).collect();
        let shift = |(index, a): (usize, &Measured)| {
            let same: usize = *in_other.get(&name(a))?;
            let b = &other.measures[same];
            let change = |(first, second): (&Counts, &Counts)| {
                Some(second.reading(&b.measure, same).known()? - first.reading(&a.measure, index).known()?)
            };
            let changes = Vec::from_iter(self.batches.iter().zip(&other.batches).filter_map(change));
            let p_value =
                Some(changes).filter(|it| it.len() >= MIN_BATCHES).map(|it| p_value_of_mean(&it))?;
            (p_value < SIGNIFICANCE)
                .then(|| (p_value, Shift { measure: a.measure.clone(), a: a.reading, b: b.reading }))
        };
        let mut shifts: Vec<_> = self.measures.iter().enumerate().filter_map(shift).collect();
        shifts.sort_by(|(p, a), (q, b)| b.size().total_cmp(&a.size()).then(p.total_cmp(q)));
        Some(shifts.into_iter().map(|(_, shift)| shift).collect())
    }
}
