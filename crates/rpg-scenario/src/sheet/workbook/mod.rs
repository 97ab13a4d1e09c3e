//! Reads the sheets of an xlsx, xlsb, xls or ods workbook. A formula gives the value that was saved with it.

mod grid;
mod ods;
mod xls;
mod xlsb;
mod xlsx;

use super::row::{Row, TOO_MANY_ROWS};
use crate::file::File;
use grid::Grid;
use quick_xml::{XmlVersion, events::BytesStart};
use std::io::{self, Cursor, Read};
use zip::ZipArchive;

const MAX_UNPACKED_MIB: u64 = 128;

#[derive(Debug, thiserror::Error)]
pub(super) enum WorkbookError {
    #[error("cannot read the workbook; it is damaged, or has a password")]
    Damaged,
    #[error("the workbook unpacks to more than the limit of {MAX_UNPACKED_MIB} MiB")]
    TooLargeUnpacked,
    #[error("it holds more than the limit of {} MiB of text", File::MAX_BYTES >> 20)]
    TooMuchText,
    #[error(
        "its sheets span more than the limit of {} cells; delete any stray cell far from the tables, or save it as xlsx",
        xls::MAX_CELLS
    )]
    TooManyCells,
    #[error("{TOO_MANY_ROWS}")]
    TooManyRows,
}

type Result<T> = std::result::Result<T, WorkbookError>;

/// The libraries' own messages speak of records and XML, which would not help.
fn damaged<E>(_: E) -> WorkbookError {
    WorkbookError::Damaged
}

#[derive(Clone, Debug)]
pub(super) struct Worksheet {
    pub(super) name: String,
    pub(super) is_visible: bool,
}

/// One of the formats.
trait Format {
    fn sheets(&self) -> Vec<Worksheet>;

    fn read_sheet(&mut self, index: usize, name: &str, grid: &mut Grid) -> Result<()>;
}

pub(super) struct Workbook<'a> {
    pub(super) sheets: Vec<Worksheet>,
    format: Box<dyn Format + 'a>,
}

impl<'a> Workbook<'a> {
    /// `None` if the bytes are no workbook.
    pub(super) fn open(bytes: &'a [u8]) -> Result<Option<Self>> {
        let format: Box<dyn Format> = match bytes {
            [0xd0, 0xcf, 0x11, 0xe0, ..] => Box::new(xls::Xls::open(bytes)?),
            [b'P', b'K', 3, 4, ..] => {
                let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
                check_unpacked_size(&mut archive)?;
                if let Ok(content) = archive.by_name("content.xml") {
                    Box::new(ods::Ods::open(io::read_to_string(content).map_err(damaged)?)?)
                } else if archive.index_for_name("xl/workbook.bin").is_some() {
                    Box::new(xlsb::Xlsb::open(bytes, archive)?)
                } else {
                    Box::new(xlsx::open(bytes)?)
                }
            }
            _ => return Ok(None),
        };
        Ok(Some(Self { sheets: format.sheets(), format }))
    }

    pub(super) fn rows(&mut self, index: usize) -> Result<Vec<Row>> {
        let mut grid = Grid::default();
        self.format.read_sheet(index, &self.sheets[index].name, &mut grid)?;
        Ok(grid.into_rows())
    }
}

/// Unpacks an archive into nothing, since the sizes that it states may be false.
fn check_unpacked_size(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<()> {
    let mut room = MAX_UNPACKED_MIB << 20;
    for index in 0..archive.len() {
        let mut member = archive.by_index(index).map_err(damaged)?.take(room);
        // A damaged member is an error only if it is needed.
        let _ = io::copy(&mut member, &mut io::sink());
        room = member.limit();
        if room == 0 {
            return Err(WorkbookError::TooLargeUnpacked);
        }
    }
    Ok(())
}

/// A chart on a tab of its own counts as hidden, since it has no cells to read.
fn sheets_of(metadata: &[calamine::Sheet]) -> Vec<Worksheet> {
    use calamine::{SheetType, SheetVisible};
    let is_visible =
        |it: &calamine::Sheet| it.visible == SheetVisible::Visible && it.typ == SheetType::WorkSheet;
    metadata
        .iter()
        .map(|sheet| Worksheet { name: sheet.name.clone(), is_visible: is_visible(sheet) })
        .collect()
}

fn attribute(element: &BytesStart<'_>, name: &str) -> Option<String> {
    let found = element.try_get_attribute(name).ok()??;
    Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}

fn u16_at(bytes: &[u8], at: usize) -> Option<u16> {
    Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

fn u32_at(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}
