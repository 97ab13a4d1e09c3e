//! Runs the instructions of scripts.

use super::action::save;
use super::eval::{AnyDice, Scope};
use super::pending::{Firing, Frame, Origin, PausedScript, Saved, Tags};
use super::play::{AnyPlay, AnySink, Flow, Play, Wait};
use crate::arithmetic::{BILLION, MAX_REPEATS, bounded, count, floor, whole};
use crate::code::{Command, Expr, Subject, TagSet};
use crate::event::{Cause, Event, MAX_SAID_NUMBERS};
use crate::rulebook::{Instruction, ScriptId};

impl<C: AnyDice + ?Sized, S: AnySink + ?Sized> Play<'_, C, S> {
    /// Runs a script from the instruction `at` on.
    pub(super) fn run(&mut self, script: ScriptId, mut at: usize, scope: &Scope<'_>, origin: Origin) -> Flow {
        let code = &*self.book.scripts[script].code;
        while let Some(instruction) = code.get(at) {
            at += 1;
            let done = match instruction {
                Instruction::Field(subject, field, how, value) => {
                    let amount = whole(self.eval(value, scope));
                    let fighter = if *subject == Subject::Target {
                        scope.target
                    } else {
                        scope.fighter(self.state, *subject)
                    };
                    self.change(fighter, *field, *how, amount, origin)
                }
                Instruction::Variable(variable, how, value) => {
                    let (value, variable) = (self.eval(value, scope), &scope.variables[*variable]);
                    variable.set(how.apply(variable.get(), value));
                    continue;
                }
                Instruction::JumpUnless(condition, to) => {
                    if self.eval(condition, scope) == 0.0 {
                        at = *to;
                    }
                    continue;
                }
                Instruction::Switch(widths, cases) => {
                    at = cases[self.dice.roll_bands(widths)];
                    continue;
                }
                Instruction::Jump(to) => {
                    at = *to;
                    continue;
                }
                Instruction::Stop => break,
                Instruction::Say(line, shown) => {
                    self.say(*line, shown, scope);
                    continue;
                }
                _ => self.erased().run_rare(instruction, scope, origin).map(|jump| at = jump.unwrap_or(at)),
            };
            done.map_err(|_| self.erased().suspend_script(script, at - 1, scope, origin))?;
        }
        Ok(())
    }

    #[inline(never)]
    fn say(&mut self, line: usize, shown: &[Expr], scope: &Scope<'_>) {
        let mut numbers = [0; MAX_SAID_NUMBERS];
        for (number, formula) in numbers.iter_mut().zip(shown) {
            *number = bounded(whole(self.eval(formula, scope)), -BILLION);
        }
        self.events.emit(Event::Said { line, a: self.who(scope.actor), b: self.who(scope.target), numbers });
    }
}

impl AnyPlay<'_> {
    #[cold]
    fn suspend_script(
        &mut self,
        script: ScriptId,
        instruction: usize,
        scope: &Scope<'_>,
        origin: Origin,
    ) -> Wait {
        let (actor, target, variables) = (scope.actor as u8, scope.target as u8, save(scope.variables));
        self.suspend(Frame::Script(PausedScript {
            script,
            instruction,
            actor,
            target,
            tags: scope.tags,
            origin,
            variables,
        }))
    }

    /// Gives the instruction to jump to, if any.
    fn run_rare(
        &mut self,
        instruction: &Instruction,
        scope: &Scope<'_>,
        origin: Origin,
    ) -> Flow<Option<usize>> {
        match instruction {
            Instruction::Command(command, arguments) => self.command(*command, arguments, scope, origin)?,
            Instruction::Shared(shared, how, value) => {
                let amount = whole(self.eval(value, scope));
                self.change_shared(*shared, *how, amount, origin.cause);
            }
            Instruction::CountDown(counter, done) => {
                match count(scope.variables[*counter].get(), MAX_REPEATS) {
                    0 => return Ok(Some(*done)),
                    left => scope.variables[*counter].set((left - 1).into()),
                }
            }
            Instruction::NextFighter(variable, group, done) => {
                let variable = &scope.variables[*variable];
                let next =
                    self.book.group(self.state, scope.actor, *group).find(|&it| it as f64 > variable.get());
                let Some(next) = next else { return Ok(Some(*done)) };
                variable.set(next as f64);
            }
            _ => {}
        }
        Ok(None)
    }

    fn command(&mut self, command: Command, arguments: &[Expr], scope: &Scope<'_>, origin: Origin) -> Flow {
        let mut numbers = [None; 3];
        numbers
            .iter_mut()
            .zip(arguments)
            .for_each(|(number, argument)| *number = Some(self.eval(argument, scope)));
        let (fighter, amount) = (numbers[0].unwrap_or(0.0) as usize, numbers[1].unwrap_or(0.0));
        match command {
            Command::Damage(given) => {
                return self.damage(
                    fighter,
                    scope.actor,
                    whole(amount),
                    Tags([given, self.tags_of(origin.cause)]),
                    origin,
                );
            }
            Command::Force(ability) => {
                return self.force(fighter, ability, numbers[1].map(|target| target as usize));
            }
            Command::Trigger(moment, variable) => {
                let mut firing = Firing::new(
                    moment,
                    fighter,
                    if fighter == scope.actor { scope.target } else { scope.actor },
                    scope.tags,
                );
                firing.passed.amount = Saved::new(floor(amount));
                let passed = self.fire(firing)?;
                variable.into_iter().for_each(|variable| scope.variables[variable].set(passed.amount.get()));
            }
            Command::Heal(tags) => self.heal(fighter, whole(amount), tags.into(), origin),
            Command::Revive => self.revive(fighter, whole(amount), origin),
            Command::Kill => self.kill(fighter, origin),
            Command::Give(status) => self.give(fighter, status, whole(amount), numbers[2], origin.by.into()),
            Command::Cure(status) => self.cure(fighter, status),
            Command::Summon(entry) => self.summon(entry),
            Command::Appear(entry) => self.appear(entry),
            Command::Transform(entry) => self.transform(fighter, entry),
            Command::Return => self.bring_in(fighter),
            Command::Flee => self.flee(fighter),
            Command::Interrupt => self.interrupt(fighter),
            Command::EndFight(outcome) => self.notes.verdict = Some(outcome),
            // A reaction or a forced action has no turn to go on with.
            Command::Again => {
                self.notes.again |= self.notes.nesting.as_ref().is_none_or(|it| it.running.is_empty())
            }
        }
        Ok(())
    }

    fn tags_of(&self, cause: Cause) -> TagSet {
        match cause {
            Cause::Ability(ability) => self.book.abilities[ability].tags,
            Cause::Status(status) => self.book.statuses[status].tags,
            _ => TagSet::default(),
        }
    }
}
