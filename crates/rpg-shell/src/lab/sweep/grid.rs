//! A finished sweep, and its forms for other programs.

use crate::lab::figures::number;
use crate::lab::method::Quoted;
use serde::Serialize;
use serde_json::{Map, Value};

/// A key and its values.
#[derive(Debug)]
pub(super) struct Axis {
    pub(super) name: String,
    pub(super) values: Vec<f64>,
}

/// The chance at each point, row after row.
#[derive(Debug)]
pub(super) struct Grid {
    pub(super) rows: Axis,
    pub(super) columns: Option<Axis>,
    pub(super) chances: Vec<Quoted>,
}

#[derive(Serialize)]
pub(super) struct Point<'a> {
    values: Map<String, Value>,
    #[serde(flatten)]
    chance: &'a Quoted,
}

impl Grid {
    pub(super) fn title(&self) -> String {
        let names: Vec<_> = self.names().collect();
        format!("Chance to win by {}", names.join(" and "))
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.rows).chain(&self.columns).map(|axis| axis.name.as_str())
    }

    /// Each value of the first key, with the chances along the second.
    pub(super) fn lines(&self) -> impl Iterator<Item = (f64, &[Quoted])> {
        let width = self.columns.as_ref().map_or(1, |axis| axis.values.len());
        self.rows.values.iter().copied().zip(self.chances.chunks(width))
    }

    fn cells(&self) -> impl Iterator<Item = (Vec<f64>, &Quoted)> {
        self.lines().flat_map(move |(first, chances)| {
            chances.iter().enumerate().map(move |(column, chance)| {
                let second = self.columns.as_ref().map(|axis| axis.values[column]);
                (std::iter::once(first).chain(second).collect(), chance)
            })
        })
    }

    pub(super) fn points(&self) -> Vec<Point<'_>> {
        let named =
            |values: Vec<f64>| self.names().map(String::from).zip(values.into_iter().map(number)).collect();
        self.cells().map(|(values, chance)| Point { values: named(values), chance }).collect()
    }

    pub(super) fn csv(&self) -> anyhow::Result<String> {
        let mut sheet = csv::Writer::from_writer(Vec::new());
        sheet
            .write_record(self.names().chain(["win", "win_low", "win_high", "exact", "policy"]).map(inert))?;
        for (values, Quoted { win, policy, .. }) in self.cells() {
            let numbers = values.into_iter().chain([win.value, win.low, win.high]);
            let words = [win.exact.to_string(), inert(policy)];
            sheet.write_record(numbers.map(|number| number.to_string()).chain(words))?;
        }
        Ok(String::from_utf8(sheet.into_inner()?)?)
    }
}

/// Keeps a spreadsheet from reading words as a formula, also one that splits cells at semicolons.
fn inert(words: &str) -> String {
    let defuse = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@', '\t', '\r']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    words.split(';').map(defuse).collect::<Vec<_>>().join(";")
}

#[cfg(test)]
mod tests {
    use super::inert;

    #[test]
    fn no_cell_starts_a_formula() {
        assert_eq!(["=1+1", "@a", "a;-2", "a.b-c"].map(inert), ["'=1+1", "'@a", "a;'-2", "a.b-c"]);
    }
}
