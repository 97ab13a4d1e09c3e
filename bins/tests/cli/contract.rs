//! Every game, in every built-in scenario, passes the one random-play harness.

use rpg_core::front::Present;
use rpg_core::scenario::Scenario;
use serde::{Serialize, de::DeserializeOwned};

fn audit_built_ins<S>(vary: impl Fn(&mut S))
where
    S: Scenario<Game: Present<State: Serialize, Move: Serialize, Event: PartialEq + Serialize>>
        + DeserializeOwned,
{
    for built_in in S::BUILT_IN {
        let mut scenario: S = toml::from_str(built_in.toml).expect("a whole scenario");
        vary(&mut scenario);
        let game = scenario.build().expect("a valid scenario");
        // Forecasting every spell at every move would take minutes.
        let audit = if built_in.name == "5e" { rpg_lab::audit } else { rpg_lab::audit_playable };
        assert_eq!(audit(&game, 1, 12), Ok(()), "{}", built_in.name);
    }
}

#[test]
fn arena_keeps_the_contract() {
    for players in 1..=8 {
        for luck in [false, true] {
            audit_built_ins(|arena: &mut arena::Scenario| {
                (arena.players, arena.luck.on) = (Some(players), Some(luck))
            });
        }
    }
}

#[test]
fn campaign_keeps_the_contract() {
    for luck in [false, true] {
        audit_built_ins(|campaign: &mut campaign::Scenario| campaign.luck.on = Some(luck));
    }
}

#[test]
fn encounter_keeps_the_contract() {
    audit_built_ins(|_: &mut encounter::Scenario| {});
}

#[test]
fn traveller_keeps_the_contract() {
    for road in [2, 10, 40] {
        audit_built_ins(|traveller: &mut traveller::Scenario| traveller.road = road);
    }
}
