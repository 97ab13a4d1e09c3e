//! Each game's real view and menu, at every size of window.

use rpg_core::front::{Present, Scene, Text};
use rpg_core::scenario::Scenario;
use rpg_core::{Game, SeededDice};
use rpg_tui::{Action, Log, Phase, Preview, Screen, Stage, StageError};
use serde::de::DeserializeOwned;

/// One moment of a game.
struct Still<M> {
    screen: Screen<M>,
    told: Text,
}

impl<M: Clone> Stage for Still<M> {
    type Move = M;

    fn act(&mut self, _: Action<M>, log: &mut Log) -> Result<Screen<M>, StageError> {
        log.add(&self.told);
        Ok(self.screen.clone())
    }
}

/// The first question after `turns` moves, each of them the last one listed.
fn after<S: Scenario + DeserializeOwned>(answers: &[&str], turns: usize) -> Still<<S::Game as Game>::Move> {
    let mut scenario: S = toml::from_str(S::BUILT_IN[0].toml).expect("the default scenario");
    answers.iter().for_each(|answer| scenario.answer(answer).expect("a good answer"));
    let game = scenario.build().expect("rules");
    let (mut dice, mut events, mut told) = (SeededDice::new(1), Vec::new(), Text::default());
    let mut state = game.start(&mut dice, &mut events);
    for turn in 0.. {
        if let Some(menu) = game.menu(&state).filter(|_| turn >= turns) {
            let screen = Screen::new("game", game.view(&state, &events), Phase::Choosing(menu));
            return Still { screen, told };
        }
        let mut moves = Vec::new();
        game.moves(&state, &mut moves);
        events.clear();
        game.play(&mut state, moves.last().expect("a move"), &mut dice, &mut events).expect("a legal move");
        events.iter().for_each(|event| game.describe(event, &Scene::new(&state, 1, true), &mut told));
    }
    unreachable!("the loop has no end")
}

/// A window that is large enough shows the position, the selected move and the way out.
fn draw_at_every_size<M: Clone>(mut still: Still<M>, position: &str) {
    let mut preview = Preview::new(&mut still).expect("a first screen");
    for (columns, rows) in (1..=100).flat_map(|columns| (1..=40).map(move |rows| (columns, rows))) {
        let screen = preview.text(columns, rows);
        let is_right = if columns < 60 || rows < 18 {
            screen.starts_with(&"Too"[..usize::from(columns).min(3)])
        } else {
            screen.contains(position) && screen.contains("│ ▶ ") && screen.ends_with("q quit\n")
        };
        assert!(is_right, "at {columns}x{rows}:\n{screen}");
    }
}

#[test]
fn arena_fits_every_size() {
    let long = "長".repeat(64);
    let answers = ["8", "勇者", "Zoe\u{308}", &long, "", "", "", "", "Last"];
    draw_at_every_size(after::<arena::Scenario>(&answers, 29), "▶ Last");
}

#[test]
fn campaign_fits_every_size() {
    draw_at_every_size(after::<campaign::Scenario>(&[], 6), "Krogg");
}

#[test]
fn traveller_fits_every_size() {
    draw_at_every_size(after::<traveller::Scenario>(&[], 2), "/100");
}
