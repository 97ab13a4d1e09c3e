//! What the dice cost, and what the choices cost.

mod exact;
mod sampled;

use crate::play::PRIVATE_SEED;
use crate::{AnyGame, Effort, Error, Estimate, Evaluator, Policy, Position, SolverLimit};
use rpg_core::Side;
use sampled::SampledReview;

/// How many turns of a small game are in memory at once.
const BATCH: u64 = 4096;

/// One move of a played game.
#[derive(Clone, Debug)]
pub struct Turn {
    /// The position before it.
    pub before: Position,
    /// Its index among the legal moves.
    pub choice: usize,
    /// The position after it.
    pub after: Position,
}

/// What one turn did to the chance to win: `choice + dice` is the change from `before` to `after`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TurnReview {
    /// The chance before the turn: the last turn's `after`, unless the state was changed in between.
    pub before: Estimate,
    /// The chance after it.
    pub after: Estimate,
    /// The change that the choice made; 0 for a forced move. An exact one is measured against best play and is
    /// never a gain. A sampled one is measured against the policy that played the samples.
    ///
    /// If the move was the [opponent's](rpg_core::Game::side_to_move), it is measured against the opponent's policy.
    pub choice: f64,
    /// The change that the dice made; 0 if none were rolled.
    pub dice: f64,
    /// The index of a better move, if the choice surely cost something and one is known.
    pub better: Option<usize>,
    /// Whose chances they are: [`Policy::Best`], or what stood in for it.
    pub policy: Policy,
    /// The limit that stopped the solver, if the chances are sampled.
    pub too_large: Option<SolverLimit>,
    /// Whether the game is too long to sample every turn, and this one was passed over. Its chance is carried
    /// on, and what it changed is counted with the dice of the next turn that is sampled.
    pub skipped: bool,
}

impl TurnReview {
    /// The square of the 95% margin of error of `choice`. Those of several turns add up to that of their sum.
    pub fn squared_margin(&self) -> f64 {
        // A choice is the difference of two samples.
        if self.choice == 0.0 { 0.0 } else { 2.0 * (self.before.width() / 2.0).powi(2) }
    }
}

/// Reviews the turns of a game in order, and holds only a few thousand at a time.
///
/// The chances are exact if the effort allows. Otherwise they are sampled on common dice, by the stand-in for
/// best play, within one budget for the whole game.
///
/// # Errors
/// A state does not fit the rules, a move is illegal, or the rules break their contract.
pub fn review(
    game: &AnyGame<'_>,
    turns: &mut dyn ExactSizeIterator<Item = Turn>,
    effort: Effort,
    each: &mut dyn FnMut(TurnReview),
) -> Result<(), Error> {
    let mut effort = effort.with_seed(PRIVATE_SEED);
    effort.max_plays = Some((effort.plays() as f64 * effort.multiplier.max(0.1)) as u64);
    let evaluator = Evaluator::new(game, Policy::Best, effort)?;
    let (size, mut sampled) = ((BATCH / game.rules().size().move_cost).max(1) as usize, None);
    loop {
        let left = turns.len();
        let batch: Vec<_> = turns.take(size).collect();
        let Some(first) = batch.first() else { return Ok(()) };
        let causes = batch.iter().map(|turn| Causes::of(game, turn)).collect::<Result<Vec<_>, _>>()?;
        if sampled.is_none() {
            match evaluator.solve_at(&first.before, &|oracle| exact::review(oracle, &batch, &causes))? {
                Ok((reviews, _)) => reviews.into_iter().for_each(&mut *each),
                Err(limit) => sampled = Some(SampledReview::new(&evaluator, &first.before, left, limit)?),
            }
        }
        if let Some(sampled) = &mut sampled {
            sampled.review(&batch, &causes, each)?;
        }
    }
}

/// What could change the chance in a turn.
#[derive(Clone, Copy)]
struct Causes {
    chosen: bool,
    rolled: bool,
    /// Whether the choice was the opponent's.
    opposed: bool,
    ends_game: bool,
}

impl Causes {
    fn of(game: &AnyGame<'_>, turn: &Turn) -> Result<Self, Error> {
        let rules = game.rules();
        let (before, after) = (rules.situation(&turn.before)?, rules.situation(&turn.after)?);
        let (chosen, rolled) =
            (before.moves > 1, rules.play_without_dice(&turn.before, turn.choice)?.is_none());
        Ok(Self {
            chosen,
            rolled,
            opposed: chosen && before.side == Side::Opponent,
            ends_game: after.is_over,
        })
    }
}
