//! Events and everyone's status, in words.

use crate::combatant::Combatant;
use crate::{Campaign, Event, Role, State, Who};
use rpg_core::front::{Text, Tone};
use rpg_core::{Amount, Event as Combat, Fighter, Hit, Name, Stat, Tick};

/// With more enemies than this, a status shows only the current one.
const MAX_ENEMIES_LISTED: usize = 20;

/// Whether the brief form of a battle tells of this event.
pub(super) fn is_milestone(event: &Event) -> bool {
    matches!(event, Event::Combat(Combat::Defeated { .. } | Combat::GainedLevel { .. }))
}

/// The tone of something good that happens to `who`.
fn boon(who: Who) -> Tone {
    if matches!(who, Who::Party(_)) { Tone::Good } else { Tone::Bad }
}

/// The tone of something bad that happens to `who`.
fn harm(who: Who) -> Tone {
    if matches!(who, Who::Party(_)) { Tone::Bad } else { Tone::Good }
}

impl Campaign {
    pub(super) fn name(&self, who: Who) -> &Name {
        &self.profile(who).name
    }

    pub(super) fn word(&self, event: &Event, text: &mut Text) {
        if !self.knows_event(event) {
            return;
        }
        let name = |who| self.name(who);
        match *event {
            Event::Healed { who, target, amount, gained } => {
                // A plain battle keeps the reference wording, which shows the healer's magic even at full HP.
                let shown = if self.skills.is_empty() { amount } else { gained };
                if shown.is_zero() && !amount.is_zero() {
                    text.say(Tone::Faint, format_args!("{} is already at full health.", name(target)));
                } else {
                    text.plain(format_args!("{} heals {shown} hp for {}", name(who), name(target)));
                }
            }
            Event::CannotAct { who } => {
                let act = if self.profile(who).role == Role::Healer { "heal" } else { "attack" };
                text.say(Tone::Faint, format_args!("{} cannot {act} because he/she is dead.", name(who)));
            }
            Event::LostTurn { who, status } => {
                let status = &self.status_names[status];
                text.say(harm(who), format_args!("{} loses the turn to {status}.", name(who)));
            }
            Event::Used { who, ability, roll } => {
                let ability = &self.skill(ability).ability;
                let rolled = ability.dice.as_ref().zip(roll).map(|(dice, roll)| format!(" ({dice}: {roll})"));
                let rolled = rolled.unwrap_or_default();
                text.say(Tone::Notice, format_args!("{} uses {}{rolled}.", name(who), ability.name));
            }
            Event::StatusGiven { who, status, turns, stacks } => {
                text.plain(format_args!("{} has {}.", name(who), self.status_span(status, stacks, turns)));
            }
            Event::StatusIgnored { who, status } => {
                text.say(
                    Tone::Faint,
                    format_args!("{} already has {}.", name(who), self.status_names[status]),
                );
            }
            Event::StatusTicked { who, tick } => {
                word_tick(name(who), &self.status_names[tick.status], &tick, text)
            }
            Event::Combat(Combat::Attacked { who, target, hit, .. }) => {
                word_attack(name(who), name(target), &hit, text);
            }
            Event::Combat(Combat::Defeated { who, .. }) => {
                text.say(harm(who), Combat::Defeated { who: name(who), by: None });
            }
            Event::Combat(event @ Combat::GainedLevel { who, .. }) => text.say(boon(who), event.map(name)),
            Event::Combat(event) => text.plain(event.map(name)),
        }
    }

    pub(super) fn word_status(&self, state: &State, text: &mut Text) {
        if !self.knows_state(state) {
            return;
        }
        text.plain("\nCharacter status:");
        for (profile, member) in self.party.iter().zip(&state.party) {
            self.word_combatant(&profile.name, member, text);
        }
        let (fallen, rest) = self.enemies.split_at(state.enemy_index);
        let waiting = &rest[1..];
        if self.enemies.len() > MAX_ENEMIES_LISTED {
            self.word_combatant(self.name(state.foe()), &state.enemy, text);
            let (fallen, waiting) = (fallen.len(), waiting.len());
            text.say(Tone::Faint, format_args!("Other enemies: {fallen} dead, {waiting} waiting"));
        } else {
            fallen.iter().for_each(|enemy| word_dead(&enemy.name, text));
            self.word_combatant(self.name(state.foe()), &state.enemy, text);
            waiting.iter().for_each(|enemy| text.plain(stat_line(&enemy.name, &enemy.fighter)));
        }
        text.blank();
    }

    fn word_combatant(&self, name: &Name, combatant: &Combatant, text: &mut Text) {
        if !combatant.stands() {
            return word_dead(name, text);
        }
        let (stats, effects) = (stat_line(name, &self.under_statuses(combatant)), self.effects(combatant));
        if effects.is_empty() {
            text.plain(stats)
        } else {
            text.plain(format_args!("{stats} [{}]", effects.join(", ")))
        }
    }

    /// Its shield, charge and statuses, in a few words each.
    pub(super) fn effects(&self, combatant: &Combatant) -> Vec<String> {
        let shield = Some(combatant.fighter.shield_left()).filter(|&left| left > 0);
        let shield = shield.map(|left| format!("shield {left}"));
        let charge = combatant.fighter.pending_charge().map(|factor| format!("charge x{factor}"));
        let statuses = combatant.statuses.active().iter();
        let statuses =
            statuses.map(|active| self.status_span(active.status, active.stacks, active.rounds_left));
        shield.into_iter().chain(charge).chain(statuses).collect()
    }

    /// Such as "Poison x2 for 3 turns".
    pub(super) fn status_span(&self, status: usize, stacks: u16, turns: u16) -> String {
        let stacks = if stacks > 1 { format!(" x{stacks}") } else { String::new() };
        format!("{}{stacks} for {}", self.status_names[status], counted(turns.into(), "turn"))
    }
}

fn word_attack(attacker: &Name, target: &Name, hit: &Hit, text: &mut Text) {
    if hit.missed {
        return text.say(Tone::Faint, format_args!("{attacker} misses {target}"));
    }
    if hit.shielded {
        return text.say(Tone::Notice, format_args!("{target}'s shield stops {attacker}'s attack"));
    }
    let (tone, critical) =
        if hit.critical.is_some() { (Tone::Notice, " (critical hit!)") } else { (Tone::Plain, "") };
    let (damage, resisted) = (points(hit.damage), resistance_remark(hit));
    text.say(tone, format_args!("{attacker} does {damage} of damage to {target}{critical}{resisted}"));
}

fn points(damage: Amount) -> String {
    format!("{damage} point{}", if damage == Amount::new(1) { "" } else { "s" })
}

pub(super) fn resistance_remark(hit: &Hit) -> &'static str {
    match hit.resistance {
        0 => "",
        1.. => " (resisted)",
        _ => " (weakness)",
    }
}

pub(super) fn counted(count: u32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn word_tick(bearer: &Name, status: &Name, tick: &Tick, text: &mut Text) {
    if !tick.damage.is_zero() {
        text.plain(format_args!("{status} does {} of damage to {bearer}", points(tick.damage)));
    }
    if !tick.hp_gained.is_zero() {
        text.plain(format_args!("{status} heals {} hp for {bearer}", tick.hp_gained));
    }
    if tick.expired && !tick.defeated {
        text.say(Tone::Faint, format_args!("{bearer} no longer has {status}."));
    }
}

fn word_dead(name: &Name, text: &mut Text) {
    text.say(Tone::Faint, format_args!("{name} [DEAD]"));
}

fn stat_line(name: &Name, fighter: &Fighter) -> String {
    format!(
        "{name} (HP:{}, XP:{}, Level:{}, Attack:{}, Defense:{})",
        fighter.hp().current(),
        fighter.xp(),
        fighter.level(),
        fighter.stat(Stat::Attack),
        fighter.stat(Stat::Defense)
    )
}
