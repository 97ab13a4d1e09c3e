//! Recording, replaying and resuming.

use crate::support::Sandbox;
use rpg_core::{Chance, SeededDice};

const ARENA: &str = "arena --names A,B --seed 3";
const MOVES: &str = "1\n1\n2\n3\n3\n1\n1\n";

fn recorded() -> (Sandbox, String) {
    let sandbox = Sandbox::new();
    sandbox.play(&format!("{ARENA} --record game.jsonl"), MOVES).ok();
    let record = sandbox.read("game.jsonl");
    (sandbox, record)
}

#[test]
fn random_games_replay_as_they_were_played() {
    for line in [
        "arena --names A,B,C",
        "campaign --scenario expedition --play",
        "campaign",
        "traveller --rolls 5,3",
        "encounter --scenario jrpg",
    ] {
        for seed in 0..4 {
            let (sandbox, mut dice) = (Sandbox::new(), SeededDice::new(seed));
            let mut game = sandbox.converse(&format!("{line} --seed {seed} --record game.jsonl"));
            while let Some(choices) = game.last()["choices"].as_array().cloned() {
                let key = choices[dice.roll(choices.len() as u32) as usize - 1]["key"].as_str().unwrap();
                game.answer(if dice.roll(10) == 1 { "undo" } else { key });
            }
            let replayed = sandbox
                .run(&format!("{} replay game.jsonl --format json", line.split(' ').next().unwrap()))
                .events();
            let is_part_of_game = |event: &&serde_json::Value| {
                !matches!(event["event"].as_str(), Some("prompt" | "invalid" | "refused"))
            };
            assert!(
                replayed.iter().filter(is_part_of_game).eq(game.events.iter().filter(is_part_of_game)),
                "{line} {seed}"
            );
            assert_ne!(game.last()["outcome"], "quit");
            game.hang_up().ok();
        }
    }
}

#[test]
fn a_replay_prints_the_same_bytes() {
    let arena = format!("2\nundo\n{}", "1\n".repeat(40));
    for (game, flags, typed) in [
        ("arena", "--names A,B --seed 1", &*arena),
        ("campaign", "--seed 2 --verbose", ""),
        ("campaign", "--scenario classic", ""),
        ("encounter", "--seed 3 --scenario d20", &"1\n".repeat(100)),
        ("traveller", "--seed 3", &"r\n".repeat(200)),
    ] {
        let sandbox = Sandbox::new();
        let played = sandbox.play(&format!("{game} {flags} --record game.jsonl"), typed).ok();
        assert_eq!(sandbox.run(&format!("{game} replay game.jsonl")).ok(), played);
    }
}

#[test]
fn a_record_needs_no_scenario_file() {
    let sandbox = Sandbox::new();
    sandbox.write("short.toml", "road = 2");
    sandbox.play("traveller --scenario short.toml --rolls 6 --record game.jsonl", "r\n").ok();
    sandbox.write("short.toml", "road = 50");
    assert!(sandbox.run("traveller replay game.jsonl").ok().ends_with("You win!\n"));
}

#[test]
fn a_replay_names_the_first_turn_that_disagrees() {
    let (sandbox, record) = recorded();
    let lines: Vec<&str> = record.lines().collect();
    let changed = |field: &str, value: serde_json::Value| {
        let mut line: serde_json::Value = serde_json::from_str(lines[2]).unwrap();
        line[field] = value;
        record.replace(lines[2], &line.to_string())
    };
    for (text, phrases) in [
        (changed("dice", [1].into()), ["line 3: turn 2 disagrees", "dice"]),
        (changed("check", "0".into()), ["line 3: turn 2 disagrees", "another state"]),
        (changed("given", 5.into()), ["line 3: turn 2 disagrees", "given"]),
        (record.replace(&format!("{}\n", lines[2]), ""), ["line 3: turn 2 disagrees", "turn 3"]),
        (record.replace(r#""seed":3"#, r#""seed":4"#), ["turn 2 disagrees", "dice"]),
        (record.replace(r#""format":2"#, r#""format":3"#), ["line 1", "format 3 is newer"]),
        (record.replace(lines[2], "{\"type\":"), ["line 3", "not a line of a record"]),
        (record.repeat(2), ["game.jsonl", "a second game"]),
        (record[..30].into(), ["game.jsonl", "no record"]),
    ] {
        sandbox.write("game.jsonl", &text);
        sandbox.run("arena replay game.jsonl").fails(1, &phrases);
        sandbox.run("arena --resume game.jsonl").fails(1, &phrases);
        assert_eq!(sandbox.read("game.jsonl"), text);
    }
}

#[test]
fn a_record_belongs_to_its_game() {
    recorded().0.run("campaign replay game.jsonl").fails(1, &["a record of arena, not of campaign"]);
}

#[test]
fn resuming_after_each_move_writes_the_unbroken_record() {
    let (sandbox, whole) = recorded();
    sandbox.run(&format!("{ARENA} --record pieces.jsonl")).ok();
    for typed in ["1\n1\n", "2\n", "3\n", "3\n", "1\n1\n"] {
        sandbox.play("arena --resume pieces.jsonl", typed).ok();
    }
    assert_eq!(sandbox.read("pieces.jsonl"), whole);
}

#[test]
fn a_record_cut_anywhere_in_a_line_resumes_to_the_same_game() {
    let sandbox = Sandbox::new();
    let end = sandbox.run("campaign --seed 8 --format json --record whole.jsonl").json();
    let whole = sandbox.read("whole.jsonl");
    let line_start = whole.match_indices('\n').nth(20).unwrap().0;
    let line_end = whole.match_indices('\n').nth(21).unwrap().0;
    for cut in line_start..=line_end {
        let zeros = if cut % 7 == 3 && cut > line_start { "\0\0\0" } else { "" };
        sandbox.write("cut.jsonl", format!("{}{zeros}", &whole[..cut]));
        assert_eq!(sandbox.run("campaign --resume cut.jsonl --format json").json(), end);
        assert_eq!(sandbox.read("cut.jsonl"), whole, "cut at {cut}");
    }
}

#[test]
fn undo_reaches_back_past_a_resume() {
    let (sandbox, _) = recorded();
    let played = sandbox.play("arena --resume game.jsonl", "undo\n".repeat(6)).ok();
    assert_eq!(played.matches("The move was taken back.").count(), 5);
    sandbox.run("arena replay game.jsonl").ok();
}

#[test]
fn resuming_into_another_record_leaves_the_first_alone() {
    let (sandbox, record) = recorded();
    sandbox.play("arena --resume game.jsonl --record branch.jsonl", "2\n").ok();
    assert_eq!(sandbox.read("game.jsonl"), record);
    assert!(sandbox.read("branch.jsonl").strip_prefix(&record).is_some_and(|rest| !rest.is_empty()));
    sandbox.run("arena replay branch.jsonl").ok();
}

#[test]
fn resuming_takes_the_same_options_and_refuses_others() {
    let (sandbox, _) = recorded();
    sandbox.run(&format!("{ARENA} --scenario standard --resume game.jsonl")).ok();
    for flags in ["--seed 4", "--players 3", "--no-luck", "--set player.hp=5"] {
        sandbox
            .run(&format!("arena --resume game.jsonl {flags}"))
            .fails(1, &["game.jsonl was recorded with"]);
    }
}

#[test]
fn an_existing_file_is_never_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.write("notes", "mine");
    sandbox.play("traveller --state-dir save --rolls 4", "r\n").ok();
    for line in ["arena", "campaign", "traveller --state-dir save --new"] {
        sandbox.run(&format!("{line} --record notes")).fails(1, &["notes already exists"]);
    }
    sandbox.run("traveller --state-dir save --new --record nowhere/game.jsonl").fails(1, &["nowhere"]);
    assert_eq!((sandbox.read("notes"), sandbox.read("save/health").trim()), ("mine".into(), "60"));
}

#[test]
fn an_empty_file_takes_a_record_and_resumes_as_a_new_game() {
    let (sandbox, record) = recorded();
    for flag in ["--record", "--resume"] {
        sandbox.write("empty", "");
        sandbox.run("arena replay empty").fails(1, &["empty", "no record"]);
        sandbox.play(&format!("{ARENA} {flag} empty"), MOVES).ok();
        assert_eq!(sandbox.read("empty"), record);
    }
}

#[test]
fn a_run_that_fails_before_its_first_move_leaves_no_record() {
    let (sandbox, record) = recorded();
    sandbox.write("empty", "");
    for (line, typed) in [
        (ARENA, "1\n1\n"),
        ("arena --resume game.jsonl", "1\n1\n"),
        ("campaign --seed 1", ""),
        ("encounter --scenario d20", "1\n1\n"),
        ("traveller", "r\n"),
    ] {
        for file in ["new", "empty"] {
            sandbox.play(&format!("{line} --rolls 99999 --record {file}"), typed).fails(2, &["99999"]);
        }
        assert!(!sandbox.path("new").exists() && sandbox.read("empty").is_empty(), "{line}");
    }
    assert_eq!(sandbox.read("game.jsonl"), record);
    sandbox.play(&format!("{ARENA} --rolls 5000,99999 --record new"), "1\n1\n1\n1\n").fails(2, &["99999"]);
    assert!(sandbox.run("arena replay new").ok().contains("A, who would you like to attack? 1"));
}

#[test]
fn two_games_cannot_write_one_record() {
    let sandbox = Sandbox::new();
    let first = sandbox.converse(&format!("{ARENA} --record game.jsonl"));
    sandbox.run("arena --resume game.jsonl").fails(1, &["game.jsonl: another game is writing it"]);
    sandbox.run("arena replay game.jsonl").ok();
    first.hang_up().ok();
}

#[test]
fn a_mangled_record_ends_in_a_game_or_an_error() {
    let sandbox = Sandbox::with_fixtures();
    let mut dice = SeededDice::new(1);
    for game in ["arena", "campaign", "traveller"] {
        let record = sandbox.read(&format!("fixtures/format-1/{game}.jsonl")).into_bytes();
        let digits: Vec<usize> = (0..record.len()).filter(|&at| record[at].is_ascii_digit()).collect();
        for _ in 0..60 {
            let mut bytes = record.clone();
            let (anywhere, digit) = (
                dice.roll(bytes.len() as u32) as usize - 1,
                digits[dice.roll(digits.len() as u32) as usize - 1],
            );
            match dice.roll(4) {
                1 => bytes[anywhere] = dice.roll(256) as u8,
                2 => drop(bytes.drain(anywhere.min(digit)..anywhere.max(digit))),
                3 => bytes[digit] = b'0',
                _ => drop(bytes.splice(digit..=digit, *b"4294967295")),
            }
            sandbox.write("mangled.jsonl", bytes);
            let done = sandbox.run(&format!("{game} replay mangled.jsonl"));
            assert!(
                matches!(done.status, Some(0 | 1))
                    && done.stderr.contains("record") | done.stderr.contains("mangled.jsonl"),
                "{done:?}"
            );
        }
    }
}
