//! What a scenario wants said first about its fights, and the enemies that it offers.

use alloc::{string::String, vec::Vec};

/// A short report for someone who runs the enemies, and so takes the party's tactics as given.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
pub struct Briefing {
    /// The outcomes that it opens with, each a chance or a share.
    pub headlines: Vec<Headline>,
    /// The usual rule of thumb, to stand beside them.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub rating: Option<Rating>,
    /// What else might be assumed.
    pub assumptions: Vec<Assumption>,
}

/// An outcome in plain words.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct Headline {
    /// The outcome's name.
    pub outcome: String,
    /// Such as "Someone dies".
    pub words: String,
}

/// An outcome that is a grade, which each fight gets on its own.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct Rating {
    /// The outcome's name.
    pub outcome: String,
    /// Such as "By the XP budget".
    pub words: String,
    /// One for each grade, from 1.
    pub labels: Vec<String>,
}

/// Another value for one number.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct Assumption {
    /// Such as "areas catch one more".
    pub words: String,
    /// As `--set` takes it.
    pub key: String,
    /// Its other value.
    pub value: f64,
}

/// One kind of enemy in a scenario's bestiary.
#[derive(Clone, Debug, PartialEq)]
pub struct Foe {
    /// Its name.
    pub name: String,
    /// Such as "undead".
    pub kinds: Vec<String>,
    /// Its challenge rating, if the scenario has those.
    pub challenge: Option<f64>,
}
