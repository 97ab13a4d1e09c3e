//! Scenarios from snippets, and a driver that plays as a front end does.

use campaign::{Campaign, Event, Move, Scenario, State};
use rpg_core::front::{Present, Scene, Study, Text};
use rpg_core::scenario::Scenario as _;
use rpg_core::{Chance, Ending, Game, Ignore, Match, SeededDice, Step};
use toml::{Table, Value};

/// The standard scenario with these keys changed, as a file would change them.
pub(crate) fn try_scenario(changes: &str) -> Result<Scenario, toml::de::Error> {
    let mut merged = Table::try_from(Scenario::default()).expect("a scenario is a table");
    for (key, value) in changes.parse::<Table>()? {
        match (merged.get_mut(&key), value) {
            (Some(Value::Table(old)), Value::Table(new)) => old.extend(new),
            (_, value) => drop(merged.insert(key, value)),
        }
    }
    merged.try_into()
}

pub(crate) fn scenario(changes: &str) -> Scenario {
    try_scenario(changes).expect("the snippet is a scenario")
}

pub(crate) fn game(changes: &str) -> Campaign {
    scenario(changes).build().expect("the scenario is sound")
}

pub(crate) fn built_in(name: &str) -> Campaign {
    Scenario::built_in(name).expect("it is built in").build().expect("it is sound")
}

pub(crate) fn start(game: &Campaign) -> State {
    game.start(&mut SeededDice::new(0), &mut Ignore)
}

pub(crate) fn moves(game: &Campaign, state: &State) -> Vec<Move> {
    let mut moves = Vec::new();
    game.moves(state, &mut moves);
    moves
}

pub(crate) struct Played {
    pub(crate) text: String,
    pub(crate) events: Vec<Event>,
    pub(crate) ending: Ending,
    pub(crate) rounds: u32,
    pub(crate) state: State,
}

/// Plays to the end with the default bot.
pub(crate) fn play(game: &Campaign, dice: &mut impl Chance, verbose: bool) -> Played {
    let bot = game.bots()[0];
    let mut battle = Match::new(start(game), 0);
    let (mut text, mut events) = (Text::default(), Vec::new());
    let ending = loop {
        if let Some(ending) = battle.ending(game) {
            break ending;
        }
        let round = battle.rounds_done() + 1;
        if battle.rounds() < round {
            game.open_round(&Scene::new(battle.state(), round, verbose), &mut text);
        }
        let (legal, seen) = (moves(game, battle.state()), events.len());
        let choice = legal[bot.pick(game, battle.state(), &legal)];
        let step = battle.play(game, &choice, dice, &mut events).expect("a listed move is legal");
        let scene = Scene::new(battle.state(), round, verbose);
        events[seen..].iter().for_each(|event| game.describe(event, &scene, &mut text));
        if step == Step::RoundOver {
            game.close_round(&scene, &mut text);
        }
    };
    game.conclude(ending, &Scene::new(battle.state(), battle.rounds(), verbose), &mut text);
    Played { text: text.to_string(), events, ending, rounds: battle.rounds(), state: battle.state().clone() }
}

pub(crate) fn fixture(path: &str) -> String {
    std::fs::read_to_string(format!("{}/../../fixtures/{path}", env!("CARGO_MANIFEST_DIR")))
        .expect("it exists")
}
