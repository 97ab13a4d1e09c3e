//! One actor's turn.

use crate::combatant::Combatant;
use crate::state::Turn;
use crate::{Campaign, Event, Formula, Move, State, Who};
use rpg_core::{Amount, Chance, Dice, Event as Combat, IllegalMove, Sink, Stat, Step, Strike};

/// A move in progress. `EFFECTS` is false where there are no abilities and statuses, which compiles them away.
pub(crate) struct Action<'a, C, S, const EFFECTS: bool> {
    pub(crate) game: &'a Campaign,
    pub(crate) state: &'a mut State,
    pub(crate) chance: &'a mut C,
    pub(crate) events: &'a mut S,
}

/// What an attack brings to its target, before luck and a charge.
#[derive(Clone, Copy)]
pub(crate) struct Blow {
    pub(crate) strength: Amount,
    pub(crate) resistance: i32,
}

impl Campaign {
    #[inline(always)]
    pub(crate) fn strike(&self, blow: Blow, defense: Amount) -> Strike<Formula> {
        let strike = Strike::new().formula(self.rules.formula).may_hit_fallen(true);
        strike.attack(blow.strength).defense(defense).resistance(blow.resistance)
    }
}

impl<C: Chance, S: Sink<Event>, const EFFECTS: bool> Action<'_, C, S, EFFECTS> {
    #[inline(always)]
    pub(super) fn play(mut self, choice: Move) -> Result<Step, IllegalMove> {
        // A call for each side, so that each is compiled knowing whose turn it is.
        let (step, next) = match self.state.turn {
            Turn::Member(member) => {
                self.try_turn(Who::Party(member), choice)?;
                (Step::SameRound, self.game.turn_after[member])
            }
            Turn::Enemy => {
                self.try_turn(self.state.foe(), choice)?;
                (Step::RoundOver, self.game.first_turn)
            }
            Turn::Won | Turn::Lost => return Err(IllegalMove::game_over()),
        };
        if self.is_over() {
            return Ok(Step::RoundOver);
        }
        self.state.turn = next;
        Ok(step)
    }

    #[inline(always)]
    fn try_turn(&mut self, who: Who, choice: Move) -> Result<(), IllegalMove> {
        let (game, state) = (self.game, &*self.state);
        let legal =
            if EFFECTS { game.allows(state, who, choice) } else { choice == game.ordinary_move(state, who) };
        if !legal {
            return Err(IllegalMove::new("That move is not possible now."));
        }
        self.take_turn(who, choice, |dice, chance| dice.roll(chance));
        Ok(())
    }

    /// Carries out a legal move, with `roll` giving the total of an ability's dice.
    #[inline(always)]
    pub(crate) fn take_turn(&mut self, who: Who, choice: Move, roll: impl FnOnce(&Dice, &mut C) -> i64) {
        if EFFECTS {
            self.cool_down(who);
        }
        let mut own_status = None;
        match choice {
            Move::Attack => self.attack(who),
            Move::Heal => self.heal_side(who),
            Move::Use { ability, ally } if EFFECTS => own_status = self.use_ability(who, ability, ally, roll),
            Move::Pass | Move::Use { .. } => self.pass(who),
        }
        if EFFECTS && !self.is_over() {
            self.end_turn(who, own_status);
        }
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        self.state.actor().is_none()
    }

    #[inline(always)]
    pub(super) fn report(&mut self, event: Combat<Who>) {
        self.events.emit(Event::Combat(event));
    }

    /// A copy for a call that is not inlined. Lending `self` to one would keep it in memory on every turn.
    #[inline(always)]
    fn lend(&mut self) -> Action<'_, C, S, EFFECTS> {
        Action { game: self.game, state: self.state, chance: self.chance, events: self.events }
    }

    #[inline(always)]
    fn stat(game: &Campaign, combatant: &Combatant, stat: Stat) -> Amount {
        if EFFECTS { game.stat(combatant, stat) } else { combatant.fighter.stat(stat) }
    }

    #[inline(always)]
    fn pass(&mut self, who: Who) {
        let mut active = self.state.get(who).statuses.active().iter().map(|active| active.status);
        self.events.emit(match active.find(|&status| EFFECTS && self.game.statuses[status].skips_turn) {
            Some(status) => Event::LostTurn { who, status },
            None => Event::CannotAct { who },
        });
    }

    #[inline(always)]
    fn attack(&mut self, who: Who) {
        let blow = |action: &Self| Blow {
            strength: Self::stat(action.game, action.state.get(who), Stat::Attack),
            resistance: 0,
        };
        if let Who::Party(_) = who {
            self.land(who, self.state.foe(), blow(self));
            return;
        }
        for member in 0..self.state.party.len() {
            if self.state.party[member].stands() || self.game.rules.strike_fallen {
                self.land(who, Who::Party(member), blow(self));
            }
        }
    }

    /// Makes one attack across the field, and tells whether it got through to a target who still stands.
    #[inline(always)]
    pub(super) fn land(&mut self, who: Who, target: Who, blow: Blow) -> bool {
        let (attacker, defender) = match (who, target) {
            (Who::Party(member), _) => (&mut self.state.party[member], &mut self.state.enemy),
            (_, Who::Party(member)) => (&mut self.state.enemy, &mut self.state.party[member]),
            (Who::Enemy(_), Who::Enemy(_)) => return false,
        };
        let aim = self.game.luck.aim(self.chance);
        let strike = self.game.strike(blow, Self::stat(self.game, defender, Stat::Defense)).aim(aim);
        let Ok(hit) = strike.land(&mut attacker.fighter, &mut defender.fighter) else { return false };
        let (hp, stands) = (attacker.fighter.hp(), defender.stands());
        self.report(Combat::Attacked { who, hp, target, hit });
        if !stands && !hit.damage.is_zero() {
            self.lend().defeat(target, Some(who), hit.into());
        }
        stands && !hit.missed && !hit.shielded
    }

    #[inline(always)]
    fn heal_side(&mut self, who: Who) {
        let amount = Self::stat(self.game, self.state.get(who), Stat::Magic);
        if let Who::Enemy(_) = who {
            return self.heal(who, who, amount);
        }
        for member in 0..self.state.party.len() {
            if self.state.party[member].stands() {
                self.heal(who, Who::Party(member), amount);
            }
        }
    }

    #[inline(always)]
    pub(super) fn heal(&mut self, who: Who, target: Who, amount: Amount) {
        let gained = self.state.get_mut(target).fighter.recover(amount);
        self.events.emit(Event::Healed { who, target, amount, gained });
    }
}
