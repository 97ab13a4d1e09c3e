//! A run as a [`Game`].

use super::measures::Measures;
use super::vocabulary::Phrasebook;
use crate::event::{Event, Move};
use crate::rulebook::Rulebook;
use crate::rules::{Awaiting, Refusal, State};
use rpg_core::{Chance, Game, IllegalMove, Outcome, Sink, Step};
use std::sync::{Arc, OnceLock};

/// The checked and compiled rules of a run. [`Scenario::build`](rpg_core::scenario::Scenario::build) makes one.
#[derive(Clone, Debug)]
pub struct Encounter {
    pub(crate) book: Rulebook,
    pub(super) measures: Measures,
    /// Made when a search for tactics first needs it.
    pub(super) phrasebook: OnceLock<Arc<Phrasebook>>,
}

impl Encounter {
    pub(crate) fn new(book: Rulebook) -> Self {
        Self { measures: Measures::new(&book), phrasebook: OnceLock::new(), book }
    }

    #[cold]
    fn word_refusal(&self, state: &State, refusal: Refusal) -> IllegalMove {
        let book = &self.book;
        IllegalMove::new(match refusal {
            Refusal::GameOver => return IllegalMove::game_over(),
            Refusal::OtherRules => "That state does not fit these rules.",
            Refusal::NoChoice => "It is no member's turn.",
            Refusal::NoPassing => "That member must use an ability.",
            Refusal::NoSuchAbility => "That member has no such ability.",
            Refusal::WrongTarget => "That ability cannot be used on that target.",
            Refusal::WrongQuestion => "That is no answer to what is asked.",
            Refusal::Obstacle(skill, obstacle) => {
                let skill = &book.skills[skill];
                let reason = book.word_obstacle(state, state.actor.into(), skill, obstacle);
                return IllegalMove::new(format!(
                    "{} cannot be used now: {reason}.",
                    book.abilities[skill.ability].name
                ));
            }
        })
    }
}

impl Game for Encounter {
    type State = State;
    type Move = Move;
    type Event = Event;

    fn start(&self, chance: &mut impl Chance, events: &mut impl Sink<Event>) -> State {
        self.book.start(chance, events)
    }

    #[inline]
    fn moves(&self, state: &State, into: &mut Vec<Move>) {
        if state.awaits_choice() && self.book.can_play(state) {
            self.book.list_choices(state, into);
        } else {
            into.extend(self.only_move(state));
        }
    }

    #[inline]
    fn only_move(&self, state: &State) -> Option<Move> {
        (matches!(state.awaiting, Awaiting::Task | Awaiting::Tactics) && self.book.can_play(state))
            .then_some(Move::Continue)
    }

    #[inline]
    fn play(
        &self,
        state: &mut State,
        choice: &Move,
        chance: &mut impl Chance,
        events: &mut impl Sink<Event>,
    ) -> Result<Step, IllegalMove> {
        self.book.play(state, *choice, chance, events).map_err(|refusal| self.word_refusal(state, refusal))
    }

    #[inline]
    fn outcome(&self, state: &State) -> Option<Outcome> {
        match state.awaiting {
            Awaiting::Won => Some(Outcome::Win),
            Awaiting::Lost => Some(Outcome::Loss),
            _ => None,
        }
    }

    fn max_rounds(&self) -> u32 {
        self.book.max_rounds
    }

    fn is_valid(&self, state: &State) -> bool {
        self.book.fits(state)
    }

    fn meaning(&self, state: &State) -> Option<String> {
        Some(if self.book.can_play(state) { self.book.meaning(state) } else { String::new() })
    }
}
