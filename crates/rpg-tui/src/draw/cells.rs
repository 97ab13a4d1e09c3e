//! Measures, cuts and wraps text in terminal cells.

use rpg_core::terminal::head;
pub(super) use rpg_core::terminal::{tail, width};
use std::borrow::Cow;
use textwrap::{Options, WordSplitter};

/// The text, or its start and an ellipsis.
pub(super) fn cut(text: &str, room: usize) -> String {
    match room.checked_sub(1) {
        _ if width(text) <= room => text.to_owned(),
        Some(room) => format!("{}…", head(text, room)),
        None => String::new(),
    }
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
