//! A designer's rules as a file holds them, and what can be done to them before they are checked.

mod bestiary;
mod cast;
mod collection;
mod entries;
mod file;
mod lineage;
mod migration;
mod numbers;
mod selection;
mod sheets;
mod written;

pub(crate) use entries::{
    Ability, Fight, Fighter, Reorder, Rounding, Rules, Stacking, Status, Tactic, Target, Turns,
};
pub use file::Scenario;
pub(crate) use lineage::Roster;
pub use sheets::SHEETS;
pub(crate) use written::{Checked, Owner, Setting, Table, Written};
