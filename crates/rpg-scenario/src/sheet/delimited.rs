//! Rows from text whose cells are parted by commas, semicolons, tabs or bars.

use super::row::{Cell, Row};
use csv::{Position, ReaderBuilder, StringRecord};
use std::borrow::Cow;

/// The separators that a text may have: any, unless Excel's `sep=;` on the first line names one.
pub(super) fn separators(text: &str) -> &[u8] {
    match text.lines().next().unwrap_or_default().trim_matches('"').as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator] => std::slice::from_ref(separator),
        _ => b",;\t|",
    }
}

/// The rows of a text whose lines end in `\n`, without the empty ones.
pub(super) fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let bytes = text.as_bytes();
    let mut reader =
        ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(bytes);
    let mut record = StringRecord::new();
    let rows = std::iter::from_fn(move || {
        let start = reader.position().clone();
        // Valid text in memory, cut at ASCII marks into rows of any length, cannot fail to read.
        reader.read_record(&mut record).ok().filter(|is_read| *is_read)?;
        let offset = |position: &Position| usize::try_from(position.byte()).ok();
        let raw = bytes.get(offset(&start)?..offset(reader.position())?)?;
        let blank_lines = raw.iter().take_while(|byte| **byte == b'\n').count();
        let mut row = Row::empty(usize::try_from(start.line()).ok()? + blank_lines, 0);
        row.is_unclosed =
            record.as_slice().contains('\n') && !closes_its_quotes(&raw[blank_lines..], separator);
        for (column, text) in unquote_after_spaces(&record, separator.into()).iter().enumerate() {
            row.set(column, Cell::text(text));
        }
        Some(row)
    });
    // A table that is copied from a chat or a README comes between fences.
    rows.filter(|row| row.texts().any(|text| !text.starts_with("```")))
}

/// Whether each quoted cell that spans lines ends at a quote, and not at another cell's opening one.
fn closes_its_quotes(raw: &[u8], separator: u8) -> bool {
    // Between the quotes, pieces are inside and outside by turns. An empty one outside is a doubled quote.
    let pieces: Vec<_> = raw.split(|&byte| byte == b'"').collect();
    let ends_cell = |outside: &[u8]| {
        outside.iter().find(|&&byte| byte != b' ').is_none_or(|&next| next == separator || next == b'\n')
    };
    pieces.len() % 2 == 1 && pieces[1..].chunks(2).all(|pair| !pair[0].contains(&b'\n') || ends_cell(pair[1]))
}

/// After a space, as in `a, "b, c"`, the reader takes quotes for text, and so cuts at a separator between them.
fn unquote_after_spaces(record: &StringRecord, separator: char) -> Cow<'_, StringRecord> {
    let opens = |cell: &str| cell.starts_with(' ') && cell.trim_start().starts_with('"');
    if !record.iter().any(opens) {
        return Cow::Borrowed(record);
    }
    let (mut cells, mut open) = (Vec::new(), None);
    for cell in record {
        // A quote alone closes a cell if one is open.
        if opens(cell) && (open.is_none() || cell.trim() != "\"") {
            open = Some(cells.len());
        }
        cells.push(Cow::Borrowed(cell));
        let Some(first) = open.filter(|_| cell.trim_end().ends_with('"')) else { continue };
        let joined = cells[first..].join(separator.encode_utf8(&mut [0; 4]));
        if let Some(inside) = joined.trim()[1..].strip_suffix('"') {
            cells.truncate(first);
            cells.push(inside.replace("\"\"", "\"").into());
            open = None;
        }
    }
    Cow::Owned(cells.iter().map(|cell| &**cell).collect())
}
