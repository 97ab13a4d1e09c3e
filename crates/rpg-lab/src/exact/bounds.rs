//! Proven limits on a chance.

/// Chances below this are bounded by it and 0. The product of two stays clear of slow, subnormal floats.
pub(crate) const TINY: f64 = 1e-150;
const BELOW_ONE: f64 = 1.0f64.next_down();

/// Proven limits on a chance, in the compact form that the solver stores for each state.
///
/// Nothing is rounded to certainty: `low` is 1 only for what must happen, and `high` is 0 only for what cannot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub(crate) low: f64,
    pub(crate) high: f64,
}

impl Bounds {
    pub(crate) const CERTAIN: Self = Self { low: 1.0, high: 1.0 };
    pub(crate) const IMPOSSIBLE: Self = Self { low: 0.0, high: 0.0 };
    pub(crate) const UNKNOWN: Self = Self { low: 0.0, high: 1.0 };

    /// The middle of the two.
    pub(crate) fn value(self) -> f64 {
        if self.low == 1.0 { 1.0 } else { self.low.midpoint(self.high).min(BELOW_ONE) }
    }

    #[inline]
    pub(crate) fn gap(self) -> f64 {
        self.high - self.low
    }

    /// These limits, on a chance that is known not to be 1.
    pub(crate) fn uncertain_between(low: f64, high: f64) -> Self {
        Self { low, high }.uncertain()
    }

    /// Lowers the upper limit to one that was proven another way.
    pub(crate) fn cut_to(&mut self, high: f64) {
        self.high = greater(lesser(self.high, high), self.low);
    }

    /// Undoes any rounding to certainty, for a chance that is known not to be 1.
    #[inline]
    fn uncertain(self) -> Self {
        let low = if self.low < TINY { 0.0 } else { lesser(self.low, BELOW_ONE) };
        Self { low, high: if self.high > 0.0 { greater(self.high, TINY) } else { 0.0 } }
    }

    /// The maximum of two chances, for a choice of the player.
    #[inline]
    pub(crate) fn or(self, other: Self) -> Self {
        Self { low: greater(self.low, other.low), high: greater(self.high, other.high) }
    }

    /// The minimum of two chances, for a choice of the opponent.
    #[inline]
    pub(crate) fn and(self, other: Self) -> Self {
        Self { low: lesser(self.low, other.low), high: lesser(self.high, other.high) }
    }

    /// The intersection of these bounds with `other`, for a chance that is known not to be 1.
    ///
    /// Both ends take the same steps, so that the compiler can work on them as one.
    #[inline]
    pub(crate) fn narrowed(self, other: Self) -> Self {
        let least = [self.low, greater(self.low, TINY)];
        let most = [lesser(self.high, BELOW_ONE), self.high];
        let ends = [other.low, other.high].map(|end| if end < TINY { 0.0 } else { end });
        let [low, high] = [0, 1].map(|end| lesser(greater(ends[end], least[end]), most[end]));
        Self { low, high }
    }
}

// `f64::max` and `min` pay for NaN, which cannot arise here, in the solver's innermost loop.
#[inline]
fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[inline]
fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// A weighted mean of chances.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mean {
    low: f64,
    high: f64,
    weight: f64,
    in_doubt: bool,
}

impl Mean {
    #[inline]
    pub(crate) fn add(&mut self, weight: f64, chance: Bounds) {
        self.low += weight * chance.low;
        self.high += weight * chance.high;
        self.weight += weight;
        self.in_doubt |= chance.low < 1.0;
    }

    pub(crate) fn weight(&self) -> f64 {
        self.weight
    }

    /// The mean, or 0 if nothing was added: a move that leads nowhere does not win.
    #[inline]
    pub(crate) fn bounds(&self) -> Bounds {
        if self.in_doubt {
            Bounds { low: self.low / self.weight, high: self.high / self.weight }.uncertain()
        } else if self.weight > 0.0 {
            Bounds::CERTAIN
        } else {
            Bounds::IMPOSSIBLE
        }
    }
}
