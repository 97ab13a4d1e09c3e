//! The chance to win over one key or two.

use rpg_lab::Odds;

/// A key and its values.
#[derive(Clone, Debug)]
pub(crate) struct Axis {
    pub(crate) name: String,
    pub(crate) values: Vec<f64>,
}

/// The chance at each point, row after row.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub(crate) rows: Axis,
    pub(crate) columns: Option<Axis>,
    pub(crate) chances: Vec<Odds>,
    /// How the chances were found.
    pub(crate) notes: Vec<String>,
}

impl Grid {
    pub(crate) fn title(&self) -> String {
        let names: Vec<_> = self.names().collect();
        format!("Chance to win by {}", names.join(" and "))
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.rows).chain(&self.columns).map(|axis| axis.name.as_str())
    }

    /// Each value of the first key, with the chances along the second.
    pub(crate) fn lines(&self) -> impl Iterator<Item = (f64, &[Odds])> {
        let width = self.columns.as_ref().map_or(1, |axis| axis.values.len());
        self.rows.values.iter().copied().zip(self.chances.chunks(width))
    }

    /// Each point's values, in the order of the names, with its chance.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (Vec<f64>, &Odds)> {
        self.lines().flat_map(move |(first, chances)| {
            chances.iter().enumerate().map(move |(column, chance)| {
                let second = self.columns.as_ref().map(|axis| axis.values[column]);
                (std::iter::once(first).chain(second).collect(), chance)
            })
        })
    }
}
