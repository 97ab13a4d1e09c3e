//! What a fighter can use, and on whom.

use super::eval::Scope;
use super::pending::{Action, Places};
use super::state::State;
use crate::arithmetic::{bounded, count, whole};
use crate::code::{HP, Resource};
use crate::event::MAX_ON_A_SIDE;
use crate::rulebook::{Cost, Rulebook, Skill};
use crate::scenario::Target;
use std::ops::Range;

/// Why an ability cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    NoUses,
    /// This many of the user's turns must end first, the present one among them.
    Cooling(i32),
    Lacks(Resource, i32),
    /// This slot is spent.
    NoSlot(usize),
    NobodyHasFallen,
    /// No target passes its `when`, or can be drawn.
    NoTarget,
}

impl Rulebook {
    /// The scope of a skill's formulas.
    #[inline]
    pub(crate) fn scope(&self, user: usize, skill: &Skill) -> Scope<'static> {
        Scope { ability: Some(skill.ability), tags: skill.tags.into(), ..Scope::alone(user) }
    }

    /// Those whom the skill could be aimed at, standing or not.
    #[inline]
    pub(crate) fn candidates(&self, state: &State, user: usize, skill: &Skill) -> Range<usize> {
        match skill.target {
            Target::User => user..user + 1,
            Target::Foe | Target::Foes => self.places(state, self.side(user).other()),
            Target::Ally | Target::Allies | Target::Fallen => self.places(state, self.side(user)),
            Target::Any | Target::Everyone => 0..state.fighters.into(),
        }
    }

    /// Whether a candidate stands, or has fallen if that is what the skill asks for.
    #[inline]
    pub(crate) fn reaches(&self, state: &State, skill: &Skill, candidate: usize) -> bool {
        let hp = self.cell(state, candidate, HP);
        let fits = if skill.target == Target::Fallen { hp == 0 } else { hp > 0 };
        fits | (skill.reaches_dying && self.is_dying(state, candidate))
    }

    /// Whether a skill's `when` and `draw` allow the target of this scope.
    #[inline(never)]
    pub(super) fn passes_conditions(&self, state: &State, skill: &Skill, scope: &Scope<'_>) -> bool {
        skill.when.as_ref().is_none_or(|when| self.judge(when, state, scope) != 0.0)
            && skill.draw.as_ref().is_none_or(|weight| self.judge(weight, state, scope) > 0.0)
    }

    #[inline(always)]
    pub(crate) fn accepts(&self, state: &State, skill: &Skill, scope: &Scope<'_>, candidate: usize) -> bool {
        let is_reached = self.reaches(state, skill, candidate);
        if skill.when.is_none() && skill.draw.is_none() {
            return is_reached;
        }
        is_reached && self.passes_conditions(state, skill, &scope.against(candidate))
    }

    /// All whom a skill can be used on, in listed order.
    pub(crate) fn targets(&self, state: &State, skill: &Skill, scope: &Scope<'_>) -> Places {
        let candidates = self.candidates(state, scope.actor, skill);
        candidates.filter(|&it| self.accepts(state, skill, scope, it)).map(|it| it as u8).collect()
    }

    /// How many targets the user chooses. It is 0 where they are drawn, or where all are taken.
    #[inline]
    pub(crate) fn targets_to_choose(&self, state: &State, user: usize, skill: &Skill) -> usize {
        if skill.targets.is_none() || skill.draw.is_some() {
            return usize::from(skill.target.is_picked() && skill.draw.is_none());
        }
        self.several_to_choose(state, skill, &self.scope(user, skill))
    }

    #[inline(never)]
    fn several_to_choose(&self, state: &State, skill: &Skill, scope: &Scope<'_>) -> usize {
        let wanted = skill.targets.as_ref().map_or(1, |it| target_count(self.judge(it, state, scope)));
        if skill.repeats || wanted < self.targets(state, skill, scope).len() { wanted } else { 0 }
    }

    /// Those who can be added to the targets of an action.
    pub(crate) fn further_targets(&self, state: &State, action: &Action) -> Places {
        let skill = &self.skills[action.skill];
        let mut targets = self.targets(state, skill, &self.scope(action.user.into(), skill));
        targets.retain(|target| skill.repeats || !action.targets.contains(target));
        targets
    }

    #[inline]
    pub(crate) fn price(&self, state: &State, cost: &Cost, scope: &Scope<'_>) -> i32 {
        bounded(whole(self.judge(&cost.amount, state, scope)), 0)
    }

    /// What keeps the user from paying for a skill.
    pub(super) fn unpaid(&self, state: &State, skill: &Skill, scope: &Scope<'_>) -> Option<Obstacle> {
        let counter = |cell: Option<usize>| cell.map(|cell| self.cell(state, scope.actor, cell));
        if skill.is_denied || counter(skill.uses_cell) == Some(0) {
            return Some(Obstacle::NoUses);
        }
        if let Some(wait @ 1..) = counter(skill.wait_cell) {
            return Some(Obstacle::Cooling(wait));
        }
        let mut prices = skill.cost.iter().map(|cost| (cost.resource, self.price(state, cost, scope)));
        let lacking = prices.find(|&(resource, price)| self.holding(state, scope.actor, resource) < price);
        lacking.map(|(resource, price)| Obstacle::Lacks(resource, price))
    }

    /// What keeps the user from choosing a skill, whatever its targets.
    #[inline]
    pub(super) fn shortage(&self, state: &State, skill: &Skill, scope: &Scope<'_>) -> Option<Obstacle> {
        if skill.is_free { None } else { self.find_shortage(state, skill, scope) }
    }

    #[inline]
    pub(super) fn is_affordable(&self, state: &State, user: usize, skill: &Skill) -> bool {
        skill.is_free || self.find_shortage(state, skill, &self.scope(user, skill)).is_none()
    }

    fn find_shortage(&self, state: &State, skill: &Skill, scope: &Scope<'_>) -> Option<Obstacle> {
        let is_planned =
            || state.plans_of(scope.actor).any(|plan| self.skills[plan.skill].ability == skill.ability);
        (self.unpaid(state, skill, scope))
            .or_else(|| {
                skill.slot.filter(|&slot| !self.has_slot(state, scope.actor, slot)).map(Obstacle::NoSlot)
            })
            .or_else(|| (skill.wait_cell.is_some() && is_planned()).then_some(Obstacle::Cooling(1)))
    }

    fn has_slot(&self, state: &State, user: usize, slot: usize) -> bool {
        let slot = self.slots[slot];
        let can_buy = |per| self.cell(state, user, per) > 0 && self.maximum(state, user, slot.field) > 0;
        self.cell(state, user, slot.cell) > 0 || slot.per.is_some_and(can_buy)
    }

    /// For a skill that is no reaction.
    pub(crate) fn obstacle(&self, state: &State, user: usize, skill: &Skill) -> Option<Obstacle> {
        let (candidates, scope) = (self.candidates(state, user, skill), self.scope(user, skill));
        self.shortage(state, skill, &scope).or_else(|| {
            if candidates.clone().any(|candidate| self.accepts(state, skill, &scope, candidate)) {
                None
            } else if skill.target == Target::Fallen
                && !candidates.clone().any(|it| self.reaches(state, skill, it))
            {
                Some(Obstacle::NobodyHasFallen)
            } else {
                Some(Obstacle::NoTarget)
            }
        })
    }

    #[inline]
    pub(super) fn can_use(&self, state: &State, user: usize, skill: &Skill) -> bool {
        if skill.always_works || skill.takes_anyone {
            return self.is_affordable(state, user, skill);
        }
        skill.trigger.is_none() && self.obstacle(state, user, skill).is_none()
    }

    /// The status that costs a fighter its actions and reactions.
    #[inline]
    pub(crate) fn hindrance(&self, state: &State, fighter: usize) -> Option<usize> {
        self.statuses_that_skip
            .iter()
            .copied()
            .find(|&status| self.status_slot(state, fighter, status).is_held())
    }

    #[inline]
    pub(crate) fn is_able(&self, state: &State, fighter: usize) -> bool {
        self.stands(state, fighter) && self.hindrance(state, fighter).is_none()
    }

    #[inline]
    pub(crate) fn can_act(&self, state: &State, fighter: usize) -> bool {
        let kind = self.kind(state, fighter);
        self.is_able(state, fighter)
            && (kind.always_acts
                || self.skills_of(kind).iter().any(|skill| self.can_use(state, fighter, skill)))
    }

    /// Whether a skill can be used with this choice of a first target.
    #[inline]
    pub(super) fn allows(&self, state: &State, user: usize, skill: &Skill, target: Option<u8>) -> bool {
        let Some(target) = target.map(usize::from) else {
            return self.targets_to_choose(state, user, skill) == 0 && self.can_use(state, user, skill);
        };
        let is_accepted = || match skill.takes_anyone {
            true => skill.target != Target::User && self.stands(state, target),
            false => self.accepts_as_choice(state, user, skill, target),
        };
        self.candidates(state, user, skill).contains(&target)
            && is_accepted()
            && self.is_affordable(state, user, skill)
    }

    #[inline(never)]
    fn accepts_as_choice(&self, state: &State, user: usize, skill: &Skill, target: usize) -> bool {
        skill.trigger.is_none()
            && self.targets_to_choose(state, user, skill) > 0
            && self.accepts(state, skill, &self.scope(user, skill), target)
    }
}

/// What a result of `targets` comes to.
pub(super) fn target_count(result: f64) -> usize {
    count(result, MAX_ON_A_SIDE as u32).max(1) as usize
}
