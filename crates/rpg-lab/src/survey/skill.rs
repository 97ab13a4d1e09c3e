//! Does skill matter? The chance to win with each kind of player.

use super::Context;
use crate::effort::{STATES_FOR_FEW, STATES_FOR_MANY};
use crate::{Effort, Error, Estimate, Evaluator, Odds, Policy, threads};

const PLAYS: u64 = 8_000_000;
/// The least gap between the best player and the worst that counts as skill.
const GAP: f64 = 0.05;

/// The chance to win with each kind of player.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Skill {
    /// Random play, the default bot, a bot that was named, the learned player, and best play or its stand-in.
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

/// The players that have been rated so far.
pub(super) struct Players<'a>(Vec<Rated<'a>>);

#[derive(Clone)]
pub(super) struct Rated<'a> {
    pub(super) evaluator: Evaluator<'a>,
    pub(super) odds: Odds,
    metrics: Vec<Estimate>,
}

impl<'a> Rated<'a> {
    fn new(context: &Context<'_>, evaluator: Evaluator<'a>) -> Result<Self, Error> {
        if evaluator.exact()?.is_err() {
            evaluator.prepare(&mut |now| (context.progress)(now))?;
        }
        let (odds, metrics) = evaluator.odds_and_metrics()?;
        Ok(Self { evaluator, odds, metrics })
    }
}

fn effort(context: &Context<'_>) -> Effort {
    context.sharing(PLAYS, 1).or_quick(context.states.max(STATES_FOR_MANY))
}

impl<'a> Players<'a> {
    /// Random play and the default bot, which need no practice.
    pub(super) fn first(context: &Context<'a>) -> Result<Self, Error> {
        let random = Evaluator::new(context.game, Policy::Random, effort(context))?;
        let bot =
            context.game.has_bot().then(|| random.with_policy(Policy::Default, random.effort)).transpose()?;
        let both = Vec::from_iter([random].into_iter().chain(bot));
        let rate = |index: usize| Rated::new(context, both[index].clone());
        threads::with_pool(None, || threads::map(0..both.len(), &rate)).map(Self)
    }

    pub(super) fn usual(&self) -> &Rated<'a> {
        &self.0[self.0.len() - 1]
    }

    /// Rates the other players too, and gives the evaluator of the `expert`.
    pub(super) fn into_skill(
        self,
        context: &Context<'a>,
        expert: Policy,
    ) -> Result<(Skill, Evaluator<'a>), Error> {
        let (game, Self(mut rated), effort) = (context.game, self, effort(context));
        let (expert, random) = (expert.resolved(game)?, rated[0].evaluator.clone());
        // Best play has the states of all other play, so it is worth a longer try only if some of that was solved.
        let states = match rated.iter().any(|it| it.odds.win.is_proven()) {
            true => context.states.max(STATES_FOR_FEW),
            false if game.has_bot() => context.states / 2,
            false => context.states.max(STATES_FOR_MANY),
        };
        let best = random.with_policy(Policy::Best, effort.or_quick(states))?;
        let (is_solved, stand_in) =
            (best.exact()?.is_ok(), best.prepare(&mut |now| (context.progress)(now))?);
        // The contest for the stand-in has shown whether training is worth its time.
        let has_learned = game.can_learn() && (!game.has_tactics() || is_solved || best.is_trained());
        for policy in [Some(expert), has_learned.then_some(Policy::Learned)].into_iter().flatten() {
            if policy != Policy::Best && rated.iter().all(|it| it.odds.policy != policy) {
                rated.push(Rated::new(context, random.with_policy(policy, effort)?)?);
            }
        }
        if rated.iter().all(|it| it.odds.policy != stand_in) {
            rated.push(Rated::new(context, best.clone())?);
        }
        for it in rated
            .iter_mut()
            .filter(|it| !is_solved && (it.odds.policy == stand_in || it.odds.policy.learns()))
        {
            it.odds.too_large = best.exact()?.err().flatten();
        }
        let named = rated.iter().find(|it| it.evaluator.policy() == expert).map(|it| it.evaluator.clone());
        let (players, metrics) = rated.into_iter().map(|it| (it.odds, it.metrics)).unzip();
        Ok((Skill { players, metrics }, named.unwrap_or(best)))
    }
}

impl Skill {
    /// Rates one more player.
    pub(super) fn add(&mut self, context: &Context<'_>, player: &Evaluator<'_>) -> Result<(), Error> {
        let Rated { odds, metrics, .. } = Rated::new(context, player.with_effort(effort(context)))?;
        self.players.push(odds);
        self.metrics.push(metrics);
        Ok(())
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

    /// Holds the strongest player against the weakest, which is usually random play.
    pub fn verdict(&self) -> SkillVerdict {
        let top = self.strongest().win;
        let weakest =
            self.players.iter().map(|it| it.win).min_by(|a, b| a.high.total_cmp(&b.high)).unwrap_or(top);
        // Where hardly any game is won, a few points can be many times the wins.
        let is_close = top.high - weakest.low < GAP && top.low <= 2.0 * weakest.high;
        match () {
            () if self.players.iter().all(|it| it.win.known().is_none()) => SkillVerdict::Unknown,
            () if self.is_solved() && top.high <= 0.0 => SkillVerdict::Unwinnable,
            () if top.low - weakest.high >= GAP => SkillVerdict::Matters,
            () if is_close && (self.is_solved() || weakest.low > 1.0 - GAP) => SkillVerdict::HardlyMatters,
            () if is_close => SkillVerdict::NoneFoundBetter,
            () => SkillVerdict::Unclear,
        }
    }
}
