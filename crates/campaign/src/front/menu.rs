//! A member's choices, and what each would do.

use crate::{Campaign, Event, Move, State, Who};
use rpg_core::front::{Menu, Then};
use rpg_core::{Chance, Event as Combat, Game};

impl Campaign {
    pub(super) fn move_name(&self, state: &State, choice: Move) -> String {
        match choice {
            Move::Attack if matches!(state.actor(), Some(Who::Party(_))) => {
                format!("Attack {}", self.name(state.foe()))
            }
            Move::Attack => "Attack the party".into(),
            Move::Heal => "Heal".into(),
            Move::Pass => "Pass".into(),
        }
    }

    pub(super) fn member_menu(&self, state: &State) -> Option<Menu<Move>> {
        let who = state.actor().filter(|&who| matches!(who, Who::Party(_)) && state.get(who).stands())?;
        let mut moves = Vec::new();
        self.moves(state, &mut moves);
        let mut menu = Menu::new(format!("What will {} do?", self.name(who)));
        for choice in moves {
            let mut events = Vec::new();
            self.play(&mut state.clone(), &choice, &mut Ordinary, &mut events).ok()?;
            let effect = match events.first()? {
                Event::Combat(Combat::Attacked { hit, .. }) => format!("{} damage", hit.damage),
                Event::Healed { amount, .. } => format!("{amount} HP each"),
                _ => String::new(),
            };
            menu.add(format!("{}: {effect}", self.move_name(state, choice)), Then::Play(choice));
        }
        Some(menu)
    }
}

struct Ordinary;

impl Chance for Ordinary {
    fn roll(&mut self, sides: u32) -> u32 {
        sides
    }
}
