//! Whether a state or an event from elsewhere belongs to these rules.

use super::Profile;
use crate::combatant::Combatant;
use crate::state::Turn;
use crate::{Campaign, Event, State, Who};
use rpg_core::{Stat, StatKey};

impl Campaign {
    pub(super) fn fits(&self, state: &State) -> bool {
        let Some(enemy) = self.enemies.get(state.enemy_index) else { return false };
        state.party.len() == self.party.len()
            && self.turn_fits(state)
            && self.party.iter().zip(&state.party).chain([(enemy, &state.enemy)]).all(
                |(profile, combatant)| {
                    self.could_become(profile, combatant)
                        && self.abilities_fit(profile, combatant)
                        && self.statuses_fit(state, combatant)
                },
            )
    }

    /// Whether all that the state refers to exists. That is enough to use it, and quicker than [`Self::fits`].
    pub(crate) fn knows_state(&self, state: &State) -> bool {
        state.party.len() == self.party.len()
            && self.knows(state.foe())
            && state.actor().is_none_or(|who| self.knows(who))
            && state.party.iter().chain([&state.enemy]).all(|it| {
                it.statuses.fits(&self.statuses) && it.givers.iter().all(|giver| self.knows(giver.who))
            })
    }

    /// Whether all that the event refers to exists.
    pub(crate) fn knows_event(&self, event: &Event) -> bool {
        let bears = |who, status| self.knows(who) && status < self.statuses.len();
        match *event {
            Event::Healed { who, target, .. } => self.knows(who) && self.knows(target),
            Event::CannotAct { who } => self.knows(who),
            Event::Used { who, ability, .. } => self.knows(who) && usize::from(ability) < self.skills.len(),
            Event::LostTurn { who, status }
            | Event::StatusGiven { who, status, .. }
            | Event::StatusIgnored { who, status } => bears(who, status),
            Event::StatusTicked { who, tick } => bears(who, tick.status),
            Event::Combat(event) => {
                let mut known = true;
                event.map(|who| known &= self.knows(who));
                known
            }
        }
    }

    /// Whether this ability and this ally exist.
    pub(crate) fn knows_use(&self, ability: u16, ally: Option<u8>) -> bool {
        usize::from(ability) < self.skills.len()
            && ally.is_none_or(|ally| self.knows(Who::Party(ally.into())))
    }

    fn knows(&self, who: Who) -> bool {
        match who {
            Who::Party(member) => member < self.party.len(),
            Who::Enemy(enemy) => enemy < self.enemies.len(),
        }
    }

    fn turn_fits(&self, state: &State) -> bool {
        let sides_stand = (state.standing_members().next().is_some(), state.enemy.stands());
        match state.turn {
            Turn::Fighter(_) | Turn::Healer(_) | Turn::Enemy => {
                sides_stand == (true, true)
                    && (state.turn == self.first_turn || self.turn_after.contains(&state.turn))
            }
            Turn::Won => sides_stand == (true, false) && state.enemy_index + 1 == self.enemies.len(),
            Turn::Lost => sides_stand == (false, true),
        }
    }

    fn abilities_fit(&self, profile: &Profile, combatant: &Combatant) -> bool {
        let mut abilities = self.skills.iter().map(|skill| &skill.ability);
        let (shield, charge) = (combatant.fighter.shield_left(), combatant.fighter.pending_charge());
        profile.abilities.len() == combatant.abilities.len()
            && profile.abilities.iter().zip(&combatant.abilities).all(|(&ability, readiness)| {
                let ability = &self.skill(ability).ability;
                readiness.wait <= ability.cooldown
                    && readiness.uses_left.is_some() == ability.uses.is_some()
                    && readiness.uses_left <= ability.uses
            })
            && (shield == 0 || abilities.clone().any(|ability| ability.shield >= Some(shield)))
            && (charge.is_none() || abilities.any(|ability| ability.charge == charge))
    }

    fn statuses_fit(&self, state: &State, combatant: &Combatant) -> bool {
        let active = combatant.statuses.active().iter().map(|active| active.status);
        combatant.statuses.fits(&self.statuses)
            && (combatant.stands() || combatant.statuses.is_empty())
            && active.eq(combatant.givers.iter().map(|giver| giver.status))
            && combatant.givers.iter().all(|giver| match giver.who {
                Who::Party(member) => member < self.party.len(),
                Who::Enemy(enemy) => enemy <= state.enemy_index,
            })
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
