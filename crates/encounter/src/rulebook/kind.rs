//! A kind of fighter, with its own copy of the code that it runs.

use super::bytecode::ScriptId;
use crate::code::{Expr, FieldId, Moment, Overrides, Resource, Tag, TagSet, Watch};
use crate::event::Side;
use crate::scenario::Target;
use std::ops::Range;
use std::sync::Arc;

/// An entry of the roster on one side. It is on the other than its list's only if someone there changes into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Form {
    pub(crate) entry: usize,
    pub(crate) side: Side,
}

/// A [`Form`] that can come into play.
#[derive(Clone, Debug)]
pub(crate) struct Kind {
    pub(crate) name: String,
    pub(crate) about: String,
    pub(crate) form: Form,
    pub(crate) place_in_list: usize,
    pub(crate) values: Overrides,
    pub(crate) tags: TagSet,
    pub(crate) rates: Vec<(Tag, f64)>,
    /// By field: the start, if it is always the same.
    pub(crate) starts: Vec<Option<i32>>,
    /// The other starts that matter, in the order that they are worked out.
    pub(crate) rolled: Vec<Start>,
    /// The row that it enters with, before those.
    pub(crate) row: Vec<i32>,
    /// The cells that stop mattering once it has entered.
    pub(crate) forgotten: Vec<usize>,
    /// By field: what it reads as, if that is always the same.
    pub(crate) fixed: Vec<Option<i32>>,
    pub(crate) order: Arc<Expr>,
    pub(crate) speed: Option<Arc<Expr>>,
    /// Its part of the rulebook's skills.
    pub(crate) skills: Range<usize>,
    /// One of them always works.
    pub(crate) always_acts: bool,
    /// The cells of their cooldowns.
    pub(crate) wait_cells: Vec<usize>,
    pub(crate) statuses: Vec<usize>,
    pub(crate) traits: Vec<usize>,
    /// For its turns.
    pub(crate) tactics: Vec<Tactic>,
    pub(crate) reaction_tactics: Vec<Tactic>,
    /// For a member, each of its `tactics` as it was written.
    pub(crate) written_tactics: Vec<WrittenTactic>,
    /// For a member, its rules in each of the rulebook's sets of tactics, if that has any.
    pub(crate) sets_of_tactics: Vec<Option<Vec<Tactic>>>,
    /// The names of the entries that it comes `from`.
    pub(crate) ancestors: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Start {
    pub(crate) field: FieldId,
    pub(crate) formula: Arc<Expr>,
    /// The maximum of this pool or the pool of this maximum, if that has no start of its own.
    pub(crate) also_sets: Option<FieldId>,
    /// It is a pool whose maximum is already set.
    pub(crate) is_capped: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Cost {
    pub(crate) resource: Resource,
    pub(crate) amount: Arc<Expr>,
}

/// An ability in the hands of one kind, or of whoever is forced to use it.
#[derive(Clone, Debug)]
pub(crate) struct Skill {
    pub(crate) ability: usize,
    pub(crate) target: Target,
    pub(crate) tags: TagSet,
    /// It takes no cost, use, cooldown or slot.
    pub(crate) is_free: bool,
    /// It is a free action, and has a target as long as the fight goes on.
    pub(crate) always_works: bool,
    /// It has one chosen target or all of a group, and takes effect at once.
    pub(crate) is_plain: bool,
    /// It is an action for its user or for one foe or ally, and asks only that this target stands.
    pub(crate) takes_anyone: bool,
    /// A report has taken it away, to see what it is worth.
    pub(crate) is_denied: bool,
    /// Holds the uses left.
    pub(crate) uses_cell: Option<usize>,
    /// Holds how many of the user's turns must end before the next use.
    pub(crate) wait_cell: Option<usize>,
    pub(crate) slot: Option<usize>,
    pub(crate) cost: Vec<Cost>,
    pub(crate) trigger: Option<(Moment, Watch)>,
    pub(crate) when: Option<Arc<Expr>>,
    pub(crate) targets: Option<Arc<Expr>>,
    pub(crate) draw: Option<Arc<Expr>>,
    pub(crate) hits: Option<Arc<Expr>>,
    pub(crate) repeats: bool,
    pub(crate) reaches_dying: bool,
    pub(crate) priority: Option<Arc<Expr>>,
    pub(crate) delay: Option<Arc<Expr>>,
    /// `rules.order` with this ability's values, in a planned round.
    pub(crate) order: Option<Arc<Expr>>,
    pub(crate) variables: usize,
    pub(crate) first: Option<ScriptId>,
    pub(crate) each: ScriptId,
    pub(crate) last: Option<ScriptId>,
    /// `each` as specialised for each kind of target, or empty.
    pub(crate) by_target: Vec<ScriptId>,
}

#[derive(Clone, Debug)]
pub(crate) struct Tactic {
    /// Its place among the kind's skills, or `None` to pass.
    pub(crate) skill: Option<usize>,
    pub(crate) when: Option<Arc<Expr>>,
    pub(crate) pick: Option<Arc<Expr>>,
    /// -1 if `pick` was written with a minus in front, as most are, and is kept without it. Otherwise 1.
    pub(crate) sign: f64,
    pub(crate) weight: Option<Arc<Expr>>,
    /// The weights of this rule and the rest of its run, if those always apply and are numbers. Otherwise empty.
    pub(crate) faces: Vec<u32>,
}

#[derive(Clone, Debug)]
pub(crate) struct WrittenTactic {
    pub(crate) when: Option<String>,
    pub(crate) pick: Option<String>,
    /// Whether the pick means the same for any ability.
    pub(crate) is_pick_general: bool,
}
