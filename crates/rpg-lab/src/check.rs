//! Whether a game's chance to win, and its mean length, lie in given ranges: a sequential test.

use crate::estimate::PRECISION;
use crate::play::{Player, Sample, SampleConfig};
use crate::position::Origin;
use crate::statistics::{sequential_mean, sequential_share};
use crate::{AnyGame, Effort, Error, Estimate, Evaluator, Odds, OnProgress, Policy, Progress, threads};
use std::ops::RangeInclusive;

const MAX_GAMES: u64 = 400_000;
/// The most that the chance of a wrong verdict can be. It is shared between the ranges that are asked.
const RISK: f64 = 0.05;
/// Enough to know the variance of the length.
const FIRST_LOOK: u64 = 256;
const CHUNKS: u64 = 16;

/// Where a figure lies, as far as can be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Its whole interval is in the range.
    Inside,
    /// Its whole interval is below the range.
    Below,
    /// Its whole interval is above the range.
    Above,
    /// Its interval holds an end of the range.
    Undecided,
}

impl Verdict {
    /// Holds a figure against a range, both ends included. An exact one may miss an end by a rounding error.
    fn of(figure: Estimate, range: &RangeInclusive<f64>) -> Self {
        let (min, max) = (range.start() - PRECISION, range.end() + PRECISION);
        match figure {
            Estimate { high, .. } if high < min => Self::Below,
            Estimate { low, .. } if low > max => Self::Above,
            Estimate { low, high, .. } if low >= min && high <= max => Self::Inside,
            _ => Self::Undecided,
        }
    }
}

/// What [`check`] found. Its intervals hold although the sampling stopped when they were narrow enough.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Checked {
    /// The chance to win.
    pub odds: Odds,
    /// Where that lies.
    pub win_verdict: Verdict,
    /// The mean number of rounds, if a range was given for it and enough games finished.
    pub length: Option<Estimate>,
    /// Where that lies; inside, if no range was given.
    pub length_verdict: Verdict,
}

/// Solves a game, or samples it until each figure is inside its range, one is outside, or the effort is spent. By
/// default it solves up to a million states, and samples up to 400,000 games.
///
/// # Errors
/// The policy is unknown, or the rules break their contract.
pub fn check(
    game: &AnyGame<'_>,
    policy: Policy,
    win: &RangeInclusive<f64>,
    length: Option<&RangeInclusive<f64>>,
    effort: Effort,
    progress: OnProgress<'_>,
) -> Result<Checked, Error> {
    let judge = |odds: Odds, rounds: Option<Estimate>| Checked {
        odds,
        win_verdict: Verdict::of(odds.win, win),
        length: rounds,
        length_verdict: match (rounds, length) {
            (_, None) => Verdict::Inside,
            (None, Some(_)) => Verdict::Undecided,
            (Some(rounds), Some(range)) => Verdict::of(rounds, range),
        },
    };
    let evaluator = Evaluator::new(game, policy, effort.for_few(game).or_games(MAX_GAMES))?;
    let exact = evaluator.exact()?;
    if let Ok(odds) = exact {
        let rounds = if length.is_some() { evaluator.exact_length()? } else { None };
        if length.is_none() || rounds.is_some() {
            return Ok(judge(odds, rounds));
        }
    }
    let (risk, mut sample) = (if length.is_some() { RISK / 2.0 } else { RISK }, Sample::default());
    threads::with_pool(None, || {
        loop {
            let (larger, player) =
                evaluator.with_player(|player| Ok((enlarged(sample, &evaluator, player)?, player.policy)))?;
            sample = larger;
            progress(Progress { unit: "games", done: sample.games, total: None });
            let sampled =
                |_| Odds { win: sequential_share(sample.win(), risk), ..evaluator.odds_of(sample, player) };
            let checked = judge(exact.unwrap_or_else(sampled), length.and(sampled_length(sample, risk)));
            let verdicts = [checked.win_verdict, checked.length_verdict];
            let is_outside = verdicts.iter().any(|it| matches!(it, Verdict::Below | Verdict::Above));
            let is_spent = sample.cut_off || sample.games == evaluator.effort.sample_size();
            if is_outside || is_spent || verdicts == [Verdict::Inside; 2] {
                return Ok(checked);
            }
        }
    })
}

/// The sample with half as many games again.
fn enlarged(sample: Sample, evaluator: &Evaluator<'_>, player: Player<'_>) -> Result<Sample, Error> {
    let max_plays = evaluator.effort.plays().saturating_sub(sample.plays) / CHUNKS;
    let more = (sample.games / 2).max(FIRST_LOOK).min(evaluator.effort.sample_size() - sample.games);
    let edge = |chunk: usize| sample.games + more * chunk as u64 / CHUNKS;
    let chunks = threads::map(0..CHUNKS as usize, &|chunk| {
        let config = SampleConfig { origin: Origin::NewGame, games: edge(chunk)..edge(chunk + 1), max_plays };
        evaluator.game.rules().sample(player, &config, &mut |_, _| false)
    })?;
    Ok(chunks.into_iter().fold(sample, Sample::merged))
}

fn sampled_length(sample: Sample, risk: f64) -> Option<Estimate> {
    let games = sample.games as f64;
    let mean = sample.rounds as f64 / games;
    let variance = (sample.squared_rounds as f64 / games - mean * mean).max(0.0);
    (sample.games >= FIRST_LOOK).then(|| sequential_mean(mean, variance, sample.games, risk))
}
