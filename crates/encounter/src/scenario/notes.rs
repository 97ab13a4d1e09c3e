//! Omissions that leave a scenario valid, but make its odds mislead.

use super::{Scenario, Written};
use crate::Side;
use crate::compile::defaults_read;
use rpg_core::Dice;

const MAX_NAMES_SHOWN: usize = 3;

pub(super) fn list(scenario: &Scenario) -> Vec<String> {
    let enemies: Vec<_> = scenario.cast().map(|(_, enemy)| enemy).collect();
    let mut notes = Vec::new();
    if enemies.is_empty() {
        notes.push("no fight has an enemy, so the party wins unopposed".into());
    }
    let of_fighters = scenario.party.iter().chain(enemies.iter().copied()).flat_map(|fighter| &fighter.own);
    let defaults = [&scenario.pools, &scenario.stats, &scenario.values].into_iter().flatten();
    let of_abilities = scenario.abilities.iter().flat_map(|ability| &ability.own);
    notes.extend(defaults.chain(of_fighters).chain(of_abilities).find_map(notation_note));
    let mut idle = scenario.party.iter().chain(enemies).filter(|fighter| fighter.abilities.is_none());
    if let Some(first) = idle.next() {
        let who = match idle.count() {
            0 => format!("{} lists no `abilities`, and never acts", first.name),
            more => format!("{} and {more} more list no `abilities`, and never act", first.name),
        };
        notes.push(format!(
            "{who}; if that is meant, write `abilities = []`, and for a spreadsheet's rows add --fill abilities=NAME"
        ));
    }
    notes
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
        Written::Other(_) => None,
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
