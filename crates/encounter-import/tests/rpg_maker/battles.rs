//! The rules and the events that the sample projects have no troop for.

use crate::support::{Project, assert_tells, list_of, log, skill};
use rpg_core::scenario::Scenario as _;
use serde_json::json;

fn at_the_start() -> serde_json::Value {
    json!({ "turnValid": true })
}

#[test]
fn an_immortal_boss_speaks_at_0_hp_and_falls_when_the_state_ends() {
    let pages = json!([
        { "conditions": at_the_start(), "list": list_of(&json!([[333, 0, [0, 0, 3]]])) },
        {
            "conditions": { "enemyValid": true, "enemyHp": 0 },
            "list": list_of(&json!([[101, 0, []], [401, 0, ["\\C[2]Not \"yet\""]], [401, 0, ["{a}!"]], [333, 0, [0, 1, 3]]])),
        },
    ]);
    let project = Project::duel()
        .with("States", 3, json!({ "name": "Immortal", "traits": [{ "code": 14, "dataId": 1 }] }))
        .with("Troops", 1, json!({ "pages": pages }));
    assert_tells(
        &project.log(),
        &["Rat gets Immortal", "Rat gets At 0 HP", "Not 'yet' (a)!", "Immortal ends", "Rat falls"],
    );
}

#[test]
fn branches_variables_and_common_events_run() {
    let called = list_of(&json!([
        [122, 0, [1, 1, 1, 3, 4, 0, 1]],
        [331, 0, [5, 1, 0, 99, true]],
        [115, 0, []],
        [340, 0, []]
    ]));
    let commands = json!([
        [122, 0, [1, 1, 0, 0, 5]],
        [117, 0, [1]],
        [111, 0, [1, 1, 0, 25, 0]],
        [331, 1, [-1, 1, 1, 1, false]],
        [411, 0, []],
        [340, 1, []],
        [412, 0, []],
        [111, 0, [4, 1, 6, 2]],
        [340, 1, []],
        [412, 0, []],
        [311, 0, [0, 1, 1, 0, 5000, false]],
        [313, 0, [0, 0, 0, 2]],
        [314, 0, [0, 0]],
    ]);
    let project = Project::duel()
        .with("CommonEvents", 1, json!({ "list": called }))
        .with_page(at_the_start(), commands);
    let told = [
        "Rat takes 25 damage (75",
        "Ada takes 999 damage (1 hp",
        "Ada gets Wet",
        "Wet ends",
        "Ada gains 999 hp",
        "is won",
    ];
    assert_tells(&project.log(), &told);
    assert_eq!(project.left_out(), [""; 0]);
}

#[test]
fn a_forced_action_takes_the_place_of_the_chosen_one_and_costs_nothing() {
    let project = Project::duel()
        .with("Skills", 2, skill("Smite", "95"))
        .with("Skills", 2, json!({ "mpCost": 999 }))
        .with_page(json!({ "turnValid": true, "turnA": 1 }), json!([[339, 0, [1, 1, 2, -2]]]));
    assert_eq!(
        project.log()[1..4],
        ["Ada uses Smite on Rat.", "Rat takes 95 damage (5 hp left).", "Rat uses Attack on Ada."]
    );
}

#[test]
fn equipment_counts_if_it_can_be_worn_and_a_scenario_can_change_it() {
    let traits = json!([{ "code": 21, "dataId": 2, "value": 1.5 }, { "code": 31, "dataId": 2 }]);
    let project = Project::duel()
        .with("Skills", 1, json!({ "damage": { "type": 1, "formula": "a.atk", "elementId": -1 } }))
        .with("Enemies", 1, json!({ "traits": [{ "code": 11, "dataId": 1, "value": 0.5 }, { "code": 11, "dataId": 2, "value": 2 }] }))
        .with("Weapons", 1, json!({ "name": "Torch", "etypeId": 1, "wtypeId": 1, "params": [0, 0, 3], "traits": traits }))
        .with("Actors", 1, json!({ "equips": [1, 1] }));
    assert_tells(&project.log(), &["Rat takes 5 "]);
    assert_tells(
        &log(&project.scenario("templates.Ada.traits = ['Torch']").build().unwrap()),
        &["Rat takes 40 "],
    );
    let dual_wield = json!({ "traits": [{ "code": 51, "dataId": 1 }, { "code": 55, "dataId": 1 }] });
    assert_tells(&project.with("Actors", 1, dual_wield).log(), &["Rat takes 72 "]);
}

#[test]
fn tactics_heal_with_the_items_in_stock_and_strike_a_weakness() {
    let spell = |name, element| json!({ "name": name, "scope": 1, "stypeId": 1, "mpCost": 30, "damage": { "type": 1, "formula": "20", "elementId": element } });
    let potion = json!({ "name": "Small Potion", "scope": 7, "consumable": true, "effects": [{ "code": 11, "value1": 0.5 }] });
    let project = Project::duel()
        .with("Skills", 1, skill("Attack", "a.isActor() ? 10 : 200"))
        .with("Skills", 2, json!({ "occasion": 3 }))
        .with("Skills", 3, spell("Flame", 2))
        .with("Skills", 4, spell("Stone", 1))
        .with("Items", 1, potion)
        .with("Enemies", 1, json!({ "traits": [{ "code": 22, "dataId": 0, "value": 1 }, { "code": 11, "dataId": 2, "value": 2 }] }))
        .with("Classes", 1, json!({ "learnings": [{ "level": 2, "skillId": 3 }, { "level": 3, "skillId": 4 }] }));
    assert!(!project.log().concat().contains("Potion"));
    let stocked = log(&project.scenario("shared.Small_Potion = 1").build().unwrap());
    assert_tells(
        &stocked,
        &["Ada uses Flame", "Ada uses Attack", "Ada uses Small Potion", "(0 left)", "Ada gains 500 hp"],
    );
}

#[test]
fn tactics_count_every_hit_of_an_attack() {
    let project = Project::duel().with("Skills", 3, skill("Smite", "15")).with(
        "Classes",
        1,
        json!({ "learnings": [{ "level": 1, "skillId": 3 }] }),
    );
    assert_tells(&project.log(), &["Ada uses Smite"]);
    let strikes_twice = project.with("Actors", 1, json!({ "traits": [{ "code": 34, "value": 1 }] }));
    assert!(!strikes_twice.log().concat().contains("Smite"));
}

#[test]
fn an_actor_stops_growing_at_its_max_level() {
    let curves = [1000, 50, 10, 4, 6, 2, 100, 1].map(|first| Vec::from_iter(first..first + 100));
    let project = Project::duel()
        .with("Skills", 1, skill("Attack", "a.atk"))
        .with("Skills", 3, skill("Smite", "99"))
        .with("Classes", 1, json!({ "params": curves, "learnings": [{ "level": 6, "skillId": 3 }] }));
    let at_level_20 = |max_level: u8| {
        let project = project.clone().with("Actors", 1, json!({ "maxLevel": max_level }));
        log(&project.scenario("party.Ada.level = 20").build().unwrap())
    };
    assert_tells(&at_level_20(5), &["Ada uses Attack", "Rat takes 15 "]);
    assert_tells(&at_level_20(99), &["Ada uses Smite", "Rat takes 99 "]);
}

#[test]
fn a_battle_that_nobody_can_win_ends_after_200_turns() {
    let log = Project::duel().with("Skills", 1, skill("Attack", "0")).log();
    assert_eq!(log.iter().filter(|line| line.contains("Ada uses Attack")).count(), 200);
}

#[test]
fn a_walk_on_a_map_ends_when_the_party_must_rest() {
    let mut project = Project::duel();
    project.set("MapInfos", json!([null, { "name": "Field" }]));
    project.set("Map001", json!({ "encounterList": [{ "troopId": 1, "weight": 5 }] }));
    let mut scenario = project.scenario("");
    scenario.choose_fights(&["field"]).unwrap();
    let log = log(&scenario.build().unwrap());
    // A fight costs Ada 90 of her 1,000 HP, or 10 more or less after a free round.
    assert_eq!(log.iter().filter(|line| line.contains("is won")).count(), 6);
    assert_eq!(log.last().unwrap(), "The party must rest.");
}

#[test]
fn a_fallen_boss_takes_its_second_form() {
    let pages = json!([
        { "conditions": at_the_start(), "list": list_of(&json!([[333, 0, [0, 0, 3]]])) },
        {
            "conditions": { "enemyValid": true, "enemyHp": 0 },
            "list": list_of(&json!([[333, 0, [0, 1, 3]], [336, 0, [0, 2]], [334, 0, [0]]])),
        },
    ]);
    let project = Project::duel()
        .with("States", 3, json!({ "name": "Immortal", "traits": [{ "code": 14, "dataId": 1 }] }))
        .with("Enemies", 2, json!({ "name": "King", "params": [30, 0, 1, 0, 1, 1, 1, 1] }))
        .with("Troops", 1, json!({ "pages": pages }));
    assert_tells(&project.log(), &["Rat falls", "turns into King", "King takes 10 damage (20 hp left)"]);
}

#[test]
fn a_range_of_variables_reads_its_operand_once() {
    let commands =
        json!([[122, 0, [1, 1, 0, 0, 5]], [122, 0, [1, 2, 1, 1, 1]], [331, 0, [0, 1, 1, 2, false]]]);
    assert_tells(&Project::duel().with_page(at_the_start(), commands).log(), &["Rat takes 5 damage"]);
}

#[test]
fn the_first_trait_of_an_unarmed_actor_is_the_place_of_its_weapon() {
    assert!(Project::duel().import().unwrap().contains("traits = [\"No weapon\"]"));
}
