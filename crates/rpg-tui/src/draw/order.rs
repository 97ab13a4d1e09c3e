//! The order of turns, on one line.

use super::cells;
use super::paint::{BOLD, FAINT, PLAIN, put};
use crate::grid::{Grid, Rect};
use rpg_core::front::{OrderSlot, printable};

const TITLE: &str = " Order:";
const GAP: &str = "  ";
const POINTER: &str = "▶ ";

/// Where room is short, the turns that are over make way for those to come.
pub(super) fn draw(order: &[OrderSlot], area: Rect, grid: &mut Grid) {
    let width = |turn: &OrderSlot| GAP.len() + cells::width(&printable(&turn.name));
    let mut wanted = TITLE.len() + cells::width(POINTER) + order.iter().map(width).sum::<usize>();
    let mut rest = put(grid, area, TITLE, FAINT);
    for turn in order {
        if turn.done && wanted > area.width.into() {
            wanted -= width(turn);
            continue;
        }
        let (pointer, style) = match turn {
            OrderSlot { active: true, .. } => (POINTER, BOLD),
            OrderSlot { done: true, .. } => ("", FAINT),
            _ => ("", PLAIN),
        };
        rest = put(grid, rest, &format!("{GAP}{pointer}{}", turn.name), style);
    }
}
