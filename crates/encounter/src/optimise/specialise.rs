//! Gives each kind of fighter its own copy of the code that it runs, as far as the fuel goes.

use super::bands::band;
use super::fold::{Folder, Fuel, Knowledge, KnownFighter};
use super::joint::join_block;
use crate::code::{Expr, Hook};
use crate::rulebook::{Kind, Rulebook, Script, ScriptId, Skill};
use crate::scenario::Target;
use std::sync::Arc;

/// Past this many kinds, a copy for each pair would cost more than it saves.
const MAX_KINDS: usize = 128;

struct Specialiser<'a> {
    folder: Folder<'a>,
    scripts: Vec<Script>,
    joint_rolls: u32,
}

pub(super) fn specialise(book: &mut Rulebook, fuel: usize) {
    note_what_is_common(book);
    let (scripts, mut skills) = (std::mem::take(&mut book.scripts), std::mem::take(&mut book.skills));
    let mut specialiser = Specialiser { folder: Folder::new(book, Fuel(fuel)), scripts, joint_rolls: 0 };
    let carried =
        book.statuses.iter().map(|status| &status.hooks).chain(book.fights.iter().map(|fight| &fight.hooks));
    let of_rules = book.listeners.iter().filter_map(|listeners| listeners.rules);
    for hook in carried.flatten().map(|&(_, script)| script).chain(of_rules) {
        if let Some(folded) = specialiser.script(hook, Knowledge::default()) {
            specialiser.scripts[hook] = folded;
        }
    }
    let mut specialised = Vec::new();
    if book.kinds.len() <= MAX_KINDS {
        specialised.extend(
            book.kinds.iter().map(|kind| specialiser.kind(book, kind, &mut skills[kind.skills.clone()])),
        );
    }
    (book.scripts, book.skills) = (specialiser.scripts, skills);
    book.kinds.iter_mut().zip(specialised).for_each(|(general, specialised)| *general = specialised);
    let of_skills = book.skills.iter().filter_map(|skill| skill.order.as_ref());
    let mut orders = book.kinds.iter().map(|kind| &kind.order).chain(of_skills);
    book.order_is_joint = book.order_rolls && orders.all(|order| order.shows_its_rolls());
    // These two take no move of their own, so a record cannot tell whether they fired.
    [Hook::OnTargeted, Hook::EachTurn].into_iter().for_each(|hook| silence_if_empty(book, hook));
}

fn note_what_is_common(book: &mut Rulebook) {
    fn same<T: PartialEq>(mut all: impl Iterator<Item = Option<T>>) -> Option<T> {
        let first = all.next()?;
        all.all(|other| other == first).then_some(first)?
    }
    let Rulebook { fields, values, kinds, abilities, .. } = book;
    for (index, field) in fields.iter_mut().enumerate() {
        field.common = same(kinds.iter().map(|kind| kind.fixed[index]));
    }
    for (index, value) in values.iter_mut().enumerate() {
        value.common =
            same(kinds.iter().map(|kind| kind.values.get(index).unwrap_or(&value.default).number()));
    }
    abilities.iter().flat_map(|ability| &ability.values.0).for_each(|(own, _)| values[*own].common = None);
}

/// Stops firing a hook for a script of the rules of which nothing is left.
fn silence_if_empty(book: &mut Rulebook, hook: Hook) {
    let of_fights = book.fights.iter().flat_map(|fight| &fight.hooks).any(|(moment, _)| moment.hook == hook);
    let listeners = &mut book.listeners[hook as usize];
    if listeners.rules.take_if(|script| book.scripts[*script].code.is_empty()).is_some() {
        listeners.is_general = of_fights || listeners.has_reactions;
        book.heard &= !(u16::from(!listeners.is_general && listeners.statuses.is_empty()) << hook as u16);
    }
}

fn facts(kind: &Kind) -> Option<KnownFighter<'_>> {
    Some(KnownFighter { values: &kind.values, fields: &kind.fixed, tags: kind.tags, rates: &kind.rates })
}

impl Specialiser<'_> {
    fn kind(&mut self, book: &Rulebook, general: &Kind, skills: &mut [Skill]) -> Kind {
        let (mut kind, alone) =
            (general.clone(), Knowledge { actor: facts(general), ..Knowledge::default() });
        let with = |skill: &Skill| Knowledge {
            ability: Some(&book.abilities[skill.ability].values),
            // A reaction has those of what it answers.
            tags: skill.trigger.is_none().then_some(skill.tags),
            ..alone
        };
        kind.speed.iter_mut().chain([&mut kind.order]).for_each(|code| self.formula(code, alone));
        let of_sets = kind.sets_of_tactics.iter_mut().flatten().flatten();
        for rule in kind.tactics.iter_mut().chain(&mut kind.reaction_tactics).chain(of_sets) {
            let known = rule.skill.map_or(alone, |skill| with(&skills[skill]));
            [&mut rule.when, &mut rule.pick, &mut rule.weight]
                .into_iter()
                .flatten()
                .for_each(|it| self.formula(it, known));
        }
        for skill in skills {
            let known = with(skill);
            let Skill { when, targets, hits, draw, priority, delay, order, cost, .. } = skill;
            let formulas = [when, targets, hits, draw, priority, delay, order].into_iter().flatten();
            formulas
                .chain(cost.iter_mut().map(|cost| &mut cost.amount))
                .for_each(|code| self.formula(code, known));
            // A script outlives what was known at its start if a fighter can change its kind.
            if !book.changes_kinds {
                skill.by_target =
                    book.kinds.iter().map(|target| self.against(skill, general, target, known)).collect();
            }
        }
        kind
    }

    fn against(&mut self, skill: &Skill, user: &Kind, target: &Kind, known: Knowledge<'_>) -> ScriptId {
        let is_possible = match skill.target {
            Target::User => target.form == user.form,
            aim if target.form.side == user.form.side => aim.reaches_allies(),
            aim => aim.reaches_foes(),
        };
        let known = Knowledge { target: facts(target), ..known };
        let Some(script) = is_possible.then(|| self.script(skill.each, known)).flatten() else {
            return skill.each;
        };
        self.scripts.push(script);
        self.scripts.len() - 1
    }

    fn script(&mut self, general: ScriptId, known: Knowledge<'_>) -> Option<Script> {
        let general = &self.scripts[general];
        let mut block = self.folder.script(&general.tree, known)?;
        // Bands that were made before the fuel ran out are as good as any.
        self.folder.band_block(&mut block);
        self.folder.split_into_cases(&mut block);
        join_block(&mut block, &mut self.joint_rolls);
        Some(Script::new(Arc::new(block), general.variables, general.steps))
    }

    fn formula(&mut self, code: &mut Arc<Expr>, known: Knowledge<'_>) {
        if let Some(mut folded) = self.folder.formula(code, known) {
            band(&mut folded, &mut self.folder.fuel);
            *code = Arc::new(folded);
        }
    }
}
