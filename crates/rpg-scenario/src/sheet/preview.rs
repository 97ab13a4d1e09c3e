//! A look at a spreadsheet before it is read, for a front end that lets the user match its columns.

use super::columns::Matcher;
use super::row::Row;
use super::table::Search;
use super::{SheetReader, fields, find_header};
use crate::error::{LoadError, excerpt};
use crate::file::File;
use crate::tree::Node;
use rpg_core::scenario::Sheet;
use serde::Serialize;

const ROWS: usize = 5;
const MAX_COLUMNS: usize = 200;

/// The top of a spreadsheet, and how its columns would be read. Long cells are cut short.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Preview {
    /// The sheets of a workbook. A text file has none.
    pub worksheets: Vec<String>,
    /// The one that is read.
    pub worksheet: Option<String>,
    /// The titles of the columns, which are empty in a file with no header.
    pub header: Vec<String>,
    /// The first few rows.
    pub rows: Vec<Vec<String>>,
    /// What a column can fill.
    pub fields: Vec<FieldMatch>,
}

/// A key of the list's entries, and where it comes from.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FieldMatch {
    /// As [`SheetOptions`](super::SheetOptions) takes it.
    pub key: String,
    /// Whether every row needs it.
    pub required: bool,
    /// The index of its column.
    pub column: Option<usize>,
}

impl SheetReader<'_> {
    pub(crate) fn preview(&self, root: &Node, sheet: &Sheet, file: &File) -> Result<Preview, LoadError> {
        let options = &self.options_over(root, sheet)?;
        let fields = fields::list(sheet, root, options)?;
        let matcher = &Matcher::new(&fields);
        let table =
            Search { list: sheet.key, lists: self.lists, matcher, options }.table_in(file, &mut drop)?;
        let header = find_header(&table, matcher)?;
        let rows = || header.body.iter().take(ROWS);
        let last_columns = rows().chain([&header.titles]).filter_map(|row| row.cells().last());
        let width = last_columns.map(|(column, _)| column + 1).max().unwrap_or(0).min(MAX_COLUMNS);
        let cells = |row: &Row| (0..width).map(|column| excerpt(row.cell(column).text)).collect();
        let matched = fields.iter().map(|field| FieldMatch {
            key: field.key.to_string(),
            required: field.required,
            column: header.match_of(&field.key).and_then(|found| found.columns.first().copied()),
        });
        Ok(Preview {
            worksheets: table.worksheets.clone(),
            worksheet: table.worksheet.clone(),
            header: cells(&header.titles),
            rows: rows().map(cells).collect(),
            fields: matched.collect(),
        })
    }
}
