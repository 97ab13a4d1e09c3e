//! Compares a game's chance with a target.
//!
//! Samples use sequential testing with common random numbers: a sample is checked as it grows, and stops once it
//! is several standard errors from the target.

use super::scan::Holds;
use crate::estimate::PRECISION;
use crate::statistics::Moments;
use crate::{Error, Evaluator, MetricId, Odds, Policy};
use rpg_core::front::Unit;

/// A sample is looked at each time it has grown by this many games.
const LOOK_EVERY: u64 = 16;
/// The sample stops once it is this many standard errors short of the target. A wrong stop only makes the reported
/// change a little larger than it need be.
const SURELY_SHORT: f64 = 2.5;
/// It also stops once it is this many past the target. That ends the scan too, so it needs more evidence.
const SURELY_PAST: f64 = 5.0;
/// A chance that is this far past the target misses it.
const FAR_PAST: f64 = 0.15;
/// The most moves in a sample of the scout.
const SCOUT_PLAYS: u64 = 400_000;
/// How many of the unchanged game's results are kept, to compare others with game by game.
const KEPT_RESULTS: usize = 4096;

/// If a sample was cut off with fewer games than this, it cannot tell on which side of the target the game is.
const MIN_GAMES: u64 = 30;

pub(super) fn is_too_small(odds: Odds) -> bool {
    odds.cut_off && odds.metric.games.is_some_and(|games| games < MIN_GAMES)
}

/// A game's chance, as far as it was worked out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Trial {
    pub(super) odds: Odds,
    /// The verdict. For a sample that was stopped early, the odds alone may suggest the other one.
    pub(super) reaches: bool,
    /// False for a sample that was stopped early.
    pub(super) is_final: bool,
}

pub(super) struct Goal<'a> {
    pub(super) now: Odds,
    /// Samples the unchanged game. It trains when first needed, which in a game that stays small is never.
    pub(super) sampler: Evaluator<'a>,
    /// On the way down from a learned player's chance: improved tactics, which are many times as quick.
    pub(super) scout: Option<Evaluator<'a>>,
    /// Whether there are too many stats to give each the learned player's full attention.
    pub(super) is_hasty: bool,
    pub(super) target: f64,
    /// The values of the first games of the unchanged game, if it is sampled.
    unchanged: Vec<f64>,
}

impl<'a> Goal<'a> {
    pub(super) fn new(evaluator: &Evaluator<'a>, target: f64) -> Result<Self, Error> {
        let (sampler, mut unchanged) = (evaluator.sampling_only(None), Vec::new());
        let now = evaluator.exact()?.or_else(|too_large| {
            let odds = sampler.sampled_odds(&mut |values, _| {
                unchanged.extend((unchanged.len() < KEPT_RESULTS).then(|| values(sampler.metric)));
                false
            })?;
            Ok::<_, Error>(Odds { too_large, ..odds })
        })?;
        let mut effort = sampler.effort;
        effort.max_plays = effort.max_plays.or(effort.games.is_none().then_some(SCOUT_PLAYS));
        let has_scout = sampler.policy() == Policy::Best && now.policy.learns() && sampler.game.has_tactics();
        let is_drop = sampler.metric == MetricId::WIN && now.win.value() > target;
        let scout =
            (has_scout && is_drop).then(|| sampler.with_policy(Policy::Improved, effort)).transpose()?;
        scout.iter().try_for_each(|scout| scout.prepare(&mut |_| {}).map(drop))?;
        Ok(Self { now, sampler, scout, is_hasty: false, target, unchanged })
    }

    /// Whether too few games finished to tell which way the target lies.
    pub(super) fn is_unknown(&self) -> bool {
        is_too_small(self.now)
    }

    /// Whether the chance has to go up.
    pub(super) fn is_above(&self) -> bool {
        self.now.metric.value() < self.target
    }

    /// Whether it is the chance to win that has to go up, so that a player who does worse than it could errs on the safe side.
    pub(super) fn needs_better_play(&self) -> bool {
        self.sampler.metric == MetricId::WIN && self.is_above()
    }

    /// Whether the unchanged game is on target.
    pub(super) fn is_met(&self) -> bool {
        (self.now.metric.low() - self.slack()..=self.now.metric.high() + self.slack()).contains(&self.target)
            && (self.slack() > 0.0 || self.now.metric.value() == self.target)
    }

    /// Nothing is rounded to certainty.
    fn slack(&self) -> f64 {
        if self.sampler.metric.unit == Unit::Number || self.target > 0.0 && self.target < 1.0 {
            PRECISION
        } else {
            0.0
        }
    }

    /// How far a chance is from the target; negative past it.
    pub(super) fn shortfall(&self, chance: f64) -> f64 {
        if self.is_above() { self.target - chance } else { chance - self.target }
    }

    pub(super) fn is_reached_by(&self, odds: Odds) -> bool {
        self.shortfall(odds.metric.value()) <= self.slack()
    }

    /// Whether these odds do better than the unchanged game's, by more than a sample's noise.
    pub(super) fn is_gain(&self, odds: Odds) -> bool {
        let [low, high] = [self.now.metric.low(), self.now.metric.high()].map(|end| self.shortfall(end));
        self.is_reached_by(odds) || self.shortfall(odds.metric.value()) < low.min(high) - PRECISION
    }

    /// The first of the trials that come closest. A sample that stopped early counts by the worse end of its interval.
    /// Otherwise the luckiest small sample would always be picked.
    pub(super) fn closest<T>(&self, trials: Vec<(T, Trial)>) -> Option<(T, Trial)> {
        let miss = |Trial { odds: Odds { metric: mean, .. }, is_final, .. }: Trial| match is_final {
            true => self.shortfall(mean.value()),
            false => self.shortfall(mean.low()).max(self.shortfall(mean.high())),
        };
        trials
            .into_iter()
            .reduce(|best, next| if miss(next.1) < miss(best.1) - PRECISION { next } else { best })
    }

    pub(super) fn judge(&self, odds: Odds) -> Trial {
        Trial { odds, reaches: self.is_reached_by(odds), is_final: true }
    }

    pub(super) fn holds(&self, trial: Trial) -> Holds {
        match trial.reaches {
            false => Holds::No,
            true if trial.odds.metric.holds(self.target) => Holds::Barely,
            true => Holds::Amply,
        }
    }

    /// Whether these odds are so far past the target that the change is another than was asked for.
    pub(super) fn is_overshot_by(&self, odds: Odds) -> bool {
        self.sampler.metric.unit != Unit::Number && self.shortfall(odds.metric.value()) < -FAR_PAST
    }

    /// How many games a whole sample has.
    pub(super) fn games(&self) -> u64 {
        self.now.metric.games.unwrap_or(self.sampler.effort.sample_size())
    }

    /// Gives `None` for a game that plays just as the unchanged one does. It does not give up before `min_games`.
    pub(super) fn sample(&self, evaluator: &Evaluator<'_>, min_games: u64) -> Result<Option<Trial>, Error> {
        let (trial, score) = self.sample_beside(evaluator, &self.unchanged, min_games)?;
        let is_same = score.changes.games == score.values.games && score.changes.squares == 0.0;
        Ok((trial.is_final || trial.reaches || !is_same).then_some(trial))
    }

    /// The same for the scout, whose games cannot be held against the stand-in's.
    pub(super) fn scout(&self, evaluator: &Evaluator<'_>, min_games: u64) -> Result<Trial, Error> {
        Ok(self.sample_beside(evaluator, &[], min_games)?.0)
    }

    fn sample_beside(
        &self,
        evaluator: &Evaluator<'_>,
        unchanged: &[f64],
        min_games: u64,
    ) -> Result<(Trial, Score), Error> {
        let (mut score, mut early) = (Score::default(), None);
        let odds = evaluator.sampled_odds(&mut |values, so_far| {
            score.add(values(evaluator.metric), unchanged.get(score.values.games as usize).copied());
            if so_far.games % LOOK_EVERY == 0 && so_far.games < self.sampler.effort.sample_size() {
                early = self.early_verdict(&score).filter(|&reaches| reaches || so_far.games >= min_games);
            }
            early.is_some()
        })?;
        let reaches = early.unwrap_or(self.is_reached_by(odds) && !is_too_small(odds));
        Ok((Trial { odds, reaches, is_final: early.is_none() }, score))
    }

    /// Whether the whole sample will reach the target, once that is plain.
    fn early_verdict(&self, score: &Score) -> Option<bool> {
        let (games, shortfall) = (score.values.games as f64, self.shortfall(score.values.mean()));
        // `unit` is what one game can change: all of a chance, or about a standard deviation of a mean.
        let (variance, unit) = match self.sampler.metric.unit {
            Unit::Chance => (self.target * (1.0 - self.target), 1.0),
            _ if score.values.games < MIN_GAMES => return None,
            _ => (score.values.variance(), score.values.variance().sqrt()),
        };
        let margin = |errors: f64| errors * (variance / games).sqrt() + 0.5 * unit / games;
        // On common dice a small change alters the result of few games, so those say more than the mean does.
        let (changes, compared) = (score.changes, score.changes.games as f64);
        let alters_too_few = compared > 0.0
            && self.shortfall(self.now.metric.value() + changes.mean())
                > SURELY_SHORT * (changes.squares + 2.0 * unit * unit).sqrt() / compared;
        if shortfall > margin(SURELY_SHORT) || alters_too_few {
            return Some(false);
        }
        (-shortfall > margin(SURELY_PAST)).then_some(true)
    }
}

/// A sample so far.
#[derive(Default)]
struct Score {
    values: Moments,
    /// By how much each game differs from the same one in the unchanged game, where that is known.
    changes: Moments,
}

impl Score {
    fn add(&mut self, value: f64, unchanged: Option<f64>) {
        self.values.fill(value, self.values.games + 1);
        unchanged.into_iter().for_each(|before| self.changes.fill(value - before, self.changes.games + 1));
    }
}
