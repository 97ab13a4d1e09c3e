//! A policy, made ready to play one game.

use crate::evaluator::{ChoiceState, Memory};
use crate::{Effort, Error, Evaluator, MetricId, Odds, Policy};
use rpg_core::Match;
use rpg_core::front::Study;
use std::{fmt, marker::PhantomData, sync::Arc};

/// A [`Policy`] that is ready to play a game: solved or trained, if it needs that.
///
/// It is an [`Evaluator`] that keeps no reference to the game, so each method takes the one that it was made for.
///
/// ```
/// # fn example<G: rpg_core::front::Study>(game: &G) -> Result<(), rpg_lab::Error> {
/// use rpg_lab::{Agent, Effort, Policy};
///
/// let effort = Effort::default();
/// let agent = Agent::new(game, Policy::Best, &effort, |_| {})?;
/// println!("{} wins {}", agent.policy(), agent.odds(game, &effort)?.win.value());
/// # Ok(()) }
/// ```
pub struct Agent<G> {
    memory: Arc<Memory>,
    effort: Effort,
    in_play: ChoiceState,
    player: Policy,
    game: PhantomData<fn(&G)>,
}

impl<G: Study> Agent<G> {
    /// Solves or trains as far as the policy needs. `progress` is told the share of the training that is done.
    ///
    /// If best play is beyond the effort, the strongest player that is known stands in.
    ///
    /// # Errors
    /// The policy is unknown, or the rules break their contract.
    pub fn new(
        game: &G,
        policy: Policy,
        effort: &Effort,
        mut progress: impl FnMut(f64),
    ) -> Result<Self, Error> {
        let evaluator = Evaluator::new(game, policy, *effort)?;
        let player =
            evaluator.prepare(&mut |now| progress(now.done as f64 / effort.training().max(1) as f64))?;
        Ok(Self {
            memory: evaluator.memory,
            effort: *effort,
            in_play: evaluator.in_play,
            player,
            game: PhantomData,
        })
    }

    /// Who plays: never [`Policy::Default`], and [`Policy::Best`] only if the game was solved.
    pub fn policy(&self) -> Policy {
        self.player
    }

    /// Picks the next move of a game in progress. It rolls no dice but its own.
    ///
    /// # Errors
    /// As for [`Evaluator::choose`].
    pub fn choose(&mut self, game: &G, position: &Match<G::State>) -> Result<G::Move, Error> {
        let (mut evaluator, mut moves) = (self.evaluator(game, self.effort), Vec::new());
        let index = evaluator.choose(&position.clone().into())?;
        self.in_play = evaluator.in_play;
        game.moves(position.state(), &mut moves);
        moves.into_iter().nth(index).ok_or(Error::NoMoves)
    }

    /// Samples the chance to win a new game, on this thread.
    ///
    /// # Errors
    /// The rules break their contract.
    pub fn odds(&self, game: &G, effort: &Effort) -> Result<Odds, Error> {
        self.evaluator(game, *effort).sampled_odds(&mut |_, _| false)
    }

    fn evaluator<'a>(&self, game: &'a G, effort: Effort) -> Evaluator<'a> {
        Evaluator {
            game: game.into(),
            effort,
            metric: MetricId::WIN,
            memory: self.memory.clone(),
            in_play: self.in_play,
        }
    }
}

impl<G> Clone for Agent<G> {
    fn clone(&self) -> Self {
        Self { memory: self.memory.clone(), ..*self }
    }
}

impl<G> fmt::Debug for Agent<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Agent").field(&self.player).finish()
    }
}
