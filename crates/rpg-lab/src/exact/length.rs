//! The mean length of a game under a fixed policy: the expected hitting time of a Markov chain, in rounds.
//!
//! `L(s) = sum over states t of P(s, t) (1 if a round ends + L(t))`, solved one strongly connected component at
//! a time.

use super::linear::LinearSystem;
use super::sparse::Edge;
use super::table::FIRST;
use super::topological::Batch;
use std::ops::Range;

/// How many rounds a game takes on average, as [`Match::rounds`](rpg_core::Match::rounds) counts them, if
/// nothing cuts it off.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum MeanLength {
    /// This many, to about ten digits.
    Rounds(f64),
    /// Play may go on for ever, or end in a stalemate.
    Endless,
    /// Working it out would pass a limit.
    Unknown,
}

impl MeanLength {
    /// The number, if there is one.
    pub fn rounds(self) -> Option<f64> {
        if let Self::Rounds(rounds) = self { Some(rounds) } else { None }
    }
}

pub(super) struct HittingTimes {
    /// By state: infinite if play may be endless, and NaN if unknown. While a component is being solved, its
    /// states have -1 minus their place in it.
    rounds: Vec<f64>,
    /// The greatest finite entry of `rounds`.
    longest: f64,
    pub(super) work_left: u64,
    system: LinearSystem,
}

impl HittingTimes {
    pub(super) fn new(work: u64) -> Self {
        Self {
            rounds: vec![0.0; FIRST as usize],
            longest: 0.0,
            work_left: work,
            system: LinearSystem::default(),
        }
    }

    /// The mean length from these solved starts.
    pub(super) fn mean(&self, starts: &[Edge]) -> MeanLength {
        let rounds = |start: &Edge| self.rounds[start.to as usize];
        match starts.iter().map(|start| start.weight * rounds(start)).sum::<f64>() {
            _ if starts.iter().any(|start| rounds(start).is_infinite()) => MeanLength::Endless,
            mean if mean.is_finite() => MeanLength::Rounds(mean),
            _ => MeanLength::Unknown,
        }
    }

    /// An upper bound on the chance to last more than `rounds`, from any state that has a mean length.
    ///
    /// By Markov's inequality, play outlasts three times the longest mean with a chance of at most 1/3, from
    /// wherever it then stands.
    pub(super) fn tail_bound(&self, rounds: u32) -> f64 {
        let periods = f64::from(rounds) / (3.0 * self.longest).ceil().max(1.0);
        (0..periods.min(100.0) as u32).fold(1.0, |chance, _| chance / 3.0)
    }

    /// Works out the lengths of one component, whose states have one action each.
    pub(super) fn solve(&mut self, batch: &Batch) {
        self.rounds.resize(batch.id_limit.max(self.rounds.len()), f64::NAN);
        for rows in batch.components() {
            let ids = &batch.ids[rows.clone()];
            if !self.set_up(batch, rows) {
                ids.iter().for_each(|&id| self.rounds[id as usize] = f64::INFINITY);
                continue;
            }
            let solved = self.system.solve(&mut self.work_left).unwrap_or_default();
            for (place, &id) in ids.iter().enumerate() {
                let rounds = solved.get(place).copied().filter(|rounds| rounds.is_finite());
                self.longest = self.longest.max(rounds.unwrap_or(0.0));
                self.rounds[id as usize] = rounds.unwrap_or(f64::NAN);
            }
        }
    }

    /// Writes a component's equations. False if play that enters it may never end.
    fn set_up(&mut self, batch: &Batch, rows: Range<usize>) -> bool {
        for (place, &id) in (0u32..).zip(&batch.ids[rows.clone()]) {
            self.rounds[id as usize] = -1.0 - f64::from(place);
        }
        self.system.clear();
        let mut has_exit = false;
        for row in rows {
            let (mut reward, mut exit) = (0.0, 0.0);
            for edge in &batch.mdp.edges[batch.mdp.edge_range(row)] {
                reward += if edge.ends_round { edge.weight } else { 0.0 };
                match self.rounds[edge.to as usize] {
                    mark if mark < 0.0 => self.system.add_transition((-1.0 - mark) as u32, edge.weight),
                    f64::INFINITY => return false,
                    onward => {
                        (reward, exit, has_exit) = (reward + edge.weight * onward, exit + edge.weight, true)
                    }
                }
            }
            self.system.end_state(reward, exit);
        }
        has_exit
    }
}
