//! Styles, boxes and rows of text.

use super::cells;
use super::flow::Span;
use crate::grid::{Grid, Rect};
use anstyle::Style;
use rpg_core::front::printable;
pub(super) use rpg_core::terminal::style;

pub(super) const PLAIN: Style = Style::new();
pub(super) const BOLD: Style = Style::new().bold();
pub(super) const FAINT: Style = Style::new().dimmed();

/// The cells that a box's border and padding take from its width.
pub(super) const BOX_SIDES: u16 = 4;
/// The rows that its border takes from its height.
pub(super) const BOX_ENDS: u16 = 2;

pub(super) fn to_u16(count: usize) -> u16 {
    count.try_into().unwrap_or(u16::MAX)
}

/// Cuts an area into its first `rows` rows and the rest.
pub(super) fn split_rows(area: Rect, rows: u16) -> (Rect, Rect) {
    let height = rows.min(area.height);
    (Rect { height, ..area }, Rect { y: area.y + height, height: area.height - height, ..area })
}

/// Cuts an area into its first `columns` columns and the rest.
pub(super) fn split_columns(area: Rect, columns: u16) -> (Rect, Rect) {
    let width = columns.min(area.width);
    (Rect { width, ..area }, Rect { x: area.x + width, width: area.width - width, ..area })
}

/// Writes on the first row of an area, cut to fit, and gives what is left of the area.
pub(super) fn put(grid: &mut Grid, area: Rect, text: &str, style: Style) -> Rect {
    split_columns(area, grid.write(area, &cells::cut(&printable(text), area.width.into()), style)).1
}

pub(super) fn put_spans(grid: &mut Grid, area: Rect, spans: &[Span]) {
    spans.iter().fold(area, |rest, span| put(grid, rest, &span.content, span.style));
}

/// Writes at the right end of an area's first row.
pub(super) fn put_right(grid: &mut Grid, area: Rect, text: &str, style: Style) {
    put(grid, split_columns(area, area.width.saturating_sub(to_u16(cells::width(text)))).1, text, style);
}

/// Draws a box with a title, and gives the room inside.
pub(super) fn boxed(grid: &mut Grid, area: Rect, title: &str, border: Style) -> Rect {
    let line = "─".repeat(area.width.saturating_sub(2).into());
    for row in area.rows() {
        if row.y == area.y {
            put(grid, row, &format!("╭{line}╮"), border);
        } else if row.y + 1 == area.y + area.height {
            put(grid, row, &format!("╰{line}╯"), border);
        } else {
            put(grid, row, "│", border);
            put_right(grid, row, "│", border);
        }
    }
    if !title.is_empty() {
        let title = format!(" {} ", cells::cut(title, area.width.saturating_sub(BOX_SIDES).into()));
        put(grid, area.inner(1, 0), &title, BOLD);
    }
    area.inner(BOX_SIDES / 2, BOX_ENDS / 2)
}

/// Writes a remark into the bottom border of a box.
pub(super) fn footnote(grid: &mut Grid, area: Rect, text: &str) {
    let border = split_rows(area, area.height.saturating_sub(1)).1.inner(1, 0);
    put_right(grid, border, &format!(" {text} "), PLAIN);
}
