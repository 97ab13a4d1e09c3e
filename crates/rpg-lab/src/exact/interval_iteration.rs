//! Interval iteration (Haddad and Monmege, 2014): value iteration from below and from above at once, so that both
//! bounds are true after every Gauss-Seidel sweep.

use super::Bounds;
use super::component::{Component, MdpAction, Transition};
use super::meter::spend;

/// A component is solved once its bounds are at most this much wider than those of its exits. This slack adds up along
/// a chain of components, so a small component is allowed less. Two million states then add up to at most 2e-10.
const SLACK_PER_STATE: f64 = 1e-16;
const MAX_SLACK: f64 = 1e-14;
/// An action whose chance is within this relative distance of the best counts as tied with it.
pub(super) const AS_GOOD: f64 = 1.0 - 1e-12;
/// Every component gets this many sweeps, even if the budget is spent.
pub(super) const FREE_SWEEPS: u32 = 100;
/// Rounding can stop the bounds short of their goal. That is rare, so they are held against an old copy only this often.
const SWEEPS_PER_COPY: u32 = 32;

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
    let goal = gap_to_reach(component);

    // A state that can reach the best exit with certainty has that exit's chance. Iteration could take very long to
    // find that.
    let is_top = |action: &MdpAction| !action.exits() || action.exit.low == top.low;
    let mut best: Vec<bool> = component.actions().iter().map(is_top).collect();
    component.keep_closed(&mut best);
    let is_unsettled = |&state: &usize| !best[component.actions_of(state)].contains(&true);
    let unsettled: Vec<usize> = (0..component.len()).rev().filter(is_unsettled).collect();

    let mut wins = vec![top; component.len()];
    for &state in &unsettled {
        wins[state].low = bottom;
    }
    let plan = SweepOrder::new(component, &unsettled);
    let mut before = Vec::new();
    for sweeps in 1.. {
        plan.sweep(&mut wins);
        let is_stuck = sweeps % SWEEPS_PER_COPY == 0 && std::mem::replace(&mut before, wins.clone()) == wins;
        let is_done = is_stuck || unsettled.iter().all(|&state| wins[state].gap() <= goal);
        if is_done || sweeps > FREE_SWEEPS && !spend(work_left, component.size()) {
            break;
        }
    }
    for &state in &unsettled {
        let low = |index: usize| Backup::new(component, &component.actions()[index]).chance(&wins).low;
        let enough = component.actions_of(state).map(low).fold(0.0, f64::max) * AS_GOOD;
        component.actions_of(state).for_each(|index| best[index] = low(index) >= enough);
    }
    Answer { wins, best }
}

/// How close a component's bounds must come.
pub(super) fn gap_to_reach(component: &Component) -> f64 {
    let slack = (SLACK_PER_STATE * component.len() as f64).min(MAX_SLACK);
    component.actions().iter().fold(0.0, |gap, action| action.exit.gap().max(gap)) + slack
}

/// An action, cut down to what a sweep reads.
pub(super) struct Backup<'a> {
    by_exit: Bounds,
    links: &'a [Transition],
}

impl<'a> Backup<'a> {
    #[inline]
    pub(super) fn new(component: &'a Component, action: &MdpAction) -> Self {
        let MdpAction { exit_weight, exit, .. } = action;
        let by_exit = Bounds { low: exit_weight * exit.low, high: exit_weight * exit.high };
        Self { by_exit, links: component.links(action) }
    }

    #[inline(always)]
    pub(super) fn chance(&self, wins: &[Bounds]) -> Bounds {
        self.links.iter().fold(self.by_exit, |sum, link| {
            let win = wins[link.to as usize];
            Bounds { low: sum.low + link.weight * win.low, high: sum.high + link.weight * win.high }
        })
    }
}

/// The actions of the states to narrow, laid out in the order that a sweep reads them.
struct SweepOrder<'a>(Vec<SweptAction<'a>>);

struct SweptAction<'a> {
    backup: Backup<'a>,
    /// The best chance among its state's actions that leave the component at once. No sweep changes it.
    floor: Bounds,
    /// Its state, if it is the last of that state's actions.
    last_of: Option<u32>,
}

impl<'a> SweepOrder<'a> {
    fn new(component: &'a Component, states: &[usize]) -> Self {
        let mut order = Vec::with_capacity(states.len());
        for &state in states {
            let (mut floor, mut last) =
                (Bounds::IMPOSSIBLE, Backup { by_exit: Bounds::IMPOSSIBLE, links: &[] });
            for action in &component.actions()[component.actions_of(state)] {
                match Backup::new(component, action) {
                    backup if backup.links.is_empty() => floor = floor.or(backup.by_exit),
                    backup if last.links.is_empty() => last = backup,
                    backup => order.push(SweptAction { backup, floor, last_of: None }),
                }
            }
            order.push(SweptAction { backup: last, floor, last_of: Some(state as u32) });
        }
        Self(order)
    }

    /// Narrows each state's bounds in place.
    #[inline(never)]
    fn sweep(&self, wins: &mut [Bounds]) {
        let mut best = Bounds::IMPOSSIBLE;
        for action in &self.0 {
            best = best.or(action.backup.chance(wins));
            if let Some(state) = action.last_of {
                let win = &mut wins[state as usize];
                (*win, best) = (win.narrowed(best.or(action.floor)), Bounds::IMPOSSIBLE);
            }
        }
    }
}
