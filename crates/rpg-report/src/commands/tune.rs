//! `tune`: the smallest change to each stat that gives a target chance to win, or a target for another outcome.

use super::each_fight::Digest;
use crate::document::{Block, Column, Document, Table};
use crate::editor::ChosenNumbers;
use crate::error::Error;
use crate::figures::{count, grouped, player};
use crate::json::{self, number};
use crate::metric::Figures;
use crate::notes;
use crate::report::{Answer, Report};
use crate::subject::{Preview, Subject};
use rpg_core::front::{Metric, Tone, Unit};
use rpg_lab::{Odds, Policy};
use serde::Serialize;
use serde_json::Value;

const MAX_KEYS: usize = 1_000;
const ROWS_OF_A_FIGHT: usize = 3;

#[derive(Serialize)]
struct Tuned {
    target: f64,
    seed: u64,
    #[serde(serialize_with = "json::name")]
    outcome: Metric,
    #[serde(flatten)]
    fields: json::Fields,
    #[serde(skip)]
    now: Odds,
    /// Who was asked for, in words.
    #[serde(skip)]
    asked: String,
    on_target: bool,
    /// Whether the learned player was not retrained for the changes.
    frozen: bool,
    /// Whether it adapted to them only briefly.
    hasty: bool,
    changes: Vec<Change>,
    #[serde(skip)]
    notes: Vec<String>,
}

#[derive(Serialize)]
struct Change {
    key: String,
    /// What the tool that the scenario comes from calls it.
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<String>,
    from: Value,
    to: Option<Value>,
    /// The value that the odds belong to.
    closest: Value,
    #[serde(flatten)]
    fields: json::Fields,
    /// The outcome at that value, in words.
    #[serde(skip)]
    figure: String,
    range: [Value; 2],
    allowed: [Value; 2],
    exhaustive: bool,
    /// The values that were left out, because too few of their games finished.
    unfinished: Vec<Value>,
    /// The change as a share of the old value; not finite if that was 0.
    #[serde(skip)]
    relative: f64,
}

/// Finds the smallest change to each stat that brings the subject's outcome to a target. With no `keys`, every stat is tried.
///
/// # Errors
/// A key or the policy is refused, or the rules break their contract.
pub fn tune(subject: &Subject<'_>, target: f64, keys: &[String]) -> Result<Report, Error> {
    let numbers = ChosenNumbers::new(subject.editor()?, keys)?;
    match numbers.list.len() {
        0 => return Err(Error::NoStats),
        1..=MAX_KEYS => {}
        keys => {
            let (keys, max) = (grouped(keys as u64), grouped(MAX_KEYS as u64));
            return Err(Error::Option(format!(
                "that is {keys} keys, and the limit is {max}; name the keys to tune"
            )));
        }
    }
    let (asked, outcome) = subject.evaluator()?;
    if outcome.unit != Unit::Number && !(0.0..=1.0).contains(&target) {
        return Err(Error::Option(format!(
            "--target: write the {} from 0% to 100%, or from 0 to 1",
            outcome.noun()
        )));
    }
    let build = |stat, value| numbers.build_with(stat, value);
    let (preview, tunables) = (subject.preview, numbers.tunables());
    let show = |change: &rpg_lab::Change| {
        let (key, [from, to]) =
            (numbers.name(change.stat), [numbers.list[change.stat].value, change.value].map(number));
        if change.reaches {
            preview(Preview::Row(&format!(
                "{key} from {from} to {to}, for {}",
                outcome.marked(change.odds.metric, 1)
            )));
        }
    };
    let mut tuning = rpg_lab::tune(&asked, &tunables, &build, target, subject.progress, &show)?;
    // Going down, the search stops at the first level below the target. The level that a fight needs is one above that.
    let is_down = keys == ["level"] && outcome.is_win() && tuning.now.win.value() > target;
    for change in tuning.changes.iter_mut().filter(|it| is_down && it.reaches && it.odds.win.value() < target)
    {
        let level = change.value + (numbers.list[change.stat].value - change.value).signum();
        if let Some(game) = build(change.stat, level) {
            (change.value, change.odds) = (level, asked.for_variant(game)?.odds()?);
        }
    }
    let chances =
        Vec::from_iter([tuning.now].into_iter().chain(tuning.changes.iter().map(|change| change.odds)));
    let change = |change: rpg_lab::Change| {
        let from = numbers.list[change.stat].value;
        Change {
            key: numbers.name(change.stat),
            label: numbers.label(subject.scenario, change.stat),
            from: number(from),
            to: change.reaches.then(|| number(change.value)),
            closest: number(change.value),
            fields: json::odds_about(&outcome, &change.odds),
            figure: outcome.marked(change.odds.metric, 2),
            range: [*change.range.start(), *change.range.end()].map(number),
            allowed: [*change.allowed.start(), *change.allowed.end()].map(number),
            exhaustive: change.exhaustive,
            unfinished: change.unfinished.into_iter().map(number).collect(),
            relative: (change.value - from) / from.abs(),
        }
    };
    let mut notes = notes::method(&chances, &outcome, asked.policy(), subject.effort.seed);
    notes.extend(notes::draws(&subject.game, &[tuning.now])?);
    let mut report = subject.report(&Tuned {
        target,
        seed: subject.effort.seed,
        fields: json::odds_about(&outcome, &tuning.now),
        now: tuning.now,
        asked: player(asked.policy()) + if asked.policy() == Policy::Best { " or its stand-in" } else { "" },
        on_target: tuning.on_target,
        frozen: tuning.frozen,
        hasty: tuning.hasty,
        changes: tuning.changes.into_iter().map(change).collect(),
        outcome: outcome.clone(),
        notes,
    })?;
    let named = numbers.list.iter().take(keys.len()).map(|number| &number.key);
    report.remarks.extend(subject.luck_note(named, notes::are_certain(&chances)));
    Ok(report)
}

impl Answer for Tuned {
    fn write(&self, document: &mut Document) {
        let (target, now) = (self.outcome.plain(self.target), self.outcome.marked(self.now.metric, 2));
        let subject = format!("With {}, the {}", player(self.now.policy), self.outcome.noun());
        let title = if self.outcome.is_win() { "chance" } else { &self.outcome.name };
        let way = if self.now.metric.value() < self.target { "up" } else { "down" };
        if !self.on_target && self.changes.is_empty() {
            let games = self.now.win.games().filter(|&games| games > 0);
            let games = games.map_or("no game".into(), |games| format!("only {}", count(games, "game")));
            document.heading(format!("The {} is unknown: {games} finished.", self.outcome.noun()));
            return document.note("The games are very long. A higher --games allows more moves.");
        }
        let heading = match (self.on_target, self.now.win.is_exact()) {
            (true, true) => format!("{subject} is {target} already."),
            (true, false) => {
                format!("{subject} is {now}: {target} already, as nearly as can be told.")
            }
            (false, _) => format!("{subject} is {now}. To bring it {way} to {target}:"),
        };
        document.heading(heading);
        if self.frozen {
            document.paragraph(
                Tone::Notice,
                "This is a survey: the learned player was not retrained for each key, so the",
            );
            document.paragraph(
                Tone::Notice,
                "chances below may be far too low. Name the keys that matter, and run it again.",
            );
        }
        let (reaching, others): (Vec<_>, Vec<_>) =
            self.changes.iter().partition(|change| change.to.is_some());
        let (idle, closer): (Vec<_>, Vec<_>) =
            others.into_iter().partition(|change| change.closest == change.from);
        if !self.on_target {
            document.gap();
            write_reaching(&reaching, title, document);
        }
        let edit = |it: &&Change| Some(format!("{} {} to {}", it.label.as_ref()?, it.from, it.closest));
        let edits = Vec::from_iter(reaching.iter().filter_map(edit));
        if !edits.is_empty() {
            document.section("In the editor, one of these");
            document.add(Block::Findings(edits));
        }
        write_closer(&closer, title, document);
        if !idle.is_empty() {
            document.gap();
            document.heading("No value that was tried comes closer");
            document.add(Block::List(idle.iter().map(|change| change.key.clone()).collect()));
        }
        document.gap();
        if self.hasty {
            document.explain("With so many keys the learned player adapts only briefly, so these chances may be some points too low. Name a key for a closer look.");
        }
        if reaching.iter().chain(&closer).any(|change| !change.exhaustive) {
            document.note("† Not every value on the way was tried.");
        }
        let has_more =
            |change: &&Change| change.range[1].as_f64() < change.allowed[1].as_f64().map(f64::floor);
        if closer.iter().chain(&idle).any(has_more) {
            document.note("Above 100 times a value, only its limit was tried.");
        }
        for Change { key, unfinished, .. } in &self.changes {
            let values = match &unfinished[..] {
                [] => continue,
                [only] => only.to_string(),
                [first, .., last] => format!("{} values from {first} to {last}", unfinished.len()),
            };
            document.note(format!("Left out, as too few games finished: {key} at {values}."));
        }
        self.notes.iter().for_each(|note| document.note(note));
    }

    /// The first few changes that reach the target, or else the one that comes closest.
    fn digest(&self) -> Option<Digest> {
        let columns =
            [Column::Right, Column::Label(32), Column::Right, Column::Right, Column::Right, Column::Left];
        let mut table = Table::new(columns).with_header(["now", "key", "from", "to", "then", ""]);
        let mut now = self.outcome.marked(self.now.metric, 1);
        let reaching = self.changes.iter().filter(|change| change.to.is_some()).count();
        for change in self.changes.iter().take(reaching.clamp(1, ROWS_OF_A_FIGHT)) {
            let [key, from, to, _, figure, _] = change.cells(String::new());
            let remark = if change.to.is_some() { "" } else { "closest" };
            table.row(Tone::Plain, [std::mem::take(&mut now), key, from, to, figure, remark.into()]);
        }
        if self.changes.is_empty() {
            table.row(Tone::Plain, [now.as_str(), if self.on_target { "on target" } else { "unknown" }]);
        }
        let title = format!(
            "To bring the {} to {}, with {}:",
            self.outcome.noun(),
            self.outcome.plain(self.target),
            self.asked
        );
        Some(Digest { title, table })
    }
}

const COLUMNS: [Column; 6] =
    [Column::Left, Column::Right, Column::Right, Column::Right, Column::Right, Column::Left];

impl Change {
    fn cells(&self, detail: String) -> [String; 6] {
        let gaps = if self.exhaustive { "" } else { "†" };
        let [from, to] = [&self.from, &self.closest].map(Value::to_string);
        [self.key.clone(), from, to, detail, self.figure.clone(), gaps.into()]
    }
}

fn write_reaching(changes: &[&Change], title: &str, document: &mut Document) {
    if changes.is_empty() {
        return document.paragraph(Tone::Bad, "  No change to a single key was found that gets there.");
    }
    let mut table = Table::new(COLUMNS).with_header(["key", "from", "to", "change", title]);
    for change in changes {
        let percent = change.relative * 100.0;
        let decimals = usize::from(percent.abs() < 10.0);
        let relative = if percent.is_finite() { format!("{percent:+.decimals$}%") } else { "new".into() };
        table.row(Tone::Plain, change.cells(relative));
    }
    document.table(table);
}

fn write_closer(changes: &[&Change], title: &str, document: &mut Document) {
    if changes.is_empty() {
        return;
    }
    document.gap();
    let is_proven = changes.iter().all(|change| change.exhaustive);
    document.heading(if is_proven {
        "These cannot get there alone"
    } else {
        "No value that was tried gets these there"
    });
    let mut table = Table::new(COLUMNS).with_header(["key", "from", "closest", "searched", title]);
    for change in changes {
        table.row(Tone::Plain, change.cells(format!("{}..{}", change.range[0], change.range[1])));
    }
    document.table(table);
}
