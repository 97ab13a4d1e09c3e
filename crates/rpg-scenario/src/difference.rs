//! A scenario as a file that holds only what differs from its base.

use crate::changes::Named;
use crate::error::LoadError;
use crate::written::{to_toml, to_value};
use serde::Serialize;
use toml::{Table, Value};

/// How a list that differs is written.
#[derive(Clone, Copy, PartialEq)]
enum Lists {
    Patched,
    Whole,
}

/// A file that starts from `base` and gives `scenario`. `load` gives the scenario of a file's text, if it has one.
///
/// `None` if there is no such file: the base does not load by itself, or has a key that `scenario` lacks.
///
/// # Errors
/// The scenario holds something that TOML cannot.
pub fn to_toml_over<S: Serialize>(
    scenario: &S,
    base: &str,
    load: &mut dyn FnMut(&str) -> Option<S>,
) -> Result<Option<String>, LoadError> {
    let head = Table::from_iter([("base".to_owned(), base.into())]);
    let Some(below) = load(&to_toml(&head)?) else { return Ok(None) };
    let (Value::Table(from), Value::Table(to)) = (to_value(&below)?, to_value(scenario)?) else {
        return Ok(None);
    };
    let wanted = to_toml(scenario)?;
    // A patch can neither remove a key nor reorder keys, so only loading shows whether it will do.
    for lists in [Lists::Patched, Lists::Whole] {
        let mut file = head.clone();
        file.extend(changed_keys(&from, &to, lists));
        let text = to_toml(&file)?;
        if load(&text).is_some_and(|loaded| to_toml(&loaded).is_ok_and(|loaded| loaded == wanted)) {
            return Ok(Some(text));
        }
    }
    Ok(None)
}

fn changed_keys(from: &Table, to: &Table, lists: Lists) -> Table {
    let changed = to.iter().filter_map(|(key, new)| {
        let written = match (from.get(key), new) {
            (Some(old), _) if is_identical(old, new) => return None,
            (Some(Value::Table(old)), Value::Table(new)) => changed_keys(old, new, Lists::Whole).into(),
            (Some(Value::Array(old)), Value::Array(entries)) if lists == Lists::Patched => {
                patches(old, entries).map_or_else(|| new.clone(), Value::Table)
            }
            _ => new.clone(),
        };
        Some((key.clone(), written))
    });
    // A scenario leaves out a list that is empty.
    let emptied = from.iter().filter(|(key, old)| old.is_array() && !to.contains_key(*key));
    changed.chain(emptied.map(|(key, _)| (key.clone(), Value::Array(Vec::new())))).collect()
}

/// `None` unless the entries have names of their own, and all the old ones keep their places.
fn patches(from: &[Value], to: &[Value]) -> Option<Table> {
    let (old, new) = (Named::new(from)?, Named::new(to)?);
    if !new.order.starts_with(&old.order) {
        return None;
    }
    let mut patches = Table::new();
    for (name, entry) in new.order.into_iter().zip(to) {
        let patch = match old.get(&name) {
            Some(earlier) if is_identical(earlier, entry) => continue,
            Some(earlier) => changed_keys(earlier.as_table()?, entry.as_table()?, Lists::Whole),
            None => entry.as_table()?.clone().into_iter().filter(|(key, _)| key != "name").collect(),
        };
        patches.insert(name, patch.into());
    }
    Some(patches)
}

/// Unlike `==`, this minds the order of keys, which can be the order of a fight's enemies.
fn is_identical(one: &Value, other: &Value) -> bool {
    one.to_string() == other.to_string()
}
