//! Exact odds, best play and balancing for any turn-based game.
//!
//! The playable rules are the model: everything here calls a game's own [`play`](rpg_core::Game::play), and
//! nothing prints.
//!
//! | Use | To ask |
//! |---|---|
//! | [`solve`] | What is the exact chance to win, and how? |
//! | [`simulate`] | How do many games go? |
//! | [`SolvedGame`] | What are the chance and the best move in any state? |
//! | [`Agent`], [`Adversary`] | What does a policy, or the opponent, play here? |
//! | [`BalanceOptions`] | How does the chance vary with a number, and which value gives a target chance? |
//! | [`audit`], [`audit_playable`] | Do the rules keep the contract of [`Game`](rpg_core::Game)? |
//!
//! Those are short forms. Behind them stands the [`Evaluator`], which decides whether to solve or to sample. The
//! toolkit's own commands call it through [`sweep`], [`tune`], [`compare`], [`check`], [`improve`], [`review`] and [`survey`].
//!
//! ```
//! use rpg_core::{Chance, Game, IllegalMove, Outcome, Sink, Step, front::Study};
//! use rpg_lab::{SimulateOptions, SolveOptions, audit, simulate, solve};
//!
//! /// Two tries to throw a six.
//! struct Six;
//!
//! impl Game for Six {
//!     type State = Result<(), u8>; // done, or the tries left
//!     type Move = ();
//!     type Event = ();
//!
//!     fn start(&self, _: &mut impl Chance, _: &mut impl Sink<()>) -> Self::State {
//!         Err(2)
//!     }
//!
//!     fn moves(&self, state: &Self::State, into: &mut Vec<()>) {
//!         into.extend(self.outcome(state).is_none().then_some(()));
//!     }
//!
//!     fn play(
//!         &self,
//!         state: &mut Self::State,
//!         _: &(),
//!         dice: &mut impl Chance,
//!         _: &mut impl Sink<()>,
//!     ) -> Result<Step, IllegalMove> {
//!         let Err(tries @ 1..) = *state else { return Err(IllegalMove::game_over()) };
//!         *state = if dice.roll(6) == 6 { Ok(()) } else { Err(tries - 1) };
//!         Ok(Step::RoundOver)
//!     }
//!
//!     fn outcome(&self, state: &Self::State) -> Option<Outcome> {
//!         match state {
//!             Ok(()) => Some(Outcome::Win),
//!             Err(0) => Some(Outcome::Loss),
//!             Err(_) => None,
//!         }
//!     }
//! }
//!
//! impl Study for Six {}
//!
//! assert_eq!(audit(&Six, 1, 20), Ok(()));
//!
//! let exact = solve(&Six, &SolveOptions::default(), |_| {})?.win.value();
//! assert!((exact - 11.0 / 36.0).abs() < 1e-12);
//!
//! let wins = simulate(&Six, &SimulateOptions::default(), |_| {})?.wins;
//! assert!(wins.low() < exact && exact < wins.high());
//! # Ok::<(), rpg_lab::Error>(())
//! ```

mod any_game;
mod audit;
mod breakdown;
mod check;
mod compare;
mod effort;
mod error;
mod estimate;
mod evaluator;
mod exact;
mod fronts;
mod learn;
mod lengths;
mod measured;
mod metric;
mod opponent;
mod play;
mod policy;
mod position;
mod progress;
mod review;
mod rollouts;
mod simulate;
mod solvers;
mod statistics;
mod survey;
mod sweep;
mod tactics;
mod threads;
mod tune;
mod workers;

pub use any_game::AnyGame;
pub use audit::{AuditError, Fault, audit, audit_playable};
pub use breakdown::{Breakdown, Shift};
pub use check::{Checked, Judged, Verdict, check};
pub use compare::{Comparison, compare};
pub use effort::Effort;
pub use error::{Error, SolverLimit};
pub use estimate::Estimate;
pub use evaluator::{Advice, Evaluator, MoveOdds, Odds, Opening, ShortestWin, Solution};
pub use exact::MeanLength;
pub use fronts::{
    Adversary, Agent, BalanceOptions, SimulateOptions, SolveOptions, SolvedGame, WithBot, simulate, solve,
};
pub use lengths::{Bar, Lengths};
pub use measured::{Measured, Reading};
pub use metric::MetricId;
pub use policy::Policy;
pub use position::Position;
pub use progress::{OnProgress, Progress};
pub use review::{Turn, TurnReview, review};
pub use simulate::Simulation;
pub use solvers::NEAR_THE_CAP;
pub use survey::{
    AbilityWorth, BetterPlay, Nudge, NumberEffect, PlaySurvey, Sensitivity, Skill, SkillVerdict, SoFar,
    Survey, Worth, survey,
};
pub use sweep::sweep;
pub use tactics::{Improvement, PlacedRule, TacticsEdit, improve};
pub use tune::{BuildWith, Change, Tunable, Tuning, tune};
pub use workers::{WorkerPool, with_worker_pool};
