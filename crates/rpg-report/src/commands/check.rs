//! `check`: whether each of a game's scenarios is in range, for a designer's CI.

use crate::document::{Column, Document, Table};
use crate::error::Error;
use crate::figures::{Percent, count, player};
use crate::report::{Answer, Report};
use crate::span::Range;
use crate::subject::Subject;
use crate::{json, notes};
use rpg_core::front::Tone;
use rpg_lab::{Checked, Odds, Policy, Verdict};
use serde::{Serialize, Serializer};

/// Holds scenarios against ranges one by one, so that only one need be in memory.
#[derive(Debug, Serialize)]
pub struct Check {
    passed: bool,
    win_range: Range,
    length_range: Option<Range>,
    scenarios: Vec<Line>,
    #[serde(skip)]
    round: &'static str,
    /// Whether another player stood in for best play.
    #[serde(skip)]
    has_stand_in: bool,
    #[serde(skip)]
    luck_note: Option<String>,
}

#[derive(Debug, Serialize)]
struct Line {
    name: String,
    verdict: Status,
    #[serde(flatten, serialize_with = "figures")]
    found: Option<Checked>,
    error: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Status {
    Inside,
    Outside,
    Undecided,
    Error,
}

fn figures<S: Serializer>(checked: &Option<Checked>, serializer: S) -> Result<S::Ok, S::Error> {
    let length =
        checked.and_then(|it| it.length).map(|length| json::interval_fields("mean_length", Some(length)));
    serializer.collect_map(checked.iter().map(|it| json::odds_fields(&it.odds)).chain(length).flatten())
}

impl Check {
    /// A check of the chance to win, and of the mean number of rounds, with no scenario yet.
    ///
    /// # Errors
    /// The range of the chance goes past 100%.
    pub fn new(win: Range, length: Option<Range>) -> Result<Self, Error> {
        if win.to > 1.0 || win.from < 0.0 {
            return Err(Error::Option("--win takes chances, such as 40%..60% or 0.4..0.6".into()));
        }
        Ok(Self {
            passed: true,
            win_range: win,
            length_range: length,
            scenarios: Vec::new(),
            round: "round",
            has_stand_in: false,
            luck_note: None,
        })
    }

    /// Checks one scenario.
    ///
    /// # Errors
    /// The policy is unknown, or the rules break their contract.
    pub fn add(&mut self, name: &str, subject: &Subject<'_>) -> Result<(), Error> {
        let (policy, win, length) =
            (subject.policy_or_best()?, self.win_range.ends(), self.length_range.map(Range::ends));
        let checked =
            rpg_lab::check(&subject.game, policy, &win, length.as_ref(), subject.effort, subject.progress)?;
        let verdict = match [checked.win_verdict, checked.length_verdict] {
            [Verdict::Inside, Verdict::Inside] => Status::Inside,
            _ if faults(&checked).is_empty() => Status::Undecided,
            _ => Status::Outside,
        };
        self.has_stand_in |= policy == Policy::Best && checked.odds.policy != policy;
        self.luck_note = self.luck_note.take().or(subject.luck_note([], notes::are_certain(&[checked.odds])));
        self.round = subject.rules.round();
        self.push(Line { name: name.into(), verdict, found: Some(checked), error: None });
        Ok(())
    }

    /// Counts a scenario that could not be checked, for this reason.
    pub fn add_failure(&mut self, name: &str, reason: String) {
        self.push(Line { name: name.into(), verdict: Status::Error, found: None, error: Some(reason) });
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
        report.failure =
            (failed > 0).then(|| format!("{} did not pass, of {all}", count(failed as u64, "scenario")));
        report.remarks.extend(self.luck_note);
        Ok(report)
    }
}

/// The ways in which a scenario is out of range.
fn faults(checked: &Checked) -> String {
    let fault = |verdict, [below, above]: [&'static str; 2]| match verdict {
        Verdict::Below => Some(below),
        Verdict::Above => Some(above),
        _ => None,
    };
    let win = fault(checked.win_verdict, ["too hard", "too easy"]);
    Vec::from_iter(win.into_iter().chain(fault(checked.length_verdict, ["too short", "too long"]))).join(", ")
}

fn cells(checked: &Checked, round: &str) -> [String; 4] {
    let Odds { win, policy, capped, .. } = checked.odds;
    let length = checked
        .length
        .map(|it| format!("{}{:.1} {round}s", if it.width() > 0.0 { "~" } else { "" }, it.value()));
    let cause = match (capped, checked.odds.is_mostly_drawn()) {
        (true, _) => "; rules.max_rounds ends games in a draw",
        (false, true) => "; most games were draws",
        (false, false) => "",
    };
    [win.marked(1), win.interval_unless_exact(1), length.unwrap_or_default(), player(policy) + cause]
}

impl Answer for Check {
    fn write(&self, document: &mut Document) {
        let percent = |chance: f64| (chance * 1e6).round() / 1e4;
        let length = self
            .length_range
            .map(|range| format!(", in {} to {} {}s on average", range.from, range.to, self.round));
        let (from, to) = (percent(self.win_range.from), percent(self.win_range.to));
        document
            .heading(format!("The chance to win should be {from}% to {to}%{}", length.unwrap_or_default()));
        let columns = [Column::Left, Column::Left, Column::Right, Column::Left, Column::Right, Column::Left];
        let mut table = Table::new(columns);
        for Line { name, verdict, found, .. } in &self.scenarios {
            let (tone, word) = match verdict {
                Status::Inside => (Tone::Good, "ok".into()),
                Status::Outside => (Tone::Bad, found.as_ref().map(faults).unwrap_or_default()),
                Status::Undecided => (Tone::Notice, "undecided".into()),
                Status::Error => (Tone::Bad, "error".into()),
            };
            table.row(
                tone,
                [word, name.clone()].into_iter().chain(found.iter().flat_map(|it| cells(it, self.round))),
            );
        }
        document.table(table);
        for error in self.scenarios.iter().filter_map(|line| line.error.as_ref()) {
            document.gap();
            document.paragraph(Tone::Bad, error);
        }
        let is_sampled =
            |it: &Checked| !it.odds.win.is_exact() || it.length.is_some_and(|it| it.width() > 0.0);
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
    }
}
