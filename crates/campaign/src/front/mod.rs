//! What the battle offers to front ends.

mod bot;
mod details;
mod features;
mod greedy;
mod help;
mod menu;
mod study;
mod summary;
mod view;
mod wording;

pub use summary::{Standing, Summary};

use crate::{Campaign, Event, Move, State};
use rpg_core::front::{Article, Menu, Present, Scene, Text, Tone, View};
use rpg_core::{Ending, Outcome};

/// A state or an event that refers to what these rules lack is left unshown.
impl Present for Campaign {
    fn label(&self, state: &State, choice: &Move) -> String {
        if !self.knows_state(state) {
            return "An unknown move".into();
        }
        let name = self.move_name(state, *choice);
        match state.actor() {
            Some(who) => format!("{}: {name}", self.profile(who).name),
            None => name,
        }
    }

    fn ability_of(&self, state: &State, choice: &Move) -> Option<&str> {
        self.kind_of_move(state.actor().filter(|_| self.knows_state(state))?, *choice)
    }

    fn describe(&self, event: &Event, scene: &Scene<'_, State>, text: &mut Text) {
        if scene.verbose {
            self.word(event, text);
        } else if wording::is_milestone(event) {
            let mut words = Text::default();
            self.word(event, &mut words);
            for line in words.lines() {
                text.say(line.tone, format_args!("Round {}: {}", scene.round, line.words));
            }
        }
    }

    fn menu(&self, state: &State) -> Option<Menu<Move>> {
        if self.knows_state(state) { self.member_menu(state) } else { None }
    }

    fn open_round(&self, scene: &Scene<'_, State>, text: &mut Text) {
        if scene.verbose {
            text.say(Tone::Heading, format_args!("Round {}", scene.round));
            text.plain("\nAction:");
        }
    }

    fn close_round(&self, scene: &Scene<'_, State>, text: &mut Text) {
        if scene.verbose {
            self.word_status(scene.state, text);
        }
    }

    fn conclude(&self, ending: Ending, scene: &Scene<'_, State>, text: &mut Text) {
        if !scene.verbose {
            self.word_status(scene.state, text);
        }
        match ending.outcome() {
            Outcome::Win => text.say(Tone::Good, "The enemies are dead. You are victorious!"),
            Outcome::Loss => text.say(Tone::Bad, "Your whole party is dead. You lose."),
            Outcome::Draw => text.say(Tone::Notice, ending),
        }
    }

    fn explain(&self, text: &mut Text) {
        self.word_rules(text);
    }

    fn articles(&self, state: &State) -> Vec<Article> {
        if self.knows_state(state) { self.list_articles(state) } else { Vec::new() }
    }

    fn view(&self, state: &State, last_events: &[Event]) -> View {
        if self.knows_state(state) { self.picture(state, last_events) } else { View::default() }
    }
}
