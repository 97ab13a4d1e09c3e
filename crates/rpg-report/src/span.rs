//! Numbers in options: what a sweep goes over, a range and a target. They are read as exact decimals.

use std::ops::RangeInclusive;
use std::str::FromStr;

/// How many of a [`Decimal`]'s units make 1.
const ONE: i64 = 1_000_000;

/// A number in millionths, so that steps add up exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Decimal(i64);

impl Decimal {
    /// Rounds to millionths. Up to a billion, that restores any decimal of six places.
    fn nearest(value: f64) -> Self {
        Self((value * ONE as f64).round() as i64)
    }

    fn value(self) -> f64 {
        self.0 as f64 / ONE as f64
    }
}

impl FromStr for Decimal {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let (figure, scale) = text.strip_suffix('%').map_or((text, 1), |figure| (figure.trim_end(), 100));
        let value = figure.parse::<f64>().ok().filter(|value| value.abs() <= 1e9);
        let value = value.ok_or_else(|| format!("{text:?} is not a number of at most a billion"))?;
        let units = Self::nearest(value);
        if units.value() != value || units.0 % scale != 0 {
            return Err(format!("{text:?} has too many decimals"));
        }
        Ok(Self(units.0 / scale))
    }
}

/// A key and the values that a sweep gives it, written `KEY=FROM..TO[:STEP]` or `KEY=ONE,OTHER,...`.
#[derive(Clone, Debug)]
pub struct Span {
    pub(crate) key: String,
    pub(crate) values: Values,
}

#[derive(Clone, Debug)]
pub(crate) enum Values {
    Steps(Steps),
    /// Each as `--set` takes a value.
    Choices(Vec<String>),
}

#[derive(Clone, Debug)]
pub(crate) struct Steps {
    from: Decimal,
    to: Decimal,
    step: Option<Decimal>,
}

impl Steps {
    /// The values in order, with both ends, even where the last step is a short one.
    pub(crate) fn values(&self, usual_step: f64) -> impl ExactSizeIterator<Item = f64> + use<> {
        let step = self.step.unwrap_or(Decimal::nearest(usual_step)).0.max(1) as u64;
        let (from, length) = (self.from.0, self.to.0.abs_diff(self.from.0));
        let way = (self.to.0 - from).signum();
        let count = usize::try_from(length.div_ceil(step) + 1).unwrap_or(usize::MAX);
        (0..count).map(move |index| Decimal(from + way * (index as u64 * step).min(length) as i64).value())
    }
}

impl FromStr for Span {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const FORM: &str =
            "write KEY=FROM..TO or KEY=FROM..TO:STEP, such as hp=50..150:10, or choices as KEY=ONE,OTHER";
        if let Some((key, choices)) = text.split_once('=').filter(|(key, _)| !key.trim().is_empty())
            && let choices @ [_, _, ..] = &split_choices(choices)[..]
            && choices.iter().all(|choice| !choice.is_empty() && !choice.contains(".."))
        {
            return Ok(Self { key: key.trim().into(), values: Values::Choices(choices.to_vec()) });
        }
        let (key, range) = text.rsplit_once('=').filter(|(key, _)| !key.trim().is_empty()).ok_or(FORM)?;
        let (range, step) = range.split_once(':').map_or((range, None), |(range, step)| (range, Some(step)));
        let (from, to) = range.split_once("..").filter(|(_, to)| !to.starts_with('.')).ok_or(FORM)?;
        let step = step.map(Decimal::from_str).transpose()?;
        if step.is_some_and(|step| step.0 <= 0) {
            return Err("the step must be above 0, also when the values fall".into());
        }
        Ok(Self {
            key: key.trim().into(),
            values: Values::Steps(Steps { from: from.parse()?, to: to.parse()?, step }),
        })
    }
}

/// Splits at the commas that are outside brackets and quotes.
fn split_choices(text: &str) -> Vec<String> {
    let (mut depth, mut quote, mut before) = (0, None, ',');
    let ends_a_choice = |character: char| {
        match (character, quote) {
            (_, Some(open)) => quote = (character != open).then_some(open),
            // Within a word it is an apostrophe.
            ('"' | '\'', None) if !before.is_alphanumeric() => quote = Some(character),
            ('[' | '{' | '(', None) => depth += 1,
            (']' | '}' | ')', None) => depth -= 1,
            _ => {}
        }
        before = character;
        character == ',' && depth == 0 && quote.is_none()
    };
    text.split(ends_a_choice).map(|choice| choice.trim().into()).collect()
}

/// Two ends that are both included, written `FROM..TO`.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Range {
    pub(crate) from: f64,
    pub(crate) to: f64,
}

impl Range {
    pub(crate) fn ends(self) -> RangeInclusive<f64> {
        self.from..=self.to
    }
}

impl FromStr for Range {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let ends = text.split_once("..").filter(|(_, to)| !to.starts_with('.'));
        let (from, to) = ends.ok_or("write FROM..TO, such as 40%..60% or 20..35")?;
        let (from, to) = (from.parse::<Decimal>()?.value(), to.parse::<Decimal>()?.value());
        (from <= to)
            .then_some(Self { from, to })
            .ok_or_else(|| "the lower end comes first, and each has its own %".into())
    }
}

/// An outcome and the range that its mean should lie in, written `NAME=FROM..TO`.
#[derive(Clone, Debug)]
pub struct OutcomeRange {
    /// The outcome's name.
    pub name: String,
    /// The range.
    pub range: Range,
}

impl FromStr for OutcomeRange {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, range) = text.rsplit_once('=').ok_or("write NAME=FROM..TO, such as any_fall=50%..100%")?;
        Ok(Self { name: name.trim().into(), range: range.parse()? })
    }
}

/// Reads a number written as `50%`, `0.5` or `12`.
///
/// # Errors
/// What is wrong with it.
pub fn parse_number(text: &str) -> Result<f64, String> {
    Ok(text.parse::<Decimal>()?.value())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steps(text: &str) -> Steps {
        match text.parse::<Span>().expect("a span").values {
            Values::Steps(steps) => steps,
            choices => panic!("{choices:?}"),
        }
    }

    fn values(text: &str) -> Vec<f64> {
        steps(text).values(1.0).collect()
    }

    #[test]
    fn choices_are_split_outside_brackets_and_quotes() {
        let span: Span = r#"a=Ada's axe, ["x", "y"],"1,5",max(1, 2),{ b = 1, c = 2 }"#.parse().unwrap();
        let expected = ["Ada's axe", r#"["x", "y"]"#, r#""1,5""#, "max(1, 2)", "{ b = 1, c = 2 }"];
        assert!(matches!(span.values, Values::Choices(choices) if choices == expected));
    }

    #[test]
    fn steps_are_exact_and_both_ends_are_in() {
        assert_eq!(values("a=0..0.4:0.1"), [0.0, 0.1, 0.2, 0.3, 0.4]);
        assert_eq!(values("a=5%..15%:5%"), [0.05, 0.1, 0.15]);
        assert_eq!(values("a=1..10:4"), [1.0, 5.0, 9.0, 10.0]);
        assert_eq!(values("a=3..1"), [3.0, 2.0, 1.0]);
        assert_eq!(values("a.x=y: z.b=7..7"), [7.0]);
    }

    #[test]
    fn a_huge_span_is_counted_without_being_listed() {
        let span = steps("a=-1000000000..1000000000:0.000001");
        assert_eq!(span.values(1.0).len(), 2_000_000_000_000_001);
    }

    #[test]
    fn malformed_spans_are_refused() {
        for text in [
            "a",
            "a=x,",
            "a=0,5..1",
            "=1..2",
            "a=1",
            "a=1...5",
            "a=..2",
            "a=1..2:0",
            "a=1..2:-1",
            "a=nan..2",
            "a=1..1e30",
        ] {
            assert!(text.parse::<Span>().is_err(), "{text}");
        }
        assert!("a=0..1:0.0000001".parse::<Span>().unwrap_err().contains("too many decimals"));
    }

    #[test]
    fn a_target_is_a_percentage_or_a_fraction() {
        assert_eq!(
            [parse_number("50%"), parse_number("0.5"), parse_number("12.5 %")],
            [Ok(0.5), Ok(0.5), Ok(0.125)]
        );
        assert!(parse_number("half").is_err());
    }
}
