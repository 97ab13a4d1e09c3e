//! A game in progress, without its type.

use crate::Error;
use rpg_core::front::Study;
use rpg_core::{Game, Match};
use std::any::Any;
use std::fmt;

/// A [`Match`] of any game: a state, and the rounds played so far.
pub struct Position(Box<dyn AnyMatch>);

trait AnyMatch: Any + Send + Sync {
    fn copy(&self) -> Position;
    fn has_state_of(&self, other: &Position) -> bool;
    /// The rounds that are over, and those that have begun.
    fn counts(&self) -> [u32; 2];
}

impl<S: Clone + Eq + Send + Sync + 'static> AnyMatch for Match<S> {
    fn copy(&self) -> Position {
        self.clone().into()
    }

    fn has_state_of(&self, other: &Position) -> bool {
        other.downcast::<S>().is_some_and(|other| other.state() == self.state())
    }

    fn counts(&self) -> [u32; 2] {
        [self.rounds_done(), self.rounds()]
    }
}

impl<S: Clone + Eq + Send + Sync + 'static> From<Match<S>> for Position {
    fn from(position: Match<S>) -> Self {
        Self(Box::new(position))
    }
}

impl Position {
    /// The match, if its state has this type.
    pub fn downcast<S: 'static>(&self) -> Option<&Match<S>> {
        (&*self.0 as &dyn Any).downcast_ref()
    }

    /// The same, to be played on.
    pub fn downcast_mut<S: 'static>(&mut self) -> Option<&mut Match<S>> {
        (&mut *self.0 as &mut dyn Any).downcast_mut()
    }

    pub(crate) fn of<G: Study>(&self) -> Result<&Match<G::State>, Error> {
        self.downcast().ok_or(Error::InvalidState)
    }

    /// How many rounds are over.
    pub fn rounds_done(&self) -> u32 {
        self.0.counts()[0]
    }

    /// How many rounds have begun.
    pub fn rounds(&self) -> u32 {
        self.0.counts()[1]
    }
}

impl Clone for Position {
    fn clone(&self) -> Self {
        self.0.copy()
    }
}

/// The same state after as many whole rounds.
impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.rounds_done() == other.rounds_done() && self.0.has_state_of(other)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Position").field("rounds", &self.rounds()).finish_non_exhaustive()
    }
}

/// Where the play that a question is about begins.
#[derive(Clone, Copy)]
pub(crate) enum Origin<'a> {
    NewGame,
    At(&'a Position),
    /// Once the legal move with this index is chosen, before its dice fall.
    After(&'a Position, usize),
}

impl<'a> Origin<'a> {
    pub(crate) fn position(self) -> Option<&'a Position> {
        match self {
            Self::NewGame => None,
            Self::At(position) | Self::After(position, _) => Some(position),
        }
    }
}

/// The rounds before the game's cap calls a draw, the current one included.
#[inline]
pub(crate) fn rounds_left<G: Game>(game: &G, position: &Match<G::State>) -> u32 {
    game.max_rounds().saturating_sub(position.rounds_done())
}

/// Replaces `moves` by those of an unfinished game: at least one.
#[inline(always)]
pub(crate) fn list_moves<G: Game>(game: &G, state: &G::State, moves: &mut Vec<G::Move>) -> Result<(), Error> {
    moves.clear();
    game.moves(state, moves);
    if moves.is_empty() { Err(Error::NoMoves) } else { Ok(()) }
}
