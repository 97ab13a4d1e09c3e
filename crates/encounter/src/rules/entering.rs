//! Fighters who enter, leave or change into another kind.

use super::eval::{AnyDice, Scope};
use super::pending::Action;
use super::play::{AnyPlay, AnySink, Play};
use super::tactics::Decision;
use crate::arithmetic::{bounded, whole};
use crate::code::{FieldSort, HP};
use crate::event::{Event, MAX_ON_A_SIDE, Side};
use crate::rulebook::{Form, IDENTITY, Identity, Kind, StatusSlot};
use crate::scenario::Turns;

impl<C: AnyDice + ?Sized, S: AnySink + ?Sized> Play<'_, C, S> {
    #[inline]
    pub(super) fn enter(&mut self, identity: Identity, is_absent: bool) {
        let (book, fighter) = (self.book, usize::from(self.state.fighters));
        let kind = &book.kinds[identity.kind()];
        self.state.cells.extend_from_slice(&kind.row);
        *self.cell(fighter, IDENTITY) = identity.0;
        self.roll_starts(fighter, kind);
        self.state.fighters += 1;
        if !book.statuses_in_play.is_empty() || !book.slots.is_empty() {
            self.erased().equip(fighter, kind);
        }
        if is_absent {
            *self.cell(fighter, HP) *= -1;
        } else {
            self.arrive(fighter, kind);
        }
    }

    #[inline]
    fn roll_starts(&mut self, fighter: usize, kind: &Kind) {
        let book = self.book;
        for start in &kind.rolled {
            let rolled = whole(self.eval(&start.formula, &Scope::alone(fighter)));
            let mut number = bounded(rolled, book.fields[start.field].sort.least_start(start.field));
            if start.is_capped {
                number = number.min(book.base(self.state, fighter, start.field + 1));
            }
            let cells =
                start.also_sets.into_iter().chain([start.field]).filter_map(|field| book.fields[field].cell);
            cells.for_each(|cell| *self.cell(fighter, cell) = number);
        }
        kind.forgotten.iter().for_each(|&cell| *self.cell(fighter, cell) = 0);
    }

    #[inline]
    fn arrive(&mut self, fighter: usize, kind: &Kind) {
        self.events
            .emit(Event::Entered { who: self.who(fighter), hp: self.book.cell(self.state, fighter, HP) });
        kind.statuses.iter().for_each(|&status| self.erased().give(fighter, status, 1, None, fighter));
    }
}

impl AnyPlay<'_> {
    fn equip(&mut self, fighter: usize, kind: &Kind) {
        if self.book.sources_per_fighter > 0 {
            let extras = self.state.extras_mut();
            extras.sources.extend(std::iter::repeat_n(fighter as u8, self.book.sources_per_fighter));
            extras.sources_matter = self.book.sources_matter;
        }
        self.put_on_traits(fighter, kind);
        self.ready_slots(fighter);
    }

    /// A pool that was full stays full under a trait that modifies its maximum.
    fn put_on_traits(&mut self, fighter: usize, kind: &Kind) {
        let book = self.book;
        for (rule, cell) in
            kind.traits.iter().map(|&it| &book.statuses[it]).filter_map(|rule| Some((rule, rule.cell?)))
        {
            let is_full = |&pool: &usize| {
                book.base(self.state, fighter, pool) >= book.maximum(self.state, fighter, pool)
            };
            let were_full: Vec<_> = rule.resized_pools.iter().map(is_full).collect();
            *self.cell(fighter, cell) = StatusSlot::TRAIT.0;
            for (&pool, was_full) in rule.resized_pools.iter().zip(were_full) {
                let (held, maximum) =
                    (book.base(self.state, fighter, pool), book.maximum(self.state, fighter, pool));
                let now = if was_full { maximum } else { held.min(maximum) };
                book.fields[pool].cell.iter().for_each(|&cell| *self.cell(fighter, cell) = now);
            }
        }
    }

    /// The identity of one more fighter of this entry on a side.
    fn next_identity(&self, entry: usize, side: Side) -> Option<Identity> {
        let (book, kind) = (self.book, *self.book.kind_of.get(&Form { entry, side })?);
        let namesakes = book
            .places(self.state, side)
            .map(|it| book.identity(self.state, it))
            .filter(|it| it.kind() == kind);
        let highest = namesakes.map(|identity| identity.number().max(1)).max();
        Some(Identity::new(kind, highest.map_or(0, |number| number.saturating_add(1).into())))
    }

    pub(super) fn summon(&mut self, entry: usize) {
        let has_room = self.book.places(self.state, Side::Enemies).len() < MAX_ON_A_SIDE;
        self.next_identity(entry, Side::Enemies)
            .filter(|_| has_room)
            .into_iter()
            .for_each(|it| self.enter(it, false));
    }

    /// Brings in the first absent enemy of this entry.
    pub(super) fn appear(&mut self, entry: usize) {
        let book = self.book;
        let is_waiting =
            |&it: &usize| book.is_absent(self.state, it) && book.kind(self.state, it).form.entry == entry;
        if let Some(enemy) = book.places(self.state, Side::Enemies).find(is_waiting) {
            self.bring_in(enemy);
        }
    }

    pub(super) fn bring_in(&mut self, fighter: usize) {
        if self.book.is_absent(self.state, fighter) {
            *self.cell(fighter, HP) *= -1;
            self.arrive(fighter, self.book.kind(self.state, fighter));
        }
    }

    pub(super) fn flee(&mut self, fighter: usize) {
        if self.book.stands(self.state, fighter) {
            *self.cell(fighter, HP) *= -1;
            self.notes.note_fall(fighter);
            self.events.emit(Event::Fled { who: self.who(fighter) });
        }
    }

    /// It takes along its pools as far as they fit, its slots, its gauge and its statuses, but not its traits.
    pub(super) fn transform(&mut self, fighter: usize, entry: usize) {
        let (book, was) = (self.book, self.who(fighter));
        let is_itself =
            book.party.get(fighter).filter(|member| book.kinds[member.kind()].form.entry == entry);
        let identity = is_itself.copied().or_else(|| self.next_identity(entry, was.side));
        let Some(identity) = identity.filter(|it| it.kind() != was.kind) else {
            return;
        };
        let (kind, row) = (&book.kinds[identity.kind()], book.row(fighter)..book.row(fighter + 1));
        let old = self.state.cells[row.clone()].to_vec();
        self.state.cells[row].copy_from_slice(&kind.row);
        *self.cell(fighter, IDENTITY) = identity.0;
        self.roll_starts(fighter, kind);
        let statuses =
            (book.first_status_cell..book.stride).filter(|&cell| !StatusSlot(old[cell]).is_trait());
        let gauges = book.gauge.iter().flat_map(|gauge| [gauge.cell, gauge.turn_cell]);
        statuses
            .chain(gauges)
            .chain(book.slots.iter().map(|slot| slot.cell))
            .for_each(|it| *self.cell(fighter, it) = old[it]);
        self.put_on_traits(fighter, kind);
        for (pool, field) in book.fields.iter().enumerate().filter(|(_, field)| field.sort == FieldSort::Pool)
        {
            let maximum = book.maximum(self.state, fighter, pool);
            field
                .cell
                .iter()
                .for_each(|&cell| *self.cell(fighter, cell) = old[cell].clamp(-maximum, maximum));
        }
        self.events.emit(Event::Transformed { who: was, into: self.who(fighter) });
        if was.side == Side::Enemies && book.turns == Turns::Plan {
            self.plan_anew(fighter);
        }
    }

    /// Replaces each plan of an enemy by what its tactics choose now.
    fn plan_anew(&mut self, enemy: usize) {
        let (book, count) = (self.book, self.state.plans_of(enemy).count());
        self.drop_plans(enemy);
        self.refill_slots(enemy);
        for _ in 0..count {
            let decision = book.can_act(self.state, enemy).then(|| book.decide(self.state, enemy, self.dice));
            if let Some(Decision::Use { skill, target }) = decision {
                let skill = book.kind(self.state, enemy).skills.start + skill;
                let mut plan = Action { user: enemy as u8, skill, targets: target.into_iter().collect() };
                let scope = book.scope(enemy, &book.skills[skill]);
                for _ in plan.targets.len()..book.targets_to_choose(self.state, enemy, &book.skills[skill]) {
                    plan.targets.extend(book.next_target(self.state, &plan, &scope, self.dice));
                }
                self.state.extras_mut().plans.push(plan);
            }
        }
        self.empty_slots(enemy);
    }
}
