//! The rules of a run, as a [`Game`].

mod book;
mod choices;
mod eval;
mod fight;
mod order;
mod script;
mod state;
mod tactics;
mod turn;
mod validity;

pub use book::Encounter;
pub(crate) use book::{Ability, Field, FieldSort, Fight, Kind, Resource, Shared, Skill, Status, Tactic};
pub(crate) use choices::Obstacle;
pub(crate) use eval::NoDice;
pub use state::State;
pub(crate) use state::{Borne, IDENTITY, Identity, NOBODY, Phase};
pub(crate) use validity::Stamp;

use crate::{Event, Move};
use rpg_core::{Chance, Game, IllegalMove, Outcome, Sink, Step};
use smallvec::SmallVec;
use std::ops::Range;
use tactics::Decision;

pub(crate) const MOST_ON_A_SIDE: usize = 100;
/// Empty, and so that the least start and the greatest end widen it.
const NOBODY_FELL: Range<usize> = Range { start: usize::MAX, end: 0 };

/// One move in the making.
struct Play<'a, C, S> {
    game: &'a Encounter,
    state: &'a mut State,
    chance: &'a mut C,
    events: &'a mut S,
    /// Spans the places of all who fell since the fallen were last cleared.
    fell: Range<usize>,
    again: bool,
}

impl Encounter {
    #[inline(always)]
    fn playing<'a, C, S>(
        &'a self,
        state: &'a mut State,
        chance: &'a mut C,
        events: &'a mut S,
    ) -> Play<'a, C, S> {
        Play { game: self, state, chance, events, fell: NOBODY_FELL, again: false }
    }

    /// Whether a member is to choose an action.
    #[inline(always)]
    pub(crate) fn awaits_choice(&self, state: &State) -> bool {
        state.phase == Phase::Acting && usize::from(state.actor) < self.party.len()
    }

    /// Plays a member's action up to the end of its script, for a forecast.
    pub(crate) fn rehearse(
        &self,
        state: &mut State,
        slot: usize,
        target: Option<u8>,
        chance: &mut impl Chance,
        events: &mut impl Sink<Event>,
    ) {
        let mut play = self.playing(state, chance, events);
        play.perform(Decision { slot, target });
        if play.again {
            play.events.emit(Event::Again { who: play.who(play.state.actor.into()) });
        }
    }

    #[cold]
    fn refusal(&self, state: &State, choice: Move) -> IllegalMove {
        let skill = match choice {
            _ if self.outcome(state).is_some() => return IllegalMove::game_over(),
            _ if !self.awaits_choice(state) => return IllegalMove::new("It is no member's turn."),
            Move::Continue => return IllegalMove::new("Nobody may pass."),
            Move::Use { ability, .. } => {
                self.kind(state, state.actor.into()).skills.get(usize::from(ability))
            }
        };
        let Some(skill) = skill else { return IllegalMove::new("That member has no such ability.") };
        let name = &self.abilities[skill.ability].name;
        IllegalMove::new(match self.obstacle(state, skill) {
            Some(obstacle) => format!("{name} cannot be used now: {}.", self.word_obstacle(state, obstacle)),
            None => format!("{name} cannot be used on that target."),
        })
    }
}

impl Game for Encounter {
    type State = State;
    type Move = Move;
    type Event = Event;

    fn start(&self, chance: &mut impl Chance, events: &mut impl Sink<Event>) -> State {
        // With room for the largest fight, so that no move allocates.
        let mut state = State {
            has_fallen: false,
            stamp: Some(self.stamp),
            fight: 0,
            phase: Phase::Gathering,
            actor: NOBODY,
            actions: 0,
            fighters: 0,
            next: 0,
            order: SmallVec::with_capacity(self.most_fighters),
            cells: SmallVec::with_capacity(self.row(self.most_fighters)),
        };
        state
            .cells
            .extend(self.shared.iter().filter(|shared| shared.cell.is_some()).map(|shared| shared.start));
        let mut play = self.playing(&mut state, chance, events);
        self.party.iter().for_each(|&member| play.enter(member));
        state
    }

    #[inline]
    fn moves(&self, state: &State, into: &mut Vec<Move>) {
        if self.awaits_choice(state) && self.can_play(state) {
            self.list_uses(state, into)
        } else {
            into.extend(self.only_move(state))
        }
    }

    #[inline(always)]
    fn only_move(&self, state: &State) -> Option<Move> {
        (self.outcome(state).is_none() && !self.awaits_choice(state) && self.can_play(state))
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
        if !self.can_play(state) {
            return Err(IllegalMove::new("That state does not fit these rules."));
        }
        state.stamp = Some(self.stamp);
        let mut play = self.playing(state, chance, events);
        let decision = match (*choice, play.state.phase) {
            (Move::Continue, Phase::Acting) if !self.awaits_choice(play.state) => {
                self.decide(play.state, play.chance)
            }
            (Move::Continue, Phase::Starting) => return Ok(play.start_turn()),
            (Move::Continue, Phase::Gathering) => {
                play.begin_fight();
                return Ok(Step::SameRound);
            }
            (Move::Continue, Phase::Ordering) => {
                play.order();
                play.events.emit(Event::Ordered);
                return Ok(Step::SameRound);
            }
            (Move::Use { ability, target }, Phase::Acting) if self.awaits_choice(play.state) => {
                let (slot, skills) =
                    (usize::from(ability), &self.kind(play.state, play.state.actor.into()).skills);
                if !skills.get(slot).is_some_and(|skill| self.allows(play.state, skill, target)) {
                    return Err(self.refusal(state, *choice));
                }
                Decision { slot, target }
            }
            _ => return Err(self.refusal(state, *choice)),
        };
        Ok(play.act(decision))
    }

    #[inline(always)]
    fn outcome(&self, state: &State) -> Option<Outcome> {
        match state.phase {
            Phase::Won => Some(Outcome::Win),
            Phase::Lost => Some(Outcome::Loss),
            _ => None,
        }
    }

    fn max_rounds(&self) -> u32 {
        self.max_rounds
    }

    fn is_valid(&self, state: &State) -> bool {
        self.fits(state)
    }
}
