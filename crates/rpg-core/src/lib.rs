//! Exact rules for turn-based RPGs.

#![no_std]

extern crate alloc;

mod amount;
mod chance;
mod damage;
mod event;
mod fighter;
pub mod front;
mod game;
mod levels;
mod luck;
mod name;
mod pool;
mod referee;
pub mod scenario;
mod scripted;
mod stats;
pub mod store;
mod written;

pub use amount::{Amount, Multiplier, ParseAmountError};
pub use chance::{Chance, SeededDice};
pub use damage::{CannotAttack, DamageFormula, Hit, Ratio, Strike, Subtract};
pub use event::Event;
pub use fighter::Fighter;
pub use game::{Game, Ignore, IllegalMove, Outcome, Sink, Step};
pub use levels::{Level, LevelError, LevelTable};
pub use luck::{Aim, Luck, Probability};
pub use name::{Name, NameError};
pub use pool::Pool;
pub use referee::{Ending, Match};
pub use scripted::{ScriptFault, ScriptedDice};
pub use stats::{Stat, StatKey, Stats};
pub use written::DecimalMark;
