//! Which numbers matter? What a tenth down and a tenth up does to each.

use super::basis;
use crate::document::{Bar, Column, Document, Table};
use crate::editor::ChosenNumbers;
use crate::figures::{Percent, Points, grouped, player};
use crate::json::{self, Fields, number};
use rpg_core::front::Tone;
use rpg_lab::{Comparison, Estimate, Nudge, NumberEffect, Sensitivity};

/// How many numbers of each kind the text shows.
const SHOWN: usize = 6;

/// The JSON: an entry for each way that a number moves.
pub(super) fn entries(sensitivity: &Sensitivity, numbers: &ChosenNumbers) -> Vec<Fields> {
    let entry = |index: usize, Nudge { to, comparison, .. }: &Nudge| {
        let change = [
            ("key", numbers.name(index).into()),
            ("from", number(numbers.list[index].value)),
            ("to", number(*to)),
        ];
        let mut fields = Fields::from_iter(change.map(|(name, value)| (name.into(), value)));
        fields.extend(json::estimate_fields("difference", comparison.difference));
        fields.insert("policy".into(), comparison.b.policy.name().into());
        fields
    };
    sensitivity
        .numbers
        .iter()
        .flat_map(|effect| effect.nudges.iter().map(|it| entry(effect.number, it)))
        .collect()
}

/// The leaders among the numbers that moved by a tenth, or else among the small ones whose one step is more than a
/// tenth.
fn shown(sensitivity: &Sensitivity, coarse: bool) -> impl Iterator<Item = &NumberEffect> {
    let matters = |effect: &NumberEffect| {
        effect.nudges.iter().any(|it| it.comparison.difference != Estimate::exactly(0.0))
    };
    sensitivity.numbers.iter().filter(move |effect| effect.is_coarse == coarse && matters(effect)).take(SHOWN)
}

pub(super) fn finding(sensitivity: &Sensitivity, numbers: &ChosenNumbers) -> Option<String> {
    let top =
        |coarse| shown(sensitivity, coarse).next().and_then(|effect| Some((effect, effect.clear_nudge()?)));
    let Some((effect, nudge)) = top(false).or(top(true)) else {
        let player = player(sensitivity.numbers.first()?.nudges[0].comparison.b.policy);
        return Some(format!("With {player}, no small change to a number clearly moves the chance."));
    };
    let Comparison { a, b, difference, .. } = nudge.comparison;
    let (key, from, to) =
        (numbers.name(effect.number), number(numbers.list[effect.number].value), number(nudge.to));
    let (size, way) = (difference.size_in_points(), if difference.value() < 0.0 { "falls" } else { "rises" });
    let step = if effect.is_coarse { "one step" } else { "a tenth" };
    let player = if a.policy == b.policy { format!(" with {}", player(b.policy)) } else { String::new() };
    let mut rivals = shown(sensitivity, effect.is_coarse).skip(1).flat_map(|it| &it.nudges);
    let rank = if rivals.any(|it| nudge.is_rivalled_by(it)) {
        "is among those that matter most"
    } else {
        "matters most"
    };
    Some(format!(
        "Of the numbers that were moved by {step}, {key} {rank}: at {to} in place of {from}, the chance{player} {way} by {size}."
    ))
}

pub(super) fn write(sensitivity: &Sensitivity, numbers: &ChosenNumbers, document: &mut Document) {
    let effects = Vec::from_iter(shown(sensitivity, false).chain(shown(sensitivity, true)));
    if effects.is_empty() && sensitivity.too_many.is_none() {
        return;
    }
    document.section("Which numbers matter?");
    if let Some(count) = sensitivity.too_many {
        let (count, max) = (grouped(count as u64), Sensitivity::MAX_NUMBERS);
        return document
            .explain(format!("There are {count}, and a report tries at most {max}; name the keys to try."));
    }
    let mut table =
        Table::new([Column::Label(32), Column::Right, Column::Right, Column::Right, Column::Right])
            .with_header(["key", "from", "to", "points", "interval"]);
    table.bar_width = 10;
    let comparisons = Vec::from_iter(effects.iter().flat_map(|it| &it.nudges).map(|it| it.comparison));
    let bar = Bar::scale(comparisons.iter().map(|it| it.difference));
    for group in effects.chunk_by(|a, b| a.is_coarse == b.is_coarse) {
        table.row(
            Tone::Heading,
            [if group[0].is_coarse { "Small, so moved by one step" } else { "Moved by a tenth" }],
        );
        for effect in group {
            let mut first_cells =
                [numbers.name(effect.number), number(numbers.list[effect.number].value).to_string()];
            for Nudge { to, comparison: Comparison { difference, .. }, .. } in &effect.nudges {
                let [key, from] = std::mem::take(&mut first_cells);
                let cells = vec![
                    key,
                    from,
                    number(*to).to_string(),
                    difference.points(),
                    difference.interval_in_points(),
                ];
                table.row_with_change(
                    if difference.holds(0.0) { Tone::Faint } else { Tone::Plain },
                    cells,
                    bar(*difference),
                );
            }
        }
    }
    document.table(table.without_empty_columns());
    let (some, all) = (effects.len(), sensitivity.numbers.len());
    let rest = if some < all {
        format!(" These are {some} of {all}; --format json has all.")
    } else {
        String::new()
    };
    let usual = comparisons[0].a.win.marked(1);
    document.explain(format!("Each number alone, from a chance of {usual}.{rest} {}", basis(&comparisons)));
}
