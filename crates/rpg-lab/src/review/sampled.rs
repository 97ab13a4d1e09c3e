//! A review by rollouts, with common random numbers.

use super::{Causes, Turn, TurnReview};
use crate::evaluator::{Chooser, TrainingRequest};
use crate::play::{PRIVATE_SEED, SampleConfig};
use crate::position::Origin;
use crate::rollouts::Rollouts;
use crate::{AnyGame, Error, Estimate, Evaluator, Policy, Position, SolverLimit, threads};
use std::ops::ControlFlow;

/// The whole review takes about this many times the moves of one sample, however long the game.
const SAMPLES_BY_A_BOT: u64 = 8;
/// The learned player's games cost far more, so it needs more moves to play enough of them.
const SAMPLES_BY_THE_LEARNED: u64 = 32;
/// The games that measure what a game costs.
const PILOT_GAMES: u64 = 32;
/// If the budget allows each turn fewer games than this, only some turns are sampled.
const MIN_GAMES: u64 = 24;
/// Those turns then get this many.
const GAMES_IF_SKIPPING: u64 = 128;
/// A choice is named a mistake only if it is this many standard errors behind, since a game has many choices.
const CLEAR_LEAD: f64 = 3.0;
/// How many turns are sampled at a time, between two reports of progress.
const TURNS_AT_A_TIME: usize = 16;

pub(super) struct SampledReview<'a> {
    game: AnyGame<'a>,
    chooser: Chooser,
    limit: SolverLimit,
    games: u64,
    plays: u64,
    /// One turn in so many is sampled, counting back from the last.
    stride: usize,
    turns_left: usize,
    /// The position after the last turn, and the chance there.
    last: Option<(Position, Rollouts)>,
}

/// What was sampled for one turn. Where nothing could have changed the chance, nothing is.
struct Samples {
    before: Option<Rollouts>,
    /// If the move was not the stand-in's: the chance once it was chosen, and the stand-in's move.
    chosen: Option<(Rollouts, usize)>,
    after: Option<Rollouts>,
}

impl<'a> SampledReview<'a> {
    pub(super) fn new(
        evaluator: &Evaluator<'a>,
        start: &Position,
        turns: usize,
        limit: SolverLimit,
    ) -> Result<Self, Error> {
        let (game, effort, origin) = (evaluator.game.clone(), evaluator.effort, Origin::At(start));
        let request = TrainingRequest { origin, seed: PRIVATE_SEED };
        let chooser = evaluator.sampling_chooser(request, &mut |_| ControlFlow::Continue(()))?;
        let one_sample = effort.plays() / game.rules().size().move_cost;
        let samples = if chooser.policy.learns() { SAMPLES_BY_THE_LEARNED } else { SAMPLES_BY_A_BOT };
        let budget = one_sample.saturating_mul(samples);
        let pilot = SampleConfig::new(origin, PILOT_GAMES, one_sample);
        let pilot = game.rules().sample(chooser.player(PRIVATE_SEED), &pilot, &mut |_, _| false)?;
        // On average a turn has half the game ahead of it, and needs a sample and a half.
        let cost = pilot.plays.div_ceil(pilot.games.max(1)).max(1);
        let cost_of_all = cost.saturating_mul(turns as u64).div_ceil(4).saturating_mul(3);
        let (games, stride) = match budget / cost_of_all {
            games @ MIN_GAMES.. => (games.min(effort.sample_size()), 1),
            _ => {
                let games = (one_sample / cost).clamp(1, GAMES_IF_SKIPPING);
                (
                    games,
                    cost_of_all.saturating_mul(2 * games).div_ceil(budget.max(1)).min(turns as u64) as usize,
                )
            }
        };
        let plays = cost
            .saturating_mul(4 * games)
            .max(2 * pilot.plays)
            .max(budget / turns as u64)
            .min(2 * one_sample);
        Ok(Self { game, chooser, limit, games, plays, stride, turns_left: turns, last: None })
    }

    pub(super) fn review(
        &mut self,
        turns: &[Turn],
        causes: &[Causes],
        each: &mut dyn FnMut(TurnReview),
    ) -> Result<(), Error> {
        let size = TURNS_AT_A_TIME.saturating_mul(self.stride);
        for (turns, causes) in turns.chunks(size).zip(causes.chunks(size)) {
            let sample = |index: usize| {
                let is_due = self.turns_left.saturating_sub(index + 1).is_multiple_of(self.stride);
                is_due.then(|| self.sample(&turns[index], causes[index])).transpose()
            };
            let samples = threads::with_pool(None, || threads::map(0..turns.len(), &sample))?;
            for ((turn, causes), samples) in turns.iter().zip(causes).zip(samples) {
                each(self.review_turn(turn, *causes, samples)?);
            }
            self.turns_left = self.turns_left.saturating_sub(turns.len());
        }
        Ok(())
    }

    fn chance(&self, origin: Origin<'_>) -> Result<Rollouts, Error> {
        let config = SampleConfig::new(origin, self.games, self.plays);
        Rollouts::play(&self.game, self.chooser.player(PRIVATE_SEED), &config, &mut |_| false)
    }

    fn sample(&self, turn: &Turn, causes: Causes) -> Result<Samples, Error> {
        let player = self.chooser.player(PRIVATE_SEED);
        let expected = self.game.rules().choose(player, &turn.before, 0, &mut Default::default())?;
        let differs = expected.index != turn.choice || expected.by_chance;
        let chosen = differs.then(|| self.chance(Origin::After(&turn.before, turn.choice))).transpose()?;
        let is_stale = self.stride > 1;
        let before = (is_stale && differs).then(|| self.chance(Origin::At(&turn.before))).transpose()?;
        let may_change = causes.rolled || !differs && (is_stale || causes.ends_game);
        let after = may_change.then(|| self.chance(Origin::At(&turn.after))).transpose()?;
        Ok(Samples { before, chosen: chosen.map(|chosen| (chosen, expected.index)), after })
    }

    fn review_turn(
        &mut self,
        turn: &Turn,
        causes: Causes,
        samples: Option<Samples>,
    ) -> Result<TurnReview, Error> {
        let before = match self.last.take() {
            Some((position, chance)) if position == turn.before => chance,
            _ => self.chance(Origin::At(&turn.before))?,
        };
        let change = |from: Estimate, to: Estimate| Some(to.known()? - from.known()?);
        let skipped = samples.is_none();
        let (mut after, mut choice, mut better) = (before.clone(), 0.0, None);
        if let Some(samples) = samples {
            if let Some((chosen, expected)) = samples.chosen {
                let reference = samples.before.as_ref().unwrap_or(&before);
                let is_known =
                    reference.lead_over(&chosen) > CLEAR_LEAD && self.chooser.policy != Policy::Random;
                (choice, after) = (change(reference.win(), chosen.win()).unwrap_or(0.0), chosen);
                better = (is_known && !causes.opposed).then_some(expected);
            }
            after = samples.after.unwrap_or(after);
        }
        let (before, last, after) = (before.win(), after.clone(), after.win());
        self.last = Some((turn.after.clone(), last));
        let dice = change(before, after).map_or(0.0, |change| change - choice);
        let (policy, too_large) = (self.chooser.policy, Some(self.limit));
        Ok(TurnReview { before, after, choice, dice, better, policy, too_large, skipped })
    }
}
