//! The opponent of a game that a program plays out in a loop of its own.

use crate::opponent::Opponent;
use crate::{Error, Policy};
use rpg_core::front::Study;
use rpg_core::{Chance, Match};
use std::{fmt, marker::PhantomData, sync::Arc};

/// Chooses for [`Side::Opponent`](rpg_core::Side::Opponent), as [`Study::opponent`] says. One that plays best solves
/// the game when it first has a choice, and its clones share that work.
///
/// It keeps no reference to the game, so each call takes the one that it was made for.
///
/// ```
/// # mod nim { include!("../../tests/lab/nim.rs"); }
/// # use {nim::Nim, rpg_core::Side};
/// // Take 1 to 3 of 10 sticks in turn. Whoever takes the last wins.
/// let nim = Nim { sticks: 10 };
/// let adversary = rpg_lab::Adversary::new(&nim);
/// let mut dice = rpg_core::SeededDice::new(1);
/// assert_eq!(adversary.choose(&nim, &(9, Side::Opponent), &mut dice)?, 1);
/// # Ok::<(), rpg_lab::Error>(())
/// ```
pub struct Adversary<G>(Arc<Opponent>, PhantomData<fn(&G)>);

impl<G: Study> Adversary<G> {
    /// The game's opponent. Nothing is solved yet.
    pub fn new(_game: &G) -> Self {
        Self(Arc::new(Opponent::against(Policy::Best, None)), PhantomData)
    }

    /// Its move in a game against a person. Only an opponent that plays at random rolls the `dice`.
    ///
    /// Once the player can no longer win, best play takes a win that it can force, and not just any draw.
    ///
    /// # Errors
    /// [`Error::OpponentTooLarge`]; the game is over, or the rules break their contract.
    pub fn choose(&self, game: &G, state: &G::State, dice: &mut impl Chance) -> Result<G::Move, Error> {
        self.choose_at(game, &Match::new(state.clone(), 0), dice)
    }

    /// The same after some rounds, which matter near the game's cap on them.
    ///
    /// # Errors
    /// As for [`choose`](Self::choose).
    pub fn choose_at(
        &self,
        game: &G,
        position: &Match<G::State>,
        dice: &mut impl Chance,
    ) -> Result<G::Move, Error> {
        let mut moves = Vec::new();
        game.moves(position.state(), &mut moves);
        let index = match moves.len() {
            _ if game.outcome(position.state()).is_some() => return Err(Error::GameOver),
            0 | 1 => 0,
            count => match self.0.forced_win(game, position)? {
                Some(index) => index,
                None => self.0.pick(game, position, &moves, || dice.roll(count as u32))?,
            },
        };
        moves.into_iter().nth(index).ok_or(Error::NoMoves)
    }
}

impl<G> Clone for Adversary<G> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<G> fmt::Debug for Adversary<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Adversary").finish_non_exhaustive()
    }
}
