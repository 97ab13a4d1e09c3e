//! Writes the difference between two scenarios into their author's text, and keeps its comments and layout.

use toml::{Table, Value};
use toml_edit::{DocumentMut, Item, TableLike};

/// `text`, with the changes that lead from `before` to `after`, which are both canonical TOML.
pub(crate) fn apply_changes(text: &str, before: &str, after: &str) -> Option<String> {
    let mut document: DocumentMut = text.parse().ok()?;
    update_table(document.as_table_mut(), &before.parse().ok()?, &after.parse().ok()?)?;
    Some(document.to_string())
}

fn update_table(written: &mut dyn TableLike, before: &Table, after: &Table) -> Option<()> {
    for key in before.keys().filter(|key| !after.contains_key(*key)) {
        written.remove(key);
    }
    for (key, new) in after.iter().filter(|(key, new)| before.get(*key) != Some(new)) {
        let old = before.get(key);
        // A table merges with that of its base, so a table that the text lacks needs only the changed keys.
        if !written.contains_key(key) && new.is_table() && old.is_some() {
            let mut table = toml_edit::Table::new();
            table.set_implicit(true);
            written.insert(key, Item::Table(table));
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
    match (old, new) {
        (Some(Value::Table(old)), Value::Table(new)) if written.is_table_like() => {
            update_table(written.as_table_like_mut()?, old, new)
        }
        (Some(Value::Array(old)), Value::Array(new))
            if written.is_table_like() && has_same_names(old, new) =>
        {
            update_table(written.as_table_like_mut()?, &by_name(old)?, &by_name(new)?)
        }
        (Some(Value::Array(old)), Value::Array(new))
            if old.len() == new.len() && !written.is_table_like() =>
        {
            let mut changed = old.iter().zip(new).enumerate().filter(|(_, (old, new))| old != new);
            changed.try_for_each(|(index, (old, new))| update(written.get_mut(index)?, Some(old), new))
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

/// A list in the form that patches it, unless an entry has no name of its own.
fn by_name(entries: &[Value]) -> Option<Table> {
    let named = entries.iter().map(|entry| Some((entry.get("name")?.as_str()?.to_owned(), entry.clone())));
    named.collect::<Option<Table>>().filter(|table| table.len() == entries.len())
}

fn has_same_names(old: &[Value], new: &[Value]) -> bool {
    by_name(old).zip(by_name(new)).is_some_and(|(old, new)| old.keys().eq(new.keys()))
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
