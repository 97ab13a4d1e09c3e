//! OpenDocument spreadsheets.
//!
//! calamine holds every sheet of these as a full rectangle, which takes gigabytes for one stray cell, and it drops
//! percentages and merged cells. So the XML is read here.

use super::grid::{DATE, Grid, NumberFormat, Position, UNCALCULATED};
use super::{Format, Result, WorkbookError, Worksheet, attribute, damaged};
use crate::sheet::row::{Cell, CellKind};
use calamine::Dimensions;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, escape};
use std::collections::BTreeSet;
use std::ops::Range;

pub(super) struct Ods {
    content: String,
    /// Each sheet, and where its rows are in the content.
    sheets: Vec<(Worksheet, Range<usize>)>,
}

impl Ods {
    pub(super) fn open(content: String) -> Result<Self> {
        let content = content.strip_prefix('\u{feff}').map(String::from).unwrap_or(content);
        let (mut xml, mut sheets) = (reader(&content), Vec::new());
        let (mut style, mut hidden_styles) = (None, BTreeSet::new());
        while let Some(element) = next_element(&mut xml)? {
            match element.name().as_ref() {
                "style:style" => style = attribute(&element, "style:name"),
                "style:table-properties"
                    if attribute(&element, "table:display").as_deref() == Some("false") =>
                {
                    hidden_styles.extend(style.take());
                }
                "table:table" => {
                    let span = xml.read_to_end(element.name()).map_err(damaged)?;
                    let style = attribute(&element, "table:style-name");
                    let is_visible = style.is_none_or(|style| !hidden_styles.contains(&style));
                    let sheet = attribute(&element, "table:name").map(|name| Worksheet { name, is_visible });
                    sheets.extend(sheet.map(|sheet| (sheet, span.start as usize..span.end as usize)));
                }
                _ => {}
            }
        }
        Ok(Self { content, sheets })
    }
}

impl Format for Ods {
    fn sheets(&self) -> Vec<Worksheet> {
        self.sheets.iter().map(|(sheet, _)| sheet.clone()).collect()
    }

    fn read_sheet(&mut self, index: usize, _: &str, grid: &mut Grid) -> Result<()> {
        let mut xml = reader(self.content.get(self.sheets[index].1.clone()).ok_or(WorkbookError::Damaged)?);
        let (mut rows, mut column, mut merged) = (0..0, 0_u32, Vec::new());
        while let Some(element) = next_element(&mut xml)? {
            let count =
                |name| attribute(&element, name).and_then(|count| count.parse().ok()).unwrap_or(1_u32).max(1);
            match element.name().as_ref() {
                "table:table-row" => {
                    (rows, column) =
                        (rows.end..u32::saturating_add(rows.end, count("table:number-rows-repeated")), 0);
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    let columns = column..column.saturating_add(count("table:number-columns-repeated"));
                    let (kind, text) = read_cell(&mut xml, &element)?;
                    if !text.trim().is_empty() && !columns.is_empty() {
                        let mut positions =
                            rows.clone().flat_map(|row| columns.clone().map(move |at| (row, at)));
                        positions.try_for_each(|at| grid.set(at, Cell { kind, text: &text }))?;
                        let start: Position = (rows.start, column);
                        let end = (
                            start.0.saturating_add(count("table:number-rows-spanned") - 1),
                            start.1.saturating_add(count("table:number-columns-spanned") - 1),
                        );
                        merged.extend((start != end).then_some(Dimensions { start, end }));
                    }
                    column = columns.end;
                }
                _ => {}
            }
        }
        merged.into_iter().try_for_each(|area| grid.merge(area))
    }
}

/// Reads to the end of a cell.
fn read_cell(xml: &mut Reader<&[u8]>, cell: &BytesStart<'_>) -> Result<(CellKind, String)> {
    let shown = shown_text(xml, cell)?;
    let number = |format: NumberFormat| {
        let number = attribute(cell, "office:value").and_then(|value| value.trim().parse().ok());
        Ok((CellKind::Number, format.show(number.ok_or(WorkbookError::Damaged)?)))
    };
    let fixed = |cell: Cell<'_>| Ok((cell.kind, cell.text.to_owned()));
    let is_error = |name| attribute(cell, name).as_deref() == Some("error");
    match attribute(cell, "office:value-type").as_deref() {
        _ if is_error("calcext:value-type") || is_error("office:value-type") => {
            Ok((CellKind::Error, shown.filter(|text| !text.is_empty()).unwrap_or("#ERROR".into())))
        }
        Some("percentage") => number(NumberFormat::Percent),
        Some("float") if shown.as_ref().is_some_and(|text| text.ends_with('%')) => {
            number(NumberFormat::PercentSign)
        }
        Some("float" | "currency") => number(NumberFormat::Plain),
        Some("date" | "time") => fixed(DATE),
        Some("boolean") => Ok((CellKind::Text, attribute(cell, "office:boolean-value").unwrap_or_default())),
        None if shown.is_none() && attribute(cell, "table:formula").is_some() => fixed(UNCALCULATED),
        _ => Ok((CellKind::Text, attribute(cell, "office:string-value").or(shown).unwrap_or_default())),
    }
}

/// The paragraphs of a cell, if it has any, without its comments and drawings.
fn shown_text(xml: &mut Reader<&[u8]>, cell: &BytesStart<'_>) -> Result<Option<String>> {
    let mut shown: Option<String> = None;
    let mut is_in_paragraph = false;
    loop {
        let text = match xml.read_event().map_err(damaged)? {
            Event::End(end) if end.name() == cell.name() => return Ok(shown),
            Event::Eof => return Err(WorkbookError::Damaged),
            Event::End(end) if end.name().as_ref() == "text:p" => {
                is_in_paragraph = false;
                continue;
            }
            Event::Start(start) => match start.name().as_ref() {
                "text:p" => {
                    is_in_paragraph = true;
                    if shown.is_some() { "\n" } else { "" }.into()
                }
                "text:line-break" => "\n".into(),
                "text:tab" => "\t".into(),
                // No name has more spaces in a row than this.
                "text:s" => " "
                    .repeat(attribute(&start, "text:c").and_then(|it| it.parse().ok()).unwrap_or(1).min(16))
                    .into(),
                name if name.starts_with("text:") => continue,
                _ => {
                    xml.read_to_end(start.name()).map_err(damaged)?;
                    continue;
                }
            },
            Event::Text(text) if is_in_paragraph => text.xml10_content(),
            Event::GeneralRef(name) => {
                escape::unescape(&format!("&{};", name.xml10_content())).map_err(damaged)?.into_owned().into()
            }
            _ => continue,
        };
        shown.get_or_insert_default().push_str(&text);
    }
}

fn reader(text: &str) -> Reader<&[u8]> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    reader
}

fn next_element<'a>(xml: &mut Reader<&'a [u8]>) -> Result<Option<BytesStart<'a>>> {
    loop {
        match xml.read_event().map_err(damaged)? {
            Event::Start(element) => return Ok(Some(element)),
            Event::Eof => return Ok(None),
            _ => {}
        }
    }
}
