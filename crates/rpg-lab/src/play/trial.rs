//! Games that compare tactics, with synchronised common random numbers.
//!
//! On one stream of dice, two games part at their first different move and share no luck from there on. Here each turn has a
//! stream of its own, so the dragon's second breath is the same in both, whatever the party has done.

use super::playout::Playout;
use super::{Player, play_unseen};
use crate::{Error, Position};
use rpg_core::front::Study;
use rpg_core::{Ignore, Match, Outcome, SeededDice};
use std::ops::Range;

/// Keys that fall into one of these counters only share a little less luck.
const COUNTER_BITS: u32 = 8;
/// 2^64 over the golden ratio, for multiplicative hashing.
const SPREAD: u64 = 0x9E37_79B9_7F4A_7C15;

/// Which games to play.
#[derive(Clone)]
pub(crate) struct TrialConfig<'a> {
    /// Where they begin; `None` is a new game.
    pub(crate) from: Option<&'a Position>,
    pub(crate) games: Range<u64>,
    /// A game that takes more moves than this is given up as lost.
    pub(crate) max_length: u64,
    /// The index among the game's own metrics of one that says how safely a game was won.
    pub(crate) margin: Option<usize>,
    /// Keeps the position before one choice in this many.
    pub(crate) keep_one_in: Option<u64>,
}

/// How one game went.
#[derive(Clone, Copy)]
pub(crate) struct Score {
    pub(crate) is_won: bool,
    /// From 0 to 1: how safely it was won, or how far it got.
    pub(crate) margin: f32,
}

#[derive(Default)]
pub(crate) struct Trial {
    pub(crate) scores: Vec<Score>,
    pub(crate) plays: u64,
    pub(crate) kept: Vec<Position>,
}

pub(crate) fn trial<G: Study>(
    game: &G,
    player: Player<'_>,
    config: &TrialConfig<'_>,
) -> Result<Trial, Error> {
    let (from, mut playout) = (config.from.map(Position::of::<G>).transpose()?, Playout::new(game, player));
    let mut trial = Trial::default();
    for index in config.games.clone() {
        let start = || Match::new(game.start(&mut SeededDice::stream(player.seed, index), &mut Ignore), 0);
        let (mut position, mut turns) = (from.cloned().unwrap_or_else(start), [0u64; 1 << COUNTER_BITS]);
        let (mut plays, mut choices) = (0, index);
        playout.begin(index);
        while position.ending(game).is_none() && plays < config.max_length {
            let unlisted =
                || config.keep_one_in.is_none().then(|| playout.unlisted_move(game, position.state()))?;
            let choice = match game.only_move(position.state()).or_else(unlisted) {
                Some(only) => only,
                None => {
                    let chosen = playout.choose(game, &position)?;
                    choices += 1;
                    if playout.moves.len() > 1 && config.keep_one_in.is_some_and(|gap| choices % gap == 0) {
                        trial.kept.push(position.clone().into());
                    }
                    playout.moves[chosen].clone()
                }
            };
            let key = game.turn_key(position.state()).wrapping_mul(SPREAD);
            let turn = &mut turns[(key >> (u64::BITS - COUNTER_BITS)) as usize];
            *turn += 1;
            let seed = player.seed ^ key.wrapping_add(*turn).wrapping_mul(SPREAD);
            play_unseen(game, &mut position, &choice, &mut SeededDice::stream(seed, index))?;
            plays += 1;
        }
        let is_won = game.outcome(position.state()) == Some(Outcome::Win);
        let margin = match config.margin {
            _ if !is_won => game.progress(position.state()),
            Some(metric) => game.metric(metric, position.state(), Outcome::Win),
            None => 0.0,
        };
        trial.scores.push(Score { is_won, margin: f64::min(margin.max(0.0), 1.0) as f32 });
        trial.plays += plays;
    }
    Ok(trial)
}

/// The index of the player's move in each position.
pub(crate) fn choices<G: Study>(
    game: &G,
    player: Player<'_>,
    positions: &[Position],
) -> Result<Vec<usize>, Error> {
    let mut playout = Playout::new(game, player);
    positions.iter().map(|position| playout.choose(game, position.of::<G>()?)).collect()
}
