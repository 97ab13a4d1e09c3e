//! A component in which an opponent chooses too: a simple stochastic game (Condon, 1992). The opponent's states
//! take the least chance of their moves, and the player's the greatest.
//!
//! End components cannot be collapsed here, since the opponent has a say in where play goes. Bounded value
//! iteration (Kelmendi and others, 2018) deflates them instead: it fixes the opponent's most promising moves, and
//! cuts the upper bounds in each end component that is left to the player's best exit.

use super::Bounds;
use super::component::{Component, MdpAction};
use super::end_components;
use super::interval_iteration::{Backup, FREE_SWEEPS, gap_to_reach};
use super::meter::spend;
use super::table::NO_CHOICE;

const SWEEPS_PER_DEFLATION: u32 = 32;
/// A smaller gain is rounding error, and switching moves for it could make play loop for ever.
const CLEAR_GAIN: f64 = 1.0 + 1e-13;

/// Each state's chance, and the label of the action to take. `opposed` marks the opponent's states.
pub(super) fn solve(component: &Component, opposed: &[bool], work_left: &mut u64) -> Vec<(Bounds, u32)> {
    let predecessors = component.predecessors(&vec![true; component.actions().len()]);
    let game = StochasticGame { component, opposed, predecessors };
    let hopeful = game.attractor(|_| true, |action| action.exits() && action.exit.high > 0.0);
    let sure = game.sure_wins(work_left);
    let states = 0..component.len();
    let prior = |state: usize| match (sure[state], hopeful[state]) {
        (Some(action), _) => (Bounds::CERTAIN, action),
        (None, Some(action)) => (Bounds::UNKNOWN, action),
        (None, None) => (Bounds::IMPOSSIBLE, component.actions_of(state).start),
    };
    let (mut wins, mut chosen): (Vec<_>, Vec<_>) = states.clone().map(prior).unzip();
    game.narrow(&mut wins, &mut chosen, work_left);
    let label = |state: usize| {
        let rank = |&index: &usize| {
            let chance = component.chance(index, &wins);
            [chance.high, chance.low].map(f64::to_bits)
        };
        let mut actions = component.actions_of(state);
        let action = if opposed[state] {
            actions.min_by_key(rank)
        } else {
            actions.find(|&index| index == chosen[state])
        };
        action.map_or(NO_CHOICE, |index| component.actions()[index].label)
    };
    states.map(|state| (wins[state], label(state))).collect()
}

struct StochasticGame<'a> {
    component: &'a Component,
    opposed: &'a [bool],
    predecessors: Vec<Vec<usize>>,
}

impl StochasticGame<'_> {
    /// The player's attractor: the states from which, with `usable` actions, there is some chance to reach an
    /// action that `arrives`, whatever the opponent does. For each it gives an action that may lead nearer.
    fn attractor(
        &self,
        usable: impl Fn(&MdpAction) -> bool,
        arrives: impl Fn(&MdpAction) -> bool,
    ) -> Vec<Option<usize>> {
        let actions = self.component.actions();
        let needed = |state| if self.opposed[state] { self.component.actions_of(state).len() } else { 1 };
        let mut missing: Vec<usize> = (0..self.component.len()).map(needed).collect();
        let (mut counted, mut reached) = (vec![false; actions.len()], vec![None; missing.len()]);
        let mut found: Vec<usize> = (0..actions.len()).filter(|&index| arrives(&actions[index])).collect();
        while let Some(index) = found.pop() {
            let state = actions[index].state as usize;
            if std::mem::replace(&mut counted[index], true) || missing[state] == 0 || !usable(&actions[index])
            {
                continue;
            }
            missing[state] -= 1;
            if missing[state] == 0 {
                reached[state] = Some(index);
                found.extend(&self.predecessors[state]);
            }
        }
        reached
    }

    /// The states that win almost surely. Iteration would only approach 1 for them. The player can stay within this
    /// set, and always has some chance to take an exit that wins for sure.
    fn sure_wins(&self, work_left: &mut u64) -> Vec<Option<usize>> {
        let mut kept = vec![true; self.component.len()];
        loop {
            let is_safe = |action: &MdpAction| {
                (!action.exits() || action.exit.low == 1.0)
                    && self.component.links(action).iter().all(|link| kept[link.to as usize])
            };
            let reached = self.attractor(is_safe, MdpAction::exits);
            let still_kept: Vec<bool> = reached.iter().map(Option::is_some).collect();
            if still_kept == kept || !still_kept.contains(&true) {
                return reached;
            }
            if !spend(work_left, 4 * self.component.size()) {
                return vec![None; kept.len()];
            }
            kept = still_kept;
        }
    }

    /// Gauss-Seidel sweeps over the states that are not settled. `chosen` holds the action behind each lower bound.
    fn narrow(&self, wins: &mut [Bounds], chosen: &mut [usize], work_left: &mut u64) {
        let component = self.component;
        let backups: Vec<_> =
            component.actions().iter().map(|action| Backup::new(component, action)).collect();
        let unsettled: Vec<usize> = (0..wins.len()).rev().filter(|&state| wins[state].gap() > 0.0).collect();
        let goal = gap_to_reach(component);
        for sweeps in 1.. {
            let (mut widest, mut changed) = (0.0f64, false);
            for &state in &unsettled {
                let narrowed = wins[state].narrowed(self.back_up(state, &backups, wins, &mut chosen[state]));
                (widest, changed) = (widest.max(narrowed.gap()), changed || narrowed != wins[state]);
                wins[state] = narrowed;
            }
            if widest <= goal || sweeps >= FREE_SWEEPS && !spend(work_left, 2 * component.size()) {
                return;
            }
            if !changed || sweeps % SWEEPS_PER_DEFLATION == 0 {
                let before = wins.to_vec();
                let is_allowed = |(index, action): (usize, &MdpAction)| {
                    !self.opposed[action.state as usize] || chosen[action.state as usize] == index
                };
                let allowed: Vec<bool> = component.actions().iter().enumerate().map(is_allowed).collect();
                end_components::deflate(component, &allowed, wins);
                if !changed && before == wins {
                    return;
                }
            }
        }
    }

    #[inline]
    fn back_up(&self, state: usize, backups: &[Backup<'_>], wins: &[Bounds], chosen: &mut usize) -> Bounds {
        let (own, opposed) = (*chosen, self.opposed[state]);
        let mut best = backups[own].chance(wins);
        for index in self.component.actions_of(state).filter(|&index| index != own) {
            let chance = backups[index].chance(wins);
            if if opposed { chance.low < best.low } else { chance.low > best.low * CLEAR_GAIN } {
                (best.low, *chosen) = (chance.low, index);
            }
            best.high = if opposed { best.and(chance) } else { best.or(chance) }.high;
        }
        best
    }
}
