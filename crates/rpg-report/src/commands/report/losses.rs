//! Where is it lost? The game's measures by fight, by fighter and by threat.

use crate::document::Document;
use crate::figures::{Percent, count, player};
use crate::measures::Pivot;
use rpg_core::front::{Per, Topic};
use rpg_lab::{Breakdown, Estimate, Measured, Reading};
use std::collections::HashMap;

/// Fewer cases than this make no finding.
const MIN_CASES: u64 = 20;

/// Each fight's share of the losses, or each threat's share of the falls.
fn shares(losses: &Breakdown, topic: Topic) -> impl Iterator<Item = (&str, Estimate)> {
    losses.measures.iter().filter_map(move |Measured { measure, reading }| match reading {
        Reading::Share(share)
            if measure.is_in(topic) && (topic == Topic::Threat || measure.per == Per::ShareOfLosses) =>
        {
            Some((measure.label.as_str(), *share))
        }
        _ => None,
    })
}

/// The largest of those shares, unless there is only one, which would tell nothing.
fn largest(losses: &Breakdown, topic: Topic) -> Option<(&str, String)> {
    let (label, share) = shares(losses, topic).max_by_key(|(_, share)| share.count())?;
    let words = if Some(share.count()) == share.games() { "all".into() } else { share.percent(0) };
    let rows = Pivot::new(&losses.measures, topic);
    // A fight that is over as it begins, such as a rest, is none to be lost.
    let is_rest = |it: &&Measured| {
        it.measure.column == Some((Topic::Fight, "rounds".into())) && it.reading.known() == Some(0.0)
    };
    let has_others = topic == Topic::Fight
        && rows.labels.len() > 1 + losses.measures.iter().filter(is_rest).count()
        || topic != Topic::Fight && rows.labels.iter().filter(|label| rows.greatest(label) > 0.0).count() > 1;
    (share.games() >= Some(MIN_CASES) && has_others).then_some((label, words))
}

pub(super) fn finding(losses: &Breakdown) -> Option<String> {
    let fight =
        largest(losses, Topic::Fight).map(|(label, share)| format!("{share} of the losses come at {label}"));
    let threat =
        largest(losses, Topic::Threat).map(|(label, share)| format!("{share} of the falls are to {label}"));
    let parts = Vec::from_iter(fight.into_iter().chain(threat)).join(", and ");
    (!parts.is_empty()).then(|| format!("With {}, {parts}.", player(losses.policy)))
}

pub(super) fn write(losses: &Breakdown, document: &mut Document) {
    let table = |(topic, title)| {
        let shares: HashMap<_, _> = shares(losses, topic).collect();
        let share = |label: &str| shares.get(label)?.known();
        Some(Pivot::new(&losses.measures, topic).table(title, share)).filter(|table| !table.rows.is_empty())
    };
    let topics = [(Topic::Fight, "where"), (Topic::Fighter, "who"), (Topic::Threat, "hurt by")];
    let tables: Vec<_> = topics.into_iter().filter_map(table).collect();
    if tables.is_empty() {
        return;
    }
    document.section("Where is it lost?");
    for table in tables {
        document.table(table);
        document.gap();
    }
    let (games, player) = (count(losses.games, "sampled game"), player(losses.policy));
    document.explain(format!(
        "Shares and means of {games} with {player}. A bar is the share of the losses, or of the falls."
    ));
}
