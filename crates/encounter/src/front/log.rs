//! Events in words.

use super::wording::counted;
use crate::code::{HP, SAID_FIGHTER, SAID_NUMBER};
use crate::event::{Cause, Event, Side, Who};
use crate::rulebook::{Identity, Rulebook};
use rpg_core::front::{Text, Tone};

/// How the player takes news that is good or bad for this fighter.
fn tone(who: Who, is_good: bool) -> Tone {
    if is_good == (who.side == Side::Party) { Tone::Good } else { Tone::Bad }
}

impl Rulebook {
    /// `None` if there is nothing to say, also for an event of other rules.
    pub(super) fn word_event(&self, event: &Event, text: &mut Text) -> Option<()> {
        let ability = |index: usize| self.abilities.get(index).map(|ability| &ability.name);
        let status = |index: usize| self.statuses.get(index).filter(|status| !status.is_hidden);
        let name = |who| self.name(who);
        let (tone, line) = match *event {
            Event::FightBegan { fight, drawn } => return self.word_opening(fight, drawn, text),
            Event::FightEnded { fight, drawn, won } => return self.word_ending(fight, drawn, won, text),
            Event::Entered { who, hp } => {
                let about = if who.number > 1 { "" } else { &self.kinds.get(who.kind)?.about };
                let hp = if self.fields[HP].is_hidden { String::new() } else { format!(" with {hp} hp") };
                (Tone::Plain, format!("{} enters{hp}. {about}", name(who)))
            }
            Event::Used { who, ability: used, target } => {
                let on = target.map_or_else(String::new, |target| format!(" on {}", name(target)));
                (Tone::Plain, format!("{} uses {}{on}.", name(who), ability(used)?))
            }
            Event::Planned { who, ability: it } => {
                (Tone::Faint, format!("{} plans {}.", name(who), ability(it)?))
            }
            Event::Casting { who, ability: it } => {
                (Tone::Notice, format!("{} begins {}.", name(who), ability(it)?))
            }
            Event::ActionLost { who, ability: it } => {
                (tone(who, false), format!("{}'s {} comes to nothing.", name(who), ability(it)?))
            }
            Event::Passed { who } => (Tone::Plain, format!("{} waits.", name(who))),
            Event::TurnLost { who, status: blamed } => match blamed.and_then(status) {
                Some(status) => (Tone::Notice, format!("{} loses the turn to {}.", name(who), status.name)),
                None => (Tone::Plain, format!("{} can do nothing.", name(who))),
            },
            Event::Spared { who } => (tone(who, true), format!("  {} is spared.", name(who))),
            Event::Redirected { who, to } => {
                (Tone::Notice, format!("  {} takes it in place of {}.", name(to), name(who)))
            }
            Event::Rated { who, percent: 0 } => (tone(who, true), format!("  {} is immune.", name(who))),
            Event::Rated { who, percent } => {
                let words = if percent < 100 { "resists it" } else { "is weak to it" };
                (Tone::Faint, format!("  {} {words} ({percent}%).", name(who)))
            }
            Event::Resisted { who, status: it } => {
                (tone(who, true), format!("  {} is immune to {}.", name(who), status(it)?.name))
            }
            Event::Changed { .. } => self.word_change(event)?,
            Event::SharedChanged { shared, change, now, cause } => {
                let name = &self.shared.get(shared).filter(|shared| !shared.is_hidden)?.label;
                match cause {
                    Cause::Cost => (Tone::Faint, format!("  That takes {} {name} ({now} left).", -change)),
                    Cause::After => (Tone::Faint, format!("  {change:+} {name} (now {now}).")),
                    _ => return None,
                }
            }
            Event::Fell { who } => (tone(who, false), format!("  {} falls.", name(who))),
            Event::Died { who } => (tone(who, false), format!("  {} dies.", name(who))),
            Event::Rose { who } => (tone(who, true), format!("  {} stands again.", name(who))),
            Event::Fled { who } => (Tone::Notice, format!("  {} leaves the fight.", name(who))),
            Event::Transformed { who, into } => {
                (Tone::Notice, format!("  {} turns into {}.", name(who), name(into)))
            }
            Event::LimitReached => {
                (Tone::Faint, "  Too many effects set each other off, and the rest are left out.".into())
            }
            Event::StatusGiven { who, status: it, stacks, turns } => {
                let (status, stacks) = (status(it)?, word_stacks(stacks));
                let span =
                    if turns == 0 { String::new() } else { format!(" for {}", self.word_span(it, turns)) };
                (
                    Tone::Notice,
                    format!("  {} gets {}{stacks}{span}. {}", name(who), status.name, status.about),
                )
            }
            Event::StatusEnded { who, status: it } => {
                (Tone::Faint, format!("  {} ends for {}.", status(it)?.name, name(who)))
            }
            Event::Said { line, a, b, numbers } => {
                (Tone::Notice, format!("  {}", self.fill_in(self.lines.get(line)?, a, b, &numbers)))
            }
            _ => return None,
        };
        text.say(tone, line.trim_end());
        Some(())
    }

    /// Such as "2 turns".
    pub(super) fn word_span(&self, status: usize, turns: u32) -> String {
        counted(turns, if self.statuses[status].counts_rounds { "round" } else { "turn" })
    }

    fn word_opening(&self, stage: usize, drawn: usize, text: &mut Text) -> Option<()> {
        let (name, count) = (self.fight_name(stage, drawn)?, self.stages.len());
        let place = if count > 1 { format!(" ({} of {count})", stage + 1) } else { String::new() };
        text.blank();
        text.say(Tone::Heading, format_args!("{name}{place}"));
        let about = &self.fights[self.stages[stage].fights.start + drawn].about;
        (!about.is_empty()).then(|| text.say(Tone::Story, about))
    }

    fn word_ending(&self, stage: usize, drawn: usize, is_won: bool, text: &mut Text) -> Option<()> {
        let fight = self.fights.get(self.stages.get(stage)?.fights.start + drawn)?;
        if is_won && !fight.enemies.is_empty() {
            text.say(Tone::Good, "The fight is won.");
        }
        let words = if is_won { &fight.victory } else { &fight.defeat };
        (!words.is_empty()).then(|| text.say(Tone::Story, words))
    }

    /// In one pass, so that a name that holds `{b}` stays as it is.
    fn fill_in(&self, mut line: &str, a: Who, b: Who, numbers: &[i32]) -> String {
        let (mut filled, mut numbers) = (String::new(), numbers.iter().copied());
        while let Some(next) = line.chars().next() {
            let (piece, length) = match next {
                _ if line.starts_with("{a}") => (self.name(a), 3),
                _ if line.starts_with("{b}") => (self.name(b), 3),
                SAID_NUMBER => (numbers.next().unwrap_or(0).to_string(), 1),
                SAID_FIGHTER => (self.name_of(Identity(numbers.next().unwrap_or(0))), 1),
                _ => (next.into(), next.len_utf8()),
            };
            filled += &piece;
            line = &line[length..];
        }
        filled
    }

    fn word_change(&self, event: &Event) -> Option<(Tone, String)> {
        let Event::Changed { who, number, asked, change, now, cause, .. } = *event else { return None };
        let field = &self.fields.get(number).filter(|field| !field.is_hidden)?.label;
        let from = match cause {
            Cause::Status(status) if !self.statuses.get(status)?.is_hidden => {
                format!(" from {}", self.statuses[status].name)
            }
            _ => String::new(),
        };
        let (tone, words) = match (number, change) {
            (_, ..0) if cause == Cause::Cost => {
                (Tone::Faint, format!("spends {} {field} ({now} left)", -change))
            }
            (HP, ..0) => (tone(who, false), format!("takes {} damage{from} ({now} hp left)", -asked)),
            (HP, 0) if asked == 0 && now > 0 && matches!(cause, Cause::Ability(_)) => {
                (Tone::Faint, "is unharmed".into())
            }
            (_, 0) => return None,
            (_, ..0) => (tone(who, false), format!("loses {} {field}{from} (now {now})", -change)),
            (_, 1..) => (tone(who, true), format!("gains {change} {field}{from} (now {now})")),
        };
        Some((tone, format!("  {} {words}.", self.name(who))))
    }
}

/// Nothing for a single stack.
pub(super) fn word_stacks(stacks: i32) -> String {
    match stacks {
        1 => String::new(),
        ..=0 => format!(" {stacks}"),
        _ => format!(" x{stacks}"),
    }
}
