//! Lays out the screen: a title, the position, the log, what is asked, and the keys.

mod board;
mod cells;
mod flow;
mod gauge;
mod keys;
mod menu;
mod order;
mod paint;
mod panel;
mod prompt;
mod story;
mod track;

use crate::Phase;
use crate::controls::{Controls, Overlay};
use crate::grid::{Grid, Rect};
use paint::{BOLD, PLAIN, put, put_right, split_columns, split_rows};

const MIN_COLUMNS: u16 = 60;
const MIN_ROWS: u16 = 18;
/// The rows that the position leaves to the log and the menu: in the least window, and from 24 rows up.
const LOWER_ROWS: std::ops::RangeInclusive<u16> = 8..=10;
/// The least box that still shows a line of the log.
const LOG_ROWS: u16 = 3;
/// The least box for a menu under the log: three choices.
const MENU_ROWS: u16 = 5;

/// Draws everything, and gives the place of the cursor if text is being typed.
pub(crate) fn screen<M>(controls: &mut Controls<M>, grid: &mut Grid) -> Option<Rect> {
    let area = grid.area;
    if area.width < MIN_COLUMNS || area.height < MIN_ROWS {
        ask_for_room(grid);
        return None;
    }
    let (top, rest) = split_rows(area, 1);
    let (body, bottom) = split_rows(rest, rest.height - 1);
    header(controls, top.inner(1, 0), grid);
    keys::draw(controls, bottom.inner(1, 0), grid);

    let (above_field, field) = split_rows(body, body.height - prompt::FIELD_ROWS);
    if let Some(Overlay::Help(help)) = &controls.overlay {
        let page = crate::help::page(help, &controls.answer, controls.screen.can_undo);
        story::page("Help", &page, &mut controls.scroll, above_field, grid);
        return Some(prompt::field("Look at", &controls.answer, field, grid));
    }
    let body = if controls.overlay.is_some() { above_field } else { body };

    let kept = (body.height / 2 - 1).clamp(*LOWER_ROWS.start(), *LOWER_ROWS.end());
    let used = board::draw(&controls.screen.view, split_rows(body, body.height - kept).0, grid);
    let lower = split_rows(body, used).1;
    let below_log = |rows: u16| split_rows(lower, lower.height.saturating_sub(rows).max(LOG_ROWS));
    let (log, cursor) = match &controls.screen.phase {
        Phase::Asking(question) => {
            let (log, field) = below_log(prompt::FIELD_ROWS);
            (log, Some(prompt::field(question, &controls.answer, field, grid)))
        }
        Phase::Choosing(top) => {
            let open = controls.picker.open_menu(top);
            let height = menu::height(open, lower.width);
            let (log, place) = match menu::width_beside_log(open, lower.width) {
                // A hint is a table, which needs the whole width.
                _ if controls.hint.is_shown => below_log(height.min(lower.height * 2 / 5).max(MENU_ROWS)),
                Some(width) => split_columns(lower, lower.width - width),
                None => below_log(height.min(lower.height * 3 / 5).max(MENU_ROWS)),
            };
            menu::draw(open, &controls.picker, place, grid);
            (log, None)
        }
        Phase::Ended(result) => {
            let (log, banner) = below_log(prompt::banner_height(result, lower.width));
            prompt::banner(result, banner, grid);
            (log, None)
        }
        _ => (lower, None),
    };
    if controls.hint.is_shown {
        story::hint(controls.hint.text.as_ref(), &mut controls.scroll, log, grid);
    } else {
        story::log(&controls.log, &mut controls.scroll, log, grid);
    }
    if controls.overlay.is_some() {
        return Some(prompt::field("Your move, by its name", &controls.answer, field, grid));
    }
    cursor
}

fn header<M>(controls: &Controls<M>, area: Rect, grid: &mut Grid) {
    let pace = match (controls.pace.paused, controls.pace.moves_a_second()) {
        (true, speed) => format!("paused ({speed}/s)"),
        (false, speed) => format!("playing ({speed}/s)"),
    };
    let progress = match controls.screen.phase {
        Phase::Watching => format!("  {pace}"),
        Phase::Replaying { position, last, .. } => format!("  step {position} of {last}, {pace}"),
        _ => String::new(),
    };
    let rest = put(grid, area, &controls.screen.title, BOLD);
    let rest = put(grid, rest, &progress, PLAIN);
    put_right(grid, split_columns(rest, 2).1, &controls.screen.status, PLAIN);
}

fn ask_for_room(grid: &mut Grid) {
    let area = grid.area;
    let plea = format!("Too small. Make the window at least {MIN_COLUMNS}x{MIN_ROWS}. Ctrl-C quits.");
    for (words, row) in cells::wrap(&plea, area.width.into()).iter().zip(area.rows()) {
        put(grid, row, words, PLAIN);
    }
}
