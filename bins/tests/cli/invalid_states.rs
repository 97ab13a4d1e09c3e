//! No game panics on a state, a move or an event that does not fit its rules.

use rpg_core::front::{Present, Scene, Study, Tally, Text};
use rpg_core::scenario::Scenario;
use rpg_core::{Chance, Ending, Game, Outcome, SeededDice};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

/// A state from random play, with the move made in it and what that move reported.
struct PlayedMove<G: Game> {
    state: G::State,
    choice: G::Move,
    events: Vec<G::Event>,
}

fn built_ins<S: Scenario + DeserializeOwned>() -> Vec<S::Game> {
    // A state of fifth edition has too many numbers to edit each of them.
    let small = S::BUILT_IN.iter().filter(|built_in| built_in.name != "5e");
    let scenarios = small.map(|built_in| toml::from_str::<S>(built_in.toml));
    scenarios.map(|scenario| scenario.expect("a whole scenario").build().expect("a valid scenario")).collect()
}

fn legal_moves<G: Game>(game: &G, state: &G::State) -> Vec<G::Move> {
    let mut moves = Vec::new();
    game.moves(state, &mut moves);
    moves
}

fn opening_of<G: Game>(game: &G) -> Vec<PlayedMove<G>> {
    let mut dice = SeededDice::new(3);
    let mut state = game.start(&mut dice, &mut Vec::new());
    let played = std::iter::from_fn(|| {
        let moves = game.outcome(&state).is_none().then(|| legal_moves(game, &state))?;
        let choice = moves[dice.roll(moves.len() as u32) as usize - 1].clone();
        let mut step = PlayedMove { state: state.clone(), choice, events: Vec::new() };
        game.play(&mut state, &step.choice, &mut dice, &mut step.events).expect("a listed move");
        Some(step)
    });
    played.take(24).collect()
}

/// The value with one number changed or one list cut short, in every such way.
fn edits(value: &Value) -> Vec<Value> {
    fn within<K: serde_json::value::Index + Copy>(whole: &Value, key: K) -> impl Iterator<Item = Value> {
        edits(&whole[key]).into_iter().map(move |part| {
            let mut edited = whole.clone();
            edited[key] = part;
            edited
        })
    }
    match value {
        Value::Number(_) => [0, 1, 200, u16::MAX.into(), u32::MAX.into(), u64::MAX].map(Value::from).into(),
        Value::Array(items) => (0..items.len())
            .flat_map(|index| within(value, index).chain([Value::from(&items[..index])]))
            .collect(),
        Value::Object(fields) => fields.keys().flat_map(|key| within(value, key)).collect(),
        _ => Vec::new(),
    }
}

fn edited<T: Serialize + DeserializeOwned>(original: &T) -> impl Iterator<Item = T> {
    let stored = serde_json::to_value(original).expect("plain data");
    edits(&stored).into_iter().filter_map(|edit| serde_json::from_value(edit).ok())
}

/// Beyond what it asserts, each call is there to show that it does not panic.
fn call_everything<G: Present + Study>(game: &G, state: &G::State, choice: &G::Move, events: &[G::Event]) {
    let moves = legal_moves(game, state);
    let offered = [moves.as_slice(), &[choice.clone(), choice.clone()]].concat();
    for choice in &offered {
        let (mut after, mut dice, mut events) = (state.clone(), SeededDice::new(0), Vec::new());
        if game.play(&mut after, choice, &mut dice, &mut events).is_err() {
            assert!(
                after == *state && events.is_empty() && dice.position() == 0,
                "a refusal changed something"
            );
        }
        assert!(!game.label(state, choice).is_empty());
    }
    for bot in game.bots() {
        bot.pick(game, state, &offered);
    }
    game.only_move(state);
    game.may_win_within(state, u32::MAX);
    game.menu(state);
    game.view(state, events);

    let (scene, mut text, mut counts) = (Scene::new(state, 1, true), Text::default(), [0; 8]);
    game.introduce(&scene, true, &mut text);
    game.open_round(&scene, &mut text);
    game.close_round(&scene, &mut text);
    game.conclude(Ending::Decided(Outcome::Loss), &scene, &mut text);
    game.tally_end(state, Outcome::Loss, &mut Tally::new(&mut counts));
    for event in events {
        game.describe(event, &scene, &mut text);
        game.tally_event(event, &mut Tally::new(&mut counts));
    }
}

fn survives_invalid_input<G>(games: &[G])
where
    G: Present + Study + Game<State: Serialize + DeserializeOwned, Move: Serialize + DeserializeOwned>,
{
    let mut invalid = 0;
    for home in games {
        for (turn, PlayedMove { state, choice, events }) in opening_of(home).into_iter().enumerate() {
            games.iter().for_each(|game| call_everything(game, &state, &choice, &events));
            edited(&choice).for_each(|choice| call_everything(home, &state, &choice, &events));
            // Each kind of actor gets its edits, without the time that every turn would take.
            for state in edited(&state).skip(turn % 5).step_by(5) {
                invalid += usize::from(!home.is_valid(&state));
                call_everything(home, &state, &choice, &events);
            }
        }
    }
    assert!(invalid > 20, "only {invalid} of the edited states were invalid");
}

#[test]
fn arena_survives_invalid_input() {
    survives_invalid_input(&built_ins::<arena::Scenario>());
}

#[test]
fn campaign_survives_invalid_input() {
    survives_invalid_input(&built_ins::<campaign::Scenario>());
}

#[test]
fn encounter_survives_invalid_input() {
    survives_invalid_input(&built_ins::<encounter::Scenario>());
}

#[test]
fn traveller_survives_invalid_input() {
    survives_invalid_input(&built_ins::<traveller::Scenario>());
}
