use super::{Form, Statement, SyntaxError, parse_formula, parse_script};
use crate::arithmetic::Binary;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const TOKENS: &str = "( ) [ ] { } ** ++ for in return turns , . ; ? : + - * / % < <= == === != ! && || = += -= *= true \n # \" ' \\ a b a.hp x 1 2.5 1e999 \
    d6 2d6kh1 0d0 d let if else repeat give cure summon again say \"Poison\" min has sum foes rand Math é 勇 \u{201c}";

/// Tokens in any order, which come nearer to the grammar than random characters do.
fn soup() -> impl Strategy<Value = String> {
    let token = select(TOKENS.split(' ').collect::<Vec<_>>());
    prop::collection::vec((token, select(&["", " "][..])), 0..14)
        .prop_map(|tokens| tokens.into_iter().flat_map(|(token, gap)| [token, gap]).collect())
}

/// Sums, products and comparisons of numbers, which have no spans to tell two spellings apart.
fn arithmetic() -> impl Strategy<Value = Vec<String>> {
    (0..100u8).prop_map(|number| vec![number.to_string()]).prop_recursive(4, 16, 3, |inner| {
        let operator = select(&["+", "-", "*", "/", "<=", "==", "&&", "||"][..]);
        prop_oneof![
            (inner.clone(), operator, inner.clone()).prop_map(|(x, by, y)| [x, vec![by.into()], y].concat()),
            inner.prop_map(|x| [vec!["(".into()], x, vec![")".into()]].concat()),
        ]
    })
}

/// The problem, and the text under its mark.
fn refusal(script: &str) -> (String, &str) {
    let SyntaxError { span, problem } = parse_script(script).unwrap_err();
    (problem, &script[span])
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_parses_or_is_refused_with_a_place_and_a_cause(text in prop_oneof![4 => soup(), 1 => ".{0,20}"]) {
        for error in [parse_formula(&text).err(), parse_script(&text).err()].into_iter().flatten() {
            prop_assert!(text.get(error.span.clone()).is_some() && !error.problem.is_empty(), "{error:?}");
        }
    }

    #[test]
    fn space_and_comments_change_no_formula(tokens in arithmetic(), gap in select(&[" ", "\t", "\r\n", " # 1 + (\n"][..])) {
        let (tight, loose) = (tokens.concat(), tokens.join(gap));
        prop_assert_eq!(parse_formula(&loose).unwrap(), parse_formula(&tight).unwrap());
    }
}

#[test]
fn a_product_binds_tighter_than_a_sum() {
    assert_eq!(parse_formula("1 + 2 * 3 - 4"), parse_formula("1 + (2 * 3) - 4"));
    assert_ne!(parse_formula("1 + 2 * 3 - 4"), parse_formula("(1 + 2) * 3 - 4"));
    assert_eq!(parse_formula("2 * 3 ** 2 ** 4"), parse_formula("2 * (3 ** (2 ** 4))"));
    let Form::Chain(_, rest) = parse_formula("1 + 2 * 3 - 4").unwrap().form else { panic!("no chain") };
    assert_eq!(
        rest.iter().map(|(operator, _)| *operator).collect::<Vec<_>>(),
        [Binary::Add, Binary::Subtract]
    );
}

#[test]
fn a_line_ends_a_statement_unless_a_bracket_an_operator_or_else_carries_it_on() {
    let count = |script| parse_script(script).unwrap().len();
    assert_eq!(count("x = 1\r\ny = 2; z = 3 # w = 4"), 3);
    assert_eq!(count("x = (1\n+ 2)"), 1);
    assert_eq!(count("x = 1 +\n2"), 1);
    assert_eq!(count("if x { }\n\nelse if y { }\nelse { }"), 1);
    let said = parse_script(r##"say "# \"x\"""##).unwrap();
    assert!(matches!(&said[..], [Statement::Say(line)] if line.unescaped() == "# \"x\""));
}

#[test]
fn habits_from_other_languages_are_marked_and_answered() {
    for (script, mark, advice) in [
        ("if x = 1 { }", "=", "write `==`"),
        ("if x and y { }", "and", "write `&&`"),
        ("x = ++a.atk", "++", "+= 1"),
        ("x == 2", "x", "one `=`"),
        ("x = 2000d6", "2000d6", "1 to 1000 dice"),
        ("say \u{201c}x\u{201d}", "\u{201c}", "curly quote"),
        ("say \"x", "\"x", "closing"),
        ("if x {", "", "expected `}`"),
    ] {
        let (problem, marked) = refusal(script);
        assert!(marked == mark && problem.contains(advice), "{script}: `{marked}`: {problem}");
    }
}

#[test]
fn texts_are_read_up_to_64_kib_and_64_deep() {
    for (open, close) in [("(", ")"), ("- ", ""), ("abs(", ")"), ("1?1:", "")] {
        let nested = |depth| format!("x = {}1{}", open.repeat(depth), close.repeat(depth));
        assert!(parse_script(&nested(64)).is_ok());
        assert_eq!(refusal(&nested(65)).0, "this is nested more than 64 deep");
    }
    let sum = format!("10{}", "+1".repeat(32767));
    assert!(sum.len() == 64 * 1024 && parse_formula(&sum).is_ok());
    assert!(parse_formula(&(sum + " ")).unwrap_err().problem.contains("the limit is 65536"));
}
