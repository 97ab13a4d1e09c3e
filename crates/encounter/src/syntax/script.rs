//! Statements and blocks.

use super::formula::{formula, path};
use super::token::{
    self, Input, Parsed, ROUND_BRACKETS, at_end, bracketed, eat, expected, fail, keyword, name, nested,
    position, quoted, require, sees, skip_lines, token,
};
use super::tree::{Block, Form, Formula, Statement, Update, Word};
use crate::arithmetic::{Assignment, Binary};
use winnow::Parser;
use winnow::combinator::{alt, not, peek, terminated};
use winnow::stream::Stream;

pub(crate) fn parse_script(text: &str) -> Parsed<Block<'_>> {
    let input = &mut token::input(text)?;
    let block = statements(input)?;
    if at_end(input)? { Ok(block) } else { expected(input, "a statement") }
}

/// A key of `scripts`, such as `rally` or `strike(die, bonus)`.
pub(crate) struct Signature<'s> {
    pub(crate) name: Word<'s>,
    /// `None` if it has no brackets.
    pub(crate) parameters: Option<Vec<Word<'s>>>,
}

pub(crate) fn parse_signature(text: &str) -> Parsed<Signature<'_>> {
    if !text.contains('(') {
        return Ok(Signature { name: Word { text, span: 0..text.len() }, parameters: None });
    }
    let input = &mut token::input(text)?;
    let script = name(input, "a name")?;
    let parameters = bracketed(input, ROUND_BRACKETS, |input| {
        let mut parameters = Vec::new();
        let mut has_more = !sees(input, ")")?;
        while has_more {
            parameters.push(name(input, "the name of a parameter")?);
            has_more = eat(input, ",")?;
        }
        Ok(parameters)
    })?;
    if at_end(input)? {
        Ok(Signature { name: script, parameters: Some(parameters) })
    } else {
        expected(input, "the end")
    }
}

/// Reads up to a `}` or the end.
fn statements<'s>(input: &mut Input<'s>) -> Parsed<Block<'s>> {
    let (mut block, mut is_parted) = (Vec::new(), true);
    loop {
        while eat(input, "\n")? || eat(input, ";")? {
            is_parted = true;
        }
        if at_end(input)? || sees(input, "}")? {
            return Ok(block);
        }
        if !is_parted {
            return expected(input, "a new line or `;`");
        }
        let next = statement(input)?;
        is_parted = matches!(next, Statement::If(..) | Statement::Repeat(..) | Statement::For(..));
        block.push(next);
    }
}

fn block<'s>(input: &mut Input<'s>) -> Parsed<Block<'s>> {
    let before = input.checkpoint();
    skip_lines(input)?;
    if !sees(input, "{")? {
        input.reset(&before);
    }
    require(input, "{")?;
    let block = nested(input, statements)?;
    require(input, "}").map(|()| block)
}

fn statement<'s>(input: &mut Input<'s>) -> Parsed<Statement<'s>> {
    let first = name(input, "a statement, such as `b.hp -= 3`")?;
    match first.text {
        "let" => {
            let variable = name(input, "a name")?;
            require(input, "=")?;
            skip_lines(input)?;
            Ok(Statement::Let(variable, formula(input)?))
        }
        "if" => branches(input),
        "else" => fail(first.span, "this `else` follows no `if` block"),
        "repeat" => Ok(Statement::Repeat(formula(input)?, block(input)?)),
        "say" => quoted(input, "a text in quotes").map(Statement::Say),
        // A scenario may declare these two words as names of its own.
        "for" if !is_used_as_a_name(input)? => {
            let variable = name(input, "a name, as in `for x in allies { }`")?;
            if !keyword(input, "in")? {
                return expected(input, "`in`");
            }
            Ok(Statement::For(variable, formula(input)?, block(input)?))
        }
        "return" if !is_used_as_a_name(input)? => formula(input).map(Statement::Return),
        _ => assignment_or_call(input, first),
    }
}

fn is_used_as_a_name(input: &mut Input<'_>) -> Parsed<bool> {
    Ok(ends_statement(input)? || token(input, peek(update))?.is_some())
}

fn ends_statement(input: &mut Input<'_>) -> Parsed<bool> {
    Ok(at_end(input)? || input.starts_with(['\n', ';', '}']))
}

fn branches<'s>(input: &mut Input<'s>) -> Parsed<Statement<'s>> {
    let mut branches = Vec::new();
    loop {
        branches.push((formula(input)?, block(input)?));
        let after = input.checkpoint();
        skip_lines(input)?;
        if !keyword(input, "else")? {
            input.reset(&after);
            return Ok(Statement::If(branches, Vec::new()));
        }
        if !keyword(input, "if")? {
            return Ok(Statement::If(branches, block(input)?));
        }
    }
}

fn update(input: &mut Input<'_>) -> Parsed<Update> {
    alt((
        terminated('=', not('=')).value(Update::Plain(Assignment::Set)),
        "+=".value(Update::Plain(Assignment::Add)),
        "-=".value(Update::Plain(Assignment::Subtract)),
        "*=".value(Update::Scale(Binary::Multiply)),
        "/=".value(Update::Scale(Binary::Divide)),
    ))
    .parse_next(input)
}

fn assignment_or_call<'s>(input: &mut Input<'s>, first: Word<'s>) -> Parsed<Statement<'s>> {
    let place = path(input, first)?;
    if let Some(how) = token(input, update)? {
        skip_lines(input)?;
        return Ok(Statement::Assign(place, how, formula(input)?));
    }
    let (Formula { form, span }, next) = (place, position(input)?);
    match form {
        Form::Call(call) => Ok(Statement::Call(*call)),
        Form::Name(word) if ends_statement(input)? => Ok(Statement::Word(word)),
        _ if sees(input, "==")? => fail(span, "a statement cannot compare; to set this, write one `=`"),
        _ if sees(input, "++")? || sees(input, "--")? => fail(next..next + 2, "write `+= 1` or `-= 1`"),
        _ => expected(input, "`=`, `+=`, `-=`, `*=` or `/=`"),
    }
}
