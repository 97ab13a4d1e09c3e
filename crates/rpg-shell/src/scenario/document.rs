//! Reads TOML into a tree that remembers its lines.

use super::error::{LoadError, Place, excerpt};
use super::tree::{Field, Node, Value};
use std::collections::{BTreeMap, btree_map::Entry};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// The parser needs some 40 bytes for each byte of text, so a long roster is read about this much at a time.
const PIECE_BYTES: usize = 64 * 1024;

/// Reads a whole document.
pub(super) fn table(text: &str, place: &Place) -> Result<Node, LoadError> {
    let source = Source::new(text, place);
    let fields = match source.in_pieces() {
        Some(fields) => fields,
        None => {
            let table = DeTable::parse(text).map_err(|error| source.syntax_error(&error))?;
            source.fields(table.into_inner(), 0)
        }
    };
    Ok(Node::new(Value::Table(fields), place))
}

/// Reads what could follow an `=`.
pub(super) fn value(text: &str, place: &Place) -> Result<Node, String> {
    let value = DeValue::parse(text).map_err(|error| error.message().to_owned())?;
    Ok(Source::new(text, place).node(value, 0))
}

struct Source<'a> {
    text: &'a str,
    place: &'a Place,
    line_ends: Vec<usize>,
}

impl<'a> Source<'a> {
    fn new(text: &'a str, place: &'a Place) -> Self {
        Self { text, place, line_ends: text.match_indices('\n').map(|(at, _)| at).collect() }
    }

    fn line(&self, offset: usize) -> usize {
        self.line_ends.partition_point(|end| *end < offset) + 1
    }

    fn syntax_error(&self, error: &toml::de::Error) -> LoadError {
        let problem = format!("not valid TOML: {}", error.message());
        let Some(span) = error.span() else { return self.place.error(problem) };
        let line = self.line(span.start);
        match self.text.lines().nth(line - 1).map_or("", str::trim) {
            "" => self.place.at(line).error(problem),
            written => self.place.at(line).error(format!("`{}` is {problem}", excerpt(written))),
        }
    }

    /// Cuts the text before `[[list]]` headers and joins the lists again. It gives up on anything else that
    /// spans two pieces, and on any error: a cut inside a string or an array makes one.
    fn in_pieces(&self) -> Option<Vec<Field>> {
        let mut joined = BTreeMap::new();
        let mut start = 0;
        while start < self.text.len() {
            let mut cuts = self.text[start..].match_indices("\n[[").map(|(at, _)| start + at + 1);
            let end = cuts.find(|cut| cut - start >= PIECE_BYTES).unwrap_or(self.text.len());
            let piece = &self.text[start..end];
            for (name, value) in DeTable::parse(piece).ok()?.into_inner() {
                let first = value.get_ref().as_array().and_then(|entries| entries.first());
                let has_headers = first.is_some_and(|first| {
                    first.get_ref().is_table()
                        && piece.get(first.span()).is_some_and(|at| at.starts_with("[["))
                });
                match (joined.entry(name.into_inner()), self.node(value, start)) {
                    (Entry::Vacant(slot), node) => drop(slot.insert((node, has_headers))),
                    (Entry::Occupied(mut slot), node) => match (slot.get_mut(), node.value) {
                        ((Node { value: Value::List(entries), .. }, true), Value::List(more))
                            if has_headers =>
                        {
                            entries.extend(more);
                        }
                        _ => return None,
                    },
                }
            }
            start = end;
        }
        let mut fields: Vec<_> = joined
            .into_iter()
            .map(|(name, (node, _))| Field { name: name.into_owned().into(), node })
            .collect();
        fields.sort_by_key(|field| field.node.place.line());
        Some(fields)
    }

    /// `start` is where the parsed piece begins in the text.
    fn fields(&self, table: DeTable<'_>, start: usize) -> Vec<Field> {
        let mut fields = Vec::with_capacity(table.len());
        for (name, value) in table {
            fields.push(Field { name: name.into_inner().into_owned().into(), node: self.node(value, start) });
        }
        fields
    }

    fn node(&self, value: Spanned<DeValue<'_>>, start: usize) -> Node {
        let place = self.place.at(self.line(start + value.span().start));
        let number =
            |digits: &str| digits.parse().map_or_else(|_| Value::Text(digits.to_owned()), Value::number);
        let value = match value.into_inner() {
            DeValue::Boolean(on) => Value::Switch(on),
            DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix())
                .map_or_else(|_| number(&whole.to_string()), Value::Whole),
            DeValue::Float(decimal) => number(decimal.as_str()),
            DeValue::String(text) => Value::Text(text.into_owned()),
            DeValue::Datetime(date) => Value::Text(date.to_string()),
            DeValue::Array(entries) => {
                Value::List(entries.into_iter().map(|entry| self.node(entry, start)).collect())
            }
            DeValue::Table(table) => Value::Table(self.fields(table, start)),
        };
        Node { value, place }
    }
}
