//! A game in progress, for any front end: its menus, moves, undo, narration and record.
//!
//! A [`Launch`] starts a [`Session`], which says what comes [`next`](Session::next_turn) and words what happened as
//! [`Message`]s. A [`Recorder`] writes the game to any writer, and a [`Replay`] verifies it from any reader. A front
//! end that draws whole screens drives a [`stage`] instead. Nothing here knows a path or a terminal.
//!
//! This crate is internal to the toolkit: its API may change in any release.
//!
//! ```
//! use rpg_session::{AnyScenario, GameSpec, Launch, Next, PlayOptions};
//!
//! let spec = GameSpec::new::<traveller::Scenario>("traveller");
//! let scenario = AnyScenario::new(traveller::Scenario::default());
//! // A bot plays, since the options do not say `by_hand`.
//! let mut session = Launch::new_game(&spec, scenario, 7, PlayOptions::default()).begin()?;
//! while let Next::Automatic(choice) = session.next_turn()? {
//!     session.play_unasked(&choice)?;
//! }
//! let last = session.take_messages().pop().unwrap();
//! assert_eq!(last.event.unwrap()["event"], "end");
//! # Ok::<(), rpg_session::Error>(())
//! ```

#![allow(
    missing_debug_implementations,
    reason = "its types hold trait objects, and no other program uses them"
)]

mod dice;
mod erased;
mod error;
mod help;
mod launch;
mod narrator;
mod playable;
mod record;
mod replay;
mod session;
mod spec;
pub mod stage;
mod store;
mod trajectory;

pub use erased::{AnyMove, AnyScenario, Rules};
pub use error::{Error, RecordError};
pub use help::Help;
pub use launch::{Launch, PlayOptions};
pub use narrator::{Message, Narration};
pub use playable::{Playable, State};
pub use record::{Mover, Recorder};
pub use replay::{NextLine, Replay};
pub use session::{GamePosition, Next, Session};
pub use spec::GameSpec;
pub use store::{AnySave, AnyStore};
pub use trajectory::{Trajectory, trajectories};
