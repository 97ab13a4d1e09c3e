//! Built-in scenarios, limits, and the opening questions.

use crate::{scenario, start};
use arena::Scenario;
use rpg_core::front::Present;
use rpg_core::scenario::{Numbers, Scenario as _};
use rpg_core::{Amount, Multiplier, Name, Probability};
use serde_json::{Value, json};

fn names(count: usize) -> Vec<Name> {
    vec!["Ada".parse().expect("a name"); count]
}

fn player_names(scenario: &Scenario) -> Vec<String> {
    let game = scenario.build().expect("valid rules");
    game.view(&start(&game), &[]).panels[0].rows.iter().map(|row| row.name.clone()).collect()
}

#[test]
fn every_built_in_builds_and_survives_printing() {
    for built_in in Scenario::BUILT_IN {
        let scenario = Scenario::built_in(built_in.name).unwrap();
        scenario.build().unwrap();
        assert_eq!(toml::to_string(&scenario).unwrap(), built_in.toml);
    }
}

#[test]
fn every_number_is_listed_under_its_key() {
    fn count_numbers(value: &Value) -> usize {
        value.as_object().map_or(value.is_number().into(), |table| table.values().map(count_numbers).sum())
    }
    let hard = Scenario::built_in("hard").unwrap();
    let (tree, mut listed) = (json!(hard), 0);
    hard.numbers(&mut Numbers::new(&mut |key, value, _| {
        let pointer = format!("/{}", key.to_string().replace('.', "/"));
        assert_eq!(tree.pointer(&pointer).and_then(Value::as_f64), Some(value), "{key}");
        listed += 1;
    }));
    assert_eq!(listed, count_numbers(&tree));
}

#[test]
fn a_scenario_past_a_limit_names_the_key() {
    let most = Probability::from_percent(95).unwrap();
    for (scenario, key) in [
        (scenario(0, |_| {}), "players"),
        (scenario(9, |_| {}), "players"),
        (scenario(2, |it| it.names = names(3)), "names"),
        (scenario(2, |it| (it.players, it.names) = (None, names(9))), "names"),
        (scenario(2, |it| it.player.hp = Amount::ZERO), "player.hp"),
        (scenario(2, |it| it.rules.charge = Multiplier::from_hundredths(10_001)), "rules.charge"),
        (scenario(2, |it| it.minion.max_alive = 1_001), "minion.max_alive"),
        (scenario(2, |it| it.luck.miss = most), "luck.miss"),
    ] {
        assert_eq!(scenario.build().unwrap_err().key().to_string(), key);
    }
}

#[test]
fn the_players_are_filled_in_without_asking() {
    assert_eq!(player_names(&Scenario::default()), ["Player 1", "Player 2", "Player 3"]);
    assert_eq!(player_names(&scenario(2, |it| it.names = names(1))), ["Ada", "Player 2"]);
    let named = scenario(2, |it| (it.players, it.names) = (None, names(4)));
    assert_eq!((named.question(), player_names(&named).len()), (None, 4));
}

#[test]
fn the_count_is_asked_and_then_each_missing_name() {
    let mut scenario = Scenario::default();
    for (question, refused, answer) in [
        ("How many players?", &["", "0", "9", "two", "-1", "2.5"][..], " 2 "),
        ("Player 1 Name:", &["a\x1b[2J", &"x".repeat(65)], "  "),
        ("Player 2 Name:", &[], " Ada "),
    ] {
        let before = scenario.clone();
        assert!(refused.iter().all(|answer| scenario.answer(answer).is_err()));
        assert_eq!((&scenario, scenario.question().as_deref()), (&before, Some(question)));
        scenario.answer(answer).unwrap();
    }
    assert_eq!(scenario.question(), None);
    assert_eq!(player_names(&scenario), ["Player 1", "Ada"]);
}
