//! Tie-breaking: among moves that win equally often, best play takes the one with the fewest expected rounds.
//!
//! Otherwise it could waste rounds wherever that costs no win, and its mean length and other outcomes would mislead.
//! The rounds are only estimates, which is enough to break ties.

use super::component::Component;
use super::sparse::Edge;
use super::table::{Id, NO_CHOICE};

/// A later move must be this much quicker than an earlier one, so that rounding decides nothing.
const CLEARLY_LESS: f32 = 0.999;
/// The sweeps end once no state's rounds grow by more than this factor.
const SETTLED: f32 = 1.01;
const MAX_SWEEPS: u32 = 30;

pub(super) fn is_quicker(rounds: f32, than: f32) -> bool {
    rounds < than * CLEARLY_LESS
}

/// The expected rounds from a move to the end of the game. A self-loop to `from` repeats the move.
/// `known` has the rounds of each solved state, and 0 for the others.
#[inline]
pub(super) fn rounds_of(from: Id, edges: &[Edge], known: &[f32]) -> f32 {
    let (mut rounds, mut leaving) = (0.0, 0.0);
    for edge in edges {
        rounds += edge.weight * f64::from(f32::from(edge.ends_round) + known[edge.to as usize]);
        leaving += if edge.to == from { 0.0 } else { edge.weight };
    }
    if leaving > 0.0 { (rounds / leaving).min(f32::MAX.sqrt().into()) as f32 } else { 0.0 }
}

/// A state's quickest move.
#[derive(Clone, Copy)]
pub(super) struct Quickest {
    pub(super) choice: u32,
    pub(super) rounds: f32,
}

/// Picks each state's quickest action among the `best`, by value iteration. `costs` has each action's expected rounds
/// without those that follow in other states of this component.
pub(super) fn choose(component: &Component, best: &[bool], costs: &[f32]) -> Vec<Quickest> {
    let mut states = vec![Quickest { choice: NO_CHOICE, rounds: 0.0 }; component.len()];
    for _ in 0..MAX_SWEEPS {
        let mut is_settled = true;
        for state in (0..component.len()).rev() {
            let option = |index: usize| {
                let action = &component.actions()[index];
                let links = component.links(action).iter();
                let later: f32 = links.map(|link| link.weight as f32 * states[link.to as usize].rounds).sum();
                Quickest { choice: action.label, rounds: costs[index] + later }
            };
            let options = component.actions_of(state).filter(|&index| best[index]).map(option);
            if let Some(quickest) =
                options.reduce(|first, next| if is_quicker(next.rounds, first.rounds) { next } else { first })
            {
                is_settled &= quickest.rounds <= states[state].rounds * SETTLED;
                states[state] = quickest;
            }
        }
        if is_settled {
            break;
        }
    }
    states
}
