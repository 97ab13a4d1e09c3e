//! Monte Carlo evaluation: the chance to win is the share of rollouts, games played to the end, that are won.

use super::playout::Playout;
use super::{Player, play_unseen};
use crate::metric::Values;
use crate::position::{Origin, list_moves};
use crate::{Error, Estimate, MetricId, Position};
use rpg_core::front::Study;
use rpg_core::{Ignore, Match, Outcome, SeededDice};
use std::ops::Range;

/// Which games to play.
pub(crate) struct SampleConfig<'a> {
    pub(crate) origin: Origin<'a>,
    /// Game `i` of every sample rolls the same dice (common random numbers), so luck cancels in a comparison.
    pub(crate) games: Range<u64>,
    /// Only the games that end within this many moves in all count, which may be none.
    pub(crate) max_plays: u64,
}

impl<'a> SampleConfig<'a> {
    pub(crate) fn new(origin: Origin<'a>, games: u64, max_plays: u64) -> Self {
        Self { origin, games: 0..games, max_plays }
    }
}

/// How the games of a sample ended. A game that was cut off is in no count.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sample {
    pub(crate) games: u64,
    pub(crate) wins: u64,
    pub(crate) draws: u64,
    /// Whether the moves ran out before all games were played.
    pub(crate) cut_off: bool,
    /// Whether another seed could have changed it.
    pub(crate) met_chance: bool,
    /// How many moves it took.
    pub(crate) plays: u64,
}

impl Sample {
    pub(crate) fn win(self) -> Estimate {
        Estimate::share(self.wins, self.games)
    }

    fn add(&mut self, outcome: Outcome, games: u64) {
        self.games += games;
        self.wins += games * u64::from(outcome == Outcome::Win);
        self.draws += games * u64::from(outcome == Outcome::Draw);
    }

    /// How the game ended that was added to `before`.
    pub(crate) fn outcome_since(self, before: Self) -> Outcome {
        match (self.wins > before.wins, self.draws > before.draws) {
            (true, _) => Outcome::Win,
            (_, true) => Outcome::Draw,
            _ => Outcome::Loss,
        }
    }

    pub(crate) fn merged(self, other: Self) -> Self {
        Self {
            games: self.games + other.games,
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            cut_off: self.cut_off || other.cut_off,
            met_chance: self.met_chance || other.met_chance,
            plays: self.plays + other.plays,
        }
    }
}

/// Is told how each game of a sample ended and the counts so far. It gives true to stop the sample.
pub(crate) type OnGame<'a> = &'a mut dyn FnMut(Values<'_>, Sample) -> bool;

/// Plays games out.
///
/// A first game that leaves nothing to chance stands for all of them, and is the only one played.
pub(crate) fn sample<G: Study>(
    game: &G,
    player: Player<'_>,
    config: &SampleConfig<'_>,
    is_enough: OnGame<'_>,
) -> Result<Sample, Error> {
    let (start, mut moves) = (config.origin.position().map(Position::of::<G>).transpose()?, Vec::new());
    let first_move = match (config.origin, start) {
        (Origin::After(_, index), Some(start)) => {
            list_moves(game, start.state(), &mut moves)?;
            Some(moves.get(index).ok_or(Error::NoSuchMove)?)
        }
        _ => None,
    };
    let (mut playout, mut sample) = (Playout::new(game, player), Sample::default());
    let games = config.games.end - config.games.start;
    for index in config.games.clone() {
        let mut dice = SeededDice::stream(player.seed, index);
        let mut position =
            start.cloned().unwrap_or_else(|| Match::new(game.start(&mut dice, &mut Ignore), 0));
        if let Some(choice) = first_move {
            play_unseen(game, &mut position, choice, &mut dice)?;
            sample.plays += 1;
        }
        playout.begin(index);
        let spend = |cost: u64| {
            sample.plays += cost;
            sample.plays <= config.max_plays
        };
        let outcome = playout.play_on(&mut position, &mut dice, &mut Ignore, spend)?;
        sample.met_chance |= dice.position() > 0 || playout.chose_by_chance;
        let Some(outcome) = outcome else { return Ok(Sample { cut_off: true, ..sample }) };
        sample.add(outcome, if sample.met_chance { 1 } else { games });
        let own = |index| game.metric(index, position.state(), outcome);
        if is_enough(&|metric: MetricId| metric.value(outcome, position.rounds(), &own), sample)
            || sample.games == games
        {
            break;
        }
    }
    Ok(sample)
}
