//! Excel's binary format since 2007.
//!
//! The library gives the values cell by cell, but not their number formats, so the records are scanned for those. Their
//! layouts are those of Microsoft's MS-XLSB specification.

use super::grid::{Grid, NumberFormat, Position};
use super::{Format, Result, WorkbookError, Worksheet, attribute, damaged, sheets_of, u16_at, u32_at};
use calamine::Reader;
use quick_xml::events::Event;
use std::collections::BTreeMap;
use std::io::{Cursor, Read};
use zip::ZipArchive;

const ROW: usize = 0;
const FORMAT: usize = 44;
const XF: usize = 47;
const SHEET: usize = 156;
const BEGIN_FORMATS: usize = 615;
const BEGIN_CELL_XFS: usize = 617;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub(super) struct Xlsb<'a> {
    values: calamine::Xlsb<Cursor<&'a [u8]>>,
    archive: Archive<'a>,
    /// By the index of a cell's style.
    formats: Vec<NumberFormat>,
}

impl<'a> Xlsb<'a> {
    pub(super) fn open(bytes: &'a [u8], mut archive: Archive<'a>) -> Result<Self> {
        let styles = member(&mut archive, "styles.bin").unwrap_or_default();
        let formats = formats(&styles).ok_or(WorkbookError::Damaged)?;
        Ok(Self { values: calamine::Xlsb::new(Cursor::new(bytes)).map_err(damaged)?, archive, formats })
    }

    fn records_of_sheet(&mut self, index: usize) -> Option<Vec<u8>> {
        let workbook = member(&mut self.archive, "workbook.bin")?;
        let mut ids = records(&workbook).filter(|it| it.kind == SHEET).filter_map(|it| string_at(it.data, 8));
        let (id, links) = (ids.nth(index)?, member(&mut self.archive, "_rels/workbook.bin.rels")?);
        let mut links = quick_xml::Reader::from_str(std::str::from_utf8(&links).ok()?);
        loop {
            match links.read_event().ok()? {
                Event::Start(link) | Event::Empty(link) if attribute(&link, "Id").as_ref() == Some(&id) => {
                    return member(&mut self.archive, &attribute(&link, "Target")?);
                }
                Event::Eof => return None,
                _ => {}
            }
        }
    }
}

impl Format for Xlsb<'_> {
    fn sheets(&self) -> Vec<Worksheet> {
        sheets_of(self.values.sheets_metadata())
    }

    fn read_sheet(&mut self, index: usize, name: &str, grid: &mut Grid) -> Result<()> {
        let sheet = self.records_of_sheet(index).ok_or(WorkbookError::Damaged)?;
        let mut styles = number_styles(&sheet).peekable();
        let merged = self.values.merge_cells_by_sheet_name(name).map_err(damaged)?;
        let mut cells = self.values.worksheet_cells_reader(name).map_err(damaged)?;
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            let style = styles.next_if(|(at, _)| *at == cell.get_position());
            let format = style.and_then(|(_, style)| self.formats.get(style)).copied();
            grid.set_data(cell.get_position(), &cell.get_value().clone().into(), format.unwrap_or_default())?;
        }
        merged.into_iter().try_for_each(|area| grid.merge(area))
    }
}

fn member(archive: &mut Archive<'_>, name: &str) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    archive.by_name(&format!("xl/{name}")).ok()?.read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

/// The format of each style. `None` if a record is too short for its kind.
fn formats(styles: &[u8]) -> Option<Vec<NumberFormat>> {
    let (mut by_id, mut by_style) = (BTreeMap::from(NumberFormat::BUILT_IN), Vec::new());
    for Record { kind, data } in records(styles) {
        match kind {
            FORMAT => _ = by_id.insert(u16_at(data, 0)?, NumberFormat::of_code(&string_at(data, 2)?)),
            XF => by_style.push(by_id.get(&u16_at(data, 2)?).copied().unwrap_or_default()),
            // The styles before this are named ones, which cells do not refer to.
            BEGIN_FORMATS | BEGIN_CELL_XFS => u32_at(data, 0).map(|_count| by_style.clear())?,
            _ => {}
        }
    }
    Some(by_style)
}

/// Each cell that holds a number, with its style, in the order of the file.
fn number_styles(sheet: &[u8]) -> impl Iterator<Item = (Position, usize)> {
    let (mut row, mut next_column) = (0, 0u32);
    records(sheet).filter_map(move |Record { kind, data }| {
        let (column, style) = match kind {
            ROW => {
                (row, next_column) = (u32_at(data, 0)? as u32, 0);
                return None;
            }
            1..=11 => (u32_at(data, 0)? as u32, u32_at(data, 4)?),
            // The short forms leave out the column.
            12..=18 => (next_column, u32_at(data, 0)?),
            _ => return None,
        };
        next_column = column.saturating_add(1);
        matches!(kind, 2 | 5 | 9 | 13 | 16).then_some(((row, column), style & 0xff_ffff))
    })
}

struct Record<'a> {
    kind: usize,
    data: &'a [u8],
}

fn records(mut rest: &[u8]) -> impl Iterator<Item = Record<'_>> {
    std::iter::from_fn(move || {
        let (kind, length) = (take_varint(&mut rest)?, take_varint(&mut rest)?);
        Some(Record { kind, data: rest.split_off(..length)? })
    })
}

/// Up to four bytes of seven bits each, the lowest first. The high bit says that another follows.
fn take_varint(rest: &mut &[u8]) -> Option<usize> {
    let bytes = rest.split_off(..=rest.iter().take(4).position(|byte| *byte < 0x80)?)?;
    Some(bytes.iter().rfold(0, |number, byte| number << 7 | usize::from(byte & 0x7f)))
}

/// A length and as many units of UTF-16.
fn string_at(bytes: &[u8], at: usize) -> Option<String> {
    let units = (0..u32_at(bytes, at)?).map(|index| u16_at(bytes, at + 4 + 2 * index));
    Some(String::from_utf16_lossy(&units.collect::<Option<Vec<_>>>()?))
}
