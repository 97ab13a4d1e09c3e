//! What does good play do that the default bot does not?

use super::Context;
use crate::tactics::explain;
use crate::{Breakdown, Error, Evaluator, Improvement, Odds, Policy, Shift, Skill};
use std::ops::ControlFlow;

const GAMES_TO_MEASURE: u64 = 4_000;
/// A smaller gain is not worth a change of habit.
const SLIGHT: f64 = 0.005;

/// How to play better than the default bot.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BetterPlay {
    /// The edits to its tactics that pay, if it has tactics and a search for them ran.
    pub improvement: Option<Improvement>,
    /// The strongest player, if that is surely better than the bot and than those edits.
    pub expert: Option<Odds>,
    /// The abilities that this player uses more or less often than the bot does, the largest shift first.
    pub habits: Vec<Shift>,
}

impl BetterPlay {
    /// `usage` is that of the bot and that of the expert, where they were counted.
    pub(super) fn find(
        context: &Context<'_>,
        expert: &Evaluator<'_>,
        skill: &Skill,
        usage: [Option<&Breakdown>; 2],
    ) -> Result<Self, Error> {
        let (top, bot) = (skill.strongest(), context.game.baseline());
        let Some(mut to_beat) =
            skill.players.iter().find(|it| it.policy == bot && context.game.has_bot()).map(|it| it.win)
        else {
            return Ok(Self::default());
        };
        let mut better = Self::default();
        let has_room = if skill.is_solved() { top.win.high } else { 1.0 } > to_beat.value + SLIGHT;
        if context.game.has_tactics() && expert.policy() == Policy::Best && has_room {
            let draft = expert.improved(expert.new_game_request(), &mut |_| ControlFlow::Continue(()))?;
            let improvement =
                explain(context.game, context.effort, draft.clone(), GAMES_TO_MEASURE, context.progress)?;
            to_beat = if improvement.edits.is_empty() { to_beat } else { improvement.after.win };
            better.improvement = Some(improvement);
        }
        if let [Some(usual), Some(own)] = usage
            && (usual.policy, own.policy) == (bot, top.policy)
            && top.policy != Policy::Improved
            && top.win.low > to_beat.high + SLIGHT
        {
            better.expert = Some(top);
            better.habits = usual.shifts(own).unwrap_or_default();
            better.habits.retain(|shift| shift.measure.counts_uses());
        }
        Ok(better)
    }
}
