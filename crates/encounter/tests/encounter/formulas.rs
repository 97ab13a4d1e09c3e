//! What formulas come to.

use crate::support::{game, play};
use encounter::Event;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

/// To three decimals. Ada is both `a` and `b`, and the last to run the script.
fn result(formula: &str, rolls: &[u32]) -> f64 {
    let text = format!(
        r#"
        shared = {{ result = 0 }}
        stats = {{ atk = 7, def = "a.atk - 9" }}
        values = {{ double = "a.atk * 2" }}
        party = [{{ name = "Ada", hp = 20 }}]
        fights = [{{ before = 'result = round(({formula}) * 1000)' }}]
        "#
    );
    let Some(&Event::SharedLeft { now, .. }) = play(&game(&text), rolls).last() else { panic!("no result") };
    f64::from(now) / 1000.0
}

#[test]
fn functions_and_operators_give_what_the_manual_says() {
    for (formula, expected) in [
        ("Math.max(a.atk * 4 - b.def * 2, 1, 2)", 32.0),
        ("-7 % 3", -1.0),
        ("7 / 2 + true - false", 4.5),
        ("1 / 0 + sqrt(-1) + pow(10, 999) + 5 % 0", 0.0),
        ("round(2.5) * 10 + round(-2.5)", 28.0),
        ("floor(0.1 * 3 * 10 - 1e-12) + ceil(0.1 * 3 * 10)", 6.0),
        ("floor(-0.5) + abs(-4) + pow(2, 3)", 11.0),
        ("(2 || 0) + (2 && 3) + !5 + (1 === 1) + (1 !== 1)", 6.0),
        ("0 ? 1 : 0 ? 2 : 3", 3.0),
        ("double + b.double + a.max_hp", 48.0),
        ("allies * 10 + foes + sum(allies, b.hp) + lowest(foes, 5)", 30.0),
        ("rand(4.9, 2) + dice(0.9, 6) + chance(-1) + chance(2)", 5.0),
    ] {
        assert_eq!(result(formula, &[]), expected, "{formula}");
    }
}

#[test]
fn dice_are_rolled_from_left_to_right_and_only_where_needed() {
    assert_eq!(result("d20 - 2d6", &[17, 2, 3]), 12.0);
    assert_eq!(result("4d6kh3 + 2d20kl1", &[1, 4, 5, 6, 19, 2]), 17.0);
    assert_eq!(result("rand(-2, a.atk) + dice(2, a.atk)", &[10, 7, 1]), 15.0);
    assert_eq!(result("chance(0.25) * 10 + chance(0.25)", &[250_000, 250_001]), 10.0);
    assert_eq!(result("(d2 == 1 || d6) + (d2 == 1 && d6) + (d2 == 1 ? d8 : d10)", &[1, 2, 2, 10]), 11.0);
}

/// A formula with only the brackets that it needs, the level of its outermost operator, and its value.
#[derive(Clone, Debug)]
struct Written {
    text: String,
    level: u8,
    value: f64,
}

impl Written {
    fn at_least(&self, level: u8) -> String {
        if self.level < level { format!("({})", self.text) } else { self.text.clone() }
    }
}

type Operator = (&'static str, u8, fn(f64, f64) -> f64);
const OPERATORS: [Operator; 9] = [
    ("||", 1, |x, y| if x == 0.0 { y } else { x }),
    ("&&", 2, |x, y| if x == 0.0 { x } else { y }),
    ("==", 3, |x, y| f64::from(x == y)),
    ("<", 4, |x, y| f64::from(x < y)),
    ("+", 5, |x, y| x + y),
    ("-", 5, |x, y| x - y),
    ("*", 6, |x, y| x * y),
    ("/", 6, |x, y| if y == 0.0 { 0.0 } else { x / y }),
    ("%", 6, |x, y| if y == 0.0 { 0.0 } else { x % y }),
];

fn written() -> impl Strategy<Value = Written> {
    let leaves = &[("0", 0.0), ("1", 1.0), ("2.5", 2.5), ("a.atk", 7.0), ("b.def", -2.0), ("double", 14.0)];
    let leaf = select(&leaves[..]).prop_map(|(text, value)| Written { text: text.into(), level: 8, value });
    leaf.prop_recursive(4, 12, 3, |part| {
        prop_oneof![
            6 => (part.clone(), select(&OPERATORS[..]), part.clone()).prop_map(|(x, (symbol, level, apply), y)| {
                let text = format!("{} {symbol} {}", x.at_least(level), y.at_least(level + 1));
                Written { text, level, value: apply(x.value, y.value) }
            }),
            1 => part.clone().prop_map(|x| Written { text: format!("- {}", x.at_least(7)), level: 7, value: -x.value }),
            1 => (part.clone(), part.clone(), part).prop_map(|(c, x, y)| {
                let text = format!("{} ? {} : {}", c.at_least(1), x.text, y.text);
                Written { text, level: 0, value: if c.value == 0.0 { y.value } else { x.value } }
            }),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn a_formula_has_the_value_of_the_tree_that_it_was_written_from(formula in written()) {
        prop_assert!((result(&formula.text, &[]) - formula.value.clamp(-1e6, 1e6)).abs() < 0.001);
    }
}
