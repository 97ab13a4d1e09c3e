//! The training of the learned player, and what an evaluator keeps of it.

use super::Evaluator;
use crate::learn::TrainingConfig;
use crate::opponent::Opponent;
use crate::position::Origin;
use crate::{AnyGame, Error, Policy};
use rpg_network::Network;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, OnceLock, TryLockError};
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
    /// Held while training, so that two threads never do the same work.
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
pub(super) type OnTraining<'a> = &'a mut dyn FnMut(f64) -> ControlFlow<()>;

impl Learner {
    /// A learner for a similar game, which will adapt this one's network if that has the same inputs.
    pub(super) fn adapting_to(&self, game: &AnyGame<'_>) -> Self {
        let network = self.trained.get().or(self.similar.as_ref());
        let similar = network.filter(|network| network.inputs() == game.rules().size().inputs).cloned();
        Self { similar, best_bot: self.best_bot.clone(), ..Self::default() }
    }

    /// The same, but it takes the network as it is.
    pub(super) fn copied_for(&self, game: &AnyGame<'_>) -> Self {
        let copy = self.adapting_to(game);
        let trained = copy.similar.clone().filter(|_| self.trained.get().is_some());
        Self { trained: trained.map_or_else(OnceLock::new, OnceLock::from), ..copy }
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
        let _training = loop {
            match learner.training.try_lock() {
                Ok(guard) => break guard,
                Err(TryLockError::Poisoned(guard)) => break guard.into_inner(),
                Err(TryLockError::WouldBlock) if progress(0.0).is_break() => return Err(Error::Interrupted),
                Err(TryLockError::WouldBlock) => std::thread::sleep(PATIENCE),
            }
        };
        if let Some(network) = learner.trained.get() {
            return Ok(network.clone());
        }
        let part = match &learner.similar {
            Some(similar) if similar.knows_long_games => WARM_START_IF_LONG,
            Some(_) => WARM_START,
            None => 1,
        };
        let config = TrainingConfig {
            network: learner.similar.as_deref(),
            from: request.origin.position(),
            opponent,
            decisions: self.effort.training() / part,
            seed: request.seed ^ TRAINING_DICE,
        };
        let denied = match self.policy() {
            Policy::Without { ability, .. } => self.game.rules().denied(&[ability]),
            _ => None,
        };
        let network = denied.as_ref().unwrap_or(&self.game).rules().train(&config, progress)?;
        Ok(learner.trained.get_or_init(|| network.into()).clone())
    }
}
