//! Puts a game's [`Scenario`](rpg_core::scenario::Scenario) together from its layers, and checks it.
//!
//! The layers are a built-in scenario, a TOML file, spreadsheets and single settings. They arrive as named bytes:
//! nothing here opens a file. An error names the file, the line, the key and what is allowed.
//!
//! This crate is internal to the toolkit: its API may change in any release.
//!
//! ```
//! use rpg_scenario::{File, Request, Source};
//!
//! let mut request = Request::default();
//! request.scenario = Source::File(File::new("short.toml", "road = 6"));
//! request.settings.push("health=50".parse()?);
//! let mut no_files = |_: Option<&str>, _: &str| Err(std::io::ErrorKind::NotFound.into());
//! let scenario: traveller::Scenario = rpg_scenario::load(&request, &mut no_files, &mut |_note| {})?;
//! assert!(rpg_scenario::to_toml(&scenario)?.starts_with("format = 1\nroad = 6\nhealth = 50\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod address;
mod bases;
mod changes;
mod check;
mod difference;
mod document;
mod editor;
mod embedded_numbers;
mod error;
mod file;
mod load;
mod named_files;
mod patch;
mod pruned;
mod schema;
mod setting;
mod sheet;
mod tree;
mod typed;
mod written;

pub use changes::{Change, changes};
pub use difference::to_toml_over;
pub use editor::{Editor, Number};
pub use error::LoadError;
pub use file::{File, Open};
pub use load::{Request, SheetFile, Source, load, preview};
pub use setting::{Setting, SettingError};
pub use sheet::{FieldMatch, Preview, SheetOptions};
pub use written::{differs, to_toml};

/// The version of the file format that is written, and the newest that is read.
const FORMAT: i64 = 1;
/// The keys that steer loading, and never reach a game.
const OWN_KEYS: [&str; 2] = ["format", "base"];

/// Hears of whatever was guessed or left out.
type Notify<'a> = &'a mut dyn FnMut(String);
