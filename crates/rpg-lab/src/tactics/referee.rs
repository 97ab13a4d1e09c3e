//! Plays drafts against each other on common dice, and keeps count of the work.

use super::draft::Draft;
use crate::evaluator::{OnTraining, TrainingRequest};
use crate::opponent::Opponent;
use crate::play::{Player, Score, Trial, TrialConfig};
use crate::statistics::Moments;
use crate::{AnyGame, Effort, Error, Policy, Position, threads};
use rpg_core::front::Tactics;
use std::num::NonZeroUsize;
use std::ops::Range;

/// How many games one task plays.
const CHUNK: u64 = 128;
/// About how many moves are played between two looks at whether to stop.
const PLAYS_BETWEEN_LOOKS: u64 = 400_000;
/// Games that take this many times the moves of the first ones are given up, so that a draft that stalls costs little.
const MAX_STRETCH: u64 = 8;
const PILOT_GAMES: u64 = 16;
const MAX_PILOT_LENGTH: u64 = 20_000;
/// What a game's margin counts for, where the step from the narrowest loss to the narrowest win is 1.
const MARGIN_WEIGHT: f64 = 0.5;
/// A game of more moves than this has more to improve, and each choice shows less in its result. Its search gets more games
/// by as much, up to a limit.
const SHORT_GAME: u64 = 40;
const MAX_EXTENSION: u64 = 4;
/// The budget is cut short in games of more moves than this.
const PLAYS_PER_GAME: u64 = 250;

pub(super) struct Referee<'a, 'p> {
    game: &'a AnyGame<'a>,
    opponent: Opponent,
    config: TrialConfig<'a>,
    seed: u64,
    threads: Option<NonZeroUsize>,
    /// The moves of a typical game, and how many of them are choices.
    length: u64,
    choices: u64,
    /// The games that may be played, and those that were. A long or large game counts as several.
    budget: u64,
    spent: u64,
    move_cost: u64,
    progress: OnTraining<'p>,
}

impl<'a, 'p> Referee<'a, 'p> {
    /// `draft` shows how long the games are.
    pub(super) fn new(
        game: &'a AnyGame<'a>,
        effort: &Effort,
        request: TrainingRequest<'a>,
        draft: &Draft,
        budget: u64,
        progress: OnTraining<'p>,
    ) -> Result<Self, Error> {
        let config = TrialConfig {
            from: request.origin.position(),
            games: 0..0,
            max_length: MAX_PILOT_LENGTH,
            margin: game.rules().own_metrics().iter().position(|metric| metric.name == "hp_left"),
            keep_one_in: None,
        };
        let mut this = Self {
            game,
            opponent: Opponent::against(Policy::Improved, effort.state_limit),
            config,
            seed: request.seed,
            threads: effort.threads,
            length: 1,
            choices: 1,
            budget,
            spent: 0,
            move_cost: game.rules().size().move_cost,
            progress,
        };
        let pilot = this.trial(&draft.tactics(), PILOT_GAMES, Some(1))?;
        (this.length, this.choices) =
            (pilot.plays / PILOT_GAMES + 1, pilot.kept.len() as u64 / PILOT_GAMES + 1);
        this.config.max_length = MAX_STRETCH * this.length.max(PLAYS_PER_GAME);
        Ok(this)
    }

    /// The same with the budget of a search, which depends on how long the games are.
    pub(super) fn for_a_search(self) -> Self {
        let length = self.length.clamp(SHORT_GAME, MAX_EXTENSION * SHORT_GAME);
        Self { budget: self.budget * length / SHORT_GAME, ..self }
    }

    /// How many more typical games the budget allows.
    pub(super) fn games_left(&self) -> u64 {
        self.games_for(self.budget.saturating_sub(self.spent))
    }

    /// How many typical games are as much work as this many short ones.
    pub(super) fn games_for(&self, games: u64) -> u64 {
        games.saturating_mul(PLAYS_PER_GAME) / (self.length * self.move_cost).max(PLAYS_PER_GAME)
    }

    /// The indices of games on dice that nothing has been played on.
    pub(super) fn fresh(&mut self, games: u64) -> Range<u64> {
        self.config.games = self.config.games.end..self.config.games.end + games;
        self.config.games.clone()
    }

    /// About `count` positions in which these tactics make a choice, from many games.
    pub(super) fn positions(&mut self, tactics: &Tactics, count: u64) -> Result<Vec<Position>, Error> {
        let gap = (self.choices / 8).max(1);
        let mut kept = self.trial(tactics, (count * gap).div_ceil(self.choices), Some(gap))?.kept;
        kept.truncate(2 * count as usize);
        Ok(kept)
    }

    /// For each of the tactics, its move in each position.
    pub(super) fn choices(
        &mut self,
        all: &[Tactics],
        positions: &[Position],
    ) -> Result<Vec<Vec<usize>>, Error> {
        self.charge(0, (all.len() * positions.len()) as u64)?;
        let (game, opponent) = (self.game, &self.opponent);
        threads::map_apart(self.threads, 0..all.len(), &|index| {
            game.rules().choices(player(&all[index], opponent, 0), positions)
        })
    }

    /// For each of the tactics, its scores in these games.
    pub(super) fn play(&mut self, all: &[&Tactics], games: Range<u64>) -> Result<Vec<Vec<Score>>, Error> {
        let chunks = games.clone().step_by(CHUNK as usize).map(|from| from..games.end.min(from + CHUNK));
        let tasks =
            Vec::from_iter(chunks.flat_map(|chunk| (0..all.len()).map(move |index| (index, chunk.clone()))));
        let plays_per_task = CHUNK.min(games.end - games.start).max(1) * self.length * self.move_cost;
        let mut scores = vec![Vec::new(); all.len()];
        for batch in tasks.chunks((PLAYS_BETWEEN_LOOKS / plays_per_task).max(8) as usize) {
            let (game, opponent, config, seed) = (self.game, &self.opponent, &self.config, self.seed);
            let trials = threads::map_apart(self.threads, 0..batch.len(), &|task| {
                let (index, games) = batch[task].clone();
                game.rules()
                    .trial(player(all[index], opponent, seed), &TrialConfig { games, ..config.clone() })
            })?;
            for ((index, _), trial) in batch.iter().zip(trials) {
                self.charge(trial.scores.len() as u64, trial.plays)?;
                scores[*index].extend(trial.scores);
            }
        }
        Ok(scores)
    }

    fn trial(&mut self, tactics: &Tactics, games: u64, keep_one_in: Option<u64>) -> Result<Trial, Error> {
        let config = TrialConfig { games: self.fresh(games), keep_one_in, ..self.config.clone() };
        let trial = self.game.rules().trial(player(tactics, &self.opponent, self.seed), &config)?;
        self.charge(games, trial.plays).map(|()| trial)
    }

    fn charge(&mut self, games: u64, plays: u64) -> Result<(), Error> {
        self.spent += games.max(plays * self.move_cost / PLAYS_PER_GAME);
        let done = (self.spent as f64 / self.budget.max(1) as f64).min(1.0);
        if (self.progress)(done).is_break() { Err(Error::Interrupted) } else { Ok(()) }
    }
}

fn player<'a>(tactics: &'a Tactics, opponent: &'a Opponent, seed: u64) -> Player<'a> {
    Player { policy: Policy::Improved, network: None, tactics: Some(tactics), solver: None, opponent, seed }
}

/// By how much one draft did better than another, game by game.
#[derive(Clone, Copy, Default)]
pub(super) struct Gain {
    pub(super) wins: Moments,
    /// Wins and margins together. That is less noisy, and shows the way where games are all lost.
    pub(super) merit: Moments,
}

impl Gain {
    pub(super) fn add(&mut self, own: &[Score], other: &[Score]) {
        let change = |value: &dyn Fn(&Score) -> f64| {
            Moments::of(own.iter().zip(other).map(|(a, b)| value(a) - value(b)))
        };
        let merit = |score: &Score| {
            f64::from(score.is_won) * (1.0 + MARGIN_WEIGHT) + MARGIN_WEIGHT * f64::from(score.margin)
        };
        (self.wins, self.merit) =
            (self.wins.merged(change(&|score| score.is_won.into())), self.merit.merged(change(&merit)));
    }
}
