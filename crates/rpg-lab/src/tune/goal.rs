//! Compares a game's chance with a target.
//!
//! Samples use sequential testing with common random numbers: a sample is checked as it grows, and stops once it
//! is several standard errors from the target.

use super::scan::Holds;
use crate::estimate::PRECISION;
use crate::{Error, Evaluator, Odds};
use rpg_core::Outcome;

/// A sample is looked at each time it has grown by this many games.
const LOOK_EVERY: u64 = 16;
/// The sample stops once it is this many standard errors short of the target. A wrong stop only makes the reported
/// change a little larger than it need be.
const SURELY_SHORT: f64 = 2.5;
/// It also stops once it is this many past the target. That ends the scan too, so it needs more evidence.
const SURELY_PAST: f64 = 5.0;
/// The size of the small sample that tells whether the player must be retrained for a value.
const SCREENING_GAMES: u64 = 256;
/// How many of the unchanged game's results are kept, to compare others with game by game.
const KEPT_RESULTS: usize = 4096;

/// If a sample was cut off with fewer games than this, it cannot tell on which side of the target the game is.
const MIN_GAMES: u64 = 30;

pub(super) fn is_too_small(odds: Odds) -> bool {
    odds.cut_off && odds.win.games.is_some_and(|games| games < MIN_GAMES)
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
    target: f64,
    /// Whether the unchanged game won each of its first games, if it is sampled.
    unchanged: Vec<bool>,
}

impl<'a> Goal<'a> {
    pub(super) fn new(evaluator: &Evaluator<'a>, target: f64) -> Result<Self, Error> {
        let (sampler, mut unchanged) = (evaluator.sampling_only(None), Vec::new());
        let now = evaluator.exact()?.or_else(|too_large| {
            let odds = sampler.sampled_odds(&mut |outcome| {
                unchanged.extend((unchanged.len() < KEPT_RESULTS).then_some(outcome == Outcome::Win));
                false
            })?;
            Ok::<_, Error>(Odds { too_large, ..odds })
        })?;
        Ok(Self { now, sampler, target, unchanged })
    }

    /// Whether too few games finished to tell which way the target lies.
    pub(super) fn is_unknown(&self) -> bool {
        is_too_small(self.now)
    }

    /// Whether the chance has to go up.
    pub(super) fn is_above(&self) -> bool {
        self.now.win.value() < self.target
    }

    /// Whether the unchanged game is on target.
    pub(super) fn is_met(&self) -> bool {
        (self.now.win.low() - self.slack()..=self.now.win.high() + self.slack()).contains(&self.target)
            && (self.slack() > 0.0 || self.now.win.value() == self.target)
    }

    /// Nothing is rounded to certainty.
    fn slack(&self) -> f64 {
        if self.target > 0.0 && self.target < 1.0 { PRECISION } else { 0.0 }
    }

    /// How far a chance is from the target; negative past it.
    pub(super) fn shortfall(&self, chance: f64) -> f64 {
        if self.is_above() { self.target - chance } else { chance - self.target }
    }

    pub(super) fn is_reached_by(&self, odds: Odds) -> bool {
        self.shortfall(odds.win.value()) <= self.slack()
    }

    /// Whether these odds do better than the unchanged game's, by more than a sample's noise.
    pub(super) fn is_gain(&self, odds: Odds) -> bool {
        let [low, high] = [self.now.win.low(), self.now.win.high()].map(|end| self.shortfall(end));
        self.is_reached_by(odds) || self.shortfall(odds.win.value()) < low.min(high) - PRECISION
    }

    /// The first of the trials that come closest. A sample that stopped early counts by the worse end of its interval.
    /// Otherwise the luckiest small sample would always be picked.
    pub(super) fn closest<T>(&self, trials: Vec<(T, Trial)>) -> Option<(T, Trial)> {
        let miss = |Trial { odds: Odds { win, .. }, is_final, .. }: Trial| match is_final {
            true => self.shortfall(win.value()),
            false => self.shortfall(win.low()).max(self.shortfall(win.high())),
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
            true if trial.odds.win.holds(self.target) => Holds::Barely,
            true => Holds::Amply,
        }
    }

    /// Gives `None` for a game that plays just as the unchanged one does.
    pub(super) fn sample(&self, evaluator: &Evaluator<'_>) -> Result<Option<Trial>, Error> {
        self.sample_up_to(evaluator, u64::MAX)
    }

    /// A small sample. It can only rule out a game that falls well short of the target.
    pub(super) fn screen(&self, evaluator: &Evaluator<'_>) -> Result<Option<Trial>, Error> {
        self.sample_up_to(evaluator, SCREENING_GAMES)
    }

    /// How many games a whole sample has.
    pub(super) fn games(&self) -> u64 {
        self.now.win.games.unwrap_or(self.sampler.effort.sample_size())
    }

    /// A sample that is undecided after `max_games` games counts as reaching the target.
    fn sample_up_to(&self, evaluator: &Evaluator<'_>, max_games: u64) -> Result<Option<Trial>, Error> {
        let (mut score, mut early) = (Score::default(), None);
        let odds = evaluator.sampled_odds(&mut |outcome| {
            score.add(outcome == Outcome::Win, self.unchanged.get(score.games as usize).copied());
            if score.games % LOOK_EVERY == 0 && score.games < self.sampler.effort.sample_size() {
                early = self.early_verdict(&score).or((score.games >= max_games).then_some(true));
            }
            early.is_some()
        })?;
        let is_same = early == Some(false) && score.compared == score.games && score.gained + score.lost == 0;
        if is_same {
            return Ok(None);
        }
        Ok(Some(Trial {
            odds,
            reaches: early.unwrap_or(self.is_reached_by(odds) && !is_too_small(odds)),
            is_final: early.is_none(),
        }))
    }

    /// Whether the whole sample will reach the target, once that is plain.
    fn early_verdict(&self, score: &Score) -> Option<bool> {
        let games = score.games as f64;
        let shortfall = self.shortfall(score.wins as f64 / games);
        let margin = |errors: f64| errors * (self.target * (1.0 - self.target) / games).sqrt() + 0.5 / games;
        // On common dice a small change alters the result of few games, so their count says more than the share of
        // wins does.
        let [gained, lost, compared] = [score.gained, score.lost, score.compared].map(|count| count as f64);
        let alters_too_few = compared > 0.0
            && self.shortfall(self.now.win.value() + (gained - lost) / compared)
                > SURELY_SHORT * (gained + lost + 2.0).sqrt() / compared;
        if shortfall > margin(SURELY_SHORT) || alters_too_few {
            return Some(false);
        }
        (-shortfall > margin(SURELY_PAST)).then_some(true)
    }
}

/// A sample so far.
#[derive(Default)]
struct Score {
    games: u64,
    wins: u64,
    /// The games whose result in the unchanged game is known, and those of them that ended otherwise, either way.
    compared: u64,
    gained: u64,
    lost: u64,
}

impl Score {
    fn add(&mut self, won: bool, won_unchanged: Option<bool>) {
        self.games += 1;
        self.wins += u64::from(won);
        self.compared += u64::from(won_unchanged.is_some());
        self.gained += u64::from(won && won_unchanged == Some(false));
        self.lost += u64::from(!won && won_unchanged == Some(true));
    }
}
