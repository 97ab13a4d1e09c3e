//! A state as numbers, for the player that learns. A scenario gets slots only for the forms that it uses.

use crate::code::{FieldSort, HP};
use crate::event::Side;
use crate::rulebook::{Kind, Rulebook};
use crate::rules::{Action, Awaiting, Job, State};
use crate::scenario::Turns;
use rpg_core::front::Features;

/// Enemies have slots by kind, so that a slot means the same in every fight. Those past these limits go unseen.
const MAX_KINDS: usize = 64;
const MAX_NAMESAKES: usize = 6;
const MAX_STATUSES: usize = 64;
/// These stand in for a maximum and a duration that are not known.
const TYPICAL_POOL: i32 = 20;
const TYPICAL_TURNS: u32 = 10;
const TYPICAL_ROUND: i32 = 3;

/// Squeezes a number of no known range between -1 and 1.
fn squeezed(number: i32, typical: i32) -> f64 {
    f64::from(number) / (f64::from(number).abs() + f64::from(typical).abs().max(1.0))
}

impl Rulebook {
    fn pool_share(&self, state: &State, fighter: usize, pool: usize) -> f64 {
        let value = self.base(state, fighter, pool);
        match self.maximum(state, fighter, pool) {
            0 => squeezed(value, TYPICAL_POOL),
            maximum => f64::from(value) / f64::from(maximum),
        }
    }

    /// The fights won, and the share of `hp` that the present enemies have lost.
    pub(super) fn share_done(&self, state: &State) -> f64 {
        let enemies = self.places(state, Side::Enemies);
        let lost: f64 = enemies.clone().map(|enemy| 1.0 - self.pool_share(state, enemy, HP).min(1.0)).sum();
        let done = f64::from(state.stage) + lost / enemies.len().max(1) as f64;
        if state.awaiting == Awaiting::Won { 1.0 } else { done / self.stages.len() as f64 }
    }

    pub(super) fn list_features(&self, state: &State, features: &mut Features) {
        features.one_of(state.stage.into(), self.stages.len());
        features.flag(state.actions > 0);
        for shared in &self.shared {
            let held = shared.cell.map_or(0, |cell| state.cells[cell]);
            features.flag(held > 0);
            features.value(squeezed(held, shared.start));
        }
        if let Some(counter) = self.round_counter {
            features.value(squeezed(state.cells[counter.cell], TYPICAL_ROUND));
            features.ratio(
                (state.cells[counter.cell] % counter.period).unsigned_abs(),
                counter.period.unsigned_abs(),
            );
        }
        let has_pending = self.turns != Turns::Order
            || self.skills.iter().any(|it| it.targets.is_some() || it.trigger.is_some());
        let largest_form = || {
            self.kinds
                .iter()
                .filter(|kind| kind.form.side == Side::Party)
                .max_by_key(|kind| kind.skills.len())
        };
        for (member, kind) in self.kinds.iter().enumerate().take(self.party.len()) {
            let kind = self.changes_kinds.then(largest_form).flatten().unwrap_or(kind);
            self.fighter_features(state, member, self.slots_of(kind, has_pending), has_pending, features);
        }
        let of_enemies = self.kinds.iter().enumerate().filter(|(_, kind)| kind.form.side == Side::Enemies);
        for (index, kind) in of_enemies.take(MAX_KINDS) {
            let slots = self.slots_of(kind, has_pending);
            let end = features.slots() + MAX_NAMESAKES * slots;
            let namesakes =
                self.standing(state, Side::Enemies).filter(|&it| self.identity(state, it).kind() == index);
            namesakes
                .take(MAX_NAMESAKES)
                .for_each(|it| self.fighter_features(state, it, slots, has_pending, features));
            features.skip(end - features.slots());
        }
    }

    /// At least as many slots as [`fighter_features`](Self::fighter_features) fills.
    fn slots_of(&self, kind: &Kind, has_pending: bool) -> usize {
        let statuses = self.statuses_in_play.len().min(MAX_STATUSES);
        let pending = if has_pending { 3 + kind.skills.len() } else { 0 };
        3 + Features::GAUGE + self.fields.len() + 4 * kind.skills.len() + 3 * statuses + pending
    }

    fn fighter_features(
        &self,
        state: &State,
        fighter: usize,
        slots: usize,
        has_pending: bool,
        features: &mut Features,
    ) {
        let (end, kind) = (features.slots() + slots, self.kind(state, fighter));
        features.flag(self.stands(state, fighter));
        features.flag(fighter == usize::from(state.actor));
        features.flag(state.queued(Job::Turn).any(|it| usize::from(it) == fighter));
        features.gauge(self.pool_share(state, fighter, HP));
        for (index, field) in self.fields.iter().enumerate().skip(1).filter(|(_, field)| field.cell.is_some())
        {
            let (now, start) = (self.base(state, fighter, index), kind.starts[index].unwrap_or(0));
            features.value(match (field.sort, self.gauge) {
                (FieldSort::Pool, _) => self.pool_share(state, fighter, index),
                (_, Some(gauge)) if gauge.field == index => squeezed(now, gauge.size),
                _ => squeezed(now.saturating_sub(start), start / 2),
            });
        }
        for skill in self.skills_of(kind) {
            let ability = &self.abilities[skill.ability];
            for (cell, max) in
                [(skill.uses_cell, ability.uses), (skill.wait_cell, ability.cooldown.map(|it| it + 1))]
            {
                let Some((cell, max)) = cell.zip(max) else { continue };
                let count = self.cell(state, fighter, cell).unsigned_abs();
                features.flag(count > 0);
                features.ratio(count, max);
            }
        }
        for &status in self.statuses_in_play.iter().take(MAX_STATUSES) {
            let (slot, rule) = (self.status_slot(state, fighter, status), &self.statuses[status]);
            features.flag(slot.is_held());
            features.ratio(
                slot.turns(),
                rule.duration.as_ref().and_then(|it| it.number()).map_or(TYPICAL_TURNS, |it| it as u32),
            );
            match slot.stacks() {
                stacks @ ..0 => features.value(-f64::from(stacks) / f64::from(rule.min_stacks)),
                stacks => features
                    .ratio(stacks.unsigned_abs().saturating_sub(1), rule.max_stacks.unsigned_abs() - 1),
            }
        }
        if has_pending {
            self.pending_features(state, fighter, features);
        }
        features.skip(end - features.slots());
    }

    /// What is about to happen to a fighter, and what it is about to do. The plans of enemies stay secret.
    fn pending_features(&self, state: &State, fighter: usize, features: &mut Features) {
        let extras = state.extras();
        let is_known =
            |action: &&Action| self.turns != Turns::Plan || self.side(action.user.into()) == Side::Party;
        let question = extras.question.iter().map(|question| &question.reaction.action);
        let actions = extras.plans.iter().chain(&extras.aiming).chain(question).filter(is_known);
        let firing = state.reacts_to().filter(|firing| usize::from(firing.passed.subject) == fighter);
        features.flag(firing.is_some());
        features.value(squeezed(
            firing.map_or(0, |it| it.passed.amount.get() as i32),
            self.base(state, fighter, HP),
        ));
        features.value(squeezed(
            actions.clone().filter(|it| it.targets.contains(&(fighter as u8))).count() as i32,
            1,
        ));
        for skill in self.kind(state, fighter).skills.clone() {
            features.flag(
                actions.clone().any(|action| action.skill == skill && usize::from(action.user) == fighter),
            );
        }
    }
}
