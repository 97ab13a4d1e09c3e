//! Finds the table in a file: the separator of delimited text, or the sheet of a workbook.

use super::columns::Matcher;
use super::header::{Header, MAX_TITLE_ROWS};
use super::options::ReadOptions;
use super::row::{MAX_ROWS, Row, TOO_MANY_ROWS};
use super::workbook::Workbook;
use super::{cell, delimited};
use crate::Notify;
use crate::error::{LoadError, Place, excerpt, listed};
use crate::file::File;
use rpg_core::scenario::{Sheet, suggestion};
use std::cmp::Reverse;

/// How many sheets of a workbook are searched for a table.
const MAX_SHEETS_TRIED: usize = 32;

#[derive(Debug)]
pub(super) struct Table {
    pub(super) place: Place,
    /// Without the empty ones.
    pub(super) rows: Vec<Row>,
    /// `None` in a workbook.
    pub(super) separator: Option<u8>,
    /// The sheet that was read, and all that the workbook has.
    pub(super) worksheet: Option<String>,
    pub(super) worksheets: Vec<String>,
}

/// What to look for in a file.
pub(super) struct Search<'a> {
    pub(super) list: &'a str,
    /// All lists of the game.
    pub(super) lists: &'a [Sheet],
    pub(super) matcher: &'a Matcher<'a>,
    pub(super) options: &'a ReadOptions,
}

impl Search<'_> {
    /// The file's content decides its format, since many programs export text under the name of a workbook.
    pub(super) fn table_in(&self, file: &File, note: Notify<'_>) -> Result<Table, LoadError> {
        match Workbook::open(file.bytes()?).map_err(|problem| file.place().error(problem))? {
            Some(workbook) => self.table_in_workbook(workbook, file, note),
            None => self.table_in_text(file, note),
        }
    }

    fn table_in_text(&self, file: &File, note: Notify<'_>) -> Result<Table, LoadError> {
        let (place, decoded) = (file.place(), file.decode(self.options.encoding()?)?);
        if let Some(format) = other_format(&decoded.text) {
            return Err(place.error(format!(
                "this is {format}, not a spreadsheet; give a table with one entry a row, as CSV, xlsx, xls or ods"
            )));
        }
        if decoded.is_windows_1252 {
            note(place.say("not UTF-8, so it is read as Windows-1252; if names look wrong, name its encoding with --encoding"));
        }
        let rank = |separator: &u8| {
            let top: Vec<_> = delimited::rows(&decoded.text, *separator).take(MAX_TITLE_ROWS).collect();
            let rank =
                Header::find(&top, self.matcher).map(|header| (header.rank(), Reverse(header.filled())));
            (rank.is_none(), rank)
        };
        let separator = delimited::separators(&decoded.text).iter().copied().min_by_key(rank).unwrap_or(b',');
        let rows: Vec<_> = delimited::rows(&decoded.text, separator).take(MAX_ROWS + 1).collect();
        if rows.len() > MAX_ROWS {
            return Err(place.error(TOO_MANY_ROWS));
        }
        Ok(Table { place, rows, separator: Some(separator), worksheet: None, worksheets: Vec::new() })
    }

    fn table_in_workbook(
        &self,
        mut workbook: Workbook<'_>,
        file: &File,
        note: Notify<'_>,
    ) -> Result<Table, LoadError> {
        let names: Vec<_> = workbook.sheets.iter().map(|sheet| sheet.name.clone()).collect();
        let candidates = self.candidate_sheets(&workbook, &names, file)?;
        let mut best: Option<(Likeness, usize, Vec<Row>)> = None;
        for &index in candidates.iter().take(MAX_SHEETS_TRIED) {
            let rows = workbook
                .rows(index)
                .map_err(|cause| Place::worksheet(&file.name, &names[index]).error(cause))?;
            let likeness = self.likeness(&rows);
            if best.as_ref().is_none_or(|best| likeness > best.0) {
                best = Some((likeness, index, rows));
            }
            if likeness == Likeness::KnownTable {
                break;
            }
        }
        let (_, index, rows) = best.ok_or_else(|| file.place().error("the workbook shows no sheet"))?;
        if candidates.len() > 1 {
            let (name, all) = (excerpt(&names[index]), listed(candidates.iter().map(|&index| &names[index])));
            let words =
                format!("read `{name}` of the sheets {all}; --sheet {}=NAME picks another", self.list);
            note(file.place().say(words));
        }
        let place = Place::worksheet(&file.name, &names[index]);
        Ok(Table { place, rows, separator: None, worksheet: Some(names[index].clone()), worksheets: names })
    }

    /// The sheet that the user named, else the visible one that is called as the list is, else the visible ones that
    /// are not called as another list.
    fn candidate_sheets(
        &self,
        workbook: &Workbook<'_>,
        names: &[String],
        file: &File,
    ) -> Result<Vec<usize>, LoadError> {
        let is_called = |index: usize, name: &str| names[index].trim().to_lowercase() == name.to_lowercase();
        if let Some(named) = self.options.worksheets.last() {
            named.mark_used();
            if let Some(index) = (0..names.len()).find(|&index| is_called(index, &named.value)) {
                return Ok(vec![index]);
            }
            if !named.is_for_another_file {
                let (name, hint) = (excerpt(&named.value), suggestion(&named.value, names));
                return Err(named.place.error(format!(
                    "{} has no sheet `{name}`, only {}{hint}",
                    file.name,
                    listed(names)
                )));
            }
        }
        let visible: Vec<_> = (0..names.len()).filter(|&index| workbook.sheets[index].is_visible).collect();
        if let Some(&index) = visible.iter().find(|&&index| is_called(index, self.list)) {
            return Ok(vec![index]);
        }
        let is_free = |index: &usize| self.lists.iter().all(|list| !is_called(*index, list.key));
        let free: Vec<_> = visible.iter().copied().filter(is_free).collect();
        Ok(if free.is_empty() { visible } else { free })
    }

    fn likeness(&self, rows: &[Row]) -> Likeness {
        let Some(header) = Header::find(rows, self.matcher) else { return Likeness::Empty };
        let mut cells = header.body.iter().take(MAX_TITLE_ROWS).flat_map(Row::cells);
        let has_numbers = cells.any(|(_, cell)| cell::is_value(cell));
        let is_complete = header.missing().next().is_none() && !header.body.is_empty();
        match header.known_titles() {
            2.. if has_numbers || is_complete => Likeness::KnownTable,
            _ if has_numbers && header.filled() > 1 => Likeness::Table,
            _ => Likeness::Text,
        }
    }
}

/// How much a sheet looks like the table that is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Empty,
    Text,
    Table,
    KnownTable,
}

/// The name of a text format that is given for a sheet by mistake.
fn other_format(text: &str) -> Option<&'static str> {
    let start: String = text.chars().filter(|character| !character.is_whitespace()).take(16).collect();
    let starts_with =
        |openings: &[&str]| openings.iter().any(|opening| start.to_lowercase().starts_with(opening));
    if starts_with(&["{\"", "{}", "[{", "[[\"", "[\"", "[]", "[null"]) {
        Some("JSON")
    } else if starts_with(&["<?xml", "<!doctype", "<html", "<table"]) {
        Some("HTML or XML")
    } else if starts_with(&["%pdf-"]) {
        Some("a PDF document")
    } else {
        None
    }
}
