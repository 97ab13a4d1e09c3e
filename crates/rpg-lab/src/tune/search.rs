//! The search for one stat's change.
//!
//! A learned player that is not retrained wins less than it could, so its figure is a lower bound. Training at every
//! value would be slow, so it trains only where that could give a wrong answer. On the way down to a target,
//! that is each value that seems to reach it. On the way up, it is the value found, and the scan is then repeated.
//! In long games adapting is not enough to trust a drop, so the value found must also hold for a player trained afresh.

use super::goal::{Goal, Trial, is_too_small};
use super::scan::{self, Extent, Holds, Spacing};
use super::{BuildWith, Change, Tunable};
use crate::{AnyGame, Error, Evaluator, Odds};

const EXACT_SCAN: Spacing = Spacing { stride: 1, dense: 24, growth: 1.25, leftovers: 200 };
/// Neighbouring values of a sampled game differ by less than its noise, and each costs thousands of games.
const SAMPLED_SCAN: Spacing = Spacing { stride: 1, dense: 4, growth: 2.0, leftovers: 0 };
/// How often a scan is repeated on the way up, at most.
const RESCANS: usize = 2;
/// How many values on the way down a fresh player may reject, at most.
const REJECTIONS: usize = 4;

pub(super) struct Search<'g, 'a> {
    goal: &'g Goal<'a>,
    index: usize,
    stat: &'g Tunable,
    build: BuildWith<'a>,
    learns: bool,
    /// The evaluator whose player samples: that of the unchanged game, or one that has adapted to a change.
    sampler: Evaluator<'a>,
    /// The offsets at which too few games finished.
    unfinished: Vec<i64>,
    /// Down and up: the distance up to which a fresh player has shown that the target is not reached.
    rejected: [u64; 2],
}

/// The best value of a scan.
#[derive(Clone, Copy)]
struct Best {
    offset: i64,
    odds: Odds,
    exhaustive: bool,
}

impl<'g, 'a> Search<'g, 'a> {
    pub(super) fn new(
        goal: &'g Goal<'a>,
        index: usize,
        stat: &'g Tunable,
        build: BuildWith<'a>,
        learns: bool,
    ) -> Self {
        Self {
            goal,
            index,
            stat,
            build,
            learns,
            sampler: goal.sampler.clone(),
            unfinished: Vec::new(),
            rejected: [0; 2],
        }
    }

    pub(super) fn run(mut self) -> Result<Change, Error> {
        let (goal, stat, extent) = (self.goal, self.stat, self.stat.extent());
        let mut best = self.scan(extent)?;
        for _ in 0..if self.learns && goal.needs_better_play() { RESCANS } else { 0 } {
            let Some(nearer) = self.rescan(best)? else { break };
            best = nearer;
        }
        for round in 1..=if self.doubts_a_drop() { REJECTIONS } else { 0 } {
            let Some(odds) = self.afresh(best)? else { break };
            best.odds = odds;
            if goal.is_reached_by(odds) || round == REJECTIONS {
                break;
            }
            self.rejected[usize::from(best.offset > 0)] = best.offset.unsigned_abs();
            let farther = self.scan(extent)?;
            best = if goal.shortfall(farther.odds.metric.value()) < goal.shortfall(odds.metric.value()) {
                farther
            } else {
                best
            };
        }
        let reaches = goal.is_reached_by(best.odds);
        self.unfinished.retain(|offset| !reaches || offset.abs() < best.offset.abs());
        self.unfinished.sort_unstable();
        self.unfinished.dedup();
        let value = stat.moved(best.offset);
        let (first, last) = stat.scanned().into_inner();
        Ok(Change {
            stat: self.index,
            reaches,
            value,
            odds: best.odds,
            range: first.min(value)..=last.max(value),
            allowed: stat.limit.least..=stat.limit.most,
            exhaustive: best.exhaustive && self.unfinished.is_empty(),
            unfinished: self.unfinished.iter().map(|&offset| stat.moved(offset)).collect(),
        })
    }

    /// The odds of a fresh player, if it does better where an adapted one fell to the target.
    fn afresh(&mut self, best: Best) -> Result<Option<Odds>, Error> {
        let is_doubted = !best.odds.metric.is_proven()
            && self.goal.is_reached_by(best.odds)
            && self.sampler.adapts_slowly()?;
        let Some(game) = self.game(best.offset).filter(|_| is_doubted) else { return Ok(None) };
        self.sampler = self.fresh_evaluator(game)?.sampling_only(None);
        let odds = self.sampler.odds()?;
        Ok((odds.win.value() > best.odds.win.value()).then_some(odds))
    }

    /// Trains at the best value so far, and looks for a nearer one that reaches the target.
    fn rescan(&mut self, best: Best) -> Result<Option<Best>, Error> {
        let is_sampled = best.offset != 0 && !best.odds.metric.is_proven();
        let Some(game) = self.game(best.offset).filter(|_| is_sampled) else { return Ok(None) };
        self.sampler = self.sampler.for_variant(game)?;
        let reached = self.goal.is_reached_by(best.odds);
        let [down, up] = [-best.offset, best.offset].map(|way| (way - i64::from(reached)).max(0) as u64);
        let again = self.scan(Extent { down, up, ..self.stat.extent() })?;
        Ok(self.goal.is_reached_by(again.odds).then_some(Best { exhaustive: false, ..again }))
    }

    fn scan(&mut self, extent: Extent) -> Result<Best, Error> {
        let goal = self.goal;
        let is_proven = goal.now.metric.is_proven();
        let stride = self.stat.stride(goal.games());
        let spacing = if is_proven { EXACT_SCAN } else { Spacing { stride, ..SAMPLED_SCAN } };
        // Down and up: the distance from which the game is taken to be too large to solve.
        let mut too_large = [if is_proven { u64::MAX } else { 0 }; 2];
        let mut trials: Vec<(i64, Trial)> = Vec::new();
        let found = scan::nearest(extent, spacing, |offset| {
            let is_open = offset.unsigned_abs() > self.rejected[usize::from(offset > 0)];
            let Some(game) = is_open.then(|| self.game(offset)).flatten() else { return Ok(Holds::No) };
            let (bound, distance) = (&mut too_large[usize::from(offset > 0)], offset.unsigned_abs());
            let attempt =
                if distance < *bound { self.fresh_evaluator(game.clone())?.exact()? } else { Err(None) };
            let trial = match attempt {
                Ok(odds) => Some(goal.judge(odds)),
                Err(_) => {
                    *bound = distance.min(*bound);
                    self.sample(game)?
                }
            };
            if trial.is_some_and(|trial| is_too_small(trial.odds)) {
                self.unfinished.push(offset);
                return Ok(Holds::No);
            }
            trials.extend(trial.map(|trial| (offset, trial)));
            Ok::<_, Error>(trial.map_or(Holds::No, |trial| goal.holds(trial)))
        })?;

        trials.retain(|&(offset, _)| found.offset.is_none_or(|found| found == offset));
        trials.sort_by_key(|(offset, _)| offset.unsigned_abs());
        let mut best = (0, goal.now);
        if let Some((offset, trial)) = goal.closest(trials) {
            let odds = self.in_full(offset, trial)?;
            best = if goal.is_gain(odds) { (offset, odds) } else { best };
        }
        let (offset, odds) = best;
        let exhaustive = found.exhaustive && goal.is_reached_by(odds) == found.offset.is_some();
        Ok(Best { offset, odds, exhaustive })
    }

    fn sample(&mut self, game: AnyGame<'a>) -> Result<Option<Trial>, Error> {
        let unadapted = self.unadapted(game.clone())?;
        if !self.doubts_a_drop() {
            return self.goal.sample(&unadapted);
        }
        let trial = self.goal.screen(&unadapted)?;
        if !trial.is_some_and(|trial| trial.reaches) {
            return Ok(trial);
        }
        let adapted = self.sampler.for_variant(game)?;
        let trial = self.goal.sample(&adapted)?;
        // Training in a game far past the target would not help in the games near it.
        if trial.is_none_or(|trial| self.goal.holds(trial) != Holds::Amply) {
            self.sampler = adapted;
        }
        Ok(trial)
    }

    /// The odds to report: a full-size sample, by a player that has been retrained for this value.
    fn in_full(&self, offset: i64, trial: Trial) -> Result<Odds, Error> {
        let is_doubted =
            self.doubts_a_drop() && !trial.odds.metric.is_proven() && self.goal.is_gain(trial.odds);
        let is_done = trial.is_final && (trial.reaches || !is_doubted);
        let Some(game) = self.game(offset).filter(|_| !is_done) else { return Ok(trial.odds) };
        let evaluator = if is_doubted { self.sampler.for_variant(game)? } else { self.unadapted(game)? };
        evaluator.sampled_odds(&mut |_, _| false)
    }

    /// Whether a drop toward the target may be the player's fault and not the game's.
    fn doubts_a_drop(&self) -> bool {
        self.learns && !self.goal.needs_better_play()
    }

    fn fresh_evaluator(&self, game: AnyGame<'a>) -> Result<Evaluator<'a>, Error> {
        self.sampler.afresh(game, self.sampler.effort)
    }

    /// The present player in a changed game, with no further training.
    fn unadapted(&self, game: AnyGame<'a>) -> Result<Evaluator<'a>, Error> {
        self.sampler.prepare(&mut |_| {})?;
        Ok(self.sampler.moved_to(game))
    }

    fn game(&self, offset: i64) -> Option<AnyGame<'a>> {
        (self.build)(self.index, self.stat.moved(offset))
    }
}
