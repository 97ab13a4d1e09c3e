//! Reads the `road` file. A refusal is the problem in words.

use super::text::{bare, quote, whole_number};
use crate::Traveller;
use csv::{ReaderBuilder, StringRecord};

/// What the road says about the traveller.
pub(super) struct Place {
    pub(super) position: u16,
    pub(super) multiplier: u16,
}

pub(super) fn parse(text: &str, game: &Traveller) -> Result<Place, String> {
    let row = only_row(text)?;
    let extra = row.iter().next_back().and_then(|cell| whole_number(bare(cell)));
    let length = row.len() - usize::from(extra.is_some());
    let (position, marks) = find_traveller(row.iter().take(length))?;
    if length != usize::from(game.road) {
        return Err(format!("it has {length} positions, and the scenario's road has {}", game.road));
    }
    let multiplier = match extra {
        None | Some(1) => marks,
        Some(written) if marks == 1 || marks == written => written,
        Some(written) => {
            return Err(format!(
                "the traveller shows the multiplier {marks}, but the last cell says {written}"
            ));
        }
    };
    if !multiplier.is_power_of_two() {
        return Err(format!(
            "the multiplier is {multiplier}; it must be a power of two: 1, 2, 4, 8 and so on"
        ));
    }
    // A multiplier past the largest crosses the whole road all the same.
    Ok(Place { position: position as u16, multiplier: multiplier.min(game.max_multiplier.into()) as u16 })
}

/// The one row that is not blank. It has no cells if there is none.
fn only_row(text: &str) -> Result<StringRecord, String> {
    let count = |delimiter: &u8| text.bytes().filter(|byte| byte == delimiter).count();
    let delimiter = b"\t|;,".iter().copied().max_by_key(count).unwrap_or(b',');
    let mut reader = ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes());
    let (mut found, mut row) = (StringRecord::new(), StringRecord::new());
    while reader.read_record(&mut row).map_err(|cause| cause.to_string())? {
        let is_excel_hint = row.get(0) == Some("sep=");
        if is_excel_hint || row.iter().all(|cell| bare(cell).is_empty()) {
            continue;
        }
        if !found.is_empty() {
            return Err("it has more than one row; the road is one row, with a cell for each position".into());
        }
        std::mem::swap(&mut found, &mut row);
    }
    Ok(found)
}

/// The traveller's position, and how many `X`s stand there.
fn find_traveller<'a>(cells: impl Iterator<Item = &'a str>) -> Result<(usize, u64), String> {
    let mut found = None;
    for (position, cell) in (1..).zip(cells.map(bare)).filter(|(_, cell)| !cell.is_empty()) {
        if !cell.bytes().all(|mark| mark.eq_ignore_ascii_case(&b'X')) {
            return Err(format!("position {position} holds {}; a cell must be empty or X", quote(cell)));
        }
        if let Some((first, _)) = found.replace((position, cell.len() as u64)) {
            return Err(format!("there are two travellers, at positions {first} and {position}"));
        }
    }
    found.ok_or_else(|| "there is no traveller; one cell must hold an X".into())
}
