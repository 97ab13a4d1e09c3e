//! The open menu.

use super::cells;
use super::paint::{self, BOLD, BOX_ENDS, BOX_SIDES, FAINT, PLAIN, put, split_rows, to_u16};
use crate::grid::{Grid, Rect};
use crate::picker::Picker;
use rpg_core::front::Menu;
use std::borrow::Cow;

/// A menu beside the log keeps at least this width, so that it stays put from question to question.
const SIDE_WIDTH: u16 = 32;
/// The width that the log beside it needs.
const LOG_WIDTH: u16 = 40;

/// The width of the pointer and the key that come before each label.
fn indent<M>(menu: &Menu<M>) -> usize {
    4 + menu.choices.iter().map(|choice| cells::width(&choice.key)).max().unwrap_or(0)
}

/// The menu's width, if the window is wide enough for it to stand beside the log.
pub(super) fn width_beside_log<M>(menu: &Menu<M>, total: u16) -> Option<u16> {
    let labels = menu.choices.iter().map(|choice| cells::width(&choice.label)).max().unwrap_or(0);
    let wish = to_u16(indent(menu) + labels + usize::from(BOX_SIDES));
    (total >= SIDE_WIDTH + LOG_WIDTH).then(|| wish.clamp(SIDE_WIDTH, total / 2))
}

pub(super) fn height<M>(menu: &Menu<M>, width: u16) -> u16 {
    let room = width.saturating_sub(BOX_SIDES).into();
    to_u16(question_rows(menu, room).len() + choice_rows(menu, room).len() + usize::from(BOX_ENDS))
}

/// The question, unless it fits in the title.
fn question_rows<M>(menu: &Menu<M>, room: usize) -> Vec<Cow<'_, str>> {
    let question = menu.question.as_deref().filter(|question| cells::width(question) > room);
    question.map_or_else(Vec::new, |question| cells::wrap(question, room))
}

struct ChoiceRow<'a> {
    index: usize,
    /// Only a choice's first row has its key.
    key: Option<&'a str>,
    words: Cow<'a, str>,
}

fn choice_rows<M>(menu: &Menu<M>, room: usize) -> Vec<ChoiceRow<'_>> {
    let room = room.saturating_sub(indent(menu));
    let rows = menu.choices.iter().enumerate().flat_map(|(index, choice)| {
        let parts = cells::wrap(&choice.label, room).into_iter().enumerate();
        parts.map(move |(part, words)| ChoiceRow {
            index,
            key: (part == 0).then_some(choice.key.as_str()),
            words,
        })
    });
    rows.collect()
}

pub(super) fn draw<M>(menu: &Menu<M>, picker: &Picker, area: Rect, grid: &mut Grid) {
    let room = area.width.saturating_sub(BOX_SIDES).into();
    let mut question = question_rows(menu, room);
    // The choices come first. A question with no room is cut to fit the title.
    if question.len() + menu.choices.len().min(3) + usize::from(BOX_ENDS) > area.height.into() {
        question.clear();
    }
    let title = menu.question.as_deref().filter(|_| question.is_empty());
    let inside = paint::boxed(grid, area, title.unwrap_or("Your move"), PLAIN);
    let (above, list) = split_rows(inside, to_u16(question.len()));
    for (words, row) in question.iter().zip(above.rows()) {
        put(grid, row, words, BOLD);
    }

    let (rows, height, key_width) = (choice_rows(menu, room), usize::from(list.height), indent(menu) - 4);
    let selected = rows.iter().position(|row| row.index == picker.selected).unwrap_or(0);
    let first = selected.saturating_sub(height.saturating_sub(1) / 2).min(rows.len().saturating_sub(height));
    for (row, place) in rows[first..].iter().zip(list.rows()) {
        let is_selected = row.index == picker.selected;
        let pointer = if is_selected && row.key.is_some() { '▶' } else { ' ' };
        let key = row.key.map_or_else(String::new, |key| format!("{key}."));
        let padding = " ".repeat((key_width + 1).saturating_sub(cells::width(&key)));
        let style = if menu.choices[row.index].available { PLAIN } else { FAINT };
        put(grid, place, &format!("{pointer} {padding}{key} {}", row.words), style);
        if is_selected {
            grid.cells(place).iter_mut().for_each(|cell| cell.style = cell.style.invert());
        }
    }
    if !picker.typed.is_empty() {
        paint::footnote(grid, area, &format!("{}_ type on, or Enter", picker.typed));
    } else if rows.len() > height {
        paint::footnote(grid, area, &format!("↑↓ {} of {}", picker.selected + 1, menu.choices.len()));
    }
}
