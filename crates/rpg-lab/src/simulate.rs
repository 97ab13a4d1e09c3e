//! Monte Carlo simulation: many seeded games, on all cores.

use crate::measured::{Counts, Measured};
use crate::play::{Player, Totals};
use crate::statistics::Moments;
use crate::{
    Error, Estimate, Evaluator, Lengths, MetricId, OnProgress, Policy, Progress, SolverLimit, threads,
    workers,
};
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// A pool of workers sends a message for each task, so it gets only this many.
const WORKER_TASKS: usize = 64;

/// What [`simulate`](crate::simulate) counted.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Simulation {
    /// Who chose the moves: never [`Policy::Default`], but what that stood for.
    pub policy: Policy,
    /// How the opponent played, if it ever had a choice.
    pub opponent: Option<Policy>,
    /// How many games.
    pub games: u64,
    /// The games won.
    pub wins: Estimate,
    /// The games lost.
    pub losses: Estimate,
    /// The games drawn.
    pub draws: Estimate,
    /// How many rounds they lasted.
    pub lengths: Lengths,
    /// The mean of each of [`AnyGame::metrics`](crate::AnyGame::metrics): exact if nothing was left to chance.
    pub metrics: Vec<Estimate>,
    /// The game's own measures, in its order.
    pub measures: Vec<Measured>,
    /// Whether the rules rolled a die in any game.
    pub rolled: bool,
    /// The limit that kept best play from being solved, if another player stood in for it.
    pub too_large: Option<SolverLimit>,
}

impl Evaluator<'_> {
    /// Plays many new games, and counts how they go. By default they are 100,000; or 10,000 for the learned player and
    /// 100 for `lookahead`, which try many moves for each one that they make.
    ///
    /// # Errors
    /// The rules break their contract.
    pub fn simulate(&self, progress: OnProgress<'_>) -> Result<Simulation, Error> {
        let (rules, too_large) = (self.game.rules(), self.too_large()?);
        let (measures, policy) = (rules.all_measures(false), self.prepare(&mut |now| progress(now))?);
        let games = self.effort.games.unwrap_or(match policy {
            Policy::Lookahead => 100,
            _ if policy.learns() => 10_000,
            _ => 100_000,
        });
        let progress = |done| progress(Progress { unit: "games", done, total: Some(games) });
        let totals = self.with_player(|player| {
            let (mut first, met_cap) = (Totals::new(&self.game), AtomicBool::new(false));
            rules.simulate(player, 0..games.min(1), &met_cap, &mut first)?;
            if !first.rolled && !first.chose_by_chance {
                // Nothing in the first game was left to chance, so the others are the same.
                return Ok(Totals::new(&self.game).merged(first, games));
            }
            let rest = self.play_in_parallel(player, 1..games, &met_cap, &progress)?;
            Ok(rest.into_iter().fold(first, |all, part| all.merged(part, 1)))
        })?;
        progress(games);

        let Counts { wins, losses, .. } = totals.counts;
        let mean = |(moments, metric): (Moments, MetricId)| match totals.rolled
            || totals.chose_by_chance
            || games == 0
        {
            true => moments.estimate(metric.unit),
            false => Estimate::exactly(moments.mean()),
        };
        Ok(Simulation {
            metrics: totals.moments().zip(self.game.metric_ids()).map(mean).collect(),
            policy,
            opponent: totals.met_opponent.then(|| rules.opponent_policy()),
            games,
            wins: Estimate::share(wins, games),
            losses: Estimate::share(losses, games),
            draws: Estimate::share(games - wins - losses, games),
            measures: totals.counts.read(measures),
            lengths: totals.lengths,
            rolled: totals.rolled,
            too_large,
        })
    }

    fn play_in_parallel(
        &self,
        player: Player<'_>,
        games: Range<u64>,
        met_cap: &AtomicBool,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Vec<Totals>, Error> {
        let size = ((games.end - games.start) / 1024).clamp(1, 4096);
        let (batches, done) = ((games.end - games.start).div_ceil(size), Mutex::new(games.start));
        let play = |batches: &mut dyn Iterator<Item = u64>| {
            let mut totals = Totals::new(&self.game);
            for from in batches.map(|batch| games.start + batch * size) {
                let to = games.end.min(from + size);
                self.game.rules().simulate(player, from..to, met_cap, &mut totals)?;
                if let Ok(mut done) = done.lock() {
                    *done += to - from;
                    progress(*done);
                }
            }
            Ok(totals)
        };
        if workers::are_present() {
            return workers::map(0..WORKER_TASKS, &|task| {
                play(&mut (task as u64..batches).step_by(WORKER_TASKS))
            });
        }
        // Each thread takes the next batch that is free.
        let next = AtomicU64::new(0);
        let free_batch = || Some(next.fetch_add(1, Relaxed)).filter(|&batch| batch < batches);
        threads::with_pool(self.effort.threads, || {
            threads::map(0..threads::count(), &|_| play(&mut std::iter::from_fn(free_batch)))
        })
    }
}
