//! Formulas and scripts in words. What would read like code, or is hidden, is left out.

use crate::arithmetic::{Assignment, Binary, Unary};
use crate::code::{Command, Expr, Group, HP, Op, Subject, hook_variable};
use crate::rulebook::{Form, Rulebook};
use rpg_core::Outcome;
use std::collections::BTreeMap;

/// A longer phrase is harder to read than none.
const MAX_PHRASE: usize = 90;
const MAX_OPERATORS: usize = 8;

pub(super) struct Phrasing<'a> {
    book: &'a Rulebook,
    actor: &'a str,
    target: &'a str,
    /// What each variable stands for, where that can be said.
    variables: BTreeMap<usize, String>,
    is_in_call: bool,
}

impl<'a> Phrasing<'a> {
    pub(super) fn new(book: &'a Rulebook, actor: &'a str, target: &'a str) -> Self {
        Self { book, actor, target, variables: BTreeMap::new(), is_in_call: false }
    }

    pub(super) fn of_hook(book: &'a Rulebook) -> Self {
        let variables =
            [(hook_variable::AMOUNT, "the amount".into()), (hook_variable::SOURCE, "its source".into())];
        Self { variables: variables.into(), ..Self::new(book, "the bearer", "the other") }
    }

    fn fighter(&self, subject: Subject) -> String {
        match subject {
            Subject::Actor => self.actor.into(),
            Subject::Target => self.target.into(),
            Subject::Member(place) => match self.book.party.get(usize::from(place)) {
                Some(&member) => self.book.name_of(member),
                None => format!("enemy {}", usize::from(place) + 1 - self.book.party.len()),
            },
            Subject::Variable(variable) => {
                self.variables.get(&(variable as usize)).map_or("someone", String::as_str).into()
            }
        }
    }

    pub(super) fn number(&self, expr: &Expr) -> Option<String> {
        let book = self.book;
        let shown = |name: &str, is_hidden: bool| (!is_hidden).then(|| name.replace('_', " "));
        let phrase = match expr {
            Expr::Number(number) => number.to_string(),
            Expr::Dice { count, sides, plus: 0 } => format!("{count}d{sides}"),
            Expr::KeptDice(dice) => dice.to_string(),
            Expr::Variable(variable) => self.variables.get(variable)?.clone(),
            Expr::Place(who) => self.fighter(*who),
            Expr::Field(who, field) | Expr::Base(who, field) => {
                format!(
                    "{}'s {}",
                    self.fighter(*who),
                    shown(&book.fields[*field].name, book.fields[*field].is_hidden)?
                )
            }
            Expr::Shared(index) => shown(&book.shared[*index].name, book.shared[*index].is_hidden)?,
            Expr::Value(owner, value) => {
                let owner = owner.map_or("the".into(), |owner| self.fighter(owner) + "'s");
                format!("{owner} {}", shown(&book.values[*value].name, book.values[*value].is_hidden)?)
            }
            Expr::Modified(.., inner) | Expr::Unary(Unary::Floor | Unary::Ceil | Unary::Round, inner) => {
                self.number(inner)?
            }
            Expr::Unary(Unary::Negate, inner) => format!("-{}", inner.number()?),
            Expr::Has(who, status) => {
                format!("the number of {}'s stacks of {}", self.fighter(*who), self.status(*status)?)
            }
            Expr::Count(group) => format!("the number of {}", group_name(*group)),
            Expr::Rand(ends) => format!("{} to {}", self.number(&ends[0])?, self.number(&ends[1])?),
            Expr::Round => "the fight's round".into(),
            Expr::Fight => "the fight's number".into(),
            Expr::Chain(first, rest) => self.arithmetic(first, rest)?,
            _ => return None,
        };
        (phrase.len() <= MAX_PHRASE).then_some(phrase)
    }

    fn status(&self, status: usize) -> Option<&str> {
        Some(&self.book.statuses[status])
            .filter(|status| !status.is_hidden)
            .map(|status| status.name.as_str())
    }

    /// Words have no brackets, so they say only what reads right without any.
    fn arithmetic(&self, first: &Expr, rest: &[(Binary, Expr)]) -> Option<String> {
        let Some(((operator, right), earlier)) = rest.split_last().filter(|_| rest.len() <= MAX_OPERATORS)
        else {
            return rest.is_empty().then(|| self.number(first))?;
        };
        let (left, is_sum) = (self.arithmetic(first, earlier)?, |words: &str| {
            words.contains(" plus ") || words.contains(" minus ")
        });
        let (number, right) = (right.number(), self.number(right).filter(|words| !is_sum(words))?);
        Some(match (operator, number) {
            (Binary::Add, _) => format!("{left} plus {right}"),
            (Binary::Subtract, _) => format!("{left} minus {right}"),
            _ if is_sum(&left) => return None,
            (Binary::Divide, Some(2.0)) | (Binary::Multiply, Some(0.5)) => format!("half of {left}"),
            (Binary::Multiply, Some(share @ 0.0..1.0)) => {
                format!("{}% of {left}", (share * 1e6).round() / 1e4)
            }
            (Binary::Multiply, _) => format!("{left} times {right}"),
            (Binary::Divide, _) => format!("{left} divided by {right}"),
            _ => return None,
        })
    }

    pub(super) fn test(&self, expr: &Expr) -> Option<String> {
        self.claim(expr, true).filter(|phrase| phrase.len() <= MAX_PHRASE)
    }

    /// That a formula is true, or that it is false.
    fn claim(&self, expr: &Expr, is_true: bool) -> Option<String> {
        let either = |yes, no| if is_true { yes } else { no };
        Some(match expr {
            Expr::Unary(Unary::Not, inner) => self.claim(inner, !is_true)?,
            Expr::Has(who, status) => {
                format!("{} {} {}", self.fighter(*who), either("has", "lacks"), self.status(*status)?)
            }
            Expr::Is(who, tag) => {
                format!("{} {} {}", self.fighter(*who), either("is", "is not"), self.book.tags[*tag])
            }
            Expr::AtHand(tag) => format!("it {} {}", either("is", "is not"), self.book.tags[*tag]),
            Expr::Chance(odds) if is_true => {
                format!("a chance of {}% comes up", (odds.number()? * 1e6).round() / 1e4)
            }
            Expr::Aggregate(Binary::Add | Binary::Max, group, each)
                if matches!(**each, Expr::Has(..) | Expr::Is(..)) =>
            {
                let one = format!("{} of the {}", either("one", "none"), group_name(*group));
                Phrasing { target: &one, variables: self.variables.clone(), ..*self }.claim(each, true)?
            }
            Expr::Chain(first, rest) if rest.len() <= MAX_OPERATORS => {
                self.chain_claim(first, rest, is_true)?
            }
            _ => format!("{} {} 0", self.number(expr)?, either("is not", "is")),
        })
    }

    fn chain_claim(&self, first: &Expr, rest: &[(Binary, Expr)], is_true: bool) -> Option<String> {
        let Some(((operator, right), earlier)) = rest.split_last() else { return self.claim(first, is_true) };
        let (yes, no) = match operator {
            Binary::And | Binary::Or => {
                let (left, right) = (self.chain_claim(first, earlier, is_true)?, self.claim(right, is_true)?);
                let (word, other) =
                    if (*operator == Binary::And) == is_true { (" and ", " or ") } else { (" or ", " and ") };
                return (!left.contains(other) && !right.contains(other)).then(|| [left, right].join(word));
            }
            Binary::Less => ("is below", "is at least"),
            Binary::AtMost => ("is at most", "is above"),
            Binary::Greater => ("is above", "is at most"),
            Binary::AtLeast => ("is at least", "is below"),
            Binary::Equal => ("is", "is not"),
            Binary::Unequal => ("is not", "is"),
            _ => {
                return Some(format!(
                    "{} {} 0",
                    self.arithmetic(first, rest)?,
                    if is_true { "is not" } else { "is" }
                ));
            }
        };
        Some(format!(
            "{} {} {}",
            self.arithmetic(first, earlier)?,
            if is_true { yes } else { no },
            self.number(right)?
        ))
    }

    /// A clause for each thing that a script does.
    pub(super) fn clauses(&mut self, block: &[Op]) -> Vec<String> {
        block.iter().flat_map(|op| self.clauses_of(op)).collect()
    }

    fn clauses_of(&mut self, op: &Op) -> Vec<String> {
        let within = |lead: String, clauses: Vec<String>| {
            (!clauses.is_empty()).then(|| format!("{lead} {}", clauses.join(" and ")))
        };
        let clause = match op {
            Op::Let(variable, value) => {
                self.number(value).map(|words| self.variables.insert(*variable, words));
                None
            }
            Op::If(branches, otherwise) => {
                let (mut clauses, mut has_gap) = (Vec::new(), false);
                let all = branches
                    .iter()
                    .map(|(condition, block)| (Some(condition), block))
                    .chain([(None, otherwise)]);
                for (condition, block) in all {
                    let start = if clauses.is_empty() { "if" } else { "else if" };
                    let lead = match condition.map(|condition| self.test(condition)).filter(|_| !has_gap) {
                        Some(Some(test)) => format!("{start} {test},"),
                        None if !has_gap => "otherwise".into(),
                        _ => "in some cases".into(),
                    };
                    let clause = within(lead, self.clauses(block));
                    // A later branch also depends on those before it.
                    has_gap |= clause.is_none();
                    clauses.extend(clause);
                }
                return clauses;
            }
            Op::Repeat(_, times, body) => {
                within(self.number(times).map_or("several".into(), |it| it) + " times,", self.clauses(body))
            }
            Op::For(variable, group, body) => {
                self.variables.insert(*variable, format!("each of the {}", group_name(*group)));
                return self.clauses(body);
            }
            // What follows a `return` in it happens only in some cases.
            Op::Call(_, body) => {
                let mut inner = Phrasing { is_in_call: true, variables: self.variables.clone(), ..*self };
                within("in some cases".into(), inner.clauses(body))
            }
            Op::Variable(variable, how, value) => self.variable_clause(*variable, *how, value),
            Op::Field(who, HP, Assignment::Subtract, value) => {
                Some(format!("{} loses {} hp", self.fighter(*who), self.amount(value)))
            }
            Op::Field(who, field, how, value) => self.change(&Expr::Field(*who, *field), *how, value),
            Op::Shared(shared, how, value) => self.change(&Expr::Shared(*shared), *how, value),
            Op::Command(command, arguments) => self.command(*command, arguments),
            Op::Return(_) if !self.is_in_call => Some("nothing more happens".into()),
            Op::Say(..) | Op::Switch(..) | Op::Return(_) => None,
        };
        clause.into_iter().collect()
    }

    fn amount(&self, expr: &Expr) -> String {
        self.number(expr).unwrap_or("some".into())
    }

    fn variable_clause(&mut self, variable: usize, how: Assignment, value: &Expr) -> Option<String> {
        match variable {
            hook_variable::AMOUNT => self.change(&Expr::Variable(variable), how, value),
            hook_variable::CANCELLED => Some("it is cancelled".into()),
            hook_variable::SUBJECT => Some(format!("it goes to {} instead", self.number(value)?)),
            _ => self.variables.remove(&variable).and(None),
        }
    }

    fn change(&self, place: &Expr, how: Assignment, value: &Expr) -> Option<String> {
        let place = self.number(place)?;
        Some(match (how, self.number(value)) {
            (Assignment::Add, Some(by)) => format!("{place} rises by {by}"),
            (Assignment::Subtract, Some(by)) => format!("{place} drops by {by}"),
            (Assignment::Set, Some(to)) => format!("{place} becomes {to}"),
            (Assignment::Add, None) => format!("{place} rises"),
            (Assignment::Subtract, None) => format!("{place} drops"),
            (Assignment::Set, None) => format!("{place} changes"),
        })
    }

    fn command(&self, command: Command, arguments: &[Expr]) -> Option<String> {
        let book = self.book;
        let (who, amount) = (arguments.first().and_then(|it| self.number(it)).unwrap_or_default(), || {
            self.amount(&arguments[1])
        });
        let entry = |entry| {
            let mut forms = book.kind_of.iter().filter(move |(Form { entry: own, .. }, _)| *own == entry);
            forms.next().map(|(_, &kind)| &book.kinds[kind].name)
        };
        Some(match command {
            Command::Damage(tags) => {
                let tags: String =
                    book.tags_in(tags).iter().map(|&tag| format!("{} ", book.tags[tag])).collect();
                format!("{who} takes {} {tags}damage", amount())
            }
            Command::Heal(_) => format!("{who} regains {} hp", amount()),
            Command::Revive => format!("{who} rises with {} hp", amount()),
            Command::Kill => format!("{who} dies"),
            Command::Give(status) => format!("{who} gets {}", self.status(status)?),
            Command::Cure(status) => format!("{} ends for {who}", self.status(status)?),
            Command::Summon(enemy) | Command::Appear(enemy) => format!("{} enters", entry(enemy)?),
            Command::Transform(into) => format!("{who} turns into {}", entry(into)?),
            Command::Return => format!("{who} enters"),
            Command::Flee => format!("{who} flees"),
            Command::Force(ability) => format!("{who} uses {}", book.abilities[ability].name),
            Command::Interrupt => format!("{who} is interrupted"),
            Command::EndFight(outcome) => {
                format!("the fight is {}", if outcome == Outcome::Win { "won" } else { "lost" })
            }
            Command::Trigger(..) | Command::Again => return None,
        })
    }
}

fn group_name(group: Group) -> &'static str {
    match group {
        Group::Allies => "allies",
        Group::Foes => "foes",
        Group::Party | Group::Members => "members",
        Group::Enemies | Group::Troop => "enemies",
        Group::Everyone => "fighters",
        Group::Fallen => "fallen allies",
    }
}
