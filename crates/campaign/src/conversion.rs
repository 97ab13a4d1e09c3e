//! The checked conversion of a scenario into rules.

use crate::rules::{Campaign, Profile, Skill, turn_order};
use crate::scenario::{BUILT_IN, MAX_ABILITIES_EACH, MAX_LEVELS, keyed};
use crate::{Ability, Entry, Formula, LevelRow, Role, Scenario};
use rpg_core::scenario::{self, BuiltIn, Checked, Key, Numbers, ScenarioError};
use rpg_core::{Dice, LevelError, LevelTable, Name};
use std::collections::BTreeMap;

const MAX_NAMES_IN_A_MESSAGE: usize = 20;

impl scenario::Scenario for Scenario {
    type Game = Campaign;

    const BUILT_IN: &'static [BuiltIn] = BUILT_IN;

    fn make_game(&self, _: Checked<Self>) -> Result<Campaign, ScenarioError> {
        check_lengths(self)?;
        self.luck.check()?;
        campaign(self)
    }

    fn numbers(&self, numbers: &mut Numbers<'_>) {
        self.list_numbers(numbers);
    }

    #[inline]
    fn notes(&self, is_built_in: &dyn Fn(&Key) -> bool) -> Vec<String> {
        self.surprises(is_built_in)
    }
}

fn check_lengths(scenario: &Scenario) -> Result<(), ScenarioError> {
    let lists = [
        ("party", scenario.party.len(), 1..=100, "1 to 100 members"),
        ("enemies", scenario.enemies.len(), 1..=100_000, "1 to 100,000 enemies"),
        ("levels", scenario.levels.len(), 0..=MAX_LEVELS, "at most 1,000 levels"),
        ("abilities", scenario.abilities.len(), 0..=1_000, "at most 1,000 abilities"),
        ("statuses", scenario.statuses.len(), 0..=100, "at most 100 statuses"),
    ];
    for (list, length, allowed, in_words) in lists {
        if !allowed.contains(&length) {
            return Err(ScenarioError::new(Key::new(list), format!("must have {in_words}, not {length}")));
        }
    }
    Ok(())
}

fn campaign(scenario: &Scenario) -> Result<Campaign, ScenarioError> {
    let status_names: Vec<Name> = scenario.statuses.iter().map(|status| status.name.clone()).collect();
    let known_statuses = Known::unique("status", "statuses", &status_names)?;
    let statuses = each("statuses", &scenario.statuses, |at, status| status.to_rule(at))?;
    let skills = each("abilities", &scenario.abilities, |at, ability| skill(at, ability, &known_statuses))?;

    let damage_types = scenario.abilities.iter().filter_map(|ability| ability.damage_type.as_ref());
    let names = RosterNames {
        abilities: Known::unique("ability", "abilities", scenario.abilities.iter().map(|it| &it.name))?,
        damage_types: Known { kind: "damage type", indices: damage_types.zip(0..).collect() },
    };
    let party = each("party", &scenario.party, |at, member| {
        names.profile(at, member, if member.magic.is_zero() { Role::Fighter } else { Role::Healer })
    })?;
    let enemies = each("enemies", &scenario.enemies, |at, enemy| names.profile(at, enemy, Role::Fighter))?;
    let (first_turn, turn_after) = turn_order(&party);
    Ok(Campaign {
        rules: scenario.rules,
        luck: scenario.luck,
        levels: level_table(&scenario.levels)?,
        party,
        enemies,
        first_turn,
        turn_after,
        has_extras: !skills.is_empty()
            || !statuses.is_empty()
            || scenario.rules.strike_fallen
            || scenario.rules.formula != Formula::Subtract,
        skills,
        denied: Vec::new(),
        statuses,
        status_names,
    })
}

fn each<T, U>(
    list: &'static str,
    entries: &[T],
    convert: impl Fn(&Key, &T) -> Result<U, ScenarioError>,
) -> Result<Vec<U>, ScenarioError> {
    keyed(list, entries).map(|(at, entry)| convert(&at, entry)).collect()
}

fn skill(at: &Key, ability: &Ability, statuses: &Known<'_>) -> Result<Skill, ScenarioError> {
    ability.check(at)?;
    let status = ability.status.as_ref().map(|name| statuses.find(name, || at.clone().field("status")));
    let usual_roll = ability.dice.as_ref().map_or(0.0, Dice::mean).round() as i64;
    Ok(Skill { ability: ability.clone(), status: status.transpose()?, usual_roll })
}

fn level_table(rows: &[LevelRow]) -> Result<LevelTable, ScenarioError> {
    LevelTable::new(rows.iter().map(|row| row.to_level())).map_err(|error| {
        let field = if matches!(error, LevelError::XpNotRising { .. }) { "min_xp" } else { "level" };
        ScenarioError::new(Key::new("levels").entry(error.row()).field(field), error.to_string())
    })
}

/// What a member or an enemy can refer to.
struct RosterNames<'a> {
    abilities: Known<'a>,
    damage_types: Known<'a>,
}

impl RosterNames<'_> {
    fn profile(&self, at: &Key, entry: &Entry, usual_role: Role) -> Result<Profile, ScenarioError> {
        let list = || at.clone().field("abilities");
        if entry.abilities.len() > MAX_ABILITIES_EACH {
            return Err(ScenarioError::new(
                list(),
                format!("must have at most {MAX_ABILITIES_EACH} abilities"),
            ));
        }
        let mut abilities = Vec::with_capacity(entry.abilities.len());
        for name in &entry.abilities {
            let ability = self.abilities.find(name, list)? as u16;
            if abilities.contains(&ability) {
                return Err(ScenarioError::new(list(), format!("lists \"{name}\" twice")));
            }
            abilities.push(ability);
        }
        for name in entry.resistances.keys() {
            self.damage_types.find(name, || at.clone().field("resistances").field(name.to_string()))?;
        }
        Ok(Profile {
            name: entry.name.clone(),
            fighter: entry.fighter(),
            role: entry.role.unwrap_or(usual_role),
            abilities,
            resistances: entry.resistances.clone().into_iter().collect(),
        })
    }
}

/// The names of one kind of thing, each with its index.
struct Known<'a> {
    kind: &'static str,
    indices: BTreeMap<&'a Name, usize>,
}

impl<'a> Known<'a> {
    fn unique(
        kind: &'static str,
        list: &'static str,
        names: impl IntoIterator<Item = &'a Name>,
    ) -> Result<Self, ScenarioError> {
        let mut indices = BTreeMap::new();
        for (index, name) in names.into_iter().enumerate() {
            if indices.insert(name, index).is_some() {
                let key = Key::new(list).entry(index).field("name");
                return Err(ScenarioError::new(key, format!("must differ from every other {kind}'s name")));
            }
        }
        Ok(Self { kind, indices })
    }

    fn find(&self, name: &Name, key: impl FnOnce() -> Key) -> Result<usize, ScenarioError> {
        self.indices.get(name).copied().ok_or_else(|| {
            let shown: Vec<&str> =
                self.indices.keys().take(MAX_NAMES_IN_A_MESSAGE).map(|name| name.as_str()).collect();
            let known = match self.indices.len() - shown.len() {
                _ if shown.is_empty() => "none".into(),
                0 => shown.join(", "),
                more => format!("{} and {more} more", shown.join(", ")),
            };
            ScenarioError::new(
                key(),
                format!("there is no {} \"{name}\"; the scenario has {known}", self.kind),
            )
        })
    }
}
