//! Turns by gauges, and abilities that take time.

use super::eval::Scope;
use super::pending::{Action, Job};
use super::play::{AnyPlay, Flow};
use super::state::{NOBODY, State};
use crate::arithmetic::{BILLION, bounded, whole};
use crate::event::Event;
use crate::rulebook::{Gauge, Rulebook};

/// A fighter's gauge, and what a tick adds to it.
#[derive(Clone, Copy)]
struct Filling {
    fighter: usize,
    lacks: i64,
    speed: i64,
}

impl Rulebook {
    /// Lets ticks pass until a gauge is full, and gives the one who got there first. `None` if all stand still.
    pub(crate) fn fill_gauges(&self, state: &mut State, gauge: Gauge) -> Option<usize> {
        let filling = |fighter| {
            let speed = self.kind(state, fighter).speed.as_ref();
            let speed =
                bounded(whole(speed.map_or(0.0, |it| self.judge(it, state, &Scope::alone(fighter)))), 0);
            let lacks = i64::from(gauge.size) - i64::from(self.cell(state, fighter, gauge.cell));
            Filling { fighter, lacks, speed: speed.into() }
        };
        let all: Vec<_> =
            (0..state.fighters.into()).filter(|&it| self.takes_part(state, it)).map(filling).collect();
        let sooner = |left: &&Filling, right: &&Filling| {
            (left.lacks * right.speed.max(1)).cmp(&(right.lacks * left.speed.max(1)))
        };
        let first = all.iter().filter(|it| it.speed > 0 || it.lacks <= 0).min_by(sooner)?;
        let ticks = first.lacks.max(0).unsigned_abs().div_ceil(first.speed.max(1).unsigned_abs()) as i64;
        for Filling { fighter, speed, .. } in &all {
            let cell = &mut state.cells[self.row(*fighter) + gauge.cell];
            *cell = bounded(i64::from(*cell) + ticks * speed, -BILLION);
        }
        Some(first.fighter)
    }
}

impl AnyPlay<'_> {
    /// Each gauge starts a fight at `rules.order`.
    pub(super) fn give_head_starts(&mut self) {
        let book = self.book;
        for (fighter, gauge) in
            (0..self.state.fighters.into()).filter_map(|fighter| Some((fighter, book.gauge?)))
        {
            let order = book.takes_part(self.state, fighter).then(|| &book.kind(self.state, fighter).order);
            let start = order.map_or(0.0, |order| self.eval(order, &Scope::alone(fighter)));
            *self.cell(fighter, gauge.cell) = bounded(whole(start), -BILLION);
        }
        self.begin_round();
    }

    /// The round ends where someone would have a second turn in it.
    pub(super) fn queue_next_full(&mut self) {
        let Some(gauge) = self.book.gauge else { return };
        let Some(fighter) = self.book.fill_gauges(self.state, gauge) else { return };
        let is_casting = self.state.plans_of(fighter).next().is_some();
        if is_casting || std::mem::replace(self.cell(fighter, gauge.turn_cell), 1) == 0 {
            *self.cell(fighter, gauge.cell) -= gauge.size;
            self.push(Job::FillGauges, NOBODY);
            self.push(if is_casting { Job::Cast } else { Job::Turn }, fighter as u8);
        }
    }

    /// False if the action takes no time. Otherwise the user's gauge lacks its `delay`, and it takes effect once full.
    pub(super) fn begin_casting(&mut self, action: &Action) -> bool {
        let (book, user, skill) = (self.book, usize::from(action.user), &self.book.skills[action.skill]);
        let delay =
            skill.delay.as_ref().map(|delay| whole(book.judge(delay, self.state, &book.scope(user, skill))));
        let (Some(gauge), Some(delay @ 1..)) = (book.gauge, delay) else { return false };
        let cell = self.cell(user, gauge.cell);
        *cell = bounded(i64::from(*cell) + i64::from(gauge.size) - delay, -BILLION);
        self.events.emit(Event::Casting { who: self.who(user), ability: skill.ability });
        self.state.extras_mut().plans.push(action.clone());
        true
    }

    pub(super) fn finish_casting(&mut self, fighter: usize) -> Flow {
        let done = self.take_plan(fighter).map_or(Ok(()), |plan| self.perform_as_planned(plan));
        self.notes.again = false;
        done
    }
}
