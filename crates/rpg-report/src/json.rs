//! The fields that recur in the JSON of reports. Each function here is for `#[serde(serialize_with)]`.

use rpg_core::front::Metric;
use rpg_lab::{Estimate, Measured, Odds, Policy, Reading, SolverLimit};
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

pub(crate) type Fields = Map<String, Value>;

/// `NAME`, `NAME_low` and `NAME_high`, all null if there is no estimate.
pub(crate) fn interval_fields(name: &str, estimate: Option<Estimate>) -> Fields {
    let values =
        [estimate.and_then(Estimate::known), estimate.map(Estimate::low), estimate.map(Estimate::high)];
    ["", "_low", "_high"]
        .into_iter()
        .zip(values)
        .map(|(end, value)| (format!("{name}{end}"), value.into()))
        .collect()
}

/// Those, and `exact`.
pub(crate) fn estimate_fields(name: &str, estimate: Estimate) -> Fields {
    let mut fields = interval_fields(name, Some(estimate));
    fields.insert("exact".into(), estimate.is_exact().into());
    fields
}

/// A chance to win, with who played and in how many games.
pub(crate) fn odds_fields(odds: &Odds) -> Fields {
    let (mut fields, games) = (estimate_fields("win", odds.win), odds.win.games());
    let more = [
        ("policy", json!(odds.policy.name())),
        ("games", json!(games)),
        ("draws", json!(games.map(|_| odds.draws))),
        ("cut_off", json!(odds.cut_off)),
        ("too_large", json!(odds.too_large.map(limit_name))),
    ];
    fields.extend(more.map(|(name, value)| (name.into(), value)));
    fields
}

/// For each outcome's name, `value`, `low`, `high` and `exact`. One that has no mean gets nulls.
pub(crate) fn outcomes<'a>(means: impl IntoIterator<Item = (&'a str, Option<Estimate>)>) -> Value {
    let fields = |mean: Option<Estimate>| {
        let mean = mean.filter(|mean| mean.known().is_some());
        let [value, low, high] = [Estimate::value, Estimate::low, Estimate::high].map(|part| mean.map(part));
        json!({ "value": value, "low": low, "high": high, "exact": mean.is_some_and(Estimate::is_exact) })
    };
    means.into_iter().map(|(name, mean)| (name, fields(mean))).collect()
}

/// The same for all of a game's metrics.
pub(crate) fn all_outcomes(metrics: &[Metric], means: &[Estimate]) -> Value {
    outcomes(
        metrics.iter().enumerate().map(|(index, metric)| (metric.name.as_str(), means.get(index).copied())),
    )
}

/// The odds, and as `outcomes` the one that they are about.
pub(crate) fn odds_about(metric: &Metric, odds: &Odds) -> Fields {
    let mut fields = odds_fields(odds);
    fields.insert("outcomes".into(), outcomes([(metric.name.as_str(), Some(odds.metric))]));
    fields
}

pub(crate) fn name<S: Serializer>(metric: &Metric, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&metric.name)
}

pub(crate) fn win<S: Serializer>(win: &Estimate, serializer: S) -> Result<S::Ok, S::Error> {
    estimate_fields("win", *win).serialize(serializer)
}

pub(crate) fn policy<S: Serializer>(policy: &Policy, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(policy.name())
}

/// A limit's name in JSON, which stays while the words of its message may change.
pub(crate) fn limit_name(limit: SolverLimit) -> &'static str {
    match limit {
        SolverLimit::States(_) => "states",
        SolverLimit::Memory(_) => "memory",
        SolverLimit::Plays(_) => "moves",
        SolverLimit::Branches(_) => "branches",
        SolverLimit::Rolls(_) => "dice",
    }
}

pub(crate) fn measure(Measured { measure, reading }: &Measured) -> Value {
    let value = (*reading != Reading::NoMean).then(|| reading.value());
    let mut fields = json!({ "group": measure.group, "label": measure.label, "value": value });
    if let Reading::Share(share) = reading {
        fields["low"] = share.low().into();
        fields["high"] = share.high().into();
        fields["count"] = share.count().into();
        fields["total"] = share.games().into();
    }
    fields
}

/// A scenario's number. A whole one has no decimal point, so that `--set` takes it back.
pub(crate) fn number(value: f64) -> Value {
    if value.fract() == 0.0 { (value as i64).into() } else { value.into() }
}
