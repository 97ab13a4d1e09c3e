//! The checked conversion of a scenario into rules.

use super::{Entry, LevelRow, Role, Scenario};
use crate::rules::{Campaign, Profile, turn_order};
use rpg_core::scenario::{Key, ScenarioError};
use rpg_core::{LevelError, LevelTable};

pub(super) fn check_lengths(scenario: &Scenario) -> Result<(), ScenarioError> {
    let lists = [
        ("party", scenario.party.len(), 1..=100, "1 to 100 members"),
        ("enemies", scenario.enemies.len(), 1..=100_000, "1 to 100,000 enemies"),
        ("levels", scenario.levels.len(), 0..=1_000, "at most 1,000 levels"),
    ];
    for (list, length, allowed, in_words) in lists {
        if !allowed.contains(&length) {
            return Err(ScenarioError::new(Key::new(list), format!("must have {in_words}, not {length}")));
        }
    }
    Ok(())
}

pub(super) fn campaign(scenario: &Scenario) -> Result<Campaign, ScenarioError> {
    let by_magic = |entry: &Entry| if entry.magic.is_zero() { Role::Fighter } else { Role::Healer };
    let party: Vec<Profile> = scenario.party.iter().map(|entry| profile(entry, by_magic(entry))).collect();
    let (first_turn, turn_after) = turn_order(&party);
    Ok(Campaign {
        rules: scenario.rules,
        luck: scenario.luck,
        levels: level_table(&scenario.levels)?,
        party,
        enemies: scenario.enemies.iter().map(|entry| profile(entry, Role::Fighter)).collect(),
        first_turn,
        turn_after,
    })
}

fn profile(entry: &Entry, usual_role: Role) -> Profile {
    Profile { name: entry.name.clone(), fighter: entry.fighter(), role: entry.role.unwrap_or(usual_role) }
}

fn level_table(rows: &[LevelRow]) -> Result<LevelTable, ScenarioError> {
    LevelTable::new(rows.iter().map(|row| row.to_level())).map_err(|error| {
        let field = if matches!(error, LevelError::XpNotRising { .. }) { "min_xp" } else { "level" };
        ScenarioError::new(Key::new("levels").entry(error.row()).field(field), error.to_string())
    })
}
