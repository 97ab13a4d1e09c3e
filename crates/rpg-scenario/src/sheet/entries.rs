//! Turns the rows below a header into the entries of a list.

use super::columns::Match;
use super::header::Header;
use super::notation::Numeral;
use super::row::{Cell, CellKind, Row, TOO_MANY_ROWS};
use super::survey;
use super::table::Table;
use super::totals::Totals;
use super::values::{Input, ValueError, ValueReader};
use crate::Notify;
use crate::error::{LoadError, Place, excerpt, listed, shell_word};
use crate::tree::{Field, Node, Value};
use rpg_core::scenario::Key;
use std::collections::BTreeSet;

const MAX_ENTRIES: usize = 100_000;
/// How many cells one error names.
const MAX_FAULTS: usize = 10;

pub(super) fn read(
    table: &Table,
    header: &Header<'_>,
    list: &str,
    note: Notify<'_>,
) -> Result<Vec<Node>, LoadError> {
    let place = &table.place;
    let (skipped, rows): (Vec<_>, Vec<_>) = header.body.iter().partition(|row| is_blank(header, row));
    let read = header.read_columns();
    let columns = header.body.iter().flat_map(Row::cells).map(|(column, _)| column);
    let ignored: BTreeSet<_> = columns.filter(|column| !read.contains(column)).collect();
    let mut reader = EntryReader {
        header,
        list,
        separator: table.separator,
        narrowest: header.body.iter().map(|row| row.width).min().unwrap_or(0),
        percent_columns: survey::percent_columns(header),
        values: ValueReader::new(list, survey::notation(table, header), note),
        totals: Totals::new(header.matches.len()),
        faults: Vec::new(),
    };
    let entries = reader.entries(&rows, place)?;
    if !ignored.is_empty() {
        let columns = ignored.iter().map(|column| header.describe_ignored(*column));
        note(place.say(format!("ignored {}", listed(columns))));
    }
    let skipped = skipped.iter().filter(|row| row.cells().any(|(_, cell)| !cell.is_blank()));
    let skipped = listed(skipped.map(|row| format!("line {}", row.line)));
    if !skipped.is_empty() {
        note(place.say(format!("skipped {skipped}, with nothing in the columns that are read")));
    }
    if entries.is_empty() {
        note(place.say("there are no entries below the header"));
    }
    Ok(entries)
}

fn is_blank(header: &Header<'_>, row: &Row) -> bool {
    !row.is_unclosed && header.matches.iter().all(|found| found.cell(row).is_none())
}

struct EntryReader<'a> {
    header: &'a Header<'a>,
    list: &'a str,
    separator: Option<u8>,
    /// The width of the shortest row.
    narrowest: usize,
    percent_columns: BTreeSet<usize>,
    values: ValueReader<'a>,
    totals: Totals,
    /// The cells that could not be read.
    faults: Vec<LoadError>,
}

impl EntryReader<'_> {
    fn entries(&mut self, rows: &[&Row], place: &Place) -> Result<Vec<Node>, LoadError> {
        let fills =
            self.header.matches.iter().map(|found| self.fill(found)).collect::<Result<Vec<_>, _>>()?;
        let mut entries = Vec::new();
        for row in rows {
            let place = place.at(row.line);
            match self.entry(row, &fills, &place) {
                Ok(entry) => entries.extend(entry),
                Err(fatal) => {
                    self.faults.push(fatal);
                    break;
                }
            }
            if entries.len() > MAX_ENTRIES {
                return Err(place.error(TOO_MANY_ROWS));
            }
            if self.faults.len() > MAX_FAULTS {
                break;
            }
        }
        let has_more = self.faults.len() > MAX_FAULTS;
        match self.faults.drain(..).take(MAX_FAULTS).reduce(LoadError::and) {
            Some(error) if has_more => Err(error.and("and more")),
            Some(error) => Err(error),
            None => Ok(entries),
        }
    }

    fn fill(&mut self, found: &Match<'_>) -> Result<Option<Value>, LoadError> {
        let Some(fill) = &found.field.fill else {
            return Ok(None);
        };
        // A flag or a scenario writes a decimal point, whatever the sheet does.
        let kind = if Numeral::exact(&fill.value).is_some() { CellKind::Number } else { CellKind::Text };
        let cell = Cell { kind, text: &fill.value };
        let input = Input { field: found.field, cell, is_percent_column: false, place: &fill.place };
        let refuse =
            |problem| fill.place.error(format!("{} \"{}\" {problem}", fill.key, excerpt(&fill.value)));
        self.values.read(input).map(Some).map_err(refuse)
    }

    /// The entry in a row, or `None` for a row of totals. A cell that cannot be read is added to the faults.
    fn entry(
        &mut self,
        row: &Row,
        fills: &[Option<Value>],
        place: &Place,
    ) -> Result<Option<Node>, LoadError> {
        self.check_shape(row).map_err(|problem| place.error(problem))?;
        let matches = &self.header.matches;
        let values: Vec<_> = matches.iter().map(|found| self.value(found, row, place)).collect();
        let numbers: Vec<_> = values.iter().map(|value| value.as_ref().ok()?.as_ref()?.as_number()).collect();
        if self.is_totals(row, &numbers, place)? {
            return Ok(None);
        }
        self.totals.add(&numbers);
        let (mut fields, mut tables) = (Vec::with_capacity(matches.len()), Vec::new());
        for ((found, value), fill) in matches.iter().zip(values).zip(fills) {
            let field = found.field;
            match value.map(|value| value.or_else(|| fill.clone())) {
                Err(problem) => self.faults.push(place.error(problem)),
                Ok(None) if field.required => return Err(place.error(self.describe_empty(found, row))),
                Ok(None) => {}
                Ok(Some(table @ Value::Table(_))) => {
                    let key = field.within.as_ref().map_or(field.key.clone(), |within| within.table.into());
                    tables.push((Key::new(key), Node::new(table, place)));
                }
                Ok(Some(value)) => {
                    fields.push(Field { name: field.key.clone(), node: Node::new(value, place) })
                }
            }
        }
        let mut entry = Node::new(Value::Table(fields), place);
        tables.into_iter().for_each(|(key, table)| entry.set(key.segments(), table));
        Ok(Some(entry))
    }

    /// What a row gives for one field. A refusal is the problem in words.
    fn value(&mut self, found: &Match<'_>, row: &Row, place: &Place) -> Result<Option<Value>, String> {
        let Some((column, cell)) = found.cell(row) else { return Ok(None) };
        let (list, key) = (self.list, &found.field.key);
        let title = |column| excerpt(self.header.titles.cell(column).text);
        let differs = |other: &&usize| !row.cell(**other).is_blank() && row.cell(**other).text != cell.text;
        if let Some(&other) = found.columns.iter().find(differs) {
            let [first, second] =
                [column, other].map(|column| format!("{} (`{}`)", column + 1, title(column)));
            let flag = format!("--column {list}.{key}=#{}", other + 1);
            return Err(format!(
                "columns {first} and {second} both give {key}, but differ here; pick one, as with {flag}"
            ));
        }
        let is_percent_column = self.percent_columns.contains(&column);
        self.values.read(Input { field: found.field, cell, is_percent_column, place }).map(Some).map_err(
            |problem| {
                let shown = match cell.kind {
                    CellKind::Date | CellKind::Uncalculated => String::new(),
                    _ => format!(" \"{}\"", excerpt(cell.text)),
                };
                let advice = match problem {
                    ValueError::UnknownScale(_) if is_percent_column => {
                        format!(
                            ", or take the column as it stands with --column {list}.{key}={}",
                            shell_word(&title(column))
                        )
                    }
                    _ => String::new(),
                };
                format!("{key}{shown} in cell {} {problem}{advice}", row.cell_name(column))
            },
        )
    }

    /// Words a required cell that is empty, and counts the later rows that leave it so.
    fn describe_empty(&self, found: &Match<'_>, row: &Row) -> String {
        let is_alike = |other: &&Row| {
            other.line > row.line
                && found.cell(other).is_none()
                && !is_blank(self.header, other)
                && !other.texts().any(Totals::is_label)
        };
        let lines: Vec<_> =
            self.header.body.iter().filter(is_alike).map(|other| other.line.to_string()).collect();
        let (list, key, cells) = (self.list, &found.field.key, listed(row.texts()));
        let others = match lines.len() {
            0 => String::new(),
            more => format!(", and in {} rows in all (also on line {})", more + 1, listed(lines)),
        };
        format!(
            "the {key} cell is empty in the row `{cells}`{others}; fill it, remove the row if it is no entry, or add --fill {list}.{key}=VALUE"
        )
    }

    fn check_shape(&self, row: &Row) -> Result<(), String> {
        if row.is_unclosed {
            return Err("a quote opens in this row and is never closed".to_owned());
        }
        let (width, columns) = (row.width, self.header.titles.width);
        let Some(separator) = self.separator.filter(|_| width > columns) else { return Ok(()) };
        let has_commas = separator == b',';
        // A stray comma can also push out nothing but an empty cell, if the last column may be empty.
        let is_last = |found: &Match<'_>| found.field.required && found.columns.contains(&(columns - 1));
        let may_be_shifted = has_commas && width > self.narrowest && !self.header.matches.iter().any(is_last);
        if may_be_shifted || row.cells().any(|(column, _)| column >= columns) {
            let advice = if has_commas {
                "a decimal comma, a thousands comma or a comma in a name needs quotes, as in \"12,5\""
            } else {
                "a cell that holds the separator needs quotes"
            };
            return Err(format!("the row has {width} cells, but the header has {columns}; {advice}"));
        }
        Ok(())
    }

    fn is_totals(&mut self, row: &Row, numbers: &[Option<f64>], place: &Place) -> Result<bool, LoadError> {
        let read = self.header.matches.iter().filter_map(|found| found.cell(row)).map(|(_, cell)| cell.text);
        let is_last = self.header.body.last().is_some_and(|last| last.line == row.line);
        match read.chain(row.texts().next()).find(|text| Totals::is_label(text)) {
            Some(_) if self.totals.match_any(numbers) => {
                (self.values.note)(place.say("skipped a row of totals"));
                return Ok(true);
            }
            Some(label) => {
                return Err(place.error(format!(
                    "`{}` looks like a row of totals, but is not the sum of the rows above; remove or rename it",
                    excerpt(label)
                )));
            }
            None if is_last && self.totals.match_all(numbers) => {
                let words = "this row is the sum of those above; it counts as an entry, so remove it if it is a total";
                (self.values.note)(place.say(words));
            }
            None => {}
        }
        Ok(false)
    }
}
