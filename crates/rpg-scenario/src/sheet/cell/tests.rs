use super::*;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use rpg_core::DecimalMark;

fn content(text: &str) -> Result<Content, CellError> {
    read(Cell::text(text)).map(|reading| reading.content)
}

/// What a cell says, in a file that is known to use this decimal mark.
fn said(text: &str, file_mark: DecimalMark) -> String {
    let settled = |numeral| match numeral {
        Numeral::Certain(number, _) => number,
        Numeral::Either { mark, as_decimals, .. } if mark == file_mark => as_decimals,
        Numeral::Either { as_thousands, .. } => as_thousands,
    };
    match content(text) {
        Ok(Content::Nothing) => "nothing".into(),
        Ok(Content::Number(numeral)) => settled(numeral).to_string(),
        Ok(Content::Percent(numeral)) => format!("{}%", settled(numeral)),
        Ok(Content::Fraction { numerator, denominator }) => format!("{numerator} of {denominator}"),
        Ok(Content::Dice { text, .. }) => format!("dice {text}"),
        Ok(Content::Formula(text)) => format!("formula {text}"),
        Err(CellError::Range(_)) => "Range".into(),
        Err(error) => format!("{error:?}"),
    }
}

#[test]
fn each_kind_of_cell_is_told_from_the_others() {
    let kinds: [(&str, &[&str]); 22] = [
        ("nothing", &["", "-", "\u{2014}", "---", "n/a", "N/A"]),
        ("16", &["16", "+16", "16.0", "1.6E+01", "１６", "16 (+3)", "16(hide armor)", "16 hp", "16 [max]"]),
        ("-0.125", &["-0.125", "\u{2212}0,125", "\u{2013}.125"]),
        ("12.5%", &["12.5%", "12,5 %", "12.5\u{a0}％"]),
        ("1 of 4", &["1/4", "1 / 4"]),
        ("dice 1d8+3", &["1d8+3", "1d8+3 slashing", "1d8+3 fire damage", "1d8+3 (claw)"]),
        ("dice 7 (3d6 - 3)", &["7 (3d6 \u{2212} 3)", "7 (3d6 - 3) piercing"]),
        ("dice d100", &["d%"]),
        ("WrongMean", &["20 (2d6)"]),
        ("dice 1d1", &["1d1"]),
        ("formula a.atk / 2", &["a.atk / 2"]),
        ("formula 2 * (a.level + 1)", &["2 \u{d7} (a.level + 1)"]),
        ("formula 2(a.level)", &["2(a.level)"]),
        ("formula dec - 1", &["dec - 1"]),
        ("formula true", &["TRUE"]),
        (
            "SeveralValues",
            &[
                "59/59",
                "18/00",
                "1d8/1d10",
                "+5/+0",
                "30/30 hp",
                "4/6/8",
                "1d8 (1d10)",
                "1d6 (x2)",
                "5 (and 1d6 fire)",
            ],
        ),
        (
            "Date",
            &[
                "2026-01-04",
                "4/1/2026",
                "04.01.26",
                "4-Jan",
                "Jan 4",
                "March 12, 2026",
                "2026-01-04T00:00:00",
            ],
        ),
        ("Range", &["3-12", "12-3", "3 \u{2013} 12", "1.5-2.5", "10%-20%"]),
        ("FailedFormula", &["#DIV/0!", "#N/A", "Err:502"]),
        ("Uncalculated", &["=B2*2"]),
        ("Bracketed", &["(2)", "(1,200.50)"]),
        ("Unreadable", &["about 45", "5 k", "2d6 twice", "4d6 drop lowest", "12:30", "6-", "?", "<5"]),
    ];
    for (expected, texts) in kinds {
        for text in texts {
            assert_eq!(said(text, DecimalMark::Point), expected, "{text}");
        }
    }
}

fn small_value() -> impl Strategy<Value = String> {
    prop_oneof!["[1-9][0-9]{0,2}", "[1-9]d[1-9][0-9]?(\\+[1-9])?"]
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_number_reads_back_from_every_locale(
        whole in prop_oneof![0..100u32, 0..10_000_000u32],
        decimals in "([0-9]{0,4}[1-9])?",
        (mark, group) in select(vec![(".", ""), (".", ","), (".", "'"), (",", ""), (",", "."), (",", "\u{202f}")]),
        minus in select(vec!["", "-", "\u{2212}"]),
        percent in select(vec!["", "%", " %"]),
    ) {
        let digits = whole.to_string();
        let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
        let tail = if decimals.is_empty() { String::new() } else { format!("{mark}{decimals}") };
        let text = format!("{minus}{}{tail}{percent}", groups.join(group));
        let size: f64 = format!("{whole}.{decimals}").parse().unwrap();
        prop_assume!(size > 0.0);
        let expected = format!("{}{}", if minus.is_empty() { size } else { -size }, percent.trim());
        let file_mark = if mark == "." { DecimalMark::Point } else { DecimalMark::Comma };
        prop_assert_eq!(said(&text, file_mark), expected, "{}", text);
    }

    #[test]
    fn two_values_are_never_arithmetic(first in small_value(), second in small_value(), slash in " ?/ ?") {
        let read = content(&format!("{first}{slash}{second}"));
        prop_assert!(matches!(read, Err(CellError::SeveralValues) | Ok(Content::Fraction { .. })), "{:?}", read);
    }

    #[test]
    fn a_date_is_never_a_value(day in 1..=28, month in 1..=12usize, year in 1990..2040, form in 0..7) {
        let (name, short_year) = (MONTHS[month - 1], year % 100);
        let text = match form {
            0 => format!("{year}-{month:02}-{day:02}"),
            1 => format!("{month}/{day}/{year}"),
            2 => format!("{day:02}/{month:02}/{short_year:02}"),
            3 => format!("{day}.{month}.{year}"),
            4 => format!("{day}-{}", &name[..3]),
            5 => format!("{day}-{month}"),
            _ => format!("{name} {day}, {year}"),
        };
        prop_assert!(content(&text).is_err(), "{}", text);
    }

    #[test]
    fn a_remark_changes_nothing(value in small_value(), remark in "\\([c-z]{3,8}( [a-z]{3,8})?\\)") {
        let reading = read(Cell::text(&format!("{value} {remark}"))).unwrap();
        prop_assert_eq!(reading, Reading { content: content(&value).unwrap(), remark: Some(remark) });
    }

    #[test]
    fn a_formula_that_reads_a_name_is_left_as_it_is(text in "([1-9]d?[1-9] ?[-+*/] ?)?[ab]\\.[a-z]{2,4}( ?[-+*/] ?[1-9])?") {
        prop_assert_eq!(content(&text), Ok(Content::Formula(text)));
    }

    #[test]
    fn only_a_cell_with_digits_is_a_number(text in "[-0-9dE.,/%() +#=é字\u{2212}]{0,12}|\\PC{0,12}") {
        if let Ok(Content::Number(_) | Content::Percent(_) | Content::Fraction { .. }) = content(&text) {
            prop_assert!(text.contains(char::is_numeric));
        }
    }
}
