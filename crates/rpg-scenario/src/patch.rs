//! Tables that patch a list entry by entry, as `[enemies.Dragon]` does.
//!
//! A list that names a spreadsheet has no entries yet. Its patches wait beside `file` until the sheet is read.

use crate::address;
use crate::error::LoadError;
use crate::schema::Schema;
use crate::sheet;
use crate::tree::{Field, Node, Value};
use rpg_core::scenario::Segment;
use std::borrow::Cow;
use std::collections::HashMap;

/// Lays one file over the layers below it.
pub(crate) fn overlay(schema: &Schema, root: &mut Node, mut layer: Node) -> Result<(), LoadError> {
    let patched =
        layer.fields().iter().filter(|field| !field.node.fields().is_empty() && schema.is_list(&field.name));
    for key in Vec::from_iter(patched.map(|field| field.name.clone())) {
        if let Some(table) = layer.remove(&key) {
            let may_be_sheet = schema.sheets.iter().any(|sheet| sheet.key == key);
            overlay_list(root, key, table, may_be_sheet)?;
        }
    }
    root.overlay(layer);
    Ok(())
}

fn overlay_list(
    root: &mut Node,
    key: Cow<'static, str>,
    mut table: Node,
    may_be_sheet: bool,
) -> Result<(), LoadError> {
    let (path, place) = ([Segment::Field(key.clone())], table.place.clone());
    let patches = take(&mut table, may_be_sheet);
    if let Some(earlier) = root.field_mut(&key).filter(|_| table.field("file").is_some()) {
        // Another sheet replaces the list, and its patches with it.
        take(earlier, may_be_sheet);
    }
    if !table.fields().is_empty() {
        root.set(&path, table);
    } else if root.field(&key).is_none() {
        root.set(&path, Node::new(Value::List(Vec::new()), &place));
    }
    let Some(list) = root.field_mut(&key).filter(|_| !patches.is_empty()) else { return Ok(()) };
    if may_be_sheet && list.as_text().is_some() {
        list.value = Value::Table(vec![Field { name: "file".into(), node: list.clone() }]);
    }
    if matches!(list.value, Value::Table(_)) {
        list.overlay(Node::new(Value::Table(patches), &place));
        return Ok(());
    }
    // The list is now its author's, as much as one that is written out.
    if list.place.is_game() {
        list.place = place;
    }
    apply(&key, list, patches)
}

/// Takes the patches out of a list that is written as a table. What stays names a sheet, or is a slip.
pub(crate) fn take(list: &mut Node, may_be_sheet: bool) -> Vec<Field> {
    let Value::Table(fields) = &mut list.value else { return Vec::new() };
    let is_patch = |field: &Field| {
        matches!(field.node.value, Value::Table(_)) && !(may_be_sheet && sheet::KEYS.contains(&&*field.name))
    };
    let patches;
    (patches, *fields) = std::mem::take(fields).into_iter().partition(is_patch);
    patches
}

/// Lays each patch over the entry of its name, or else adds it at the end. What is no list is left to be refused later.
pub(crate) fn apply(key: &str, list: &mut Node, patches: Vec<Field>) -> Result<(), LoadError> {
    let Value::List(entries) = &mut list.value else { return Ok(()) };
    // `None` is a name that several entries have.
    let mut indices = HashMap::new();
    for (index, entry) in entries.iter().enumerate() {
        if let Some(label) = address::label(entry) {
            indices.entry(label.into_owned()).and_modify(|found| *found = None).or_insert(Some(index));
        }
    }
    let goes_by_level =
        entries.first().is_some_and(|entry| entry.field("name").is_none() && entry.field("level").is_some());
    for Field { name, node } in patches {
        let name = name.trim();
        let index = match indices.get(name).filter(|_| address::position(name).is_none()) {
            Some(Some(index)) => *index,
            None if address::position(name).is_none() => {
                let (field, label) = match name.parse() {
                    Ok(level) if goes_by_level => ("level", Value::Integer(level)),
                    _ => ("name", Value::Text(name.into())),
                };
                let label = Field { name: field.into(), node: Node::new(label, &node.place) };
                entries.push(Node::new(Value::Table(vec![label]), &node.place));
                entries.len() - 1
            }
            _ => address::entry(entries, name)
                .map_err(|problem| node.place.error(format!("{key} {problem}")))?,
        };
        entries[index].overlay(node);
    }
    Ok(())
}
