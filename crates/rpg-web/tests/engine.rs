//! The engine's answers, without a browser. bins/web/tests drives the page itself.

use rpg_web::{Engine, Game, Upload};
use serde_json::{Value, json};

struct Page(Engine);

impl Page {
    fn new() -> Self {
        let campaign = Game::<campaign::Scenario>::new("campaign", "").sheets(campaign::SHEETS).builder();
        let traveller = Game::<traveller::Scenario>::new("traveller", "").stored();
        Self(Engine::default().with(campaign.luck(|scenario| &mut scenario.luck)).with(traveller))
    }

    fn send(&mut self, request: &Value, uploads: &[Upload]) -> Value {
        serde_json::from_str(&self.0.answer(&request.to_string(), uploads, Default::default())).expect("JSON")
    }

    fn reply(&mut self, name: &str, task: Value, uploads: &[Upload]) -> Value {
        self.send(&json!({ "game": { "name": name, "task": task } }), uploads)
    }

    fn ask(&mut self, task: Value) -> Value {
        let mut reply = self.reply("campaign", task, &[]);
        assert_eq!(reply["error"], Value::Null);
        reply["answer"].take()
    }

    /// The one text that campaign makes of a fight, its rules and a sheet. The sheet's row is shortened to `ROW`.
    fn open_together(&mut self, fight: &str, rules: &str) -> String {
        let uploads = [
            Upload::new("foes.csv", "name,hp,attack,defense,xp\nBat,5,3,0,1\n"),
            Upload::new("fight.toml", fight),
            Upload::new("rules.toml", rules),
        ];
        let found = self.send(&json!("identify"), &uploads)["answer"].take();
        assert_eq!((found.as_array().map(Vec::len), &found[0]["name"]), (Some(1), &json!("fight.toml")));
        let text = string(&found[0]["accepted_by"][0]["loaded"]["text"]);
        let row = text.lines().find(|line| line.contains("name = \"Bat\", hp = 5")).expect(&text);
        text.replace(row, "  ROW,")
    }

    fn edit(&mut self, text: &str, edits: &[(Value, Value)]) -> String {
        let edits =
            Vec::from_iter(edits.iter().map(|(path, change)| json!({ "path": path, "change": change })));
        string(&self.ask(json!({ "edit": { "text": text, "edits": edits } })))
    }

    fn set(&mut self, text: &str, setting: &str) -> String {
        string(&self.ask(json!({ "set": { "text": text, "setting": setting } })))
    }
}

fn string(value: &Value) -> String {
    value.as_str().expect("a string").into()
}

const DUEL: &str = r#"# A duel.
party = [{ name = "Ada", hp = 30, attack = 10, defense = 0 }]  # alone

[[enemies]]
name = "Rat"
hp = 25  # tough
attack = 4
defense = 0
xp_reward = 1
"#;

#[test]
fn a_number_is_changed_where_it_stands() {
    let mut page = Page::new();
    assert_eq!(page.set(DUEL, "enemies.Rat.hp=40"), DUEL.replace("25", "40"));
    assert_eq!(page.set(DUEL, "party.Ada.attack=12.5"), DUEL.replace("10", "12.5"));
}

#[test]
fn an_inherited_number_is_added_with_as_little_as_it_needs() {
    let mut page = Page::new();
    assert_eq!(page.set(DUEL, "rules.max_rounds=9"), format!("{DUEL}\n[rules]\nmax_rounds = 9\n"));
    assert_eq!(
        page.set("# Mine\nformat = 1\n", "party.Krogg.hp=77"),
        "# Mine\nformat = 1\n\n[party.Krogg]\nhp = 77\n"
    );
}

#[test]
fn a_list_that_is_patched_stays_so() {
    let (mut page, text) = (Page::new(), "[party.Krogg]\nhp = 25  # hurt\n");
    assert_eq!(page.set(text, "party.Krogg.hp=40"), text.replace("25", "40"));
    assert_eq!(page.set(text, "party.#2.hp=7"), format!("{text}\n[party.Glinda]\nhp = 7\n"));
    let wrong = page.ask(json!({ "validate": { "text": text.replace("25  # hurt", "-1") } }));
    assert_eq!(wrong["span"], json!([14, 21]));
}

#[test]
fn entries_are_added_moved_renamed_and_removed_with_their_comments() {
    let bat = json!({ "name": "Bat", "hp": 5, "attack": 3, "defense": 0, "xp_reward": 1 });
    let mut page = Page::new();
    let added = page.edit(DUEL, &[(json!(["enemies", 1]), json!({ "insert": bat }))]);
    assert!(added.starts_with(&format!("{DUEL}\n[[enemies]]\nname = \"Bat\"\nhp = 5\n")), "{added}");
    let moved = page.edit(&added, &[(json!(["enemies", 0]), json!({ "move_to": 1 }))]);
    assert!(moved.ends_with(&DUEL[DUEL.find("\n[[").unwrap()..]) && moved.contains("Bat"), "{moved}");
    let renamed = page.edit(&moved, &[(json!(["enemies", 1, "name"]), json!({ "set": "Mouse" }))]);
    assert_eq!(renamed, moved.replace("Rat", "Mouse"));
    assert_eq!(page.edit(&moved, &[(json!(["enemies", 0]), json!("remove"))]), DUEL);
    let without_rat = page.edit(&moved, &[(json!(["enemies", 1]), json!("remove"))]);
    assert!(without_rat.starts_with("# tough\n# A duel.") && !without_rat.contains("Rat"), "{without_rat}");

    let ben = json!({ "name": "Ben", "hp": 5, "attack": 3, "defense": 0 });
    let party = page.edit(DUEL, &[(json!(["party", 1]), json!({ "insert": ben }))]);
    assert!(
        party.contains("defense = 0 },\n  { name = \"Ben\"") && party.contains(",\n]  # alone\n"),
        "{party}"
    );
}

#[test]
fn an_inherited_list_is_written_out_only_to_lose_an_entry() {
    let (mut page, text) = (Page::new(), "base = 'classic'\n");
    let members =
        page.ask(json!({ "validate": { "text": text } }))["tree"]["party"].as_array().unwrap().len();
    let add = |name: &str, index: usize| {
        (json!(["party", index]), json!({ "insert": { "name": name, "hp": 5, "attack": 3, "defense": 0 } }))
    };
    let added = page.edit(text, &[add("Ada", members), add("Ben", members + 1)]);
    assert!(added.contains("[party.Ada]\nhp = 5\n") && !added.contains("Krogg"), "{added}");
    let renamed = page.edit(&added, &[(json!(["party", members, "name"]), json!({ "set": "Eve" }))]);
    assert_eq!(renamed, added.replace("Ada", "Eve"));
    let fewer = page.edit(&added, &[(json!(["party", 0]), json!("remove"))]);
    assert!(fewer.starts_with(text) && fewer.contains("Glinda") && !fewer.contains("Krogg"), "{fewer}");
}

#[test]
fn a_list_of_bases_and_patches_over_a_sheet_open_as_one_scenario() {
    let fight = "base = ['classic', 'rules.toml']\n[enemies.Bat]\nattack = 9\n";
    let uploads = [
        Upload::new("foes.csv", "name,hp,attack,defense,xp\nBat,5,3,0,1\n"),
        Upload::new("fight.toml", fight),
        Upload::new("rules.toml", "enemies = 'foes.csv'\nrules.max_rounds = 7"),
    ];
    let mut page = Page::new();
    let text =
        page.send(&json!("identify"), &uploads)["answer"][0]["accepted_by"][0]["loaded"]["text"].take();
    let whole = "base = 'classic'\nrules.max_rounds = 7
        enemies = [{ name = 'Bat', hp = 5, attack = 9, defense = 0, xp_reward = 1 }]";
    let [opened, whole] = [text, whole.into()]
        .map(|text| string(&page.ask(json!({ "validate": { "text": text } }))["canonical"]));
    assert_eq!(opened, whole);
}

#[test]
fn an_error_is_placed_in_the_units_of_javascript() {
    let checked = Page::new().ask(json!({ "validate": { "text": "# 🎲\nlevel = 1" } }));
    assert_eq!(checked["span"], json!([5, 14]));
}

#[test]
fn a_sheet_replaces_its_list_and_nothing_else() {
    let task = json!({ "import_sheet": {
        "text": DUEL, "list": "enemies", "columns": ["enemies.attack=#3"], "fills": ["enemies.defense=2"],
        "adds": false,
    } });
    let sheet = Upload::new("foes.csv", "name,hp,bite,xp\nBat,5,3,1\nOwl,6,4,1\n");
    let text = string(&Page::new().reply("campaign", task, &[sheet])["answer"]["text"]);
    assert!(text.contains(&DUEL[..DUEL.find("\n\n").unwrap()]) && !text.contains("Rat"), "{text}");
    assert!(text.contains("[[enemies]]\nname = \"Owl\"\nhp = 6\nattack = 4\ndefense = 2\n"), "{text}");
}

#[test]
fn files_that_name_each_other_open_as_one_scenario_with_their_comments() {
    let fight = "# The cave.\nbase = '../rules.toml'\n\n# Who waits there\nenemies = 'foes.csv'\n\n\
                 [rules]\nxp_to = 'party'  # fairer\n";
    let rules = "base = 'classic'\n\n[rules]\n# Long fights\nmax_rounds = 77\nxp_to = 'killer'\n\n\
                 # No misses\n[luck]\non = false\n";
    assert_eq!(
        Page::new().open_together(fight, rules),
        "# The cave.\n\n# Who waits there\nenemies = [\n  ROW,\n]\nbase = 'classic'\n\n\
         [rules]\nxp_to = 'party'  # fairer\n# Long fights\nmax_rounds = 77\n\n# No misses\n[luck]\non = false\n"
    );
}

#[test]
fn no_way_of_naming_a_file_loses_a_comment() {
    for fight in [
        "base = 'rules.toml'  # one\nenemies = { file = 'foes.csv' }  # two\nrules = { xp_to = 'party' }\n# three",
        "# one\r\nbase = 'rules.toml'\r\nrules.xp_to = 'party'\r\n# two\r\n[enemies]\r\nfile = 'foes.csv'  # three\r\n",
    ] {
        let text = Page::new().open_together(fight, "[rules]\nmax_rounds = 77\n");
        for kept in ["# one", "# two", "# three", "ROW", "max_rounds = 77", "xp_to = 'party'"] {
            assert_eq!(text.matches(kept).count(), 1, "{kept} in {text}");
        }
    }
}

#[test]
fn an_unreadable_file_does_not_stop_the_others() {
    let uploads = [Upload::new("photo.png", *b"PNG\0\0"), Upload::new("duel.toml", DUEL)];
    let found = Page::new().send(&json!("identify"), &uploads)["answer"].take();
    assert_eq!([&found[0]["kind"], &found[1]["kind"]], ["unreadable", "scenario"]);
}

#[test]
fn the_odds_have_the_fields_that_the_page_reads() {
    let odds = Page::new().ask(json!({ "odds": { "text": DUEL, "method": { "policy": "default" } } }));
    assert_eq!([&odds["win"], &odds["exact"]], [&json!(1.0), &json!(true)]);
}

#[test]
fn each_move_is_a_frame_that_shows_its_hit_and_a_record_brings_all_back() {
    let mut page = Page::new();
    let inputs = [json!({ "choose": [0] }), json!("step"), json!("undo")];
    let mut frames = vec![page.ask(json!({ "start": { "text": DUEL, "seed": 1, "asking": "nothing" } }))];
    frames.extend(inputs.map(|input| page.ask(json!({ "act": { "input": input } }))));
    let changes =
        |frame: &Value| json!([0, 1].map(|side| &frame["panels"][side]["rows"][0]["change"]["words"]));
    assert_eq!(
        Vec::from_iter(frames.iter().map(changes)),
        [json!([null, null]), json!([null, "-10"]), json!(["-4", null]), json!([null, null])]
    );

    let record = String::from_iter(frames.iter().map(|frame| string(&frame["record"])));
    let resumed = Page::new().ask(json!({ "resume": { "record": format!("{record}{{\"type\":\"mo") } }));
    assert_eq!((&resumed["record"], &resumed["phase"]), (&json!(record), &frames[3]["phase"]));
    assert!(string(&resumed["note"]).contains("cut short"));
    assert!(resumed["log"].as_array().unwrap().contains(&frames[1]["log"][0]));
}

#[test]
fn a_bad_request_gets_its_reason() {
    let mut page = Page::new();
    for (game, task, reason) in [
        ("chess", json!({ "validate": { "text": "" } }), "no game called \"chess\""),
        ("traveller", json!({ "act": { "input": "step" } }), "no game is in progress"),
        ("traveller", json!({ "resume": { "record": "hello" } }), "the record, line 1"),
        ("traveller", json!({ "set": { "text": "", "setting": "road=0" } }), "road = 0: must be"),
        (
            "traveller",
            json!({ "edit": { "text": "", "edits": [{ "path": ["faces", 99], "change": "remove" }] } }),
            "no longer has",
        ),
    ] {
        let error = string(&page.reply(game, task, &[])["error"]);
        assert!(error.contains(reason), "{error}");
    }
}
