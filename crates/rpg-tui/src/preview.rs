//! Plays a stage with no terminal, for tests.

use crate::controls::Controls;
use crate::grid::Grid;
use crate::key::Key;
use crate::{Error, Stage, draw};
use std::fmt;

/// A [`Stage`] driven by scripted keys and drawn as plain text, just as [`run`](crate::run) would draw it.
///
/// No time passes, so a watched game moves only by its step key, and a hint is ready at once.
pub struct Preview<'a, S: Stage + ?Sized> {
    stage: &'a mut S,
    controls: Controls<S::Move>,
}

impl<'a, S: Stage + ?Sized> Preview<'a, S> {
    /// Opens the stage's first screen.
    ///
    /// # Errors
    /// The stage failed.
    pub fn new(stage: &'a mut S) -> Result<Self, Error> {
        Ok(Self { controls: Controls::open(stage)?, stage })
    }

    /// Presses keys in order, and none after one that quits.
    ///
    /// Each character is a key, except for these names: `<enter>`, `<esc>`, `<backspace>`, `<up>`, `<down>`,
    /// `<left>`, `<right>`, `<home>`, `<end>`, `<pgup>`, `<pgdn>`, `<ctrl-c>` and `<ctrl-u>`. A page is as
    /// long as it was in the last [`text`](Self::text).
    ///
    /// # Errors
    /// The stage failed.
    pub fn press(&mut self, mut keys: &str) -> Result<(), Error> {
        while let Some((key, rest)) = Key::next_in(keys).filter(|_| !self.has_quit()) {
            self.controls.press(self.stage, key)?;
            if let Some(job) = self.controls.hint_job(self.stage) {
                self.controls.hint.finish(job());
            }
            keys = rest;
        }
        Ok(())
    }

    /// Whether the player has left.
    pub fn has_quit(&self) -> bool {
        self.controls.has_quit
    }

    /// The screen at this size: a line for each row, without its trailing spaces.
    pub fn text(&mut self, columns: u16, rows: u16) -> String {
        let mut grid = Grid::blank(columns, rows);
        draw::screen(&mut self.controls, &mut grid);
        let lines =
            grid.rows.iter().map(|row| row.iter().map(|cell| cell.symbol.as_str()).collect::<String>());
        lines.map(|line| format!("{}\n", line.trim_end_matches(' '))).collect()
    }
}

impl<S: Stage + ?Sized> fmt::Debug for Preview<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Preview").field("has_quit", &self.has_quit()).finish_non_exhaustive()
    }
}
