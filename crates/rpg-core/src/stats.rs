//! Stats keyed by a game's own enum.

use crate::Amount;
use core::{fmt, marker::PhantomData, ops};

/// The names of a set of [`Stats`], usually an enum without fields.
pub trait StatKey: Copy + 'static {
    /// Every key, in the order of their indices.
    const ALL: &'static [Self];

    /// This key's place in [`ALL`](Self::ALL). For a plain enum that is `self as usize`.
    fn index(self) -> usize;
}

/// The stats of a [`Fighter`](crate::Fighter).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Stat {
    /// How hard it hits.
    Attack,
    /// How much of a blow it stops.
    Defense,
    /// How much it heals, in games that have healers.
    Magic,
}

/// An [`Amount`] for each [`Stat`]. Use this name, since the number of stats may grow.
pub type FighterStats = Stats<Stat, { Stat::ALL.len() }>;

impl StatKey for Stat {
    const ALL: &'static [Self] = &[Self::Attack, Self::Defense, Self::Magic];

    #[inline]
    fn index(self) -> usize {
        self as usize
    }
}

impl fmt::Display for Stat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Attack => "attack",
            Self::Defense => "defense",
            Self::Magic => "magic",
        })
    }
}

/// One [`Amount`] for each of the `N` keys of `K`. A wrong `N` does not compile. Serde writes it as a map.
///
/// ```
/// use rpg_core::{Amount, StatKey, Stats};
///
/// #[derive(Clone, Copy)]
/// enum Skill { Stealth, Lore }
///
/// impl StatKey for Skill {
///     const ALL: &'static [Self] = &[Self::Stealth, Self::Lore];
///     fn index(self) -> usize { self as usize }
/// }
///
/// let mut skills = Stats::<Skill, 2>::new().with(Skill::Stealth, 4);
/// skills[Skill::Lore] += Amount::new(1);
/// assert_eq!(skills.iter().map(|(_, rank)| rank).sum::<Amount>(), Amount::new(5));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Stats<K, const N: usize>([Amount; N], PhantomData<K>);

impl<K: StatKey, const N: usize> Stats<K, N> {
    /// Stats that are all 0.
    #[inline]
    pub const fn new() -> Self {
        const { assert!(K::ALL.len() == N, "N must be the number of keys") };
        Self([Amount::ZERO; N], PhantomData)
    }

    /// The same stats, but for this one.
    #[inline]
    #[must_use]
    pub fn with(mut self, key: K, value: impl Into<Amount>) -> Self {
        self[key] = value.into();
        self
    }

    /// Each key with its value.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (K, Amount)> {
        K::ALL.iter().copied().zip(self.0)
    }
}

impl<K: StatKey, const N: usize> Default for Stats<K, N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K: StatKey, const N: usize> ops::Index<K> for Stats<K, N> {
    type Output = Amount;
    #[inline]
    fn index(&self, key: K) -> &Amount {
        &self.0[key.index()]
    }
}

impl<K: StatKey, const N: usize> ops::IndexMut<K> for Stats<K, N> {
    #[inline]
    fn index_mut(&mut self, key: K) -> &mut Amount {
        &mut self.0[key.index()]
    }
}

impl<K: StatKey + fmt::Debug, const N: usize> fmt::Debug for Stats<K, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

#[cfg(feature = "serde")]
mod serde_impls {
    use super::{Amount, StatKey, Stats, fmt};
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    impl<K: StatKey + Serialize, const N: usize> Serialize for Stats<K, N> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_map(self.iter())
        }
    }

    /// A stat that is left out is 0, so that old saves still open once a game gains a stat.
    impl<'de, K: StatKey + Deserialize<'de>, const N: usize> Deserialize<'de> for Stats<K, N> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            deserializer.deserialize_map(Filling(Self::new()))
        }
    }

    struct Filling<K, const N: usize>(Stats<K, N>);

    impl<'de, K: StatKey + Deserialize<'de>, const N: usize> de::Visitor<'de> for Filling<K, N> {
        type Value = Stats<K, N>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a table of stats")
        }

        fn visit_map<A: de::MapAccess<'de>>(mut self, mut map: A) -> Result<Self::Value, A::Error> {
            while let Some((key, value)) = map.next_entry::<K, Amount>()? {
                self.0[key] = value;
            }
            Ok(self.0)
        }
    }
}
