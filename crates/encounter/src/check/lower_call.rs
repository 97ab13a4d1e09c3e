//! Lowers the calls in a formula: the language's functions, and the scenario's scripts that give a result.

use super::lowering::{Bound, Lowering, Place};
use super::named_scripts::{COMMANDS, NamedScript};
use super::names::Meaning;
use super::source::Mention;
use crate::arithmetic::{Binary, Unary};
use crate::code::{Block, Expr, Function, Group, Op, TagSet};
use crate::event::MAX_ON_A_SIDE;
use crate::scenario::Checked;
use crate::syntax::{Call, Formula, Span, Statement};
use rpg_core::scenario::{ScenarioError, suggestion};
use std::collections::BTreeSet;

const FUNCTIONS: [&str; 21] = [
    "floor", "ceil", "round", "abs", "sqrt", "sign", "pow", "min", "max", "rand", "dice", "chance", "bonus",
    "has", "is", "matches", "rate", "lowest", "highest", "sum", "member",
];

/// How many fighters a group can hold.
pub(super) fn max_size(group: Group) -> usize {
    if group == Group::Everyone { 2 * MAX_ON_A_SIDE } else { MAX_ON_A_SIDE }
}

impl<'c, 's> Lowering<'c, 's> {
    pub(super) fn call(&mut self, call: &'c Call<'s>, span: &Span) -> Checked<Expr> {
        if let Some(script) = self.script_with_parameters(call.name.text) {
            return self.function(script, call);
        }
        let unary = match call.name.text {
            "floor" => Unary::Floor,
            "ceil" => Unary::Ceil,
            "round" => Unary::Round,
            "abs" => Unary::Abs,
            "sqrt" => Unary::Sqrt,
            "sign" => Unary::Sign,
            _ => return self.other_function(call, span),
        };
        Ok(Expr::Unary(unary, self.only_number(call)?))
    }

    /// Apart from [`call`](Self::call), so that deep formulas need little stack.
    fn other_function(&mut self, call: &'c Call<'s>, span: &Span) -> Checked<Expr> {
        let name = &call.name.span;
        match call.name.text {
            "pow" => self.two_numbers(call).map(|both| *both).map(|[x, y]| x.then(Binary::Pow, y)),
            "min" => self.extreme(Binary::Min, call),
            "max" => self.extreme(Binary::Max, call),
            "rand" => self.two_numbers(call).map(|ends| self.rolled(Expr::Rand(ends), name)),
            "dice" => self.two_numbers(call).map(|parts| self.rolled(Expr::DiceOf(parts), name)),
            "chance" => self.only_number(call).map(|odds| self.rolled(Expr::Chance(odds), name)),
            "bonus" => self.only_number(call).map(Expr::Bonus),
            "lowest" => self.aggregate(Binary::Min, call),
            "highest" => self.aggregate(Binary::Max, call),
            "sum" => self.aggregate(Binary::Add, call),
            "has" | "is" | "matches" | "rate" => self.question(call),
            "member" | "enemy" => {
                Err(self.refuse(span, "this is a fighter; name one of its numbers, as in `.hp`"))
            }
            _ => Err(self.unknown_function(call)),
        }
    }

    fn unknown_function(&self, call: &Call<'_>) -> ScenarioError {
        let problem = match (call.name.text, self.names().get(call.name.text)) {
            ("random" | "randomInt", _) => {
                "write `chance(0.3)` for `Math.random() < 0.3`, or `rand(1, 6)` for a whole number".into()
            }
            (name, _) if COMMANDS.contains(&name) => format!("`{name}` is a statement, and gives no number"),
            (name, Some(Meaning::Table(_))) => format!("`{name}` is a table, which is read as `{name}[1]`"),
            (name, Some(Meaning::Script(_))) => {
                format!("the script `{name}` gives no result; for one, declare it as \"{name}()\"")
            }
            (name, _) => {
                let scripts = self.names().those(|meaning| matches!(meaning, Meaning::Script(_)));
                format!(
                    "there is no function `{name}`{}",
                    suggestion(name, FUNCTIONS.into_iter().chain(scripts))
                )
            }
        };
        self.refuse(&call.name.span, problem)
    }

    pub(super) fn wrong_arguments(&self, call: &Call<'_>, wanted: &str) -> ScenarioError {
        match call.named.first() {
            Some((name, _)) => {
                let problem =
                    format!("`{}` has no argument of this name; to compare, write `==`", call.name.text);
                self.refuse(&name.span, problem)
            }
            None => self.refuse(&call.name.span, format!("`{}` takes {wanted}", call.name.text)),
        }
    }

    pub(super) fn arguments<const N: usize>(
        &self,
        call: &'c Call<'s>,
        wanted: &str,
    ) -> Checked<&'c [Formula<'s>; N]> {
        let exactly = call.arguments.as_slice().try_into().ok().filter(|_| call.named.is_empty());
        exactly.ok_or_else(|| self.wrong_arguments(call, wanted))
    }

    fn only_number(&mut self, call: &'c Call<'s>) -> Checked<Box<Expr>> {
        let [only] = self.arguments(call, "one number")?;
        self.boxed(only)
    }

    fn two_numbers(&mut self, call: &'c Call<'s>) -> Checked<Box<[Expr; 2]>> {
        self.each(self.arguments(call, "two numbers")?)
    }

    fn extreme(&mut self, operator: Binary, call: &'c Call<'s>) -> Checked<Expr> {
        let ([first, rest @ ..], [], 2..) = (&call.arguments[..], &call.named[..], call.arguments.len())
        else {
            return Err(self.wrong_arguments(call, "two or more numbers"));
        };
        let first = self.boxed(first)?;
        let rest = rest.iter().map(|next| Ok((operator, self.formula(next)?)));
        Ok(Expr::Chain(first, rest.collect::<Checked<_>>()?))
    }

    fn aggregate(&mut self, operator: Binary, call: &'c Call<'s>) -> Checked<Expr> {
        let [group, each] = self.arguments(call, "a group and a formula, as in `sum(foes, b.hp)`")?;
        let group = self.group(group)?;
        self.mention(Mention::Aggregate, &call.name.span);
        let outer = std::mem::replace(&mut self.is_aggregated, true);
        let within = Place { is_aggregated: true, ..self.place };
        let each = self.repeated(max_size(group), |this| this.at(within, |this| this.boxed(each)));
        self.is_aggregated = outer;
        each.map(|each| Expr::Aggregate(operator, group, each))
    }

    /// The functions that ask about statuses and tags.
    fn question(&mut self, call: &'c Call<'s>) -> Checked<Expr> {
        let arguments = if call.named.is_empty() { &call.arguments[..] } else { &[] };
        match (call.name.text, arguments) {
            ("has", [who, status]) => Ok(Expr::Has(self.fighter(who)?.subject, self.status(status)?)),
            ("has", _) => {
                Err(self.wrong_arguments(call, "a fighter and a status, as in `has(b, \"Poison\")`"))
            }
            ("is", [tag]) => self.tag(tag).map(Expr::AtHand),
            ("is", [who, tag]) => Ok(Expr::Is(self.fighter(who)?.subject, self.tag(tag)?)),
            ("is", _) => {
                Err(self.wrong_arguments(call, "a tag, or a fighter and a tag, as in `is(b, \"undead\")`"))
            }
            ("matches", [who]) => Ok(Expr::Matches(self.fighter(who)?.subject)),
            ("matches", _) => Err(self.wrong_arguments(call, "one fighter")),
            (_, [who]) => Ok(Expr::Rate(self.fighter(who)?.subject, None)),
            (_, [who, tags @ ..]) => Ok(Expr::Rate(self.fighter(who)?.subject, Some(self.tag_set(tags)?))),
            _ => Err(self.wrong_arguments(call, "a fighter, and perhaps tags, as in `rate(b, \"fire\")`")),
        }
    }

    pub(super) fn tag_set(&mut self, tags: &'c [Formula<'s>]) -> Checked<TagSet> {
        let tags = tags.iter().map(|tag| self.tag(tag)).collect::<Checked<_>>()?;
        Ok(self.interned.tag_set(tags))
    }

    /// Lowers something within a script, with its parameters standing for the arguments of a call.
    pub(super) fn within<T>(
        &mut self,
        script: &'c NamedScript<'s>,
        call: &'c Call<'s>,
        lower: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<T> {
        let (parameters, caller) = (script.parameters.as_deref().unwrap_or_default(), self.place);
        let named = |parameter| call.named.iter().find(|(name, _)| name.text == parameter).map(|it| &it.1);
        let arguments =
            parameters.iter().enumerate().map(|(index, &it)| call.arguments.get(index).or(named(it)));
        let arguments: Option<Vec<_>> = arguments.collect();
        let Some(arguments) = arguments.filter(|all| all.len() == call.arguments.len() + call.named.len())
        else {
            let problem = format!("this script is called as `{}({})`", call.name.text, parameters.join(", "));
            return Err(self.refuse(&call.name.span, problem));
        };
        self.at(Place { scope: self.outermost_scope, script: Some(script), ..caller }, |this| {
            parameters
                .iter()
                .zip(arguments)
                .for_each(|(name, it)| this.bind(name, Bound::Argument(it, caller)));
            lower(this)
        })
    }

    /// A call of a script within a formula.
    fn function(&mut self, script: &'c NamedScript<'s>, call: &'c Call<'s>) -> Checked<Expr> {
        if !script.is_pure {
            let name = call.name.text;
            let problem = format!(
                "`{name}` changes the fight, so it cannot be a part of a formula; \
                 in a script, write `let result = {name}(...)` or `if {name}(...)`"
            );
            return Err(self.refuse(&call.name.span, problem));
        }
        if let [Statement::Return(only)] = &script.block[..] {
            return self.within(script, call, |this| this.formula(only));
        }
        let first_own = self.variables;
        let body = self.body_with_result(script, call)?;
        let mut captured = BTreeSet::new();
        let mut capture = |variable| captured.extend((variable < first_own).then_some(variable));
        body.iter().for_each(|op| op.walk(&mut |op| op.each_variable(&mut capture)));
        let captures = captured.iter().copied().map(Expr::Variable).collect();
        let captured = captured.into_iter().collect();
        Ok(Expr::Function(Box::new(Function { captured, captures, variables: self.variables, body })))
    }

    /// The statements of a script whose result is wanted.
    pub(super) fn body_with_result(
        &mut self,
        script: &'c NamedScript<'s>,
        call: &'c Call<'s>,
    ) -> Checked<Block> {
        let body = self.within(script, call, |this| this.statements(&script.block))?;
        if !returns(&body) {
            return Err(self
                .refuse(&call.name.span, "this script gives no result; end it with `return` and a formula"));
        }
        Ok(body)
    }
}

/// Whether a block has a `return` of its own, outside the scripts that it calls.
pub(super) fn returns(block: &[Op]) -> bool {
    block.iter().any(|op| match op {
        Op::Return(_) => true,
        Op::Call(..) => false,
        _ => op.blocks().into_iter().any(|inner| returns(inner)),
    })
}
