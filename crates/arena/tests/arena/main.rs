//! The arena library, as its users see it.

mod rules;
mod scenario;
mod search;
mod wording;

use arena::{Arena, Event, Move, Scenario, State};
use rpg_core::scenario::Scenario as _;
use rpg_core::{Game, Ignore, ScriptedDice};

/// The standard scenario for this many players, with a change.
fn scenario(players: u32, change: impl FnOnce(&mut Scenario)) -> Scenario {
    let mut scenario = Scenario::default();
    scenario.players = Some(players);
    change(&mut scenario);
    scenario
}

fn game(players: u32, change: impl FnOnce(&mut Scenario)) -> Arena {
    scenario(players, change).build().expect("valid rules")
}

fn start(game: &Arena) -> State {
    game.start(&mut ScriptedDice::default(), &mut Ignore)
}

fn moves(game: &Arena, state: &State) -> Vec<Move> {
    let mut moves = Vec::new();
    game.moves(state, &mut moves);
    moves
}

/// Plays from the start with exactly these rolls, and gives the state and the last move's events.
fn play(game: &Arena, choices: &[Move], rolls: &[u32]) -> (State, Vec<Event>) {
    let (mut state, mut events) = (start(game), Vec::new());
    let mut dice = ScriptedDice::new(rolls.iter().copied());
    for choice in choices {
        events.clear();
        game.play(&mut state, choice, &mut dice, &mut events).expect("a legal move");
    }
    dice.finish().expect("a script that fits");
    (state, events)
}
