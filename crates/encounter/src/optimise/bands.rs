//! Groups the faces of a die by what they come to, so that a solver branches once for each group.
//!
//! `(25 + floor(26 * rand(0, 255) / 256)) / 4` has 256 faces and 7 results, and a d20 that is only compared has
//! three bands: miss, hit and critical hit. Only neighbouring faces are grouped, so a seed rolls as before.

use super::fold::{Folder, Fuel};
use crate::arithmetic::{Binary, Unary};
use crate::code::{Bands, Block, Expr, Op};

/// A larger die is left as it is.
const MAX_SIDES: u32 = 10_000;
/// A variable with more bands than this is not worth a copy of the script for each.
const MAX_CASES: usize = 8;

/// What the faces are put in for.
#[derive(Clone, Copy)]
enum Unknown {
    Die,
    Variable(usize),
}

impl Folder<'_> {
    /// Folds what follows the first banded `let` once for each band, so that play need not test the roll.
    pub(super) fn split_into_cases(&mut self, block: &mut Block) -> Option<()> {
        let (index, variable, bands) = block.iter().enumerate().find_map(|(index, op)| match op {
            Op::Let(variable, Expr::Bands(bands))
                if bands.widths.len() <= MAX_CASES && !self.reassigned.contains(variable) =>
            {
                Some((index, *variable, bands))
            }
            _ => None,
        })?;
        let cases = bands.results.iter().map(|&result| self.assuming(variable, result, &block[index + 1..]));
        let switch = Op::Switch(bands.widths.clone(), cases.collect::<Option<_>>()?);
        block.truncate(index);
        block.push(switch);
        Some(())
    }

    /// Takes a block that this folder has just folded.
    pub(super) fn band_block(&mut self, block: &mut [Op]) -> Option<()> {
        for index in 0..block.len() {
            let (op, later) = block[index..].split_first_mut()?;
            match op {
                Op::Let(variable, value)
                    if !self.reassigned.contains(variable) && lone_die(value).is_some() =>
                {
                    band_variable(*variable, value, later, &mut self.fuel)?;
                }
                _ => {
                    let band = if op.rounds_down() { band_rounded } else { band };
                    op.formulas_mut().try_for_each(|formula| band(formula, &mut self.fuel))?;
                    op.blocks_mut().into_iter().try_for_each(|inner| self.band_block(inner))?;
                }
            }
        }
        Some(())
    }
}

/// For a formula whose result is rounded down before it is used.
pub(super) fn band_rounded(expr: &mut Expr, fuel: &mut Fuel) -> Option<()> {
    if lone_die(expr).is_none() {
        return band(expr, fuel);
    }
    let rounded = Expr::Unary(Unary::Floor, Box::new(Expr::Variable(0)));
    group(expr, &[rounded], fuel)
}

pub(super) fn band(expr: &mut Expr, fuel: &mut Fuel) -> Option<()> {
    fuel.burn(1)?;
    if matches!(expr, Expr::Bonus(_)) {
        return Some(());
    }
    if lone_die(expr).is_some() {
        return group(expr, &[Expr::Variable(0)], fuel);
    }
    if let Some((mut head, length)) =
        pure_head(expr, Unknown::Die).filter(|(head, _)| lone_die(head).is_some())
        && let Expr::Chain(_, rest) = expr
    {
        band(&mut head, fuel)?;
        if matches!(head, Expr::Bands(_)) {
            *expr = Expr::Chain(Box::new(head), rest[length..].into());
        }
    }
    expr.operands_mut().try_for_each(|operand| band(operand, fuel))
}

/// Bands `let x = d20` by all that the later statements make of `x`.
fn band_variable(variable: usize, value: &mut Expr, later: &[Op], fuel: &mut Fuel) -> Option<()> {
    let (mut uses, mut work) = (Vec::new(), 0);
    for op in later {
        op.walk(&mut |op| {
            work += 1;
            op.formulas().for_each(|formula| list_uses(formula, variable, &mut uses, &mut work));
        });
    }
    fuel.burn(work)?;
    group(value, &uses, fuel)
}

/// Lists the largest parts of a formula that depend on this variable and on nothing else.
fn list_uses(expr: &Expr, variable: usize, uses: &mut Vec<Expr>, work: &mut usize) {
    *work += 1;
    match unknowns(expr, Unknown::Variable(variable)) {
        Some(0) => {}
        Some(_) => uses.push(expr.clone()),
        None => {
            let (head, skipped) = pure_head(expr, Unknown::Variable(variable)).unzip();
            uses.extend(head);
            let rest = expr.operands().skip(skipped.map_or(0, |length| length + 1));
            rest.for_each(|operand| list_uses(operand, variable, uses, work));
        }
    }
}

/// Replaces a formula of one die by bands, within each of which all `uses` of its result agree.
fn group(roll: &mut Expr, uses: &[Expr], fuel: &mut Fuel) -> Option<()> {
    let sides = lone_die(roll)?;
    fuel.burn(sides as usize * (size(roll) + uses.iter().map(size).sum::<usize>()) / 4)?;
    let mut bands = Bands::default();
    for face in 1..=sides {
        let result = value_at(roll, face.into());
        let agrees = |last: f64| uses.iter().all(|used| value_at(used, last) == value_at(used, result));
        match bands.widths.last_mut().zip(bands.results.last()) {
            Some((width, &last)) if agrees(last) => *width += 1,
            _ => {
                bands.widths.push(1);
                bands.results.push(result);
            }
        }
    }
    if bands.widths.len() < sides as usize {
        *roll = Expr::Bands(Box::new(bands));
    }
    Some(())
}

fn size(expr: &Expr) -> usize {
    expr.count(&|_| true)
}

/// The sides of a formula's one die, if all else in it is constant.
fn lone_die(expr: &Expr) -> Option<u32> {
    fn sides(expr: &Expr) -> Option<u32> {
        if let Expr::Dice { sides, .. } = expr { Some(*sides) } else { expr.operands().find_map(sides) }
    }
    (unknowns(expr, Unknown::Die)? == 1).then(|| sides(expr))?
}

/// How often the unknown occurs, or `None` if anything else is not constant.
fn unknowns(expr: &Expr, unknown: Unknown) -> Option<usize> {
    match (expr, unknown) {
        (Expr::Dice { count: 1, sides: ..=MAX_SIDES, .. }, Unknown::Die) => Some(1),
        (Expr::Variable(variable), Unknown::Variable(wanted)) if *variable == wanted => Some(1),
        (Expr::Number(_) | Expr::Unary(..) | Expr::Chain(..) | Expr::Conditional(_), _) => {
            expr.operands().map(|operand| unknowns(operand, unknown)).sum()
        }
        _ => None,
    }
}

/// The start of a chain that holds only constants and the unknown, and how many operators it has.
fn pure_head(expr: &Expr, unknown: Unknown) -> Option<(Expr, usize)> {
    let Expr::Chain(first, rest) = expr else { return None };
    let length =
        expr.operands().take_while(|operand| unknowns(operand, unknown).is_some()).count().checked_sub(1)?;
    (length > 0).then(|| (Expr::Chain(first.clone(), rest[..length].into()), length))
}

/// Works out a formula that has [`unknowns`].
fn value_at(expr: &Expr, unknown: f64) -> f64 {
    let at = |operand| value_at(operand, unknown);
    match expr {
        Expr::Number(number) => *number,
        Expr::Unary(operator, operand) => operator.apply(at(operand)),
        Expr::Chain(first, rest) => {
            rest.iter().fold(at(first), |left, (operator, right)| Binary::apply(*operator, left, at(right)))
        }
        Expr::Conditional(parts) => at(&parts[if at(&parts[0]) == 0.0 { 2 } else { 1 }]),
        Expr::Dice { plus, .. } => unknown + f64::from(*plus),
        _ => unknown,
    }
}
