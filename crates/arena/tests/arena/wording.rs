//! What the game says and shows.

use crate::{game, moves, play, start};
use arena::Move::{AttackMinion, AttackPlayer, Charge, Shield, Spawn};
use arena::{Move, Scenario};
use rpg_core::front::{Menu, Present, Row, Scene, Text, Then};
use rpg_core::scenario::Scenario as _;
use rpg_core::{Ending, Game, ScriptedDice};
use std::fs;

/// The least of a front end: it shows questions and takes the answers from a script.
struct Console<'a> {
    answers: std::str::Lines<'a>,
    text: Text,
}

impl<'a> Console<'a> {
    fn ask(&mut self, question: &str) -> &'a str {
        let answer = self.answers.next().expect("an answer");
        self.text.plain(format!("{question} {answer}"));
        answer
    }

    fn choose(&mut self, menu: &Menu<Move>) -> Move {
        for choice in &menu.choices {
            self.text.plain(format!("{}. {}", choice.key, choice.label));
        }
        let key = menu.question.as_ref().map_or("1", |question| self.ask(question));
        match menu.choices.iter().find(|choice| choice.key == key).map(|choice| &choice.then) {
            Some(Then::Play(choice)) => *choice,
            Some(Then::Ask(next)) => self.choose(next),
            None => {
                self.text.plain("Invalid input.");
                self.choose(menu)
            }
        }
    }
}

#[test]
fn the_reference_games_read_the_same() {
    for number in 1..=3 {
        let path = format!("{}/../../fixtures/transcripts/arena-{number}", env!("CARGO_MANIFEST_DIR"));
        let answers = fs::read_to_string(format!("{path}.in")).unwrap();
        let mut console = Console { answers: answers.lines(), text: Text::default() };
        let mut scenario = Scenario::default();
        while let Some(question) = scenario.question() {
            scenario.answer(console.ask(&question)).unwrap();
        }
        let game = scenario.build().unwrap();
        let mut state = start(&game);
        while let Some(&forced) = moves(&game, &state).first() {
            let choice = game.menu(&state).map_or(forced, |menu| console.choose(&menu));
            let mut events = Vec::new();
            game.play(&mut state, &choice, &mut ScriptedDice::default(), &mut events).unwrap();
            for event in events {
                game.describe(&event, &Scene::new(&state, 1, false), &mut console.text);
            }
        }
        let ending = Ending::Decided(game.outcome(&state).unwrap());
        game.conclude(ending, &Scene::new(&state, 1, false), &mut console.text);
        assert_eq!(console.text.to_string(), fs::read_to_string(format!("{path}.out")).unwrap());
    }
}

#[test]
fn labels_tell_the_moves_apart() {
    let game = game(1, |_| {});
    let labels = |choices: &[Move]| {
        let state = play(&game, choices, &[]).0;
        moves(&game, &state).iter().map(|choice| game.label(&state, choice)).collect::<Vec<_>>()
    };
    assert_eq!(labels(&[]), ["Boss spawns"]);
    assert_eq!(labels(&[Spawn, Charge]), ["Minion 1 attacks Player 1"]);
    assert_eq!(
        labels(&[Spawn, Charge, AttackPlayer, Spawn]),
        ["Player 1 attacks Minion 1", "Player 1 attacks Minion 2", "Player 1 charges", "Player 1 shields"]
    );
}

#[test]
fn the_view_shows_hp_marks_the_turn_and_the_next_target() {
    let game = game(3, |_| {});
    let state = play(&game, &[Spawn, Charge, Shield, AttackMinion(0), AttackPlayer, Spawn], &[]).0;
    let line = |row: &Row| {
        let marks: String = row.marks.iter().map(|mark| format!(", {}", mark.words)).collect();
        let turn = if row.active { "> " } else { "" };
        format!("{turn}{} {}/{}{marks}", row.name, row.gauges[0].value, row.gauges[0].max)
    };
    let view = game.view(&state, &[]);
    let lines = |panel: usize| view.panels[panel].rows.iter().map(line).collect::<Vec<_>>();
    assert_eq!(
        lines(0),
        ["> Player 1 100/100, charged", "Player 2 100/100, shield 3", "Player 3 80/100, target"]
    );
    assert_eq!(lines(1), ["Boss 60/60, guarded", "Minion 1 5/15", "Minion 2 15/15"]);
}
