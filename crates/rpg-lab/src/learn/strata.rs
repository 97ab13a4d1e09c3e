//! Stratified sampling of a move's dice: a few typical throws, each with its weight, stand for all.
//!
//! A roll with a few bands, such as hit or miss, is tried in every band. The first other roll is cut into equally
//! likely ranges (strata), and tried at the middle of each. Any further roll gives its median.

use rpg_core::{Chance, Keep, SeededDice};

/// A roll with more bands than this is treated as a plain die.
const FEW_BANDS: u32 = 4;
/// Real dice take over after this many rolls, so that a rule such as "roll until a six" gets to end.
const MAX_ROLLS: u32 = 64;

/// How finely to sample.
#[derive(Clone, Copy)]
pub(super) struct Detail {
    /// How many strata a plain roll has. An even number keeps the mean.
    pub(super) strata: u32,
    /// The most ways for a move's rolls of bands to fall, all together.
    pub(super) band_ways: u32,
}

/// Dice that give a different typical throw each time that the same move is played, until all have been given.
pub(super) struct Strata {
    detail: Detail,
    /// The forks of the current throw: a counter whose last digit moves fastest.
    forks: Vec<Fork>,
    throw: Throw,
}

#[derive(Clone, Copy)]
struct Fork {
    taken: u32,
    ways: u32,
}

struct Throw {
    depth: usize,
    rolls: u32,
    weight: f32,
    left: Detail,
    real: Option<Box<SeededDice>>,
}

impl Throw {
    fn new(left: Detail) -> Self {
        Self { depth: 0, rolls: 0, weight: 1.0, left, real: None }
    }
}

impl Strata {
    pub(super) fn new(detail: Detail) -> Self {
        Self { detail, forks: Vec::new(), throw: Throw::new(detail) }
    }

    /// The weight of the throw just run.
    pub(super) fn weight(&self) -> f32 {
        self.throw.weight
    }

    /// Moves to the next throw. If there is none it gives false, and is ready for another move.
    pub(super) fn advance(&mut self) -> bool {
        self.throw = Throw::new(self.detail);
        while let Some(fork) = self.forks.last_mut() {
            fork.taken += 1;
            if fork.taken < fork.ways {
                return true;
            }
            self.forks.pop();
        }
        false
    }

    fn fork(&mut self, ways: u32) -> u32 {
        if ways < 2 {
            return 0;
        }
        if self.throw.depth == self.forks.len() {
            self.forks.push(Fork { taken: 0, ways });
        }
        self.throw.depth += 1;
        self.forks[self.throw.depth - 1].taken
    }

    /// The middle of this throw's stratum, from 0 to 1, for a roll with so many results.
    fn quantile(&mut self, results: u32) -> f64 {
        self.throw.rolls += 1;
        if self.throw.rolls > MAX_ROLLS {
            let real = self.throw.real.get_or_insert_with(|| Box::new(SeededDice::new(0)));
            return (f64::from(real.roll(u32::MAX)) - 0.5) / f64::from(u32::MAX);
        }
        let ways = self.throw.left.strata.min(results).max(1);
        self.throw.left.strata /= ways;
        self.throw.weight /= ways as f32;
        (f64::from(self.fork(ways)) + 0.5) / f64::from(ways)
    }

    /// Rounds to the nearest. Halves go away from the median, and at it up and down in turn, to keep the mean.
    fn rounded(&self, value: f64, quantile: f64) -> u32 {
        let up = if quantile == 0.5 { self.throw.rolls.is_multiple_of(2) } else { quantile > 0.5 };
        (if up { value + 0.5 } else { value + 0.5 - 1e-6 }) as u32
    }

    /// A total of `count` dice with this mean, spread evenly with the variance that their sum has.
    fn total(&mut self, count: u32, sides: u32, mean: f64) -> u32 {
        let most = count.saturating_mul(sides);
        let quantile = self.quantile((most - count).saturating_add(1));
        let width = f64::from(sides) * f64::from(count).sqrt();
        self.rounded(mean + (quantile - 0.5) * width, quantile).clamp(count, most)
    }
}

impl Chance for Strata {
    fn roll(&mut self, sides: u32) -> u32 {
        self.roll_sum(1, sides)
    }

    fn roll_sum(&mut self, count: u32, sides: u32) -> u32 {
        self.roll_keep(count, sides, Keep::Highest(count))
    }

    fn roll_keep(&mut self, count: u32, sides: u32, keep: Keep) -> u32 {
        let (sides, Keep::Highest(kept) | Keep::Lowest(kept)) = (sides.max(1), keep);
        let kept = kept.min(count);
        // Sorted dice lie about evenly spaced, so each dropped one moves the others by half a space.
        let shift = f64::from(count - kept) * f64::from(sides) / (f64::from(count) + 1.0) / 2.0;
        let shift = if matches!(keep, Keep::Highest(_)) { shift } else { -shift };
        self.total(kept, sides, f64::from(kept) * ((f64::from(sides) + 1.0) / 2.0 + shift))
    }

    fn roll_bands(&mut self, widths: &[u32]) -> usize {
        let mut bands = widths.iter().enumerate().filter(|&(_, &width)| width > 0);
        let ways = bands.clone().count() as u32;
        let sides: f64 = widths.iter().copied().map(f64::from).sum();
        let found = if ways <= FEW_BANDS.min(self.throw.left.band_ways) {
            self.throw.left.band_ways /= ways.max(1);
            let found = bands.nth(self.fork(ways) as usize);
            found.inspect(|&(_, &width)| self.throw.weight *= (f64::from(width) / sides) as f32)
        } else {
            let mut face = self.quantile(if ways > FEW_BANDS { ways } else { 1 }) * sides;
            bands.find(|&(_, &width)| {
                face -= f64::from(width);
                face < 0.0
            })
        };
        found.map_or(widths.len().saturating_sub(1), |(band, _)| band)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The mean of a rule's result, and the number of throws.
    fn mean(rule: impl Fn(&mut Strata) -> u32) -> (f32, u32) {
        let mut dice = Strata::new(Detail { strata: 4, band_ways: 9 });
        let (mut mean, mut throws) = (0.0, 0);
        loop {
            mean += rule(&mut dice) as f32 * dice.weight();
            throws += 1;
            if !dice.advance() {
                return ((mean * 100.0).round() / 100.0, throws);
            }
        }
    }

    #[test]
    fn a_few_throws_keep_the_mean() {
        assert_eq!(mean(|dice| dice.roll(3)), (2.0, 3));
        assert_eq!(mean(|dice| dice.roll(20)), (10.5, 4));
        assert_eq!(mean(|dice| dice.roll_sum(8, 6) + dice.roll(6) + dice.roll(6)), (35.0, 4));
        assert_eq!(mean(|dice| dice.roll_keep(4, 6, Keep::Highest(3))), (12.25, 4));
        assert_eq!(mean(|dice| dice.roll_bands(&[1; 8]) as u32), (4.0, 4));
    }

    #[test]
    fn a_rare_band_has_its_weight_and_many_rolls_stay_few_throws() {
        assert_eq!(mean(|dice| u32::from(dice.roll_bands(&[6, 0, 1, 993]) == 2) * 1000), (1.0, 3));
        assert_eq!(mean(|dice| (0..50).map(|_| dice.roll_bands(&[1, 1, 8]) as u32).sum()), (99.4, 9));
    }

    #[test]
    fn rolling_until_a_six_ends() {
        assert_eq!(mean(|dice| (0..).map(|_| dice.roll(6)).find(|&face| face == 6).unwrap()), (6.0, 4));
    }
}
