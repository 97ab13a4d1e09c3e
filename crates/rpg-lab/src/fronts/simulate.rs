//! Many seeded games.

use crate::{Effort, Error, Evaluator, Policy, Simulation};
use rpg_core::front::Study;
use std::num::NonZeroUsize;
use std::sync::Mutex;

/// What to [`simulate`]. The default is 10,000 games by the game's first bot, with seed 0, on all cores.
///
/// ```
/// use rpg_lab::{Policy, SimulateOptions};
///
/// let options = SimulateOptions::default().with_games(500).with_seed(7).with_policy(Policy::Random);
/// assert_eq!((options.effort.games, options.effort.seed), (Some(500), 7));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SimulateOptions {
    /// Who chooses the moves.
    pub policy: Policy,
    /// How many games, on which dice, and how hard to solve or train.
    pub effort: Effort,
}

impl Default for SimulateOptions {
    fn default() -> Self {
        Self { policy: Policy::Default, effort: Effort::default().with_games(10_000) }
    }
}

impl SimulateOptions {
    /// The same, for this player.
    #[must_use]
    pub fn with_policy(self, policy: Policy) -> Self {
        Self { policy, ..self }
    }

    /// The same, with this many games.
    #[must_use]
    pub fn with_games(self, games: u64) -> Self {
        Self { effort: self.effort.with_games(games), ..self }
    }

    /// The same, with this [`seed`](Effort::seed).
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { effort: self.effort.with_seed(seed), ..self }
    }

    /// The same, with this [`state_limit`](Effort::state_limit) for best play.
    #[must_use]
    pub fn with_max_states(self, states: u64) -> Self {
        Self { effort: self.effort.with_state_limit(states), ..self }
    }

    /// The same, on at most this many threads.
    #[must_use]
    pub fn with_threads(mut self, threads: NonZeroUsize) -> Self {
        self.effort.threads = Some(threads);
        self
    }
}

/// Plays many games and counts how they go. `progress` is told how many are done.
///
/// # Errors
/// As for [`Evaluator::ready_to_play`].
pub fn simulate<G: Study>(
    game: &G,
    options: &SimulateOptions,
    progress: impl FnMut(u64) + Send,
) -> Result<Simulation, Error> {
    let progress = Mutex::new(progress);
    let evaluator = Evaluator::ready_to_play(game, options.policy, options.effort, &mut |_| {})?;
    evaluator.simulate(&|now| _ = progress.lock().map(|mut progress| progress(now.done)))
}
