//! Lists of a scenario that a spreadsheet can supply.

/// A list of tables that can also come from a spreadsheet, one entry a row.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Sheet {
    /// The list's key in the scenario, which is also the name of its flag.
    pub key: &'static str,
    /// What the list is for.
    pub kind: ListKind,
    /// The columns that are read.
    pub columns: &'static [Column],
    /// Tables of the scenario whose keys are optional columns too, and what those columns hold.
    pub declared: &'static [(&'static str, ColumnType)],
    /// Tells from the texts of a scenario, such as its scripts, how a declared name counts percentages.
    pub percent_scale: fn(name: &str, texts: &[&str]) -> Option<PercentScale>,
}

impl Sheet {
    /// A sheet for the list at this key.
    pub const fn new(key: &'static str, kind: ListKind, columns: &'static [Column]) -> Self {
        Self { key, kind, columns, declared: &[], percent_scale: |_, _| None }
    }

    /// The same sheet with [`declared`](Self::declared) columns.
    #[must_use]
    pub const fn with_declared(
        self,
        declared: &'static [(&'static str, ColumnType)],
        percent_scale: fn(&str, &[&str]) -> Option<PercentScale>,
    ) -> Self {
        Self { declared, percent_scale, ..self }
    }
}

/// What the list of a [`Sheet`] is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListKind {
    /// The player's side. A row with the name of a member is that member.
    Party,
    /// Any other list of named entries. A row may share its name with a built-in entry by chance.
    Roster,
    /// A level table: it has the columns `level` and `min_xp`, and its other numbers are gains.
    Levels,
}

/// The number that stands for a percentage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PercentScale {
    /// 90% is 0.9.
    Fraction,
    /// 90% is 90.
    Hundred,
}

/// One column of a [`Sheet`]. The usual synonyms of its key, such as `health` for `hp`, find it too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Column {
    /// The field that the column fills.
    pub key: &'static str,
    /// What its cells hold.
    pub holds: ColumnType,
    /// Whether a missing column or an empty cell is an error.
    pub required: bool,
    /// Whether its numbers must be above 0.
    pub is_positive: bool,
    /// The list of the scenario, and the field of its entries, that declares the names in its cells.
    pub names_from: Option<ListField>,
    /// A list within the entry, and the field of its items, that may only use the names in this cell.
    pub limits: Option<ListField>,
}

/// One field of every entry in a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ListField {
    /// The list's key.
    pub list: &'static str,
    /// The field's key.
    pub field: &'static str,
}

impl Column {
    /// A column that may be missing or have empty cells.
    pub const fn optional(key: &'static str, holds: ColumnType) -> Self {
        Self { key, holds, required: false, is_positive: false, names_from: None, limits: None }
    }

    /// A column that every row must fill, unless the scenario declares a default for it.
    pub const fn required(key: &'static str, holds: ColumnType) -> Self {
        Self { required: true, ..Self::optional(key, holds) }
    }

    /// The same column for numbers above 0.
    #[must_use]
    pub const fn positive(self) -> Self {
        Self { is_positive: true, ..self }
    }

    /// The same column with [`names_from`](Self::names_from).
    #[must_use]
    pub const fn with_names_from(self, list: &'static str, field: &'static str) -> Self {
        Self { names_from: Some(ListField { list, field }), ..self }
    }

    /// The same column with [`limits`](Self::limits).
    #[must_use]
    pub const fn limiting(self, list: &'static str, field: &'static str) -> Self {
        Self { limits: Some(ListField { list, field }), ..self }
    }
}

/// What the cells of a [`Column`] hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnType {
    /// Text, as it stands.
    Text,
    /// A keyword, in any letter case.
    Keyword,
    /// Names, parted by commas, semicolons or bars.
    List,
    /// A number with at most two decimals. Dice count as their mean.
    Number,
    /// Any number, dice or a formula.
    Formula,
    /// The same, for a key whose result is rounded down.
    WholeFormula,
    /// Whole percentages by name: one column like `fire 50, frost -25`, or a column for each name.
    Percentages,
}
