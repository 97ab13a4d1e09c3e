//! Turns a game's rules into a command that plays, records, replays, simulates, solves and tunes it.
//!
//! The game implements the traits of [`rpg_core`], and its `main` builds an [`App`]:
//!
//! ```
//! use rpg_core::front::{Present, Scene, Study, Text};
//! use rpg_core::scenario::{BuiltIn, Checked, Scenario, ScenarioError};
//! use rpg_core::{Chance, Game, IllegalMove, Outcome, Sink, Step};
//!
//! /// Throw this many heads in a row.
//! #[derive(Clone, serde::Serialize, serde::Deserialize)]
//! struct Coin {
//!     heads: u8,
//! }
//!
//! impl Game for Coin {
//!     type State = Option<u8>; // heads to go, or None after tails
//!     type Move = ();
//!     type Event = bool;
//!
//!     fn start(&self, _: &mut impl Chance, _: &mut impl Sink<bool>) -> Option<u8> {
//!         Some(self.heads)
//!     }
//!     fn moves(&self, to_go: &Option<u8>, into: &mut Vec<()>) {
//!         into.extend(self.outcome(to_go).is_none().then_some(()));
//!     }
//!     fn play(&self, to_go: &mut Option<u8>, _: &(), dice: &mut impl Chance, events: &mut impl Sink<bool>)
//!     -> Result<Step, IllegalMove> {
//!         let next = to_go.and_then(|left| left.checked_sub(1)).ok_or_else(IllegalMove::game_over)?;
//!         *to_go = (dice.roll(2) == 1).then_some(next);
//!         events.emit(to_go.is_some());
//!         Ok(Step::RoundOver)
//!     }
//!     fn outcome(&self, to_go: &Option<u8>) -> Option<Outcome> {
//!         to_go.map_or(Some(Outcome::Loss), |left| (left == 0).then_some(Outcome::Win))
//!     }
//! }
//!
//! impl Present for Coin {
//!     fn label(&self, _: &Option<u8>, _: &()) -> String {
//!         "Throw".into()
//!     }
//!     fn describe(&self, heads: &bool, _: &Scene<Option<u8>>, text: &mut Text) {
//!         text.plain(if *heads { "Heads." } else { "Tails." });
//!     }
//! }
//!
//! impl Study for Coin {}
//!
//! impl Scenario for Coin {
//!     type Game = Self;
//!     const BUILT_IN: &[BuiltIn] = &[BuiltIn::new("standard", "Three heads", "heads = 3")];
//!
//!     fn make_game(&self, _: Checked<Self>) -> Result<Self, ScenarioError> {
//!         Ok(self.clone())
//!     }
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     // `run` takes the real command line.
//!     rpg_shell::App::<Coin>::new("coin", "1.0.0").run_from(["coin", "solve", "--set", "heads=4"])
//! }
//! ```
//!
//! The repository's `docs/tutorial.md` builds a whole game step by step. The `tui` feature, on by default, adds `--tui`.

mod app;
mod cli;
mod commands;
mod console;
mod ctrl_c;
mod failure;
#[cfg(feature = "tui")]
mod fullscreen;
mod hints;
mod lab;
mod launch;
mod lines;
mod new_file;
mod program;
mod progress;
mod record_file;

pub use app::App;
pub use rpg_session::Playable;
