//! Lowers the statements that act on a fight, such as `damage`, `give` and `again`.

use super::lowering::{Bound, Lowering, NamedFighter};
use super::named_scripts::{COMMANDS, WORD_COMMANDS};
use super::names::Meaning;
use super::source::Mention;
use crate::arithmetic::Assignment;
use crate::code::{Command, Expr, HP, Hook, Op, hook_variable};
use crate::scenario::Checked;
use crate::syntax::{Call, Form, Formula, Word};
use rpg_core::Outcome;
use rpg_core::scenario::suggestion;

/// The arguments of each of [`COMMANDS`], as an error shows them.
const USAGES: [&str; COMMANDS.len()] = [
    "a fighter, an amount and perhaps tags, as in `damage(b, 2d6, \"fire\")`",
    "a fighter, an amount and perhaps tags, as in `heal(b, 2d4)`",
    "a fighter and its hp, as in `revive(b, 1)`",
    "one fighter",
    "a fighter, a status, and perhaps `turns` and `stacks`, as in `give(b, \"Poison\", turns = 3)`",
    "a fighter and a status, as in `cure(b, \"Poison\")`",
    "the name of an enemy in quotes",
    "the name of an enemy in quotes",
    "one fighter",
    "a fighter and its new kind, as in `transform(a, \"Bear\")`",
    "a fighter, an ability and perhaps a target, as in `force(a, \"Bite\", b)`",
    "one fighter",
    "one of `triggers`, a fighter and perhaps an amount, as in `trigger(\"on_hit\", b, total)`",
    "one fighter",
];

impl<'c, 's> Lowering<'c, 's> {
    pub(super) fn word_command(&mut self, word: &Word<'s>) -> Checked<Op> {
        let command = match word.text {
            "again" if self.purpose.is_ability => Command::Again,
            "again" => return Err(self.refuse(&word.span, "`again` works only in an ability")),
            "win_fight" => Command::EndFight(Outcome::Win),
            "lose_fight" => Command::EndFight(Outcome::Loss),
            "return" => return Ok(Op::Return(Expr::Number(0.0))),
            "cancel"
                if self.purpose.hook.is_some_and(|hook| hook.spec().precedes && hook != Hook::Trigger) =>
            {
                return Ok(Op::Variable(hook_variable::CANCELLED, Assignment::Set, Expr::Number(1.0)));
            }
            "cancel" => {
                return Err(self.refuse(
                    &word.span,
                    "`cancel` works only at `on_use`, `on_targeted` and `before_damage`",
                ));
            }
            name => {
                let known =
                    self.names().those(|meaning| matches!(meaning, Meaning::Script(_))).chain(WORD_COMMANDS);
                return Err(self.refuse(
                    &word.span,
                    match COMMANDS.iter().position(|command| *command == name) {
                        Some(command) => format!("`{name}` takes {}", USAGES[command]),
                        None => format!("there is no script `{name}`{}", suggestion(name, known)),
                    },
                ));
            }
        };
        Ok(Op::Command(command, Vec::new()))
    }

    pub(super) fn command(&mut self, call: &'c Call<'s>) -> Checked<Op> {
        let (name, span) = (call.name.text, &call.name.span);
        let Some(usage) = COMMANDS.iter().position(|command| *command == name).map(|command| USAGES[command])
        else {
            let scripts = self.names().those(|meaning| matches!(meaning, Meaning::Script(_)));
            let advice = match self.names().get(name) {
                Some(Meaning::Script(_)) => {
                    "; a script without parameters is called by its name alone".into()
                }
                _ => suggestion(name, COMMANDS.into_iter().chain(scripts)),
            };
            return Err(self.refuse(span, format!("there is no statement `{name}(...)`{advice}")));
        };
        let arguments = if call.named.is_empty() || name == "give" { &call.arguments[..] } else { &[] };
        match (name, arguments) {
            ("summon" | "appear", [enemy]) => {
                if let Some(who) = self.try_fighter(enemy)?.filter(|_| name == "appear") {
                    return Ok(Op::Command(Command::Return, vec![Expr::Place(who.subject)]));
                }
                let entry = self.find(enemy, "an enemy", |this, name| this.names().enemy(name))?;
                if name == "appear" {
                    return Ok(Op::Command(Command::Appear(entry), Vec::new()));
                }
                self.mention(Mention::Summon(entry), span);
                Ok(Op::Command(Command::Summon(entry), Vec::new()))
            }
            ("trigger", [trigger, who, amount @ ..]) if amount.len() < 2 => {
                self.trigger(trigger, who, amount.first())
            }
            ("redirect", [_]) if self.purpose.hook != Some(Hook::OnTargeted) => {
                Err(self.refuse(span, "`redirect` works only at `on_targeted`"))
            }
            ("redirect", [to]) => {
                self.interned.has_redirects = true;
                Ok(Op::Variable(
                    hook_variable::SUBJECT,
                    Assignment::Set,
                    Expr::Place(self.fighter(to)?.subject),
                ))
            }
            ("summon" | "appear" | "trigger" | "redirect", _) | (_, []) => {
                Err(self.wrong_arguments(call, usage))
            }
            (_, [who, rest @ ..]) => {
                let who = self.fighter(who)?;
                let mut numbers = vec![Expr::Place(who.subject)];
                let command = self.command_on(who, call, rest, &mut numbers)?;
                command
                    .map(|command| Op::Command(command, numbers))
                    .ok_or_else(|| self.wrong_arguments(call, usage))
            }
        }
    }

    /// A command whose first argument is a fighter. `None` if the `rest` do not fit it.
    fn command_on(
        &mut self,
        who: NamedFighter,
        call: &'c Call<'s>,
        rest: &'c [Formula<'s>],
        numbers: &mut Vec<Expr>,
    ) -> Checked<Option<Command>> {
        let changes_hp = |how| Some(Mention::Write(who.role, HP, how));
        let (command, mention) = match (call.name.text, rest) {
            ("damage", [_, tags @ ..]) => {
                (Command::Damage(self.tag_set(tags)?), changes_hp(Assignment::Subtract))
            }
            ("heal", [_, tags @ ..]) => (Command::Heal(self.tag_set(tags)?), changes_hp(Assignment::Add)),
            ("revive", [_]) => (Command::Revive, changes_hp(Assignment::Add)),
            ("kill", []) => (Command::Kill, changes_hp(Assignment::Subtract)),
            ("flee", []) => (Command::Flee, Some(Mention::Flee)),
            ("interrupt", []) => (Command::Interrupt, None),
            ("cure", [status]) => (Command::Cure(self.status(status)?), None),
            ("give", [status, turns @ ..]) if turns.len() < 2 => {
                let status = self.status(status)?;
                self.stacks_and_turns(call, turns.first(), numbers)?;
                (Command::Give(status), Some(Mention::Give { status, is_timed: numbers.len() > 2 }))
            }
            ("transform", [kind]) => {
                let entry = self.find(kind, "a fighter or a template", |this, name| {
                    let roster = &this.names().roster;
                    // A member who changes back is itself, and not the template of the same name.
                    roster.named(name).min().ok_or_else(|| roster.missing(name))
                })?;
                self.interned.forms.insert(entry);
                (Command::Transform(entry), Some(Mention::Transform(who.role, entry)))
            }
            ("force", [name, target @ ..]) if target.len() < 2 => {
                let ability =
                    self.find(name, "an ability", |this, name| this.names().abilities.find(name))?;
                for target in target {
                    numbers.push(Expr::Place(self.fighter(target)?.subject));
                }
                self.interned.forced.insert(ability);
                (Command::Force(ability), Some(Mention::Force(ability)))
            }
            _ => return Ok(None),
        };
        if let (Command::Damage(_) | Command::Heal(_) | Command::Revive, [amount, ..]) = (command, rest) {
            numbers.push(self.formula(amount)?);
        }
        mention.into_iter().for_each(|mention| self.mention(mention, &call.name.span));
        Ok(Some(command))
    }

    fn stacks_and_turns(
        &mut self,
        give: &'c Call<'s>,
        mut turns: Option<&'c Formula<'s>>,
        numbers: &mut Vec<Expr>,
    ) -> Checked<()> {
        let mut stacks = None;
        for (name, value) in &give.named {
            let earlier = match name.text {
                "turns" => turns.replace(value),
                "stacks" => stacks.replace(value),
                _ => {
                    let problem = "`give` knows only `stacks`, and `turns`, which counts rounds if the status has `rounds`";
                    return Err(self.refuse(&name.span, problem));
                }
            };
            if earlier.is_some() {
                return Err(self.refuse(&name.span, "this is given twice"));
            }
        }
        numbers.push(stacks.map_or(Ok(Expr::Number(1.0)), |stacks| self.formula(stacks))?);
        numbers.extend(turns.map(|turns| self.formula(turns)).transpose()?);
        Ok(())
    }

    fn trigger(
        &mut self,
        name: &'c Formula<'s>,
        who: &'c Formula<'s>,
        amount: Option<&'c Formula<'s>>,
    ) -> Checked<Op> {
        let moment = self.find(name, "a trigger", |this, name| {
            let is_declared =
                |key: &&str| this.names().moment(key).is_some_and(|it| it.hook == Hook::Trigger);
            let near = || suggestion(name, this.names().moment_keys().filter(is_declared));
            let moment = this.names().moment(name).filter(|_| is_declared(&name));
            moment.ok_or_else(|| format!("`triggers` has no `{name}`{}", near()))
        })?;
        let variable = amount.and_then(|amount| {
            self.resolved(amount, |this, amount| match &amount.form {
                Form::Name(name) => this.bound(name.text),
                _ => None,
            })
        });
        let variable = if let Some(Bound::Number(variable)) = variable { Some(variable) } else { None };
        let who = Expr::Place(self.fighter(who)?.subject);
        let amount = amount.map_or(Ok(Expr::Number(0.0)), |amount| self.formula(amount))?;
        Ok(Op::Command(Command::Trigger(moment, variable), vec![who, amount]))
    }
}
