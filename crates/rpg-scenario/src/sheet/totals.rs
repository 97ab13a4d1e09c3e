//! Tells a row of totals from an entry.

use super::synonyms::letters;

const LABELS: [&str; 12] = [
    "total",
    "totals",
    "grandtotal",
    "subtotal",
    "sum",
    "summe",
    "gesamt",
    "somme",
    "suma",
    "totale",
    "totaal",
    "average",
];

/// The sums of the entries so far, one for each column that is read.
#[derive(Debug)]
pub(super) struct Totals {
    sums: Vec<f64>,
    entries: usize,
}

impl Totals {
    pub(super) fn new(columns: usize) -> Self {
        Self { sums: vec![0.0; columns], entries: 0 }
    }

    pub(super) fn is_label(cell: &str) -> bool {
        cell.len() < 16 && LABELS.contains(&letters(cell).as_str())
    }

    pub(super) fn add(&mut self, numbers: &[Option<f64>]) {
        for (sum, number) in self.sums.iter_mut().zip(numbers) {
            *sum += number.unwrap_or_default();
        }
        self.entries += 1;
    }

    /// Whether one of these numbers is the sum of its column, and not 0.
    pub(super) fn match_any(&self, numbers: &[Option<f64>]) -> bool {
        self.sums.iter().zip(numbers).any(|(&sum, &number)| sum != 0.0 && is_sum(sum, number))
    }

    /// Whether all of them are, and of more than one entry.
    pub(super) fn match_all(&self, numbers: &[Option<f64>]) -> bool {
        let is_each = self.sums.iter().zip(numbers).all(|(&sum, &number)| is_sum(sum, number));
        self.entries > 1 && is_each && self.match_any(numbers)
    }
}

fn is_sum(sum: f64, number: Option<f64>) -> bool {
    (sum - number.unwrap_or_default()).abs() <= 1e-9 * sum.abs()
}
