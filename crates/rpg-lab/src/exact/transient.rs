//! Transient analysis of a Markov chain: what a fixed policy comes to within some rounds.
//!
//! The distribution over states is pushed forward a round at a time, `p' = p P`, and what reaches a win is added
//! up.

use super::Bounds;
use super::explorer::Explore;
use super::linear::add_scaled;
use super::meter::spend;
use super::sparse::{Edge, SparseMdp};
use super::table::{FIRST, Id, NO_CHOICE, NOT_WON, WON};
use super::values::Values;
use crate::Error;
use crate::error::unless_too_large;
use std::collections::VecDeque;

/// States with less chance than this are not followed, and count as undecided.
const MIN_MASS: f64 = 1e-16;
/// Following an edge here costs about as much as this many in a sweep.
const EDGE_COST: u64 = 4;
/// A few states can take many rounds, so even a small budget gets this much.
const MIN_WORK: u64 = 1 << 24;
/// A round that comes to each state this many times may never end.
const MAX_VISITS: usize = 1_000;

/// A Markov chain over the solver's states.
pub(super) trait PolicyChain {
    /// Where play goes from a state: nowhere if it cannot be won, and `None` if that is not known.
    fn edges(&mut self, id: Id) -> Result<Option<&[Edge]>, Error>;
}

/// The chance to win within `rounds`, for play whose chance without a cap is `win`. `None` if the cap lowers that
/// by less than `tolerance`.
pub(super) fn win_within(
    chain: &mut dyn PolicyChain,
    starts: &[Edge],
    win: Bounds,
    rounds: u32,
    tolerance: f64,
    work: u64,
) -> Result<Option<Bounds>, Error> {
    let mut work_left = work.max(MIN_WORK);
    let (mut now, mut next) = (Distribution::default(), Distribution::default());
    let (mut won, mut undecided) = (0.0, 0.0);
    for start in starts {
        match start.to {
            WON => won += start.weight,
            NOT_WON => {}
            to if start.ends_round => next.add(to, start.weight),
            to => now.add(to, start.weight),
        }
    }
    'rounds: for _ in 0..rounds {
        if won > win.low - tolerance || now.queue.is_empty() && next.queue.is_empty() {
            break;
        }
        while let Some((id, mass)) = now.pop() {
            let edges = if mass < MIN_MASS { None } else { chain.edges(id)? };
            let Some(edges) = edges else {
                undecided += mass;
                continue;
            };
            if !spend(&mut work_left, EDGE_COST * (1 + edges.len() as u64)) {
                undecided += mass + now.total() + next.total();
                break 'rounds;
            }
            let scale = mass / edges.iter().map(|edge| edge.weight).sum::<f64>();
            for edge in edges {
                match edge.to {
                    WON => won += scale * edge.weight,
                    NOT_WON => {}
                    to if edge.ends_round => next.add(to, scale * edge.weight),
                    to => now.add(to, scale * edge.weight),
                }
            }
        }
        std::mem::swap(&mut now, &mut next);
    }
    Ok((won <= win.low - tolerance).then(|| Bounds::uncertain_between(won, win.high.min(won + undecided))))
}

/// The mean number of rounds, and then the mean of each metric, if a new game is a draw after `rounds`. `None` if that cannot be
/// told within the work.
pub(super) fn means_within(
    chain: &mut SolvedChain<'_>,
    starts: &[Edge],
    rounds: u32,
    work: u64,
) -> Result<Option<Vec<f64>>, Error> {
    let (mut work_left, metrics) = (work.max(MIN_WORK), chain.explorer.metrics());
    let (mut now, mut next, mut means) =
        (Distribution::default(), Distribution::default(), vec![0.0; metrics + 1]);
    starts.iter().for_each(|start| now.add(start.to, start.weight));
    for _ in 0..rounds {
        if now.queue.is_empty() {
            break;
        }
        let mut visits = 0;
        while let Some((id, mass)) = now.pop() {
            if mass < MIN_MASS {
                continue;
            }
            let Some(row) = chain.row(id)? else { return Ok(None) };
            let edges = &chain.mdp.edges[chain.mdp.edge_range(row)];
            visits += 1;
            if visits > MAX_VISITS * chain.mdp.rows()
                || !spend(&mut work_left, EDGE_COST * (1 + edges.len() as u64))
            {
                return Ok(None);
            }
            let scale = mass / edges.iter().map(|edge| edge.weight).sum::<f64>();
            add_scaled(&mut means[1..], scale, chain.mdp.endings(row, metrics));
            for edge in edges {
                means[0] += if edge.ends_round { scale * edge.weight } else { 0.0 };
                if edge.to >= FIRST {
                    (if edge.ends_round { &mut next } else { &mut now }).add(edge.to, scale * edge.weight);
                }
            }
        }
        std::mem::swap(&mut now, &mut next);
    }
    while let Some((id, mass)) = now.pop() {
        let Some(values) = chain.explorer.metrics_at_the_cap(id) else { return Ok(None) };
        add_scaled(&mut means[1..], mass, &values);
    }
    Ok(Some(means))
}

/// The chance to be in each state.
#[derive(Default)]
struct Distribution {
    mass: Vec<f64>,
    /// The states whose chance is above 0.
    queue: VecDeque<Id>,
}

impl Distribution {
    #[inline]
    fn add(&mut self, id: Id, mass: f64) {
        if self.mass.len() <= id as usize {
            self.mass.resize(id as usize + 1, 0.0);
        }
        if self.mass[id as usize] == 0.0 {
            self.queue.push_back(id);
        }
        self.mass[id as usize] += mass;
    }

    #[inline]
    fn pop(&mut self) -> Option<(Id, f64)> {
        self.queue.pop_front().map(|id| (id, std::mem::take(&mut self.mass[id as usize])))
    }

    fn total(&self) -> f64 {
        self.queue.iter().map(|&id| self.mass[id as usize]).sum()
    }
}

/// The chain of solved play, explored as far as it is followed.
pub(super) struct SolvedChain<'a> {
    explorer: &'a mut dyn Explore,
    values: &'a Values,
    mdp: SparseMdp,
    row_of: Vec<Option<u32>>,
}

impl<'a> SolvedChain<'a> {
    pub(super) fn new(explorer: &'a mut dyn Explore, values: &'a Values) -> Self {
        Self { explorer, values, mdp: SparseMdp::default(), row_of: Vec::new() }
    }

    /// A state's row, unless exploring it would pass a limit.
    fn row(&mut self, id: Id) -> Result<Option<usize>, Error> {
        let Self { explorer, values, mdp, row_of } = self;
        row_of.resize(explorer.id_limit(), None);
        if row_of[id as usize].is_none() {
            let best = values.choices.get(id as usize).copied().unwrap_or(NO_CHOICE);
            row_of[id as usize] =
                unless_too_large(explorer.expand_policy(id, best, mdp))?.map(|row| row as u32);
            // Drops what a failed row had added.
            mdp.truncate(mdp.rows());
        }
        Ok(row_of[id as usize].map(|row| row as usize))
    }
}

impl PolicyChain for SolvedChain<'_> {
    fn edges(&mut self, id: Id) -> Result<Option<&[Edge]>, Error> {
        if self.values.is_hopeless(id) {
            return Ok(Some(&[]));
        }
        Ok(self.row(id)?.map(|row| &self.mdp.edges[self.mdp.edge_range(row)]))
    }
}
