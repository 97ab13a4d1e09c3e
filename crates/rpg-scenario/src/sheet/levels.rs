//! Rewrites a level table that gives the XP to the next level, or each level's totals, as `min_xp` and gains.

use super::fields::{LEVEL, MIN_XP, XP_TO_NEXT};
use super::header::Header;
use super::synonyms::letters;
use crate::Notify;
use crate::error::LoadError;
use crate::tree::{Node, Value};
use rpg_core::scenario::{Column, ColumnType, Key, Sheet};

pub(super) fn normalize(
    rows: &mut [Node],
    sheet: &Sheet,
    header: &Header<'_>,
    note: Notify<'_>,
) -> Result<(), LoadError> {
    // Nobody needs XP to start, so XP at level 1 is what the next level takes.
    let needs_xp =
        |row: &&Node| number(row, LEVEL) == Some(1.0) && number(row, MIN_XP).is_some_and(|xp| xp > 0.0);
    if header.match_of(XP_TO_NEXT).is_some() {
        shift_xp(rows, XP_TO_NEXT, |total, step| total + step)?;
    } else if let Some(first) = rows.first().filter(needs_xp) {
        let column = header.match_of(MIN_XP).and_then(|found| found.columns.first());
        let title = column.map(|&column| letters(header.titles.cell(column).text)).unwrap_or_default();
        if title.contains("total") || title.contains("cumulative") {
            note(
                first.place.say(
                    "level 1 needs XP, so each row's XP is read as the total that reaches the next level",
                ),
            );
            shift_xp(rows, MIN_XP, |_, total| total)?;
        } else {
            note(
                first.place.say(
                    "level 1 needs XP, so each row's XP is read as the XP to the next level, and added up",
                ),
            );
            shift_xp(rows, MIN_XP, |total, step| total + step)?;
        }
    }
    totals_to_gains(rows, sheet, note)
}

/// Gives each level its `min_xp`, which `next` works out from that of the row above and that row's number at `key`.
fn shift_xp(rows: &mut [Node], key: &str, next: fn(f64, f64) -> f64) -> Result<(), LoadError> {
    if let Some(first) = rows.first().filter(|first| number(first, LEVEL) != Some(1.0)) {
        return Err(first.place.error("a table of the XP to the next level must start at level 1"));
    }
    let (mut total, last) = (0.0, rows.len().saturating_sub(1));
    for (index, row) in rows.iter_mut().enumerate() {
        let given = row.remove(key).and_then(|node| node.value.as_number());
        set(row, MIN_XP, total);
        // The last level leads nowhere, so it may say anything, such as MAX.
        match given {
            Some(given) => total = next(total, given),
            None if index == last => {}
            None => return Err(row.place.error("the XP to the next level must be a number")),
        }
    }
    Ok(())
}

/// Nobody gains anything by starting, so stats at level 1 show that the rows are totals.
fn totals_to_gains(rows: &mut [Node], sheet: &Sheet, note: Notify<'_>) -> Result<(), LoadError> {
    let stats = sheet
        .columns
        .iter()
        .filter(|column| column.holds == ColumnType::Number && ![LEVEL, MIN_XP].contains(&column.key));
    let Some(first) = rows.first().filter(|first| number(first, LEVEL) == Some(1.0)) else { return Ok(()) };
    let is_given = |column: &&Column| number(first, column.key).is_some_and(|value| value != 0.0);
    // An optional column speaks only for itself.
    let are_all = stats.clone().any(|column| column.required && is_given(&column));
    let stats: Vec<_> = stats.filter(|column| are_all || is_given(column)).map(|column| column.key).collect();
    if stats.is_empty() {
        return Ok(());
    }
    let what = if are_all { "the rows".into() } else { format!("its {} figures", stats.join(" and ")) };
    note(first.place.say(format!(
        "level 1 has stats, so {what} are read as totals: each level adds its rise over the one before"
    )));
    for stat in stats {
        let mut before = number(&rows[0], stat).unwrap_or(0.0);
        for row in rows.iter_mut() {
            let Some(total) = number(row, stat) else { continue };
            if total < before {
                return Err(row.place.error(format!(
                    "{stat} falls from {before} to {total}, but a level's totals can only rise"
                )));
            }
            set(row, stat, ((total - before) * 100.0).round() / 100.0);
            before = total;
        }
    }
    Ok(())
}

fn number(row: &Node, key: &str) -> Option<f64> {
    row.field(key)?.value.as_number()
}

fn set(row: &mut Node, key: &'static str, number: f64) {
    row.set(Key::new(key).segments(), Node::new(Value::number(number), &row.place));
}
