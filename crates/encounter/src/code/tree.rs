//! Compiled formulas and statements. Each can hold the other.

use super::terms::{Command, FieldId, Group, LookupTable, Subject, Tag, TagSet};
use crate::arithmetic::{Assignment, Binary, Unary};
use std::sync::Arc;

/// A compiled formula.
#[derive(Clone, Debug, PartialEq)]
#[repr(u8)]
pub(crate) enum Expr {
    Number(f64),
    Variable(usize),
    /// A field without modifiers that is known to be this cell of the actor's row.
    ActorCell(usize),
    TargetCell(usize),
    Dice {
        count: u32,
        sides: u32,
        plus: i32,
    },
    Bands(Box<Bands>),
    Unary(Unary, Box<Self>),
    Chain(Box<Self>, Box<[(Binary, Self)]>),
    Conditional(Box<[Self; 3]>),
    /// A fighter's place, to be compared or kept in a variable.
    Place(Subject),
    /// A fighter's kind and number as one, for `say`.
    Identity(Subject),
    Field(Subject, FieldId),
    /// A field before its modifiers.
    Base(Subject, FieldId),
    Shared(usize),
    /// With no subject, the ability's own formula comes first.
    Value(Option<Subject>, usize),
    /// A value's result, with the modifiers that the subject's statuses have for that value.
    Modified(Subject, usize, Box<Self>),
    KeptDice(Box<rpg_core::Dice>),
    /// A formula whose dice are one joint roll, and that roll's number.
    Joint(u32, Box<Self>),
    Rand(Box<[Self; 2]>),
    DiceOf(Box<[Self; 2]>),
    Chance(Box<Self>),
    /// A formula with its dice counted as 0.
    Bonus(Box<Self>),
    Has(Subject, usize),
    Is(Subject, Tag),
    /// Whether the ability or the damage at hand has the tag.
    AtHand(Tag),
    /// Whether the fighter has one of the tags at hand.
    Matches(Subject),
    /// With no tags, for those at hand.
    Rate(Subject, Option<TagSet>),
    Count(Group),
    /// `lowest`, `highest` or `sum`, by the operator that joins two results.
    Aggregate(Binary, Group, Box<Self>),
    Lookup(Arc<LookupTable>, Box<[Self]>),
    Function(Box<Function>),
    Round,
    Fight,
}

/// One die whose neighbouring faces are grouped by what they come to.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Bands {
    pub(crate) widths: Vec<u32>,
    pub(crate) results: Vec<f64>,
}

/// A script that gives a result and changes nothing. It runs on variables of its own.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Function {
    /// The variables that it takes from its caller, and what each starts as.
    pub(crate) captured: Vec<usize>,
    pub(crate) captures: Vec<Expr>,
    pub(crate) variables: usize,
    pub(crate) body: Block,
}

/// The formulas that a fighter or an ability gives to values, sorted by value.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overrides(pub(crate) Vec<(usize, Arc<Expr>)>);

impl Overrides {
    pub(crate) fn get(&self, value: usize) -> Option<&Expr> {
        self.0.binary_search_by_key(&value, |(value, _)| *value).ok().map(|index| &*self.0[index].1)
    }
}

impl Expr {
    pub(crate) fn number(&self) -> Option<f64> {
        if let Self::Number(number) = *self { Some(number) } else { None }
    }

    /// This formula, and then an operator and its right side.
    pub(crate) fn then(self, operator: Binary, right: Self) -> Self {
        Self::Chain(Box::new(self), Box::new([(operator, right)]))
    }

    pub(crate) fn is_roll(&self) -> bool {
        use Expr::{Bands, Chance, Dice, DiceOf, KeptDice, Rand};
        matches!(self, Dice { .. } | KeptDice(_) | Bands(_) | Rand(_) | DiceOf(_) | Chance(_))
    }

    /// False if it has a part that may roll dice which are not among its nodes.
    pub(crate) fn shows_its_rolls(&self) -> bool {
        self.count(&|expr| matches!(expr, Self::Value(..) | Self::Modified(..) | Self::Function(_))) == 0
    }

    /// The fighter that this node names.
    pub(crate) fn subject(&self) -> Option<Subject> {
        use Expr::{Base, Field, Has, Identity, Is, Matches, Modified, Place, Rate, Value};
        match *self {
            Place(it) | Identity(it) | Field(it, _) | Base(it, _) | Modified(it, ..) => Some(it),
            Has(it, _) | Is(it, _) | Matches(it) | Rate(it, _) => Some(it),
            Value(it, _) => it,
            _ => None,
        }
    }

    /// Visits each variable that it reads, as a number or as a fighter.
    pub(crate) fn each_variable(&self, visit: &mut impl FnMut(usize)) {
        match (self, self.subject()) {
            (Self::Variable(slot), _) => visit(*slot),
            (_, Some(Subject::Variable(slot))) => visit(slot as usize),
            _ => {}
        }
        self.operands().for_each(|operand| operand.each_variable(visit));
    }

    /// How many of its nodes pass a test.
    pub(crate) fn count(&self, test: &impl Fn(&Self) -> bool) -> usize {
        usize::from(test(self)) + self.operands().map(|operand| operand.count(test)).sum::<usize>()
    }

    /// The formulas directly within this one. The body of a function is not among them.
    pub(crate) fn operands(&self) -> impl Iterator<Item = &Self> {
        use Expr::{Aggregate, Bonus, Chance, Joint, Modified, Unary};
        let (plain, chained): (&[Self], &[(Binary, Self)]) = match self {
            Unary(_, only) | Chance(only) | Bonus(only) | Joint(_, only) => (std::slice::from_ref(only), &[]),
            Aggregate(.., only) | Modified(.., only) => (std::slice::from_ref(only), &[]),
            Self::Chain(first, rest) => (std::slice::from_ref(first), rest),
            Self::Conditional(parts) => (&**parts, &[]),
            Self::Rand(parts) | Self::DiceOf(parts) => (&**parts, &[]),
            Self::Lookup(_, indices) => (indices, &[]),
            Self::Function(function) => (&function.captures, &[]),
            _ => (&[], &[]),
        };
        plain.iter().chain(chained.iter().map(|(_, operand)| operand))
    }

    pub(crate) fn operands_mut(&mut self) -> impl Iterator<Item = &mut Self> {
        use Expr::{Aggregate, Bonus, Chance, Joint, Modified, Unary};
        use std::slice::from_mut;
        let (plain, chained): (&mut [Self], &mut [(Binary, Self)]) = match self {
            Unary(_, only) | Chance(only) | Bonus(only) | Joint(_, only) => (from_mut(only), &mut []),
            Aggregate(.., only) | Modified(.., only) => (from_mut(only), &mut []),
            Self::Chain(first, rest) => (from_mut(first), rest),
            Self::Conditional(parts) => (&mut **parts, &mut []),
            Self::Rand(parts) | Self::DiceOf(parts) => (&mut **parts, &mut []),
            Self::Lookup(_, indices) => (indices, &mut []),
            Self::Function(function) => (&mut function.captures, &mut []),
            _ => (&mut [], &mut []),
        };
        plain.iter_mut().chain(chained.iter_mut().map(|(_, operand)| operand))
    }
}

/// In a line of `say`, these stand for the next of its numbers. A scenario's own text loses its control characters.
pub(crate) const SAID_NUMBER: char = '\u{1}';
pub(crate) const SAID_FIGHTER: char = '\u{2}';

pub(crate) type Block = Vec<Op>;

/// A compiled statement.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Op {
    /// Each `let` of a script has a variable of its own.
    Let(usize, Expr),
    Variable(usize, Assignment, Expr),
    Field(Subject, FieldId, Assignment, Expr),
    Shared(usize, Assignment, Expr),
    /// A line, and the numbers that it shows.
    Say(usize, Vec<Expr>),
    /// A command and its arguments, with fighters as their places.
    Command(Command, Vec<Expr>),
    If(Vec<(Expr, Block)>, Block),
    /// The variable that counts, the count and the body.
    Repeat(usize, Expr, Block),
    For(usize, Group, Block),
    /// Rolls a die with bands of these widths, and runs that band's block.
    Switch(Vec<u32>, Vec<Block>),
    /// A named script that has a `return`, and the variable that takes its result.
    Call(usize, Block),
    /// Leaves the innermost call, or else the whole script.
    Return(Expr),
}

impl Op {
    /// The blocks directly within this statement.
    pub(crate) fn blocks(&self) -> Vec<&Block> {
        match self {
            Self::If(branches, otherwise) => branches.iter().map(|it| &it.1).chain([otherwise]).collect(),
            Self::Switch(_, cases) => cases.iter().collect(),
            Self::Repeat(.., body) | Self::For(.., body) | Self::Call(_, body) => vec![body],
            _ => Vec::new(),
        }
    }

    pub(crate) fn blocks_mut(&mut self) -> Vec<&mut Block> {
        match self {
            Self::If(branches, otherwise) => {
                branches.iter_mut().map(|it| &mut it.1).chain([otherwise]).collect()
            }
            Self::Switch(_, cases) => cases.iter_mut().collect(),
            Self::Repeat(.., body) | Self::For(.., body) | Self::Call(_, body) => vec![body],
            _ => Vec::new(),
        }
    }

    /// Visits this statement and all within it.
    pub(crate) fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.blocks().into_iter().flatten().for_each(|op| op.walk(visit));
    }

    /// The formulas of this statement, without those of its blocks.
    pub(crate) fn formulas(&self) -> impl Iterator<Item = &Expr> {
        use Op::{Field, Let, Repeat, Return, Shared, Variable};
        let (plain, branches): (&[Expr], &[(Expr, Block)]) = match self {
            Let(_, only) | Variable(.., only) | Field(.., only) | Shared(.., only) => {
                (std::slice::from_ref(only), &[])
            }
            Repeat(_, only, _) | Return(only) => (std::slice::from_ref(only), &[]),
            Self::Say(_, several) | Self::Command(_, several) => (several, &[]),
            Self::If(branches, _) => (&[], branches),
            Self::For(..) | Self::Switch(..) | Self::Call(..) => (&[], &[]),
        };
        plain.iter().chain(branches.iter().map(|(condition, _)| condition))
    }

    pub(crate) fn formulas_mut(&mut self) -> impl Iterator<Item = &mut Expr> {
        use Op::{Field, Let, Repeat, Return, Shared, Variable};
        use std::slice::from_mut;
        let (plain, branches): (&mut [Expr], &mut [(Expr, Block)]) = match self {
            Let(_, only) | Variable(.., only) | Field(.., only) | Shared(.., only) => {
                (from_mut(only), &mut [])
            }
            Repeat(_, only, _) | Return(only) => (from_mut(only), &mut []),
            Self::Say(_, several) | Self::Command(_, several) => (several, &mut []),
            Self::If(branches, _) => (&mut [], branches),
            Self::For(..) | Self::Switch(..) | Self::Call(..) => (&mut [], &mut []),
        };
        plain.iter_mut().chain(branches.iter_mut().map(|(condition, _)| condition))
    }

    /// Whether the results of its formulas are rounded down before they are used.
    pub(crate) fn rounds_down(&self) -> bool {
        matches!(self, Self::Field(..) | Self::Shared(..) | Self::Repeat(..) | Self::Command(..))
    }

    /// The variable that it changes after that variable's `let`.
    pub(crate) fn reassigned(&self) -> Option<usize> {
        match *self {
            Self::Variable(slot, ..) => Some(slot),
            Self::Command(Command::Trigger(_, slot), _) => slot,
            _ => None,
        }
    }

    /// Visits each variable that it reads or changes, without those of its blocks.
    pub(crate) fn each_variable(&self, visit: &mut impl FnMut(usize)) {
        self.reassigned().into_iter().for_each(&mut *visit);
        if let Self::Field(Subject::Variable(slot), ..) = *self {
            visit(slot as usize);
        }
        self.formulas().for_each(|formula| formula.each_variable(visit));
    }
}
