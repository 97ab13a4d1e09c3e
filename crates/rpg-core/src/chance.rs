//! The only source of randomness.

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
use crate::chacha_wasm::ChaCha8Rng;
use alloc::{vec, vec::Vec};
#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
use chacha20::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};

/// Dice. Rules that roll through this trait alone can be seeded, scripted and solved.
pub trait Chance {
    /// Rolls a fair die and gives 1 to `sides`. A die of no sides counts as a die of one.
    fn roll(&mut self, sides: u32) -> u32;

    /// Rolls one die whose faces are grouped into bands of these widths, and gives the band's index.
    ///
    /// "A 7 on a d1000" is `[6, 1, 993]`: three branches for a solver, not a thousand. A band may be empty.
    /// If all are, a die of one side is rolled and gives the last band, or 0 if there is none.
    /// The widths must add up to at most `u32::MAX`, or the bands are not fair.
    #[inline(always)]
    fn roll_bands(&mut self, widths: &[u32]) -> usize {
        // Plain loops and a wrapping sum fold into constants where the die never changes.
        let mut sides = 0u32;
        for &width in widths {
            sides = sides.wrapping_add(width);
        }
        let face = self.roll(sides);
        let (mut top, mut band) = (0u32, 0);
        for &width in &widths[..widths.len().saturating_sub(1)] {
            top = top.wrapping_add(width);
            band += usize::from(face > top);
        }
        band
    }

    /// Rolls `count` dice and gives their total, or `u32::MAX` if it is more.
    ///
    /// The dice are rolled one by one, but a solver branches once for each total: 41 times for 8d6, not
    /// 1.7 million.
    ///
    /// ```
    /// use rpg_core::{Chance, ScriptedDice};
    ///
    /// assert_eq!(ScriptedDice::new([5, 1, 6]).roll_sum(3, 6), 12);
    /// ```
    #[inline]
    fn roll_sum(&mut self, count: u32, sides: u32) -> u32 {
        (0..count).fold(0, |total, _| total.saturating_add(self.roll(sides)))
    }

    /// Like [`roll_sum`](Self::roll_sum), but only the kept dice count. Up to 1,000 dice need no allocation.
    ///
    /// ```
    /// use rpg_core::{Chance, Keep, ScriptedDice};
    ///
    /// assert_eq!(ScriptedDice::new([5, 1, 6, 3]).roll_keep(4, 6, Keep::Highest(3)), 14);
    /// assert_eq!(ScriptedDice::new([17, 4]).roll_keep(2, 20, Keep::Lowest(1)), 4);
    /// ```
    #[inline(never)]
    fn roll_keep(&mut self, count: u32, sides: u32, keep: Keep) -> u32 {
        // Clearing the long buffer would cost more than rolling a few dice.
        let faces: &mut [u32] = match count as usize {
            count @ ..=8 => &mut [0; 8][..count],
            count @ ..=1000 => &mut [0; 1000][..count],
            count => &mut vec![0; count],
        };
        faces.fill_with(|| self.roll(sides));
        faces.sort_unstable();
        let kept = match keep {
            Keep::Highest(kept) => &faces[count.saturating_sub(kept) as usize..],
            Keep::Lowest(kept) => &faces[..count.min(kept) as usize],
        };
        kept.iter().fold(0, |total, &face| total.saturating_add(face))
    }

    /// Makes several rolls that count only through one result, such as the order that initiative gives.
    ///
    /// A solver tries every throw once for each key, and from then on branches once for each result: 6 times
    /// for the order of three fighters, not 8,000. So `key` must list which roll this is, and all that `rolls`
    /// reads beside its dice. Only a solver calls it.
    ///
    /// ```
    /// use rpg_core::{Chance, ScriptedDice};
    ///
    /// let bonus = 3;
    /// let mut wins = |dice: &mut dyn Chance| u64::from(dice.roll(20) + bonus > dice.roll(20));
    /// assert_eq!(ScriptedDice::new([9, 11]).roll_jointly(&|key| key.push(bonus.into()), &mut wins), 1);
    /// ```
    #[inline]
    fn roll_jointly(
        &mut self,
        _key: &dyn Fn(&mut Vec<u64>),
        rolls: &mut dyn FnMut(&mut dyn Chance) -> u64,
    ) -> u64 {
        rolls(&mut &mut *self)
    }
}

/// Which dice count in [`Chance::roll_keep`]. Keeping more than were rolled keeps them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Keep {
    /// This many of the highest, as in `4d6kh3`.
    Highest(u32),
    /// This many of the lowest, as in `2d20kl1`.
    Lowest(u32),
}

/// Lets dice that are chosen at run time go wherever `&mut impl Chance` is asked for.
///
/// ```
/// use rpg_core::{Chance, Dice, ScriptedDice};
///
/// let mut chosen: &mut dyn Chance = &mut ScriptedDice::new([4, 7]);
/// assert_eq!("d6".parse::<Dice>()?.roll(&mut chosen), 4);
/// assert_eq!(Chance::roll_bands(&mut chosen, &[6, 1, 993]), 1);
/// # Ok::<(), rpg_core::ParseDiceError>(())
/// ```
impl<C: Chance + ?Sized> Chance for &mut C {
    #[inline]
    fn roll(&mut self, sides: u32) -> u32 {
        C::roll(self, sides)
    }

    #[inline(always)]
    fn roll_bands(&mut self, widths: &[u32]) -> usize {
        C::roll_bands(self, widths)
    }

    #[inline]
    fn roll_sum(&mut self, count: u32, sides: u32) -> u32 {
        C::roll_sum(self, count, sides)
    }

    #[inline]
    fn roll_keep(&mut self, count: u32, sides: u32, keep: Keep) -> u32 {
        C::roll_keep(self, count, sides, keep)
    }

    #[inline]
    fn roll_jointly(
        &mut self,
        key: &dyn Fn(&mut Vec<u64>),
        rolls: &mut dyn FnMut(&mut dyn Chance) -> u64,
    ) -> u64 {
        C::roll_jointly(self, key, rolls)
    }
}

/// Dice that follow from a seed, the same on every platform and in every release.
///
/// The ChaCha8 key is the seed in little-endian order, then zeros. A roll is the high half of a 32-bit word
/// times the sides, and words that would favour a face are skipped (Lemire's method).
///
/// ```
/// use rpg_core::{Chance, SeededDice};
///
/// let mut dice = SeededDice::new(42);
/// dice.roll(6);
/// let mut restored = SeededDice::new(42);
/// restored.seek(dice.position());
/// assert_eq!(restored.roll(1000), dice.roll(1000));
/// assert_eq!(SeededDice::stream(42, 7).roll(20), 13);
/// ```
///
/// Serde saves the seed, the stream and the position. See [`Match`](crate::Match) for a game saved in mid-fight.
#[derive(Debug, PartialEq, Eq)]
pub struct SeededDice(ChaCha8Rng);

// The generator cannot be cloned, since that would be a mistake in cryptography.
impl Clone for SeededDice {
    fn clone(&self) -> Self {
        let mut words = ChaCha8Rng::from_seed(self.0.get_seed());
        words.set_stream(self.0.get_stream());
        words.set_word_pos(self.0.get_word_pos());
        Self(words)
    }
}

impl SeededDice {
    /// The largest seed that files and flags take: every seed up to it survives JSON.
    pub const MAX_SEED: u64 = (1 << 53) - 1;

    /// The first stream of this seed.
    pub fn new(seed: u64) -> Self {
        Self::stream(seed, 0)
    }

    /// One of the seed's independent streams, such as one for each game of a simulation.
    #[inline]
    pub fn stream(seed: u64, stream: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut words = ChaCha8Rng::from_seed(key);
        words.set_stream(stream);
        Self(words)
    }

    /// How many words the rolls so far have used.
    pub fn position(&self) -> u64 {
        self.0.get_word_pos() as u64
    }

    /// Goes to a position that [`position`](Self::position) reported.
    pub fn seek(&mut self, position: u64) {
        self.0.set_word_pos(position.into());
    }
}

impl Chance for SeededDice {
    #[inline(always)]
    fn roll(&mut self, sides: u32) -> u32 {
        let sides = sides.max(1);
        loop {
            let product = u64::from(self.0.next_u32()) * u64::from(sides);
            let low = product as u32;
            if low >= sides || low >= sides.wrapping_neg() % sides {
                return (product >> 32) as u32 + 1;
            }
        }
    }
}

#[cfg(feature = "serde")]
mod serde_impls {
    use super::SeededDice;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    #[derive(Serialize, Deserialize)]
    #[serde(
        rename = "SeededDice",
        expecting = "dice with a seed, a stream and a position",
        deny_unknown_fields
    )]
    struct Saved {
        seed: u64,
        stream: u64,
        position: u64,
    }

    impl Serialize for SeededDice {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let key = self.0.get_seed();
            let seed = u64::from_le_bytes(core::array::from_fn(|index| key[index]));
            Saved { seed, stream: self.0.get_stream(), position: self.position() }.serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for SeededDice {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let Saved { seed, stream, position } = Saved::deserialize(deserializer)?;
            let mut dice = Self::stream(seed, stream);
            dice.seek(position);
            Ok(dice)
        }
    }
}
