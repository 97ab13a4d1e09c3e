//! Lowers statements, and expands named scripts in place.

use super::lower_call::{max_size, returns};
use super::lowering::{Bound, Lowering, NamedFighter, Place};
use super::names::{Meaning, reserved};
use super::source::{Mention, Role};
use crate::arithmetic::{Assignment, MAX_REPEATS, Unary, count};
use crate::code::{Block, Expr, FieldSort, Op, SAID_FIGHTER, SAID_NUMBER, Subject};
use crate::event::MAX_SAID_NUMBERS;
use crate::scenario::Checked;
use crate::syntax::{self, Call, Form, Formula, Statement, Update, Word};
use rpg_core::front::printable;

/// Each nests the rest of its `if` one deeper.
const MAX_CALLS_IN_CONDITIONS: usize = 8;

type Branches<'s> = [(Formula<'s>, syntax::Block<'s>)];

impl<'c, 's> Lowering<'c, 's> {
    /// Lowers statements whose variables stay in scope.
    pub(super) fn statements(&mut self, statements: &'c [Statement<'s>]) -> Checked<Block> {
        let mut block = Vec::new();
        for statement in statements {
            self.step(|this| this.statement(statement, &mut block))?;
        }
        Ok(block)
    }

    fn block(&mut self, statements: &'c [Statement<'s>]) -> Checked<Block> {
        self.at(self.place, |this| this.statements(statements))
    }

    fn statement(&mut self, statement: &'c Statement<'s>, block: &mut Block) -> Checked<()> {
        let op = match statement {
            Statement::Word(word) => return self.word(word, block),
            Statement::Call(call) => return self.call_statement(call, block),
            Statement::If(branches, otherwise) => return self.branches(branches, otherwise, block),
            Statement::Let(name, value) => self.declaration(name, value, block),
            Statement::Assign(place, how, value) => self.assignment(place, *how, value, block),
            Statement::Repeat(times, body) => self.repeat(times, body),
            Statement::For(name, group, body) => self.for_each(name, group, body),
            Statement::Return(result) => return self.result(result, block),
            Statement::Say(line) => self.say(line),
        };
        op.map(|op| block.push(op))
    }

    fn word(&mut self, word: &'c Word<'s>, block: &mut Block) -> Checked<()> {
        let Some(Meaning::Script(script)) = self.names().get(word.text) else {
            return self.word_command(word).map(|op| block.push(op));
        };
        let script = &self.declared.scripts[script];
        if script.parameters.is_some() {
            return Err(self.misused(None, word));
        }
        let body =
            self.at(Place { script: Some(script), ..self.place }, |this| this.statements(&script.block))?;
        self.add_body(body, block);
        Ok(())
    }

    fn call_statement(&mut self, call: &'c Call<'s>, block: &mut Block) -> Checked<()> {
        let Some(script) = self.script_with_parameters(call.name.text) else {
            return self.command(call).map(|op| block.push(op));
        };
        let body = self.within(script, call, |this| match &script.block[..] {
            // It only hands on to another script, whose result nobody wants.
            [Statement::Return(Formula { form: Form::Call(inner), .. })]
                if this.script_with_parameters(inner.name.text).is_some() =>
            {
                let mut body = Vec::new();
                this.step(|this| this.call_statement(inner, &mut body)).map(|()| body)
            }
            statements => this.statements(statements),
        })?;
        self.add_body(body, block);
        Ok(())
    }

    fn add_body(&mut self, body: Block, block: &mut Block) {
        if returns(&body) { block.push(Op::Call(self.new_variable(), body)) } else { block.extend(body) }
    }

    /// Lowers a formula that may also be a call of a script that changes the fight. That script is added to `block`.
    fn formula_after_call(&mut self, formula: &'c Formula<'s>, block: &mut Block) -> Checked<Expr> {
        self.resolved(formula, |this, formula| match &formula.form {
            Form::Unary(Unary::Not, operand) if matches!(operand.form, Form::Call(_)) => this
                .formula_after_call(operand, block)
                .map(|result| Expr::Unary(Unary::Not, Box::new(result))),
            Form::Call(call) => match this.script_with_parameters(call.name.text).filter(|it| !it.is_pure) {
                Some(script) => {
                    let body = this.step(|this| this.body_with_result(script, call))?;
                    let result = this.new_variable();
                    block.push(Op::Call(result, body));
                    Ok(Expr::Variable(result))
                }
                None => this.formula(formula),
            },
            _ => this.formula(formula),
        })
    }

    fn result(&mut self, result: &'c Formula<'s>, block: &mut Block) -> Checked<()> {
        if self.place.script.is_none_or(|script| script.parameters.is_none()) {
            let problem = "only a script whose key has brackets, such as \"roll(die)\", gives a result";
            return Err(self.refuse(&result.span, problem));
        }
        self.formula_after_call(result, block).map(|result| block.push(Op::Return(result)))
    }

    fn check_variable_name(&self, name: &Word<'_>) -> Checked<()> {
        reserved(name.text).map_or(Ok(()), |problem| Err(self.refuse(&name.span, problem)))
    }

    fn declaration(&mut self, name: &Word<'s>, value: &'c Formula<'s>, block: &mut Block) -> Checked<Op> {
        self.check_variable_name(name)?;
        let (value, bound): (_, fn(_) -> _) = match self.try_fighter(value)? {
            Some(fighter) => (Expr::Place(fighter.subject), Bound::Fighter),
            None => (self.formula_after_call(value, block)?, Bound::Number),
        };
        let variable = self.new_variable();
        self.bind(name.text, bound(variable));
        Ok(Op::Let(variable, value))
    }

    fn assignment(
        &mut self,
        place: &'c Formula<'s>,
        how: Update,
        value: &'c Formula<'s>,
        block: &mut Block,
    ) -> Checked<Op> {
        let mut op = self.resolved(place, |this, place| this.assignment_to(place, how))?;
        if let Op::Variable(variable, _, Expr::Place(_)) = op {
            return Ok(Op::Variable(variable, Assignment::Set, Expr::Place(self.fighter(value)?.subject)));
        }
        if let Op::Field(subject, field, ..) = op {
            self.assigned = (self.names().fields[field].sort != FieldSort::Pool).then_some((subject, field));
        }
        let lowered = match how {
            Update::Scale(by) => self.formula(place).and_then(|old| Ok(old.then(by, self.formula(value)?))),
            Update::Plain(_) => self.formula_after_call(value, block),
        };
        self.assigned = None;
        op.formulas_mut().zip([lowered?]).for_each(|(blank, lowered)| *blank = lowered);
        Ok(op)
    }

    /// The statement that changes this place, with a blank for its formula: a fighter if it takes one, or else 0.
    fn assignment_to(&mut self, place: &'c Formula<'s>, how: Update) -> Checked<Op> {
        let (blank, is_plain_set) = (Expr::Number(0.0), how == Update::Plain(Assignment::Set));
        let how = if let Update::Plain(how) = how { how } else { Assignment::Set };
        match &place.form {
            Form::Name(name) => match (self.bound(name.text), self.names().get(name.text)) {
                (Some(Bound::Number(variable)), _) => Ok(Op::Variable(variable, how, blank)),
                (Some(Bound::Fighter(variable)), _) if is_plain_set => {
                    Ok(Op::Variable(variable, how, Expr::Place(Subject::Actor)))
                }
                (Some(Bound::LoopFighter(..)), _) => {
                    Err(self.refuse(&name.span, "only its loop changes this"))
                }
                (None, Some(Meaning::Shared(shared))) => {
                    self.mention(Mention::WriteShared(shared), &place.span);
                    Ok(Op::Shared(shared, how, blank))
                }
                (None, None) if matches!(name.text, "round" | "fight" | "fights") => {
                    Err(self.refuse(&name.span, "only the run changes this"))
                }
                _ => Err(self.misused(None, name)),
            },
            Form::Dot(owner, name) => match (self.fighter(owner)?, self.names().get(name.text)) {
                (fighter, Some(Meaning::Field(field, _))) => {
                    self.mention(Mention::Write(fighter.role, field, how), &place.span);
                    Ok(Op::Field(fighter.subject, field, how, blank))
                }
                _ => Err(self.misused(Some(owner), name)),
            },
            _ => {
                Err(self
                    .refuse(&place.span, "only a variable, a shared number or a fighter's number can change"))
            }
        }
    }

    fn branches(
        &mut self,
        branches: &'c Branches<'s>,
        otherwise: &'c [Statement<'s>],
        block: &mut Block,
    ) -> Checked<()> {
        // A script that a condition calls runs before it, and so starts a further `if` within the `else`.
        let mut nested: Vec<(Block, Vec<_>)> = Vec::new();
        for (condition, body) in branches {
            let mut before = Vec::new();
            let branch = (self.formula_after_call(condition, &mut before)?, self.block(body)?);
            match nested.last_mut() {
                Some((_, open)) if before.is_empty() => open.push(branch),
                _ => nested.push((before, vec![branch])),
            }
            if nested.len() > MAX_CALLS_IN_CONDITIONS {
                let problem =
                    format!("at most {MAX_CALLS_IN_CONDITIONS} conditions of one `if` may change the fight");
                return Err(self.refuse(&condition.span, problem));
            }
        }
        let innermost = self.block(otherwise)?;
        block.extend(nested.into_iter().rfold(innermost, |otherwise, (mut before, branches)| {
            before.push(Op::If(branches, otherwise));
            before
        }));
        Ok(())
    }

    fn repeat(&mut self, times: &'c Formula<'s>, body: &'c [Statement<'s>]) -> Checked<Op> {
        let times = self.formula(times)?;
        let max = match times {
            Expr::Number(times) => count(times, MAX_REPEATS),
            Expr::Dice { count, sides, .. } => (count * sides).min(MAX_REPEATS),
            _ => MAX_REPEATS,
        };
        Ok(Op::Repeat(self.new_variable(), times, self.repeated(max as usize, |this| this.block(body))?))
    }

    fn for_each(
        &mut self,
        name: &Word<'s>,
        group: &'c Formula<'s>,
        body: &'c [Statement<'s>],
    ) -> Checked<Op> {
        self.check_variable_name(name)?;
        let (group, variable) = (self.group(group)?, self.new_variable());
        let role = if group.holds_the_fallen() { Role::Anyone } else { Role::Standing };
        self.at(self.place, |this| {
            this.bind(name.text, Bound::LoopFighter(variable, role));
            this.repeated(max_size(group), |this| this.statements(body))
                .map(|body| Op::For(variable, group, body))
        })
    }

    fn say(&mut self, written: &Word<'s>) -> Checked<Op> {
        let text = printable(&written.unescaped());
        let (mut pieces, mut numbers) = (text.split('{'), Vec::new());
        let mut line = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (name, rest) = piece.split_once('}').unwrap_or_default();
            match self.shown(&Word { text: name, span: written.span.clone() })? {
                Some(Shown::Text(text)) => line.extend([&printable(&text), rest]),
                Some(Shown::Number(number)) => {
                    line.push(if matches!(number, Expr::Identity(_)) { SAID_FIGHTER } else { SAID_NUMBER });
                    line.push_str(rest);
                    numbers.push(number);
                }
                None => line.extend(["{", piece]),
            }
        }
        if numbers.len() > MAX_SAID_NUMBERS {
            return Err(
                self.refuse(&written.span, format!("a line tells at most {MAX_SAID_NUMBERS} variables"))
            );
        }
        Ok(Op::Say(self.interned.lines.insert_full(line).0, numbers))
    }

    /// What `{name}` stands for in a line. `{a}` and `{b}` stay in the line, as does any name that means nothing.
    fn shown(&mut self, name: &Word<'_>) -> Checked<Option<Shown>> {
        let fighter = |fighter: NamedFighter| Shown::Number(Expr::Identity(fighter.subject));
        Ok(match self.bound(name.text) {
            Some(Bound::Number(variable)) => Some(Shown::Number(Expr::Variable(variable))),
            Some(Bound::Argument(argument, place)) => Some(self.at(place, |this| {
                this.resolved(argument, |this, argument| {
                    match (&argument.form, this.try_fighter(argument)?) {
                        (Form::Text(text), _) => Ok(Shown::Text(text.unescaped())),
                        (_, Some(named)) => Ok(fighter(named)),
                        (_, None) => this.formula(argument).map(Shown::Number),
                    }
                })
            })?),
            None if name.text != "source" => None,
            _ => self.fighter_named(name).map(fighter),
        })
    }
}

enum Shown {
    Text(String),
    Number(Expr),
}
