//! How much the chance to win, or another metric, differs between games or players: exactly where both are solved, and otherwise in paired games
//! with common random numbers, which cancels most of the luck.

use crate::play::Sample;
use crate::progress::counter;
use crate::statistics::Moments;
use crate::{
    AnyGame, Breakdown, Error, Estimate, Evaluator, MetricId, Odds, OnProgress, Policy, Shift, SolverLimit,
    threads, workers,
};
use rpg_core::Outcome;
use serde::{Deserialize, Serialize};

/// A variant that lowers the chance by more than this may only have confused the learned player.
const LARGE_DROP: f64 = 0.1;
/// One such variant is tried again by a fresh player for each this many decisions of training: two by default.
const TRAINING_PER_RETRY: u64 = 200_000;

/// How many games of a paired sample are kept in memory. A game without dice would fill any number at once.
const MAX_PAIRS: u64 = 10_000_000;

/// The chances of two games.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The first game's.
    pub a: Odds,
    /// The second game's.
    pub b: Odds,
    /// The second's [`metric`](Odds::metric) less the first's. A sampled one covers the luck of the dice, not that of a player's training.
    pub difference: Estimate,
}

/// How each of a player's games ended.
#[derive(Serialize, Deserialize)]
struct Played {
    outcomes: Vec<Outcome>,
    /// The values of the metric, unless that is the win.
    values: Vec<f64>,
    policy: Policy,
}

impl Played {
    fn by(evaluator: &Evaluator<'_>) -> Result<Self, Error> {
        let (mut outcomes, mut values, mut before) = (Vec::new(), Vec::new(), Sample::default());
        let odds = evaluator.sampled_odds(&mut |value_of, so_far| {
            let (games, outcome) = (so_far.games.min(MAX_PAIRS) as usize, so_far.outcome_since(before));
            outcomes.resize(games, outcome);
            if evaluator.metric != MetricId::WIN {
                values.resize(games, value_of(evaluator.metric));
            }
            before = so_far;
            so_far.games >= MAX_PAIRS
        })?;
        Ok(Self { outcomes, values, policy: odds.policy })
    }

    fn value(&self, game: usize) -> f64 {
        self.values.get(game).copied().unwrap_or((self.outcomes[game] == Outcome::Win).into())
    }
}

impl Comparison {
    fn solved(a: Odds, b: Odds) -> Self {
        Self { a, b, difference: b.metric.minus(a.metric) }
    }

    /// Only the games that both finished count. `asked` gives the metric and the effort.
    fn paired(a: &Played, b: &Played, too_large: Option<SolverLimit>, asked: &Evaluator<'_>) -> Self {
        let (games, unit) = (a.outcomes.len().min(b.outcomes.len()), asked.metric.unit);
        let odds = |played: &Played| {
            let count = |outcome| played.outcomes[..games].iter().filter(|it| **it == outcome).count() as u64;
            Odds {
                metric: Moments::of((0..games).map(|game| played.value(game))).estimate(unit),
                draws: count(Outcome::Draw),
                cut_off: (games as u64) < asked.effort.sample_size(),
                too_large,
                ..Odds::new(Estimate::share(count(Outcome::Win), games as u64), played.policy)
            }
        };
        let differences = Moments::of((0..games).map(|game| b.value(game) - a.value(game)));
        Self { a: odds(a), b: odds(b), difference: differences.paired_difference(unit) }
    }
}

/// Compares what two evaluators are asked: two games, two players, or both. It also finds the measures that moved, unless too
/// few games finish to tell. By default it solves up to a million states, and samples 40,000 pairs of games.
///
/// If only one can be solved, both are sampled. Best play is then replaced by its stand-in, unless it meets another player:
/// between two games, best play against a stand-in would be no fair match.
///
/// # Errors
/// The rules break their contract.
pub fn compare(
    asked: [&Evaluator<'_>; 2],
    progress: OnProgress<'_>,
) -> Result<(Comparison, Option<Vec<Shift>>), Error> {
    let (effort, count_one) = (asked[0].effort.for_few(&asked[0].game), counter(progress, "steps", 4));
    let [first, second] = asked.map(|side| side.afresh(side.game.clone(), effort));
    let mut sides = [first?, second?];
    threads::with_pool(None, || {
        let [first, second] = workers::both(&|side| sides[side].exact())?;
        let solved = first.and_then(|first| Ok(Comparison::solved(first, second?)));
        if let Err(too_large) = solved
            && sides[0].policy() == sides[1].policy()
        {
            sides = sides.each_ref().map(|side| side.sampling_only(too_large));
        }
        count_one();
        threads::map(0..2, &|side| sides[side].prepare(&mut |_| {}))?;
        count_one();
        let comparison = solved.or_else(|too_large| {
            let [a, b] = workers::both(&|side| Played::by(&sides[side]))?;
            Ok::<_, Error>(Comparison::paired(&a, &b, too_large, &sides[0]))
        })?;
        count_one();
        let breakdowns = threads::map(0..2, &|side| Breakdown::of(&sides[side]))?;
        Ok((comparison, breakdowns[0].shifts(&breakdowns[1])))
    })
}

/// Compares a game with each of `count` slight variants, and gives `None` where `build` does or no game finished.
/// `count_one` is called once for each.
///
/// A learned player adapts to each variant, and as long to the game itself, so that the longer training favours
/// neither side.
pub(crate) fn compare_variants<'a>(
    base: &Evaluator<'_>,
    count: usize,
    build: &(dyn Fn(usize) -> Option<AnyGame<'a>> + Sync),
    count_one: &(dyn Fn() + Sync),
) -> Result<Vec<Option<Comparison>>, Error> {
    threads::with_pool(None, || {
        let solved = match base.exact()? {
            Err(too_large) => vec![Err(too_large); count],
            Ok(usual) => workers::map(0..count, &|index| {
                let Some(variant) = build(index) else { return Ok(Err(None)) };
                let exact = base.for_variant(variant)?.exact()?.inspect(|_| count_one());
                Ok(exact.map(|odds| Comparison::solved(usual, odds)))
            })?,
        };
        if solved.iter().all(Result::is_ok) {
            return Ok(solved.into_iter().map(Result::ok).collect());
        }
        let sampler = if base.exact()?.is_ok() { base.sampling_only(None) } else { base.clone() };
        sampler.prepare(&mut |_| {})?;
        // The game itself comes last, so that it is played beside the variants.
        let mut played = workers::map(0..count + 1, &|index| match solved.get(index) {
            None => Played::by(&sampler.for_trial(base.game.clone())?).map(Some),
            Some(Ok(_)) => Ok(None),
            Some(Err(_)) => build(index)
                .map(|game| Played::by(&sampler.for_trial(game)?))
                .transpose()
                .inspect(|_| count_one()),
        })?;
        let Some(usual) = played.pop().flatten() else { return Ok(Vec::new()) };
        if sampler.adapts_slowly()? {
            retrain_for_the_largest_drops(base, &usual, &mut played, build)?;
        }
        let comparison = |(solved, played): (Result<_, _>, Option<Played>)| match solved {
            Ok(solved) => Some(solved),
            Err(too_large) => Some(Comparison::paired(&usual, &played?, too_large, base))
                .filter(|it| it.b.win.known().is_some()),
        };
        Ok(solved.into_iter().zip(played).map(comparison).collect())
    })
}

/// In a long game an adapted player may fail to unlearn what it relied on, so a fresh one gets a try too.
fn retrain_for_the_largest_drops<'a>(
    base: &Evaluator<'_>,
    usual: &Played,
    variants: &mut [Option<Played>],
    build: &(dyn Fn(usize) -> Option<AnyGame<'a>> + Sync),
) -> Result<(), Error> {
    let change = |played: &Played| Comparison::paired(usual, played, None, base).difference.value;
    let changes =
        variants.iter().enumerate().filter_map(|(index, played)| Some((index, change(played.as_ref()?))));
    let mut drops: Vec<_> = changes.filter(|(_, change)| *change < -LARGE_DROP).collect();
    drops.sort_by(|(_, a), (_, b)| a.total_cmp(b));
    drops.truncate((base.effort.training() / TRAINING_PER_RETRY) as usize);
    let fresh = workers::map(0..drops.len(), &|index| {
        let play = |game| Played::by(&base.afresh(game, base.effort)?.sampling_only(None));
        build(drops[index].0).map(play).transpose()
    })?;
    for ((index, adapted), fresh) in drops.into_iter().zip(fresh) {
        if fresh.as_ref().is_some_and(|fresh| change(fresh) > adapted) {
            variants[index] = fresh;
        }
    }
    Ok(())
}
