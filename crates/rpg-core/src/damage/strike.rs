//! The one rule by which attacks land.

use super::{DamageFormula, Hit, Subtract};
use crate::{Aim, Amount, Fighter, IllegalMove, Stat, rarely};

/// How one attack is made.
///
/// The steps are: charge, critical hit, formula, resistance, shield. Each rounds down to two places.
///
/// ```
/// use rpg_core::{Amount, Fighter, Ratio, Strike};
///
/// let (mut mage, mut troll) = (Fighter::new(), Fighter::new());
/// let fireball = Strike::new().formula(Ratio).attack(30).defense(10).resistance(-100);
/// assert_eq!(fireball.preview(&mage, &troll)?.damage, Amount::new(45));
/// fireball.land(&mut mage, &mut troll)?;
/// assert_eq!(troll.hp().to_string(), "55/100");
/// # Ok::<(), rpg_core::CannotAttack>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use = "a strike does nothing until it lands"]
pub struct Strike<F = Subtract> {
    formula: F,
    aim: Aim,
    attack: Option<Amount>,
    defense: Option<Amount>,
    resistance: i32,
    may_hit_fallen: bool,
}

/// Why an attack cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CannotAttack {
    /// The attacker is at 0 HP.
    #[error("the attacker is defeated")]
    AttackerDefeated,
    /// The target is at 0 HP.
    #[error("the target is already defeated")]
    TargetDefeated,
}

impl From<CannotAttack> for IllegalMove {
    #[cold]
    fn from(reason: CannotAttack) -> Self {
        Self::new(alloc::format!("No attack is possible: {reason}."))
    }
}

impl Strike {
    /// An ordinary hit with the fighters' own stats.
    #[inline]
    pub fn new() -> Self {
        Self::default()
    }
}

impl<F: DamageFormula> Strike<F> {
    /// Uses another formula than [`Subtract`].
    #[inline]
    pub fn formula<G: DamageFormula>(self, formula: G) -> Strike<G> {
        let Self { aim, attack, defense, resistance, may_hit_fallen, .. } = self;
        Strike { formula, aim, attack, defense, resistance, may_hit_fallen }
    }

    /// Sets how well it lands, as [`Luck::aim`](crate::Luck::aim) rolls it.
    #[inline]
    pub fn aim(self, aim: Aim) -> Self {
        Self { aim, ..self }
    }

    /// Uses this in place of the attacker's attack, for example after modifiers or dice.
    #[inline]
    pub fn attack(self, attack: impl Into<Amount>) -> Self {
        Self { attack: Some(attack.into()), ..self }
    }

    /// Uses this in place of the target's defense.
    #[inline]
    pub fn defense(self, defense: impl Into<Amount>) -> Self {
        Self { defense: Some(defense.into()), ..self }
    }

    /// Takes this percentage off the damage. From 100 up none is left, and -100 doubles it.
    #[inline]
    pub fn resistance(self, percent: i32) -> Self {
        Self { resistance: percent, ..self }
    }

    /// Sets whether a defeated target can be struck. It loses nothing and pays no XP.
    #[inline]
    pub fn may_hit_fallen(self, may_hit_fallen: bool) -> Self {
        Self { may_hit_fallen, ..self }
    }

    /// Makes the attack. It spends the attacker's charge and, unless it misses, one use of the target's shield.
    ///
    /// # Errors
    /// One of the two is defeated. Nothing changes.
    #[inline(always)]
    pub fn land(&self, attacker: &mut Fighter, target: &mut Fighter) -> Result<Hit, CannotAttack> {
        if attacker.is_defeated() {
            return Err(CannotAttack::AttackerDefeated);
        }
        if target.is_defeated() && !self.may_hit_fallen {
            return Err(CannotAttack::TargetDefeated);
        }
        let attack = self.attack.unwrap_or(attacker.stat(Stat::Attack));
        let defense = self.defense.unwrap_or(target.stat(Stat::Defense));
        let mut hit = Hit {
            attack,
            charge: attacker.charge.take(),
            missed: self.aim == Aim::Miss,
            critical: if let Aim::Critical(factor) = self.aim { Some(factor) } else { None },
            power: Amount::ZERO,
            defense,
            after_defense: Amount::ZERO,
            resistance: self.resistance,
            shielded: false,
            damage: Amount::ZERO,
            hp_lost: Amount::ZERO,
            target_hp: target.hp(),
            defeated: false,
            xp_reward: 0,
        };
        if hit.missed {
            return Ok(hit);
        }
        hit.power = attack;
        if let Some(factor) = hit.charge {
            rarely();
            hit.power = hit.power * factor;
        }
        if let Some(factor) = hit.critical {
            rarely();
            hit.power = hit.power * factor;
        }
        hit.after_defense = self.formula.damage(hit.power, defense);
        if target.shield > 0 {
            rarely();
            target.shield -= 1;
            hit.shielded = true;
            return Ok(hit);
        }
        hit.damage = hit.after_defense.resisted(self.resistance);
        hit.hp_lost = hit.damage.min(target.hp().current());
        if let Some(xp_reward) = target.hurt(hit.damage) {
            (hit.defeated, hit.xp_reward) = (true, xp_reward);
        }
        hit.target_hp = target.hp();
        Ok(hit)
    }

    /// What [`land`](Self::land) would do.
    ///
    /// # Errors
    /// One of the two is defeated.
    #[inline]
    pub fn preview(&self, attacker: &Fighter, target: &Fighter) -> Result<Hit, CannotAttack> {
        self.land(&mut { *attacker }, &mut { *target })
    }
}
