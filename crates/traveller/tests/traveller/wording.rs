//! What the game says and shows.

use crate::{fixture, standard, start, state};
use rpg_core::front::{Present, Scene, Text, Then, Track};
use rpg_core::{Ending, Game, Outcome, ScriptedDice};
use std::fs;
use traveller::Move;

#[test]
fn the_reference_journey_reads_the_same() {
    let read = |suffix| fs::read_to_string(fixture(&format!("transcripts/traveller.{suffix}"))).unwrap();
    let mut dice = ScriptedDice::new(read("rolls").trim().split(',').map(|roll| roll.parse().unwrap()));
    let (game, mut text) = (standard(), Text::default());
    let mut state = start(&game);
    game.introduce(&Scene::new(&state, 1, false), false, &mut text);
    for answer in read("in").lines() {
        game.open_round(&Scene::new(&state, 1, false), &mut text);
        let menu = game.menu(&state).unwrap();
        text.plain(format!("{} {answer}", menu.question.unwrap()));
        let chosen = menu.choices.into_iter().find(|choice| choice.key == answer).unwrap();
        let Then::Play(choice) = chosen.then else { panic!("{answer} is no move") };
        let mut events = Vec::new();
        game.play(&mut state, &choice, &mut dice, &mut events).unwrap();
        let scene = Scene::new(&state, 1, false);
        events.iter().for_each(|event| game.describe(event, &scene, &mut text));
        game.close_round(&scene, &mut text);
    }
    game.conclude(Ending::Decided(game.outcome(&state).unwrap()), &Scene::new(&state, 1, false), &mut text);
    assert_eq!(text.to_string(), read("out"));
}

#[test]
fn a_loss_shows_the_last_status_and_says_why() {
    let (fallen, mut text) = (state(2, 1, 0, 0), Text::default());
    let scene = Scene::new(&fallen, 9, false);
    standard().close_round(&scene, &mut text);
    standard().conclude(Ending::Decided(Outcome::Loss), &scene, &mut text);
    let expected = "Your current health is: 0\n |X| | | | | | | | \nYou ran out of health. You lose.\n";
    assert_eq!(text.to_string(), expected);
}

#[test]
fn the_view_shows_the_state_and_the_last_die() {
    let (game, mut state, mut events) = (standard(), state(3, 4, 100, 2), Vec::new());
    game.play(&mut state, &Move::Roll, &mut ScriptedDice::new([4]), &mut events).unwrap();
    let view = game.view(&state, &events);
    let rows = &view.panels[0].rows;
    let marks: Vec<_> = rows.iter().flat_map(|row| &row.marks).map(|mark| mark.words.as_str()).collect();
    assert_eq!(marks, ["2", "x4", "4", "damage 40"]);
    assert_eq!((rows[0].gauges[0].value, rows[0].gauges[0].max), (60.into(), 100.into()));
    assert_eq!(view.track, Some(Track::new("Road", 3, 10)));
}
