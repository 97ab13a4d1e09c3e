//! Damage formulas as people write them.

use crate::support::{Project, assert_tells, log, skill};
use proptest::prelude::*;
use rpg_core::scenario::Scenario as _;
use serde_json::json;

fn with_formula(formula: &str) -> Project {
    Project::duel().with("Skills", 1, skill("Attack", formula))
}

#[test]
fn formulas_give_what_javascript_gives() {
    // Ada has 10 atk, 6 mat and level 3. The Rat has 100 HP and 0 def.
    let cases = [
        ("a.atk * 4 - b.def * 2", 40),
        ("(a.atk + a.mat) * 2 - (5 - 3)", 30),
        ("a.atk - -(2 ** 2)", 14),
        ("b.hp > 50 ? a.level : 1", 3),
        ("if (b.isStateAffected(2)) { 99 } else if (a.hpRate() >= 1) { 7; } else 1", 7),
        ("var x = a.atk, y = 2; x *= y; if (x > 5) x += 1; x + v[4] // a comment", 21),
        ("Math.max(1, Math.floor(a.mat / 4), Math.pow(2, 2)) + (v[3] || 2)", 6),
        ("Math.min(a.atk / b.def, 55)", 55),
        ("(a.mhp / 10).clamp(1, 60) + $gameVariables.value(1) + $gameParty.aliveMembers().length", 61),
        ("b.isEnemy() && a !== b && !a.isGuard() ? .5 * 9 : 0", 5),
        ("$gameVariables.setValue(2, 8); v[2] += 1; v[2]", 9),
        ("Math.randomInt(1) + Math.floor(Math.random()) + b.elementRate(2) * 1e1", 10),
    ];
    for (formula, damage) in cases {
        let project = with_formula(formula);
        assert_eq!(project.left_out(), [""; 0], "{formula}");
        assert!(
            project.log()[1].starts_with(&format!("Rat takes {damage} damage")),
            "{formula}: {}",
            project.log()[1]
        );
    }
}

#[test]
fn an_enemy_has_no_level_and_so_deals_nothing() {
    assert_tells(&with_formula("50 + a.level").log(), &["Rat takes 53", "Ada is unharmed"]);
}

#[test]
fn a_formula_may_change_the_battle() {
    let log = with_formula("b.isStateAffected(2) ? a.gainMp(-5) : b.addState(2); 30").log();
    assert_tells(&log, &["Rat gets Wet", "Rat takes 30", "Ada gets Wet", "Ada loses 5 mp"]);
}

#[test]
fn a_formula_that_cannot_be_read_is_named_and_can_be_supplied() {
    let project = with_formula("a.customDamage(b) ^ 2");
    assert_eq!(project.left_out(), ["Attack: its formula, which counts as 0: a.customDamage(b) ^ 2"]);
    let game = project.scenario("[abilities.Attack]\nformula = 'a.atk * 7'\nleft_out = []").build().unwrap();
    assert_tells(&log(&game), &["Rat takes 70"]);
}

#[test]
fn deep_and_long_formulas_are_left_out() {
    for formula in [
        format!("{}1{}", "(".repeat(9_000), ")".repeat(9_000)),
        "1+".repeat(50_000) + "1",
        "!".repeat(900) + "1",
    ] {
        assert_eq!(with_formula(&formula).left_out().len(), 1);
    }
}

fn expression() -> impl Strategy<Value = String> {
    let leaves = [
        "1",
        "0.5",
        "a.atk",
        "b.level",
        "v[2]",
        "x",
        "Math.random()",
        "b.isStateAffected(2)",
        "b.addState(2)",
        "a",
    ];
    let operators = ["+", "-", "*", "/", "%", "**", "<", "===", "!=", "&&", "||", "=", "+=", ",", ";", "- -"];
    prop::sample::select(leaves.to_vec()).prop_map(String::from).prop_recursive(5, 24, 3, move |inner| {
        let pair = (inner.clone(), prop::sample::select(operators.to_vec()), inner.clone());
        let shapes = [
            "(_)",
            "!_",
            "-_",
            "_ ? # : _",
            "Math.min(_, #)",
            "if (_) { # } else _",
            "var x = _; #",
            "a.gainHp(_)",
        ];
        prop_oneof![
            pair.prop_map(|(left, operator, right)| format!("{left} {operator} {right}")),
            (prop::sample::select(shapes.to_vec()), inner.clone(), inner)
                .prop_map(|(shape, x, y)| shape.replace('_', &x).replace('#', &y)),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn no_formula_stops_a_project_from_loading(formula in prop_oneof![4 => expression(), 1 => ".{0,20}"]) {
        let learns = json!({ "learnings": [{ "level": 1, "skillId": 2 }] });
        with_formula(&formula).with("Skills", 2, skill("Other", &formula)).with("Classes", 1, learns).game();
    }
}
