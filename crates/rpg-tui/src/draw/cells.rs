//! Measures, cuts and wraps text in terminal cells.

use ratatui::buffer::CellWidth;
use unicode_segmentation::UnicodeSegmentation;

fn grapheme_width(grapheme: &str) -> usize {
    if grapheme.contains(char::is_control) { 0 } else { grapheme.cell_width().into() }
}

pub(super) fn width(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.graphemes(true).map(grapheme_width).sum() }
}

/// The bytes that these graphemes take, for as many as fit in `room` cells.
fn bytes_within<'a>(graphemes: impl Iterator<Item = &'a str>, mut room: usize) -> usize {
    let fitting = graphemes.map_while(|grapheme| {
        room = room.checked_sub(grapheme_width(grapheme))?;
        Some(grapheme.len())
    });
    fitting.sum()
}

/// The text, or its start and an ellipsis.
pub(super) fn cut(text: &str, room: usize) -> String {
    match room.checked_sub(1) {
        _ if width(text) <= room => text.to_owned(),
        Some(room) => format!("{}…", &text[..bytes_within(text.graphemes(true), room)]),
        None => String::new(),
    }
}

/// As much of the end as fits.
pub(super) fn tail(text: &str, room: usize) -> &str {
    &text[text.len() - bytes_within(text.graphemes(true).rev(), room)..]
}

/// Breaks text into at least one row, at spaces where it can.
pub(super) fn wrap(mut text: &str, room: usize) -> Vec<&str> {
    let mut rows = Vec::new();
    while width(text) > room {
        let end = bytes_within(text.graphemes(true), room);
        if end == 0 {
            break;
        }
        let space = if text[end..].starts_with(' ') { Some(end) } else { text[..end].rfind(' ') };
        let (row, rest) = text.split_at(space.filter(|&at| !text[..at].trim().is_empty()).unwrap_or(end));
        rows.push(row.trim_end());
        text = rest.trim_start();
    }
    if !text.is_empty() || rows.is_empty() {
        rows.push(text);
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_and_combining_characters_are_never_split() {
        assert_eq!(width("勇者Zoe\u{308}"), 7);
        assert_eq!(cut("勇者勇者", 6), "勇者…");
        assert_eq!(cut("e\u{301}e\u{301}e\u{301}", 2), "e\u{301}…");
        assert_eq!(tail("勇者x", 4), "者x");
        assert_eq!(wrap("勇者勇者", 5), ["勇者", "勇者"]);
    }

    #[test]
    fn rows_break_at_spaces() {
        assert_eq!(wrap("one two three", 7), ["one two", "three"]);
        assert_eq!(wrap("  abcdefgh", 6), ["  abcd", "efgh"]);
        assert_eq!(wrap("", 6), [""]);
        assert_eq!(wrap("勇", 1), ["勇"]);
    }
}
