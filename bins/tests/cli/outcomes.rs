//! Outcomes other than winning, `--each-fight` and named tactics, in a run whose odds can be worked out by hand.

use crate::support::{Sandbox, run};
use serde_json::Value;

const RUN: &str = "--scenario fixtures/advice/two-fights.toml";
/// By Swing alone, Ada lands one blow before she takes one 2 times in 3, and then one more 1 time in 3.
const CELLAR: f64 = 2.0 / 3.0;
const GATE: f64 = 2.0 / 9.0;

fn answer(line: &str) -> Value {
    Sandbox::with_fixtures().run(&format!("encounter {line} {RUN} --format json")).json()
}

#[track_caller]
fn assert_is(found: &Value, expected: f64) {
    assert!(found.as_f64().is_some_and(|found| (found - expected).abs() < 1e-9), "{found} is not {expected}");
}

#[test]
fn a_scenarios_own_outcomes_count_in_lost_runs_too() {
    let expected =
        [("gold", 3.0 * CELLAR + 30.0 * CELLAR * GATE), ("paid", CELLAR), ("any_fall", 1.0 - CELLAR * GATE)];
    let (solved, sampled) = (answer("solve --policy tactics"), answer("simulate --games 3000"));
    for (name, mean) in expected {
        assert_is(&solved["outcomes"][name]["value"], mean);
        let [low, high] = ["low", "high"].map(|end| sampled["outcomes"][name][end].as_f64().unwrap());
        assert!((mean - (low + high) / 2.0).abs() < high - low, "{name}: {low} to {high}");
    }
}

#[test]
fn a_test_is_a_chance_that_can_be_checked() {
    let check =
        |ranges| Sandbox::with_fixtures().run(&format!("encounter check {RUN} --policy tactics {ranges}"));
    assert!(check("--outcome paid=60%..70% --outcome gold=6..7").ok().contains("paid 66.7%, gold 6.44"));
    check("--outcome paid=70%..80%").fails(1, &["1 scenario did not pass"]);
}

#[test]
fn every_game_has_the_same_four_outcomes() {
    for game in ["arena", "campaign", "encounter", "traveller"] {
        let simulated = run(&format!("{game} simulate --games 20 --format json")).json();
        let names = Vec::from_iter(simulated["outcomes"].as_object().unwrap().keys().take(4));
        assert_eq!(names, ["win", "rounds", "any_fall", "hp_left"], "{game}");
    }
}

#[test]
fn outcomes_and_sets_of_tactics_are_checked_with_the_scenario() {
    let faults = [
        ("outcomes.win=1", "the name `win` is taken"),
        ("outcomes.luck=d6", "outcomes.luck"),
        ("outcomes.left=b.hp", "outcomes.left"),
        ("tactics.Best={}", "the name `best` is taken"),
        ("tactics.bold={Adda=[]}", "did you mean `Ada`"),
        ("tactics.bold={Ada=[{use='Bom'}]}", "did you mean `Bomb`"),
    ];
    for (setting, phrase) in faults {
        let refused = Sandbox::with_fixtures().run(&format!("encounter solve {RUN} --set \"{setting}\""));
        assert!(
            refused.status != Some(0) && refused.stderr.contains(phrase),
            "{setting}: {}",
            refused.stderr
        );
    }
}

#[test]
fn named_tactics_are_policies_that_can_be_solved_and_compared() {
    let compared = answer("compare --policy hasty --policy thrifty");
    assert_is(&compared["a"]["win"], GATE);
    assert_is(&compared["b"]["win"], CELLAR);
    assert_eq!(compared["b"]["policy"], "thrifty");
}

#[test]
fn each_fight_starts_with_a_fresh_party_and_a_rest_is_none() {
    let simulated = answer("simulate --each-fight --policy hasty --games 50");
    let lines =
        simulated["fights"].as_array().unwrap().iter().map(|it| (it["name"].as_str(), it["win"].as_f64()));
    assert_eq!(Vec::from_iter(lines), [(Some("Cellar"), Some(1.0)), (Some("Gate"), Some(1.0))]);
}

#[test]
fn each_fight_is_swept_and_tuned_by_level() {
    let swept = answer("sweep level=1..2 --each-fight --policy tactics");
    assert_is(&swept["fights"][0]["points"][0]["win"], CELLAR);
    assert_is(&swept["fights"][0]["points"][1]["win"], 8.0 / 9.0);
    assert_is(&swept["fights"][1]["points"][0]["win"], GATE);
    let chart = Sandbox::with_fixtures().run(&format!("encounter sweep level=1..2 --each-fight {RUN}")).ok();
    assert!(chart.contains("Down: fight. Across: level."), "{chart}");

    let tuned = answer("tune level --target 80% --each-fight --policy tactics");
    assert_eq!([0, 1].map(|fight| tuned["fights"][fight]["changes"][0]["to"].as_u64()), [Some(2), Some(3)]);
}

#[test]
fn each_fight_is_checked_on_a_line_of_its_own() {
    let line = format!("encounter check {RUN} --each-fight --policy tactics --win 50%..70% --format json");
    let checked = Sandbox::with_fixtures().run(&line);
    checked.fails(1, &["1 fight did not pass, of 2"]);
    let fights = &serde_json::from_str::<Value>(&checked.stdout).unwrap()["fights"];
    assert_eq!([0, 1].map(|fight| fights[fight]["verdict"].clone()), ["inside", "outside"]);
}

#[test]
fn what_is_left_is_counted_for_each_member() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "pair.toml",
        r#"
        abilities = [{ name = "Hit", target = "foe", do = "b.hp -= 2" }]
        party = [{ name = "Ada", hp = 9, abilities = ["Hit"] }, { name = "Bo", hp = 5, abilities = ["Hit"] }]
        enemies = [{ name = "Rat", hp = 5, abilities = ["Hit"], tactics = [{ use = "Hit", pick = "-b.hp" }] }]
        "#,
    );
    let simulated = sandbox.run("encounter simulate --scenario pair.toml --format json").json();
    let left = simulated["measures"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["group"] == "Members' hp left at the end");
    assert_eq!(Vec::from_iter(left.map(|it| it["value"].as_f64().unwrap())), [9.0, 3.0]);
}
