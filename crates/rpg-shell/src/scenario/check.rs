//! Turns a tree into a checked game, or into an error that names the place, the key, the value and the rule.

use super::error::{LoadError, Place, listed, shorten, suggestion};
use super::tree::Node;
use super::typed::{self, Fault, Misfit};
use super::{OWN_KEYS, address, built_in};
use rpg_core::scenario::{Key, Limit, Numbers, Scenario, Segment};
use serde::de::DeserializeOwned;

/// A game's own words may quote users' text.
const MOST_PROBLEM_CHARACTERS: usize = 400;

pub(super) fn build<S: Scenario + DeserializeOwned>(root: &Node) -> Result<(S, S::Game), LoadError> {
    let scenario: S = typed::read(root).map_err(|fault| explain::<S>(root, &fault))?;
    let game = scenario.build().map_err(|error| refuse(root, error.key(), error.problem()))?;
    Ok((scenario, game))
}

fn explain<S: Scenario + DeserializeOwned>(root: &Node, Fault { key, misfit }: &Fault) -> LoadError {
    match misfit {
        Misfit::UnknownKey { .. } => culprit(root, key.segments()).error(unknown_key(root, key, misfit)),
        Misfit::UnknownWord { word, known } => {
            refuse(root, key, &format!("{misfit}{}", suggestion(word, *known)))
        }
        // A type that shows examples says more than its limit would.
        Misfit::Expected(allowed) if allowed.contains("such as") => refuse(root, key, &misfit.to_string()),
        Misfit::MissingKey(_) => refuse(root, key, &misfit.to_string()),
        Misfit::Expected(_) | Misfit::Refused(_) => {
            let problem =
                limit::<S>(key).map_or_else(|| misfit.to_string(), |limit| format!("must be {limit}"));
            let is_quoted = root.get(key.segments()).is_some_and(|node| node.value.is_number_in_quotes());
            let advice = if is_quoted && problem.contains("number") { ", without quotes" } else { "" };
            refuse(root, key, &(problem + advice))
        }
    }
}

pub(super) fn unknown_key(root: &Node, key: &Key, misfit: &Misfit) -> String {
    let name = address::name(root, key.segments());
    let Misfit::UnknownKey { key: field, known } = misfit else { return format!("{name}: {misfit}") };
    let own = if key.segments().len() == 1 { &OWN_KEYS[..] } else { &[] };
    let known = || known.iter().chain(own);
    let holders =
        root.fields().iter().filter(|table| table.node.field(field).is_some_and(|at| at.place.is_game()));
    let elsewhere: Vec<_> = holders.map(|table| format!("`{}.{field}`", table.name)).collect();
    let hint = match suggestion(field, known()) {
        _ if OWN_KEYS.contains(&field.as_str()) => {
            format!("; `{field}` belongs at the top, above every [table]")
        }
        near if near.is_empty() && !elsewhere.is_empty() => {
            format!("; did you mean {}?", elsewhere.join(" or "))
        }
        near => near,
    };
    format!("unknown key `{name}`; the keys here are {}{hint}", listed(known()))
}

fn refuse(root: &Node, key: &Key, problem: &str) -> LoadError {
    let path = key.segments();
    let name = address::name(root, path);
    let problem = shorten(problem, MOST_PROBLEM_CHARACTERS);
    culprit(root, path).error(match root.get(path) {
        _ if path.is_empty() => problem,
        Some(node) => format!("{}: {problem}", node.value.shown_at(&name)),
        None => format!("{name}: {problem}"),
    })
}

/// The place that gave a value. A built-in value is wrong only because of another, so the nearest change is blamed.
fn culprit<'a>(root: &'a Node, path: &[Segment]) -> &'a Place {
    let blame = |node: &'a Node| match &node.place {
        place if place.is_game() => {
            node.find_place(Place::is_command_line).or_else(|| node.find_place(|place| !place.is_game()))
        }
        place => Some(place),
    };
    (0..=path.len()).rev().filter_map(|depth| root.get(&path[..depth])).find_map(blame).unwrap_or(&root.place)
}

/// The limit that the built-in scenarios have for this key, in whichever entry of a list.
fn limit<S: Scenario + DeserializeOwned>(key: &Key) -> Option<Limit> {
    let is_alike = |other: &Key| {
        let mut pairs = key.segments().iter().zip(other.segments());
        key.segments().len() == other.segments().len()
            && pairs.all(|pair| pair.0 == pair.1 || matches!(pair, (Segment::Entry(_), Segment::Entry(_))))
    };
    S::BUILT_IN.iter().find_map(|scenario| {
        let scenario: S = typed::read(&built_in::<S>(scenario).ok()?).ok()?;
        let mut found = None;
        scenario.numbers(&mut Numbers::new(&mut |other, _, limit| {
            found = found.or(is_alike(&other).then_some(limit));
        }));
        found
    })
}
