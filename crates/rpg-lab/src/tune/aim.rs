//! Holds games against a target, and gives up early on samples that will plainly miss it.

use crate::{Effort, Error, Estimate, Odds, Policy, sample};
use rpg_core::front::Study;

/// The solver's precision: exact chances that differ by less are the same.
const PRECISION: f64 = 1e-9;
/// The games of the first look at a sample, and how many times more each further look takes.
const FIRST_LOOK: u64 = 32;
const LOOK_GROWTH: u64 = 3;
/// A look ends the sample if it falls this many standard errors short, which luck does about once in 700 times.
const SURELY_SHORT: f64 = 3.0;
/// Or if it passes the target by this many. That ends the scan too, so it has to be surer.
const SURELY_PAST: f64 = 5.0;
/// A change that alters the wins at no look up to this many games is taken to do nothing.
const SAME_FOR: u64 = 800;

/// A game's chance, as far as it was worked out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Trial {
    pub(super) odds: Odds,
    /// False for a sample that was stopped early.
    pub(super) is_final: bool,
}

#[derive(Debug)]
pub(super) struct Aim {
    pub(super) now: Odds,
    target: f64,
    policy: Policy,
    effort: Effort,
    /// The effort of each early look, and what the unchanged game gives for it if that game is sampled.
    looks: Vec<(Effort, Option<Estimate>)>,
}

impl Aim {
    pub(super) fn new<G: Study>(
        game: &G,
        target: f64,
        policy: Policy,
        effort: &Effort,
    ) -> Result<Self, Error> {
        let now = Odds::of(game, policy, effort, true)?;
        let sizes = std::iter::successors(Some(FIRST_LOOK), |games| games.checked_mul(LOOK_GROWTH));
        let look = |games| {
            let look = Effort { games, max_plays: effort.max_plays / (effort.games / games), ..*effort };
            let unchanged = (!now.win.is_exact()).then(|| sample(game, policy, &look)).transpose()?;
            Ok((look, unchanged.map(Estimate::Sampled)))
        };
        let looks =
            sizes.take_while(|&games| games <= effort.games / 2).map(look).collect::<Result<_, Error>>()?;
        Ok(Self { now, target, policy, effort: *effort, looks })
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
        if self.now.win.value() < self.target { self.target - chance } else { chance - self.target }
    }

    pub(super) fn is_reached_by(&self, odds: Odds) -> bool {
        self.shortfall(odds.win.value()) <= self.slack()
    }

    /// Whether these odds do better than the unchanged game's, by more than a sample's noise.
    pub(super) fn is_gain(&self, odds: Odds) -> bool {
        let [low, high] = [self.now.win.low(), self.now.win.high()].map(|end| self.shortfall(end));
        self.is_reached_by(odds) || self.shortfall(odds.win.value()) < low.min(high) - PRECISION
    }

    /// The first of the trials that come closest. Of an unfinished sample only what it is sure of counts, or the
    /// luckiest of the smallest would always be picked.
    pub(super) fn closest<T>(&self, trials: Vec<(T, Trial)>) -> Option<(T, Trial)> {
        let miss = |Trial { odds: Odds { win, .. }, is_final }: Trial| match is_final {
            true => self.shortfall(win.value()),
            false => self.shortfall(win.low()).max(self.shortfall(win.high())),
        };
        trials
            .into_iter()
            .reduce(|best, next| if miss(next.1) < miss(best.1) - PRECISION { next } else { best })
    }

    /// Gives `None` for a game that plays just as the unchanged one does.
    pub(super) fn try_out<G: Study>(&self, game: &G, mut may_solve: bool) -> Result<Option<Trial>, Error> {
        let mut is_unchanged = true;
        for (look, unchanged) in &self.looks {
            let odds = Odds::of(game, self.policy, look, std::mem::take(&mut may_solve))?;
            let Estimate::Sampled(rate) = odds.win else { return Ok(Some(Trial { odds, is_final: true })) };
            is_unchanged &= Some(odds.win) == *unchanged;
            let (games, shortfall) = (rate.total() as f64, self.shortfall(rate.value()));
            let margin =
                |errors: f64| errors * (self.target * (1.0 - self.target) / games).sqrt() + 0.5 / games;
            let is_short = shortfall > margin(SURELY_SHORT);
            if is_unchanged && (is_short || look.games >= SAME_FOR) {
                return Ok(None);
            } else if is_short || -shortfall > margin(SURELY_PAST) {
                return Ok(Some(Trial { odds, is_final: false }));
            }
        }
        Ok(Some(Trial { odds: Odds::of(game, self.policy, &self.effort, may_solve)?, is_final: true }))
    }

    pub(super) fn sample_in_full<G: Study>(&self, game: &G) -> Result<Odds, Error> {
        Odds::of(game, self.policy, &self.effort, false)
    }
}
