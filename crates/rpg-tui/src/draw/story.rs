//! The log, and the hint and the help that can take its place.

use super::cells;
use super::paint::{self, FAINT, PLAIN, put};
use crate::Log;
use crate::controls::Scroll;
use crate::grid::{Grid, Rect};
use rpg_core::front::Text;

impl Scroll {
    /// Fits the scroll to `total` rows in a window of `height`.
    fn settle(&mut self, total: usize, height: usize) {
        self.rows = self.rows.min(total.saturating_sub(height));
        self.page = height.saturating_sub(1).max(1);
    }
}

pub(super) fn log(log: &Log, scroll: &mut Scroll, area: Rect, grid: &mut Grid) {
    let inside = paint::boxed(grid, area, "Log", FAINT);
    let height = usize::from(inside.height);
    let rows = log.newest_first().flat_map(|(line, is_fresh)| {
        let wrapped = cells::wrap(&line.words, inside.width.into());
        wrapped.into_iter().rev().map(move |words| (words, line.tone, is_fresh))
    });
    let rows: Vec<_> = rows.take(scroll.rows + height).collect();
    scroll.settle(rows.len(), height);
    for (&(ref words, tone, is_fresh), place) in rows[scroll.rows..].iter().rev().zip(inside.rows()) {
        put(grid, place, words, paint::style(tone));
        if is_fresh {
            put(grid, Rect { x: area.x, ..place }, "┃", PLAIN);
        }
    }
    if scroll.rows > 0 {
        paint::footnote(grid, area, &format!("↓ {} more", scroll.rows));
    }
}

pub(super) fn hint(text: Option<&Text>, scroll: &mut Scroll, area: Rect, grid: &mut Grid) {
    let mut waiting = Text::default();
    waiting.plain("Thinking… You can play on.");
    page("Hint", text.unwrap_or(&waiting), scroll, area, grid);
}

/// A text that is read from its top.
pub(super) fn page(title: &str, text: &Text, scroll: &mut Scroll, area: Rect, grid: &mut Grid) {
    let inside = paint::boxed(grid, area, title, PLAIN);
    let rows = text.lines().iter().flat_map(|line| {
        cells::wrap(&line.words, inside.width.into()).into_iter().map(|words| (words, line.tone))
    });
    let (rows, height) = (rows.collect::<Vec<_>>(), usize::from(inside.height));
    scroll.settle(rows.len(), height);
    for (&(ref words, tone), place) in rows[scroll.rows..].iter().zip(inside.rows()) {
        put(grid, place, words, paint::style(tone));
    }
    if let below @ 1.. = rows.len().saturating_sub(scroll.rows + height) {
        paint::footnote(grid, area, &format!("↓ {below} more: PgDn"));
    }
}
