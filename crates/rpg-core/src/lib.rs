//! Exact rules for turn-based RPGs: stats, damage, statuses, levels and dice.
//!
//! ```
//! use rpg_core::Character;
//!
//! let mut ada = Character::new("Ada")?;
//! let mut rat = Character::new("Rat")?;
//! let report = ada.attack(&mut rat)?;
//! assert_eq!(report.to_string(), "Ada attacked Rat.\nAda's HP is 100/100.\nRat's HP is 91/100.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Numbers are decimals with two places, never floats, so a battle comes out the same on every platform.
//! Nothing wraps or goes negative, and nothing here prints, reads a file or looks at a clock.
//!
//! | for | see |
//! |---|---|
//! | combatants | [`Character`], [`Fighter`], [`Event`] |
//! | numbers | [`Amount`], [`Multiplier`], [`Pool`], [`Stats`] |
//! | damage | [`Strike`], [`Hit`], [`DamageFormula`], [`Resistances`], [`Luck`] |
//! | gear and ailments | [`Modifiers`], [`Status`], [`Statuses`] |
//! | experience | [`LevelTable`], [`Curve`], [`share_xp`] |
//! | dice and cards | [`Dice`], [`Distribution`], [`Deck`], [`Probability`], [`Chance`], [`SeededDice`], [`ScriptedDice`] |
//! | a whole game | [`Game`], [`Match`], [`front`], [`scenario`], [`store`] |
//!
//! # Features
//!
//! The crate is `no_std` and needs `alloc`. The first two features are on by default.
//!
//! - `serde` saves and loads its types. Loading checks them, so HP above its maximum is an error.
//! - `std` links the standard library. No rule needs it, so turn it off for a target that has none.
//! - `rand` adds `RandDice`, which rolls with any generator of that crate, and makes [`Dice`] one of its distributions.
//! - `decode` adds `decode`, which reads the bytes of a save or a scenario as text.
//! - `suggest`, `disk` and `terminal` hold what the toolkit's own crates share: "did you mean", the syncing and locking
//!   of files, and the width and colours of text. They turn on `std`, and `disk` needs Rust 1.89.

#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod amount;
mod as_text;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod chacha_wasm;
mod chance;
mod character;
mod damage;
mod deck;
#[cfg(feature = "decode")]
mod decode;
mod dice;
#[cfg(feature = "disk")]
#[clippy::msrv = "1.89"]
pub mod disk;
mod event;
mod fighter;
pub mod front;
mod game;
mod levels;
mod luck;
mod modifier;
mod name;
mod pool;
mod probability;
mod referee;
pub mod scenario;
mod scripted;
mod stats;
mod status;
pub mod store;
#[cfg(feature = "terminal")]
pub mod terminal;
#[cfg(feature = "rand")]
mod with_rand;
mod written;

pub use amount::{Amount, Multiplier, ParseAmountError};
pub use chance::{Chance, Keep, SeededDice};
pub use character::{Character, Report};
pub use damage::{CannotAttack, DamageFormula, Hit, Ratio, Resistances, Strike, Subtract};
pub use deck::Deck;
#[cfg(feature = "decode")]
pub use decode::{DecodeError, Decoded, decode};
pub use dice::{Dice, Distribution, ParseDiceError, TooCostly};
pub use event::Event;
pub use fighter::Fighter;
pub use game::{Game, Ignore, IllegalMove, Outcome, Side, Sink, Step};
pub use levels::{Curve, Level, LevelError, LevelTable, share_xp};
pub use luck::{Aim, Luck};
pub use modifier::{Modifier, Modifiers, ParseModifierError};
pub use name::{Name, NameError};
pub use pool::Pool;
pub use probability::{ParseProbabilityError, Probability};
pub use referee::{Ending, Match};
pub use scripted::{ScriptFault, ScriptedDice};
pub use stats::{FighterStats, Stat, StatKey, Stats};
pub use status::{ActiveStatus, Stacking, Status, Statuses, Tick};
#[cfg(feature = "rand")]
pub use with_rand::RandDice;
pub use written::DecimalMark;

/// Marks a branch as seldom taken, which keeps its work out of the usual path.
#[cold]
#[inline]
fn rarely() {}
