//! Whether the means of a game's metrics, such as its chance to win, lie in given ranges: a sequential test.

use crate::estimate::PRECISION;
use crate::evaluator::MetricSample;
use crate::play::{Player, Sample, SampleConfig};
use crate::position::Origin;
use crate::statistics::Moments;
use crate::{Error, Estimate, Evaluator, MetricId, Odds, OnProgress, Progress, threads};
use rpg_core::front::Unit;
use std::ops::RangeInclusive;

const MAX_GAMES: u64 = 400_000;
/// The most that the chance of a wrong verdict can be. It is shared between the ranges that are asked.
const RISK: f64 = 0.05;
/// Enough to know the variance of a mean.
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
    /// Its interval holds an end of the range, or too few games finished to have one.
    Undecided,
}

impl Verdict {
    /// Holds a figure against a range, both ends included. An exact one may miss an end by a rounding error.
    fn of(figure: Estimate, range: &RangeInclusive<f64>) -> Self {
        let (min, max) = (range.start() - PRECISION, range.end() + PRECISION);
        match figure {
            _ if figure.known().is_none() => Self::Undecided,
            Estimate { high, .. } if high < min => Self::Below,
            Estimate { low, .. } if low > max => Self::Above,
            Estimate { low, high, .. } if low >= min && high <= max => Self::Inside,
            _ => Self::Undecided,
        }
    }
}

/// What [`check`] found. Its intervals hold although the sampling stopped when they were narrow enough.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Checked {
    /// The chance to win.
    pub odds: Odds,
    /// One for each range.
    pub means: Vec<Judged>,
}

/// A mean, held against its range.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Judged {
    /// The mean.
    pub mean: Estimate,
    /// Where it lies.
    pub verdict: Verdict,
}

/// Solves the evaluator's game, or samples it until each mean is inside its range, one is outside, or the effort is spent. By
/// default it solves up to a million states, and samples up to 400,000 games.
///
/// # Errors
/// The rules break their contract.
pub fn check(
    asked: &Evaluator<'_>,
    ranges: &[(MetricId, RangeInclusive<f64>)],
    progress: OnProgress<'_>,
) -> Result<Checked, Error> {
    let judge = |odds, means: Vec<Estimate>| {
        let judged = |(mean, (_, range)): (_, &(_, _))| Judged { mean, verdict: Verdict::of(mean, range) };
        Checked { odds, means: means.into_iter().zip(ranges).map(judged).collect() }
    };
    let evaluator =
        asked.afresh(asked.game.clone(), asked.effort.for_few(&asked.game).or_games(MAX_GAMES))?;
    let exact = evaluator.exact_win()?;
    let solved = match exact {
        Ok(odds) if ranges.iter().all(|(metric, _)| *metric == MetricId::WIN) => vec![odds.win],
        // One game tells whether there are dice. Any more are better played below.
        _ => evaluator.with_effort(evaluator.effort.with_games(1)).solved_metrics()?.unwrap_or_default(),
    };
    let proven = |metric: MetricId| solved.get(metric.index).copied().filter(|mean| mean.is_proven());
    if let (Ok(odds), Some(means)) = (exact, ranges.iter().map(|(metric, _)| proven(*metric)).collect()) {
        return Ok(judge(odds, means));
    }
    let risk = RISK / ranges.len().max(1) as f64;
    let (mut sample, mut metrics) =
        (Sample::default(), MetricSample::new(ranges.iter().map(|(metric, _)| *metric)));
    threads::with_pool(None, || {
        loop {
            let player = evaluator.with_player(|player| {
                enlarge(&mut sample, &mut metrics, &evaluator, player).map(|()| player.policy)
            })?;
            progress(Progress { unit: "games", done: sample.games, total: None });
            let mean = |&(metric, moments): &(MetricId, Moments)| match proven(metric) {
                Some(mean) => mean,
                None if metric.unit != Unit::Chance && moments.games < FIRST_LOOK => Estimate::share(0, 0),
                None => moments.sequential(metric.unit, risk),
            };
            let win = mean(&(
                MetricId::WIN,
                Moments { games: sample.games, ..Moments::repeated(1.0, sample.wins) },
            ));
            let odds =
                exact.unwrap_or_else(|_| Odds { win, metric: win, ..evaluator.odds_of(sample, player) });
            let checked = judge(odds, metrics.0.iter().map(mean).collect());
            let any = |verdict| checked.means.iter().any(|it| it.verdict == verdict);
            let is_spent = sample.cut_off || sample.games == evaluator.effort.sample_size();
            if any(Verdict::Below) || any(Verdict::Above) || !any(Verdict::Undecided) || is_spent {
                return Ok(checked);
            }
        }
    })
}

/// Adds half as many games again.
fn enlarge(
    sample: &mut Sample,
    metrics: &mut MetricSample,
    evaluator: &Evaluator<'_>,
    player: Player<'_>,
) -> Result<(), Error> {
    let max_plays = evaluator.effort.plays().saturating_sub(sample.plays) / CHUNKS;
    let more = (sample.games / 2).max(FIRST_LOOK).min(evaluator.effort.sample_size() - sample.games);
    let edge = |chunk: usize| sample.games + more * chunk as u64 / CHUNKS;
    let chunks = threads::map(0..CHUNKS as usize, &|chunk| {
        let config = SampleConfig { origin: Origin::NewGame, games: edge(chunk)..edge(chunk + 1), max_plays };
        let mut own = MetricSample::new(metrics.0.iter().map(|(metric, _)| *metric));
        Ok((
            evaluator.game.rules().sample(player, &config, &mut |values, so_far| own.add(values, so_far))?,
            own,
        ))
    })?;
    for (part, own) in chunks {
        *sample = sample.merged(part);
        metrics.0.iter_mut().zip(own.0).for_each(|((_, all), (_, more))| *all = all.merged(more));
    }
    Ok(())
}
