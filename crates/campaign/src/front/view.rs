//! The battle as a full screen shows it.

use crate::rules::Profile;
use crate::{Campaign, Event, State, Who};
use rpg_core::front::{Gauge, Panel, Row, Tone, View};
use rpg_core::{Amount, Event as Combat, Fighter, Stat};

/// The current enemy and the next few; the rest are only counted.
pub(super) const MAX_ENEMY_ROWS: usize = 20;

impl Campaign {
    pub(super) fn picture(&self, state: &State, last_events: &[Event]) -> View {
        let row = |who| self.field_row(state, who, last_events);
        let party = Panel::new("Party", (0..self.party.len()).map(Who::Party).map(row).collect());

        let waiting = &self.enemies[state.enemy_index + 1..];
        let queue = waiting.iter().take(MAX_ENEMY_ROWS - 1).map(waiting_row);
        let title = format!("Enemy {} of {}", state.enemy_index + 1, self.enemies.len());
        let mut enemies = Panel::new(title, std::iter::once(row(state.foe())).chain(queue).collect());
        enemies.more = waiting.len() + 1 - enemies.rows.len();

        View::new(vec![party, enemies])
    }

    fn field_row(&self, state: &State, who: Who, last_events: &[Event]) -> Row {
        let combatant = state.get(who);
        let mut row = fighter_row(self.profile(who), &combatant.fighter);
        row.active = state.actor() == Some(who);
        row.faded = !combatant.stands();
        if let Who::Party(member) = who {
            row.name = self.unique_name(member);
            row.gauges.extend(self.xp_gauge(&combatant.fighter));
        }
        mark_hp_change(&mut row, who, last_events);
        if combatant.stands() {
            self.effects(combatant).into_iter().for_each(|effect| row.mark(Tone::Notice, effect));
            mark_stats(&mut row, &self.under_statuses(combatant));
        } else {
            row.mark(Tone::Faint, "dead");
        }
        row
    }

    /// Total XP against the next level's minimum. Past the table's last row the bar stays full.
    fn xp_gauge(&self, fighter: &Fighter) -> Option<Gauge> {
        let last = self.levels.rows().last()?;
        let goal = self.levels.after(fighter.level()).unwrap_or(last).min_xp.max(fighter.xp());
        let amount = |xp: u64| Amount::from_hundredths(xp.saturating_mul(100));
        Some(Gauge::progress("XP", amount(fighter.xp()), amount(goal)))
    }
}

fn fighter_row(profile: &Profile, fighter: &Fighter) -> Row {
    Row::new(profile.name.as_str()).with_gauge(Gauge::vital("HP", fighter.hp().current(), fighter.hp().max()))
}

fn waiting_row(profile: &Profile) -> Row {
    let mut row = fighter_row(profile, &profile.fighter);
    row.faded = true;
    row
}

fn mark_hp_change(row: &mut Row, who: Who, events: &[Event]) {
    for event in events {
        let (lost, gained) = match *event {
            Event::Combat(Combat::Attacked { target, hit, .. }) if target == who => {
                (hit.hp_lost, Amount::ZERO)
            }
            Event::Healed { target, gained, .. } if target == who => (Amount::ZERO, gained),
            Event::StatusTicked { who: bearer, tick } if bearer == who => (tick.hp_lost, tick.hp_gained),
            _ => continue,
        };
        if !lost.is_zero() {
            row.mark(Tone::Bad, format!("-{lost}"));
        }
        if !gained.is_zero() {
            row.mark(Tone::Good, format!("+{gained}"));
        }
    }
}

fn mark_stats(row: &mut Row, fighter: &Fighter) {
    row.mark(Tone::Faint, format!("level {}", fighter.level()));
    row.mark(Tone::Faint, format!("atk {}", fighter.stat(Stat::Attack)));
    row.mark(Tone::Faint, format!("def {}", fighter.stat(Stat::Defense)));
}
