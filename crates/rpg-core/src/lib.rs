//! Exact rules for turn-based RPGs.

#![no_std]

extern crate alloc;

mod amount;
mod chance;
pub mod front;
mod game;
mod luck;
mod name;
mod referee;
pub mod scenario;
pub mod store;

pub use amount::{Amount, Multiplier, ParseAmountError};
pub use chance::{Chance, SeededDice};
pub use game::{Game, Ignore, IllegalMove, Outcome, Sink, Step};
pub use luck::{Aim, Luck, Probability};
pub use name::{Name, NameError};
pub use referee::{Ending, Match};
