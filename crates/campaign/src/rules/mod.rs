//! The rules of a battle.

mod ability;
mod action;
mod choices;
mod defeat;
mod status;
mod validity;

pub(crate) use ability::Skill;
pub(crate) use action::{Blow, Execution};

use crate::combatant::{Combatant, Readiness};
use crate::scenario::MAX_ABILITIES_EACH;
use crate::state::Turn;
use crate::{Event, Move, Role, Rules, State, Who};
use rpg_core::{
    Chance, Fighter, Game, IllegalMove, LevelTable, Luck, Name, Outcome, Resistances, Sink, Status, Statuses,
    Step,
};

/// The checked rules of one battle, built from a [`Scenario`](crate::Scenario).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Campaign {
    pub(crate) rules: Rules,
    pub(crate) luck: Luck,
    pub(crate) levels: LevelTable,
    pub(crate) party: Vec<Profile>,
    pub(crate) enemies: Vec<Profile>,
    pub(crate) first_turn: Turn,
    /// The turn that follows each member's.
    pub(crate) turn_after: Vec<Turn>,
    /// Whether abilities, statuses, `strike_fallen` or another formula are in use. If not, play never checks.
    pub(crate) has_extras: bool,
    pub(crate) skills: Vec<Skill>,
    /// Abilities that the party must do without, where a report asks what they are worth.
    pub(crate) denied: Vec<u16>,
    pub(crate) statuses: Vec<Status>,
    pub(crate) status_names: Vec<Name>,
}

/// What stays the same about a member or an enemy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Profile {
    pub(crate) name: Name,
    /// How it enters the battle.
    pub(crate) fighter: Fighter,
    pub(crate) role: Role,
    pub(crate) abilities: Vec<u16>,
    pub(crate) resistances: Resistances<Name>,
}

/// The first turn of a round, and the turn after each member's: fighters, healers, then the enemy.
pub(crate) fn turn_order(party: &[Profile]) -> (Turn, Vec<Turn>) {
    let mut order: Vec<usize> = (0..party.len()).collect();
    order.sort_by_key(|&member| party[member].role == Role::Healer);
    let (mut first, mut after) = (Turn::Enemy, vec![Turn::Enemy; party.len()]);
    for member in order.into_iter().rev() {
        let turn = match party[member].role {
            Role::Fighter => Turn::Fighter(member as u8),
            Role::Healer => Turn::Healer(member as u8),
        };
        after[member] = std::mem::replace(&mut first, turn);
    }
    (first, after)
}

impl Campaign {
    #[inline(always)]
    pub(crate) fn profile(&self, who: Who) -> &Profile {
        match who {
            Who::Party(member) => &self.party[member],
            Who::Enemy(enemy) => &self.enemies[enemy],
        }
    }

    /// A combatant with room for all that can happen to it or a successor, so that no turn allocates.
    #[inline(always)]
    fn newcomer(&self, profile: &Profile) -> Combatant {
        if !self.has_extras {
            return Combatant { fighter: profile.fighter, ..Combatant::default() };
        }
        let mut combatant = Combatant {
            fighter: profile.fighter,
            abilities: Vec::with_capacity(self.skills.len().min(MAX_ABILITIES_EACH)),
            statuses: Statuses::with_capacity(self.statuses.len()),
            givers: Vec::with_capacity(self.statuses.len()),
        };
        self.enter(profile, &mut combatant);
        combatant
    }

    /// Puts someone in a place that holds no statuses.
    #[inline]
    fn enter(&self, profile: &Profile, place: &mut Combatant) {
        place.fighter = profile.fighter;
        place.abilities.clear();
        for &ability in &profile.abilities {
            place.abilities.push(Readiness { wait: 0, uses_left: self.skill(ability).ability.uses });
        }
    }

    #[inline(never)]
    fn play_with_extras(
        &self,
        state: &mut State,
        choice: Move,
        chance: &mut impl Chance,
        events: &mut impl Sink<Event>,
    ) -> Option<Step> {
        Execution::<_, _, true> { game: self, state, chance, events }.play(choice)
    }
}

impl Game for Campaign {
    type State = State;
    type Move = Move;
    type Event = Event;

    #[inline]
    fn start(&self, _: &mut impl Chance, _: &mut impl Sink<Event>) -> State {
        State {
            party: self.party.iter().map(|member| self.newcomer(member)).collect(),
            enemy: self.newcomer(&self.enemies[0]),
            enemy_index: 0,
            turn: self.first_turn,
        }
    }

    /// The ordinary action comes first. An enemy has one move only.
    #[inline(always)]
    fn moves(&self, state: &State, into: &mut Vec<Move>) {
        match state.actor() {
            Some(who) if self.has_extras => self.moves_with_extras(state, who, into),
            Some(_) => into.push(Move::Ordinary),
            None => {}
        }
    }

    #[inline(always)]
    fn only_move(&self, state: &State) -> Option<Move> {
        (!self.has_extras && state.actor().is_some()).then_some(Move::Ordinary)
    }

    #[inline(always)]
    fn play(
        &self,
        state: &mut State,
        choice: &Move,
        chance: &mut impl Chance,
        events: &mut impl Sink<Event>,
    ) -> Result<Step, IllegalMove> {
        let step = if self.has_extras {
            self.play_with_extras(state, *choice, chance, events)
        } else {
            Execution::<_, _, false> { game: self, state, chance, events }.play(*choice)
        };
        step.ok_or_else(|| match state.actor() {
            Some(_) => IllegalMove::new("That move is not possible now."),
            None => IllegalMove::game_over(),
        })
    }

    #[inline]
    fn outcome(&self, state: &State) -> Option<Outcome> {
        match state.turn {
            Turn::Won => Some(Outcome::Win),
            Turn::Lost => Some(Outcome::Loss),
            Turn::Fighter(_) | Turn::Healer(_) | Turn::Enemy => None,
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
