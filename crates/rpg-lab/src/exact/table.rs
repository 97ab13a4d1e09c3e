//! States by number.

use foldhash::fast::FixedState;
use std::hash::{BuildHasher, Hash};

/// A state's number. Finished games are not stored: they share the first two.
pub(super) type Id = u32;
pub(super) const WON: Id = 0;
pub(super) const NOT_WON: Id = 1;
pub(super) const FIRST: Id = 2;

/// In place of a move's index, where no move can win.
pub(super) const NO_CHOICE: u32 = u32::MAX;
/// In place of a move's index, where a win may be left but no one move is known to be best.
pub(super) const ANY_CHOICE: u32 = u32::MAX - 1;

#[inline]
pub(super) fn move_index(choice: u32) -> Option<usize> {
    (choice < ANY_CHOICE).then_some(choice as usize)
}

/// How many entries the cache of recent lookups has: few enough to stay in the processor's.
const RECENT: usize = 1 << 14;
/// An empty slot. It is not 0, since a fresh page of zeros faults twice: when read and when written. No number is
/// this high.
const EMPTY: u32 = u32::MAX;
/// How many slots are fetched ahead when the table grows.
const FETCHED_AHEAD: usize = 32;

#[inline]
pub(super) fn hash(state: &impl Hash) -> u64 {
    FixedState::default().hash_one(state)
}

/// Each state is stored once, and found by open addressing with linear probing.
///
/// Waiting for memory is most of a lookup. So a slot is one word, with a state's number in its low bits and part
/// of its hash above, where a general hash table would read two places.
pub(super) struct StateTable<S> {
    states: Vec<S>,
    /// A power of two, at most three quarters full.
    slots: Vec<u32>,
    /// Copies of the slots used last, since a search keeps meeting the same few states.
    recent: Vec<u32>,
}

impl<S: Clone + Eq + Hash> StateTable<S> {
    pub(super) fn new() -> Self {
        Self { states: Vec::new(), slots: vec![EMPTY; 64], recent: vec![EMPTY; 64] }
    }

    /// One more than the highest number in use.
    pub(super) fn id_limit(&self) -> usize {
        self.states.len() + FIRST as usize
    }

    #[inline]
    pub(super) fn state(&self, id: Id) -> &S {
        &self.states[(id - FIRST) as usize]
    }

    #[inline(always)]
    fn mask(&self) -> usize {
        self.slots.len() - 1
    }

    /// The part of a hash that a slot holds.
    #[inline(always)]
    fn tag(&self, hash: u64) -> u32 {
        (hash >> 32) as u32 & !(self.mask() as u32)
    }

    /// The number in a slot, if its state has this hash and passes the test.
    #[inline(always)]
    fn matching(&self, slot: u32, hash: u64, is_it: impl Fn(&S) -> bool) -> Option<Id> {
        let id = slot ^ self.tag(hash);
        ((id as usize) < self.mask() && is_it(self.state(id))).then_some(id)
    }

    /// The state's number, or else the empty slot where it belongs.
    #[inline(always)]
    pub(super) fn find(&self, hash: u64, is_it: impl Fn(&S) -> bool) -> Result<Id, usize> {
        let mut place = hash as usize & self.mask();
        while self.slots[place] != EMPTY {
            if let Some(id) = self.matching(self.slots[place], hash, &is_it) {
                return Ok(id);
            }
            place = (place + 1) & self.mask();
        }
        Err(place)
    }

    /// The state's number, if it is in the cache of recent lookups.
    #[inline(always)]
    pub(super) fn recent_id(&self, hash: u64, state: &S) -> Option<Id> {
        self.matching(self.recent[hash as usize & (self.recent.len() - 1)], hash, |it| it == state)
    }

    /// Has the processor fetch the slot where a state would be listed, while other work goes on.
    #[inline(always)]
    pub(super) fn prefetch(&self, hash: u64) {
        prefetch_index::prefetch_index(&self.slots, hash as usize & self.mask());
    }

    /// The number of the state with this hash. A new state is stored if `admit` lets it in.
    #[inline(always)]
    pub(super) fn id<E>(
        &mut self,
        hash: u64,
        state: &S,
        admit: impl FnOnce() -> Result<(), E>,
    ) -> Result<Id, E> {
        let id = match self.find(hash, |it| it == state) {
            Ok(id) => id,
            Err(place) => {
                admit()?;
                let id = self.id_limit() as Id;
                self.states.push(state.clone());
                self.slots[place] = self.tag(hash) | id;
                if self.states.len() > self.slots.len() / 4 * 3 {
                    self.grow();
                }
                id
            }
        };
        let place = hash as usize & (self.recent.len() - 1);
        self.recent[place] = self.tag(hash) | id;
        Ok(id)
    }

    /// Frees the old slots first, so that two tables are never held at once.
    #[cold]
    fn grow(&mut self) {
        let size = 2 * std::mem::take(&mut self.slots).len();
        (self.slots, self.recent) = (vec![EMPTY; size], vec![EMPTY; size.min(RECENT)]);
        let mut ids = FIRST..;
        let mut hashes = Vec::with_capacity(FETCHED_AHEAD);
        for states in self.states.chunks(FETCHED_AHEAD) {
            hashes.extend(states.iter().map(hash).inspect(|&hash| self.prefetch(hash)));
            for (hash, id) in hashes.drain(..).zip(&mut ids) {
                let mut place = hash as usize & self.mask();
                while self.slots[place] != EMPTY {
                    place = (place + 1) & self.mask();
                }
                self.slots[place] = self.tag(hash) | id;
            }
        }
    }
}
