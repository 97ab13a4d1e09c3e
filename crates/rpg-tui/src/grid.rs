//! The screen as a grid of styled cells.

use anstyle::Style;
use unicode_segmentation::UnicodeSegmentation;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Rect {
    pub(crate) x: u16,
    pub(crate) y: u16,
    pub(crate) width: u16,
    pub(crate) height: u16,
}

impl Rect {
    /// What is left inside a margin of so many columns and rows on each side.
    pub(crate) fn inner(self, columns: u16, rows: u16) -> Self {
        let (width, height) = (self.width.saturating_sub(2 * columns), self.height.saturating_sub(2 * rows));
        Self { x: self.x.saturating_add(columns), y: self.y.saturating_add(rows), width, height }
    }

    pub(crate) fn rows(self) -> impl Iterator<Item = Self> {
        (0..self.height).map(move |row| Self { y: self.y + row, height: 1, ..self })
    }
}

#[derive(Clone, PartialEq)]
pub(crate) struct Cell {
    /// One grapheme, or nothing in a cell that a wide one covers.
    pub(crate) symbol: String,
    pub(crate) style: Style,
}

#[derive(Default)]
pub(crate) struct Grid {
    pub(crate) area: Rect,
    pub(crate) rows: Vec<Vec<Cell>>,
}

impl Grid {
    pub(crate) fn blank(width: u16, height: u16) -> Self {
        let row = vec![Cell { symbol: " ".into(), style: Style::new() }; width.into()];
        Self { area: Rect { width, height, ..Rect::default() }, rows: vec![row; height.into()] }
    }

    /// The cells of an area's first row, as far as they are on the screen.
    pub(crate) fn cells(&mut self, area: Rect) -> &mut [Cell] {
        let row = self.rows.get_mut(usize::from(area.y)).filter(|_| area.height > 0);
        let from_x = row.and_then(|row| row.get_mut(area.x.into()..)).unwrap_or_default();
        let width = from_x.len().min(area.width.into());
        &mut from_x[..width]
    }

    /// Writes as much as fits on an area's first row, and gives how many cells that took.
    pub(crate) fn write(&mut self, area: Rect, text: &str, style: Style) -> u16 {
        let (cells, mut used) = (self.cells(area), 0);
        for grapheme in text.graphemes(true) {
            let Some(place) = cells.get_mut(used..used + rpg_core::terminal::width(grapheme)) else { break };
            for (index, cell) in place.iter_mut().enumerate() {
                *cell = Cell { symbol: if index == 0 { grapheme.into() } else { String::new() }, style };
            }
            used += place.len();
        }
        used as u16
    }
}
