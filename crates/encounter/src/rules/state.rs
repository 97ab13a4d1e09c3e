//! All that changes in a run, as a flat list of whole numbers.

use super::{Kind, Resource, Stamp};
use crate::code::FieldId;
use crate::{Encounter, Side, Who};
use serde::{Deserialize, Serialize};
use smallvec::{Array, SmallVec};
use std::hash::{Hash, Hasher};
use std::ops::Range;

/// A row starts with `hp`, and this cell holds its [`Identity`].
pub(crate) const IDENTITY: usize = 1;
/// The actor between turns.
pub(crate) const NOBODY: u8 = u8::MAX;

/// A moment of a run. It holds only what can still change or matter, and means something only to its rules.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    /// That of the rules which it is known to fit. It is no part of the state's value.
    #[serde(skip)]
    pub(crate) stamp: Option<Stamp>,
    /// Whether a member has been at 0 hp. Records need not hold it, since they are played again from the start.
    #[serde(skip)]
    pub(crate) has_fallen: bool,
    pub(crate) fight: u16,
    pub(crate) phase: Phase,
    /// Fighters go by their place: the members, then the enemies as they entered.
    pub(crate) actor: u8,
    /// How many actions the actor has had in this turn.
    pub(crate) actions: u8,
    /// How many fighters have entered.
    pub(crate) fighters: u8,
    /// Where in `order` the turns still to come begin.
    pub(crate) next: u8,
    /// An order that lasts one round keeps only the turns to come.
    pub(crate) order: SmallVec<[u8; 16]>,
    /// The shared numbers, then a row for each fighter.
    pub(crate) cells: SmallVec<[i32; 8]>,
}

/// What the next move does. Each throw of dice that a solver can take apart has a move of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Phase {
    /// The enemies enter, and `before` runs.
    Gathering,
    Ordering,
    /// The actor's `start_turn` runs, or its turn is lost.
    Starting,
    Acting,
    Won,
    Lost,
}

impl Clone for State {
    #[inline]
    fn clone(&self) -> Self {
        Self { order: SmallVec::from_slice(&self.order), cells: SmallVec::from_slice(&self.cells), ..*self }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        (self.stamp, self.has_fallen) = (source.stamp, source.has_fallen);
        (self.fight, self.phase, self.actor) = (source.fight, source.phase, source.actor);
        (self.actions, self.fighters, self.next) = (source.actions, source.fighters, source.next);
        copy(&mut self.order, &source.order);
        copy(&mut self.cells, &source.cells);
    }
}

/// A solver copies a state for every throw, and mostly onto one of the same size.
#[inline(always)]
fn copy<A: Array<Item: Copy + Default>>(to: &mut SmallVec<A>, from: &[A::Item]) {
    if to.len() != from.len() {
        to.resize(from.len(), A::Item::default());
    }
    to.copy_from_slice(from);
}

impl State {
    /// All but the lists, as one word.
    #[inline(always)]
    fn head(&self) -> u64 {
        let [low, high] = self.fight.to_le_bytes();
        let Self { phase, actor, actions, fighters, next, .. } = *self;
        u64::from_le_bytes([low, high, phase as u8, actor, actions, fighters, next, self.has_fallen.into()])
    }
}

impl PartialEq for State {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.head() == other.head() && self.cells == other.cells && self.order == other.order
    }
}

impl Eq for State {}

impl Hash for State {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.head());
        hasher.write(&self.order);
        i32::hash_slice(&self.cells, hasher);
    }
}

/// A fighter's kind, and its number among namesakes or 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Identity(pub(crate) i32);

impl Identity {
    pub(crate) fn new(kind: usize, number: usize) -> Self {
        Self((kind << 8 | number) as i32)
    }

    #[inline(always)]
    pub(crate) fn kind(self) -> usize {
        (self.0 as u32 >> 8) as usize
    }

    #[inline(always)]
    pub(crate) fn number(self) -> u8 {
        self.0 as u8
    }
}

/// The cell of one status. It is 0 for one that the fighter lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Borne(pub(crate) i32);

impl Borne {
    const FRESH: i32 = 1 << 7;

    /// A `fresh` status was given in its bearer's present turn. One that lasts for ever has 0 turns.
    pub(crate) fn new(stacks: u32, turns: u32, fresh: bool) -> Self {
        Self((turns << 8 | stacks) as i32 | if fresh { Self::FRESH } else { 0 })
    }

    #[inline(always)]
    pub(crate) fn stacks(self) -> u32 {
        (self.0 & (Self::FRESH - 1)) as u32
    }

    pub(crate) fn turns(self) -> u32 {
        self.0 as u32 >> 8
    }

    pub(crate) fn is_fresh(self) -> bool {
        self.0 & Self::FRESH != 0
    }

    pub(crate) fn aged(self) -> Self {
        Self(self.0 & !Self::FRESH)
    }
}

impl Encounter {
    /// Where a fighter's row starts.
    #[inline(always)]
    pub(crate) fn row(&self, fighter: usize) -> usize {
        self.shared_cells + fighter * self.stride
    }

    #[inline(always)]
    pub(crate) fn cell(&self, state: &State, fighter: usize, cell: usize) -> i32 {
        state.cells[self.row(fighter) + cell]
    }

    #[inline(always)]
    pub(crate) fn stands(&self, state: &State, fighter: usize) -> bool {
        self.cell(state, fighter, 0) > 0
    }

    #[inline(always)]
    pub(crate) fn identity(&self, state: &State, fighter: usize) -> Identity {
        Identity(self.cell(state, fighter, IDENTITY))
    }

    #[inline(always)]
    pub(crate) fn kind(&self, state: &State, fighter: usize) -> &Kind {
        &self.kinds[self.identity(state, fighter).kind()]
    }

    #[inline(always)]
    pub(crate) fn side(&self, fighter: usize) -> Side {
        if fighter < self.party.len() { Side::Party } else { Side::Enemies }
    }

    /// The places of those of a side who have entered.
    #[inline(always)]
    pub(crate) fn places(&self, state: &State, side: Side) -> Range<usize> {
        let (members, fighters) = (self.party.len(), usize::from(state.fighters));
        if side == Side::Party { 0..members.min(fighters) } else { members..fighters }
    }

    #[inline(always)]
    pub(crate) fn standing(&self, state: &State, side: Side) -> impl Iterator<Item = usize> {
        self.places(state, side).filter(move |&fighter| self.stands(state, fighter))
    }

    #[inline(always)]
    pub(crate) fn who(&self, state: &State, fighter: usize) -> Who {
        let identity = self.identity(state, fighter);
        Who {
            side: self.side(fighter),
            entry: self.kinds.get(identity.kind()).map_or(0, |kind| kind.entry),
            number: identity.number(),
            kind: identity.kind(),
            place: fighter as u8,
        }
    }

    /// A pool, a maximum or a stat before modifiers. It is 0 where the state keeps nothing.
    #[inline(always)]
    pub(crate) fn base(&self, state: &State, fighter: usize, field: FieldId) -> i32 {
        match self.fields[field].cell {
            Some(cell) => self.cell(state, fighter, cell),
            None => self.kind(state, fighter).starts[field].unwrap_or(0),
        }
    }

    #[inline(always)]
    pub(crate) fn shared_number(&self, state: &State, index: usize) -> i32 {
        let shared = &self.shared[index];
        shared.cell.map_or(shared.start, |cell| state.cells[cell])
    }

    #[inline(always)]
    pub(crate) fn holding(&self, state: &State, fighter: usize, resource: Resource) -> i32 {
        match resource {
            Resource::Pool(pool) => self.base(state, fighter, pool),
            Resource::Shared(shared) => self.shared_number(state, shared),
        }
    }

    #[inline(always)]
    pub(crate) fn borne(&self, state: &State, fighter: usize, status: usize) -> Borne {
        Borne(self.statuses[status].cell.map_or(0, |cell| self.cell(state, fighter, cell)))
    }

    /// The statuses that a fighter has, in the scenario's order.
    #[inline(always)]
    pub(crate) fn statuses_of(&self, state: &State, fighter: usize) -> impl Iterator<Item = (usize, Borne)> {
        let cells = &state.cells[self.row(fighter) + self.first_status_cell..];
        let statuses = self.statuses_in_play.iter().zip(cells);
        statuses.filter(|(_, cell)| **cell != 0).map(|(&status, &cell)| (status, Borne(cell)))
    }
}
