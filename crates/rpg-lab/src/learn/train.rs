//! Training by self-play: TD(λ) on afterstates.
//!
//! The target of an afterstate comes from the next decision, backwards from the end of the game:
//! `G = γ (Q + λ (G' - V'))`. `Q` is the value of the best move there, `V'` the value of the afterstate that was
//! reached and `G'` its target. Taking `V'` off cancels most of the luck, and the cost of an exploring move.

use super::Size;
use super::explore::{Exploration, index_below, uniform};
use super::search::{PROGRESS_WEIGHT, Search, Stall, final_value};
use super::strata::Detail;
use crate::opponent::Opponent;
use crate::play::{MAX_ROUND_MOVES, play_unseen};
use crate::position::list_moves;
use crate::{Error, Position};
use rpg_core::front::Study;
use rpg_core::{Chance, Ignore, Match, Outcome, SeededDice, Side};
use rpg_network::{Example, Network, Replay, Value};
use std::ops::ControlFlow;

const GAMMA: f32 = 0.999;
// Each of these goes evenly from its first value to its last in the course of training.
const LEARNING_RATE: [f64; 2] = [0.01, 0.0];
const EPSILON: [f64; 2] = [0.2, 0.05];
/// A high λ carries the result back through a long game; a low one is less noisy once the values are about right.
const LAMBDA: [f64; 2] = [0.93, 0.5];
/// Progress leads the way until there are wins to learn from. By mid-training it has its weight in play.
const PROGRESS_WEIGHTS: [f64; 2] = [1.0, -1.0];
/// A network that knows a similar game begins this far along those schedules.
const HEAD_START: f64 = 0.5;

const IN_TRAINING: Detail = Detail { strata: 2, band_ways: 9 };
/// How many positions are kept for games to start from.
const STARTS: usize = 512;
/// A longer game is learned from in pieces of this many decisions.
const MAX_TRACE: usize = 512;
/// A game that has made no progress for this many decisions counts as a draw.
const MAX_STALL: u32 = 200;
/// How many moves may be tried for each decision asked for, so that wide or large games take no longer.
const WORK_PER_DECISION: u64 = 20;
/// Training games count as long from this many decisions on average.
const LONG_GAME: u64 = 40;
/// A game that shows no choice in this many games has nothing to learn.
const GAMES_WITHOUT_CHOICE: u32 = 64;

/// What to train.
pub(crate) struct TrainingConfig<'a> {
    /// A network that fits the game, to go on from.
    pub(crate) network: Option<&'a Network>,
    /// Where games begin; `None` is a new game.
    pub(crate) from: Option<&'a Position>,
    pub(crate) opponent: &'a Opponent,
    /// How many decisions to learn from.
    pub(crate) decisions: u64,
    pub(crate) seed: u64,
}

/// Trains a network. `progress` is told the share that is done, and can stop the training.
pub(crate) fn train<G: Study>(
    game: &G,
    config: &TrainingConfig<'_>,
    progress: &mut dyn FnMut(f64) -> ControlFlow<()>,
) -> Result<Network, Error> {
    let (mut dice, size) = (SeededDice::new(config.seed), Size::of(game));
    let from = config.from.map(Position::of::<G>).transpose()?;
    let network = config.network.cloned().unwrap_or_else(|| Network::random(size.inputs, &mut dice));
    let mut trainer = Trainer {
        game,
        opponent: config.opponent,
        replay: Replay::new(&network),
        network,
        dice,
        search: Search::with_detail(IN_TRAINING),
        moves: Vec::new(),
        trace: Vec::new(),
        starts: Vec::new(),
        decisions: 0,
        forced_moves: 0,
        max_decisions: config.decisions,
        move_cost: size.move_cost,
        head_start: if config.network.is_some() { HEAD_START } else { 0.0 },
    };
    let mut games = 0;
    while trainer.done() < 1.0 && (trainer.decisions > 0 || games < GAMES_WITHOUT_CHOICE) {
        if progress(trainer.done()).is_break() {
            return Err(Error::Interrupted);
        }
        let start = trainer.start(from);
        trainer.play(start)?;
        games += 1;
    }
    trainer.network.knows_long_games = trainer.decisions > LONG_GAME * u64::from(games);
    Ok(trainer.network)
}

/// One decision of a training game.
struct Decision {
    /// The value of the best move.
    best: Value,
    /// The value of the afterstate that was reached.
    reached: Value,
    /// Its features, unless the game ended there.
    input: Option<Vec<(usize, f32)>>,
}

struct Trainer<'a, G: Study> {
    game: &'a G,
    opponent: &'a Opponent,
    network: Network,
    dice: SeededDice,
    search: Search<G>,
    moves: Vec<G::Move>,
    trace: Vec<Decision>,
    replay: Replay,
    starts: Vec<Match<G::State>>,
    decisions: u64,
    forced_moves: u64,
    max_decisions: u64,
    move_cost: u64,
    head_start: f64,
}

impl<G: Study> Trainer<'_, G> {
    /// The share of the budget that is spent.
    fn done(&self) -> f64 {
        let work = (self.search.evaluations + self.forced_moves) * self.move_cost;
        self.decisions.max(work / WORK_PER_DECISION) as f64 / self.max_decisions.max(1) as f64
    }

    fn schedule(&self, [first, last]: [f64; 2]) -> f64 {
        first + (last - first) * (self.head_start + (1.0 - self.head_start) * self.done().min(1.0))
    }

    /// Exploring starts: half the games begin in a position that was met before.
    fn start(&mut self, from: Option<&Match<G::State>>) -> Match<G::State> {
        if !self.starts.is_empty() && uniform(&mut self.dice) < 0.5 {
            let index = index_below(&mut self.dice, self.starts.len());
            return self.starts[index].clone();
        }
        from.cloned().unwrap_or_else(|| Match::new(self.game.start(&mut self.dice, &mut Ignore), 0))
    }

    fn remember(&mut self, position: &Match<G::State>) {
        const ONE_IN: usize = 16;
        let place = index_below(&mut self.dice, STARTS * ONE_IN);
        if place < self.starts.len() {
            self.starts[place] = position.clone();
        } else if place < STARTS {
            self.starts.push(position.clone());
        }
    }

    /// Plays one game, and learns from it.
    fn play(&mut self, mut position: Match<G::State>) -> Result<(), Error> {
        let game = self.game;
        let mut exploration = Exploration::new(self.schedule(EPSILON), &mut self.dice);
        let progress_weight = self.schedule(PROGRESS_WEIGHTS).max(PROGRESS_WEIGHT);
        let (mut stall, mut forced) = (Stall::default(), 0);
        while position.ending(game).is_none() && stall.choices < MAX_STALL && forced < MAX_ROUND_MOVES {
            if self.done() >= 1.0 {
                self.learn(None);
                return Ok(());
            }
            list_moves(game, position.state(), &mut self.moves)?;
            let (state, moves) = (position.state(), &self.moves);
            if moves.len() == 1 || game.side_to_move(state) == Side::Opponent {
                let roll = || self.dice.roll(moves.len() as u32);
                let index =
                    if moves.len() == 1 { 0 } else { self.opponent.pick(game, &position, moves, roll)? };
                play_unseen(game, &mut position, &moves[index], &mut self.dice)?;
                self.forced_moves += 1;
                forced += 1;
                continue;
            }
            forced = 0;
            self.decisions += 1;
            self.remember(&position);
            let best =
                self.search.best(game, &self.network, &position, &self.moves, &mut stall, progress_weight)?;
            let index = exploration.pick(&self.moves, &best, stall, &mut self.dice);
            play_unseen(game, &mut position, &self.moves[index], &mut self.dice)?;
            let reached = self.search.value(game, &self.network, position.state(), position.rounds_done());
            let input = position.ending(game).is_none().then(|| self.search.input.nonzero().to_vec());
            self.trace.push(Decision { best: best.value, reached, input });
            if self.trace.len() == MAX_TRACE {
                self.learn(None);
            }
        }
        let won = game.outcome(position.state()) == Some(Outcome::Win);
        self.learn(Some(final_value(game, position.state(), won)));
        Ok(())
    }

    /// Turns the trace into examples, and trains on those of the replay memory. `end` is how the game ended.
    fn learn(&mut self, end: Option<Value>) {
        let Some(last) = self.trace.last() else { return };
        let mut target = end.unwrap_or(last.reached);
        let lambda = self.schedule(LAMBDA) as f32;
        while let Some(Decision { best, reached, input }) = self.trace.pop() {
            if let Some(input) = input {
                self.replay.add(Example { input, target });
            }
            let back = |best: f32, target: f32, reached: f32| GAMMA * (best + lambda * (target - reached));
            target = Value {
                win: back(best.win, target.win, reached.win).clamp(0.0, 1.0),
                progress: back(best.progress, target.progress, reached.progress).clamp(0.0, 1.0),
            };
        }
        let rate = self.schedule(LEARNING_RATE) as f32;
        self.replay.train(&mut self.network, rate, &mut self.dice);
    }
}
