//! The rules of a turn.

use crate::scenario::POTIONS;
use crate::{Event, Face, Scenario, State};
use rpg_core::{Amount, Chance, Game, IllegalMove, Outcome, Sink, Step};
use serde::{Deserialize, Serialize};

/// The rules of a journey, built from a [`Scenario`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Traveller {
    pub(crate) road: u16,
    pub(crate) max_health: Amount,
    pub(crate) max_multiplier: u16,
    pub(crate) potion_heal: Amount,
    pub(crate) faces: Box<[Face]>,
    /// The most damage that one roll can do.
    pub(crate) worst_damage: Amount,
    pub(crate) potions: u32,
    /// The faces of the prayer die below the one that saves, that one, and those above it.
    pub(crate) prayer_bands: [u32; 3],
    max_turns: u32,
}

/// What the traveller does on a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Move {
    /// Rolls the die.
    Roll,
    /// Drinks a potion.
    Drink,
}

impl Traveller {
    /// The scenario must be within its limits.
    pub(crate) fn new(scenario: &Scenario) -> Self {
        let road = scenario.road as u16;
        let saving_face = scenario.prayer_face.min(scenario.prayer_die);
        let damages = scenario.faces.iter().filter_map(|face| match face {
            Face::Damage(amount) => Some(*amount),
            _ => None,
        });
        Self {
            road,
            max_health: scenario.health,
            max_multiplier: (road - 1).next_power_of_two(),
            potion_heal: scenario.potion_heal,
            faces: scenario.faces.as_slice().into(),
            worst_damage: damages.max().unwrap_or_default(),
            potions: scenario.potions,
            prayer_bands: [saving_face - 1, 1, scenario.prayer_die - saving_face],
            max_turns: scenario.rules.max_rounds,
        }
    }

    #[inline(always)]
    fn roll(&self, state: &mut State, chance: &mut impl Chance, events: &mut impl Sink<Event>) {
        let roll = chance.roll(self.faces.len() as u32);
        events.emit(Event::Rolled { roll });
        let from = state.position();
        match self.faces[roll as usize - 1] {
            Face::Damage(damage) => {
                state.health -= damage;
                events.emit(Event::Damaged { damage, health: state.health });
            }
            Face::Back(steps) => {
                self.walk_to(state, from.saturating_sub(steps * state.multiplier()));
                events.emit(Event::MovedBack { from, to: state.position() });
            }
            Face::Forward(steps) => {
                self.walk_to(state, from + steps * state.multiplier());
                events.emit(Event::MovedForward { from, to: state.position() });
            }
            Face::Pray => {
                let heard = chance.roll_bands(&self.prayer_bands) == 1;
                if heard {
                    state.position = self.road;
                }
                events.emit(Event::Prayed { heard });
            }
            Face::Double => {
                state.multiplier = state.multiplier.saturating_mul(2).min(self.max_multiplier);
                events.emit(Event::Doubled { multiplier: state.multiplier() });
            }
            Face::Nothing => events.emit(Event::NothingHappened),
        }
    }

    #[inline(always)]
    fn walk_to(&self, state: &mut State, position: u32) {
        state.position = position.min(self.road.into()).max(1) as u16;
        state.multiplier = 1;
    }

    #[inline(always)]
    /// What a potion would restore now.
    pub(crate) fn healing(&self, state: &State) -> Amount {
        self.potion_heal.min(self.max_health - state.health)
    }

    fn drink(&self, state: &mut State, events: &mut impl Sink<Event>) {
        let healed = self.healing(state);
        state.health += healed;
        state.potions -= 1;
        events.emit(Event::Drank { healed, health: state.health, potions: state.potions });
    }
}

impl Game for Traveller {
    type State = State;
    type Move = Move;
    type Event = Event;

    #[inline]
    fn start(&self, _: &mut impl Chance, _: &mut impl Sink<Event>) -> State {
        State { position: 1, multiplier: 1, health: self.max_health, potions: self.potions }
    }

    #[inline]
    fn moves(&self, state: &State, into: &mut Vec<Move>) {
        if self.outcome(state).is_none() {
            into.push(Move::Roll);
            if state.potions > 0 {
                into.push(Move::Drink);
            }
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
        match choice {
            _ if self.outcome(state).is_some() => return Err(IllegalMove::game_over()),
            Move::Roll => self.roll(state, chance, events),
            Move::Drink if state.potions == 0 => return Err(IllegalMove::new("Your potion is empty")),
            Move::Drink => self.drink(state, events),
        }
        Ok(Step::RoundOver)
    }

    #[inline]
    fn outcome(&self, state: &State) -> Option<Outcome> {
        if state.health.is_zero() {
            Some(Outcome::Loss)
        } else {
            (state.position >= self.road).then_some(Outcome::Win)
        }
    }

    #[inline]
    fn max_rounds(&self) -> u32 {
        self.max_turns
    }

    fn is_valid(&self, state: &State) -> bool {
        (1..=self.road).contains(&state.position)
            && state.multiplier.is_power_of_two()
            && state.multiplier <= self.max_multiplier
            && state.health <= self.max_health
            && POTIONS.allows(state.potions.into())
    }
}
