//! `improve`, the stand-in for best play, and verdicts that must not outrun their evidence.

use crate::support::{Sandbox, list, number, run};
use serde_json::Value;

const COMBO: &str = "--scenario fixtures/advice/combo4.toml";
/// Too few states to solve anything, and a short search.
const QUICK: &str = "--max-states 10 --effort 0.02 --games 400";

fn answer(line: &str) -> Value {
    Sandbox::with_fixtures().run(&format!("{line} --format json")).json()
}

#[test]
fn improve_finds_a_combination_and_its_scenario_plays_as_it_says() {
    let sandbox = Sandbox::with_fixtures();
    let line = format!("encounter improve {COMBO} --effort 0.1 --games 400 --format json");
    let improved = sandbox.run(&format!("{line} --threads 1 --save better.toml")).json();
    assert!(
        number(&improved["before"]["win"]) < 0.4 && number(&improved["after"]["win"]) > 0.85,
        "{improved}"
    );
    for ability in ["Focus", "Nova"] {
        let edit = list(&improved["edits"])
            .iter()
            .find(|it| it["text"].as_str().unwrap().contains(ability))
            .unwrap();
        assert!(edit["who"] == "Mage" && number(&edit["difference_low"]) > 0.3, "{edit}");
    }
    assert_eq!(sandbox.run(&format!("{line} --threads 2")).json(), improved);

    assert_eq!(sandbox.read("better.toml"), improved["scenario"]);
    let played = sandbox.run("encounter simulate --scenario better.toml --games 400 --format json").json();
    assert_eq!(played["win"], improved["after"]["win"]);
    sandbox.run(&format!("{line} --save better.toml")).fails(1, &["--save never overwrites"]);
}

#[test]
fn improve_saves_an_ability_for_the_fight_that_needs_it() {
    let improved =
        answer("encounter improve --scenario fixtures/advice/two-fights.toml --effort 0.03 --games 400");
    assert!(number(&improved["after"]["win"]) > 0.6 && list(&improved["edits"]).len() <= 2, "{improved}");
    // Each fight has one foe, so a way to pick among them would be noise.
    assert!(!improved["edits"].to_string().contains("pick"), "{improved}");
}

#[test]
fn improve_leaves_tactics_alone_that_cannot_be_bettered() {
    let flags = "--set \"party.Ada.tactics=[{use='Nuke'}]\" --games 100";
    let improved = answer(&format!("encounter improve --scenario fixtures/advice/unlisted.toml {flags}"));
    assert_eq!((list(&improved["edits"]).len(), &improved["after"]), (0, &improved["before"]));
    run("traveller improve").fails(2, &["improve"]);
}

#[test]
fn a_stopped_search_still_measures_the_best_so_far() {
    use rpg_core::scenario::Scenario as _;
    let scenario: encounter::Scenario =
        toml::from_str(&crate::support::fixture_text("advice/unlisted.toml")).unwrap();
    let (game, looks) = (rpg_lab::AnyGame::new(scenario.build().unwrap()), std::cell::Cell::new(0));
    let should_stop = || looks.replace(looks.get() + 1) == 3;
    let stopped =
        rpg_lab::improve(&game, rpg_lab::Effort::default().with_games(50), &|_| {}, &should_stop).unwrap();
    assert_eq!((stopped.is_cut_short, looks.get(), stopped.after.win.games()), (true, 4, Some(50)));
}

#[test]
fn a_slow_combination_is_played_by_the_stand_in_and_never_condemned() {
    let report = answer(&format!("encounter report {COMBO} {QUICK} enemies.Orc.hp"));
    assert!(list(&report["policies"]).iter().any(|it| number(&it["win"]) > 0.85), "{report}");
    for ability in list(&report["worth"]).iter().filter(|it| it["key"] != "Strike") {
        assert!(ability["never_worth_using"] == false && ability["no_use_found"] == false, "{ability}");
        assert!(number(&ability["difference_high"]) < 0.0, "{ability}");
    }
    let checked = Sandbox::with_fixtures().run(&format!("encounter check {COMBO} {QUICK} --win 20%..40%"));
    assert!(checked.status == Some(1) && checked.stdout.contains("too easy"), "{checked:?}");
}

#[test]
fn an_ability_that_a_bot_leaves_unused_gets_no_verdict() {
    let unlisted = "encounter report --scenario fixtures/advice/unlisted.toml --effort 0.02";
    let verdicts = |policy| {
        let report = answer(&format!("{unlisted} --policy {policy}"));
        let nuke = list(&report["worth"]).iter().find(|it| it["key"] == "Nuke").unwrap().clone();
        ["never_worth_using", "no_use_found", "wins_alone"].map(|verdict| nuke[verdict] == true)
    };
    assert_eq!([verdicts("tactics"), verdicts("best")], [[false; 3], [false, false, true]]);
}

#[test]
fn a_report_opens_with_what_to_do_and_prints_each_line_once() {
    let text = Sandbox::with_fixtures()
        .run("encounter report --scenario fixtures/advice/unlisted.toml --effort 0.02")
        .ok();
    let lines = Vec::from_iter(text.lines());
    assert!(
        lines[0].starts_with("With the tactics bot") && lines[2] == "What to do" && lines[3].contains("Ada"),
        "{text}"
    );
    assert_eq!(
        [lines[0], "What to do", "Findings"].map(|line| lines.iter().filter(|it| **it == line).count()),
        [1; 3]
    );
    assert!(!text.contains("of the losses come"), "{text}");
}

#[test]
fn a_report_leaves_out_a_number_that_is_a_switch() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "duel.toml",
        r#"
        values = { fair = 1, blow = 1 }
        abilities = [{ name = "Hit", target = "foe", do = "if !fair || d2 == 2 { b.hp -= blow }" }]
        party = [{ name = "Ada", hp = 2, abilities = ["Hit"] }]
        enemies = [{ name = "Rat", hp = 2, abilities = ["Hit"] }]
        "#,
    );
    let report = sandbox.run("encounter report --scenario duel.toml --effort 0.01 --format json").json();
    let is_moved = |key| list(&report["sensitivity"]).iter().any(|it| it["key"] == key);
    assert_eq!([is_moved("values.fair"), is_moved("values.blow")], [false, true]);
}

#[test]
fn tune_takes_finer_steps_where_a_chance_jumps_past_the_target() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "lock.toml",
        r#"
        rules = { max_rounds = 100 }
        values = { luck = 0.05 }
        abilities = [{ name = "Pick", target = "foe", do = "if chance(luck) { b.hp = 0 }" }]
        party = [{ name = "Ada", hp = 1, abilities = ["Pick"] }]
        enemies = [{ name = "Lock", hp = 1, abilities = [] }]
        "#,
    );
    // 1 - (1 - p)^100 is 63% at 0.01, 50.5% at 0.007 and 45% at 0.006.
    let tuned = sandbox.run("encounter tune --scenario lock.toml --target 50% --format json").json();
    assert_eq!(
        (&tuned["changes"][0]["key"], number(&tuned["changes"][0]["to"])),
        (&"values.luck".into(), 0.006)
    );
    assert!(list(&tuned["changes"]).iter().all(|it| number(&it["closest"]) < 1e6), "{tuned}");
}

#[test]
#[ignore = "too slow without optimisation"]
fn first_hints_are_ranked_and_played_on_by_a_strong_player() {
    for game in ["encounter", "campaign --scenario expedition --luck --play"] {
        let events = Sandbox::new().play(&format!("{game} --seed 1 --format json"), "hint\n").events();
        let moves = list(&events.iter().find(|it| it["event"] == "hint").unwrap()["moves"]).to_vec();
        let wins = Vec::from_iter(moves.iter().map(|it| number(&it["win"])));
        assert!(
            moves[0]["advised"] == true && wins[0] > 0.93 && wins.is_sorted_by(|a, b| a >= b),
            "{game}: {wins:?}"
        );
    }
}

const TWO_BLOWS: &str = "
    abilities = [{ name = 'Tap', target = 'foe', do = 'damage(b, chance(0.5))' }, { name = 'Slam', target = 'foe', do = 'damage(b, 1)' }]
    party = [{ name = 'Ada', hp = 7, abilities = ['Tap', 'Slam'] }, { name = 'Bo', hp = 2, abilities = [] }]
    enemies = [{ name = 'Dragon', hp = 1, abilities = [] }]
    fights = [{ name = 'Lair', enemies = ['Dragon'] }]
    rules.max_rounds = 1";

#[test]
fn a_bots_worse_move_is_not_called_advised() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "blows.toml",
        TWO_BLOWS.replace("damage(b, chance(0.5))", "if chance(0.5) { kill(b) } else { lose_fight }"),
    );
    let solved = sandbox.run("encounter solve --scenario blows.toml --policy tactics").ok();
    assert!(solved.contains("50.0000%  the bot's move") && !solved.contains("advised"), "{solved}");
}

#[test]
fn what_is_left_counts_after_a_won_fight_that_ends_the_run_as_lost() {
    let sandbox = Sandbox::new();
    let text =
        TWO_BLOWS.replace("['Dragon'] }", "['Dragon'], after = 'lose_fight' }").replace("chance(0.5)", "1");
    sandbox.write("blows.toml", text);
    let games = sandbox.run("encounter simulate --scenario blows.toml --games 4").ok();
    let rows = Vec::from_iter(games.lines().map(|line| Vec::from_iter(line.split_whitespace().take(2))));
    assert!(rows.contains(&vec!["Lair", "9.00"]) && rows.contains(&vec!["Ada", "7.00"]), "{games}");
}

#[test]
fn a_patch_with_a_misspelt_name_gets_a_note() {
    let sandbox = Sandbox::new();
    sandbox.write("blows.toml", TWO_BLOWS);
    sandbox.write("mine.toml", "base = 'blows.toml'\nenemies.Dargon.hp = 500\nfights.Liar.repeat = 2");
    sandbox
        .run("encounter simulate --scenario mine.toml --games 1")
        .fails(0, &["did you mean `Dragon`?", "did you mean `Lair`?"]);
}

#[test]
fn best_play_does_not_dawdle_where_that_costs_no_win() {
    // With misses play goes round in circles, and without them it does not.
    for tap in ["damage(b, chance(0.5))", "damage(b, 1)"] {
        let sandbox = Sandbox::new();
        let text = TWO_BLOWS
            .replace("damage(b, 1)", "if chance(0.9) { kill(b) }")
            .replace("damage(b, chance(0.5))", tap);
        sandbox.write(
            "blows.toml",
            text.replace("hp = 1,", "hp = 5,").replace("max_rounds = 1", "max_rounds = 1000"),
        );
        let solved = sandbox.run("encounter solve --scenario blows.toml --format json").json();
        assert!((number(&solved["mean_length"]) - 1.0 / 0.9).abs() < 1e-9, "{solved}");
    }
}

#[test]
fn skill_matters_where_only_the_listed_tactics_do_badly() {
    let sandbox = Sandbox::new();
    let text =
        TWO_BLOWS.replace("damage(b, chance(0.5))", "return").replace("max_rounds = 1", "max_rounds = 9");
    sandbox.write("blows.toml", text);
    assert!(
        sandbox
            .run("encounter report --scenario blows.toml --effort 0.02 --games 50")
            .ok()
            .contains("Skill matters.")
    );
}

#[test]
fn improve_finds_a_set_up_that_is_a_flag_of_either_fighter() {
    for who in ["a", "b"] {
        let sandbox = Sandbox::new();
        let text = "stats.oiled = 0
            abilities = [
              { name = 'Jab', target = 'foe', do = 'if d2 == 2 { b.hp -= 2 }' },
              { name = 'Oil', target = 'foe', do = 'WHO.oiled = 1' },
              { name = 'Torch', target = 'foe', do = 'if WHO.oiled && d10 > 1 { b.hp -= 20 }' },
            ]
            party = [{ name = 'Ada', hp = 6, abilities = ['Jab', 'Oil', 'Torch'], tactics = [{ use = 'Jab' }] }]
            enemies = [{ name = 'Troll', hp = 8, abilities = ['Jab'] }]";
        sandbox.write("oil.toml", text.replace("WHO", who));
        let improved = sandbox
            .run("encounter improve --scenario oil.toml --effort 0.1 --games 400 --format json")
            .json();
        assert!(number(&improved["after"]["win"]) > 0.95, "{who}: {improved}");
    }
}

#[test]
fn the_level_that_a_fight_needs_is_the_same_from_above() {
    let levels = |start| {
        let tuned = answer(&format!(
            "encounter tune level --target 80% --each-fight --policy tactics --scenario fixtures/advice/two-fights.toml --level {start}"
        ));
        Vec::from_iter(list(&tuned["fights"]).iter().map(|fight| number(&fight["changes"][0]["to"])))
    };
    assert_eq!([levels(1), levels(6)], [[2.0, 3.0]; 2]);
}

/// Best play gambles and nearly always falls. The bot never does, and never wins. Neither depends on the door's hp.
#[test]
fn tune_does_not_take_a_change_of_player_for_a_change_of_the_game() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "door.toml",
        "rules.max_rounds = 50
        abilities = [
          { name = 'Chip', target = 'foe', do = 'if chance(0.5) && b.hp > 1 { b.hp -= 1 }' },
          { name = 'Pick', target = 'foe', do = 'if a.tries < 2 { a.tries += 1 } else if chance(0.0001) { kill(b) } else { kill(a) }' },
        ]
        stats.tries = 0
        party = [{ name = 'Ada', hp = 1, abilities = ['Chip', 'Pick'] }]
        enemies = [{ name = 'Door', hp = 2, abilities = [] }]",
    );
    let line = "encounter tune --scenario door.toml --outcome any_fall --target 30% enemies.Door.hp";
    let tuned = sandbox.run(&format!("{line} --max-states 40 --effort 0.01 --games 40 --format json")).json();
    assert!(tuned["exact"] == true && tuned["changes"][0]["to"].is_null(), "{tuned}");
}
