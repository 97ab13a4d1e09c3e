//! A chart as a picture of its own, with its title and notes.

use super::columns::shorten;
use super::{chart, markup};
use crate::grid::Grid;
use horrorshow::Raw;
use rpg_core::front::printable;

const WIDTH: usize = 720;
const LINE_CHART_HEIGHT: usize = 340;
const LINE_HEIGHT: usize = 18;
const LINE_MARKS: &str = "A hollow point is not exact, and the upright line through it is its interval.";
const MAP_MARKS: &str = "A cell with ~ or a dot is not exact.";
/// The light theme's colours, since many programs that open pictures know no CSS variables.
const COLOURS: [(&str, &str); 5] = [
    ("ink", "#1e2026"),
    ("faint", "#5c606b"),
    ("rule", "#e2dfd8"),
    ("panel", "#f1efe9"),
    ("main", "#2566a8"),
];

pub(crate) fn picture(grid: &Grid) -> String {
    let (is_map, mut notes) = (grid.columns.is_some(), grid.notes.clone());
    if grid.chances.iter().any(|chance| !chance.metric.is_exact()) {
        notes.push(if is_map { MAP_MARKS } else { LINE_MARKS }.into());
    }
    let height = if is_map { chart::map_height(grid) } else { LINE_CHART_HEIGHT };
    let (foot, css) = (height + if is_map { 150 } else { 130 }, include_str!("chart.css").to_owned());
    let style =
        COLOURS.iter().fold(css, |css, (name, colour)| css.replace(&format!("var(--{name})"), colour));
    let [low, high] = chart::legend_ends(grid);
    let picture = markup! {
        svg(class="report", xmlns="http://www.w3.org/2000/svg", font-family="sans-serif", width=WIDTH, height=foot + LINE_HEIGHT * notes.len()) {
            style { : Raw(style); : ".report .title { font-size: 18px } .report .note { text-anchor: start }" }
            rect(width="100%", height="100%", fill="#fff");
            text(class="title", x="50%", y="32") { : shorten(&printable(&grid.title()), 70) }
            svg(x="80", y="56", width=WIDTH - 110, height=height, overflow="visible") { : chart::marks(grid) }
            text(x="50%", y=height + 98) { : shorten(&chart::caption(grid), 100) }
            @ if is_map {
                text(x=WIDTH / 2 - 96, y=height + 120) { : low }
                svg(x=WIDTH / 2 - 80, y=height + 110, width="160", height="12") { : chart::legend() }
                text(x=WIDTH / 2 + 102, y=height + 120) { : high }
            }
            @ for (line, note) in notes.iter().enumerate() { text(class="note", x="20", y=foot + LINE_HEIGHT * line) { : printable(note) } }
        }
    };
    // XML forbids these two even when they are escaped.
    picture.0.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}") + "\n"
}
