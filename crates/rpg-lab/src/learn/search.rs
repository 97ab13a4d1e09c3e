//! One ply of expectimax: a move is worth the mean value of the states that it leads to.

use super::encode;
use super::strata::{Detail, Strata};
use crate::Error;
use rpg_core::front::{Features, Study};
use rpg_core::{Ignore, Match, Outcome, Step};
use rpg_network::{Network, Value};

const IN_PLAY: Detail = Detail { strata: 4, band_ways: 27 };
/// How much the expected progress counts beside the chance to win, once training has found wins.
pub(super) const PROGRESS_WEIGHT: f64 = 0.05;
/// How many choices may pass without a new high of progress, before progress is forced.
const PATIENCE: u32 = 30;

/// Detects stalling: counts the choices since the game's progress last reached a new high.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stall {
    pub(super) high: f64,
    pub(super) choices: u32,
}

impl Stall {
    fn note(&mut self, progress: f64) {
        self.choices = if progress > self.high { 0 } else { self.choices.saturating_add(1) };
        self.high = self.high.max(progress);
    }

    /// The weight of progress made at once. It grows until it outweighs any value, and then starts again, in
    /// case the way on needs a slow move first.
    fn urgency(self) -> f64 {
        match (self.choices % (3 * PATIENCE)).checked_sub(PATIENCE) {
            Some(over) => (1u64 << (over / 2)) as f64 / 16.0,
            None => 0.0,
        }
    }
}

/// The move that a search found.
#[derive(Default)]
pub(super) struct Found {
    pub(super) index: usize,
    /// The index of the second best.
    pub(super) runner_up: usize,
    pub(super) value: Value,
}

/// The working memory of searches.
pub(crate) struct Search<G: Study> {
    dice: Strata,
    pub(super) input: Features,
    next: Option<G::State>,
    /// How many states have been evaluated.
    pub(crate) evaluations: u64,
}

impl<G: Study> Search<G> {
    pub(crate) fn new() -> Self {
        Self::with_detail(IN_PLAY)
    }

    pub(super) fn with_detail(detail: Detail) -> Self {
        Self { dice: Strata::new(detail), input: Features::default(), next: None, evaluations: 0 }
    }

    /// The index of the move that the learned player makes.
    pub(crate) fn choose(
        &mut self,
        game: &G,
        network: &Network,
        position: &Match<G::State>,
        moves: &[G::Move],
        stall: &mut Stall,
    ) -> Result<usize, Error> {
        Ok(self.best(game, network, position, moves, stall, PROGRESS_WEIGHT)?.index)
    }

    pub(super) fn best(
        &mut self,
        game: &G,
        network: &Network,
        position: &Match<G::State>,
        moves: &[G::Move],
        stall: &mut Stall,
        progress_weight: f64,
    ) -> Result<Found, Error> {
        stall.note(game.progress(position.state()));
        let urgency = stall.urgency();
        let (mut best, mut best_score) = (Found::default(), f64::NEG_INFINITY);
        let mut second_score = best_score;
        for (index, choice) in moves.iter().enumerate() {
            let (mut mean, mut gain) = (Value::default(), 0.0);
            loop {
                let mut next = match self.next.take() {
                    Some(mut next) => {
                        next.clone_from(position.state());
                        next
                    }
                    None => position.state().clone(),
                };
                let step = game.play(&mut next, choice, &mut self.dice, &mut Ignore)?;
                let rounds = position.rounds_done().saturating_add((step == Step::RoundOver).into());
                let (value, weight) = (self.value(game, network, &next, rounds), self.dice.weight());
                mean.win += weight * value.win;
                mean.progress += weight * value.progress;
                if urgency > 0.0 {
                    gain += f64::from(weight) * (game.progress(&next) - game.progress(position.state()));
                }
                self.next = Some(next);
                if !self.dice.advance() {
                    break;
                }
            }
            let score = f64::from(mean.win) + progress_weight * f64::from(mean.progress) + urgency * gain;
            if score > best_score {
                second_score = best_score;
                (best, best_score) = (Found { index, runner_up: best.index, value: mean }, score);
            } else if score > second_score {
                (best.runner_up, second_score) = (index, score);
            }
        }
        Ok(best)
    }

    /// The value of a state. Unless the game is over, it leaves the state's features in `input`.
    pub(super) fn value(&mut self, game: &G, network: &Network, state: &G::State, rounds_done: u32) -> Value {
        self.evaluations += 1;
        match game.outcome(state) {
            None if rounds_done < game.max_rounds() => {
                encode(game, state, rounds_done, &mut self.input);
                network.value(self.input.nonzero())
            }
            outcome => final_value(game, state, outcome == Some(Outcome::Win)),
        }
    }
}

pub(super) fn final_value<G: Study>(game: &G, state: &G::State, won: bool) -> Value {
    // `max` and `min`, unlike `clamp`, also turn NaN into a number.
    let progress = if won { 1.0 } else { f64::min(game.progress(state).max(0.0), 1.0) as f32 };
    Value { win: won.into(), progress }
}
