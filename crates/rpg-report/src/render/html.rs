//! A document as HTML. It has no script and no `style` attribute, so it can stand under a strict policy.

use super::{Markup, chart, markup};
use crate::document::{Block, Column, Document, Table};
use crate::provenance::Provenance;
use horrorshow::{Raw, helper::doctype};
use rpg_core::front::{Tone, printable};

pub(crate) const STYLESHEET: &str = concat!(include_str!("report.css"), include_str!("chart.css"));
const PAGE_STYLE: &str = ":root{color-scheme:light dark}@media print{:root{color-scheme:light}}\
    body{margin:0}@media screen{body{background:light-dark(#fbfaf7,#17181c)}}";

pub(crate) fn page(document: &Document, notes: &[&String], provenance: &Provenance) -> String {
    let page = markup! {
        : doctype::HTML;
        html(lang="en") {
            head {
                meta(charset="utf-8");
                meta(name="viewport", content="width=device-width, initial-scale=1");
                meta(http-equiv="Content-Security-Policy", content="default-src 'none'; style-src 'unsafe-inline'; img-src data:");
                // Without an icon of its own, a browser asks the host for one.
                link(rel="icon", href="data:,");
                title { : printable(&provenance.title) }
                style { : Raw(PAGE_STYLE); : Raw(STYLESHEET) }
            }
            body {
                main(class="report page") {
                    h1 { : printable(&provenance.title) }
                    : blocks(document, notes);
                    : footer(provenance);
                }
            }
        }
    };
    page.0 + "\n"
}

pub(crate) fn fragment(document: &Document, notes: &[&String]) -> String {
    markup! { div(class="report") { : blocks(document, notes) } }.0
}

fn footer(provenance: &Provenance) -> Markup {
    markup! {
        footer {
            h2 { : "How this was made" }
            pre { : printable(&provenance.command) }
            @ for scenario in &provenance.scenarios {
                details {
                    summary { : "The scenario "; : printable(&scenario.name) }
                    pre { : &scenario.toml }
                }
            }
        }
    }
}

fn blocks(document: &Document, notes: &[&String]) -> Markup {
    markup! {
        @ for note in notes { p(class="warning") { : "Note: "; : printable(note) } }
        @ for each in &document.blocks { : block(each) }
    }
}

fn block(block: &Block) -> Markup {
    match block {
        Block::Heading(words) => markup! { h2 { : printable(words) } },
        Block::Figure { label, value } => {
            markup! { p(class="figure") { span { : printable(label) } : " "; strong { : printable(value) } } }
        }
        Block::Paragraph(tone, words) => markup! { p(class ?= class(*tone)) { : prose(words) } },
        Block::Findings(findings) => list("findings", findings),
        Block::Note(words) | Block::Explanation(words) => markup! { p(class="note") { : prose(words) } },
        Block::List(items) => list("items", items),
        Block::Table(rows) => table(rows),
        Block::Histogram(bins) => chart::histogram(bins),
        Block::Chart(grid) => {
            markup! { : chart::grid(grid); p(class="note") { : prose(&grid.notes.join("\n")) } }
        }
        Block::Course(course) => chart::course(course),
        Block::Gap => Raw(String::new()),
    }
}

fn list(class: &str, items: &[String]) -> Markup {
    markup! { ul(class=class) { @ for item in items { li { : printable(item) } } } }
}

/// Words that were broken into lines for a terminal.
fn prose(words: &str) -> String {
    Vec::from_iter(words.lines().map(|line| printable(line.trim()))).join(" ")
}

fn class(tone: Tone) -> Option<&'static str> {
    match tone {
        Tone::Heading => Some("strong"),
        Tone::Good => Some("good"),
        Tone::Bad => Some("bad"),
        Tone::Notice => Some("notice"),
        Tone::Faint => Some("faint"),
        _ => None,
    }
}

fn table(table: &Table) -> Markup {
    let has_bars = table.rows.iter().any(|row| row.bar.is_some());
    let holds = |cells: &[String], column: usize| cells.get(column).is_some_and(|cell| !cell.is_empty());
    let used =
        (0..table.columns.len()).filter(|&column| table.rows.iter().any(|row| holds(&row.cells, column)));
    let used: Vec<_> = used.collect();
    let align = |column: usize| matches!(table.columns[column], Column::Right).then_some("number");
    let text = |cells: &[String], column: usize| printable(cells.get(column).map_or("", |cell| cell));
    markup! {
        // A keyboard must be able to scroll a table that is wider than a phone.
        div(class="scroll", tabindex="0") {
            table(class ?= has_bars.then_some("with-bars")) {
                @ if let Some(header) = &table.header {
                    thead { tr {
                        @ for &column in &used {
                            @ if holds(header, column) { th(scope="col", class ?= align(column)) { : text(header, column) } }
                            else { td; }
                        }
                        @ if has_bars { td(class="bar"); }
                    } }
                }
                tbody {
                    @ for row in &table.rows {
                        tr(class ?= class(row.tone)) {
                            @ for &column in &used { td(class ?= align(column)) { : text(&row.cells, column) } }
                            @ if has_bars { td(class="bar") { @ if let Some(bar) = row.bar { : chart::bar(bar) } } }
                        }
                    }
                }
            }
        }
    }
}
