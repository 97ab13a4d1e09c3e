//! A scenario without the entries that play no part, which is quick to build again and again.

use crate::tree::{Field, Node, Value};
use rpg_core::scenario::{Key, Segment};

#[derive(Debug)]
pub(crate) struct PrunedScenario {
    pub(crate) root: Node,
    list: &'static str,
    /// The indices that the remaining entries have in the whole list, in ascending order.
    kept: Vec<usize>,
}

impl PrunedScenario {
    pub(crate) fn new(whole: &Node, list: &'static str, kept: Vec<usize>) -> Self {
        let field = |field: &Field| {
            if field.name != list {
                return field.clone();
            }
            let entries = kept.iter().filter_map(|&index| field.node.entries().get(index)).cloned();
            Field { name: list.into(), node: Node::new(Value::List(entries.collect()), &field.node.place) }
        };
        let root = Node::new(Value::Table(whole.fields().iter().map(field).collect()), &whole.place);
        Self { root, list, kept }
    }

    /// What a key of the whole scenario is here. `None` if it leads into an entry that was left out.
    pub(crate) fn key(&self, whole: &Key) -> Option<Key> {
        let mut path = whole.segments().to_vec();
        if let [Segment::Field(list), Segment::Entry(index), ..] = &mut path[..]
            && list == self.list
        {
            *index = self.kept.binary_search(index).ok()?;
        }
        Some(Key::from_iter(path))
    }
}
