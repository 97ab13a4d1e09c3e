//! Damage types.

use alloc::collections::BTreeMap;
use core::borrow::Borrow;

/// The percentage that someone resists of each damage type `T`. Below 0 it is a weakness.
///
/// ```
/// use rpg_core::{Amount, Fighter, Resistances, Strike};
///
/// let mut hide = Resistances::from_iter([("poison", 100)]);
/// hide.set("fire", -50);
/// let torch = Strike::new().attack(11).resistance(hide.against("fire"));
/// assert_eq!(torch.land(&mut Fighter::new(), &mut Fighter::new())?.damage, Amount::new(15));
/// assert_eq!(hide.against("frost"), 0);
/// # Ok::<(), rpg_core::CannotAttack>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(transparent))]
pub struct Resistances<T>(BTreeMap<T, i32>);

impl<T> Resistances<T> {
    /// No resistance and no weakness.
    pub const fn new() -> Self {
        Self(BTreeMap::new())
    }

    /// Whether every type does its plain damage.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each type that does not do its plain damage, in order, with its percentage.
    pub fn iter(&self) -> impl Iterator<Item = (&T, i32)> {
        self.0.iter().map(|(kind, &percent)| (kind, percent))
    }
}

impl<T: Ord> Resistances<T> {
    /// Sets the percentage for one type.
    pub fn set(&mut self, kind: T, percent: i32) {
        match percent {
            0 => self.0.remove(&kind),
            _ => self.0.insert(kind, percent),
        };
    }

    /// The percentage for one type, as [`Strike::resistance`](crate::Strike::resistance) takes it.
    #[inline]
    pub fn against<Q: Ord + ?Sized>(&self, kind: &Q) -> i32
    where
        T: Borrow<Q>,
    {
        self.0.get(kind).copied().unwrap_or(0)
    }
}

impl<T> Default for Resistances<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Ord> FromIterator<(T, i32)> for Resistances<T> {
    fn from_iter<I: IntoIterator<Item = (T, i32)>>(percentages: I) -> Self {
        let mut resistances = Self::new();
        percentages.into_iter().for_each(|(kind, percent)| resistances.set(kind, percent));
        resistances
    }
}

#[cfg(feature = "serde")]
impl<'de, T: Ord + serde::Deserialize<'de>> serde::Deserialize<'de> for Resistances<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        BTreeMap::deserialize(deserializer).map(Self::from_iter)
    }
}
