//! What only a look at whole columns can tell, before any row is read.

use super::cell::{self, Content};
use super::columns::FoundBy;
use super::header::Header;
use super::notation::Notation;
use super::row::Cell;
use super::synonyms::{letters, without_percent};
use super::table::Table;
use super::values;
use crate::Notify;
use crate::error::{Place, excerpt};
use rpg_core::scenario::ColumnType;
use std::borrow::Cow;
use std::collections::BTreeSet;

/// An `Attack` column may hold the names of attacks, and `Armor` what is worn. Such a column is not the number that
/// its title can also stand for.
pub(super) fn drop_columns_of_words(header: &mut Header<'_>) {
    let is_word = |cell: Cell<'_>| {
        cell::check_kind(cell).is_ok() && !cell.text.contains(|it: char| it.is_numeric() || it == '.')
    };
    let body = header.body;
    header.matches.retain_mut(|found| {
        let mut cells = body.iter().filter_map(|row| found.cell(row)).peekable();
        let is_guess = found.found_by == FoundBy::Fallback && found.field.is_numeric();
        if is_guess && cells.peek().is_some() && cells.all(|(_, cell)| is_word(cell)) {
            (found.columns, found.found_by) = (Vec::new(), FoundBy::Position);
        }
        !found.columns.is_empty() || found.field.fill.is_some()
    });
}

/// Published tables also give resistances as words or multipliers. Such a column is left out, unless it was asked for.
pub(super) fn drop_unreadable_percentages(header: &mut Header<'_>, place: &Place, note: Notify<'_>) {
    let Header { titles, body, matches, .. } = header;
    matches.retain(|found| {
        if found.field.holds != ColumnType::Percentages || found.is_by_user() {
            return true;
        }
        let (key, title) = (excerpt(&found.field.key), excerpt(titles.cell(found.columns[0]).text));
        // A date or a failed formula is a slip in a column that is meant, so it is left to become an error.
        let problem = |cell: Cell<'_>| match values::percentages(found.field, cell) {
            Ok(numbers) => numbers.iter().find(|it| it.1 > 100).map(|it| format!("{} is over 100%", it.1)),
            Err(_) if cell::check_kind(cell).is_err() => None,
            Err(problem) => Some(format!("\"{}\" {problem}", excerpt(cell.text))),
        };
        let unreadable = body.iter().find_map(|row| Some((row.line, problem(found.cell(row)?.1)?)));
        match &unreadable {
            Some((line, problem)) => {
                note(place.at(*line).say(format!("`{title}` is not read, since {problem}")))
            }
            None if found.found_by == FoundBy::Fallback => {
                note(place.say(format!("`{title}` is read as {key}")))
            }
            None => {}
        }
        unreadable.is_none()
    });
}

pub(super) fn notation(table: &Table, header: &Header<'_>) -> Notation {
    let mut notation = Notation::new(table.separator);
    for row in header.body {
        let numeric = header.matches.iter().filter(|found| found.field.is_numeric());
        for reading in numeric.filter_map(|found| cell::read(found.cell(row)?.1).ok()) {
            if let Content::Number(numeral) | Content::Percent(numeral) = reading.content {
                notation.learn(numeral, row.line);
            }
        }
    }
    notation
}

/// The columns whose titles speak of percentages. Where the key does not show their scale, one that the user mapped
/// is read as it stands.
pub(super) fn percent_columns(header: &Header<'_>) -> BTreeSet<usize> {
    let matches = header.matches.iter().filter(|found| found.field.scale.is_some() || !found.is_by_user());
    let columns = matches.flat_map(|found| found.columns.iter().map(|&column| (column, &found.field.key)));
    let is_percent = |(column, key): &(usize, &Cow<'_, str>)| {
        let title = letters(header.titles.cell(*column).text);
        without_percent(&title).is_some() && title != letters(key)
    };
    columns.filter(is_percent).map(|(column, _)| column).collect()
}
