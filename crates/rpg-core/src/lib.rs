//! Exact rules for turn-based RPGs.

#![no_std]

extern crate alloc;

mod amount;
mod as_text;
mod chance;
mod damage;
mod dice;
mod event;
mod fighter;
pub mod front;
mod game;
mod levels;
mod luck;
mod modifier;
mod name;
mod pool;
mod referee;
pub mod scenario;
mod scripted;
mod stats;
mod status;
pub mod store;
mod written;

pub use amount::{Amount, Multiplier, ParseAmountError};
pub use chance::{Chance, SeededDice};
pub use damage::{CannotAttack, DamageFormula, Hit, Ratio, Resistances, Strike, Subtract};
pub use dice::{Dice, Distribution, ParseDiceError, TooCostly};
pub use event::Event;
pub use fighter::Fighter;
pub use game::{Game, Ignore, IllegalMove, Outcome, Sink, Step};
pub use levels::{Curve, Level, LevelError, LevelTable, share_xp};
pub use luck::{Aim, Luck, Probability};
pub use modifier::{Modifier, Modifiers, ParseModifierError};
pub use name::{Name, NameError};
pub use pool::Pool;
pub use referee::{Ending, Match};
pub use scripted::{ScriptFault, ScriptedDice};
pub use stats::{Stat, StatKey, Stats};
pub use status::{ActiveStatus, Stacking, Status, Statuses, Tick};
pub use written::DecimalMark;
