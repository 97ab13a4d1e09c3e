//! A row of positions, which scrolls to keep the token in sight.

use super::paint::{self, BOLD, BOX_ENDS, FAINT, PLAIN, put, split_columns, split_rows, to_u16};
use crate::grid::{Grid, Rect};
use anstyle::AnsiColor;
use rpg_core::front::Track;

pub(super) const HEIGHT: u16 = 2 + BOX_ENDS;
const MAX_STRIDE: u32 = 8;

pub(super) fn draw(track: &Track, area: Rect, grid: &mut Grid) {
    let title = format!("{}: {} of {}", track.title, track.position, track.length);
    let inside = paint::boxed(grid, area, &title, FAINT);
    let digits = track.length.checked_ilog10().unwrap_or(0) + 1;
    // Each end keeps two cells for the sign that the track goes on.
    let room = u32::from(inside.width.saturating_sub(4));
    let stride = (room / track.length.max(1)).min(MAX_STRIDE).max(digits + 1);
    let count = (room / stride).min(track.length);
    let skipped = track.position.saturating_sub(count / 2 + 1).min(track.length - count);

    let mut rest = put(grid, inside, if skipped > 0 { "… " } else { "  " }, PLAIN);
    for position in (0..count).map(|index| skipped + index + 1) {
        let place;
        (place, rest) = split_columns(rest, to_u16(stride as usize));
        let is_here = position == track.position;
        let after = match position {
            _ if is_here => put(grid, place, "X", BOLD.invert()),
            _ if position == track.length => put(grid, place, "◆", AnsiColor::Green.on_default()),
            _ => put(grid, place, "○", PLAIN),
        };
        if position < track.length {
            let (line, style) = if position < track.position { ("━", PLAIN) } else { ("─", FAINT) };
            put(grid, after, &line.repeat(after.width.into()), style);
        }
        put(grid, split_rows(place, 1).1, &position.to_string(), if is_here { BOLD } else { FAINT });
    }
    if skipped + count < track.length {
        put(grid, rest, " …", PLAIN);
    }
}
