//! The rules of `encounter`, through its public API.

#![expect(clippy::unwrap_used, reason = "helpers of tests")]

mod corrections;
mod fifth_edition;
mod formulas;
mod front;
mod hooks;
mod known;
mod layers;
mod playbooks;
mod reactions;
mod refusals;
mod rounds;
mod rule_books;
mod rule_options;
mod runs;
mod scripts;
mod support;
mod targets;
mod templates;
