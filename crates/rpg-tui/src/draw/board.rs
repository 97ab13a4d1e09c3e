//! The position: panels side by side, and a track and the order of turns below them.

use super::paint::{BOX_ENDS, split_columns, split_rows, to_u16};
use super::{order, panel, track};
use crate::grid::{Grid, Rect};
use rpg_core::front::{Panel, View};

const MIN_PANEL_WIDTH: u16 = 20;

/// Draws in the top of an area, and gives the rows used.
pub(super) fn draw(view: &View, area: Rect, grid: &mut Grid) -> u16 {
    let track_rows = if view.track.is_some() { track::HEIGHT } else { 0 };
    let order_rows = u16::from(!view.order.is_empty());
    let shown = &view.panels[..view.panels.len().min((area.width / MIN_PANEL_WIDTH).into())];
    let room = area.height.saturating_sub(track_rows + order_rows + BOX_ENDS);
    let laid_out: Vec<_> = shown
        .iter()
        .zip(widths(shown, area.width))
        .map(|(each, width)| panel::lay_out(each, width, room))
        .collect();
    let height = laid_out.iter().map(panel::Layout::height).max().unwrap_or(0);

    let (mut rest, below) = split_rows(area, height);
    for layout in &laid_out {
        let place;
        (place, rest) = split_columns(rest, layout.width);
        layout.draw(place, grid);
    }
    let (for_track, below) = split_rows(below, track_rows);
    if let Some(track) = &view.track {
        track::draw(track, for_track, grid);
    }
    if order_rows > 0 {
        order::draw(&view.order, split_rows(below, order_rows).0, grid);
    }
    height + track_rows + order_rows
}

/// Gives each panel the least width, and shares out the rest by what each could use.
fn widths(panels: &[Panel], total: u16) -> Vec<u16> {
    let least = usize::from(MIN_PANEL_WIDTH);
    let wishes: Vec<_> = panels
        .iter()
        .enumerate()
        .map(|(index, each)| panel::wish(each, index == 0).saturating_sub(least).max(1))
        .collect();
    let mut spare = usize::from(total) - least * panels.len();
    let mut wished: usize = wishes.iter().sum();
    let share = |wish: usize| {
        let extra = spare * wish / wished;
        (spare, wished) = (spare - extra, wished - wish);
        to_u16(least + extra)
    };
    wishes.into_iter().map(share).collect()
}
