//! Settles whether a file writes 1,234.5 or 1.234,5.

use rpg_core::DecimalMark;

/// A number as it is written, which may have two readings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Numeral {
    /// With the decimal mark that only it can have been written with, if any.
    Certain(f64, Option<DecimalMark>),
    /// It has a single `mark` before three digits, as `1.500` has.
    Either { mark: DecimalMark, as_decimals: f64, as_thousands: f64 },
}

impl Numeral {
    pub(super) fn parse(text: &str) -> Option<Self> {
        use DecimalMark::{Comma, Point};
        if let Ok(whole) = text.parse::<i32>() {
            return Some(Self::Certain(whole.into(), None));
        }
        Some(match (Point.read(text), Comma.read(text)) {
            (None, None) => return None,
            (Some(number), None) => Self::Certain(number, Some(Point)),
            (None, Some(number)) => Self::Certain(number, Some(Comma)),
            (Some(point), Some(comma)) if point == comma => Self::Certain(point, None),
            (Some(point), Some(comma)) if text.contains('.') => {
                Self::Either { mark: Point, as_decimals: point, as_thousands: comma }
            }
            (Some(point), Some(comma)) => {
                Self::Either { mark: Comma, as_decimals: comma, as_thousands: point }
            }
        })
    }

    /// A number that a program wrote, which says nothing of how the file's author writes.
    pub(super) fn exact(text: &str) -> Option<Self> {
        text.parse().ok().filter(|number: &f64| number.is_finite()).map(|number| Self::Certain(number, None))
    }
}

/// A number to 15 digits, as spreadsheets show it, so that 0.1 + 0.2 is 0.3.
pub(super) fn as_shown(number: f64) -> f64 {
    format!("{number:.14e}").parse().unwrap_or(number)
}

/// What the numbers of one file show of its decimal mark.
#[derive(Debug, Default)]
pub(super) struct Notation {
    /// The first line that proves each decimal mark.
    point: Option<usize>,
    comma: Option<usize>,
    /// Whether some number is like `1.500`, some like `1,500`, and some has neither mark.
    has_lone_point: bool,
    has_lone_comma: bool,
    has_bare_number: bool,
    parted_by_commas: bool,
}

/// What the rest of the file makes of a [`Numeral::Either`].
#[derive(Debug)]
pub(super) enum MarkUse {
    Decimals,
    Thousands,
    /// No other number shows it.
    Unknown,
    /// Other numbers speak for both, for this reason.
    Contested(String),
}

impl Notation {
    pub(super) fn new(separator: Option<u8>) -> Self {
        Self { parted_by_commas: separator == Some(b','), ..Self::default() }
    }

    pub(super) fn learn(&mut self, numeral: Numeral, line: usize) {
        match numeral {
            Numeral::Certain(_, Some(DecimalMark::Point)) => self.point = self.point.or(Some(line)),
            Numeral::Certain(_, Some(DecimalMark::Comma)) => self.comma = self.comma.or(Some(line)),
            Numeral::Certain(_, None) => self.has_bare_number = true,
            Numeral::Either { mark: DecimalMark::Point, .. } => self.has_lone_point = true,
            Numeral::Either { mark: DecimalMark::Comma, .. } => self.has_lone_comma = true,
        }
    }

    pub(super) fn use_of(&self, mark: DecimalMark) -> MarkUse {
        match (self.point, self.comma, mark) {
            (Some(_), None, DecimalMark::Point) | (None, Some(_), DecimalMark::Comma) => MarkUse::Decimals,
            (Some(_), None, _) | (None, Some(_), _) => MarkUse::Thousands,
            (Some(point), Some(comma), _) => MarkUse::Contested(format!(
                "line {point} has a decimal point and line {comma} a decimal comma"
            )),
            _ if self.has_lone_point && self.has_lone_comma => {
                MarkUse::Contested("both points and commas stand before three digits".into())
            }
            // That is how a sheet with three fixed decimals looks.
            _ if self.has_lone_point && self.parted_by_commas && !self.has_bare_number => {
                MarkUse::Contested("every number has three digits after a point".into())
            }
            _ => MarkUse::Unknown,
        }
    }
}
