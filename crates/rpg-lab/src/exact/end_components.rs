//! Maximal end components (MECs), as in Haddad and Monmege (2014): sets of states that a player could stay in for ever.
//!
//! Inside one, any chance at all satisfies the Bellman equation, so an upper bound would never fall. But the player
//! can also walk from any of its states to any other, so it is collapsed into one state that has all their exits.

use super::Bounds;
use super::component::{Component, Target};
use super::interval_iteration::{self, Answer};
use super::meter::spend;
use super::tarjan::{Graph, Tarjan};
use std::collections::VecDeque;
use std::convert::Infallible;
use std::ops::Range;

/// Every component gets this many passes, even if the budget is spent.
const FREE_PASSES: u32 = 8;
/// A search for components costs about as much as this many sweeps.
const PASS_COST: u64 = 20;

/// Each state's chance and best actions. Any choice among those wins with that chance, and never loops for ever.
pub(super) fn solve(component: &Component, work_left: &mut u64) -> Answer {
    let mut staying = vec![true; component.actions().len()];
    match decompose(component, &mut staying, work_left) {
        Decomposition::NoEndComponent => interval_iteration::solve(component, work_left),
        Decomposition::Found(groups) => groups.solve(&staying, work_left),
        Decomposition::OutOfWork => {
            let high = component.actions().iter().fold(0.0, |high, action| action.exit.high.max(high));
            Answer {
                wins: vec![Bounds { low: 0.0, high }; component.len()],
                best: vec![false; staying.len()],
            }
        }
    }
}

/// Cuts the upper bounds in each end component to that of its best exit, if only the `allowed` actions are taken.
pub(super) fn deflate(component: &Component, allowed: &[bool], wins: &mut [Bounds]) {
    let mut staying = allowed.to_vec();
    let Decomposition::Found(groups) = decompose(component, &mut staying, &mut 0) else { return };
    for members in &groups.members {
        let actions = members.iter().flat_map(|&state| component.actions_of(state as usize));
        let exits = actions
            .filter(|&index| allowed[index] && !staying[index])
            .map(|index| component.chance(index, wins).high);
        let best_exit = exits.fold(0.0, f64::max);
        members.iter().for_each(|&state| wins[state as usize].cut_to(best_exit));
    }
}

enum Decomposition<'a> {
    NoEndComponent,
    /// Each group is a maximal end component, or a single state that is in none.
    Found(Candidates<'a>),
    OutOfWork,
}

/// Removes from `staying` each action that may leave its end component.
fn decompose<'a>(component: &'a Component, staying: &mut [bool], work_left: &mut u64) -> Decomposition<'a> {
    staying.iter_mut().zip(component.actions()).for_each(|(stays, action)| *stays &= !action.exits());
    for pass in 0.. {
        component.keep_closed(staying);
        if !staying.contains(&true) {
            return Decomposition::NoEndComponent;
        }
        let groups = Candidates::new(component, staying);
        if !groups.drop_crossings(staying) {
            return Decomposition::Found(groups);
        }
        if pass >= FREE_PASSES && !spend(work_left, component.size() * PASS_COST) {
            break;
        }
    }
    Decomposition::OutOfWork
}

/// The strongly connected components that the staying actions alone make.
struct Candidates<'a> {
    component: &'a Component,
    /// Each state's range in `targets`.
    edges: Vec<Range<usize>>,
    targets: Vec<u32>,
    group_of: Vec<u32>,
    members: Vec<Vec<u32>>,
}

impl<'a> Candidates<'a> {
    fn new(component: &'a Component, staying: &[bool]) -> Self {
        let (mut edges, mut targets) = (Vec::new(), Vec::new());
        for state in 0..component.len() {
            let start = targets.len();
            for index in component.actions_of(state).filter(|&index| staying[index]) {
                targets.extend(component.links(&component.actions()[index]).iter().map(|link| link.to));
            }
            edges.push(start..targets.len());
        }
        let mut groups =
            Self { component, edges, targets, group_of: vec![0; component.len()], members: Vec::new() };
        let mut tarjan = Tarjan::default();
        for state in 0..component.len() {
            let Ok(()) = tarjan.run(&mut groups, state as u32);
        }
        groups
    }

    /// An action that may lead to another group does not stay. True if there was one.
    fn drop_crossings(&self, staying: &mut [bool]) -> bool {
        let mut dropped = false;
        for (action, stays) in self.component.actions().iter().zip(staying).filter(|(_, stays)| **stays) {
            let home = self.group_of[action.state as usize];
            *stays = self.component.links(action).iter().all(|link| self.group_of[link.to as usize] == home);
            dropped |= !*stays;
        }
        dropped
    }

    fn solve(&self, staying: &[bool], work_left: &mut u64) -> Answer {
        let collapsed = self.collapse();
        let Answer { wins, best } = interval_iteration::solve(&collapsed, work_left);
        let mut taken = vec![false; staying.len()];
        for (action, best) in collapsed.actions().iter().zip(best) {
            taken[action.label as usize] = best;
        }
        self.walk_to_the_ways_out(staying, &mut taken);
        Answer { wins: self.group_of.iter().map(|&group| wins[group as usize]).collect(), best: taken }
    }

    /// One state for each group. Its actions are labelled with their indices in the component, and the staying
    /// ones, which now lead only to their own state, drop out.
    fn collapse(&self) -> Component {
        let mut collapsed = Component::default();
        for members in &self.members {
            for index in members.iter().flat_map(|&state| self.component.actions_of(state as usize)) {
                let action = &self.component.actions()[index];
                let links = self.component.links(action).iter();
                let links = links.map(|link| (Target::State(self.group_of[link.to as usize]), link.weight));
                let exit = action.exits().then_some((Target::Exit(action.exit), action.exit_weight));
                collapsed.add_action(index as u32, links.chain(exit));
            }
            collapsed.end_state();
        }
        collapsed
    }

    /// Gives each state that has no best exit of its own an action that may lead towards a state that has one.
    fn walk_to_the_ways_out(&self, staying: &[bool], taken: &mut [bool]) {
        let has_action = |state| self.component.actions_of(state).any(|index| taken[index]);
        let mut served: Vec<bool> = (0..self.component.len()).map(has_action).collect();
        let mut queue: VecDeque<usize> = (0..served.len()).filter(|&state| served[state]).collect();
        let predecessors = self.component.predecessors(staying);
        while let Some(state) = queue.pop_front() {
            for &index in &predecessors[state] {
                let from = self.component.actions()[index].state as usize;
                if !served[from] {
                    (served[from], taken[index]) = (true, true);
                    queue.push_back(from);
                }
            }
        }
    }
}

impl Graph for Candidates<'_> {
    type Error = Infallible;

    fn open(&mut self, state: u32) -> Result<Range<usize>, Infallible> {
        Ok(self.edges[state as usize].clone())
    }

    fn target(&self, edge: usize) -> u32 {
        self.targets[edge]
    }

    fn close(&mut self, members: &[u32]) {
        for &state in members {
            self.group_of[state as usize] = self.members.len() as u32;
        }
        self.members.push(members.to_vec());
    }
}
