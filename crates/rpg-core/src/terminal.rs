//! What line mode, reports and the full screen share: text measured in a terminal's cells, and the colours of tones.

use crate::front::Tone;
use anstyle::{AnsiColor, Style};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// Whether the terminal cannot move its cursor.
pub fn is_dumb() -> bool {
    std::env::var_os("TERM").is_some_and(|name| name == "dumb")
}

/// How a tone looks. Only the basic palette is used, and never a background.
pub fn style(tone: Tone) -> Style {
    match tone {
        Tone::Plain | Tone::Story => Style::new(),
        Tone::Heading => Style::new().bold(),
        Tone::Good => AnsiColor::Green.on_default(),
        Tone::Bad => AnsiColor::Red.on_default(),
        // Yellow text is lost on a light theme, and blue on a dark one.
        Tone::Notice => AnsiColor::Magenta.on_default(),
        Tone::Faint => Style::new().dimmed(),
    }
}

/// How many cells a text takes.
pub fn width(text: &str) -> usize {
    // Terminals give a cell to the sound marks of half-width katakana, which Unicode counts as combining.
    let cells = |grapheme: &str| grapheme.width() + grapheme.matches(['\u{ff9e}', '\u{ff9f}']).count();
    text.graphemes(true).filter(|grapheme| !grapheme.contains(char::is_control)).map(cells).sum()
}

/// As much of the start as fits into `room` cells.
pub fn head(text: &str, room: usize) -> &str {
    &text[..bytes_within(text.graphemes(true), room)]
}

/// As much of the end as fits into `room` cells.
pub fn tail(text: &str, room: usize) -> &str {
    &text[text.len() - bytes_within(text.graphemes(true).rev(), room)..]
}

fn bytes_within<'a>(graphemes: impl Iterator<Item = &'a str>, mut room: usize) -> usize {
    let fits = |grapheme: &&str| room.checked_sub(width(grapheme)).map(|left| room = left).is_some();
    graphemes.take_while(fits).map(str::len).sum()
}
