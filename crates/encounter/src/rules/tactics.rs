//! Chooses by a fighter's listed rules. Only an enemy rolls for it.

use super::eval::{AnyDice, Scope};
use super::pending::{Action, Performance, Places};
use super::state::State;
use crate::arithmetic::count;
use crate::check::MAX_COMPUTED_WEIGHT;
use crate::code::{Expr, HP};
use crate::event::Side;
use crate::rulebook::{Rulebook, Skill, Tactic};
use crate::scenario::Target;
use rpg_core::Chance;
use smallvec::SmallVec;
use std::cell::Cell;
use std::hint::select_unpredictable;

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

static NO_RULE: Tactic =
    Tactic { skill: None, when: None, pick: None, sign: 1.0, weight: None, faces: Vec::new() };

impl Rulebook {
    /// For a fighter that can act.
    #[inline(always)]
    pub(crate) fn decide<C: AnyDice + ?Sized>(&self, state: &State, user: usize, dice: &mut C) -> Decision {
        self.decide_by(&self.kind(state, user).tactics, state, user, dice)
    }

    /// The same by other rules than its own.
    #[inline(always)]
    pub(super) fn decide_by<C: AnyDice + ?Sized>(
        &self,
        rules: &[Tactic],
        state: &State,
        user: usize,
        dice: &mut C,
    ) -> Decision {
        let (kind, mut index) = (self.kind(state, user), 0);
        loop {
            let (rule, skill) = match rules.get(index) {
                Some(rule) if rule.weight.is_none() => (rule, rule.skill),
                Some(rule) => {
                    let drawn = match &rule.faces[..] {
                        [] => self.draw_rule(state, user, &rules[index..], dice.erased()),
                        faces => Some(&rules[index + dice.roll_bands(faces)]),
                    };
                    let Some(drawn) = drawn else {
                        index += 1;
                        continue;
                    };
                    (drawn, drawn.skill)
                }
                None if index > rules.len() => return Decision::Pass,
                None if kind.skills.len() == 1 && state.actions == 0 => (&NO_RULE, Some(0)),
                None => (&NO_RULE, self.any_usable(state, user, !rules.is_empty(), dice.erased())),
            };
            match skill.map(|place| (place, &self.skills[kind.skills.start + place])) {
                Some((place, skill)) if self.is_affordable(state, user, skill) => {
                    if let Some(target) = self.follow(state, user, skill, rule, dice) {
                        return Decision::Use { skill: place, target };
                    }
                }
                None if self.holds(rule.when.as_deref(), state, &Scope::alone(user)) => {
                    return Decision::Pass;
                }
                _ => {}
            }
            index += 1;
        }
    }

    /// The skill that is taken where no rule applies. Slots that no rule asks for are left unspent.
    #[inline(never)]
    fn any_usable(
        &self,
        state: &State,
        user: usize,
        has_rules: bool,
        dice: &mut dyn Chance,
    ) -> Option<usize> {
        let kind = self.kind(state, user);
        let is_content = state.actions > 0 && !self.slots.is_empty() && has_rules;
        if is_content && (self.may_pass || self.side(user) == Side::Enemies) {
            return None;
        }
        let skills = self.skills_of(kind);
        let mut usable = (0..skills.len()).filter(|&skill| self.can_use(state, user, &skills[skill]));
        usable.nth(self.any_of(user, usable.clone().count(), dice))
    }

    /// The target, if the skill takes a choice of one. `None` if no target passes the rule.
    #[inline(always)]
    fn follow<C: AnyDice + ?Sized>(
        &self,
        state: &State,
        user: usize,
        skill: &Skill,
        rule: &Tactic,
        dice: &mut C,
    ) -> Option<Option<u8>> {
        let is_simple = skill.takes_anyone && rule.when.is_none();
        let mut chosen = usize::MAX;
        // These loops have no branch on who stands, which a processor cannot guess.
        match rule.pick.as_deref() {
            _ if is_simple && skill.target == Target::User => return Some(None),
            None if is_simple => {
                let hp = self.column(state, self.candidates(state, user, skill), HP);
                let mut skipped =
                    self.any_of(user, hp.clone().map(|(_, hp)| usize::from(hp > 0)).sum(), dice);
                for (candidate, hp) in hp {
                    chosen = select_unpredictable((hp > 0) & (skipped == 0), candidate, chosen);
                    skipped = skipped.wrapping_sub((hp > 0).into());
                }
            }
            Some(&Expr::TargetCell(cell)) if is_simple => {
                let (candidates, sign, mut best) =
                    (self.candidates(state, user, skill), rule.sign as i32, i32::MIN);
                for ((candidate, hp), (_, number)) in
                    self.column(state, candidates.clone(), HP).zip(self.column(state, candidates, cell))
                {
                    let score = select_unpredictable(hp > 0, sign * number, i32::MIN);
                    (chosen, best) = (select_unpredictable(score > best, candidate, chosen), best.max(score));
                }
            }
            _ => return self.follow_any_rule(state, user, skill, rule, dice.erased()),
        }
        u8::try_from(chosen).ok().map(Some)
    }

    #[inline(never)]
    fn follow_any_rule(
        &self,
        state: &State,
        user: usize,
        skill: &Skill,
        rule: &Tactic,
        dice: &mut dyn Chance,
    ) -> Option<Option<u8>> {
        let scope = self.scope(user, skill);
        let mut passing = self.passing(state, skill, &scope, rule);
        if self.targets_to_choose(state, user, skill) == 0 {
            return passing.next().map(|_| None);
        }
        self.pick(state, &scope, rule, &passing.collect::<Places>(), dice).map(Some)
    }

    /// The targets of a skill that pass a rule.
    fn passing(
        &self,
        state: &State,
        skill: &Skill,
        scope: &Scope<'_>,
        rule: &Tactic,
    ) -> impl Iterator<Item = u8> {
        let accepted = self
            .candidates(state, scope.actor, skill)
            .filter(move |&it| self.accepts(state, skill, scope, it));
        accepted
            .filter(move |&it| self.holds(rule.when.as_deref(), state, &scope.against(it)))
            .map(|it| it as u8)
    }

    #[inline]
    fn holds(&self, condition: Option<&Expr>, state: &State, scope: &Scope<'_>) -> bool {
        condition.is_none_or(|condition| self.judge(condition, state, scope) != 0.0)
    }

    /// The first with the highest `pick`, or any if the rule has none.
    fn pick(
        &self,
        state: &State,
        scope: &Scope<'_>,
        rule: &Tactic,
        targets: &[u8],
        dice: &mut dyn Chance,
    ) -> Option<u8> {
        let (Some(pick), [_, _, ..]) = (&rule.pick, targets) else {
            return targets.get(self.any_of(scope.actor, targets.len(), dice)).copied();
        };
        let scored =
            targets.iter().map(|&it| (it, rule.sign * self.judge(pick, state, &scope.against(it.into()))));
        scored
            .reduce(|best, next| select_unpredictable(next.1 > best.1, next, best))
            .map(|(target, _)| target)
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
        self.next_target_by(&self.kind(state, scope.actor).tactics, state, action, scope, dice)
    }

    /// The same by other rules than its own.
    pub(super) fn next_target_by(
        &self,
        rules: &[Tactic],
        state: &State,
        action: &Action,
        scope: &Scope<'_>,
        dice: &mut dyn Chance,
    ) -> Option<u8> {
        let (kind, skill) = (self.kind(state, scope.actor), &self.skills[action.skill]);
        let is_for_it =
            |rule: &&Tactic| rule.skill.is_some_and(|place| kind.skills.start + place == action.skill);
        rules.iter().chain(&kind.reaction_tactics).filter(is_for_it).chain([&NO_RULE]).find_map(|rule| {
            let left = self
                .passing(state, skill, scope, rule)
                .filter(|it| skill.repeats || !action.targets.contains(it));
            self.pick(state, scope, rule, &left.collect::<Places>(), dice)
        })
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

    /// 0 if the rule does not apply.
    fn weight(&self, state: &State, user: usize, rule: &Tactic) -> f64 {
        let skill = rule.skill.map(|place| &self.skills_of(self.kind(state, user))[place]);
        let scope = skill.map_or(Scope::alone(user), |skill| self.scope(user, skill));
        let applies = match skill {
            Some(skill) if skill.always_works && rule.when.is_none() => true,
            Some(skill) => {
                self.is_affordable(state, user, skill)
                    && self.passing(state, skill, &scope, rule).next().is_some()
            }
            None => self.holds(rule.when.as_deref(), state, &scope),
        };
        rule.weight.as_deref().filter(|_| applies).map_or(0.0, |weight| self.judge(weight, state, &scope))
    }

    /// Draws among the weighted rules that `rules` starts with. `None` if the first does not apply.
    #[inline(never)]
    fn draw_rule<'a>(
        &self,
        state: &State,
        user: usize,
        rules: &'a [Tactic],
        dice: &mut dyn Chance,
    ) -> Option<&'a Tactic> {
        let mut weights =
            rules.iter().take_while(|rule| rule.weight.is_some()).map(|rule| self.weight(state, user, rule));
        let first = weights.next().filter(|&first| first > 0.0)?;
        let mut weights: SmallVec<[f64; 16]> = std::iter::once(first).chain(weights).collect();
        if let Some(within) = self.weights_within {
            let zero = weights.iter().copied().fold(0.0, f64::max) - f64::from(within.max(1));
            weights.iter_mut().filter(|weight| **weight > 0.0).for_each(|weight| *weight -= zero);
        }
        Some(&rules[draw(&weights, dice)])
    }
}

/// Draws an index by weights, of which one is above 0. The only possible one takes no roll.
pub(super) fn draw(weights: &[f64], dice: &mut dyn Chance) -> usize {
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
