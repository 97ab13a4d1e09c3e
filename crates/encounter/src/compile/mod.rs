//! From a scenario to rules that can be played without a failure or a name.
//!
//! `draft` lowers every text, `check` follows values across texts, `usage` finds what can come into play, `kinds`
//! lays out the state, and `specialize` folds each ability for its users and targets.

mod bands;
mod check;
mod defaults;
mod draft;
mod fold;
mod joint;
mod kinds;
mod lower;
mod lower_script;
mod names;
mod source;
mod specialize;
#[cfg(test)]
mod tests;
mod texts;
mod usage;

pub(crate) use defaults::defaults_read;

use crate::code::{Overrides, Program};
use crate::front::Measures;
use crate::rules::{Ability, Field, Fight, Identity, Kind, MOST_ON_A_SIDE, Shared, Stamp, Status};
use crate::scenario::Stacking;
use crate::{Encounter, Scenario};
use check::{Checker, Context, Lacks};
use draft::Draft;
use rpg_core::front::printable;
use rpg_core::scenario::ScenarioError;
use std::collections::BTreeMap;
use std::sync::Arc;
use usage::Usage;

const MOST_STEPS: u64 = 1_000_000;
/// Play recurses this deep, which the smallest stacks can hold.
const MOST_DEPTH: usize = 512;
/// How many nodes specializing may visit: a few hundredths of a second.
const FUEL: usize = 1_000_000;

fn too_long() -> String {
    "may take over a million steps, with all names expanded and each `repeat` at its most".into()
}

fn too_deep() -> String {
    format!("is nested more than {MOST_DEPTH} deep, with all names expanded")
}

pub(crate) fn compile(scenario: &Scenario) -> Result<Encounter, ScenarioError> {
    let mut game = general(scenario)?;
    specialize::specialize(&mut game, FUEL);
    Ok(game)
}

/// The rules before they are specialized.
fn general(scenario: &Scenario) -> Result<Encounter, ScenarioError> {
    let draft = Draft::new(scenario)?;
    let mut checker = Checker::new(&draft);
    checker.check_all()?;
    let usage = Usage::new(&draft);
    let members = scenario.party.len();

    let values: Vec<_> = draft.values.iter().map(|value| Arc::clone(&value.code)).collect();
    let shared = shared(scenario, &usage);
    let (mut kinds, mut summons, mut kind_of, mut order_rolls) =
        (Vec::new(), BTreeMap::new(), BTreeMap::new(), false);
    for (index, fighter) in draft.fighters.iter().enumerate().filter(|(index, _)| usage.fighters[*index]) {
        order_rolls |=
            checker.reach(&draft.order, Lacks::Target, &mut Context::new(Some(&fighter.values), None))?.rolls;
        kind_of.insert(index, kinds.len());
        if usage.summoned[index] {
            summons.insert(index - members, kinds.len());
        }
        kinds.push(kinds::kind(&draft, &mut checker, index, &values, &shared)?);
    }
    let mut fields = kinds::fields(&draft, &usage, &kinds);
    let in_play: Vec<_> = (0..draft.statuses.len()).filter(|&status| usage.statuses[status]).collect();
    add_modifiers(&mut fields, &draft, &in_play);
    kinds.iter_mut().for_each(|kind| kinds::lay_out(kind, &draft, &usage, &fields));
    let first_status_cell = kinds.iter().map(|kind| kind.row.len()).max().unwrap_or(0);
    let stride = first_status_cell + in_play.len();
    kinds.iter_mut().for_each(|kind| kind.row.resize(stride, 0));

    let status =
        |index| status(&draft, index, in_play.binary_search(&index).ok().map(|at| first_status_cell + at));
    let fight = |index| fight(&draft, index, |enemy| kind_of[&(members + enemy)]);
    let fights: Vec<_> = (0..draft.fights.len()).map(fight).collect();
    let most_listed = fights.iter().map(|fight| fight.enemies.len()).max().unwrap_or(0);
    let mut game = Encounter {
        stamp: Stamp::new(),
        about: one_line(&scenario.about),
        max_rounds: scenario.rules.max_rounds,
        reorder: scenario.rules.reorder,
        order_rolls,
        order_is_joint: false,
        party: party(&kinds[..members]),
        most_fighters: members + if summons.is_empty() { most_listed } else { MOST_ON_A_SIDE },
        shared_cells: shared.iter().filter(|shared| shared.cell.is_some()).count(),
        first_status_cell,
        stride,
        reaches_fallen: usage.reaches_fallen,
        abilities: draft.abilities.iter().map(ability).collect(),
        statuses: (0..draft.statuses.len()).map(status).collect(),
        lines: draft.texts.lines.iter().cloned().collect(),
        measures: Measures::default(),
        statuses_in_play: in_play,
        fields,
        shared,
        values,
        kinds,
        summons,
        fights,
    };
    game.measures = Measures::new(&game);
    Ok(game)
}

fn one_line(text: &str) -> String {
    printable(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

fn overrides(values: &draft::Own<'_>) -> Overrides {
    Overrides(values.iter().map(|(value, formula)| (*value, Arc::clone(&formula.code))).collect())
}

fn hook(script: &texts::Script<'_>) -> Option<Program> {
    let block = &script.parts[0].code;
    (!block.is_empty()).then(|| Program { block: Arc::clone(block), variables: script.variables })
}

fn shared(scenario: &Scenario, usage: &Usage<'_, '_>) -> Vec<Shared> {
    let mut cells = 0..;
    let shared = scenario.shared.iter().zip(&usage.shared_written).map(|((name, &start), &is_written)| {
        Shared { name: name.clone(), start, cell: is_written.then(|| cells.next()).flatten() }
    });
    shared.collect()
}

fn add_modifiers(fields: &mut [Field], draft: &Draft<'_>, in_play: &[usize]) {
    for (place, &status) in in_play.iter().enumerate() {
        for &(stat, modifier) in &draft.statuses[status].modifiers {
            fields[stat].modifiers.push((place, modifier));
        }
    }
}

fn party(members: &[Kind]) -> Vec<Identity> {
    let identity = |(index, member): (usize, &Kind)| {
        let namesakes = |among: &[Kind]| among.iter().filter(|other| other.name == member.name).count();
        Identity::new(index, if namesakes(members) > 1 { namesakes(&members[..=index]) } else { 0 })
    };
    members.iter().enumerate().map(identity).collect()
}

fn ability(ability: &draft::Ability<'_>) -> Ability {
    let written = ability.written;
    Ability {
        name: written.name.to_string(),
        about: one_line(&written.about),
        condition: one_line(
            ability.when.as_ref().map(|when| when.source.text).filter(|text| !text.is_empty()).unwrap_or("0"),
        ),
        cost: ability.cost.iter().copied().filter(|(_, amount)| *amount > 0).collect(),
        uses: written.uses,
        cooldown: written.cooldown,
        values: overrides(&ability.values),
    }
}

fn status(draft: &Draft<'_>, index: usize, cell: Option<usize>) -> Status {
    let written = &draft.scenario.statuses[index];
    let [start_turn, each_turn, on_hurt] = draft.statuses[index].hooks.each_ref().map(hook);
    Status {
        name: written.name.to_string(),
        about: one_line(&written.about),
        cell,
        turns: written.turns,
        max_stacks: written.max_stacks.unwrap_or(1),
        ignores_repeats: written.stacking == Stacking::Ignore,
        skips_turn: written.skips_turn,
        start_turn,
        each_turn,
        on_hurt,
        written_hooks: [&written.start_turn, &written.each_turn, &written.on_hurt]
            .map(|hook| hook.trim().into()),
    }
}

fn fight(draft: &Draft<'_>, index: usize, kind_of: impl Fn(usize) -> usize) -> Fight {
    let fight = &draft.fights[index];
    let namesakes = |&(enemy, count): &(usize, u32)| {
        let kind = kind_of(enemy);
        (1..=count as usize).map(move |number| Identity::new(kind, if count > 1 { number } else { 0 }))
    };
    let name = fight.written.and_then(|written| written.name.as_ref());
    Fight {
        name: name.map_or_else(|| format!("Fight {}", index + 1), ToString::to_string),
        about: one_line(fight.written.map_or("", |written| &written.about)),
        enemies: fight.enemies.iter().flat_map(namesakes).collect(),
        before: hook(&fight.before),
    }
}
