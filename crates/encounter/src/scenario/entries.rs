//! The tables and list entries of a scenario file.

use super::written::{Table, Written};
use rpg_core::Name;
use serde::{Deserialize, Serialize};

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Rules {
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) turns: Turns,
    pub(crate) order: Written,
    pub(crate) reorder: Reorder,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) speed: Option<Written>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) gauge: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) may_pass: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) enemy_draw: Option<Written>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) weights_within: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) countdown: Option<Written>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) stat_rounding: Rounding,
    pub(crate) max_rounds: u32,
    #[serde(flatten)]
    pub(crate) hooks: Table<Written>,
}

impl Rules {
    pub(crate) const KEYS: &[&str] = &[
        "turns",
        "order",
        "reorder",
        "speed",
        "gauge",
        "may_pass",
        "enemy_draw",
        "weights_within",
        "countdown",
        "stat_rounding",
        "max_rounds",
    ];
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            turns: Turns::Order,
            order: Written::Whole(0),
            reorder: Reorder::Fight,
            speed: None,
            gauge: None,
            may_pass: None,
            enemy_draw: None,
            weights_within: None,
            countdown: None,
            stat_rounding: Rounding::Down,
            max_rounds: 1_000,
            hooks: Table::new(),
        }
    }
}

/// The kind of round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Turns {
    #[default]
    Order,
    Plan,
    Gauge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reorder {
    Fight,
    Round,
}

/// How a stat or a maximum becomes whole again after its modifiers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Rounding {
    #[default]
    Down,
    Nearest,
}

/// An entry of `party`, `enemies` or `templates`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fighter {
    pub(crate) name: Name,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) about: String,
    /// Its starts and values, and its [`OPEN_KEYS`](Self::OPEN_KEYS).
    #[serde(flatten)]
    pub(crate) own: Table<Written>,
    /// An empty list says that it is meant to do nothing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) abilities: Option<Vec<Name>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) statuses: Option<Vec<Name>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) tactics: Option<Vec<Tactic>>,
}

impl Fighter {
    /// No scenario may declare these as names.
    pub(crate) const RESERVED_KEYS: &[&str] = &["name", "about", "abilities", "statuses", "tactics"];
    /// Each is a key unless the scenario declares it as a number of its fighters.
    pub(crate) const OPEN_KEYS: &[&str] =
        &["from", "traits", "tags", "rates", "grants", "scale", "left_out", "id"];
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tactic {
    #[serde(rename = "use")]
    pub(crate) ability: Name,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) about: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) when: Option<Written>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) pick: Option<Written>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) weight: Option<Written>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ability {
    pub(crate) name: Name,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) about: String,
    pub(crate) target: Target,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) when: Option<Written>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) uses: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) cooldown: Option<u32>,
    /// Its values, and its [`OPEN_KEYS`](Self::OPEN_KEYS).
    #[serde(flatten)]
    pub(crate) own: Table<Written>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) first: String,
    #[serde(default, rename = "do", skip_serializing_if = "String::is_empty")]
    pub(crate) each: String,
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    pub(crate) cost: Table<Written>,
}

impl Ability {
    /// No scenario may declare these as names.
    pub(crate) const RESERVED_KEYS: &[&str] =
        &["name", "about", "target", "when", "cost", "uses", "cooldown", "first", "do"];
    /// Each is a key unless the scenario declares it as a value.
    pub(crate) const OPEN_KEYS: &[&str] = &[
        "targets",
        "draw",
        "repeats",
        "hits",
        "last",
        "id",
        "reaches_dying",
        "slot",
        "priority",
        "delay",
        "trigger",
        "watches",
        "tags",
        "scale",
        "left_out",
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Target {
    Foe,
    Ally,
    #[serde(rename = "self")]
    User,
    Fallen,
    Any,
    Foes,
    Allies,
    Everyone,
}

impl Target {
    /// Whether it is picked from several, by the user or by a draw.
    #[inline]
    pub(crate) fn is_picked(self) -> bool {
        matches!(self, Self::Foe | Self::Ally | Self::Fallen | Self::Any)
    }

    #[inline]
    pub(crate) fn reaches_foes(self) -> bool {
        matches!(self, Self::Foe | Self::Foes | Self::Any | Self::Everyone)
    }

    #[inline]
    pub(crate) fn reaches_allies(self) -> bool {
        !matches!(self, Self::Foe | Self::Foes)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Status {
    pub(crate) name: Name,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) about: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) turns: Option<Written>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) rounds: Option<Written>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) ends_at: Option<Written>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) keeps_time: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) id: Option<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) abilities: Vec<Name>,
    #[serde(default)]
    pub(crate) stacking: Stacking,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) min_stacks: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) max_stacks: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) skips_turn: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) dying: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) hidden: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) ends_with_source: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) sustained_by: Option<Name>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) tags: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) left_out: Vec<String>,
    #[serde(flatten)]
    pub(crate) hooks: Table<Written>,
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    pub(crate) modifiers: Table<Written>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) rates: Option<Written>,
}

impl Status {
    pub(crate) const KEYS: &[&str] = &[
        "name",
        "about",
        "turns",
        "rounds",
        "ends_at",
        "keeps_time",
        "id",
        "abilities",
        "stacking",
        "min_stacks",
        "max_stacks",
        "skips_turn",
        "dying",
        "hidden",
        "ends_with_source",
        "sustained_by",
        "tags",
        "modifiers",
        "rates",
        "left_out",
    ];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stacking {
    #[default]
    Refresh,
    Stack,
    Ignore,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Fight {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) name: Option<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) id: Option<u32>,
    /// It is no part of the game's course, and is fought only when it is asked for.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) spare: bool,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) about: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) victory: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) defeat: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) repeat: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) weight: Option<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) left_out: Vec<String>,
    #[serde(flatten)]
    pub(crate) hooks: Table<Written>,
    /// A table of counts, or a list.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) enemies: Option<Written>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) one_of: Vec<Self>,
}

impl Fight {
    pub(crate) const KEYS: &[&str] = &[
        "name", "about", "victory", "defeat", "repeat", "weight", "enemies", "one_of", "left_out", "id",
        "spare",
    ];

    /// This fight, and those that it is drawn from.
    pub(crate) fn with_alternatives(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.one_of)
    }
}
