//! A game that is any graph of rooms, doors and dice.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rpg_core::front::{Bot, Measure, Opponent, Per, Study, Tally};
use rpg_core::{Chance, Game, IllegalMove, Outcome, Side, Sink, Step};
use rpg_lab::{Policy, SolveOptions};

pub(crate) const WIN: usize = 1_000_000;
pub(crate) const LOSS: usize = WIN + 1;
pub(crate) const DRAW: usize = WIN + 2;

#[derive(Clone, Debug)]
pub(crate) struct Door {
    /// The faces of its die, and the room that they lead to.
    pub(crate) throws: Vec<(u32, usize)>,
    pub(crate) step: Step,
}

pub(crate) fn door(throws: &[(u32, usize)]) -> Door {
    Door { throws: throws.to_vec(), step: Step::RoundOver }
}

pub(crate) fn to(room: usize) -> Door {
    door(&[(1, room)])
}

/// Play starts in room 0. A state is a room, and a move is the index of one of its doors.
#[derive(Clone, Debug)]
pub(crate) struct Maze {
    pub(crate) rooms: Vec<Vec<Door>>,
    /// For each room, a lower bound on the rounds to a win. Empty if none is known.
    pub(crate) least_rounds: Vec<Option<u32>>,
    pub(crate) has_bots: bool,
    pub(crate) max_rounds: u32,
    /// The rooms in which the opponent picks the door.
    pub(crate) opposed: Vec<usize>,
    /// How it does that: best, at random, or else the last door.
    pub(crate) opponent: Policy,
}

impl Maze {
    pub(crate) fn new(rooms: impl IntoIterator<Item = Vec<Door>>) -> Self {
        Self {
            rooms: rooms.into_iter().collect(),
            least_rounds: Vec::new(),
            has_bots: true,
            max_rounds: 10_000,
            opposed: Vec::new(),
            opponent: Policy::Best,
        }
    }

    /// A line of rooms whose one door goes back or on. Going back from the first leads to `behind`.
    pub(crate) fn walk(rooms: usize, back: u32, on: u32, behind: usize) -> Self {
        Self::new((0..rooms).map(|room| {
            let ahead = if room + 1 == rooms { WIN } else { room + 1 };
            vec![door(&[(back, room.checked_sub(1).unwrap_or(behind)), (on, ahead)])]
        }))
    }

    /// The first door wins a quarter of the games, and the second two thirds, after a forced step.
    pub(crate) fn fork() -> Self {
        Self::new([
            vec![door(&[(1, WIN), (2, LOSS), (1, DRAW)]), to(1)],
            vec![to(2)],
            vec![door(&[(2, WIN), (1, LOSS), (3, 1)])],
        ])
    }

    /// Mazes of up to `size` rooms, full of cycles, whose doors have up to `throws` throws.
    pub(crate) fn any(size: usize, throws: usize) -> impl Strategy<Value = Self> {
        (1..=size).prop_flat_map(move |rooms| {
            let target = prop_oneof![16 => 0..rooms, 2 => Just(WIN), 2 => Just(LOSS), 1 => Just(DRAW)];
            let step = prop_oneof![Just(Step::SameRound), Just(Step::RoundOver)];
            let door = (prop::collection::vec((1..4u32, target), 1..=throws), step);
            let door = door.prop_map(|(throws, step)| Door { throws, step });
            prop::collection::vec(prop::collection::vec(door, 1..=3), rooms)
                .prop_map(|rooms| Self { max_rounds: 1_000, ..Self::new(rooms) })
        })
    }
}

/// Many mazes have no end, and their outcomes would be sampled at length.
pub(crate) fn without_samples() -> SolveOptions {
    let mut options = SolveOptions::default();
    options.effort.games = Some(0);
    options
}

pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

impl Game for Maze {
    type State = usize;
    type Move = usize;
    /// The room entered.
    type Event = usize;

    fn start(&self, _: &mut impl Chance, _: &mut impl Sink<usize>) -> usize {
        0
    }

    fn moves(&self, &room: &usize, into: &mut Vec<usize>) {
        into.extend(0..self.rooms.get(room).map_or(0, Vec::len));
    }

    fn side_to_move(&self, room: &usize) -> Side {
        if self.opposed.contains(room) { Side::Opponent } else { Side::Player }
    }

    fn play(
        &self,
        room: &mut usize,
        &choice: &usize,
        chance: &mut impl Chance,
        events: &mut impl Sink<usize>,
    ) -> Result<Step, IllegalMove> {
        let door = self.rooms.get(*room).and_then(|doors| doors.get(choice));
        let door = door.ok_or(IllegalMove::new("no such door"))?;
        let widths: Vec<u32> = door.throws.iter().map(|&(faces, _)| faces).collect();
        *room = door.throws[if widths.len() > 1 { chance.roll_bands(&widths) } else { 0 }].1;
        events.emit(*room);
        Ok(door.step)
    }

    fn outcome(&self, &room: &usize) -> Option<Outcome> {
        match room {
            WIN => Some(Outcome::Win),
            LOSS => Some(Outcome::Loss),
            DRAW => Some(Outcome::Draw),
            _ => None,
        }
    }

    fn max_rounds(&self) -> u32 {
        self.max_rounds
    }

    fn may_win_within(&self, &room: &usize, rounds: u32) -> bool {
        self.least_rounds.get(room).is_none_or(|least| least.is_some_and(|least| least <= rounds))
    }

    fn is_valid(&self, room: &usize) -> bool {
        *room < self.rooms.len() || self.outcome(room).is_some()
    }
}

impl Study for Maze {
    fn bots(&self) -> Vec<Bot<Self>> {
        let bots =
            [Bot::new("first", |_, _, _| 0), Bot::new("last", |_, _, moves: &[usize]| moves.len() - 1)];
        if self.has_bots { bots.to_vec() } else { Vec::new() }
    }

    fn opponent(&self) -> Opponent<Self> {
        match self.opponent {
            Policy::Best => Opponent::Best,
            Policy::Random => Opponent::Random,
            _ => Opponent::Bot(Bot::new("last", |_, _, moves: &[usize]| moves.len() - 1)),
        }
    }

    fn measures(&self) -> Vec<Measure> {
        vec![
            Measure::new("Doors", "used", Per::MeanOfGames),
            Measure::new("Ends", "drawn", Per::ShareOfGames),
            Measure::new("Ends", "won", Per::ShareOfWins),
            Measure::new("Ends", "lost", Per::ShareOfLosses),
            Measure::new("Ends", "won, of the doors used", Per::ShareOf(0)),
            Measure::new("Doors", "used for each draw", Per::MeanOf(1)),
        ]
    }

    fn tally_event(&self, _: &usize, tally: &mut Tally<'_>) {
        tally.add(0, 1);
        tally.add(5, 1);
    }

    fn tally_end(&self, _: &usize, outcome: Outcome, tally: &mut Tally<'_>) {
        for (measure, counted) in (1..).zip([Outcome::Draw, Outcome::Win, Outcome::Loss]) {
            tally.add(measure, (outcome == counted).into());
        }
        tally.add(4, (outcome == Outcome::Win).into());
    }
}
