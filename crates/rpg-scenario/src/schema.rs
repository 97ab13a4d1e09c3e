//! What the loader needs to know of a game, without its type, so that the loader is compiled once for all games.

use crate::error::{LoadError, Place, listed};
use crate::tree::{Node, Value};
use crate::typed::{self, KeyedError, Shape, TypeError};
use crate::{document, patch};
use rpg_core::scenario::{BuiltIn, Key, Numbers, Scenario, Sheet, suggestion};
use serde::de::DeserializeOwned;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Schema {
    pub(crate) built_in: &'static [BuiltIn],
    inherits_default: bool,
    /// The lists for which a scenario may name a spreadsheet.
    pub(crate) sheets: &'static [Sheet],
    /// Gives a tree the game's types, and lists its numbers.
    pub(crate) list_numbers: fn(&Node, &mut Numbers<'_>) -> Result<(), KeyedError>,
}

impl Schema {
    pub(crate) fn of<S: Scenario + DeserializeOwned>() -> Self {
        Self {
            built_in: S::BUILT_IN,
            inherits_default: S::INHERITS_DEFAULT,
            sheets: &[],
            list_numbers: |root, numbers| typed::read::<S>(root).map(|scenario| scenario.numbers(numbers)),
        }
    }

    pub(crate) fn with_sheets(self, sheets: &'static [Sheet]) -> Self {
        Self { sheets, ..self }
    }

    pub(crate) fn check_types(&self, root: &Node) -> Result<(), KeyedError> {
        (self.list_numbers)(root, &mut Numbers::new(&mut |_, _, _| {}))
    }

    /// Whether the game wants a list at this top-level key. It says so when it is offered something else.
    pub(crate) fn is_list(&self, key: &str) -> bool {
        let (key, mut root) = (Key::new(key.to_owned()), Node::empty(&Place::game()));
        root.set(key.segments(), Node::new(Value::Bool(true), &Place::game()));
        self.check_types(&root).is_err_and(|refusal| {
            refusal.key == key && matches!(refusal.error, TypeError::Expected(Shape::List))
        })
    }

    pub(crate) fn find(&self, name: &str) -> Option<&'static BuiltIn> {
        self.built_in.iter().find(|scenario| scenario.name == name)
    }

    /// What a file with no `base` starts from.
    pub(crate) fn default_base(&self) -> Option<&'static BuiltIn> {
        self.built_in.first().filter(|_| self.inherits_default)
    }

    /// A built-in scenario, laid over the default one if the game inherits that.
    pub(crate) fn tree(&self, scenario: &BuiltIn) -> Result<Node, LoadError> {
        let place = Place::game();
        let mut root = Node::empty(&place);
        let default = self.default_base().filter(|default| *default != scenario);
        for layer in default.into_iter().chain([scenario]) {
            patch::overlay(self, &mut root, document::table(layer.toml, &place)?)?;
        }
        Ok(root)
    }

    /// Lists the names of the built-in scenarios, and suggests the one nearest to `typed`.
    pub(crate) fn names(&self, typed: &str) -> String {
        let names = || self.built_in.iter().map(|scenario| scenario.name);
        listed(names()) + &suggestion(typed, names())
    }
}
