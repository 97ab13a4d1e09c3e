//! The tutorial's game gets every command from its rules alone, and the odds are those of a plain calculation.

use crate::support::{Sandbox, run};
use serde_json::Value;

/// Compiled here so that its own test runs. With `test = true`, Cargo would not build the example's program.
#[path = "../../examples/pig.rs"]
#[expect(dead_code, reason = "its `main` is not called")]
mod example;

const SHORT: &str = "--set goal=30 --set turns=3";

/// The chance to win by backward induction, sharing nothing with the game or the solver.
/// `choose` gets the points at stake and the worth of rolling and of holding, and gives the worth of its pick.
fn chance(goal: usize, turns: usize, stake: usize, choose: impl Fn(usize, f64, f64) -> f64) -> f64 {
    // By the points still needed, and then by the points at stake.
    let mut later = vec![vec![0.0; goal]; goal + 1];
    for _ in 0..turns {
        let mut now = vec![vec![1.0; goal + 6]; goal + 1];
        for needed in 1..=goal {
            for stake in (0..needed).rev() {
                let roll = (later[needed][0] + now[needed][stake + 2..=stake + 6].iter().sum::<f64>()) / 6.0;
                now[needed][stake] = choose(stake, roll, later[needed - stake][0]);
            }
        }
        later = now;
    }
    later[goal][stake]
}

fn best(goal: usize, turns: usize) -> f64 {
    chance(goal, turns, 0, |_, roll, hold| roll.max(hold))
}

#[track_caller]
fn assert_exact(odds: &Value, expected: f64) {
    let win = odds["win"].as_f64().expect("a chance");
    assert!(odds["exact"] == true && (win - expected).abs() < 1e-12, "expected {expected}, got {odds}");
}

#[test]
fn solve_agrees_with_backward_induction() {
    assert_exact(&run("pig solve --format json").json(), best(100, 10));
    assert_exact(&run("pig solve --set goal=2 --set turns=2 --format json").json(), 35.0 / 36.0);
    for (goal, turns) in [(1, 1), (7, 1), (100, 1), (30, 3), (45, 12)] {
        let solved = run(&format!("pig solve --set goal={goal} --set turns={turns} --format json")).json();
        assert_exact(&solved, best(goal, turns));
    }
}

#[test]
fn solve_and_simulate_follow_each_policy() {
    let twenty = chance(30, 3, 0, |stake, roll, hold| if stake < 20 { roll } else { hold });
    let random = chance(30, 3, 0, |_, roll, hold| (roll + hold) / 2.0);
    for (policy, expected) in [("best", best(30, 3)), ("twenty", twenty), ("random", random)] {
        let flags = format!("{SHORT} --policy {policy} --format json");
        assert_exact(&run(&format!("pig solve {flags}")).json(), expected);
        let sampled = run(&format!("pig simulate --games 10000 {flags}")).json()["win"].as_f64().unwrap();
        let standard_error = (expected * (1.0 - expected) / 10_000.0).sqrt();
        assert!((sampled - expected).abs() < 4.0 * standard_error, "{policy}: {sampled}, not {expected}");
    }
}

#[test]
fn a_hint_gives_the_chance_of_each_move() {
    let events = Sandbox::new().play(&format!("pig {SHORT} --seed 1 --format json"), "1\nhint\n").events();
    let moves = &events.iter().find(|event| event["event"] == "hint").unwrap()["moves"];
    assert_eq!([&moves[0]["label"], &moves[1]["label"]], ["Roll", "Hold 4"]);
    assert_exact(&moves[0], chance(30, 3, 4, |_, roll, hold| roll.max(hold)));
    assert_exact(&moves[1], best(26, 2));
    assert_eq!([&moves[0]["advised"], &moves[1]["advised"]], [true, false]);
}

#[test]
fn a_sweep_solves_each_point() {
    let sweep = run("pig sweep goal=10..30:10 turns=1..3 --format json").json();
    let points = sweep["points"].as_array().unwrap();
    assert_eq!(points.len(), 9);
    for point in points {
        let value = |key| point["values"][key].as_u64().unwrap() as usize;
        assert_exact(point, best(value("goal"), value("turns")));
    }
}

#[test]
fn a_game_is_won_at_the_goal_and_lost_on_the_last_turn() {
    let won = Sandbox::new().play("pig --seed 1 --set goal=13", "1\n1\n2\n1\n").ok();
    assert!(won.contains("Turn 2 of 10: 7 of 13 points\n"), "{won}");
    assert!(won.ends_with("A 6: 6 at stake.\nYou win!\n"), "{won}");
    let lost = Sandbox::new().play("pig --seed 2 --set turns=1", "1\n1\n1\n1\n").ok();
    assert!(lost.ends_with("A 1: you lose 15.\nYou lose.\n"), "{lost}");
}

#[test]
fn a_record_replays_and_resumes_in_the_middle_of_a_turn() {
    let (sandbox, game) = (Sandbox::new(), "pig --seed 1 --set goal=13 --record");
    let whole = sandbox.play(&format!("{game} whole.jsonl"), "1\n1\n2\n1\n").ok();
    assert_eq!(sandbox.run("pig replay whole.jsonl").ok(), whole);

    sandbox.play(&format!("{game} parts.jsonl"), "1\nquit\n").ok();
    let resumed = sandbox.play("pig --resume parts.jsonl", "1\n2\n1\n").ok();
    assert!(resumed.contains("You: points 0/13, 4 at stake\n"), "{resumed}");
    assert_eq!(sandbox.read("parts.jsonl"), sandbox.read("whole.jsonl"));
}

#[test]
fn numbers_outside_their_limits_are_refused() {
    run("pig --set goal=0").fails(2, &["goal = 0", "from 1 to 1000"]);
    run("pig solve --set turns=101").fails(2, &["turns = 101", "from 1 to 100"]);
}
