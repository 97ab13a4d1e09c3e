//! One panel: a column of names, each followed by its bars and marks.

use super::flow::{Flow, Span, Spans, spans_width};
use super::paint::{self, BOLD, BOX_ENDS, BOX_SIDES, FAINT, PLAIN, to_u16};
use super::{cells, gauge};
use crate::grid::{Grid, Rect};
use rpg_core::front::{Gauge, Panel, Row, printable};

const POINTER: &str = "▶ ";
const POINTER_WIDTH: usize = 2;
const MARK_INDENT: usize = 3;
const SHORT_BAR: usize = 5;
const LONG_BAR: usize = 20;
/// Room that bars leave for marks, whether or not there are any now, so that bars keep their length.
const MARK_ROOM: usize = 18;
/// The width that names keep when room is short.
const NAME_ROOM: usize = 12;

/// A panel's lines, fitted to a width.
pub(super) struct Layout<'a> {
    title: &'a str,
    pub(super) width: u16,
    lines: Vec<Spans>,
    /// How many rows are left out.
    hidden: usize,
}

/// How much of a row is shown, from the most to the least.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Density {
    /// A line for each gauge that needs one, and as many as the marks need.
    Roomy,
    /// One line of short gauges, and at most one of marks.
    Compact,
    /// One line, where marks come before all gauges but the first.
    Tight,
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

/// The width that a panel could use. It ignores marks and values, so the borders stay put from move to move.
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

    let columns = Columns::fitted(panel, width.saturating_sub(BOX_SIDES).into());
    let lines_at = |density| rows.iter().flat_map(|row| columns.lines(row, density)).collect::<Vec<_>>();
    let mut roomier = [Density::Roomy, Density::Compact].into_iter().map(lines_at);
    let lines = roomier.find(|lines| lines.len() <= max_lines).unwrap_or_else(|| lines_at(Density::Tight));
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

    pub(super) fn draw(&self, area: Rect, grid: &mut Grid) {
        let inside = paint::boxed(grid, area, self.title, FAINT);
        self.lines.iter().zip(inside.rows()).for_each(|(line, row)| paint::put_spans(grid, row, line));
        if self.hidden > 0 {
            paint::footnote(grid, area, &format!("and {} more", self.hidden));
        }
    }
}

fn widest(panel: &Panel, measure: fn(&Gauge) -> usize) -> usize {
    panel.rows.iter().flat_map(|row| &row.gauges).map(measure).max().unwrap_or(0)
}

impl Columns {
    fn natural(panel: &Panel) -> Self {
        Self {
            name: panel.rows.iter().map(|row| cells::width(&printable(&row.name))).max().unwrap_or(0),
            label: widest(panel, |gauge| cells::width(&gauge.label)),
            bar: SHORT_BAR,
            figures: widest(panel, |gauge| 2 * gauge.max.to_string().len() + 1),
            rest: 0,
        }
    }

    fn fitted(panel: &Panel, width: usize) -> Self {
        let mut columns = Self::natural(panel);
        columns.figures = columns.figures.max(widest(panel, |gauge| gauge::figures(gauge).len()));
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

    fn lines(&self, row: &Row, density: Density) -> Vec<Spans> {
        let name = cells::cut(&printable(&row.name), self.name);
        let padding = " ".repeat(self.name.saturating_sub(cells::width(&name)));
        let (pointer, style) = if row.active { (POINTER, BOLD) } else { ("  ", PLAIN) };
        let mut flow = Flow::new(POINTER_WIDTH + self.name + self.rest);
        flow.add(vec![Span::styled(format!("{pointer}{name}{padding}"), style)]);

        let marks: Spans = (row.marks.iter().zip(1..))
            .map(|(mark, number)| {
                let comma = if number < row.marks.len() { "," } else { "" };
                Span::styled(format!(" {}{comma}", mark.words), paint::style(mark.tone))
            })
            .collect();
        for (index, gauge) in row.gauges.iter().enumerate() {
            let bar = if density == Density::Roomy { self.bar } else { self.bar.min(SHORT_BAR) };
            let mut spans = gauge::bar(gauge, self.label, bar);
            if density == Density::Roomy || index == 0 {
                spans.push(format!(" {:>1$}", gauge::figures(gauge), self.figures).into());
            }
            match density {
                Density::Roomy if index > 0 => flow.break_for(&spans, POINTER_WIDTH + self.name),
                Density::Tight if index > 0 && flow.left() < MARK_ROOM + spans_width(&spans) => break,
                _ => {}
            }
            flow.add(spans);
        }
        if density != Density::Tight {
            flow.break_for(&marks, MARK_INDENT);
        }
        for (index, mark) in marks.into_iter().enumerate() {
            if density == Density::Roomy && index > 0 {
                flow.break_for(std::slice::from_ref(&mark), MARK_INDENT);
            }
            flow.add(vec![mark]);
        }
        let mut lines = flow.into_lines();
        if row.faded {
            lines.iter_mut().flatten().for_each(|span| span.style = span.style.dimmed());
        }
        lines
    }
}
