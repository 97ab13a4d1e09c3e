//! Abilities that answer a hook.

use super::eval::Scope;
use super::pending::{Action, Firing, Listener, Nested, Passed, Performance, Places, Saved};
use super::play::{AnyPlay, Flow, Wait};
use crate::code::{Audience, Hook, Watch};
use crate::event::Side;
use crate::rulebook::Skill;
use crate::scenario::Target;
use std::cell::Cell;

/// What a question counts as against the limit on steps, so that a move cannot ask without end.
const STEPS_OF_A_QUESTION: u64 = 100_000;

impl AnyPlay<'_> {
    /// Moves on to the next reaction that can answer the hook. A member is asked, and an enemy follows its tactics.
    pub(super) fn offer_reaction(&mut self, firing: &mut Firing) -> Flow<Passed> {
        let Some(reaction) = self.next_reaction(firing) else { return Ok(firing.passed) };
        if self.notes.may_ask && self.book.side(reaction.action.user.into()) == Side::Party {
            let nesting = self.notes.nesting();
            (nesting.asked, nesting.steps) = (Some(reaction), nesting.steps + STEPS_OF_A_QUESTION);
            return Err(Wait);
        }
        if !self.book.wants_to_react(self.state, &reaction) {
            return Ok(firing.passed);
        }
        self.react(&reaction).map(|variables| Passed::from_variables(&variables, self.state.fighters))
    }

    fn next_reaction(&mut self, firing: &mut Firing) -> Option<Performance> {
        let (book, subject) = (self.book, usize::from(firing.passed.subject));
        let Listener::Reaction(first, mut skipped) = firing.listener else { return None };
        let reactors = if book.listeners[firing.moment.index()].has_reactions {
            first..self.state.fighters
        } else {
            0..0
        };
        for user in reactors.map(usize::from) {
            let skills = book.kind(self.state, user).skills.clone();
            for (place, index) in skills.enumerate().skip(std::mem::take(&mut skipped)) {
                let watches = match book.skills[index].trigger {
                    Some((moment, _)) if moment != firing.moment => false,
                    Some((_, Watch::Itself)) => user == subject,
                    Some((_, Watch::Allies)) => book.side(user) == book.side(subject),
                    Some((_, Watch::Foes)) => book.side(user) != book.side(subject),
                    None => false,
                };
                if let Some(reaction) = watches.then(|| self.prepare(user, index, firing)).flatten() {
                    firing.listener = Listener::Reaction(user as u8, place);
                    return Some(reaction);
                }
            }
        }
        firing.listener = Listener::Reaction(self.state.fighters, 0);
        None
    }

    /// `None` if the reaction cannot be used now.
    fn prepare(&mut self, user: usize, index: usize, firing: &Firing) -> Option<Performance> {
        let (book, skill) = (self.book, &self.book.skills[index]);
        let mut variables = firing.passed.variables().map(Cell::new).to_vec();
        variables.resize(skill.variables, Cell::new(0.0));
        let scope = Scope { tags: firing.tags, variables: &variables, ..book.scope(user, skill) };
        let is_able = (book.stands(self.state, user) || is_falling(firing, user))
            && book.hindrance(self.state, user).is_none();
        if !is_able || book.shortage(self.state, skill, &scope).is_some() {
            return None;
        }
        let mut action = Action { user: user as u8, skill: index, targets: Places::new() };
        if skill.draw.is_none() && (skill.target.is_picked() || skill.target == Target::User) {
            action.targets.push(self.target_of_reaction(&action, skill, &scope, firing)?);
        } else if book.targets(self.state, skill, &scope).is_empty() {
            return None;
        }
        let variables = variables.iter().map(|variable| Saved::new(variable.get())).collect();
        self.may_nest(Nested { script: skill.each, fighter: user as u8 }).then_some(Performance {
            action,
            tags: firing.tags,
            variables,
        })
    }

    /// The one of the two who take part that fits the reaction's `target`. Only a hook about one fighter alone leaves it to tactics.
    fn target_of_reaction(
        &mut self,
        action: &Action,
        skill: &Skill,
        scope: &Scope<'_>,
        firing: &Firing,
    ) -> Option<u8> {
        let (book, user, spec) = (self.book, scope.actor, firing.moment.hook.spec());
        let (subject, other) = (usize::from(firing.passed.subject), usize::from(firing.other));
        let involved = match skill.target {
            Target::User => [user; 2],
            Target::Any if subject == user => [other; 2],
            _ => [subject, other],
        };
        match involved.into_iter().find(|it| book.candidates(self.state, user, skill).contains(it)) {
            Some(target) => {
                let is_reached = book.reaches(self.state, skill, target)
                    || (is_falling(firing, target) && skill.target.reaches_allies());
                (is_reached && book.passes_conditions(self.state, skill, &scope.against(target)))
                    .then_some(target as u8)
            }
            None if spec.settles || spec.audience == Audience::Everyone => {
                book.next_target(self.state, action, scope, self.dice)
            }
            None => None,
        }
    }

    /// Gives the variables as the reaction leaves them.
    pub(super) fn react(&mut self, Performance { action, tags, variables }: &Performance) -> Flow<Vec<f64>> {
        let (book, user, skill) = (self.book, usize::from(action.user), &self.book.skills[action.skill]);
        let variables: Vec<_> = variables.iter().map(|saved| Cell::new(saved.get())).collect();
        let scope = Scope { tags: *tags, variables: &variables, ..book.scope(user, skill) };
        self.spend_slot(user, skill);
        self.nest(Nested { script: skill.each, fighter: action.user }, |play| {
            play.perform_in(scope, action.skill, &action.targets)
        })?;
        Ok(variables.into_iter().map(Cell::into_inner).collect())
    }
}

/// One who falls can still answer that fall, and be the target of an ally's answer.
fn is_falling(firing: &Firing, fighter: usize) -> bool {
    firing.moment.hook == Hook::OnFall && usize::from(firing.passed.subject) == fighter
}
