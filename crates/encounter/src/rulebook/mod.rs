//! The optimised rules: all that play reads and never changes. `optimise` makes them, and `rules` plays them.

mod book;
mod bytecode;
mod cells;
mod kind;

pub(crate) use book::{
    Ability, Entrant, Field, Fight, Gauge, Listeners, Modifier, RoundCounter, Rulebook, Shared, Slot, Stage,
    Stamp, Status, StatusListener, Value,
};
pub(crate) use bytecode::{Instruction, Script, ScriptId};
pub(crate) use cells::{IDENTITY, Identity, MAX_TURNS, StatusSlot};
pub(crate) use kind::{Cost, Form, Kind, Skill, Start, Tactic, WrittenTactic};
