//! Traveller's state directory, through the command.

use crate::support::Sandbox;
use serde_json::Value;
use std::fs;

const JOURNEY: &str = "traveller --state-dir save";

fn turns(events: Vec<Value>) -> impl Iterator<Item = Value> {
    events.into_iter().filter(|event| event.get("round").is_some())
}

#[test]
fn quitting_after_every_turn_equals_one_unbroken_game() {
    for seed in 1..=4 {
        let line = format!("{JOURNEY} --format json");
        let answers = || ["r\n", "r\n", "p\n"].into_iter().chain(std::iter::repeat_n("r\n", 200));
        let whole = Sandbox::new();
        let unbroken: Vec<_> =
            turns(whole.play(&format!("{line} --seed {seed}"), answers().collect::<String>()).events())
                .collect();

        let (pieces, mut broken) = (Sandbox::new(), Vec::new());
        pieces.run(&format!("{line} --seed {seed}")).ok();
        for answer in answers() {
            let events = pieces.play(&line, answer).events();
            let is_over = events.last().unwrap()["outcome"] != "quit";
            broken.extend(turns(events));
            if is_over {
                break;
            }
        }
        assert!(unbroken.len() > 3);
        assert_eq!(broken, unbroken);
        assert_eq!(pieces.read("save/journey.toml"), whole.read("save/journey.toml"));
    }
}

#[test]
fn saves_open_in_the_forms_that_people_write() {
    for (save, shown, potions) in [
        ("bare", "60\n | | |X| | | | | | \n", 1),
        ("windows", "90\n | |X| | | | | | | \n", 0),
        ("spreadsheet", "70\n | | | | |X| | | | \n", 1),
        ("doubled", "90\n | | | |XXXX| | | | | \n", 0),
        ("multiplier", "80\n |XX| | | | | | | | \n", 1),
        ("worded", "100\nX| | | | | | | | | \n", 1),
    ] {
        let played = Sandbox::with_fixtures()
            .play(&format!("traveller --state-dir fixtures/saves/{save}"), "p\np\n")
            .ok();
        assert!(played.starts_with(&format!("Your current health is: {shown}")), "{save}: {played}");
        assert_eq!(played.matches("You consumed your potion").count(), potions);
        assert_eq!(played.matches("Your potion is empty").count(), 2 - potions);
    }
}

#[test]
fn a_damaged_save_is_refused_and_kept_until_new() {
    for (save, file) in [("two-travellers", "road"), ("no-number", "health"), ("road-only", "health")] {
        let (sandbox, directory) = (Sandbox::with_fixtures(), format!("fixtures/saves/{save}"));
        let contents = || {
            let files = fs::read_dir(sandbox.path(&directory)).unwrap().map(|entry| entry.unwrap().path());
            files
                .map(|path| (path.clone(), fs::read(path).unwrap()))
                .collect::<std::collections::BTreeMap<_, _>>()
        };
        sandbox.write(&format!("{directory}/notes.txt"), "mine");
        let before = contents();
        sandbox.play(&format!("traveller --state-dir {directory}"), "r\n").fails(1, &[file, "--new"]);
        assert_eq!(contents(), before);
        assert!(
            sandbox
                .run(&format!("traveller --state-dir {directory} --new"))
                .ok()
                .contains("Your journey begins.")
        );
        assert_eq!(sandbox.read(&format!("{directory}/notes.txt")), "mine");
    }
}

#[test]
fn another_seed_or_scenario_needs_new() {
    let sandbox = Sandbox::new();
    sandbox.play(&format!("{JOURNEY} --seed 1 --scenario basic --rolls 6"), "r\n").ok();
    for flags in ["--seed 2", "--scenario standard", "--scenario basic --set road=12"] {
        sandbox.run(&format!("{JOURNEY} {flags}")).fails(1, &["--new"]);
    }
    for flags in ["", "--seed 1", "--scenario basic"] {
        assert!(sandbox.run(&format!("{JOURNEY} {flags}")).ok().contains(" |X| |"));
    }
    assert!(sandbox.run(&format!("{JOURNEY} --seed 2 --new")).ok().contains("\nX| |"));
}

#[test]
fn a_record_cannot_be_a_file_of_the_save() {
    let sandbox = Sandbox::new();
    for record in ["save/health", "save/../save/Journey.toml", "./save/inventory", "save/.traveller-staged"] {
        sandbox.run(&format!("{JOURNEY} --record {record}")).fails(1, &[record, "a file of the saved game"]);
    }
    assert_eq!(fs::read_dir(sandbox.path("save")).unwrap().count(), 0);
    sandbox.run(&format!("{JOURNEY} --record save/game.jsonl")).ok();
}

#[test]
fn new_replaces_nothing_until_the_game_can_start() {
    let sandbox = Sandbox::new();
    sandbox.play(&format!("{JOURNEY} --rolls 4"), "r\n").ok();
    for flags in ["--rolls 9", "--rolls 3,11", "--set road=1", "--policy nobody"] {
        assert_eq!(sandbox.play(&format!("{JOURNEY} --new {flags}"), "r\n").status, Some(2), "{flags}");
        assert_eq!(sandbox.read("save/health"), "60\n", "{flags}");
    }
}

#[test]
fn new_keeps_an_unrelated_file_aside_and_says_where() {
    let sandbox = Sandbox::new();
    sandbox.write("save/health", "blood pressure");
    let done = sandbox.run(&format!("{JOURNEY} --new"));
    done.fails(0, &["kept as health.kept-1"]);
    assert_eq!(sandbox.read("save/health.kept-1"), "blood pressure");
    assert_eq!(sandbox.run(&format!("{JOURNEY} --new")).stderr, "");
}

#[test]
fn a_finished_journey_gives_way_to_a_fresh_one() {
    let sandbox = Sandbox::new();
    assert!(
        sandbox
            .play(&format!("{JOURNEY} --seed 1 --rolls 3,7"), "r\n")
            .ok()
            .contains("Your prayers were heard")
    );
    assert!(sandbox.run(&format!("{JOURNEY} --seed 2")).ok().contains("Your journey begins."));
}

#[test]
fn given_rolls_do_not_advance_the_seeded_dice() {
    let after = |flags: &str, skipped: usize| {
        let played = Sandbox::new()
            .play(&format!("{JOURNEY} --seed 9 --set health=9000 {flags}"), "r\n".repeat(6 + skipped))
            .ok();
        played
            .lines()
            .filter(|line| line.starts_with("You rolled"))
            .skip(skipped)
            .map(String::from)
            .collect::<Vec<_>>()
    };
    assert_eq!(after("--rolls 1,1", 2), after("", 0));
}

#[test]
fn a_roll_that_its_die_does_not_have_plays_no_turn() {
    let sandbox = Sandbox::new();
    sandbox
        .play(&format!("{JOURNEY} --rolls 1,7"), "r\nr\n")
        .fails(2, &["7 cannot come up on a die of 6 sides"]);
    assert_eq!(sandbox.read("save/health").trim(), "90");
}

#[test]
fn a_second_copy_is_refused_and_a_kill_loses_no_reported_turn() {
    let sandbox = Sandbox::new();
    let mut first = sandbox.converse(&format!("{JOURNEY} --rolls 4"));
    first.answer("r");
    sandbox.run(&format!("{JOURNEY} --new")).fails(1, &["save"]);
    first.child.kill().unwrap();
    first.child.wait().unwrap();
    assert!(sandbox.run(JOURNEY).ok().starts_with("Your current health is: 60"));
}

#[test]
fn an_edit_between_turns_takes_effect_and_is_recorded() {
    let sandbox = Sandbox::new();
    let mut game = sandbox.converse(&format!("{JOURNEY} --rolls 1,1 --record game.jsonl"));
    game.answer("r");
    sandbox.write("save/health", "55");
    game.answer("r");
    assert_eq!(sandbox.read("save/health").trim(), "45");
    sandbox.write("save/road", ",,,,,,,,,X");
    game.answer("r");
    assert_eq!(game.last()["outcome"], "win");
    game.hang_up().ok();

    assert_eq!(sandbox.read("game.jsonl").matches(r#""beginning":"edited""#).count(), 2);
    let replayed = sandbox.run("traveller replay game.jsonl").ok();
    assert!(replayed.contains("health is: 45") && replayed.ends_with("You win!\n"), "{replayed}");
    sandbox.run("traveller review game.jsonl").ok();
}

#[test]
fn a_save_damaged_in_mid_game_stops_the_game_and_stays() {
    let sandbox = Sandbox::new();
    let mut game = sandbox.converse(JOURNEY);
    sandbox.write("save/health", "101");
    game.answer("r");
    game.hang_up().fails(1, &["health", "101"]);
    assert_eq!(sandbox.read("save/health"), "101");
}

#[cfg(target_os = "linux")]
#[test]
fn the_default_place_is_the_users_state_directory() {
    let sandbox = Sandbox::new();
    sandbox.run("traveller").ok();
    assert_eq!(sandbox.read(".local/state/traveller/health").trim(), "100");
    for made in [".local", ".local/state", ".local/state/traveller"] {
        let permissions = fs::metadata(sandbox.path(made)).unwrap().permissions();
        assert_eq!(std::os::unix::fs::PermissionsExt::mode(&permissions) & 0o777, 0o700, "{made}");
    }
}

#[test]
fn hints_and_reviews_see_an_edit() {
    let sandbox = Sandbox::new();
    let mut game = sandbox.converse(&format!("{JOURNEY} --rolls 6 --record game.jsonl"));
    game.answer("r");
    sandbox.write("save/health", "5");
    game.answer("hint");
    let hint = game.events.iter().find(|event| event["event"] == "hint").unwrap();
    assert_eq!(
        (&hint["moves"][0]["label"], &hint["moves"][0]["advised"]),
        (&"Drink a potion".into(), &true.into())
    );
    sandbox.write("save/health", "0");
    game.answer("r");
    game.hang_up().ok();
    assert_eq!(sandbox.run("traveller review game.jsonl --format json").json()["ended_by_edit"], "loss");
    assert!(sandbox.run("traveller review game.jsonl").ok().contains("edited by hand"));
}
