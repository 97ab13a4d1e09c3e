//! Omissions that leave a scenario valid, but make its odds mislead.

use super::defaults::defaults_read;
use crate::event::Side;
use crate::scenario::{Fight, Roster, Scenario, Written};
use rpg_core::Dice;
use rpg_core::scenario::nearest;

const MAX_NAMES_SHOWN: usize = 3;

pub(super) fn list(scenario: &Scenario) -> Vec<String> {
    let (roster, mut notes) = (Roster::new(scenario), Vec::new());
    let cast = scenario.cast(&roster);
    if cast.iter().all(|&entry| roster.is_member(entry)) {
        notes.push("no fight has an enemy, so the party wins unopposed".into());
    }
    let of_fighters = cast.iter().flat_map(|&entry| &roster.get(entry).own);
    let defaults = [&scenario.pools, &scenario.stats, &scenario.values].into_iter().flatten();
    let of_abilities = scenario.abilities.iter().flat_map(|ability| &ability.own);
    notes.extend(defaults.chain(of_fighters).chain(of_abilities).find_map(notation_note));
    let is_idle = |entry| {
        roster
            .with_ancestors(entry)
            .all(|it| it.abilities.is_none() && scenario.fighter_key(it, "grants").is_none())
    };
    let mut idle = cast.iter().copied().filter(|&entry| is_idle(entry));
    if let Some(first) = idle.next().map(|entry| roster.get(entry)) {
        let who = match idle.count() {
            0 => format!("{} lists no `abilities`, and never acts", first.name),
            more => format!("{} and {more} more list no `abilities`, and never act", first.name),
        };
        let or_class = if scenario.templates.is_empty() { "" } else { "a column `class` or " };
        notes.push(format!(
            "{who}; if that is meant, write `abilities = []`, and for a spreadsheet's rows add {or_class}--fill abilities=NAME"
        ));
    }
    // A patch with a misspelt name adds an entry that does nothing.
    let active =
        Vec::from_iter(cast.iter().filter(|&&it| !is_idle(it)).map(|&it| roster.get(it).name.as_str()));
    let unused = (0..roster.len())
        .filter(|it| !roster.is_template(*it) && cast.binary_search(it).is_err() && is_idle(*it));
    let stray = |name: &str| {
        Some(format!(
            "the enemy {name} does nothing and is in no fight; did you mean `{}`?",
            nearest(name, &active)?
        ))
    };
    notes.extend(unused.take(MAX_NAMES_SHOWN).filter_map(|entry| stray(roster.get(entry).name.as_str())));
    notes.extend(empty_fight_note(scenario));
    notes.extend(cast.iter().filter_map(|&entry| cost_note(scenario, &roster, entry)).take(MAX_NAMES_SHOWN));
    notes
}

fn empty_fight_note(scenario: &Scenario) -> Option<String> {
    let is_empty = |it: &Fight| {
        it.enemies.is_none() && it.one_of.is_empty() && it.hooks.is_empty() && it.about.is_empty()
    };
    let name = scenario.fights.last().filter(|it| is_empty(it))?.name.as_ref()?;
    let near =
        nearest(name.as_str(), scenario.fights.iter().filter(|it| !is_empty(it)).flat_map(|it| &it.name))?;
    Some(format!("the fight {name} has no enemies and does nothing; did you mean `{near}`?"))
}

/// Names an ability that costs more than its user's pool can ever hold.
fn cost_note(scenario: &Scenario, roster: &Roster<'_>, entry: usize) -> Option<String> {
    let listed = roster.with_ancestors(entry).find_map(|fighter| fighter.abilities.as_ref())?;
    let is_scaled =
        roster.with_ancestors(entry).any(|fighter| scenario.fighter_key(fighter, "scale").is_some());
    let priced = scenario
        .abilities
        .iter()
        .filter(|ability| !is_scaled && !ability.cost.is_empty() && listed.contains(&ability.name));
    priced.flat_map(|ability| ability.cost.iter().map(move |cost| (ability, cost))).find_map(|(ability, (pool, price))| {
        let (maximum, price) = (format!("max_{pool}"), price.number()?);
        let given = |name: &str| roster.inherited(entry, name).or(scenario.pools.get(name));
        let held = given(&maximum).or_else(|| given(pool))?.number().filter(|&held| held < price)?;
        let is_modified = scenario.statuses.iter().any(|status| status.modifiers.contains_key(&maximum));
        if is_modified || scenario.script_texts().any(|script| changes(script, &maximum)) {
            return None;
        }
        let which = if listed.len() == 1 { ", its only ability" } else { "" };
        let (user, name) = (&roster.get(entry).name, &ability.name);
        Some(format!("{user} can never pay for {name}{which}: it costs {price} {pool}, and {user} has at most {held}"))
    })
}

/// Whether a script may assign to a number of this name.
fn changes(script: &str, name: &str) -> bool {
    script
        .split(name)
        .skip(1)
        .any(|rest| ["=", "+=", "*=", "/="].iter().any(|sign| rest.trim_start().starts_with(sign)))
}

/// Lists the numbers that the fights read and a spreadsheet did not give.
pub(super) fn of_sheet(scenario: &Scenario, list: &str) -> Vec<String> {
    let side = if list == "party" { Side::Party } else { Side::Enemies };
    let readers = defaults_read(scenario, side);
    let mut groups: Vec<(&[&str], Vec<String>)> = Vec::new();
    for (name, default) in [&scenario.pools, &scenario.stats, &scenario.values].into_iter().flatten() {
        let (Some(fighters), Some(default)) = (readers.get(name), number_or_dice(default)) else { continue };
        let default = format!("{name} = {default}");
        match groups.iter_mut().find(|(others, _)| others == fighters) {
            Some((_, defaults)) => defaults.push(default),
            None => groups.push((fighters, vec![default])),
        }
    }
    let note = |(fighters, defaults): (&[&str], Vec<String>)| {
        let who = match fighters.split_at_checked(MAX_NAMES_SHOWN) {
            Some((shown, rest @ [_, ..])) => format!("{} and {} more", shown.join(", "), rest.len()),
            _ => fighters.join(", "),
        };
        format!("for {who}, the fights use the scenario's defaults: {}", defaults.join(", "))
    };
    groups.into_iter().map(note).collect()
}

/// A default that is a formula is one of the rules, which no sheet is expected to give.
fn number_or_dice(default: &Written) -> Option<String> {
    match default {
        Written::Switch(is_on) => Some(is_on.to_string()),
        Written::Whole(number) => Some(number.to_string()),
        Written::Decimal(number) => Some(number.to_string()),
        Written::Text(text) => text.parse::<Dice>().ok().map(|dice| dice.to_string()),
        Written::List(_) | Written::Table(_) => None,
    }
}

/// Rule books write a roll as `3-12`, and spreadsheets a number below 0 as `(2)`. Both are valid formulas.
fn notation_note((name, written): (&String, &Written)) -> Option<String> {
    let Written::Text(text) = written else { return None };
    if let Some(number) = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')?.parse::<f64>().ok())
    {
        return Some(format!("{name} = \"({number})\" is {number}; for a number below 0, write a minus"));
    }
    let (low, high) = text.split_once('-')?;
    let (low, high): (u32, u32) = (low.trim().parse().ok()?, high.trim().parse().ok()?);
    (low < high).then(|| {
        format!("{name} = \"{low}-{high}\" subtracts; for a roll, write dice or rand({low}, {high})")
    })
}
