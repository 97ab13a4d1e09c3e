//! A battle's numbers, as a file holds them.

mod ability;
mod notes;
mod options;
mod roster;
mod sheets;
mod status;

pub use ability::{Ability, Target};
pub use options::{Formula, LevelUps, Rules, XpOn, XpTo};
pub use roster::{Entry, LevelRow, Role};
pub use sheets::SHEETS;
pub use status::{Stacking, Status};

use rpg_core::Luck;
use rpg_core::scenario::{BuiltIn, Key, Limit, Numbers, ScenarioError};
use serde::{Deserialize, Serialize};

pub(crate) const MAX_ABILITIES_EACH: usize = 20;
pub(crate) const MAX_LEVELS: usize = 1_000;

pub(crate) const BUILT_IN: &[BuiltIn] = &[STANDARD, CLASSIC, EXPEDITION];

const STANDARD: BuiltIn = BuiltIn::new(
    "standard",
    "Three heroes against eight enemies",
    include_str!("../../scenarios/standard.toml"),
);
const CLASSIC: BuiltIn = BuiltIn::new(
    "classic",
    "The same battle under three harsher rules, which the party loses",
    include_str!("../../scenarios/classic.toml"),
);

const EXPEDITION: BuiltIn = BuiltIn::new(
    "expedition",
    "Abilities, statuses and luck: a battle in which choices matter",
    include_str!("../../scenarios/expedition.toml"),
);

/// The unchecked settings of a battle. The default is the built-in `standard`.
///
/// ```
/// use campaign::Scenario;
/// use rpg_core::{Amount, scenario::Scenario as _};
///
/// let mut scenario = Scenario::built_in("classic").unwrap();
/// scenario.party[0].hp = Amount::ZERO;
/// assert_eq!(scenario.build().unwrap_err().key().to_string(), "party.#1.hp");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Scenario {
    /// The rules that can be switched.
    pub rules: Rules,
    /// Misses and critical hits.
    pub luck: Luck,
    /// The party, of 1 to 100 members.
    pub party: Vec<Entry>,
    /// 1 to 100,000 enemies, in the order they come.
    pub enemies: Vec<Entry>,
    /// The level table, of at most 1,000 rows.
    pub levels: Vec<LevelRow>,
    /// At most 1,000 abilities, for members and enemies to name.
    #[serde(default)]
    pub abilities: Vec<Ability>,
    /// At most 100 statuses, for abilities to name.
    #[serde(default)]
    pub statuses: Vec<Status>,
}

impl Scenario {
    /// The built-in scenario of this name: `standard`, `classic` or `expedition`.
    #[inline]
    pub fn built_in(name: &str) -> Option<Self> {
        BUILT_IN.iter().find(|built_in| built_in.name == name).map(Self::read)
    }

    #[inline] // So that the TOML reader is compiled only for the programs that call it.
    fn read(built_in: &BuiltIn) -> Self {
        toml::from_str(built_in.toml).expect("the tests read every built-in scenario")
    }
}

impl Default for Scenario {
    #[inline]
    fn default() -> Self {
        Self::read(&STANDARD)
    }
}

impl Scenario {
    pub(crate) fn list_numbers(&self, numbers: &mut Numbers<'_>) {
        numbers.add(Key::new("rules").field("max_rounds"), self.rules.max_rounds, Limit::ROUNDS);
        self.luck.numbers(numbers);
        for (list, entries) in [("party", &self.party), ("enemies", &self.enemies)] {
            keyed(list, entries).for_each(|(at, entry)| entry.numbers(&at, numbers));
        }
        // Rows past the limit are refused as too many, not for their level.
        keyed("levels", &self.levels).take(MAX_LEVELS).for_each(|(at, row)| row.numbers(&at, numbers));
        keyed("abilities", &self.abilities).for_each(|(at, ability)| ability.numbers(&at, numbers));
        keyed("statuses", &self.statuses).for_each(|(at, status)| status.numbers(&at, numbers));
    }
}

/// Each entry of a list with its key.
pub(crate) fn keyed<'a, T>(list: &'static str, entries: &'a [T]) -> impl Iterator<Item = (Key, &'a T)> {
    entries.iter().enumerate().map(move |(index, entry)| (Key::new(list).entry(index), entry))
}

/// Reports the first row that holds, of rows of a condition, a field and its problem.
fn first_fault(at: &Key, faults: &[(bool, &'static str, &str)]) -> Result<(), ScenarioError> {
    let found = faults.iter().find(|(holds, ..)| *holds);
    found.map_or(Ok(()), |&(_, field, problem)| Err(ScenarioError::new(at.clone().field(field), problem)))
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
