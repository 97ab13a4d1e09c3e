//! Counts what a solver spends, and stops it at a limit.

use super::sparse::Edge;
use crate::SolverLimit;
use std::hash::{Hash, Hasher};

const DEFAULT_STATES: u64 = 2_000_000;
const DEFAULT_BYTES: u64 = 512 << 20;
/// States are numbered in 32 bits, with room to spare for marks.
const MAX_STATES: u64 = 1 << 31;
/// About what the solver keeps beside each state.
const BYTES_BESIDE_A_STATE: u64 = 40;
/// A move copies and hashes its state, so where time matters, a move in a state of twice this size counts as two.
const SMALL_STATE: u64 = 256;

/// How large a game may be for the solver.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum StateLimit {
    /// The user's number, which holds whatever the size of the states.
    Given(u64),
    /// As many states as fit the default memory.
    Full,
    /// The same, but with fewer moves, so that it gives up within seconds when proven bounds will do.
    BeforeBounds,
    /// The limit of the search for those bounds.
    ForBounds,
    /// This many small states, for an answer that can be sampled instead.
    Quick(u64),
}

#[derive(Clone, Debug)]
pub(crate) struct Meter {
    pub(super) limit: StateLimit,
    max_states: u64,
    states: u64,
    max_bytes: u64,
    bytes: u64,
    plays: u64,
    /// Moves left to try, times `SMALL_STATE`.
    play_credit: u64,
    max_play_credit: u64,
    play_cost: u64,
    work: u64,
}

impl Meter {
    pub(super) fn new(limit: StateLimit) -> Self {
        let (max_states, plays_each, work_each, max_bytes) = match limit {
            StateLimit::Given(states) => (states, 100, 1000, u64::MAX),
            StateLimit::Full => (DEFAULT_STATES, 100, 1000, DEFAULT_BYTES),
            StateLimit::BeforeBounds => (DEFAULT_STATES, 40, 1000, DEFAULT_BYTES),
            StateLimit::ForBounds => (DEFAULT_STATES, 10, 50, DEFAULT_BYTES / 2),
            StateLimit::Quick(states) => (states, 12, 120, states.saturating_mul(100)),
        };
        let max_states = max_states.min(MAX_STATES);
        let play_credit = max_states * plays_each * SMALL_STATE;
        Self {
            limit,
            max_states,
            states: 0,
            max_bytes,
            bytes: 0,
            plays: 0,
            play_credit,
            max_play_credit: play_credit,
            play_cost: SMALL_STATE,
            work: max_states * work_each,
        }
    }

    /// Raises a quick limit to the full one. If the opponent plays best, a sample needs the solution too, so it
    /// saves nothing.
    pub(super) fn make_full(&mut self) {
        if let StateLimit::Quick(_) = self.limit {
            *self = Self { states: self.states, bytes: self.bytes, ..Self::new(StateLimit::Full) };
        }
    }

    /// Whether what has been spent would have been within another limit too.
    pub(super) fn fits(&self, limit: StateLimit) -> bool {
        let other = Self::new(limit);
        self.states <= other.max_states
            && self.bytes <= other.max_bytes
            && self.max_play_credit - self.play_credit <= other.max_play_credit
    }

    pub(super) fn max_states(&self) -> u64 {
        self.max_states
    }

    pub(super) fn max_plays(&self) -> u64 {
        self.max_play_credit / SMALL_STATE
    }

    /// How many edges an iteration may follow, where it is slow to converge.
    pub(super) fn work(&self) -> u64 {
        self.work
    }

    /// A meter for following play that is already solved: as many moves again, but few new states.
    pub(super) fn for_second_pass(&self) -> Self {
        let max_states = self.max_states.min(self.states + self.states.max(10_000));
        let limit = if let StateLimit::Quick(_) = self.limit { StateLimit::BeforeBounds } else { self.limit };
        Self { max_states, limit, plays: 0, play_credit: self.max_play_credit, ..self.clone() }
    }

    /// Counts the states that a second pass has stored.
    pub(super) fn after_second_pass(&self, second: &Self) -> Self {
        Self { states: second.states, bytes: second.bytes, ..self.clone() }
    }

    #[inline]
    pub(super) fn spend_plays(&mut self, plays: u32) -> Result<(), SolverLimit> {
        let cost = self.play_cost * u64::from(plays);
        self.play_credit = self.play_credit.checked_sub(cost).ok_or(SolverLimit::Plays(self.plays))?;
        self.plays += u64::from(plays);
        Ok(())
    }

    #[inline]
    pub(super) fn spend_state<S: Hash>(&mut self, state: &S) -> Result<(), SolverLimit> {
        if self.states >= self.max_states {
            return Err(SolverLimit::States(self.max_states));
        }
        let size = stored_size(state);
        if size > self.max_bytes - self.bytes {
            return Err(SolverLimit::Memory(self.states));
        }
        if !matches!(self.limit, StateLimit::Given(_) | StateLimit::Full) {
            self.play_cost = size.max(SMALL_STATE);
        }
        (self.states, self.bytes) = (self.states + 1, self.bytes + size);
        Ok(())
    }

    /// Edges that are held at one time may take as much memory as the states.
    #[inline]
    pub(super) fn allow_edges(&self, edges: usize) -> Result<(), SolverLimit> {
        let bytes = edges as u64 * size_of::<Edge>() as u64;
        if bytes > self.max_bytes.max(1 << 20) { Err(SolverLimit::Memory(self.states)) } else { Ok(()) }
    }
}

/// Takes `work` out of what is left; false if there is not that much.
pub(super) fn spend(work_left: &mut u64, work: u64) -> bool {
    work_left.checked_sub(work).map(|left| *work_left = left).is_some()
}

/// About how many bytes a stored state takes. What it owns on the heap shows in what it hashes.
pub(crate) fn stored_size<S: Hash>(state: &S) -> u64 {
    let mut counter = ByteCounter(0);
    if std::mem::needs_drop::<S>() {
        state.hash(&mut counter);
    }
    BYTES_BESIDE_A_STATE + size_of::<S>() as u64 + counter.finish()
}

struct ByteCounter(u64);

impl Hasher for ByteCounter {
    fn write(&mut self, bytes: &[u8]) {
        self.0 += bytes.len() as u64;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(limit: StateLimit, state: &impl Hash) -> SolverLimit {
        let mut meter = Meter::new(limit);
        loop {
            if let Err(limit) = meter.spend_state(state) {
                return limit;
            }
        }
    }

    #[test]
    fn large_states_lower_the_default_limit_but_not_a_given_one() {
        let mebibyte = vec![0u8; 1 << 20];
        assert_eq!(refusal(StateLimit::Full, &0u64), SolverLimit::States(2_000_000));
        assert_eq!(refusal(StateLimit::Full, &mebibyte), SolverLimit::Memory(511));
        assert_eq!(refusal(StateLimit::Given(5000), &mebibyte), SolverLimit::States(5000));
        assert_eq!(refusal(StateLimit::Quick(1000), &[0u8; 960]), SolverLimit::Memory(100));
    }

    #[test]
    fn moves_in_large_states_count_for_more_unless_a_limit_was_given() {
        let plays = |limit| {
            let mut meter = Meter::new(limit);
            meter.spend_state(&[0u8; 984]).unwrap();
            std::iter::from_fn(|| meter.spend_plays(1).ok()).count()
        };
        assert_eq!(plays(StateLimit::Quick(1000)), 3000);
        assert_eq!(plays(StateLimit::Given(1000)), 100_000);
    }
}
