//! Runs scripts, and makes the changes that they ask for.

use super::eval::Frame;
use super::{Borne, FieldSort, IDENTITY, Identity, MOST_ON_A_SIDE, Play};
use crate::arithmetic::{BILLION, Binary, MOST_REPEATS, bounded, count, whole};
use crate::code::{Expr, FieldId, HP, MOST_TOLD, Op, Program};
use crate::syntax::Assignment;
use crate::{Cause, Event, Side, Who};
use rpg_core::{Chance, Sink};

/// A script with more variables than this keeps them on the heap.
const VARIABLES_ON_THE_STACK: usize = 32;

#[inline(always)]
pub(super) fn with_variables(count: usize, run: impl FnOnce(&mut [f64])) {
    let (mut few, mut some, mut many);
    run(if count <= 4 {
        few = [0.0; 4];
        &mut few
    } else if count <= VARIABLES_ON_THE_STACK {
        some = [0.0; VARIABLES_ON_THE_STACK];
        &mut some
    } else {
        many = vec![0.0; count];
        &mut many
    });
}

impl<C: Chance, S: Sink<Event>> Play<'_, C, S> {
    #[inline(always)]
    pub(super) fn who(&self, fighter: usize) -> Who {
        self.game.who(self.state, fighter)
    }

    #[inline(always)]
    pub(super) fn cell(&mut self, fighter: usize, cell: usize) -> &mut i32 {
        &mut self.state.cells[self.game.row(fighter) + cell]
    }

    #[inline(always)]
    pub(super) fn eval(&mut self, expr: &Expr, frame: &Frame<'_>) -> f64 {
        self.game.eval(expr, self.state, &frame.scope(), self.chance)
    }

    /// Runs a script of a status or a fight. `amount` is for `on_hurt`, whose first variable it is.
    #[inline(never)]
    pub(super) fn run_hook(
        &mut self,
        hook: &Program,
        [actor, target]: [usize; 2],
        cause: Cause,
        amount: f64,
    ) {
        with_variables(hook.variables, |variables| {
            variables[0] = amount;
            self.run(&hook.block, &mut Frame { actor, target, ability: None, variables }, cause);
        });
    }

    pub(super) fn run(&mut self, block: &[Op], frame: &mut Frame<'_>, cause: Cause) {
        let mut ops = block.iter();
        while let Some(op) = ops.next() {
            match op {
                Op::Let(slot, value) => frame.variables[*slot] = self.eval(value, frame),
                Op::Field(role, field, how, value) => {
                    let amount = whole(self.eval(value, frame));
                    self.change(frame.fighter(*role), *field, *how, amount, frame.actor, cause);
                }
                Op::If(branches, otherwise) => {
                    let taken = branches.iter().find(|(condition, _)| self.eval(condition, frame) != 0.0);
                    let block = taken.map_or(otherwise, |(_, block)| block);
                    // A last `if` needs no call.
                    if ops.len() == 0 { ops = block.iter() } else { self.run(block, frame, cause) }
                }
                // It is always the last of its block.
                Op::Switch(widths, cases) => ops = cases[self.chance.roll_bands(widths)].iter(),
                Op::Say(line, told) => {
                    let mut numbers = [0; MOST_TOLD];
                    for (number, variable) in numbers.iter_mut().zip(told) {
                        *number = bounded(whole(self.eval(variable, frame)), -BILLION);
                    }
                    let (a, b) = (self.who(frame.actor), self.who(frame.target));
                    self.events.emit(Event::Said { line: *line, a, b, numbers });
                }
                _ => self.run_rest(op, frame, cause),
            }
        }
    }

    /// Kept apart, so that the commonest statements need only a small stack frame.
    #[inline(never)]
    fn run_rest(&mut self, op: &Op, frame: &mut Frame<'_>, cause: Cause) {
        match op {
            Op::Variable(slot, how, value) => {
                let (value, variable) = (self.eval(value, frame), &mut frame.variables[*slot]);
                *variable = match how {
                    Assignment::Set => value,
                    Assignment::Add => Binary::Add.apply(*variable, value),
                    Assignment::Subtract => Binary::Subtract.apply(*variable, value),
                };
            }
            Op::Shared(shared, how, value) => {
                let amount = whole(self.eval(value, frame));
                self.change_shared(*shared, *how, amount, cause);
            }
            Op::Repeat(times, body) => {
                (0..count(self.eval(times, frame), MOST_REPEATS)).for_each(|_| self.run(body, frame, cause));
            }
            Op::Give(role, status) => self.give(frame.fighter(*role), *status),
            Op::Cure(role, status) => self.cure(frame.fighter(*role), *status),
            Op::Summon(enemy) => self.summon(self.game.summons[enemy]),
            Op::Again => self.again = true,
            _ => self.run(std::slice::from_ref(op), frame, cause),
        }
    }

    pub(super) fn change_shared(&mut self, shared: usize, how: Assignment, amount: i64, cause: Cause) {
        let Some(cell) = self.game.shared[shared].cell else { return };
        let before = self.state.cells[cell];
        let now = bounded(i64::from(before) + difference(before, how, amount), -BILLION);
        self.state.cells[cell] = now;
        if now != before {
            self.events.emit(Event::SharedChanged { shared, change: now - before, now, cause });
        }
    }

    pub(super) fn change(
        &mut self,
        fighter: usize,
        field: FieldId,
        how: Assignment,
        amount: i64,
        by: usize,
        cause: Cause,
    ) {
        let rule = &self.game.fields[field];
        let Some(cell) = rule.cell else { return };
        let (before, is_pool) = (*self.cell(fighter, cell), rule.sort == FieldSort::Pool);
        let asked = difference(before, how, if is_pool { amount.max(0) } else { amount });
        let mut now = bounded(i64::from(before) + asked, rule.sort.least());
        if is_pool && now > before {
            now = now.min(self.game.base(self.state, fighter, field + 1));
        }
        *self.cell(fighter, cell) = now;
        let (who, change) = (self.who(fighter), now - before);
        self.events.emit(Event::Changed { who, number: field, asked, change, now, by: self.who(by), cause });
        if field == HP {
            if now == 0 && before > 0 {
                self.fell = self.fell.start.min(fighter)..self.fell.end.max(fighter + 1);
                self.state.has_fallen |= fighter < self.game.party.len();
                self.events.emit(Event::Fell { who });
            } else if before == 0 && now > 0 {
                self.events.emit(Event::Rose { who });
            }
            if !self.game.statuses_in_play.is_empty()
                && change < 0
                && fighter != by
                && matches!(cause, Cause::Ability(_))
            {
                self.hurt(fighter, by, if how == Assignment::Subtract { -asked } else { (-change).into() });
            }
        } else if rule.sort == FieldSort::Maximum && self.game.base(self.state, fighter, field - 1) > now {
            self.change(fighter, field - 1, Assignment::Set, now.into(), by, cause);
        }
    }

    #[inline(never)]
    fn hurt(&mut self, bearer: usize, by: usize, amount: i64) {
        let game = self.game;
        for &status in &game.statuses_in_play {
            if let Some(hook) = &game.statuses[status].on_hurt
                && game.borne(self.state, bearer, status).stacks() > 0
            {
                self.run_hook(hook, [bearer, by], Cause::Status(status), amount as f64);
            }
        }
    }

    fn give(&mut self, fighter: usize, status: usize) {
        let rule = &self.game.statuses[status];
        let Some(cell) = rule.cell.filter(|_| self.game.stands(self.state, fighter)) else { return };
        let had = Borne(*self.cell(fighter, cell)).stacks();
        if had > 0 && rule.ignores_repeats {
            return;
        }
        let (stacks, is_own_turn) =
            ((had + 1).min(rule.max_stacks), fighter == usize::from(self.state.actor));
        *self.cell(fighter, cell) = Borne::new(stacks, rule.turns.unwrap_or(0), is_own_turn).0;
        self.events.emit(Event::StatusGiven { who: self.who(fighter), status, stacks });
    }

    pub(super) fn cure(&mut self, fighter: usize, status: usize) {
        if self.game.statuses[status].cell.is_some_and(|cell| std::mem::take(self.cell(fighter, cell)) != 0) {
            self.events.emit(Event::StatusEnded { who: self.who(fighter), status });
        }
    }

    fn summon(&mut self, kind: usize) {
        let (game, enemies) = (self.game, self.game.places(self.state, Side::Enemies));
        if enemies.len() < MOST_ON_A_SIDE {
            let namesakes = enemies.filter(|&enemy| game.identity(self.state, enemy).kind() == kind).count();
            self.enter(Identity::new(kind, if namesakes == 0 { 0 } else { namesakes + 1 }));
        }
    }

    #[inline]
    pub(super) fn enter(&mut self, identity: Identity) {
        let (game, fighter) = (self.game, usize::from(self.state.fighters));
        let kind = &game.kinds[identity.kind()];
        self.state.cells.extend_from_slice(&kind.row);
        *self.cell(fighter, IDENTITY) = identity.0;
        for (field, start) in &kind.rolled {
            let sort = game.fields[*field].sort;
            let start = bounded(
                whole(self.eval(start, &Frame::new(fighter, fighter, None))),
                sort.least_start(*field),
            );
            let with_maximum = &game.fields[*field..=field + usize::from(sort == FieldSort::Pool)];
            with_maximum
                .iter()
                .filter_map(|field| field.cell)
                .for_each(|cell| *self.cell(fighter, cell) = start);
        }
        kind.forgotten.iter().for_each(|&cell| *self.cell(fighter, cell) = 0);
        self.state.fighters += 1;
        self.events.emit(Event::Entered { who: self.who(fighter), hp: game.cell(self.state, fighter, 0) });
        kind.statuses.iter().for_each(|&status| self.give(fighter, status));
    }
}

#[inline(always)]
fn difference(before: i32, how: Assignment, amount: i64) -> i64 {
    match how {
        Assignment::Set => amount - i64::from(before),
        Assignment::Add => amount,
        Assignment::Subtract => -amount,
    }
}
