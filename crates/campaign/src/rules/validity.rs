//! Whether a state from elsewhere belongs to these rules.

use super::Profile;
use crate::state::{Combatant, Turn};
use crate::{Campaign, State};
use rpg_core::{Stat, StatKey};

impl Campaign {
    pub(super) fn fits(&self, state: &State) -> bool {
        let Some(enemy) = self.enemies.get(state.enemy_index) else { return false };
        state.party.len() == self.party.len()
            && self.turn_fits(state)
            && self.could_become(enemy, &state.enemy)
            && self.party.iter().zip(&state.party).all(|(profile, member)| self.could_become(profile, member))
    }

    fn turn_fits(&self, state: &State) -> bool {
        let sides_stand = (state.standing_members().next().is_some(), state.enemy.stands());
        match state.turn {
            Turn::Member(member) => sides_stand == (true, true) && member < self.party.len(),
            Turn::Enemy => sides_stand == (true, true),
            Turn::Won => sides_stand == (true, false) && state.enemy_index + 1 == self.enemies.len(),
            Turn::Lost => sides_stand == (false, true),
        }
    }

    /// Stats change by levels alone, so replaying the levels must give them.
    fn could_become(&self, profile: &Profile, combatant: &Combatant) -> bool {
        let (mut grown, now) = (profile.fighter, &combatant.fighter);
        grown.set_xp(now.xp());
        while grown.level() < now.level() && grown.level_up(&self.levels).is_some() {}
        grown.level() == now.level()
            && grown.hp().max() == now.hp().max()
            && Stat::ALL.iter().all(|&stat| grown.stat(stat) == now.stat(stat))
            && now.xp_reward() == if combatant.stands() { grown.xp_reward() } else { 0 }
    }
}
