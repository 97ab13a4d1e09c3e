//! The lines of a record. Users keep these files, so a change here needs a new format and a migration.

use crate::erased::Rules;
use rpg_lab::Position;
use serde::{Deserialize, Serialize};
use std::hash::Hasher;

pub(crate) const FORMAT: u64 = 2;
/// Before this format, every check was of the serialized state.
pub(crate) const FIRST_FORMAT_WITH_MEANING: u64 = 2;

/// Where a game starts from. The first line is one, and so is each edit of the save.
#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename = "start")]
pub(crate) struct StartLine<S, State> {
    pub(crate) format: u64,
    pub(crate) game: String,
    pub(crate) beginning: Beginning,
    pub(crate) verbose: bool,
    pub(crate) by_hand: bool,
    pub(crate) seed: u64,
    pub(crate) dice_position: u64,
    pub(crate) rounds: u32,
    /// Left out where the scenario and the seed give it, and `check` stands for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) state: Option<State>,
    /// Only in a game whose states have a meaning.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) check: Option<String>,
    pub(crate) scenario: S,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Beginning {
    New,
    Resumed,
    Edited,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename = "move")]
pub(crate) struct MoveLine<M> {
    /// Only in a line that was added to a record of an older format.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) format: Option<u64>,
    pub(crate) turn: usize,
    pub(crate) by: Mover,
    #[serde(rename = "move")]
    pub(crate) choice: M,
    pub(crate) dice: Vec<u32>,
    /// How many of the first dice came from `--rolls`, not from the seed.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(crate) given: usize,
    /// The [`check_of`] the state after the move.
    pub(crate) check: String,
}

/// Who chose a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mover {
    /// The person who plays.
    Player,
    /// The rules, or a bot.
    Game,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename = "undo")]
pub(crate) struct UndoLine {
    /// How many turns stand afterwards.
    pub(crate) to_turn: usize,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

/// The hash of what a position's state means, or else of the state itself.
pub(crate) fn check_of(rules: &dyn Rules, position: &Position) -> serde_json::Result<String> {
    match rules.meaning(position) {
        Some(meaning) => Ok(hash(meaning.as_bytes())),
        None => fingerprint(rules.state(position)),
    }
}

/// The hash of a value's compact JSON.
pub(crate) fn fingerprint(value: &dyn erased_serde::Serialize) -> serde_json::Result<String> {
    Ok(hash(&serde_json::to_vec(value)?))
}

/// 64-bit FNV-1a, in hex.
fn hash(bytes: &[u8]) -> String {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(bytes);
    format!("{:016x}", hasher.finish())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_fingerprint_is_fnv_1a_of_the_json() {
        let by_definition = b"[1,2]".iter().fold(0xcbf2_9ce4_8422_2325u64, |hash, &byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        });
        assert_eq!(super::fingerprint(&[1, 2]).unwrap(), format!("{by_definition:016x}"));
    }
}
