//! Projects of RPG Maker on the command line, and what the real engines gave for the sample ones.

use crate::support::{Sandbox, fixture_text, list, number};
use serde_json::Value;
use std::io::Write;

/// In standard errors of the difference.
const LIMIT: f64 = 4.0;
/// Time progress is not played frame by frame, which moves a battle's turns by up to this share.
const TIME_PROGRESS_DRIFT: f64 = 0.005;

/// Holds every `step`th row of the project to its answer.
fn hold_to_answers(project: &str, step: usize, games: u32) {
    let (sandbox, mut faults) = (Sandbox::copy_of("rpg-maker"), Vec::new());
    let rows: Vec<Value> = serde_json::from_str(&fixture_text("rpg-maker/answers.json")).expect("JSON");
    let rows = Vec::from_iter(rows.iter().filter(|row| row["project"] == project).step_by(step));
    for row in &rows {
        let members = Vec::from_iter(list(&row["party"]).iter().map(|id| format!("#{id}"))).join(",");
        let chosen = format!("--fight '#{}' --members '{members}' --level {}", row["troop"], row["level"]);
        let line = format!(
            "encounter simulate --scenario {project} {chosen} --policy attack --games {games} --format json"
        );
        let found = &sandbox.run(&line).json()["outcomes"];
        let both = (1.0 + f64::from(games) / number(&row["battles"])).sqrt();
        let is_near = |mean: &Value, answer: &Value, drift: f64| {
            let [value, low, high] = ["value", "low", "high"].map(|key| number(&mean[key]));
            (value - number(answer)).abs() <= LIMIT * both * (high - low) / 3.92 + drift * value + 1e-9
        };
        let (turns, drift) =
            found.get("turns").map_or((&found["rounds"], 0.0), |it| (it, TIME_PROGRESS_DRIFT));
        if !is_near(&found["win"], &row["win"], 0.0) || !is_near(turns, &row["turns"], drift) {
            faults.push(format!("{row}: {found}"));
        }
    }
    assert!(rows.len() >= 4 && faults.is_empty(), "{faults:#?}");
}

#[test]
fn the_rules_of_mv_give_the_engines_answers() {
    hold_to_answers("rules-mv", 9, 200);
}

#[test]
fn the_rules_of_mz_give_the_engines_answers() {
    hold_to_answers("rules-mz", 11, 200);
}

#[test]
fn time_progress_gives_the_engines_answers() {
    hold_to_answers("time-mz", 1, 500);
}

/// With these many games the limit is 2 points, and 2.5 for time progress.
#[test]
#[ignore = "too slow without optimisation"]
fn all_answers_hold_closely() {
    ["rules-mv", "rules-mz", "time-mz"].into_iter().for_each(|project| hold_to_answers(project, 1, 20_000));
}

#[test]
fn a_project_opens_by_any_of_its_paths_and_prints_as_the_same_game() {
    let sandbox = Sandbox::copy_of("rpg-maker");
    let mut zip = zip::ZipWriter::new(std::fs::File::create(sandbox.path("game.zip")).unwrap());
    for file in sandbox.path("time-mz/data").read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let name = format!("Game/data/{}", file.file_name().unwrap().display());
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(&std::fs::read(file).unwrap()).unwrap();
    }
    zip.finish().unwrap();
    sandbox.write("time-mz/game.rmmzproject", "RPGMZ 1.8.0");
    sandbox.write("time-mz/mine.toml", "base = '.'");
    sandbox.write("zipped.toml", "base = 'game.zip'");
    sandbox.write("printed.toml", sandbox.run("encounter scenario --scenario time-mz").ok());
    let play = |path| {
        sandbox.run(&format!("encounter --scenario {path} --fight '#2' --policy tactics --seed 1")).ok()
    };
    let played = play("time-mz");
    assert!(played.contains("begins Slow Chant"), "{played}");
    for path in [
        "time-mz/data",
        "time-mz/data/Troops.json",
        "time-mz/game.rmmzproject",
        "game.zip",
        "time-mz/mine.toml",
        "zipped.toml",
        "printed.toml",
    ] {
        assert_eq!(play(path), played, "{path}");
    }
}

#[test]
fn a_damaged_project_and_an_older_one_are_named() {
    let sandbox = Sandbox::copy_of("rpg-maker");
    sandbox.write("time-mz/data/Troops.json", "[null,\n{]");
    sandbox.write("mine.toml", "base = './time-mz'");
    sandbox
        .run("encounter --scenario mine.toml")
        .fails(1, &["mine.toml, line 1", "data/Troops.json", "line 2 column 2"]);
    sandbox.write("old/Game.rvproj2", "RPGVXAce 1.02");
    sandbox.run("encounter --scenario old").fails(1, &["old: this is a project of RPG Maker VX Ace"]);
}

#[test]
fn a_bare_report_gives_the_levels_and_the_walks() {
    let sandbox = Sandbox::copy_of("rpg-maker");
    let overview = sandbox.run("encounter report --scenario time-mz --games 20 --format json").json();
    let first = &overview["fights"][0];
    let won_at = |level| {
        let line = format!(
            "encounter simulate --scenario time-mz --fight '#1' --level {level} --games 20 --format json"
        );
        sandbox.run(&line).json()["win"].as_f64().unwrap()
    };
    let level = first["level"].as_u64().unwrap();
    assert!(
        first["name"] == "Time: gauge speed" && won_at(level) >= 0.9 && won_at(level - 1) < 0.9,
        "{first}"
    );
    let walk = &overview["walks"][0];
    assert!(walk["name"] == "Reed Flats" && walk["outcomes"]["exp"]["value"].as_f64() > Some(0.0), "{walk}");
    let walked_at = |level| {
        let line = "encounter simulate --scenario time-mz --fight 'Reed Flats' --games 20 --format json";
        let outcomes = sandbox.run(&format!("{line} --level {level}")).json()["outcomes"].take();
        ["fights", "turns"].map(|name| number(&outcomes[name]["value"]))
    };
    let level = walk["level"].as_u64().unwrap();
    let [fights, turns] = walked_at(level);
    assert!(walked_at(level - 1)[0] < 5.0 && fights >= 5.0 && turns >= fights, "{fights} in {turns}");
    assert_eq!(overview["party"][0]["level"], 9);
    assert!(
        sandbox
            .run("encounter simulate --scenario time-mz --games 5")
            .stderr
            .contains("only the first fight")
    );
}

#[test]
fn the_overview_warns_where_more_levels_do_harm() {
    let sandbox = Sandbox::copy_of("rpg-maker");
    let curse = "fights.'Time: gauge speed'.before = 'if a.level > 90 { lose_fight }'";
    sandbox.write("mine.toml", format!("base = './time-mz'\n{curse}"));
    let report = sandbox.run("encounter report --scenario mine.toml --level 95 --games 5").ok();
    assert!(report.contains("do harm, so see `sweep level=1..99`, in Time: gauge"), "{report}");
}

#[test]
fn each_troop_gets_a_small_sample_by_the_default_bot() {
    let line = "encounter sweep level=1..1 --each-fight --scenario time-mz --format json";
    let found = Sandbox::copy_of("rpg-maker").run(line).json();
    let point = &found["fights"][3]["points"][0];
    assert!(point["games"] == 400 && point["policy"] == "tactics", "{point}");
}

#[test]
fn a_long_name_keeps_its_mark_on_the_heat_map() {
    let sandbox = Sandbox::copy_of("rpg-maker");
    sandbox.write("mine.toml", "base = './time-mz'\nleft_out = ['a plugin']");
    let map = sandbox.run("encounter sweep level=1..2 --each-fight --scenario mine.toml --games 1").ok();
    assert!(map.contains("Time: states count ... *"), "{map}");
}

#[test]
fn without_a_key_only_what_the_editor_has_is_moved() {
    let line = "encounter report --scenario rules-mz --fight '#1' --policy attack --games 5 --max-states 1 --effort 0.01";
    let report = Sandbox::copy_of("rpg-maker").run(&format!("{line} --format json")).json();
    let keys = Vec::from_iter(list(&report["sensitivity"]).iter().filter_map(|it| it["key"].as_str()));
    let is_the_makers = |key: &&str| !key.starts_with("values.") && !key.contains("scale");
    assert!(keys.contains(&"enemies.Ulvpel Moth.hp") && keys.iter().all(is_the_makers), "{keys:?}");
}

#[test]
fn tune_names_a_change_as_the_editor_shows_it() {
    let line = "encounter tune --scenario rules-mz --fight '#1' --policy attack --target 80% --games 100 --max-states 1";
    let tuned = Sandbox::copy_of("rpg-maker").run(&format!("{line} 'enemies.Ulvpel Moth.hp'")).ok();
    assert!(tuned.contains("Enemies 1, Ulvpel Moth: Max HP 342 to "), "{tuned}");
}

#[test]
fn play_says_what_is_left_out_and_tune_keeps_a_rating_that_the_editor_takes() {
    let sandbox = Sandbox::copy_of("rpg-maker");
    sandbox.write("mine.toml", "base = './rules-mz'\nleft_out = ['a plugin']");
    let played = sandbox.play("encounter --scenario mine.toml --fight '#1' --seed 1", "").stdout;
    assert!(played.contains("Left out of the real game: a plugin."), "{played}");
    let line = "encounter tune --scenario rules-mz --fight '#1' --policy attack --target 99% --games 5 --max-states 1";
    let tuned = sandbox.run(&format!("{line} 'enemies.Ulvpel Moth.tactics.#1.weight' --format json")).json();
    assert_eq!(tuned["changes"][0]["allowed"].to_string(), "[1,9]");
}
