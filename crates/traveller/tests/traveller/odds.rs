//! The rules against figures from a separate model of the game.

use crate::standard;
use rpg_core::scenario::Scenario as _;
use rpg_lab::{Policy, SimulateOptions, SolveOptions, audit, simulate, solve};
use traveller::Scenario;

#[test]
fn the_chances_to_win_are_the_known_ones() {
    for (policy, known) in
        [("best", 0.369281857396), ("careful", 0.369281857396), ("never-drink", 0.234585030558)]
    {
        let mut options = SolveOptions::default();
        options.policy = Policy::named(&standard(), policy).unwrap();
        let win = solve(&standard(), &options, |_| {}).unwrap().win.value();
        assert!((win - known).abs() < 1e-11, "{policy}: {win}");
    }
}

#[test]
fn a_simulation_finds_the_known_length_and_accounts_for_every_win() {
    let options = SimulateOptions::default().with_games(20_000).with_seed(1);
    let found = simulate(&standard(), &options, |_| {}).unwrap();
    assert!((found.lengths.mean() - 17.48).abs() < 0.2, "{}", found.lengths.mean());
    let ways = found.measures.iter().filter(|measured| measured.measure.group == "Wins");
    assert!((ways.map(|way| way.reading.value()).sum::<f64>() - 1.0).abs() < 1e-12);
}

#[test]
fn the_built_in_scenarios_keep_the_contract() {
    for built_in in Scenario::BUILT_IN {
        audit(&Scenario::built_in(built_in.name).unwrap().build().unwrap(), 1, 100).unwrap();
    }
}
