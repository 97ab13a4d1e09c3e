//! Transient analysis of a Markov chain: the chance to win within some rounds under a fixed policy.
//!
//! The distribution over states is pushed forward a round at a time, `p' = p P`, and what reaches a win is added
//! up.

use super::Bounds;
use super::explorer::Explore;
use super::meter::spend;
use super::sparse::{Edge, SparseMdp};
use super::table::{Id, NOT_WON, WON};
use super::values::Values;
use crate::Error;
use std::collections::VecDeque;

/// States with less chance than this are not followed, and count as undecided.
const MIN_MASS: f64 = 1e-16;
/// Following an edge here costs about as much as this many in a sweep.
const EDGE_COST: u64 = 4;
/// A few states can take many rounds, so even a small budget gets this much.
const MIN_WORK: u64 = 1 << 24;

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
}

impl PolicyChain for SolvedChain<'_> {
    fn edges(&mut self, id: Id) -> Result<Option<&[Edge]>, Error> {
        let Self { explorer, values, mdp, row_of } = self;
        row_of.resize(explorer.id_limit(), None);
        let best = values.choices[id as usize];
        let row = match row_of[id as usize] {
            Some(row) => row as usize,
            None if values.is_hopeless(id) => return Ok(Some(&[])),
            None => match explorer.expand_policy(id, best, mdp) {
                Err(Error::TooLarge(_)) => {
                    mdp.truncate(mdp.rows());
                    return Ok(None);
                }
                row => row?,
            },
        };
        row_of[id as usize] = Some(row as u32);
        Ok(Some(&mdp.edges[mdp.edge_range(row)]))
    }
}
