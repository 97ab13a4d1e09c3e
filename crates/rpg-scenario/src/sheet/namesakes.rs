//! Lays a sheet's entries over those that the scenario already has under the same names.

use super::cell;
use super::fields::SheetField;
use super::header::Header;
use crate::address::label;
use crate::error::listed;
use crate::tree::{Field, Node, Value};
use rpg_core::scenario::ListKind;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// A list, and how a sheet is to change it.
#[derive(Debug, Default)]
pub(super) struct EarlierList {
    pub(super) entries: Vec<Node>,
    pub(super) is_built_in: bool,
    /// Whether the entries that the sheet does not name stay.
    pub(super) is_added_to: bool,
}

/// The list after a sheet has been laid over it.
pub(super) struct Merged {
    pub(super) entries: Vec<Node>,
    /// Says what the sheet's entries kept, if anything.
    pub(super) note: Option<String>,
}

impl EarlierList {
    /// Whether namesakes may stand in for the required columns that a sheet lacks. Not while it has numbers that go
    /// unread, since those may be the very column under another title.
    pub(super) fn may_supply(&self, header: &Header<'_>) -> bool {
        let (Some(first), read) = (header.body.first(), header.read_columns()) else { return false };
        let has_unread_numbers =
            first.cells().any(|(column, cell)| !read.contains(&column) && cell::is_value(cell));
        let may_be_kept =
            |field: &SheetField| field.is_numeric() && (field.is_unmatched() || !has_unread_numbers);
        !self.entries.is_empty() && header.missing().all(may_be_kept)
    }

    /// Each of the sheet's entries keeps from its namesake what the sheet has no column for.
    pub(super) fn merge(mut self, new: Vec<Node>, header: &Header<'_>, kind: ListKind) -> Merged {
        let namesakes = self.namesakes(&new, kind);
        let (mut rest, mut names, mut keys) = (Vec::new(), Vec::new(), BTreeSet::new());
        for (mut entry, namesake) in new.into_iter().zip(namesakes) {
            let Some(index) = namesake else {
                rest.push(entry);
                continue;
            };
            let kept = without_columns(self.entries[index].clone(), header, &entry);
            if !kept.fields().iter().all(is_empty) {
                names.extend(label(&entry).map(String::from));
                keys.extend(
                    kept.fields().iter().filter(|field| !is_empty(field)).map(|field| field.name.clone()),
                );
            }
            entry.overlay(kept);
            if self.is_added_to { self.entries[index] = entry } else { rest.push(entry) }
        }
        let note = (!names.is_empty()).then(|| {
            format!(
                "kept from the scenario, for {}, what has no column here: {}",
                listed(names),
                listed(keys)
            )
        });
        let earlier = if self.is_added_to { self.entries } else { Vec::new() };
        Merged { entries: earlier.into_iter().chain(rest).collect(), note }
    }

    /// For each new entry, the index of the earlier one that it stands for. Entries that share a name pair up in order.
    fn namesakes(&self, new: &[Node], kind: ListKind) -> Vec<Option<usize>> {
        let name = |entry| label(entry).map(|label| label.to_lowercase());
        let mut unpaired = BTreeMap::<_, VecDeque<_>>::new();
        for (index, entry) in self.entries.iter().enumerate() {
            unpaired.entry(name(entry)).or_default().push_back(index);
        }
        let pairs: Vec<_> =
            new.iter().map(|entry| unpaired.get_mut(&Some(name(entry)?))?.pop_front()).collect();
        let are_meant = match kind {
            _ if self.is_added_to => true,
            ListKind::Party => true,
            // A designer's Troll is not the built-in one, unless the sheet is about that whole list.
            ListKind::Roster => !self.is_built_in || unpaired.values().all(VecDeque::is_empty),
            ListKind::Levels => false,
        };
        if are_meant { pairs } else { vec![None; new.len()] }
    }
}

fn is_empty(field: &Field) -> bool {
    match &field.node.value {
        Value::List(entries) => entries.is_empty(),
        Value::Table(fields) => fields.is_empty(),
        _ => false,
    }
}

/// What is left of an `earlier` entry without the keys that the sheet fills, and without what its `new` lists rule out.
fn without_columns(mut earlier: Node, header: &Header<'_>, new: &Node) -> Node {
    for field in header.matches.iter().map(|found| found.field) {
        match &field.within {
            Some(within) => earlier.field_mut(within.table).and_then(|table| table.remove(&within.name)),
            None => earlier.remove(&field.key),
        };
        if let Some(limited) = field.limits
            && let Some(Node { value: Value::List(items), .. }) = earlier.field_mut(limited.list)
        {
            let names: Vec<_> =
                new.field(&field.key).iter().flat_map(|list| list.entries()).map(Node::as_text).collect();
            items
                .retain(|item| item.field(limited.field).is_some_and(|name| names.contains(&name.as_text())));
        }
    }
    // A key may also come about in another way, as `min_xp` does from the XP to the next level.
    for field in new.fields().iter().filter(|field| field.node.fields().is_empty()) {
        earlier.remove(&field.name);
    }
    earlier
}
