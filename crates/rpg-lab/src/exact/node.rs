//! What the solver stores for a position: the game's state, with or without the rounds that are left.

use super::table::{Id, StateTable, hash, move_index};
use std::any::Any;
use std::hash::Hash;

/// The rounds left before the game's cap: a `u32`, or `()` where the cap is ignored, which takes no memory.
pub(super) trait RoundsLeft: Copy + Eq + Hash + Send + Sync + 'static {
    fn new(rounds: u32) -> Self;
    fn get(self) -> u32;
}

impl RoundsLeft for () {
    fn new(_: u32) {}

    fn get(self) -> u32 {
        u32::MAX
    }
}

impl RoundsLeft for u32 {
    fn new(rounds: u32) -> Self {
        rounds
    }

    fn get(self) -> u32 {
        self
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Node<S, R> {
    pub(super) state: S,
    pub(super) rounds_left: R,
}

/// The moves of a solved game, to be looked up by state.
pub(crate) struct MoveTable<'a, S> {
    states: States<'a, S>,
    choices: &'a [u32],
}

enum States<'a, S> {
    Uncapped(&'a StateTable<Node<S, ()>>),
    Capped(&'a StateTable<Node<S, u32>>),
}

impl<'a, S: Clone + Eq + Hash + 'static> MoveTable<'a, S> {
    /// `None` if `states` is no table of this type of state.
    pub(super) fn new(states: &'a dyn Any, choices: &'a [u32]) -> Option<Self> {
        let uncapped = states.downcast_ref().map(States::Uncapped);
        Some(Self { states: uncapped.or_else(|| states.downcast_ref().map(States::Capped))?, choices })
    }

    #[inline]
    pub(super) fn id(&self, state: &S, rounds_left: u32) -> Option<Id> {
        match self.states {
            States::Uncapped(table) => find(table, state, ()),
            States::Capped(table) => find(table, state, rounds_left),
        }
    }

    /// The index of the solved move among the state's legal moves. There is none where no win is left.
    #[inline]
    pub(crate) fn choice(&self, state: &S, rounds_left: u32) -> Option<usize> {
        move_index(*self.choices.get(self.id(state, rounds_left)? as usize)?)
    }
}

#[inline]
fn find<S: Clone + Eq + Hash, R: RoundsLeft>(
    table: &StateTable<Node<S, R>>,
    state: &S,
    rounds_left: R,
) -> Option<Id> {
    // A pair hashes as a node does, so the state need not be copied.
    table
        .find(hash(&(state, rounds_left)), |node| node.state == *state && node.rounds_left == rounds_left)
        .ok()
}
