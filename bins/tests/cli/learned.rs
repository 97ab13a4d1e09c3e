//! The learned player through the lab's API, on the real games.

use crate::support::fixture_text;
use rpg_core::scenario::{Limit, Scenario as _};
use rpg_core::{Game, Ignore, Match, SeededDice};
use rpg_lab::{AnyGame, Effort, Error, Evaluator, Policy, Tunable, tune};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

fn battle(fixture: &str) -> campaign::Campaign {
    let mut scenario = toml::Table::try_from(campaign::Scenario::default()).expect("a table");
    scenario.extend(fixture_text(fixture).parse::<toml::Table>().expect("TOML"));
    scenario["luck"] = toml::Value::try_from(rpg_core::Luck::default()).expect("a table");
    scenario.try_into::<campaign::Scenario>().expect("a scenario").build().expect("a battle")
}

fn little_effort() -> Effort {
    let mut effort = Effort::default().with_games(60).with_state_limit(0);
    effort.multiplier = 0.005;
    effort
}

#[test]
fn a_hint_stops_the_first_time_that_it_is_told_to() {
    let game = battle("odds/dragon-won.toml");
    let position = Match::new(game.start(&mut SeededDice::new(0), &mut Ignore), 0);
    let asked = AtomicU32::new(0);
    let evaluator = Evaluator::new(&game, Policy::Best, Effort::default().for_hints()).unwrap();
    let hint = evaluator.move_odds(&position.into(), &|| asked.fetch_add(1, Relaxed) == 2);
    assert_eq!((hint, asked.into_inner()), (Err(Error::Interrupted), 3));
}

#[test]
fn tune_names_the_values_whose_games_do_not_finish() {
    let build = |_, health: f64| {
        let mut scenario = toml::Table::try_from(traveller::Scenario::default()).ok()?;
        scenario.insert("health".into(), health.into());
        scenario.insert("faces".into(), vec!["damage 10"].into());
        scenario.try_into::<traveller::Scenario>().ok()?.build().ok().map(AnyGame::new)
    };
    let mut effort = little_effort();
    effort.max_plays = Some(5_000);
    let (game, stats) = (build(0, 100.0).unwrap(), [Tunable::new(100.0, Limit::HP)]);
    let change = tune(
        &rpg_lab::Evaluator::new(game, Policy::Default, effort).unwrap(),
        &stats,
        &build,
        0.5,
        &|_| {},
        &|_| {},
    )
    .unwrap()
    .changes
    .remove(0);
    assert!(!change.reaches && !change.exhaustive);
    assert_eq!(change.unfinished.last(), Some(&1e6));
}
