//! A row of cells, the same for delimited text and for workbooks.

/// Room for the most entries that a list may have, and as many rows again for titles and remarks.
pub(super) const MAX_ROWS: usize = 200_000;
pub(super) const TOO_MANY_ROWS: &str = "a sheet has at most 100,000 entries";

/// What a workbook knows of a cell beyond its text. In delimited text every cell is `Text`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum CellKind {
    #[default]
    Text,
    /// Its text has a decimal point in every locale, and ends in `%` if the cell shows a percentage.
    Number,
    Date,
    /// A formula that failed, as with `#DIV/0!`.
    Error,
    /// A formula that was saved without its result.
    Uncalculated,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cell<'a> {
    pub(super) kind: CellKind,
    pub(super) text: &'a str,
}

impl<'a> Cell<'a> {
    pub(super) fn text(text: &'a str) -> Self {
        Self { kind: CellKind::Text, text }
    }

    /// Whether it is empty, or has what people write for "nothing here": dashes or `n/a`.
    pub(super) fn is_blank(self) -> bool {
        let is_dash =
            |character| matches!(character, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{ff0d}');
        self.text.chars().all(is_dash)
            || ["n/a", "n.a."].iter().any(|none| self.text.eq_ignore_ascii_case(none))
    }
}

/// Only the cells with something in them are stored, so that one in a far column costs no more than any other.
#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    /// Counted from 1.
    pub(super) line: usize,
    /// How many cells it has, empty ones included.
    pub(super) width: usize,
    /// A quote that is never closed has swallowed the rows below.
    pub(super) is_unclosed: bool,
    text: String,
    /// From left to right.
    cells: Vec<StoredCell>,
}

#[derive(Clone, Copy, Debug)]
struct StoredCell {
    column: u32,
    kind: CellKind,
    /// Where its text is in the row's.
    start: u32,
    end: u32,
}

impl Row {
    pub(super) fn empty(line: usize, width: usize) -> Self {
        Self { line, width, ..Self::default() }
    }

    /// Stores a cell without its outer spaces. The limits on files keep a row far below 4 GiB.
    pub(super) fn set(&mut self, column: usize, cell: Cell<'_>) {
        let text = cell.text.trim();
        self.width = self.width.max(column.saturating_add(1));
        if text.is_empty() {
            return;
        }
        let start = self.text.len() as u32;
        self.text.push_str(text);
        let stored =
            StoredCell { column: column as u32, kind: cell.kind, start, end: self.text.len() as u32 };
        match self.find(column) {
            Ok(index) => self.cells[index] = stored,
            Err(index) => self.cells.insert(index, stored),
        }
    }

    /// Past the end of the row, cells are empty.
    pub(super) fn cell(&self, column: usize) -> Cell<'_> {
        self.find(column).map(|index| self.view(&self.cells[index])).unwrap_or_default()
    }

    /// The cells with something in them, each with its column.
    pub(super) fn cells(&self) -> impl ExactSizeIterator<Item = (usize, Cell<'_>)> {
        self.cells.iter().map(|stored| (stored.column as usize, self.view(stored)))
    }

    pub(super) fn texts(&self) -> impl ExactSizeIterator<Item = &str> {
        self.cells().map(|(_, cell)| cell.text)
    }

    fn find(&self, column: usize) -> Result<usize, usize> {
        self.cells.binary_search_by_key(&column, |stored| stored.column as usize)
    }

    fn view(&self, stored: &StoredCell) -> Cell<'_> {
        Cell { kind: stored.kind, text: &self.text[stored.start as usize..stored.end as usize] }
    }

    /// One of its cells as spreadsheets name it, such as `AB7`.
    pub(super) fn cell_name(&self, column: usize) -> String {
        let places = std::iter::successors(Some(column), |rest| (rest / 26).checked_sub(1));
        let letters: Vec<_> = places.map(|place| char::from(b'A' + (place % 26) as u8)).collect();
        format!("{}{}", String::from_iter(letters.iter().rev()), self.line)
    }
}
