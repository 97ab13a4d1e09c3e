//! Reads JSON as leniently as the engine does: what is missing or of another type counts as nothing.

use serde_json::Value;

/// No number of a scenario is larger.
pub(super) const BILLION: f64 = 1e9;

#[derive(Clone, Copy, Debug)]
pub(super) struct Json<'a>(pub(super) &'a Value);

impl<'a> Json<'a> {
    pub(super) fn get(self, key: &str) -> Self {
        Self(&self.0[key])
    }

    pub(super) fn at(self, index: usize) -> Self {
        Self(&self.0[index])
    }

    pub(super) fn items(self) -> impl Iterator<Item = Self> {
        self.0.as_array().into_iter().flatten().map(Self)
    }

    pub(super) fn text(self) -> &'a str {
        self.0.as_str().unwrap_or_default()
    }

    pub(super) fn number_or(self, default: f64) -> f64 {
        let number = self.0.as_f64().or_else(|| self.text().trim().parse().ok());
        number.filter(|number| number.is_finite()).map_or(default, |number| number.clamp(-BILLION, BILLION))
    }

    pub(super) fn number(self) -> f64 {
        self.number_or(0.0)
    }

    pub(super) fn whole(self) -> i64 {
        self.number() as i64
    }

    /// An id, a code or a count. One below 0 is 0.
    pub(super) fn id(self) -> usize {
        self.number() as usize
    }

    pub(super) fn is_on(self) -> bool {
        self.0.as_bool().unwrap_or_else(|| self.number() != 0.0)
    }
}
