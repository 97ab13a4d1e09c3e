//! `check`: whether each of a game's scenarios is in range, for a designer's CI.

use crate::document::{Column, Document, Table};
use crate::error::Error;
use crate::figures::{Percent, count, player};
use crate::metric::Figures;
use crate::report::{Answer, Report};
use crate::span::OutcomeRange;
use crate::subject::Subject;
use crate::{json, left_out, notes};
use rpg_core::front::{Metric, Omission, Tone, Unit, listed};
use rpg_lab::{Estimate, Evaluator, Judged, Odds, Policy, Verdict};
use serde::{Serialize, Serializer};
use serde_json::json;

/// Holds scenarios against ranges one by one, so that only one need be in memory.
#[derive(Debug, Serialize)]
pub struct Check {
    passed: bool,
    #[serde(flatten, serialize_with = "ranges")]
    ranges: Vec<OutcomeRange>,
    scenarios: Vec<Line>,
    /// The same lines, if they are those of fights.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    fights: Vec<serde_json::Value>,
    #[serde(skip)]
    round: &'static str,
    /// Whether another player stood in for best play.
    #[serde(skip)]
    has_stand_in: bool,
    #[serde(skip)]
    luck_note: Option<String>,
    #[serde(skip)]
    caveats: Vec<String>,
}

#[derive(Debug, Serialize)]
struct Line {
    name: String,
    verdict: Status,
    #[serde(flatten, serialize_with = "figures")]
    found: Option<Found>,
    error: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "left_out::serialize")]
    left_out: Vec<Omission>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Status {
    Inside,
    Outside,
    Undecided,
    /// In range, but without a rule of the real game whose loss is not accepted.
    Incomplete,
    Error,
}

#[derive(Debug)]
struct Found {
    odds: Odds,
    /// One for each range.
    means: Vec<(Metric, Judged)>,
}

fn ranges<S: Serializer>(ranges: &[OutcomeRange], serializer: S) -> Result<S::Ok, S::Error> {
    let range = |name| ranges.iter().find(|it| it.name == name).map(|it| it.range);
    let all = json::Fields::from_iter(ranges.iter().map(|it| (it.name.clone(), json!(it.range))));
    json!({ "win_range": range("win"), "length_range": range("rounds"), "outcome_ranges": all })
        .serialize(serializer)
}

fn figures<S: Serializer>(found: &Option<Found>, serializer: S) -> Result<S::Ok, S::Error> {
    let Some(found) = found else { return json::Fields::new().serialize(serializer) };
    let mut fields = json::odds_fields(&found.odds);
    fields
        .extend(found.length().into_iter().flat_map(|mean| json::interval_fields("mean_length", Some(mean))));
    let means = found.means.iter().map(|(metric, it)| (metric.name.as_str(), Some(it.mean)));
    fields.insert("outcomes".into(), json::outcomes(means));
    fields.serialize(serializer)
}

impl Check {
    /// A check of these outcomes, with no scenario yet.
    ///
    /// # Errors
    /// An outcome has two ranges.
    pub fn new(ranges: Vec<OutcomeRange>) -> Result<Self, Error> {
        let repeats =
            |(index, it): &(usize, &OutcomeRange)| ranges[..*index].iter().any(|other| other.name == it.name);
        if let Some((_, twice)) = ranges.iter().enumerate().find(repeats) {
            return Err(Error::Option(format!("the outcome `{}` is given two ranges", twice.name)));
        }
        Ok(Self {
            passed: true,
            ranges,
            scenarios: Vec::new(),
            fights: Vec::new(),
            round: "round",
            has_stand_in: false,
            luck_note: None,
            caveats: Vec::new(),
        })
    }

    /// Checks one scenario.
    ///
    /// # Errors
    /// The policy or an outcome is unknown, the range of a chance goes past 100%, or the rules break their contract.
    pub fn add(&mut self, name: &str, subject: &Subject<'_>) -> Result<(), Error> {
        let (policy, mut metrics, mut ranges) = (subject.policy_or_best()?, Vec::new(), Vec::new());
        for OutcomeRange { name, range } in &self.ranges {
            let (id, metric) = subject.game.metric_named(name)?;
            if metric.unit != Unit::Number && (range.from < 0.0 || range.to > 1.0) {
                let flag = if metric.is_win() { "--win".into() } else { format!("--outcome {name}") };
                return Err(Error::Option(format!("{flag} takes chances, such as 40%..60% or 0.4..0.6")));
            }
            metrics.push(metric);
            ranges.push((id, range.ends()));
        }
        let checked = rpg_lab::check(
            &Evaluator::new(&subject.game, policy, subject.effort)?,
            &ranges,
            subject.progress,
        )?;
        let found = Found { odds: checked.odds, means: metrics.into_iter().zip(checked.means).collect() };
        let left_out = subject.rules.left_out();
        let verdict = match found.faults().is_empty() {
            true if left_out.iter().any(|it| !it.is_accepted) => Status::Incomplete,
            true if found.means.iter().all(|(_, it)| it.verdict == Verdict::Inside) => Status::Inside,
            true => Status::Undecided,
            false => Status::Outside,
        };
        self.has_stand_in |= policy == Policy::Best && found.odds.policy != policy;
        self.luck_note = self.luck_note.take().or(subject.luck_note([], notes::are_certain(&[found.odds])));
        self.round = subject.rules.round();
        self.caveats.extend(subject.rules.caveat().map(|caveat| format!("{name}: {caveat}")));
        self.push(Line { name: name.into(), verdict, found: Some(found), error: None, left_out });
        Ok(())
    }

    /// Checks each fight of a scenario on its own. `lead` goes before their names.
    ///
    /// # Errors
    /// The game has no fights to take apart, or as for [`add`](Self::add).
    pub fn add_each_fight(&mut self, lead: &str, subject: &Subject<'_>) -> Result<(), Error> {
        subject.for_many_fights(None)?.for_each_fight(&mut |name, fight| {
            self.add(&format!("{lead}{name}"), fight)?;
            self.fights.push(serde_json::to_value(self.scenarios.last())?);
            Ok(())
        })
    }

    /// What is checked, in a sentence.
    fn heading(&self) -> String {
        let found = self.scenarios.iter().find_map(|line| line.found.as_ref());
        let mut parts = Vec::new();
        for (index, OutcomeRange { name, range }) in self.ranges.iter().enumerate() {
            let unknown = Metric::new(name, if name == "win" { Unit::Chance } else { Unit::Number });
            let metric = found.map_or(&unknown, |found| &found.means[index].0);
            let ends = format!("{} to {}", metric.plain(range.from), metric.plain(range.to));
            match parts.last_mut() {
                Some(last) if name == "rounds" => {
                    *last = format!("{last}, in {ends} {}s on average", self.round)
                }
                Some(_) => parts.push(format!("{name} {ends}")),
                None => parts.push(format!("The {} should be {ends}", metric.noun())),
            }
        }
        listed(&parts, "and", usize::MAX)
    }

    /// Counts a scenario that could not be checked, for this reason.
    pub fn add_failure(&mut self, name: &str, reason: String) {
        self.push(Line {
            name: name.into(),
            verdict: Status::Error,
            found: None,
            error: Some(reason),
            left_out: Vec::new(),
        });
    }

    fn push(&mut self, line: Line) {
        self.passed &= line.verdict == Status::Inside;
        self.scenarios.push(line);
    }

    /// The report, which has a [`failure`](Report::failure) unless every scenario is in range.
    ///
    /// # Errors
    /// The result cannot be written as JSON.
    pub fn finish(self) -> Result<Report, Error> {
        let mut report = Report::new(&self)?;
        let failed = self.scenarios.iter().filter(|line| line.verdict != Status::Inside).count();
        let all = self.scenarios.len();
        let noun = if self.fights.is_empty() { "scenario" } else { "fight" };
        report.failure =
            (failed > 0).then(|| format!("{} did not pass, of {all}", count(failed as u64, noun)));
        report.remarks.extend(self.luck_note);
        report.warnings = self.caveats;
        Ok(report)
    }
}

impl Found {
    /// The ways in which it is out of range.
    fn faults(&self) -> String {
        let fault = |(metric, judged): &(Metric, Judged)| {
            let [below, above] = match metric.name.as_str() {
                "win" => ["too hard", "too easy"].map(String::from),
                "rounds" => ["too short", "too long"].map(String::from),
                name => ["low", "high"].map(|way| format!("{name} too {way}")),
            };
            (judged.verdict == Verdict::Below)
                .then_some(below)
                .or((judged.verdict == Verdict::Above).then_some(above))
        };
        Vec::from_iter(self.means.iter().filter_map(fault)).join(", ")
    }

    fn length(&self) -> Option<Estimate> {
        let (_, length) = self.means.iter().find(|(metric, _)| metric.name == "rounds")?;
        Some(length.mean).filter(|mean| mean.known().is_some())
    }

    fn cells(&self, round: &str) -> [String; 5] {
        let Odds { win, policy, capped, .. } = self.odds;
        let length = self
            .length()
            .map(|it| format!("{}{:.1} {round}s", if it.is_exact() { "" } else { "~" }, it.value()));
        let others = self.means.iter().filter(|(metric, _)| !metric.is_win() && metric.name != "rounds");
        let others = Vec::from_iter(
            others.map(|(metric, it)| format!("{} {}", metric.name, metric.marked(it.mean, 1))),
        );
        let cause = match (capped, self.odds.is_mostly_drawn()) {
            (true, _) => "; rules.max_rounds ends games in a draw",
            (false, true) => "; most games were draws",
            (false, false) => "",
        };
        [
            win.marked(1),
            win.interval_unless_exact(1),
            length.unwrap_or_default(),
            others.join(", "),
            player(policy) + cause,
        ]
    }
}

impl Answer for Check {
    fn write(&self, document: &mut Document) {
        document.heading(self.heading());
        let columns = [
            Column::Left,
            Column::Left,
            Column::Right,
            Column::Left,
            Column::Right,
            Column::Left,
            Column::Left,
        ];
        let mut table = Table::new(columns);
        for Line { name, verdict, found, left_out, .. } in &self.scenarios {
            let (tone, word) = match verdict {
                Status::Inside => (Tone::Good, "ok".into()),
                Status::Outside => (Tone::Bad, found.as_ref().map(Found::faults).unwrap_or_default()),
                Status::Undecided => (Tone::Notice, "undecided".into()),
                Status::Incomplete => (Tone::Bad, "incomplete".into()),
                Status::Error => (Tone::Bad, "error".into()),
            };
            table.row(
                tone,
                [word, format!("{name}{}", if left_out.is_empty() { "" } else { left_out::MARK })]
                    .into_iter()
                    .chain(found.iter().flat_map(|it| it.cells(self.round))),
            );
        }
        document.table(table);
        for error in self.scenarios.iter().filter_map(|line| line.error.as_ref()) {
            document.gap();
            document.paragraph(Tone::Bad, error);
        }
        let is_sampled =
            |it: &Found| !it.odds.win.is_exact() || it.means.iter().any(|(_, it)| !it.mean.is_exact());
        if self.scenarios.iter().filter_map(|line| line.found.as_ref()).any(is_sampled) {
            document.gap();
            document
                .explain("~ Sampled. A verdict on the player that is named is wrong at most 1 time in 20.");
        }
        if self.has_stand_in {
            document.explain("Where a game is too large to solve, that player stands in for best play. Best play wins at least as often, so for it a game that is ok or too hard here may be too easy.");
        }
        if self.scenarios.iter().any(|line| line.verdict == Status::Undecided) {
            document.explain(
                "Undecided: the games that finished were too few to tell it from an end of its range. Raise --games, or widen the range.",
            );
        }
        let mut omissions = Vec::new();
        self.scenarios.iter().for_each(|line| left_out::merge(&mut omissions, line.left_out.clone()));
        left_out::write(&omissions, document);
        if self.scenarios.iter().any(|line| line.verdict == Status::Incomplete) {
            document.explain("Incomplete: the figure may be wrong for the real game. Supply what is left out, or accept it in the scenario with `accept_left_out = true`.");
        }
    }
}
