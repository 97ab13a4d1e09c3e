//! Does skill matter? The chance to win with each kind of player.

use super::Context;
use crate::effort::{STATES_FOR_FEW, STATES_FOR_MANY};
use crate::progress::counter;
use crate::{Error, Estimate, Evaluator, Odds, Policy};

const PLAYS: u64 = 8_000_000;
/// The least gap between the best player and the worst that counts as skill.
const GAP: f64 = 0.05;

/// The chance to win with each kind of player.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Skill {
    /// Random play, the default bot, a bot that was named, the learned player, and best play if it was solved.
    pub players: Vec<Odds>,
    /// For each of those players, the mean of each of [`AnyGame::metrics`](crate::AnyGame::metrics).
    pub metrics: Vec<Vec<Estimate>>,
}

/// What the players' chances say about skill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SkillVerdict {
    /// No game finished.
    Unknown,
    /// Best play never wins.
    Unwinnable,
    /// The strongest player surely wins at least 5 points more than random play.
    Matters,
    /// No player can do much better than random play.
    HardlyMatters,
    /// None that was tried does, but best play might.
    NoneFoundBetter,
    /// The samples leave it open.
    Unclear,
}

/// The evaluators that the other parts go on with.
pub(super) struct Players<'a> {
    pub(super) default: Rated<'a>,
    /// Best play, or the policy that was named.
    pub(super) expert: Evaluator<'a>,
}

pub(super) struct Rated<'a> {
    pub(super) evaluator: Evaluator<'a>,
    pub(super) odds: Odds,
    metrics: Vec<Estimate>,
}

impl Skill {
    pub(super) fn find<'a>(context: &Context<'a>, expert: Policy) -> Result<(Self, Players<'a>), Error> {
        let (game, count_one) = (context.game, counter(context.progress, "players", 4));
        let effort = context.sharing(PLAYS, 1).or_quick(context.states.max(STATES_FOR_MANY));
        let (expert, random) = (expert.resolved(game)?, Evaluator::new(game, Policy::Random, effort)?);
        let rate = |evaluator: Evaluator<'a>| {
            if evaluator.exact()?.is_err() {
                evaluator.prepare(&mut |now| (context.progress)(now))?;
            }
            evaluator.odds_and_metrics().inspect(|_| count_one()).map(|(odds, metrics)| Rated {
                evaluator,
                odds,
                metrics,
            })
        };
        let mut rated = vec![rate(random.clone())?];
        if game.has_bot() {
            rated.push(rate(random.with_policy(Policy::Default, effort)?)?);
        }
        // Best play has the states of all other play, so it is worth a longer try only if some of that was solved.
        let states = match rated.iter().any(|it| it.odds.win.is_proven()) {
            true => context.states.max(STATES_FOR_FEW),
            false if expert == Policy::Best && game.has_bot() => context.states / 2,
            false => context.states.max(STATES_FOR_MANY),
        };
        let best = random.with_policy(Policy::Best, effort.or_quick(states))?;
        if !game.has_bot() {
            rated.push(rate(best.clone())?);
        }
        let others =
            [Some(expert).filter(|it| *it != Policy::Best), game.can_learn().then_some(Policy::Learned)];
        for policy in others.into_iter().flatten() {
            if rated.iter().all(|it| it.evaluator.policy() != policy) {
                rated.push(rate(random.with_policy(policy, effort)?)?);
            }
        }
        let (mut players, mut metrics) = (Vec::<Odds>::new(), Vec::new());
        let solved = best.exact()?.is_ok().then(|| best.odds_and_metrics()).transpose()?;
        let others =
            rated.iter().map(|it| (it.odds, it.metrics.clone())).filter(|(it, _)| it.policy != Policy::Best);
        for (odds, means) in others.chain(solved) {
            if players.iter().all(|known| known.policy != odds.policy) {
                players.push(odds);
                metrics.push(means);
            }
        }
        // The learned player stands in for best play, so it carries the reason why that was not solved.
        if let Some(learned) = players.iter_mut().find(|odds| odds.policy == Policy::Learned) {
            learned.too_large = best.exact()?.err().flatten();
        }
        let named = rated.iter().find(|it| it.evaluator.policy() == expert).map(|it| it.evaluator.clone());
        Ok((
            Self { players, metrics },
            Players { default: rated.swap_remove(1), expert: named.unwrap_or(best) },
        ))
    }

    /// Best play if it was solved, since a sample can pass it only by luck. Else the player who won most.
    pub fn strongest(&self) -> Odds {
        let rank = |it: Odds| if it.policy == Policy::Best { 2.0 } else { it.win.value };
        self.players.iter().fold(self.players[0], |best, &it| if rank(it) > rank(best) { it } else { best })
    }

    /// Whether best play is among the players.
    pub fn is_solved(&self) -> bool {
        self.strongest().policy == Policy::Best
    }

    /// Holds the strongest player against random play.
    pub fn verdict(&self) -> SkillVerdict {
        let (random, top) = (self.players[0].win, self.strongest().win);
        // Where hardly any game is won, a few points can be many times the wins.
        let is_close = top.high - random.low < GAP && top.low <= 2.0 * random.high;
        match () {
            () if self.players.iter().all(|it| it.win.known().is_none()) => SkillVerdict::Unknown,
            () if self.is_solved() && top.high <= 0.0 => SkillVerdict::Unwinnable,
            () if top.low - random.high >= GAP => SkillVerdict::Matters,
            () if is_close && (self.is_solved() || random.low > 1.0 - GAP) => SkillVerdict::HardlyMatters,
            () if is_close => SkillVerdict::NoneFoundBetter,
            () => SkillVerdict::Unclear,
        }
    }
}
