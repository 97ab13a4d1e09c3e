//! Fires hooks: for the rules, then the fight, then the subject's statuses, and last for those who can react.

use super::eval::{Scope, with_variables};
use super::pending::{Firing, Frame, Listener, Nested, Origin, Passed, Saved, Tags};
use super::play::{AnyPlay, Flow};
use super::state::{NOBODY, State};
use crate::code::{Hook, Moment, hook_variable};
use crate::event::{Cause, Event, Side};
use crate::rulebook::{Rulebook, ScriptId, StatusListener, StatusSlot};

/// How deep hooks, reactions and forced actions can start each other.
pub(super) const MAX_NESTING: usize = 16;
/// How many steps all of them together may take in one move, each counted at its longest.
const MAX_NESTED_STEPS: u64 = 100_000_000;
/// What the shortest script counts as.
const MIN_STEPS: u64 = 100;

impl Firing {
    pub(super) fn new(moment: Moment, subject: usize, other: usize, tags: Tags) -> Self {
        let passed = Passed { amount: Saved::default(), is_cancelled: false, subject: subject as u8 };
        Self {
            moment,
            passed,
            other: other as u8,
            tags,
            listener: Listener::Rules,
            is_general: false,
            origin: None,
            excess: None,
        }
    }
}

impl Rulebook {
    fn fight_script(&self, state: &State, moment: Moment) -> Option<ScriptId> {
        self.fight(state).hooks.iter().find(|(own, _)| *own == moment).map(|(_, script)| *script)
    }

    fn has_listening_status(&self, state: &State, hook: Hook, fighter: usize) -> bool {
        self.listeners[hook as usize]
            .statuses
            .iter()
            .any(|listener| self.cell(state, fighter, listener.cell) != 0)
    }

    /// Whether anything may listen to a hook that is about one fighter.
    #[inline]
    pub(super) fn is_heard_about(&self, state: &State, hook: Hook, fighter: usize) -> bool {
        self.listeners[hook as usize].is_general || self.has_listening_status(state, hook, fighter)
    }

    /// The same for a hook about everyone, with nobody standing for the rules and the fight.
    pub(super) fn is_heard_by(&self, state: &State, hook: Hook, fighter: u8) -> bool {
        let listeners = &self.listeners[hook as usize];
        if fighter == NOBODY {
            return listeners.rules.or_else(|| self.fight_script(state, hook.into())).is_some();
        }
        self.takes_part(state, fighter.into())
            && (listeners.has_reactions || self.has_listening_status(state, hook, fighter.into()))
    }
}

impl AnyPlay<'_> {
    /// Fires a hook of a fighter's turn.
    pub(super) fn fire_about(&mut self, hook: Hook, fighter: usize) -> Flow {
        self.fire(Firing::new(hook.into(), fighter, fighter, Tags::default())).map(drop)
    }

    /// Fires a hook about everyone for one of them. For the rules and the fight, `a` is the first member who stands.
    pub(super) fn fire_for(&mut self, hook: Hook, fighter: u8) -> Flow {
        if !self.book.is_heard_by(self.state, hook, fighter) {
            return Ok(());
        }
        let is_general = fighter == NOBODY;
        let subject = if is_general {
            self.book.standing(self.state, Side::Party).next().unwrap_or(0)
        } else {
            fighter.into()
        };
        let listener = if is_general { Listener::Rules } else { Listener::Status(0) };
        self.fire(Firing {
            listener,
            is_general,
            ..Firing::new(hook.into(), subject, subject, Tags::default())
        })
        .map(drop)
    }

    pub(super) fn fire_for_members(&mut self, hook: Hook) {
        (0..self.book.party.len())
            .for_each(|member| self.without_asking(|play| play.fire_about(hook, member)));
    }

    /// Takes a hook from its present listener to the last, and on through the hooks that it leads to.
    pub(super) fn fire(&mut self, mut firing: Firing) -> Flow<Passed> {
        loop {
            while self.goes_on(&firing) {
                let passed = self.tell(&mut firing).map_err(|_| self.suspend(Frame::Firing(firing)))?;
                self.after_listener(&mut firing, passed);
            }
            let Some(next) = self.next_in_chain(&firing) else { return Ok(firing.passed) };
            firing = next;
        }
    }

    fn goes_on(&mut self, firing: &Firing) -> bool {
        let (book, listeners) = (self.book, &self.book.listeners[firing.moment.index()]);
        let has_more = match firing.listener {
            Listener::Rules | Listener::Fight => listeners.is_general || !listeners.statuses.is_empty(),
            Listener::Status(at) => {
                !firing.is_general && (at < listeners.statuses.len() || listeners.has_reactions)
            }
            Listener::Reaction(fighter, _) => listeners.has_reactions && fighter < self.state.fighters,
        };
        let is_cut_short = firing.moment.hook.spec().settles
            && (self.notes.verdict.is_some()
                || !(firing.is_general || book.takes_part(self.state, firing.passed.subject.into())));
        has_more && !is_cut_short && !firing.passed.is_cancelled
    }

    /// Moves on to a listener that hears the hook, if the present one does not, and gives what that passes on.
    fn tell(&mut self, firing: &mut Firing) -> Flow<Passed> {
        let (book, subject) = (self.book, usize::from(firing.passed.subject));
        let listeners = &book.listeners[firing.moment.index()];
        let general = |otherwise| match firing.moment.hook {
            Hook::Before => Cause::Before,
            Hook::After => Cause::After,
            _ => otherwise,
        };
        let (script, cause) = match firing.listener {
            Listener::Rules => (listeners.rules, general(Cause::Rules)),
            Listener::Fight => (book.fight_script(self.state, firing.moment), general(Cause::Fight)),
            Listener::Status(from) => {
                let is_due = |listener: &StatusListener| {
                    let slot = StatusSlot(book.cell(self.state, subject, listener.cell));
                    slot.is_held() && !(slot.is_fresh() && firing.moment.hook == Hook::EachTurn)
                };
                let Some((at, listener)) =
                    listeners.statuses.iter().enumerate().skip(from).find(|(_, it)| is_due(it))
                else {
                    firing.listener = Listener::Reaction(0, 0);
                    return self.offer_reaction(firing);
                };
                firing.listener = Listener::Status(at);
                (listener.script, Cause::Status(listener.status))
            }
            Listener::Reaction(..) => return self.offer_reaction(firing),
        };
        script.map_or(Ok(firing.passed), |script| self.run_hook(script, cause, firing))
    }

    fn run_hook(&mut self, script: ScriptId, cause: Cause, firing: &Firing) -> Flow<Passed> {
        let (book, subject) = (self.book, usize::from(firing.passed.subject));
        let nested = Nested { script, fighter: subject as u8 };
        if !self.may_nest(nested) {
            return Ok(firing.passed);
        }
        let source = if let Cause::Status(status) = cause {
            book.source(self.state, subject, status)
        } else {
            subject
        };
        with_variables(book.scripts[script].variables, |variables| {
            variables.iter().zip(firing.passed.variables()).for_each(|(variable, start)| variable.set(start));
            variables[hook_variable::SOURCE].set(source as f64);
            let scope = Scope {
                actor: subject,
                target: firing.other.into(),
                ability: None,
                tags: firing.tags,
                variables,
            };
            // A blow that is struck back is its bearer's own, whoever gave the status.
            let by = if usize::from(firing.other) == subject { source } else { subject };
            self.nest(nested, |play| play.run(script, 0, &scope, Origin { by: by as u8, cause }))?;
            let left: [_; hook_variable::COUNT] = std::array::from_fn(|variable| variables[variable].get());
            Ok(Passed::from_variables(&left, self.state.fighters))
        })
    }

    /// Takes in what a listener has passed on, and goes to the next.
    pub(super) fn after_listener(&mut self, firing: &mut Firing, passed: Passed) {
        let (spec, bearer) = (firing.moment.hook.spec(), firing.passed.subject);
        if spec.precedes {
            firing.passed = passed;
        }
        if spec.settles {
            self.settle();
        }
        firing.listener = match firing.listener {
            Listener::Rules => Listener::Fight,
            Listener::Fight => Listener::Status(0),
            Listener::Status(at) => {
                let listener = self.book.listeners[firing.moment.index()].statuses.get(at);
                if let Some(listener) = listener.filter(|it| it.counts_down && self.notes.verdict.is_none()) {
                    self.count_down(bearer.into(), listener.status, listener.cell);
                }
                let has_run_out = |it: &&StatusListener| {
                    StatusSlot(self.book.cell(self.state, bearer.into(), it.cell)).has_run_out()
                };
                if let Some(listener) = listener.filter(|it| it.ends).filter(has_run_out) {
                    self.cure(bearer.into(), listener.status);
                }
                Listener::Status(at + 1)
            }
            Listener::Reaction(fighter, skill) => Listener::Reaction(fighter, skill + 1),
        };
    }

    /// What is running for a fighter does not start again for it, so two who strike back come to an end.
    pub(super) fn may_nest(&mut self, nested: Nested) -> bool {
        let nesting = self.notes.nesting();
        if nesting.running.contains(&nested) {
            return false;
        }
        nesting.steps = nesting.steps.saturating_add(self.book.scripts[nested.script].steps.max(MIN_STEPS));
        let is_within_limits = nesting.running.len() < MAX_NESTING && nesting.steps <= MAX_NESTED_STEPS;
        if !is_within_limits && !std::mem::replace(&mut nesting.has_reached_limit, true) {
            self.events.emit(Event::LimitReached);
        }
        is_within_limits
    }

    pub(super) fn nest<T>(&mut self, nested: Nested, work: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        self.notes.nesting().running.push(nested);
        let done = work(self);
        self.notes.nesting().running.pop();
        done.map_err(|_| self.suspend(Frame::Nested(nested)))
    }
}
