//! Settles whether a file writes 1,234.5 or 1.234,5.

use crate::scenario::error::excerpt;
use rpg_core::{Amount, DecimalMark};

/// The first line that proves each decimal mark.
#[derive(Debug, Default)]
pub(super) struct Notation {
    point: Option<usize>,
    comma: Option<usize>,
}

/// What a number cell turns out to hold.
#[derive(Debug)]
pub(super) enum Reading {
    Sure(Amount),
    /// Its lone mark was taken for a thousands separator, with nothing to confirm that.
    Guessed(Amount),
    /// It could be either, and why that cannot be settled.
    Ambiguous(String),
    NoAmount,
}

impl Notation {
    pub(super) fn learn(&mut self, cell: &str, line: usize) {
        if cell.contains(['.', ',']) {
            match DecimalMark::proven_by(cell) {
                Some(DecimalMark::Point) => self.point = self.point.or(Some(line)),
                Some(DecimalMark::Comma) => self.comma = self.comma.or(Some(line)),
                None => {}
            }
        }
    }

    pub(super) fn read(&self, cell: &str) -> Reading {
        let with = |mark| Amount::from_written(cell, mark);
        let Ok(likely) = with(None) else { return Reading::NoAmount };
        if !cell.contains(['.', ',']) || DecimalMark::proven_by(cell).is_some() {
            return Reading::Sure(likely);
        }
        match (self.point, self.comma) {
            (None, None) => Reading::Guessed(likely),
            (Some(_), None) => with(Some(DecimalMark::Point)).map_or(Reading::NoAmount, Reading::Sure),
            (None, Some(_)) => with(Some(DecimalMark::Comma)).map_or(Reading::NoAmount, Reading::Sure),
            (Some(point), Some(comma)) => Reading::Ambiguous(format!(
                "\"{}\" is ambiguous, because line {point} has a decimal point and line {comma} a decimal comma; \
                 write it without thousands separators and with at most two decimals",
                excerpt(cell)
            )),
        }
    }
}
