//! Chooses by a fighter's listed rules. Only an enemy rolls for it.

use super::eval::{AnyDice, Scope};
use super::pending::{Action, Performance, Places};
use super::state::State;
use crate::arithmetic::count;
use crate::check::MAX_COMPUTED_WEIGHT;
use crate::code::Expr;
use crate::event::Side;
use crate::rulebook::{Kind, Rulebook, Skill, Tactic};
use rpg_core::Chance;
use smallvec::SmallVec;
use std::cell::Cell;

/// Weights with fractions count in these parts.
const PARTS_OF_A_WEIGHT: f64 = 1_000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Decision {
    /// A skill by its place among the fighter's, and the first target if it takes a choice.
    Use {
        skill: usize,
        target: Option<u8>,
    },
    Pass,
}

const NO_RULE: &Tactic = &Tactic { skill: None, when: None, pick: None, sign: 1.0, weight: None };

impl Rulebook {
    /// For a fighter that can act.
    #[inline]
    pub(crate) fn decide<C: AnyDice + ?Sized>(&self, state: &State, user: usize, dice: &mut C) -> Decision {
        let kind = self.kind(state, user);
        for (index, rule) in kind.tactics.iter().enumerate() {
            let rule = match rule.weight {
                None => rule,
                Some(_) if self.weight(state, user, kind, rule) <= 0.0 => continue,
                Some(_) => self.draw_rule(state, user, &kind.tactics[index..], dice),
            };
            let decision = match rule.skill {
                Some(skill) => self.follow(state, user, kind, skill, rule, dice),
                None => self.applies(state, user, kind, rule).then_some(Decision::Pass),
            };
            if let Some(decision) = decision {
                return decision;
            }
        }
        // Slots that no rule asks for are left unspent.
        let is_content = state.actions > 0 && !self.slots.is_empty() && !kind.tactics.is_empty();
        if is_content && (self.may_pass || self.side(user) == Side::Enemies) {
            return Decision::Pass;
        }
        let skills = self.skills_of(kind);
        let mut usable = (0..skills.len()).filter(|&skill| self.can_use(state, user, &skills[skill]));
        let skill = match skills.len() {
            1 => 0,
            _ => usable.nth(self.any_of(user, usable.clone().count(), dice)).unwrap_or(0),
        };
        self.follow(state, user, kind, skill, NO_RULE, dice).unwrap_or(Decision::Pass)
    }

    /// `None` if the skill cannot be used, or no target passes the rule.
    #[inline(always)]
    fn follow<C: AnyDice + ?Sized>(
        &self,
        state: &State,
        user: usize,
        kind: &Kind,
        place: usize,
        rule: &Tactic,
        dice: &mut C,
    ) -> Option<Decision> {
        let skill = &self.skills[kind.skills.start + place];
        let (scope, candidates) = (self.scope(user, skill), self.candidates(state, user, skill));
        if self.shortage(state, skill, &scope).is_some() {
            return None;
        }
        let target = if self.targets_to_choose(state, user, skill) == 0 {
            self.applies(state, user, kind, &Tactic { skill: Some(place), ..rule.clone() }).then_some(None)?
        } else if skill.when.is_none() && rule.when.is_none() {
            Some(self.pick(state, &scope, rule, candidates, |it| self.reaches(state, skill, it), dice)?)
        } else {
            let passing = self.passing(state, skill, &scope, rule);
            Some(self.pick(
                state,
                &scope,
                rule,
                passing.iter().map(|&it| it.into()),
                |_| true,
                dice.erased(),
            )?)
        };
        Some(Decision::Use { skill: place, target })
    }

    #[inline(never)]
    fn passing(&self, state: &State, skill: &Skill, scope: &Scope<'_>, rule: &Tactic) -> Places {
        let mut targets = self.targets(state, skill, scope);
        targets.retain(|target| self.holds(rule.when.as_deref(), state, &scope.against((*target).into())));
        targets
    }

    #[inline]
    fn holds(&self, condition: Option<&Expr>, state: &State, scope: &Scope<'_>) -> bool {
        condition.is_none_or(|condition| self.judge(condition, state, scope) != 0.0)
    }

    /// Takes one of the eligible candidates. It has no branch on who is eligible, which a processor cannot guess.
    #[inline(always)]
    fn pick<C: AnyDice + ?Sized>(
        &self,
        state: &State,
        scope: &Scope<'_>,
        rule: &Tactic,
        candidates: impl Iterator<Item = usize> + Clone,
        is_eligible: impl Fn(usize) -> bool,
        dice: &mut C,
    ) -> Option<u8> {
        let mut chosen = usize::MAX;
        if let Some(pick) = &rule.pick {
            let mut best = f64::NEG_INFINITY;
            for candidate in candidates {
                let score = rule.sign * self.judge(pick, state, &scope.against(candidate));
                let is_better = is_eligible(candidate) & (score > best);
                (chosen, best) =
                    std::hint::select_unpredictable(is_better, (candidate, score), (chosen, best));
            }
        } else {
            let count = candidates.clone().map(|it| usize::from(is_eligible(it))).sum();
            let (wanted, mut seen) = (self.any_of(scope.actor, count, dice), 0);
            for candidate in candidates {
                let is_eligible = is_eligible(candidate);
                chosen = std::hint::select_unpredictable(is_eligible & (seen == wanted), candidate, chosen);
                seen += usize::from(is_eligible);
            }
        }
        u8::try_from(chosen).ok()
    }

    /// An enemy takes one at random, and a member the first.
    #[inline]
    fn any_of<C: AnyDice + ?Sized>(&self, user: usize, count: usize, dice: &mut C) -> usize {
        if count > 1 && self.side(user) == Side::Enemies {
            (dice.roll(count as u32) as usize).saturating_sub(1)
        } else {
            0
        }
    }

    /// One more target for an action, by the first rule for its ability that any of those left passes.
    pub(crate) fn next_target(
        &self,
        state: &State,
        action: &Action,
        scope: &Scope<'_>,
        dice: &mut dyn Chance,
    ) -> Option<u8> {
        let (kind, skill) = (self.kind(state, scope.actor), &self.skills[action.skill]);
        let mut left = self.targets(state, skill, scope);
        left.retain(|target| skill.repeats || !action.targets.contains(target));
        let is_for_it =
            |rule: &&Tactic| rule.skill.is_some_and(|place| kind.skills.start + place == action.skill);
        kind.tactics.iter().chain(&kind.reaction_tactics).filter(is_for_it).chain([NO_RULE]).find_map(
            |rule| {
                let passes = |target| self.holds(rule.when.as_deref(), state, &scope.against(target));
                self.pick(state, scope, rule, left.iter().map(|&it| it.into()), passes, dice)
            },
        )
    }

    /// A reaction for which the fighter has no rule is always taken.
    pub(crate) fn wants_to_react(&self, state: &State, reaction: &Performance) -> bool {
        let Performance { action, tags, variables } = reaction;
        let (user, skill) = (usize::from(action.user), &self.skills[action.skill]);
        let variables: Vec<_> = variables.iter().map(|saved| Cell::new(saved.get())).collect();
        let (kind, scope) =
            (self.kind(state, user), Scope { tags: *tags, variables: &variables, ..self.scope(user, skill) });
        let targets = if action.targets.is_empty() {
            self.targets(state, skill, &scope)
        } else {
            action.targets.clone()
        };
        let is_for_it =
            |rule: &&Tactic| rule.skill.is_some_and(|place| kind.skills.start + place == action.skill);
        let mut rules = kind.reaction_tactics.iter().filter(is_for_it).peekable();
        rules.peek().is_none()
            || rules.any(|rule| {
                targets.iter().any(|&it| self.holds(rule.when.as_deref(), state, &scope.against(it.into())))
            })
    }

    #[inline(never)]
    fn applies(&self, state: &State, user: usize, kind: &Kind, rule: &Tactic) -> bool {
        let Some(skill) = rule.skill.map(|place| &self.skills[kind.skills.start + place]) else {
            return self.holds(rule.when.as_deref(), state, &Scope::alone(user));
        };
        let scope = self.scope(user, skill);
        let passes = |it| {
            self.accepts(state, skill, &scope, it)
                && self.holds(rule.when.as_deref(), state, &scope.against(it))
        };
        self.shortage(state, skill, &scope).is_none() && self.candidates(state, user, skill).any(passes)
    }

    /// 0 if the rule does not apply.
    #[inline]
    fn weight(&self, state: &State, user: usize, kind: &Kind, rule: &Tactic) -> f64 {
        let skill = rule.skill.map(|place| &self.skills[kind.skills.start + place]);
        let applies = (skill.is_some_and(|it| it.always_works) && rule.when.is_none())
            || self.applies(state, user, kind, rule);
        match rule.weight.as_deref().filter(|_| applies) {
            None => 0.0,
            Some(Expr::Number(weight)) => *weight,
            Some(weight) => {
                self.judge(weight, state, &skill.map_or(Scope::alone(user), |skill| self.scope(user, skill)))
            }
        }
    }

    /// Draws among the weighted rules that `rules` starts with, the first of which applies.
    #[inline(never)]
    fn draw_rule<'a, C: AnyDice + ?Sized>(
        &self,
        state: &State,
        user: usize,
        rules: &'a [Tactic],
        dice: &mut C,
    ) -> &'a Tactic {
        let (kind, run) = (self.kind(state, user), rules.iter().take_while(|rule| rule.weight.is_some()));
        let weights: SmallVec<[f64; 16]> = run.map(|rule| self.weight(state, user, kind, rule)).collect();
        &rules[draw(&weights, dice)]
    }
}

/// Draws an index by weights, of which one is above 0. The only possible one takes no roll.
pub(super) fn draw<C: AnyDice + ?Sized>(weights: &[f64], dice: &mut C) -> usize {
    let mut possible =
        weights.iter().enumerate().filter(|(_, weight)| **weight > 0.0).map(|(index, _)| index);
    let first = possible.next().unwrap_or(0);
    if possible.next().is_none() {
        return first;
    }
    let total: f64 = weights.iter().map(|weight| weight.max(0.0)).sum();
    let are_faces =
        total <= u32::MAX.into() && weights.iter().all(|&it| it <= 0.0 || f64::from(it as u32) == it);
    let scale = if are_faces {
        1.0
    } else {
        PARTS_OF_A_WEIGHT.min(f64::from(MAX_COMPUTED_WEIGHT) * PARTS_OF_A_WEIGHT / total)
    };
    let faces = |&weight: &f64| count(weight * scale + 0.5, u32::MAX).max((weight > 0.0).into());
    dice.roll_bands(&weights.iter().map(faces).collect::<SmallVec<[u32; 16]>>())
}
