//! A review by the solver.

use super::{Causes, Turn, TurnReview};
use crate::position::Origin;
use crate::solvers::Oracle;
use crate::{Error, Estimate, Policy};

/// Goes from the last turn to the first, because what follows a turn often settles what went before it.
pub(super) fn review(
    oracle: &mut Oracle<'_>,
    turns: &[Turn],
    causes: &[Causes],
) -> Result<Vec<TurnReview>, Error> {
    let mut reviews: Vec<TurnReview> = Vec::with_capacity(turns.len());
    for (index, (turn, &causes)) in turns.iter().zip(causes).enumerate().rev() {
        let after = match reviews.last() {
            Some(next) if turns[index + 1].before == turn.after => next.before,
            _ => oracle.ask(Origin::At(&turn.after))?.win.into(),
        };
        reviews.push(review_turn(oracle, turn, causes, after)?);
    }
    reviews.reverse();
    Ok(reviews)
}

/// Chances that tie are taken as one, or rounding would show up as a gain or a loss.
fn review_turn(
    oracle: &mut Oracle<'_>,
    turn: &Turn,
    causes: Causes,
    after: Estimate,
) -> Result<TurnReview, Error> {
    let unless_tied = |chance: Estimate, known| if chance.ties_with(known) { known } else { chance };
    let mut chosen = after;
    if causes.rolled {
        chosen = unless_tied(oracle.ask(Origin::After(&turn.before, turn.choice))?.win.into(), after);
    }
    let (mut before, mut better) = (chosen, None);
    if causes.opposed {
        before = unless_tied(oracle.ask(Origin::At(&turn.before))?.win.into(), chosen);
    } else if causes.chosen && chosen.low < 1.0 {
        let best = oracle.ask(Origin::At(&turn.before))?;
        let chance = unless_tied(best.win.into(), chosen);
        if best.choice != Some(turn.choice) && chance.value > chosen.value {
            (before, better) = (chance, best.choice);
        }
    }
    let (choice, dice) = (chosen.value - before.value, after.value - chosen.value);
    Ok(TurnReview {
        before,
        after,
        choice,
        dice,
        better,
        policy: Policy::Best,
        too_large: None,
        skipped: false,
    })
}
