//! The statuses that one fighter has.

use super::{Stacking, Status};
use crate::{Amount, Fighter, Modifier, Sink};
use alloc::vec::Vec;

/// The statuses on one fighter. Each is known by its index in the game's list of [`Status`] definitions.
///
/// Two sets are equal whatever order their statuses came in. An index that the list lacks has no effect.
///
/// ```
/// use rpg_core::{Amount, Fighter, Ignore, Modifier, Stat, Status, Statuses};
///
/// const FROST: usize = 0;
/// let mut frost = Status::new(1).with_modifier(Stat::Attack, Modifier::Percent(-50));
/// frost.damage = Amount::new(3);
/// let rules = [frost];
///
/// let (mut hero, mut statuses) = (Fighter::new(), Statuses::new());
/// statuses.inflict(&rules, FROST);
/// assert_eq!(statuses.get(FROST).map(|frost| frost.rounds_left), Some(1));
/// assert_eq!(statuses.apply(&rules, Stat::Attack, hero.stat(Stat::Attack)), Amount::new(5));
/// statuses.tick(&rules, &mut hero, &mut Ignore);
/// assert_eq!(hero.hp().to_string(), "97/100");
/// assert!(statuses.is_empty());
/// ```
#[derive(Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(transparent))]
pub struct Statuses(Vec<ActiveStatus>);

/// One of a fighter's [`Statuses`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct ActiveStatus {
    /// The index of its definition.
    pub status: usize,
    /// How many more ticks it lasts: at least 1.
    pub rounds_left: u16,
    /// How many times it counts: at least 1.
    pub stacks: u16,
}

/// What one status did in one [`tick`](Statuses::tick).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Tick {
    /// The index of its definition.
    pub status: usize,
    /// Its damage, which can be more than the HP that the bearer had.
    pub damage: Amount,
    /// How much HP the bearer lost.
    pub hp_lost: Amount,
    /// How much HP the bearer gained.
    pub hp_gained: Amount,
    /// Whether the bearer fell to it.
    pub defeated: bool,
    /// The XP that the fall pays, else 0. It is for the caller to award.
    pub xp_reward: u64,
    /// Whether this tick was its last.
    pub expired: bool,
}

impl Statuses {
    /// No statuses. This does not allocate.
    #[inline]
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    /// No statuses, with room for this many, so that inflicting them does not allocate.
    #[inline]
    pub fn with_capacity(statuses: usize) -> Self {
        Self(Vec::with_capacity(statuses))
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The statuses, in the order of their definitions.
    #[inline]
    pub fn active(&self) -> &[ActiveStatus] {
        &self.0
    }

    /// This status, if it is active.
    #[inline]
    pub fn get(&self, status: usize) -> Option<ActiveStatus> {
        self.0.iter().copied().find(|active| active.status == status)
    }

    /// Starts a status or follows its [`Stacking`] rule. Gives it as it now stands, or `None` if it was ignored.
    pub fn inflict<K>(&mut self, rules: &[Status<K>], status: usize) -> Option<ActiveStatus> {
        let rule = rules.get(status).filter(|rule| rule.rounds > 0)?;
        let mut fresh = ActiveStatus { status, rounds_left: rule.rounds, stacks: 1 };
        match self.0.binary_search_by_key(&status, |active| active.status) {
            Err(place) => self.0.insert(place, fresh),
            Ok(_) if rule.stacking == Stacking::Ignore => return None,
            Ok(place) => {
                fresh.stacks = self.0[place].stacks.saturating_add(1).min(rule.max_stacks());
                self.0[place] = fresh;
            }
        }
        Some(fresh)
    }

    /// Ends one status early.
    ///
    /// ```
    /// use rpg_core::{Status, Statuses};
    ///
    /// let rules: [Status; 2] = [Status::new(3), Status::new(5)];
    /// let mut statuses = Statuses::with_capacity(rules.len());
    /// statuses.inflict(&rules, 0);
    /// statuses.inflict(&rules, 1);
    /// statuses.remove(0);
    /// assert_eq!(statuses.active()[0].rounds_left, 5);
    /// assert!(statuses.fits(&rules) && !statuses.fits(&rules[..1]));
    /// ```
    pub fn remove(&mut self, status: usize) {
        self.0.retain(|active| active.status != status);
    }

    /// Ends them all.
    #[inline]
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Whether any of them costs the bearer its turn.
    #[inline]
    pub fn skips_turn<K>(&self, rules: &[Status<K>]) -> bool {
        self.0.iter().any(|active| rules.get(active.status).is_some_and(|rule| rule.skips_turn))
    }

    /// The value of a stat whose own value is `base`, by [`Modifier::apply_all`].
    #[inline]
    pub fn apply<K: Copy + PartialEq>(
        &self,
        rules: &[Status<K>],
        stat: K,
        base: impl Into<Amount>,
    ) -> Amount {
        if self.is_empty() { base.into() } else { Modifier::apply_all(base, self.modifiers(rules, stat)) }
    }

    /// The modifiers of one stat, once for each stack.
    pub fn modifiers<K: Copy + PartialEq>(
        &self,
        rules: &[Status<K>],
        stat: K,
    ) -> impl Iterator<Item = Modifier> + Clone {
        self.0.iter().flat_map(move |active| {
            let all = rules.get(active.status).map_or(&[][..], |rule| &rule.modifiers);
            let of_stat = all.iter().filter(move |(changed, _)| *changed == stat);
            of_stat.flat_map(|&(_, modifier)| core::iter::repeat_n(modifier, active.stacks.into()))
        })
    }

    /// Lets one round pass. In order, each status hurts, heals, counts down and is reported.
    ///
    /// A bearer who has fallen is neither hurt nor healed.
    #[inline]
    pub fn tick<K>(&mut self, rules: &[Status<K>], bearer: &mut Fighter, ticks: &mut impl Sink<Tick>) {
        self.0.retain_mut(|active| {
            let Some(rule) = rules.get(active.status) else { return false };
            let strength = |amount: Amount, bearer: &Fighter| {
                if bearer.is_defeated() { Amount::ZERO } else { amount * u32::from(active.stacks) }
            };
            let damage = strength(rule.damage, bearer);
            let hp_lost = damage.min(bearer.hp().current());
            let fall = bearer.hurt(damage);
            let hp_gained = bearer.recover(strength(rule.heal, bearer));
            active.rounds_left -= 1;
            let expired = active.rounds_left == 0;
            let (defeated, xp_reward) = (fall.is_some(), fall.unwrap_or(0));
            ticks.emit(Tick {
                status: active.status,
                damage,
                hp_lost,
                hp_gained,
                defeated,
                xp_reward,
                expired,
            });
            !expired
        });
    }

    /// Whether these rules could have led to this set. Ask of one that came from a file.
    pub fn fits<K>(&self, rules: &[Status<K>]) -> bool {
        self.0.iter().all(|active| {
            let rule = rules.get(active.status);
            rule.is_some_and(|rule| active.rounds_left <= rule.rounds && active.stacks <= rule.max_stacks())
        })
    }
}

/// `clone_from` keeps the room that is there, so a scratch copy does not allocate again.
impl Clone for Statuses {
    #[inline]
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Statuses {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        use serde::de::Error;
        let mut set = Vec::<ActiveStatus>::deserialize(deserializer)?;
        set.sort_unstable_by_key(|active| active.status);
        if set.iter().any(|active| active.rounds_left == 0 || active.stacks == 0) {
            return Err(Error::custom("an active status has at least 1 round left and 1 stack"));
        }
        if set.windows(2).any(|pair| pair[0].status == pair[1].status) {
            return Err(Error::custom("a status is listed twice"));
        }
        Ok(Self(set))
    }
}
