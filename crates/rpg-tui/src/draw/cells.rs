//! Measures, cuts and wraps text in terminal cells.

use crate::grid::grapheme_width;
use std::borrow::Cow;
use textwrap::{Options, WordSplitter};
use unicode_segmentation::UnicodeSegmentation;

/// How many bytes of these graphemes fit into `room` cells.
fn bytes_within<'a>(graphemes: impl Iterator<Item = &'a str>, room: usize) -> usize {
    let (mut cells, mut bytes) = (0, 0);
    for grapheme in graphemes {
        cells += grapheme_width(grapheme);
        if cells > room {
            break;
        }
        bytes += grapheme.len();
    }
    bytes
}

pub(super) fn width(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.graphemes(true).map(grapheme_width).sum() }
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
pub(super) fn wrap(text: &str, room: usize) -> Vec<Cow<'_, str>> {
    textwrap::wrap(text, Options::new(room).word_splitter(WordSplitter::NoHyphenation))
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
        assert_eq!(wrap("a well-known word", 8), ["a", "well-kno", "wn word"]);
        assert_eq!(wrap("", 6), [""]);
        assert_eq!(wrap("勇", 1), ["勇"]);
    }
}
