//! Numbers as people and spreadsheets write them.

use crate::{Amount, ParseAmountError};
use alloc::{format, string::String, vec::Vec};

/// What parts the whole number from its decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DecimalMark {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}

impl DecimalMark {
    /// The mark that this number can only have been written with. One such cell settles a whole file.
    ///
    /// ```
    /// use rpg_core::DecimalMark;
    ///
    /// assert_eq!(DecimalMark::proven_by("2,5"), Some(DecimalMark::Comma));
    /// assert_eq!(DecimalMark::proven_by("1,000,000"), Some(DecimalMark::Point));
    /// assert_eq!(DecimalMark::proven_by("1,000"), None);
    /// ```
    pub fn proven_by(text: &str) -> Option<Self> {
        match (plain(text, Self::Point), plain(text, Self::Comma)) {
            (Some(_), None) => Some(Self::Point),
            (None, Some(_)) => Some(Self::Comma),
            _ => None,
        }
    }

    /// Reads a number of any sign and precision that is written with this mark.
    ///
    /// ```
    /// use rpg_core::DecimalMark;
    ///
    /// assert_eq!(DecimalMark::Comma.read("-1.200,125"), Some(-1200.125));
    /// assert_eq!(DecimalMark::Point.read("2,5"), None);
    /// ```
    pub fn read(self, text: &str) -> Option<f64> {
        plain(text, self)?.parse().ok().filter(|number: &f64| number.is_finite())
    }
}

impl Amount {
    /// Reads a number as people and spreadsheets write it.
    ///
    /// It may have an exponent (`1E+03`), or thousands set off by commas, points, spaces of any width or
    /// apostrophes, also the Indian way (`1,00,000`). If the `mark` is not known, a lone comma or point sets off
    /// thousands where it can, because an amount never needs three decimals.
    ///
    /// ```
    /// use rpg_core::{Amount, DecimalMark};
    ///
    /// assert_eq!(Amount::from_written("1 234,5", None)?.to_string(), "1234.5");
    /// assert_eq!(Amount::from_written("1.500", None)?.to_string(), "1500");
    /// assert_eq!(Amount::from_written("1.500", Some(DecimalMark::Point))?.to_string(), "1.5");
    /// # Ok::<(), rpg_core::ParseAmountError>(())
    /// ```
    ///
    /// # Errors
    /// It is no number with that mark, or is negative, too precise or too large.
    pub fn from_written(text: &str, mark: Option<DecimalMark>) -> Result<Self, ParseAmountError> {
        let unproven = if text.contains('.') { DecimalMark::Comma } else { DecimalMark::Point };
        let mark = mark.or_else(|| DecimalMark::proven_by(text)).unwrap_or(unproven);
        plain(text, mark).ok_or(ParseAmountError::NotANumber)?.parse()
    }
}

/// The number in the form that `Amount` parses, if it is well formed with this mark.
fn plain(text: &str, mark: DecimalMark) -> Option<String> {
    let text = text.trim();
    let unsigned = text.strip_prefix(['+', '-', '\u{2212}']).unwrap_or(text);
    let sign = if text.starts_with(['-', '\u{2212}']) { "-" } else { "" };
    let (mantissa, exponent) = match unsigned.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => (mantissa, Some(exponent.parse::<i16>().ok()?)),
        None => (unsigned, None),
    };
    let mark = if mark == DecimalMark::Point { '.' } else { ',' };
    let (whole, decimals) = mantissa.split_once(mark).unwrap_or((mantissa, ""));
    if whole.len() + decimals.len() == 0 || !is_digits(decimals) {
        return None;
    }
    match exponent {
        None => Some(format!("{sign}{}.{decimals}", ungrouped(whole)?)),
        Some(exponent) => is_digits(whole).then(|| format!("{sign}{}", shifted(whole, decimals, exponent))),
    }
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The digits of a whole number, if its separators stand where thousands would have them.
fn ungrouped(whole: &str) -> Option<String> {
    let Some(separator) = whole.chars().find(|character| !character.is_ascii_digit()) else {
        return Some(whole.into());
    };
    let groups: Vec<&str> = whole.split(separator).collect();
    let [first, middle @ .., last] = groups.as_slice() else { return None };
    let grouped_by =
        |width| (1..=width).contains(&first.len()) && middle.iter().all(|group| group.len() == width);
    let digits = groups.concat();
    let fits = matches!(separator, ',' | '.' | ' ' | '\u{a0}' | '\u{2009}' | '\u{202f}' | '\'' | '\u{2019}')
        && (grouped_by(3) || grouped_by(2))
        && last.len() == 3
        && !first.starts_with('0')
        && is_digits(&digits);
    fits.then_some(digits)
}

/// Moves the decimal point, which unlike a float's power of ten loses nothing.
fn shifted(whole: &str, decimals: &str, exponent: i16) -> String {
    let places = usize::from(exponent.unsigned_abs());
    let zeros = "0".repeat(places);
    let (mut digits, point) = if exponent < 0 {
        ([&zeros, whole, decimals].concat(), whole.len())
    } else {
        ([whole, decimals, &zeros].concat(), whole.len() + places)
    };
    digits.insert(point, '.');
    digits
}
