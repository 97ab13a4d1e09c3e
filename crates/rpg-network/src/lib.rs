//! The small neural network of `rpg-lab`'s learned player, and how it learns from examples.
//!
//! It is a crate of its own so that a debug build can optimise this arithmetic, and only this. It is internal to the
//! toolkit: its API may change in any release.

mod adam;
mod network;
mod replay;

pub use network::{Network, Value};
pub use replay::{Example, Replay};
