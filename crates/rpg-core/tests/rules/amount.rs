use crate::{amount, assert_refused, round_trip, seeded, times};
use proptest::prelude::*;
use rpg_core::ParseAmountError::{Negative, NotANumber, TooLarge, TooPrecise};
use rpg_core::{Amount, Multiplier, Pool};

#[test]
fn prints_without_trailing_zeros() {
    for (text, printed) in [("19.00", "19"), ("12.50", "12.5"), (".05", "0.05"), ("+7.", "7"), ("-0", "0")] {
        assert_eq!(amount(text).to_string(), printed);
    }
    assert_eq!(format!("{:>6}|{:<4}|", amount("12.5"), amount("1")), "  12.5|1   |");
}

#[test]
fn says_why_a_text_is_no_amount() {
    for text in ["", ".", "lots", "1.2.3", "--1", "NaN", "inf", "٣"] {
        assert_eq!(text.parse::<Amount>(), Err(NotANumber), "{text}");
    }
    assert_eq!("-0.01".parse::<Amount>(), Err(Negative));
    assert_eq!("0.125".parse::<Amount>(), Err(TooPrecise));
    assert_eq!("10000000000000".parse::<Amount>(), Err(TooLarge));
    assert_eq!("9".repeat(99).parse::<Amount>(), Err(TooLarge));
    assert_eq!(Multiplier::try_from(Amount::MAX), Err(TooLarge));
    assert_refused::<Amount>("-1", "negative");
    assert_refused::<Amount>("0.001", "two decimals");
    assert_refused::<Amount>("1e300", "too large");
}

#[test]
fn arithmetic_is_exact_rounds_down_and_saturates() {
    assert_eq!(amount("0.1") + amount("0.2"), amount("0.3"));
    assert_eq!(amount("0.99") * times("1.5"), amount("1.48"));
    assert_eq!(amount("2.99").floor(), amount("2"));
    assert_eq!(amount("1") - amount("2"), Amount::ZERO);
    assert_eq!(Amount::MAX + Amount::MAX, Amount::MAX);
    assert_eq!(Amount::MAX * u32::MAX, Amount::MAX);
    assert_eq!(Amount::MAX * Multiplier::from_hundredths(u32::MAX), Amount::MAX);
    assert_eq!(Amount::from_hundredths(u64::MAX), Amount::MAX);
}

#[test]
fn a_pool_stays_within_its_bounds() {
    let mut pool = Pool::new(99, 10);
    assert!(pool.is_full());
    assert!(!pool.spend(11));
    assert_eq!(pool.drain(4), amount("4"));
    assert_eq!(round_trip(&pool), r#"{"current":6,"max":10}"#);
    assert_eq!(pool.add(Amount::MAX), amount("4"));
    assert!(pool.spend(10) && pool.is_empty());
    assert_eq!(pool.drain(1), Amount::ZERO);
    assert_refused::<Pool>(r#"{"current":11,"max":10}"#, "11 is above the maximum of 10");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn survives_text_and_json(hundredths in prop_oneof![0..100_000u64, 0..=Amount::MAX.hundredths()]) {
        let value = Amount::from_hundredths(hundredths);
        prop_assert_eq!(amount(&value.to_string()), value);
        prop_assert_eq!(round_trip(&value), value.to_string());
    }
}
