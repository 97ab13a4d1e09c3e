//! What earlier releases stored still opens. A failure here needs a mend, never a new fixture.

use crate::support::{Sandbox, fixture_text};
use serde_json::{Map, Value};

#[test]
fn records_of_format_1_replay() {
    let sandbox = Sandbox::with_fixtures();
    for (game, outcome) in
        [("arena", "quit"), ("campaign", "quit"), ("encounter", "quit"), ("traveller", "loss")]
    {
        let end = sandbox.run(&format!("{game} replay fixtures/format-1/{game}.jsonl --format json")).json();
        assert_eq!(end["outcome"], outcome, "{game}");
    }
}

#[test]
fn a_resumed_record_of_format_1_keeps_its_lines_and_replays_to_the_same_end() {
    let sandbox = Sandbox::with_fixtures();
    for game in ["arena", "campaign", "encounter"] {
        let path = format!("fixtures/format-1/{game}.jsonl");
        let before = sandbox.read(&path);
        let end = sandbox.play(&format!("{game} --resume {path} --format json"), "1\n".repeat(1000)).json();
        assert_ne!(end["outcome"], "quit", "{game}");
        let after = sandbox.read(&path);
        assert!(after.strip_prefix(&before).unwrap().lines().all(|line| line.contains(r#""format":2"#)));
        assert_eq!(sandbox.run(&format!("{game} replay {path} --format json")).json(), end);
    }
}

#[test]
fn records_of_format_2_replay() {
    let sandbox = Sandbox::with_fixtures();
    for (game, outcome) in
        [("arena", "quit"), ("campaign", "quit"), ("encounter", "quit"), ("traveller", "loss")]
    {
        let end = sandbox.run(&format!("{game} replay fixtures/format-2/{game}.jsonl --format json")).json();
        assert_eq!(end["outcome"], outcome, "{game}");
    }
}

#[test]
fn an_encounter_scenario_of_format_1_is_that_of_its_record_and_plays_the_same_game() {
    let (sandbox, line) = (Sandbox::with_fixtures(), "encounter --scenario fixtures/format-1/encounter.toml");
    sandbox.run(&format!("{line} --resume fixtures/format-1/encounter.jsonl")).ok();
    let end = sandbox.play(&format!("{line} --seed 3 --format json"), "1\n".repeat(1000)).json();
    assert_eq!((end["outcome"].as_str(), end["rounds"].as_u64()), (Some("loss"), Some(20)));
}

#[test]
fn a_record_that_is_migrated_resumes_with_the_scenario_that_it_was_made_from() {
    let sandbox = Sandbox::copy_of("release-2/stored");
    let header: Value =
        serde_json::from_str(sandbox.read("or-default.jsonl").lines().next().unwrap()).unwrap();
    assert!(header["scenario"].to_string().contains("(b.def || 1)"));
    sandbox.write("then.toml", toml::to_string(&header["scenario"]).unwrap());
    sandbox.run("encounter --resume or-default.jsonl --scenario then.toml").ok();
    assert!(sandbox.run("encounter replay or-default.jsonl").ok().contains("260/500 hp"));
    assert!(sandbox.play("encounter --scenario then.toml", "1\n").ok().contains("480/500 hp"));
}

#[test]
fn files_stored_with_0_1_0_give_the_same_answers() {
    let answers: Map<String, Value> =
        serde_json::from_str(&fixture_text("release-0.1.0/answers.json")).unwrap();
    assert!(answers.len() > 10);
    for (line, then) in answers {
        let names = if line.starts_with("arena --players") { "A\nB\nC\n" } else { "" };
        let moves = if line.starts_with("traveller") { "r\n" } else { "1\n" }.repeat(2000);
        let sandbox = Sandbox::copy_of("release-0.1.0/stored");
        let now = sandbox.play(&format!("{line} --format json"), format!("{names}{moves}")).json();
        assert_keeps(&now, &then, &line);
    }
}

#[test]
fn files_stored_with_the_second_release_give_the_same_answers() {
    let answers: Map<String, Value> = serde_json::from_str(&fixture_text("release-2/answers.json")).unwrap();
    assert!(answers.len() > 10);
    for (arguments, then) in answers {
        let line = format!("encounter {arguments} --format json");
        let events = Sandbox::copy_of("release-2/stored").play(&line, "1\n2\n".repeat(1000)).events();
        let changes = events.iter().filter(|event| event["event"] == "changed");
        let mut now = events.last().unwrap().clone();
        now["now"] = Vec::from_iter(changes.map(|event| event["now"].to_string())).join(" ").into();
        assert_keeps(&now, &then, &line);
    }
}

/// New fields may appear, and a solver may round its last digits in another way.
fn assert_keeps(now: &Value, then: &Value, place: &str) {
    match (then, now) {
        (Value::Object(fields), _) => {
            for (key, then) in fields.iter().filter(|(key, _)| !["text", "states"].contains(&key.as_str())) {
                let now = now.get(key).unwrap_or_else(|| panic!("{place}: {key} is gone"));
                assert_keeps(now, then, &format!("{place}/{key}"));
            }
        }
        (Value::Array(then), Value::Array(now)) if now.len() == then.len() => {
            now.iter().zip(then).for_each(|(now, then)| assert_keeps(now, then, place));
        }
        _ => {
            let is_near =
                now.as_f64().zip(then.as_f64()).is_some_and(|(now, then)| (now - then).abs() < 1e-9);
            assert!(is_near || now == then, "{place} was {then}, and is {now}");
        }
    }
}
