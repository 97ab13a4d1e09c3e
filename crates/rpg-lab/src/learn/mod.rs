//! A player that teaches itself a game: temporal-difference learning of a value network.
//!
//! The network judges afterstates, the states just after a move. A move is chosen by one ply of expectimax over
//! it, and [`train`] improves it by self-play. The method is that of Sutton and Barto, "Reinforcement Learning:
//! An Introduction", with the game's own [`features`](Study::features) as input.

mod explore;
mod search;
mod strata;
mod train;

pub(crate) use search::{Search, Stall};
pub(crate) use train::{TrainingConfig, train};

use crate::exact::stored_size;
use rpg_core::front::{Features, Study};
use rpg_core::{Ignore, SeededDice};

/// What a game's first state tells about its size.
#[derive(Clone, Copy)]
pub(crate) struct Size {
    /// Whether the game supplies features.
    pub(crate) can_learn: bool,
    /// How many inputs a network for it has.
    pub(crate) inputs: usize,
    /// How many times as much as in a small game a move costs.
    pub(crate) move_cost: u64,
}

impl Size {
    pub(crate) fn of<G: Study>(game: &G) -> Self {
        const FEW_FEATURES: u64 = 40;
        const FEW_BYTES: u64 = 700;
        let (state, mut features) = (game.start(&mut SeededDice::new(0), &mut Ignore), Features::default());
        game.features(&state, &mut features);
        let can_learn = features.slots() > 0;
        let move_cost = (features.nonzero().len() as u64 / FEW_FEATURES).max(stored_size(&state) / FEW_BYTES);
        encode(game, &state, 0, &mut features);
        Self { can_learn, inputs: features.slots(), move_cost: move_cost.max(1) }
    }
}

/// The network's input: a constant, the progress, the rounds used and then the game's own features.
#[inline]
fn encode<G: Study>(game: &G, state: &G::State, rounds_done: u32, input: &mut Features) {
    input.clear();
    input.flag(true);
    input.gauge(game.progress(state));
    input.gauge(f64::from(rounds_done) / f64::from(game.max_rounds().max(1)));
    game.features(state, input);
}
