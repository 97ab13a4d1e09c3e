//! A run as a full screen shows it.

use crate::code::{FieldSort, HP};
use crate::event::{Event, Side};
use crate::rulebook::{self, Rulebook};
use crate::rules::{Job, NOBODY, State};
use crate::scenario::Turns;
use rpg_core::Amount;
use rpg_core::front::{Gauge, OrderSlot, Panel, Row, Tone, View};

/// How many of the turns that gauges will give are shown.
const TURNS_FORESEEN: usize = 8;

impl Rulebook {
    /// Those who have turns, in the order of this round. An order that lasts a round knows only the turns to come.
    pub(super) fn turn_order(&self, state: &State) -> Vec<OrderSlot> {
        let is_planning = self.turns == Turns::Plan && state.queued(Job::Order).next().is_some();
        let actor = (state.actor != NOBODY && !is_planning).then_some(state.actor);
        let to_come: Vec<_> =
            self.gauge.map_or_else(|| state.queued(Job::Turn).collect(), |it| self.foresee(state, it));
        let done =
            state.queued(Job::Seat).filter(|&fighter| Some(fighter) != actor && !to_come.contains(&fighter));
        let slot = |fighter: u8, active, done| {
            let mut slot = OrderSlot::new(self.name_at(state, fighter.into()));
            (slot.active, slot.done) = (active, done);
            self.takes_part(state, fighter.into()).then_some(slot)
        };
        let slots = done.map(|it| slot(it, false, true)).chain(actor.map(|it| slot(it, true, false)));
        slots.chain(to_come.iter().map(|&it| slot(it, false, false))).flatten().collect()
    }

    /// Whose gauges will be full next, if speeds stay as they are.
    fn foresee(&self, state: &State, gauge: rulebook::Gauge) -> Vec<u8> {
        let mut later = state.clone();
        let next = std::iter::from_fn(|| {
            let fighter = self.fill_gauges(&mut later, gauge)?;
            later.cells[self.row(fighter) + gauge.cell] -= gauge.size;
            Some(fighter as u8)
        });
        state
            .queued(Job::Cast)
            .chain(next)
            .take(if state.is_in_round() { TURNS_FORESEEN } else { 0 })
            .collect()
    }

    pub(super) fn view(&self, state: &State, last_events: &[Event]) -> View {
        let rows = |side| {
            let shown =
                self.places(state, side).filter(|&it| side == Side::Party || !self.is_absent(state, it));
            shown.map(|fighter| self.fighter_row(state, fighter, last_events)).collect()
        };
        let title: Vec<_> = std::iter::once("Party".into()).chain(self.stores(state)).collect();
        let party = Panel::new(title.join(", "), rows(Side::Party));

        let (stage, count) = (usize::from(state.stage), self.stages.len());
        let place = if count > 1 { format!("{} of {count}: ", stage + 1) } else { String::new() };
        let has_begun = state.queued(Job::BeginFight).next().is_none();
        let name = self.fight_name(stage, state.drawn.into()).filter(|_| has_begun);
        let mut enemies =
            Panel::new(place + name.as_ref().unwrap_or(&self.stages[stage].name), rows(Side::Enemies));
        enemies.rows.sort_by_key(|row| row.faded);

        let mut view = View::new(vec![party, enemies]);
        view.order = self.turn_order(state);
        view
    }

    fn fighter_row(&self, state: &State, fighter: usize, last_events: &[Event]) -> Row {
        let (who, amount) =
            (self.who(state, fighter), |number: i32| Amount::new(number.max(0).unsigned_abs()));
        let mut row = Row::new(self.name(who));
        (row.active, row.faded) = (fighter == state.chooser(), !self.takes_part(state, fighter));
        for pool in self.pools(state, fighter) {
            match pool.maximum.map(amount) {
                Some(maximum) if pool.field == HP => {
                    row.gauges.push(Gauge::vital(pool.name, amount(pool.value), maximum))
                }
                Some(maximum) => row.gauges.push(Gauge::progress(pool.name, amount(pool.value), maximum)),
                None => row.mark(Tone::Plain, pool.to_string()),
            }
        }
        let hp_change = |event: &Event| match *event {
            Event::Changed { who: whose, number: HP, change, .. } if whose == who => i64::from(change),
            _ => 0,
        };
        match last_events.iter().map(hp_change).sum::<i64>() {
            change if change == 0 || self.fields[HP].is_hidden => {}
            change => row.mark(if change < 0 { Tone::Bad } else { Tone::Good }, format!("{change:+}")),
        }
        if row.faded {
            row.mark(Tone::Faint, if self.is_absent(state, fighter) { "fled" } else { "fallen" });
            return row;
        }
        self.marks(state, fighter).for_each(|mark| row.mark(Tone::Notice, mark));
        // A stat is shown when it is not what the fighter always has.
        let is_passing = |&(_, slot): &(usize, rulebook::StatusSlot)| !slot.is_trait();
        for field in self.shown_fields(state, fighter, FieldSort::Stat) {
            let (now, start) = (self.read(state, fighter, field), self.kind(state, fighter).starts[field]);
            let modifies =
                |(status, _)| self.fields[field].modifiers.iter().any(|modifier| modifier.status == status);
            let is_as_ever = start == Some(self.base(state, fighter, field))
                && !self.statuses_of(state, fighter).filter(is_passing).any(modifies);
            if !is_as_ever && start.map(f64::from) != Some(now) {
                row.mark(Tone::Faint, format!("{} {now}", self.fields[field].label));
            }
        }
        row
    }
}
