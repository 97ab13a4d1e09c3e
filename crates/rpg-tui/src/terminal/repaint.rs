//! The escape sequences that turn one frame into the next.

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::queue;
use crossterm::style::{self, Attribute, ContentStyle, PrintStyledContent};
use crossterm::terminal::{Clear, ClearType};
use ratatui_core::buffer::{Buffer, Cell};
use ratatui_core::layout::Position;
use ratatui_core::style::{Color, Modifier};
use std::io;

/// Writes only the cells that differ, unless the window has changed its size.
pub(super) fn repaint(old: &Buffer, new: &Buffer, cursor: Option<Position>) -> io::Result<Vec<u8>> {
    let (mut bytes, blank) = (Vec::new(), Buffer::empty(new.area));
    queue!(bytes, Hide)?;
    let old =
        if old.area == new.area { old } else { queue!(bytes, Clear(ClearType::All)).map(|()| &blank)? };
    // Neighbours of one style go out as one run. A wide character ends its run, since the next cell is not its neighbour.
    let follows = |(x, y, cell): &(u16, u16, &Cell), next: &(u16, u16, &Cell)| {
        (x + 1, *y, cell.style()) == (next.0, next.1, next.2.style())
    };
    for run in old.diff(new).chunk_by(follows) {
        let ((x, y, first), text) = (run[0], run.iter().map(|(.., cell)| cell.symbol()).collect::<String>());
        queue!(bytes, MoveTo(x, y), PrintStyledContent(style_of(first).apply(text)))?;
    }
    if let Some(Position { x, y }) = cursor {
        queue!(bytes, MoveTo(x, y), Show)?;
    }
    Ok(bytes)
}

fn style_of(cell: &Cell) -> ContentStyle {
    let foreground_color = match cell.fg {
        Color::Red => Some(style::Color::DarkRed),
        Color::Green => Some(style::Color::DarkGreen),
        Color::Yellow => Some(style::Color::DarkYellow),
        Color::Magenta => Some(style::Color::DarkMagenta),
        Color::Cyan => Some(style::Color::DarkCyan),
        _ => None,
    };
    let mut style = ContentStyle { foreground_color, ..ContentStyle::new() };
    for (modifier, attribute) in [
        (Modifier::BOLD, Attribute::Bold),
        (Modifier::DIM, Attribute::Dim),
        (Modifier::REVERSED, Attribute::Reverse),
    ] {
        if cell.modifier.contains(modifier) {
            style.attributes.set(attribute);
        }
    }
    style
}
