//! Parses the part of JavaScript that damage formulas are written in.

/// Of a formula's nodes within each other, which keeps what it becomes within a scenario's limits.
const MAX_DEPTH: usize = 20;
const MAX_TOKENS: usize = 1_000;
/// The longer before the shorter.
const SYMBOLS: [&str; 34] = [
    "===", "!==", "**", "==", "!=", "<=", ">=", "&&", "||", "+=", "-=", "*=", "/=", "++", "--", "+", "-",
    "*", "/", "%", "<", ">", "=", "!", "?", ":", "(", ")", "[", "]", "{", "}", ",", ";",
];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Expr<'a> {
    Number(f64),
    Name(&'a str),
    Member(Box<Self>, &'a str),
    Index(Box<[Self; 2]>),
    Call(Box<Self>, Vec<Self>),
    Unary(&'a str, Box<Self>),
    Binary(&'a str, Box<[Self; 2]>),
    Conditional(Box<[Self; 3]>),
    Assign(&'a str, Box<[Self; 2]>),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Statement<'a> {
    Expr(Expr<'a>),
    Declare(&'a str, Expr<'a>),
    If(Expr<'a>, Vec<Self>, Vec<Self>),
}

/// How tightly a binary operator binds, in JavaScript and in a scenario alike.
pub(super) fn precedence(operator: &str) -> Option<u8> {
    Some(match operator {
        "||" => 1,
        "&&" => 2,
        "==" | "!=" | "===" | "!==" => 3,
        "<" | ">" | "<=" | ">=" => 4,
        "+" | "-" => 5,
        "*" | "/" | "%" => 6,
        "**" => 7,
        _ => return None,
    })
}

pub(super) fn parse(text: &str) -> Option<Vec<Statement<'_>>> {
    let mut parser = Parser { tokens: tokens(text)?, depth: 0 };
    parser.tokens.reverse();
    let program = parser.statements()?;
    parser.tokens.is_empty().then_some(program)
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

fn tokens(text: &str) -> Option<Vec<&str>> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while !rest.is_empty() && tokens.len() <= MAX_TOKENS {
        let span = |test: fn(char) -> bool| rest.find(|it| !test(it)).unwrap_or(rest.len());
        let length = match rest.as_bytes() {
            [b'/', b'/', ..] => span(|it| it != '\n'),
            [b'/', b'*', ..] => rest[2..].find("*/")? + 4,
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => span(|it| is_in_word(it) || it == '.'),
            [b'.', ..] => 1,
            _ if rest.starts_with(is_in_word) => span(is_in_word),
            _ => SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol))?.len(),
        };
        tokens.extend((!rest.starts_with("//") && !rest.starts_with("/*")).then(|| &rest[..length]));
        rest = rest[length..].trim_start();
    }
    rest.is_empty().then_some(tokens)
}

struct Parser<'a> {
    /// The next is the last.
    tokens: Vec<&'a str>,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn eat(&mut self, wanted: &[&str]) -> Option<&'a str> {
        self.tokens.pop_if(|next| wanted.contains(next))
    }

    fn name(&mut self) -> Option<&'a str> {
        self.tokens.pop_if(|next| next.starts_with(|first: char| is_in_word(first) && !first.is_numeric()))
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.depth += 1;
        let parsed = if self.depth > MAX_DEPTH { None } else { parse(self) };
        self.depth -= 1;
        parsed
    }

    fn statements(&mut self) -> Option<Vec<Statement<'a>>> {
        let mut all = Vec::new();
        while self.tokens.last().is_some_and(|next| *next != "}") {
            all.extend(self.statement()?);
        }
        Some(all)
    }

    fn statement(&mut self) -> Option<Vec<Statement<'a>>> {
        match self.eat(&[";", "{", "if", "var", "let", "const"]) {
            Some(";") => Some(Vec::new()),
            Some("{") => self.nested(Self::statements).filter(|_| self.eat(&["}"]).is_some()),
            Some("if") => {
                self.eat(&["("])?;
                let test = self.expression()?;
                self.eat(&[")"])?;
                let then = self.nested(Self::statement)?;
                let otherwise =
                    if self.eat(&["else"]).is_some() { self.nested(Self::statement)? } else { Vec::new() };
                Some(vec![Statement::If(test, then, otherwise)])
            }
            declaration => {
                let mut all = Vec::new();
                while all.is_empty() || self.eat(&[","]).is_some() {
                    all.push(if declaration.is_some() {
                        self.declaration()?
                    } else {
                        Statement::Expr(self.expression()?)
                    });
                }
                (self.eat(&[";"]).is_some() || self.tokens.last().is_none_or(|next| *next == "}"))
                    .then_some(all)
            }
        }
    }

    fn declaration(&mut self) -> Option<Statement<'a>> {
        let name = self.name()?;
        Some(Statement::Declare(
            name,
            if self.eat(&["="]).is_some() { self.expression()? } else { Expr::Number(0.0) },
        ))
    }

    fn expression(&mut self) -> Option<Expr<'a>> {
        self.nested(|this| {
            let left = this.binary(1)?;
            match this.eat(&["?", "=", "+=", "-=", "*=", "/="]) {
                None => Some(left),
                Some("?") => {
                    let then = this.expression()?;
                    this.eat(&[":"])?;
                    Some(Expr::Conditional(Box::new([left, then, this.expression()?])))
                }
                Some(sign) => Some(Expr::Assign(sign, Box::new([left, this.expression()?]))),
            }
        })
    }

    fn binary(&mut self, least: u8) -> Option<Expr<'a>> {
        let mut left = self.unary()?;
        for _ in 0..100 {
            let Some(level) =
                self.tokens.last().and_then(|next| precedence(next)).filter(|&level| level >= least)
            else {
                return Some(left);
            };
            let operator = self.tokens.pop()?;
            let right = self.nested(|this| this.binary(level + u8::from(operator != "**")))?;
            left = Expr::Binary(operator, Box::new([left, right]));
        }
        None
    }

    fn unary(&mut self) -> Option<Expr<'a>> {
        if let Some(sign) = self.eat(&["-", "+", "!"]) {
            return Some(Expr::Unary(sign, Box::new(self.nested(Self::unary)?)));
        }
        let mut expr = match (self.eat(&["("]), self.name()) {
            (None, Some(name)) => Expr::Name(name),
            (None, None) => Expr::Number(self.tokens.pop()?.parse().ok().filter(|it: &f64| it.is_finite())?),
            (Some(_), name) => {
                self.tokens.extend(name);
                self.expression().filter(|_| self.eat(&[")"]).is_some())?
            }
        };
        for _ in 0..MAX_DEPTH {
            expr = match self.eat(&[".", "[", "("]) {
                None => return Some(expr),
                Some(".") => Expr::Member(Box::new(expr), self.name()?),
                Some("[") => {
                    Expr::Index(Box::new([expr, self.expression().filter(|_| self.eat(&["]"]).is_some())?]))
                }
                Some(_) => Expr::Call(Box::new(expr), self.arguments()?),
            };
        }
        None
    }

    fn arguments(&mut self) -> Option<Vec<Expr<'a>>> {
        let mut all = Vec::new();
        while self.eat(&[")"]).is_none() {
            if !all.is_empty() {
                self.eat(&[","])?;
            }
            all.push(self.expression()?);
        }
        Some(all)
    }
}
