//! The boxes under the log: a typed answer, and the result.

use super::cells;
use super::paint::{self, BOX_ENDS, BOX_SIDES, PLAIN, put, split_columns, to_u16};
use crate::grid::{Grid, Rect};
use rpg_core::front::{Line, printable};

pub(super) const FIELD_ROWS: u16 = 1 + BOX_ENDS;

/// Gives the place of the cursor.
pub(super) fn field(question: &str, answer: &str, area: Rect, grid: &mut Grid) -> Rect {
    let inside = paint::boxed(grid, area, question, PLAIN);
    let rest = put(grid, inside, "> ", PLAIN);
    put(grid, rest, cells::tail(&printable(answer), rest.width.saturating_sub(1).into()), PLAIN)
}

pub(super) fn banner_height(result: &Line, width: u16) -> u16 {
    to_u16(cells::wrap(&result.words, width.saturating_sub(BOX_SIDES).into()).len() + usize::from(BOX_ENDS))
}

pub(super) fn banner(result: &Line, area: Rect, grid: &mut Grid) {
    let style = paint::style(result.tone).bold();
    let inside = paint::boxed(grid, area, "The end", style);
    for (words, row) in cells::wrap(&result.words, inside.width.into()).iter().zip(inside.rows()) {
        let margin = row.width.saturating_sub(to_u16(cells::width(words))) / 2;
        put(grid, split_columns(row, margin).1, words, style);
    }
}
