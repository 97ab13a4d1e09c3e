//! `sweep`: the chance to win, or another outcome, over the values of one or two keys.

use crate::document::{Block, Document};
use crate::editor::{AnyEditor, Knob};
use crate::error::Error;
use crate::figures::grouped;
use crate::grid::{Axis, Grid, Tick};
use crate::json;
use crate::notes;
use crate::report::{Answer, Report};
use crate::span::{Span, Values};
use crate::subject::Subject;
use rpg_core::scenario::Key;
use rpg_scenario::Setting;
use serde::{Serialize, Serializer};
use serde_json::Value;

const MAX_POINTS: usize = 10_000;

#[derive(Serialize)]
struct Sweep {
    seed: u64,
    outcome: String,
    #[serde(rename = "points", serialize_with = "points")]
    grid: Grid,
}

fn points<S: Serializer>(grid: &Grid, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(grid.cells().map(|(values, odds)| {
        let values: Value = grid.names().zip(values.into_iter().map(Tick::json)).collect();
        json::Fields::from_iter(
            [("values".into(), values)].into_iter().chain(json::odds_about(&grid.metric, odds)),
        )
    }))
}

/// So many points keep the game that was built to check them, since a large rule book takes longer to build than to sample.
const GAMES_KEPT: usize = 32;

/// An axis, and how each of its values changes the scenario.
struct Swept {
    axis: Axis,
    changes: Changes,
}

enum Changes {
    Numbers(Knob, Vec<f64>),
    Choices(Vec<Setting>),
}

/// Charts an outcome over the values of one or two keys.
///
/// # Errors
/// A key, a value, the outcome or the policy is refused, or the rules break their contract.
pub fn sweep(subject: &Subject<'_>, first: &Span, second: Option<&Span>) -> Result<Report, Error> {
    let editor = subject.editor()?;
    let rows = Swept::new(&*editor, first, 1)?;
    let columns = second.map(|span| Swept::new(&*editor, span, rows.axis.values.len())).transpose()?;
    if columns.as_ref().is_some_and(|columns| columns.axis.name == rows.axis.name) {
        return Err(Error::Option(format!("`{}` is given twice; sweep two different keys", rows.axis.name)));
    }
    let (asked, metric) = subject.evaluator()?;
    let both = || std::iter::once(&rows).chain(&columns);
    let shape = [rows.axis.values.len(), columns.as_ref().map_or(1, |it| it.axis.values.len())];
    let build = |row: usize, column: usize| {
        let (mut numbers, mut settings) = (Vec::new(), Vec::new());
        for (swept, index) in both().zip([row, column]) {
            match &swept.changes {
                Changes::Numbers(knob, values) => numbers.extend(knob.at(values[index])),
                Changes::Choices(choices) => settings.push(choices[index].clone()),
            }
        }
        editor.build_with_settings(&numbers, &settings)
    };
    // What can be refused is refused before the long part.
    let mut built = Vec::new();
    for point in 0..shape[0] * shape[1] {
        let game = build(point / shape[1], point % shape[1])?;
        game.metric_named(&metric.name)?;
        built.extend((point < GAMES_KEPT).then_some(game));
    }
    let game_at =
        |row, column| built.get(row * shape[1] + column).cloned().or_else(|| build(row, column).ok());

    let keys = Vec::from_iter(both().filter_map(Swept::number_key));
    let are_alike = keys.len() == both().count();
    let chances = rpg_lab::sweep(&asked, shape, are_alike, &game_at, subject.progress)?;
    let luck = subject.luck_note(keys, notes::are_certain(&chances));
    let mut notes = notes::method(&chances, &metric, asked.policy(), subject.effort.seed);
    notes.extend(notes::draws(&subject.game, &chances)?);
    let outcome = metric.name.clone();
    let grid = Grid { rows: rows.axis, columns: columns.map(|it| it.axis), metric, chances, notes };
    let mut report = subject.report(&Sweep { seed: subject.effort.seed, outcome, grid })?;
    report.remarks.extend(luck);
    Ok(report)
}

impl Swept {
    /// `others` is how many values the other key has, for the limit on points.
    fn new(editor: &dyn AnyEditor, span: &Span, others: usize) -> Result<Self, Error> {
        let (name, values, changes) = match &span.values {
            Values::Steps(steps) => {
                let knob = Knob::find(editor, &span.key)?;
                let listed = knob.listed(editor);
                let values = steps.values(listed.and_then(|number| number.limit.step).unwrap_or(1.0));
                limit_points(values.len().saturating_mul(others))?;
                let values = Vec::from_iter(values);
                (
                    knob.name.clone(),
                    values.iter().copied().map(Tick::Number).collect(),
                    Changes::Numbers(knob, values),
                )
            }
            Values::Choices(choices) => {
                limit_points(choices.len().saturating_mul(others))?;
                let setting = |choice: &String| {
                    let setting = format!("{}={choice}", span.key);
                    setting.parse().map_err(|error| Error::Option(format!("{setting}: {error}")))
                };
                let settings = choices.iter().map(setting).collect::<Result<_, _>>()?;
                let name = editor.find(&span.key).map_or_else(|_| span.key.clone(), |key| editor.name(&key));
                (name, choices.iter().cloned().map(Tick::Choice).collect(), Changes::Choices(settings))
            }
        };
        Ok(Self { axis: Axis { name, values }, changes })
    }

    fn number_key(&self) -> Option<&Key> {
        if let Changes::Numbers(knob, _) = &self.changes { knob.keys.first() } else { None }
    }
}

fn limit_points(points: usize) -> Result<(), Error> {
    if points <= MAX_POINTS {
        return Ok(());
    }
    let (points, max) = (grouped(points as u64), grouped(MAX_POINTS as u64));
    Err(Error::Option(format!(
        "that is {points} points, and the limit is {max}; take longer steps with KEY=FROM..TO:STEP"
    )))
}

impl Answer for Sweep {
    fn write(&self, document: &mut Document) {
        document.heading(self.grid.title());
        document.gap();
        document.add(Block::Chart(self.grid.clone()));
    }
}
