//! The game's words and menus.

use crate::{Arena, Event, Move, State, Turn, Who};
use rpg_core::Event as Combat;
use rpg_core::front::{Article, Menu, Present, Scene, Text, Then, Tone, View};

impl Arena {
    fn name(&self, who: Who) -> &str {
        match who {
            Who::Player(index) => self.player_names.get(index).map_or("Player", |name| name.as_str()),
            Who::Boss => self.boss_name.as_str(),
            Who::Minion(_) => self.minion_name.as_str(),
        }
    }

    /// The name, with the number that a minion has in the list of targets, or with the seat of a player who shares it.
    pub(crate) fn numbered_name(&self, who: Who) -> String {
        match who {
            Who::Minion(index) => format!("{} {}", self.minion_name, index.saturating_add(1)),
            Who::Player(index)
                if self.player_names.iter().filter(|it| it.as_str() == self.name(who)).count() > 1 =>
            {
                format!("{} #{}", self.name(who), index.saturating_add(1))
            }
            _ => self.name(who).to_owned(),
        }
    }

    fn targets(&self, state: &State, attacker: &str) -> Menu<Move> {
        let mut menu = Menu::new(format!("{attacker}, who would you like to attack?"));
        for (index, hp) in state.minion_hp.iter().enumerate() {
            let (name, label) =
                (self.numbered_name(Who::Minion(index)), format!("{} (HP {hp})", self.minion_name));
            menu.add_named(&name, None, label, Then::Play(Move::AttackMinion(index)));
        }
        if menu.choices.is_empty() {
            let label = format!("{} (HP {})", self.boss_name, state.boss_hp);
            menu.add_named(self.boss_name.as_str(), None, label, Then::Play(Move::AttackBoss));
            menu.question = None;
        } else {
            menu.withhold(&self.boss_name, format_args!("a {} guards it", self.minion_name));
        }
        menu
    }
}

fn tone(event: &Combat<Who>) -> Tone {
    match event {
        Combat::Defeated { who: Who::Player(_), .. } => Tone::Bad,
        Combat::Defeated { .. } | Combat::Charged { .. } | Combat::Shielded { .. } => Tone::Good,
        Combat::Spawned { .. } => Tone::Notice,
        _ => Tone::Plain,
    }
}

impl Present for Arena {
    fn label(&self, state: &State, choice: &Move) -> String {
        let actor = self.numbered_name(match state.turn {
            Turn::Boss => Who::Boss,
            Turn::Player(index) => Who::Player(index),
            Turn::Minion(index) => Who::Minion(index),
        });
        let target = match *choice {
            Move::Charge => return format!("{actor} charges"),
            Move::Shield => return format!("{actor} shields"),
            Move::Spawn if state.minion_hp.len() < self.max_minions => return format!("{actor} spawns"),
            Move::Spawn => return format!("{actor} waits"),
            Move::AttackBoss => Who::Boss,
            Move::AttackMinion(index) => Who::Minion(index),
            Move::AttackPlayer => Who::Player(state.minions_target().unwrap_or(0)),
        };
        format!("{actor} attacks {}", self.numbered_name(target))
    }

    fn ability_of(&self, _: &State, choice: &Move) -> Option<&str> {
        crate::details::kind_of_move(*choice)
    }

    fn describe(&self, event: &Event, _: &Scene<'_, State>, text: &mut Text) {
        match event {
            Event::NoMinions => {
                text.say(Tone::Faint, format_args!("There are no {}s to attack.", self.minion_name));
            }
            Event::Combat(event) => text.say(tone(event), event.map(|who| self.name(who))),
        }
    }

    fn menu(&self, state: &State) -> Option<Menu<Move>> {
        let Turn::Player(index) = state.turn else { return None };
        let player = &self.numbered_name(Who::Player(index));
        let mut menu = Menu::new(format!("{player}, what would you like to do?"));
        menu.add("Attack", Then::Ask(self.targets(state, player)));
        menu.add("Charge", Then::Play(Move::Charge));
        menu.add("Shield", Then::Play(Move::Shield));
        Some(menu)
    }

    fn explain(&self, text: &mut Text) {
        self.word_rules(text);
    }

    fn articles(&self, state: &State) -> Vec<Article> {
        self.list_articles(state)
    }

    fn view(&self, state: &State, _: &[Event]) -> View {
        crate::view::view(self, state)
    }
}
