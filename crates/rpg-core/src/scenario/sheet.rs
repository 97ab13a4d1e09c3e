//! Lists of a scenario that a spreadsheet can supply.

/// A list of tables that can also come from a CSV file, one entry a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sheet {
    /// The list's key in the scenario, which is also the name of its flag.
    pub key: &'static str,
    /// The columns that are read.
    pub columns: &'static [Column],
}

impl Sheet {
    /// A sheet for the list at this key.
    pub const fn new(key: &'static str, columns: &'static [Column]) -> Self {
        Self { key, columns }
    }
}

/// One column of a [`Sheet`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Column {
    /// The field that the column fills.
    pub key: &'static str,
    /// Other headers that mean the same. Case, spaces and punctuation do not count.
    pub synonyms: &'static [&'static str],
    /// What its cells hold.
    pub cell: Cell,
    /// Whether a missing column or an empty cell is an error.
    pub required: bool,
}

impl Column {
    /// A column that every row must fill.
    pub const fn required(key: &'static str, cell: Cell, synonyms: &'static [&'static str]) -> Self {
        Self { key, synonyms, cell, required: true }
    }

    /// A column that may be missing or have empty cells.
    pub const fn optional(key: &'static str, cell: Cell, synonyms: &'static [&'static str]) -> Self {
        Self { key, synonyms, cell, required: false }
    }
}

/// What the cells of a [`Column`] hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cell {
    /// Text, as it stands.
    Text,
    /// A keyword, in any letter case.
    Keyword,
    /// A number, as any locale writes it.
    Number,
    /// Names, parted by commas, semicolons or bars.
    List,
}
