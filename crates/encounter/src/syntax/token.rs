//! Words, symbols and the space between them. Each parser skips the space before what it reads.

use super::tree::{Span, SyntaxError, Word};
use winnow::combinator::{alt, opt, peek, repeat};
use winnow::error::ParserError;
use winnow::stream::{Location, Stream};
use winnow::token::{any, none_of, take_till, take_while};
use winnow::{LocatingSlice, Parser, Stateful};

const MAX_BYTES: usize = 64 * 1024;
const MAX_NESTING: usize = 64;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Nesting {
    depth: usize,
    /// Within brackets a line break is only space.
    pub(super) spans_lines: bool,
}

pub(super) const ROUND_BRACKETS: [&str; 2] = ["(", ")"];
pub(super) const SQUARE_BRACKETS: [&str; 2] = ["[", "]"];

pub(super) type Input<'s> = Stateful<LocatingSlice<&'s str>, Nesting>;
pub(super) type Parsed<T> = Result<T, SyntaxError>;

impl ParserError<Input<'_>> for SyntaxError {
    type Inner = Self;

    fn from_input(input: &Input<'_>) -> Self {
        let at = input.current_token_start();
        Self { span: at..at, problem: String::new() }
    }

    fn into_inner(self) -> Result<Self, Self> {
        Ok(self)
    }
}

pub(super) fn input(text: &str) -> Parsed<Input<'_>> {
    if text.len() > MAX_BYTES {
        return fail(0..0, format!("has {} bytes, and the limit is {MAX_BYTES}", text.len()));
    }
    Ok(Stateful { input: LocatingSlice::new(text), state: Nesting::default() })
}

pub(super) fn fail<T>(span: Span, problem: impl Into<String>) -> Parsed<T> {
    Err(SyntaxError { span, problem: problem.into() })
}

/// Refuses whatever comes next.
pub(super) fn expected<T>(input: &mut Input<'_>, wanted: &str) -> Parsed<T> {
    let start = position(input)?;
    let next = opt(alt((take_while(1.., is_in_word), any.take()))).parse_next(input)?;
    let found = match next {
        None => "the end".into(),
        Some("\n") => "the end of the line".into(),
        Some("\u{201c}" | "\u{201d}") => "a curly quote; type a plain \"".into(),
        Some("^") => "`^`; a power is written `x ** y`".into(),
        Some("=") => "`=`; to compare, write `==`".into(),
        Some("and") => "`and`; write `&&`".into(),
        Some("or") => "`or`; write `||`".into(),
        Some(text) => format!("`{}`", text.chars().take(40).collect::<String>()),
    };
    fail(start..start + next.map_or(0, str::len), format!("expected {wanted}, but found {found}"))
}

fn skip(input: &mut Input<'_>, lines: bool) -> Parsed<()> {
    let blanks = take_while(1.., |next: char| next.is_whitespace() && (lines || next != '\n'));
    repeat(0.., alt((blanks.void(), ('#', take_till(0.., '\n')).void()))).parse_next(input)
}

pub(super) fn skip_lines(input: &mut Input<'_>) -> Parsed<()> {
    skip(input, true)
}

/// Where the next token starts.
pub(super) fn position(input: &mut Input<'_>) -> Parsed<usize> {
    skip(input, input.state.spans_lines)?;
    Ok(input.current_token_start())
}

pub(super) fn since(input: &Input<'_>, start: usize) -> Span {
    start..input.previous_token_end()
}

/// Runs a parser of one token, and consumes only space if it does not match.
pub(super) fn token<'s, T>(
    input: &mut Input<'s>,
    parser: impl Parser<Input<'s>, T, SyntaxError>,
) -> Parsed<Option<T>> {
    position(input)?;
    opt(parser).parse_next(input)
}

pub(super) fn eat(input: &mut Input<'_>, symbol: &'static str) -> Parsed<bool> {
    Ok(token(input, symbol)?.is_some())
}

pub(super) fn sees(input: &mut Input<'_>, symbol: &'static str) -> Parsed<bool> {
    Ok(token(input, peek(symbol))?.is_some())
}

pub(super) fn require(input: &mut Input<'_>, symbol: &'static str) -> Parsed<()> {
    if eat(input, symbol)? { Ok(()) } else { expected(input, &format!("`{symbol}`")) }
}

pub(super) fn at_end(input: &mut Input<'_>) -> Parsed<bool> {
    position(input)?;
    Ok(input.eof_offset() == 0)
}

pub(super) fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

pub(crate) fn is_identifier(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_numeric()) && text.chars().all(is_in_word)
}

/// Whether a word has the form of dice, such as `d6` or `4d6kh3`, whatever its numbers.
pub(crate) fn is_dice(word: &str) -> bool {
    let word = word.to_ascii_lowercase();
    let digits = |least| take_while::<_, _, ()>(least.., '0'..='9');
    let keep = opt((alt(("kh", "kl")), digits(0)));
    (digits(0), 'd', digits(1), keep).parse(word.as_str()).is_ok()
}

pub(super) fn word<'s>(input: &mut Input<'s>) -> Parsed<Word<'s>> {
    take_while(1.., is_in_word).with_span().map(|(text, span)| Word { text, span }).parse_next(input)
}

pub(super) fn keyword(input: &mut Input<'_>, keyword: &str) -> Parsed<bool> {
    Ok(token(input, word.verify(|word| word.text == keyword))?.is_some())
}

pub(super) fn name<'s>(input: &mut Input<'s>, wanted: &str) -> Parsed<Word<'s>> {
    token(input, word.verify(|word| is_identifier(word.text)))?.map_or_else(|| expected(input, wanted), Ok)
}

/// What stands between single or double quotes, with its backslashes.
pub(super) fn quoted<'s>(input: &mut Input<'s>, wanted: &str) -> Parsed<Word<'s>> {
    let start = position(input)?;
    let Some(quote) = token(input, alt(('"', '\'')))? else { return expected(input, wanted) };
    let character = alt((('\\', none_of('\n')).void(), none_of([quote, '\n']).void()));
    let (text, span) = repeat::<_, _, (), _, _>(0.., character).take().with_span().parse_next(input)?;
    match opt::<_, _, SyntaxError, _>(quote).parse_next(input)? {
        Some(_) => Ok(Word { text, span }),
        None => fail(since(input, start), format!("this text needs a closing {quote} on its line")),
    }
}

/// Runs a parser one level further in.
pub(super) fn nested<'s, T>(
    input: &mut Input<'s>,
    parser: impl FnOnce(&mut Input<'s>) -> Parsed<T>,
) -> Parsed<T> {
    let outer = input.state;
    if outer.depth == MAX_NESTING {
        let at = position(input)?;
        return fail(at..at, format!("this is nested more than {MAX_NESTING} deep"));
    }
    input.state.depth += 1;
    let inner = parser(input);
    input.state = outer;
    inner
}

/// Runs a parser between these brackets.
pub(super) fn bracketed<'s, T>(
    input: &mut Input<'s>,
    [open, close]: [&'static str; 2],
    parser: impl FnOnce(&mut Input<'s>) -> Parsed<T>,
) -> Parsed<T> {
    require(input, open)?;
    nested(input, |input| {
        input.state.spans_lines = true;
        let inner = parser(input)?;
        require(input, close).map(|()| inner)
    })
}
