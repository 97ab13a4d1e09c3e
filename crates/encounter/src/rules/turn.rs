//! The turn loop.
//!
//! 1. The state holds a queue of tasks. A round fills it, each kind in its own way: with a turn for everyone in order;
//!    with a plan for everyone and then their turns; or with a task that fills the gauges and queues the next turn.
//! 2. [`advance`](Play::advance) works through the queue until the next thing is a choice, or a throw of dice that a
//!    solver should see apart from the last. The state then says what it awaits, and the move is over.
//! 3. A turn refills its owner's slots, fires `start_turn`, and offers actions for as long as there are any to take.
//!    Then it fires `each_turn`, at which statuses count down, and lets cooldowns pass.
//! 4. An action pays its cost and runs its scripts. Those can fire hooks, and a hook runs scripts and offers reactions,
//!    all at once and nested. When a member must be asked, each level saves where it was, the task queues what it
//!    had left to do, and the move is over. The answer goes on from there: see `resume`.
//! 5. Between tasks the fallen are cleared. A fight that is decided drops its queue, and queues the next fight.

use super::eval::AnyDice;
use super::pending::{Action, Job, Places, Task};
use super::play::{AnyPlay, AnySink, Flow, Play, Wait};
use super::state::{Awaiting, NOBODY};
use super::tactics::Decision;
use crate::code::Hook;
use crate::event::{Event, Side};
use crate::rulebook::StatusSlot;
use crate::scenario::Turns;

pub(super) const MAX_ACTIONS: u8 = 100;

impl<C: AnyDice + ?Sized, S: AnySink + ?Sized> Play<'_, C, S> {
    /// Works through the queue until the move is over.
    #[inline]
    pub(super) fn advance(&mut self) -> Flow {
        loop {
            if let Some(outcome) = self.settle() {
                self.end_fight(outcome);
                return Err(Wait);
            }
            let task = self.state.queue.pop().unwrap_or(Task { job: Job::CloseRound, fighter: NOBODY });
            if task.job == Job::Turn {
                self.open_turn(task.fighter.into())?;
            } else if self.takes_a_move(task) {
                return self.wait_for(task.job, task.fighter);
            } else {
                self.work(task)?;
            }
        }
    }

    #[inline]
    fn takes_a_move(&self, Task { job, fighter }: Task) -> bool {
        match job {
            Job::BeginFight
            | Job::Order
            | Job::BeginRound
            | Job::Cast
            | Job::StartTurnHook
            | Job::PerformPlan => true,
            Job::StartFightHook => self.book.is_heard_by(self.state, Hook::StartFight, fighter),
            Job::StartRoundHook => self.book.is_heard_by(self.state, Hook::StartRound, fighter),
            Job::EndRoundHook => self.book.is_heard_by(self.state, Hook::EndRound, fighter),
            // A move ends at most one round.
            Job::FinishRound | Job::CloseRound => self.notes.is_round_over,
            _ => false,
        }
    }

    /// Leaves a task to the next move.
    #[inline]
    fn wait_for(&mut self, job: Job, fighter: u8) -> Flow {
        self.push(job, fighter);
        self.state.awaiting = Awaiting::Task;
        Err(Wait)
    }

    #[inline(never)]
    pub(super) fn work(&mut self, Task { job, fighter }: Task) -> Flow {
        match job {
            Job::BeginFight => self.begin_fight(),
            Job::Order => self.order(),
            Job::FinishRound if self.book.hears(Hook::EndRound) => {
                self.push(Job::CloseRound, NOBODY);
                self.erased().queue_hook(Job::EndRoundHook);
            }
            Job::FinishRound | Job::CloseRound => self.close_round(),
            _ => return self.erased().rare_work(job, fighter),
        }
        Ok(())
    }

    #[inline]
    fn open_turn(&mut self, fighter: usize) -> Flow {
        let book = self.book;
        if !book.takes_part(self.state, fighter) {
            return Ok(());
        }
        self.state.actor = fighter as u8;
        if (book.has_bare_turns && book.kind(self.state, fighter).always_acts)
            || self.erased().can_act_at_once(fighter)
        {
            return self.await_action(fighter);
        }
        self.wait_for(Job::StartTurnHook, fighter as u8)
    }

    #[inline]
    fn await_action(&mut self, fighter: usize) -> Flow {
        let is_member = self.book.side(fighter) == Side::Party;
        self.state.awaiting = if is_member { Awaiting::Action } else { Awaiting::Tactics };
        Err(Wait)
    }

    /// Carries out what the actor has decided.
    #[inline]
    pub(super) fn act(&mut self, decision: Decision) -> Flow {
        let (book, user) = (self.book, usize::from(self.state.actor));
        let Decision::Use { skill, target } = decision else { return self.erased().pass(user) };
        let skill = book.kind(self.state, user).skills.start + skill;
        if !book.skills[skill].is_plain {
            return self.erased().aim(Action { user: user as u8, skill, targets: Places::from_iter(target) });
        }
        self.spend_slot(user, &book.skills[skill]);
        let done = self.perform(user, skill, target.as_slice());
        self.or_later(done, Job::FinishAction, user)?;
        self.finish_action(user)
    }

    /// If a question has interrupted some work, queues what was to follow it.
    #[inline]
    fn or_later(&mut self, done: Flow, job: Job, fighter: usize) -> Flow {
        done.inspect_err(|_| self.push(job, fighter as u8))
    }

    #[inline]
    fn finish_action(&mut self, fighter: usize) -> Flow {
        if self.book.has_bare_turns && !self.notes.again {
            (self.state.actor, self.state.actions) = (NOBODY, 0);
            return Ok(());
        }
        self.finish_any_action(fighter)
    }

    #[inline(never)]
    fn finish_any_action(&mut self, fighter: usize) -> Flow {
        let may_go_on = self.notes.again || !self.book.slots.is_empty() || self.book.turns == Turns::Plan;
        if may_go_on && self.settle().is_none() {
            self.erased().offer_another_action(fighter)?;
        }
        self.end_turn(fighter)
    }

    #[inline]
    fn end_turn(&mut self, fighter: usize) -> Flow {
        if self.book.hears(Hook::EachTurn)
            && self.settle().is_none()
            && self.book.is_heard_about(self.state, Hook::EachTurn, fighter)
        {
            let done = self.erased().fire_about(Hook::EachTurn, fighter);
            self.or_later(done, Job::CloseTurn, fighter)?;
        }
        self.close_turn(fighter);
        Ok(())
    }

    #[inline]
    pub(super) fn close_turn(&mut self, fighter: usize) {
        let book = self.book;
        for cell in &mut self.state.cells[book.row(fighter) + book.first_status_cell..book.row(fighter + 1)] {
            *cell = StatusSlot(*cell).with_freshness(false).0;
        }
        for &cell in &book.kind(self.state, fighter).wait_cells {
            let wait = self.cell(fighter, cell);
            *wait = (*wait - 1).max(0);
        }
        if !book.slots.is_empty() {
            self.erased().empty_slots(fighter);
        }
        if book.turns == Turns::Plan {
            self.erased().drop_plans(fighter);
        }
        (self.state.actor, self.state.actions, self.notes.again) = (NOBODY, 0, false);
    }
}

impl AnyPlay<'_> {
    /// Refills the slots of a turn that opens. False if its start must be a move of its own.
    fn can_act_at_once(&mut self, fighter: usize) -> bool {
        if self.book.turns == Turns::Plan {
            return false;
        }
        self.refill_slots(fighter);
        !self.book.is_heard_about(self.state, Hook::StartTurn, fighter)
            && self.book.can_act(self.state, fighter)
    }

    fn rare_work(&mut self, job: Job, place: u8) -> Flow {
        let fighter = usize::from(place);
        match job {
            Job::StartFightHook => return self.fire_for(Hook::StartFight, place),
            Job::StartRoundHook => return self.fire_for(Hook::StartRound, place),
            Job::EndRoundHook => return self.fire_for(Hook::EndRound, place),
            Job::StartTurnHook => {
                let done = self.fire_about(Hook::StartTurn, fighter);
                self.or_later(done, Job::OfferAction, fighter)?;
                return self.offer_first_action(fighter);
            }
            Job::OfferAction => return self.offer_first_action(fighter),
            Job::Plan => return self.offer_plan(fighter),
            Job::PerformPlan => return self.perform_plan(fighter),
            Job::FinishAction => return self.finish_action(fighter),
            Job::Cast => return self.finish_casting(fighter),
            Job::CloseTurn => self.close_turn(fighter),
            Job::BeginRound => self.begin_round(),
            Job::FillGauges => self.queue_next_full(),
            Job::Seat | Job::BeginFight | Job::Order | Job::Turn | Job::FinishRound | Job::CloseRound => {}
        }
        Ok(())
    }

    fn offer_first_action(&mut self, fighter: usize) -> Flow {
        let (book, is_planned) = (self.book, self.book.turns == Turns::Plan);
        if self.settle().is_some() {
            return Ok(());
        }
        if is_planned && book.is_able(self.state, fighter) {
            let has_plan = self.state.plans_of(fighter).next().is_some();
            return if has_plan { self.perform_plan(fighter) } else { self.end_turn(fighter) };
        }
        if book.can_act(self.state, fighter) {
            return self.await_action(fighter);
        }
        // A fighter with no actions at all has lost nothing.
        let has_actions =
            book.skills_of(book.kind(self.state, fighter)).iter().any(|skill| skill.trigger.is_none());
        if book.stands(self.state, fighter) && has_actions {
            self.events.emit(Event::TurnLost {
                who: self.who(fighter),
                status: book.hindrance(self.state, fighter),
            });
        }
        self.end_turn(fighter)
    }

    /// Gives `Ok` if the turn has no action left.
    fn offer_another_action(&mut self, fighter: usize) -> Flow {
        let (book, again) = (self.book, std::mem::take(&mut self.notes.again));
        let is_planned = book.turns == Turns::Plan;
        match book.slots.first() {
            _ if is_planned && !again => drop(self.take_plan(fighter)),
            Some(slot) if again && !is_planned => *self.cell(fighter, slot.cell) += 1,
            _ => {}
        }
        let can_go_on = match is_planned {
            true => book.is_able(self.state, fighter) && self.state.plans_of(fighter).next().is_some(),
            false => book.can_act(self.state, fighter),
        };
        if !can_go_on || self.state.actions + 1 >= MAX_ACTIONS {
            return Ok(());
        }
        self.state.actions += 1;
        if again {
            self.events.emit(Event::Again { who: self.who(fighter) });
        }
        if is_planned { self.wait_for(Job::PerformPlan, fighter as u8) } else { self.await_action(fighter) }
    }

    fn pass(&mut self, fighter: usize) -> Flow {
        let is_planned = self.book.turns == Turns::Plan;
        // That an enemy plans nothing is a secret too.
        if self.state.actions == 0 && !(is_planned && self.book.side(fighter) == Side::Enemies) {
            self.events.emit(Event::Passed { who: self.who(fighter) });
        }
        if is_planned { self.end_planning(fighter) } else { self.end_turn(fighter) }
    }

    /// Has the rest of an action's targets chosen. Then it is planned, cast or performed.
    pub(super) fn aim(&mut self, mut action: Action) -> Flow {
        let (book, user) = (self.book, usize::from(action.user));
        let (skill, ability) = (&book.skills[action.skill], book.skills[action.skill].ability);
        let scope = book.scope(user, skill);
        for _ in action.targets.len()..book.targets_to_choose(self.state, user, skill) {
            match book.further_targets(self.state, &action)[..] {
                [_, _, ..] if book.side(user) == Side::Party => {
                    (self.state.extras_mut().aiming, self.state.awaiting) = (Some(action), Awaiting::Target);
                    return Err(Wait);
                }
                _ => action.targets.extend(book.next_target(self.state, &action, &scope, self.dice)),
            }
        }
        action.targets.sort_unstable();
        self.spend_slot(user, skill);
        if book.turns == Turns::Plan {
            if book.side(user) == Side::Party {
                self.events.emit(Event::Planned { who: self.who(user), ability });
            }
            self.state.extras_mut().plans.push(action);
            self.state.actions += 1;
            let may_plan_more =
                !book.slots.is_empty() && self.state.actions < MAX_ACTIONS && book.can_act(self.state, user);
            return if may_plan_more { self.await_action(user) } else { self.end_planning(user) };
        }
        if self.begin_casting(&action) {
            return self.end_turn(user);
        }
        let done = self.perform(user, action.skill, &action.targets);
        self.or_later(done, Job::FinishAction, user)?;
        self.finish_action(user)
    }

    fn offer_plan(&mut self, fighter: usize) -> Flow {
        self.refill_slots(fighter);
        if !self.book.can_act(self.state, fighter) {
            return self.end_planning(fighter);
        }
        self.state.actor = fighter as u8;
        self.await_action(fighter)
    }

    fn end_planning(&mut self, fighter: usize) -> Flow {
        self.empty_slots(fighter);
        (self.state.actor, self.state.actions) = (NOBODY, 0);
        Ok(())
    }

    /// The plan stays until the action is finished, since `again` repeats it.
    fn perform_plan(&mut self, fighter: usize) -> Flow {
        let plan = self.state.plans_of(fighter).next().cloned();
        let done = plan.map_or(Ok(()), |plan| self.perform_as_planned(plan));
        self.or_later(done, Job::FinishAction, fighter)?;
        self.finish_action(fighter)
    }
}
