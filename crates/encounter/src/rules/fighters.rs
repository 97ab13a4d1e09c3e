//! What a state says of each fighter.

use super::pending::Tags;
use super::state::State;
use crate::code::{FieldId, Group, HP, Resource, Tag};
use crate::event::{Side, Who};
use crate::rulebook::{Fight, IDENTITY, Identity, Kind, Rulebook, StatusSlot};
use std::ops::Range;

impl Rulebook {
    /// Where a fighter's row starts.
    #[inline]
    pub(crate) fn row(&self, fighter: usize) -> usize {
        self.shared_cells + fighter * self.stride
    }

    #[inline]
    pub(crate) fn cell(&self, state: &State, fighter: usize, cell: usize) -> i32 {
        state.cells[self.row(fighter) + cell]
    }

    #[inline]
    pub(crate) fn stands(&self, state: &State, fighter: usize) -> bool {
        self.cell(state, fighter, HP) > 0
    }

    /// It has fled or has yet to appear. Its `hp` is kept below 0 meanwhile.
    #[inline]
    pub(crate) fn is_absent(&self, state: &State, fighter: usize) -> bool {
        self.cell(state, fighter, HP) < 0
    }

    #[inline]
    pub(crate) fn is_dying(&self, state: &State, fighter: usize) -> bool {
        self.statuses_of_the_dying.iter().any(|&status| self.status_slot(state, fighter, status).is_held())
    }

    /// Whether it has turns.
    #[inline]
    pub(crate) fn takes_part(&self, state: &State, fighter: usize) -> bool {
        self.stands(state, fighter) || self.is_dying(state, fighter)
    }

    #[inline]
    pub(crate) fn identity(&self, state: &State, fighter: usize) -> Identity {
        Identity(self.cell(state, fighter, IDENTITY))
    }

    #[inline]
    pub(crate) fn kind(&self, state: &State, fighter: usize) -> &Kind {
        &self.kinds[self.identity(state, fighter).kind()]
    }

    #[inline]
    pub(crate) fn side(&self, fighter: usize) -> Side {
        if fighter < self.party.len() { Side::Party } else { Side::Enemies }
    }

    /// The places of those of a side who have entered.
    #[inline]
    pub(crate) fn places(&self, state: &State, side: Side) -> Range<usize> {
        let (members, fighters) = (self.party.len(), usize::from(state.fighters));
        if side == Side::Party { 0..members.min(fighters) } else { members..fighters }
    }

    #[inline]
    pub(crate) fn standing(&self, state: &State, side: Side) -> impl Iterator<Item = usize> {
        self.column(state, self.places(state, side), HP).filter(|(_, hp)| *hp > 0).map(|(fighter, _)| fighter)
    }

    /// Each of these fighters with one cell of its row.
    #[inline]
    pub(super) fn column(
        &self,
        state: &State,
        places: Range<usize>,
        cell: usize,
    ) -> impl Iterator<Item = (usize, i32)> + Clone {
        let (cells, stride, mut at) = (&state.cells[..], self.stride, self.row(places.start) + cell);
        places.map(move |fighter| {
            at += stride;
            (fighter, cells[at - stride])
        })
    }

    /// The fighters of a group, as `actor` sees it.
    pub(crate) fn group(&self, state: &State, actor: usize, group: Group) -> impl Iterator<Item = usize> {
        let places = match group {
            Group::Allies | Group::Fallen => self.places(state, self.side(actor)),
            Group::Foes => self.places(state, self.side(actor).other()),
            Group::Party | Group::Members => self.places(state, Side::Party),
            Group::Enemies | Group::Troop => self.places(state, Side::Enemies),
            Group::Everyone => 0..state.fighters.into(),
        };
        let wanted = i32::from(group != Group::Fallen);
        let takes_all = matches!(group, Group::Members | Group::Troop);
        self.column(state, places, HP)
            .filter(move |(_, hp)| takes_all || hp.signum() == wanted)
            .map(|(fighter, _)| fighter)
    }

    /// It cannot panic, so the compiler drops it with an event that nobody wants.
    #[inline]
    pub(crate) fn who(&self, state: &State, fighter: usize) -> Who {
        let identity = Identity(state.cells.get(self.row(fighter) + IDENTITY).copied().unwrap_or(0));
        Who {
            side: self.side(fighter),
            entry: self.kinds.get(identity.kind()).map_or(0, |kind| kind.place_in_list),
            number: identity.number(),
            kind: identity.kind(),
            place: fighter as u8,
        }
    }

    /// A pool, a maximum or a stat before modifiers. It is 0 where the state keeps nothing.
    #[inline]
    pub(crate) fn base(&self, state: &State, fighter: usize, field: FieldId) -> i32 {
        match self.fields[field].cell {
            Some(HP) => self.cell(state, fighter, HP).abs(),
            Some(cell) => self.cell(state, fighter, cell),
            None => self.kind(state, fighter).starts[field].unwrap_or(0),
        }
    }

    #[inline]
    pub(crate) fn shared_number(&self, state: &State, index: usize) -> i32 {
        let shared = &self.shared[index];
        shared.cell.map_or(shared.start, |cell| state.cells[cell])
    }

    #[inline]
    pub(crate) fn holding(&self, state: &State, fighter: usize, resource: Resource) -> i32 {
        match resource {
            Resource::Pool(pool) => self.base(state, fighter, pool),
            Resource::Shared(shared) => self.shared_number(state, shared),
        }
    }

    #[inline]
    pub(crate) fn status_slot(&self, state: &State, fighter: usize, status: usize) -> StatusSlot {
        StatusSlot(self.statuses[status].cell.map_or(0, |cell| self.cell(state, fighter, cell)))
    }

    /// The statuses that a fighter has, in the scenario's order.
    pub(crate) fn statuses_of(
        &self,
        state: &State,
        fighter: usize,
    ) -> impl Iterator<Item = (usize, StatusSlot)> {
        let cells = &state.cells[self.row(fighter) + self.first_status_cell..];
        let statuses = self.statuses_in_play.iter().zip(cells);
        statuses.map(|(&status, &cell)| (status, StatusSlot(cell))).filter(|(_, slot)| slot.is_held())
    }

    /// Who gave a status. It is the bearer itself where that is not kept.
    pub(crate) fn source(&self, state: &State, bearer: usize, status: usize) -> usize {
        let place = self.statuses[status].source_place;
        place.map_or(bearer, |place| state.extras().sources[bearer * self.sources_per_fighter + place].into())
    }

    /// The fight that is being fought.
    #[inline]
    pub(crate) fn fight(&self, state: &State) -> &Fight {
        &self.fights[self.stages[usize::from(state.stage)].fights.start + usize::from(state.drawn)]
    }

    pub(crate) fn has_tag(&self, tags: Tags, tag: Tag) -> bool {
        tags.0.iter().any(|&set| self.tags_in(set).contains(&tag))
    }

    /// What damage with these tags is multiplied by: the product of the fighter's own rates and its statuses'.
    pub(crate) fn rate(&self, state: &State, fighter: usize, tags: Tags) -> f64 {
        let held =
            self.statuses_with_rates.iter().filter(|&&it| self.status_slot(state, fighter, it).is_held());
        let rates =
            self.kind(state, fighter).rates.iter().chain(held.flat_map(|&it| &self.statuses[it].rates));
        rates.filter(|(tag, _)| self.has_tag(tags, *tag)).map(|(_, rate)| rate).product()
    }
}
