//! What a move reports.

use serde::Serialize;

/// Something that happened in a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// No minion was alive when the round's last player began its turn.
    NoMinions,
    /// A spawn, an attack, a defeat, a charge or a shield.
    #[serde(untagged)]
    Combat(rpg_core::Event<Who>),
}

/// Someone in an [`Event`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Who {
    /// The player at this index.
    Player(usize),
    /// The boss.
    Boss,
    /// The minion that had this index among the living ones, oldest first.
    Minion(usize),
}
