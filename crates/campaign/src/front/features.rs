//! A battle as numbers, for the player that learns. It is the same recipe for every scenario.

use crate::combatant::Combatant;
use crate::{Campaign, State, Who};
use rpg_core::front::Features;

/// In a longer line of enemies, neighbours share a slot.
const MAX_ENEMY_SLOTS: usize = 32;

impl Campaign {
    /// The enemies beaten, plus the share of HP that the current one has lost, as a share of all.
    pub(super) fn share_beaten(&self, state: &State) -> f64 {
        (state.enemy_index as f64 + 1.0 - hp_share(&state.enemy)) / self.enemies.len() as f64
    }

    pub(super) fn describe_battle(&self, state: &State, features: &mut Features) {
        let slots = self.enemies.len().min(MAX_ENEMY_SLOTS);
        features.one_of(state.enemy_index * slots / self.enemies.len(), slots);
        for who in (0..state.party.len()).map(Who::Party).chain([state.foe()]) {
            features.flag(state.actor() == Some(who));
            self.describe_fighter(state.get(who), features);
            self.describe_abilities(state, who, features);
        }
    }

    fn describe_fighter(&self, combatant: &Combatant, features: &mut Features) {
        let fighter = &combatant.fighter;
        features.gauge(hp_share(combatant));
        features.flag(!combatant.stands());
        features.flag(fighter.shield_left() > 0);
        features.ratio(fighter.shield_left().saturating_sub(1), fighter.shield_left());
        features.flag(fighter.pending_charge().is_some());
        features.ratio(fighter.level() - 1, fighter.level() + 1);
        let statuses = combatant.statuses.active().iter().map(|active| {
            let rule = &self.statuses[active.status];
            let time = f64::from(active.rounds_left) / f64::from(rule.rounds);
            (active.status, [1.0, time, 1.0 - 1.0 / f64::from(active.stacks)])
        });
        features.table(self.statuses.len(), statuses);
    }

    /// A member has a row for each of its abilities. Enemies come and go, so they share one for each there is.
    fn describe_abilities(&self, state: &State, who: Who, features: &mut Features) {
        let is_member = matches!(who, Who::Party(_));
        let rows = if is_member { self.profile(who).abilities.len() } else { self.skills.len() };
        let spent = self.repertoire(state, who).enumerate().filter_map(|(place, (index, readiness))| {
            let ability = &self.skill(index).ability;
            if readiness.wait == 0 && readiness.uses_left == ability.uses {
                return None;
            }
            let wait = f64::from(readiness.wait) / f64::from(ability.cooldown.max(1));
            let uses = readiness.uses_left.zip(ability.uses);
            let used = uses.map_or(0.0, |(left, all)| 1.0 - f64::from(left) / f64::from(all));
            let row = [f64::from(readiness.wait > 0), wait, f64::from(readiness.uses_left == Some(0)), used];
            Some((if is_member { place } else { index.into() }, row))
        });
        features.table(rows, spent);
    }
}

fn hp_share(combatant: &Combatant) -> f64 {
    let hp = combatant.fighter.hp();
    hp.current().hundredths() as f64 / hp.max().hundredths() as f64
}
