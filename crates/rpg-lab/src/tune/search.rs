//! The search for one stat's change.
//!
//! A player that has not adapted to a change wins less than it could, so its figure is a lower bound. Adapting to every value
//! would be slow, so values are scanned by the player as it is, and it adapts only to the value that is found. On the way up,
//! it then looks for a nearer one. On the way down, it goes on to a farther one if it now wins too often.
//! In long games adapting is not enough to trust a drop, so the player is trained afresh.

use super::goal::{Goal, Trial, is_too_small};
use super::scan::{self, Extent, Holds, Spacing};
use super::{BuildWith, Change, Tunable};
use crate::{AnyGame, Error, Evaluator, Odds, Policy};

const EXACT_SCAN: Spacing = Spacing { stride: 1, dense: 24, growth: 1.25, leftovers: 200 };
/// Neighbouring values of a sampled game differ by less than its noise, and each costs thousands of games.
const SAMPLED_SCAN: Spacing = Spacing { stride: 1, dense: 4, growth: 2.0, leftovers: 0 };
/// How often a scan is repeated on the way up, at most.
const RESCANS: usize = 2;
/// How many values on the way down a player who has adapted may reject, at most.
const REJECTIONS: usize = 4;
/// At an end of a range, at least one in this many of a sample's games is played.
const PART_AT_AN_END: u64 = 16;

pub(super) struct Search<'g, 'a> {
    goal: &'g Goal<'a>,
    index: usize,
    stat: &'g Tunable,
    build: BuildWith<'a>,
    learns: bool,
    /// Whether the scout plays alone, to find where the stand-in should begin.
    is_scouting: bool,
    /// The evaluator whose player samples: that of the unchanged game, or one that has adapted to a change.
    sampler: Evaluator<'a>,
    /// The offsets at which too few games finished.
    unfinished: Vec<i64>,
    /// Down and up: the distance up to which an adapted player has shown that the target is not reached.
    rejected: [u64; 2],
    /// The answer of [`stand_in_reaches_unchanged`](Self::stand_in_reaches_unchanged), once it is asked for.
    stand_in_reaches: Option<bool>,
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
            is_scouting: false,
            sampler: goal.sampler.clone(),
            unfinished: Vec::new(),
            rejected: [0; 2],
            stand_in_reaches: None,
        }
    }

    pub(super) fn run(mut self) -> Result<Change, Error> {
        let (goal, stat, extent) = (self.goal, self.stat, self.stat.extent());
        let mut best = self.scout_ahead(extent)?.map_or_else(|| self.scan(extent), Ok)?;
        for _ in 0..if self.learns && goal.needs_better_play() { RESCANS } else { 0 } {
            let Some(nearer) = self.rescan(best)? else { break };
            best = nearer;
        }
        // With a scout, the player has already adapted to a value near this one.
        let is_near_enough = goal.is_hasty && goal.scout.is_some();
        for round in 1..=if self.doubts_a_drop() && !is_near_enough { REJECTIONS } else { 0 } {
            let Some(odds) = self.adapt_to(best)? else { break };
            best.odds = odds;
            if goal.is_reached_by(odds) {
                break;
            }
            self.rejected[usize::from(best.offset > 0)] = best.offset.unsigned_abs();
            let farther = self.scan(extent)?;
            let is_closer = goal.shortfall(farther.odds.metric.value()) < goal.shortfall(odds.metric.value());
            best = if is_closer { farther } else { best };
            // A player who has only just missed the target will play the next value no worse than it could.
            if round == REJECTIONS || odds.metric.holds(goal.target) {
                break;
            }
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

    /// Lets the scout find the nearest value that may reach the target, and adapts the player to it. If there is none, it gives
    /// the closest, and no further scan is needed.
    fn scout_ahead(&mut self, extent: Extent) -> Result<Option<Best>, Error> {
        if self.goal.scout.is_none() || !self.learns {
            return Ok(None);
        }
        self.is_scouting = true;
        let found = self.scan(extent)?;
        self.is_scouting = false;
        let Some(game) = self.game(found.offset).filter(|_| found.offset != 0) else {
            return Ok(Some(found));
        };
        if self.goal.is_reached_by(found.odds) {
            self.rejected = [found.offset.unsigned_abs() - 1; 2];
            // Where the games drag on, training would finish too few of them.
            if found.odds.win.games() > Some(self.goal.games() / 4) {
                self.sampler = self.sampler.for_variant(game)?;
            }
            return Ok(None);
        }
        // The stand-in does at least as well as the scout, so the better of the two figures is the truer.
        let own = self.unadapted(game)?.sampled_odds(&mut |_, _| false)?;
        let odds =
            if own.win.value() > found.odds.win.value() && !is_too_small(own) { own } else { found.odds };
        Ok(Some(if self.goal.is_gain(odds) {
            Best { odds, ..found }
        } else {
            Best { offset: 0, odds: self.goal.now, ..found }
        }))
    }

    /// Adapts the player to a value at which it fell to the target, and gives its odds if it does better then.
    fn adapt_to(&mut self, best: Best) -> Result<Option<Odds>, Error> {
        let is_doubted =
            !best.odds.metric.is_proven() && self.goal.is_reached_by(best.odds) && !self.is_scouts(best.odds);
        let Some(game) = self.game(best.offset).filter(|_| is_doubted) else { return Ok(None) };
        let adapted = match self.sampler.adapts_slowly()? {
            true => self.fresh_evaluator(game)?.sampling_only(None),
            false => self.sampler.for_variant(game)?,
        };
        let odds = adapted.odds()?;
        let is_better = odds.win.value() > best.odds.win.value() && !is_too_small(odds);
        if is_better {
            self.sampler = adapted;
        }
        Ok(is_better.then_some(odds))
    }

    /// Whether these odds are the scout's, since the stand-in finished too few games.
    fn is_scouts(&self, odds: Odds) -> bool {
        self.goal.scout.as_ref().is_some_and(|scout| scout.policy() == odds.policy)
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
        let (mut trials, mut has_skipped) = (Vec::<(i64, Trial)>::new(), false);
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
                    // Most stats come closest at an end of their range, so those get games enough to show a small gain.
                    let is_end = distance == if offset < 0 { extent.down } else { extent.farthest_scanned() };
                    self.sample(game, if is_end { goal.games() / PART_AT_AN_END } else { 0 })?
                }
            };
            if trial.is_some_and(|it| it.reaches && !it.odds.metric.is_proven())
                && self.stand_in_reaches_unchanged()?
            {
                has_skipped = true;
                return Ok(Holds::No);
            }
            if trial.is_some_and(|trial| is_too_small(trial.odds)) {
                self.unfinished.push(offset);
                return Ok(Holds::No);
            }
            trials.extend(trial.map(|trial| (offset, trial)));
            Ok::<_, Error>(trial.map_or(Holds::No, |trial| goal.holds(trial)))
        })?;

        // A stat at its limit of a billion may come closest, but that helps nobody.
        let is_sensible = |offset: i64| offset.unsigned_abs() <= extent.farthest_scanned();
        trials.retain(|&(offset, _)| found.offset.map_or(is_sensible(offset), |found| found == offset));
        trials.sort_by_key(|(offset, _)| offset.unsigned_abs());
        let mut best = (0, goal.now);
        if let Some((offset, trial)) = goal.closest(trials) {
            let odds = self.in_full(offset, trial)?;
            best = if goal.is_gain(odds) { (offset, odds) } else { best };
        }
        let (offset, odds) = best;
        let exhaustive =
            found.exhaustive && !has_skipped && goal.is_reached_by(odds) == found.offset.is_some();
        Ok(Best { offset, odds, exhaustive })
    }

    /// Whether the stand-in reaches the target in the unchanged game, where best play does not. A value that is too large to
    /// solve would then seem to reach it only because the player changes.
    fn stand_in_reaches_unchanged(&mut self) -> Result<bool, Error> {
        let goal = self.goal;
        if self.stand_in_reaches.is_none() {
            let stands_in = goal.now.metric.is_proven() && goal.now.policy == Policy::Best;
            self.stand_in_reaches = Some(stands_in && goal.is_reached_by(goal.sampler.odds()?));
        }
        Ok(self.stand_in_reaches == Some(true))
    }

    fn sample(&self, game: AnyGame<'a>, min_games: u64) -> Result<Option<Trial>, Error> {
        let Some(scout) = &self.goal.scout else {
            return self.goal.sample(&self.unadapted(game)?, min_games);
        };
        // Where any player stays above the target, best play does.
        let scouted = self.goal.scout(&scout.moved_to(game.clone()), min_games)?;
        if self.is_scouting || !scouted.reaches && !is_too_small(scouted.odds) {
            return Ok(Some(scouted));
        }
        let trial = self.goal.sample(&self.unadapted(game)?, 0)?;
        Ok(trial.map(|trial| if is_too_small(trial.odds) { scouted } else { trial }))
    }

    /// The odds to report: those of a full-size sample.
    fn in_full(&self, offset: i64, trial: Trial) -> Result<Odds, Error> {
        let is_done = trial.is_final && (self.is_scouting || !self.is_scouts(trial.odds));
        let Some(game) = self.game(offset).filter(|_| !is_done) else { return Ok(trial.odds) };
        let own = (!self.is_scouting).then(|| self.unadapted(game.clone())?.sampled_odds(&mut |_, _| false));
        match (own.transpose()?, &self.goal.scout) {
            (Some(odds), scout) if scout.is_none() || !is_too_small(odds) => Ok(odds),
            (_, Some(scout)) => scout.moved_to(game).sampled_odds(&mut |_, _| false),
            (_, None) => Ok(trial.odds),
        }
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
