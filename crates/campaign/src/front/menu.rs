//! A member's choices, and what each would do.

use super::wording::{counted, resistance_remark};
use crate::combatant::Readiness;
use crate::rules::Execution;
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

    pub(super) fn unique_name(&self, member: usize) -> String {
        let name = &self.party[member].name;
        let has_namesake = self.party.iter().filter(|other| other.name == *name).count() > 1;
        if has_namesake { format!("{name} #{}", member + 1) } else { name.to_string() }
    }

    pub(super) fn member_menu(&self, state: &State) -> Option<Menu<Move>> {
        let who = state.actor().filter(|&who| self.can_act(state.get(who)))?;
        let Who::Party(member) = who else { return None };
        let mut moves = Vec::new();
        self.moves(state, &mut moves);
        let mut menu = Menu::new(format!("What will {} do?", self.unique_name(member)));
        for choice in moves {
            let (name, effects) =
                (self.move_name(state, choice), self.forecast(state, who, choice).join(", "));
            let label = format!("{name}: {effects}{}", self.cost(state, who, choice));
            let own_name = match choice {
                Move::Use { ability, .. } => self.skill(ability).ability.name.as_str(),
                Move::Ordinary => &name,
            };
            menu.add_named(
                own_name,
                self.target_name(state, who, choice).as_deref(),
                label,
                Then::Play(choice),
            );
        }
        // A listed move would shift the numbers that scripts type.
        for (ability, readiness) in self.repertoire(state, who) {
            if let Some(obstacle) = obstacle(readiness) {
                menu.withhold(&self.skill(ability).ability.name, obstacle);
            }
        }
        Some(menu)
    }

    fn target_name(&self, state: &State, who: Who, choice: Move) -> Option<String> {
        let is_hostile = match choice {
            Move::Use { ally: Some(ally), .. } => return Some(self.unique_name(ally.into())),
            Move::Use { ability, .. } => self.skill(ability).ability.target.is_hostile(),
            Move::Ordinary => self.profile(who).role == Role::Fighter,
        };
        is_hostile.then(|| self.name(state.foe()).to_string())
    }

    /// Plays the move on a copy of the state, with an ordinary hit and this total for its dice.
    fn rehearse(&self, state: &State, who: Who, choice: Move, total: fn(&Dice) -> i64) -> Vec<Event> {
        let (state, mut events) = (&mut state.clone(), Vec::new());
        let mut action =
            Execution::<_, _, true> { game: self, state, chance: &mut OrdinaryHit, events: &mut events };
        action.take_turn(who, self.profile(who).role, choice, |dice, _| total(dice));
        events
    }

    pub(super) fn forecast(&self, state: &State, who: Who, choice: Move) -> Vec<String> {
        let [low, high] = [Dice::min, Dice::max].map(|total| self.rehearse(state, who, choice, total));
        let mut effects = Vec::new();
        for ((target, low), (_, high)) in hits_of(&low).zip(hits_of(&high)) {
            effects.push(self.damage_forecast(target, &low, &high));
        }
        effects.extend(healing_forecast(state, &low, &high));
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

/// Why an ability cannot be used now.
pub(super) fn obstacle(readiness: Readiness) -> Option<String> {
    match readiness {
        Readiness { uses_left: Some(0), .. } => Some("no uses left".into()),
        Readiness { wait: 0, .. } => None,
        Readiness { wait, .. } => Some(format!("ready in {}", counted(wait, "turn"))),
    }
}

fn hits_of(events: &[Event]) -> impl Iterator<Item = (Who, Hit)> {
    events.iter().filter_map(|event| match *event {
        Event::Combat(Combat::Attacked { target, hit, .. }) => Some((target, hit)),
        _ => None,
    })
}

fn healing_of(events: &[Event]) -> impl Iterator<Item = (Who, Amount)> {
    events.iter().filter_map(|event| match *event {
        Event::Healed { target, gained, .. } => Some((target, gained)),
        _ => None,
    })
}

fn healing_forecast(state: &State, low: &[Event], high: &[Event]) -> Option<String> {
    let is_hurt = |(who, _)| {
        let hp = state.get(who).fighter.hp();
        hp.current() < hp.max()
    };
    let total = |events| healing_of(events).map(|(_, gained)| gained).sum();
    let gained = range(total(low), total(high));
    Some(match (healing_of(low).count(), healing_of(low).any(is_hurt)) {
        (0, _) => return None,
        (1, false) => "already at full health".into(),
        (_, false) => "everyone is at full health".into(),
        (1, true) => format!("restores {gained} HP"),
        (_, true) => format!("restores {gained} HP to the party"),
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
