//! Projects of RPG Maker MZ, of any size. The first troop is always the one that `den.rs` plays.

use serde_json::{Value, json};
use std::path::Path;

const TROOPS_ON_A_MAP: usize = 5;
/// The first skills, states and enemies are those of the first troop.
const FIXED: usize = 4;

fn ex_param(id: usize, value: f64) -> Value {
    json!({ "code": 22, "dataId": id, "value": value })
}

fn skill(name: &str, scope: u8, hit_type: u8, mp: usize, damage: Value, effects: Value) -> Value {
    json!({ "name": name, "scope": scope, "hitType": hit_type, "stypeId": 1, "mpCost": mp, "damage": damage, "effects": effects })
}

fn blow(formula: &str, element: usize, can_be_critical: bool) -> Value {
    json!({ "type": 1, "formula": formula, "elementId": element, "variance": 20, "critical": can_be_critical })
}

fn skills(count: usize, states: usize) -> Vec<Value> {
    let gives = |state: usize| json!([{ "code": 21, "dataId": state, "value1": 0.5 }]);
    let fixed = [
        skill("Attack", 1, 1, 0, blow("a.atk * 4 - b.def * 2", 0, true), json!([])),
        skill("Mend", 7, 0, 8, json!({ "type": 3, "formula": "200", "variance": 20 }), json!([])),
        skill("Venom Fang", 1, 1, 0, blow("a.atk * 3 - b.def * 2", 0, false), gives(2)),
        skill("Flames", 2, 2, 10, blow("a.mat * 4 - b.mdf * 2", 2, false), json!([])),
    ];
    let other = |id: usize| {
        let formula = format!("{} + a.mat * 2 - b.mdf * (b.isStateAffected(2) ? 1 : 2)", 20 + id % 90);
        let effects = if id.is_multiple_of(3) { gives(2 + id % states) } else { json!([]) };
        skill(
            &format!("Skill {id}"),
            1 + u8::from(id.is_multiple_of(5)),
            2,
            id % 9,
            blow(&formula, 1 + id % 4, false),
            effects,
        )
    };
    fixed.into_iter().chain((FIXED + 1..=count).map(other)).collect()
}

fn states(count: usize) -> Vec<Value> {
    let state = |id: usize| {
        let effect = if id % 4 == 2 {
            ex_param(7, -0.1)
        } else {
            json!({ "code": 21, "dataId": 2 + id % 5, "value": 0.75 })
        };
        let restriction = if id.is_multiple_of(7) { 4 } else { 0 };
        json!({ "name": format!("State {id}"), "restriction": restriction, "autoRemovalTiming": 2, "minTurns": 2, "maxTurns": 4, "traits": [effect] })
    };
    (1..=count + 1).map(state).collect()
}

fn enemies(count: usize, skills: usize) -> Vec<Value> {
    let action = |skill: usize, rating: u8| json!({ "skillId": skill, "rating": rating });
    let enemy = |name: &str, params: [usize; 8], actions: Value| json!({ "name": name, "params": params, "actions": actions, "traits": [ex_param(0, 0.95), ex_param(1, 0.05)] });
    let mends = json!({ "skillId": 2, "rating": 6, "conditionType": 2, "conditionParam1": 0, "conditionParam2": 0.5 });
    let fixed = [
        enemy("Wolf", [400, 0, 38, 20, 10, 10, 34, 20], json!([action(1, 5), action(3, 4)])),
        enemy("Shaman", [480, 40, 30, 18, 30, 20, 26, 20], json!([action(1, 5), action(4, 5), mends])),
    ];
    let other = |id: usize| {
        let might = 20 + 30 * id / count;
        let actions = json!([action(1, 5), action(1 + id * 7 % skills, 4), action(1 + id * 13 % skills, 4)]);
        enemy(
            &format!("Enemy {id}"),
            [might * 12, 40, might, might / 2, might, might / 2, might, 20],
            actions,
        )
    };
    fixed.into_iter().chain((3..=count).map(other)).collect()
}

fn troops(count: usize) -> Vec<Value> {
    let troop = |id: usize| {
        let members = if id == 1 { vec![1, 1, 2] } else { vec![id, id, 1 + id / 2] };
        let rage = json!([{ "code": 101 }, { "code": 401, "parameters": ["It rallies."] }, { "code": 331, "parameters": [0, 0, 0, 100] }]);
        let pages = id
            .is_multiple_of(4)
            .then(|| json!({ "conditions": { "enemyValid": true, "enemyHp": 50 }, "list": rage }));
        let members = Vec::from_iter(members.into_iter().map(|enemy| json!({ "enemyId": enemy })));
        json!({ "name": format!("Troop {id}"), "members": members, "pages": Vec::from_iter(pages) })
    };
    (1..=count).map(troop).collect()
}

/// At level 10 each has 500 HP, 40 MP, 30 attack, 20 of each defense and of luck, and 28, 30 or 32 agility.
fn class(id: usize) -> Value {
    let curve = |at_10: usize| Vec::from_iter((0..100).map(|level| at_10 * (level + 10) / 20));
    let learnings =
        Vec::from_iter((0..10).map(|step| json!({ "level": 1 + 2 * step, "skillId": 2 + 3 * step + id })));
    let traits =
        json!([ex_param(0, 0.95), ex_param(1, 0.05), ex_param(2, 0.04), { "code": 41, "dataId": 1 }]);
    json!({ "name": format!("Class {id}"), "params": ([500, 40, 30, 20, 30, 20, 26 + 2 * id, 20].map(curve)), "learnings": learnings, "traits": traits })
}

/// Writes a game with this many troops, enemies and weapons, three times the skills and half the states.
pub(crate) fn write(folder: &Path, size: usize) {
    let data = folder.join("data");
    std::fs::create_dir_all(&data).expect("a writable folder");
    let save = |name: &str, value: Value| {
        std::fs::write(data.join(format!("{name}.json")), value.to_string()).expect("room on the disk")
    };
    let list =
        |name: &str, entries: Vec<Value>| save(name, [Value::Null].into_iter().chain(entries).collect());
    save(
        "System",
        json!({ "battleSystem": 0, "partyMembers": [1, 2, 3], "elements": ["", "Blunt", "Fire", "Ice", "Wind"] }),
    );
    list(
        "Actors",
        (1..=3)
            .map(|id| json!({ "name": format!("Actor {id}"), "classId": id, "initialLevel": 10 }))
            .collect(),
    );
    list("Classes", (1..=3).map(class).collect());
    list("Skills", skills(3 * size, size / 2));
    list("States", states(size / 2));
    list("Enemies", enemies(size, 3 * size));
    list("Troops", troops(size));
    list(
        "Weapons",
        (1..=size)
            .map(|id| json!({ "name": format!("Weapon {id}"), "etypeId": 1, "params": [0, 0, id] }))
            .collect(),
    );
    ["Items", "Armors", "CommonEvents"].into_iter().for_each(|name| list(name, Vec::new()));
    let maps = size / TROOPS_ON_A_MAP;
    list("MapInfos", (1..=maps).map(|id| json!({ "name": format!("Map {id}"), "order": id })).collect());
    for map in 0..maps {
        let encounters =
            (1..=TROOPS_ON_A_MAP).map(|at| json!({ "troopId": map * TROOPS_ON_A_MAP + at, "weight": 5 }));
        save(
            &format!("Map{:03}", map + 1),
            json!({ "encounterList": Vec::from_iter(encounters), "data": vec![2816; 60_000] }),
        );
    }
}
