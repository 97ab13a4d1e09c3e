//! Edits to tactics, in words and as TOML.

use crate::json::{self, Fields};
use rpg_core::front::{Rule, listed};
use rpg_lab::{PlacedRule, TacticsEdit};

/// Such as "use Mend when the target has at most 10 hp, on the one with the least hp".
fn rule(Rule { ability, when, pick }: &Rule) -> String {
    let pick = pick.as_ref().map(|pick| format!(", on {}", pick.words)).unwrap_or_default();
    format!("use {ability}{}{pick}", conditions(" when ", when))
}

fn conditions(lead: &str, phrases: &[std::sync::Arc<rpg_core::front::Phrase>]) -> String {
    let words = Vec::from_iter(phrases.iter().map(|phrase| phrase.words.as_str()));
    if words.is_empty() { String::new() } else { format!("{lead}{}", listed(&words, "and", usize::MAX)) }
}

fn place(rule: &PlacedRule) -> String {
    if rule.place == 0 { "first of all".into() } else { format!("as rule {}", rule.place + 1) }
}

/// What to do, as a sentence without its full stop.
pub(crate) fn sentence(edit: &TacticsEdit) -> String {
    let advice = match (&edit.old, &edit.new) {
        (Some(old), None) => format!("drop the rule to {}", rule(&old.rule)),
        (Some(old), Some(new)) if !edit.is_placed => rewritten(&old.rule, &new.rule),
        (Some(old), Some(new)) if old.rule == new.rule => {
            format!("{}, and no longer as rule {}, {}", place(new), old.place + 1, rule(&new.rule))
        }
        (Some(old), Some(new)) => {
            format!("{}, and in place of rule {}, {}", place(new), old.place + 1, rule(&new.rule))
        }
        (None, Some(new)) => format!("{}, {}", place(new), rule(&new.rule)),
        (None, None) => String::new(),
    };
    format!("{}: {advice}", edit.member)
}

/// Says only what differs.
fn rewritten(old: &Rule, new: &Rule) -> String {
    let when = match new.when.strip_prefix(&old.when[..]) {
        Some(added) => conditions(" only when ", added),
        None if new.when.is_empty() => conditions(" whether or not ", &old.when),
        None => conditions(" when ", &new.when) + &conditions(", in place of when ", &old.when),
    };
    let pick = new.pick.as_ref().filter(|_| new.pick != old.pick).map(|pick| format!(" on {}", pick.words));
    let comma = if when.is_empty() || pick.is_none() { "" } else { "," };
    format!("use {}{}{comma}{when}", new.ability, pick.unwrap_or_default())
}

/// A rule as an entry of `tactics`.
pub(crate) fn toml(rule: &Rule) -> String {
    let pick = rule.pick.as_ref().map(|pick| pick.formula.clone());
    let keys = [("use", Some(rule.ability.to_string())), ("when", rule.when_formula()), ("pick", pick)];
    let keys =
        keys.into_iter().filter_map(|(key, text)| Some(format!("{key} = {}", toml::Value::String(text?))));
    format!("{{ {} }}", Vec::from_iter(keys).join(", "))
}

pub(crate) fn fields(edit: &TacticsEdit) -> Fields {
    let mut fields = Fields::from_iter([
        ("who".into(), edit.member.clone().into()),
        ("text".into(), (sentence(edit) + ".").into()),
    ]);
    for (name, side) in [("old", &edit.old), ("new", &edit.new)] {
        fields.insert(name.into(), side.as_ref().map(|it| toml(&it.rule)).into());
        fields.insert(format!("{name}_place"), side.as_ref().map(|it| it.place + 1).into());
    }
    fields.extend(json::interval_fields("difference", Some(edit.difference)));
    fields
}
