//! What differs between two scenarios, key by key.

use crate::error::LoadError;
use crate::written::{is_same, to_value};
use serde::Serialize;
use std::collections::HashMap;
use toml::Value;

/// One key that has another value in the second scenario.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// The key, as `--set` takes it.
    pub key: String,
    /// Its first value, unless only the second scenario has it.
    pub from: Option<Value>,
    /// Its second value, unless only the first scenario has it.
    pub to: Option<Value>,
}

/// Lists what differs. Entries of a list are paired by name, so one new enemy is one change.
///
/// # Errors
/// A scenario holds something that TOML cannot.
pub fn changes<S: Serialize>(from: &S, to: &S) -> Result<Vec<Change>, LoadError> {
    let mut found = Vec::new();
    compare("", Some(&to_value(from)?), Some(&to_value(to)?), &mut found);
    Ok(found)
}

fn compare(key: &str, from: Option<&Value>, to: Option<&Value>, found: &mut Vec<Change>) {
    let inner = |part: &str| if key.is_empty() { part.to_owned() } else { format!("{key}.{part}") };
    match (from, to) {
        (Some(from), Some(to)) if is_same(from, to) => {}
        (None, None) => {}
        (Some(Value::Table(from)), Some(Value::Table(to))) => {
            for field in from.keys().chain(to.keys().filter(|field| !from.contains_key(*field))) {
                compare(&inner(field), from.get(field), to.get(field), found);
            }
        }
        (Some(Value::Array(from)), Some(Value::Array(to))) if from.iter().chain(to).all(Value::is_table) => {
            let Some((from, to)) = Named::new(from).zip(Named::new(to)) else {
                for index in 0..from.len().max(to.len()) {
                    compare(&inner(&format!("#{}", index + 1)), from.get(index), to.get(index), found);
                }
                return;
            };
            if !from.shared_with(&to).eq(to.shared_with(&from)) {
                let [from, to] = [&from, &to].map(|list| Some(list.order.clone().into()));
                found.push(Change { key: key.into(), from, to });
            }
            for name in from.order.iter().chain(to.order.iter().filter(|name| from.get(name).is_none())) {
                compare(&inner(name), from.get(name), to.get(name), found);
            }
        }
        _ => found.push(Change { key: key.into(), from: from.cloned(), to: to.cloned() }),
    }
}

/// A list whose entries each have a name, or a level, of their own.
pub(crate) struct Named<'a> {
    pub(crate) order: Vec<String>,
    entries: HashMap<String, &'a Value>,
}

impl<'a> Named<'a> {
    pub(crate) fn new(list: &'a [Value]) -> Option<Self> {
        let name = |entry: &Value| match entry.get("name").or_else(|| entry.get("level"))? {
            Value::String(name) => Some(name.clone()),
            level => Some(level.as_integer()?.to_string()),
        };
        let order: Vec<_> = list.iter().map(name).collect::<Option<_>>()?;
        let entries: HashMap<_, _> = order.iter().cloned().zip(list).collect();
        (entries.len() == order.len()).then_some(Self { order, entries })
    }

    pub(crate) fn get(&self, name: &str) -> Option<&'a Value> {
        self.entries.get(name).copied()
    }

    fn shared_with(&self, other: &Self) -> impl Iterator<Item = &String> {
        self.order.iter().filter(|name| other.entries.contains_key(*name))
    }
}

#[cfg(test)]
mod tests {
    fn keys(from: &str, to: &str) -> Vec<String> {
        let [from, to] = [from, to].map(|text| text.parse::<toml::Table>().expect("TOML"));
        super::changes(&from, &to).expect("TOML").into_iter().map(|change| change.key).collect()
    }

    #[test]
    fn entries_are_paired_by_name_where_names_tell_them_apart() {
        let two = "foes = [{ name = 'Rat', hp = 1 }, { name = 'Bat', hp = 2 }]";
        assert_eq!(keys(two, two), [""; 0]);
        let more =
            "foes = [{ name = 'Imp' }, { name = 'Rat', hp = 1 }, { name = 'Bat', hp = 3 }]\nluck = true";
        assert_eq!(keys(two, more), ["foes.Bat.hp", "foes.Imp", "luck"]);
        assert_eq!(keys(two, "foes = [{ name = 'Bat', hp = 2 }, { name = 'Rat', hp = 1 }]"), ["foes"]);
        assert_eq!(
            keys(two, "foes = [{ name = 'Rat', hp = 1 }, { name = 'Rat', hp = 2 }]"),
            ["foes.#2.name"]
        );
    }
}
