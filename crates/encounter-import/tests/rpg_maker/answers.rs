//! What the real engines gave for the troops of the three sample projects.

use crate::support::{Project, fixture};
use rpg_core::scenario::Scenario as _;
use rpg_lab::{Policy, SimulateOptions};
use serde_json::Value;

/// In standard errors of the difference.
const LIMIT: f64 = 4.0;

fn hold_to_answers(project: &str, games: u64) {
    let rows: Vec<Value> = serde_json::from_slice(&std::fs::read(fixture("answers.json")).unwrap()).unwrap();
    let rows = Vec::from_iter(rows.iter().filter(|row| row["project"] == project));
    let (whole, mut faults) = (Project::of_fixture(project).scenario("values.attack_worth = 0"), Vec::new());
    for row in &rows {
        let (mut scenario, number) = (whole.clone(), |key| row[key].as_f64().unwrap());
        scenario.choose_fights(&[format!("#{}", row["troop"])]).unwrap();
        scenario
            .choose_members(&Vec::from_iter(
                row["party"].as_array().unwrap().iter().map(|id| format!("#{id}")),
            ))
            .unwrap();
        scenario.set_level(number("level") as u32).unwrap();
        let options = SimulateOptions::default().with_games(games).with_policy(Policy::Bot("tactics"));
        let found = rpg_lab::simulate(&scenario.build().unwrap(), &options, |_| {}).unwrap();
        let both = (1.0 + games as f64 / number("battles")).sqrt();
        let (win, turns) = (found.wins.count() as f64 / games as f64, found.metrics[1]);
        let is_win_off = (win - number("win")).abs() > LIMIT * both * 0.5 / (games as f64).sqrt();
        let are_turns_off = (turns.value() - number("turns")).abs()
            > LIMIT * both * (turns.high() - turns.low()) / 3.92 + 1e-9;
        if is_win_off || (are_turns_off && project != "time-mz") {
            faults.push(format!("{row}: {win} in {} turns", turns.value()));
        }
    }
    assert!(rows.len() >= 4 && faults.is_empty(), "{faults:#?}");
}

#[test]
fn the_rules_of_mv() {
    hold_to_answers("rules-mv", 200);
}

#[test]
fn the_rules_of_mz() {
    hold_to_answers("rules-mz", 200);
}

#[test]
fn time_progress() {
    hold_to_answers("time-mz", 1_000);
}
