//! What follows a fall: XP, levels, the next enemy and the end.

use super::action::Action;
use crate::state::Turn;
use crate::{Event, LevelUps, Who, XpOn};
use rpg_core::{Amount, Chance, Event as Combat, Sink};

impl<C: Chance, S: Sink<Event>> Action<'_, C, S> {
    pub(super) fn defeat(&mut self, who: Who, by: Option<Who>, damage: Amount, hp_lost: Amount, xp: u64) {
        if self.game.rules.xp_on == XpOn::Defeat || damage > hp_lost {
            self.report(Combat::Defeated { who, by });
            match by {
                Some(victor) if hp_lost.is_zero() => self.report(Combat::GainedXp { who: victor, xp: 0 }),
                Some(victor) => self.award(victor, xp),
                None => {}
            }
        }
        match who {
            Who::Enemy(_) => self.next_enemy(),
            Who::Party(_) if self.state.standing_members().next().is_none() => self.state.turn = Turn::Lost,
            Who::Party(_) => {}
        }
    }

    fn award(&mut self, who: Who, xp: u64) {
        self.state.get_mut(who).fighter.add_xp(xp);
        self.report(Combat::GainedXp { who, xp });
        while let Some(level) = self.state.get_mut(who).fighter.level_up(&self.game.levels) {
            self.report(Combat::GainedLevel { who, level });
            if self.game.rules.level_ups == LevelUps::One {
                break;
            }
        }
    }

    fn next_enemy(&mut self) {
        match self.game.enemies.get(self.state.enemy_index + 1) {
            Some(next) => {
                self.state.enemy_index += 1;
                self.state.enemy.fighter = next.fighter;
            }
            None => self.state.turn = Turn::Won,
        }
    }
}
