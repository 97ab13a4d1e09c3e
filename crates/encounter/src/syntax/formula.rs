//! Formulas, by precedence climbing with JavaScript's levels.

use super::token::{
    self, Input, Parsed, ROUND_BRACKETS, SQUARE_BRACKETS, at_end, bracketed, eat, expected, fail, is_dice,
    is_identifier, is_in_word, name, nested, position, quoted, require, sees, since, skip_lines, token, word,
};
use super::tree::{Call, Form, Formula, Word};
use crate::arithmetic::{Binary, Unary};
use rpg_core::Dice;
use winnow::Parser;
use winnow::ascii::{digit0, digit1, space0};
use winnow::combinator::{alt, not, opt, terminated};
use winnow::token::one_of;

/// Each operator and its level. A symbol comes before those that it starts with.
const OPERATORS: [(&str, Binary, u8); 15] = [
    ("||", Binary::Or, 1),
    ("&&", Binary::And, 2),
    ("===", Binary::Equal, 3),
    ("!==", Binary::Unequal, 3),
    ("==", Binary::Equal, 3),
    ("!=", Binary::Unequal, 3),
    ("<=", Binary::AtMost, 4),
    (">=", Binary::AtLeast, 4),
    ("<", Binary::Less, 4),
    (">", Binary::Greater, 4),
    ("+", Binary::Add, 5),
    ("-", Binary::Subtract, 5),
    ("*", Binary::Multiply, 6),
    ("/", Binary::Divide, 6),
    ("%", Binary::Remainder, 6),
];

/// How an operator is written.
pub(crate) fn symbol(operator: Binary) -> &'static str {
    OPERATORS.iter().rfind(|(_, known, _)| *known == operator).map_or("**", |(symbol, ..)| symbol)
}

pub(crate) fn parse_formula(text: &str) -> Parsed<Formula<'_>> {
    let input = &mut token::input(text)?;
    input.state.spans_lines = true;
    // A stat block gives the mean and then the dice, as in `11 (2d8 + 2)`.
    if input.contains('(') && input.parse::<Dice>().is_ok() {
        number(input)?;
    }
    let formula = formula(input)?;
    eat(input, ";")?;
    if at_end(input)? { Ok(formula) } else { expected(input, "an operator or the end") }
}

pub(super) fn formula<'s>(input: &mut Input<'s>) -> Parsed<Formula<'s>> {
    let condition = chain(input, 0)?;
    if !eat(input, "?")? {
        return Ok(condition);
    }
    nested(input, |input| {
        skip_lines(input)?;
        let then = formula(input)?;
        require(input, ":")?;
        skip_lines(input)?;
        let otherwise = formula(input)?;
        let span = condition.span.start..otherwise.span.end;
        Ok(Formula { form: Form::Conditional(Box::new([condition, then, otherwise])), span })
    })
}

/// Operands joined by operators above this level.
fn chain<'s>(input: &mut Input<'s>, above: u8) -> Parsed<Formula<'s>> {
    let (first, mut rest) = (unary(input)?, Vec::new());
    while let Some((operator, level)) = operator(input, above)? {
        skip_lines(input)?;
        rest.push((operator, chain(input, level)?));
    }
    Ok(joined(first, rest))
}

fn joined<'s>(first: Formula<'s>, rest: Vec<(Binary, Formula<'s>)>) -> Formula<'s> {
    let Some((_, last)) = rest.last() else { return first };
    Formula { span: first.span.start..last.span.end, form: Form::Chain(Box::new(first), rest) }
}

fn operator(input: &mut Input<'_>, above: u8) -> Parsed<Option<(Binary, u8)>> {
    position(input)?;
    match OPERATORS.iter().find(|(symbol, ..)| input.starts_with(symbol)) {
        Some(&(symbol, operator, level)) if level > above => {
            require(input, symbol).map(|()| Some((operator, level)))
        }
        _ => Ok(None),
    }
}

fn unary<'s>(input: &mut Input<'s>) -> Parsed<Formula<'s>> {
    let start = position(input)?;
    if input.starts_with("++") || input.starts_with("--") {
        return fail(start..start + 2, "a formula changes nothing; in a script, write `+= 1` or `-= 1`");
    }
    let Some(sign) = token(input, one_of(['-', '!', '+']))? else { return power(input) };
    let operand = nested(input, unary)?;
    let span = start..operand.span.end;
    let form = match sign {
        '-' => Form::Unary(Unary::Negate, Box::new(operand)),
        '!' => Form::Unary(Unary::Not, Box::new(operand)),
        _ => operand.form,
    };
    Ok(Formula { form, span })
}

fn power<'s>(input: &mut Input<'s>) -> Parsed<Formula<'s>> {
    let base = operand(input)?;
    if !eat(input, "**")? {
        return Ok(base);
    }
    skip_lines(input)?;
    Ok(joined(base, vec![(Binary::Pow, nested(input, unary)?)]))
}

fn operand<'s>(input: &mut Input<'s>) -> Parsed<Formula<'s>> {
    let start = position(input)?;
    let form = if sees(input, "(")? {
        bracketed(input, ROUND_BRACKETS, formula)?.form
    } else if input.starts_with(['"', '\'']) {
        Form::Text(quoted(input, "a text in quotes")?)
    } else if let Some(number) = number(input)? {
        Form::Number(number)
    } else {
        let Some(first) = token(input, word)? else { return expected(input, "a number, dice or a name") };
        match first.text {
            "true" => Form::Number(1.0),
            "false" => Form::Number(0.0),
            text if is_dice(text) => dice(&first)?,
            text if is_identifier(text) => return path(input, first),
            _ => return fail(first.span, "this is no number, and no dice such as 2d6 or 4d6kh3"),
        }
    };
    Ok(Formula { form, span: since(input, start) })
}

fn number(input: &mut Input<'_>) -> Parsed<Option<f64>> {
    let mantissa = alt(((digit1, opt(('.', digit0))).void(), ('.', digit1).void()));
    let exponent = opt((one_of(['e', 'E']), opt(one_of(['+', '-'])), digit1));
    let written = terminated((mantissa, exponent).take(), not(one_of(is_in_word)));
    match token(input, written.parse_to::<f64>().with_span())? {
        Some((number, span)) if !number.is_finite() => fail(span, "this number is too large"),
        found => Ok(found.map(|(number, _)| number)),
    }
}

fn dice<'s>(written: &Word<'_>) -> Parsed<Form<'s>> {
    let (count, sides) = (Dice::MAX_DICE, Dice::MAX_SIDES);
    let problem =
        || format!("dice are 1 to {count} dice of 1 to {sides} sides, of which one or more are kept");
    written
        .text
        .parse()
        .map(|dice| Form::Dice(Box::new(dice)))
        .or_else(|_| fail(written.span.clone(), problem()))
}

/// What starts with this name: the name alone, a call or an entry of a table, and perhaps a dot after it.
pub(super) fn path<'s>(input: &mut Input<'s>, mut first: Word<'s>) -> Parsed<Formula<'s>> {
    let start = first.span.start;
    let is_math = first.text == "Math";
    if is_math {
        require(input, ".")?;
        let function = name(input, "a function")?;
        first = Word { text: function.text, span: start..function.span.end };
    }
    let mut span = first.span.clone();
    let form = if is_math || sees(input, "(")? {
        let call = bracketed(input, ROUND_BRACKETS, |input| arguments(input, first))?;
        span = since(input, start);
        Form::Call(Box::new(call))
    } else {
        let mut indices = Vec::new();
        while sees(input, "[")? {
            indices.push(bracketed(input, SQUARE_BRACKETS, formula)?);
            span = since(input, start);
        }
        if indices.is_empty() { Form::Name(first) } else { Form::Index(first, indices) }
    };
    let owner = Formula { form, span };
    if !eat(input, ".")? {
        return Ok(owner);
    }
    let number = name(input, "a pool, a stat or a value")?;
    Ok(Formula { span: start..number.span.end, form: Form::Dot(Box::new(owner), number) })
}

fn arguments<'s>(input: &mut Input<'s>, name: Word<'s>) -> Parsed<Call<'s>> {
    let mut call = Call { name, arguments: Vec::new(), named: Vec::new() };
    let mut has_more = !sees(input, ")")?;
    while has_more {
        match token(input, terminated(word, (space0, '=', not('='))))? {
            Some(name) => call.named.push((name, formula(input)?)),
            None => call.arguments.push(formula(input)?),
        }
        has_more = eat(input, ",")?;
    }
    Ok(call)
}
