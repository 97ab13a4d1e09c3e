//! The contract of `Game`, and the stored forms of states and moves.

use crate::support::{Table, built_in, fixture, moves, start};
use campaign::{Move, Scenario, State};
use rpg_core::front::Present;
use rpg_core::scenario::Scenario as _;
use rpg_core::{Game, Ignore, ScriptedDice};
use serde_json::{Value, from_value, json};

#[test]
fn random_play_keeps_the_contract() {
    for built_in in Scenario::BUILT_IN {
        let mut scenario = Scenario::built_in(built_in.name).unwrap();
        scenario.luck.on = Some(true);
        assert_eq!(rpg_lab::audit(&scenario.build().unwrap(), 7, 10), Ok(()), "{}", built_in.name);
    }
    let mut odd = Scenario::built_in("expedition").unwrap();
    odd.rules = Scenario::built_in("classic").unwrap().rules;
    assert_eq!(rpg_lab::audit(&odd.build().unwrap(), 7, 10), Ok(()));
}

#[test]
fn a_move_from_another_scenario_is_refused_and_can_be_named() {
    for game in [built_in("standard"), built_in("expedition")] {
        for written in [json!({"ability": 900}), json!({"ability": 1, "ally": 200}), json!({"ability": 6})] {
            let (choice, mut state) = (from_value::<Move>(json!({ "use": written })).unwrap(), start(&game));
            assert!(game.play(&mut state, &choice, &mut ScriptedDice::default(), &mut Ignore).is_err());
            assert_eq!(state, start(&game));
            assert!(!game.label(&state, &choice).is_empty());
        }
    }
}

fn after_one_round() -> Table {
    let mut table = Table::new(&fixture("scenarios/abilities.toml"));
    table.skip(&["Ember", "Roar"]);
    table
}

fn stored_state() -> Value {
    let fighter = |[hp, max, attack, defense, magic, xp_reward]: [u32; 6]| {
        json!({"hp": {"current": hp, "max": max}, "stats": {"attack": attack, "defense": defense, "magic": magic},
            "level": 1, "xp": 0, "xp_reward": xp_reward, "shield": 0, "charge": null})
    };
    json!({
        "party": [{"fighter": fighter([40, 40, 8, 2, 10, 0]), "abilities": [{"wait": 2, "uses_left": null}]}],
        "enemy": {
            "fighter": fighter([16, 44, 9, 4, 0, 100]),
            "abilities": [{"wait": 0, "uses_left": 0}],
            "statuses": [{"status": 0, "rounds_left": 2, "stacks": 1}, {"status": 1, "rounds_left": 1, "stacks": 1}],
            "givers": [
                {"status": 0, "who": {"side": "party", "index": 0}},
                {"status": 1, "who": {"side": "enemy", "index": 0}},
            ],
        },
        "enemy_index": 0,
        "turn": {"fighter": 0},
    })
}

#[test]
fn the_stored_forms_stay_as_they_are() {
    let table = after_one_round();
    assert_eq!(json!(table.state), stored_state());
    assert_eq!(from_value::<State>(stored_state()).unwrap(), table.state);

    let expedition = built_in("expedition");
    let stored = json!(["ordinary", {"use": {"ability": 0}}, {"use": {"ability": 1, "ally": 0}}]);
    assert_eq!(json!(moves(&expedition, &start(&expedition))[..3]), stored);
}

#[test]
fn a_state_that_play_cannot_reach_is_not_valid() {
    let game = after_one_round().game;
    assert!(!game.is_valid(&start(&built_in("standard"))));
    let edits = [
        ("/party", json!([])),
        ("/enemy_index", json!(1)),
        ("/turn", json!({"fighter": 1})),
        ("/turn", json!({"healer": 0})),
        ("/turn", json!("won")),
        ("/turn", json!("lost")),
        ("/party/0/fighter/hp/current", json!(0)),
        ("/party/0/fighter/hp/max", json!(41)),
        ("/party/0/fighter/stats/attack", json!(9)),
        ("/party/0/fighter/level", json!(2)),
        ("/party/0/fighter/shield", json!(1)),
        ("/party/0/fighter/charge", json!(2)),
        ("/party/0/abilities", json!([])),
        ("/party/0/abilities/0/wait", json!(3)),
        ("/enemy/fighter/xp_reward", json!(101)),
        ("/enemy/abilities/0/uses_left", json!(2)),
        ("/enemy/abilities/0/uses_left", json!(null)),
        ("/enemy/statuses/1/status", json!(2)),
        ("/enemy/statuses/0/rounds_left", json!(4)),
        ("/enemy/givers", json!([])),
        ("/enemy/givers/0/who/index", json!(1)),
        ("/enemy/givers/1/who/index", json!(1)),
    ];
    for (place, value) in edits {
        let mut edited = stored_state();
        *edited.pointer_mut(place).unwrap() = value;
        assert!(!game.is_valid(&from_value(edited).unwrap()), "{place}");
    }
}
