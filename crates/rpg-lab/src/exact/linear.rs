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

/// How many kinds of reward are solved together. With the chance to stay they fill two vector registers.
pub(super) const LANES: usize = 3;
pub(super) type Rewards = [f64; LANES];

/// Adds `weight` times each of `more`.
#[inline(always)]
pub(super) fn add_scaled(sums: &mut [f64], weight: f64, more: &[f64]) {
    sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += weight * more);
}

/// One state's equation, without its self-loop. The exit and the transitions weigh 1 together.
#[derive(Clone, Copy)]
struct Equation {
    reward: Rewards,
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
    pub(super) fn end_state(&mut self, reward: Rewards, exit: f64) {
        let start = std::mem::replace(&mut self.open, self.transitions.len());
        let own = &mut self.transitions[start..];
        let scale = 1.0 / own.iter().fold(exit, |sum, transition| sum + transition.weight);
        own.iter_mut().for_each(|transition| transition.weight *= scale);
        self.equations.push(Equation { reward: reward.map(|it| it * scale), exit: exit * scale, start });
    }

    #[inline]
    fn transitions(&self, state: usize) -> &[Transition] {
        let end = self.equations.get(state + 1).map_or(self.open, |next| next.start);
        &self.transitions[self.equations[state].start..end]
    }

    /// Each state's expected reward; `None` if the work runs out.
    pub(super) fn solve(&self, work_left: &mut u64) -> Option<Vec<Rewards>> {
        let size = (self.equations.len() + self.transitions.len()) as u64;
        let mut iterates = vec![[0.0, 0.0, 0.0, 1.0]; self.equations.len()];
        let mut sweeps = FIRST_SWEEPS;
        loop {
            if (0..sweeps).any(|_| self.sweep(&mut iterates) <= PRECISION) {
                return Some(
                    iterates
                        .iter()
                        .map(|&[reward @ .., staying]| reward.map(|it| it / (1.0 - staying)))
                        .collect(),
                );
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
    fn sweep(&self, iterates: &mut [[f64; LANES + 1]]) -> f64 {
        let mut most = 0.0;
        let mut rest = &self.transitions[..];
        for (state, equation) in self.equations[..iterates.len()].iter().enumerate().rev() {
            let (own, mut sum);
            ((rest, own), sum) = (rest.split_at(equation.start), [0.0; LANES + 1]);
            sum[..LANES].copy_from_slice(&equation.reward);
            own.iter().for_each(|it| add_scaled(&mut sum, it.weight, &iterates[it.to as usize]));
            iterates[state] = sum;
            most = if sum[LANES] > most { sum[LANES] } else { most };
        }
        most
    }

    /// Gaussian elimination without subtraction, so that even a chance of 1e-100 to leave keeps its precision.
    /// Each equation is rewritten in terms of later states only, and then they are solved from the last.
    fn eliminate(&self, mut steps_left: u64) -> Option<Vec<Rewards>> {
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
                add_scaled(&mut reward, weight, &equation.reward);
                exit += weight * equation.exit;
                for transition in onward {
                    *weights.entry(transition.to).or_default() += weight * transition.weight;
                }
            }
            weights.into_iter().for_each(|(to, weight)| reduced.add_transition(to, weight));
            reduced.end_state(reward, exit);
        }
        let mut iterates = vec![[0.0; LANES + 1]; self.equations.len()];
        reduced.sweep(&mut iterates);
        Some(iterates.iter().map(|&[reward @ .., _]| reward).collect())
    }
}
