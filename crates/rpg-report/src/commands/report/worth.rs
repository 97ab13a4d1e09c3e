//! What is each ability worth? Its use, the chance without it, and the chance with no other.

use super::{basis, listed};
use crate::document::{Bar, Document};
use crate::figures::{Percent, Points, count, player};
use crate::json::{self, Fields};
use crate::measures::Pivot;
use rpg_core::front::{Tone, Topic};
use rpg_lab::{AbilityWorth, Comparison, Policy, Worth};

pub(super) fn variant_fields(variant: &Comparison) -> Fields {
    let mut fields = json::estimate_fields("difference", variant.difference);
    fields.insert("win".into(), variant.b.win.known().into());
    fields.insert("policy".into(), variant.b.policy.name().into());
    fields
}

pub(super) fn ability_fields(ability: &AbilityWorth) -> Fields {
    let mut fields = Fields::from_iter([("key".into(), ability.name.clone().into())]);
    fields.extend(variant_fields(&ability.without));
    fields.insert("never_worth_using".into(), ability.never_worth_using.into());
    fields.insert("no_use_found".into(), ability.no_use_found.into());
    fields.insert("wins_alone".into(), ability.wins_alone.into());
    fields
}

pub(super) fn findings(worth: &Worth) -> Vec<String> {
    let Some(none) = &worth.without_any else { return Vec::new() };
    if none.a.win.value() == 0.0 {
        return Vec::new();
    }
    if worth.needs_none() && worth.abilities.len() > 1 {
        return vec![format!(
            "No ability is needed: with none, {} wins about as often.",
            player(none.b.policy)
        )];
    }
    let named = |holds: fn(&AbilityWorth) -> bool| {
        let names = Vec::from_iter(worth.abilities.iter().filter(|it| holds(it)).map(|it| it.name.as_str()));
        (!names.is_empty()).then(|| listed(&names))
    };
    let findings = [
        most_missed(worth),
        named(|it| it.wins_alone).map(|names| format!("Enough alone, with no other ability: {names}.")),
        named(|it| it.never_worth_using)
            .map(|names| format!("Never worth using beside the other moves: {names}.")),
        named(|it| it.no_use_found)
            .map(|names| format!("Tried, but no use was found for {names}. Better play might find one.")),
    ];
    findings.into_iter().flatten().collect()
}

/// It tells nothing that the party needs its plain attacks, so those are passed over.
fn most_missed(worth: &Worth) -> Option<String> {
    let (place, ability) = worth.abilities.iter().enumerate().find(|(_, it)| !it.is_staple)?;
    let Comparison { a, difference: loss, .. } = ability.without;
    let rank = match place {
        0 => ", the ability that is missed most",
        _ => ", which is missed most beside the usual moves",
    };
    let with = if a.policy == Policy::Best { String::new() } else { format!(" with {}", player(a.policy)) };
    ability.is_missed.then(|| {
        format!("Without {}{rank}, the chance{with} falls by {}.", ability.name, loss.size_in_points())
    })
}

pub(super) fn write(worth: &Worth, document: &mut Document) {
    if let Some(count) = worth.too_many {
        document.section("What is each ability worth?");
        document.explain(format!(
            "The party has {count} abilities, and a report tries at most {}.",
            Worth::MAX_ABILITIES
        ));
    }
    let Some(usage) = worth.usage.as_ref().filter(|_| !worth.abilities.is_empty()) else { return };
    document.section("What is each ability worth?");
    let pivot = Pivot::new(&usage.measures, Topic::Ability);
    let mut table = pivot.empty_table("ability", &["without it", "interval"]);
    let variants = Vec::from_iter(worth.abilities.iter().map(|it| it.without));
    let bar = Bar::scale(variants.iter().map(|it| it.difference));
    for AbilityWorth { name, without: Comparison { difference, .. }, never_worth_using, .. } in
        &worth.abilities
    {
        let cells = [pivot.row(name), vec![difference.points(), difference.interval_in_points()]].concat();
        table.row_with_change(
            if *never_worth_using { Tone::Notice } else { Tone::Plain },
            cells,
            bar(*difference),
        );
    }
    let is_listed = |label: &str| worth.abilities.iter().any(|it| it.name == label);
    for label in pivot.labels.iter().filter(|label| !is_listed(label) && pivot.greatest(label) > 0.0) {
        table.row(Tone::Faint, pivot.row(label));
    }
    document.table(table.without_empty_columns());
    let none = worth.without_any.filter(|_| variants.len() > 1);
    document.explain(format!(
        "Means of {} with {}, and the points of chance lost without each ability. The chance is {} with all{}. {}",
        count(usage.games, "sampled game"),
        player(usage.policy),
        variants[0].a.win.marked(1),
        none.map(|it| format!(", and {} with none", it.b.win.marked(1))).unwrap_or_default(),
        basis(&variants)
    ));
    if variants.iter().any(|it| it.difference.low() > 0.0) {
        document.explain(
            "Best play never gains by losing an ability, so a gain shows that this player uses it badly.",
        );
    }
}
