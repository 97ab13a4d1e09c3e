//! What a player is told of each fighter's pools and statuses.

use super::log::word_stacks;
use crate::code::{FieldId, FieldSort, HP};
use crate::event::Side;
use crate::rulebook::Rulebook;
use crate::rules::State;
use rpg_core::front::{Text, Tone};
use std::fmt;

pub(super) struct Pool<'a> {
    pub(super) field: FieldId,
    pub(super) name: &'a str,
    pub(super) value: i32,
    /// A rolled maximum that nothing reads is not kept.
    pub(super) maximum: Option<i32>,
}

impl fmt::Display for Pool<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.maximum {
            Some(maximum) => write!(f, "{}/{maximum} {}", self.value, self.name),
            None => write!(f, "{} {}", self.value, self.name),
        }
    }
}

impl Rulebook {
    /// A pool, a maximum or a stat before modifiers, if the state knows it.
    fn known(&self, state: &State, fighter: usize, field: FieldId) -> Option<i32> {
        let kind = self.kind(state, fighter);
        let is_wiped = self.cell(state, fighter, HP) == 0 && !self.reaches_fallen[kind.form.side as usize];
        match self.fields[field].cell {
            Some(cell) if field != HP && (is_wiped || kind.forgotten.contains(&cell)) => kind.fixed[field],
            Some(_) => Some(self.base(state, fighter, field)),
            None => kind.starts[field],
        }
    }

    /// The fields of one sort that are not hidden, and that the state knows of a fighter.
    pub(super) fn shown_fields(
        &self,
        state: &State,
        fighter: usize,
        sort: FieldSort,
    ) -> impl Iterator<Item = FieldId> {
        let is_shown =
            move |&field: &FieldId| self.fields[field].sort == sort && !self.fields[field].is_hidden;
        (0..self.fields.len())
            .filter(is_shown)
            .filter(move |&field| self.known(state, fighter, field).is_some())
    }

    /// `hp`, and the other pools that the fighter has any of.
    pub(super) fn pools(&self, state: &State, fighter: usize) -> impl Iterator<Item = Pool<'_>> {
        self.shown_fields(state, fighter, FieldSort::Pool).filter_map(move |field| {
            let modified = |base| {
                if self.takes_part(state, fighter) { self.maximum(state, fighter, field) } else { base }
            };
            let (value, maximum) =
                (self.known(state, fighter, field)?, self.known(state, fighter, field + 1).map(modified));
            (field == HP || maximum != Some(0)).then_some(Pool {
                field,
                name: &self.fields[field].label,
                value,
                maximum,
            })
        })
    }

    /// The statuses that come and go, and what it is casting.
    pub(super) fn marks(&self, state: &State, fighter: usize) -> impl Iterator<Item = String> {
        let passing = self
            .statuses_of(state, fighter)
            .filter(|(it, slot)| !slot.is_trait() && !self.statuses[*it].is_hidden);
        let statuses = passing.map(|(status, slot)| {
            let turns = if slot.turns() > 0 {
                format!(" {}", self.word_span(status, slot.turns()))
            } else {
                String::new()
            };
            format!("{}{}{turns}", self.statuses[status].name, word_stacks(slot.stacks()))
        });
        let verb = if self.gauge.is_some() {
            Some("casting")
        } else {
            (self.side(fighter) == Side::Party).then_some("plans")
        };
        let plans = state.plans_of(fighter).map(|plan| &self.abilities[self.skills[plan.skill].ability].name);
        statuses.chain(plans.filter_map(move |name| Some(format!("{} {name}", verb?))))
    }

    /// The shared numbers that can change.
    pub(super) fn stores(&self, state: &State) -> impl Iterator<Item = String> {
        let shown = self.shared.iter().filter(|shared| !shared.is_hidden);
        shown.filter_map(|shared| Some(format!("{} {}", shared.label, state.cells[shared.cell?])))
    }

    /// A fighter's pools and statuses in a few words.
    pub(super) fn condition(&self, state: &State, fighter: usize) -> String {
        let pools = self.pools(state, fighter).map(|pool| pool.to_string());
        pools.chain(self.marks(state, fighter)).collect::<Vec<_>>().join(", ")
    }

    /// A name, and its condition in brackets.
    pub(super) fn brief(&self, state: &State, fighter: usize) -> String {
        match (self.name_at(state, fighter), self.condition(state, fighter)) {
            (name, condition) if condition.is_empty() => name,
            (name, condition) => format!("{name} ({condition})"),
        }
    }

    /// A line for each side, of those who stand or lie dying.
    pub(super) fn word_standings(&self, state: &State, text: &mut Text) {
        for (side, title) in [(Side::Party, "Party"), (Side::Enemies, "Enemies")] {
            let present = self.places(state, side).filter(|&fighter| self.takes_part(state, fighter));
            let mut briefs: Vec<_> = present.map(|fighter| self.brief(state, fighter)).collect();
            if side == Side::Party && !briefs.is_empty() {
                briefs.extend(self.stores(state));
            }
            if !briefs.is_empty() {
                text.say(Tone::Faint, format_args!("{title}: {}", briefs.join(", ")));
            }
        }
    }
}
