//! Outcomes other than winning.

use alloc::string::String;

/// A number that each finished game has, such as the gold that is left. The commands call it an outcome, and work out its mean.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Metric {
    /// What `--outcome` calls it. `win` and `rounds` are taken, since every game has those.
    pub name: String,
    /// What kind of number it is.
    pub unit: Unit,
}

/// What kind of number a [`Metric`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// 1 if something happened and else 0, so that its mean is a chance.
    Chance,
    /// From 0 to 1, shown in percent.
    Share,
    /// Any finite number.
    Number,
}

impl Metric {
    /// A metric.
    pub fn new(name: impl Into<String>, unit: Unit) -> Self {
        Self { name: name.into(), unit }
    }

    /// The two that every game with a party should list first: `any_fall`, whether a member was at 0 HP at some time, and
    /// `hp_left`, the party's HP as a share of its maximum.
    pub fn of_a_party() -> [Self; 2] {
        [Self::new("any_fall", Unit::Chance), Self::new("hp_left", Unit::Share)]
    }
}
