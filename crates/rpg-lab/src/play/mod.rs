//! The loops that play games out on seeded dice. They are compiled for each game.

mod counting;
mod dead_end;
mod playout;
mod sample;
mod trial;

pub(crate) use counting::{Totals, count_details, simulate};
pub(crate) use playout::{Choice, choose};
pub(crate) use sample::{OnGame, Sample, SampleConfig, sample};
pub(crate) use trial::{Score, Trial, TrialConfig, choices, trial};

use crate::Policy;
use crate::exact::Solver;
use crate::opponent::Opponent;
use rpg_core::front::Tactics;
use rpg_core::{Game, Ignore, IllegalMove, Match, SeededDice, Step};
use rpg_network::Network;

/// A round this long is taken to be endless: the cap on rounds would never stop it.
pub(crate) const MAX_ROUND_MOVES: u32 = 100_000;

/// A seed that no file or flag can give, so that advice cannot foresee a game's dice.
pub(crate) const PRIVATE_SEED: u64 = SeededDice::MAX_SEED + 1;

/// All that it takes to play games out.
#[derive(Clone, Copy)]
pub(crate) struct Player<'a> {
    /// Never [`Policy::Default`].
    pub(crate) policy: Policy,
    /// That of the learned player.
    pub(crate) network: Option<&'a Network>,
    /// Those that it follows in the place of a bot's.
    pub(crate) tactics: Option<&'a Tactics>,
    /// The game as it is solved for this policy, if it is.
    pub(crate) solver: Option<&'a Solver>,
    pub(crate) opponent: &'a Opponent,
    /// Game `i` rolls stream `i` of this seed.
    pub(crate) seed: u64,
}

/// The dice that choose moves in game `index`, apart from those that the rules roll.
pub(crate) fn choice_dice(seed: u64, index: u64) -> SeededDice {
    SeededDice::stream(seed ^ (1 << 63), index)
}

/// Plays a move and drops its events. Outside the hottest loops, one copy of the rules will do for all callers.
#[inline(never)]
pub(crate) fn play_unseen<G: Game>(
    game: &G,
    position: &mut Match<G::State>,
    choice: &G::Move,
    dice: &mut SeededDice,
) -> Result<Step, IllegalMove> {
    position.play(game, choice, dice, &mut Ignore)
}
