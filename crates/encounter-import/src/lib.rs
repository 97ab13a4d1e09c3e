//! Turns the files of other tools into scenarios of `encounter`.
//!
//! It takes named bytes and opens no file. It holds no rule of play: what it writes has a built-in scenario as its base.
//!
//! This crate is internal to the toolkit: its API may change in any release.

pub mod fifth_edition;
pub mod rpg_maker;
