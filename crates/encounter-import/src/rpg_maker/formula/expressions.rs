//! Writes the expressions of a formula that only give a number.

use super::Writer;
use super::syntax::{Expr, precedence};
use crate::rpg_maker::json::BILLION;
use crate::rpg_maker::names::{EX_PARAMS, SP_PARAMS};

const CONDITIONAL: u8 = 0;
const UNARY: u8 = 8;
const ATOM: u8 = 9;

/// What is known of a number's sign.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sign {
    Any,
    NotNegative,
    Positive,
}

pub(super) struct Code {
    pub(super) text: String,
    precedence: u8,
    sign: Sign,
    /// Whether it reads the level of `a`, and of `b`. An enemy has none, which makes the whole sum no number.
    reads_levels: [bool; 2],
}

impl Code {
    pub(super) fn atom(text: impl Into<String>) -> Self {
        Self { text: text.into(), precedence: ATOM, sign: Sign::Any, reads_levels: [false; 2] }
    }

    /// A function's call, which is no number if one of its `arguments` is none.
    pub(super) fn call(name: &str, arguments: &[Self]) -> Self {
        let texts = Vec::from_iter(arguments.iter().map(|it| it.text.as_str()));
        let reads_levels = [0, 1].map(|who| arguments.iter().any(|it| it.reads_levels[who]));
        Self { reads_levels, ..Self::atom(format!("{name}({})", texts.join(", "))) }
    }

    pub(super) fn within(&self, least: u8) -> String {
        if self.precedence >= least { self.text.clone() } else { format!("({})", self.text) }
    }

    /// The same, but 0 where it would be no number.
    fn or_zero(self) -> Self {
        let tests =
            ["a.is_actor", "b.is_actor"].into_iter().zip(self.reads_levels).filter(|(_, reads)| *reads);
        match Vec::from_iter(tests.map(|(test, _)| test)).join(" && ") {
            tests if tests.is_empty() => self,
            tests => {
                Self { precedence: CONDITIONAL, ..Self::atom(format!("{tests} ? {} : 0", self.within(1))) }
            }
        }
    }
}

/// `a` or `b`.
pub(super) fn battler<'a>(expr: &Expr<'a>) -> Option<&'a str> {
    if let Expr::Name(name @ ("a" | "b")) = expr { Some(name) } else { None }
}

/// An id that is written out.
pub(super) fn id(expr: &Expr<'_>) -> Option<usize> {
    if let Expr::Number(number) = expr { Some(number.min(BILLION) as usize) } else { None }
}

impl Writer<'_, '_> {
    pub(super) fn value(&mut self, expr: &Expr<'_>) -> Option<Code> {
        self.operand(expr).map(Code::or_zero)
    }

    pub(super) fn operand(&mut self, expr: &Expr<'_>) -> Option<Code> {
        match expr {
            Expr::Number(number) => {
                let sign = if *number > 0.0 { Sign::Positive } else { Sign::NotNegative };
                Some(Code { sign, ..Code::atom(((number.min(BILLION) * 1e12).round() / 1e12).to_string()) })
            }
            Expr::Name(name @ ("true" | "false")) => Some(Code::atom(*name)),
            Expr::Name("Infinity") => self.operand(&Expr::Number(BILLION)),
            Expr::Name("null") => self.operand(&Expr::Number(0.0)),
            Expr::Name(name) => self.locals.get(*name).map(Code::atom),
            Expr::Member(owner, name) => self.property(owner, name),
            Expr::Index(_) => self.game_variable(expr).map(Code::atom),
            Expr::Call(callee, arguments) => self.call(callee, arguments),
            Expr::Unary("+", only) => self.operand(only),
            Expr::Unary(sign, only) => {
                let only = if *sign == "!" { self.value(only)? } else { self.operand(only)? };
                Some(Code {
                    text: format!("{sign}{}", only.within(ATOM)),
                    precedence: UNARY,
                    sign: Sign::Any,
                    ..only
                })
            }
            Expr::Binary(operator, parts) => self.binary(operator, parts),
            Expr::Conditional(parts) => {
                let [test, then, otherwise] =
                    [self.value(&parts[0])?, self.value(&parts[1])?, self.value(&parts[2])?];
                let text = format!("{} ? {} : {}", test.within(1), then.within(1), otherwise.text);
                Some(Code {
                    precedence: CONDITIONAL,
                    sign: then.sign.min(otherwise.sign),
                    ..Code::atom(text)
                })
            }
            Expr::Assign(..) => None,
        }
    }

    fn binary(&mut self, operator: &str, [left, right]: &[Expr<'_>; 2]) -> Option<Code> {
        let level = precedence(operator)?;
        if let (Some(left), Some(right), 3) = (battler(left), battler(right), level) {
            return Some(Code::atom(format!("({left} {} {right})", &operator[..2])));
        }
        let [left, right] = if level <= 2 {
            [self.value(left)?, self.value(right)?]
        } else {
            [self.operand(left)?, self.operand(right)?]
        };
        if operator == "/" && right.sign != Sign::Positive {
            return Some(Code::call("divide", &[left, right]));
        }
        let sign = match (operator, left.sign.min(right.sign)) {
            ("+", Sign::NotNegative | Sign::Positive) => left.sign.max(right.sign),
            ("*" | "/", least) => least,
            _ => Sign::Any,
        };
        // A scenario does not chain comparisons, and a power binds more tightly than a sign there.
        let least = match level {
            3 | 4 => [5, 5],
            7 => [ATOM, ATOM],
            _ => [level, level + 1],
        };
        let text = format!("{} {operator} {}", left.within(least[0]), right.within(least[1]));
        let reads_levels = [0, 1].map(|who| left.reads_levels[who] || right.reads_levels[who]);
        let code = Code { text, precedence: level, sign, reads_levels };
        Some(if matches!(level, 3 | 4) { code.or_zero() } else { code })
    }

    fn property(&mut self, owner: &Expr<'_>, name: &str) -> Option<Code> {
        let Some(who) = battler(owner) else {
            return match (owner, name) {
                (Expr::Name("Math"), "PI") => self.operand(&Expr::Number(std::f64::consts::PI)),
                (Expr::Name("Math"), "E") => self.operand(&Expr::Number(std::f64::consts::E)),
                (_, "length") => self.count_of(owner).map(Code::atom),
                _ => None,
            };
        };
        let of_stats = if self.translator.project.is_mv() { Sign::Positive } else { Sign::NotNegative };
        let (field, sign) = match name {
            "mhp" => ("max_hp", Sign::Positive),
            "mmp" => ("max_mp", Sign::NotNegative),
            "level" | "_level" => ("level", Sign::Positive),
            "hp" | "mp" | "tp" | "_hp" | "_mp" | "_tp" => (name.trim_start_matches('_'), Sign::NotNegative),
            "atk" | "def" | "mat" | "mdf" | "agi" | "luk" => (name, of_stats),
            _ if EX_PARAMS.contains(&name) || SP_PARAMS.contains(&name) => (name, Sign::Any),
            _ => return None,
        };
        self.translator.all_need_tp |= field == "tp";
        let reads_levels = ["a", "b"].map(|it| field == "level" && it == who);
        Some(Code { sign, reads_levels, ..Code::atom(format!("{who}.{field}")) })
    }

    /// `v[3]`
    pub(super) fn game_variable(&mut self, expr: &Expr<'_>) -> Option<String> {
        let Expr::Index(parts) = expr else { return None };
        let id = id(&parts[1]).filter(|_| parts[0] == Expr::Name("v"))?;
        Some(self.translator.read_variable(id, &mut self.left_out))
    }
}
