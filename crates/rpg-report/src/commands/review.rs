//! `review`: what the dice and the choices of a played game did to the chance to win.

use crate::document::{Block, Column, Course, CourseTurn, Document, Table};
use crate::error::Error;
use crate::figures::{Percent, Points, count, player};
use crate::report::{Answer, Report};
use crate::{json, notes};
use rpg_core::front::Tone;
use rpg_core::{Ending, Outcome, Side};
use rpg_lab::{Effort, Estimate, OnProgress, Policy, Progress};
use rpg_session::Trajectory;
use serde::Serialize;

const LABEL: usize = 32;
const BAR: usize = 10;
/// How many of the costliest choices the findings name.
const MAX_NAMED: usize = 3;

#[derive(Serialize)]
pub(super) struct Review {
    pub(super) exact: bool,
    /// Whose chances they are: best play's, or those of what stood in for it.
    #[serde(serialize_with = "json::policy")]
    pub(super) policy: Policy,
    /// The sums over all turns.
    pub(super) dice: f64,
    pub(super) choices: f64,
    /// The sum of the opponent's choices, which `choices` leaves out, if it made any.
    #[serde(skip_serializing_if = "Option::is_none")]
    opponent: Option<f64>,
    turns: Vec<ReviewedTurn>,
    /// The result, if an edit by hand gave it after the last turn.
    ended_by_edit: Option<Outcome>,
    /// The size of the smallest sample.
    #[serde(skip)]
    games: Option<u64>,
    /// The sum of the squared margins of the samples that `choices` rests on.
    #[serde(skip)]
    squared_margins: f64,
    #[serde(skip)]
    round: &'static str,
    #[serde(skip)]
    pub(super) mistakes: Vec<Mistake>,
}

/// A move and a better one, each named by its kind.
pub(super) struct Mistake {
    pub(super) played: String,
    pub(super) better: String,
    pub(super) choice: f64,
}

#[derive(Serialize)]
struct ReviewedTurn {
    turn: usize,
    round: u32,
    label: String,
    /// Whether there was no other move.
    forced: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    by_opponent: bool,
    #[serde(serialize_with = "value_alone")]
    before: Estimate,
    #[serde(flatten, serialize_with = "json::win")]
    after: Estimate,
    dice: f64,
    choice: f64,
    better: Option<String>,
    /// Whether the state was edited by hand just before.
    edited: bool,
    /// Whether it was passed over in a long game, and carries the last chance on.
    skipped: bool,
}

fn value_alone<S: serde::Serializer>(chance: &Estimate, serializer: S) -> Result<S::Ok, S::Error> {
    chance.known().serialize(serializer)
}

/// What the dice and the choices of a played game did to the chance to win.
///
/// # Errors
/// The rules break their contract.
pub fn review(
    trajectories: &[Trajectory],
    effort: Effort,
    progress: OnProgress<'_>,
) -> Result<Report, Error> {
    Report::new(&Review::new(trajectories, effort, progress)?)
}

impl Review {
    pub(super) fn new(
        trajectories: &[Trajectory],
        effort: Effort,
        progress: OnProgress<'_>,
    ) -> Result<Self, Error> {
        let total = Some(trajectories.iter().map(|trajectory| trajectory.turns().len() as u64).sum());
        let last_edit = trajectories.last().filter(|_| trajectories.len() > 1);
        let ended_by_edit = match last_edit.and_then(|it| it.rules.ending(&it.start)) {
            Some(Ending::Decided(outcome)) => Some(outcome),
            _ => None,
        };
        let mut review = Review {
            exact: true,
            policy: Policy::Best,
            dice: 0.0,
            choices: 0.0,
            opponent: None,
            turns: Vec::new(),
            ended_by_edit,
            games: None,
            squared_margins: 0.0,
            round: trajectories.first().map_or("", |it| it.rules.round()),
            mistakes: Vec::new(),
        };
        for (index, trajectory) in trajectories.iter().enumerate() {
            review.add(trajectory, index > 0, effort, &|done| {
                progress(Progress { unit: "turns", done, total })
            })?;
        }
        Ok(review)
    }

    fn add(
        &mut self,
        trajectory: &Trajectory,
        mut edited: bool,
        effort: Effort,
        progress: &dyn Fn(u64),
    ) -> Result<(), Error> {
        let (rules, mut turns) = (&*trajectory.rules, trajectory.turns().zip(trajectory.turns_before + 1..));
        Ok(rpg_lab::review(&rules.for_lab(), &mut trajectory.turns(), effort, &mut |review| {
            let Some((turn, number)) = turns.next() else { return };
            self.games = self.games.into_iter().chain(review.before.games()).min();
            self.exact &= review.before.is_exact() && review.after.is_exact();
            self.policy = if review.policy == Policy::Best { self.policy } else { review.policy };
            self.dice += review.dice;
            self.squared_margins += review.squared_margin();
            let (moves, by_opponent) =
                (rules.moves(&turn.before), rules.side_to_move(&turn.before) == Side::Opponent);
            *if by_opponent { self.opponent.get_or_insert(0.0) } else { &mut self.choices } += review.choice;
            let label = |index: usize| rules.label(&turn.before, &moves[index]);
            let kind = |index: usize| {
                rules.ability_of(&turn.before, &moves[index]).map_or_else(|| label(index), String::from)
            };
            let mistake =
                |better| Mistake { played: kind(turn.choice), better: kind(better), choice: review.choice };
            self.mistakes.extend(review.better.filter(|_| !by_opponent).map(mistake));
            self.turns.push(ReviewedTurn {
                turn: number,
                round: turn.before.rounds_done().saturating_add(1),
                label: label(turn.choice),
                forced: moves.len() == 1,
                by_opponent,
                before: review.before,
                after: rules.ending(&turn.after).map_or(review.after, |ending| decided(ending.outcome())),
                dice: review.dice,
                choice: review.choice,
                better: review.better.map(label),
                edited: std::mem::take(&mut edited),
                skipped: review.skipped,
            });
            progress(self.turns.len() as u64);
        })?)
    }

    /// The costliest choices, and then the sums.
    fn findings(&self) -> Vec<String> {
        let mut mistakes =
            Vec::from_iter(self.turns.iter().filter_map(|turn| Some((turn, turn.better.as_ref()?))));
        mistakes.sort_by(|(a, _), (b, _)| a.choice.total_cmp(&b.choice));
        let about = if self.games.is_some() { "about " } else { "" };
        let named = mistakes.iter().take(MAX_NAMED).map(|(turn, better)| {
            let cost = Estimate::exactly(turn.choice).size_in_points();
            format!("In {} {}, {} cost {about}{cost}. Better: {better}.", self.round, turn.round, turn.label)
        });
        let mut findings = Vec::from_iter(named);
        if findings.is_empty() {
            findings.push(match self.games {
                Some(_) => "No choice cost more than the noise of the samples could explain.".into(),
                None => "No choice cost anything.".into(),
            });
        }
        let [dice, choices] = [self.dice, self.choices].map(|sum| points(sum).unwrap_or_else(|| "0".into()));
        findings.push(format!(
            "In points of chance, the dice made {about}{dice} and the choices {about}{choices}."
        ));
        findings.extend(
            self.opponent.and_then(points).map(|change| format!("The opponent's choices made {change}.")),
        );
        findings
    }

    fn table(&self) -> Table {
        let mut table =
            Table::new([Column::Right, Column::Label(LABEL), Column::Right, Column::Right, Column::Right])
                .with_header([self.round, "move", "choice", "dice", "chance"]);
        table.bar_width = BAR;
        for (index, row) in self.turns.iter().enumerate() {
            if index == 0 || row.edited {
                let (why, chance) = (if row.edited { "edited by hand" } else { "at the start" }, row.before);
                table.row_with_bar(Tone::Faint, ["", why, "", "", &chance.marked(1)], chance.value());
            }
            let [choice, dice] = [row.choice, row.dice].map(|change| points(change).unwrap_or_default());
            let ends_round =
                self.turns.get(index + 1).is_none_or(|next| next.round != row.round || next.skipped);
            if row.skipped || row.forced && dice.is_empty() && !ends_round {
                continue;
            }
            let label = if row.by_opponent { format!("opponent: {}", row.label) } else { row.label.clone() };
            let chance = row.after;
            let tone = if row.better.is_some() { Tone::Bad } else { Tone::Plain };
            table.row_with_bar(
                tone,
                [row.round.to_string(), label, choice, dice, chance.marked(1)],
                chance.value(),
            );
            if let Some(better) = &row.better {
                table.row(Tone::Notice, [String::new(), format!("better: {better}")]);
            }
        }
        if let Some(chance) = self.ended_by_edit.map(decided) {
            table.row_with_bar(
                Tone::Faint,
                ["", "edited by hand", "", "", &chance.marked(1)],
                chance.value(),
            );
        }
        table
    }
}

impl Answer for Review {
    fn write(&self, document: &mut Document) {
        if self.turns.is_empty() {
            return document.paragraph(Tone::Plain, "The record holds no move to review.");
        }
        document.heading("Findings");
        document.add(Block::Findings(self.findings()));
        document.section("The chance to win after each move, and what changed it");
        document.gap();
        let turn = |it: &ReviewedTurn| CourseTurn {
            after_choice: it.before.value() + it.choice,
            after_dice: it.after.value(),
        };
        let turns = self.turns.iter().filter(|it| !it.skipped).map(turn).collect();
        document.add(Block::Course(Course { start: self.turns[0].before.value(), turns }));
        document.table(self.table());
        document.gap();
        let Some(games) = self.games else {
            return document.note("Exact; a choice is held against best play.");
        };
        let (games, player) = (count(games, "game"), player(self.policy));
        document.note(format!("~ Sampled from {games} or more, so small changes are noise."));
        if self.squared_margins > 0.0 {
            let margin = (self.squared_margins.sqrt() * 100.0).ceil();
            document.note(format!("  The split between dice and choices may be off by {margin} points."));
        }
        document.note(format!("  The game is too large to solve, so a choice is held against {player}."));
        document.note(format!("  {}", notes::lower_bound(self.policy.adapts())));
        if self.turns.iter().any(|turn| turn.skipped) {
            document.note("  Only the turns shown were sampled. What the others changed counts as dice.");
        }
    }
}

fn decided(outcome: Outcome) -> Estimate {
    Estimate::exactly((outcome == Outcome::Win).into())
}

/// A change of chance in points, if there is one.
pub(super) fn points(change: f64) -> Option<String> {
    (change.abs() > 1e-9).then(|| Estimate::exactly(change).points())
}
