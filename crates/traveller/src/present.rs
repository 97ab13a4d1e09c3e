//! The game's words, menu and view.

use crate::{Event, Move, State, Traveller};
use rpg_core::front::{Article, Gauge, Menu, Panel, Present, Row, Scene, Text, Then, Tone, Track, View};
use rpg_core::{Ending, Game, Outcome};

impl Traveller {
    /// The road as one cell for each position. The traveller is an `X`, repeated by the waiting multiplier.
    pub(crate) fn draw_road(&self, state: &State, separator: &str) -> String {
        let traveller = "X".repeat(state.multiplier.into());
        let cells = (1..=self.road).map(|position| if position == state.position { &traveller } else { " " });
        cells.collect::<Vec<_>>().join(separator)
    }

    fn show_status(&self, state: &State, text: &mut Text) {
        text.plain(format_args!("Your current health is: {}", state.health));
        text.plain(self.draw_road(state, "|"));
    }

    fn die_row(&self, last_events: &[Event]) -> Row {
        let mut row = Row::new("Last roll");
        for event in last_events {
            if let Event::Rolled { roll } = *event {
                row.mark(Tone::Notice, roll.to_string());
                if let Some(face) = self.faces.get(roll as usize - 1) {
                    row.mark(Tone::Plain, face.to_string());
                }
            }
        }
        if row.marks.is_empty() {
            row.mark(Tone::Faint, "none");
        }
        row
    }
}

fn fact(name: &str, matters: bool, value: String) -> Row {
    let mut row = Row::new(name);
    row.mark(if matters { Tone::Good } else { Tone::Faint }, value);
    row
}

impl Present for Traveller {
    const ROUND: &'static str = "turn";

    fn label(&self, _: &State, choice: &Move) -> String {
        match choice {
            Move::Roll => "Roll the die",
            Move::Drink => "Drink a potion",
        }
        .to_owned()
    }

    fn ability_of(&self, _: &State, choice: &Move) -> Option<&str> {
        Some(if *choice == Move::Drink { "drink" } else { "roll" })
    }

    fn describe(&self, event: &Event, _: &Scene<'_, State>, text: &mut Text) {
        match event {
            Event::Rolled { roll } => text.plain(format_args!("You rolled a {roll}")),
            Event::Damaged { damage, .. } => text.say(Tone::Bad, format_args!("You took {damage} damage")),
            Event::MovedBack { .. } => text.say(Tone::Bad, "You moved back"),
            Event::MovedForward { .. } => text.say(Tone::Good, "You moved forward"),
            Event::Prayed { heard: true } => text.say(Tone::Good, "Your prayers were heard"),
            Event::Prayed { heard: false } => text.plain("Nobody heard your prayers"),
            Event::Doubled { .. } => text.say(Tone::Notice, "Double your next movement"),
            Event::NothingHappened => text.plain("Nothing happened"),
            Event::Drank { .. } => text.say(Tone::Good, "You consumed your potion"),
        }
    }

    /// Drinking is always offered, because a hand edit may fill the inventory before the answer is judged.
    fn menu(&self, state: &State) -> Option<Menu<Move>> {
        let mut menu = Menu::new("What will you do, traveller?");
        menu.listed = false;
        for (key, choice) in [("r", Move::Roll), ("p", Move::Drink)] {
            menu.add_keyed(key, self.label(state, &choice), Then::Play(choice));
        }
        let drink = menu.choices.last_mut()?;
        drink.available = state.potions > 0;
        drink.label += &match self.healing(state) {
            _ if !drink.available => " (empty)".into(),
            healed if healed.is_zero() => " (no effect)".into(),
            healed => format!(" (+{healed} HP)"),
        };
        Some(menu)
    }

    fn introduce(&self, scene: &Scene<'_, State>, resumed: bool, text: &mut Text) {
        if !scene.has_view {
            self.show_status(scene.state, text);
        }
        let position = scene.state.position;
        if resumed || position > 1 {
            text.say(Tone::Heading, format_args!("Your journey continues. You are at position {position}."));
        } else {
            text.say(Tone::Heading, "Your journey begins. You are only at the first position.");
        }
    }

    fn open_round(&self, _: &Scene<'_, State>, text: &mut Text) {
        text.blank();
    }

    fn close_round(&self, scene: &Scene<'_, State>, text: &mut Text) {
        if self.outcome(scene.state) != Some(Outcome::Win) {
            self.show_status(scene.state, text);
        }
    }

    fn conclude(&self, ending: Ending, _: &Scene<'_, State>, text: &mut Text) {
        let reason = match ending.outcome() {
            Outcome::Win => "You made it to the end of the road. Well done. ",
            Outcome::Loss => "You ran out of health. ",
            Outcome::Draw => "",
        };
        text.say(ending.outcome().into(), format_args!("{reason}{ending}"));
    }

    fn explain(&self, text: &mut Text) {
        self.word_rules(text);
    }

    fn articles(&self, state: &State) -> Vec<Article> {
        self.list_articles(state)
    }

    fn view(&self, state: &State, last_events: &[Event]) -> View {
        let mut health = Row::new("Health");
        health.gauges.push(Gauge::vital("HP", state.health, self.max_health));
        let rows = vec![
            health,
            fact("Potions", state.potions > 0, state.potions.to_string()),
            fact("Next movement", state.multiplier > 1, format!("x{}", state.multiplier)),
            self.die_row(last_events),
        ];
        let mut view = View::new(vec![Panel::new("Traveller", rows)]);
        view.track = Some(Track::new("Road", state.position(), self.road.into()));
        view
    }
}
