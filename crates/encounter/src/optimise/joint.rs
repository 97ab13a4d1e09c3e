//! Marks the formulas whose throws come to far fewer results, so that a solver branches once for each result.
//!
//! `rand(0, x) + rand(0, x)` has 729 throws and 53 results when `x` is 26, and `2d6 <= a.luck` has two results.

use crate::arithmetic::Unary;
use crate::code::{Expr, Op};
use std::mem::replace;

/// `ids` numbers the joint rolls of all scripts.
pub(super) fn join_block(block: &mut [Op], ids: &mut u32) {
    for op in block {
        let rounding = op.rounds_down().then_some(Unary::Floor);
        op.formulas_mut().for_each(|formula| join(formula, rounding, ids));
        op.blocks_mut().into_iter().for_each(|inner| join_block(inner, ids));
    }
}

/// `rounding` is what the statement will do to the result anyway.
fn join(formula: &mut Expr, rounding: Option<Unary>, ids: &mut u32) {
    let compares =
        |expr: &Expr| matches!(expr, Expr::Chain(_, rest) if rest.iter().any(|(by, _)| by.compares()));
    let has_many_faces = |expr: &Expr| expr.is_roll() && !matches!(expr, Expr::Bands(_) | Expr::Chance(_));
    let is_worth_it = match formula.count(&Expr::is_roll) {
        1 => formula.count(&has_many_faces) > 0 && formula.count(&compares) > 0,
        rolls => rolls > 1,
    };
    if is_worth_it && formula.shows_its_rolls() {
        let mut inner = Box::new(replace(formula, Expr::Number(0.0)));
        if let Some(rounding) = rounding {
            inner = Box::new(Expr::Unary(rounding, inner));
        }
        *ids += 1;
        *formula = Expr::Joint(*ids, inner);
    }
}
