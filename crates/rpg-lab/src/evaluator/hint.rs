//! Each move's chance in one position: exact where that is quick, and else by rollouts.

use super::stand_in::TrainingRequest;
use super::{Chooser, Evaluator};
use crate::error::unless_too_large;
use crate::exact::Bounds;
use crate::opponent::Opponent;
use crate::play::{PRIVATE_SEED, SampleConfig};
use crate::position::Origin;
use crate::solvers::Oracle;
use crate::{Error, Estimate, Policy, Position, SolverLimit, threads};
use rpg_core::Side;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// If the effort cannot give every move this many games, some moves get none.
const MIN_GAMES: u64 = 8;
/// How many moves are played out at a time. It is fixed, so that the number of threads changes no figure.
const MOVES_AT_A_TIME: usize = 4;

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
    /// Without dice, the fewest rounds that a win then takes, the current one included.
    pub fewest_rounds: Option<u32>,
    /// Whether it is one of several moves that cannot be told apart from the advised one, that one included.
    pub tied: bool,
}

impl Advice {
    fn new(mut moves: Vec<MoveOdds>, advised: usize, policy: Policy) -> Self {
        let top = moves[advised].win;
        let ties = |odds: &MoveOdds| odds.win.known().is_some() && odds.win.ties_with(top);
        if moves.iter().filter(|odds| ties(odds)).count() > 1 {
            moves.iter_mut().for_each(|odds| odds.tied = ties(odds));
        }
        Self { moves, advised, policy, too_large: None }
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
            let (win, fewest_rounds) =
                verdict.map_or((Bounds::UNKNOWN, None), |it| (it.win, it.fewest_rounds));
            Ok(MoveOdds { win: win.into(), fewest_rounds, tied: false })
        };
        let moves = (0..moves).map(odds).collect::<Result<Vec<_>, Error>>()?;
        let advised = here.choice.unwrap_or_else(|| likeliest(&moves, 0));
        Ok(Self::new(moves, advised, policy))
    }
}

/// The move with the highest chance; `favourite` unless another beats it.
fn likeliest(moves: &[MoveOdds], favourite: usize) -> usize {
    let chance = |index: usize| moves[index].win.value;
    (0..moves.len()).fold(favourite, |best, index| if chance(index) > chance(best) { index } else { best })
}

fn go_on_unless(should_stop: bool) -> ControlFlow<()> {
    if should_stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

impl Evaluator<'_> {
    /// Each move's chance. `should_stop` is asked now and then.
    ///
    /// The chances are exact if the rest of the game can be solved. Otherwise every move is played out on the same
    /// dice, which no game rolls. The learned player gets a tenth of its training each time, so that this stays quick.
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
        let request = TrainingRequest { origin: Origin::At(position), seed: PRIVATE_SEED, is_urgent: true };
        threads::with_pool(None, || {
            // The stand-in trains while the solver tries, and is dropped if that succeeds.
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
                    false => self.train_and_select(request, &mut |_| go_on_unless(is_needless())),
                },
            );
            exact?.or_else(|too_large| {
                let (chooser, trained) = tried?;
                trained.into_iter().for_each(|trained| self.memory.learner.keep(trained));
                Ok(Advice { too_large, ..self.roll_out(position, moves, &chooser, should_stop)? })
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
            let request =
                TrainingRequest { origin: Origin::At(position), seed: PRIVATE_SEED, is_urgent: false };
            let opponent = Opponent::against(Policy::Learned, self.effort.state_limit);
            self.memory.learner.keep(self.train(request, &opponent, &mut |_| go_on_unless(should_stop()))?);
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
            let sample = rules.sample(player, &config, &mut |_, so_far| {
                should_stop() || so_far.plays >= allowance && so_far.games >= MIN_GAMES
            })?;
            if should_stop() { Err(Error::Interrupted) } else { Ok(sample) }
        };
        let mut left = self.effort.plays() / rules.size().move_cost;
        let share = left / (moves as u64 + 1);
        // The favourite goes first, and sets the number of games that a share of the effort allows.
        let first = play_out(favourite, self.effort.sample_size(), share, left)?;
        let mut odds = vec![MoveOdds { win: Estimate::share(0, 0), fewest_rounds: None, tied: false }; moves];
        (odds[favourite].win, left) = (first.win(), left.saturating_sub(first.plays));
        let others: Vec<usize> = (0..moves).filter(|&index| index != favourite).collect();
        for indices in others.chunks(MOVES_AT_A_TIME) {
            if left == 0 {
                break;
            }
            let samples = threads::map(0..indices.len(), &|each| {
                play_out(indices[each], first.games, 2 * share, left)
            })?;
            for (&index, sample) in indices.iter().zip(samples) {
                (odds[index].win, left) = (sample.win(), left.saturating_sub(sample.plays));
            }
        }
        // A few dozen rollouts are noisier than the learned player's own judgement.
        let top = likeliest(&odds, favourite);
        let is_trusted = chooser.policy == Policy::Learned && odds[top].win.ties_with(odds[favourite].win);
        Ok(Advice::new(odds, if is_trusted { favourite } else { top }, chooser.policy))
    }
}
