//! Functions, tables, loops, fighters as values, and the commands that change who fights.

use crate::support::{TACTICS, game, log, log_of, solve};

const NAMES: &str = r#"
rules.max_rounds = 1
stats = { level = 2, atk = 1 }
tags.all = ["small", "fire"]
tables = { might = [10, 12, 15], grid = [[1, 2], [3, 4]] }
scripts."twice(x)" = "x + x"
scripts."sign_of(x)" = "if x < 0 { return -1 }; if x > 0 { return 1 }; return 0"
scripts."strike(who, blow)" = "if blow < 3 { return false }; damage(who, blow); return true"
templates = [{ name = "Bear", hp = 6, atk = 7, abilities = [] }]
"#;

fn told(script: &str, rolls: &[u32]) -> Vec<String> {
    let text = format!(
        r#"{NAMES}
        abilities = [
          {{ name = "Act", target = "foe", tags = ["fire"], do = '{script}' }},
          {{ name = "Bite", target = "foe", cost = {{ hp = 99 }}, do = "damage(b, a.atk)" }},
        ]
        party = [{{ name = "Ada", hp = 9, tags = ["fire"], abilities = ["Act"] }}, {{ name = "Old Tom", hp = 7, abilities = [] }}]
        enemies = [{{ name = "Imp", hp = 8, tags = ["small"], rates = {{ fire = 1 }}, abilities = [] }}, {{ name = "Orc", hp = 4, abilities = [] }}]
        fights = [{{ enemies = ["Imp", {{ name = "Orc", absent = true }}] }}]"#
    );
    log(&text, rolls).split_off(1)
}

#[test]
fn formulas_read_tables_functions_tags_and_fighters() {
    for (formula, rolls, result) in [
        ("might[a.level] + might[0] + might[9]", &[][..], 37),
        ("grid[2][1]", &[], 3),
        ("2 ** 3 ** 2", &[], 512),
        ("twice(d6)", &[2, 5], 7),
        ("sign_of(-3) + 10 * sign_of(x = 4)", &[], 9),
        ("bonus(2d6 + 3)", &[], 3),
        ("Ada.hp + member(\"Old Tom\").hp", &[], 16),
        ("(a == Ada) + 2 * (a == b) + 4 * (a != b)", &[], 5),
        ("is(b, \"small\") + 2 * is(b, \"Imp\") + 4 * is(a, \"small\") + 8 * is(\"fire\")", &[], 11),
        ("matches(a) + 2 * matches(b)", &[], 1),
        ("party + 10 * enemies + 100 * everyone + 1000 * fallen", &[], 312),
        ("round + 10 * fight", &[], 11),
    ] {
        assert_eq!(
            told(&format!("let x = {formula}; say \"{{x}}\""), rolls),
            [result.to_string()],
            "{formula}"
        );
    }
}

#[test]
fn a_script_that_changes_the_fight_gives_a_result() {
    let script = "if strike(b, 2) { say \"first\" } else if strike(b, 3) { say \"second\" }";
    assert_eq!(told(script, &[]), ["Imp takes 3 damage (5 hp left).", "second"]);
}

#[test]
fn a_loop_finds_the_weakest() {
    let script =
        "let weakest = a; for x in everyone { if x.hp < weakest.hp { weakest = x } }; say \"{weakest}\"";
    assert_eq!(told(script, &[]), ["Old Tom"]);
}

#[test]
fn fighters_flee_and_appear() {
    assert_eq!(told("flee(b)", &[]), ["Imp leaves the fight.", "The fight is won."]);
    assert_eq!(
        told("flee(b); appear(\"Orc\"); damage(b, 1); let x = sum(foes, b.hp); say \"{x}\"", &[]),
        ["Imp leaves the fight.", "4"]
    );
}

#[test]
fn a_fighter_changes_its_kind_and_is_forced_to_act_at_no_cost() {
    let expected = [
        "Imp turns into Bear.",
        "Bear uses Bite on Ada.",
        "Ada takes 7 damage (2 hp left).",
        "Bear takes 1 damage (5 hp left).",
    ];
    assert_eq!(told("transform(b, \"Bear\"); force(b, \"Bite\", a); damage(b, 1)", &[]), expected);
}

#[test]
fn a_script_ends_a_fight_once_it_has_run() {
    assert_eq!(told("win_fight; say \"Mercy.\"", &[]), ["Mercy.", "The fight is won."]);
}

const RUN: &str = r#"
shared.gold = 0
abilities = [{ name = "Hit", target = "foe", do = "damage(b, 1)" }, { name = "Run", target = "self", do = "flee(a)" }]
party = [{ name = "Bo", hp = 1, abilities = ["Run"] }, { name = "Ada", hp = 1, abilities = ["Hit"] }]
enemies = [{ name = "Rat", hp = 1, abilities = [] }, { name = "Wolf", hp = 2, abilities = ["Hit"] }]
[[fights]]
name = "Road"
repeat = 2
victory = "On we go."
after = "gold += fight"
one_of = [{ enemies = ["Rat"], weight = 3 }, { enemies = ["Wolf"], defeat = "Eaten." }]
"#;

#[test]
fn a_fight_repeats_is_drawn_and_has_its_after_and_its_words() {
    let told = log_of(RUN, &[3, 4], &["leaves", "go", "Eaten"]);
    assert_eq!(
        told,
        [
            "Bo leaves the fight.",
            "On we go.",
            "+1 gold (now 1).",
            "+1 gold (now 2).",
            "Bo leaves the fight.",
            "Eaten."
        ]
    );
    assert_eq!(solve(&game(RUN), TACTICS).0, 9.0 / 16.0);
}
