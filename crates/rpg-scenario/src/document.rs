//! Reads TOML into a tree that remembers its lines.

use crate::error::{LoadError, Place, excerpt};
use crate::tree::{Field, Node, Value};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// Reads a whole document.
pub(crate) fn table(text: &str, place: &Place) -> Result<Node, LoadError> {
    let document = Document::new(text, place);
    let table = DeTable::parse(text).map_err(|error| document.syntax_error(&error))?;
    Ok(Node::new(Value::Table(document.fields(table.into_inner())), place))
}

/// Reads what could follow an `=`.
pub(crate) fn value(text: &str, place: &Place) -> Result<Node, String> {
    let value = DeValue::parse(text).map_err(|error| error.message().to_owned())?;
    Ok(Document::new(text, place).node(value))
}

struct Document<'a> {
    text: &'a str,
    place: &'a Place,
    line_ends: Vec<usize>,
}

impl<'a> Document<'a> {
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
        let whole_line = self.text.lines().nth(line - 1).unwrap_or_default();
        let column = span.start - line.checked_sub(2).map_or(0, |above| self.line_ends[above] + 1);
        let error = match whole_line.trim_ascii() {
            "" => self.place.at(line).error(problem),
            // What web pages and word processors put in, and the eye cannot tell from the real thing.
            written if written.contains(['\u{a0}', '\u{201c}', '\u{201d}']) => self.place.at(line).error(format!(
                "`{}` is {problem}; it has a no-break space or curly quotes, so type it again with plain ones",
                excerpt(written)
            )),
            written => self.place.at(line).error(format!("`{}` is {problem}", excerpt(written))),
        };
        error.marking(whole_line, column..column + span.len())
    }

    fn fields(&self, table: DeTable<'_>) -> Vec<Field> {
        let mut fields = Vec::with_capacity(table.len());
        for (name, value) in table {
            fields.push(Field { name: name.into_inner().into_owned().into(), node: self.node(value) });
        }
        fields
    }

    fn node(&self, value: Spanned<DeValue<'_>>) -> Node {
        let line = self.line(value.span().start);
        let place = match self.text[value.span()].split_at_checked(3) {
            // TOML drops a line end that follows the opening quotes.
            Some(("'''" | "\"\"\"", rest)) => {
                self.place.multiline_at(line + usize::from(rest.starts_with('\n')))
            }
            _ => self.place.at(line),
        };
        let number =
            |digits: &str| digits.parse().map_or_else(|_| Value::Text(digits.to_owned()), Value::Float);
        let value = match value.into_inner() {
            DeValue::Boolean(on) => Value::Bool(on),
            DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix())
                .map_or_else(|_| number(&whole.to_string()), Value::Integer),
            DeValue::Float(decimal) => number(decimal.as_str()),
            DeValue::String(text) => Value::Text(text.into_owned()),
            DeValue::Datetime(date) => Value::Text(date.to_string()),
            DeValue::Array(entries) => {
                Value::List(entries.into_iter().map(|entry| self.node(entry)).collect())
            }
            DeValue::Table(table) => Value::Table(self.fields(table)),
        };
        Node { value, place }
    }
}
