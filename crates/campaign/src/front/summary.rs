//! Everyone's numbers, for machines to read.

use crate::{Campaign, State};
use rpg_core::{Amount, Fighter, Name, Stat};
use serde::Serialize;

/// How everyone stands at one moment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The party, then the enemies. A fallen enemy has 0 HP and its starting stats.
    pub fighters: Vec<Standing>,
}

/// One fighter of a [`Summary`]. Its stats leave out what statuses do to them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// Its name.
    pub name: Name,
    /// The HP it has left.
    pub hp: Amount,
    /// The XP it has earned.
    pub xp: u64,
    /// Its level.
    pub level: u32,
    /// Its attack.
    pub attack: Amount,
    /// Its defense.
    pub defense: Amount,
    /// Its magic.
    pub magic: Amount,
}

impl Standing {
    fn new(name: &Name, fighter: &Fighter) -> Self {
        Self {
            name: name.clone(),
            hp: fighter.hp().current(),
            xp: fighter.xp(),
            level: fighter.level(),
            attack: fighter.stat(Stat::Attack),
            defense: fighter.stat(Stat::Defense),
            magic: fighter.stat(Stat::Magic),
        }
    }
}

impl Campaign {
    /// How everyone stands in this state.
    pub fn summary(&self, state: &State) -> Summary {
        let party = self.party.iter().zip(&state.party);
        let party = party.map(|(profile, member)| Standing::new(&profile.name, &member.fighter));
        let enemies = self.enemies.iter().enumerate().map(|(index, enemy)| {
            if index > state.enemy_index {
                Standing::new(&enemy.name, &enemy.fighter)
            } else if index == state.enemy_index && state.enemy.stands() {
                Standing::new(&enemy.name, &state.enemy.fighter)
            } else {
                Standing { hp: Amount::ZERO, ..Standing::new(&enemy.name, &enemy.fighter) }
            }
        });
        Summary { fighters: party.chain(enemies).collect() }
    }
}
