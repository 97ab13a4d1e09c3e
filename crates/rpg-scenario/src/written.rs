//! A scenario as TOML again.

use crate::FORMAT;
use crate::error::{LoadError, Place};
use serde::Serialize;

/// A whole scenario as a file that reads back to the same game.
///
/// # Errors
/// The scenario holds something that TOML cannot.
pub fn to_toml<S: Serialize>(scenario: &S) -> Result<String, LoadError> {
    let keys = toml::to_string(scenario).map_err(unwritable)?;
    let gap = if keys.starts_with('[') { "\n" } else { "" };
    Ok(format!("format = {FORMAT}\n{gap}{keys}"))
}

pub(crate) fn to_value<S: Serialize>(scenario: &S) -> Result<toml::Value, LoadError> {
    toml::Value::try_from(scenario).map_err(unwritable)
}

fn unwritable(cause: toml::ser::Error) -> LoadError {
    Place::game().error(format!("cannot write the scenario as TOML: {cause}"))
}

/// Like `==`, but `1` and `1.0` are the same number.
pub(crate) fn is_same(one: &toml::Value, other: &toml::Value) -> bool {
    use toml::Value::{Array, Float, Integer, Table};
    match (one, other) {
        (Integer(whole), Float(decimal)) | (Float(decimal), Integer(whole)) => *whole as f64 == *decimal,
        (Array(one), Array(other)) => {
            one.len() == other.len() && one.iter().zip(other).all(|(one, other)| is_same(one, other))
        }
        (Table(one), Table(other)) => {
            one.len() == other.len()
                && one.iter().all(|(key, one)| other.get(key).is_some_and(|other| is_same(one, other)))
        }
        _ => one == other,
    }
}

/// Whether any key of `given` has another value in `saved`. A key that `given` leaves open does not count.
pub fn differs<S: Serialize>(given: &S, saved: &S) -> bool {
    fn agrees(given: &toml::Value, saved: &toml::Value) -> bool {
        match given.as_table() {
            Some(table) => {
                table.iter().all(|(key, value)| saved.get(key).is_some_and(|saved| agrees(value, saved)))
            }
            None => is_same(given, saved),
        }
    }
    !matches!((to_value(given), to_value(saved)), (Ok(given), Ok(saved)) if agrees(&given, &saved))
}
