//! `sweep`: the chance to win over the values of one or two keys.

use crate::document::{Block, Document};
use crate::editor::AnyEditor;
use crate::error::Error;
use crate::figures::grouped;
use crate::grid::{Axis, Grid};
use crate::json::{self, number};
use crate::notes;
use crate::report::{Answer, Report};
use crate::span::Span;
use crate::subject::Subject;
use rpg_core::scenario::Key;
use rpg_lab::Odds;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value};

const MAX_POINTS: usize = 10_000;

#[derive(Serialize)]
struct Sweep {
    seed: u64,
    #[serde(rename = "points", serialize_with = "points")]
    grid: Grid,
}

#[derive(Serialize)]
struct Point<'a> {
    values: Map<String, Value>,
    #[serde(flatten, serialize_with = "json::odds")]
    chance: &'a Odds,
}

fn points<S: Serializer>(grid: &Grid, serializer: S) -> Result<S::Ok, S::Error> {
    let named =
        |values: Vec<f64>| grid.names().map(String::from).zip(values.into_iter().map(number)).collect();
    serializer.collect_seq(grid.cells().map(|(values, chance)| Point { values: named(values), chance }))
}

/// Charts the chance to win over the values of one or two keys.
///
/// # Errors
/// A key, a value or the policy is refused, or the rules break their contract.
pub fn sweep(subject: &Subject<'_>, first: &Span, second: Option<&Span>) -> Result<Report, Error> {
    let editor = subject.editor()?;
    let (row_key, rows) = axis(&*editor, first, 1)?;
    let second = second.map(|span| axis(&*editor, span, rows.values.len())).transpose()?;
    if second.as_ref().is_some_and(|(key, _)| *key == row_key) {
        return Err(Error::Option(format!("`{}` is given twice; sweep two different keys", rows.name)));
    }
    let policy = subject.policy_or_best()?;
    let shape = [rows.values.len(), second.as_ref().map_or(1, |(_, axis)| axis.values.len())];
    let build = |row: usize, column: usize| {
        let mut changes = vec![(row_key.clone(), rows.values[row])];
        changes.extend(second.as_ref().map(|(key, axis)| (key.clone(), axis.values[column])));
        editor.build_with(&changes)
    };
    // What can be refused is refused before the long part.
    let points = shape[0] * shape[1];
    (0..points).try_for_each(|point| build(point / shape[1], point % shape[1]).map(drop))?;

    let chances = rpg_lab::sweep(
        shape,
        &|row, column| build(row, column).ok(),
        policy,
        subject.effort,
        subject.progress,
    )?;
    let keys = std::iter::once(&row_key).chain(second.as_ref().map(|(key, _)| key));
    let luck = subject.luck_note(keys, notes::are_certain(&chances));
    let mut notes = notes::method(&chances, policy, subject.effort.seed);
    notes.extend(notes::draws(&subject.game, &chances)?);
    let grid = Grid { rows, columns: second.map(|(_, axis)| axis), chances, notes };
    let mut report = Report::new(&Sweep { seed: subject.effort.seed, grid })?;
    report.remarks.extend(luck);
    Ok(report)
}

/// A key and its values. `others` is how many values the other key has, for the limit on points.
fn axis(editor: &dyn AnyEditor, span: &Span, others: usize) -> Result<(Key, Axis), Error> {
    let key = editor.find(&span.key)?;
    let listed = editor.numbers().iter().find(|number| number.key == key);
    let values = span.values(listed.and_then(|number| number.limit.step).unwrap_or(1.0));
    let points = values.len().saturating_mul(others);
    if points > MAX_POINTS {
        let (points, max) = (grouped(points as u64), grouped(MAX_POINTS as u64));
        return Err(Error::Option(format!(
            "that is {points} points, and the limit is {max}; take longer steps with KEY=FROM..TO:STEP"
        )));
    }
    let name = editor.name(&key);
    Ok((key, Axis { name, values: values.collect() }))
}

impl Answer for Sweep {
    fn write(&self, document: &mut Document) {
        document.heading(self.grid.title());
        document.gap();
        document.add(Block::Chart(self.grid.clone()));
    }
}
