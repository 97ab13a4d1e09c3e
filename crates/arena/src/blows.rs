//! What a player's attacks do without luck, worked out once for the bots and the search.

use rpg_core::{Amount, Fighter, Multiplier, Strike};

/// The damage of an ordinary hit.
pub(crate) fn damage(attacker: &Fighter, target: &Fighter) -> Amount {
    Strike::new().preview(attacker, target).map_or(Amount::ZERO, |hit| hit.damage)
}

/// A player's damage to one kind of target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Blows {
    pub(crate) plain: Amount,
    pub(crate) charged: Amount,
}

impl Blows {
    pub(crate) fn new(mut player: Fighter, charge: Multiplier, target: &Fighter) -> Self {
        let plain = damage(&player, target);
        player.charge_by(charge);
        Self { plain, charged: damage(&player, target) }
    }

    /// The better of two targets for each kind of hit.
    pub(crate) fn or(self, other: Self) -> Self {
        Self { plain: self.plain.max(other.plain), charged: self.charged.max(other.charged) }
    }

    #[inline]
    pub(crate) fn hit(self, charged: bool) -> Amount {
        if charged { self.charged } else { self.plain }
    }

    /// Whether a charge and a hit do more than two hits.
    #[inline]
    pub(crate) fn charging_pays(self) -> bool {
        self.charged > self.plain * 2
    }

    /// The fewest actions, charging included, that take this much HP. `None` if no attack hurts.
    pub(crate) fn fewest_actions(self, hp: Amount) -> Option<u64> {
        let (hp, plain, charged) = (hp.hundredths(), self.plain.hundredths(), self.charged.hundredths());
        if !self.charging_pays() {
            return (plain > 0).then(|| hp.div_ceil(plain));
        }
        let to_finish = match hp % charged {
            0 => 0,
            rest if rest <= plain => 1,
            _ => 2,
        };
        Some((hp / charged).saturating_mul(2).saturating_add(to_finish))
    }

    /// The most damage that one player can do in this many actions.
    pub(crate) fn most_damage(self, actions: u32, holds_charge: bool) -> Amount {
        match actions {
            1.. if holds_charge => self.charged.max(self.plain) + self.most_damage(actions - 1, false),
            _ if self.charging_pays() => self.charged * (actions / 2) + self.plain * (actions % 2),
            _ => self.plain * actions,
        }
    }
}
