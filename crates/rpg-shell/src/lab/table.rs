//! Columns that line up, and bars.

use rpg_core::front::{Text, Tone, printable};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// The cells of a line that fits any terminal, and a full screen's frame.
pub(super) const WIDTH: usize = 78;

/// Which side of its column a cell keeps to.
#[derive(Clone, Copy, Debug)]
pub(super) enum Align {
    Left,
    Right,
}

/// Rows of cells, indented by two.
#[derive(Debug)]
pub(super) struct Table {
    columns: Vec<Align>,
    rows: Vec<(Tone, Vec<String>)>,
}

impl Table {
    pub(super) fn new(columns: impl Into<Vec<Align>>) -> Self {
        Self { columns: columns.into(), rows: Vec::new() }
    }

    pub(super) fn row<C: AsRef<str>>(&mut self, tone: Tone, cells: impl IntoIterator<Item = C>) {
        self.rows.push((tone, cells.into_iter().map(|cell| printable(cell.as_ref())).collect()));
    }

    pub(super) fn write(&self, text: &mut Text) {
        let widths: Vec<_> = (0..self.columns.len())
            .map(|column| widest(self.rows.iter().filter_map(|(_, cells)| cells.get(column))))
            .collect();
        for (tone, cells) in &self.rows {
            let mut line = String::new();
            for ((cell, &align), &width) in cells.iter().zip(&self.columns).zip(&widths) {
                if width > 0 {
                    line.push_str("  ");
                    line.push_str(&pad(cell, width, align));
                }
            }
            text.say(*tone, line.trim_end());
        }
    }
}

/// Lists items on as few indented lines as they fit on.
pub(super) fn wrap<'a>(items: impl Iterator<Item = &'a str>, text: &mut Text) {
    let mut line = String::new();
    for item in items {
        if !line.is_empty() && line.width() + item.width() + 5 > WIDTH {
            text.plain(format_args!("  {},", std::mem::take(&mut line)));
        }
        line += if line.is_empty() { "" } else { ", " };
        line += item;
    }
    text.plain(format_args!("  {line}"));
}

/// The cells that the widest of these takes.
pub(super) fn widest<C: AsRef<str>>(cells: impl IntoIterator<Item = C>) -> usize {
    cells.into_iter().map(|cell| cell.as_ref().width()).max().unwrap_or(0)
}

/// Fills up to `width` cells with spaces.
pub(super) fn pad(cell: &str, width: usize, align: Align) -> String {
    let gap = " ".repeat(width.saturating_sub(cell.width()));
    match align {
        Align::Left => format!("{cell}{gap}"),
        Align::Right => format!("{gap}{cell}"),
    }
}

/// Shortens to `width` cells by cutting out the middle, since labels often differ only in their ends.
pub(super) fn shorten(words: &str, width: usize) -> String {
    fn fitting(characters: impl Iterator<Item = char>, mut room: usize) -> usize {
        let fits = |character: &char| {
            room.checked_sub(character.width().unwrap_or(0)).map(|left| room = left).is_some()
        };
        characters.take_while(fits).map(char::len_utf8).sum()
    }
    let words = printable(words);
    if words.width() <= width {
        return words;
    }
    let head = fitting(words.chars(), width / 2);
    let tail = fitting(words.chars().rev(), width.saturating_sub(width / 2 + 1));
    format!("{}…{}", &words[..head], &words[words.len() - tail..])
}

/// A bar for a share of `width` cells, in eighths of a cell. Any share above 0 shows.
pub(super) fn bar(share: f64, width: usize) -> String {
    const PARTS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = ((share.clamp(0.0, 1.0) * (width * 8) as f64).round() as usize).max((share > 0.0).into());
    "█".repeat(eighths / 8) + PARTS[eighths % 8]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_and_combining_names_line_up() {
        let mut table = Table::new([Align::Left, Align::Right]);
        table.row(Tone::Plain, ["勇者", "5%"]);
        table.row(Tone::Plain, ["Zoe\u{308}", "15%"]);
        let mut text = Text::default();
        table.write(&mut text);
        assert_eq!(text.to_string(), "  勇者   5%\n  Zoe\u{308}   15%\n");
    }

    #[test]
    fn a_long_label_keeps_both_ends() {
        assert_eq!(shorten("attack the wolf 2", 11), "attac…olf 2");
        assert_eq!(shorten("勇者勇者勇者 2", 8), "勇者… 2");
        assert_eq!(shorten("short", 5), "short");
    }

    #[test]
    fn a_bar_shows_the_smallest_share() {
        assert_eq!([bar(0.0, 4), bar(1e-9, 4), bar(0.625, 4), bar(1.0, 4)], ["", "▏", "██▌", "████"]);
    }
}
