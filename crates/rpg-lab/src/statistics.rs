//! Intervals and tests for samples.

use crate::Estimate;
use rpg_core::front::Unit;

/// The 97.5th percentile of the normal distribution.
const Z: f64 = 1.959_963_984_540_054;

/// The 95% Wilson score interval (Wilson, 1927) of `count` in `total`.
pub(crate) fn wilson(count: u64, total: u64) -> [f64; 2] {
    let (k, n) = (count as f64, total as f64);
    let end = |z: f64| (k + z * z / 2.0 + z * (k * (n - k) / n + z * z / 4.0).sqrt()) / (n + z * z);
    [if count == 0 { 0.0 } else { end(-Z) }, if count == total { 1.0 } else { end(Z) }]
}

/// What is kept of a sample of numbers.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Moments {
    pub(crate) games: u64,
    pub(crate) sum: f64,
    pub(crate) squares: f64,
}

impl Moments {
    pub(crate) fn of(values: impl Iterator<Item = f64>) -> Self {
        values.fold(Self::default(), |moments, value| moments.merged(Self::repeated(value, 1)))
    }

    pub(crate) fn repeated(value: f64, games: u64) -> Self {
        Self { games, sum: value * games as f64, squares: value * value * games as f64 }
    }

    /// Adds games with this value until there are `games` in all.
    pub(crate) fn fill(&mut self, value: f64, games: u64) {
        *self = self.merged(Self::repeated(value, games - self.games));
    }

    pub(crate) fn merged(self, other: Self) -> Self {
        Self {
            games: self.games + other.games,
            sum: self.sum + other.sum,
            squares: self.squares + other.squares,
        }
    }

    pub(crate) fn mean(self) -> f64 {
        self.sum / self.games.max(1) as f64
    }

    pub(crate) fn variance(self) -> f64 {
        (self.squares - self.sum * self.mean()).max(0.0) / (self.games.max(2) - 1) as f64
    }

    pub(crate) fn standard_error(self) -> f64 {
        (self.variance() / self.games.max(1) as f64).sqrt()
    }

    /// How many standard errors a sum of differences is above 0, if those are as likely to go either way.
    pub(crate) fn lead(self) -> f64 {
        if self.squares > 0.0 { self.sum / self.squares.sqrt() } else { 0.0 }
    }

    /// The mean with its 95% interval: Wilson's for a chance, and else the normal one.
    pub(crate) fn estimate(self, unit: Unit) -> Estimate {
        match unit {
            Unit::Chance => Estimate::share(self.sum as u64, self.games),
            _ => self.with_margin(Z * self.standard_error(), unit),
        }
    }

    fn with_margin(self, margin: f64, unit: Unit) -> Estimate {
        let [low, high] = [self.mean() - margin, self.mean() + margin]
            .map(|end| if unit == Unit::Share { end.clamp(0.0, 1.0) } else { end });
        Estimate { value: self.mean(), low, high, games: Some(self.games) }
    }

    /// The same for differences between games on the same dice. For a chance it is the adjusted Wald interval for paired
    /// proportions (Bonett and Price, 2012), which only the games that ended differently make wider.
    pub(crate) fn paired_difference(self, unit: Unit) -> Estimate {
        if unit != Unit::Chance {
            return self.estimate(Unit::Number);
        }
        let (value, games) = (self.mean(), self.games as f64 + 2.0);
        let (middle, changed) = (self.sum / games, (self.squares + 2.0) / games);
        let margin = Z * ((changed - middle * middle) / games).sqrt();
        let (low, high) = ((middle - margin).clamp(-1.0, value), (middle + margin).clamp(value, 1.0));
        Estimate { value, low, high, games: Some(self.games) }
    }

    /// The mean with an interval that may be looked at again and again as the sample grows. The probability that it ever
    /// leaves out the true mean is at most `risk`.
    ///
    /// Except for a chance, that holds only as far as the games are enough to know the variance: it is the asymptotic
    /// confidence sequence of Waudby-Smith and others (2024).
    pub(crate) fn sequential(self, unit: Unit, risk: f64) -> Estimate {
        /// The interval is narrowest at about ten times this many games.
        const TUNING: f64 = 500.0;
        if unit == Unit::Chance {
            return sequential_share(self.estimate(unit), risk);
        }
        let spread = self.games as f64 / TUNING + 1.0;
        let margin = (2.0 * self.variance() * spread * TUNING * libm::log(spread.sqrt() / risk)).sqrt();
        self.with_margin(margin / self.games.max(1) as f64, unit)
    }
}

/// A confidence sequence for a chance (Robbins, 1970).
///
/// It holds each `p` whose likelihood is at least `risk` times the mean likelihood of all chances.
fn sequential_share(share: Estimate, risk: f64) -> Estimate {
    let (wins, others) = (share.count() as f64, (share.games.unwrap_or(0) - share.count()) as f64);
    let log_mean = libm::lgamma(wins + 1.0) + libm::lgamma(others + 1.0) - libm::lgamma(wins + others + 2.0);
    let is_held = |p: f64| wins * libm::log(p) + others * libm::log1p(-p) >= log_mean + libm::log(risk);
    let edge = |mut outside: f64| {
        let mut inside = share.value;
        for _ in 0..50 {
            let middle = (inside + outside) / 2.0;
            *(if is_held(middle) { &mut inside } else { &mut outside }) = middle;
        }
        outside
    };
    Estimate { low: edge(0.0), high: edge(1.0), ..share }
}

/// Student's t-test: the probability that chance alone puts the mean of two or more values this far from 0.
pub(crate) fn p_value_of_mean(values: &[f64]) -> f64 {
    let moments = Moments::of(values.iter().copied());
    let t = moments.mean().abs() / (moments.variance() / values.len() as f64).sqrt();
    if moments.sum == 0.0 { 1.0 } else { two_sided_p(t, values.len() - 1) }
}

/// Both tails of Student's distribution, by its finite series (Abramowitz and Stegun, 26.7.3 and 26.7.4).
fn two_sided_p(t: f64, degrees: usize) -> f64 {
    let angle = libm::atan(t / (degrees as f64).sqrt());
    let (sin, cos, is_odd) = (libm::sin(angle), libm::cos(angle), degrees % 2 == 1);
    let (mut term, mut sum) = (if is_odd { cos } else { 1.0 }, 0.0);
    for power in (degrees % 2..degrees - 1).step_by(2) {
        sum += term;
        term *= cos * cos * (power + 1) as f64 / (power + 2) as f64;
    }
    1.0 - if is_odd { (angle + sin * sum) * std::f64::consts::FRAC_2_PI } else { sin * sum }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rpg_core::{Chance, SeededDice};

    #[test]
    fn a_paired_interval_holds_the_true_difference_19_times_in_20() {
        // On one d100, the first wins up to 40 and the second from 6 to 55.
        let holds = |trial: &u64| {
            let mut dice = SeededDice::stream(1, *trial);
            let change = |roll| f64::from((6..=55).contains(&roll)) - f64::from(roll <= 40);
            let interval =
                Moments::of((0..200).map(|_| change(dice.roll(100)))).paired_difference(Unit::Chance);
            (interval.low..=interval.high).contains(&0.1)
        };
        let held = (0..1000).filter(holds).count();
        assert!((930..=975).contains(&held), "{held}");
    }

    #[test]
    fn a_confidence_sequence_keeps_its_risk_under_any_number_of_looks() {
        let ever_misses = |interval: fn(Estimate) -> (f64, f64)| {
            let misses = |trial: &u64| {
                let (mut dice, mut wins) = (SeededDice::stream(2, *trial), 0);
                (1..=40).any(|look| {
                    wins += (0..25).filter(|_| dice.roll(10) <= 4).count() as u64;
                    let (low, high) = interval(Estimate::share(wins, look * 25));
                    !(low..=high).contains(&0.4)
                })
            };
            (0..200).filter(misses).count()
        };
        assert!(ever_misses(|rate| (rate.low(), rate.high())) > 40, "a fixed interval should fail this");
        let share = |rate| {
            let interval = sequential_share(rate, 0.05);
            (interval.low, interval.high)
        };
        assert!(ever_misses(share) <= 10);
        let mean = |rate: Estimate| {
            let interval = Moments {
                games: rate.games().unwrap(),
                sum: rate.count() as f64,
                squares: rate.count() as f64,
            }
            .sequential(Unit::Number, 0.05);
            (interval.low, interval.high)
        };
        assert!(ever_misses(mean) <= 10);
    }

    #[test]
    fn the_t_test_has_its_published_thresholds() {
        // Two-sided, at 1 in 1,000.
        for (degrees, t) in [(9, 4.781), (10, 4.587), (14, 4.140), (19, 3.883)] {
            assert!((two_sided_p(t, degrees) / 0.001 - 1.0).abs() < 0.005, "{degrees}");
        }
    }

    #[test]
    fn a_confidence_sequence_reaches_certainty_only_from_its_side() {
        let all = sequential_share(Estimate::share(1000, 1000), 0.05);
        // There the likelihood is p^1000, and the mean of all is 1/1001.
        assert!((all.low - (0.05f64 / 1001.0).powf(0.001)).abs() < 1e-12 && all.high == 1.0, "{all:?}");
        let none = sequential_share(Estimate::share(0, 0), 0.05);
        assert!(none.low == 0.0 && none.high == 1.0, "{none:?}");
    }
}
