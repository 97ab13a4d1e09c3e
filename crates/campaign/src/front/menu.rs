//! A member's choices, and what each would do.

use super::wording::{counted, resistance_remark};
use crate::rules::Action;
use crate::{Campaign, Event, Move, Role, State, Who};
use rpg_core::front::{Menu, Then};
use rpg_core::{Amount, Chance, Dice, Event as Combat, Game, Hit};

impl Campaign {
    pub(super) fn move_name(&self, state: &State, choice: Move) -> String {
        match choice {
            Move::Ordinary => match state.actor().filter(|&who| self.can_act(state.get(who))) {
                Some(who) if self.profile(who).role == Role::Healer => "Heal".into(),
                Some(_) => "Attack".into(),
                None => "Pass".into(),
            },
            Move::Use { ability, ally } => {
                // A move from a record may be anything.
                let Some(skill) = self.skills.get(usize::from(ability)) else {
                    return "An unknown ability".into();
                };
                match ally.map(usize::from).filter(|&ally| ally < state.party.len()) {
                    Some(ally) => format!("{} on {}", skill.ability.name, self.unique_name(ally)),
                    None => skill.ability.name.to_string(),
                }
            }
        }
    }

    fn unique_name(&self, member: usize) -> String {
        let name = &self.party[member].name;
        let has_namesake = self.party.iter().filter(|other| other.name == *name).count() > 1;
        if has_namesake { format!("{name} #{}", member + 1) } else { name.to_string() }
    }

    pub(super) fn member_menu(&self, state: &State) -> Option<Menu<Move>> {
        let who =
            state.actor().filter(|&who| matches!(who, Who::Party(_)) && self.can_act(state.get(who)))?;
        let mut moves = Vec::new();
        self.moves(state, &mut moves);
        let mut menu = Menu::new(format!("What will {} do?", self.name(who)));
        for choice in moves {
            let (name, effects) =
                (self.move_name(state, choice), self.forecast(state, who, choice).join(", "));
            menu.add(format!("{name}: {effects}{}", self.cost(state, who, choice)), Then::Play(choice));
        }
        Some(menu)
    }

    /// Plays the move on a copy of the state, with an ordinary hit and this total for its dice.
    fn rehearse(&self, state: &State, who: Who, choice: Move, total: fn(&Dice) -> i64) -> Vec<Event> {
        let (state, mut events) = (&mut state.clone(), Vec::new());
        let mut action =
            Action::<_, _, true> { game: self, state, chance: &mut OrdinaryHit, events: &mut events };
        action.take_turn(who, self.profile(who).role, choice, |dice, _| total(dice));
        events
    }

    fn forecast(&self, state: &State, who: Who, choice: Move) -> Vec<String> {
        let [low, high] = [Dice::min, Dice::max].map(|total| self.rehearse(state, who, choice, total));
        let mut effects = Vec::new();
        if let Some((low, high)) = hit_of(&low).zip(hit_of(&high)) {
            effects.push(self.damage_forecast(state.foe(), &low, &high));
        }
        let healing: Vec<Amount> = healing_of(&low).collect();
        if !healing.is_empty() {
            let whom = if healing.len() > 1 { " to the party" } else { "" };
            let gained = range(healing.into_iter().sum(), healing_of(&high).sum());
            effects.push(format!("restores {gained} HP{whom}"));
        }
        // The lowest roll is the one least likely to end the target before a status takes hold.
        for effect in low.iter().filter_map(|event| self.lasting_effect(event)) {
            if !effects.contains(&effect) {
                effects.push(effect);
            }
        }
        if effects.is_empty() { vec!["no effect".into()] } else { effects }
    }

    fn damage_forecast(&self, foe: Who, low: &Hit, high: &Hit) -> String {
        let foe = self.name(foe);
        if low.shielded {
            return format!("stopped by {foe}'s shield");
        }
        let fall = match (low.defeated, high.defeated) {
            (true, _) => ", defeats it",
            (false, true) => ", may defeat it",
            (false, false) => "",
        };
        format!("{} damage to {foe}{}{fall}", range(low.damage, high.damage), resistance_remark(low))
    }

    fn lasting_effect(&self, event: &Event) -> Option<String> {
        match *event {
            Event::Combat(Combat::Shielded { attacks, .. }) => {
                Some(format!("stops {}", counted(attacks, "attack")))
            }
            Event::Combat(Combat::Charged { .. }) => Some("charges the next attack".into()),
            Event::StatusGiven { status, turns, stacks, .. } => Some(self.status_span(status, stacks, turns)),
            _ => None,
        }
    }

    fn cost(&self, state: &State, who: Who, choice: Move) -> String {
        let Move::Use { ability, .. } = choice else { return String::new() };
        let cooldown = Some(self.skill(ability).ability.cooldown).filter(|&turns| turns > 0);
        let uses_left =
            self.repertoire(state, who).find(|(it, _)| *it == ability).and_then(|(_, it)| it.uses_left);
        match (cooldown, uses_left.map(|left| counted(left, "use"))) {
            (Some(turns), Some(uses)) => format!(" (cooldown {turns}, {uses} left)"),
            (Some(turns), None) => format!(" (cooldown {turns})"),
            (None, Some(uses)) => format!(" ({uses} left)"),
            (None, None) => String::new(),
        }
    }
}

fn hit_of(events: &[Event]) -> Option<Hit> {
    events.iter().find_map(|event| match *event {
        Event::Combat(Combat::Attacked { hit, .. }) => Some(hit),
        _ => None,
    })
}

fn healing_of(events: &[Event]) -> impl Iterator<Item = Amount> {
    events.iter().filter_map(|event| match *event {
        Event::Healed { gained, .. } => Some(gained),
        _ => None,
    })
}

fn range(low: Amount, high: Amount) -> String {
    if low == high { low.to_string() } else { format!("{low} to {high}") }
}

/// Luck's die, always on its top face: the ordinary hit, wherever there is room for one.
struct OrdinaryHit;

impl Chance for OrdinaryHit {
    fn roll(&mut self, sides: u32) -> u32 {
        sides
    }
}
