//! One panel: a column of names, each followed by its bars and marks.

use super::cells;
use super::paint::{self, BOLD, BOX_ENDS, BOX_SIDES, FAINT, PLAIN, to_u16};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;
use rpg_core::front::{Gauge, Panel, Row, printable};

const POINTER: &str = "▶ ";
const POINTER_WIDTH: usize = 2;
const SHORT_BAR: usize = 5;
const LONG_BAR: usize = 20;
/// Room that bars leave for marks, whether or not there are any now, so that bars keep their length.
const MARK_ROOM: usize = 18;
/// The width that names keep when room is short.
const NAME_ROOM: usize = 12;

type Spans = Vec<Span<'static>>;

/// A panel's lines, fitted to a width.
pub(super) struct Layout<'a> {
    title: &'a str,
    pub(super) width: u16,
    lines: Vec<Spans>,
    /// How many rows are left out.
    hidden: usize,
}

/// The widths that make rows line up.
struct Columns {
    name: usize,
    label: usize,
    bar: usize,
    figures: usize,
    /// All that is right of the names.
    rest: usize,
}

/// The width that a panel could use. It does not follow the marks, so the borders stay put from move to move.
pub(super) fn wish(panel: &Panel, is_first: bool) -> usize {
    let columns = Columns::natural(panel);
    // The first panel is the player's side. Rows with several gauges are tall, so they need less width.
    let gauges = panel.rows.iter().map(|row| row.gauges.len()).fold(1, usize::max);
    let marks = if is_first { MARK_ROOM / gauges } else { 0 };
    usize::from(BOX_SIDES) + POINTER_WIDTH + columns.name.min(2 * NAME_ROOM) + columns.gauge() + marks
}

/// Rows take more than one line if they need to and there is room. Otherwise they are cut, then left out.
pub(super) fn lay_out(panel: &Panel, width: u16, max_lines: u16) -> Layout<'_> {
    let max_lines = usize::from(max_lines);
    let active = panel.rows.iter().position(|row| row.active).unwrap_or(0);
    let rows = &panel.rows[(active + 1).saturating_sub(max_lines).min(active)..];
    let rows = &rows[..rows.len().min(max_lines)];

    let mut columns = Columns::fitted(panel, width.saturating_sub(BOX_SIDES).into());
    let mut lines: Vec<_> = rows.iter().flat_map(|row| columns.lines(row, columns.rest)).collect();
    if lines.len() > max_lines {
        columns.bar = columns.bar.min(SHORT_BAR);
        lines = rows.iter().flat_map(|row| columns.lines(row, usize::MAX)).collect();
    }
    Layout {
        title: &panel.title,
        width,
        lines,
        hidden: (panel.rows.len() - rows.len()).saturating_add(panel.more),
    }
}

impl Layout<'_> {
    pub(super) fn height(&self) -> u16 {
        to_u16(self.lines.len()) + BOX_ENDS
    }

    pub(super) fn draw(&self, area: Rect, buffer: &mut Buffer) {
        let inside = paint::boxed(buffer, area, self.title, FAINT);
        self.lines.iter().zip(inside.rows()).for_each(|(line, row)| paint::put_spans(buffer, row, line));
        if self.hidden > 0 {
            paint::footnote(buffer, area, &format!("and {} more", self.hidden));
        }
    }
}

impl Columns {
    fn natural(panel: &Panel) -> Self {
        let widest = |measure: fn(&Gauge) -> usize| {
            panel.rows.iter().flat_map(|row| &row.gauges).map(measure).max().unwrap_or(0)
        };
        Self {
            name: panel.rows.iter().map(|row| cells::width(&printable(&row.name))).max().unwrap_or(0),
            label: widest(|gauge| cells::width(gauge.label)),
            bar: SHORT_BAR,
            figures: widest(|gauge| figures(gauge).len().max(2 * gauge.max.to_string().len() + 1)),
            rest: 0,
        }
    }

    fn fitted(panel: &Panel, width: usize) -> Self {
        let mut columns = Self::natural(panel);
        let room = width.saturating_sub(POINTER_WIDTH);
        let for_names = room.saturating_sub(columns.gauge() + MARK_ROOM).max(NAME_ROOM);
        let beside_figures = room.saturating_sub(columns.gauge().saturating_sub(SHORT_BAR));
        columns.name = columns.name.min(for_names).min(beside_figures.max(room / 4));
        columns.rest = room - columns.name;
        let spare = (columns.rest + SHORT_BAR).saturating_sub(columns.gauge());
        // Where marks cannot fit beside even a short bar, they go below and the bar takes their room.
        columns.bar =
            spare.checked_sub(MARK_ROOM).filter(|&bar| bar >= SHORT_BAR).unwrap_or(spare).min(LONG_BAR);
        columns
    }

    /// The width of a gauge, with the space before each of its three parts.
    fn gauge(&self) -> usize {
        if self.figures == 0 { 0 } else { 3 + self.label + self.bar + self.figures }
    }

    /// A row's lines. What would pass `room` goes on a new line, under the first gauge.
    fn lines(&self, row: &Row, room: usize) -> Vec<Spans> {
        let name = cells::cut(&printable(&row.name), self.name);
        let padding = " ".repeat(self.name.saturating_sub(cells::width(&name)));
        let (pointer, style) = if row.active { (POINTER, BOLD) } else { ("  ", PLAIN) };
        let (mut lines, mut line) =
            (Vec::new(), vec![Span::styled(format!("{pointer}{name}{padding}"), style)]);

        let gauges = row.gauges.iter().map(|gauge| (self.gauge(), self.gauge_spans(gauge)));
        let marks = row.marks.iter().enumerate().map(|(index, mark)| {
            let comma = if index + 1 < row.marks.len() { "," } else { "" };
            let words = format!(" {}{comma}", mark.words);
            (cells::width(&words), vec![Span::styled(words, paint::style(mark.tone))])
        });
        let mut used = 0;
        for (width, spans) in gauges.chain(marks) {
            if used > 0 && used + width > room {
                lines.push(std::mem::replace(&mut line, vec![" ".repeat(POINTER_WIDTH + self.name).into()]));
                used = 0;
            }
            line.extend(spans);
            used += width;
        }
        lines.push(line);
        if row.faded {
            lines.iter_mut().flatten().for_each(|span| span.style = span.style.dim());
        }
        lines
    }

    fn gauge_spans(&self, gauge: &Gauge) -> Spans {
        let filled = filled_cells(gauge, self.bar);
        vec![
            format!(" {:1$} ", gauge.label, self.label).into(),
            Span::styled("█".repeat(filled), bar_style(gauge)),
            Span::styled("░".repeat(self.bar - filled), FAINT),
            format!(" {:>1$}", figures(gauge), self.figures).into(),
        ]
    }
}

fn figures(gauge: &Gauge) -> String {
    format!("{}/{}", gauge.value, gauge.max)
}

/// Only nothing looks empty, and only the maximum looks full.
fn filled_cells(gauge: &Gauge, bar: usize) -> usize {
    match (gauge.value.hundredths(), gauge.max.hundredths()) {
        (0, _) => 0,
        (value, max) if value >= max || bar < 2 => bar,
        (value, max) => (((value * bar as u64 + max / 2) / max) as usize).clamp(1, bar - 1),
    }
}

fn bar_style(gauge: &Gauge) -> Style {
    match gauge.vital {
        false => PLAIN.cyan(),
        true if gauge.value * 4 <= gauge.max => PLAIN.red(),
        true if gauge.value * 2 <= gauge.max => PLAIN.yellow(),
        true => PLAIN.green(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rpg_core::Amount;

    #[test]
    fn a_bar_is_empty_or_full_only_at_its_ends() {
        let filled = |value, max| filled_cells(&Gauge::vital("HP", Amount::new(value), Amount::new(max)), 10);
        assert_eq!([0, 1, 500, 999, 1000, 2000].map(|value| filled(value, 1000)), [0, 1, 5, 9, 10, 10]);
        assert_eq!([filled(0, 0), filled(5, 0)], [0, 10]);
    }
}
