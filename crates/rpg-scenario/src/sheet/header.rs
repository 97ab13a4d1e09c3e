//! Finds the header among the rows at the top of a sheet, and words what it lacks.

use super::cell;
use super::columns::{FoundBy, Match, Matcher, position};
use super::fields::{LEVEL, MIN_XP, SheetField, XP_TO_NEXT};
use super::row::{Cell, Row};
use super::synonyms::letters;
use crate::error::{LoadError, excerpt, listed, shell_word};
use rpg_core::scenario::nearest;
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// How many rows are searched for the header.
pub(super) const MAX_TITLE_ROWS: usize = 100;

#[derive(Debug)]
pub(super) struct Header<'a> {
    /// In a file with no header, an empty row.
    pub(super) titles: Row,
    /// The rows below it.
    pub(super) body: &'a [Row],
    pub(super) matches: Vec<Match<'a>>,
    fields: &'a [SheetField],
    /// How many cells of its row have something in them.
    filled: usize,
}

/// How much a row looks like the header, field by field in order of weight. The least is the likeliest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    is_lone_cell: bool,
    missing: usize,
    known_titles: Reverse<usize>,
}

impl<'a> Header<'a> {
    /// The first row that names the most columns. If none is known, the first that is about as wide as the table.
    pub(super) fn find(rows: &'a [Row], matcher: &Matcher<'a>) -> Option<Self> {
        let top = &rows[..rows.len().min(MAX_TITLE_ROWS)];
        let widest = top.iter().map(|row| row.cells().len()).max()?;
        // A short row is most likely a title, unless it is an entry with all that an entry needs.
        let is_whole_entry = |header: &Self| header.is_untitled() && header.rank().missing == 0;
        let rank = |header: &Self| (header.rank(), header.filled * 2 <= widest && !is_whole_entry(header));
        let mut best = Self::at(rows, matcher);
        for index in 1..top.len() {
            // A table has begun, and a header further down would be that of another.
            if best.known_titles() > 1 && best.holds_numbers(&top[index]) {
                break;
            }
            let header = Self::at(&rows[index..], matcher);
            if rank(&header) < rank(&best) {
                best = header;
            }
        }
        Some(best)
    }

    /// The first of these rows as the header, or as the first entry of a table without one.
    fn at(rows: &'a [Row], matcher: &Matcher<'a>) -> Self {
        let (row, fields) = (&rows[0], matcher.fields);
        let new = |titles: Row, body| Self {
            matches: matcher.match_titles(&titles),
            titles,
            body,
            fields,
            filled: row.cells().len(),
        };
        let header = new(row.clone(), &rows[1..]);
        let mappings = fields.iter().filter(|field| field.is_numeric()).flat_map(|field| &field.mapped);
        let is_numeric = |cell: Cell<'_>| cell::is_value(cell) || cell.text.starts_with(char::is_numeric);
        let mut positions = mappings.filter_map(|mapping| position(&mapping.value));
        let numbers = row.cells().filter(|(_, cell)| cell::is_value(*cell)).count();
        let (known, is_complete) = (header.known_titles(), header.missing().next().is_none());
        let is_entry = positions.any(|column| is_numeric(row.cell(column)))
            || (numbers > 0 && (known == 0 || (numbers >= known && !is_complete)));
        if is_entry { new(Row::empty(row.line, row.width), rows) } else { header }
    }

    pub(super) fn rank(&self) -> Rank {
        let missing = self.missing().count();
        Rank {
            is_lone_cell: self.filled < 2 && missing > 0,
            missing,
            known_titles: Reverse(self.known_titles()),
        }
    }

    pub(super) fn filled(&self) -> usize {
        self.filled
    }

    pub(super) fn known_titles(&self) -> usize {
        self.matches.iter().filter(|found| found.found_by != FoundBy::Position).count()
    }

    fn is_untitled(&self) -> bool {
        self.titles.cells().len() == 0
    }

    fn holds_numbers(&self, row: &Row) -> bool {
        let numeric = self.matches.iter().filter(|found| found.field.is_numeric());
        numeric.filter_map(|found| found.cell(row)).any(|(_, cell)| cell::is_value(cell))
    }

    pub(super) fn match_of(&self, key: &str) -> Option<&Match<'a>> {
        self.matches.iter().find(|found| found.field.key == key)
    }

    pub(super) fn read_columns(&self) -> BTreeSet<usize> {
        self.matches.iter().flat_map(|found| found.columns.iter().copied()).collect()
    }

    fn unfilled(&self) -> impl Iterator<Item = &'a SheetField> {
        self.fields.iter().filter(|field| self.match_of(&field.key).is_none())
    }

    pub(super) fn missing(&self) -> impl Iterator<Item = &'a SheetField> {
        let is_given = |key: &str| {
            self.match_of(key).is_some() || (key == MIN_XP && self.match_of(XP_TO_NEXT).is_some())
        };
        self.fields.iter().filter(move |field| field.required && !is_given(&field.key))
    }

    /// A mapping for this very list must fit it. One for any list may fit another.
    pub(super) fn check_mappings(&self, matcher: &Matcher<'_>, list: &str) -> Result<(), LoadError> {
        for mapping in self.fields.iter().flat_map(|field| &field.mapped) {
            if mapping.value.is_empty() || matcher.mapped_column(mapping, &self.titles).is_some() {
                mapping.mark_used();
            } else if mapping.must_fit() {
                let (wanted, width) = (excerpt(&mapping.value), self.titles.width);
                let titles = if self.is_untitled() { "untitled".into() } else { listed(self.titles.texts()) };
                let problem =
                    format!("the sheet of {list} has no column `{wanted}`; its {width} are {titles}");
                return Err(mapping.place.error(problem));
            }
        }
        Ok(())
    }

    /// How a note names a column that is not read.
    pub(super) fn describe_ignored(&self, column: usize) -> String {
        let title = self.titles.cell(column).text;
        let is_open = |field: &&SheetField| {
            field.key != XP_TO_NEXT && !field.is_unmatched() && !field.headers[0].contains(&letters(title))
        };
        match nearest(title, self.unfilled().filter(is_open).map(|field| &field.key)) {
            _ if title.is_empty() => format!("column {} (no header)", column + 1),
            Some(near) => format!("`{}` (did you mean `{}`?)", excerpt(title), excerpt(near)),
            None => format!("`{}`", excerpt(title)),
        }
    }

    /// Lists every required column that is missing, with the flags that would supply it. A header is proposed only
    /// where it is spelt much like the key, since a wrong guess would be pasted in and believed.
    pub(super) fn describe_missing(&self, list: &str) -> String {
        let read = self.read_columns();
        let spare =
            || self.titles.cells().filter(|(column, _)| !read.contains(column)).map(|(_, title)| title.text);
        let is_untitled = self.is_untitled();
        let column_flag = |field: &SheetField| {
            let placeholder = if is_untitled { "#N" } else { "HEADER" };
            let header =
                nearest(&field.key, spare()).map_or(placeholder.into(), |near| shell_word(&excerpt(near)));
            let flag = format!("--column {list}.{}={header}", field.key);
            match &*field.key {
                MIN_XP => format!("{flag} (or {XP_TO_NEXT}, for the XP to the next level)"),
                _ => flag,
            }
        };
        let may_be_zero = |field: &&SheetField| {
            field.is_numeric() && !field.is_positive && ![LEVEL, MIN_XP].contains(&&*field.key)
        };
        let fills = String::from_iter(
            self.missing().filter(may_be_zero).map(|it| format!(" --fill {list}.{}=0", it.key)),
        );
        let fills =
            if fills.is_empty() { fills } else { format!("; or give every row one value, as with{fills}") };
        let keys = listed(self.missing().map(|field| &field.key));
        let found = match self.body.first() {
            Some(first) if is_untitled => {
                format!("found no header row that names {keys}; the first row has {}", listed(first.texts()))
            }
            _ => format!("there is no column for {keys}; the header has {}", listed(self.titles.texts())),
        };
        let columns = Vec::from_iter(self.missing().map(column_flag)).join(" ");
        format!("{found}. Say which column holds what, as with {columns}{fills}")
    }
}
