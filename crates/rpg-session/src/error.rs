//! Why a game cannot go on.

use rpg_core::IllegalMove;
use rpg_core::scenario::ScenarioError;
use std::{fmt, io};

/// Why a game cannot start or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The scenario is outside its limits.
    #[error(transparent)]
    Scenario(#[from] ScenarioError),
    /// A saved state does not fit its scenario.
    #[error("the state does not fit the scenario")]
    InvalidState,
    /// The game's store failed.
    #[error(transparent)]
    Store(Box<dyn std::error::Error + Send + Sync>),
    /// The store was emptied during the game.
    #[error("the saved game is gone; --new starts over")]
    SaveGone,
    /// A face that was given by hand is not on its die.
    #[error("--rolls: {face} cannot come up on a die of {sides} sides; that turn was not played")]
    #[non_exhaustive]
    ImpossibleRoll {
        /// The face.
        face: u32,
        /// The sides of the die.
        sides: u32,
    },
    /// The rules refused a move that they had listed.
    #[error("the game refused a move that it listed: {0}")]
    Refused(IllegalMove),
    /// The rules offer no move in a game that is not over.
    #[error("the game is not over, but offers no move")]
    NoMoves,
    /// The policy that plays, or the opponent, found no move.
    #[error(transparent)]
    Lab(#[from] rpg_lab::Error),
    /// An earlier error ended the game.
    #[error("the game has stopped")]
    Stopped,
    /// A state, move or event cannot be written as JSON.
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    /// A record cannot be read, verified or written.
    #[error(transparent)]
    Record(#[from] RecordError),
}

/// What is wrong with a record, and where.
#[derive(Debug, thiserror::Error)]
pub struct RecordError {
    pub(crate) name: String,
    pub(crate) line: Option<usize>,
    pub(crate) problem: Box<Problem>,
}

impl fmt::Display for RecordError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, line, problem } = self;
        match line {
            Some(line) => write!(f, "{name}, line {line}: {problem}"),
            None => write!(f, "{name}: {problem}"),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Problem {
    #[error("cannot read the record: {0}")]
    Read(io::Error),
    #[error("cannot write the record: {0}")]
    Write(io::Error),
    #[error("the file holds no record")]
    Empty,
    #[error("the first line is cut short, so the file holds no record")]
    CutStart,
    #[error("a line of a record has at most {0} MiB")]
    LineTooLong(u64),
    #[error("the file is UTF-16, but a record is UTF-8; save it as that")]
    Utf16,
    #[error("this is not a line of a record: it is not valid JSON (column {0})")]
    NotJson(usize),
    #[error("this is not a line of a record: its `type` must be start, move or undo")]
    UnknownType,
    /// The field, and serde's words on it.
    #[error("this is not a line of a record: {0:.300}")]
    WrongField(String),
    #[error("format {found} is newer than this program reads (format {known}); update the program")]
    NewerFormat { found: u64, known: u64 },
    #[error("there is no format 0; the first is 1")]
    FormatZero,
    #[error("this is a record of {found:.64}, not of {expected}")]
    OtherGame { found: String, expected: &'static str },
    #[error("a record begins with a `start` line")]
    NoStart,
    #[error("a second game starts here, but a record holds one")]
    SecondStart,
    #[error("the starting state disagrees with the scenario and seed")]
    WrongStart,
    #[error("no undo leads from turn {from} back to turn {to}")]
    WrongUndo { from: usize, to: usize },
    #[error("turn {0} disagrees: {1}")]
    WrongTurn(usize, Disagreement),
    #[error(transparent)]
    Unplayable(#[from] Error),
}

/// How a recorded move differs from the same move played again.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Disagreement {
    #[error("the record has turn {0} in its place")]
    Number(usize),
    #[error("`given` counts more dice than there are")]
    TooManyGiven,
    #[error("the dice {0:?} do not fit the move")]
    ImpossibleDice(Vec<u32>),
    #[error("the rules refuse the move: {0}")]
    Refused(IllegalMove),
    #[error("the game is already over")]
    GameOver,
    #[error("the record has the dice {recorded:?}, but {rolled:?} come up")]
    OtherDice { recorded: Vec<u32>, rolled: Vec<u32> },
    #[error("the move leads to another state than the one recorded")]
    OtherState,
}
