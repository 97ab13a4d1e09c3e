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

/// A top-level value of the pieces so far.
struct Joined {
    node: Node,
    /// Whether it is a list written `[[like this]]`, the one kind that a later header may add to.
    has_headers: bool,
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
        match self.text.lines().nth(line - 1).map_or("", str::trim_ascii) {
            "" => self.place.at(line).error(problem),
            // What web pages and word processors put in, and the eye cannot tell from the real thing.
            written if written.contains(['\u{a0}', '\u{201c}', '\u{201d}']) => self.place.at(line).error(format!(
                "`{}` is {problem}; it has a no-break space or curly quotes, so type it again with plain ones",
                excerpt(written)
            )),
            written => self.place.at(line).error(format!("`{}` is {problem}", excerpt(written))),
        }
    }

    /// Cuts the text between the entries of its top-level lists, and joins the lists again. It gives up on
    /// anything else that spans two pieces, and on any error: a cut in another place makes one.
    fn in_pieces(&self) -> Option<Vec<Field>> {
        let mut joined = BTreeMap::<String, Joined>::new();
        let (mut start, mut opening) = (0, String::new());
        while start < self.text.len() {
            let (end, closing) = self.next_cut(start);
            let piece = [&opening, &self.text[start..end], closing].concat();
            let offset = start.checked_sub(opening.len())?;
            let was_open = !std::mem::take(&mut opening).is_empty();
            for (name, value) in DeTable::parse(&piece).ok()?.into_inner() {
                let has_headers = piece[value.span()].starts_with("[[")
                    && value.get_ref().get(0).is_some_and(|first| first.get_ref().is_table());
                let is_open = !closing.is_empty() && value.span().end == piece.len();
                let goes_on = was_open && name.span().start == 0;
                let mut node = self.node(value, offset);
                if let (true, Value::List(entries)) = (is_open, &mut node.value) {
                    entries.pop();
                    opening = format!("{}=[", &piece[name.span()]);
                }
                match joined.entry(name.into_inner().into_owned()) {
                    Entry::Vacant(slot) => drop(slot.insert(Joined { node, has_headers })),
                    Entry::Occupied(mut slot) if goes_on || (has_headers && slot.get().has_headers) => {
                        slot.get_mut().node.append(node);
                    }
                    Entry::Occupied(_) => return None,
                }
            }
            if opening.is_empty() != closing.is_empty() {
                return None;
            }
            start = end;
        }
        let mut fields: Vec<_> =
            joined.into_iter().map(|(name, Joined { node, .. })| Field { name: name.into(), node }).collect();
        fields.sort_by_key(|field| field.node.place.line());
        Some(fields)
    }

    /// Where the piece from `start` ends, and what closes it: a stand-in entry if the cut is within `[ ]`.
    fn next_cut(&self, start: usize) -> (usize, &'static str) {
        let later_lines = &self.line_ends[self.line(start + PIECE_BYTES) - 1..];
        let cut = later_lines.iter().map(|end| end + 1).find_map(|cut| {
            match self.text[cut..].trim_start_matches([' ', '\t']).as_bytes() {
                [b'[', b'[', ..] => Some((cut, "")),
                [b'{', ..] => Some((cut, "{}]")),
                _ => None,
            }
        });
        cut.unwrap_or((self.text.len(), ""))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ways_to_write_a_long_list_are_read_in_pieces() {
        let headed = "[[list]]\nname = 'An entry'\n".repeat(9000);
        let inline = format!("list = [\n{}]\n", "  { name = 'An entry' },\n".repeat(9000));
        for text in [headed, inline] {
            let place = Place::game();
            let source = Source::new(&text, &place);
            assert!(source.next_cut(0).0 < text.len() / 2);
            assert_eq!(source.in_pieces().unwrap()[0].node.entries().len(), 9000);
        }
    }
}
