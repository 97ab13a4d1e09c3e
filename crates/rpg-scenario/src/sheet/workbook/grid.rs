//! Collects the cells of one sheet into rows, within the limits on size.

use super::{Result, WorkbookError};
use crate::file::File;
use crate::sheet::notation::as_shown;
use crate::sheet::row::{Cell, CellKind, MAX_ROWS, Row};
use calamine::{Data, Dimensions};
use std::collections::BTreeMap;

/// A row and a column, counted from 0.
pub(super) type Position = (u32, u32);

pub(super) const DATE: Cell<'_> = Cell { kind: CellKind::Date, text: "(a date)" };
pub(super) const UNCALCULATED: Cell<'_> = Cell { kind: CellKind::Uncalculated, text: "(a formula)" };

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum NumberFormat {
    #[default]
    Plain,
    /// 0.9 shows as 90%.
    Percent,
    /// The sign is only written after the number, so 90 shows as 90%.
    PercentSign,
}

impl NumberFormat {
    /// The IDs that Excel gives to `0%` and `0.00%`, which a file does not declare.
    pub(super) const BUILT_IN: [(u16, Self); 2] = [(9, Self::Percent), (10, Self::Percent)];

    /// What one of Excel's format codes does, such as `0.0%` or `0"%"`.
    pub(super) fn of_code(code: &str) -> Self {
        let (mut format, mut is_quoted, mut characters) = (Self::Plain, false, code.chars());
        while let Some(character) = characters.next() {
            match character {
                '"' => is_quoted = !is_quoted,
                '%' if is_quoted => format = Self::PercentSign,
                '%' => return Self::Percent,
                '\\' if !is_quoted => {
                    format = if characters.next() == Some('%') { Self::PercentSign } else { format }
                }
                // `_%` only leaves room for the sign.
                '_' if !is_quoted => _ = characters.next(),
                _ => {}
            }
        }
        format
    }

    /// The text of a [`CellKind::Number`].
    pub(super) fn show(self, number: f64) -> String {
        match self {
            Self::Plain => as_shown(number).to_string(),
            Self::Percent => format!("{}%", as_shown(number * 100.0)),
            Self::PercentSign => format!("{}%", as_shown(number)),
        }
    }
}

#[derive(Default)]
pub(super) struct Grid {
    rows: BTreeMap<u32, Row>,
    /// What the cells would take as CSV.
    bytes: usize,
}

impl Grid {
    pub(super) fn set(&mut self, (row, column): Position, cell: Cell<'_>) -> Result<()> {
        self.bytes += cell.text.len() + 1;
        if self.bytes > File::MAX_BYTES {
            return Err(WorkbookError::TooMuchText);
        }
        if !cell.text.trim().is_empty() {
            let line = (row as usize).saturating_add(1);
            self.rows.entry(row).or_insert_with(|| Row::empty(line, 0)).set(column as usize, cell);
        }
        if self.rows.len() > MAX_ROWS { Err(WorkbookError::TooManyRows) } else { Ok(()) }
    }

    pub(super) fn set_data(&mut self, at: Position, data: &Data, format: NumberFormat) -> Result<()> {
        let (kind, text) = match data {
            Data::Empty => return Ok(()),
            Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => return self.set(at, DATE),
            Data::String(text) => return self.set(at, Cell::text(text)),
            Data::Float(number) => (CellKind::Number, format.show(*number)),
            Data::Int(number) => (CellKind::Number, format.show(*number as f64)),
            Data::Error(error) => (CellKind::Error, error.to_string()),
            Data::Bool(is_on) => (CellKind::Text, is_on.to_string()),
        };
        self.set(at, Cell { kind, text: &text })
    }

    /// Repeats a merged cell in each row that has anything else in it. A title that spans the table stays one cell.
    pub(super) fn merge(&mut self, Dimensions { start, end }: Dimensions) -> Result<()> {
        let Some(top) = self.rows.get(&start.0).filter(|_| start.0 <= end.0) else { return Ok(()) };
        let Cell { kind, text } = top.cell(start.1 as usize);
        if text.is_empty() {
            return Ok(());
        }
        let (text, last_column) = (text.to_owned(), if top.cells().len() == 1 { start.1 } else { end.1 });
        for row in Vec::from_iter(self.rows.range(start.0..=end.0).map(|(row, _)| *row)) {
            (start.1..=last_column)
                .try_for_each(|column| self.set((row, column), Cell { kind, text: &text }))?;
        }
        Ok(())
    }

    /// All rows get the width of the widest, as in a sheet on the screen.
    pub(super) fn into_rows(self) -> Vec<Row> {
        let mut rows: Vec<_> = self.rows.into_values().collect();
        let width = rows.iter().map(|row| row.width).max().unwrap_or(0);
        rows.iter_mut().for_each(|row| row.width = width);
        rows
    }
}

#[cfg(test)]
mod tests {
    use super::NumberFormat;

    #[test]
    fn only_a_bare_percent_sign_multiplies() {
        for (code, shown) in [
            ("General", "0.5"),
            ("0.0%", "50%"),
            ("0%;[Red]-0%", "50%"),
            ("0\"%\"", "0.5%"),
            ("0\\%", "0.5%"),
            ("0_%", "0.5"),
        ] {
            assert_eq!(NumberFormat::of_code(code).show(0.5), shown, "{code}");
        }
    }
}
