//! Plays a move on copies of the state, for every throw of its dice, and adds up what it does.

use super::throws::Throws;
use crate::code::{FieldId, HP};
use crate::event::{Cause, Event, Who};
use crate::rulebook::Rulebook;
use crate::rules::{Performance, State};
use rpg_core::{Chance, SeededDice};
use std::collections::BTreeMap;

const MAX_THROWS: u64 = 20_000;
/// With too many throws to try, this many are sampled.
const SAMPLES: u64 = 2_000;
/// Fewer samples would tell nothing, so there is then no forecast.
const MIN_SAMPLES: u64 = 100;
/// What a throw and an event cost, in steps of a script.
const STEPS_FOR_A_THROW: u64 = 100;
const STEPS_FOR_AN_EVENT: u64 = 20;

/// In the order that they are told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Effect {
    /// These four are what a reaction does to the thing that it answers.
    Cancel,
    Redirect,
    AmountDown,
    AmountUp,
    Loss(FieldId),
    Fall,
    Death,
    Rise,
    Gain(FieldId),
    Status(usize),
    Cure(usize),
    Interrupt,
    Flight,
    Transform(usize),
    SharedLoss(usize),
    SharedGain(usize),
    Summon(usize),
    Again,
}

/// The least and the most.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spread<T>(pub(super) T, pub(super) T);

impl<T: Copy + PartialOrd> Spread<T> {
    pub(super) fn widen(&mut self, other: Self) {
        *self = Self(
            if other.0 < self.0 { other.0 } else { self.0 },
            if other.1 > self.1 { other.1 } else { self.1 },
        );
    }
}

pub(super) struct Rehearsal<'a> {
    book: &'a Rulebook,
    state: &'a State,
    performance: &'a Performance,
    /// How many steps of script it has taken.
    steps: u64,
    /// The chance and the size of each effect, by the place of whom it befalls.
    pub(super) totals: BTreeMap<(Option<u8>, Effect), (f64, Spread<i64>)>,
    pub(super) is_sampled: bool,
}

impl<'a> Rehearsal<'a> {
    /// Samples if trying every throw takes over `budget` steps. `None` if a fair sample does too.
    pub(super) fn new(
        book: &'a Rulebook,
        state: &'a State,
        performance: &'a Performance,
        budget: u64,
    ) -> Option<Self> {
        let fresh =
            |is_sampled| Self { book, state, performance, steps: 0, totals: BTreeMap::new(), is_sampled };
        let mut throws = Throws::default();
        let exact = fresh(false).try_all(&mut throws, budget);
        exact.or_else(|| (throws.dice * MIN_SAMPLES <= budget).then(|| fresh(true).sample(budget))?)
    }

    fn try_all(mut self, throws: &mut Throws, budget: u64) -> Option<Self> {
        for _ in 0..MAX_THROWS {
            self.throw(throws, Throws::chance);
            if throws.overflowed || self.steps + throws.steps > budget {
                break;
            }
            if !throws.advance() {
                return Some(self);
            }
        }
        None
    }

    fn sample(mut self, budget: u64) -> Option<Self> {
        // No game has this seed, so the sample foretells nothing.
        let (mut dice, mut samples) = (Counted { dice: SeededDice::new(u64::MAX), rolls: 0 }, 0);
        while samples < SAMPLES && self.steps + dice.rolls <= budget {
            self.throw(&mut dice, |_| 1.0);
            samples += 1;
        }
        self.totals.values_mut().for_each(|(chance, _)| *chance /= samples as f64);
        (samples >= MIN_SAMPLES).then_some(self)
    }

    /// Plays the move once. `weight` says what that throw counts for.
    fn throw<C: Chance>(&mut self, dice: &mut C, weight: impl FnOnce(&C) -> f64) {
        let (book, action, mut amounts, mut events) =
            (self.book, &self.performance.action, BTreeMap::new(), 0);
        let mut note = |effect, who: Option<u8>, amount| {
            let total: &mut i64 = amounts.entry((who, effect)).or_default();
            *total = total.saturating_add(amount);
        };
        let rehearsed =
            book.rehearse(&mut self.state.clone(), self.performance, dice, &mut |event: Event| {
                events += 1;
                // What another spends on its reaction is no effect of this move.
                if matches!(event, Event::Changed { who, by, number, .. } if number != HP && who == by && who.place != action.user) {
                    return;
                }
                if let Some((effect, who, amount)) =
                    effect_of(event).filter(|(effect, ..)| book.shows(*effect))
                {
                    note(effect, who.map(|who| who.place), amount);
                }
            });
        if let Some((after, before)) =
            rehearsed.passed.zip(self.state.reacts_to().filter(|it| it.moment.hook.spec().precedes))
        {
            match (after.amount.get() as i64).max(0) - (before.passed.amount.get() as i64).max(0) {
                _ if after.is_cancelled => note(Effect::Cancel, None, 1),
                _ if after.subject != before.passed.subject => note(Effect::Redirect, None, 1),
                0 => {}
                change => {
                    note(if change < 0 { Effect::AmountDown } else { Effect::AmountUp }, None, change.abs())
                }
            }
        }
        if rehearsed.again {
            note(Effect::Again, None, 1);
        }
        let skill = &book.skills[action.skill];
        let targets = if action.targets.is_empty() {
            book.candidates(self.state, action.user.into(), skill).len()
        } else {
            action.targets.len()
        };
        self.steps += skill.first.map_or(0, |first| book.scripts[first].steps)
            + book.scripts[skill.each].steps * targets as u64;
        self.steps += rehearsed.nested_steps
            + events * STEPS_FOR_AN_EVENT
            + STEPS_FOR_A_THROW
            + self.state.cells.len() as u64 / 8;
        let weight = weight(dice);
        for (key, amount) in amounts {
            let (chance, spread) = self.totals.entry(key).or_insert((0.0, Spread(amount, amount)));
            *chance += weight;
            spread.widen(Spread(amount, amount));
        }
    }
}

/// Counts its dice, since one step of a script can roll a thousand.
struct Counted {
    dice: SeededDice,
    rolls: u64,
}

impl Chance for Counted {
    fn roll(&mut self, sides: u32) -> u32 {
        self.rolls += 1;
        self.dice.roll(sides)
    }
}

impl Rulebook {
    fn shows(&self, effect: Effect) -> bool {
        match effect {
            Effect::Loss(field) | Effect::Gain(field) => !self.fields[field].is_hidden,
            Effect::SharedLoss(shared) | Effect::SharedGain(shared) => !self.shared[shared].is_hidden,
            Effect::Status(status) | Effect::Cure(status) => {
                !self.statuses[status].is_hidden && !self.statuses[status].is_dying
            }
            _ => true,
        }
    }
}

fn effect_of(event: Event) -> Option<(Effect, Option<Who>, i64)> {
    let (effect, who, amount) = match event {
        Event::Changed { cause: Cause::Cost, .. } | Event::SharedChanged { cause: Cause::Cost, .. } => {
            return None;
        }
        Event::Changed { change: 0, .. } => return None,
        Event::Changed { who, number: HP, asked, change: ..0, .. } => {
            return Some((Effect::Loss(HP), Some(who), -asked));
        }
        Event::Changed { who, number, change: change @ ..0, .. } => {
            (Effect::Loss(number), Some(who), -change)
        }
        Event::Changed { who, number, change, .. } => (Effect::Gain(number), Some(who), change),
        Event::SharedChanged { shared, change: change @ ..0, .. } => {
            (Effect::SharedLoss(shared), None, -change)
        }
        Event::SharedChanged { shared, change, .. } => (Effect::SharedGain(shared), None, change),
        Event::Fell { who } => (Effect::Fall, Some(who), 1),
        Event::Died { who } => (Effect::Death, Some(who), 1),
        Event::Rose { who } => (Effect::Rise, Some(who), 1),
        Event::Fled { who } => (Effect::Flight, Some(who), 1),
        Event::ActionLost { who, .. } => (Effect::Interrupt, Some(who), 1),
        Event::Transformed { who, into } => (Effect::Transform(into.kind), Some(who), 1),
        Event::StatusGiven { who, status, .. } => (Effect::Status(status), Some(who), 1),
        Event::StatusEnded { who, status } => (Effect::Cure(status), Some(who), 1),
        Event::Entered { who, .. } => (Effect::Summon(who.kind), None, 1),
        _ => return None,
    };
    Some((effect, who, amount.into()))
}
