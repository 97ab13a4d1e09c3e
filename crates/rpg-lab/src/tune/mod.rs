//! The smallest change to one number that brings the chance to win to a target.

mod goal;
mod scan;
mod search;

use crate::progress::counter;
use crate::{AnyGame, Error, Evaluator, Odds, OnProgress, threads, workers};
use goal::Goal;
use rpg_core::scenario::Limit;
use scan::Extent;
use search::Search;
use std::ops::RangeInclusive;

/// More stats than this get smaller samples, enough to pick the few that are worth a closer look. In a long game
/// they also go without retraining, which would take an hour.
const FEW_STATS: usize = 20;
const GAMES_FOR_MANY_STATS: u64 = 2_000;
/// The learned player then also adapts for a shorter time, and plays fewer moves.
const ADAPTING_FOR_MANY_STATS: f64 = 0.4;
const LEARNED_PLAYS_FOR_MANY_STATS: u64 = 1_500_000;

/// Makes the game with the stat of this index at a value, or gives `None` if the rules do not take it.
pub type BuildWith<'a> = &'a (dyn Fn(usize, f64) -> Option<AnyGame<'a>> + Sync);

/// A number that [`tune`] or a [`survey`](crate::survey) may change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tunable {
    pub(crate) value: f64,
    pub(crate) limit: Limit,
}

impl Tunable {
    /// A number that is `value` now. It moves by the limit's step, or by 1 if there is none, within the
    /// limit, both ends included.
    pub fn new(value: f64, limit: Limit) -> Self {
        Self { value, limit }
    }

    pub(crate) fn step(&self) -> f64 {
        self.limit.step.filter(|&step| step > 0.0).unwrap_or(1.0)
    }

    /// How many steps a sample of so many games can hope to tell apart: with 2,500, 2% of the value.
    fn stride(&self, games: u64) -> u64 {
        (self.value.abs() / self.step() / (games.max(1) as f64).sqrt()).max(1.0) as u64
    }

    /// The last step each way may be a short one.
    fn extent(&self) -> Extent {
        // The margin keeps a quotient such as 0.07 / 0.01 from passing its whole number.
        let steps = |length: f64| (length / self.step() - 1e-6).ceil().min(1e15) as u64;
        let likely = (self.value.abs() * 99.0).max(1000.0);
        Extent {
            down: steps(self.value - self.limit.least),
            up: steps(self.limit.most - self.value),
            likely: steps(likely),
        }
    }

    /// The values that whole steps reach, up to the likely ones.
    fn scanned(&self) -> RangeInclusive<f64> {
        let steps =
            |length: f64| (length / self.step() + 1e-6).min(self.extent().farthest_scanned() as f64) as i64;
        self.moved(-steps(self.value - self.limit.least))..=self.moved(steps(self.limit.most - self.value))
    }

    /// The last step to `found`, in ten parts, if this is a fraction that has the decimals for that.
    fn last_step_to(&self, found: f64) -> Option<Self> {
        let (mut limit, step) = (self.limit, self.step());
        let has_decimals = step < 1.0 && step / 10.0 > 0.99 * 10f64.powi(-i32::from(limit.decimals));
        let value =
            self.moved(((found - self.value) / step).round() as i64 - (found - self.value).signum() as i64);
        (limit.least, limit.most, limit.step) = (value.min(found), value.max(found), Some(step / 10.0));
        has_decimals.then_some(Self { value, limit })
    }

    fn moved(&self, steps: i64) -> f64 {
        let scale = 10f64.powi(self.limit.decimals.into());
        // Adding 0 turns -0 into 0.
        let value = ((self.value + steps as f64 * self.step()) * scale).round() / scale;
        value.max(self.limit.least).min(self.limit.most) + 0.0
    }
}

/// What [`tune`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tuning {
    /// The chance with nothing changed.
    pub now: Odds,
    /// Whether that is the target already, as nearly as a sample can tell. Then there are no changes.
    pub on_target: bool,
    /// Whether there were too many stats to retrain the learned player for each, in a game this long. It then
    /// plays a changed game worse than it could.
    pub frozen: bool,
    /// Whether there were too many stats for it to adapt in full. The same then holds, by less.
    pub hasty: bool,
    /// One for each stat, or none if too few games finished to tell the chance now. Those that reach the target
    /// come first, by the size of the change relative to the stat, but after them any that pass it by far. Then come the others, by how
    /// close they get.
    pub changes: Vec<Change>,
}

/// What one stat can do.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Change {
    /// The stat's index.
    pub stat: usize,
    /// Whether the target is reached or passed.
    pub reaches: bool,
    /// The nearest value that was seen to reach the target, or else the one that came closest. If none did better
    /// than the present value, it is that.
    pub value: f64,
    /// The chance with that value.
    pub odds: Odds,
    /// The values that were scanned in whole steps: from the least up to 100 times the present one or 1,000 above
    /// it, or as far as `value`.
    pub range: RangeInclusive<f64>,
    /// All that the stat may take. Both ends are tried, and what lies between the greatest and `range` only if
    /// that reaches the target.
    pub allowed: RangeInclusive<f64>,
    /// Whether every nearer step was tried; for a stat that does not reach the target, every step in the range.
    pub exhaustive: bool,
    /// The values on the way that were left out, rising, because too few of their games finished.
    pub unfinished: Vec<f64>,
}

/// Finds for each stat the smallest change that takes the evaluator's metric, by default the chance to win, up or down to `target`.
///
/// Chances are often flat or not monotonic, so values are scanned outward in both directions and never merely
/// bisected. No figure depends on the number of threads. `on_found` is given each change as it is known, from any thread.
///
/// # Errors
/// The rules break their contract.
pub fn tune<'a>(
    asked: &Evaluator<'a>,
    stats: &[Tunable],
    build: BuildWith<'a>,
    target: f64,
    progress: OnProgress<'_>,
    on_found: &(dyn Fn(&Change) + Sync),
) -> Result<Tuning, Error> {
    let (effort, count_one) = (asked.effort.for_many(&asked.game), counter(progress, "keys", stats.len()));
    let effort = if stats.len() > FEW_STATS { effort.or_games(GAMES_FOR_MANY_STATS) } else { effort };
    let mut goal = Goal::new(&asked.afresh(asked.game.clone(), effort)?, target)?;
    if goal.is_unknown() || goal.is_met() {
        return Ok(Tuning {
            now: goal.now,
            on_target: !goal.is_unknown(),
            frozen: false,
            hasty: false,
            changes: Vec::new(),
        });
    }
    let frozen = stats.len() > FEW_STATS && !goal.now.metric.is_proven() && goal.sampler.adapts_slowly()?;
    let learns = goal.sampler.may_train() && !frozen;
    if stats.len() > FEW_STATS && learns && goal.now.policy.learns() {
        goal.is_hasty = true;
        let effort = &mut goal.sampler.effort;
        effort.multiplier *= ADAPTING_FOR_MANY_STATS;
        effort.max_plays =
            effort.max_plays.or(effort.games.is_none().then_some(LEARNED_PLAYS_FOR_MANY_STATS));
    }
    let search = |index: usize| {
        let mut change = Search::new(&goal, index, &stats[index], build, learns).run()?;
        if let Some(finer) =
            stats[index].last_step_to(change.value).filter(|_| goal.is_overshot_by(change.odds))
        {
            let Change { reaches, value, odds, .. } =
                Search::new(&goal, index, &finer, build, learns).run()?;
            change = if reaches { Change { value, odds, exhaustive: false, ..change } } else { change };
        }
        count_one();
        on_found(&change);
        Ok(change)
    };
    let mut changes = threads::with_pool(None, || workers::map(0..stats.len(), &search))?;
    let rank = |change: &Change| {
        let (from, to) = (stats[change.stat].value, change.value);
        let shortfall = if change.reaches { 0.0 } else { goal.shortfall(change.odds.metric.value()) };
        // Down to a half, a cut counts by its share of the stat. Beyond that it grows without limit on the way to 0.
        let size = (to - from).abs();
        let share = if from * to > 0.0 { size / from.abs().min(2.0 * to.abs()) } else { f64::INFINITY };
        (
            !change.reaches,
            shortfall,
            goal.is_overshot_by(change.odds),
            if size > 0.0 { share } else { 0.0 },
            size,
        )
    };
    changes.sort_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal));
    Ok(Tuning { now: goal.now, on_target: false, frozen, hasty: goal.is_hasty, changes })
}
