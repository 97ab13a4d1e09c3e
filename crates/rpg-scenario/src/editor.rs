//! Tries a scenario again and again with some of its numbers changed.

use crate::error::{LoadError, Place, excerpt, listed};
use crate::pruned::PrunedScenario;
use crate::schema::Schema;
use crate::setting::Setting;
use crate::tree::{Node, Value};
use crate::typed::{KeyedError, TypeError};
use crate::{address, check, written};
use rpg_core::scenario::{Key, Limit, Numbers, Scenario};
use serde::{Serialize, de::DeserializeOwned};
use std::marker::PhantomData;

/// One number of a scenario.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Number {
    /// Where it stands.
    pub key: Key,
    /// What it is now.
    pub value: f64,
    /// What it may be.
    pub limit: Limit,
}

/// A scenario whose numbers can be reached by key.
#[derive(Debug)]
pub struct Editor<S> {
    tree: NumberTree,
    scenario: PhantomData<fn() -> S>,
}

impl<S: Scenario + Serialize + DeserializeOwned> Editor<S> {
    /// Opens a scenario for changes.
    ///
    /// # Errors
    /// The scenario holds something that TOML cannot.
    pub fn new(scenario: &S) -> Result<Self, LoadError> {
        let mut tree = NumberTree::new(written::to_value(scenario)?, scenario.entries_in_play());
        let mut add = |key, value, limit| tree.numbers.push(Number { key, value, limit });
        scenario.numbers(&mut Numbers::new(&mut add));
        Ok(Self { tree, scenario: PhantomData })
    }

    /// The key of a number, written as `--set` takes it. The number may be optional and absent.
    ///
    /// # Errors
    /// There is no such key, or it holds no number.
    pub fn find(&self, written: &str) -> Result<Key, LoadError> {
        self.tree.find(&Schema::of::<S>(), written)
    }

    /// A key as `--set` takes it.
    pub fn name(&self, key: &Key) -> String {
        address::name(&self.tree.root, key.segments())
    }

    /// The parts of that [`name`](Self::name), which may themselves hold dots.
    pub fn name_parts(&self, key: &Key) -> Vec<String> {
        address::name_parts(&self.tree.root, key.segments())
    }

    /// The numbers that the scenario lists.
    pub fn numbers(&self) -> &[Number] {
        &self.tree.numbers
    }

    /// The rules with these numbers changed, and then these settings made.
    ///
    /// # Errors
    /// A key is unknown, or the game refuses the new values.
    pub fn build_with_settings(
        &self,
        changes: &[(Key, f64)],
        settings: &[Setting],
    ) -> Result<S::Game, LoadError> {
        if settings.is_empty() {
            return self.build_with(changes);
        }
        let mut root = with_changes(&self.tree.root, changes);
        settings.iter().try_for_each(|setting| setting.apply(&mut root))?;
        Ok(check::build::<S>(&root)?.1)
    }

    /// The rules with these numbers changed.
    ///
    /// # Errors
    /// The game refuses the new values.
    pub fn build_with(&self, changes: &[(Key, f64)]) -> Result<S::Game, LoadError> {
        let build = |root: Node| check::build::<S>(&root).map(|(_, game)| game);
        // A change may call in an entry that was left out, and an error should name the place as it was written.
        match self.tree.pruned_with(changes).map(build) {
            Some(Ok(game)) => Ok(game),
            _ => build(with_changes(&self.tree.root, changes)),
        }
    }
}

/// The part of an [`Editor`] that is the same for every game.
#[derive(Debug)]
struct NumberTree {
    root: Node,
    pruned: Option<PrunedScenario>,
    numbers: Vec<Number>,
}

impl NumberTree {
    fn new(scenario: toml::Value, in_play: Option<(&'static str, Vec<usize>)>) -> Self {
        let root = Node::from_toml(scenario, &Place::game());
        let pruned = in_play.map(|(list, kept)| PrunedScenario::new(&root, list, kept));
        Self { root, pruned, numbers: Vec::new() }
    }

    fn find(&self, schema: &Schema, written: &str) -> Result<Key, LoadError> {
        let place = Place::argument();
        let key = address::resolve(&self.root, written).map_err(|problem| place.error(problem))?;
        let is_number = match self.root.get(key.segments()) {
            Some(node) => node.value.as_number().is_some(),
            None => {
                let mut root = self.root.clone();
                root.set(key.segments(), Node::new(Value::Integer(1), &place));
                match schema.check_types(&root) {
                    Err(KeyedError { key, error: TypeError::UnknownKey { key: field, known } }) => {
                        return Err(place.error(check::unknown_key(&root, &key, &field, known)));
                    }
                    probed => probed.is_ok(),
                }
            }
        };
        if is_number {
            return Ok(key);
        }
        let inner = self.numbers.iter().filter(|number| number.key.segments().starts_with(key.segments()));
        let inner = listed(inner.take(3).map(|number| address::name(&self.root, number.key.segments())));
        let advice = if inner.is_empty() { inner } else { format!("; those in it include {inner}") };
        Err(place.error(format!("`{}` is not a number{advice}", excerpt(written))))
    }

    fn pruned_with(&self, changes: &[(Key, f64)]) -> Option<Node> {
        let pruned = self.pruned.as_ref()?;
        let changes = changes.iter().map(|(key, value)| Some((pruned.key(key)?, *value)));
        Some(with_changes(&pruned.root, &changes.collect::<Option<Vec<_>>>()?))
    }
}

fn with_changes(root: &Node, changes: &[(Key, f64)]) -> Node {
    let mut root = root.clone();
    for (key, value) in changes {
        root.set(key.segments(), Node::new(Value::number(*value), &Place::argument()));
    }
    root
}
