//! `compare`: what differs between two scenarios or two players, and what that does to the odds.

use crate::document::{Block, Column, Document, Table};
use crate::error::Error;
use crate::figures::{grouped, player};
use crate::metric::Figures;
use crate::report::{Answer, Report};
use crate::subject::Subject;
use crate::{json, measures, notes};
use rpg_core::front::{Metric, Per, Tone, Unit, shorten};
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
    #[serde(serialize_with = "json::name")]
    outcome: Metric,
    a: Side,
    b: Side,
    #[serde(flatten, serialize_with = "difference")]
    difference: Estimate,
    changes: Vec<Change>,
    /// `None` if too few games finished to tell.
    #[serde(serialize_with = "shifts")]
    moved: Option<Vec<Shift>>,
    #[serde(skip)]
    asked: [Policy; 2],
}

#[derive(Serialize)]
struct Side {
    name: String,
    #[serde(flatten)]
    fields: json::Fields,
    #[serde(skip)]
    chance: Odds,
}

fn difference<S: Serializer>(difference: &Estimate, serializer: S) -> Result<S::Ok, S::Error> {
    json::estimate_fields("difference", *difference).serialize(serializer)
}

fn shifts<S: Serializer>(shifts: &Option<Vec<Shift>>, serializer: S) -> Result<S::Ok, S::Error> {
    let shift = |Shift { measure, a, b, .. }: &Shift| json!({ "group": measure.group, "label": measure.label, "from": a.value(), "to": b.value() });
    shifts.as_ref().map(|shifts| Vec::from_iter(shifts.iter().map(shift))).serialize(serializer)
}

/// What to set beside a subject.
pub struct Other<'a> {
    /// Its scenario, which may be the subject's own.
    pub scenario: &'a AnyScenario,
    /// The name of its policy, which may be the subject's too.
    pub policy: Option<&'a str>,
}

/// Sets a second scenario, a second player or both beside the subject. `names` are what to call the two scenarios.
///
/// # Errors
/// A policy, the outcome or the second scenario is refused, or the rules break their contract.
pub fn compare(subject: &Subject<'_>, other: Other<'_>, names: [String; 2]) -> Result<Report, Error> {
    let changes = rpg_scenario::changes(subject.scenario, other.scenario)?;
    let (first, outcome) = subject.evaluator()?;
    let (mut omissions, other_rules) = (subject.rules.left_out(), other.scenario.build()?);
    crate::left_out::merge(&mut omissions, other_rules.left_out());
    let (second, _) = subject.evaluator_of(&other_rules.for_lab(), other.policy)?;
    let (comparison, moved) = rpg_lab::compare([&first, &second], subject.progress)?;
    let asked = [first.policy(), second.policy()];
    let names =
        if changes.is_empty() && asked[0] != asked[1] { asked.map(|it| it.name().into()) } else { names };
    let side = |name: &String, chance| Side {
        name: name.clone(),
        fields: json::odds_about(&outcome, &chance),
        chance,
    };
    let compared = Compared {
        seed: subject.effort.seed,
        a: side(&names[0], comparison.a),
        b: side(&names[1], comparison.b),
        outcome,
        difference: if changes.is_empty() && asked[0] == asked[1] {
            Estimate::exactly(0.0)
        } else {
            comparison.difference
        },
        changes,
        moved,
        asked,
    };
    let mut report = Report::marked(&compared, &omissions)?;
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

    fn is_of_players(&self) -> bool {
        self.changes.is_empty() && self.asked[0] != self.asked[1]
    }

    fn verdict(&self) -> String {
        let Self { a, b, outcome, difference, .. } = self;
        let (size, is_less) = (outcome.size(*difference), difference.value() < 0.0);
        let [first, second] =
            [a, b].map(|it| if self.is_of_players() { player(it.chance.policy) } else { it.name.clone() });
        if self.changes.is_empty() && !self.is_of_players() {
            "The two scenarios are the same, so the difference is 0.".into()
        } else if self.chances().iter().any(|chance| chance.win.known().is_none()) {
            "The difference is unknown, since no game finished.".into()
        } else if difference.is_exact() && difference.value() == 0.0 {
            format!("The {} is exactly the same in both.", outcome.noun())
        } else if difference.holds(0.0) {
            let points = if outcome.unit == Unit::Number { "" } else { " points" };
            format!("The difference is within the noise: {}{points}.", outcome.difference(*difference)[1])
        } else if outcome.is_win() && !self.is_of_players() {
            format!("{second} is {} than {first}, by {size}.", if is_less { "harder" } else { "easier" })
        } else {
            let way = if is_less { "lower" } else { "higher" };
            format!("The {} is {way} with {second} than with {first}, by {size}.", outcome.noun())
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
        document.section(if self.is_of_players() { "What they do differently" } else { "What moved most" });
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
        // What players do comes before what follows from it.
        moved.sort_by_key(|it| self.is_of_players() && !it.measure.counts_uses());
        for Shift { measure, a, b, .. } in moved.into_iter().take(MAX_MEASURES) {
            let [from, to] = [*a, *b].map(measures::figure);
            let base = match measure.per {
                Per::ShareOfLosses => ", of losses",
                Per::ShareOfWins => ", of wins",
                _ => "",
            };
            table.row(Tone::Plain, [measure.group.clone() + base, measure.label.clone(), from, to]);
        }
        document.table(table);
        let [first, second] = [&self.a, &self.b].map(|side| player(side.chance.policy));
        let who = match (first == second, self.is_of_players()) {
            (true, _) => first,
            (false, true) => format!("{first} and then {second}"),
            (false, false) => format!("{first} and then {second}, which is a change too"),
        };
        document.explain(format!(
            "Always sampled, here with {who}. Each moved by more than chance would move it."
        ));
    }
}

impl Answer for Compared {
    fn write(&self, document: &mut Document) {
        document.heading("Findings");
        document.add(Block::Findings(vec![self.verdict()]));
        document.section(format!("The {}", self.outcome.noun()));
        let mut table = Table::new([measures::LABEL, Column::Right, Column::Left, Column::Left]);
        table.bar_width = 16;
        for Side { name, chance, .. } in [&self.a, &self.b] {
            let interval = self.outcome.interval(chance.metric);
            let who = if self.a.chance.policy == self.b.chance.policy {
                String::new()
            } else {
                player(chance.policy)
            };
            table.row_with_bar(
                Tone::Plain,
                [name.clone(), self.outcome.marked(chance.metric, 1), interval, who],
                (self.outcome.unit != Unit::Number).then(|| chance.metric.value()),
            );
        }
        table.row(
            Tone::Heading,
            ["difference".into()].into_iter().chain(self.outcome.difference(self.difference)),
        );
        document.table(table);
        if !self.changes.is_empty() {
            self.write_changes(document);
        }
        if !self.changes.is_empty() || self.is_of_players() {
            self.write_moved(document);
        }
        document.gap();
        let has_stand_in = self.asked.iter().zip(self.chances()).any(|(asked, odds)| *asked != odds.policy);
        let asked = if has_stand_in { Policy::Best } else { Policy::Default };
        notes::method(&self.chances(), &self.outcome, asked, self.seed)
            .iter()
            .for_each(|note| document.note(note));
        if !self.difference.is_exact() {
            document.explain(
                "Both play on the same dice, which makes the difference surer than two samples would.",
            );
            if self.chances().iter().any(|chance| chance.policy.adapts()) {
                document.explain("Each side's player practises on its own, and the luck of that can add a few points that no interval shows.");
            }
        }
    }
}
