//! The built-in scenario `5e`.

mod known;

use crate::support::log;
use encounter::Scenario;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::LazyLock;
use toml::{Table, Value};

static WHOLE: LazyLock<Table> = LazyLock::new(|| {
    let built_in = <Scenario as rpg_core::scenario::Scenario>::BUILT_IN.iter().find(|it| it.name == "5e");
    built_in.unwrap().toml.parse().unwrap()
});

/// `5e` with this party and these fights, and without the monsters that they do not name.
fn scenario(party: Vec<Value>, fights: Vec<Value>, own_enemy: Option<Table>) -> Table {
    let named = format!("{party:?}{fights:?}{own_enemy:?}");
    let is_needed = |list: &str, entry: &&Value| {
        let name = entry["name"].as_str().unwrap();
        let owner = name.strip_suffix(')').and_then(|name| name.split_once(" (")).map(|(_, owner)| owner);
        (if list == "enemies" { Some(name) } else { owner })
            .is_none_or(|it| named.contains(&format!("\"{it}\"")))
    };
    let mut table: Table = WHOLE
        .iter()
        .map(|(key, value)| match key.as_str() {
            "enemies" | "abilities" => {
                let entries = value.as_array().unwrap().iter().filter(|entry| is_needed(key, entry));
                (key.clone(), Value::Array(entries.cloned().collect()))
            }
            _ => (key.clone(), value.clone()),
        })
        .collect();
    table["enemies"].as_array_mut().unwrap().extend(own_enemy.map(Value::Table));
    (table["party"], table["fights"]) = (party.into(), fights.into());
    table
}

fn trimmed(table: Table) -> Scenario {
    let mut scenario: Scenario = table.try_into().unwrap();
    scenario.trim();
    scenario
}

/// An entry of cases.toml, which explains these.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    #[serde(default)]
    ada: Table,
    casts: Option<String>,
    bo: Option<Table>,
    #[serde(default)]
    uses: Vec<String>,
    #[serde(default)]
    foe: Table,
    #[serde(default)]
    foe_is_first: bool,
    rounds: Option<u32>,
    fights: Option<Vec<Value>>,
    rolls: Vec<u32>,
    log: Vec<String>,
}

impl Case {
    fn play(mut self) -> Vec<String> {
        if let Some(spell) = self.casts {
            self.uses = vec![spell.clone()];
            self.ada = toml::toml! { from = "Hero"
            hp = 100
            max_hp = 200
            caster_level = 20
            upcasts = 0
            abilities = [spell] };
        }
        let fighter = |name: &str, initiative: i32, mut own: Table| {
            own.extend([("name".into(), name.into()), ("initiative".into(), initiative.into())]);
            own
        };
        let mut ada = fighter("Ada", 2, self.ada);
        let rules = self.uses.iter().map(String::as_str).chain(["pass"]);
        let rules: Vec<_> = rules.map(|name| Table::from_iter([("use".into(), name.into())])).collect();
        ada.entry("tactics").or_insert(rules.into());
        let mut foe = match self.foe.get("from") {
            Some(_) => Table::new(),
            None => toml::toml! { from = "Monster"
            hp = 200
            attacks = 0
            to_hit = 0
            weapon = 10
            back_line = 1 },
        };
        foe.extend(self.foe);
        let foe = fighter("Foe", if self.foe_is_first { 3 } else { 0 }, foe);
        let party = [ada].into_iter().chain(self.bo.map(|bo| fighter("Bo", 1, bo))).map(Value::Table);
        let fights = self.fights.unwrap_or_else(|| vec![toml::toml! { enemies = ["Foe"] }.into()]);
        let mut table = scenario(party.collect(), fights, Some(foe));
        table["rules"]["order"] = "initiative".into();
        table["rules"]["max_rounds"] = self.rounds.unwrap_or(1).into();
        log(&toml::to_string(&trimmed(table)).unwrap(), &self.rolls)
    }
}

fn check_cases(group: &str) {
    let mut groups: BTreeMap<String, BTreeMap<String, Case>> =
        toml::from_str(include_str!("cases.toml")).unwrap();
    let mut failures = Vec::new();
    for (name, case) in groups.remove(group).unwrap() {
        let expected = case.log.clone();
        let played = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| case.play()));
        let lines = played.unwrap_or_else(|_| vec!["the rolls do not fit".into()]);
        let mut rest = lines.iter();
        if !expected.iter().all(|part| rest.any(|line| line.contains(part))) {
            failures.push(format!("{name}: {lines:?}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn each_rule_plays_as_worked_out_by_hand() {
    check_cases("rules");
}

#[test]
fn each_class_feature_plays_as_worked_out_by_hand() {
    check_cases("classes");
}

#[test]
fn each_spell_plays_as_worked_out_by_hand() {
    check_cases("spells");
}

#[test]
fn the_traits_of_monsters_play_as_worked_out_by_hand() {
    check_cases("monsters");
}
