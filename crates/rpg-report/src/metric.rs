//! An outcome's figures as people read them: a chance or a share in percent, and any other mean as a number.

use crate::document::{Column, Document, Table};
use crate::figures::{Percent, Points};
use rpg_core::front::{Metric, Tone, Unit};
use rpg_lab::Estimate;

pub(crate) trait Figures {
    fn is_win(&self) -> bool;
    /// To follow "the": "chance to win", "chance of any_fall", "mean of rounds".
    fn noun(&self) -> String;
    /// A number that a user gave, or a mark on an axis.
    fn plain(&self, value: f64) -> String;
    /// With `~` before it if it is not exact. `decimals` are those of a percentage.
    fn marked(&self, mean: Estimate, decimals: usize) -> String;
    /// Its interval; nothing if it is exact.
    fn interval(&self, mean: Estimate) -> String;
    /// A difference with its sign, and its interval unless it is exact.
    fn difference(&self, difference: Estimate) -> [String; 2];
    /// The size of a difference, for a sentence.
    fn size(&self, difference: Estimate) -> String;
}

impl Figures for Metric {
    fn is_win(&self) -> bool {
        self.name == "win"
    }

    fn noun(&self) -> String {
        match self.unit {
            _ if self.is_win() => "chance to win".into(),
            Unit::Chance => format!("chance of {}", self.name),
            _ => format!("mean of {}", self.name),
        }
    }

    fn plain(&self, value: f64) -> String {
        match self.unit {
            Unit::Number => ((value * 1e6).round() / 1e6).to_string(),
            _ => format!("{}%", (value * 1e6).round() / 1e4),
        }
    }

    fn marked(&self, mean: Estimate, decimals: usize) -> String {
        match mean.known().filter(|_| self.unit == Unit::Number) {
            Some(value) => format!("{}{}", if mean.is_exact() { "" } else { "~" }, number(value)),
            None => mean.marked(decimals),
        }
    }

    fn interval(&self, mean: Estimate) -> String {
        match self.unit {
            Unit::Number if mean.is_exact() || mean.known().is_none() => String::new(),
            Unit::Number => format!("{} to {}", number(mean.low()), number(mean.high())),
            _ => mean.interval_unless_exact(1),
        }
    }

    fn difference(&self, difference: Estimate) -> [String; 2] {
        match difference.known().filter(|_| self.unit == Unit::Number) {
            Some(value) => [
                format!("{}{}", if value > 0.0 { "+" } else { "" }, number(value)),
                self.interval(difference),
            ],
            None => [difference.points(), difference.interval_in_points()],
        }
    }

    fn size(&self, difference: Estimate) -> String {
        match self.unit {
            Unit::Number => format!(
                "{}{}",
                if difference.is_exact() { "" } else { "about " },
                number(difference.value().abs())
            ),
            _ => difference.size_in_points(),
        }
    }
}

/// With two decimals, or with as many as show two digits of a small number.
fn number(value: f64) -> String {
    let decimals = if value == 0.0 { 2.0 } else { (1.0 - value.abs().log10().floor()).clamp(2.0, 9.0) };
    format!("{value:.0$}", decimals as usize)
}

/// A table of the game's own outcomes. `simulate` and `solve` have shown the win and the length before it.
pub(crate) fn write_own(metrics: &[Metric], means: &[Estimate], document: &mut Document) {
    let mut table = Table::new([Column::Label(32), Column::Right, Column::Left]);
    for (metric, &mean) in metrics.iter().zip(means).skip(2) {
        table.row(Tone::Plain, [metric.name.clone(), metric.marked(mean, 1), metric.interval(mean)]);
    }
    if !table.rows.is_empty() {
        document.section("Other outcomes, over all games");
        document.table(table);
    }
}
