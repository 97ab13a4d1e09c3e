//! One move in the making.

use super::eval::{AnyDice, Scope};
use super::pending::{Frame, Job, Nested, Performance, Task};
use super::state::State;
use crate::code::Expr;
use crate::event::{Event, Who};
use crate::rulebook::Rulebook;
use rpg_core::{Chance, Outcome, Sink};
use std::ops::Range;

/// Empty, and so that the least start and the greatest end widen it.
pub(super) const NOBODY_FELL: Range<usize> = Range { start: usize::MAX, end: 0 };

/// The move ends here, since the state now awaits another.
pub(super) struct Wait;
pub(super) type Flow<T = ()> = Result<T, Wait>;

/// A sink of a known type or of any, as [`AnyDice`] is for dice.
pub(super) trait AnySink: Sink<Event> {
    fn erased(&mut self) -> &mut dyn Sink<Event>;
}

impl<S: Sink<Event>> AnySink for S {
    #[inline]
    fn erased(&mut self) -> &mut dyn Sink<Event> {
        self
    }
}

impl AnySink for dyn Sink<Event> + '_ {
    #[inline]
    fn erased(&mut self) -> &mut dyn Sink<Event> {
        self
    }
}

pub(super) struct Play<'a, C: ?Sized, S: ?Sized> {
    pub(super) book: &'a Rulebook,
    pub(super) state: &'a mut State,
    pub(super) dice: &'a mut C,
    pub(super) events: &'a mut S,
    pub(super) notes: &'a mut Notes,
}

/// The work that most moves lack is done through this, and so is compiled only once.
pub(super) type AnyPlay<'a> = Play<'a, dyn Chance + 'a, dyn Sink<Event> + 'a>;

/// What a move notes for itself as it goes.
pub(super) struct Notes {
    /// Spans the places of all who fell or fled since the fallen were last cleared.
    pub(super) fell: Range<usize>,
    /// The fight's outcome, once it is known.
    pub(super) verdict: Option<Outcome>,
    pub(super) again: bool,
    pub(super) is_round_over: bool,
    /// Otherwise members react by their tactics.
    pub(super) may_ask: bool,
    /// Boxed, so that a move without hooks has nothing to set up.
    pub(super) nesting: Option<Box<Nesting>>,
}

#[derive(Default)]
pub(super) struct Nesting {
    pub(super) running: Vec<Nested>,
    /// How many steps all that was nested may have taken.
    pub(super) steps: u64,
    pub(super) has_reached_limit: bool,
    /// The reaction that a member is asked about, and the frames that have been left since.
    pub(super) asked: Option<Performance>,
    pub(super) frames: Vec<Frame>,
}

impl Notes {
    #[inline]
    pub(super) fn new(may_ask: bool) -> Self {
        Self { fell: NOBODY_FELL, verdict: None, again: false, is_round_over: false, may_ask, nesting: None }
    }

    pub(super) fn nesting(&mut self) -> &mut Nesting {
        self.nesting.get_or_insert_default()
    }

    #[inline]
    pub(super) fn note_fall(&mut self, fighter: usize) {
        self.fell = self.fell.start.min(fighter)..self.fell.end.max(fighter + 1);
    }
}

impl<C: AnyDice + ?Sized, S: AnySink + ?Sized> Play<'_, C, S> {
    #[inline]
    pub(super) fn erased(&mut self) -> AnyPlay<'_> {
        Play {
            book: self.book,
            state: self.state,
            dice: self.dice.erased(),
            events: self.events.erased(),
            notes: self.notes,
        }
    }

    #[inline]
    pub(super) fn who(&self, fighter: usize) -> Who {
        self.book.who(self.state, fighter)
    }

    #[inline]
    pub(super) fn cell(&mut self, fighter: usize, cell: usize) -> &mut i32 {
        &mut self.state.cells[self.book.row(fighter) + cell]
    }

    #[inline(always)]
    pub(super) fn eval(&mut self, expr: &Expr, scope: &Scope<'_>) -> f64 {
        self.book.eval(expr, self.state, scope, self.dice)
    }

    /// Makes this the next task.
    #[inline]
    pub(super) fn push(&mut self, job: Job, fighter: u8) {
        self.state.queue.push(Task { job, fighter });
    }

    /// Does work that has no way to go on after a question.
    pub(super) fn without_asking(&mut self, work: impl FnOnce(&mut Self) -> Flow) {
        let may_ask = std::mem::replace(&mut self.notes.may_ask, false);
        let waits = work(self).is_err();
        debug_assert!(!waits);
        self.notes.may_ask = may_ask;
    }

    /// Keeps a level of the work that a question interrupts.
    #[cold]
    pub(super) fn suspend(&mut self, frame: Frame) -> Wait {
        self.notes.nesting().frames.push(frame);
        Wait
    }
}
