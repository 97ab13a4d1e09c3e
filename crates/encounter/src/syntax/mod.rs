//! Formulas and scripts as they are written, and their parser.

mod formula;
mod script;
#[cfg(test)]
mod tests;
mod token;

use crate::arithmetic::{Binary, Unary};
use std::ops::Range;

pub(crate) use rpg_core::scenario::suggestion;
pub(crate) use token::{is_dice, is_identifier};

/// Byte offsets into a text.
pub(crate) type Span = Range<usize>;

/// What the language itself calls its statements and built-in names.
pub(crate) const KEYWORDS: [&str; 17] = [
    "let", "if", "else", "repeat", "give", "cure", "summon", "again", "say", "a", "b", "allies", "foes",
    "amount", "Math", "true", "false",
];
pub(crate) const FUNCTIONS: [&str; 15] = [
    "floor", "ceil", "round", "abs", "sqrt", "pow", "min", "max", "rand", "dice", "chance", "has", "lowest",
    "highest", "sum",
];

/// What is wrong with a text, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SyntaxError {
    pub(crate) span: Span,
    pub(crate) problem: String,
}

/// A name, or what stands between quotes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Word<'s> {
    pub(crate) text: &'s str,
    pub(crate) span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    /// `a`
    Actor,
    /// `b`
    Target,
}

/// A side, as the actor sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Team {
    Allies,
    Foes,
}

/// `x`, `a.x` or `b.x`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Path<'s> {
    pub(crate) owner: Option<Role>,
    pub(crate) name: Word<'s>,
    pub(crate) span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Formula<'s> {
    Number(f64),
    Dice(rpg_core::Dice, Span),
    Read(Path<'s>),
    Unary(Unary, Box<Self>),
    /// Operators applied from left to right. A list, so that a long sum is no deep tree.
    Chain(Box<Self>, Vec<(Binary, Self)>),
    Conditional(Box<[Self; 3]>),
    Rand(Box<[Self; 2]>, Span),
    DiceOf(Box<[Self; 2]>, Span),
    Chance(Box<Self>, Span),
    Has(Role, Word<'s>, Span),
    Standing(Team),
    /// `lowest`, `highest` or `sum`, by the operator that joins two results.
    Aggregate(Binary, Team, Box<Self>, Span),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Assignment {
    Set,
    Add,
    Subtract,
}

pub(crate) type Block<'s> = Vec<Statement<'s>>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Statement<'s> {
    Let(Word<'s>, Formula<'s>),
    Assign(Path<'s>, Assignment, Formula<'s>),
    /// Each condition with its block, and the block after the last `else`.
    If(Vec<(Formula<'s>, Block<'s>)>, Block<'s>),
    Repeat(Formula<'s>, Block<'s>),
    Call(Word<'s>),
    Give(Role, Word<'s>),
    Cure(Role, Word<'s>),
    Summon(Word<'s>),
    Again(Span),
    Say(Word<'s>),
}

pub(crate) fn parse_formula(text: &str) -> Result<Formula<'_>, SyntaxError> {
    formula::whole(&mut token::input(text)?)
}

pub(crate) fn parse_script(text: &str) -> Result<Block<'_>, SyntaxError> {
    script::whole(&mut token::input(text)?)
}
