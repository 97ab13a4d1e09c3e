//! Columns that line up in a terminal, and bars.

use crate::document::{Bar, Column, Table};
use rpg_core::front::{Text, Tone, printable};
use rpg_core::terminal::{self, head, tail};

/// A line of this width fits any terminal, also inside the frame of a full screen.
pub(crate) const WIDTH: usize = 78;

/// Writes a table, indented by two. A column with nothing in it takes no room.
pub(crate) fn write_table(table: &Table, text: &mut Text) {
    let fit = |(cell, column): (&String, &Column)| match *column {
        Column::Label(width) => shorten(cell, width),
        Column::Left | Column::Right => printable(cell),
    };
    let header = table.header.iter().map(|titles| (Tone::Faint, titles, None));
    let rows = header.chain(table.rows.iter().map(|row| (row.tone, &row.cells, row.bar)));
    let mut widths = vec![0; table.columns.len()];
    for (_, cells, _) in rows.clone() {
        for (cell, width) in cells.iter().zip(&table.columns).map(fit).zip(&mut widths) {
            *width = terminal::width(&cell).max(*width);
        }
    }
    for (tone, cells, drawn) in rows {
        let columns = cells.iter().zip(&table.columns).zip(&widths).filter(|(_, width)| **width > 0);
        let padded = columns.map(|((cell, column), &width)| pad(&fit((cell, column)), width, *column));
        let line: String = padded
            .chain(drawn.map(|drawn| match drawn {
                Bar::Share(share) => bar(share, table.bar_width),
                Bar::Change { value, .. } => change_bar(value, table.bar_width / 2),
            }))
            .flat_map(|cell| ["  ".into(), cell])
            .collect();
        text.say(tone, line.trim_end());
    }
}

/// The cells that the widest of these takes.
pub(crate) fn widest<C: AsRef<str>>(cells: impl IntoIterator<Item = C>) -> usize {
    cells.into_iter().map(|cell| terminal::width(cell.as_ref())).max().unwrap_or(0)
}

/// Fills up to `width` cells with spaces.
pub(crate) fn pad(cell: &str, width: usize, column: Column) -> String {
    let gap = " ".repeat(width.saturating_sub(terminal::width(cell)));
    match column {
        Column::Left | Column::Label(_) => format!("{cell}{gap}"),
        Column::Right => format!("{gap}{cell}"),
    }
}

/// Shortens to `width` cells by cutting out the middle, since labels often differ only in their ends.
pub(crate) fn shorten(words: &str, width: usize) -> String {
    let words = printable(words);
    if terminal::width(&words) <= width {
        return words;
    }
    format!("{}…{}", head(&words, width / 2), tail(&words, (width - width / 2).saturating_sub(1)))
}

/// A bar for a share of `width` cells, in eighths of a cell. Any share above 0 shows.
pub(crate) fn bar(share: f64, width: usize) -> String {
    const PARTS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = ((share.clamp(0.0, 1.0) * (width * 8) as f64).round() as usize).max((share > 0.0).into());
    "█".repeat(eighths / 8) + PARTS[eighths % 8]
}

/// A bar to the left or the right of a middle line, each side `width` cells wide.
fn change_bar(change: f64, width: usize) -> String {
    let halves = (change.abs().min(1.0) * (2 * width) as f64).round() as usize;
    let (whole, is_odd) = ("█".repeat(halves / 2), halves % 2);
    if change < 0.0 {
        format!("{:>width$}│", "▐".repeat(is_odd) + &whole)
    } else {
        format!("{:width$}│{whole}{}", "", "▌".repeat(is_odd))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_and_combining_names_line_up() {
        let mut table = Table::new([Column::Left, Column::Right]);
        table.row(Tone::Plain, ["勇者", "5%"]);
        table.row(Tone::Plain, ["Zoe\u{308}", "15%"]);
        let mut text = Text::default();
        write_table(&table, &mut text);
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
