//! The builder's changes to a scenario: any key or entry can be set, added, moved or removed.

use crate::error::{Error, Result};
use crate::game::Game;
use crate::scenario::tree_of;
use rpg_scenario::to_toml;
use rpg_session::Playable;
use serde::Deserialize;
use toml::{Table, Value};

/// A change to the scenario's tree, which is the one that its validation gives.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Edit {
    path: Vec<PathPart>,
    change: Change,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
enum PathPart {
    Index(usize),
    Key(String),
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
enum Change {
    Set(#[cfg_attr(test, ts(type = "unknown"))] Value),
    Remove,
    /// Puts an entry into a list, which need not be there yet.
    Insert(#[cfg_attr(test, ts(type = "unknown"))] Value),
    MoveTo(usize),
}

impl<S: Playable> Game<S> {
    /// The text with these edits written into it. They count together, and the result must be valid.
    pub(crate) fn edit(&self, text: &str, edits: Vec<Edit>) -> Result<String> {
        let before = tree_of(&self.load(text)?)?;
        let mut tree = Value::Table(before.clone());
        let applied = edits.into_iter().try_for_each(|edit| apply(&mut tree, &edit.path, edit.change));
        applied.ok_or_else(|| Error::Input("the scenario no longer has what was to be changed".into()))?;
        let changed = self.load(&to_toml(&tree)?).map_err(|error| match error {
            // Its place is in a text that nobody sees.
            Error::Load(error) => Error::Input(error.problem().into()),
            other => other,
        })?;
        self.rewrite_from(text, &before, &changed)
    }
}

fn apply(owner: &mut Value, path: &[PathPart], change: Change) -> Option<()> {
    match (owner, path, change) {
        (Value::Table(table), [PathPart::Key(key)], Change::Set(value)) => {
            drop(table.insert(key.clone(), value))
        }
        (Value::Table(table), [PathPart::Key(key)], Change::Remove) => table.retain(|other, _| other != key),
        (Value::Table(table), [PathPart::Key(key), rest @ ..], change) => {
            let missing = match rest.first()? {
                PathPart::Index(_) => Value::Array(Vec::new()),
                PathPart::Key(_) => Value::Table(Table::new()),
            };
            apply(table.entry(key).or_insert(missing), rest, change)?;
        }
        (Value::Array(list), &[PathPart::Index(index)], change) => match change {
            Change::Set(value) => *list.get_mut(index)? = value,
            Change::Insert(value) if index <= list.len() => list.insert(index, value),
            Change::Remove if index < list.len() => drop(list.remove(index)),
            Change::MoveTo(place) if index.max(place) < list.len() => {
                let entry = list.remove(index);
                list.insert(place, entry);
            }
            _ => return None,
        },
        (Value::Array(list), [PathPart::Index(index), rest @ ..], change) => {
            apply(list.get_mut(*index)?, rest, change)?;
        }
        _ => return None,
    }
    Some(())
}
