//! Each move's chance in one position: exact where that is quick, and else by rollouts.

use super::{Chooser, Evaluator, TrainingRequest};
use crate::error::unless_too_large;
use crate::exact::Bounds;
use crate::play::{PRIVATE_SEED, SampleConfig};
use crate::position::Origin;
use crate::rollouts::Rollouts;
use crate::solvers::Oracle;
use crate::{Error, Estimate, Policy, Position, SolverLimit, threads};
use rpg_core::Side;
use std::cmp::Ordering;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// If the effort cannot give every move this many games, some moves get none.
const MIN_GAMES: u64 = 8;
/// The learned player's games cost far more, so it gets this many times the moves.
const PLAYS_IF_LEARNED: u64 = 4;
/// How many moves are played out at a time. It is fixed, so that the number of threads changes no figure.
const MOVES_AT_A_TIME: usize = 4;

/// Little hangs on a choice if no move is further behind than this, when solved, or surely no further than this, when sampled.
const LITTLE: f64 = 0.01;
const SURELY_LITTLE: f64 = 0.06;

/// Each legal move's chance, and the one to play.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Advice {
    /// One for each legal move, in the game's order. All are proven, or all are sampled.
    pub moves: Vec<MoveOdds>,
    /// The index of the move to play. Among exact ties it is one that gets nearer to the win.
    pub advised: usize,
    /// Who plays on after the move: the evaluator's policy, or what stood in for it.
    pub policy: Policy,
    /// The limit that stopped the solver, if the chances are sampled.
    pub too_large: Option<SolverLimit>,
}

/// One move's chance.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MoveOdds {
    /// The chance to win after it. If the effort ran out on this move, the bounds are 0 and 1.
    pub win: Estimate,
    /// That chance less the advised move's. A sampled one comes from games on the same dice.
    pub difference: Estimate,
    /// Without dice, the fewest rounds that a win then takes, the current one included.
    pub fewest_rounds: Option<u32>,
    /// Whether it is one of several moves that cannot be told apart from the advised one, that one included.
    pub tied: bool,
}

impl Advice {
    fn new(mut moves: Vec<MoveOdds>, advised: usize, policy: Policy) -> Self {
        moves[advised].tied = moves.iter().enumerate().any(|(index, odds)| index != advised && odds.tied);
        Self { moves, advised, policy, too_large: None }
    }

    /// The indices of the moves: the advised one, and then the others from the best down.
    pub fn best_first(&self) -> Vec<usize> {
        let rank = |index: usize| {
            let MoveOdds { win, fewest_rounds, .. } = self.moves[index];
            (index != self.advised, win.width() == 1.0, -win.value, fewest_rounds)
        };
        let mut order = Vec::from_iter(0..self.moves.len());
        order.sort_by(|&a, &b| rank(a).partial_cmp(&rank(b)).unwrap_or(Ordering::Equal));
        order
    }

    /// Whether there is a choice, and every move is nearly as good as the advised one. Where wins are rare, a point is much.
    pub fn hardly_matters(&self) -> bool {
        let top = self.moves[self.advised].win.value;
        let is_near = |MoveOdds { difference, fewest_rounds, .. }: &MoveOdds| match difference.is_proven() {
            true => difference.low > -LITTLE.min(top / 20.0) && fewest_rounds.is_none(),
            false => {
                difference.low > -SURELY_LITTLE.min(top / 5.0) && difference.value > -SURELY_LITTLE / 2.0
            }
        };
        self.moves.len() > 1 && self.moves.iter().all(is_near)
    }

    pub(super) fn exact(
        oracle: &mut Oracle<'_>,
        position: &Position,
        moves: usize,
        policy: Policy,
    ) -> Result<Self, Error> {
        let here = oracle.ask(Origin::At(position))?;
        let odds = |index| {
            let verdict = match here.choice == Some(index) {
                true => Some(here.clone()),
                false => unless_too_large(oracle.ask(Origin::After(position, index)))?,
            };
            Ok(verdict.map_or((Bounds::UNKNOWN.into(), None), |it| (it.win.into(), it.fewest_rounds)))
        };
        let found = (0..moves).map(odds).collect::<Result<Vec<(Estimate, _)>, Error>>()?;
        let advised = here.choice.unwrap_or_else(|| likeliest(found.iter().map(|(win, _)| *win), 0));
        let top = found[advised].0;
        let odds = |(win, fewest_rounds): (Estimate, _)| MoveOdds {
            win,
            difference: win.minus(top),
            fewest_rounds,
            tied: win.ties_with(top),
        };
        Ok(Self::new(found.into_iter().map(odds).collect(), advised, policy))
    }
}

/// The move with the highest chance; `favourite` unless another beats it.
fn likeliest(wins: impl Iterator<Item = Estimate>, favourite: usize) -> usize {
    let chances = Vec::from_iter(wins.map(Estimate::value));
    (0..chances.len())
        .fold(favourite, |best, index| if chances[index] > chances[best] { index } else { best })
}

fn go_on_unless(should_stop: bool) -> ControlFlow<()> {
    if should_stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

impl Evaluator<'_> {
    /// Each move's chance. `should_stop` is asked now and then.
    ///
    /// The chances are exact if the rest of the game can be solved. Otherwise every move is played out on the same
    /// dice, which no game rolls. The first time, the learned player is trained, which takes seconds.
    ///
    /// # Errors
    /// [`Error::Interrupted`]; the game is over, the move is the opponent's, the position does not fit the rules, or
    /// the rules break their contract.
    pub fn move_odds(
        &self,
        position: &Position,
        should_stop: &(dyn Fn() -> bool + Sync),
    ) -> Result<Advice, Error> {
        let moves = self.count_players_moves(position)?;
        let request = TrainingRequest { origin: Origin::At(position), seed: PRIVATE_SEED };
        threads::with_pool(None, || {
            // The stand-in trains while the solver tries, and stops if that succeeds.
            let is_solved = AtomicBool::new(false);
            let is_needless = || is_solved.load(Relaxed) || should_stop();
            let (exact, tried) = threads::join(
                || {
                    let exact = self.exact_advice(position, moves);
                    is_solved.store(!matches!(exact, Ok(Err(_))), Relaxed);
                    exact
                },
                || match is_needless() {
                    true => Err(Error::Interrupted),
                    false => self.sampling_chooser(request, &mut |_| go_on_unless(is_needless())),
                },
            );
            exact?.or_else(|too_large| {
                Ok(Advice { too_large, ..self.roll_out(position, moves, &tried?, should_stop)? })
            })
        })
    }

    /// Does all the solving or training that [`move_odds`](Self::move_odds) may need from here on. That takes seconds,
    /// so a clone can do it on another thread while a person thinks.
    ///
    /// # Errors
    /// As for [`move_odds`](Self::move_odds).
    pub fn prepare_hints(&self, position: &Position, should_stop: &dyn Fn() -> bool) -> Result<(), Error> {
        let moves = self.count_players_moves(position)?;
        if self.may_train() && self.exact_advice(position, moves)?.is_err() {
            let request = TrainingRequest { origin: Origin::At(position), seed: PRIVATE_SEED };
            self.sampling_chooser(request, &mut |_| go_on_unless(should_stop()))?;
        }
        Ok(())
    }

    fn count_players_moves(&self, position: &Position) -> Result<usize, Error> {
        match self.game.rules().situation(position)? {
            situation if situation.is_over => Err(Error::GameOver),
            situation if situation.side == Side::Opponent => Err(Error::OpponentsMove),
            situation => Ok(situation.moves),
        }
    }

    fn exact_advice(
        &self,
        position: &Position,
        moves: usize,
    ) -> Result<Result<Advice, Option<SolverLimit>>, Error> {
        if !self.policy().is_solvable() {
            return Ok(Err(None));
        }
        let answer =
            self.solve_at(position, &|oracle| Advice::exact(oracle, position, moves, self.policy()))?;
        Ok(answer.map(|(advice, _)| advice).map_err(Some))
    }

    fn roll_out(
        &self,
        position: &Position,
        moves: usize,
        chooser: &Chooser,
        should_stop: &(dyn Fn() -> bool + Sync),
    ) -> Result<Advice, Error> {
        let (rules, player) = (self.game.rules(), chooser.player(PRIVATE_SEED));
        let favourite = rules.choose(player, position, 0, &mut Default::default())?.index;
        let play_out = |index: usize, games: u64, allowance: u64, max_plays: u64| {
            let config = SampleConfig::new(Origin::After(position, index), games, max_plays);
            let rollouts = Rollouts::play(&self.game, player, &config, &mut |so_far| {
                should_stop() || so_far.plays >= allowance && so_far.games() >= MIN_GAMES
            })?;
            if should_stop() { Err(Error::Interrupted) } else { Ok(rollouts) }
        };
        let mut left = self.effort.plays() * if chooser.policy.learns() { PLAYS_IF_LEARNED } else { 1 }
            / rules.size().move_cost;
        let share = left / (moves as u64 + 1);
        // The favourite goes first, and sets the number of games that a share of the effort allows.
        let first = play_out(favourite, self.effort.sample_size(), share, left)?;
        let (mut played, games) = (vec![Rollouts::default(); moves], first.games());
        (left, played[favourite]) = (left.saturating_sub(first.plays), first);
        let others: Vec<usize> = (0..moves).filter(|&index| index != favourite).collect();
        for (done, indices) in (0..).step_by(MOVES_AT_A_TIME).zip(others.chunks(MOVES_AT_A_TIME)) {
            if left == 0 {
                break;
            }
            // Moves that lead to longer games must leave enough for those after them.
            let allowance = (2 * share).min(left / (others.len() - done) as u64);
            let samples =
                threads::map(0..indices.len(), &|each| play_out(indices[each], games, allowance, left))?;
            for (&index, sample) in indices.iter().zip(samples) {
                (left, played[index]) = (left.saturating_sub(sample.plays), sample);
            }
        }
        // The learned player's own judgement is less noisy than its rollouts, so only a clear lead overrules it.
        let top = likeliest(played.iter().map(Rollouts::win), favourite);
        let is_trusted = chooser.policy.learns() && played[top].minus(&played[favourite]).low <= 0.0;
        let advised = if is_trusted { favourite } else { top };
        let odds = |own: &Rollouts| {
            let (best, difference) = (played[advised].win(), own.minus(&played[advised]));
            // What is ahead of the advised move only by luck counts as level with it.
            let win = if own.win().value > best.value { best } else { own.win() };
            let difference =
                Estimate { value: difference.value.min(0.0), low: difference.low.min(0.0), ..difference };
            MoveOdds { win, difference, fewest_rounds: None, tied: own.games() > 0 && difference.high >= 0.0 }
        };
        Ok(Advice::new(played.iter().map(odds).collect(), advised, chooser.policy))
    }
}
