//! The means of a game's metrics, exact where the game is solved.

use super::{Chooser, Evaluator, Odds};
use crate::metric::Values;
use crate::play::{Player, Sample, SampleConfig};
use crate::position::Origin;
use crate::solvers::{Cap, Solvers};
use crate::statistics::Moments;
use crate::{Error, Estimate, MetricId};
use rpg_core::front::Unit;

/// A share that the solver finds this close to 1 differs from it only by rounding.
const ROUNDING_ERROR: f64 = 1e-13;

/// Some metrics, and what their values in a sample have come to.
#[derive(Clone)]
pub(crate) struct MetricSample(pub(crate) Vec<(MetricId, Moments)>);

impl MetricSample {
    pub(crate) fn new(metrics: impl IntoIterator<Item = MetricId>) -> Self {
        Self(metrics.into_iter().map(|metric| (metric, Moments::default())).collect())
    }

    /// Takes a game, and lets the sample go on.
    pub(crate) fn add(&mut self, values: Values<'_>, so_far: Sample) -> bool {
        self.0.iter_mut().for_each(|(metric, moments)| moments.fill(values(*metric), so_far.games));
        false
    }

    fn estimates(&self) -> Vec<Estimate> {
        self.0.iter().map(|(metric, moments)| moments.estimate(metric.unit)).collect()
    }
}

impl Evaluator<'_> {
    /// The odds of a new game, with the mean of each of [`AnyGame::metrics`](crate::AnyGame::metrics).
    ///
    /// # Errors
    /// The rules break their contract.
    pub fn odds_and_metrics(&self) -> Result<(Odds, Vec<Estimate>), Error> {
        if let (Ok(odds), Some(means)) = (self.exact_win()?, self.solved_metrics()?) {
            return Ok((odds, means));
        }
        let mut metrics = MetricSample::new(self.game.metric_ids());
        Ok((self.sampled_odds(&mut |values, so_far| metrics.add(values, so_far))?, metrics.estimates()))
    }

    /// The means of a new game, if that is solved.
    pub(crate) fn solved_metrics(&self) -> Result<Option<Vec<Estimate>>, Error> {
        self.exact_win()?.ok();
        let solved = &mut *self.write();
        let Some(Ok((odds, cap))) = solved.new_game else { return Ok(None) };
        self.metrics_by(&mut solved.solvers, cap, odds.win).map(Some)
    }

    /// The means under the solved play, whose chance is `win`. Where the solver cannot work them out, that play is sampled.
    pub(super) fn metrics_by(
        &self,
        solvers: &mut Solvers,
        cap: Cap,
        win: Estimate,
    ) -> Result<Vec<Estimate>, Error> {
        let (solver, ids, mut silent) = (solvers.get_or_start(cap), self.game.metric_ids(), |_| {});
        let mut solving = solver.on(&self.game, &mut silent);
        let verdict = solving.verdict(Origin::NewGame)?;
        let mut means = solving.means(&verdict, (cap != Cap::Counted).then(|| self.game.max_rounds()))?;
        drop(solving);
        let mut metrics = MetricSample::new(ids[1..].iter().copied());
        if means.is_none() {
            let chooser = Chooser::new(self.policy(), &self.effort);
            let player = Player { solver: Some(solver), ..chooser.player(self.effort.seed) };
            let config = SampleConfig::new(Origin::NewGame, self.effort.sample_size(), self.effort.plays());
            let sample =
                self.game.rules().sample(player, &config, &mut |values, so_far| metrics.add(values, so_far));
            // The solver counts a round that never ends as no win, but such a game has no end to measure.
            if let Err(Error::EndlessRound(_)) = sample {
                return Ok(vec![win]);
            }
            let sample = sample?;
            let is_certain = sample.games > 0 && !sample.met_chance;
            means = is_certain.then(|| metrics.0.iter().map(|(_, moments)| moments.mean()).collect());
        }
        let exactly = |(mean, metric): (f64, &MetricId)| {
            Estimate::exactly(if metric.unit != Unit::Number && mean > 1.0 - ROUNDING_ERROR {
                1.0
            } else {
                mean
            })
        };
        let means = means.map_or_else(
            || metrics.estimates(),
            |means| means.into_iter().zip(&ids[1..]).map(exactly).collect(),
        );
        Ok([vec![win], means].concat())
    }
}
