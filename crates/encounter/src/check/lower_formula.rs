//! Turns the names of a formula into indices.

use super::lowering::{Bound, Lowering, NamedFighter};
use super::names::Meaning;
use super::source::{Mention, Role, RoundUse};
use crate::arithmetic::{BILLION, Binary, count};
use crate::code::{Expr, Group, Subject, Tag};
use crate::event::MAX_ON_A_SIDE;
use crate::scenario::Checked;
use crate::syntax::{Call, Form, Formula, Span, Word};
use rpg_core::scenario::{ScenarioError, nearest, suggestion};
use std::sync::Arc;

impl<'c, 's> Lowering<'c, 's> {
    /// Lowers a formula that gives a number.
    pub(super) fn formula(&mut self, formula: &'c Formula<'s>) -> Checked<Expr> {
        self.step(|this| this.resolved(formula, Self::node))
    }

    fn node(&mut self, Formula { form, span }: &'c Formula<'s>) -> Checked<Expr> {
        match form {
            Form::Number(number) => Ok(Expr::Number(*number)),
            Form::Dice(dice) => Ok(self.rolled(plain_or_kept(dice), span)),
            Form::Text(_) => Err(self.refuse(span, "this must be a number, and not a text in quotes")),
            Form::Name(name) => self.name(name),
            Form::Dot(owner, name) => self.number_of(owner, name, span),
            Form::Index(name, indices) => self.lookup(name, indices),
            Form::Call(call) => self.call(call, span),
            Form::Unary(operator, operand) => self.boxed(operand).map(|only| Expr::Unary(*operator, only)),
            Form::Chain(first, rest) => self.chain(first, rest),
            Form::Conditional(parts) => self.each(parts).map(Expr::Conditional),
        }
    }

    pub(super) fn boxed(&mut self, formula: &'c Formula<'s>) -> Checked<Box<Expr>> {
        self.formula(formula).map(Box::new)
    }

    pub(super) fn each<const N: usize>(&mut self, formulas: &'c [Formula<'s>; N]) -> Checked<Box<[Expr; N]>> {
        let mut lowered = Box::new([const { Expr::Number(0.0) }; N]);
        for (expr, formula) in lowered.iter_mut().zip(formulas) {
            *expr = self.formula(formula)?;
        }
        Ok(lowered)
    }

    pub(super) fn rolled(&mut self, roll: Expr, span: &Span) -> Expr {
        self.mention(Mention::Dice, span);
        roll
    }

    fn chain(&mut self, first: &'c Formula<'s>, rest: &'c [(Binary, Formula<'s>)]) -> Checked<Expr> {
        let mut lowered = Vec::with_capacity(rest.len());
        let first = match rest.first().map(|(operator, second)| self.special_pair(first, *operator, second)) {
            Some(Ok(Some([first, second]))) => {
                lowered.push((rest[0].0, second));
                first
            }
            Some(Err(error)) => return Err(error),
            _ => self.formula(first)?,
        };
        for (operator, operand) in &rest[lowered.len()..] {
            lowered.push((*operator, self.formula(operand)?));
        }
        Ok(Expr::Chain(Box::new(first), lowered.into()))
    }

    /// Two fighters that are compared, or `round` beside a number that says how far rounds must be counted.
    fn special_pair(
        &mut self,
        left: &'c Formula<'s>,
        operator: Binary,
        right: &'c Formula<'s>,
    ) -> Checked<Option<[Expr; 2]>> {
        if matches!(operator, Binary::Equal | Binary::Unequal)
            && let Some(left) = self.try_fighter(left)?
        {
            return Ok(Some([Expr::Place(left.subject), Expr::Place(self.fighter(right)?.subject)]));
        }
        let is_round =
            |formula: &Formula<'_>| matches!(&formula.form, Form::Name(name) if name.text == "round");
        let (pair, number) = match (&left.form, &right.form) {
            (_, &Form::Number(number)) if is_round(left) => ([Expr::Round, Expr::Number(number)], number),
            (&Form::Number(number), _) if is_round(right) && operator.compares() => {
                ([Expr::Number(number), Expr::Round], number)
            }
            _ => return Ok(None),
        };
        let whole = count(number.ceil(), BILLION as u32);
        let used = match operator {
            _ if operator.compares() => RoundUse::UpTo(whole),
            Binary::Remainder if whole > 0 && f64::from(whole) == number => RoundUse::Every(whole),
            _ => RoundUse::Whole,
        };
        self.mention(Mention::Round(used), &left.span);
        Ok(Some(pair))
    }

    fn name(&mut self, name: &Word<'s>) -> Checked<Expr> {
        match (self.bound(name.text), self.names().get(name.text)) {
            (Some(Bound::Number(variable)), _) => Ok(Expr::Variable(variable)),
            (None, Some(Meaning::Value(value))) => self.value(None, value, name, &name.span),
            (None, Some(Meaning::Shared(shared))) => Ok(Expr::Shared(shared)),
            (None, None) if name.text == "fight" => Ok(Expr::Fight),
            (None, None) if name.text == "fights" => Ok(Expr::Number(self.names().fights as f64)),
            (None, None) if name.text == "round" => {
                self.mention(Mention::Round(RoundUse::Whole), &name.span);
                Ok(Expr::Round)
            }
            _ => self.group_named(name.text).map(Expr::Count).ok_or_else(|| self.misused(None, name)),
        }
    }

    fn number_of(&mut self, owner: &'c Formula<'s>, name: &Word<'s>, span: &Span) -> Checked<Expr> {
        let fighter = self.fighter(owner)?;
        match self.names().get(name.text) {
            Some(Meaning::Field(field, _)) => {
                self.mention(Mention::Read(fighter.role, field), span);
                let is_another = self.is_aggregated && fighter.subject == Subject::Target;
                let is_assigned = self.assigned == Some((fighter.subject, field)) && !is_another;
                let read = if is_assigned || self.purpose.reads_bases { Expr::Base } else { Expr::Field };
                Ok(read(fighter.subject, field))
            }
            Some(Meaning::Value(value)) => self.value(Some(fighter), value, name, span),
            _ => Err(self.misused(Some(owner), name)),
        }
    }

    fn value(
        &mut self,
        owner: Option<NamedFighter>,
        value: usize,
        name: &Word<'_>,
        span: &Span,
    ) -> Checked<Expr> {
        if self.purpose.reads_bases {
            return Err(
                self.refuse(span, "this is a value, which the modifier of a stat or a maximum cannot read")
            );
        }
        self.mention(Mention::Value(owner.map(|it| it.role), value), span);
        let (read, subject) = (Expr::Value(owner.map(|it| it.subject), value), owner.map(|it| it.subject));
        let is_being_defined = self.purpose.defines == Some(value) && subject == Some(Subject::Actor);
        if is_being_defined || !self.names().modified.contains(name.text) {
            return Ok(read);
        }
        self.mention(Mention::Modified(value), span);
        Ok(Expr::Modified(subject.unwrap_or(Subject::Actor), value, Box::new(read)))
    }

    fn lookup(&mut self, name: &Word<'s>, indices: &'c [Formula<'s>]) -> Checked<Expr> {
        let Some(Meaning::Table(table)) = self.names().get(name.text) else {
            let near =
                suggestion(name.text, self.names().those(|meaning| matches!(meaning, Meaning::Table(_))));
            return Err(self.refuse(&name.span, format!("`tables` has no `{}`{near}", name.text)));
        };
        let table = Arc::clone(&self.declared.tables[table]);
        if indices.len() != table.shape.len() {
            let problem = format!("this table is read as `{}{}`", name.text, "[1]".repeat(table.shape.len()));
            return Err(self.refuse(&name.span, problem));
        }
        Ok(Expr::Lookup(table, indices.iter().map(|index| self.formula(index)).collect::<Checked<_>>()?))
    }

    pub(super) fn fighter(&mut self, formula: &'c Formula<'s>) -> Checked<NamedFighter> {
        self.try_fighter(formula)?.ok_or_else(|| {
            self.resolved(formula, |this, formula| {
                let problem = match &formula.form {
                    Form::Name(name) if name.text == "source" => "`source` is known only in a status".into(),
                    Form::Name(name) => {
                        let roster = &this.names().roster;
                        let members = (0..roster.len()).take_while(|&it| roster.is_member(it));
                        let members = members.map(|it| roster.get(it).name.as_str());
                        let near = suggestion(
                            name.text,
                            this.names_in_scope().chain(members).filter(|it| *it != name.text),
                        );
                        format!(
                            "`{}` is no fighter; `a` is the one who acts, and `b` the target{near}",
                            name.text
                        )
                    }
                    _ => "this must be a fighter, such as `a` or `b`".to_owned(),
                };
                this.refuse(&formula.span, problem)
            })
        })
    }

    /// `None` if the formula is no fighter.
    pub(super) fn try_fighter(&mut self, formula: &'c Formula<'s>) -> Checked<Option<NamedFighter>> {
        self.resolved(formula, |this, Formula { form, span }| {
            let fighter = match form {
                Form::Name(name) if name.text == "b" && this.is_aggregated && !this.place.is_aggregated => {
                    let problem = "this goes into `lowest`, `highest` or `sum`, where `b` is each in turn; \
                                   write `let target = b` first, and pass that in its place";
                    return Err(this.refuse(span, problem));
                }
                Form::Name(name) => this.fighter_named(name),
                Form::Call(call)
                    if call.name.text == "member" && this.script_with_parameters("member").is_none() =>
                {
                    let [name] = this.arguments(call, "a member's name in quotes")?;
                    let member = this.find(name, "a member", |this, name| {
                        this.names().member(name).ok_or_else(|| format!("`party` has no entry `{name}`"))
                    })?;
                    Some(NamedFighter { subject: Subject::Member(member), role: Role::Anyone })
                }
                Form::Call(call)
                    if call.name.text == "enemy" && this.script_with_parameters("enemy").is_none() =>
                {
                    Some(this.enemy_in_place(call)?)
                }
                _ => None,
            };
            fighter.iter().for_each(|fighter| this.mention(Mention::Fighter(fighter.role), span));
            Ok(fighter)
        })
    }

    /// `enemy(2)`
    fn enemy_in_place(&mut self, call: &'c Call<'s>) -> Checked<NamedFighter> {
        let [place] = self.arguments(call, "its place in the fight, as in `enemy(2)`")?;
        let number = self
            .formula(place)?
            .number()
            .filter(|it| it.fract() == 0.0 && (1.0..=MAX_ON_A_SIDE as f64).contains(it));
        let number = number.ok_or_else(|| {
            self.refuse(&call.name.span, format!("`enemy` takes a plain number from 1 to {MAX_ON_A_SIDE}"))
        })?;
        let roster = &self.names().roster;
        let members = (0..roster.len()).take_while(|&it| roster.is_member(it)).count();
        Ok(NamedFighter {
            subject: Subject::Member((members + number as usize - 1) as u8),
            role: Role::AnyEnemy,
        })
    }

    pub(super) fn fighter_named(&mut self, name: &Word<'_>) -> Option<NamedFighter> {
        let (subject, role) = match (name.text, self.bound(name.text), self.purpose.source) {
            ("a", ..) => (Subject::Actor, Role::Actor),
            ("b", ..) => (Subject::Target, Role::Target),
            (_, Some(Bound::Fighter(variable)), _) => (Subject::Variable(variable as u32), Role::Anyone),
            (_, Some(Bound::LoopFighter(variable, role)), _) => (Subject::Variable(variable as u32), role),
            (other, ..) if !self.is_free(other) => return None,
            ("source", _, Some(source)) => {
                self.mention(Mention::Source, &name.span);
                (source, Role::Anyone)
            }
            (other, ..) => (Subject::Member(self.names().member(other)?), Role::Anyone),
        };
        Some(NamedFighter { subject, role })
    }

    fn group_named(&self, name: &str) -> Option<Group> {
        Group::NAMES.iter().find(|(known, _)| *known == name && self.is_free(name)).map(|(_, group)| *group)
    }

    pub(super) fn group(&mut self, formula: &'c Formula<'s>) -> Checked<Group> {
        self.resolved(formula, |this, formula| {
            let group = if let Form::Name(name) = &formula.form { this.group_named(name.text) } else { None };
            if group.is_some_and(Group::holds_the_fallen) {
                this.mention(Mention::Fighter(Role::Anyone), &formula.span);
            }
            let known = || Group::NAMES.map(|(name, _)| name).join(", ");
            group.ok_or_else(|| this.refuse(&formula.span, format!("this must be one of {}", known())))
        })
    }

    /// Looks up a name in quotes. `find` words what is wrong with it.
    pub(super) fn find<T>(
        &mut self,
        formula: &'c Formula<'s>,
        noun: &str,
        find: impl FnOnce(&mut Self, &str) -> Result<T, String>,
    ) -> Checked<T> {
        self.resolved(formula, |this, formula| match &formula.form {
            Form::Text(name) => {
                find(this, &name.unescaped()).map_err(|problem| this.refuse(&name.span, problem))
            }
            _ => Err(this.refuse(&formula.span, format!("this must be the name of {noun} in quotes"))),
        })
    }

    pub(super) fn status(&mut self, name: &'c Formula<'s>) -> Checked<usize> {
        self.find(name, "a status", |this, name| this.names().statuses.find(name))
    }

    pub(super) fn tag(&mut self, name: &'c Formula<'s>) -> Checked<Tag> {
        self.find(name, "a tag", |this, name| this.interned.tag(&this.declared.names, name))
    }

    /// Says why a name can be neither read nor changed here.
    pub(super) fn misused(&mut self, owner: Option<&Formula<'_>>, word: &Word<'_>) -> ScenarioError {
        let name = word.text;
        let problem = match (owner, self.names().get(name)) {
            (None, _) if self.fighter_named(word).is_some() => {
                format!("`{name}` is a fighter; name one of its numbers, as in `{name}.hp`")
            }
            (_, Some(Meaning::Script(_))) if self.script_with_parameters(name).is_some() => {
                format!("`{name}` is a script that takes its arguments in brackets")
            }
            (_, Some(Meaning::Script(_))) => {
                format!("`{name}` is a script, which stands alone as a statement")
            }
            (_, Some(Meaning::Table(_))) => format!("`{name}` is a table, which is read as `{name}[1]`"),
            (_, Some(Meaning::Shared(_))) => {
                format!("`{name}` is shared by everyone, so write it with no dot")
            }
            (_, Some(Meaning::Value(_))) => {
                format!("`{name}` is a value, which cannot change; declare it in `stats`, or use `let`")
            }
            (_, Some(field)) => {
                format!("`{name}` is {}, so say whose: `a.{name}` or `b.{name}`", field.noun())
            }
            (None, None) if name == "amount" => {
                "`amount` is known only in `before_damage`, `on_hurt`, `on_fall` and your own triggers".into()
            }
            (None, None) if name == "source" => "`source` is known only in a status".into(),
            (None, None) => {
                format!("`{name}` is no variable, value or shared number here{}", self.suggest_bare(name))
            }
            (Some(owner), None) => {
                let owner = if let Form::Name(owner) = &owner.form { owner.text } else { "member" };
                format!(
                    "`{owner}` has no pool, stat or value `{name}`{}",
                    self.names().suggest_number(name, &[])
                )
            }
        };
        self.refuse(&word.span, problem)
    }

    /// Suggests only what can stand without a dot, or else a pool or a stat with one.
    fn suggest_bare(&self, typed: &str) -> String {
        let declared =
            self.names().those(|meaning| matches!(meaning, Meaning::Value(_) | Meaning::Shared(_)));
        let built_in = Group::NAMES.map(|(name, _)| name).into_iter().chain(["round", "fight", "fights"]);
        let known = self.names_in_scope().chain(declared).chain(built_in).filter(|name| *name != typed);
        let field = || nearest(typed, self.names().those(|meaning| matches!(meaning, Meaning::Field(..))));
        let near = nearest(typed, known).map(String::from).or_else(|| Some(format!("a.{}", field()?)));
        near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default()
    }
}

fn plain_or_kept(dice: &rpg_core::Dice) -> Expr {
    if dice.to_string().contains('k') {
        Expr::KeptDice(Box::new(dice.clone()))
    } else {
        Expr::Dice { count: dice.min() as u32, sides: (dice.max() / dice.min()) as u32, plus: 0 }
    }
}
