//! A full-screen terminal front end for any turn-based game.
//!
//! It holds no rules. A game implements [`Stage`]: it takes an [`Action`] and answers with a [`Screen`] of
//! plain data. [`run`] plays it in the terminal, and a [`Preview`] plays it in a test. A game that uses
//! `rpg-shell` needs none of this, because its `--tui` comes ready made.
//!
//! ```
//! use rpg_core::front::{Menu, Text, Then, View};
//! use rpg_tui::{Action, Log, Phase, Preview, Screen, Stage, StageError};
//!
//! struct Matches(u32);
//!
//! impl Stage for Matches {
//!     type Move = u32;
//!
//!     fn act(&mut self, action: Action<u32>, log: &mut Log) -> Result<Screen<u32>, StageError> {
//!         if let Action::Play(taken) = action {
//!             self.0 = self.0.saturating_sub(taken);
//!             let mut text = Text::default();
//!             text.plain(format_args!("{} matches are left.", self.0));
//!             log.add(&text);
//!         }
//!         let mut menu = Menu::new("How many will you take?");
//!         menu.add("One", Then::Play(1));
//!         menu.add("Two", Then::Play(2));
//!         Ok(Screen::new("matches", View::default(), Phase::Choosing(menu)))
//!     }
//! }
//!
//! let mut game = Matches(21); // `rpg_tui::run(&mut game)` would play it
//! let mut preview = Preview::new(&mut game)?;
//! preview.press("2")?;
//! assert!(preview.text(80, 24).contains("19 matches are left."));
//! # Ok::<(), rpg_tui::Error>(())
//! ```

mod controls;
mod draw;
mod error;
mod grid;
mod help;
mod hint;
mod key;
mod pace;
mod picker;
mod preview;
mod terminal;

pub use error::Error;
pub use preview::Preview;
pub use rpg_session::stage::{Action, Help, HintJob, Log, Phase, Screen, Stage, StageError};
pub use terminal::{check_terminal, run};
