//! Joins the four games to the page.

use rpg_core::scenario::Scenario as _;
use rpg_web::{Engine, Game};
use std::cell::RefCell;
use wasm_bindgen::prelude::wasm_bindgen;

thread_local! {
    static ENGINE: RefCell<Engine> = RefCell::new(games());
}

fn games() -> Engine {
    let encounter = Game::<encounter::Scenario>::new(
        "encounter",
        "Battles whose stats, formulas and tactics are your own",
    )
    .sheets(encounter::SHEETS)
    .builder();
    let campaign = Game::<campaign::Scenario>::new("campaign", "A party levels up through a line of enemies")
        .sheets(campaign::SHEETS)
        .luck(|scenario| &mut scenario.luck);
    let arena = Game::<arena::Scenario>::new("arena", "One to eight players against a boss and its minions")
        .luck(|scenario| &mut scenario.luck)
        .questions(seat_unnamed_players, |scenario| (scenario.players, scenario.names) = (None, Vec::new()));
    let traveller =
        Game::<traveller::Scenario>::new("traveller", "A dice journey to the end of the road").stored();
    Engine::default().with(encounter).with(campaign).with(arena).with(traveller)
}

/// Seats as many as the lab does when a scenario does not say.
fn seat_unnamed_players(scenario: &mut arena::Scenario) {
    if scenario.names.is_empty() {
        scenario.players.get_or_insert(3);
    }
    while scenario.question().is_some() && scenario.answer("").is_ok() {}
}

/// Answers the worker's request.
#[wasm_bindgen]
pub fn serve() {
    ENGINE.with_borrow_mut(rpg_web::serve);
}
