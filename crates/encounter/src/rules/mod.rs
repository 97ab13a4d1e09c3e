//! Plays a [`Rulebook`](crate::rulebook::Rulebook). Start with `turn`, which tells the whole loop.
//!
//! `state`, `fighters`, `eval`, `choices` and `tactics` only read a state. The others change it, through a `Play`.

mod action;
mod changes;
mod choices;
mod entering;
mod eval;
mod fight;
mod fighters;
mod gauges;
mod hooks;
mod moves;
mod order;
mod pending;
mod play;
mod reactions;
mod resume;
mod script;
mod state;
mod statuses;
mod tactics;
mod turn;
mod validity;

pub(crate) use choices::Obstacle;
pub(crate) use eval::Scope;
pub(crate) use moves::Refusal;
pub(crate) use pending::{Action, Firing, Job, Performance};
pub use state::State;
pub(crate) use state::{Awaiting, NOBODY};
pub(crate) use tactics::Decision;
