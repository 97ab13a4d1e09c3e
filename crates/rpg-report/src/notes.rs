//! The small print: how the chances of a report were found.

use crate::error::Error;
use crate::figures::{count, either_player, player, sample_sizes};
use crate::metric::Figures;
use rpg_core::front::{Metric, Unit};
use rpg_lab::{AnyGame, Evaluator, Odds, Policy, SolverLimit};

pub(crate) const CAP: &str = "A game that rules.max_rounds ends is a draw, and counts as not won.";

/// Lines that say which of these chances are exact, which are sampled and why, and who played for `asked`.
pub(crate) fn method(chances: &[Odds], metric: &Metric, asked: Policy, seed: u64) -> Vec<String> {
    let any = |holds: fn(&Odds) -> bool| chances.iter().any(holds);
    let exact = either_player(chances.iter().filter(|it| it.win.is_exact()).map(|it| it.policy));
    let unless = if any(|chance| !chance.win.is_exact()) { " unless marked" } else { "" };
    let mut notes = Vec::from_iter((!exact.is_empty()).then(|| format!("Exact{unless}, with {exact}.")));
    if any(|chance| chance.capped) {
        notes.push(CAP.into());
    }
    let sampled: Vec<_> = chances.iter().filter(|chance| chance.win.games() > Some(0)).collect();
    if !sampled.is_empty() {
        notes.extend(sample_notes(&sampled, metric, seed));
        let limit = chances.iter().find_map(|chance| chance.too_large);
        notes.extend(limit.map(|limit| format!("  {}", not_solved(limit))));
        let has_practised = sampled.iter().any(|chance| chance.policy.adapts());
        notes.extend((asked == Policy::Best).then(|| format!("  {}", lower_bound(has_practised))));
        let is_other = asked == Policy::Best && !metric.is_win();
        notes.extend(is_other.then(|| format!("  Its {} may be higher or lower.", metric.name)));
    }
    if any(|chance| chance.win.games() == Some(0)) {
        notes.push("? Unknown: no game finished. A higher --games allows more moves.".into());
    }
    if any(|chance| !chance.win.is_exact() && chance.win.games().is_none()) {
        notes.push("~ Solved only to within bounds, which --format json gives.".into());
    }
    notes
}

fn sample_notes(sampled: &[&Odds], metric: &Metric, seed: u64) -> Vec<String> {
    let players = either_player(sampled.iter().map(|chance| chance.policy));
    let sizes = sample_sizes(sampled.iter().map(|chance| chance.win)).unwrap_or_default();
    let margins = sampled
        .iter()
        .map(|Odds { metric: mean, .. }| (mean.high() - mean.value()).max(mean.value() - mean.low()));
    let margin = match (margins.fold(0.0, f64::max), metric.unit) {
        (margin, Unit::Number) => metric.plain((margin * 100.0).ceil() / 100.0),
        (margin, _) => format!("{:.1} points", (margin * 1000.0).ceil() / 10.0),
    };
    let mut notes = vec![
        format!("~ Sampled with {players}: {sizes} each, seed {seed}."),
        format!("  Within {margin}, 19 times in 20."),
    ];
    if sampled.iter().any(|chance| chance.cut_off) {
        notes.push("  Cut short to save time, without the unfinished game; --games asks for more.".into());
    }
    let drawn = sampled.iter().filter(|chance| chance.is_mostly_drawn()).count();
    if drawn > 0 {
        let place = if drawn < sampled.len() {
            format!(" in {}", count(drawn as u64, "sample"))
        } else {
            String::new()
        };
        notes.push(format!("  Most games were draws{place}, not losses."));
    }
    notes
}

/// Says why a figure is sampled.
pub(crate) fn not_solved(limit: SolverLimit) -> String {
    match limit {
        SolverLimit::States(_) | SolverLimit::Memory(_) | SolverLimit::Plays(_) => {
            "Not solved, as that takes more states than --max-states allows.".into()
        }
        _ => format!("Not solved, as {limit}."),
    }
}

/// Says what a stand-in's figure means for best play.
pub(crate) fn lower_bound(gains_by_effort: bool) -> &'static str {
    if gains_by_effort {
        "Best play wins at least as often; a higher --effort may come closer to it."
    } else {
        "Best play wins at least as often."
    }
}

/// If an exact chance is low, says whether draws are the cause.
pub(crate) fn draws(game: &AnyGame<'_>, chances: &[Odds]) -> Result<Option<String>, Error> {
    let is_low = chances.iter().any(|chance| chance.win.is_exact() && chance.win.value() < 0.5);
    let policy = if is_low { Evaluator::policy_that_mostly_draws(game)? } else { None };
    Ok(policy.map(|policy| {
        format!("Unchanged, and with {}, most games are draws and not losses.", player(policy))
    }))
}

/// Whether each chance is 0% or 100%.
pub(crate) fn are_certain(chances: &[Odds]) -> bool {
    chances.iter().all(|Odds { win, .. }| win.high() <= 0.0 || win.low() >= 1.0)
}
