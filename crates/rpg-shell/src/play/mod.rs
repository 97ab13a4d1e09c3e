//! Playing a game: one session that every front end drives.

mod dice;
mod input;
mod launch;
pub(crate) mod lines;
mod narrator;
mod session;
mod store;

pub(crate) use launch::{Launch, PlayOptions};
pub(crate) use narrator::{Entry, Telling};
pub(crate) use session::{Next, Played, Session, Undone};
pub(crate) use store::{AnyStore, erase};
