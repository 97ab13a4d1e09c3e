//! What a project says that it leaves out.

use crate::support::{Project, list_of};
use serde_json::json;

fn with_plugin(name: &str, source: Option<&str>) -> Project {
    let mut project = Project::duel().with("Enemies", 1, json!({ "note": "Fierce.\n<Break Shields: 3>" }));
    let list = json!([{ "name": name, "status": true }, { "name": "Off", "status": false }, { "name": "-----", "status": true }]);
    project.0.insert("js/plugins.js".into(), format!("// Generated [x]\nvar $plugins =\n{list};\n").into());
    project.0.extend(source.map(|source| (format!("js/plugins/{name}.js"), source.into())));
    project
}

#[test]
fn plugins_that_only_draw_are_told_from_those_that_change_rules() {
    let draws = "Game_Actor.prototype.performDamage = function() { Game_Action.prototype.apply.call(this) };";
    assert_eq!(with_plugin("Sparks", Some(draws)).left_out(), [""; 0]);
    let sells =
        "Game_Actor.prototype.isSkillShopOpen = function() {}; Game_Actor.prototype.jump = function() {};";
    assert_eq!(with_plugin("Shop", Some(sells)).left_out(), [""; 0]);
    assert_eq!(with_plugin("YEP_MessageCore", None).left_out(), [""; 0]);
    for source in [
        "Game_Action.prototype.makeDamageValue = function() {}",
        "Game_Battler.prototype.removeStatesAuto = function() {}",
        "Game_Action[_0x1f(3)][_0x1f(9)]=function(){}",
    ] {
        let named = ["the plugin Shields, which may change the rules", "Rat: the note tag <Break Shields>"];
        assert_eq!(with_plugin("Shields", Some(source)).left_out(), named);
    }
    assert_eq!(with_plugin("Lost", None).left_out()[0], "the plugin Lost, whose file is missing");
}

#[test]
fn a_troop_names_the_commands_that_it_lacks() {
    let calls_itself = json!({ "list": list_of(&json!([[117, 0, [1]], [355, 0, ["x()"]]])) });
    let commands = json!([
        [250, 0, []],
        [357, 0, []],
        [117, 0, [1]],
        [111, 0, [12, "y()"]],
        [101, 1, []],
        [401, 1, ["Only words."]],
        [412, 0, []],
        [111, 0, [7, 100, 0]],
        [340, 1, []],
        [412, 0, []],
    ]);
    let project = Project::duel()
        .with("CommonEvents", 1, calls_itself)
        .with_page(json!({ "turnValid": true }), commands);
    let named = [
        "a plugin command",
        "a call of common event 1 from within itself",
        "a script command, in common event 1",
        "a branch on gold, which is taken as false",
    ];
    assert_eq!(project.left_out(), named.map(|what| format!("Cellar: {what}, on page 1")));
}

#[test]
fn a_switch_is_named_if_a_map_sets_it() {
    let mut project =
        Project::duel().with_page(json!({ "switchValid": true, "switchId": 4 }), json!([[340, 0, []]]));
    assert_eq!(project.left_out(), [""; 0]);
    project.set("MapInfos", json!([null, {}]));
    project.set(
        "Map001",
        json!({ "events": [null, { "pages": [{ "list": list_of(&json!([[121, 0, [3, 5, 0]]])) }] }] }),
    );
    assert_eq!(project.left_out(), ["Cellar: what the maps do to switch 4; it starts as shared.switch_4"]);
}

#[test]
fn pages_past_the_limits_of_a_script_are_left_out() {
    let project = Project::duel()
        .with_page(json!({ "turnValid": true }), vec![json!([311, 0, [0, 0, 0, 0, 1]]); 500].into());
    assert_eq!(project.left_out(), ["Cellar: its pages, which are too long"]);
}

#[test]
fn a_switch_is_named_if_only_another_troop_sets_it() {
    let sets = json!({ "conditions": { "turnValid": true }, "list": list_of(&json!([[121, 0, [4, 4, 0]]])) });
    let reads = json!({ "conditions": { "switchValid": true, "switchId": 4 }, "list": list_of(&json!([[340, 0, []]])) });
    let project =
        Project::duel().with("Troops", 2, json!({ "members": [{ "enemyId": 1 }], "pages": [sets] }));
    let reader = project.clone().with("Troops", 1, json!({ "pages": [reads] }));
    assert_eq!(reader.left_out(), ["Cellar: what other troops do to switch 4; it starts as shared.switch_4"]);
    assert_eq!(project.with("Troops", 1, json!({ "pages": [sets, reads] })).left_out(), [""; 0]);
}
