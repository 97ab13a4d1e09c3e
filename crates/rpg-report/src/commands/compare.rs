//! `compare`: what differs between two scenarios, and what that does to the odds.

use crate::document::{Block, Column, Document, Table};
use crate::error::Error;
use crate::figures::{Percent, Points, grouped, player};
use crate::report::{Answer, Report};
use crate::subject::Subject;
use crate::{json, measures, notes};
use rpg_core::front::{Tone, shorten};
use rpg_lab::{Estimate, Odds, Policy, Shift};
use rpg_scenario::Change;
use rpg_session::AnyScenario;
use serde::{Serialize, Serializer};
use serde_json::json;

const MAX_ROWS: usize = 20;
const MAX_MEASURES: usize = 8;

#[derive(Serialize)]
struct Compared {
    seed: u64,
    a: Side,
    b: Side,
    #[serde(flatten, serialize_with = "difference")]
    difference: Estimate,
    changes: Vec<Change>,
    /// `None` if too few games finished to tell.
    #[serde(serialize_with = "shifts")]
    moved: Option<Vec<Shift>>,
    #[serde(skip)]
    asked: Policy,
}

#[derive(Serialize)]
struct Side {
    name: String,
    #[serde(flatten, serialize_with = "json::odds")]
    chance: Odds,
}

fn difference<S: Serializer>(difference: &Estimate, serializer: S) -> Result<S::Ok, S::Error> {
    json::estimate_fields("difference", *difference).serialize(serializer)
}

fn shifts<S: Serializer>(shifts: &Option<Vec<Shift>>, serializer: S) -> Result<S::Ok, S::Error> {
    let shift = |Shift { measure, a, b, .. }: &Shift| json!({ "group": measure.group, "label": measure.label, "from": a.value(), "to": b.value() });
    shifts.as_ref().map(|shifts| Vec::from_iter(shifts.iter().map(shift))).serialize(serializer)
}

/// Sets a second scenario beside the subject. `names` are what to call the two.
///
/// # Errors
/// The policy or the second scenario is refused, or the rules break their contract.
pub fn compare(subject: &Subject<'_>, second: &AnyScenario, names: [String; 2]) -> Result<Report, Error> {
    let (asked, changes) = (subject.policy_or_best()?, rpg_scenario::changes(subject.scenario, second)?);
    let games = [&subject.game, &second.build()?.for_lab()];
    let (comparison, moved) = rpg_lab::compare(games, asked, subject.effort, subject.progress)?;
    let [first, second] = names;
    let compared = Compared {
        seed: subject.effort.seed,
        a: Side { name: first, chance: comparison.a },
        b: Side { name: second, chance: comparison.b },
        difference: if changes.is_empty() { Estimate::exactly(0.0) } else { comparison.difference },
        changes,
        moved,
        asked,
    };
    let mut report = Report::new(&compared)?;
    report.remarks.extend(subject.luck_note([], notes::are_certain(&compared.chances())));
    Ok(report)
}

/// Two values, each short enough for a cell. Long ones, such as scripts, show from near their first difference.
fn shortened(values: [String; 2]) -> [String; 2] {
    const WIDTH: usize = 24;
    let [a, b] = values.map(|value| Vec::from_iter(value.split_whitespace()).join(" "));
    let same = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
    let skipped = if same > WIDTH / 2 { same - WIDTH / 4 } else { 0 };
    let lead = if skipped > 0 { "..." } else { "" };
    [a, b].map(|value| shorten(&String::from_iter(lead.chars().chain(value.chars().skip(skipped))), WIDTH))
}

impl Compared {
    fn chances(&self) -> [Odds; 2] {
        [self.a.chance, self.b.chance]
    }

    fn verdict(&self) -> String {
        let Self { a, b, difference, .. } = self;
        if self.changes.is_empty() {
            "The two scenarios are the same, so the difference is 0.".into()
        } else if self.chances().iter().any(|chance| chance.win.known().is_none()) {
            "The difference is unknown, since no game finished.".into()
        } else if difference.is_exact() && difference.value() == 0.0 {
            "The chance to win is exactly the same in both.".into()
        } else if difference.holds(0.0) {
            format!("The difference is within the noise: {} points.", difference.interval_in_points())
        } else {
            let way = if difference.value() < 0.0 { "harder" } else { "easier" };
            format!("{} is {way} than {}, by {}.", b.name, a.name, difference.size_in_points())
        }
    }

    fn write_changes(&self, document: &mut Document) {
        let mut table =
            Table::new([Column::Left, Column::Right, Column::Right]).with_header(["key", "from", "to"]);
        for Change { key, from, to, .. } in self.changes.iter().take(MAX_ROWS) {
            let [from, to] =
                shortened([from, to].map(|it| it.as_ref().map_or("none".into(), |it| it.to_string())));
            table.row(Tone::Plain, [key.clone(), from, to]);
        }
        document.section("What differs");
        document.table(table);
        if self.changes.len() > MAX_ROWS {
            let all = grouped(self.changes.len() as u64);
            document.explain(format!("The first {MAX_ROWS} of {all}; --format json has all."));
        }
    }

    fn write_moved(&self, document: &mut Document) {
        document.section("What moved most");
        let Some(moved) = &self.moved else {
            return document.explain("Too few games finished to tell. A higher --games allows more moves.");
        };
        if moved.is_empty() {
            return document.explain("No measure moved by more than chance would move it.");
        }
        let mut table = Table::new([Column::Left, measures::LABEL, Column::Right, Column::Right])
            .with_header(["measure", "", "from", "to"]);
        // In a duel, what one side deals is what the other takes.
        let mut moved: Vec<_> = moved.iter().collect();
        moved.dedup_by_key(|it| [it.a, it.b]);
        for Shift { measure, a, b, .. } in moved.into_iter().take(MAX_MEASURES) {
            let [from, to] = [*a, *b].map(measures::figure);
            table.row(Tone::Plain, [measure.group.clone(), measure.label.clone(), from, to]);
        }
        document.table(table);
        let [first, second] = [&self.a, &self.b].map(|side| player(side.chance.policy));
        let who =
            if first == second { first } else { format!("{first} and then {second}, which is a change too") };
        document.explain(format!(
            "Always sampled, here with {who}. Each moved by more than chance would move it."
        ));
    }
}

impl Answer for Compared {
    fn write(&self, document: &mut Document) {
        document.heading("Findings");
        document.add(Block::Findings(vec![self.verdict()]));
        document.section("The chance to win");
        let mut table = Table::new([measures::LABEL, Column::Right, Column::Left, Column::Left]);
        table.bar_width = 16;
        for Side { name, chance } in [&self.a, &self.b] {
            let interval = chance.win.interval_unless_exact(1);
            let who = if self.a.chance.policy == self.b.chance.policy {
                String::new()
            } else {
                player(chance.policy)
            };
            table.row_with_bar(
                Tone::Plain,
                [name.clone(), chance.win.marked(1), interval, who],
                chance.win.value(),
            );
        }
        table.row(
            Tone::Heading,
            ["difference".into(), self.difference.points(), self.difference.interval_in_points()],
        );
        document.table(table);
        if !self.changes.is_empty() {
            self.write_changes(document);
            self.write_moved(document);
        }
        document.gap();
        notes::method(&self.chances(), self.asked, self.seed).iter().for_each(|note| document.note(note));
        if !self.difference.is_exact() {
            document.explain(
                "Both play on the same dice, which makes the difference surer than two samples would.",
            );
            if self.chances().iter().any(|chance| chance.policy == Policy::Learned) {
                document.explain("The learned player trains for each side, and the luck of that can add a few points that no interval shows.");
            }
        }
    }
}
