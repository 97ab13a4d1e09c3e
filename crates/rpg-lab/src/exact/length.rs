//! The mean length of a game under a fixed policy, and the means of its metrics: expected rewards in a Markov chain.
//!
//! `L(s) = sum over states t of P(s, t) (1 if a round ends + L(t))`, solved one strongly connected component at
//! a time. A metric has the same equation, with its value at the game's end in the place of the round.

use super::linear::{LANES, LinearSystem, Rewards, add_scaled};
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

pub(super) struct Expectations {
    /// How many metrics the game has of its own.
    metrics: usize,
    /// By state, the rounds and then each metric, in as many groups as that takes.
    ///
    /// The rounds are infinite if play may be endless, and NaN if unknown. While a component is being solved, its
    /// states have -1 minus their place in it.
    groups: Vec<Vec<Rewards>>,
    /// The greatest finite number of rounds.
    longest: f64,
    /// It is given up at the first cycle.
    max_rounds: Option<MaxRounds>,
    pub(super) work_left: u64,
    system: LinearSystem,
}

/// The most rounds that play can take.
#[derive(Default)]
struct MaxRounds {
    by_state: Vec<u32>,
    overall: u32,
}

impl Expectations {
    pub(super) fn new(work: u64) -> Self {
        Self {
            metrics: 0,
            groups: Vec::new(),
            longest: 0.0,
            max_rounds: Some(MaxRounds::default()),
            work_left: work,
            system: LinearSystem::default(),
        }
    }

    /// Makes room for this many metrics, before anything is solved.
    pub(super) fn prepare(&mut self, metrics: usize) {
        self.metrics = metrics;
        self.groups.resize(metrics / LANES + 1, vec![[0.0; LANES]; FIRST as usize]);
    }

    /// The mean number of rounds from these solved starts, and then the mean of each metric.
    pub(super) fn means(&self, starts: &[Edge]) -> Vec<f64> {
        let mean = |lane: usize| {
            starts
                .iter()
                .map(|start| start.weight * self.groups[lane / LANES][start.to as usize][lane % LANES])
                .sum()
        };
        (0..=self.metrics).map(mean).collect()
    }

    /// The mean length from these solved starts.
    pub(super) fn mean_length(&self, starts: &[Edge]) -> MeanLength {
        match self.means(starts)[0] {
            _ if starts.iter().any(|start| self.groups[0][start.to as usize][0].is_infinite()) => {
                MeanLength::Endless
            }
            mean if mean.is_finite() => MeanLength::Rounds(mean),
            _ => MeanLength::Unknown,
        }
    }

    /// An upper bound on the chance to last more than `rounds`, from any state that has a mean length.
    ///
    /// With cycles, let `m` be the longest mean length and `R(t)` the expected number of rounds after round `t`. A game that is
    /// still going has at most `m` rounds left on average, so `R(t + 1) <= (1 - 1/m) R(t)`. That gives `exp(-(rounds - m) / m)`.
    pub(super) fn tail_bound(&self, rounds: u32) -> f64 {
        if self.max_rounds.as_ref().is_some_and(|most| most.overall <= rounds) {
            return 0.0;
        }
        let longest = self.longest.ceil().max(1.0);
        let periods = (f64::from(rounds) - longest) / longest;
        (0..periods.min(100.0) as u32).fold(1.0, |chance, _| chance / std::f64::consts::E)
    }

    /// Solves components whose states have one action each.
    pub(super) fn solve(&mut self, batch: &Batch) {
        for group in &mut self.groups {
            group.resize(batch.id_limit.max(group.len()), [f64::NAN; LANES]);
        }
        for rows in batch.components() {
            let ids = &batch.ids[rows.clone()];
            self.note_max_rounds(batch, rows.clone());
            for (place, &id) in (0u32..).zip(ids) {
                self.groups[0][id as usize][0] = -1.0 - f64::from(place);
            }
            // The first group comes last, since it holds those marks.
            for group in (0..self.groups.len()).rev() {
                let (solved, otherwise) = match self.set_up(batch, rows.clone(), group) {
                    true => (self.system.solve(&mut self.work_left).unwrap_or_default(), f64::NAN),
                    false => (Vec::new(), f64::INFINITY),
                };
                for (place, &id) in ids.iter().enumerate() {
                    let means = solved.get(place).copied().filter(|means| means[0].is_finite());
                    self.groups[group][id as usize] = means.unwrap_or([otherwise; LANES]);
                    if let (0, Some([rounds, ..])) = (group, means) {
                        self.longest = self.longest.max(rounds);
                    }
                }
            }
        }
    }

    fn note_max_rounds(&mut self, batch: &Batch, rows: Range<usize>) {
        let Some(MaxRounds { by_state, overall }) = &mut self.max_rounds else { return };
        let (id, edges) = (batch.ids[rows.start], &batch.mdp.edges[batch.mdp.edge_range(rows.start)]);
        if rows.len() > 1 || edges.iter().any(|edge| edge.to == id) {
            self.max_rounds = None;
            return;
        }
        by_state.resize(batch.id_limit.max(by_state.len()), 0);
        let after = |edge: &Edge| by_state[edge.to as usize] + u32::from(edge.ends_round);
        let most = edges.iter().map(after).max().unwrap_or(0);
        (by_state[id as usize], *overall) = (most, most.max(*overall));
    }

    /// Writes a component's equations for one group. False if play that enters it may never end.
    fn set_up(&mut self, batch: &Batch, rows: Range<usize>, group: usize) -> bool {
        self.system.clear();
        let (marks, known, mut has_exit) = (&self.groups[0], &self.groups[group], false);
        for row in rows {
            let (mut reward, mut rounds, mut exit) = ([0.0; LANES], 0.0, 0.0);
            for edge in &batch.mdp.edges[batch.mdp.edge_range(row)] {
                rounds += if edge.ends_round { edge.weight } else { 0.0 };
                match marks[edge.to as usize][0] {
                    mark if mark < 0.0 => self.system.add_transition((-1.0 - mark) as u32, edge.weight),
                    f64::INFINITY => return false,
                    _ => {
                        add_scaled(&mut reward, edge.weight, &known[edge.to as usize]);
                        (exit, has_exit) = (exit + edge.weight, true);
                    }
                }
            }
            let endings = batch.mdp.endings(row, self.metrics);
            for (lane, reward) in (group * LANES..).zip(&mut reward) {
                *reward += if lane == 0 { rounds } else { endings.get(lane - 1).copied().unwrap_or(0.0) };
            }
            self.system.end_state(reward, exit);
        }
        has_exit
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_longest_mean(longest: f64) -> Expectations {
        Expectations { longest, max_rounds: None, ..Expectations::new(0) }
    }

    #[test]
    fn the_tail_bound_holds_for_a_game_that_each_round_may_end() {
        for mean in [1.0, 1.5, 2.0, 7.3, 300.0] {
            let mut still_playing = 1.0;
            for rounds in 0..20_000 {
                assert!(with_longest_mean(mean).tail_bound(rounds) >= still_playing, "{mean}, {rounds}");
                still_playing *= 1.0 - 1.0 / mean;
            }
        }
    }

    #[test]
    fn the_tail_bound_clears_a_cap_of_thirty_mean_lengths() {
        assert!(with_longest_mean(300.0).tail_bound(9_000) < 1e-12);
    }
}
