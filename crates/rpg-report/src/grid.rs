//! An outcome over one key or two.

use crate::json;
use crate::metric::Figures;
use rpg_core::front::{Metric, Unit, shorten};
use rpg_lab::Odds;
use serde_json::Value;
use std::fmt;

/// A key and its values.
#[derive(Clone, Debug)]
pub(crate) struct Axis {
    pub(crate) name: String,
    pub(crate) values: Vec<Tick>,
}

/// One value of a key.
#[derive(Clone, Debug)]
pub(crate) enum Tick {
    Number(f64),
    /// As it was typed.
    Choice(String),
}

impl Tick {
    pub(crate) fn json(&self) -> Value {
        match self {
            Self::Number(number) => json::number(*number),
            Self::Choice(choice) => choice.as_str().into(),
        }
    }
}

impl fmt::Display for Tick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Choice(choice) => shorten(choice, 24).fmt(f),
        }
    }
}

/// The odds at each point, row after row.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub(crate) rows: Axis,
    pub(crate) columns: Option<Axis>,
    /// The outcome that is drawn.
    pub(crate) metric: Metric,
    pub(crate) chances: Vec<Odds>,
    /// How the chances were found.
    pub(crate) notes: Vec<String>,
}

/// The values at the two ends of a chart's bars or colours.
#[derive(Clone, Copy)]
pub(crate) struct Scale {
    low: f64,
    high: f64,
}

impl Scale {
    pub(crate) const CHANCE: Self = Self { low: 0.0, high: 1.0 };

    /// Where a value lies, from 0 to 1.
    pub(crate) fn share(self, value: f64) -> f64 {
        ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }

    pub(crate) fn value(self, share: f64) -> f64 {
        self.low + share * (self.high - self.low)
    }
}

impl Grid {
    pub(crate) fn title(&self) -> String {
        let (noun, names) = (self.metric.noun(), Vec::from_iter(self.names()));
        format!("{}{} by {}", noun[..1].to_uppercase(), &noun[1..], names.join(" and "))
    }

    /// For a number, it reaches from 0 to a round figure past all the means.
    pub(crate) fn scale(&self) -> Scale {
        let round_up = |value: f64| {
            let step = 10f64.powf((value / 2.0).log10().floor());
            if value > 0.0 { (value / step).ceil() * step } else { 0.0 }
        };
        let farthest =
            |sign: f64| round_up(self.chances.iter().map(|it| sign * it.metric.value()).fold(0.0, f64::max));
        let (low, high) = (0.0 - farthest(-1.0), farthest(1.0));
        if self.metric.unit == Unit::Number && low < high { Scale { low, high } } else { Scale::CHANCE }
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.rows).chain(&self.columns).map(|axis| axis.name.as_str())
    }

    /// Each value of the first key, with the odds along the second.
    pub(crate) fn lines(&self) -> impl Iterator<Item = (&Tick, &[Odds])> {
        let width = self.columns.as_ref().map_or(1, |axis| axis.values.len());
        self.rows.values.iter().zip(self.chances.chunks(width))
    }

    /// Each point's values, in the order of the names, with its odds.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (Vec<&Tick>, &Odds)> {
        self.lines().flat_map(move |(first, chances)| {
            chances.iter().enumerate().map(move |(column, chance)| {
                let second = self.columns.as_ref().map(|axis| &axis.values[column]);
                (std::iter::once(first).chain(second).collect(), chance)
            })
        })
    }
}
