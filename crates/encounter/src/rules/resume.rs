//! Goes on with the work that a question to a member interrupted.
//!
//! The frames are entered again from the outermost in. The innermost takes the answer. Each then finishes its own work,
//! and hands its variables to the one around it.

use super::eval::Scope;
use super::pending::{Frame, Part, Passed, PausedScript, Performance, Question, Saved};
use super::play::{AnyPlay, Flow};
use super::state::Awaiting;
use crate::code::{Command, hook_variable};
use crate::event::Cause;
use crate::rulebook::Instruction;
use std::cell::Cell;

impl AnyPlay<'_> {
    /// Puts the question into the state, if the move has stopped for one.
    pub(super) fn keep_question(&mut self) {
        let nesting = self.notes.nesting();
        let Some(reaction) = nesting.asked.take() else { return };
        let (frames, steps) = (std::mem::take(&mut nesting.frames), nesting.steps);
        let question =
            Question { reaction, frames, again: self.notes.again, verdict: self.notes.verdict, steps };
        (self.state.extras_mut().question, self.state.awaiting) =
            (Some(Box::new(question)), Awaiting::Reaction);
    }

    pub(super) fn answer(&mut self, reacts: bool) -> Flow {
        let Some(question) = self.state.extras_mut().question.take() else { return Ok(()) };
        let Question { reaction, mut frames, again, verdict, steps } = *question;
        (self.notes.again, self.notes.verdict, self.notes.nesting().steps) = (again, verdict, steps);
        self.notes.fell = 0..self.state.fighters.into();
        self.resume(&mut frames, &reaction, reacts).map(drop)
    }

    fn resume(&mut self, frames: &mut Vec<Frame>, reaction: &Performance, reacts: bool) -> Flow<Vec<f64>> {
        let frame = match frames.pop() {
            None if reacts => return self.react(reaction),
            None => return Ok(reaction.variables.iter().map(|saved| saved.get()).collect()),
            Some(Frame::Nested(nested)) => {
                return self.nest(nested, |play| play.resume(frames, reaction, reacts));
            }
            Some(frame) => frame,
        };
        let Ok(inner) = self.resume(frames, reaction, reacts) else { return Err(self.suspend(frame)) };
        match frame {
            Frame::Script(paused) => self.resume_script(&paused, &inner),
            Frame::Action(performance, part) => self.resume_action(performance, part, &inner),
            Frame::Firing(mut firing) => {
                self.after_listener(&mut firing, Passed::from_variables(&inner, self.state.fighters));
                self.fire(firing).map(|passed| passed.variables().into())
            }
            Frame::Nested(_) => Ok(inner),
        }
    }

    fn resume_script(&mut self, paused: &PausedScript, inner: &[f64]) -> Flow<Vec<f64>> {
        let variables = restore(&paused.variables);
        if let Instruction::Command(Command::Trigger(_, Some(variable)), _) =
            self.book.scripts[paused.script].code[paused.instruction]
        {
            variables[variable].set(inner.get(hook_variable::AMOUNT).copied().unwrap_or(0.0));
        }
        let ability = if let Cause::Ability(ability) = paused.origin.cause { Some(ability) } else { None };
        let (actor, target) = (paused.actor.into(), paused.target.into());
        let scope = Scope { actor, target, ability, tags: paused.tags, variables: &variables };
        self.run(paused.script, paused.instruction + 1, &scope, paused.origin)?;
        Ok(variables.into_iter().map(Cell::into_inner).collect())
    }

    fn resume_action(
        &mut self,
        Performance { action, tags, variables }: Performance,
        part: Part,
        inner: &[f64],
    ) -> Flow<Vec<f64>> {
        let variables = restore(&variables);
        let (next, heard) = match part {
            Part::OnUse(_) | Part::OnTargeted(_) => {
                (part, Some(Passed::from_variables(inner, self.state.fighters)))
            }
            Part::Last => return Ok(inner.into()),
            Part::First => (Part::OnTargeted(0), None),
            Part::Do(at) => (Part::OnTargeted(at.saturating_add(1)), None),
        };
        if heard.is_none() {
            variables.iter().zip(inner).for_each(|(variable, left)| variable.set(*left));
        }
        let scope = Scope {
            tags,
            variables: &variables,
            ..self.book.scope(action.user.into(), &self.book.skills[action.skill])
        };
        self.carry_out(scope, action.skill, action.targets, next, heard)?;
        Ok(variables.into_iter().map(Cell::into_inner).collect())
    }
}

fn restore(variables: &[Saved]) -> Vec<Cell<f64>> {
    variables.iter().map(|saved| Cell::new(saved.get())).collect()
}
