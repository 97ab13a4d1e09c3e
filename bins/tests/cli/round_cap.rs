//! Sweeps, tuning, hints and reviews count the rounds up to `rules.max_rounds`.

use crate::support::{Sandbox, run};

#[test]
fn a_cap_that_matters_is_counted_and_gets_a_note() {
    let sweep = "traveller sweep road=9..10";
    let capped = run(&format!("{sweep} --set rules.max_rounds=12")).ok();
    assert!(capped.contains("10  19.3%") && capped.contains("rules.max_rounds"), "{capped}");
    assert!(!run(sweep).ok().contains("rules.max_rounds"));
}

#[test]
fn the_cap_itself_can_be_swept_and_tuned() {
    let sweep = run("campaign sweep rules.max_rounds=27..28 --format json").json();
    assert_eq!([0, 1].map(|point| sweep["points"][point]["win"].as_f64()), [Some(0.0), Some(1.0)]);
    let found = |line| run(&format!("{line} --format json")).json()["changes"][0]["to"].take();
    assert_eq!(found("campaign tune --target 50% rules.max_rounds --set rules.max_rounds=20"), 28);
    assert_eq!(found("traveller tune --target 20% rules.max_rounds"), 12);
}

#[test]
fn hints_and_reviews_count_the_rounds_already_played() {
    let sandbox = Sandbox::new();
    let line = "traveller --set rules.max_rounds=3 --set road=2000 --set health=100000 --set potions=50 \
                --set prayer_die=2 --set prayer_face=1 --rolls 2,2,2 --record game.jsonl --format json";
    let events = sandbox.play(line, "r\nr\nhint\nr\n").events();
    let hint = events.iter().find(|event| event["event"] == "hint").unwrap();
    let [roll, drink] = [0, 1].map(|index| hint["moves"][index]["win"].as_f64().unwrap());
    assert!((roll - 1.0 / 12.0).abs() < 1e-12 && drink == 0.0, "{hint}");
    assert!(hint["text"].as_str().unwrap().contains("within 1 turn"), "{hint}");
    let last = sandbox.run("traveller review game.jsonl --format json").json()["turns"][2].take();
    assert_eq!((last["before"].as_f64(), last["win"].as_f64()), (Some(roll), Some(0.0)));
}

#[test]
fn best_play_is_one_player_in_every_command() {
    let sandbox = Sandbox::with_fixtures();
    let line =
        |command| format!("encounter {command} --scenario fixtures/odds/slow-or-fast.toml --format json");
    for (command, pointer, margin) in [
        ("solve", "/win_within_cap", 1e-9),
        ("simulate --policy best --games 2000 --seed 1", "/win", 0.03),
        ("sweep party.Ada.hp=10..11", "/points/0/win", 1e-9),
        ("tune --target 80%", "/win", 1e-9),
        ("check --win 79%..81%", "/scenarios/0/win", 1e-9),
    ] {
        let answer = sandbox.run(&line(command)).json();
        let win = answer.pointer(pointer).and_then(|win| win.as_f64());
        assert!(win.is_some_and(|win| (win - 0.8).abs() < margin), "{command}: {answer}");
    }
    let events = sandbox.play(&line(""), "hint\n").events();
    let hint = events.iter().find(|event| event["event"] == "hint").unwrap();
    assert_eq!([0, 1].map(|index| hint["moves"][index]["win"].as_f64()), [Some(0.8), Some(0.0)]);
}
