//! Projects of RPG Maker, from their files to their battles.

#![expect(clippy::unwrap_used, reason = "helpers of tests")]

mod battles;
mod files;
mod formulas;
mod honesty;
mod support;
