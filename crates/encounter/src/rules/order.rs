//! Rounds, and who acts when in them.

use super::eval::{AnyDice, Scope};
use super::pending::{Job, Places, Task};
use super::play::{AnyPlay, AnySink, Play};
use super::state::{NOBODY, State};
use crate::code::{Expr, Hook};
use crate::event::{Event, MAX_ON_A_SIDE};
use crate::rulebook::{Rulebook, Skill};
use crate::scenario::{Reorder, Turns};
use rpg_core::Chance;

/// An order of up to this many fits the result of a joint roll.
const FEW: usize = size_of::<u64>();
const SOME: usize = 16;
const ALL: usize = 2 * MAX_ON_A_SIDE;

impl<C: AnyDice + ?Sized, S: AnySink + ?Sized> Play<'_, C, S> {
    pub(super) fn order(&mut self) {
        match self.book.turns {
            Turns::Order => self.queue_ordered_round(),
            Turns::Plan => self.erased().queue_planned_turns(),
            Turns::Gauge => return self.erased().give_head_starts(),
        }
        self.events.emit(Event::Ordered);
    }

    fn queue_ordered_round(&mut self) {
        let order = self.book.roll_order(self.state, self.dice);
        let tasks = |job| order.iter().rev().map(move |&fighter| Task { job, fighter });
        if self.book.reorder == Reorder::Fight {
            self.state.queue.extend(tasks(Job::Seat));
        }
        self.push(Job::FinishRound, NOBODY);
        self.state.queue.extend(tasks(Job::Turn));
        self.queue_start_of_round();
    }

    #[inline]
    fn queue_start_of_round(&mut self) {
        if self.book.hears(Hook::StartRound) {
            self.erased().queue_hook(Job::StartRoundHook);
        }
    }

    pub(super) fn close_round(&mut self) {
        let book = self.book;
        self.notes.is_round_over = true;
        self.events.emit(Event::RoundEnded { fight: self.state.stage.into() });
        if let Some(counter) = book.round_counter {
            let round = &mut self.state.cells[counter.cell];
            *round += if *round < counter.last { 1 } else { 1 - counter.period };
        }
        match (book.turns, book.reorder) {
            (Turns::Plan | Turns::Gauge, _) => self.push(Job::BeginRound, NOBODY),
            (_, Reorder::Round) if book.order_rolls => self.push(Job::Order, NOBODY),
            (_, Reorder::Round) => self.queue_ordered_round(),
            (_, Reorder::Fight) => self.queue_seated_round(),
        }
    }

    /// The queue holds only the seats now.
    fn queue_seated_round(&mut self) {
        if self.book.has_latecomers {
            self.erased().seat_latecomers();
        }
        let seats = self.state.queue.len();
        self.push(Job::FinishRound, NOBODY);
        (0..seats).for_each(|seat| self.push(Job::Turn, self.state.queue[seat].fighter));
        self.queue_start_of_round();
    }
}

impl AnyPlay<'_> {
    fn seat_latecomers(&mut self) {
        for fighter in 0..self.state.fighters {
            let seat = Task { job: Job::Seat, fighter };
            if self.book.takes_part(self.state, fighter.into()) && !self.state.queue.contains(&seat) {
                self.state.queue.insert(0, seat);
            }
        }
    }

    /// The members plan before the enemies do, and the order comes last, so no state holds what they may not know.
    pub(super) fn begin_round(&mut self) {
        self.events.emit(Event::RoundBegan);
        self.push(Job::FinishRound, NOBODY);
        if let Some(gauge) = self.book.gauge {
            (0..self.state.fighters).for_each(|fighter| *self.cell(fighter.into(), gauge.turn_cell) = 0);
            self.push(Job::FillGauges, NOBODY);
        } else {
            self.push(Job::Order, NOBODY);
            self.queue_for_everyone(Job::Plan);
        }
        self.queue_start_of_round();
    }

    fn queue_planned_turns(&mut self) {
        let (book, state) = (self.book, &*self.state);
        let mut order = book.roll_order(state, self.dice);
        let priority = |&fighter: &u8| book.lowest_priority(state, fighter.into()).unwrap_or(0.0);
        order.sort_by(|left, right| priority(right).total_cmp(&priority(left)));
        order.into_iter().rev().for_each(|fighter| self.push(Job::Turn, fighter));
    }

    fn queue_for_everyone(&mut self, job: Job) {
        for fighter in (0..self.state.fighters).rev() {
            if self.book.takes_part(self.state, fighter.into()) {
                self.push(job, fighter);
            }
        }
    }

    /// For the rules and the fight first, and then for each fighter.
    pub(super) fn queue_hook(&mut self, job: Job) {
        self.queue_for_everyone(job);
        self.push(job, NOBODY);
    }
}

impl Rulebook {
    /// The skills that a fighter plans, each with its priority.
    fn planned(&self, state: &State, fighter: usize) -> impl Iterator<Item = (&Skill, f64)> {
        state.plans_of(fighter).map(|plan| &self.skills[plan.skill]).map(move |skill| {
            let judge = |priority: &Expr| self.judge(priority, state, &self.scope(fighter, skill)) + 0.0;
            (skill, skill.priority.as_deref().map_or(0.0, judge))
        })
    }

    fn lowest_priority(&self, state: &State, fighter: usize) -> Option<f64> {
        self.planned(state, fighter).map(|(_, priority)| priority).reduce(f64::min)
    }

    /// Visits `rules.order` for a fighter: once with the values of each ability that it plans at its lowest priority.
    #[inline]
    fn each_order(&self, state: &State, fighter: usize, mut visit: impl FnMut(&Expr, &Scope<'_>)) {
        let Some(lowest) =
            (self.turns == Turns::Plan).then(|| self.lowest_priority(state, fighter)).flatten()
        else {
            return visit(&self.kind(state, fighter).order, &Scope::alone(fighter));
        };
        for (skill, _) in self.planned(state, fighter).filter(|(_, priority)| *priority == lowest) {
            skill.order.iter().for_each(|order| visit(order, &self.scope(fighter, skill)));
        }
    }

    /// All who have turns, the highest first.
    fn roll_order<C: AnyDice + ?Sized>(&self, state: &State, dice: &mut C) -> Places {
        let mut fighters: Places =
            (0..state.fighters).filter(|&it| self.takes_part(state, it.into())).collect();
        let count = fighters.len();
        if count <= SOME && !(self.order_is_joint && count <= FEW) {
            let order: [_; SOME] = self.rank(state, &fighters, dice);
            fighters.copy_from_slice(&order[..count]);
        } else if count > SOME {
            let order: [_; ALL] = self.rank(state, &fighters, dice.erased());
            fighters.copy_from_slice(&order[..count]);
        } else {
            let key = |key: &mut Vec<u64>| self.list_order_inputs(state, &fighters, key);
            let mut rolls = |dice: &mut dyn Chance| u64::from_le_bytes(self.rank(state, &fighters, dice));
            let order = dice.roll_jointly(&key, &mut rolls).to_le_bytes();
            fighters.copy_from_slice(&order[..count]);
        }
        fighters
    }

    /// A rank sort, which is stable and has no branch to guess wrong.
    fn rank<const N: usize>(
        &self,
        state: &State,
        fighters: &[u8],
        dice: &mut (impl AnyDice + ?Sized),
    ) -> [u8; N] {
        let (mut speeds, mut order) = ([0.0; N], [0; N]);
        for (speed, &fighter) in speeds.iter_mut().zip(fighters) {
            *speed = f64::MAX;
            self.each_order(state, fighter.into(), |order, scope| {
                *speed = speed.min(self.eval(order, state, scope, dice))
            });
        }
        let speeds = &speeds[..fighters.len()];
        for (index, &speed) in speeds.iter().enumerate() {
            let (earlier, later) = speeds.split_at(index);
            let ahead = earlier.iter().filter(|&&theirs| theirs >= speed).count()
                + later.iter().filter(|&&theirs| theirs > speed).count();
            order[ahead] = fighters[index];
        }
        order
    }

    /// The key of the joint roll. Those of formulas start with their number, which is never 0.
    fn list_order_inputs(&self, state: &State, fighters: &[u8], key: &mut Vec<u64>) {
        key.push(0);
        for &fighter in fighters {
            self.each_order(state, fighter.into(), |formula, scope| {
                let (kind, ability) =
                    (self.identity(state, fighter.into()).kind(), scope.ability.map_or(0, |it| it + 1));
                key.push((ability as u64) << 40 | (kind as u64) << 8 | u64::from(fighter));
                self.list_inputs(formula, state, scope, key);
            });
        }
    }
}
