//! A game's own store, behind one type.

use crate::erased::{AnyScenario, match_of};
use crate::error::Error;
use crate::playable::Playable;
use rpg_core::Match;
use rpg_core::store::{Save, SaveOf, Store};
use rpg_lab::Position;
use std::marker::PhantomData;

/// A [`Save`] of any game.
#[derive(Clone)]
pub struct AnySave {
    /// The scenario in force.
    pub scenario: AnyScenario,
    /// The seed of the dice.
    pub seed: u64,
    pub(crate) dice_position: u64,
    /// The state, and the rounds that are over.
    pub position: Position,
}

impl AnySave {
    pub(crate) fn new<S: Playable>(save: SaveOf<S>) -> Self {
        let Save { scenario, seed, dice_position, rounds, state, .. } = save;
        Self {
            scenario: AnyScenario::new(scenario),
            seed,
            dice_position,
            position: Match::new(state, rounds).into(),
        }
    }

    fn typed<S: Playable>(&self) -> SaveOf<S> {
        let state = match_of::<S>(&self.position).state().clone();
        let mut save = Save::new(self.scenario.typed::<S>().clone(), self.seed, state);
        (save.dice_position, save.rounds) = (self.dice_position, self.position.rounds_done());
        save
    }
}

/// Any game's [`Store`]. Each method does what its namesake there does.
#[expect(missing_docs, reason = "`Store` describes them")]
pub trait AnyStore {
    fn load(&mut self, scenario: &AnyScenario, seed: u64) -> Result<Option<AnySave>, Error>;
    fn commit(&mut self, save: &AnySave) -> Result<(), Error>;
    fn restart(&mut self, save: &AnySave) -> Result<(), Error>;
    fn keep_aside(&mut self, scenario: &AnyScenario) -> Result<Option<String>, Error>;
    fn file_names(&self) -> &[&str];
}

impl dyn AnyStore {
    /// Wraps a store.
    pub fn new<S: Playable>(store: impl Store<S> + 'static) -> Box<Self> {
        Box::new(Typed(store, PhantomData))
    }
}

struct Typed<S, T>(T, PhantomData<S>);

impl<S: Playable, T: Store<S>> AnyStore for Typed<S, T> {
    fn load(&mut self, scenario: &AnyScenario, seed: u64) -> Result<Option<AnySave>, Error> {
        Ok(self.0.load(scenario.typed(), seed).map_err(failed)?.map(AnySave::new))
    }

    fn commit(&mut self, save: &AnySave) -> Result<(), Error> {
        self.0.commit(&save.typed()).map_err(failed)
    }

    fn restart(&mut self, save: &AnySave) -> Result<(), Error> {
        self.0.restart(&save.typed()).map_err(failed)
    }

    fn keep_aside(&mut self, scenario: &AnyScenario) -> Result<Option<String>, Error> {
        self.0.keep_aside(scenario.typed()).map_err(failed)
    }

    fn file_names(&self) -> &[&str] {
        self.0.file_names()
    }
}

fn failed(error: impl std::error::Error + Send + Sync + 'static) -> Error {
    Error::Store(error.into())
}
