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
const AS_GOOD: f64 = 1.0 - 1e-12;
/// Every component gets this many sweeps, even if the budget is spent.
pub(super) const FREE_SWEEPS: u32 = 100;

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
    for sweeps in 0.. {
        let (gap, changed) = plan.sweep(&mut wins);
        if gap <= goal || !changed || sweeps >= FREE_SWEEPS && !spend(work_left, component.size()) {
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

/// The states to narrow and their actions, laid out in the order that a sweep reads them.
struct SweepOrder<'a> {
    states: Vec<SweptState>,
    backups: Vec<Backup<'a>>,
}

struct SweptState {
    state: u32,
    backups: u32,
    /// The best chance among the actions that leave the component at once. No sweep changes it.
    floor: Bounds,
}

impl<'a> SweepOrder<'a> {
    fn new(component: &'a Component, states: &[usize]) -> Self {
        let mut plan =
            Self { states: Vec::with_capacity(states.len()), backups: Vec::with_capacity(states.len()) };
        for &state in states {
            let mut swept = SweptState { state: state as u32, backups: 0, floor: Bounds::IMPOSSIBLE };
            for action in &component.actions()[component.actions_of(state)] {
                let backup = Backup::new(component, action);
                if backup.links.is_empty() {
                    swept.floor = swept.floor.or(backup.by_exit);
                } else {
                    swept.backups += 1;
                    plan.backups.push(backup);
                }
            }
            plan.states.push(swept);
        }
        plan
    }

    /// Narrows each state's bounds in place. Gives the widest gap, and whether anything changed.
    #[inline(never)]
    fn sweep(&self, wins: &mut [Bounds]) -> (f64, bool) {
        let (mut widest, mut changed) = (0.0, false);
        let mut backups = self.backups.iter();
        for swept in &self.states {
            let mut best = swept.floor;
            for backup in backups.by_ref().take(swept.backups as usize) {
                best = best.or(backup.chance(wins));
            }
            let win = &mut wins[swept.state as usize];
            let narrowed = win.narrowed(best);
            changed = changed || narrowed != *win;
            *win = narrowed;
            if win.high - win.low > widest {
                widest = win.high - win.low;
            }
        }
        (widest, changed)
    }
}
