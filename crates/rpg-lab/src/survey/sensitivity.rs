//! Which numbers matter? One-at-a-time sensitivity: each number a tenth down and a tenth up.

use super::Context;
use crate::{AnyGame, BuildWith, Comparison, Effort, Error, Evaluator, Policy, Tunable, threads, workers};

/// How many numbers of each kind get a second, larger sample, if the first was small.
const LEADERS: usize = 9;
/// A step that is a greater part of its number than this is no tenth, and is ranked apart.
const COARSE: f64 = 0.15;
/// The learned player adapts to each change, so it is asked about no more numbers than this.
const MAX_NUMBERS_TO_ADAPT_TO: usize = 12;
const GAMES_FOR_A_SWITCH: u64 = 50;
const PLAYS_FOR_A_SWITCH: u64 = 50_000;
const PLAYS_FOR_ALL: u64 = 12_000_000;
const PLAYS_FOR_LEADERS: u64 = 10_000_000;

/// What small changes to a game's numbers do.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sensitivity {
    /// The number with the surest large effect comes first.
    pub numbers: Vec<NumberEffect>,
    /// How many numbers there are, if that is more than [`MAX_NUMBERS`](Self::MAX_NUMBERS). None is tried then.
    pub too_many: Option<usize>,
}

/// What moving one number does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NumberEffect {
    /// The number's index.
    pub number: usize,
    /// Down and then up, as far as its limit allows: at least one.
    pub nudges: Vec<Nudge>,
    /// Whether it is so small that one step is much more than a tenth.
    pub is_coarse: bool,
}

/// One small change.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Nudge {
    /// The changed value.
    pub to: f64,
    /// The game against that with this value.
    pub comparison: Comparison,
}

impl NumberEffect {
    /// What is surely there, so that noise does not rank.
    fn weight(&self) -> f64 {
        self.nudges.iter().map(|it| it.comparison.difference.distance_from_zero()).fold(-1.0, f64::max)
    }

    /// Its larger change, if that is about three standard errors from 0. Among many, some are two by luck.
    pub fn clear_nudge(&self) -> Option<&Nudge> {
        let size = |it: &&Nudge| it.comparison.difference.value.abs();
        let larger = self.nudges.iter().max_by(|a, b| size(a).total_cmp(&size(b)))?;
        let difference = larger.comparison.difference;
        (difference.distance_from_zero() > difference.width() / 4.0).then_some(larger)
    }
}

impl Nudge {
    /// Whether another change's figure reaches this one's interval, so that either may be the larger.
    pub fn is_rivalled_by(&self, other: &Self) -> bool {
        other.comparison.difference.value.abs() > self.comparison.difference.distance_from_zero()
    }
}

/// A tenth down and a tenth up, but at least one step, as far as the limit allows.
fn nudged(number: &Tunable) -> impl Iterator<Item = f64> {
    let (Tunable { value, limit }, scale) = (*number, 10f64.powi(number.limit.decimals.into()));
    let step = ((value.abs() / 10.0).max(number.step()) * scale).round() / scale;
    let ends = [value - step, value + step]
        .map(|end| ((end * scale).round() / scale).clamp(limit.least, limit.most));
    ends.into_iter().filter(move |&end| end != value)
}

/// Whether a number only turns a rule on or off: it is 0 or 1, and the same games go just the same way at 2 as at 1.
fn is_switch<'a>(number: &Tunable, build: &dyn Fn(f64) -> Option<AnyGame<'a>>) -> Result<bool, Error> {
    let is_binary =
        number.limit.decimals == 0 && [0.0, 1.0].contains(&number.value) && number.limit.allows(2.0);
    let Some((one, two)) = is_binary.then(|| build(1.0).zip(build(2.0))).flatten() else { return Ok(false) };
    let mut effort = Effort::default().with_games(GAMES_FOR_A_SWITCH);
    effort.max_plays = Some(PLAYS_FOR_A_SWITCH);
    let means = |game: &AnyGame<'_>, policy| {
        Ok::<_, Error>(Evaluator::new(game, policy, effort)?.sampling_only(None).odds_and_metrics()?.1)
    };
    Ok(means(&one, one.baseline())? == means(&two, one.baseline())?
        && means(&one, Policy::Random)? == means(&two, Policy::Random)?)
}

impl Sensitivity {
    /// The most numbers that are tried.
    pub const MAX_NUMBERS: usize = 500;

    pub(super) fn find<'a>(
        context: &Context<'a>,
        expert: &Evaluator<'_>,
        typical: &Evaluator<'_>,
        numbers: &[Tunable],
        build: BuildWith<'a>,
    ) -> Result<Self, Error> {
        if numbers.len() > Self::MAX_NUMBERS {
            return Ok(Self { numbers: Vec::new(), too_many: Some(numbers.len()) });
        }
        let is_quick =
            expert.prepare(&mut |_| {})? == Policy::Best || numbers.len() <= MAX_NUMBERS_TO_ADAPT_TO;
        let is_a_switch = |index: usize| is_switch(&numbers[index], &|value| build(index, value));
        let switches = threads::with_pool(None, || workers::map(0..numbers.len(), &is_a_switch))?;
        let try_out = |indices: Vec<usize>, unit, plays, seed| {
            let edits = Vec::from_iter(
                indices.iter().flat_map(|&index| nudged(&numbers[index]).map(move |to| (index, to))),
            );
            let effort = context.sharing(plays, edits.len()).with_seed(seed);
            let base = if is_quick { expert.with_effort(effort) } else { typical.with_effort(effort) };
            let found =
                context.compare(&base, unit, edits.len(), &|edit| build(edits[edit].0, edits[edit].1))?;
            let mut effects: Vec<NumberEffect> = Vec::new();
            for (&(number, to), comparison) in
                edits.iter().zip(found).filter_map(|(edit, it)| Some((edit, it?)))
            {
                let earlier = effects.pop_if(|last| last.number == number);
                let mut effect =
                    earlier.unwrap_or(NumberEffect { number, nudges: Vec::new(), is_coarse: false });
                effect.is_coarse |= (to - numbers[number].value).abs() > COARSE * numbers[number].value.abs();
                effect.nudges.push(Nudge { to, comparison });
                effects.push(effect);
            }
            Ok::<_, Error>(effects)
        };
        let rank =
            |effects: &mut Vec<NumberEffect>| effects.sort_by(|a, b| b.weight().total_cmp(&a.weight()));
        let mut effects = try_out(
            (0..numbers.len()).filter(|&index| !switches[index]).collect(),
            "changes",
            PLAYS_FOR_ALL,
            context.effort.seed,
        )?;
        rank(&mut effects);
        let is_sampled =
            effects.iter().flat_map(|it| &it.nudges).any(|it| !it.comparison.difference.is_exact());
        if is_sampled && effects.len() > 4 * LEADERS {
            let mut places = [0, 0];
            let is_leader = |effect: &mut NumberEffect| {
                places[usize::from(effect.is_coarse)] += 1;
                places[usize::from(effect.is_coarse)] <= LEADERS
            };
            let leaders = effects.extract_if(.., is_leader).map(|it| it.number).collect();
            // On other dice, since the leaders of a noisy ranking were partly lucky.
            effects.extend(try_out(leaders, "closer looks", PLAYS_FOR_LEADERS, context.effort.seed ^ 1)?);
            rank(&mut effects);
        }
        Ok(Self { numbers: effects, too_many: None })
    }
}
