//! The code that `check` makes and `optimise` improves: formulas and scripts in which every name is an index.

mod hook;
mod terms;
mod tree;

pub(crate) use hook::{Audience, Hook, Moment, Watch, hook_variable};
pub(crate) use terms::{
    Command, FieldId, FieldSort, Group, HP, LookupTable, ModifierKind, Resource, Subject, Tag, TagSet,
};
pub(crate) use tree::{Bands, Block, Expr, Function, Op, Overrides, SAID_FIGHTER, SAID_NUMBER};
