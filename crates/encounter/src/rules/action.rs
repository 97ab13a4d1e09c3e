//! Using an ability: its slot, its cost, its targets and its scripts.

use super::choices::target_count;
use super::eval::{AnyDice, Scope, with_variables};
use super::pending::{Action, Firing, Frame, Nested, Origin, Part, Passed, Performance, Places, Saved};
use super::play::{AnyPlay, AnySink, Flow, Play, Wait};
use super::state::State;
use super::tactics::draw;
use crate::arithmetic::Assignment;
use crate::code::{Hook, Resource};
use crate::event::{Cause, Event, MAX_ON_A_SIDE};
use crate::rulebook::{Rulebook, Skill};
use crate::scenario::Target;
use smallvec::SmallVec;
use std::cell::Cell;

impl<C: AnyDice + ?Sized, S: AnySink + ?Sized> Play<'_, C, S> {
    /// Uses a skill on the `chosen` targets. With none, they are drawn or all are taken.
    #[inline]
    pub(super) fn perform(&mut self, user: usize, skill: usize, chosen: &[u8]) -> Flow {
        let book = self.book;
        with_variables(
            book.skills[skill].variables,
            #[inline(always)]
            |variables| {
                self.perform_in(Scope { variables, ..book.scope(user, &book.skills[skill]) }, skill, chosen)
            },
        )
    }

    #[inline]
    pub(super) fn perform_in(&mut self, scope: Scope<'_>, index: usize, chosen: &[u8]) -> Flow {
        let (skill, user, found) = (&self.book.skills[index], [scope.actor as u8], &mut None);
        let targets = match chosen {
            [] if skill.target == Target::User => &user[..],
            [] => found.insert(self.erased().find_targets(skill, &scope)),
            _ => chosen,
        };
        let target = if let ([only], true) = (targets, skill.target.is_picked()) {
            Some(self.who((*only).into()))
        } else {
            None
        };
        self.events.emit(Event::Used { who: self.who(scope.actor), ability: skill.ability, target });
        if !skill.is_free && self.book.abilities[skill.ability].forced_skill != Some(index) {
            self.erased().pay(skill, &scope);
        }
        if self.book.hears(Hook::OnUse)
            || self.book.hears(Hook::OnTargeted)
            || skill.first.is_some()
            || skill.last.is_some()
            || skill.hits.is_some()
        {
            let targets = self.erased().once_for_each_hit(skill, &scope, targets);
            let is_able = self.book.hears(Hook::OnUse) && self.book.is_able(self.state, scope.actor);
            return self.erased().carry_out(scope, index, targets, Part::OnUse(is_able), None);
        }
        for (at, &target) in targets.iter().enumerate() {
            let done = self.run_on(skill, &scope.against(target.into()));
            done.map_err(|_| self.erased().suspend_action(&scope, index, targets, Part::Do(at as u8)))?;
        }
        Ok(())
    }

    /// Runs `do` for the target of this scope.
    #[inline]
    fn run_on(&mut self, skill: &Skill, scope: &Scope<'_>) -> Flow {
        let specialised = skill.by_target.get(self.book.identity(self.state, scope.target).kind());
        self.run(*specialised.unwrap_or(&skill.each), 0, scope, origin_of(skill, scope))
    }

    #[inline]
    pub(super) fn spend_slot(&mut self, user: usize, skill: &Skill) {
        let Some(slot) = skill.slot.map(|slot| self.book.slots[slot]) else { return };
        if let Some(per) = slot.per.filter(|_| *self.cell(user, slot.cell) == 0) {
            *self.cell(user, per) -= 1;
            *self.cell(user, slot.cell) = self.book.maximum(self.state, user, slot.field);
        }
        *self.cell(user, slot.cell) -= 1;
    }
}

#[inline]
fn origin_of(skill: &Skill, scope: &Scope<'_>) -> Origin {
    Origin { by: scope.actor as u8, cause: Cause::Ability(skill.ability) }
}

pub(super) fn save(variables: &[Cell<f64>]) -> Vec<Saved> {
    variables.iter().map(|variable| Saved::new(variable.get())).collect()
}

impl AnyPlay<'_> {
    fn once_for_each_hit(&mut self, skill: &Skill, scope: &Scope<'_>, targets: &[u8]) -> Places {
        let hits = skill.hits.as_ref().map_or(1, |hits| target_count(self.eval(hits, scope)));
        targets.iter().flat_map(|&target| std::iter::repeat_n(target, hits)).take(2 * MAX_ON_A_SIDE).collect()
    }

    /// Goes through the parts of an action from `part` on. `heard` is the result of that part, if it was a hook and is done.
    pub(super) fn carry_out(
        &mut self,
        scope: Scope<'_>,
        index: usize,
        mut targets: Places,
        mut part: Part,
        mut heard: Option<Passed>,
    ) -> Flow {
        let (book, user) = (self.book, scope.actor);
        let skill = &book.skills[index];
        loop {
            let at = if let Part::OnTargeted(at) | Part::Do(at) = part { at } else { 0 };
            let Some(target) = targets.get(usize::from(at)).map(|&it| usize::from(it)) else {
                if skill.last.is_none() || targets.is_empty() {
                    return Ok(());
                }
                part = Part::Last;
                continue;
            };
            let mut fire = |play: &mut Self, hook: Hook, subject, other| {
                heard.take().map_or_else(
                    || play.fire(Firing::new(hook.into(), subject, other, skill.tags.into())),
                    Ok,
                )
            };
            let next = match part {
                Part::OnUse(was_able) => fire(self, Hook::OnUse, user, target).map(|passed| {
                    if passed.is_cancelled || (was_able && !book.is_able(self.state, user)) {
                        self.events.emit(Event::ActionLost { who: self.who(user), ability: skill.ability });
                        targets.clear();
                    }
                    Part::First
                }),
                Part::First => {
                    let run = |first| self.run(first, 0, &scope.against(target), origin_of(skill, &scope));
                    skill.first.map_or(Ok(()), run).map(|()| Part::OnTargeted(0))
                }
                Part::OnTargeted(_) if target == user => Ok(Part::Do(at)),
                Part::OnTargeted(_) => fire(self, Hook::OnTargeted, target, user).map(|passed| {
                    if passed.is_cancelled {
                        self.events.emit(Event::Spared { who: self.who(target) });
                        return Part::OnTargeted(at + 1);
                    }
                    if usize::from(passed.subject) != target {
                        self.events.emit(Event::Redirected {
                            who: self.who(target),
                            to: self.who(passed.subject.into()),
                        });
                        targets[usize::from(at)] = passed.subject;
                    }
                    Part::Do(at)
                }),
                Part::Do(_) => self.run_on(skill, &scope.against(target)).map(|()| Part::OnTargeted(at + 1)),
                Part::Last => {
                    let run = |last| self.run(last, 0, &scope.against(target), origin_of(skill, &scope));
                    return skill
                        .last
                        .map_or(Ok(()), run)
                        .map_err(|_| self.suspend_action(&scope, index, &targets, part));
                }
            };
            part = next.map_err(|_| self.suspend_action(&scope, index, &targets, part))?;
        }
    }

    fn suspend_action(&mut self, scope: &Scope<'_>, skill: usize, targets: &[u8], part: Part) -> Wait {
        let action = Action { user: scope.actor as u8, skill, targets: targets.into() };
        self.suspend(Frame::Action(
            Performance { action, tags: scope.tags, variables: save(scope.variables) },
            part,
        ))
    }

    /// The targets that nobody chooses.
    fn find_targets(&mut self, skill: &Skill, scope: &Scope<'_>) -> Places {
        let book = self.book;
        let candidates = book.targets(self.state, skill, scope);
        let Some(weight) = skill.draw.as_ref().filter(|_| !candidates.is_empty()) else { return candidates };
        let wanted = skill.targets.as_ref().map_or(1, |count| target_count(self.eval(count, scope)));
        if !skill.repeats && wanted >= candidates.len() {
            return candidates;
        }
        let mut weights: Vec<_> =
            candidates.iter().map(|&it| book.judge(weight, self.state, &scope.against(it.into()))).collect();
        let draw_one = |_| {
            let drawn = draw(&weights, self.dice);
            if !skill.repeats {
                weights[drawn] = 0.0;
            }
            candidates[drawn]
        };
        (0..wanted).map(draw_one).collect()
    }

    fn pay(&mut self, skill: &Skill, scope: &Scope<'_>) {
        let (book, user) = (self.book, scope.actor);
        let uses_left = skill.uses_cell.map(|cell| {
            *self.cell(user, cell) -= 1;
            *self.cell(user, cell)
        });
        let cooldown = skill.wait_cell.zip(book.abilities[skill.ability].cooldown);
        if let Some((cell, turns)) = cooldown.filter(|_| uses_left != Some(0)) {
            *self.cell(user, cell) = turns as i32 + 1;
        }
        let prices: SmallVec<[_; 4]> =
            skill.cost.iter().map(|it| book.price(self.state, it, scope)).collect();
        for (cost, price) in skill.cost.iter().zip(prices).filter(|(_, price)| *price > 0) {
            let origin = Origin { by: user as u8, cause: Cause::Cost };
            match cost.resource {
                Resource::Pool(pool) => self.without_asking(|play| {
                    play.change(user, pool, Assignment::Subtract, price.into(), origin)
                }),
                Resource::Shared(shared) => {
                    self.change_shared(shared, Assignment::Subtract, price.into(), Cause::Cost)
                }
            }
        }
    }

    /// Performs an action that was chosen earlier, if it still can be. A target that no longer fits gives way to the first that does.
    pub(super) fn perform_as_planned(&mut self, mut plan: Action) -> Flow {
        let (book, user, skill) = (self.book, usize::from(plan.user), &self.book.skills[plan.skill]);
        let (scope, chosen) = (book.scope(user, skill), plan.targets.len());
        let possible = book.targets(self.state, skill, &scope);
        plan.targets.retain(|target| possible.contains(target));
        for _ in plan.targets.len()..chosen {
            plan.targets.extend(book.further_targets(self.state, &plan).first().copied());
        }
        let is_known = book.kind(self.state, user).skills.contains(&plan.skill);
        if !book.is_able(self.state, user)
            || !is_known
            || possible.is_empty()
            || book.unpaid(self.state, skill, &scope).is_some()
        {
            self.events.emit(Event::ActionLost { who: self.who(user), ability: skill.ability });
            return Ok(());
        }
        self.perform(user, plan.skill, &plan.targets)
    }

    /// A forced action costs nothing. Without a `target` it finds one as a fighter without tactics does.
    pub(super) fn force(&mut self, user: usize, ability: usize, target: Option<usize>) -> Flow {
        let book = self.book;
        let Some(index) = book.abilities[ability].forced_skill.filter(|_| book.stands(self.state, user))
        else {
            return Ok(());
        };
        let (skill, mut action) =
            (&book.skills[index], Action { user: user as u8, skill: index, targets: Places::new() });
        let scope = book.scope(user, skill);
        let can_be_used = match target {
            Some(target) => book.reaches(self.state, skill, target),
            None => !book.targets(self.state, skill, &scope).is_empty(),
        };
        let nested = Nested { script: skill.each, fighter: user as u8 };
        if !can_be_used || !self.may_nest(nested) {
            return Ok(());
        }
        action.targets.extend(target.map(|target| target as u8));
        for _ in 0..if target.is_some() { 0 } else { book.targets_to_choose(self.state, user, skill) } {
            action.targets.extend(book.next_target(self.state, &action, &scope, self.dice));
        }
        self.nest(nested, |play| play.perform(user, index, &action.targets))
    }

    pub(super) fn take_plan(&mut self, fighter: usize) -> Option<Action> {
        let at = self.state.extras().plans.iter().position(|plan| usize::from(plan.user) == fighter)?;
        Some(self.state.extras_mut().plans.remove(at))
    }

    pub(super) fn drop_plans(&mut self, fighter: usize) {
        while self.take_plan(fighter).is_some() {}
    }

    /// Ends what a fighter has planned or is casting. A caster's gauge starts anew.
    pub(super) fn interrupt(&mut self, fighter: usize) {
        while let Some(plan) = self.take_plan(fighter) {
            self.events.emit(Event::ActionLost {
                who: self.who(fighter),
                ability: self.book.skills[plan.skill].ability,
            });
            self.book.gauge.iter().for_each(|gauge| *self.cell(fighter, gauge.cell) = 0);
        }
    }

    pub(super) fn refill_slots(&mut self, fighter: usize) {
        self.book.refill_slots(self.state, fighter);
    }

    /// Between turns only the slots of reactions are kept.
    pub(super) fn empty_slots(&mut self, fighter: usize) {
        self.book
            .slots
            .iter()
            .filter(|slot| !slot.is_kept)
            .for_each(|slot| *self.cell(fighter, slot.cell) = 0);
    }

    /// A fighter starts a fight with its reactions.
    pub(super) fn ready_slots(&mut self, fighter: usize) {
        self.refill_slots(fighter);
        self.empty_slots(fighter);
    }
}

impl Rulebook {
    /// A slot that is had `per` another is filled only when that one is spent on it.
    pub(crate) fn refill_slots(&self, state: &mut State, fighter: usize) {
        for slot in &self.slots {
            let full = if slot.per.is_some() { 0 } else { self.maximum(state, fighter, slot.field) };
            state.cells[self.row(fighter) + slot.cell] = full;
        }
    }
}
