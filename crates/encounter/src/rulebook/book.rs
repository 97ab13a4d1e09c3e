//! The rulebook itself, and its lists.

use super::bytecode::{Script, ScriptId};
use super::cells::Identity;
use super::kind::{Form, Kind, Skill};
use crate::code::{Block, Expr, FieldId, FieldSort, Hook, ModifierKind, Moment, Overrides, Tag, TagSet};
use crate::event::Side;
use crate::scenario::{Reorder, Rounding, Turns};
use rpg_core::front::Omission;
use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

/// A state is a flat list of cells: the shared numbers that can change, then a row for each fighter. A row holds `hp`,
/// the identity, the fields that can change, the counters of uses and cooldowns, and last the statuses.
#[derive(Clone, Debug)]
pub(crate) struct Rulebook {
    pub(crate) stamp: Stamp,
    pub(crate) about: String,
    pub(crate) victory: String,
    pub(crate) defeat: String,
    pub(crate) left_out: Vec<Omission>,
    /// The scenario has more fights, which are apart from the one that is played.
    pub(crate) has_other_fights: bool,
    pub(crate) max_rounds: u32,
    pub(crate) turns: Turns,
    pub(crate) reorder: Reorder,
    pub(crate) may_pass: bool,
    /// Whether members are asked to react. In a planned round that would show them the enemies' plans.
    pub(crate) asks_members: bool,
    /// In a draw of tactics, only what a weight has above the highest less this counts.
    pub(crate) weights_within: Option<u32>,
    pub(crate) stat_rounding: Rounding,
    /// The `turns` of statuses count down at a hook of the scenario's choice.
    pub(crate) has_own_countdown: bool,
    pub(crate) gauge: Option<Gauge>,
    /// A turn is one action and nothing else: no plan, slot, status, cooldown or hook has a part in it.
    pub(crate) has_bare_turns: bool,
    pub(crate) order_rolls: bool,
    /// Whether the dice of the order can be one joint roll.
    pub(crate) order_is_joint: bool,

    pub(crate) party: Vec<Identity>,
    pub(crate) max_fighters: usize,
    /// How many cells come before the first fighter's row.
    pub(crate) shared_cells: usize,
    pub(crate) round_counter: Option<RoundCounter>,
    pub(crate) first_status_cell: usize,
    /// How many cells a row has.
    pub(crate) stride: usize,
    /// How many statuses of each fighter have their source kept.
    pub(crate) sources_per_fighter: usize,
    /// Whether a source affects play, or only who is credited.
    pub(crate) sources_matter: bool,
    /// By side: whether a script can still reach one who has fallen.
    pub(crate) reaches_fallen: [bool; 2],
    /// Whether anyone can flee, or wait outside a fight.
    pub(crate) has_absences: bool,
    /// Whether someone who had no place in the order can come to stand.
    pub(crate) has_latecomers: bool,
    pub(crate) changes_kinds: bool,

    pub(crate) fields: Vec<Field>,
    pub(crate) slots: Vec<Slot>,
    pub(crate) shared: Vec<Shared>,
    pub(crate) values: Vec<Value>,
    pub(crate) abilities: Vec<Ability>,
    pub(crate) statuses: Vec<Status>,
    /// The statuses that anyone can get. The next four lists are parts of it.
    pub(crate) statuses_in_play: Vec<usize>,
    pub(crate) statuses_that_skip: Vec<usize>,
    pub(crate) statuses_of_the_dying: Vec<usize>,
    pub(crate) statuses_with_rates: Vec<usize>,
    /// Those that end with their source, or with a status of their source.
    pub(crate) statuses_bound_to_source: Vec<usize>,
    /// By the index of a [`Moment`].
    pub(crate) listeners: Vec<Listeners>,
    /// A bit for each [`Hook`] that anything listens to.
    pub(crate) heard: u16,
    pub(crate) triggers: Vec<String>,
    /// The names of the scenario's sets of tactics.
    pub(crate) sets_of_tactics: Vec<String>,
    pub(crate) outcomes: Vec<(String, Arc<Expr>)>,
    /// The members first.
    pub(crate) kinds: Vec<Kind>,
    pub(crate) kind_of: BTreeMap<Form, usize>,
    pub(crate) skills: Vec<Skill>,
    pub(crate) scripts: Vec<Script>,
    /// The fights of the run in their order, with their repeats.
    pub(crate) stages: Vec<Stage>,
    /// All that those can turn out to be.
    pub(crate) fights: Vec<Fight>,
    /// All that `say` can say.
    pub(crate) lines: Vec<String>,
    pub(crate) tags: Vec<String>,
    pub(crate) tag_sets: Vec<Vec<Tag>>,
}

impl Rulebook {
    #[inline]
    pub(crate) fn hears(&self, hook: Hook) -> bool {
        self.heard >> hook as u16 & 1 == 1
    }

    #[inline]
    pub(crate) fn skills_of(&self, kind: &Kind) -> &[Skill] {
        &self.skills[kind.skills.clone()]
    }

    pub(crate) fn skills_of_side(&self, side: Side) -> impl Iterator<Item = &Skill> {
        self.kinds.iter().filter(move |kind| kind.form.side == side).flat_map(|kind| self.skills_of(kind))
    }

    pub(crate) fn tags_in(&self, set: TagSet) -> &[Tag] {
        self.tag_sets.get(set.0 as usize).map_or(&[], Vec::as_slice)
    }
}

/// Tells one rulebook from all others. Only play changes a state, so one that was valid for it once always is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stamp(NonZeroU32);

impl Stamp {
    pub(crate) fn new() -> Self {
        static MADE: AtomicU32 = AtomicU32::new(0);
        Self(NonZeroU32::MIN.saturating_add(MADE.fetch_add(1, Ordering::Relaxed)))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Gauge {
    /// What it holds when it is full.
    pub(crate) size: i32,
    pub(crate) field: FieldId,
    pub(crate) cell: usize,
    /// Holds 1 once the fighter has had a turn in this round.
    pub(crate) turn_cell: usize,
}

/// Counts the rounds of a fight only as far as formulas can tell them apart.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RoundCounter {
    pub(crate) cell: usize,
    /// After this round the count goes back by `period - 1`.
    pub(crate) last: i32,
    pub(crate) period: i32,
}

/// A number that every fighter has.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub(crate) name: String,
    /// The name as players read it.
    pub(crate) label: String,
    pub(crate) sort: FieldSort,
    /// Its place in a row. Without one it stays at each kind's start.
    pub(crate) cell: Option<usize>,
    /// By side: whether a statement or a cost in play names it to change it.
    pub(crate) is_written: [bool; 2],
    pub(crate) is_hidden: bool,
    pub(crate) modifiers: Vec<Modifier>,
    pub(crate) bounds: Option<RangeInclusive<f64>>,
    /// What it reads as, if that is always the same for everyone.
    pub(crate) common: Option<i32>,
}

#[derive(Clone, Debug)]
pub(crate) struct Value {
    pub(crate) name: String,
    pub(crate) default: Arc<Expr>,
    /// Its number before modifiers, if that is the same for every fighter and ability.
    pub(crate) common: Option<f64>,
    pub(crate) is_hidden: bool,
    pub(crate) modifiers: Vec<Modifier>,
}

#[derive(Clone, Debug)]
pub(crate) struct Modifier {
    pub(crate) status: usize,
    /// That status's place in a row.
    pub(crate) cell: usize,
    pub(crate) kind: ModifierKind,
    pub(crate) amount: Arc<Expr>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub(crate) field: FieldId,
    pub(crate) cell: usize,
    /// The cell of the slot of which one buys all of these.
    pub(crate) per: Option<usize>,
    /// A reaction takes it, so it lasts between turns.
    pub(crate) is_kept: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Shared {
    pub(crate) name: String,
    /// The name as players read it.
    pub(crate) label: String,
    pub(crate) start: i32,
    /// Without one it never changes.
    pub(crate) cell: Option<usize>,
    pub(crate) is_hidden: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Ability {
    pub(crate) name: String,
    pub(crate) about: String,
    /// Its `when` before it was optimised, to be put into words.
    pub(crate) condition: Option<Arc<Expr>>,
    pub(crate) uses: Option<u32>,
    pub(crate) cooldown: Option<u32>,
    pub(crate) tags: TagSet,
    pub(crate) values: Overrides,
    /// The skill of those who are forced to use it, if any are.
    pub(crate) forced_skill: Option<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Status {
    pub(crate) name: String,
    pub(crate) about: String,
    /// Its place in a row, if anyone can get it.
    pub(crate) cell: Option<usize>,
    /// Its place among a fighter's sources, if its source is kept.
    pub(crate) source_place: Option<usize>,
    pub(crate) duration: Option<Arc<Expr>>,
    pub(crate) counts_rounds: bool,
    /// Once it has run out, it waits for a hook to end it.
    pub(crate) lingers: bool,
    pub(crate) keeps_time: bool,
    pub(crate) min_stacks: i32,
    pub(crate) max_stacks: i32,
    pub(crate) ignores_repeats: bool,
    pub(crate) skips_turn: bool,
    pub(crate) is_dying: bool,
    pub(crate) is_hidden: bool,
    pub(crate) ends_with_source: bool,
    pub(crate) sustained_by: Option<usize>,
    /// The pools whose maximum it modifies.
    pub(crate) resized_pools: Vec<FieldId>,
    pub(crate) tags: TagSet,
    pub(crate) rates: Vec<(Tag, f64)>,
    pub(crate) hooks: Vec<(Moment, ScriptId)>,
    /// Their scripts before they were optimised, to be put into words.
    pub(crate) written_hooks: Vec<(Moment, Arc<Block>)>,
}

/// What listens at one moment, beside the fight.
#[derive(Clone, Debug, Default)]
pub(crate) struct Listeners {
    pub(crate) rules: Option<ScriptId>,
    pub(crate) statuses: Vec<StatusListener>,
    pub(crate) has_reactions: bool,
    /// The rules, a fight or a reaction listens, so it fires whatever statuses there are.
    pub(crate) is_general: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct StatusListener {
    pub(crate) status: usize,
    pub(crate) cell: usize,
    pub(crate) script: Option<ScriptId>,
    /// The status counts down at this moment.
    pub(crate) counts_down: bool,
    /// It ends at this moment, if it has run out.
    pub(crate) ends: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Stage {
    pub(crate) name: String,
    /// The fight itself, or those that it is drawn from, by these weights.
    pub(crate) fights: Range<usize>,
    pub(crate) weights: Vec<u32>,
    pub(crate) has_enemies: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Fight {
    /// Only one that is drawn has a name of its own.
    pub(crate) name: Option<String>,
    pub(crate) about: String,
    pub(crate) victory: String,
    pub(crate) defeat: String,
    pub(crate) enemies: Vec<Entrant>,
    pub(crate) hooks: Vec<(Moment, ScriptId)>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entrant {
    pub(crate) identity: Identity,
    pub(crate) is_absent: bool,
}
