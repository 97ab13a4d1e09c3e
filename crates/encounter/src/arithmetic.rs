//! The arithmetic of formulas, shared by the compiler and by play.

/// Numbers this close count as equal, in comparisons and in rounding.
const TOLERANCE: f64 = 1e-9;
/// From here on every double is whole.
const ALL_WHOLE: f64 = (1u64 << 52) as f64;

/// Pools, stats and shared numbers stay this close to 0.
pub(crate) const BILLION: i32 = 1_000_000_000;
/// `chance` rolls a die of this many sides.
pub(crate) const MILLION: u32 = 1_000_000;
pub(crate) const MAX_REPEATS: u32 = 100;

/// How a statement changes a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Assignment {
    Set,
    Add,
    Subtract,
}

impl Assignment {
    /// The new value of a variable.
    #[inline]
    pub(crate) fn apply(self, old: f64, value: f64) -> f64 {
        match self {
            Self::Set => value,
            Self::Add => finite(old + value),
            Self::Subtract => finite(old - value),
        }
    }

    /// The change that it asks of a whole number.
    #[inline]
    pub(crate) fn difference(self, old: i32, amount: i64) -> i64 {
        match self {
            Self::Set => amount - i64::from(old),
            Self::Add => amount,
            Self::Subtract => -amount,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    And,
    Or,
    Pow,
    Min,
    Max,
}

impl Binary {
    pub(crate) fn compares(self) -> bool {
        matches!(
            self,
            Self::Less | Self::AtMost | Self::Greater | Self::AtLeast | Self::Equal | Self::Unequal
        )
    }

    /// The result, if the left side alone settles it.
    #[inline]
    pub(crate) fn short_circuit(self, left: f64) -> Option<f64> {
        match self {
            Self::And if left == 0.0 => Some(left),
            Self::Or if left != 0.0 => Some(left),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn apply(self, left: f64, right: f64) -> f64 {
        match self {
            Self::Add => finite(left + right),
            Self::Subtract => finite(left - right),
            Self::Multiply => finite(left * right),
            Self::Divide => finite(left / right),
            Self::Remainder => finite(left % right),
            Self::Less => is_below(left, right).into(),
            Self::AtMost => (!is_below(right, left)).into(),
            Self::Greater => is_below(right, left).into(),
            Self::AtLeast => (!is_below(left, right)).into(),
            Self::Equal => (!is_below(left, right) && !is_below(right, left)).into(),
            Self::Unequal => (is_below(left, right) || is_below(right, left)).into(),
            Self::And | Self::Or => self.short_circuit(left).unwrap_or(right),
            Self::Pow => finite(libm::pow(left, right)),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unary {
    Negate,
    Not,
    Floor,
    Ceil,
    Round,
    Abs,
    Sqrt,
    Sign,
}

impl Unary {
    #[inline]
    pub(crate) fn apply(self, number: f64) -> f64 {
        match self {
            Self::Negate => -number,
            Self::Not => (number == 0.0).into(),
            Self::Floor => floor(number),
            Self::Ceil => -floor(-number),
            Self::Round => floor(number + 0.5),
            Self::Abs => number.abs(),
            Self::Sqrt => finite(number.sqrt()),
            Self::Sign => f64::from(number > 0.0) - f64::from(number < 0.0),
        }
    }
}

/// Forgives the noise of binary fractions, which grows with the numbers: 90 * 0.7 is not below 63.
#[inline]
fn is_below(left: f64, right: f64) -> bool {
    right - left > TOLERANCE + right.abs() * 1e-15
}

#[inline]
pub(crate) fn finite(number: f64) -> f64 {
    if number.is_finite() { number } else { 0.0 }
}

#[inline]
pub(crate) fn floor(number: f64) -> f64 {
    if number.abs() < ALL_WHOLE { whole(number) as f64 } else { number }
}

/// Rounds down, and cuts what is too large to add to a pool without overflow.
#[inline]
pub(crate) fn whole(number: f64) -> i64 {
    // `f64::floor` is a library call on processors without SSE4.
    let nudged = (number + TOLERANCE).clamp(-ALL_WHOLE, ALL_WHOLE);
    let truncated = nudged as i64;
    truncated - i64::from(truncated as f64 > nudged)
}

/// Cuts a number to `least` and a billion.
#[inline]
pub(crate) fn bounded(number: i64, least: i32) -> i32 {
    number.clamp(least.into(), BILLION.into()) as i32
}

/// Rounds down to a count from 0 to `max`.
#[inline]
pub(crate) fn count(number: f64, max: u32) -> u32 {
    whole(number).clamp(0, max.into()) as u32
}

/// `rand(low, high)` as the sides of a die, and what to add to its face.
#[inline]
pub(crate) fn die_between(low: f64, high: f64) -> (u32, f64) {
    let low = floor(low);
    (count(floor(high) - low + 1.0, BILLION as u32).max(1), low - 1.0)
}

/// How many faces in a million make `chance(p)` true.
#[inline]
pub(crate) fn millionths(chance: f64) -> u32 {
    count(chance.clamp(0.0, 1.0) * f64::from(MILLION) + 0.5, MILLION)
}
