use crate::{amount, round_trip, seeded};
use proptest::prelude::*;
use rpg_core::Stat::{Attack, Defense};
use rpg_core::{Amount, Modifier, Modifiers, Multiplier, ParseAmountError, ParseModifierError};

fn applied(base: &str, modifiers: &str) -> String {
    let modifiers = modifiers.split(' ').map(|text| text.parse().expect("a modifier"));
    Modifier::apply_all(amount(base), modifiers).to_string()
}

#[test]
fn flat_then_percent_then_rising_multipliers() {
    assert_eq!(applied("10", "x2 +50% +5 +50%"), "60");
    assert_eq!(applied("0.03", "x3 x0.5"), "0.03");
    assert_eq!(applied("10", "x2 x2 x1.5"), "60");
    assert_eq!(applied("10", "-20 +15"), "5");
    assert_eq!(applied("10", "-20 -200%"), "0");
    assert_eq!(applied("9999999999999", "+2000000000% x100"), Amount::MAX.to_string());
}

#[test]
fn a_bad_text_is_refused_with_its_cause() {
    for text in ["", "5", "20%", "+", "x2%", "x-2", "+five", "é"] {
        assert_eq!(text.parse::<Modifier>(), Err(ParseModifierError::Form), "{text}");
    }
    assert_eq!("+2.5%".parse::<Modifier>(), Err(ParseModifierError::FractionalPercent));
    assert_eq!("x1.125".parse::<Modifier>(), Err(ParseModifierError::Number(ParseAmountError::TooPrecise)));
    assert_eq!(
        "+3000000000%".parse::<Modifier>(),
        Err(ParseModifierError::Number(ParseAmountError::TooLarge))
    );
}

#[test]
fn a_source_takes_all_its_modifiers_with_it() {
    let mut gear = Modifiers::new();
    gear.add(1, Attack, Modifier::Percent(100));
    gear.add(2, Attack, Modifier::Minus(amount("1")));
    gear.add(1, Defense, Modifier::Plus(amount("3")));
    assert_eq!([Attack, Defense].map(|stat| gear.apply(stat, 10)), [18, 13].map(Amount::new));
    gear.remove(&1);
    assert_eq!([Attack, Defense].map(|stat| gear.apply(stat, 10)), [9, 10].map(Amount::new));
    assert_eq!(round_trip(&gear), r#"[{"source":2,"stat":"attack","modifier":"-1"}]"#);
}

fn any_modifier() -> impl Strategy<Value = Modifier> {
    let flat = || prop_oneof![9 => 0..2000u64, 1 => any::<u64>()].prop_map(Amount::from_hundredths);
    prop_oneof![
        flat().prop_map(Modifier::Plus),
        flat().prop_map(Modifier::Minus),
        prop_oneof![9 => -60..200, 1 => any::<i32>()].prop_map(Modifier::Percent),
        (1..300u32).prop_map(|hundredths| Modifier::Times(Multiplier::from_hundredths(hundredths))),
    ]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_order_of_arrival_does_not_count(
        base in 0..1000u32,
        (modifiers, shuffled) in prop::collection::vec(any_modifier(), 0..12)
            .prop_flat_map(|modifiers| (Just(modifiers.clone()), Just(modifiers).prop_shuffle())),
    ) {
        prop_assert_eq!(Modifier::apply_all(base, modifiers), Modifier::apply_all(base, shuffled));
    }

    #[test]
    fn a_modifier_is_saved_as_its_text(modifier in any_modifier()) {
        prop_assert_eq!(round_trip(&modifier), format!("\"{modifier}\""));
    }
}
