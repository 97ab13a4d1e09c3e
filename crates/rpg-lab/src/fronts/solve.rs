//! The exact chance to win.

use crate::{Effort, Error, Evaluator, Policy, Solution};
use rpg_core::front::Study;

/// What to [`solve`]. The default is best play, within 2 million states or about 512 MiB.
///
/// ```
/// use rpg_lab::{Policy, SolveOptions};
///
/// let options = SolveOptions::default().with_policy(Policy::Random).with_max_states(1000).with_bounds();
/// assert_eq!((options.effort.state_limit, options.or_bounds), (Some(1000), true));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SolveOptions {
    /// Whose chance.
    pub policy: Policy,
    /// How hard to try.
    pub effort: Effort,
    /// Whether a game that is too large gets proven bounds, and not an error.
    pub or_bounds: bool,
}

impl Default for SolveOptions {
    fn default() -> Self {
        Self { policy: Policy::Best, effort: Effort::default(), or_bounds: false }
    }
}

impl SolveOptions {
    /// The same, for this player.
    #[must_use]
    pub fn with_policy(self, policy: Policy) -> Self {
        Self { policy, ..self }
    }

    /// The same, with this [`state_limit`](Effort::state_limit).
    #[must_use]
    pub fn with_max_states(self, states: u64) -> Self {
        Self { effort: self.effort.with_state_limit(states), ..self }
    }

    /// The same, with [`or_bounds`](Self::or_bounds) on.
    #[must_use]
    pub fn with_bounds(self) -> Self {
        Self { or_bounds: true, ..self }
    }
}

/// Finds the exact chance to win by trying every move and every throw. `progress` is told how many states are
/// stored. A second thread helps if one can be started.
///
/// Best play sees the whole state, so a secret kept there is none. It also makes every choice, unless
/// [`side_to_move`](rpg_core::Game::side_to_move) gives some to an opponent, who then plays as [`Study::opponent`]
/// says.
///
/// # Errors
/// As for [`Evaluator::into_solution`].
pub fn solve<G: Study>(
    game: &G,
    options: &SolveOptions,
    mut progress: impl FnMut(u64),
) -> Result<Solution, Error> {
    Evaluator::new(game, options.policy, options.effort)?.into_solution(options.or_bounds, &mut progress)
}
