//! The one reader of cells: from what people type in a column of numbers to what it says, whatever the game or key.

use super::notation::Numeral;
use super::row::{Cell, CellKind};
use rpg_core::Dice;

/// What a cell says.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Content {
    Nothing,
    Number(Numeral),
    /// The number before the `%`.
    Percent(Numeral),
    /// Such as `1/4`. It may as well be two values, so the key decides.
    Fraction {
        numerator: u32,
        denominator: u32,
    },
    Dice {
        text: String,
        mean: f64,
    },
    /// Text that has the form of a formula. The game judges its names.
    Formula(String),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Reading {
    pub(super) content: Content,
    /// What followed the value and was left out, as in `11 (hide armor)` or `1d8 slashing`.
    pub(super) remark: Option<String>,
}

/// Why a cell cannot be read. Each message follows the cell's name.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(super) enum CellError {
    #[error(
        "is a date; spreadsheets turn 1/4 and 3-12 into dates, so format the column as text and type the value again"
    )]
    Date,
    #[error("holds more than one value; keep one, and write a fraction as a decimal")]
    SeveralValues,
    #[error("has a number that is not the mean of the dice in its brackets; keep one of them")]
    WrongMean,
    #[error("is a range or a date; a range is written as dice{}", .0.as_ref().map(|dice| format!(", such as {dice}")).unwrap_or_default())]
    Range(Option<Dice>),
    #[error("is an error of the spreadsheet; mend its formula")]
    FailedFormula,
    #[error(
        "is a formula that was saved without its result; open the file in a spreadsheet program and save it again"
    )]
    Uncalculated,
    #[error("is in brackets, which may mean a number below 0; write it without them, with a minus if it is")]
    Bracketed,
    #[error("is no number, dice or formula")]
    Unreadable,
}

/// Words that may follow a number. Others, such as `k` or `each`, may change it.
const UNITS: [&str; 5] = ["hp", "mp", "xp", "pts", "points"];
/// Words after dice that are no kind of damage.
const MULTIPLIERS: [&str; 8] =
    ["twice", "thrice", "double", "doubled", "half", "halved", "each", "exploding"];
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// Refuses what a workbook marks as having no value. It holds for columns of text too.
pub(super) fn check_kind(cell: Cell<'_>) -> Result<(), CellError> {
    match cell.kind {
        CellKind::Text | CellKind::Number => Ok(()),
        CellKind::Date => Err(CellError::Date),
        CellKind::Error => Err(CellError::FailedFormula),
        CellKind::Uncalculated => Err(CellError::Uncalculated),
    }
}

pub(super) fn read(cell: Cell<'_>) -> Result<Reading, CellError> {
    check_kind(cell)?;
    let whole = |content| Ok(Reading { content, remark: None });
    if cell.is_blank() {
        return whole(Content::Nothing);
    }
    if cell.kind == CellKind::Number {
        return whole(number(cell.text, Numeral::exact).ok_or(CellError::Unreadable)?);
    }
    let text: String = cell.text.chars().filter_map(plain_character).collect();
    let text = text.trim();
    if let Some(content) = value(text)? {
        return whole(content);
    }
    if let Some((content, remark)) = value_with_remark(text)? {
        return Ok(Reading { content, remark: Some(remark.into()) });
    }
    whole(Content::Formula(formula(text)?))
}

/// Whether a cell is a number or dice, which a header would not be.
pub(super) fn is_value(cell: Cell<'_>) -> bool {
    read(cell).is_ok_and(|reading| !matches!(reading.content, Content::Nothing | Content::Formula(_)))
}

/// What a character from a book, a web page or an East Asian keyboard stands for. Invisible marks stand for nothing.
pub(super) fn plain_character(character: char) -> Option<char> {
    match character {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '\u{d7}' => Some('*'),
        '\u{2044}' => Some('/'),
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(character) - 0xfee0),
        '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}' => None,
        _ => Some(character),
    }
}

fn number(text: &str, parse: fn(&str) -> Option<Numeral>) -> Option<Content> {
    match text.strip_suffix('%') {
        Some(percent) => parse(percent).map(Content::Percent),
        None => parse(text).map(Content::Number),
    }
}

fn dice(text: &str) -> Option<Content> {
    let dice = text.parse::<Dice>().ok().filter(|_| text.contains(['d', 'D']))?;
    Some(Content::Dice { text: text.replace('%', "100"), mean: dice.mean() })
}

/// A text that is one value and nothing else. Two values or a date are never taken for arithmetic.
fn value(text: &str) -> Result<Option<Content>, CellError> {
    let is_number = |part: &str| number(part.trim(), Numeral::parse).is_some();
    if let Some(number) = number(text, Numeral::parse) {
        return Ok(Some(number));
    }
    if is_date(text) {
        return Err(CellError::Date);
    }
    if text.contains('-') && text.split('-').all(is_number) {
        return Err(CellError::Range(Dice::from_range(text)));
    }
    if text.contains('/') && text.split('/').all(|part| is_number(part) || dice(part).is_some()) {
        return fraction(text).map(Some).ok_or(CellError::SeveralValues);
    }
    Ok(dice(text))
}

fn fraction(text: &str) -> Option<Content> {
    let whole = |part: &str| part.parse::<u32>().ok().filter(|_| !part.starts_with(['0', '+']));
    let (numerator, denominator) = text.split_once('/')?;
    let (numerator, denominator) = (whole(numerator.trim())?, whole(denominator.trim())?);
    (numerator < denominator).then_some(Content::Fraction { numerator, denominator })
}

/// Such as `2026-01-04`, `4/1/2026 12:00`, `4.1.26` or `4-Jan`.
fn is_date(text: &str) -> bool {
    let is_digits = |part: &&str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let day = text.split([' ', 'T']).next().unwrap_or_default();
    let parts: Vec<_> = day.split(['-', '/', '.']).take(4).collect();
    let has_one_separator = ['-', '/', '.'].iter().any(|separator| day.matches(*separator).count() == 2);
    if parts.len() == 3 && has_one_separator && parts.iter().all(is_digits) {
        // Three small numbers between slashes are more likely three attacks.
        return !day.contains('/') || parts.iter().any(|part| part.len() == 4);
    }
    let is_month =
        |word: &str| word.len() >= 3 && MONTHS.iter().any(|month| month.starts_with(&word.to_lowercase()));
    let words = text.split(['-', '/', '.', ',', ' ']).filter(|word| !word.is_empty());
    let (numbers, words): (Vec<_>, Vec<_>) = words.take(4).partition(is_digits);
    let is_formula = text.contains(" - ") || text.contains(" / ");
    !numbers.is_empty() && !is_formula && matches!(words[..], [word] if is_month(word))
}

/// A value followed by a remark in brackets, a unit, or a kind of damage.
fn value_with_remark(text: &str) -> Result<Option<(Content, &str)>, CellError> {
    if let Some(inside) = text.strip_suffix([')', ']']) {
        let Some(open) = inside.rfind(['(', '[']) else { return Ok(None) };
        let (before, inside) = (inside[..open].trim_end(), &inside[open + 1..]);
        // In `2(a.level + 1)` the brackets are a factor.
        let is_formula = inside.contains('*') || inside.starts_with("a.") || inside.starts_with("b.");
        let content = match value(before)? {
            None => value_with_word(before)?.map(|(content, _)| content),
            found => found,
        };
        let has_dice = inside.split([' ', ',']).any(|word| dice(word).is_some());
        return match content.filter(|_| !is_formula) {
            Some(Content::Number(_)) if dice(inside).is_some() => Err(CellError::WrongMean),
            // Such a remark changes the value: `1d8 (+1d6 fire)`, `1d6 (x2)`.
            Some(Content::Dice { .. }) if inside.contains(char::is_numeric) => Err(CellError::SeveralValues),
            Some(_) if has_dice => Err(CellError::SeveralValues),
            content => Ok(content.map(|content| (content, &text[open..]))),
        };
    }
    value_with_word(text)
}

fn value_with_word(text: &str) -> Result<Option<(Content, &str)>, CellError> {
    let before =
        text.trim_end_matches(|character: char| character.is_alphabetic() || character.is_whitespace());
    let remark = &text[before.len()..];
    let words: Vec<_> = remark.split_whitespace().take(3).map(str::to_lowercase).collect();
    let word = match &words[..] {
        _ if !remark.starts_with(char::is_whitespace) => return Ok(None),
        [word] => word.as_str(),
        [word, damage] if damage == "damage" || damage == "dmg" => word.as_str(),
        _ => return Ok(None),
    };
    let fits = |content: &Content| match content {
        Content::Dice { .. } => UNITS.contains(&word) || (word.len() > 2 && !MULTIPLIERS.contains(&word)),
        _ => UNITS.contains(&word),
    };
    Ok(value(before)?.filter(fits).map(|content| (content, remark.trim_start())))
}

/// Keeps from the game's parser what is plainly no formula, since its message would be about operators.
fn formula(text: &str) -> Result<String, CellError> {
    let has_letters = text.contains(char::is_alphabetic);
    let words: Vec<_> = text.split_whitespace().collect();
    let are_adjacent = |pair: &[&str]| {
        pair[0].ends_with(char::is_alphanumeric) && pair[1].starts_with(char::is_alphanumeric)
    };
    let is_prose = !text.contains(['"', '\'']) && words.windows(2).any(are_adjacent);
    let inside = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    if text.starts_with('=') {
        Err(CellError::Uncalculated)
    } else if text.starts_with('#') || text.starts_with("Err:") {
        Err(CellError::FailedFormula)
    } else if !has_letters && inside.is_some_and(|inside| value(inside) != Ok(None)) {
        Err(CellError::Bracketed)
    } else if is_prose || !(has_letters || text.contains(['+', '*', '('])) {
        Err(CellError::Unreadable)
    } else if ["true", "false"].iter().any(|word| text.eq_ignore_ascii_case(word)) {
        Ok(text.to_lowercase())
    } else {
        Ok(text.into())
    }
}

#[cfg(test)]
mod tests;
