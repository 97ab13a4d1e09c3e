//! A figure with the interval that it lies in.

use crate::exact::Bounds;
use crate::statistics::wilson;
use serde::{Deserialize, Serialize};

/// The solver's precision: proven figures that differ by less are the same.
pub(crate) const PRECISION: f64 = 1e-9;

/// A chance, a mean or a difference, with its proven bounds or with the 95% interval of its sample.
///
/// Nothing is rounded to certainty: a proven chance is 1 only for what must happen, and 0 only for what cannot.
///
/// ```
/// let never_seen = rpg_lab::Estimate::share(0, 100);
/// assert_eq!(never_seen.value(), 0.0);
/// assert!(never_seen.high() > 0.03);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub(crate) value: f64,
    pub(crate) low: f64,
    pub(crate) high: f64,
    pub(crate) games: Option<u64>,
}

impl Estimate {
    /// A proven figure.
    pub fn exactly(value: f64) -> Self {
        Self { value, low: value, high: value, games: None }
    }

    /// `count` times in `total`, with its Wilson interval. A larger count is cut to the total.
    pub fn share(count: u64, total: u64) -> Self {
        let count = count.min(total);
        let [low, high] = wilson(count, total);
        Self { value: count as f64 / total.max(1) as f64, low, high, games: Some(total) }
    }

    /// The figure. Between proven bounds that are apart, it is their middle.
    pub fn value(self) -> f64 {
        self.value
    }

    /// The proven lower bound, or the low end of the interval.
    pub fn low(self) -> f64 {
        self.low
    }

    /// The proven upper bound, or the high end of the interval.
    pub fn high(self) -> f64 {
        self.high
    }

    /// The size of the sample, or `None` if the figure is proven.
    pub fn games(self) -> Option<u64> {
        self.games
    }

    /// For a [`share`](Self::share), how often it happened.
    pub fn count(self) -> u64 {
        (self.value * self.games.unwrap_or(0) as f64).round() as u64
    }

    /// The figure, unless it comes from a sample in which no game finished.
    pub fn known(self) -> Option<f64> {
        (self.games != Some(0)).then_some(self.value)
    }

    /// Whether it was proven and not sampled. The bounds may still be apart.
    pub fn is_proven(self) -> bool {
        self.games.is_none()
    }

    /// Whether it is proven to within 1e-9.
    pub fn is_exact(self) -> bool {
        self.is_proven() && self.width() <= PRECISION
    }

    /// How far apart the ends of the interval are.
    pub fn width(self) -> f64 {
        self.high - self.low
    }

    /// Whether the interval holds this value.
    pub fn holds(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// How far the whole interval is from 0; negative if it holds 0.
    pub(crate) fn distance_from_zero(self) -> f64 {
        self.low.max(-self.high)
    }

    /// This proven figure less another.
    pub(crate) fn minus(self, other: Self) -> Self {
        let value = self.value - other.value;
        match self.is_exact() && other.is_exact() {
            true => Self::exactly(if value.abs() < PRECISION { 0.0 } else { value }),
            false => Self { value, low: self.low - other.high, high: self.high - other.low, games: None },
        }
    }

    /// Whether two chances cannot be told apart. A sure win never ties with one that is only nearly sure.
    pub(crate) fn ties_with(self, other: Self) -> bool {
        const ROUNDING: f64 = 1e-12;
        if !self.is_proven() || !other.is_proven() {
            return self.holds(other.value) || other.holds(self.value);
        }
        let certainty = |it: Self| (it.low == 1.0, it.high == 0.0);
        certainty(self) == certainty(other)
            && self.is_exact()
            && other.is_exact()
            && self.low.max(other.low) <= self.high.min(other.high) * (1.0 + ROUNDING)
    }
}

impl From<Bounds> for Estimate {
    fn from(bounds: Bounds) -> Self {
        Self { value: bounds.value(), low: bounds.low, high: bounds.high, games: None }
    }
}
