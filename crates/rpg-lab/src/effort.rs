//! How hard to try, and the defaults of each kind of question.

use crate::AnyGame;
use crate::exact::StateLimit;
use std::num::NonZeroUsize;

/// How many decisions the learned player trains on.
const TRAINING: u64 = 400_000;
/// A sample stops early once its games average this many moves, but never before `MIN_PLAYS` in all.
const PLAYS_PER_GAME: u64 = 1_000;
/// Games that were asked for by number may be longer.
const PLAYS_PER_GIVEN_GAME: u64 = 50_000;
const MIN_PLAYS: u64 = 4_000_000;

/// The states for each of many chances, as in a sweep, and for one of only a few.
pub(crate) const STATES_FOR_MANY: u64 = 100_000;
pub(crate) const STATES_FOR_FEW: u64 = 1_000_000;
/// Where only random play could stand in for best play, solving is worth a longer wait.
const STATES_WITHOUT_STAND_IN: u64 = 2_000_000;

/// How hard to try. Start from the default, and set fields or chain the `with_` methods. For what is `None`, each
/// kind of question has a default of its own.
///
/// Effort is counted and never timed, so the same question always gets the same answer.
///
/// ```
/// let effort = rpg_lab::Effort::default().with_games(500).with_seed(7).with_state_limit(10_000);
/// assert_eq!((effort.games, effort.state_limit), (Some(500), Some(10_000)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effort {
    /// How many states the solver may store, whatever their size. It may try 100 moves for each.
    pub state_limit: Option<u64>,
    /// How many games a sample has.
    pub games: Option<u64>,
    /// A sample stops early after this many moves in all. The moves that a player tries before it chooses count too.
    pub max_plays: Option<u64>,
    /// Game `i` of a sample rolls stream `i` of this seed: 0 by default.
    pub seed: u64,
    /// Multiplies the training of the learned player, the search for tactics, and the samples of a review or a survey: 1 by default.
    pub multiplier: f64,
    /// The most threads that a simulation or a search for tactics uses; `None` takes all cores. No figure depends on it.
    pub threads: Option<NonZeroUsize>,
    default_states: StateLimit,
    default_games: u64,
}

impl Default for Effort {
    fn default() -> Self {
        Self {
            state_limit: None,
            games: None,
            max_plays: None,
            seed: 0,
            multiplier: 1.0,
            threads: None,
            default_states: StateLimit::Quick(500_000),
            default_games: 4_000,
        }
    }
}

impl Effort {
    /// The same with this [`state_limit`](Self::state_limit).
    #[must_use]
    pub fn with_state_limit(self, states: u64) -> Self {
        Self { state_limit: Some(states), ..self }
    }

    /// The same with this many [`games`](Self::games).
    #[must_use]
    pub fn with_games(self, games: u64) -> Self {
        Self { games: Some(games), ..self }
    }

    /// The same with this [`seed`](Self::seed).
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The same with the defaults for a hint, which should take about a second.
    #[must_use]
    pub fn for_hints(self) -> Self {
        self.or_quick(250_000)
    }

    /// The same with the defaults for each of many chances, such as the points of a sweep.
    #[must_use]
    pub fn for_many(self, game: &AnyGame<'_>) -> Self {
        self.or_quick(quick_states(game, STATES_FOR_MANY)).or_games(10_000)
    }

    /// The same with the defaults for a question that needs only a chance or two, and so can spend more on each.
    pub(crate) fn for_few(self, game: &AnyGame<'_>) -> Self {
        self.or_quick(quick_states(game, STATES_FOR_FEW)).or_games(40_000)
    }

    pub(crate) fn or_states(self, default_states: StateLimit) -> Self {
        Self { default_states, ..self }
    }

    pub(crate) fn or_quick(self, states: u64) -> Self {
        self.or_states(StateLimit::Quick(states))
    }

    pub(crate) fn or_games(self, default_games: u64) -> Self {
        Self { default_games, ..self }
    }

    pub(crate) fn states(&self) -> StateLimit {
        self.state_limit.map_or(self.default_states, StateLimit::Given)
    }

    pub(crate) fn sample_size(&self) -> u64 {
        self.games.unwrap_or(self.default_games)
    }

    pub(crate) fn plays(&self) -> u64 {
        let each = if self.games.is_some() { PLAYS_PER_GIVEN_GAME } else { PLAYS_PER_GAME };
        self.max_plays.unwrap_or(self.sample_size().saturating_mul(each).max(MIN_PLAYS))
    }

    /// How many decisions the learned player trains on.
    pub fn training(&self) -> u64 {
        self.times(TRAINING)
    }

    /// So many games or decisions, by the multiplier.
    pub(crate) fn times(&self, usual: u64) -> u64 {
        (usual as f64 * self.multiplier) as u64
    }
}

/// The usual number of states, or more in a game that has nothing good to stand in for best play.
pub(crate) fn quick_states(game: &AnyGame<'_>, usual: u64) -> u64 {
    if game.has_bot() || game.can_learn() { usual } else { STATES_WITHOUT_STAND_IN }
}
