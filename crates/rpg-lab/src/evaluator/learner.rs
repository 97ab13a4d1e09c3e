//! The training of the learned player and the search for tactics, and what an evaluator keeps of them.

use super::Evaluator;
use crate::learn::TrainingConfig;
use crate::opponent::Opponent;
use crate::position::Origin;
use crate::tactics::{self, Draft, GAMES_FOR_A_STAND_IN};
use crate::{AnyGame, Error, Policy};
use rpg_network::Network;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, TryLockError};
use std::time::Duration;

/// The bit that turns a seed into that of the training games. No report uses those dice.
const TRAINING_DICE: u64 = 1 << 62;
/// Adapting to a changed game takes this many times less training than starting afresh.
const WARM_START: u64 = 8;
const WARM_START_IF_LONG: u64 = 3;
/// How often a thread that waits for another's training asks whether to stop.
const PATIENCE: Duration = Duration::from_millis(20);

/// What is known of how to play one game.
#[derive(Default)]
pub(super) struct Learner {
    trained: OnceLock<Arc<Network>>,
    /// The network of a similar game, to go on from.
    similar: Option<Arc<Network>>,
    improved: OnceLock<Draft>,
    /// The improved tactics of a similar game, to go on from.
    similar_draft: Option<Draft>,
    /// Who stood in for best play in that game.
    pub(super) similar_winner: Option<Policy>,
    /// Whether a short training showed that a full one may beat the improved tactics.
    pub(super) is_worth_training: OnceLock<bool>,
    /// Held while training or searching, so that two threads never do the same work.
    training: Mutex<()>,
    /// The bot that won the contest of bots, here or in a similar game.
    pub(super) best_bot: OnceLock<Policy>,
}

/// Where games start, and on which dice, when a player is made ready.
#[derive(Clone, Copy)]
pub(crate) struct TrainingRequest<'a> {
    pub(crate) origin: Origin<'a>,
    pub(crate) seed: u64,
}

/// Is told the share of the training that is done, and can stop it.
pub(crate) type OnTraining<'a> = &'a mut dyn FnMut(f64) -> ControlFlow<()>;

impl Learner {
    /// A learner for a similar game, which will adapt this one's network if that has the same inputs.
    pub(super) fn adapting_to(&self, game: &AnyGame<'_>, winner: Option<Policy>) -> Self {
        let network = self.trained.get().or(self.similar.as_ref());
        let similar = network.filter(|network| network.inputs() == game.rules().size().inputs).cloned();
        let similar_draft = self.improved.get().or(self.similar_draft.as_ref()).cloned();
        Self {
            similar,
            similar_draft,
            similar_winner: winner,
            best_bot: self.best_bot.clone(),
            ..Self::default()
        }
    }

    /// The same, but it takes the network and the tactics as they are.
    pub(super) fn copied_for(&self, game: &AnyGame<'_>) -> Self {
        let copy = self.adapting_to(game, self.similar_winner);
        let trained = copy.similar.clone().filter(|_| self.trained.get().is_some());
        Self {
            trained: trained.map_or_else(OnceLock::new, OnceLock::from),
            improved: self.improved.clone(),
            is_worth_training: self.is_worth_training.clone(),
            ..copy
        }
    }

    pub(super) fn knowing(draft: Draft) -> Self {
        Self { improved: draft.into(), ..Self::default() }
    }

    /// Whether its training would take less than a full one.
    pub(super) fn has_a_network(&self) -> bool {
        self.trained.get().is_some() || self.similar.is_some()
    }

    /// Waits for any other thread that trains or searches.
    fn take_turn(&self, progress: OnTraining<'_>) -> Result<MutexGuard<'_, ()>, Error> {
        loop {
            match self.training.try_lock() {
                Ok(guard) => return Ok(guard),
                Err(TryLockError::Poisoned(guard)) => return Ok(guard.into_inner()),
                Err(TryLockError::WouldBlock) if progress(0.0).is_break() => return Err(Error::Interrupted),
                Err(TryLockError::WouldBlock) => std::thread::sleep(PATIENCE),
            }
        }
    }

    pub(super) fn network(&self) -> Option<&Arc<Network>> {
        self.trained.get()
    }
}

impl Evaluator<'_> {
    /// The learned player's network, which is trained the first time.
    pub(super) fn train(
        &self,
        request: TrainingRequest<'_>,
        opponent: &Opponent,
        progress: OnTraining<'_>,
    ) -> Result<Arc<Network>, Error> {
        let learner = &self.memory.learner;
        let _turn = learner.take_turn(progress)?;
        if let Some(network) = learner.trained.get() {
            return Ok(network.clone());
        }
        let part = match &learner.similar {
            Some(similar) if similar.knows_long_games => WARM_START_IF_LONG,
            Some(_) => WARM_START,
            None => 1,
        };
        let network = self.train_for(self.effort.training() / part, request, opponent, progress)?;
        Ok(learner.trained.get_or_init(|| network).clone())
    }

    /// A network that is trained on this many decisions, and not kept.
    pub(super) fn train_for(
        &self,
        decisions: u64,
        request: TrainingRequest<'_>,
        opponent: &Opponent,
        progress: OnTraining<'_>,
    ) -> Result<Arc<Network>, Error> {
        let config = TrainingConfig {
            network: self.memory.learner.similar.as_deref(),
            from: request.origin.position(),
            opponent,
            decisions,
            seed: request.seed ^ TRAINING_DICE,
        };
        Ok(self.game_as_played().rules().train(&config, progress)?.into())
    }

    /// The improved tactics, which are searched for the first time.
    pub(crate) fn improved(
        &self,
        request: TrainingRequest<'_>,
        progress: OnTraining<'_>,
    ) -> Result<&Draft, Error> {
        let learner = &self.memory.learner;
        if let Some(draft) = learner.improved.get() {
            return Ok(draft);
        }
        let _turn = learner.take_turn(progress)?;
        if let Some(draft) = learner.improved.get() {
            return Ok(draft);
        }
        let similar = learner.similar_draft.as_ref();
        let budget = self.effort.times(GAMES_FOR_A_STAND_IN) / if similar.is_some() { WARM_START } else { 1 };
        let (draft, searched) =
            tactics::search(&self.game_as_played(), &self.effort, request, similar, budget, progress);
        searched.map(|()| learner.improved.get_or_init(|| draft))
    }

    /// The game without the ability that the policy does without.
    fn game_as_played(&self) -> AnyGame<'_> {
        let denied = match self.policy() {
            Policy::Without { ability, .. } => self.game.rules().denied(&[ability]),
            _ => None,
        };
        denied.unwrap_or_else(|| self.game.clone())
    }
}
