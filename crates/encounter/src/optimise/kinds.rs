//! The fighters that can come into play, and the row of cells that holds each in a state.

use super::bands::band_rounded;
use super::fold::{Folder, Fuel, Knowledge, KnownFighter};
use super::usage::Usage;
use crate::arithmetic::{Unary, bounded, whole};
use crate::check::program::{self, Formula, Own, Program};
use crate::code::{Expr, FieldSort, HP, Overrides};
use crate::rulebook::{Field, Form, IDENTITY, Kind, Rulebook, Start, Tactic, WrittenTactic};
use rpg_core::front::printable;
use std::sync::Arc;

/// A start that takes more work than this to fold is worked out in play.
const FUEL_FOR_A_START: usize = 100_000;

pub(super) fn one_line(text: &str) -> String {
    printable(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

pub(super) fn overrides(values: &Own<'_>) -> Overrides {
    Overrides(values.0.iter().map(|(value, formula)| (*value, Arc::clone(&formula.code))).collect())
}

pub(super) fn code_of(formula: &Option<Formula<'_>>) -> Option<Arc<Expr>> {
    formula.as_ref().map(|formula| Arc::clone(&formula.code))
}

/// Makes a kind with its starts folded, but no cells or skills yet.
pub(super) fn kind(program: &Program<'_>, form: Form, book: &Rulebook) -> Kind {
    let (fighter, roster) = (&program.fighters[form.entry], &program.names.roster);
    let is_for_reaction = |rule: &&program::Tactic<'_>| {
        rule.skill.is_some_and(|skill| program.abilities[fighter.abilities[skill]].trigger.is_some())
    };
    let mut kind = Kind {
        name: roster.get(form.entry).name.to_string(),
        about: one_line(fighter.about),
        form,
        place_in_list: roster.place_in_list(form.entry),
        values: overrides(&fighter.values),
        tags: fighter.tags,
        rates: fighter.rates.clone(),
        starts: vec![None; program.names.fields.len()],
        rolled: Vec::new(),
        row: Vec::new(),
        forgotten: Vec::new(),
        fixed: Vec::new(),
        order: Arc::clone(&program.order.code),
        speed: code_of(&program.speed),
        skills: 0..0,
        always_acts: false,
        wait_cells: Vec::new(),
        statuses: fighter.statuses.clone(),
        traits: fighter.traits.clone(),
        tactics: fighter.tactics.iter().filter(|rule| !is_for_reaction(rule)).map(tactic).collect(),
        reaction_tactics: fighter.tactics.iter().filter(is_for_reaction).map(tactic).collect(),
        written_tactics: fighter
            .tactics
            .iter()
            .filter(|rule| roster.is_member(form.entry) && !is_for_reaction(rule))
            .map(written)
            .collect(),
        sets_of_tactics: fighter
            .sets_of_tactics
            .iter()
            .map(|set| Some(set.as_ref()?.iter().map(tactic).collect()))
            .collect(),
        ancestors: roster.with_ancestors(form.entry).skip(1).map(|it| it.name.to_string()).collect(),
    };
    program.names.gauge.into_iter().for_each(|gauge| kind.starts[gauge..].fill(Some(0)));
    fold_starts(&mut kind, program, fighter, book);
    kind
}

fn tactic(rule: &program::Tactic<'_>) -> Tactic {
    let (pick, sign) = match rule.pick.as_ref().map(|pick| &*pick.code) {
        Some(Expr::Unary(Unary::Negate, lowest)) => (Some(Arc::new(Expr::clone(lowest))), -1.0),
        _ => (code_of(&rule.pick), 1.0),
    };
    Tactic {
        skill: rule.skill,
        when: code_of(&rule.when),
        pick,
        sign,
        weight: code_of(&rule.weight),
        faces: Vec::new(),
    }
}

fn written(rule: &program::Tactic<'_>) -> WrittenTactic {
    let text = |formula: &Formula<'_>| {
        formula.code.number().map_or_else(|| formula.text().into(), |it| it.to_string())
    };
    let reads_the_ability = |expr: &Expr| matches!(expr, Expr::Value(None, _) | Expr::Function(_));
    WrittenTactic {
        when: rule.when.as_ref().map(text),
        pick: rule.pick.as_ref().map(text),
        is_pick_general: rule.pick.as_ref().is_some_and(|pick| pick.code.count(&reads_the_ability) == 0),
    }
}

fn fold_starts(kind: &mut Kind, program: &Program<'_>, fighter: &program::Fighter<'_>, book: &Rulebook) {
    for &field in &fighter.start_order {
        let Some(written) = program.start(fighter, field) else { continue };
        let sort = program.names.fields[field].sort;
        let partner = match sort {
            FieldSort::Pool | FieldSort::Slot => Some(field + 1),
            FieldSort::Maximum => Some(field - 1),
            FieldSort::Stat => None,
        };
        let also_sets = partner.filter(|&partner| program.start(fighter, partner).is_none());
        let is_capped = sort.has_maximum() && also_sets.is_none();

        let mut folder = Folder::new(book, Fuel(FUEL_FOR_A_START));
        let actor =
            KnownFighter { values: &kind.values, fields: &kind.starts, tags: kind.tags, rates: &kind.rates };
        let folded = folder.formula(&written.code, Knowledge { actor: Some(actor), ..Knowledge::default() });
        let cap = if is_capped { kind.starts[field + 1] } else { Some(i32::MAX) };
        let formula = match (folded, cap) {
            (Some(Expr::Number(number)), Some(cap)) => {
                let start = bounded(whole(number), sort.least_start(field)).min(cap);
                also_sets.into_iter().chain([field]).for_each(|field| kind.starts[field] = Some(start));
                continue;
            }
            (Some(mut folded), _) => {
                band_rounded(&mut folded, &mut folder.fuel);
                Arc::new(folded)
            }
            (None, _) => Arc::clone(&written.code),
        };
        kind.rolled.push(Start { field, formula, also_sets, is_capped });
    }
}

/// Gives a cell to each field that can change or whose rolled start matters, in the order of the fields.
pub(super) fn fields(program: &Program<'_>, usage: &Usage<'_, '_>, kinds: &[Kind]) -> Vec<Field> {
    let mut next_cell = IDENTITY + 1..;
    let is_listed = |field: usize| program.scenario.is_hidden(&program.names.fields[field].name);
    let fields = program.names.fields.iter().enumerate().map(|(field, declared)| {
        let needs_cell = |kind: &Kind| {
            let access = usage.fields[kind.form.side as usize][field];
            access.written || (kind.starts[field].is_none() && (access.read || access.read_on_entering))
        };
        let is_of_the_gauge = program.names.gauge.is_some_and(|gauge| field >= gauge);
        Field {
            name: declared.name.clone(),
            label: declared.name.replace('_', " "),
            sort: declared.sort,
            cell: if field == HP {
                Some(0)
            } else {
                kinds.iter().any(needs_cell).then(|| next_cell.next()).flatten()
            },
            is_written: [0, 1].map(|side| usage.fields[side][field].written),
            is_hidden: is_of_the_gauge
                || is_listed(field)
                || (declared.sort == FieldSort::Maximum && is_listed(field - 1)),
            modifiers: Vec::new(),
            common: None,
            bounds: program.bounds.iter().find(|(bounded, _)| *bounded == field).map(|(_, it)| it.clone()),
        }
    });
    fields.collect()
}

/// Fills in a kind's row as far as its fields.
pub(super) fn lay_out(kind: &mut Kind, usage: &Usage<'_, '_>, fields: &[Field]) {
    let access = &usage.fields[kind.form.side as usize];
    kind.row = vec![0; IDENTITY + fields.iter().filter(|field| field.cell.is_some()).count()];
    for (index, field) in fields.iter().enumerate() {
        match (field.cell, kind.starts[index]) {
            (Some(cell), Some(start)) => kind.row[cell] = start,
            (Some(cell), None) if !access[index].read && !access[index].written => kind.forgotten.push(cell),
            _ => {}
        }
    }
    // A start that nothing reads is not rolled.
    let matters =
        |field: usize| access[field].read || access[field].written || access[field].read_on_entering;
    kind.rolled.retain(|start| matters(start.field) || start.also_sets.is_some_and(matters));
    kind.fixed =
        kind.starts.iter().zip(access).map(|(start, access)| start.filter(|_| !access.written)).collect();
    for (fixed, field) in kind.fixed.iter_mut().zip(fields) {
        fixed.take_if(|start| field.bounds.as_ref().is_some_and(|bounds| !bounds.contains(&(*start).into())));
    }
}
