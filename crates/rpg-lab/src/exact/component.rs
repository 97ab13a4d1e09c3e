//! One strongly connected component as an MDP of its own, with states numbered from 0.

use super::Bounds;
use super::bounds::Mean;
use std::ops::Range;

/// Where a throw leads.
#[derive(Clone, Copy)]
pub(super) enum Target {
    State(u32),
    /// Out of the component, to a chance that is already known.
    Exit(Bounds),
}

#[derive(Clone, Copy)]
pub(super) struct Transition {
    pub(super) to: u32,
    pub(super) weight: f64,
}

/// A move. Its links and its exit weigh 1 together.
pub(super) struct MdpAction {
    /// What the action stands for, to whoever built the component.
    pub(super) label: u32,
    pub(super) state: u32,
    links: Range<usize>,
    pub(super) exit_weight: f64,
    /// The chance to win, given that the move leaves the component.
    pub(super) exit: Bounds,
}

impl MdpAction {
    pub(super) fn exits(&self) -> bool {
        self.exit_weight > 0.0
    }
}

#[derive(Default)]
pub(super) struct Component {
    /// Each state's actions.
    states: Vec<Range<usize>>,
    actions: Vec<MdpAction>,
    links: Vec<Transition>,
}

impl Component {
    pub(super) fn clear(&mut self) {
        self.states.clear();
        self.actions.clear();
        self.links.clear();
    }

    /// Adds an action to the state being built. Throws back to that state are divided out, as the move can be
    /// made again; a move with no other throw is dropped.
    #[inline]
    pub(super) fn add_action(&mut self, label: u32, throws: impl Iterator<Item = (Target, f64)>) {
        let (state, start) = (self.states.len() as u32, self.links.len());
        let (mut exit, mut staying) = (Mean::default(), 0.0);
        for (target, weight) in throws {
            match target {
                Target::State(to) if to == state => {}
                Target::State(to) => {
                    self.links.push(Transition { to, weight });
                    staying += weight;
                }
                Target::Exit(win) => exit.add(weight, win),
            }
        }
        let total = staying + exit.weight();
        if total > 0.0 {
            self.links[start..].iter_mut().for_each(|link| link.weight /= total);
            let (links, exit_weight) = (start..self.links.len(), exit.weight() / total);
            self.actions.push(MdpAction { label, state, links, exit_weight, exit: exit.bounds() });
        }
    }

    pub(super) fn end_state(&mut self) {
        self.states.push(self.states.last().map_or(0, |actions| actions.end)..self.actions.len());
    }

    pub(super) fn len(&self) -> usize {
        self.states.len()
    }

    /// The work of one pass over it.
    pub(super) fn size(&self) -> u64 {
        (self.actions.len() + self.links.len()) as u64
    }

    pub(super) fn actions(&self) -> &[MdpAction] {
        &self.actions
    }

    /// The indices of a state's actions.
    #[inline]
    pub(super) fn actions_of(&self, state: usize) -> Range<usize> {
        self.states[state].clone()
    }

    #[inline]
    pub(super) fn links(&self, action: &MdpAction) -> &[Transition] {
        &self.links[action.links.clone()]
    }

    /// An action's chance, given each state's.
    pub(super) fn chance(&self, action: usize, wins: &[Bounds]) -> Bounds {
        let (action, mut mean) = (&self.actions[action], Mean::default());
        if action.exits() {
            mean.add(action.exit_weight, action.exit);
        }
        self.links(action).iter().for_each(|link| mean.add(link.weight, wins[link.to as usize]));
        mean.bounds()
    }

    /// For each state, the indices of the `kept` actions that may lead to it.
    pub(super) fn predecessors(&self, kept: &[bool]) -> Vec<Vec<usize>> {
        let mut predecessors = vec![Vec::new(); self.len()];
        for (index, action) in self.actions.iter().enumerate().filter(|&(index, _)| kept[index]) {
            self.links(action).iter().for_each(|link| predecessors[link.to as usize].push(index));
        }
        predecessors
    }

    /// Removes from `kept` each action that may lead to a state without a kept action, until none is left to remove.
    pub(super) fn keep_closed(&self, kept: &mut [bool]) {
        let count = |actions: &Range<usize>| kept[actions.clone()].iter().filter(|&&kept| kept).count();
        let mut left: Vec<usize> = self.states.iter().map(count).collect();
        // One plain pass usually leaves nothing, and saves listing the predecessors.
        let mut stays = false;
        for (action, kept) in self.actions.iter().zip(&mut *kept).filter(|(_, kept)| **kept) {
            *kept = self.links(action).iter().all(|link| left[link.to as usize] > 0);
            left[action.state as usize] -= usize::from(!*kept);
            stays |= *kept && !action.links.is_empty();
        }
        if !stays {
            return;
        }
        let predecessors = self.predecessors(kept);
        let mut stranded: Vec<usize> = (0..self.len()).filter(|&state| left[state] == 0).collect();
        while let Some(state) = stranded.pop() {
            for &index in &predecessors[state] {
                let from = self.actions[index].state as usize;
                if std::mem::take(&mut kept[index]) {
                    left[from] -= 1;
                    stranded.extend((left[from] == 0).then_some(from));
                }
            }
        }
    }
}
