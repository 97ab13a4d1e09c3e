//! Any game's sessions, scenarios and reports, for a web page.
//!
//! An [`Engine`] holds [`Game`]s, and answers requests in JSON. In a browser, [`serve`] joins it to the worker that
//! runs it. The JSON is private to the page of the same version, whose `protocol.ts` is generated from it.
//!
//! This crate is internal to the toolkit: its API may change in any release.
//!
//! ```
//! use rpg_web::{Engine, Game};
//!
//! let mut engine = Engine::default().with(Game::<traveller::Scenario>::new("traveller", "A dice journey"));
//! let request = r#"{ "game": { "name": "traveller", "task": { "validate": { "text": "road = 0" } } } }"#;
//! assert!(engine.answer(request, &[], Default::default()).contains("line 1: road = 0: must be"));
//! ```

#![allow(
    missing_debug_implementations,
    reason = "its types hold trait objects, and no other program uses them"
)]

mod edit;
mod embed;
mod engine;
mod error;
mod files;
mod frame;
mod game;
mod host;
mod import;
mod play;
mod protocol;
mod rewrite;
mod scenario;
mod study;
mod upload;
mod wording;

pub use engine::{Engine, Watcher};
pub use game::Game;
pub use host::serve;
pub use import::{ImportError, Importers, Monsters};
pub use upload::Upload;
