//! Interval iteration: a lower and an upper bound, each always true, narrowed until they meet.

use super::component::{Action, Component};
use crate::Bounds;

/// How much wider than its exits' bounds a component's may stay.
const SLACK: f64 = 1e-14;
/// Actions within this share of the best are as good: the rest is rounding.
const AS_GOOD: f64 = 1.0 - 1e-12;
/// Sweeps that every component gets, whatever work is left.
const FREE_SWEEPS: u32 = 100;

pub(super) struct Answer {
    /// Each state's chance.
    pub(super) wins: Vec<Bounds>,
    /// For each action, whether it is among its state's best.
    pub(super) best: Vec<bool>,
}

/// Solves a component that play must leave sooner or later, whatever the choices.
pub(super) fn solve(component: &Component, work_left: &mut u64) -> Answer {
    let exits = || component.actions().iter().filter(|action| action.exits()).map(|action| action.exit);
    let top = exits().fold(Bounds::IMPOSSIBLE, Bounds::or);
    let bottom = exits().fold(top.low, |low, exit| exit.low.min(low));
    let goal = exits().fold(0.0, |gap, exit| (exit.high - exit.low).max(gap)) + SLACK;

    // Some states can make sure of the best exit. That settles them, where iterating could take for ever.
    let is_top = |action: &Action| !action.exits() || action.exit.low == top.low;
    let mut best: Vec<bool> = component.actions().iter().map(is_top).collect();
    component.keep_closed(&mut best);
    let is_unsettled = |&state: &usize| !best[component.actions_of(state)].contains(&true);
    let unsettled: Vec<usize> = (0..component.len()).rev().filter(is_unsettled).collect();

    let mut wins = vec![top; component.len()];
    for &state in &unsettled {
        wins[state].low = bottom;
    }
    for sweeps in 0.. {
        let (gap, changed) = sweep(component, &unsettled, &mut wins);
        if gap <= goal || !changed || sweeps >= FREE_SWEEPS && !spend(work_left, component.size()) {
            break;
        }
    }
    for &state in &unsettled {
        let low = |index: usize| chance(component, &component.actions()[index], &wins).low;
        let enough = component.actions_of(state).map(low).fold(0.0, f64::max) * AS_GOOD;
        component.actions_of(state).for_each(|index| best[index] = low(index) >= enough);
    }
    Answer { wins, best }
}

/// Takes `work` out of what is left; false if there is not that much.
pub(super) fn spend(work_left: &mut u64, work: u64) -> bool {
    work_left.checked_sub(work).map(|left| *work_left = left).is_some()
}

/// Narrows each state's bounds in place. Gives the widest gap, and whether anything changed.
fn sweep(component: &Component, states: &[usize], wins: &mut [Bounds]) -> (f64, bool) {
    let (mut widest, mut changed) = (0.0, false);
    for &state in states {
        let actions = component.actions()[component.actions_of(state)].iter();
        let best = actions.map(|action| chance(component, action, wins)).fold(Bounds::IMPOSSIBLE, Bounds::or);
        let win = wins[state].narrowed(best.uncertain());
        changed |= win != wins[state];
        wins[state] = win;
        if win.high - win.low > widest {
            widest = win.high - win.low;
        }
    }
    (widest, changed)
}

#[inline(always)]
fn chance(component: &Component, action: &Action, wins: &[Bounds]) -> Bounds {
    let (mut low, mut high) = (action.exit_weight * action.exit.low, action.exit_weight * action.exit.high);
    for link in component.links(action) {
        let win = wins[link.to as usize];
        low += link.weight * win.low;
        high += link.weight * win.high;
    }
    Bounds { low, high }
}
