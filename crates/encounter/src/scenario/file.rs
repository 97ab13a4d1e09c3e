//! The top level of a scenario file.

use super::entries::{Ability, Fight, Fighter, Rules, Status, Tactic};
use super::written::{Owner, Setting, Table, Written};
use serde::{Deserialize, Serialize};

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
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scenario {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) about: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) victory: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) defeat: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) hidden: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) triggers: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) left_out: Vec<String>,
    /// `true`, or the texts of `left_out` that are accepted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) accept_left_out: Option<Written>,
    /// The fights are a collection to choose from, and no run.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) fights_apart: bool,
    pub(crate) rules: Rules,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) briefing: Option<rpg_core::scenario::Briefing>,
    #[serde(skip_serializing_if = "Table::is_empty")]
    pub(crate) pools: Table<Written>,
    #[serde(skip_serializing_if = "Table::is_empty")]
    pub(crate) stats: Table<Written>,
    #[serde(skip_serializing_if = "Table::is_empty")]
    pub(crate) slots: Table<Written>,
    /// What another tool calls the lists and their numbers.
    #[serde(skip_serializing_if = "Table::is_empty")]
    pub(crate) labels: Table<String>,
    /// The least and the most that a stat can read as.
    #[serde(skip_serializing_if = "Table::is_empty")]
    pub(crate) bounds: Table<Written>,
    #[serde(skip_serializing_if = "Table::is_empty")]
    pub(crate) shared: Table<i32>,
    #[serde(skip_serializing_if = "Table::is_empty")]
    pub(crate) values: Table<Written>,
    #[serde(skip_serializing_if = "Table::is_empty")]
    pub(crate) tables: Table<Written>,
    /// What to multiply each of the `tables` by.
    #[serde(skip_serializing_if = "Table::is_empty")]
    pub(crate) scale: Table<Written>,
    /// In groups, whose names are only for the reader.
    #[serde(skip_serializing_if = "Table::is_empty")]
    pub(crate) tags: Table<Vec<String>>,
    /// By the tag of the damage, and then by the tag of the fighter who takes it.
    #[serde(skip_serializing_if = "Table::is_empty")]
    pub(crate) rates: Table<Written>,
    #[serde(skip_serializing_if = "Table::is_empty")]
    pub(crate) scripts: Table<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) statuses: Vec<Status>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) abilities: Vec<Ability>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) templates: Vec<Fighter>,
    pub(crate) party: Vec<Fighter>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) enemies: Vec<Fighter>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) fights: Vec<Fight>,
    /// Other ways for the party to play: by the name of the set, and then by that of a member.
    #[serde(skip_serializing_if = "Table::is_empty")]
    pub(crate) tactics: Table<Table<Vec<Tactic>>>,
    /// Formulas that are worked out as the run ends.
    #[serde(skip_serializing_if = "Table::is_empty")]
    pub(crate) outcomes: Table<Written>,
}

impl Scenario {
    /// The fights that are played. Of fights that are apart, that is the first.
    pub(crate) fn run(&self) -> &[Fight] {
        if self.fights_apart { self.fights.get(..1).unwrap_or_default() } else { &self.fights }
    }

    /// An entry of `hidden` that ends in `*` stands for all names that start as it does.
    pub(crate) fn is_hidden(&self, name: &str) -> bool {
        self.hidden
            .iter()
            .any(|hidden| hidden.strip_suffix('*').map_or(hidden == name, |start| name.starts_with(start)))
    }

    /// Whether this is the name of a number that each fighter may give for itself.
    pub(crate) fn declares_number(&self, name: &str) -> bool {
        [&self.pools, &self.stats, &self.slots, &self.values].iter().any(|table| table.contains_key(name))
    }

    /// One of [`Fighter::OPEN_KEYS`], if the fighter gives it and the scenario has no other use for the word.
    pub(crate) fn fighter_key<'s>(&self, fighter: &'s Fighter, key: &str) -> Option<&'s Written> {
        fighter.own.get(key).filter(|_| !self.declares_number(key))
    }

    /// The same for [`Ability::OPEN_KEYS`].
    pub(crate) fn ability_key<'s>(
        &self,
        at: &Owner,
        ability: &'s Ability,
        key: &'s str,
    ) -> Option<Setting<'s>> {
        ability.own.get(key).filter(|_| !self.values.contains_key(key)).map(|value| at.setting(key, value))
    }

    /// The named scripts, those of abilities and those of hooks.
    pub(crate) fn script_texts(&self) -> impl Iterator<Item = &str> {
        let abilities = self.abilities.iter().flat_map(|ability| [&ability.first, &ability.each]);
        let hooks = self.hook_tables().flat_map(|hooks| hooks.values()).filter_map(Written::text);
        let lasts = self.abilities.iter().filter_map(|ability| ability.own.get("last")?.text());
        self.scripts.values().chain(abilities).map(String::as_str).chain(hooks).chain(lasts)
    }

    /// The hooks of the rules, the statuses and the fights.
    pub(super) fn hook_tables(&self) -> impl Iterator<Item = &Table<Written>> {
        let fights = self.run().iter().flat_map(Fight::with_alternatives).map(|fight| &fight.hooks);
        self.statuses.iter().map(|status| &status.hooks).chain(fights).chain([&self.rules.hooks])
    }
}
