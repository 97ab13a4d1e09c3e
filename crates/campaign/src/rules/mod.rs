//! The rules of a battle.

mod action;
mod defeat;
mod validity;

use crate::state::{Combatant, Turn};
use crate::{Event, Move, Role, Rules, State, Who};
use action::Action;
use rpg_core::{Chance, Fighter, Game, IllegalMove, LevelTable, Luck, Name, Outcome, Sink, Step};

/// The checked rules of one battle, built from a [`Scenario`](crate::Scenario).
#[derive(Clone, Debug)]
pub struct Campaign {
    pub(crate) rules: Rules,
    pub(crate) luck: Luck,
    pub(crate) levels: LevelTable,
    pub(crate) party: Vec<Profile>,
    pub(crate) enemies: Vec<Profile>,
    pub(crate) first_turn: Turn,
    /// The turn that follows each member's.
    pub(crate) turn_after: Vec<Turn>,
}

/// What stays the same about a member or an enemy.
#[derive(Clone, Debug)]
pub(crate) struct Profile {
    pub(crate) name: Name,
    /// How it enters the battle.
    pub(crate) fighter: Fighter,
    pub(crate) role: Role,
}

/// The first turn of a round, and the turn after each member's: fighters, healers, then the enemy.
pub(crate) fn turn_order(party: &[Profile]) -> (Turn, Vec<Turn>) {
    let mut order: Vec<usize> = (0..party.len()).collect();
    order.sort_by_key(|&member| party[member].role == Role::Healer);
    let (mut first, mut after) = (Turn::Enemy, vec![Turn::Enemy; party.len()]);
    for member in order.into_iter().rev() {
        after[member] = std::mem::replace(&mut first, Turn::Member(member));
    }
    (first, after)
}

impl Campaign {
    #[inline]
    pub(crate) fn profile(&self, who: Who) -> &Profile {
        match who {
            Who::Party(member) => &self.party[member],
            Who::Enemy(enemy) => &self.enemies[enemy],
        }
    }

    /// The move of someone who uses no ability.
    #[inline(always)]
    fn ordinary_move(&self, state: &State, who: Who) -> Move {
        match self.profile(who).role {
            _ if !state.get(who).stands() => Move::Pass,
            Role::Fighter => Move::Attack,
            Role::Healer => Move::Heal,
        }
    }
}

impl Game for Campaign {
    type State = State;
    type Move = Move;
    type Event = Event;

    fn start(&self, _: &mut impl Chance, _: &mut impl Sink<Event>) -> State {
        let enter = |profile: &Profile| Combatant { fighter: profile.fighter };
        State {
            party: self.party.iter().map(enter).collect(),
            enemy: enter(&self.enemies[0]),
            enemy_index: 0,
            turn: self.first_turn,
        }
    }

    #[inline(always)]
    fn moves(&self, state: &State, into: &mut Vec<Move>) {
        if let Some(who) = state.actor() {
            into.push(self.ordinary_move(state, who));
        }
    }

    #[inline(always)]
    fn play(
        &self,
        state: &mut State,
        choice: &Move,
        chance: &mut impl Chance,
        events: &mut impl Sink<Event>,
    ) -> Result<Step, IllegalMove> {
        let who = state.actor().ok_or_else(IllegalMove::game_over)?;
        if *choice != self.ordinary_move(state, who) {
            return Err(IllegalMove::new("That move is not possible now."));
        }
        Ok(Action { game: self, state, chance, events }.take_turn(who, *choice))
    }

    #[inline]
    fn outcome(&self, state: &State) -> Option<Outcome> {
        match state.turn {
            Turn::Won => Some(Outcome::Win),
            Turn::Lost => Some(Outcome::Loss),
            Turn::Member(_) | Turn::Enemy => None,
        }
    }

    #[inline]
    fn max_rounds(&self) -> u32 {
        self.rules.max_rounds
    }

    #[inline]
    fn may_stall(&self) -> bool {
        !self.luck.is_on()
    }

    fn is_valid(&self, state: &State) -> bool {
        self.fits(state)
    }
}
