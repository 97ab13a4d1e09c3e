//! Joins the four games to the page.

use encounter_import::{fifth_edition, rpg_maker};
use rpg_core::scenario::{Scenario as _, ScenarioError};
use rpg_web::{Engine, Game, ImportError, Importers, Monsters, Upload};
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
    .builder()
    .importers(Importers { project: read_project, choose_fight, monsters: read_monsters });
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

fn read_project(files: &[Upload]) -> Result<String, ImportError> {
    let is_zip = |file: &Upload| file.name().to_lowercase().ends_with(".zip");
    if let [zip] = files
        && is_zip(zip)
    {
        return Ok(rpg_maker::import_zip(&mut zip.reader())?);
    }
    let names = Vec::from_iter(files.iter().map(|file| file.name().to_owned()));
    Ok(rpg_maker::import(&names, &mut |name| {
        let file = files.iter().find(|file| file.name() == name).ok_or(std::io::ErrorKind::NotFound)?;
        file.bytes(rpg_maker::MAX_FILE_BYTES)
    })?)
}

fn choose_fight(scenario: &mut encounter::Scenario, fight: &str, level: u32) -> Result<(), ScenarioError> {
    scenario.choose_fights(&[fight])?;
    scenario.set_level(level)
}

fn read_monsters(pasted: &str) -> Result<Monsters, ImportError> {
    let mut import = fifth_edition::Import::default();
    import.read("the text", pasted.as_bytes())?;
    Ok(Monsters { patches: import.patches(), unread: import.unread().map(ToString::to_string).collect() })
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
