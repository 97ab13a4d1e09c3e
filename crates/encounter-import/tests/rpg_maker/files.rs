//! Finding a project, and data that is dirty, damaged or of another kind.

use crate::support::{Project, assert_tells};
use encounter_import::rpg_maker::{MAX_FILE_BYTES, import_zip};
use proptest::prelude::*;
use rpg_core::scenario::Scenario as _;
use serde_json::{Value, json};
use std::io::{Cursor, Write};

fn refusal(project: &Project) -> String {
    project.import().unwrap_err().to_string()
}

#[test]
fn a_project_is_found_below_any_folders_and_in_a_zip() {
    let (project, mut zip) = (Project::duel(), zip::ZipWriter::new(Cursor::new(Vec::new())));
    for (name, bytes) in &project.0 {
        zip.start_file(
            format!("My Game/www/{}", name.replace("data", "Data")),
            zip::write::SimpleFileOptions::default(),
        )
        .unwrap();
        zip.write_all(&[b"\xef\xbb\xbf", &bytes[..]].concat()).unwrap();
    }
    assert_eq!(import_zip(&mut zip.finish().unwrap()).unwrap(), project.import().unwrap());
    assert!(
        import_zip(&mut Cursor::new(b"no zip"))
            .unwrap_err()
            .to_string()
            .starts_with("the zip cannot be read")
    );
}

#[test]
fn what_cannot_be_read_is_called_what_it_is() {
    let with = |bytes: &[u8]| {
        let mut project = Project::duel();
        project.0.insert("data/Skills.json".into(), bytes.into());
        refusal(&project)
    };
    assert_eq!(
        with(b"[null,\n{\"name\": }]"),
        "data/Skills.json: the file is damaged: expected value at line 2 column 10"
    );
    assert!(with("N4Ig".repeat(50).as_bytes()).contains("encrypted"));
    assert!(with(&vec![b' '; MAX_FILE_BYTES + 1]).contains("larger than the limit of 64 MiB"));
    let only = |name: &str| refusal(&Project([(name.into(), Vec::new())].into()));
    assert!(only("Game.rgss3a").contains("VX Ace") && only("RPG_RT.ldb").contains("2000 or 2003"));
    assert!(only("www/data/System.rpgmvd").contains("encrypted") && only("notes.txt").contains("no project"));
    let mut project = Project::duel();
    project.0.remove("data/States.json");
    assert_eq!(refusal(&project), "data/States.json: the file is missing");
}

#[test]
fn dirty_names_and_entries_load() {
    let mut project = Project::duel();
    let rat = project.get("Enemies")[1].clone();
    project.set("Enemies", json!([null, rat, rat, rat, rat, null]));
    let members = [0, 1, 2, 3, 4, 5, 99].map(|id| json!({ "enemyId": id }));
    let project = project
        .with("Enemies", 2, json!({ "name": "Rat\r" }))
        .with("Enemies", 3, json!({ "name": "" }))
        .with("Enemies", 4, json!({ "name": "\\i[3]Ada\u{1b}" }))
        .with("Actors", 1, json!({ "equips": [null, 77] }))
        .with("Troops", 1, json!({ "members": members }));
    assert_tells(&project.log(), &["Rat falls", "Rat (2) falls", "Enemy 3 falls", "Ada (4) falls"]);
}

#[test]
fn troops_come_in_the_order_of_the_maps_and_the_unused_last() {
    let troop = |name| json!({ "name": name, "members": [{ "enemyId": 1 }] });
    let mut project = Project::duel().with("Troops", 2, troop("Boss")).with("Troops", 3, troop("Meadow"));
    project.set("MapInfos", json!([null, { "order": 2 }, { "name": "Field", "order": 1 }]));
    project.set(
        "Map001",
        json!({ "events": [{ "pages": [{ "list": [{ "code": 301, "parameters": [0, 2] }] }] }] }),
    );
    project.set("Map002", json!({ "encounterList": [{ "troopId": 3, "weight": 1 }] }));
    let scenario: toml::Table = project.import().unwrap().parse().unwrap();
    let fights = scenario["fights"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| (it["name"].as_str().unwrap(), it.get("spare").is_some()));
    assert_eq!(
        Vec::from_iter(fights),
        [("Meadow", false), ("Boss", false), ("Cellar", true), ("Field", true)]
    );
}

/// The paths of all values within a value.
fn places(value: &Value, at: String, all: &mut Vec<String>) {
    let entries = value
        .as_array()
        .into_iter()
        .flatten()
        .enumerate()
        .take(60)
        .map(|(index, it)| (index.to_string(), it));
    let fields = value.as_object().into_iter().flatten().map(|(key, it)| (key.clone(), it));
    entries.chain(fields).for_each(|(key, inner)| places(inner, format!("{at}/{key}"), all));
    all.extend((at.matches('/').count() > 1).then_some(at));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn no_odd_values_stop_a_project_from_loading(changes in prop::collection::vec((any::<prop::sample::Index>(), 0..9usize), 150)) {
        let odd = [json!(null), json!(-1), json!(0), json!(3), json!(1e300), json!(0.1), json!("7"), json!("#1\"\\"), json!([])];
        let mut project = Project::of_fixture("rules-mz");
        for list in ["Actors", "Skills", "Items", "Weapons", "Armors", "Enemies", "Troops", "States", "CommonEvents"] {
            let (mut value, mut all) = (project.get(list), Vec::new());
            places(&value, String::new(), &mut all);
            for (place, which) in changes.iter().take(all.len() / 10) {
                value.pointer_mut(&all[place.index(all.len())]).into_iter().for_each(|value| *value = odd[*which].clone());
            }
            project.set(list, value);
        }
        project.scenario("fights_apart = false").build().unwrap();
    }
}
