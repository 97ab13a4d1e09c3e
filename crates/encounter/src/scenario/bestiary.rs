//! The enemies of a scenario as a catalogue to choose from.

use super::entries::Fight;
use super::file::Scenario;
use super::lineage::Roster;
use super::written::{Table, Written};
use rpg_core::scenario::Foe;

impl Scenario {
    /// Each enemy, with its tags as its kinds and its `cr` as its challenge.
    pub(crate) fn foes(&self) -> Vec<Foe> {
        let roster = Roster::new(self);
        let foe = |entry| {
            let tags = roster.with_ancestors(entry).filter_map(|it| self.fighter_key(it, "tags"));
            Foe {
                name: roster.get(entry).name.to_string(),
                kinds: tags.flat_map(Written::entries).filter_map(Written::text).map(String::from).collect(),
                challenge: roster.inherited(entry, "cr").and_then(Written::number),
            }
        };
        (self.party.len()..self.party.len() + self.enemies.len()).map(foe).collect()
    }

    /// The party against so many of one enemy, and nothing else.
    pub(crate) fn against_group(&self, name: &str, count: u32) -> Option<Self> {
        self.enemies.iter().find(|enemy| enemy.name.as_str() == name)?;
        let enemies = Written::Table(Box::new(Table::from([(name.into(), Written::Whole(count.into()))])));
        let mut alone =
            Self { fights: vec![Fight { enemies: Some(enemies), ..Fight::default() }], ..self.clone() };
        alone.trim();
        Some(alone)
    }

    /// Adds the enemies and the abilities of another scenario.
    pub fn add_bestiary(&mut self, other: Self) {
        self.enemies.extend(other.enemies);
        self.abilities.extend(other.abilities);
    }
}
