//! A checked scenario: every text is compiled and every name resolved, but nothing is optimised.

use super::lowering::Interned;
use super::names::Names;
use super::source::Compiled;
use crate::code::{Block, Expr, FieldId, ModifierKind, Moment, Resource, Tag, TagSet, Watch};
use crate::scenario::{self, Scenario};
use std::ops::RangeInclusive;

pub(crate) type Formula<'s> = Compiled<'s, Expr>;

/// Texts that run one after the other and share their variables.
pub(crate) struct Script<'s> {
    pub(crate) parts: Vec<Compiled<'s, Block>>,
    pub(crate) variables: usize,
}

/// The scripts that the rules, a fight or a status has for hooks.
pub(crate) type Hooks<'s> = Vec<(Moment, Script<'s>)>;

/// What damage with each tag is multiplied by.
pub(crate) type Rates = Vec<(Tag, f64)>;

/// Formulas by the index of their field or value, sorted.
#[derive(Default)]
pub(crate) struct Own<'s>(pub(crate) Vec<(usize, Formula<'s>)>);

impl<'s> Own<'s> {
    pub(crate) fn get(&self, index: usize) -> Option<&Formula<'s>> {
        self.0.binary_search_by_key(&index, |(index, _)| *index).ok().map(|at| &self.0[at].1)
    }

    pub(crate) fn formulas(&self) -> impl Iterator<Item = &Formula<'s>> {
        self.0.iter().map(|(_, formula)| formula)
    }

    /// Adds a formula, or replaces the one that it has for that index.
    pub(super) fn set(&mut self, index: usize, formula: Formula<'s>) {
        match self.0.binary_search_by_key(&index, |(index, _)| *index) {
            Ok(at) => self.0[at].1 = formula,
            Err(at) => self.0.insert(at, (index, formula)),
        }
    }
}

pub(crate) struct Program<'s> {
    pub(crate) scenario: &'s Scenario,
    pub(crate) names: Names<'s>,
    pub(crate) interned: Interned,
    pub(crate) order: Formula<'s>,
    pub(crate) speed: Option<Formula<'s>>,
    pub(crate) may_pass: bool,
    pub(crate) enemy_draw: Option<Formula<'s>>,
    /// When the `turns` of statuses count down, if not after each turn.
    pub(crate) countdown: Option<Moment>,
    pub(crate) bounds: Vec<(FieldId, RangeInclusive<f64>)>,
    pub(crate) hooks: Hooks<'s>,
    /// The defaults of the fields.
    pub(crate) starts: Own<'s>,
    /// The defaults of the values.
    pub(crate) values: Own<'s>,
    pub(crate) slots: Vec<Slot>,
    pub(crate) abilities: Vec<Ability<'s>>,
    pub(crate) statuses: Vec<Status<'s>>,
    /// By their entries in the roster.
    pub(crate) fighters: Vec<Fighter<'s>>,
    /// Each fight of the run, before it is repeated.
    pub(crate) stages: Vec<Stage<'s>>,
    /// One for each of the scenario's.
    pub(crate) outcomes: Vec<Formula<'s>>,
}

impl<'s> Program<'s> {
    /// The formula that a field of a fighter starts from. With none, a pool starts full and a maximum at its pool.
    pub(crate) fn start<'a>(&'a self, fighter: &'a Fighter<'s>, field: FieldId) -> Option<&'a Formula<'s>> {
        let is_pool = self.names.fields[field].sort.has_maximum();
        let starts_full =
            is_pool && fighter.starts.get(field + 1).is_some() && self.starts.get(field + 1).is_none();
        fighter.starts.get(field).or(self.starts.get(field).filter(|_| !starts_full))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub(crate) field: FieldId,
    /// The slot of which one buys all of these.
    pub(crate) per: Option<FieldId>,
}

pub(crate) struct Ability<'s> {
    pub(crate) written: &'s scenario::Ability,
    pub(crate) when: Option<Formula<'s>>,
    pub(crate) cost: Vec<(Resource, Formula<'s>)>,
    /// Its index among the program's slots.
    pub(crate) slot: Option<usize>,
    pub(crate) targets: Option<Formula<'s>>,
    pub(crate) draw: Option<Formula<'s>>,
    pub(crate) hits: Option<Formula<'s>>,
    pub(crate) repeats: bool,
    pub(crate) reaches_dying: bool,
    pub(crate) priority: Option<Formula<'s>>,
    pub(crate) delay: Option<Formula<'s>>,
    pub(crate) trigger: Option<(Moment, Watch)>,
    pub(crate) tags: TagSet,
    pub(crate) values: Own<'s>,
    /// `first`, `do`, and `last` if it has one.
    pub(crate) script: Script<'s>,
}

impl<'s> Ability<'s> {
    /// Its formulas that are worked out once, and so have no `b`.
    pub(crate) fn untargeted_formulas(&self) -> impl Iterator<Item = &Formula<'s>> {
        let cost = self.cost.iter().map(|(_, amount)| amount);
        cost.chain([&self.targets, &self.hits, &self.priority, &self.delay].into_iter().flatten())
    }
}

/// What a modifier changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Modified {
    Field(FieldId),
    Value(usize),
}

pub(crate) struct Modifier<'s> {
    pub(crate) of: Modified,
    pub(crate) kind: ModifierKind,
    pub(crate) amount: Formula<'s>,
}

pub(crate) struct Status<'s> {
    pub(crate) written: &'s scenario::Status,
    /// Its `turns` or its `rounds`.
    pub(crate) duration: Option<Formula<'s>>,
    pub(crate) ends_at: Option<Moment>,
    pub(crate) sustained_by: Option<usize>,
    pub(crate) modifiers: Vec<Modifier<'s>>,
    pub(crate) rates: Rates,
    pub(crate) tags: TagSet,
    pub(crate) hooks: Hooks<'s>,
}

/// An entry with all that it inherits.
#[derive(Default)]
pub(crate) struct Fighter<'s> {
    pub(crate) about: &'s str,
    pub(crate) starts: Own<'s>,
    pub(crate) values: Own<'s>,
    pub(crate) abilities: Vec<usize>,
    pub(crate) statuses: Vec<usize>,
    pub(crate) traits: Vec<usize>,
    pub(crate) tactics: Vec<Tactic<'s>>,
    /// For a member, its rules in each of the scenario's sets of tactics, if that has any.
    pub(crate) sets_of_tactics: Vec<Option<Vec<Tactic<'s>>>>,
    pub(crate) tags: TagSet,
    pub(crate) rates: Rates,
    /// Its fields that have a start, each after those that its start reads.
    pub(crate) start_order: Vec<FieldId>,
    /// Whether `rules.order` rolls dice for it.
    pub(crate) order_rolls: bool,
}

impl<'s> Fighter<'s> {
    /// Its own rules, and those that it has in any set.
    pub(crate) fn all_rules(&self) -> impl Iterator<Item = &Tactic<'s>> {
        self.tactics.iter().chain(self.sets_of_tactics.iter().flatten().flatten())
    }
}

pub(crate) struct Tactic<'s> {
    /// The ability's place among the fighter's, or `None` to pass.
    pub(crate) skill: Option<usize>,
    pub(crate) when: Option<Formula<'s>>,
    pub(crate) pick: Option<Formula<'s>>,
    pub(crate) weight: Option<Formula<'s>>,
}

/// One entry of `fights`.
pub(crate) struct Stage<'s> {
    pub(crate) written: Option<&'s scenario::Fight>,
    /// The fight itself, or those of its `one_of`.
    pub(crate) fights: Vec<Fight<'s>>,
}

pub(crate) struct Fight<'s> {
    pub(crate) written: Option<&'s scenario::Fight>,
    pub(crate) enemies: Vec<Enemy>,
    pub(crate) hooks: Hooks<'s>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Enemy {
    pub(crate) entry: usize,
    /// It waits outside the fight until a script makes it appear.
    pub(crate) is_absent: bool,
}
