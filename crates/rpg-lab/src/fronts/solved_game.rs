//! A solution that answers for every state.

use crate::exact::{Solver, StateLimit};
use crate::policy::default_bot;
use crate::position::Origin;
use crate::{AnyGame, Error, Estimate, SolveOptions};
use rpg_core::front::Study;
use rpg_core::{Outcome, Side};
use std::{fmt, marker::PhantomData};

/// The chance and the move of every state that play can reach, solved once and kept. A state holds no round,
/// so the game's cap on rounds is left out.
///
/// It keeps no reference to the game, so each method takes the one that it was made for.
///
/// ```
/// # mod nim { include!("../../tests/lab/nim.rs"); }
/// # use {nim::Nim, rpg_core::Side};
/// use rpg_lab::{SolveOptions, SolvedGame};
///
/// // Take 1 to 3 of 10 sticks in turn. Whoever takes the last wins.
/// let nim = Nim { sticks: 10 };
/// let solved = SolvedGame::new(&nim, &SolveOptions::default())?;
/// assert_eq!(solved.best_move(&nim, &(10, Side::Player)), Some(2));
/// assert_eq!(solved.win(&nim, &(4, Side::Player)).unwrap().value(), 0.0);
/// assert_eq!(solved.best_move(&nim, &(7, Side::Opponent)), Some(3));
/// assert_eq!(solved.win(&nim, &(11, Side::Player)), None);
/// # Ok::<(), rpg_lab::Error>(())
/// ```
pub struct SolvedGame<G>(Solver, PhantomData<fn(&G)>);

impl<G: Study> SolvedGame<G> {
    /// Solves a game for the policy and within the states that the options give.
    ///
    /// Unlike [`solve`](crate::solve) it visits every state of a game without dice too, and its wins need not be
    /// the shortest.
    ///
    /// # Errors
    /// As for [`solve`](crate::solve). A game that is too large is always refused.
    pub fn new(game: &G, options: &SolveOptions) -> Result<Self, Error> {
        let game = AnyGame::from(game);
        let policy = options.policy.resolved(&game)?;
        if !policy.is_solvable() {
            return Err(Error::SimulateOnly(policy.name()));
        }
        let limit = options.effort.or_states(StateLimit::Full).states();
        let mut solver = Solver::new(policy, false, limit).for_every_state(Side::Player);
        solver.on(&game, &mut |_| {}).verdict(Origin::NewGame)?;
        Ok(Self(solver, PhantomData))
    }

    /// The player's chance to win. `None` for a state that play under the policy does not reach.
    pub fn win(&self, game: &G, state: &G::State) -> Option<Estimate> {
        match game.outcome(state) {
            Some(Outcome::Win) => Some(Estimate::exactly(1.0)),
            None if game.may_win_within(state, u32::MAX) => Some(self.0.look_up(state, u32::MAX)?.0.into()),
            _ => Some(Estimate::exactly(0.0)),
        }
    }

    /// The move that earns that chance, for whichever side is to move. Where no one move does, as when no win is
    /// left, it is that of the game's first bot, or else the first.
    ///
    /// `None` once the game is over, and where the chance is not known.
    pub fn best_move(&self, game: &G, state: &G::State) -> Option<G::Move> {
        self.win(game, state)?;
        let mut moves = Vec::new();
        game.moves(state, &mut moves);
        let by_bot = || default_bot(game).map_or(0, |bot| bot.pick(game, state, &moves));
        moves
            .get(self.0.look_up(state, u32::MAX).and_then(|(_, index)| index).unwrap_or_else(by_bot))
            .cloned()
    }
}

impl<G> fmt::Debug for SolvedGame<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SolvedGame").finish_non_exhaustive()
    }
}
