//! Turns what a cell says into the value of one key. The key decides what a percentage or a fraction means.

use super::cell::{self, CellError, Content};
use super::fields::SheetField;
use super::notation::{MarkUse, Notation, Numeral, as_shown};
use super::row::Cell;
use crate::Notify;
use crate::error::{Place, excerpt};
use crate::tree::{Field, Node, Value};
use rpg_core::scenario::{ColumnType, PercentScale, suggestion};
use std::collections::BTreeSet;

/// Past this many topics, more notes would only bury the first.
const MAX_TOPICS: usize = 20;

/// Why a cell does not fit its key. Each message follows the cell's name.
#[derive(Debug, thiserror::Error)]
pub(super) enum ValueError {
    #[error(transparent)]
    Cell(#[from] CellError),
    #[error(
        "is ambiguous, because {reason}; write {as_thousands}, or {as_decimals:.4} for a number with decimals"
    )]
    Ambiguous { reason: String, as_decimals: f64, as_thousands: f64 },
    #[error("is a percentage, and nothing shows whether this key takes {fraction} or {0}; write the one that you mean", fraction = as_shown(.0 / 100.0))]
    UnknownScale(f64),
    #[error("is no plain number, which a column of percentages needs")]
    NoPercentage,
    #[error("is too large for a chance, which goes from 0 to 1; write {0}% or {fraction}", fraction = as_shown(.0 / 100.0))]
    NoChance(f64),
    #[error("must be at least 1")]
    NotPositive,
    #[error("is no whole number")]
    NotWhole,
    #[error("is not written as names with whole numbers, such as \"fire 50, frost -25\"")]
    NoNamedNumbers,
    #[error("was read in the wrong encoding; name the right one, as with --encoding shift_jis")]
    WrongEncoding,
}

/// A cell, and where it stands.
#[derive(Clone, Copy)]
pub(super) struct Input<'a> {
    pub(super) field: &'a SheetField,
    pub(super) cell: Cell<'a>,
    /// Whether the header says that the column holds percentages.
    pub(super) is_percent_column: bool,
    pub(super) place: &'a Place,
}

/// Reads the cells of one file.
pub(super) struct ValueReader<'a> {
    list: &'a str,
    notation: Notation,
    pub(super) note: Notify<'a>,
    /// One note on each topic is enough.
    topics: BTreeSet<String>,
}

impl<'a> ValueReader<'a> {
    pub(super) fn new(list: &'a str, notation: Notation, note: Notify<'a>) -> Self {
        Self { list, notation, note, topics: BTreeSet::new() }
    }

    /// The value of a cell that is not blank.
    pub(super) fn read(&mut self, input: Input<'_>) -> Result<Value, ValueError> {
        let text = input.cell.text;
        cell::check_kind(input.cell)?;
        // Windows-1252 has no letters for these bytes, so they show a file in another encoding.
        if text.contains(['\u{81}', '\u{8d}', '\u{8f}', '\u{90}', '\u{9d}']) {
            return Err(ValueError::WrongEncoding);
        }
        Ok(match input.field.holds {
            ColumnType::Text => Value::Text(input.field.declared_name(text).unwrap_or(text).into()),
            ColumnType::Keyword => Value::Text(text.to_lowercase()),
            ColumnType::List => Value::List(items(text).map(|name| self.list_item(input, name)).collect()),
            ColumnType::Percentages => self.percentage_table(input)?,
            ColumnType::Number | ColumnType::Formula | ColumnType::WholeFormula => self.numeric(input)?,
        })
    }

    /// An unknown name stays as it is: `--set` may still declare it, and otherwise the game refuses it.
    fn list_item(&mut self, input: Input<'_>, name: &str) -> Node {
        let (field, list) = (input.field, self.list);
        let declared = field.declared_name(name);
        if declared.is_none() && field.has_declared_names() {
            self.note_once(input, "unknown name", || {
                let (key, name) = (&field.key, excerpt(name));
                let near = suggestion(&name, field.declared_names());
                format!(
                    "names `{name}`, which the scenario lacks. To go without this column, add --column {list}.{key}= \
                     and perhaps --fill {list}.{key}=NAME{near}"
                )
            });
        }
        Node::new(Value::Text(declared.unwrap_or(name).into()), input.place)
    }

    fn percentage_table(&mut self, input: Input<'_>) -> Result<Value, ValueError> {
        let mut fields = Vec::new();
        for (name, percent) in percentages(input.field, input.cell)? {
            match input.field.declared_name(name) {
                Some(name) => {
                    let node = Node::new(Value::Integer(percent), input.place);
                    fields.push(Field { name: name.to_owned().into(), node });
                }
                None => self.note_once(input, name, || {
                    format!("is read without `{}`, since the scenario has no such name", excerpt(name))
                }),
            }
        }
        Ok(Value::Table(fields))
    }

    fn numeric(&mut self, input: Input<'_>) -> Result<Value, ValueError> {
        let field = input.field;
        // Where only a number will do, other text is left to the game, which says what range it allows.
        let takes_formulas = field.holds != ColumnType::Number;
        let reading = match cell::read(input.cell) {
            Err(CellError::Unreadable) if !takes_formulas => return Ok(Value::Text(input.cell.text.into())),
            reading => reading?,
        };
        if let Some(remark) = &reading.remark {
            self.note_once(input, &format!("remark in {}", field.key), || {
                format!("is read without `{}`, like any other remark in its column", excerpt(remark))
            });
        }
        let number = match reading.content {
            Content::Percent(numeral) => self.percentage(input, numeral)?,
            Content::Number(numeral) if input.is_percent_column => self.percentage(input, numeral)?,
            _ if input.is_percent_column => return Err(ValueError::NoPercentage),
            Content::Number(numeral) => match self.settle(input, numeral)? {
                number if field.is_chance && number >= 2.0 => return Err(ValueError::NoChance(number)),
                number => number,
            },
            // Elsewhere `3/5` is more likely two values, such as two attacks.
            Content::Fraction { numerator, denominator } => match field.scale {
                Some(PercentScale::Fraction) => f64::from(numerator) / f64::from(denominator),
                None if field.holds == ColumnType::Formula && numerator == 1 => 1.0 / f64::from(denominator),
                _ => return Err(CellError::SeveralValues.into()),
            },
            Content::Dice { text, .. } | Content::Formula(text) if takes_formulas => {
                return Ok(Value::Text(text));
            }
            Content::Dice { mean, .. } => {
                let mean = (mean * 100.0).round() / 100.0;
                self.note_once(input, "dice", || {
                    format!("is read as its mean, {mean}; so are any other dice")
                });
                mean
            }
            Content::Formula(_) | Content::Nothing => return Ok(Value::Text(input.cell.text.into())),
        };
        if field.holds == ColumnType::WholeFormula {
            if field.is_positive && number < 1.0 {
                return Err(ValueError::NotPositive);
            }
            if number.fract() != 0.0 {
                self.note_once(input, "decimals", || {
                    format!("counts as {}: the key takes whole numbers", number.floor())
                });
            }
        }
        Ok(Value::number(number))
    }

    fn percentage(&mut self, input: Input<'_>, numeral: Numeral) -> Result<f64, ValueError> {
        let percent = self.settle(input, numeral)?;
        match input.field.scale {
            Some(PercentScale::Fraction) => Ok(as_shown(percent / 100.0)),
            Some(PercentScale::Hundred) => Ok(percent),
            None => Err(ValueError::UnknownScale(percent)),
        }
    }

    /// Picks one reading of a number such as `1.500`.
    fn settle(&mut self, input: Input<'_>, numeral: Numeral) -> Result<f64, ValueError> {
        let (mark, as_decimals, as_thousands) = match numeral {
            Numeral::Certain(number, _) => return Ok(number),
            Numeral::Either { mark, as_decimals, as_thousands } => (mark, as_decimals, as_thousands),
        };
        let reason = match (self.notation.use_of(mark), input.field.holds) {
            (MarkUse::Decimals, ColumnType::WholeFormula) if as_decimals.fract() != 0.0 => {
                "other cells use this mark for decimals, but the key takes whole numbers".into()
            }
            (MarkUse::Decimals, _) => return Ok(as_decimals),
            (MarkUse::Thousands, _) => return Ok(as_thousands),
            (MarkUse::Contested(reason), _) => reason,
            (MarkUse::Unknown, ColumnType::Formula) => "no cell shows the decimal mark".into(),
            // Other keys never have three decimals.
            (MarkUse::Unknown, _) => {
                self.note_once(input, "thousands", || {
                    format!(
                        "is read as {as_thousands}: no cell shows the decimal mark, \
                         so three digits after a mark count as thousands"
                    )
                });
                return Ok(as_thousands);
            }
        };
        Err(ValueError::Ambiguous { reason, as_decimals, as_thousands })
    }

    fn note_once(&mut self, input: Input<'_>, topic: &str, words: impl FnOnce() -> String) {
        if self.topics.len() < MAX_TOPICS && !self.topics.contains(topic) {
            self.topics.insert(topic.into());
            let (key, text) = (excerpt(&input.field.key), excerpt(input.cell.text));
            (self.note)(input.place.say(format!("{key} \"{text}\" {}", words())));
        }
    }
}

fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ';', '|', '\n']).map(str::trim).filter(|item| !item.is_empty())
}

/// The names and numbers in a cell of a [`ColumnType::Percentages`] column.
pub(super) fn percentages<'a>(
    field: &'a SheetField,
    cell: Cell<'a>,
) -> Result<Vec<(&'a str, i64)>, ValueError> {
    let whole = |cell| match cell::read(cell)?.content {
        Content::Number(Numeral::Certain(number, _)) | Content::Percent(Numeral::Certain(number, _)) => {
            Value::Float(number).as_integer().ok_or(ValueError::NotWhole)
        }
        _ => Err(ValueError::NotWhole),
    };
    let named = |item: &'a str| {
        let (name, number) = item.trim_end_matches(['%', ' ']).rsplit_once([' ', ':', '='])?;
        Some((name.trim_end_matches([' ', ':', '=']), whole(Cell::text(number)).ok()?))
    };
    match &field.within {
        Some(within) => Ok(vec![(within.name.as_str(), whole(cell)?)]),
        None => items(cell.text).map(named).collect::<Option<_>>().ok_or(ValueError::NoNamedNumbers),
    }
}
