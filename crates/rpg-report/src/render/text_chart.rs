//! A chart in the terminal: bars for one key, a heat map for two.

use super::columns::{WIDTH, bar, pad, widest, write_table};
use crate::document::{Column, Table};
use crate::grid::{Axis, Grid, Tick};
use crate::metric::Figures;
use anstyle::{Ansi256Color, Style};
use rpg_core::front::{Text, Tone, printable};

const BAR: usize = 40;
/// For each fifth of the scale: a shade that works without colour, and a colour from dark blue to yellow.
const SHADES: [(char, u8); 5] = [('·', 61), ('░', 32), ('▒', 36), ('▓', 76), ('█', 178)];

pub(crate) fn write(grid: &Grid, text: &mut Text) {
    match &grid.columns {
        None => bars(grid, text),
        Some(columns) => text.plain(heat_map(grid, columns)),
    }
    text.blank();
    grid.notes.iter().for_each(|note| text.say(Tone::Faint, note));
}

fn bars(grid: &Grid, text: &mut Text) {
    let scale = grid.scale();
    let mut table = Table::new([Column::Right, Column::Right, Column::Left]);
    for (value, at) in grid.rows.values.iter().zip(&grid.chances) {
        let bar = format!("│{}│", pad(&bar(scale.share(at.metric.value()), BAR), BAR, Column::Left));
        table.row(Tone::Plain, [value.to_string(), grid.metric.marked(at.metric, 1), bar]);
    }
    write_table(&table, text);
}

/// Columns that do not fit the width go on in further blocks.
fn heat_map(grid: &Grid, columns: &Axis) -> String {
    let scale = grid.scale();
    let heads: Vec<_> = columns.values.iter().map(Tick::to_string).collect();
    let margin = widest(grid.rows.values.iter().map(Tick::to_string)) + 2;
    let figures = widest(grid.chances.iter().map(|at| grid.metric.marked(at.metric, 0)));
    let width = widest(&heads).max(figures + 2) + 1;
    let fitting = (WIDTH.saturating_sub(margin + 1) / width).max(1);

    let mut map = printable(&format!("  Down: {}. Across: {}.", grid.rows.name, columns.name)) + "\n";
    for (block, heads) in heads.chunks(fitting).enumerate() {
        map += &format!("\n{:margin$} ", "");
        map.extend(heads.iter().map(|head| pad(head, width, Column::Right)));
        for (value, chances) in grid.lines() {
            map += &format!("\n{} ", pad(&value.to_string(), margin, Column::Right));
            for at in chances.iter().skip(block * fitting).take(fitting) {
                map += &pad(&grid.metric.marked(at.metric, 0), width - 2, Column::Right);
                map += &patch((scale.share(at.metric.value()) * SHADES.len() as f64) as usize);
            }
        }
        map.push('\n');
    }
    let legend: String = (0..SHADES.len())
        .map(|fifth| {
            format!("  {} under {}", patch(fifth), grid.metric.plain(scale.value((fifth + 1) as f64 / 5.0)))
        })
        .take(4)
        .collect();
    format!("{map}\n{legend}  {} more", patch(SHADES.len() - 1))
}

fn patch(fifth: usize) -> String {
    SHADES[fifth.min(SHADES.len() - 1)].0.to_string().repeat(2)
}

/// Gives each patch in a line of a heat map its colour.
pub(crate) fn coloured(line: &str) -> String {
    SHADES.iter().enumerate().fold(line.to_owned(), |line, (fifth, &(_, colour))| {
        let (patch, style) = (patch(fifth), Style::new().fg_color(Some(Ansi256Color(colour).into())));
        line.replace(&patch, &format!("{style}{patch}{style:#}"))
    })
}
