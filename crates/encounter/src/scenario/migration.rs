//! Rewrites the scenario inside a record of format 1, so that today's rules play it as it was played.
//!
//! | then | is written now as |
//! |---|---|
//! | `x \|\| y` and `x && y` gave 1 or 0 | `!!(x \|\| y)` |
//! | comparisons were exact | `Math.sign((x) - (y)) <= 0` |
//! | `a.atk *= 2` read the stat with its modifiers | `if true { let new = a.atk * (2); a.atk = new }` |
//! | `++x` and `--x` were two signs | `+ +x` |
//!
//! A text that means the same either way is left as it is.

use super::file::Scenario;
use super::written::Written;
use crate::arithmetic::{Assignment, Binary, Unary};
use crate::syntax::{
    Form, Formula, Span, Statement, SyntaxError, Update, parse_formula, parse_script, symbol,
};
use std::collections::HashSet;

impl Scenario {
    pub(crate) fn migrate_from_format_1(&mut self) {
        let pools = self.pools.keys().map(String::as_str).chain(["hp"]);
        let names = Names {
            fields: pools
                .flat_map(|pool| [pool.into(), format!("max_{pool}")])
                .chain(self.stats.keys().cloned())
                .collect(),
            modified: self.statuses.iter().flat_map(|status| status.modifiers.keys().cloned()).collect(),
        };
        let (mut numbers, mut tests, mut hooks) = (vec![&mut self.rules.order], Vec::new(), Vec::new());
        let mut scripts: Vec<_> = self.scripts.values_mut().collect();
        numbers.extend(
            [&mut self.pools, &mut self.stats, &mut self.values].into_iter().flat_map(|it| it.values_mut()),
        );
        hooks.extend(self.statuses.iter_mut().flat_map(|status| status.hooks.values_mut()));
        hooks.extend(self.fights.iter_mut().flat_map(|fight| fight.hooks.values_mut()));
        for ability in &mut self.abilities {
            numbers.extend(ability.own.values_mut());
            tests.extend(&mut ability.when);
            scripts.extend([&mut ability.first, &mut ability.each]);
        }
        for fighter in self.party.iter_mut().chain(&mut self.enemies) {
            numbers.extend(fighter.own.values_mut());
            for rule in fighter.tactics.iter_mut().flatten() {
                numbers.extend(&mut rule.pick);
                tests.extend(&mut rule.when);
            }
        }
        texts(numbers).for_each(|text| names.migrate_formula(text, Use::Number));
        texts(tests).for_each(|text| names.migrate_formula(text, Use::Test));
        texts(hooks).chain(scripts).for_each(|text| names.migrate_script(text));
    }
}

fn texts(values: Vec<&mut Written>) -> impl Iterator<Item = &mut String> {
    values.into_iter().filter_map(|value| if let Written::Text(text) = value { Some(text) } else { None })
}

/// What becomes of a formula's result.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Number,
    /// It matters only whether it is 0.
    Test,
}

/// A part of a text, and what takes its place.
struct Edit {
    span: Span,
    text: String,
}

/// The part of `text` at `span`, with these edits made within it.
fn edited(text: &str, span: Span, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|edit| edit.span.start);
    let (mut result, mut done) = (String::new(), span.start);
    for edit in edits {
        result.extend([&text[done..edit.span.start], &edit.text]);
        done = edit.span.end;
    }
    result + &text[done..span.end]
}

/// Puts a space into each `++` and `--` that the parser stops at.
fn part_double_signs(text: &mut String, error_of: fn(&str) -> Option<SyntaxError>) {
    while let Some(error) = error_of(text).filter(|error| matches!(&text[error.span.clone()], "++" | "--")) {
        text.insert(error.span.start + 1, ' ');
    }
}

struct Names {
    /// The pools, maxima and stats, which are whole numbers.
    fields: HashSet<String>,
    /// The stats that some status modifies.
    modified: HashSet<String>,
}

impl Names {
    /// A text that cannot be read stays, for checking to refuse.
    fn migrate_formula(&self, text: &mut String, used: Use) {
        part_double_signs(text, |text| parse_formula(text).err());
        let Ok(formula) = parse_formula(text) else { return };
        *text = edited(text, 0..text.len(), Vec::from_iter(self.formula(text, &formula, used)));
    }

    fn migrate_script(&self, text: &mut String) {
        part_double_signs(text, |text| parse_script(text).err());
        let (Ok(block), mut edits) = (parse_script(text), Vec::new()) else { return };
        let mut visit = |statement: &Statement<'_>| match statement {
            Statement::Assign(place, how, value) if self.reads_what_it_changes(text, place, *how, value) => {
                edits.push(self.assignment(text, place, *how, value));
            }
            _ => {
                let used = if matches!(statement, Statement::If(..)) { Use::Test } else { Use::Number };
                edits.extend(statement.formulas().into_iter().filter_map(|it| self.formula(text, it, used)));
            }
        };
        block.iter().for_each(|statement| statement.walk(&mut visit));
        *text = edited(text, 0..text.len(), edits);
    }

    fn reads_what_it_changes(
        &self,
        text: &str,
        place: &Formula<'_>,
        how: Update,
        value: &Formula<'_>,
    ) -> bool {
        let Form::Dot(_, stat) = &place.form else { return false };
        let may_read = matches!(how, Update::Scale(_)) || text[value.span.clone()].contains(stat.text);
        may_read && self.modified.contains(stat.text)
    }

    fn assignment(&self, text: &str, place: &Formula<'_>, how: Update, value: &Formula<'_>) -> Edit {
        let span = place.span.start..value.span.end;
        let (place, value) = (&text[place.span.clone()], self.text_of(text, value, Use::Number));
        let (value, operator) = match how {
            Update::Scale(by) => (format!("{place} {} ({value})", symbol(by)), "="),
            Update::Plain(Assignment::Set) => (value, "="),
            Update::Plain(Assignment::Add) => (value, "+="),
            Update::Plain(Assignment::Subtract) => (value, "-="),
        };
        Edit { span, text: format!("if true {{ let new = {value}; {place} {operator} new }}") }
    }

    fn text_of(&self, text: &str, formula: &Formula<'_>, used: Use) -> String {
        self.formula(text, formula, used).map_or_else(|| text[formula.span.clone()].into(), |edit| edit.text)
    }

    /// `None` if it means what it meant.
    fn formula(&self, text: &str, formula: &Formula<'_>, used: Use) -> Option<Edit> {
        let span = formula.span.clone();
        if let Form::Chain(first, rest) = &formula.form {
            return Some(Edit { span, text: self.chain(text, first, rest, used)? });
        }
        let tests_its_first = matches!(formula.form, Form::Unary(Unary::Not, _) | Form::Conditional(_));
        let edits = formula.operands().into_iter().enumerate().filter_map(|(index, operand)| {
            self.formula(text, operand, if tests_its_first && index == 0 { Use::Test } else { Use::Number })
        });
        let edits: Vec<_> = edits.collect();
        (!edits.is_empty()).then(|| Edit { text: edited(text, span.clone(), edits), span })
    }

    fn chain(
        &self,
        text: &str,
        first: &Formula<'_>,
        rest: &[(Binary, Formula<'_>)],
        used: Use,
    ) -> Option<String> {
        let mut has_changed = false;
        let mut operand = |operand: &Formula<'_>, operator| {
            let edit =
                self.formula(text, operand, if is_logical(operator) { Use::Test } else { Use::Number });
            has_changed |= edit.is_some();
            edit.map_or_else(|| text[operand.span.clone()].into(), |edit| edit.text)
        };
        let mut result: String = operand(first, rest.first()?.0);
        let (mut is_whole, mut has_inexact_comparison) = (self.is_whole(first), false);
        for (operator, right) in rest {
            let (symbol, written) = (symbol(*operator), operand(right, *operator));
            let are_whole = is_whole && self.is_whole(right);
            result = if operator.compares() && !are_whole {
                has_inexact_comparison = true;
                format!("Math.sign(({result}) - ({written})) {symbol} 0")
            } else {
                format!("{result} {symbol} {written}")
            };
            is_whole = operator.compares() || (are_whole && *operator != Binary::Divide);
        }
        // `&&` and `||` bind the least, so a chain that has one ends with one.
        if used == Use::Number && is_logical(rest.last()?.0) {
            return Some(format!("!!({result})"));
        }
        (has_changed || has_inexact_comparison).then(|| format!("({result})"))
    }

    /// False if it may have a fraction.
    fn is_whole(&self, formula: &Formula<'_>) -> bool {
        match &formula.form {
            Form::Number(number) => number.fract() == 0.0,
            Form::Dice(_) | Form::Unary(Unary::Not, _) => true,
            Form::Name(name) => matches!(name.text, "allies" | "foes"),
            Form::Dot(_, name) => self.fields.contains(name.text),
            Form::Call(call) => {
                matches!(call.name.text, "has" | "floor" | "ceil" | "round" | "rand" | "dice")
            }
            Form::Chain(_, rest) if rest.iter().any(|(operator, _)| *operator == Binary::Divide) => false,
            Form::Unary(..) | Form::Chain(..) => formula.operands().into_iter().all(|it| self.is_whole(it)),
            _ => false,
        }
    }
}

fn is_logical(operator: Binary) -> bool {
    matches!(operator, Binary::And | Binary::Or)
}
