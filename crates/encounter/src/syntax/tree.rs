//! The syntax tree.

use crate::arithmetic::{Assignment, Binary, Unary};
use std::ops::Range;

/// Byte offsets into a text.
pub(crate) type Span = Range<usize>;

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

impl Word<'_> {
    /// A quoted text without the backslashes that protect its quotes.
    pub(crate) fn unescaped(&self) -> String {
        let (mut characters, mut text) = (self.text.chars(), String::new());
        while let Some(next) = characters.next() {
            text.push(if next == '\\' { characters.next().unwrap_or(next) } else { next });
        }
        text
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Formula<'s> {
    pub(crate) form: Form<'s>,
    /// It includes any brackets around the formula.
    pub(crate) span: Span,
}

/// Two spellings of one formula are equal.
impl PartialEq for Formula<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.form == other.form
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Form<'s> {
    Number(f64),
    Dice(Box<rpg_core::Dice>),
    /// In quotes: the name of a status, a tag or the like.
    Text(Word<'s>),
    Name(Word<'s>),
    /// A fighter and one of its numbers, as in `b.hp`.
    Dot(Box<Formula<'s>>, Word<'s>),
    /// A table and an index for each of its dimensions.
    Index(Word<'s>, Vec<Formula<'s>>),
    Call(Box<Call<'s>>),
    Unary(Unary, Box<Formula<'s>>),
    /// Operators applied from left to right. A list, so that a long sum is no deep tree.
    Chain(Box<Formula<'s>>, Vec<(Binary, Formula<'s>)>),
    Conditional(Box<[Formula<'s>; 3]>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Call<'s> {
    pub(crate) name: Word<'s>,
    pub(crate) arguments: Vec<Formula<'s>>,
    /// Those written as `turns = 3`.
    pub(crate) named: Vec<(Word<'s>, Formula<'s>)>,
}

impl<'s> Formula<'s> {
    /// The formulas directly within this one, from left to right.
    pub(crate) fn operands(&self) -> Vec<&Self> {
        match &self.form {
            Form::Number(_) | Form::Dice(_) | Form::Text(_) | Form::Name(_) => Vec::new(),
            Form::Dot(only, _) | Form::Unary(_, only) => vec![only],
            Form::Index(_, indices) => indices.iter().collect(),
            Form::Call(call) => call.operands().collect(),
            Form::Chain(first, rest) => [&**first].into_iter().chain(rest.iter().map(|it| &it.1)).collect(),
            Form::Conditional(parts) => parts.iter().collect(),
        }
    }

    /// Visits this formula and all within it.
    pub(crate) fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Formula<'s>)) {
        visit(self);
        self.operands().into_iter().for_each(|operand| operand.walk(visit));
    }
}

impl<'s> Call<'s> {
    fn operands(&self) -> impl Iterator<Item = &Formula<'s>> {
        self.arguments.iter().chain(self.named.iter().map(|(_, value)| value))
    }
}

/// The operator of an assignment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Update {
    Plain(Assignment),
    /// `*=` or `/=`.
    Scale(Binary),
}

pub(crate) type Block<'s> = Vec<Statement<'s>>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Statement<'s> {
    Let(Word<'s>, Formula<'s>),
    Assign(Formula<'s>, Update, Formula<'s>),
    /// Each condition with its block, and the block after the last `else`.
    If(Vec<(Formula<'s>, Block<'s>)>, Block<'s>),
    Repeat(Formula<'s>, Block<'s>),
    /// The variable, the group and the body.
    For(Word<'s>, Formula<'s>, Block<'s>),
    Return(Formula<'s>),
    Call(Call<'s>),
    /// A script without parameters, or a command such as `again`.
    Word(Word<'s>),
    Say(Word<'s>),
}

impl<'s> Statement<'s> {
    /// Visits this statement and all within it.
    pub(crate) fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        match self {
            Self::If(branches, otherwise) => {
                branches.iter().flat_map(|(_, block)| block).chain(otherwise).for_each(|it| it.walk(visit));
            }
            Self::Repeat(_, body) | Self::For(.., body) => body.iter().for_each(|it| it.walk(visit)),
            _ => {}
        }
    }

    /// Its formulas, without those of its blocks.
    pub(crate) fn formulas(&self) -> Vec<&Formula<'s>> {
        match self {
            Self::Let(_, only) | Self::Assign(.., only) | Self::Repeat(only, _) | Self::Return(only) => {
                vec![only]
            }
            Self::If(branches, _) => branches.iter().map(|(condition, _)| condition).collect(),
            Self::Call(call) => call.operands().collect(),
            Self::For(..) | Self::Word(_) | Self::Say(_) => Vec::new(),
        }
    }
}
