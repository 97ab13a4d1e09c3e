//! `solve`: the exact chance to win, or proven bounds on it.

use super::hint::Hint;
use crate::document::{Column, Document, Table};
use crate::error::Error;
use crate::figures::{Percent, count, player, players};
use crate::report::{Answer, Report};
use crate::subject::Subject;
use crate::{json, metric};
use rpg_core::front::{Metric, Tone};
use rpg_lab::{Estimate, Evaluator, MeanLength, Odds, Policy, Progress, Solution, Turn};
use rpg_session::Trajectory;
use serde::{Serialize, Serializer};
use serde_json::json;

/// As many decimals of a percentage as the solver proves.
const DECIMALS: usize = 7;

struct Solved {
    solution: Solution,
    metrics: Vec<Metric>,
    shortest_win: Option<Vec<Play>>,
    opening: Option<Hint>,
    round: &'static str,
    max_rounds: u32,
}

#[derive(Serialize)]
struct Play {
    round: u32,
    label: String,
    /// Whether there was no other move.
    forced: bool,
}

/// Works out the exact chance to win, and how to play for it. A game that is too large gets proven bounds, and
/// the report has a [`failure`](Report::failure) if they are more than a point apart even without a cap on rounds.
///
/// # Errors
/// The policy is unknown, or the rules break their contract.
pub fn solve(subject: &Subject<'_>) -> Result<Report, Error> {
    let (policy, rules) = (subject.policy_or_best()?, &subject.rules);
    if !policy.is_solvable() {
        return Err(Error::Option(format!("--policy {policy} cannot be solved; use `simulate`")));
    }
    let mut progress = |done| (subject.progress)(Progress { unit: "states", done, total: None });
    let solution =
        Evaluator::new(&subject.game, policy, subject.effort)?.into_solution(true, &mut progress)?;
    // A move has a label only in its position, so the win is played through.
    let play = |Turn { before, choice, .. }| {
        let moves = rules.moves(&before);
        Play {
            round: before.rounds_done() + 1,
            label: rules.label(&before, &moves[choice]),
            forced: moves.len() == 1,
        }
    };
    let plays = |moves: &[usize]| Trajectory::without_dice(rules.clone(), moves).turns().map(play).collect();
    let solved = Solved {
        shortest_win: solution.shortest_win.as_ref().map(|win| plays(&win.moves)),
        opening: solution
            .opening
            .as_ref()
            .map(|opening| Hint::new(&**rules, &opening.position, &opening.advice)),
        solution,
        metrics: subject.game.metrics(),
        round: rules.round(),
        max_rounds: subject.game.max_rounds(),
    };
    let mut report = subject.report(&solved)?;
    let has_no_answer = solved.solution.is_too_wide() && !solved.solution.win.is_exact();
    report.failure = has_no_answer.then(|| what_to_try(&solved.solution));
    Ok(report)
}

fn what_to_try(solution: &Solution) -> String {
    let instead = match solution.sampled {
        Some(_) => "use `simulate` to estimate the chance",
        None => "let the opponent follow a bot",
    };
    match solution.too_large {
        Some(limit) => Error::advising(limit.into(), instead).to_string(),
        None => format!("the proven bounds are over a point apart; {instead}, or raise --max-states"),
    }
}

impl Serialize for Solved {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let solution @ Solution { win, win_within_cap, sampled, too_large, .. } = &self.solution;
        let mut fields = json::estimate_fields("win", *win);
        fields.extend(json::interval_fields("win_within_cap", *win_within_cap));
        // The middle of wide bounds means nothing. A sample says more, and it is one of the game with its cap.
        let sample = sampled.and_then(|odds| odds.win.known());
        let guess = |bounds: Estimate| sample.map(|it| it.clamp(bounds.low(), bounds.high()));
        if too_large.is_some() && win.width() > Solution::MAX_WIDTH {
            fields["win"] = guess(*win).into();
        }
        if solution.is_too_wide() && (too_large.is_some() || sample.is_some()) {
            fields[if win_within_cap.is_some() { "win_within_cap" } else { "win" }] =
                guess(solution.chance()).into();
        }
        let mut add = |name: &str, value| fields.insert(name.into(), value);
        add("states", json!(solution.states));
        add("policy", json!(solution.policy.name()));
        if let Some(opponent) = solution.opponent {
            add("opponent", json!(opponent.name()));
        }
        if solution.diceless {
            add("fewest_rounds", json!(solution.shortest_win.as_ref().map(|win| win.rounds)));
            add("shortest_win", json!(self.shortest_win));
        }
        add("opening", json!(self.opening));
        add("mean_length", json!(solution.mean_length.rounds()));
        let means = if solution.metrics.is_empty() { &[solution.chance()][..] } else { &solution.metrics };
        add("outcomes", json::all_outcomes(&self.metrics, means));
        add("too_large", json!(too_large.map(json::limit_name)));
        add("sampled", json!(sampled.as_ref().map(json::odds_fields)));
        fields.serialize(serializer)
    }
}

impl Solved {
    fn write_chance(&self, document: &mut Document) {
        let solution = &self.solution;
        let label = format!("Chance to win with {}", players(solution.policy, solution.opponent));
        let Some(within) = solution.win_within_cap else {
            document.figure(label, figure(solution.win));
            return self.write_length(document);
        };
        let cap = count(self.max_rounds.into(), self.round);
        let too_late = match within.high() / solution.win.low() {
            0.0 => "every win comes too late",
            ..0.05 => "nearly every win comes too late",
            _ => "some wins come too late",
        };
        document
            .paragraph(Tone::Notice, format!("rules.max_rounds calls a draw after {cap}, and {too_late}."));
        document.figure(format!("{label}, within {cap}"), figure(within));
        if solution.length_is_capped {
            self.write_length(document);
        }
        document.figure("If no draw were called", figure(solution.win));
        if !solution.length_is_capped {
            self.write_length(document);
        }
    }

    fn write_length(&self, document: &mut Document) {
        match self.solution.mean_length {
            MeanLength::Rounds(mean) => document.figure("Mean length", format!("{mean:.2} {}s", self.round)),
            MeanLength::Endless => document.figure("Mean length", "none, since play may never end"),
            _ => {}
        }
    }

    fn write_basis(&self, document: &mut Document) {
        let (solution, states) = (&self.solution, count(self.solution.states, "state"));
        document.note(match (solution.too_large, solution.chance().is_exact()) {
            (None, true) => format!("Exact, from {states}."),
            (None, false) => format!("Proven bounds, which did not meet in {states}."),
            (Some(_), true) => format!("Exact, from {states} of a game that is too large to solve whole."),
            (Some(_), false) if solution.win.is_exact() => {
                format!("Exact without the cap, from {states}. With it the game is too large, so there are only bounds.")
            }
            (Some(_), false) => format!("Proven bounds, from {states} of a game that is too large to solve."),
        });
        if let Some(sampled @ Odds { win, policy, .. }) = solution.sampled
            && let Some(games @ 1..) = win.games()
        {
            document.gap();
            document.figure(format!("Sampled with {}", player(policy)), win.marked(1));
            let caveat = if policy == solution.policy { "" } else { " Best play wins at least as often." };
            document.note(format!("{}: {}, 19 times in 20.{caveat}", count(games, "game"), win.interval(1)));
            if sampled.cut_off {
                document.note("Cut short to save time, without the unfinished game.");
            }
            if sampled.is_mostly_drawn() {
                document.note("Most games were draws, not losses.");
            }
        }
    }
}

/// A proven chance, or its bounds with as many decimals as show their gap.
fn figure(win: Estimate) -> String {
    if win.is_exact() {
        return win.percent(DECIMALS);
    }
    let decimals = (-win.width().log10()).clamp(1.0, DECIMALS as f64) as usize;
    let scale = 10f64.powi(decimals as i32);
    let (low, high) =
        ((win.low() * 100.0 * scale).floor() / scale, (win.high() * 100.0 * scale).ceil() / scale);
    format!("between {low}% and {high}%")
}

impl Answer for Solved {
    fn write(&self, document: &mut Document) {
        let is_best = self.solution.policy == Policy::Best;
        self.write_chance(document);
        self.write_basis(document);
        metric::write_own(&self.metrics, &self.solution.metrics, document);
        if let Some(opening) = self.opening.as_ref().filter(|opening| opening.has_choice()) {
            document.gap();
            document.heading("Opening moves");
            opening.write_moves(4, document);
        }
        match self.solution.shortest_win.as_ref().zip(self.shortest_win.as_ref()) {
            Some((win, plays)) => {
                let which = if is_best { "A shortest win" } else { "The win" };
                document.gap();
                document.heading(format!("{which} takes {}", count(win.rounds.into(), self.round)));
                write_plays(plays, self.round, document);
            }
            None if is_best && self.solution.diceless => {
                document.gap();
                document.paragraph(
                    Tone::Bad,
                    "There is no win: no dice are in play, and no order of moves leads to one.",
                );
            }
            _ => {}
        }
    }
}

/// Lists the moves that are a choice.
fn write_plays(plays: &[Play], round: &str, document: &mut Document) {
    if plays.iter().all(|play| play.forced) {
        return document.paragraph(Tone::Plain, "  No dice are in play, and there is nothing to choose.");
    }
    let mut table = Table::new([Column::Left, Column::Left]);
    for moves in plays.chunk_by(|a, b| a.round == b.round) {
        let mut number = Some(format!("{round} {}", moves[0].round));
        for play in moves.iter().filter(|play| !play.forced) {
            table.row(Tone::Plain, [&number.take().unwrap_or_default(), &play.label]);
        }
    }
    document.table(table);
}
