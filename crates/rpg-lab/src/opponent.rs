//! The opponent's moves in a game that is played out.

use crate::exact::{Bounds, Solver, StateLimit};
use crate::policy::opponent_of;
use crate::position::{Origin, rounds_left};
use crate::solvers::Solvers;
use crate::{AnyGame, Error, Policy, Position};
use rpg_core::front::Study;
use rpg_core::{Match, Side};
use std::sync::OnceLock;

/// Chooses as [`Study::opponent`] says. To play best it solves the game, when it first has a choice.
pub(crate) struct Opponent {
    /// The player that best play is a reply to.
    against: Policy,
    limit: StateLimit,
    /// Solved for the player's least chance.
    defence: OnceLock<Result<Solver, Error>>,
    /// Solved for the opponent's greatest chance.
    attack: OnceLock<Result<Solver, Error>>,
}

impl Opponent {
    /// It knows a bot or random play. It takes any other player for a perfect one.
    pub(crate) fn against(player: Policy, state_limit: Option<u64>) -> Self {
        Self {
            against: if player.is_solvable() { player } else { Policy::Best },
            limit: state_limit.map_or(StateLimit::Full, StateLimit::Given),
            defence: OnceLock::new(),
            attack: OnceLock::new(),
        }
    }

    /// The index of its move among several. `roll` throws a die with a face for each.
    pub(crate) fn pick<G: Study>(
        &self,
        game: &G,
        position: &Match<G::State>,
        moves: &[G::Move],
        roll: impl FnOnce() -> u32,
    ) -> Result<usize, Error> {
        Ok(match opponent_of(game) {
            (_, Some(bot)) => bot.pick(game, position.state(), moves),
            (Policy::Random, _) => roll() as usize - 1,
            _ => self.defend(game, position)?.1.unwrap_or(0).min(moves.len() - 1),
        })
    }

    /// If it plays best and the player has no chance left, a move that makes sure of its own win.
    pub(crate) fn forced_win<G: Study>(
        &self,
        game: &G,
        position: &Match<G::State>,
    ) -> Result<Option<usize>, Error> {
        if opponent_of(game).0 != Policy::Best || self.defend(game, position)?.0.high > 0.0 {
            return Ok(None);
        }
        let attack = self.attack.get_or_init(|| self.solve(&game.into(), Origin::NewGame, Side::Opponent));
        let known =
            attack.as_ref().ok().and_then(|it| it.look_up(position.state(), rounds_left(game, position)));
        Ok(known.filter(|(win, _)| win.low == 1.0).and_then(|(_, index)| index))
    }

    /// The player's chance, and the index of the move that keeps it that low.
    fn defend<G: Study>(
        &self,
        game: &G,
        position: &Match<G::State>,
    ) -> Result<(Bounds, Option<usize>), Error> {
        if !game.may_win_within(position.state(), u32::MAX) {
            return Ok((Bounds::IMPOSSIBLE, None));
        }
        let look_up = |solver: &Solver| solver.look_up(position.state(), rounds_left(game, position));
        let defence = self.defence.get_or_init(|| self.solve(&game.into(), Origin::NewGame, Side::Player));
        if let Some(known) = look_up(defence.as_ref().map_err(Clone::clone)?) {
            return Ok(known);
        }
        // An edit of the save can lead where no new game does.
        let here = Position::from(position.clone());
        look_up(&self.solve(&game.into(), Origin::At(&here), Side::Player)?).ok_or(Error::InvalidState)
    }

    fn solve(&self, game: &AnyGame<'_>, from: Origin<'_>, winner: Side) -> Result<Solver, Error> {
        Solvers::new(self.against, self.limit)
            .into_every_state(game, from, winner)?
            .map_err(Error::OpponentTooLarge)
    }
}
