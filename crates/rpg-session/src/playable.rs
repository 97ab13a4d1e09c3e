//! The bounds that a game's types must meet to be played and recorded.

use rpg_core::{Game, scenario::Scenario};
use serde::{Serialize, de::DeserializeOwned};

/// A [`Scenario`] whose settings, states, moves and events can go into files. Every such scenario has it:
/// derive `Serialize` for all four, and `Deserialize` for all but the events.
pub trait Playable:
    Scenario<
        Game: Game<State: Serialize + DeserializeOwned, Move: Serialize + DeserializeOwned, Event: Serialize>,
    > + Serialize
    + DeserializeOwned
    + Send
    + Sync
    + 'static
{
}

impl<S> Playable for S where
    S: Scenario<
            Game: Game<
                State: Serialize + DeserializeOwned,
                Move: Serialize + DeserializeOwned,
                Event: Serialize,
            >,
        > + Serialize
        + DeserializeOwned
        + Send
        + Sync
        + 'static
{
}

/// The state of the game that scenario `S` sets up.
pub type State<S> = <<S as Scenario>::Game as Game>::State;
pub(crate) type Move<S> = <<S as Scenario>::Game as Game>::Move;
