//! A designer's rules, as a file holds them.

mod cast;
mod entries;
mod notes;
mod numbers;
mod sheets;

pub(crate) use entries::{Ability, Fight, Fighter, Reorder, Rules, Stacking, Status, Table, Target, Written};
pub use sheets::SHEETS;

use crate::Encounter;
use crate::rules::MOST_ON_A_SIDE;
use rpg_core::scenario::{self, BuiltIn, Checked, Key, Numbers, ScenarioError};
use serde::{Deserialize, Serialize};

const ADVENTURE: BuiltIn = BuiltIn::new(
    "lighthouse",
    "Three keepers climb a drowned lighthouse: five fights on one flask of oil",
    include_str!("../../scenarios/lighthouse.toml"),
);
const D20: BuiltIn = BuiltIn::new(
    "d20",
    "Rules to start from: initiative, attack rolls against armor, saves and spell slots",
    include_str!("../../scenarios/d20.toml"),
);
const JRPG: BuiltIn = BuiltIn::new(
    "jrpg",
    "Rules to start from: damage formulas, agility, mana and ailments",
    include_str!("../../scenarios/jrpg.toml"),
);
const GAMEBOOK: BuiltIn = BuiltIn::new(
    "gamebook",
    "Rules to start from: opposed rolls of two dice, and a store of luck",
    include_str!("../../scenarios/gamebook.toml"),
);

/// The unchecked rules and fighters of a run. Deserialize one, or take a [built-in](Self::built_in) one.
///
/// ```
/// use rpg_core::scenario::Scenario as _;
///
/// let scenario: encounter::Scenario = toml::from_str(r#"party = [{ name = "Ada", hp = "2d6 +" }]"#)?;
/// assert_eq!(scenario.build().unwrap_err().key().to_string(), "party.#1.hp");
/// assert!(encounter::Scenario::built_in("d20").is_some_and(|d20| d20.build().is_ok()));
/// # Ok::<(), toml::de::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) about: String,
    #[serde(default)]
    pub(crate) rules: Rules,
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    pub(crate) pools: Table<Written>,
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    pub(crate) stats: Table<Written>,
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    pub(crate) shared: Table<i32>,
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    pub(crate) values: Table<Written>,
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    pub(crate) scripts: Table<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) statuses: Vec<Status>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) abilities: Vec<Ability>,
    #[serde(default)]
    pub(crate) party: Vec<Fighter>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) enemies: Vec<Fighter>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) fights: Vec<Fight>,
}

impl Scenario {
    /// The built-in scenario of this name: `lighthouse`, `d20`, `jrpg` or `gamebook`.
    #[inline] // So that the TOML reader is compiled only for the programs that call it.
    pub fn built_in(name: &str) -> Option<Self> {
        let found = <Self as scenario::Scenario>::BUILT_IN.iter().find(|built_in| built_in.name == name)?;
        toml::from_str(found.toml).ok()
    }

    fn check_lengths(&self) -> Result<(), ScenarioError> {
        if self.party.is_empty() {
            return Err(ScenarioError::new("party", "needs a member: add a [[party]] with a name and hp"));
        }
        let lists = [
            ("party", self.party.len(), MOST_ON_A_SIDE),
            ("enemies", self.enemies.len(), 100_000),
            ("fights", self.fights.len(), 1_000),
            ("abilities", self.abilities.len(), 10_000),
            ("statuses", self.statuses.len(), 1_000),
        ];
        match lists.into_iter().find(|(_, length, most)| length > most) {
            Some((list, length, most)) => {
                Err(ScenarioError::new(list, format!("has {length} entries, and the limit is {most}")))
            }
            None => Ok(()),
        }
    }
}

impl scenario::Scenario for Scenario {
    type Game = Encounter;

    const BUILT_IN: &'static [BuiltIn] = &[ADVENTURE, D20, JRPG, GAMEBOOK];
    const INHERITS_DEFAULT: bool = false;

    fn numbers(&self, numbers: &mut Numbers<'_>) {
        numbers::list(self, numbers);
    }

    fn entries_in_play(&self) -> Option<(&'static str, Vec<usize>)> {
        let places: Vec<_> = self.cast().map(|(place, _)| place).collect();
        (places.len() < self.enemies.len()).then_some(("enemies", places))
    }

    fn notes(&self, _: &dyn Fn(&Key) -> bool) -> Vec<String> {
        notes::list(self)
    }

    fn sheet_notes(&self, list: &str) -> Vec<String> {
        notes::of_sheet(self, list)
    }

    fn make_game(&self, _: Checked<Self>) -> Result<Encounter, ScenarioError> {
        self.check_lengths()?;
        crate::compile::compile(self)
    }
}
