//! The traveller library, as its users see it.

mod forms;
mod odds;
mod rules;
mod store;
mod wording;

use proptest::test_runner::{Config, RngSeed};
use rpg_core::scenario::Scenario as _;
use rpg_core::{Amount, Game, Ignore, SeededDice};
use std::path::{Path, PathBuf};
use traveller::{Scenario, State, Traveller};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures").join(name)
}

fn standard() -> Traveller {
    Scenario::default().build().expect("valid rules")
}

fn start(game: &Traveller) -> State {
    game.start(&mut SeededDice::new(0), &mut Ignore)
}

/// Any state, read from its stored form.
fn state(position: u32, multiplier: u32, health: impl Into<Amount>, potions: u32) -> State {
    let stored = serde_json::json!({
        "position": position, "multiplier": multiplier, "health": health.into(), "potions": potions,
    });
    serde_json::from_value(stored).expect("a state")
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
