use encounter::{Encounter, Event, Scenario};
use encounter_import::rpg_maker::{Error, import};
use rpg_core::front::{Present, Scene, Study, Text};
use rpg_core::scenario::Scenario as _;
use rpg_core::{Game, Match, SeededDice};
use rpg_scenario::{File, Request, Source};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/rpg-maker").join(name)
}

/// The files of a project, by their names.
#[derive(Clone)]
pub(crate) struct Project(pub(crate) BTreeMap<String, Vec<u8>>);

impl Project {
    pub(crate) fn of_fixture(name: &str) -> Self {
        let file = |path: PathBuf| {
            (format!("data/{}", path.file_name().unwrap().display()), std::fs::read(path).unwrap())
        };
        Self(
            fixture(name).join("data").read_dir().unwrap().map(|entry| file(entry.unwrap().path())).collect(),
        )
    }

    /// MZ with turns. Ada, who has 1,000 HP and is the quicker, fights a Rat of 100 HP. Both hit for 10, with no chance in it.
    pub(crate) fn duel() -> Self {
        let hits = json!({ "code": 22, "dataId": 0, "value": 1 });
        let curves = [1000, 50, 10, 4, 6, 2, 100, 1].map(|number| vec![number; 100]);
        let mut project = Self(BTreeMap::new());
        project.set("System", json!({ "battleSystem": 0, "partyMembers": [1], "elements": ["", "Blunt", "Fire"], "equipTypes": ["", "Hand", "Arm"] }));
        ["Items", "Weapons", "Armors", "CommonEvents"]
            .into_iter()
            .for_each(|list| project.set(list, json!([null])));
        project.set("Actors", json!([null, { "name": "Ada", "classId": 1, "initialLevel": 3 }]));
        project.set("Classes", json!([null, { "name": "Scout", "params": curves, "traits": [hits, { "code": 41, "dataId": 1 }] }]));
        project.set("Skills", json!([null, skill("Attack", "10")]));
        project.set("States", json!([null, { "name": "Down" }, { "name": "Wet" }]));
        let actions = json!([{ "skillId": 1, "rating": 5 }]);
        project.set("Enemies", json!([null, { "name": "Rat", "params": [100, 20, 8, 0, 1, 1, 1, 1], "traits": [hits], "actions": actions }]));
        project.set("Troops", json!([null, { "name": "Cellar", "members": [{ "enemyId": 1 }] }]));
        project
    }

    pub(crate) fn set(&mut self, list: &str, value: Value) {
        self.0.insert(format!("data/{list}.json"), value.to_string().into());
    }

    pub(crate) fn get(&self, list: &str) -> Value {
        serde_json::from_slice(&self.0[&format!("data/{list}.json")]).unwrap()
    }

    /// Sets these fields of an entry, which may be the next new one.
    pub(crate) fn with(mut self, list: &str, id: usize, fields: Value) -> Self {
        let mut all = self.get(list);
        let entries = all.as_array_mut().unwrap();
        entries.resize(entries.len().max(id + 1), json!({}));
        entries[id].as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        self.set(list, all);
        self
    }

    /// Gives the first troop one page, with commands as `[code, indent, parameters]`.
    pub(crate) fn with_page(self, conditions: Value, commands: Value) -> Self {
        self.with("Troops", 1, json!({ "pages": [{ "conditions": conditions, "list": list_of(&commands) }] }))
    }

    pub(crate) fn import(&self) -> Result<String, Error> {
        import(&Vec::from_iter(self.0.keys().cloned()), &mut |name| Ok(self.0[name].clone()))
    }

    /// With this file laid over the project.
    #[track_caller]
    pub(crate) fn scenario(&self, over: &str) -> Scenario {
        let (toml, mut request) = (self.import().unwrap(), Request::default());
        request.scenario = Source::File(File::new("mine.toml", format!("base = './game'\n{over}")));
        let loaded =
            rpg_scenario::load(&request, &mut |_, name| Ok(File::imported(name, toml.clone())), &mut drop);
        loaded.unwrap_or_else(|error| panic!("{error}\n{toml}"))
    }

    #[track_caller]
    pub(crate) fn game(&self) -> Encounter {
        self.scenario("").build().unwrap()
    }

    pub(crate) fn left_out(&self) -> Vec<String> {
        self.game().left_out().iter().map(ToString::to_string).collect()
    }

    #[track_caller]
    pub(crate) fn log(&self) -> Vec<String> {
        log(&self.game())
    }
}

pub(crate) fn list_of(commands: &Value) -> Value {
    commands
        .as_array()
        .unwrap()
        .iter()
        .map(|it| json!({ "code": it[0], "indent": it[1], "parameters": it[2] }))
        .collect()
}

/// A physical blow at one foe.
pub(crate) fn skill(name: &str, formula: &str) -> Value {
    json!({ "name": name, "scope": 1, "hitType": 1, "stypeId": 1, "damage": { "type": 1, "formula": formula } })
}

/// The lines of a game by the default tactics, without those about plans and the order.
pub(crate) fn log(game: &Encounter) -> Vec<String> {
    let (mut dice, mut events, mut text) = (SeededDice::new(1), Vec::new(), Text::default());
    let mut run = Match::new(game.start(&mut dice, &mut Vec::new()), 0);
    while run.ending(game).is_none() {
        let mut moves = Vec::new();
        game.moves(run.state(), &mut moves);
        let choice = moves[game.bots()[0].pick(game, run.state(), &moves)];
        run.play(game, &choice, &mut dice, &mut events).unwrap();
    }
    let is_told = |event: &&Event| {
        !matches!(
            event,
            Event::Planned { .. }
                | Event::Ordered
                | Event::RoundBegan
                | Event::Entered { .. }
                | Event::FightBegan { .. }
        )
    };
    events
        .iter()
        .filter(is_told)
        .for_each(|event| game.describe(event, &Scene::new(run.state(), 1, true), &mut text));
    text.lines().iter().map(|line| line.words.trim().into()).collect()
}

/// Holds that the log has lines with these words, in this order.
#[track_caller]
pub(crate) fn assert_tells(log: &[String], wanted: &[&str]) {
    let mut lines = log.iter();
    for words in wanted {
        assert!(
            lines.any(|line| line.contains(words)),
            "no `{words}` in its place in {:#?}",
            &log[..log.len().min(40)]
        );
    }
}
