//! Plays games, and counts the game's own measures in them.

use super::Player;
use super::dead_end::DeadEnds;
use super::playout::Playout;
use crate::measured::Counts;
use crate::statistics::Moments;
use crate::{AnyGame, Error, Lengths};
use rpg_core::front::{Study, Tally};
use rpg_core::{Match, Outcome, SeededDice, Sink};
use serde::{Deserialize, Serialize};
use std::iter::StepBy;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Once a game has run out of rounds, others are checked for a dead end after this many moves, and again each
/// time that the moves have doubled.
const FIRST_CHECK: u64 = 128;

const SCALE: f64 = (1u64 << 40) as f64;

/// What a simulation has counted so far.
#[derive(Serialize, Deserialize)]
pub(crate) struct Totals {
    pub(crate) lengths: Lengths,
    pub(crate) counts: Counts,
    /// For each of the game's own metrics, the sum and the sum of squares. They are whole multiples of `1 / SCALE`, so that
    /// the order in which threads add them up changes nothing.
    metric_sums: Vec<[i128; 2]>,
    pub(crate) rolled: bool,
    pub(crate) chose_by_chance: bool,
    pub(crate) met_opponent: bool,
}

impl Totals {
    pub(crate) fn new(game: &AnyGame<'_>) -> Self {
        let (lengths, counts) = (Lengths::new(), Counts::new(game.rules().all_measures(false).len()));
        let metric_sums = vec![[0; 2]; game.rules().own_metrics().len()];
        Self { lengths, counts, metric_sums, rolled: false, chose_by_chance: false, met_opponent: false }
    }

    /// One for each of [`AnyGame::metrics`].
    pub(crate) fn moments(&self) -> impl Iterator<Item = Moments> {
        let Counts { games, wins, .. } = self.counts;
        let rounds = self.lengths.counts().map(|(rounds, games)| Moments::repeated(rounds.into(), games));
        let own = self.metric_sums.iter().map(move |&[sum, squares]| Moments {
            games,
            sum: sum as f64 / SCALE,
            squares: squares as f64 / SCALE,
        });
        [Moments { games, ..Moments::repeated(1.0, wins) }, rounds.fold(Moments::default(), Moments::merged)]
            .into_iter()
            .chain(own)
    }

    fn add_sums(&mut self, sums: impl Iterator<Item = i128>) {
        for (all, more) in self.metric_sums.as_flattened_mut().iter_mut().zip(sums) {
            *all = all.saturating_add(more);
        }
    }

    /// These totals, and `times` times the other's.
    pub(crate) fn merged(mut self, other: Self, times: u64) -> Self {
        self.counts = self.counts.merged(&other.counts, times);
        for (rounds, games) in other.lengths.counts() {
            self.lengths.add(rounds, games * times);
        }
        self.add_sums(other.metric_sums.as_flattened().iter().map(|sum| sum.saturating_mul(times.into())));
        self.rolled |= other.rolled;
        self.chose_by_chance |= other.chose_by_chance;
        self.met_opponent |= other.met_opponent;
        self
    }
}

/// Adds these games to the totals. `met_cap` says whether any game has run out of rounds; it changes only the speed.
pub(crate) fn simulate<G: Study>(
    game: &G,
    player: Player<'_>,
    games: Range<u64>,
    met_cap: &AtomicBool,
    totals: &mut Totals,
) -> Result<(), Error> {
    let (mut playout, mut dead_ends) = (Playout::new(game, player), DeadEnds::new(totals.counts.cells.len()));
    let mut sums = vec![[0.0; 2]; totals.metric_sums.len()];
    for index in games {
        let mut dice = SeededDice::stream(player.seed, index);
        let mut events = Counter { game, tally: Tally::new(&mut totals.counts.cells) };
        let mut position = Match::new(game.start(&mut dice, &mut events), 0);
        playout.begin(index);
        let outcome = if met_cap.load(Relaxed) {
            play_past_dead_ends(&mut playout, &mut position, &mut dice, &mut events, &mut dead_ends)?
        } else {
            playout.play_on(&mut position, &mut dice, &mut events, |_| true)?.unwrap_or(Outcome::Draw)
        };
        // Where the referee calls stalemates, a dead end may be over before the cap.
        if outcome == Outcome::Draw && position.rounds() >= game.max_rounds() && !game.may_stall() {
            met_cap.store(true, Relaxed);
        }
        game.tally_end(position.state(), outcome, &mut events.tally);
        for (index, [sum, squares]) in sums.iter_mut().enumerate() {
            let value = game.metric(index, position.state(), outcome);
            (*sum, *squares) = (*sum + value, *squares + value * value);
        }
        totals.counts.add_game(outcome);
        totals.lengths.add(position.rounds(), 1);
        totals.rolled = totals.rolled || dice.position() > 0;
    }
    totals.add_sums(sums.as_flattened().iter().map(|sum| (sum * SCALE).round() as i128));
    totals.chose_by_chance |= playout.chose_by_chance;
    totals.met_opponent |= playout.met_opponent;
    Ok(())
}

/// Plays a game on, but skips to the last round from a dead end.
#[cold]
fn play_past_dead_ends<G: Study>(
    playout: &mut Playout<'_, G>,
    position: &mut Match<G::State>,
    dice: &mut SeededDice,
    events: &mut Counter<'_, G>,
    dead_ends: &mut DeadEnds<G>,
) -> Result<Outcome, Error> {
    let (game, mut stretch) = (events.game, FIRST_CHECK);
    loop {
        let mut moves = 0..stretch;
        if let Some(outcome) = playout.play_on(position, dice, events, |_| moves.next().is_some())? {
            return Ok(outcome);
        }
        if dead_ends.contains(game, position.state())? {
            *position = Match::new(position.state().clone(), game.max_rounds());
        }
        stretch = stretch.saturating_mul(2);
    }
}

/// Counts events where they are made. A closure would be a call, for which each event would have to be built.
struct Counter<'a, G> {
    game: &'a G,
    tally: Tally<'a>,
}

impl<G: Study> Sink<G::Event> for Counter<'_, G> {
    #[inline(always)]
    fn emit(&mut self, event: G::Event) {
        self.game.tally_event(&event, &mut self.tally);
    }
}

/// Adds games to the counts, with the game's [`details`](Study::details), until the moves run out.
pub(crate) fn count_details<G: Study>(
    game: &G,
    player: Player<'_>,
    games: StepBy<Range<u64>>,
    max_plays: u64,
    mut counts: Counts,
) -> Result<Counts, Error> {
    let (mut playout, mut events, mut plays) = (Playout::new(game, player), Vec::new(), 0);
    for index in games {
        // A game that is cut off must leave no trace.
        let mut with_this = counts.clone();
        let (mut tally, mut dice) =
            (Tally::new(&mut with_this.cells), SeededDice::stream(player.seed, index));
        let mut position = Match::new(game.start(&mut dice, &mut events), 0);
        playout.begin(index);
        let ending = loop {
            events.drain(..).for_each(|event| game.tally_event(&event, &mut tally));
            if let Some(ending) = position.ending(game) {
                break ending;
            }
            let (before, choice) = (position.state().clone(), playout.choose(game, &position)?);
            let step = position.play(game, &playout.moves[choice], &mut dice, &mut events)?;
            game.tally_move(&before, &events, step, position.state(), &mut tally);
            plays += 1 + playout.take_cost();
            if plays > max_plays {
                return Ok(counts);
            }
        };
        game.tally_end(position.state(), ending.outcome(), &mut tally);
        with_this.add_game(ending.outcome());
        counts = with_this;
    }
    Ok(counts)
}
