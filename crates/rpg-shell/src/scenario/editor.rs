//! Tries a scenario again and again with some of its numbers changed.

use super::error::{LoadError, Place, excerpt};
use super::tree::{Node, Value};
use super::typed::{self, Fault, Misfit};
use super::{address, check, document};
use rpg_core::scenario::{Key, Limit, Numbers, Scenario};
use serde::{Serialize, de::DeserializeOwned};
use std::marker::PhantomData;

/// One number of a scenario.
#[derive(Clone, Debug)]
pub(crate) struct Number {
    pub(crate) key: Key,
    pub(crate) value: f64,
    pub(crate) limit: Limit,
}

/// A scenario whose numbers can be reached by key.
#[derive(Debug)]
pub(crate) struct Editor<S> {
    /// A scenario that TOML cannot hold fails when it is first used.
    root: Result<Node, LoadError>,
    numbers: Vec<Number>,
    scenario: PhantomData<fn() -> S>,
}

impl<S: Scenario + Serialize + DeserializeOwned> Editor<S> {
    pub(crate) fn new(scenario: &S) -> Self {
        let place = Place::game();
        let text = toml::to_string(scenario)
            .map_err(|cause| place.error(format!("cannot edit the scenario: {cause}")));
        let mut numbers = Vec::new();
        scenario
            .numbers(&mut Numbers::new(&mut |key, value, limit| numbers.push(Number { key, value, limit })));
        Self { root: text.and_then(|text| document::table(&text, &place)), numbers, scenario: PhantomData }
    }

    /// The key of a number, written as `--set` takes it. The number may be optional and absent.
    pub(crate) fn find(&self, written: &str) -> Result<Key, LoadError> {
        let place = Place::argument();
        let mut root = self.root.clone()?;
        let key = address::resolve(&root, written).map_err(|problem| place.error(problem))?;
        let is_number = match root.get(key.segments()) {
            Some(node) => matches!(node.value, Value::Whole(_) | Value::Decimal(_)),
            None => {
                root.set(key.segments(), Node::new(Value::Whole(1), &place));
                match typed::read::<S>(&root) {
                    Err(Fault { key, misfit: misfit @ Misfit::UnknownKey { .. } }) => {
                        return Err(place.error(check::unknown_key(&root, &key, &misfit)));
                    }
                    probed => probed.is_ok(),
                }
            }
        };
        if is_number { Ok(key) } else { Err(place.error(format!("`{}` is not a number", excerpt(written)))) }
    }

    /// A key as `--set` takes it.
    pub(crate) fn name(&self, key: &Key) -> String {
        self.root.as_ref().map_or_else(|_| key.to_string(), |root| address::name(root, key.segments()))
    }

    pub(crate) fn numbers(&self) -> &[Number] {
        &self.numbers
    }

    /// The rules with these numbers changed.
    pub(crate) fn build_with(&self, changes: &[(Key, f64)]) -> Result<S::Game, LoadError> {
        let place = Place::argument();
        let mut root = self.root.clone()?;
        for (key, value) in changes {
            root.set(key.segments(), Node::new(Value::number(*value), &place));
        }
        check::build::<S>(&root).map(|(_, game)| game)
    }
}
