//! Whole scenarios in the manner of a rule book, and the manual's recipes.

use crate::support::{Table, fixture, game, try_game};
use encounter::Scenario;
use rpg_core::scenario::Scenario as _;

/// The blow is (2 x 12 / 5 + 2) x power x 20 / defense / 50 + 2. Thorn Lash: 9.4 against 22, so 9, and twice that against water.
/// Spout: 6.08, and 9 of its own type, which is twice as much against fire.
#[test]
fn a_monster_battle_has_priority_types_and_a_bonus_for_ones_own() {
    const MISSES: u32 = 1_000_000;
    let mut table =
        Table::new(&fixture("monsters.toml"), &[1, 1, 1, MISSES, 1, MISSES, 1, 1, 1, MISSES, MISSES]);
    let told = table.choose("Emberfox: Thorn Lash on Brookling");
    assert_eq!(
        [&told[3], &told[6]],
        ["Emberfox takes 18 damage (20 hp left).", "Brookling takes 18 damage (18 hp left)."]
    );
    assert_eq!(
        table.choose("Emberfox: Quick Nip on Brookling")[1..3],
        ["Emberfox uses Quick Nip on Brookling.", "Brookling takes 6 damage (12 hp left)."]
    );
}

/// The same evening in the language of format 1, with a fake hit point and reactions inside attacks, wins 62%.
#[test]
fn the_tabletop_party_beats_its_dragon_about_as_often_as_it_did_with_work_arounds() {
    let mut scenario: Scenario = toml::from_str(&fixture("tabletop.toml")).unwrap();
    scenario.choose_fights(&["Dragon"]).unwrap();
    let options = rpg_lab::SimulateOptions::default().with_games(600);
    let share = rpg_lab::simulate(&scenario.build().unwrap(), &options, |_| {}).unwrap().wins.value();
    assert!((0.56..0.68).contains(&share), "{share}");
}

#[test]
fn both_keep_the_contract() {
    for name in ["monsters.toml", "tabletop.toml"] {
        assert_eq!(rpg_lab::audit(&game(&fixture(name)), 1, 2), Ok(()), "{name}");
    }
}

#[test]
fn every_recipe_of_the_manual_loads() {
    let page =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/encounter-recipes.md"))
            .unwrap();
    let recipes: Vec<_> =
        page.split("```toml").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(recipes.len() > 10);
    for recipe in recipes {
        let built = try_game(&format!("party = [{{ name = 'Ada', hp = 9 }}]\n{recipe}"));
        assert!(built.is_ok(), "{recipe}\n{}", built.unwrap_err());
    }
}
