//! Charts as SVG, for a page and for a picture. Places are percentages, so a chart fills any width while its text
//! keeps its size.

use super::{Markup, markup};
use crate::document::{Bar, Bin, Course};
use crate::grid::{Axis, Grid, Tick};
use crate::metric::Figures;
use horrorshow::labels;
use rpg_core::front::{Metric, printable};
use rpg_lab::Estimate;

/// This many labels fit a phone's screen.
const TICKS: usize = 6;
/// A heat map with more columns than this leaves its figures to the tooltips.
const LEGIBLE_COLUMNS: usize = 8;
const ROW_HEIGHT: usize = 28;
const MAX_HEIGHT: usize = 560;

fn at(share: f64) -> String {
    format!("{:.2}%", share * 100.0)
}

/// A chance's place from the top.
fn up(chance: f64) -> String {
    at(1.0 - chance)
}

/// Evenly spaced indices below `count`.
fn ticks(count: usize, max: usize) -> impl Iterator<Item = usize> {
    (0..count).step_by(count.div_ceil(max).max(1))
}

pub(super) fn bar(bar: Bar) -> Markup {
    let side = |change: f64| at(0.5 + change.clamp(-1.0, 1.0) / 2.0);
    let marks = match bar {
        Bar::Share(share) => markup! {
            rect(class="track", width="100%", height="100%", rx="2");
            rect(class="fill", width=at(share.clamp(0.0, 1.0)), height="100%", rx="2");
        },
        Bar::Change { value, low, high } => markup! {
            rect(class=if value < 0.0 { "down" } else { "up" },
                x=side(value.min(0.0)), width=at(value.abs().min(1.0) / 2.0), height="100%");
            line(class="axis", x1="50%", x2="50%", y1="-30%", y2="130%");
            line(class="whisker", x1=side(low), x2=side(high), y1="50%", y2="50%");
        },
    };
    markup! { svg(aria-hidden="true") { : marks } }
}

pub(super) fn histogram(bins: &[Bin]) -> Markup {
    let width = 1.0 / bins.len() as f64;
    let middle = |index: usize| at((index as f64 + 0.5) * width);
    let told = Vec::from_iter(bins.iter().map(|bin| format!("{}: {}", bin.label, bin.figure))).join(", ");
    markup! {
        figure(class="chart histogram") {
            svg(role="img", aria-label=told) {
                @ for (index, bin) in bins.iter().enumerate() {
                    rect(class="fill", x=at((index as f64 + 0.06) * width), y=up(bin.height), width=at(width * 0.88), height=at(bin.height)) {
                        title { : &bin.label; : ": "; : &bin.figure }
                    }
                    text(class="wide", x=middle(index), y=up(bin.height), dy="-4") { : &bin.figure }
                }
                @ for index in ticks(bins.len(), TICKS) {
                    text(x=middle(index), y="100%", dy="18") { : &bins[index].label }
                }
            }
        }
    }
}

/// `label` words the value at a share of the height.
fn value_axis(label: &dyn Fn(f64) -> String) -> Markup {
    markup! {
        @ for share in [0.0, 0.25, 0.5, 0.75, 1.0] {
            line(class="grid", x1="0", x2="100%", y1=up(share), y2=up(share));
            text(class="beside", x="-8", y=up(share)) { : label(share) }
        }
    }
}

/// A grid as a figure of a page.
pub(super) fn grid(grid: &Grid) -> Markup {
    let (is_map, [low, high]) = (grid.columns.is_some(), legend_ends(grid));
    markup! {
        figure(class=labels!("chart", "map" => is_map)) {
            svg(role="img", aria-label=printable(&grid.title()), height ?= is_map.then(|| map_height(grid))) { : marks(grid) }
            figcaption { : caption(grid) }
        }
        @ if is_map {
            p(class="legend") { : low; : " "; svg(aria-hidden="true") { : legend() } : " "; : high }
        } else {
            details {
                summary { : "The figures" }
                table { tbody { @ for (value, mean) in grid.rows.values.iter().zip(grid.chances.iter().map(|it| it.metric)) {
                    tr { td(class="number") { : value.to_string() } td(class="number") { : grid.metric.marked(mean, 1) } td { : grid.metric.interval(mean) } }
                } } }
            }
        }
    }
}

/// What is drawn of a grid: a line for one key, a heat map for two. Its labels reach to the left of its box and below.
pub(super) fn marks(grid: &Grid) -> Markup {
    grid.columns.as_ref().map_or_else(|| line(grid), |columns| heat_map(grid, columns))
}

pub(super) fn caption(grid: &Grid) -> String {
    printable(&match &grid.columns {
        None => grid.rows.name.clone(),
        Some(columns) => format!("Down: {}. Across: {}.", grid.rows.name, columns.name),
    })
}

pub(super) fn map_height(grid: &Grid) -> usize {
    (grid.rows.values.len() * ROW_HEIGHT).min(MAX_HEIGHT)
}

pub(super) fn legend_ends(grid: &Grid) -> [String; 2] {
    [0.0, 1.0].map(|share| grid.metric.plain(grid.scale().value(share)))
}

/// The key to a heat map's colours.
pub(super) fn legend() -> Markup {
    markup! { @ for tenth in 0..10 { g(class=format!("heat{tenth}")) { rect(x=format!("{}%", tenth * 10), width="10%", height="100%"); } } }
}

fn tooltip(metric: &Metric, values: &str, mean: Estimate) -> Markup {
    markup! { title { : values; : ": "; : metric.marked(mean, 1); @ if !mean.is_exact() { : " ("; : metric.interval(mean); : ")" } } }
}

fn line(grid: &Grid) -> Markup {
    let (values, scale) = (&grid.rows.values, grid.scale());
    let up = |value: f64| up(scale.share(value));
    let across = |index: usize| at((index as f64 + 0.5) / values.len() as f64);
    let points = Vec::from_iter(
        grid.chances.iter().map(|it| it.metric).enumerate().filter(|(_, mean)| mean.known().is_some()),
    );
    markup! {
        : value_axis(&|share| grid.metric.plain(scale.value(share)));
        @ for pair in points.windows(2).filter(|_| matches!(values[0], Tick::Number(_))) {
            line(class="curve", x1=across(pair[0].0), y1=up(pair[0].1.value()), x2=across(pair[1].0), y2=up(pair[1].1.value()));
        }
        @ for &(index, mean) in &points {
            @ if !mean.is_exact() { line(class="whisker", x1=across(index), x2=across(index), y1=up(mean.low()), y2=up(mean.high())); }
            circle(class=labels!("point", "sampled" => !mean.is_exact()), cx=across(index), cy=up(mean.value()), r=if values.len() > 60 { 2 } else { 4 }) {
                : tooltip(&grid.metric, &values[index].to_string(), mean);
            }
        }
        @ for index in ticks(values.len(), TICKS) { text(x=across(index), y="100%", dy="18") { : values[index].to_string() } }
    }
}

fn heat_map(grid: &Grid, columns: &Axis) -> Markup {
    let (rows, across) = (&grid.rows.values, columns.values.len());
    let (width, height) = (1.0 / across as f64, 1.0 / rows.len() as f64);
    let is_legible = across <= 2 * LEGIBLE_COLUMNS && map_height(grid) == rows.len() * ROW_HEIGHT;
    let x = |column: usize, part: f64| at((column as f64 + part) * width);
    let y = |row: usize, part: f64| at((row as f64 + part) * height);
    let scale = grid.scale();
    let shade = |value: f64| format!("heat{}", (scale.share(value) * 10.0).min(9.0) as u8);
    markup! {
        @ for (row, (value, chances)) in grid.lines().enumerate() {
            @ for (column, mean) in chances.iter().map(|chance| chance.metric).enumerate() {
                g(class=shade(mean.value())) {
                    : tooltip(&grid.metric, &format!("{value} and {}", columns.values[column]), mean);
                    rect(x=x(column, 0.0), y=y(row, 0.0), width=at(width), height=at(height));
                    @ if is_legible {
                        text(class ?= (across > LEGIBLE_COLUMNS).then_some("wide"), x=x(column, 0.5), y=y(row, 0.5)) { : grid.metric.marked(mean, 0) }
                    } else if !mean.is_exact() {
                        text(x=x(column, 0.5), y=y(row, 0.5)) { : "·" }
                    }
                }
            }
        }
        @ for row in ticks(rows.len(), MAX_HEIGHT / ROW_HEIGHT) { text(class="beside", x="-8", y=y(row, 0.5)) { : rows[row].to_string() } }
        @ for column in ticks(across, LEGIBLE_COLUMNS) { text(x=x(column, 0.5), y="100%", dy="18") { : columns.values[column].to_string() } }
    }
}

/// Each turn is a drop for the choice, and then a slope for the dice.
pub(super) fn course(course: &Course) -> Markup {
    let across = |turn: usize| at(turn as f64 / course.turns.len() as f64);
    let befores = std::iter::once(course.start).chain(course.turns.iter().map(|turn| turn.after_dice));
    markup! {
        figure(class="chart") {
            svg(role="img", aria-label="The chance to win through the game") {
                : value_axis(&|chance| format!("{}%", chance * 100.0));
                @ for (index, (turn, before)) in course.turns.iter().zip(befores).enumerate() {
                    line(class="curve", x1=across(index), y1=up(turn.after_choice), x2=across(index + 1), y2=up(turn.after_dice));
                    @ if up(before) != up(turn.after_choice) {
                        line(class="choice", x1=across(index), x2=across(index), y1=up(before), y2=up(turn.after_choice));
                    }
                }
                text(x="0", y="100%", dy="18") { : "start" }
                text(class="last", x="100%", y="100%", dy="18") { : "move "; : course.turns.len() }
            }
            figcaption { : "The sloping line is the dice; an upright stroke is a choice." }
        }
    }
}
