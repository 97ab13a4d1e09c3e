//! `report`, `compare`, `check` and `review` of several records, against games whose answers are known exactly.

use crate::support::{Sandbox, list, number, run};
use serde_json::{Value, json};

const TWO_THROWS: &str = "fixtures/scenarios/two-throws.toml";
/// Enough training for a test, and samples that are good to about a point.
const QUICK: &str = "--effort 0.005 --games 4000";
const TRAVELLER: f64 = 0.369_281_857_396;
const NO_POTION: f64 = 0.234_585_030_558;

fn answer(sandbox: &Sandbox, line: &str) -> Value {
    sandbox.run(&format!("{line} --format json")).json()
}

#[track_caller]
fn entry<'a>(entries: &'a Value, fields: &Value) -> &'a Value {
    let fits =
        |it: &&Value| fields.as_object().is_some_and(|all| all.iter().all(|(key, value)| it[key] == *value));
    list(entries).iter().find(fits).unwrap_or_else(|| panic!("no {fields} in {entries}"))
}

#[track_caller]
fn measure(report: &Value, group: &str, label: &str) -> f64 {
    number(&entry(&report["measures"], &json!({ "group": group, "label": label }))["value"])
}

fn total(report: &Value, group: &str) -> f64 {
    list(&report["measures"])
        .iter()
        .filter(|it| it["group"] == group)
        .filter_map(|it| it["value"].as_f64())
        .sum()
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
}

#[track_caller]
fn assert_holds(fields: &Value, name: &str, exact: f64) {
    let interval = number(&fields[format!("{name}_low")])..=number(&fields[format!("{name}_high")]);
    assert!(interval.contains(&exact), "{exact} is not in {interval:?}");
}

#[test]
fn a_report_gives_the_figures_that_can_be_worked_out_by_hand() {
    let report =
        answer(&Sandbox::with_fixtures(), &format!("campaign report --scenario {TWO_THROWS} {QUICK}"));
    let win = |policy| number(&entry(&report["policies"], &json!({ "policy": policy }))["win"]);
    assert_near(win("best"), 5.0 / 12.0, 1e-9);
    // It fells the Newt with (5/6 + 1/2 + 0) / 3, and the Rat with 1/2 / 3.
    assert_near(win("random"), 4.0 / 9.0 / 6.0, 1e-9);

    for (group, label, exact) in [
        ("Ends the run", "Rat", 5.0 / 7.0),
        ("Fights reached", "Newt", 1.0),
        ("Fights reached", "Rat", 5.0 / 6.0),
        ("Fights lost", "Rat", 0.5),
        ("Rounds of a fight", "Newt", 1.0),
        ("Rounds of a fight", "Rat", 2.0),
        ("Party's hp left", "Newt", 15.0),
        ("Party's hp left", "Rat", 5.0),
        ("Falls in a fight", "Rat", 0.5),
        ("Party abilities: uses", "Blast", 11.0 / 6.0),
        ("Party abilities: damage", "Blast", 13.0 / 3.0),
        ("Damage dealt", "Orla", 13.0 / 3.0),
        ("Damage taken", "Orla", 155.0 / 12.0),
        ("Damage to the party", "ordinary attack", 155.0 / 12.0),
        ("Members fall to", "ordinary attack", 1.0),
    ] {
        assert_near(measure(&report, group, label), exact, exact * 0.05);
    }

    let [blast, spark] = ["Blast", "Spark"].map(|key| entry(&report["worth"], &json!({ "key": key })));
    assert_near(number(&blast["difference"]), -5.0 / 12.0, 1e-9);
    assert_eq!([&blast["wins_alone"], &blast["never_worth_using"]], [true, false]);
    assert_eq!([&spark["wins_alone"], &spark["never_worth_using"]], [false, true]);

    let nudged = |to| entry(&report["sensitivity"], &json!({ "key": "enemies.Rat.hp", "from": 4, "to": to }));
    assert_near(number(&nudged(3)["difference"]), 5.0 / 36.0, 1e-9);
    assert_near(number(&nudged(5)["difference"]), -5.0 / 36.0, 1e-9);
    // A second die makes it 1 x 11/12.
    assert_eq!(report["sensitivity"][0]["key"], "abilities.Blast.dice.count");
    assert_near(number(&report["sensitivity"][0]["difference"]), 0.5, 1e-9);

    let findings = report["findings"].to_string();
    for phrase in ["Skill matters", "of the losses come at Rat", "ability: Blast", "moves: Spark"] {
        assert!(findings.contains(phrase), "{phrase} is not in {findings}");
    }
}

#[test]
fn a_sampled_report_has_the_exact_figures_within_its_intervals() {
    let line = format!("campaign report --scenario {TWO_THROWS} {QUICK} --max-states 1 enemies.Rat.hp");
    let report = answer(&Sandbox::with_fixtures(), &line);
    assert!(list(&report["policies"]).iter().all(|it| it["policy"] != "best" && it["exact"] == false));
    let blast = entry(&report["worth"], &json!({ "key": "Blast", "exact": false, "wins_alone": false }));
    assert_holds(blast, "difference", -5.0 / 12.0);
    assert_holds(entry(&report["sensitivity"], &json!({ "to": 3 })), "difference", 5.0 / 36.0);
    // A bot that leaves it unused is no evidence.
    assert_eq!(entry(&report["worth"], &json!({ "key": "Spark" }))["never_worth_using"], false);
}

#[test]
fn an_ability_is_taken_from_the_party_alone() {
    let sandbox = Sandbox::with_fixtures();
    // The Rat uses Spark, so Orla outlives it. If it lost Spark too, its attack would fell her.
    let shared = "--set 'enemies.Rat.abilities=[\"Spark\"]' --set enemies.Rat.attack=99";
    let report =
        answer(&sandbox, &format!("campaign report --scenario {TWO_THROWS} {shared} {QUICK} enemies.Rat.hp"));
    assert_eq!(entry(&report["worth"], &json!({ "key": "Spark" }))["difference"], 0.0);
    assert_near(number(&entry(&report["policies"], &json!({ "policy": "best" }))["win"]), 5.0 / 6.0, 1e-9);
}

#[test]
fn findings_hold_for_twin_abilities_and_for_fights_that_are_seldom_won() {
    let sandbox = Sandbox::new();
    let findings = |second: &str, hp: u32| {
        sandbox.write("fight.toml", format!(
            "levels = []
            party = [{{ name = 'Orla', hp = 1, attack = 0, abilities = ['Fire', 'Ice'] }}]
            enemies = [{{ name = 'Newt', hp = {hp}, attack = 9, defense = 0 }}]
            abilities = [{{ name = 'Fire', target = 'foe', dice = '3d6' }}, {{ name = 'Ice', target = 'foe', dice = '{second}' }}]"
        ));
        answer(&sandbox, &format!("campaign report --scenario fight.toml {QUICK} enemies.Newt.hp"))["findings"].to_string()
    };
    let twins = findings("3d6", 10);
    assert!(twins.contains("no other ability: Fire and Ice") && !twins.contains("Never"), "{twins}");
    // Only 4 throws in 216 win.
    let hard = findings("1d4", 17);
    assert!(hard.contains("no other ability: Fire.") && !hard.contains("No ability is needed"), "{hard}");

    let certain = sandbox.run("campaign report --scenario classic --effort 0.001 --games 20 party.Krogg.hp");
    assert!(certain.stderr.contains("--luck"), "{}", certain.stderr);
}

#[test]
fn a_report_on_traveller_agrees_with_solve_and_simulate() {
    let sandbox = Sandbox::new();
    let report = answer(&sandbox, &format!("traveller report {QUICK}"));
    assert_near(number(&report["worth"][0]["difference"]), NO_POTION - TRAVELLER, 1e-9);
    let simulated = answer(&sandbox, "traveller simulate --games 4000");
    assert_eq!(list(&report["measures"])[..3], *list(&simulated["measures"]));
    assert_near(total(&report, "Turns"), number(&simulated["mean_length"]), 1e-9);
    assert_near(total(&report, "Ends the run"), 1.0, 1e-9);
}

#[test]
fn a_report_on_arena_adds_up() {
    let sandbox = Sandbox::new();
    let flags = "--players 2 --effort 0.005 --games 20 --policy best player.attack";
    let report = answer(&sandbox, &format!("arena report {flags}"));
    let scenario = answer(&sandbox, "arena scenario");
    assert_eq!(
        total(&report, "Rounds"),
        number(&answer(&sandbox, "arena solve --players 2")["fewest_rounds"])
    );
    assert_eq!(total(&report, "Reached"), 4.0);
    assert_eq!(total(&report, "Damage dealt"), total(&report, "Party abilities: damage"));
    let left = measure(&report, "Party's hp left", "last quarter of Boss");
    assert_eq!(left + total(&report, "Damage taken"), 2.0 * number(&scenario["player"]["hp"]));

    // A charge that multiplies by 1 is as good as none.
    let no_charge = answer(&sandbox, "arena solve --players 2 --set rules.charge=1");
    assert_eq!(entry(&report["worth"], &json!({ "key": "charge" }))["win"], no_charge["win"]);
}

fn with_and_without_a_potion() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("one.toml", "potions = 1");
    sandbox.write("none.toml", "potions = 0");
    sandbox
}

#[test]
fn compare_is_exact_where_both_are_solved() {
    let sandbox = with_and_without_a_potion();
    let compared = answer(&sandbox, "traveller compare one.toml none.toml --games 4000");
    assert_near(number(&compared["difference"]), NO_POTION - TRAVELLER, 1e-9);
    assert_eq!(compared["difference_low"], compared["difference_high"]);
    assert_eq!(compared["changes"], json!([{ "key": "potions", "from": 1, "to": 0 }]));
    assert_eq!(entry(&compared["moved"], &json!({ "label": "drunk" }))["to"], 0.0);

    let set_in_both = answer(&sandbox, "traveller compare one.toml none.toml --games 100 --set potions=2");
    assert_eq!([&set_in_both["difference"], &set_in_both["changes"]], [&json!(0.0), &json!([])]);
}

#[test]
fn paired_games_give_a_narrower_interval_than_two_samples() {
    let sandbox = with_and_without_a_potion();
    let sampled = "--max-states 1 --games 4000 --policy default";
    let compared = answer(&sandbox, &format!("traveller compare one.toml none.toml {sampled}"));
    let careful = number(&answer(&sandbox, "traveller solve --policy default")["win"]);
    assert_holds(&compared, "difference", NO_POTION - careful);
    let width =
        |it: &Value, name: &str| number(&it[format!("{name}_high")]) - number(&it[format!("{name}_low")]);
    assert!(width(&compared, "difference") < width(&compared["a"], "win"));

    sandbox.write("slight.toml", "potion_heal = 69.99");
    let text = sandbox.run(&format!("traveller compare one.toml slight.toml {sampled}")).ok();
    assert!(text.contains("within the noise"), "{text}");
}

#[test]
fn a_scenario_compared_with_itself_gives_exactly_nothing() {
    let line = "campaign compare expedition expedition --max-states 1 --games 40 --effort 0.002";
    let compared = answer(&Sandbox::new(), line);
    assert_eq!(compared["a"], compared["b"]);
    assert_eq!(["difference", "difference_low", "difference_high"].map(|it| number(&compared[it])), [0.0; 3]);
    assert_eq!(compared["moved"], json!([]));
}

#[test]
fn check_gives_every_file_a_line_and_fails_unless_all_are_inside() {
    let sandbox = with_and_without_a_potion();
    sandbox.write("broken.toml", "potons = 1");
    sandbox.run("traveller check one.toml none.toml --win 20%..40%").ok();
    let failed = sandbox.run("traveller check broken.toml none.toml missing.toml one.toml --win 30%..40%");
    failed.fails(1, &["3 scenarios did not pass"]);
    let starts: Vec<_> = failed.stdout.lines().skip(1).take(4).map(|line| line[..10].trim()).collect();
    assert_eq!(starts, ["error", "too hard", "error", "ok"]);
    assert!(failed.stdout.contains("did you mean `potions`?"), "{}", failed.stdout);

    let exact = answer(&sandbox, "traveller check --win 0..1 --length 17..18");
    assert_near(number(&exact["scenarios"][0]["mean_length"]), 17.48, 0.005);
    assert!(sandbox.run("traveller check --win 0..1 --length 20..35").stdout.contains("too short"));
    assert!(
        sandbox.run("traveller check --win 30%..40% --set rules.max_rounds=5").stdout.contains("max_rounds")
    );
    for range in ["40..60", "60%..40%", "40..60%", "50%"] {
        run(&format!("traveller check --win {range}")).fails(2, &["--win"]);
    }
}

#[test]
fn check_samples_until_it_can_tell() {
    let sampled = |ranges: &str| {
        let line = format!("traveller check --policy never-drink --max-states 1 --format json {ranges}");
        let run = run(&line);
        let report: Value = serde_json::from_str(&run.stdout).unwrap();
        assert_holds(&report["scenarios"][0], "win", NO_POTION);
        assert_eq!(run.status, Some((report["passed"] == false).into()));
        report["scenarios"][0].clone()
    };
    let [far, near] = ["--win 5%..50%", "--win 21%..26%"].map(sampled);
    assert_eq!([&far["verdict"], &near["verdict"]], ["inside"; 2]);
    assert!(number(&near["games"]) > 4.0 * number(&far["games"]), "{far} {near}");
    assert_eq!(sampled("--win 27%..60%")["verdict"], "outside");
    assert_eq!(sampled("--win 23.46%..60% --games 3000")["verdict"], "undecided");

    let exact = number(&run("traveller solve --policy never-drink --format json").json()["mean_length"]);
    let length = sampled(&format!("--win 0..1 --length {:.0}..{:.0}", exact - 2.0, exact + 2.0));
    assert_eq!(length["verdict"], "inside");
    assert_holds(&length, "mean_length", exact);
}

#[test]
fn a_folder_of_records_shows_where_players_lose_and_what_their_choices_cost() {
    let sandbox = Sandbox::with_fixtures();
    sandbox.write("tests/notes.txt", "not a record");
    // The moves are 2 for Blast and 3 for Spark.
    for (name, moves, rolls) in [
        ("a", "2\n2\n", "2,6"),
        ("b", "3\n2\n", "2,1"),
        ("c", "3\n2\n", "2,2"),
        ("d", "2\n", "1"),
        ("e", "2\nq\n", "5"),
    ] {
        let line =
            format!("campaign --scenario {TWO_THROWS} --play --rolls {rolls} --record tests/{name}.jsonl");
        sandbox.play(&line, moves).ok();
    }
    let reviewed = answer(&sandbox, "campaign review tests");
    let outcomes: Value = list(&reviewed["records"]).iter().map(|it| it["outcome"].clone()).collect();
    assert_eq!(outcomes, json!(["win", "loss", "loss", "loss", null]));
    assert_eq!(
        reviewed["lost_at"],
        json!([{ "place": "Rat", "losses": 2 }, { "place": "Newt", "losses": 1 }])
    );
    let sparks = entry(&reviewed["mistakes"], &json!({ "played": "Spark", "better": "Blast", "times": 2 }));
    assert_near(number(&sparks["choices"]), 2.0 * (1.0 / 4.0 - 5.0 / 12.0), 1e-9);

    sandbox.run(&format!("campaign --scenario {TWO_THROWS} --set party.Orla.hp=9 --record other.jsonl")).ok();
    assert_eq!(sandbox.run("campaign review tests").stderr, "");
    assert!(sandbox.run("campaign review tests other.jsonl").stderr.contains("not all of one scenario"));

    let with_a_stray = sandbox.run("campaign review tests/notes.txt tests/a.jsonl");
    with_a_stray.fails(1, &["1 record could not be reviewed"]);
    assert!(with_a_stray.stdout.contains("1 game: 1 won."), "{}", with_a_stray.stdout);
}

#[test]
fn every_lab_command_makes_a_page_in_which_names_stay_text() {
    const NAME: &str = "<script>alert(1)</script>";
    let sandbox = Sandbox::with_fixtures();
    let hostile = sandbox.read(TWO_THROWS).replace("Rat", NAME).replace("Blast", "\\\"><img src=x>");
    sandbox.write("<b>.toml", hostile);
    sandbox.run("campaign --scenario '<b>.toml' --rolls 2,1 --record game.jsonl").ok();
    let scenario = "--scenario '<b>.toml'";
    for (command, has_chart) in [
        (format!("simulate {scenario} --games 100"), true),
        (format!("solve {scenario}"), false),
        (format!("sweep {scenario} enemies.#2.hp=1..3"), true),
        (format!("sweep {scenario} enemies.#2.hp=1..3 enemies.#1.hp=1..2"), true),
        (format!("tune {scenario} --target 50% enemies.#2.hp"), false),
        (format!("report {scenario} --effort 0.002 --games 100"), true),
        (format!("compare {TWO_THROWS} '<b>.toml' --games 100"), true),
        ("check '<b>.toml' --win 0..1".into(), false),
        ("review game.jsonl".into(), true),
        ("review game.jsonl game.jsonl".into(), true),
    ] {
        let page = sandbox.run(&format!("campaign {command} --format html")).ok();
        assert!(page.starts_with("<!DOCTYPE html>") && page.contains("&lt;script&gt;"), "{command}");
        assert!(page.contains(&format!("campaign {}", command.split(' ').next().unwrap())), "{command}");
        assert!(!has_chart || page.contains("<svg"), "{command}");
        for markup in ["<script", "<img", "<b>", "://", "url(", "style="] {
            assert!(!page.contains(markup), "`{command}` has {markup}");
        }
    }
}

#[test]
fn a_comparison_in_which_no_game_finishes_claims_nothing() {
    let sandbox = Sandbox::copy_of("odds");
    sandbox.write("longer.toml", "base = \"very-long.toml\"\nluck.miss = 0.5");
    let line = "campaign compare very-long.toml longer.toml --max-states 1 --games 1 --policy default";
    let compared = answer(&sandbox, line);
    assert_eq!([&compared["a"]["win"], &compared["difference"], &compared["moved"]], [&Value::Null; 3]);
    let text = sandbox.run(line).ok();
    assert!(text.contains("Too few games finished to tell") && !text.contains("+0.0"), "{text}");
}

#[test]
fn a_check_is_exact_where_only_the_cap_makes_the_game_small() {
    // Three turns have few states, and the journey without a cap has too many.
    let line = "traveller check --set road=3 --set health=10000 --set rules.max_rounds=3 --max-states 500";
    let checked =
        &answer(&Sandbox::new(), &format!("{line} {QUICK} --win 0..1 --length 1..5"))["scenarios"][0];
    assert!(checked["policy"] == "best" && checked["exact"] == true, "{checked}");
    assert_eq!(checked["mean_length_low"], checked["mean_length_high"]);
    assert!(checked["mean_length"].as_f64().is_some_and(|rounds| (2.0..3.0).contains(&rounds)), "{checked}");
}

#[test]
fn many_times_the_wins_of_random_play_is_no_small_skill() {
    let line =
        format!("traveller report potions --set road=20 --set potions=2 --set prayer_die=10000 {QUICK}");
    let report = answer(&Sandbox::new(), &line);
    let win = |policy| number(&entry(&report["policies"], &json!({ "policy": policy }))["win"]);
    assert!(win("best") < 0.05 && win("best") > 2.0 * win("random"), "{}", report["policies"]);
    assert!(report["findings"][0].as_str().unwrap().starts_with("The chance to win is"), "{report}");
}

#[test]
fn losses_are_those_of_the_default_bot_unless_a_policy_is_named() {
    let player = |flags| {
        answer(&Sandbox::new(), &format!("traveller report potions {QUICK} {flags}"))["measures_policy"]
            .clone()
    };
    assert_eq!([player(""), player("--policy best")], ["careful", "best"]);
}

#[test]
fn a_small_sample_names_no_number_and_a_tie_puts_none_first() {
    let finding = |games| {
        let line = format!(
            "encounter report enemies.Leech.hp party.Squire.atk --scenario fixtures/marsh/marsh.toml \
             --policy default --games {games} --effort 0.005 --max-states 1"
        );
        let report = answer(&Sandbox::with_fixtures(), &line);
        report["findings"].as_array().unwrap().last().unwrap().to_string()
    };
    let (noisy, tied) = (finding(30), finding(120));
    assert!(noisy.contains("no small change to a number clearly moves"), "{noisy}");
    assert!(tied.contains("is among those that matter most"), "{tied}");
}
