//! The `arena`, `campaign` and `traveller` commands. Each joins the library of its name to `rpg-shell`.
//!
//! This library is empty: it only lets `cargo test` compile the Rust examples of the manual.

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../docs/library.md")]
struct LibraryGuide;
