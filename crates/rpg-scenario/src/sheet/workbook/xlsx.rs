//! Excel's current format. It is read cell by cell, since a stray cell in a far corner would make a range of millions.

use super::grid::{Grid, NumberFormat, UNCALCULATED};
use super::{Format, Result, Worksheet, damaged, sheets_of};
use calamine::{DataRef, Reader, Style};
use std::io::Cursor;

type Xlsx<'a> = calamine::Xlsx<Cursor<&'a [u8]>>;

pub(super) fn open(bytes: &[u8]) -> Result<Xlsx<'_>> {
    Xlsx::new(Cursor::new(bytes)).map_err(damaged)
}

impl Format for Xlsx<'_> {
    fn sheets(&self) -> Vec<Worksheet> {
        sheets_of(self.sheets_metadata())
    }

    fn read_sheet(&mut self, _: usize, name: &str, grid: &mut Grid) -> Result<()> {
        if read_values(self, name, grid)? == EmptyCells::Some {
            mark_uncalculated(self, name, grid)?;
        }
        self.merge_cells_by_sheet_name(name)
            .map_err(damaged)?
            .into_iter()
            .try_for_each(|area| grid.merge(area))
    }
}

/// Whether a sheet stores cells without a value, which may hold formulas.
#[derive(PartialEq)]
enum EmptyCells {
    None,
    Some,
}

fn read_values(workbook: &mut Xlsx<'_>, name: &str, grid: &mut Grid) -> Result<EmptyCells> {
    let mut cells = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    let format =
        |style: &Style| style.number_format.as_ref().map(|it| NumberFormat::of_code(&it.format_code));
    let formats: Vec<_> = cells.styles().iter().map(|style| format(style).unwrap_or_default()).collect();
    let mut empty = EmptyCells::None;
    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
        if *cell.get_value() == DataRef::Empty {
            empty = EmptyCells::Some;
        }
        let format = formats.get(style).copied().unwrap_or_default();
        grid.set_data(cell.get_position(), &cell.get_value().clone().into(), format)?;
    }
    Ok(empty)
}

/// A pass of its own, since the library gives a cell's style or its formula, but not both.
fn mark_uncalculated(workbook: &mut Xlsx<'_>, name: &str, grid: &mut Grid) -> Result<()> {
    let mut cells = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
        if cell.formula.is_some() && cell.value == DataRef::Empty {
            grid.set(cell.pos, UNCALCULATED)?;
        }
    }
    Ok(())
}
