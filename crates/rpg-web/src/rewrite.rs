//! Writes the difference between two scenarios into their author's text, and keeps its comments and layout.

use std::collections::HashMap;
use toml::{Table, Value};
use toml_edit::visit_mut::{VisitMut, visit_table_mut};
use toml_edit::{ArrayOfTables, DocumentMut, Item, TableLike};

/// How a list is changed that the text inherits or patches.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Lists {
    /// Entry by entry, as `[enemies.Dragon]` does.
    Patched,
    Whole,
}

/// `text`, with the changes that lead from `before` to `after`, which both have every key.
pub(crate) fn apply_changes(text: &str, mut before: Table, mut after: Table, lists: Lists) -> Option<String> {
    let mut document: DocumentMut = text.parse().ok()?;
    for key in Vec::from_iter(before.keys().filter(|key| before[*key].is_array()).cloned()) {
        // A scenario leaves out an empty list, but a text that did so would inherit its base's.
        let (old, new) = (&before[&key], after.entry(&key).or_insert(Value::Array(Vec::new())));
        if lists == Lists::Patched && old != new && patch(document.as_table_mut(), &key, old, new).is_some() {
            before.remove(&key);
            after.remove(&key);
        }
    }
    update_table(document.as_table_mut(), &before, &after)?;
    Some(document.to_string())
}

/// Changes a list by its patches. `None` if it is written out, or if patches cannot make the change.
fn patch(root: &mut toml_edit::Table, key: &str, old: &Value, new: &Value) -> Option<()> {
    let (old, new) = (by_name(old.as_array()?)?, by_name(new.as_array()?)?);
    let mut patches =
        root.get(key).map_or_else(|| Some(implicit_table()), |item| item.as_table().cloned())?;
    let inherited = Vec::from_iter(old.keys().filter(|name| !patches.contains_key(name)));
    let kept = new.keys().filter(|name| old.contains_key(*name) && !patches.contains_key(name));
    if !kept.eq(inherited) {
        return None;
    }
    for (name, entry) in new.iter().filter(|(name, _)| !old.contains_key(*name)) {
        patches.insert(name, Item::Table(as_table(entry)?));
    }
    let with_added = Table::from_iter(new.clone().into_iter().chain(old.clone()));
    update_table(&mut patches, &with_added, &new)?;
    // Patches add their entries in their own order, which a new name can upset.
    if old.keys().any(|name| !new.contains_key(name)) {
        for name in new.keys() {
            if let Some((key, mut item)) = patches.remove_entry(name) {
                FollowPrevious.visit_item_mut(&mut item);
                patches.insert_formatted(&key, item);
            }
        }
    }
    *root.entry(key).or_insert(Item::None) = Item::Table(patches);
    Some(())
}

fn implicit_table() -> toml_edit::Table {
    let mut table = toml_edit::Table::new();
    table.set_implicit(true);
    table
}

fn update_table(written: &mut dyn TableLike, before: &Table, after: &Table) -> Option<()> {
    for key in before.keys().filter(|key| !after.contains_key(*key)) {
        written.remove(key);
    }
    for (key, new) in after.iter().filter(|(key, new)| before.get(*key) != Some(new)) {
        let old = before.get(key);
        // A table merges with that of its base, so a table that the text lacks needs only the changed keys.
        if !written.contains_key(key) && new.is_table() && old.is_some() {
            written.insert(key, Item::Table(implicit_table()));
        }
        match written.get_mut(key) {
            Some(item) => update(item, old, new)?,
            None => drop(written.insert(key, Item::Value(formatted(new)?))),
        }
    }
    Some(())
}

/// Writes `new` over the `written` item, whose loaded value was `old`.
pub(crate) fn update(written: &mut Item, old: Option<&Value>, new: &Value) -> Option<()> {
    let length =
        written.as_array().map(|list| list.len()).or(written.as_array_of_tables().map(ArrayOfTables::len));
    match (old, new) {
        (Some(Value::Table(old)), Value::Table(new)) if written.is_table_like() => {
            update_table(written.as_table_like_mut()?, old, new)
        }
        (Some(Value::Array(old)), Value::Array(new))
            if length == Some(old.len()) && (old.len() == new.len() || new.iter().any(Value::is_table)) =>
        {
            update_list(written, old, new)
        }
        _ => {
            let mut value = formatted(new)?;
            if let Some(replaced) = written.as_value() {
                *value.decor_mut() = replaced.decor().clone();
            }
            *written = match Item::Value(value) {
                item if written.is_array_of_tables() => {
                    item.into_array_of_tables().map_or_else(|item| item, Item::ArrayOfTables)
                }
                item => item,
            };
            Some(())
        }
    }
}

/// An entry that stays keeps its text, wherever it moves.
fn update_list(written: &mut Item, old: &[Value], new: &[Value]) -> Option<()> {
    let origins = origins(old, new);
    for (entry, origin) in new.iter().zip(&origins) {
        if let Some(index) = origin.filter(|&index| old[index] != *entry) {
            update(written.get_mut(index)?, Some(&old[index]), entry)?;
        }
    }
    if origins.iter().copied().eq((0..old.len()).map(Some)) {
        return Some(());
    }
    let entries = new.iter().zip(origins);
    if let Some(tables) = written.as_array_of_tables_mut() {
        let position = tables.get(0)?.position();
        let table = |(entry, origin): (&Value, Option<usize>)| {
            origin.map_or_else(|| as_table(entry), |index| tables.get(index).cloned())
        };
        *tables = entries.map(table).collect::<Option<_>>()?;
        FollowPrevious.visit_array_of_tables_mut(tables);
        tables.get_mut(0)?.set_position(position);
    } else {
        let list = written.as_array_mut()?;
        let value = |(entry, origin): (&Value, Option<usize>)| {
            let mut value = origin.map_or_else(|| formatted(entry), |index| list.get(index).cloned())?;
            if entry.is_table() && !is_multiline(value.decor().prefix()) {
                value.decor_mut().set_prefix("\n  ");
            }
            value.decor_mut().set_suffix("");
            Some(value)
        };
        let values: Vec<_> = entries.map(value).collect::<Option<_>>()?;
        list.clear();
        values.into_iter().for_each(|value| list.push_formatted(value));
        if new.iter().any(Value::is_table) && !is_multiline(Some(list.trailing())) {
            list.set_trailing_comma(true);
            list.set_trailing("\n");
        }
    }
    Some(())
}

fn is_multiline(space: Option<&toml_edit::RawString>) -> bool {
    space.and_then(|space| space.as_str()).is_some_and(|space| space.contains('\n'))
}

/// For each new entry, the index of the old one that it comes from.
fn origins(old: &[Value], new: &[Value]) -> Vec<Option<usize>> {
    let identity = |entry: &Value| entry.get("name").unwrap_or(entry).to_string();
    let mut unmatched = HashMap::<_, Vec<_>>::new();
    for (index, entry) in old.iter().enumerate().rev() {
        unmatched.entry(identity(entry)).or_default().push(index);
    }
    // Values that have no identity, such as a curve's numbers, stay in their places.
    let find = |entry: &Value| unmatched.get_mut(&identity(entry)).filter(|_| entry.is_table())?.pop();
    let mut origins = Vec::from_iter(new.iter().map(find));
    if old.len() == new.len() {
        // The others were renamed, or changed and have no name.
        let mut others = Vec::from_iter(unmatched.into_values().flatten());
        others.sort_unstable();
        origins
            .iter_mut()
            .filter(|origin| origin.is_none())
            .zip(others)
            .for_each(|(it, index)| *it = Some(index));
    }
    origins
}

/// Tables print in the order of their positions, and one without a position follows the table before it.
struct FollowPrevious;

impl VisitMut for FollowPrevious {
    fn visit_table_mut(&mut self, table: &mut toml_edit::Table) {
        table.set_position(None);
        visit_table_mut(self, table);
    }
}

/// A list in the form that patches it, unless an entry has no name of its own.
fn by_name(entries: &[Value]) -> Option<Table> {
    let named = entries.iter().map(|entry| {
        let mut keys = entry.as_table()?.clone();
        let name = keys.get("name")?.as_str()?.to_owned();
        keys.retain(|key, _| key != "name");
        Some((name, keys.into()))
    });
    named.collect::<Option<Table>>().filter(|table| table.len() == entries.len() && !table.is_empty())
}

fn as_table(entry: &Value) -> Option<toml_edit::Table> {
    entry.as_table()?.iter().map(|(key, value)| Some((key, formatted(value)?))).collect()
}

/// A value as one would type it: a list of tables gets one line for each table.
fn formatted(value: &Value) -> Option<toml_edit::Value> {
    let text = match value {
        Value::Array(entries) if entries.iter().any(Value::is_table) => {
            format!("[\n{}]", String::from_iter(entries.iter().map(|entry| format!("  {entry},\n"))))
        }
        other => other.to_string(),
    };
    text.parse().ok()
}
