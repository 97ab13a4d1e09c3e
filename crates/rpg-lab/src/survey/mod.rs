//! All that a designer asks of one game: whether skill matters, where games are lost, and what each ability and each
//! number is worth. Each question gets a share of the effort.

mod advice;
mod sensitivity;
mod skill;
mod worth;

pub use advice::BetterPlay;
pub use sensitivity::{Nudge, NumberEffect, Sensitivity};
pub use skill::{Skill, SkillVerdict};
pub use worth::{AbilityWorth, Worth};

use crate::compare::compare_variants;
use crate::effort::{STATES_FOR_FEW, STATES_FOR_MANY, quick_states};
use crate::progress::counter;
use crate::{
    AnyGame, Breakdown, BuildWith, Comparison, Effort, Error, Evaluator, Odds, OnProgress, Policy, Tunable,
};
use skill::{Players, Rated};

/// The states that all variants of a game may take together, and the fewest that one gets.
const ALL_STATES: u64 = 8_000_000;
const MIN_STATES: u64 = 20_000;
/// The games that the samples of one question share.
const GAMES_FOR_A_PART: u64 = 80_000;
/// The moves of the games that show where it is lost.
const PLAYS_FOR_LOSSES: u64 = 3_000_000;
/// A bot that wins less often than this shows little about a game that can be won.
const HOPELESS: f64 = 0.02;

/// What [`survey`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Survey {
    /// How the game is played.
    pub play: PlaySurvey,
    /// Which numbers matter?
    pub sensitivity: Sensitivity,
}

/// The part of a [`Survey`] that is about players and abilities.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlaySurvey {
    /// The chance of the default bot, or of random play in a game without one.
    pub usual: Odds,
    /// How can it be played better?
    pub better: BetterPlay,
    /// Does skill matter?
    pub skill: Skill,
    /// Where is it lost?
    pub losses: Breakdown,
    /// What is each ability worth?
    pub worth: Worth,
}

/// A part of a [`Survey`] that is ready before the rest, and will not change.
#[derive(Clone, Copy, Debug)]
pub enum SoFar<'a> {
    /// What will be [`PlaySurvey::usual`].
    Usual(Odds),
    /// All but the numbers.
    Play(&'a PlaySurvey),
}

/// What the parts of a survey share.
struct Context<'a> {
    game: &'a AnyGame<'a>,
    /// For one sample, and for solving one variant.
    effort: Effort,
    /// How many states that allows by default.
    states: u64,
    progress: OnProgress<'a>,
}

impl<'a> Context<'a> {
    /// The effort for each of `samples` samples that share this many moves, and the games of one part. Games given by number are all played.
    fn sharing(&self, plays: u64, samples: usize) -> Effort {
        let each = (plays as f64 * self.effort.multiplier / samples.max(1) as f64) as u64;
        let games = self.effort.times(GAMES_FOR_A_PART) / samples.max(1) as u64;
        let mut effort = self.effort.or_games(self.effort.sample_size().min(games.max(1)));
        effort.max_plays = effort.games.is_none().then_some(each);
        effort
    }

    /// The evaluator as a base for variants. It stays exact only if its own game took at most half of the states, so
    /// that a variant that is a little larger still fits.
    fn as_base(&self, evaluator: &Evaluator<'a>) -> Result<Evaluator<'a>, Error> {
        let has_room = evaluator.is_solved_within(self.effort.or_quick(self.states / 2).states())?;
        let base = if has_room || evaluator.exact()?.is_err() {
            evaluator.clone()
        } else {
            evaluator.sampling_only(None)
        };
        Ok(base.with_effort(self.effort))
    }

    fn compare(
        &self,
        base: &Evaluator<'_>,
        unit: &'static str,
        count: usize,
        build: &(dyn Fn(usize) -> Option<AnyGame<'a>> + Sync),
    ) -> Result<Vec<Option<Comparison>>, Error> {
        match count {
            0 => Ok(Vec::new()),
            _ => compare_variants(base, count, build, &counter(self.progress, unit, count)),
        }
    }
}

/// Asks all of a designer's questions. A `policy` that is named plays in every part but the one on skill. With none,
/// each part gets the player that tells most. `show` is given the first parts as they are ready.
///
/// # Errors
/// The policy is unknown, or the rules break their contract.
pub fn survey<'a>(
    game: &'a AnyGame<'a>,
    numbers: &[Tunable],
    build: BuildWith<'a>,
    policy: Option<Policy>,
    effort: Effort,
    progress: OnProgress<'a>,
    show: &dyn Fn(SoFar<'_>),
) -> Result<Survey, Error> {
    let variants = 2 * (numbers.len() + game.rules().ability_names().len()) as u64 + 1;
    let states = match game.can_learn() {
        true => (ALL_STATES / variants).clamp(MIN_STATES, STATES_FOR_FEW),
        false => quick_states(game, STATES_FOR_MANY),
    };
    let games = (effort.for_many(game).sample_size() as f64 * effort.multiplier).ceil() as u64;
    let context = Context { game, effort: effort.or_quick(states).or_games(games), states, progress };

    let players = Players::first(&context)?;
    let Rated { evaluator: default, odds: usual, .. } = players.usual().clone();
    show(SoFar::Usual(usual));

    let (mut skill, expert) = players.into_skill(&context, policy.unwrap_or(Policy::Best))?;
    let mut expert = context.as_base(&expert)?;
    expert.prepare(&mut |now| progress(now))?;
    let mut worth = Worth::find(&context, &expert)?;
    if let Some(ability) = worth.better_off_without().filter(|_| expert.policy() == Policy::Best)
        && let Some(stronger) = expert.adopting(ability)?
    {
        skill.add(&context, &stronger)?;
        worth = Worth::find(&context, &stronger)?;
        expert = stronger;
    }
    // The default bot is nearer to most players than an expert is, and far quicker than the learned player.
    let is_bot_telling = usual.win.value >= HOPELESS.min(skill.strongest().win.value / 2.0);
    let is_other = policy.is_none() && is_bot_telling && game.has_bot();
    let typical = if is_other { context.as_base(&default)? } else { expert.clone() };
    let losses = Breakdown::of(&typical.with_effort(context.sharing(PLAYS_FOR_LOSSES, 1)))?;
    let by_bot = match is_other {
        false if game.has_bot() => {
            Some(Breakdown::of(&default.with_effort(context.sharing(PLAYS_FOR_LOSSES, 1)))?)
        }
        _ => None,
    };
    let usage = [by_bot.as_ref().or(Some(&losses)), worth.usage.as_ref()];
    let better = BetterPlay::find(&context, &expert, &skill, usage)?;
    let play = PlaySurvey { usual, better, skill, losses, worth };
    show(SoFar::Play(&play));
    Ok(Survey { play, sensitivity: Sensitivity::find(&context, &expert, &typical, numbers, build)? })
}
