//! Formulas and scripts as they are written, and their parser. It knows no names: those are for `check`.

mod formula;
mod script;
#[cfg(test)]
mod tests;
mod token;
mod tree;

pub(crate) use formula::{parse_formula, symbol};
pub(crate) use script::{parse_script, parse_signature};
pub(crate) use token::{is_dice, is_identifier};
pub(crate) use tree::{Block, Call, Form, Formula, Span, Statement, SyntaxError, Update, Word};
