//! Paths to the values of a scenario.

use alloc::{borrow::Cow, vec::Vec};
use core::fmt;

/// The path to one value of a scenario. It prints as `party.#1.hp`, counting entries from 1.
///
/// ```
/// use rpg_core::scenario::{Key, ScenarioError, Segment};
///
/// let error = ScenarioError::new(Key::new("party").entry(0).field("hp"), "must be above 0");
/// assert_eq!(error.to_string(), "party.#1.hp: must be above 0");
/// assert_eq!((&error.key().segments()[1], error.problem()), (&Segment::Entry(0), "must be above 0"));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Key(Vec<Segment>);

/// One step of a [`Key`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Segment {
    /// A field of a table.
    Field(Cow<'static, str>),
    /// An entry of a list, counted from 0.
    Entry(usize),
}

impl Key {
    /// A field at the top of the scenario.
    pub fn new(field: impl Into<Cow<'static, str>>) -> Self {
        Self::default().field(field)
    }

    /// A field of the table at this key.
    #[must_use]
    pub fn field(mut self, field: impl Into<Cow<'static, str>>) -> Self {
        self.0.push(Segment::Field(field.into()));
        self
    }

    /// An entry of the list at this key, counted from 0.
    #[must_use]
    pub fn entry(mut self, index: usize) -> Self {
        self.0.push(Segment::Entry(index));
        self
    }

    /// The steps from the top down.
    pub fn segments(&self) -> &[Segment] {
        &self.0
    }
}

/// A field at the top of the scenario. Dots in it are part of its name: use [`Key::field`] to go deeper.
impl From<&'static str> for Key {
    fn from(field: &'static str) -> Self {
        Self::new(field)
    }
}

impl FromIterator<Segment> for Key {
    fn from_iter<I: IntoIterator<Item = Segment>>(segments: I) -> Self {
        Self(segments.into_iter().collect())
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (depth, segment) in self.0.iter().enumerate() {
            let dot = if depth == 0 { "" } else { "." };
            match segment {
                Segment::Field(field) => write!(f, "{dot}{field}")?,
                Segment::Entry(index) => write!(f, "{dot}#{}", index.saturating_add(1))?,
            }
        }
        Ok(())
    }
}
