//! Expected total reward in an absorbing Markov chain: the linear system `x = r + P x`.
//!
//! Gauss-Seidel iteration is fast where play soon leaves the chain, and state elimination where the chain is
//! narrow, like a long random walk. They take turns, with growing allowances, until one finishes.

use super::component::Transition;
use super::meter::spend;
use std::collections::BTreeMap;

/// Iteration stops when less than this share of play is left in the chain.
const PRECISION: f64 = 1e-12;
const FIRST_SWEEPS: u64 = 100;
/// A step of elimination costs about as much as this many of a sweep.
const ELIMINATION_COST: u64 = 20;

/// One state's equation, without its self-loop. The exit and the transitions weigh 1 together.
#[derive(Clone, Copy)]
struct Equation {
    reward: f64,
    exit: f64,
    /// Where its transitions start.
    start: usize,
}

/// A chain that every state can leave.
#[derive(Default)]
pub(super) struct LinearSystem {
    equations: Vec<Equation>,
    transitions: Vec<Transition>,
    /// Where those of the state being built start.
    open: usize,
}

impl LinearSystem {
    pub(super) fn clear(&mut self) {
        self.equations.clear();
        self.transitions.clear();
        self.open = 0;
    }

    /// Adds a transition to the state being built, unless it is a self-loop.
    #[inline]
    pub(super) fn add_transition(&mut self, to: u32, weight: f64) {
        if to as usize != self.equations.len() {
            self.transitions.push(Transition { to, weight });
        }
    }

    /// Ends the state being built. Dividing by the weight that leaves it accounts for its self-loop.
    #[inline]
    pub(super) fn end_state(&mut self, reward: f64, exit: f64) {
        let start = std::mem::replace(&mut self.open, self.transitions.len());
        let own = &mut self.transitions[start..];
        let scale = 1.0 / own.iter().fold(exit, |sum, transition| sum + transition.weight);
        own.iter_mut().for_each(|transition| transition.weight *= scale);
        self.equations.push(Equation { reward: reward * scale, exit: exit * scale, start });
    }

    #[inline]
    fn transitions(&self, state: usize) -> &[Transition] {
        let end = self.equations.get(state + 1).map_or(self.open, |next| next.start);
        &self.transitions[self.equations[state].start..end]
    }

    /// Each state's expected reward; `None` if the work runs out.
    pub(super) fn solve(&self, work_left: &mut u64) -> Option<Vec<f64>> {
        let size = (self.equations.len() + self.transitions.len()) as u64;
        let mut iterates = vec![[0.0, 1.0]; self.equations.len()];
        let mut sweeps = FIRST_SWEEPS;
        loop {
            if (0..sweeps).any(|_| self.sweep(&mut iterates) <= PRECISION) {
                return Some(iterates.iter().map(|[reward, staying]| reward / (1.0 - staying)).collect());
            }
            if let Some(rewards) = self.eliminate((sweeps * size / ELIMINATION_COST).min(1 << 24)) {
                return Some(rewards);
            }
            sweeps *= 2;
            if !spend(work_left, 2 * sweeps * size) {
                return None;
            }
        }
    }

    /// One step of sound value iteration (Quatmann and Katoen, 2018): each state has its reward so far and its
    /// chance to be still in the chain, which bounds the relative error. Gives the greatest such chance.
    #[inline(never)]
    fn sweep(&self, iterates: &mut [[f64; 2]]) -> f64 {
        let mut most = 0.0;
        let mut rest = &self.transitions[..];
        for (state, equation) in self.equations[..iterates.len()].iter().enumerate().rev() {
            let (mut sum, own);
            (sum, (rest, own)) = ([equation.reward, 0.0], rest.split_at(equation.start));
            for transition in own {
                let next = iterates[transition.to as usize];
                sum = [0, 1].map(|lane| sum[lane] + transition.weight * next[lane]);
            }
            iterates[state] = sum;
            most = if sum[1] > most { sum[1] } else { most };
        }
        most
    }

    /// Gaussian elimination without subtraction, so that even a chance of 1e-100 to leave keeps its precision.
    /// Each equation is rewritten in terms of later states only, and then they are solved from the last.
    fn eliminate(&self, mut steps_left: u64) -> Option<Vec<f64>> {
        let mut reduced = Self::default();
        for (state, &Equation { mut reward, mut exit, .. }) in self.equations.iter().enumerate() {
            let mut weights = BTreeMap::<u32, f64>::new();
            for transition in self.transitions(state) {
                *weights.entry(transition.to).or_default() += transition.weight;
            }
            while let Some(first) = weights.first_entry().filter(|first| (*first.key() as usize) < state) {
                let (earlier, weight) = first.remove_entry();
                let (equation, onward) =
                    (reduced.equations[earlier as usize], reduced.transitions(earlier as usize));
                steps_left = steps_left.checked_sub(1 + onward.len() as u64)?;
                (reward, exit) = (reward + weight * equation.reward, exit + weight * equation.exit);
                for transition in onward {
                    *weights.entry(transition.to).or_default() += weight * transition.weight;
                }
            }
            weights.into_iter().for_each(|(to, weight)| reduced.add_transition(to, weight));
            reduced.end_state(reward, exit);
        }
        let mut iterates = vec![[0.0; 2]; self.equations.len()];
        reduced.sweep(&mut iterates);
        Some(iterates.iter().map(|[reward, _]| *reward).collect())
    }
}
