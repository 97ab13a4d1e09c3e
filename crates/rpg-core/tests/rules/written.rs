use crate::{amount, seeded};
use proptest::prelude::*;
use rpg_core::Amount;
use rpg_core::DecimalMark::{self, Comma, Point};
use rpg_core::ParseAmountError::{Negative, NotANumber, TooLarge, TooPrecise};

#[test]
fn reads_what_spreadsheets_write() {
    let forms: [(&str, &[&str]); 5] = [
        ("12.5", &["12.5", "12,5", " 12,50\u{a0}", "+12.5000", "1.25E+01", "1,25e1", "125E-1"]),
        ("1000", &["1000", "1,000", "1.000", "1 000", "1'000", "1’000", "1E+03", "1.000E+03", "1,000.00"]),
        ("1234.5", &["1.234,5", "1\u{a0}234,50", "1\u{202f}234,5", "1'234.5", "1234.500", "1234,500"]),
        ("1234567", &["1,234,567", "1.234.567", "12,34,567"]),
        ("0.5", &[",5", ".5", "0.500", "0,500"]),
    ];
    for (value, texts) in forms {
        for text in texts {
            assert_eq!(Amount::from_written(text, None), Ok(amount(value)), "{text}");
        }
    }
}

#[test]
fn refuses_with_the_cause() {
    for text in ["", "-", "lots", "1,2,3", "1 2", "12 34", "1,234 567", "1,234,56", "1..0", "1e", "e3", "5%"]
    {
        assert_eq!(Amount::from_written(text, None), Err(NotANumber), "{text}");
    }
    for text in ["0.125", "0,125", "1234.567", "1,234.567", "1E-03"] {
        assert_eq!(Amount::from_written(text, None), Err(TooPrecise), "{text}");
    }
    assert_eq!(Amount::from_written("\u{2212}1,5", None), Err(Negative));
    assert_eq!(Amount::from_written("1E+400", None), Err(TooLarge));
}

#[test]
fn a_known_mark_decides() {
    assert_eq!(Amount::from_written("2,500", Some(Comma)), Ok(amount("2.5")));
    assert_eq!(Amount::from_written("2,500", Some(Point)), Ok(amount("2500")));
    assert_eq!(Amount::from_written("2.125", Some(Point)), Err(TooPrecise));
    assert_eq!(Amount::from_written("2,5", Some(Point)), Err(NotANumber));
}

#[test]
fn only_some_texts_prove_a_mark() {
    let proofs = [
        (Some(Point), &["2.5", "0.125", "1,000.5", "1,000,000", "1 000.500"][..]),
        (Some(Comma), &["2,5", "1.000,5", "1.000.000", "1,5E+03"]),
        (None, &["25", "1,000", "1.000", "1 000", "Dr. No", ""]),
    ];
    for (mark, texts) in proofs {
        texts.iter().for_each(|text| assert_eq!(DecimalMark::proven_by(text), mark, "{text}"));
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_locale_reads_back(
        hundredths in prop_oneof![0..1_000_000u64, 0..=Amount::MAX.hundredths()],
        (thousands, mark) in prop::sample::select(vec![(",", "."), (".", ","), (" ", ","), ("'", "."), ("", ",")]),
    ) {
        let value = Amount::from_hundredths(hundredths);
        let mut text = value.to_string().replace('.', mark);
        for place in (1..=value.floor().to_string().len()).rev().step_by(3).skip(1) {
            text.insert_str(place, thousands);
        }
        prop_assert_eq!(Amount::from_written(&text, None), Ok(value));
        prop_assert_eq!(Amount::from_written(&text, Some(if mark == "." { Point } else { Comma })), Ok(value));
    }

    #[test]
    fn a_text_is_a_number_if_it_is_one_with_either_mark(text in "[0-9.,' eE+\u{a0}é-]{0,8}") {
        let proven = DecimalMark::proven_by(&text);
        let read = [Point, Comma].map(|mark| Amount::from_written(&text, Some(mark)) != Err(NotANumber));
        prop_assert_eq!(proven.is_some(), read[0] != read[1]);
        prop_assert_eq!(Amount::from_written(&text, None) != Err(NotANumber), read[0] || read[1]);
    }
}
