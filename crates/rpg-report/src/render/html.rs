//! A document as HTML. It has no script and no `style` attribute, so it can stand under a strict policy.

use super::chart;
use crate::document::{Block, Column, Document, Table};
use crate::provenance::Provenance;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use rpg_core::front::{Tone, printable};

pub(crate) const STYLESHEET: &str = concat!(include_str!("report.css"), include_str!("chart.css"));
const PAGE_STYLE: &str = ":root{color-scheme:light dark}@media print{:root{color-scheme:light}}\
    body{margin:0}@media screen{body{background:light-dark(#fbfaf7,#17181c)}}";

pub(crate) fn page(document: &Document, notes: &[&String], provenance: &Provenance) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:";
                // Without an icon of its own, a browser asks the host for one.
                link rel="icon" href="data:,";
                title { (printable(&provenance.title)) }
                style { (PreEscaped(PAGE_STYLE)) (PreEscaped(STYLESHEET)) }
            }
            body {
                main.report.page {
                    h1 { (printable(&provenance.title)) }
                    (blocks(document, notes))
                    (footer(provenance))
                }
            }
        }
    };
    page.into_string() + "\n"
}

pub(crate) fn fragment(document: &Document, notes: &[&String]) -> String {
    html! { div.report { (blocks(document, notes)) } }.into_string()
}

fn footer(provenance: &Provenance) -> Markup {
    html! {
        footer {
            h2 { "How this was made" }
            pre { (printable(&provenance.command)) }
            @for scenario in &provenance.scenarios {
                details {
                    summary { "The scenario " (printable(&scenario.name)) }
                    pre { (scenario.toml) }
                }
            }
        }
    }
}

fn blocks(document: &Document, notes: &[&String]) -> Markup {
    html! {
        @for note in notes { p.warning { "Note: " (printable(note)) } }
        @for each in &document.blocks { (block(each)) }
    }
}

fn block(block: &Block) -> Markup {
    html! {
        @match block {
            Block::Heading(words) => h2 { (printable(words)) },
            Block::Figure { label, value } => p.figure { span { (printable(label)) } " " strong { (printable(value)) } },
            Block::Paragraph(tone, words) => p class=[class(*tone)] { (prose(words)) },
            Block::Findings(findings) => ul.findings { @for finding in findings { li { (printable(finding)) } } },
            Block::Note(words) | Block::Explanation(words) => p.note { (prose(words)) },
            Block::List(items) => ul.items { @for item in items { li { (printable(item)) } } },
            Block::Table(rows) => (table(rows)),
            Block::Histogram(bins) => (chart::histogram(bins)),
            Block::Chart(grid) => {
                (chart::grid(grid))
                p.note { (prose(&grid.notes.join("\n"))) }
            },
            Block::Course(course) => (chart::course(course)),
            Block::Gap => {},
        }
    }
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
    html! {
        // A keyboard must be able to scroll a table that is wider than a phone.
        div.scroll tabindex="0" {
            table.with-bars[has_bars] {
                @if let Some(header) = &table.header {
                    thead { tr {
                        @for &column in &used {
                            @if holds(header, column) { th scope="col" class=[align(column)] { (text(header, column)) } }
                            @else { td {} }
                        }
                        @if has_bars { td.bar {} }
                    } }
                }
                tbody {
                    @for row in &table.rows {
                        tr class=[class(row.tone)] {
                            @for &column in &used { td class=[align(column)] { (text(&row.cells, column)) } }
                            @if has_bars { td.bar { @if let Some(bar) = row.bar { (chart::bar(bar)) } } }
                        }
                    }
                }
            }
        }
    }
}
