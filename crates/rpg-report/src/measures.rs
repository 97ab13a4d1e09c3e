//! A game's measures as the tables that the game puts them in.

use crate::document::{Column, Table};
use crate::figures::Percent;
use rpg_core::front::{Tone, Topic};
use rpg_lab::{Measured, Reading};
use std::collections::HashMap;

pub(crate) const LABEL: Column = Column::Label(26);

/// What happened in every game of a sample, or in none, is not proven, so it does not print as 100% or 0%.
pub(crate) fn figure(reading: Reading) -> String {
    match reading {
        _ if reading.known().is_none() => String::new(),
        Reading::Share(share) if share.count() == 0 => "none".into(),
        Reading::Share(share) if Some(share.count()) == share.games() => "all".into(),
        Reading::Share(share) => share.percent(1),
        mean if mean.value() >= 100.0 || mean.value() == 0.0 => format!("{:.0}", mean.value()),
        mean if mean.value() >= 10.0 => format!("{:.1}", mean.value()),
        mean if mean.value() < 0.005 => "<0.01".into(),
        mean => format!("{:.2}", mean.value()),
    }
}

/// The measures of one topic, by label and heading. A column in which nothing was counted is left out.
pub(crate) struct Pivot<'a> {
    pub(crate) headings: Vec<&'a str>,
    pub(crate) labels: Vec<&'a str>,
    rows: HashMap<&'a str, HashMap<&'a str, Reading>>,
}

impl<'a> Pivot<'a> {
    pub(crate) fn new(measures: &'a [Measured], topic: Topic) -> Self {
        let mut pivot = Self { headings: Vec::new(), labels: Vec::new(), rows: HashMap::new() };
        for Measured { measure, reading } in measures {
            let Some((_, heading)) = measure.column.as_ref().filter(|(of, _)| *of == topic) else { continue };
            if reading.value() != 0.0 && !pivot.headings.contains(&heading.as_str()) {
                pivot.headings.push(heading);
            }
            if !pivot.rows.contains_key(measure.label.as_str()) {
                pivot.labels.push(&measure.label);
            }
            pivot.rows.entry(&measure.label).or_default().insert(heading, *reading);
        }
        pivot
    }

    fn readings(&self, label: &str) -> impl Iterator<Item = Option<Reading>> {
        let row = self.rows.get(label);
        self.headings.iter().map(move |heading| row?.get(heading).copied())
    }

    /// The greatest figure in a row.
    pub(crate) fn greatest(&self, label: &str) -> f64 {
        self.readings(label).flatten().map(Reading::value).fold(0.0, f64::max)
    }

    /// The label, and then a cell for each heading.
    pub(crate) fn row(&self, label: &str) -> Vec<String> {
        let figures = self.readings(label).map(|reading| reading.map(figure).unwrap_or_default());
        std::iter::once(label.into()).chain(figures).collect()
    }

    /// A table with no rows yet, with these columns after the measures.
    pub(crate) fn empty_table(&self, title: &str, more: &[&str]) -> Table {
        let titles: Vec<_> = [&[title], &self.headings[..], more].concat();
        let mut table = Table::new([vec![LABEL], vec![Column::Right; titles.len() - 1]].concat());
        table.bar_width = 8;
        table.with_header(titles)
    }

    /// The rows in which anything was counted. `bar` gives a row's share, if it has one.
    pub(crate) fn table(&self, title: &str, bar: impl Fn(&str) -> Option<f64>) -> Table {
        let mut table = self.empty_table(title, &[]);
        for label in self.labels.iter().filter(|label| self.greatest(label) > 0.0) {
            table.row_with_bar(Tone::Plain, self.row(label), bar(label));
        }
        table
    }
}
