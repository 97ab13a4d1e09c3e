//! The fields that recur in the JSON of reports. Each function here is for `#[serde(serialize_with)]`.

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

pub(crate) fn win<S: Serializer>(win: &Estimate, serializer: S) -> Result<S::Ok, S::Error> {
    estimate_fields("win", *win).serialize(serializer)
}

pub(crate) fn odds<S: Serializer>(odds: &Odds, serializer: S) -> Result<S::Ok, S::Error> {
    odds_fields(odds).serialize(serializer)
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
