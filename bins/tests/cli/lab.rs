//! Odds and balancing through the commands: the known answers, and what the reports promise.

use crate::support::{Run, Sandbox, list, number, run};
use serde_json::{Value, json};

const BEST: f64 = 0.369_281_857_396;
const NEVER_DRINKING: f64 = 0.234_585_030_558;

fn report(line: &str) -> Value {
    run(&format!("{line} --format json")).json()
}

#[track_caller]
fn assert_near(value: &Value, expected: f64) {
    assert!((number(value) - expected).abs() < 1e-9, "{value} is not {expected}");
}

#[track_caller]
fn assert_covers(sample: &Value, exact: f64) {
    let interval = number(&sample["win_low"])..=number(&sample["win_high"]);
    assert!(interval.contains(&exact), "{exact} is not in {interval:?}");
}

#[test]
fn solve_knows_the_journey() {
    let best = report("traveller solve");
    assert_near(&best["win"], BEST);
    assert_eq!((&best["exact"], best.get("fewest_rounds")), (&json!(true), None));
    let opening = list(&best["opening"]["moves"]);
    assert_near(&opening[0]["win"], BEST);
    assert_near(&opening[1]["win"], NEVER_DRINKING);
    assert_near(&report("traveller solve --policy never-drink")["win"], NEVER_DRINKING);
    assert_near(&report("traveller solve --policy default")["win"], BEST);
}

#[test]
fn solve_knows_the_long_journey() {
    let long =
        report("traveller solve --set road=200 --set health=2000 --set potions=3 --set prayer_die=1000");
    assert_near(&long["win"], 0.050_079_768_672);
}

#[test]
fn slow_but_sure_walks_are_certain() {
    for (road, faces) in [(60, r#"["back 1", "back 1", "forward 1"]"#), (1000, r#"["back 1", "forward 1"]"#)]
    {
        let line = format!("traveller solve --set road={road} --set 'faces={faces}' --max-states 5000");
        assert_eq!(report(&line)["win"], 1.0);
    }
}

#[test]
fn solve_finds_the_shortest_wins_in_the_arena() {
    for (players, rounds) in [(1, Value::Null), (2, json!(4)), (3, json!(5)), (4, json!(4))] {
        let solved = report(&format!("arena solve --players {players}"));
        assert_eq!(solved.get("fewest_rounds"), Some(&rounds));
        assert_eq!(solved["win"], f64::from(players > 1));
        let last_move = solved["shortest_win"].as_array().and_then(|moves| moves.last());
        assert_eq!(last_move.map_or(&Value::Null, |last| &last["round"]), &rounds);
    }
    assert!(run("arena solve --players 1").ok().contains("There is no win"));
}

#[test]
fn a_game_past_the_limit_points_to_simulate() {
    run("campaign solve --luck --max-states 1000").fails(1, &["1000 states", "simulate"]);
}

#[test]
fn simulated_intervals_hold_the_exact_chances() {
    let games = [
        "traveller {} --policy best",
        "traveller {} --policy never-drink",
        "traveller {} --policy random",
        "traveller {} --policy default --scenario basic",
        "campaign {} --policy default --luck --set 'party=[{name=\"A\",hp=30,attack=10,defense=0}]' \
         --set 'enemies=[{name=\"B\",hp=40,attack=10,defense=0}]'",
    ];
    for line in games {
        let exact = number(&report(&line.replace("{}", "solve"))["win"]);
        let sample = report(&line.replace("{}", "simulate --games 20000 --seed 1"));
        assert!(exact > 0.01 && exact < 0.99, "{line}");
        assert_covers(&sample, exact);
        assert_eq!(
            ["wins", "losses", "draws"].map(|count| number(&sample[count])).iter().sum::<f64>(),
            20_000.0
        );
    }
}

#[test]
fn simulate_counts_lengths_and_the_games_own_measures() {
    let sample = report("traveller simulate");
    assert_eq!((&sample["games"], &sample["seed"]), (&json!(100_000), &json!(0)));
    assert!((number(&sample["mean_length"]) - 17.48).abs() < 0.08);
    assert_eq!(list(&sample["histogram"]).iter().map(|bar| number(&bar["games"])).sum::<f64>(), 100_000.0);
    let ways = list(&sample["measures"]).iter().filter(|measure| measure["group"] == "Wins");
    assert_eq!(ways.map(|way| number(&way["count"])).sum::<f64>(), number(&sample["wins"]));
}

#[test]
fn figures_follow_the_seed_and_not_the_threads() {
    let lines = [
        "campaign simulate --luck --games 500",
        "traveller sweep health=40..160:40 potions=0..2 --max-states 900 --games 300 --effort 0.005",
        "arena tune --luck --target 50% --max-states 100 --games 100 --policy default player.attack boss.hp_per_player",
    ];
    for line in lines {
        let figures = |threads: &str, seed: u64| {
            let sandbox = Sandbox::new();
            let mut command = sandbox.command(&format!("{line} --seed {seed} --format json"));
            let mut report = Run::of(command.env("RAYON_NUM_THREADS", threads).spawn().unwrap(), line).json();
            assert_eq!(report["seed"].take(), seed);
            report
        };
        assert_eq!(figures("1", 5), figures("3", 5), "{line}");
        assert_ne!(figures("1", 5), figures("1", 6), "{line}");
    }
    let on = |threads| run(&format!("traveller simulate --games 5000 --threads {threads}")).ok();
    assert_eq!(on(1), on(7));
}

#[test]
fn only_what_is_proven_reads_as_certain() {
    let diceless = run("campaign simulate");
    diceless.fails(0, &["no dice", "--luck"]);
    assert!(diceless.stdout.contains(" 100% "));
    run("arena sweep luck.miss=0..0.02").fails(0, &["--luck"]);
    let lucky = run("campaign simulate --luck --games 50");
    assert_eq!(lucky.stderr, "");
    assert!(
        lucky.stdout.contains(">92.86%") && !lucky.stdout.contains(" 100%") && !lucky.stdout.contains(" 0%")
    );
    assert!(run("traveller solve --set health=9000 --set road=3").ok().contains("play: >99.99999"));
}

#[test]
fn tune_knows_the_journey() {
    let tuned = report("traveller tune --target 50%");
    assert_near(&tuned["win"], BEST);
    let changes = list(&tuned["changes"]);
    let found: Vec<_> =
        changes.iter().map(|change| json!([change["key"], change["from"], change["to"]])).collect();
    let expected = json!([
        ["road", 10, 6],
        ["prayer_die", 10, 5],
        ["health", 100, 161],
        ["potions", 1, 3],
        ["potion_heal", 70, null]
    ]);
    assert_eq!(found, list(&expected));
    for change in changes {
        let set = format!("{}={}", change["key"].as_str().unwrap(), change["closest"]);
        assert_near(&report(&format!("traveller solve --set {set}"))["win"], number(&change["win"]));
        assert_eq!(change["exact"], true);
        assert_eq!(number(&change["win"]) >= 0.5, !change["to"].is_null());
    }
}

#[test]
fn tune_goes_down_to_the_very_step_and_says_when_it_is_there() {
    let key = "enemies.Blue Dragon.attack";
    let change = &report(&format!("campaign tune --target 50% '{key}'"))["changes"][0];
    let win = |value: f64| number(&report(&format!("campaign solve --set '{key}={value}'"))["win"]);
    assert_eq!(change["key"], key);
    assert_eq!([win(number(&change["to"]) - 1.0), win(number(&change["to"]))], [1.0, 0.0]);
    assert!(run("campaign tune --target 100%").ok().contains("100% already"));
}

#[test]
fn a_sweep_gives_what_solve_and_simulate_give() {
    let swept = report(
        "traveller sweep health=100..1000:900 potions=0..1 --max-states 1500 --games 2000 --policy default",
    );
    let points = list(&swept["points"]);
    let values: Vec<_> = points.iter().map(|point| point["values"].clone()).collect();
    let pairs = [(100, 0), (100, 1), (1000, 0), (1000, 1)];
    assert_eq!(values, pairs.map(|(health, potions)| json!({ "health": health, "potions": potions })));
    assert_eq!(
        points.iter().map(|point| point["exact"] == true).collect::<Vec<_>>(),
        [true, true, false, false]
    );
    assert_near(&points[0]["win"], NEVER_DRINKING);
    assert_near(&points[1]["win"], BEST);
    let simulated = report("traveller simulate --set health=1000 --games 2000");
    assert_eq!((&points[3]["win"], &points[3]["policy"]), (&simulated["win"], &simulated["policy"]));
}

#[test]
fn a_sweep_steps_in_exact_decimals() {
    let sheet = run(
        "arena sweep luck.miss=0..30%:0.1 --luck --games 10 --max-states 10 --policy default --format csv",
    )
    .ok();
    let firsts: Vec<_> = sheet.lines().filter_map(|line| line.split(',').next()).collect();
    assert_eq!(firsts, ["luck.miss", "0", "0.1", "0.2", "0.3"]);
}

#[test]
fn names_stay_text_in_sheets_and_plots() {
    let sandbox = Sandbox::new();
    sandbox.write("odd.toml", "[[party]]\nname = 'a;@b<c>&'\nhp = 9\nattack = 1\ndefense = 1\n");
    let line = "campaign sweep --scenario odd.toml 'party.a;@b<c>&.hp=1..2' --format csv";
    assert!(sandbox.run(&format!("{line} --plot line.svg")).ok().starts_with("party.a;'@b<c>&.hp,win,"));
    sandbox.run(&format!("{line} luck.miss=0..0 --plot map.svg")).ok();
    for svg in ["line.svg", "map.svg"].map(|name| sandbox.read(name)) {
        assert!(svg.starts_with("<svg") && svg.trim_end().ends_with("</svg>"));
        assert!(svg.contains("b&lt;c&gt;&amp;") && !svg.contains("<c>"));
    }
}

#[test]
fn a_plot_overwrites_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.svg", "precious");
    sandbox.run("traveller sweep road=2..3 --plot mine.svg").fails(1, &["mine.svg", "already exists"]);
    assert_eq!(sandbox.read("mine.svg"), "precious");
    sandbox.run("traveller sweep road=2..3 --plot no/such.svg").fails(1, &["no/such.svg"]);
}

#[test]
fn wrong_questions_are_refused_with_the_cause() {
    let refusals = [
        ("traveller simulate --games 0", "from 1 to"),
        ("traveller simulate --threads 0", "from 1 to"),
        ("traveller simulate --policy lucky", "never-drink"),
        ("traveller solve --policy lookahead", "simulate"),
        ("traveller sweep health", "KEY=FROM..TO"),
        ("traveller sweep helth=1..2", "`health`"),
        ("traveller sweep faces=1..2", "not a number"),
        ("traveller sweep road=1..5", "from 2 to"),
        ("traveller sweep road=2..3:0.5", "whole number"),
        ("traveller sweep road=2..3 road=4..5", "twice"),
        ("traveller sweep health=1..1000000", "10,000"),
        ("traveller sweep health=1..1000 road=2..100", "10,000"),
        ("traveller sweep road=2..3 --plot a.png", ".svg"),
        ("traveller tune --target 50", "100%"),
        ("traveller tune --target 50% helth", "`health`"),
    ];
    for (line, cause) in refusals {
        let refused = run(line);
        refused.fails(2, &[cause]);
        assert_eq!(refused.stdout, "");
    }
}

fn hints(events: &[Value]) -> Vec<&Value> {
    events.iter().filter(|event| event["event"] == "hint").collect()
}

#[test]
fn a_hint_says_to_drink_at_forty_health() {
    // A 1 costs 10 health and a 4 costs 40.
    let line = "traveller --state-dir save --rolls 4,1,1 --format json";
    let events = Sandbox::new().play(line, "hint\nr\nr\nhint\nr\nhint\n").events();
    let hints = hints(&events);
    assert_near(&hints[0]["moves"][0]["win"], BEST);
    assert!(hints.iter().all(|hint| hint["exact"] == true));
    assert_eq!(
        hints.iter().map(|hint| hint["moves"][0]["label"] == "Drink a potion").collect::<Vec<_>>(),
        [false, false, true]
    );
}

#[test]
fn a_hint_shows_ties() {
    let shown = Sandbox::new().play("arena --names A,B", "hint\n").ok();
    assert_eq!(shown.matches("advised").count(), 1);
    assert!(shown.matches("tied").count() > 1 && shown.contains("in 4 rounds"), "{shown}");
}

#[test]
fn a_sampled_hint_says_so_and_leaves_the_dice_alone() {
    let play = |first: &str| {
        let typed = format!("{first}{}", "1\n".repeat(30));
        Sandbox::new().play("arena --names A,B --seed 9 --format json", typed).events()
    };
    let (hinted, plain) = (play("hint\n"), play(""));
    assert_eq!(hints(&hinted)[0]["exact"], false);
    let happenings = |events: Vec<Value>| {
        Vec::from_iter(
            events.into_iter().filter(|event| event["event"] != "hint" && event["event"] != "prompt"),
        )
    };
    assert_eq!(happenings(hinted), happenings(plain));
}

#[test]
fn a_review_puts_each_change_down_to_the_dice_or_the_choice() {
    let sandbox = Sandbox::new();
    sandbox.play("traveller --state-dir save --rolls 4,3,7 --record game.jsonl", "p\nr\nr\n").ok();
    let review = sandbox.run("traveller review game.jsonl --format json").json();
    let turns = list(&review["turns"]);
    assert_eq!((turns.len(), &turns[2]["win"], &review["exact"]), (3, &json!(1.0), &json!(true)));
    assert_near(&turns[0]["choice"], NEVER_DRINKING - BEST);
    assert_near(&turns[0]["dice"], 0.0);
    assert_eq!((&turns[0]["better"], &turns[1]["better"]), (&turns[1]["label"], &Value::Null));
    assert!(number(&turns[1]["dice"]) < 0.0);
    assert_near(&review["choices"], NEVER_DRINKING - BEST);
    assert_near(&review["dice"], 1.0 - NEVER_DRINKING);
}

#[test]
fn a_review_blames_neither_for_an_edit_by_hand() {
    let sandbox = Sandbox::new();
    let mut game = sandbox.converse("traveller --state-dir save --rolls 2,2 --record game.jsonl");
    game.answer("r");
    sandbox.write("save/health", "70");
    game.answer("r");
    game.hang_up().ok();
    let review = sandbox.run("traveller review game.jsonl --format json").json();
    assert_eq!(review["turns"][1]["edited"], true);
    assert!(number(&review["turns"][1]["before"]) < BEST - 0.05);
    assert_near(&review["dice"], 0.0);
    assert_near(&review["choices"], 0.0);
    assert!(sandbox.run("traveller review game.jsonl").ok().contains("edited by hand"));
}
