//! `--each-fight`: one question asked of every fight of a run, each with a fresh party.

use crate::document::{Block, Column, Document, Table, TableRow};
use crate::error::Error;
use crate::grid::{Axis, Grid, Tick};
use crate::report::{Answer, Report};
use crate::subject::Subject;
use crate::{json, left_out, notes};
use rpg_core::front::{Omission, Tone, shorten};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

/// Enough for a chance within 5 points.
const GAMES_IN_A_COLLECTION: u64 = 400;

/// A report in a few rows of a table, to stand beside those of other fights.
#[derive(Clone, Debug)]
pub(crate) struct Digest {
    /// What the table shows. It is the same for every fight.
    pub(crate) title: String,
    pub(crate) table: Table,
}

struct Fight {
    name: String,
    /// Whether it leaves out a rule of the real game.
    is_marked: bool,
    report: Report,
}

impl Fight {
    fn label(&self) -> String {
        // With its dots and its mark it fits the axis of a chart.
        shorten(&self.name, 19) + if self.is_marked { left_out::MARK } else { "" }
    }
}

struct EachFight {
    fights: Vec<Fight>,
    /// What any of them leaves out.
    omissions: Vec<Omission>,
    /// The charts of all fights as one, if each is over one key.
    heat_map: Option<Grid>,
}

/// Runs a command for every fight on its own, and joins the reports.
///
/// # Errors
/// The game has no fights to take apart, or as for the command.
pub fn each_fight(
    subject: &Subject<'_>,
    command: &dyn Fn(&Subject<'_>) -> Result<Report, Error>,
) -> Result<Report, Error> {
    let subject = &subject.for_many_fights(Some(GAMES_IN_A_COLLECTION))?;
    let (mut fights, mut omissions) = (Vec::new(), Vec::new());
    subject.for_each_fight(&mut |name, fight| {
        let own = fight.rules.left_out();
        fights.push(Fight { name: name.into(), is_marked: !own.is_empty(), report: command(fight)? });
        left_out::merge(&mut omissions, own);
        Ok(())
    })?;
    let charts = fights.iter().map(|it| it.report.document.chart().filter(|grid| grid.columns.is_none()));
    let heat_map = match charts.collect::<Option<Vec<_>>>().as_deref() {
        Some(charts @ [first, ..]) => {
            let chances = Vec::from_iter(charts.iter().flat_map(|grid| grid.chances.clone()));
            let names = fights.iter().map(|it| Tick::Choice(it.label())).collect();
            Some(Grid {
                rows: Axis { name: "fight".into(), values: names },
                columns: Some(first.rows.clone()),
                notes: notes::method(&chances, &first.metric, subject.policy_or_best()?, subject.effort.seed),
                metric: first.metric.clone(),
                chances,
            })
        }
        _ => None,
    };
    let all = EachFight { fights, omissions, heat_map };
    let mut report = Report::new(&all)?;
    for Fight { name, report: fight, .. } in &all.fights {
        report.remarks.extend(fight.remarks.iter().map(|remark| format!("{name}: {remark}")));
    }
    Ok(report)
}

/// A fight's name, and then the fields of an object.
fn named(name: &str, object: Value) -> json::Fields {
    let mut fields = json::Fields::from_iter([("name".into(), name.into())]);
    fields.extend(if let Value::Object(own) = object { own } else { json::Fields::new() });
    fields
}

impl Serialize for EachFight {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fights = Vec::from_iter(self.fights.iter().map(|it| named(&it.name, it.report.json())));
        json!({ "fights": fights }).serialize(serializer)
    }
}

impl Answer for EachFight {
    fn write(&self, document: &mut Document) {
        if let Some(grid) = &self.heat_map {
            document.heading(grid.title());
            document.gap();
            document.add(Block::Chart(grid.clone()));
        } else if let Some(digests) =
            self.fights.iter().map(|it| it.report.digest.as_ref()).collect::<Option<Vec<_>>>()
        {
            self.write_digests(&digests, document);
        }
        document.explain("Each fight on its own, with a fresh party.");
        left_out::write(&self.omissions, document);
    }
}

impl EachFight {
    fn write_digests(&self, digests: &[&Digest], document: &mut Document) {
        let Some(Digest { title, table: first }) = digests.first() else { return };
        let mut table = Table::new([&[Column::Left], &first.columns[..]].concat())
            .with_header(["fight"].into_iter().chain(first.header.iter().flatten().map(String::as_str)));
        for (fight, digest) in self.fights.iter().zip(digests) {
            let mut name = fight.label();
            for TableRow { cells, .. } in &digest.table.rows {
                table.row(Tone::Plain, [std::mem::take(&mut name)].into_iter().chain(cells.clone()));
            }
        }
        document.heading(title);
        document.gap();
        document.table(table.without_empty_columns());
        document.gap();
    }
}
