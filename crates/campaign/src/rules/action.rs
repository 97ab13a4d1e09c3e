//! One actor's turn.

use crate::state::Turn;
use crate::{Campaign, Event, Move, State, Who};
use rpg_core::{Amount, Chance, Event as Combat, Sink, Stat, Step, Strike};

/// A legal move in progress.
pub(super) struct Action<'a, C, S> {
    pub(super) game: &'a Campaign,
    pub(super) state: &'a mut State,
    pub(super) chance: &'a mut C,
    pub(super) events: &'a mut S,
}

impl<C: Chance, S: Sink<Event>> Action<'_, C, S> {
    #[inline(always)]
    pub(super) fn take_turn(&mut self, who: Who, choice: Move) -> Step {
        match choice {
            Move::Attack => self.attack(who),
            Move::Heal => self.heal_side(who),
            Move::Pass => self.events.emit(Event::CannotAct { who }),
        }
        match self.state.turn {
            Turn::Member(member) => {
                self.state.turn = self.game.turn_after[member];
                Step::SameRound
            }
            Turn::Enemy => {
                self.state.turn = self.game.first_turn;
                Step::RoundOver
            }
            Turn::Won | Turn::Lost => Step::RoundOver,
        }
    }

    #[inline(always)]
    pub(super) fn report(&mut self, event: Combat<Who>) {
        self.events.emit(Event::Combat(event));
    }

    #[inline(always)]
    fn attack(&mut self, who: Who) {
        match who {
            Who::Party(_) => self.strike(who, self.state.foe()),
            Who::Enemy(_) => {
                for member in 0..self.state.party.len() {
                    if self.state.party[member].stands() || self.game.rules.strike_fallen {
                        self.strike(who, Who::Party(member));
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn strike(&mut self, who: Who, target: Who) {
        let (attacker, defender) = match (who, target) {
            (Who::Party(member), _) => (&mut self.state.party[member], &mut self.state.enemy),
            (_, Who::Party(member)) => (&mut self.state.enemy, &mut self.state.party[member]),
            _ => return,
        };
        let strike = Strike::new().formula(self.game.rules.formula).aim(self.game.luck.aim(self.chance));
        let Ok(hit) = strike.may_hit_fallen(true).land(&mut attacker.fighter, &mut defender.fighter) else {
            return;
        };
        let hp = attacker.fighter.hp();
        self.report(Combat::Attacked { who, hp, target, hit });
        if hit.target_hp.is_empty() && !hit.damage.is_zero() {
            self.defeat(target, Some(who), hit.damage, hit.hp_lost, hit.xp_reward);
        }
    }

    #[inline(always)]
    fn heal_side(&mut self, who: Who) {
        let amount = self.state.get(who).fighter.stat(Stat::Magic);
        match who {
            Who::Party(_) => {
                for member in 0..self.state.party.len() {
                    if self.state.party[member].stands() {
                        self.heal(who, Who::Party(member), amount);
                    }
                }
            }
            Who::Enemy(_) => self.heal(who, who, amount),
        }
    }

    #[inline(always)]
    fn heal(&mut self, who: Who, target: Who, amount: Amount) {
        let gained = self.state.get_mut(target).fighter.recover(amount);
        self.events.emit(Event::Healed { who, target, amount, gained });
    }
}
