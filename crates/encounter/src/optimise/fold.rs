//! Partial evaluation: rewrites code for one actor, ability and target, by inlining values and folding constants.
//!
//! The result does the same and rolls the same dice as the code it came from, so either may be played.

use crate::arithmetic::{BILLION, Binary, MILLION, count, die_between, finite, millionths};
use crate::code::{Bands, Block, Command, Expr, FieldId, Function, HP, Op, Overrides, Subject, Tag, TagSet};
use crate::rulebook::{Rulebook, Shared};
use rpg_core::Dice;
use std::collections::{BTreeMap, BTreeSet};

/// What is known of a fighter before play.
#[derive(Clone, Copy)]
pub(super) struct KnownFighter<'a> {
    pub(super) values: &'a Overrides,
    pub(super) fields: &'a [Option<i32>],
    pub(super) tags: TagSet,
    pub(super) rates: &'a [(Tag, f64)],
}

#[derive(Clone, Copy, Default)]
pub(super) struct Knowledge<'a> {
    pub(super) actor: Option<KnownFighter<'a>>,
    pub(super) target: Option<KnownFighter<'a>>,
    pub(super) ability: Option<&'a Overrides>,
    /// Those at hand.
    pub(super) tags: Option<TagSet>,
}

impl<'a> Knowledge<'a> {
    fn of(&self, subject: Subject) -> Option<KnownFighter<'a>> {
        match subject {
            Subject::Actor => self.actor,
            Subject::Target => self.target,
            _ => None,
        }
    }
}

/// How much work is left. Whatever runs out gives `None`, and the general code is played instead.
pub(super) struct Fuel(pub(super) usize);

impl Fuel {
    pub(super) fn burn(&mut self, work: usize) -> Option<()> {
        let left = self.0.checked_sub(work);
        self.0 = left.unwrap_or(0);
        left.map(drop)
    }
}

pub(super) struct Folder<'a> {
    /// While the starts are folded it has no fields and no modifiers yet, as a fighter that is entering has none.
    book: &'a Rulebook,
    pub(super) fuel: Fuel,
    constants: BTreeMap<usize, f64>,
    /// The variables that change after their `let`.
    pub(super) reassigned: BTreeSet<usize>,
}

impl<'a> Folder<'a> {
    pub(super) fn new(book: &'a Rulebook, fuel: Fuel) -> Self {
        Self { book, fuel, constants: BTreeMap::new(), reassigned: BTreeSet::new() }
    }

    pub(super) fn script(&mut self, block: &[Op], known: Knowledge<'_>) -> Option<Block> {
        self.fuel.burn(1)?;
        self.constants.clear();
        self.reassigned.clear();
        block.iter().for_each(|op| op.walk(&mut |op| self.reassigned.extend(op.reassigned())));
        self.block(block, known)
    }

    /// Folds a part of the last script again, with a variable known.
    pub(super) fn assuming(&mut self, variable: usize, value: f64, block: &[Op]) -> Option<Block> {
        self.constants.clear();
        self.constants.insert(variable, value);
        self.block(block, Knowledge::default())
    }

    fn block(&mut self, block: &[Op], known: Knowledge<'_>) -> Option<Block> {
        let mut folded = Vec::new();
        for op in block {
            self.fuel.burn(1)?;
            match op {
                Op::Let(variable, value) => match self.formula(value, known)? {
                    Expr::Number(number) if !self.reassigned.contains(variable) => {
                        self.constants.insert(*variable, number);
                    }
                    value => folded.push(Op::Let(*variable, value)),
                },
                Op::If(branches, otherwise) => folded.extend(self.branches(branches, otherwise, known)?),
                Op::Repeat(counter, times, body) => {
                    folded.push(Op::Repeat(*counter, self.formula(times, known)?, self.block(body, known)?));
                }
                Op::For(variable, group, body) => {
                    let body = self.block(body, known)?;
                    folded.extend((!body.is_empty()).then_some(Op::For(*variable, *group, body)));
                }
                Op::Call(result, body) => {
                    let body = self.block(body, known)?;
                    match body.first().map_or(Some(0.0), |op| {
                        if let Op::Return(value) = op { value.number() } else { None }
                    }) {
                        Some(number) => drop(self.constants.insert(*result, number)),
                        None => folded.push(Op::Call(*result, body)),
                    }
                }
                Op::Command(command, arguments)
                    if self.does_nothing(*command) && arguments.iter().all(rolls_nothing) => {}
                _ => {
                    let mut op = op.clone();
                    for formula in op.formulas_mut() {
                        *formula = self.formula(formula, known)?;
                    }
                    folded.push(op);
                }
            }
        }
        Some(folded)
    }

    fn does_nothing(&self, command: Command) -> bool {
        match command {
            Command::Cure(status) => self.book.statuses.get(status).is_some_and(|it| it.cell.is_none()),
            Command::Trigger(moment, None) => {
                let listeners = &self.book.listeners[moment.index()];
                !listeners.is_general && listeners.statuses.is_empty()
            }
            _ => false,
        }
    }

    /// A fighter's rate, if no status in play has one for these tags.
    fn rate(&self, fighter: KnownFighter<'_>, tags: TagSet) -> Option<f64> {
        let applies = |(tag, _): &&(Tag, f64)| self.book.tags_in(tags).contains(tag);
        let is_apart = |&status: &usize| {
            self.book.statuses.get(status).is_some_and(|it| !it.rates.iter().any(|it| applies(&it)))
        };
        let own = || finite(fighter.rates.iter().filter(applies).map(|(_, rate)| rate).product());
        self.book.statuses_with_rates.iter().all(is_apart).then(own)
    }

    fn branches<'b>(
        &mut self,
        branches: &'b [(Expr, Block)],
        mut otherwise: &'b [Op],
        known: Knowledge<'_>,
    ) -> Option<Block> {
        let mut open = Vec::new();
        for (condition, block) in branches {
            match self.formula(condition, known)? {
                Expr::Number(0.0) => {}
                Expr::Number(_) => {
                    otherwise = block;
                    break;
                }
                condition => open.push((condition, self.block(block, known)?)),
            }
        }
        let otherwise = self.block(otherwise, known)?;
        while otherwise.is_empty()
            && open.pop_if(|(condition, block)| block.is_empty() && rolls_nothing(condition)).is_some()
        {
        }
        Some(if open.is_empty() { otherwise } else { vec![Op::If(open, otherwise)] })
    }

    pub(super) fn formula(&mut self, expr: &Expr, known: Knowledge<'_>) -> Option<Expr> {
        self.fuel.burn(1)?;
        let constant = |number: Option<f64>| number.map_or_else(|| expr.clone(), Expr::Number);
        Some(match expr {
            Expr::Variable(variable) => constant(self.constants.get(variable).copied()),
            Expr::Shared(index) => {
                let Shared { start, cell, .. } = self.book.shared[*index];
                constant(cell.is_none().then_some(start.into()))
            }
            Expr::Field(who, field) | Expr::Base(who, field) => {
                let fixed = known
                    .of(*who)
                    .map_or_else(|| self.book.fields.get(*field)?.common, |it| it.fields[*field]);
                match (fixed, self.plain_cell(*field, matches!(expr, Expr::Base(..))), who) {
                    (None, Some(cell), Subject::Actor) => Expr::ActorCell(cell),
                    (None, Some(cell), Subject::Target) => Expr::TargetCell(cell),
                    _ => constant(fixed.map(f64::from)),
                }
            }
            Expr::Is(who, tag) => {
                constant(known.of(*who).map(|it| self.book.tags_in(it.tags).contains(tag).into()))
            }
            Expr::Has(_, status) => {
                constant(self.book.statuses.get(*status).filter(|it| it.cell.is_none()).map(|_| 0.0))
            }
            Expr::AtHand(tag) => {
                constant(known.tags.map(|tags| self.book.tags_in(tags).contains(tag).into()))
            }
            Expr::Rate(who, Some(tags)) => {
                constant(known.of(*who).and_then(|fighter| self.rate(fighter, *tags)))
            }
            Expr::Value(owner, value) => self.value(*owner, *value, known)?,
            Expr::Modified(who, value, plain) => match self.formula(plain, known)? {
                plain if self.book.values[*value].modifiers.is_empty() => plain,
                plain => Expr::Modified(*who, *value, Box::new(plain)),
            },
            Expr::Bonus(inner) => match self.formula(inner, known)? {
                Expr::Number(number) => Expr::Number(number),
                Expr::Dice { plus, .. } => Expr::Number(plus.into()),
                inner => Expr::Bonus(Box::new(inner)),
            },
            Expr::Lookup(table, indices) => {
                let indices: Box<[_]> =
                    indices.iter().map(|index| self.formula(index, known)).collect::<Option<_>>()?;
                match indices.iter().map(Expr::number).collect::<Option<Vec<_>>>() {
                    Some(numbers) => Expr::Number(table.get(numbers.into_iter())),
                    None => Expr::Lookup(table.clone(), indices),
                }
            }
            Expr::Function(function) => self.function(function, known)?,
            Expr::Chain(first, rest) => self.chain(first, rest, known)?,
            Expr::Conditional(parts) => match self.formula(&parts[0], known)? {
                Expr::Number(truth) => self.formula(&parts[if truth == 0.0 { 2 } else { 1 }], known)?,
                condition => {
                    let [then, otherwise] =
                        [self.formula(&parts[1], known)?, self.formula(&parts[2], known)?];
                    Expr::Conditional(Box::new([condition, then, otherwise]))
                }
            },
            Expr::Aggregate(operator, group, each) => {
                let each = self.formula(each, Knowledge { target: None, ..known })?;
                Expr::Aggregate(*operator, *group, Box::new(each))
            }
            Expr::Unary(operator, operand) => match self.formula(operand, known)? {
                Expr::Number(number) => Expr::Number(operator.apply(number)),
                operand => Expr::Unary(*operator, Box::new(operand)),
            },
            Expr::Rand(ends) => rand([self.formula(&ends[0], known)?, self.formula(&ends[1], known)?]),
            Expr::DiceOf(parts) => dice([self.formula(&parts[0], known)?, self.formula(&parts[1], known)?]),
            Expr::Chance(odds) => chance(self.formula(odds, known)?),
            _ => expr.clone(),
        })
    }

    /// The cell that holds just what a field reads as. That of `hp` also tells who is absent.
    fn plain_cell(&self, field: FieldId, is_base: bool) -> Option<usize> {
        let is_plain = !(field == HP && self.book.has_absences);
        self.book
            .fields
            .get(field)
            .filter(|it| is_plain && (is_base || (it.modifiers.is_empty() && it.bounds.is_none())))?
            .cell
    }

    fn value(&mut self, owner: Option<Subject>, value: usize, known: Knowledge<'_>) -> Option<Expr> {
        let inner = match owner {
            None => known,
            Some(Subject::Actor) => Knowledge { ability: None, ..known },
            Some(other) => Knowledge { actor: known.of(other), target: known.actor, ability: None, ..known },
        };
        let Some(actor) = inner.actor else {
            return Some(self.book.values[value].common.map_or(Expr::Value(owner, value), Expr::Number));
        };
        let own = inner.ability.and_then(|ability| ability.get(value)).or_else(|| actor.values.get(value));
        let book = self.book;
        let inlined = self.formula(own.unwrap_or(&book.values[value].default), inner)?;
        // Within the target's value the roles are swapped, so only what names neither can be lifted out.
        let is_stuck = owner == Some(Subject::Target) && depends_on_roles(&inlined);
        Some(if is_stuck { Expr::Value(owner, value) } else { inlined })
    }

    /// A function that comes down to one `return` becomes that formula.
    fn function(&mut self, function: &Function, known: Knowledge<'_>) -> Option<Expr> {
        let captures = function.captures.iter().map(|capture| self.formula(capture, known));
        let captures: Vec<_> = captures.collect::<Option<_>>()?;
        let mut inner = Folder::new(self.book, Fuel(std::mem::take(&mut self.fuel.0)));
        function.body.iter().for_each(|op| op.walk(&mut |op| inner.reassigned.extend(op.reassigned())));
        let constants =
            function.captured.iter().zip(&captures).filter_map(|(&it, start)| Some((it, start.number()?)));
        inner.constants = constants.filter(|(variable, _)| !inner.reassigned.contains(variable)).collect();
        let body = inner.block(&function.body, known)?;
        self.fuel = inner.fuel;
        if let Some(Op::Return(result)) = body.first() {
            let mut reads_variables = false;
            result.each_variable(&mut |_| reads_variables = true);
            if !reads_variables {
                return Some(result.clone());
            }
        }
        let (captured, variables) = (function.captured.clone(), function.variables);
        Some(Expr::Function(Box::new(Function { captured, captures, variables, body })))
    }

    fn chain(&mut self, first: &Expr, rest: &[(Binary, Expr)], known: Knowledge<'_>) -> Option<Expr> {
        let (mut first, mut open) = match self.formula(first, known)? {
            Expr::Chain(first, rest) => (*first, rest.into_vec()),
            first => (first, Vec::new()),
        };
        for (operator, operand) in rest {
            let left = first.number().filter(|_| open.is_empty());
            if let Some(settled) = left.and_then(|left| operator.short_circuit(left)) {
                first = Expr::Number(settled);
                continue;
            }
            match (left, self.formula(operand, known)?) {
                (Some(left), Expr::Number(right)) => first = Expr::Number(operator.apply(left, right)),
                (Some(_), operand) if matches!(operator, Binary::And | Binary::Or) => first = operand,
                (_, Expr::Number(1.0)) if matches!(operator, Binary::Multiply | Binary::Divide) => {}
                (_, Expr::Number(0.0)) if matches!(operator, Binary::Add | Binary::Subtract) => {}
                (_, operand) if open.is_empty() && absorb(&mut first, *operator, &operand).is_some() => {}
                (_, operand) => open.push((*operator, operand)),
            }
        }
        Some(if open.is_empty() { first } else { Expr::Chain(Box::new(first), open.into()) })
    }
}

/// Makes a whole number that is added or subtracted a part of the dice before it.
fn absorb(dice: &mut Expr, operator: Binary, operand: &Expr) -> Option<()> {
    let (Expr::Dice { plus, .. }, Binary::Add | Binary::Subtract) = (dice, operator) else { return None };
    let number = operand.number().filter(|&number| f64::from(number as i32) == number)?;
    *plus = i32::try_from(operator.apply((*plus).into(), number) as i64).ok()?;
    Some(())
}

fn rolls_nothing(expr: &Expr) -> bool {
    expr.shows_its_rolls() && expr.count(&Expr::is_roll) == 0
}

fn depends_on_roles(expr: &Expr) -> bool {
    use Expr::{ActorCell, Aggregate, Count, Function, TargetCell, Value};
    matches!(expr, ActorCell(_) | TargetCell(_) | Value(..) | Count(_) | Aggregate(..) | Function(_))
        || expr.subject().is_some()
        || expr.operands().any(depends_on_roles)
}

fn rand(ends: [Expr; 2]) -> Expr {
    let [Expr::Number(low), Expr::Number(high)] = ends else { return Expr::Rand(Box::new(ends)) };
    match die_between(low, high) {
        (1, offset) => Expr::Number(1.0 + offset),
        (sides, offset) if offset.abs() < BILLION.into() => {
            Expr::Dice { count: 1, sides, plus: offset as i32 }
        }
        _ => Expr::Rand(Box::new(ends)),
    }
}

fn dice(parts: [Expr; 2]) -> Expr {
    let [Expr::Number(dice), Expr::Number(sides)] = parts else { return Expr::DiceOf(Box::new(parts)) };
    match (count(dice, Dice::MAX_DICE), count(sides, Dice::MAX_SIDES)) {
        (0, _) | (_, 0) => Expr::Number(0.0),
        (count, sides) => Expr::Dice { count, sides, plus: 0 },
    }
}

fn chance(odds: Expr) -> Expr {
    match odds.number().map(millionths) {
        None => Expr::Chance(Box::new(odds)),
        Some(0) => Expr::Number(0.0),
        Some(MILLION) => Expr::Number(1.0),
        Some(faces) => {
            Expr::Bands(Box::new(Bands { widths: vec![faces, MILLION - faces], results: vec![1.0, 0.0] }))
        }
    }
}
