//! A run as front ends show it.

use super::game::Encounter;
use crate::event::{Event, Move, Side};
use crate::rules::State;
use crate::scenario::Turns;
use rpg_core::front::{Article, Menu, Present, Scene, Text, Tone, View, listed};
use rpg_core::{Ending, Game, Outcome};

const MAX_OMISSIONS_SHOWN: usize = 12;

/// A state or an event that refers to what these rules lack is left unshown.
impl Present for Encounter {
    fn label(&self, state: &State, choice: &Move) -> String {
        let name = self.is_valid(state).then(|| self.book.move_name(state, *choice));
        name.flatten().unwrap_or("An unknown move".into())
    }

    fn ability_of(&self, state: &State, choice: &Move) -> Option<&str> {
        let (Move::Use { ability, .. }, book) = (*choice, &self.book) else { return None };
        let member =
            (state.awaits_choice() && book.can_play(state)).then(|| book.kind(state, state.chooser()))?;
        Some(&book.abilities[book.skills_of(member).get(usize::from(ability))?.ability].name)
    }

    fn describe(&self, event: &Event, scene: &Scene<'_, State>, text: &mut Text) {
        match (event, self.book.turns) {
            (Event::Ordered, Turns::Plan) if self.is_valid(scene.state) => {
                text.say(Tone::Faint, format_args!("Order: {}", self.names_in_order(scene.state)));
            }
            (Event::Ordered, _) => self.open_round(scene, text),
            (Event::RoundBegan, _) => heading(scene, "", text),
            _ => drop(self.book.word_event(event, text)),
        }
    }

    fn menu(&self, state: &State) -> Option<Menu<Move>> {
        (state.awaits_choice() && self.is_valid(state)).then(|| self.book.menu(state))
    }

    fn introduce(&self, _: &Scene<'_, State>, resumed: bool, text: &mut Text) {
        if !resumed && !self.book.about.is_empty() {
            text.say(Tone::Story, &self.book.about);
            text.blank();
        }
        if !self.book.left_out.is_empty() {
            let omissions = Vec::from_iter(self.book.left_out.iter().map(ToString::to_string));
            text.say(
                Tone::Notice,
                format_args!(
                    "Left out of the real game: {}.",
                    listed(&omissions, "and", MAX_OMISSIONS_SHOWN)
                ),
            );
            text.blank();
        }
    }

    /// A round that has not begun yet is announced as it does, by its event.
    fn open_round(&self, scene: &Scene<'_, State>, text: &mut Text) {
        if self.is_valid(scene.state) && scene.state.is_in_round() {
            let is_ordered = self.book.turns == Turns::Order;
            heading(
                scene,
                &if is_ordered { format!(": {}", self.names_in_order(scene.state)) } else { String::new() },
                text,
            );
        }
    }

    fn close_round(&self, scene: &Scene<'_, State>, text: &mut Text) {
        if self.is_valid(scene.state) {
            self.book.word_standings(scene.state, text);
        }
    }

    fn conclude(&self, ending: Ending, scene: &Scene<'_, State>, text: &mut Text) {
        let (book, state, outcome) = (&self.book, scene.state, ending.outcome());
        let is_left = |member| book.stands(state, member) || book.is_absent(state, member);
        let (closing_words, verdict) = match outcome {
            Outcome::Loss if self.is_valid(state) && book.places(state, Side::Party).any(is_left) => {
                (&*book.defeat, "You lose.".into())
            }
            Outcome::Loss => (&*book.defeat, "The whole party has fallen. You lose.".into()),
            Outcome::Win => (&*book.victory, ending.to_string()),
            _ => ("", ending.to_string()),
        };
        if !closing_words.is_empty() {
            text.say(Tone::Story, closing_words);
        }
        text.say(outcome.into(), verdict);
    }

    fn explain(&self, text: &mut Text) {
        self.book.word_rules(text);
    }

    fn articles(&self, state: &State) -> Vec<Article> {
        if self.is_valid(state) { self.book.articles(state) } else { Vec::new() }
    }

    fn view(&self, state: &State, last_events: &[Event]) -> View {
        if self.is_valid(state) { self.book.view(state, last_events) } else { View::default() }
    }
}

impl Encounter {
    fn names_in_order(&self, state: &State) -> String {
        self.book.turn_order(state).into_iter().map(|turn| turn.name).collect::<Vec<_>>().join(", ")
    }
}

fn heading(scene: &Scene<'_, State>, order: &str, text: &mut Text) {
    text.blank();
    text.say(Tone::Heading, format_args!("Round {}{order}", scene.round));
}
