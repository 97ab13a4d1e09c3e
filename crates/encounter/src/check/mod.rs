//! From a scenario to a checked [`Program`]. Every error that a scenario can have is found here, so play never fails.
//!
//! `names` says what each name means. `texts` parses each formula and script, and the `lower_*` files turn its names
//! into indices. `abilities`, `statuses`, `fighters` and `fights` read the entries. Last, `reach` follows values from
//! text to text, for what no single text shows.

mod abilities;
mod assemble;
mod fighters;
mod fights;
mod left_out;
mod lower_call;
mod lower_command;
mod lower_formula;
mod lower_script;
mod lowering;
mod named_scripts;
mod names;
mod outcomes;
pub(crate) mod program;
mod reach;
mod source;
mod statuses;
mod tables;
mod texts;

pub(crate) use assemble::check;
pub(crate) use fighters::MAX_COMPUTED_WEIGHT;
pub(crate) use source::{Compiled, Mention, Role, RoundUse};
