//! The reference games.

use crate::support::{Sandbox, fixture_text, run, words};
use serde_json::json;

fn reference(name: &str) -> String {
    fixture_text(&format!("transcripts/{name}"))
}

#[test]
fn arena_plays_its_reference_games() {
    for game in 1..=3 {
        let played = Sandbox::new().play("arena", reference(&format!("arena-{game}.in"))).ok();
        assert_eq!(played, reference(&format!("arena-{game}.out")));
    }
}

#[test]
fn traveller_plays_its_reference_game() {
    let line = format!("traveller --rolls {}", reference("traveller.rolls").trim());
    assert_eq!(Sandbox::new().play(&line, reference("traveller.in")).ok(), reference("traveller.out"));
}

#[test]
fn the_standard_campaign_is_won_in_round_28() {
    let played = run("campaign --verbose").ok();
    assert!(words(&played).starts_with(&words(&reference("campaign-first-round.out"))));
    assert_eq!(played.matches("Round ").count(), 28);
    assert!(played.ends_with("The enemies are dead. You are victorious!\n"));

    let end = run("campaign --format json").json();
    assert_eq!((&end["event"], &end["outcome"], &end["rounds"]), (&json!("end"), &json!("win"), &json!(28)));
    let fighters = end["fighters"].as_array().unwrap();
    let hp: Vec<_> = fighters.iter().map(|fighter| fighter["hp"].as_u64().unwrap()).collect();
    assert_eq!(hp, [100, 5, 150, 0, 0, 0, 0, 0, 0, 0, 0]);
    assert_eq!(
        (&fighters[2]["name"], &fighters[2]["xp"], &fighters[2]["level"]),
        (&json!("Geoffrey"), &json!(3100), &json!(6))
    );
}

#[test]
fn the_classic_campaign_is_lost_in_round_59() {
    let played = run("campaign --scenario classic --verbose").ok();
    assert!(words(&played).ends_with(&words(&reference("campaign-classic-last-round.out"))));
}

#[test]
fn a_seed_fixes_the_battle_and_turns_luck_on() {
    let [first, again, other] =
        [42, 42, 43].map(|seed| run(&format!("campaign --verbose --seed {seed}")).ok());
    assert_eq!(first, again);
    assert!(first.lines().skip(1).ne(other.lines().skip(1)));
    let banner = "Luck is on, with seed 42: 5% of attacks miss, 10% are critical hits (x1.5).";
    assert_eq!(first.lines().next(), Some(banner));
    assert_eq!(run("arena --seed 42").ok().lines().next(), Some(banner));
}

#[test]
fn luck_follows_the_flag_then_the_scenario_then_the_seed() {
    for (flags, lucky) in [
        ("", false),
        ("--luck", true),
        ("--seed 1 --no-luck", false),
        ("--seed 1 --set luck.on=false", false),
        ("--set luck.on=true", true),
        ("--set luck.on=true --no-luck", false),
        ("--set luck.on=false --luck", true),
    ] {
        assert_eq!(run(&format!("campaign {flags}")).ok().starts_with("Luck is on"), lucky, "{flags}");
    }
    assert!(run("campaign scenario --seed 1 --format json").json()["luck"]["on"].is_null());
}

#[test]
fn every_game_is_a_draw_when_its_rounds_run_out() {
    for (line, typed) in [("arena --names A,B", "3\n"), ("campaign", ""), ("traveller --rolls 5,5,5", "r\n")]
    {
        let played = Sandbox::new().play(&format!("{line} --set rules.max_rounds=2"), typed.repeat(9)).ok();
        assert!(played.ends_with("No result after 2 rounds. It is a draw.\n"), "{played}");
    }
}

#[test]
fn a_campaign_that_cannot_change_is_a_draw_at_once() {
    let line = "campaign --set 'enemies.Spider 1.defense=100'";
    assert!(run(line).ok().ends_with("This round changed nothing, so no later round can. It is a draw.\n"));
    let end = run(&format!("{line} --format json")).json();
    assert_eq!((&end["outcome"], &end["rounds"]), (&json!("draw"), &json!(1)));
}

#[test]
fn the_duel_example_prints_its_reference() {
    assert_eq!(run("duel").ok(), reference("duel.out"));
}

#[test]
fn a_drawn_seed_is_named_so_that_the_game_can_be_repeated() {
    let line = "campaign --scenario expedition --no-luck --verbose";
    let first = run(line);
    let seed = words(&first.stderr)[2];
    let again = run(&format!("{line} --seed {seed}"));
    assert_eq!((&again.stdout, &*again.stderr), (&first.stdout, ""));
    assert_eq!(run("campaign").stderr, "");
}
