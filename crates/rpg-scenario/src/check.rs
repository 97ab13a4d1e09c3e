//! Turns a tree into a checked game, or into an error that names the place, the key, the value and the rule.

use crate::error::{LoadError, Place, listed};
use crate::schema::Schema;
use crate::tree::{Node, Value};
use crate::typed::{self, KeyedError, TypeError};
use crate::{OWN_KEYS, address};
use rpg_core::Dice;
use rpg_core::front::shorten;
use rpg_core::scenario::{Key, Limit, Numbers, Scenario, ScenarioError, Segment, suggestion};
use serde::de::DeserializeOwned;

/// A game's own words may quote users' text.
const MAX_PROBLEM_CHARACTERS: usize = 400;

pub(crate) fn build<S: Scenario + DeserializeOwned>(root: &Node) -> Result<(S, S::Game), LoadError> {
    let scenario: S =
        typed::read(root).map_err(|error| explain_type_error(&Schema::of::<S>(), root, &error))?;
    let game = scenario.build().map_err(|error| explain_refusal(root, &error))?;
    Ok((scenario, game))
}

fn explain_refusal(root: &Node, error: &ScenarioError) -> LoadError {
    let Some((text, span)) = error.marked() else { return refuse(root, error.key(), error.problem()) };
    let (path, problem) = (error.key().segments(), shorten(error.problem(), MAX_PROBLEM_CHARACTERS));
    place_at_fault(root, path).error_in_text(format!("{}: {problem}", address::name(root, path)), text, span)
}

fn explain_type_error(schema: &Schema, root: &Node, KeyedError { key, error }: &KeyedError) -> LoadError {
    match error {
        TypeError::UnknownKey { key: field, known } => {
            place_at_fault(root, key.segments()).error(unknown_key(root, key, field, known))
        }
        TypeError::UnknownWord { word, known } => {
            refuse(root, key, &format!("{error}{}", suggestion(word, *known)))
        }
        // A type that describes itself, as a chance does with its two forms, says more than its limit would.
        TypeError::MissingKey | TypeError::Described(_) => refuse(root, key, &error.to_string()),
        TypeError::Expected(_) | TypeError::Refused(_) => {
            let limit = limit(schema, key);
            let wants_number =
                limit.is_some() || matches!(error, TypeError::Expected(shape) if shape.is_number());
            let is_quoted = root.get(key.segments()).is_some_and(|node| node.value.is_number_in_quotes());
            let range = root.get(key.segments()).and_then(|node| match &node.value {
                Value::Text(text) if wants_number => Dice::from_range(text),
                _ => None,
            });
            let advice = match range {
                Some(dice) => format!("; where dice are allowed, a range is written as dice, such as {dice}"),
                None if wants_number && is_quoted => ", without quotes".into(),
                None => String::new(),
            };
            let problem = limit.map_or_else(|| error.to_string(), |limit| format!("must be {limit}"));
            refuse(root, key, &(problem + &advice))
        }
    }
}

/// Words the fault of a key whose last part, `field`, is none of those `known` there.
pub(crate) fn unknown_key(root: &Node, key: &Key, field: &str, known: &[&str]) -> String {
    let name = address::name(root, key.segments());
    let own = if key.segments().len() == 1 { &OWN_KEYS[..] } else { &[] };
    let known = || known.iter().chain(own);
    let holders =
        root.fields().iter().filter(|table| table.node.field(field).is_some_and(|at| at.place.is_game()));
    let elsewhere: Vec<_> = holders.map(|table| format!("`{}.{field}`", table.name)).collect();
    let hint = match suggestion(field, known()) {
        _ if OWN_KEYS.contains(&field) => {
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
    let problem = shorten(problem, MAX_PROBLEM_CHARACTERS);
    place_at_fault(root, path).error(match root.get(path) {
        _ if path.is_empty() => problem,
        Some(node) => format!("{}: {problem}", node.value.shown_at(&name)),
        None => format!("{name}: {problem}"),
    })
}

/// The place that gave a value. A built-in value is wrong only because of another, so the nearest change is blamed.
fn place_at_fault<'a>(root: &'a Node, path: &[Segment]) -> &'a Place {
    let blame = |node: &'a Node| match &node.place {
        place if place.is_game() => {
            node.find_place(Place::is_command_line).or_else(|| node.find_place(|place| !place.is_game()))
        }
        place => Some(place),
    };
    (0..=path.len()).rev().filter_map(|depth| root.get(&path[..depth])).find_map(blame).unwrap_or(&root.place)
}

/// The limit that the built-in scenarios have for this key, in whichever entry of a list.
fn limit(schema: &Schema, key: &Key) -> Option<Limit> {
    let is_alike = |other: &Key| {
        let mut pairs = key.segments().iter().zip(other.segments());
        key.segments().len() == other.segments().len()
            && pairs.all(|pair| pair.0 == pair.1 || matches!(pair, (Segment::Entry(_), Segment::Entry(_))))
    };
    schema.built_in.iter().find_map(|scenario| {
        let mut found = None;
        let mut visit = |other, _, limit| found = found.or(is_alike(&other).then_some(limit));
        (schema.list_numbers)(&schema.tree(scenario).ok()?, &mut Numbers::new(&mut visit)).ok()?;
        found
    })
}
