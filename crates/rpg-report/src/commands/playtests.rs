//! `review` of several records: where playtesters lose, and which kinds of choice cost them most.

use super::review::{Review, points};
use crate::document::{Block, Column, Document, Table};
use crate::error::Error;
use crate::figures::{count, player};
use crate::measures::LABEL;
use crate::report::{Answer, Report};
use rpg_core::Outcome;
use rpg_core::front::Tone;
use rpg_lab::{Effort, OnProgress, Policy};
use rpg_session::Trajectory;
use serde::Serialize;

const MAX_ROWS: usize = 12;

/// Reviews records one by one, so that only one need be in memory. Start from the default.
#[derive(Debug, Default, Serialize)]
pub struct Playtests {
    records: Vec<Record>,
    lost_at: Vec<Place>,
    mistakes: Vec<Mistakes>,
    failures: Vec<String>,
    /// Who stood in for best play, in any record.
    #[serde(skip)]
    stand_in: Option<Policy>,
    #[serde(skip)]
    round: &'static str,
}

#[derive(Debug, Serialize)]
struct Record {
    name: String,
    /// `None` for a game that was left unfinished.
    outcome: Option<Outcome>,
    rounds: u32,
    lost_at: Option<String>,
    exact: bool,
    dice: f64,
    choices: f64,
}

#[derive(Debug, Serialize)]
struct Place {
    place: String,
    losses: u64,
}

#[derive(Debug, Serialize)]
struct Mistakes {
    played: String,
    better: String,
    times: u64,
    /// The sum of what they did to the chance.
    choices: f64,
}

impl Playtests {
    /// Reviews one record, as [`review`](crate::review) does.
    ///
    /// # Errors
    /// The rules break their contract.
    pub fn add(
        &mut self,
        name: &str,
        trajectories: &[Trajectory],
        effort: Effort,
        progress: OnProgress<'_>,
    ) -> Result<(), Error> {
        let Some(last) = trajectories.last() else { return Ok(()) };
        let Review { exact, policy, dice, choices, mistakes, .. } =
            Review::new(trajectories, effort, progress)?;
        let end = last.turns().last().map_or_else(|| last.start.clone(), |turn| turn.after);
        let outcome = last.rules.ending(&end).map(|ending| ending.outcome());
        let lost_at =
            outcome.filter(|it| *it == Outcome::Loss).and_then(|_| last.rules.for_lab().place_of_loss(&end));
        if let Some(place) = &lost_at {
            match self.lost_at.iter_mut().find(|it| it.place == *place) {
                Some(known) => known.losses += 1,
                None => self.lost_at.push(Place { place: place.clone(), losses: 1 }),
            }
        }
        for it in mistakes {
            match self
                .mistakes
                .iter_mut()
                .find(|known| known.played == it.played && known.better == it.better)
            {
                Some(known) => (known.times, known.choices) = (known.times + 1, known.choices + it.choice),
                None => self.mistakes.push(Mistakes {
                    played: it.played,
                    better: it.better,
                    times: 1,
                    choices: it.choice,
                }),
            }
        }
        self.records.push(Record {
            name: name.into(),
            outcome,
            rounds: end.rounds(),
            lost_at,
            exact,
            dice,
            choices,
        });
        (self.stand_in, self.round) =
            ((policy != Policy::Best).then_some(policy).or(self.stand_in), last.rules.round());
        Ok(())
    }

    /// Notes why a record could not be reviewed.
    pub fn add_failure(&mut self, reason: String) {
        self.failures.push(reason);
    }

    /// The report, which has a [`failure`](Report::failure) if any record had.
    ///
    /// # Errors
    /// The result cannot be written as JSON.
    pub fn finish(mut self) -> Result<Report, Error> {
        self.lost_at.sort_by_key(|place| std::cmp::Reverse(place.losses));
        self.mistakes.sort_by(|a, b| a.choices.total_cmp(&b.choices));
        let mut report = Report::new(&self)?;
        let failed = self.failures.len() as u64;
        report.failure = (failed > 0).then(|| format!("{} could not be reviewed", count(failed, "record")));
        Ok(report)
    }

    fn with(&self, outcome: Option<Outcome>) -> usize {
        self.records.iter().filter(|record| record.outcome == outcome).count()
    }

    fn findings(&self) -> Vec<String> {
        let results = [Some(Outcome::Win), Some(Outcome::Loss), Some(Outcome::Draw), None];
        let results = results.into_iter().filter(|it| self.with(*it) > 0);
        let results =
            Vec::from_iter(results.map(|it| format!("{} {}", self.with(it), result(it)))).join(", ");
        let losses = self.with(Some(Outcome::Loss));
        let place = self.lost_at.first().filter(|it| it.losses > 1);
        let costliest = |it: &Mistakes| {
            let (times, cost) = (count(it.times, "time"), -100.0 * it.choices);
            format!("The costliest kind of choice was {}: {times}, for {cost:.1} points in all.", it.words())
        };
        std::iter::once(format!("{}: {results}.", count(self.records.len() as u64, "game")))
            .chain(place.map(|it| format!("{} of the {losses} losses came at {}.", it.losses, it.place)))
            .chain(self.mistakes.first().map(costliest))
            .collect()
    }

    fn write_records(&self, document: &mut Document) {
        let columns = [LABEL, Column::Left, Column::Right, Column::Right, Column::Right];
        let mut table = Table::new(columns).with_header([
            "record",
            "result",
            &format!("{}s", self.round),
            "choices",
            "dice",
        ]);
        for Record { name, outcome, rounds, exact, dice, choices, .. } in &self.records {
            let mark = if *exact { "" } else { "~" };
            let [choices, dice] =
                [choices, dice].map(|sum| format!("{mark}{}", points(*sum).unwrap_or("0".into())));
            let cells = [name.clone(), result(*outcome).into(), rounds.to_string(), choices, dice];
            table.row(outcome.map_or(Tone::Plain, Tone::from), cells);
        }
        document.section("Each game, with the points of chance that choices and dice made");
        document.table(table);
        document.explain(match self.stand_in {
            None => "Exact; a choice is held against best play.".into(),
            Some(policy) => {
                format!("~ Sampled, so small sums are noise. A choice is held against {}.", player(policy))
            }
        });
    }
}

fn result(outcome: Option<Outcome>) -> &'static str {
    match outcome {
        Some(Outcome::Win) => "won",
        Some(Outcome::Loss) => "lost",
        Some(Outcome::Draw) => "drawn",
        None => "unfinished",
    }
}

impl Mistakes {
    fn words(&self) -> String {
        if self.played == self.better {
            format!("{} on the wrong target", self.played)
        } else {
            format!("{} in place of {}", self.played, self.better)
        }
    }
}

impl Answer for Playtests {
    fn write(&self, document: &mut Document) {
        if !self.records.is_empty() {
            document.heading("Findings");
            document.add(Block::Findings(self.findings()));
        }
        if !self.lost_at.is_empty() {
            let mut table = Table::new([LABEL, Column::Right]);
            for Place { place, losses } in self.lost_at.iter().take(MAX_ROWS) {
                let share = *losses as f64 / self.with(Some(Outcome::Loss)) as f64;
                table.row_with_bar(Tone::Plain, [place.clone(), losses.to_string()], share);
            }
            document.section("Where games were lost");
            document.table(table);
        }
        if let Some(worst) = self.mistakes.first() {
            let mut table = Table::new([Column::Label(48), Column::Right, Column::Right])
                .with_header(["", "times", "points"]);
            table.bar_width = 10;
            for it in self.mistakes.iter().take(MAX_ROWS) {
                let cells = [it.words(), it.times.to_string(), points(it.choices).unwrap_or_default()];
                table.row_with_bar(Tone::Plain, cells, it.choices / worst.choices.min(-1e-9));
            }
            document.section("What choices cost, by kind");
            document.table(table);
        }
        if !self.records.is_empty() {
            self.write_records(document);
        }
        for failure in &self.failures {
            document.gap();
            document.paragraph(Tone::Bad, failure);
        }
    }
}
