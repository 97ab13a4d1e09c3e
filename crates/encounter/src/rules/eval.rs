//! Works out formulas, by walking their trees.

use super::pending::Tags;
use super::state::State;
use crate::arithmetic::{
    MAX_REPEATS, MILLION, bounded, count, die_between, finite, floor, millionths, whole,
};
use crate::code::{Expr, FieldId, Function, HP, ModifierKind, Op, Subject};
use crate::rulebook::{Modifier, Rulebook, StatusSlot};
use crate::scenario::Rounding;
use rpg_core::{Chance, Dice};
use std::cell::Cell;

/// Who and what a formula is about.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub(crate) actor: usize,
    pub(crate) target: usize,
    /// The one whose values come first.
    pub(crate) ability: Option<usize>,
    pub(crate) tags: Tags,
    pub(crate) variables: &'a [Cell<f64>],
}

impl Scope<'_> {
    /// For a formula without a target.
    #[inline]
    pub(crate) fn alone(fighter: usize) -> Self {
        Self { actor: fighter, target: fighter, ability: None, tags: Tags::default(), variables: &[] }
    }

    #[inline]
    pub(crate) fn against(&self, target: usize) -> Self {
        Self { target, ..*self }
    }

    #[inline]
    pub(super) fn fighter(&self, state: &State, subject: Subject) -> usize {
        let entered = |place: u8| usize::from(place.min(state.fighters.saturating_sub(1)));
        match subject {
            Subject::Actor => self.actor,
            Subject::Target => self.target,
            Subject::Variable(variable) => entered(self.variables[variable as usize].get() as u8),
            Subject::Member(member) => entered(member),
        }
    }
}

/// Runs something with this many variables, all 0. A few need no allocation.
#[inline(always)]
pub(super) fn with_variables<T>(count: usize, run: impl FnOnce(&[Cell<f64>]) -> T) -> T {
    let (mut few, mut some, mut many);
    let variables: &mut [f64] = if count <= 4 {
        few = [0.0; 4];
        &mut few[..count]
    } else if count <= 32 {
        some = [0.0; 32];
        &mut some[..count]
    } else {
        many = vec![0.0; count];
        &mut many
    };
    run(Cell::from_mut(variables).as_slice_of_cells())
}

/// Dice of a known type or of any. Rare work takes the latter, and so is compiled only once.
pub(crate) trait AnyDice: Chance {
    fn erased(&mut self) -> &mut dyn Chance;
}

impl<C: Chance> AnyDice for C {
    #[inline]
    fn erased(&mut self) -> &mut dyn Chance {
        self
    }
}

impl AnyDice for dyn Chance + '_ {
    #[inline]
    fn erased(&mut self) -> &mut dyn Chance {
        self
    }
}

/// For what was checked to roll nothing, and for `bonus`, which counts dice as 0.
pub(crate) struct NoDice;

impl Chance for NoDice {
    fn roll(&mut self, _: u32) -> u32 {
        0
    }
}

impl Rulebook {
    /// The commonest leaves take no call.
    #[inline(always)]
    pub(crate) fn eval<C: AnyDice + ?Sized>(
        &self,
        expr: &Expr,
        state: &State,
        scope: &Scope<'_>,
        dice: &mut C,
    ) -> f64 {
        if let Expr::Number(number) = expr {
            *number
        } else if let Expr::Variable(variable) = expr {
            scope.variables[*variable].get()
        } else if let Expr::TargetCell(cell) = expr {
            self.cell(state, scope.target, *cell).into()
        } else {
            self.eval_node(expr, state, scope, dice)
        }
    }

    /// Works out a formula that has no dice.
    #[inline]
    pub(crate) fn judge(&self, expr: &Expr, state: &State, scope: &Scope<'_>) -> f64 {
        self.eval(expr, state, scope, &mut NoDice)
    }

    fn eval_node<C: AnyDice + ?Sized>(
        &self,
        expr: &Expr,
        state: &State,
        scope: &Scope<'_>,
        dice: &mut C,
    ) -> f64 {
        match expr {
            Expr::ActorCell(cell) => self.cell(state, scope.actor, *cell).into(),
            Expr::Dice { count: 1, sides, plus } => f64::from(dice.roll(*sides)) + f64::from(*plus),
            Expr::Dice { count, sides, plus } => {
                (i64::from(dice.roll_sum(*count, *sides)) + i64::from(*plus)) as f64
            }
            Expr::Bands(bands) => bands.results[dice.roll_bands(&bands.widths)],
            Expr::Unary(operator, operand) => operator.apply(self.eval(operand, state, scope, dice)),
            Expr::Chain(first, rest) => {
                let mut left = self.eval(first, state, scope, dice);
                for (operator, right) in rest {
                    left = match operator.short_circuit(left) {
                        Some(settled) => settled,
                        None => operator.apply(left, self.eval(right, state, scope, dice)),
                    };
                }
                left
            }
            _ => self.eval_rest(expr, state, scope, dice.erased()),
        }
    }

    /// Kept apart, so that the nodes of specialised code need only a small stack frame.
    #[inline(never)]
    fn eval_rest(&self, expr: &Expr, state: &State, scope: &Scope<'_>, dice: &mut dyn Chance) -> f64 {
        let mut eval = |expr| self.eval_operand(expr, state, scope, dice);
        match expr {
            Expr::Value(owner, value) => self.value(*owner, *value, state, scope, dice),
            Expr::Modified(subject, value, plain) => {
                let (plain, bearer) = (eval(plain), scope.fighter(state, *subject));
                self.modified(plain, &self.values[*value].modifiers, state, bearer, scope.tags, dice)
                    .unwrap_or(plain)
            }
            Expr::Joint(id, inner) => {
                let key = |key: &mut Vec<u64>| {
                    key.push((*id).into());
                    self.list_inputs(inner, state, scope, key);
                };
                let mut rolls =
                    |dice: &mut dyn Chance| self.eval_operand(inner, state, scope, dice).to_bits();
                f64::from_bits(dice.roll_jointly(&key, &mut rolls))
            }
            Expr::KeptDice(kept) => kept.roll(&mut &mut *dice) as f64,
            Expr::Conditional(parts) => {
                let is_true = eval(&parts[0]) != 0.0;
                eval(&parts[if is_true { 1 } else { 2 }])
            }
            Expr::Rand(ends) => match die_between(eval(&ends[0]), eval(&ends[1])) {
                (1, offset) => 1.0 + offset,
                (sides, offset) => f64::from(dice.roll(sides)) + offset,
            },
            Expr::DiceOf(parts) => {
                match (count(eval(&parts[0]), Dice::MAX_DICE), count(eval(&parts[1]), Dice::MAX_SIDES)) {
                    (0, _) | (_, 0) => 0.0,
                    (count, sides) => dice.roll_sum(count, sides).into(),
                }
            }
            Expr::Chance(odds) => match millionths(eval(odds)) {
                0 => 0.0,
                MILLION => 1.0,
                faces => (dice.roll_bands(&[faces, MILLION - faces]) == 0).into(),
            },
            Expr::Bonus(inner) => self.judge(inner, state, scope),
            Expr::Aggregate(operator, group, each) => {
                let results = self
                    .group(state, scope.actor, *group)
                    .map(|it| self.judge(each, state, &scope.against(it)));
                results.reduce(|left, right| operator.apply(left, right)).unwrap_or(0.0)
            }
            Expr::Lookup(table, indices) => table.get(indices.iter().map(eval)),
            Expr::Function(function) => self.call(function, state, scope, dice),
            _ => self.eval_fact(expr, state, scope),
        }
    }

    #[inline(never)]
    fn eval_operand(&self, expr: &Expr, state: &State, scope: &Scope<'_>, dice: &mut dyn Chance) -> f64 {
        self.eval(expr, state, scope, dice)
    }

    /// The leaves that read the state.
    fn eval_fact(&self, expr: &Expr, state: &State, scope: &Scope<'_>) -> f64 {
        let place = |subject: &Subject| scope.fighter(state, *subject);
        let tags_of = |subject| self.tags_in(self.kind(state, place(subject)).tags);
        match expr {
            Expr::Field(subject, field) => self.read(state, place(subject), *field),
            Expr::Base(subject, field) => self.base(state, place(subject), *field).into(),
            Expr::Place(subject) => place(subject) as f64,
            Expr::Identity(subject) => self.identity(state, place(subject)).0.into(),
            Expr::Shared(index) => self.shared_number(state, *index).into(),
            Expr::Has(subject, status) => self.status_slot(state, place(subject), *status).stacks().into(),
            Expr::Is(subject, tag) => tags_of(subject).contains(tag).into(),
            Expr::AtHand(tag) => self.has_tag(scope.tags, *tag).into(),
            Expr::Matches(subject) => {
                tags_of(subject).iter().any(|&tag| self.has_tag(scope.tags, tag)).into()
            }
            Expr::Rate(subject, tags) => {
                finite(self.rate(state, place(subject), tags.map_or(scope.tags, Tags::from)))
            }
            Expr::Count(group) => self.group(state, scope.actor, *group).count() as f64,
            Expr::Round => self.round_counter.map_or(0, |counter| state.cells[counter.cell]).into(),
            Expr::Fight => f64::from(state.stage) + 1.0,
            _ => self.judge(expr, state, scope),
        }
    }

    /// Lists all that a formula reads beside its dice. It must [show its rolls](Expr::shows_its_rolls).
    pub(super) fn list_inputs(&self, expr: &Expr, state: &State, scope: &Scope<'_>, inputs: &mut Vec<u64>) {
        let is_leaf = expr.operands().next().is_none() && !expr.is_roll() && expr.number().is_none();
        if is_leaf || matches!(expr, Expr::Aggregate(..)) {
            inputs.push(self.judge(expr, state, scope).to_bits());
        } else {
            expr.operands().for_each(|operand| self.list_inputs(operand, state, scope, inputs));
        }
    }

    fn value(
        &self,
        owner: Option<Subject>,
        value: usize,
        state: &State,
        scope: &Scope<'_>,
        dice: &mut dyn Chance,
    ) -> f64 {
        let inner = match owner {
            None => *scope,
            Some(Subject::Actor) => Scope { ability: None, ..*scope },
            Some(other) => {
                Scope { actor: scope.fighter(state, other), target: scope.actor, ability: None, ..*scope }
            }
        };
        let of_ability = inner.ability.and_then(|ability| self.abilities[ability].values.get(value));
        let own = of_ability.or_else(|| self.kind(state, inner.actor).values.get(value));
        self.eval_operand(own.unwrap_or(&self.values[value].default), state, &inner, dice)
    }

    /// A field as formulas see it.
    pub(crate) fn read(&self, state: &State, fighter: usize, field: FieldId) -> f64 {
        let (base, modifiers) = (self.base(state, fighter, field).into(), &self.fields[field].modifiers);
        let half = if self.stat_rounding == Rounding::Nearest { 0.5 } else { 0.0 };
        let modified = self.modified(base, modifiers, state, fighter, Tags::default(), &mut NoDice);
        let read = modified.map_or(base, |modified| floor(modified + half));
        self.fields[field].bounds.as_ref().map_or(read, |bounds| read.clamp(*bounds.start(), *bounds.end()))
    }

    /// The maximum of a pool or a slot. No modifier takes that of `hp` below 1.
    pub(crate) fn maximum(&self, state: &State, fighter: usize, pool: FieldId) -> i32 {
        match self.fields[pool + 1].modifiers[..] {
            [] => self.base(state, fighter, pool + 1),
            _ => bounded(whole(self.read(state, fighter, pool + 1)), (pool == HP).into()),
        }
    }

    /// (plain + flat ones) x max(0, 100 + percentages) / 100 x multipliers, or `None` if the bearer has none of these.
    #[inline]
    fn modified(
        &self,
        plain: f64,
        modifiers: &[Modifier],
        state: &State,
        bearer: usize,
        tags: Tags,
        dice: &mut dyn Chance,
    ) -> Option<f64> {
        let (mut flat, mut percent, mut factor, mut is_modified) = (0.0, 100.0, 1.0, false);
        for modifier in modifiers {
            let stacks = StatusSlot(self.cell(state, bearer, modifier.cell)).stacks();
            if stacks == 0 {
                continue;
            }
            let scope =
                Scope { target: self.source(state, bearer, modifier.status), tags, ..Scope::alone(bearer) };
            let amount = self.eval(&modifier.amount, state, &scope, dice);
            is_modified = true;
            match modifier.kind {
                ModifierKind::Flat => flat += amount * f64::from(stacks),
                ModifierKind::Percent => percent += amount * f64::from(stacks),
                ModifierKind::Times if stacks > 0 => (0..stacks).for_each(|_| factor *= amount),
                ModifierKind::Times => (stacks..0).for_each(|_| factor /= amount),
            }
        }
        is_modified.then(|| finite((plain + flat) * f64::max(percent, 0.0) / 100.0 * factor))
    }

    #[inline(never)]
    fn call(&self, function: &Function, state: &State, scope: &Scope<'_>, dice: &mut dyn Chance) -> f64 {
        with_variables(function.variables, |variables| {
            for (&variable, start) in function.captured.iter().zip(&function.captures) {
                variables[variable].set(self.eval_operand(start, state, scope, dice));
            }
            self.run_pure(&function.body, state, &Scope { variables, ..*scope }, dice).unwrap_or(0.0)
        })
    }

    /// Runs statements that change only variables. Gives the result of a `return`.
    fn run_pure(&self, block: &[Op], state: &State, scope: &Scope<'_>, dice: &mut dyn Chance) -> Option<f64> {
        block.iter().find_map(|op| {
            let mut eval = |expr| self.eval_operand(expr, state, scope, dice);
            let (variable, value) = match op {
                Op::Let(variable, value) => (variable, eval(value)),
                Op::Variable(variable, how, value) => {
                    (variable, how.apply(scope.variables[*variable].get(), eval(value)))
                }
                Op::Call(result, body) => (result, self.run_pure(body, state, scope, dice).unwrap_or(0.0)),
                Op::Return(result) => return Some(eval(result)),
                Op::If(branches, otherwise) => {
                    let taken = branches.iter().find(|(condition, _)| eval(condition) != 0.0);
                    return self.run_pure(taken.map_or(otherwise, |(_, block)| block), state, scope, dice);
                }
                Op::Repeat(_, times, body) => {
                    return (0..count(eval(times), MAX_REPEATS))
                        .find_map(|_| self.run_pure(body, state, scope, dice));
                }
                Op::For(variable, group, body) => {
                    return self.group(state, scope.actor, *group).find_map(|fighter| {
                        scope.variables[*variable].set(fighter as f64);
                        self.run_pure(body, state, scope, dice)
                    });
                }
                Op::Field(..) | Op::Shared(..) | Op::Say(..) | Op::Command(..) | Op::Switch(..) => {
                    return None;
                }
            };
            scope.variables[*variable].set(value);
            None
        })
    }
}
