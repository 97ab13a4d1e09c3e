//! Short, typed ways to ask the [`Evaluator`](crate::Evaluator) the most common questions.

mod adversary;
mod agent;
mod balance;
mod simulate;
mod solve;
mod solved_game;
mod with_bot;

pub use adversary::Adversary;
pub use agent::Agent;
pub use balance::BalanceOptions;
pub use simulate::{SimulateOptions, simulate};
pub use solve::{SolveOptions, solve};
pub use solved_game::SolvedGame;
pub use with_bot::WithBot;
