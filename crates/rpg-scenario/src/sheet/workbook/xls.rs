//! Excel's format until 2003.
//!
//! The library gives the values, but not their number formats, and it copies a shared string for every cell that uses
//! it. So the records are scanned for both first. Their layouts are those of Microsoft's MS-XLS specification.

use super::grid::{Grid, NumberFormat, Position};
use super::{Format, Result, WorkbookError, Worksheet, damaged, sheets_of, u16_at, u32_at};
use crate::file::File;
use calamine::{Reader, XlsError, XlsOptions};
use std::collections::BTreeMap;
use std::io::{Cursor, Read};

/// The library holds each sheet as a full rectangle, at 32 bytes a cell.
pub(super) const MAX_CELLS: usize = 2_000_000;

const FORMULA: u16 = 0x0006;
const CONTINUE: u16 = 0x003c;
const BOUND_SHEET: u16 = 0x0085;
const MUL_RK: u16 = 0x00bd;
const XF: u16 = 0x00e0;
const SST: u16 = 0x00fc;
const LABEL_SST: u16 = 0x00fd;
const NUMBER: u16 = 0x0203;
const RK: u16 = 0x027e;
const FORMAT: u16 = 0x041e;
const BOF: u16 = 0x0809;

pub(super) struct Xls<'a> {
    values: calamine::Xls<Cursor<&'a [u8]>>,
    /// By sheet and position, the cells that show a percentage.
    percent_cells: BTreeMap<(usize, Position), NumberFormat>,
}

impl<'a> Xls<'a> {
    pub(super) fn open(bytes: &'a [u8]) -> Result<Self> {
        let mut container = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(damaged)?;
        let stream = container.open_stream("Workbook").or_else(|_| container.open_stream("Book"));
        let mut records = Vec::new();
        stream.and_then(|it| it.take(bytes.len() as u64).read_to_end(&mut records)).map_err(damaged)?;
        let scan = Scan::of(&records).ok_or(WorkbookError::Damaged)?;
        if scan.shared_text > File::MAX_BYTES {
            return Err(WorkbookError::TooMuchText);
        }
        let mut options = XlsOptions::default();
        options.max_cells = MAX_CELLS;
        match calamine::Xls::new_with_options(Cursor::new(bytes), options) {
            Ok(values) => Ok(Self { values, percent_cells: scan.percent_cells }),
            Err(XlsError::CellLimitExceeded { .. }) => Err(WorkbookError::TooManyCells),
            Err(_) => Err(WorkbookError::Damaged),
        }
    }
}

impl Format for Xls<'_> {
    fn sheets(&self) -> Vec<Worksheet> {
        sheets_of(self.values.sheets_metadata())
    }

    fn read_sheet(&mut self, index: usize, name: &str, grid: &mut Grid) -> Result<()> {
        let range = self.values.worksheet_range(name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, data) in range.used_cells() {
            let at = (top + row as u32, left + column as u32);
            grid.set_data(at, data, self.percent_cells.get(&(index, at)).copied().unwrap_or_default())?;
        }
        let merged = self.values.merge_cells_by_sheet_name(name).map_err(damaged)?;
        merged.into_iter().try_for_each(|area| grid.merge(area))
    }
}

#[derive(Default)]
struct Scan {
    percent_cells: BTreeMap<(usize, Position), NumberFormat>,
    /// The length of the shared strings, each counted once for every cell that uses it.
    shared_text: usize,
}

impl Scan {
    /// `None` if a record is too short for its kind.
    fn of(stream: &[u8]) -> Option<Self> {
        let mut formats = BTreeMap::from(NumberFormat::BUILT_IN);
        let (mut scan, mut styles, mut string_lengths) = (Self::default(), Vec::new(), Vec::new());
        let (mut sheet_starts, mut sheet, mut is_biff8) = (Vec::new(), 0, false);
        let mut records = records(stream).peekable();
        while let Some(Record { offset, kind, data }) = records.next() {
            let mut note_format = |column: u16, style: u16| {
                let format = styles.get(usize::from(style)).and_then(|id| formats.get(id)).copied();
                let at = (u16_at(data, 0)?.into(), column.into());
                scan.percent_cells
                    .extend(format.filter(|it| *it != NumberFormat::Plain).map(|it| ((sheet, at), it)));
                Some(())
            };
            match kind {
                NUMBER | RK | FORMULA => note_format(u16_at(data, 2)?, u16_at(data, 4)?)?,
                MUL_RK => {
                    let numbers = data.get(4..)?.chunks_exact(6);
                    for (number, column) in numbers.zip(u16_at(data, 2)?..=u16::MAX) {
                        note_format(column, u16_at(number, 0)?)?;
                    }
                }
                LABEL_SST => {
                    let length = string_lengths.get(u32_at(data, 6)?).copied().unwrap_or(0);
                    scan.shared_text = scan.shared_text.saturating_add(length);
                }
                BOF if offset == 0 => is_biff8 = u16_at(data, 0)? >= 0x0600,
                BOF => sheet = sheet_starts.iter().position(|start| *start == offset).unwrap_or(sheet),
                BOUND_SHEET => sheet_starts.push(u32_at(data, 0)?),
                XF => styles.push(u16_at(data, 2)?),
                FORMAT => {
                    // Only ASCII matters in a code, and that is its low bytes in both widths of character.
                    let code = data.get(if is_biff8 { 5.. } else { 3.. })?.iter().filter(|byte| **byte != 0);
                    let code: String = code.copied().map(char::from).collect();
                    formats.insert(u16_at(data, 0)?, NumberFormat::of_code(&code));
                }
                SST => {
                    let rest = std::iter::from_fn(|| records.next_if(|next| next.kind == CONTINUE));
                    let parts = [data.get(8..)?].into_iter().chain(rest.map(|part| part.data));
                    string_lengths = shared_string_lengths(parts.collect());
                }
                _ => {}
            }
        }
        Some(scan)
    }
}

struct Record<'a> {
    offset: usize,
    kind: u16,
    data: &'a [u8],
}

fn records(stream: &[u8]) -> impl Iterator<Item = Record<'_>> {
    let record = |offset: usize| {
        let data = stream.get(offset + 4..)?.get(..u16_at(stream, offset + 2)?.into())?;
        Some(Record { offset, kind: u16_at(stream, offset)?, data })
    };
    std::iter::successors(record(0), move |last| record(last.offset + 4 + last.data.len()))
}

/// Walks a table of strings that is cut into `parts`. Where a cut falls among a string's characters, the next part
/// opens with a byte that says how wide the rest are.
fn shared_string_lengths(parts: Vec<&[u8]>) -> Vec<usize> {
    let table = parts.concat();
    let cuts: Vec<_> =
        parts.iter().scan(0, |end, part| Some(std::mem::replace(end, *end + part.len()))).collect();
    let mut at = 0;
    let mut next_length = || {
        let (length, flags) = (usize::from(u16_at(&table, at)?), *table.get(at + 2)?);
        let (has_runs, has_extension) = (flags & 8 != 0, flags & 4 != 0);
        at += 3;
        let runs = if has_runs { usize::from(u16_at(&table, at)?) } else { 0 };
        at += 2 * usize::from(has_runs);
        let extension = if has_extension { u32_at(&table, at)?.min(table.len()) } else { 0 };
        at += 4 * usize::from(has_extension);
        let mut width = 1 + usize::from(flags & 1);
        for _ in 0..length {
            if cuts.binary_search(&at).is_ok() {
                width = 1 + usize::from(table.get(at)? & 1);
                at += 1;
            }
            at += width;
        }
        at += 4 * runs + extension;
        Some(length)
    };
    std::iter::from_fn(&mut next_length).collect()
}
