//! Styles, boxes and rows of text. Only the basic palette is used, and never a background.

use super::cells;
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::{Margin, Rect};
use ratatui_core::style::Style;
use ratatui_core::text::Span;
use rpg_core::front::{Tone, printable};

pub(super) const PLAIN: Style = Style::new();
pub(super) const BOLD: Style = Style::new().bold();
pub(super) const FAINT: Style = Style::new().dim();

/// The cells that a box's border and padding take from its width.
pub(super) const BOX_SIDES: u16 = 4;
/// The rows that its border takes from its height.
pub(super) const BOX_ENDS: u16 = 2;

pub(super) fn style(tone: Tone) -> Style {
    match tone {
        Tone::Heading => BOLD,
        Tone::Good => PLAIN.green(),
        Tone::Bad => PLAIN.red(),
        // Yellow text is lost on a light theme, and blue on a dark one.
        Tone::Notice => PLAIN.magenta(),
        Tone::Faint => FAINT,
        _ => PLAIN,
    }
}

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
pub(super) fn put(buffer: &mut Buffer, area: Rect, text: &str, style: Style) -> Rect {
    if area.is_empty() {
        return area;
    }
    let (end, _) = buffer.set_stringn(
        area.x,
        area.y,
        cells::cut(&printable(text), area.width.into()),
        area.width.into(),
        style,
    );
    split_columns(area, end - area.x).1
}

pub(super) fn put_spans(buffer: &mut Buffer, area: Rect, spans: &[Span<'_>]) {
    spans.iter().fold(area, |rest, span| put(buffer, rest, &span.content, span.style));
}

/// Writes at the right end of an area's first row.
pub(super) fn put_right(buffer: &mut Buffer, area: Rect, text: &str, style: Style) {
    put(buffer, split_columns(area, area.width.saturating_sub(to_u16(cells::width(text)))).1, text, style);
}

/// Draws a box with a title, and gives the room inside.
pub(super) fn boxed(buffer: &mut Buffer, area: Rect, title: &str, border: Style) -> Rect {
    let line = "─".repeat(area.width.saturating_sub(2).into());
    for row in area.rows() {
        if row.y == area.y {
            put(buffer, row, &format!("╭{line}╮"), border);
        } else if row.bottom() == area.bottom() {
            put(buffer, row, &format!("╰{line}╯"), border);
        } else {
            put(buffer, row, "│", border);
            put_right(buffer, row, "│", border);
        }
    }
    if !title.is_empty() {
        let title = format!(" {} ", cells::cut(title, area.width.saturating_sub(BOX_SIDES).into()));
        put(buffer, area.inner(Margin::new(1, 0)), &title, BOLD.not_dim());
    }
    area.inner(Margin::new(BOX_SIDES / 2, BOX_ENDS / 2))
}

/// Writes a remark into the bottom border of a box.
pub(super) fn footnote(buffer: &mut Buffer, area: Rect, text: &str) {
    let border = split_rows(area, area.height.saturating_sub(1)).1.inner(Margin::new(1, 0));
    put_right(buffer, border, &format!(" {text} "), PLAIN.not_dim());
}
