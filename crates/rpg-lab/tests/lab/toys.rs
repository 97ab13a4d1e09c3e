//! Small games that a maze cannot stand for.

use rpg_core::front::{Bot, Study};
use rpg_core::{Chance, Game, IllegalMove, Outcome, Sink, Step};

/// One throw decides: the rule gives whether it won. Each of the `moves` is passed to the rule.
pub(crate) struct Throw {
    pub(crate) moves: u32,
    pub(crate) rule: fn(u32, &mut dyn Chance) -> bool,
    /// Whether the throw is made while setting up, so that no move is left to make.
    pub(crate) at_start: bool,
}

impl Throw {
    pub(crate) fn new(moves: u32, rule: fn(u32, &mut dyn Chance) -> bool) -> Self {
        Self { moves, rule, at_start: false }
    }

    /// Too many faces to solve. Moves 0 to 3 win 20%, 70%, 70% and 50%.
    pub(crate) fn unsolvable() -> Self {
        Self::new(4, |choice, dice| dice.roll(1_000_000) <= [2, 7, 7, 5][choice as usize] * 100_000)
    }
}

impl Game for Throw {
    type State = Option<bool>;
    type Move = u32;
    type Event = ();

    fn start(&self, chance: &mut impl Chance, _: &mut impl Sink<()>) -> Option<bool> {
        self.at_start.then(|| (self.rule)(0, chance))
    }

    fn moves(&self, state: &Option<bool>, into: &mut Vec<u32>) {
        into.extend((0..self.moves).filter(|_| state.is_none()));
    }

    fn play(
        &self,
        state: &mut Option<bool>,
        &choice: &u32,
        chance: &mut impl Chance,
        _: &mut impl Sink<()>,
    ) -> Result<Step, IllegalMove> {
        if state.is_some() {
            return Err(IllegalMove::game_over());
        }
        *state = Some((self.rule)(choice, chance));
        Ok(Step::RoundOver)
    }

    fn outcome(&self, state: &Option<bool>) -> Option<Outcome> {
        state.map(|won| if won { Outcome::Win } else { Outcome::Loss })
    }
}

impl Study for Throw {
    fn bots(&self) -> Vec<Bot<Self>> {
        vec![Bot::new("last", |_, _, moves| moves.len() - 1)]
    }
}

/// Counts up for ever by a coin's throws.
pub(crate) struct Endless;

impl Game for Endless {
    type State = u64;
    type Move = bool;
    type Event = ();

    fn start(&self, _: &mut impl Chance, _: &mut impl Sink<()>) -> Self::State {
        0
    }

    fn moves(&self, _: &Self::State, into: &mut Vec<bool>) {
        into.extend([false, true]);
    }

    fn play(
        &self,
        state: &mut Self::State,
        _: &bool,
        chance: &mut impl Chance,
        _: &mut impl Sink<()>,
    ) -> Result<Step, IllegalMove> {
        *state += u64::from(chance.roll(2));
        Ok(Step::RoundOver)
    }

    fn outcome(&self, _: &Self::State) -> Option<Outcome> {
        None
    }

    fn max_rounds(&self) -> u32 {
        1000
    }
}

impl Study for Endless {}
