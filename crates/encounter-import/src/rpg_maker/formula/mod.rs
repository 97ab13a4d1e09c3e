//! Translates damage formulas. They are never run as JavaScript.

mod calls;
mod expressions;
mod syntax;

use super::names::plain;
use super::project::{Entry, List};
use super::translator::{Fill, LeftOut, Translator};
use std::collections::BTreeMap;
use syntax::{Expr, Statement};

const MAX_BYTES: usize = 30_000;
const MAX_SHOWN: usize = 120;

pub(super) struct Formula {
    /// A formula, or the call of a script.
    pub(super) text: String,
    /// It changes the battle, and so cannot be a value.
    pub(super) has_effects: bool,
    rolls: bool,
}

/// Works on one formula. Each method gives `None` for what it cannot translate.
struct Writer<'t, 'p> {
    translator: &'t mut Translator<'p>,
    left_out: LeftOut,
    /// The formula's own variables, each with its name in the script.
    locals: BTreeMap<String, String>,
    has_effects: bool,
    rolls: bool,
}

impl<'p> Translator<'p> {
    /// One that cannot be read is 0, as one that fails is in the engine.
    pub(super) fn formula(&mut self, skill: Entry<'p>, left_out: &mut LeftOut) -> Formula {
        let written = skill.get("damage").get("formula");
        let source = written.0.as_f64().map_or_else(|| written.text().into(), |number| number.to_string());
        let mut writer = Writer {
            translator: self,
            left_out: Vec::new(),
            locals: BTreeMap::new(),
            has_effects: false,
            rolls: false,
        };
        let name =
            format!("{}_formula_{}()", if skill.list == List::Items { "item" } else { "skill" }, skill.id);
        let Some(text) = syntax::parse(&source).and_then(|program| writer.program(&program, name)) else {
            let shown = String::from_iter(plain(&source.replace(['{', '}'], "")).chars().take(MAX_SHOWN));
            left_out.push(format!("its formula, which counts as 0: {shown}"));
            return Formula { text: "0".into(), has_effects: false, rolls: false };
        };
        left_out.append(&mut writer.left_out);
        Formula { text, has_effects: writer.has_effects, rolls: writer.rolls }
    }

    /// Its formula, if that can be worked out beforehand.
    pub(super) fn plain_formula(&mut self, skill: Entry<'p>) -> Option<String> {
        Some(self.formula(skill, &mut Vec::new())).filter(|it| !it.has_effects && !it.rolls).map(|it| it.text)
    }
}

/// The value of statements that only choose among values.
fn as_expression<'a>(statements: &[Statement<'a>]) -> Option<Expr<'a>> {
    match statements {
        [] => Some(Expr::Number(0.0)),
        [Statement::Expr(only)] => Some(only.clone()),
        [Statement::If(test, then, otherwise)] => {
            Some(Expr::Conditional(Box::new([test.clone(), as_expression(then)?, as_expression(otherwise)?])))
        }
        _ => None,
    }
}

impl Writer<'_, '_> {
    /// A formula if one will do, and else the call of a script with this `name`.
    fn program(&mut self, program: &[Statement<'_>], name: String) -> Option<String> {
        if let Some(code) = as_expression(program).and_then(|expr| self.value(&expr)) {
            return Some(code.text).filter(|text| text.len() <= MAX_BYTES);
        }
        let body = self.statements(program)?;
        let locals = self.locals.values().map(|name| format!("let {name} = 0"));
        let lines = Vec::from_iter(
            locals.chain(["let outcome = 0".into()]).chain(body).chain(["return outcome".into()]),
        );
        (lines.iter().map(String::len).sum::<usize>() <= MAX_BYTES).then(|| {
            self.translator.scripts.set_script(&name, &lines);
            name
        })
    }

    /// A program's value is that of the last expression that it ran.
    fn statements(&mut self, statements: &[Statement<'_>]) -> Option<Vec<String>> {
        let mut lines = Vec::new();
        for statement in statements {
            match statement {
                Statement::Declare(name, value) => lines.push(self.assign_local(name, "=", value)?),
                Statement::If(test, then, otherwise) => {
                    lines.extend(["outcome = 0".into(), self.branch(test, then, otherwise)?])
                }
                Statement::Expr(expr) => lines.extend(self.expression_statement(expr)?),
            }
        }
        Some(lines)
    }

    fn branch(
        &mut self,
        test: &Expr<'_>,
        then: &[Statement<'_>],
        otherwise: &[Statement<'_>],
    ) -> Option<String> {
        let (test, then, otherwise) =
            (self.value(test)?.text, self.statements(then)?, self.statements(otherwise)?);
        let otherwise = if otherwise.is_empty() {
            String::new()
        } else {
            format!(" else {{ {} }}", otherwise.join("; "))
        };
        Some(format!("if {test} {{ {} }}{otherwise}", then.join("; ")))
    }

    fn expression_statement(&mut self, expr: &Expr<'_>) -> Option<Vec<String>> {
        if let Some(value) = self.value(expr) {
            return Some(vec![format!("outcome = {}", value.text)]);
        }
        fn alone<'a>(expr: &Expr<'a>) -> [Statement<'a>; 1] {
            [Statement::Expr(expr.clone())]
        }
        match expr {
            Expr::Conditional(parts) => {
                Some(vec![self.branch(&parts[0], &alone(&parts[1]), &alone(&parts[2]))?])
            }
            Expr::Binary("&&", parts) => {
                Some(vec!["outcome = 0".into(), self.branch(&parts[0], &alone(&parts[1]), &[])?])
            }
            Expr::Assign(sign, parts) => {
                let assignment = match &parts[0] {
                    Expr::Name(name) => self.assign_local(name, sign, &parts[1])?,
                    place => {
                        self.has_effects = true;
                        format!("{} {sign} {}", self.game_variable(place)?, self.value(&parts[1])?.text)
                    }
                };
                Some(vec![assignment, format!("outcome = {}", self.value(&parts[0])?.text)])
            }
            Expr::Call(callee, arguments) => {
                self.has_effects = true;
                Some(vec![self.effect(callee, arguments)?, "outcome = 0".into()])
            }
            _ => None,
        }
    }

    fn assign_local(&mut self, name: &str, sign: &str, value: &Expr<'_>) -> Option<String> {
        let value = self.value(value)?.text;
        if ["a", "b", "v", "sign"].contains(&name) || (sign != "=" && !self.locals.contains_key(name)) {
            return None;
        }
        let local =
            self.locals.entry(name.into()).or_insert_with(|| format!("its_{}", name.replace('$', "_")));
        Some(format!("{local} {sign} {value}"))
    }
}
