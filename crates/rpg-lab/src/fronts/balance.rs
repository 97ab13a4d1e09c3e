//! The short forms of a sweep and of tuning.

use crate::{AnyGame, Effort, Error, Evaluator, Odds, Policy, Tunable, Tuning, sweep, tune};
use rpg_core::front::Study;

/// How each chance of a sweep or of tuning is worked out. The default is best play, with the default [`Effort`].
///
/// ```
/// # mod nim { include!("../../tests/lab/nim.rs"); }
/// # use nim::Nim;
/// use rpg_core::scenario::Limit;
/// use rpg_lab::{BalanceOptions, Effort, Tunable};
///
/// // Take 1 to 3 sticks in turn. Whoever takes the last wins.
/// let options = BalanceOptions::default().with_effort(Effort::default().with_state_limit(1000));
/// let odds = options.sweep(&[7, 8, 9], |&sticks| Nim { sticks })?;
/// assert!(odds.iter().map(|odds| odds.win.value()).eq([1.0, 0.0, 1.0]));
///
/// let sticks = Tunable::new(11.0, Limit::whole(1, 30));
/// let tuning = options.tune(sticks, 0.0, |sticks| Nim { sticks: sticks as u32 })?;
/// assert_eq!(tuning.changes[0].value, 12.0);
/// # Ok::<(), rpg_lab::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BalanceOptions {
    policy: Policy,
    effort: Effort,
}

impl Default for BalanceOptions {
    fn default() -> Self {
        Self { policy: Policy::Best, effort: Effort::default() }
    }
}

impl BalanceOptions {
    /// The same, for this player.
    #[must_use]
    pub fn with_policy(self, policy: Policy) -> Self {
        Self { policy, ..self }
    }

    /// The same, with this effort for each chance.
    #[must_use]
    pub fn with_effort(self, effort: Effort) -> Self {
        Self { effort, ..self }
    }

    /// The chance to win the game that `build` makes of each value: a [`sweep`] along one line.
    ///
    /// # Errors
    /// The policy is unknown, or the rules break their contract.
    pub fn sweep<T: Sync, G: Study>(
        &self,
        values: &[T],
        build: impl Fn(&T) -> G + Sync,
    ) -> Result<Vec<Odds>, Error> {
        let Some(first) = values.first() else { return Ok(Vec::new()) };
        let asked = Evaluator::new(AnyGame::new(build(first)), self.policy, self.effort)?;
        sweep(&asked, [values.len(), 1], true, &|row, _| Some(AnyGame::new(build(&values[row]))), &|_| {})
    }

    /// The smallest change to one number that takes the chance to `target`, as [`tune`] finds it.
    ///
    /// # Errors
    /// The policy is unknown, or the rules break their contract.
    pub fn tune<G: Study>(
        &self,
        stat: Tunable,
        target: f64,
        build: impl Fn(f64) -> G + Sync,
    ) -> Result<Tuning, Error> {
        let variant = |_, value| Some(AnyGame::new(build(value)));
        let asked = Evaluator::new(AnyGame::new(build(stat.value)), self.policy, self.effort)?;
        tune(&asked, &[stat], &variant, target, &|_| {}, &|_| {})
    }
}
