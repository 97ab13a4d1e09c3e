//! Whether a state from a file or from other rules can be played by these.

use super::hooks::MAX_NESTING;
use super::pending::{Action, Frame, Job, Origin, Performance, Question, Saved, Task};
use super::state::{Awaiting, NOBODY, State};
use super::turn::MAX_ACTIONS;
use crate::arithmetic::BILLION;
use crate::code::{FieldSort, HP};
use crate::event::{Cause, MAX_ON_A_SIDE, Side};
use crate::rulebook::{MAX_TURNS, Rulebook, StatusSlot};

/// Each level of nesting has at most this many frames.
const FRAMES_OF_A_LEVEL: usize = 4;

impl Rulebook {
    /// As [`fits`](Self::fits), but at once for a state that these rules have played.
    #[inline]
    pub(crate) fn can_play(&self, state: &State) -> bool {
        state.stamp == Some(self.stamp) || self.fits(state)
    }

    #[inline(never)]
    pub(crate) fn fits(&self, state: &State) -> bool {
        let (fighters, extras) = (usize::from(state.fighters), state.extras());
        self.stages
            .get(usize::from(state.stage))
            .is_some_and(|stage| usize::from(state.drawn) < stage.fights.len())
            && (self.party.len()..=self.max_fighters).contains(&fighters)
            && state.cells.len() == self.row(fighters)
            && state.cells[..self.shared_cells].iter().all(|cell| (-BILLION..=BILLION).contains(cell))
            && (0..fighters).all(|fighter| self.fighter_fits(state, fighter))
            && extras.sources.len() == fighters * self.sources_per_fighter
            && extras.sources.iter().all(|&source| source < state.fighters)
            && extras
                .plans
                .iter()
                .all(|plan| self.action_fits(state, plan) && self.skills[plan.skill].trigger.is_none())
            && self.queue_fits(state)
            && self.awaiting_fits(state)
    }

    fn fighter_fits(&self, state: &State, fighter: usize) -> bool {
        let identity = self.identity(state, fighter);
        let Some(kind) = self.kinds.get(identity.kind()) else { return false };
        let status_fits = |(status, slot): (usize, StatusSlot)| {
            let rule = &self.statuses[status];
            let can_be_borne = !rule.is_dying || self.cell(state, fighter, HP) == 0;
            (rule.min_stacks..=rule.max_stacks).contains(&slot.stacks())
                && slot.stacks() != 0
                && slot.turns() <= MAX_TURNS
                && can_be_borne
        };
        let pools =
            self.fields.iter().skip(self.has_absences.into()).filter(|field| field.sort != FieldSort::Stat);
        let counters = self.skills_of(kind).iter().flat_map(|skill| [skill.uses_cell, skill.wait_cell]);
        kind.form.side == self.side(fighter)
            && (self.changes_kinds || self.party.get(fighter).is_none_or(|member| *member == identity))
            && (0..self.first_status_cell)
                .all(|cell| (-BILLION..=BILLION).contains(&self.cell(state, fighter, cell)))
            && pools
                .map(|field| field.cell)
                .chain(counters)
                .flatten()
                .all(|cell| self.cell(state, fighter, cell) >= 0)
            && self.statuses_of(state, fighter).all(status_fits)
    }

    fn queue_fits(&self, state: &State) -> bool {
        let task_fits = |&Task { job, fighter }: &Task| match job {
            Job::BeginFight => state.queue.len() == 1 && usize::from(state.fighters) == self.party.len(),
            Job::StartFightHook | Job::StartRoundHook | Job::EndRoundHook => {
                fighter < state.fighters || fighter == NOBODY
            }
            Job::Order | Job::BeginRound | Job::FillGauges | Job::FinishRound | Job::CloseRound => {
                fighter == NOBODY
            }
            _ => fighter < state.fighters,
        };
        // What follows the end of a round takes all that is left for seats.
        let mut below_the_round =
            state.queue.iter().rev().skip_while(|it| !matches!(it.job, Job::FinishRound | Job::CloseRound));
        state.queue.len() <= 8 * MAX_ON_A_SIDE
            && state.queue.iter().all(task_fits)
            && (below_the_round.next().is_none() || below_the_round.all(|task| task.job == Job::Seat))
    }

    fn awaiting_fits(&self, state: &State) -> bool {
        let (extras, actor) = (state.extras(), usize::from(state.actor));
        let [party, enemies] = Side::BOTH.map(|side| self.standing(state, side).next().is_some());
        let acts_for = |side| {
            state.actor != NOBODY
                && self.side(actor) == side
                && party
                && enemies
                && self.can_act(state, actor)
        };
        (state.actor == NOBODY || state.actor < state.fighters)
            && state.actions < MAX_ACTIONS
            && extras.aiming.is_some() == (state.awaiting == Awaiting::Target)
            && extras.question.is_some() == (state.awaiting == Awaiting::Reaction)
            && match state.awaiting {
                Awaiting::Task => {
                    party && state.queue.last().is_some_and(|task| enemies != (task.job == Job::BeginFight))
                }
                Awaiting::Tactics => acts_for(Side::Enemies) && state.is_in_round(),
                Awaiting::Action => acts_for(Side::Party) && state.is_in_round(),
                Awaiting::Target => {
                    extras.aiming.as_ref().is_some_and(|action| self.aiming_fits(state, action))
                }
                Awaiting::Reaction => {
                    extras.question.as_ref().is_some_and(|it| self.question_fits(state, it))
                }
                Awaiting::Won => party && state.queue.is_empty(),
                Awaiting::Lost => state.queue.is_empty(),
            }
    }

    fn action_fits(&self, state: &State, Action { user, skill, targets }: &Action) -> bool {
        *skill < self.skills.len()
            && targets.len() <= 2 * MAX_ON_A_SIDE
            && targets.iter().chain([user]).all(|&fighter| fighter < state.fighters)
    }

    fn is_own_action(&self, state: &State, action: &Action) -> bool {
        self.action_fits(state, action) && self.kind(state, action.user.into()).skills.contains(&action.skill)
    }

    fn aiming_fits(&self, state: &State, action: &Action) -> bool {
        self.is_own_action(state, action)
            && action.user == state.actor
            && self.can_use(state, action.user.into(), &self.skills[action.skill])
            && !self.further_targets(state, action).is_empty()
    }

    fn question_fits(&self, state: &State, question: &Question) -> bool {
        let entered = |fighters: &[u8]| fighters.iter().all(|&fighter| fighter < state.fighters);
        let are_variables = |variables: &[Saved], count| {
            variables.len() == count && variables.iter().all(|it| it.get().is_finite())
        };
        let performance_fits = |Performance { action, variables, .. }: &Performance| {
            self.action_fits(state, action) && are_variables(variables, self.skills[action.skill].variables)
        };
        let origin_fits = |Origin { by, cause }: Origin| match cause {
            Cause::Ability(ability) => entered(&[by]) && ability < self.abilities.len(),
            Cause::Status(status) => entered(&[by]) && status < self.statuses.len(),
            _ => entered(&[by]),
        };
        let frame_fits = |frame: &Frame| match frame {
            Frame::Nested(_) => true,
            Frame::Action(performance, _) => performance_fits(performance),
            Frame::Firing(firing) => {
                firing.moment.index() < self.listeners.len()
                    && entered(&[firing.passed.subject, firing.other])
                    && firing.passed.amount.get().is_finite()
                    && firing.origin.is_none_or(origin_fits)
            }
            Frame::Script(paused) => self.scripts.get(paused.script).is_some_and(|script| {
                paused.instruction < script.code.len()
                    && are_variables(&paused.variables, script.variables)
                    && entered(&[paused.actor, paused.target])
                    && origin_fits(paused.origin)
            }),
        };
        performance_fits(&question.reaction)
            && self.is_own_action(state, &question.reaction.action)
            && !self.skills[question.reaction.action.skill].is_denied
            && state.reacts_to().is_some()
            && question.frames.len() <= FRAMES_OF_A_LEVEL * (MAX_NESTING + 1)
            && question.frames.iter().all(frame_fits)
    }
}
