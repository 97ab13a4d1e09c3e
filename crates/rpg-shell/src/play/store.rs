//! A game's own store, behind one type.

use crate::Playable;
use rpg_core::store::{SaveOf, Store};

pub(crate) type AnyStore<S> = Box<dyn Store<S, Error = StoreError>>;

#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub(crate) struct StoreError(anyhow::Error);

pub(crate) fn erase<S: Playable>(store: impl Store<S> + 'static) -> AnyStore<S> {
    Box::new(Erased(store))
}

struct Erased<T>(T);

impl<S: Playable, T: Store<S>> Store<S> for Erased<T> {
    type Error = StoreError;

    fn load(&mut self, scenario: &S, seed: u64) -> Result<Option<SaveOf<S>>, StoreError> {
        self.0.load(scenario, seed).map_err(|error| StoreError(error.into()))
    }

    fn commit(&mut self, save: &SaveOf<S>) -> Result<(), StoreError> {
        self.0.commit(save).map_err(|error| StoreError(error.into()))
    }

    fn restart(&mut self, save: &SaveOf<S>) -> Result<(), StoreError> {
        self.0.restart(save).map_err(|error| StoreError(error.into()))
    }
}
