//! The outcomes that a question can be about: the win, the length, and the game's own metrics.

use crate::{AnyGame, Error};
use rpg_core::Outcome;
use rpg_core::front::{Metric, Unit};

/// One of a game's [`metrics`](AnyGame::metrics).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MetricId {
    pub(crate) index: usize,
    pub(crate) unit: Unit,
}

/// Gives the value of any metric in one finished game.
pub(crate) type Values<'a> = &'a dyn Fn(MetricId) -> f64;

impl MetricId {
    /// Whether the game was won.
    pub const WIN: Self = Self { index: 0, unit: Unit::Chance };
    /// How many rounds it took.
    pub const ROUNDS: Self = Self { index: 1, unit: Unit::Number };
    /// The index of the first of the game's own.
    pub(crate) const FIRST_OWN: usize = 2;

    /// Its value in a finished game. `own` gives those of [`Study::metric`](rpg_core::front::Study::metric).
    pub(crate) fn value(self, outcome: Outcome, rounds: u32, own: &dyn Fn(usize) -> f64) -> f64 {
        match self {
            Self::WIN => (outcome == Outcome::Win).into(),
            Self::ROUNDS => rounds.into(),
            _ => own(self.index - Self::FIRST_OWN),
        }
    }
}

impl AnyGame<'_> {
    /// `win`, `rounds`, and then the game's own [`metrics`](rpg_core::front::Study::metrics).
    pub fn metrics(&self) -> Vec<Metric> {
        [
            vec![Metric::new("win", Unit::Chance), Metric::new("rounds", Unit::Number)],
            self.rules().own_metrics(),
        ]
        .concat()
    }

    /// The metric of this name.
    ///
    /// # Errors
    /// [`Error::UnknownMetric`], which lists the names.
    pub fn metric_named(&self, name: &str) -> Result<(MetricId, Metric), Error> {
        let found = self.metric_ids().into_iter().zip(self.metrics()).find(|(_, metric)| metric.name == name);
        let known = || self.metrics().into_iter().map(|metric| metric.name).collect();
        found.ok_or_else(|| Error::UnknownMetric { name: name.into(), known: known() })
    }

    pub(crate) fn metric_ids(&self) -> Vec<MetricId> {
        self.metrics()
            .iter()
            .enumerate()
            .map(|(index, metric)| MetricId { index, unit: metric.unit })
            .collect()
    }
}
