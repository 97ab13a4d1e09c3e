//! Intervals and tests for samples.

use crate::Estimate;
use rpg_core::Outcome;

/// The 97.5th percentile of the normal distribution.
const Z: f64 = 1.959_963_984_540_054;

/// The 95% Wilson score interval (Wilson, 1927) of `count` in `total`.
pub(crate) fn wilson(count: u64, total: u64) -> [f64; 2] {
    let (k, n) = (count as f64, total as f64);
    let end = |z: f64| (k + z * z / 2.0 + z * (k * (n - k) / n + z * z / 4.0).sqrt()) / (n + z * z);
    [if count == 0 { 0.0 } else { end(-Z) }, if count == total { 1.0 } else { end(Z) }]
}

/// The second share of wins less the first, in games on the same dice: the adjusted Wald interval for paired
/// proportions (Bonett and Price, 2012). Only the games that ended differently add to its width.
pub(crate) fn paired_difference(a: &[Outcome], b: &[Outcome]) -> Estimate {
    let wins = || a.iter().zip(b).map(|(a, b)| (*a == Outcome::Win, *b == Outcome::Win));
    let [gained, lost] =
        [(false, true), (true, false)].map(|pair| wins().filter(|it| *it == pair).count() as f64);
    let games = wins().len() as f64;
    let [up, down] = [gained, lost].map(|count| (count + 1.0) / (games + 2.0));
    let margin = Z * ((up + down - (up - down) * (up - down)) / (games + 2.0)).sqrt();
    let value = (gained - lost) / games.max(1.0);
    let (low, high) = ((up - down - margin).clamp(-1.0, value), (up - down + margin).clamp(value, 1.0));
    Estimate { value, low, high, games: Some(games as u64) }
}

/// A confidence sequence for a chance (Robbins, 1970): an interval that may be looked at again and again as the sample
/// grows. The probability that it ever leaves out the true chance is at most `risk`.
///
/// It holds each `p` whose likelihood is at least `risk` times the mean likelihood of all chances.
pub(crate) fn sequential_share(share: Estimate, risk: f64) -> Estimate {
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

/// The same for a mean, as far as `games` are enough to know its variance (the asymptotic confidence sequence
/// of Waudby-Smith and others, 2024).
pub(crate) fn sequential_mean(mean: f64, variance: f64, games: u64, risk: f64) -> Estimate {
    /// The interval is narrowest at about ten times this many games.
    const TUNING: f64 = 500.0;
    let spread = games as f64 / TUNING + 1.0;
    let margin = (2.0 * variance * spread * TUNING * libm::log(spread.sqrt() / risk)).sqrt() / games as f64;
    Estimate { value: mean, low: mean - margin, high: mean + margin, games: Some(games) }
}

/// Student's t-test: the probability that chance alone puts the mean of two or more values this far from 0.
pub(crate) fn p_value_of_mean(values: &[f64]) -> f64 {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let variance = values.iter().map(|value| (value - mean) * (value - mean)).sum::<f64>() / (count - 1.0);
    if mean == 0.0 { 1.0 } else { two_sided_p(mean.abs() / (variance / count).sqrt(), values.len() - 1) }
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
            let rolls: Vec<_> = (0..200).map(|_| dice.roll(100)).collect();
            let [a, b] = [1..=40, 6..=55].map(|wins| {
                Vec::from_iter(
                    rolls.iter().map(|roll| if wins.contains(roll) { Outcome::Win } else { Outcome::Loss }),
                )
            });
            let interval = paired_difference(&a, &b);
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
            let interval = sequential_mean(rate.value(), 0.24, rate.games().unwrap(), 0.05);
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
