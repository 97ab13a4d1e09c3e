//! Why a question got no answer.

use rpg_core::IllegalMove;

/// Why a question got no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An exact answer would pass a limit. Sampling still works.
    #[error("the game is too large to solve exactly: {0}")]
    TooLarge(SolverLimit),
    /// The opponent is to play best, and that would pass a limit.
    #[error("the game is too large for its opponent to play best: {0}; let the opponent follow a bot")]
    OpponentTooLarge(SolverLimit),
    /// Advice was asked for a move that is not the player's.
    #[error("it is the opponent's move")]
    OpponentsMove,
    /// The game has no such policy.
    #[error("there is no policy {name:?}; choose from {}", known.join(", "))]
    #[non_exhaustive]
    UnknownPolicy {
        /// The name that was asked for.
        name: String,
        /// The names that the game has.
        known: Vec<&'static str>,
    },
    /// The game has no such metric.
    #[error("there is no outcome {name:?}; choose from {}", known.join(", "))]
    #[non_exhaustive]
    UnknownMetric {
        /// The name that was asked for.
        name: String,
        /// The names that the game has.
        known: Vec<String>,
    },
    /// The policy of this name cannot be solved.
    #[error("the policy {0:?} can only be simulated")]
    SimulateOnly(&'static str),
    /// A move was asked for after the end.
    #[error("the game is over")]
    GameOver,
    /// A state does not fit the rules.
    #[error("the state does not fit these rules")]
    InvalidState,
    /// A move that was given for review is not one of the legal ones.
    #[error("the rules do not list that move")]
    NoSuchMove,
    /// The rules refused a move that they had listed.
    #[error("the rules refused a move: {0}")]
    Refused(IllegalMove),
    /// The rules list no move in a game that is not over.
    #[error("the rules list no move, yet the game is not over")]
    NoMoves,
    /// A round was still going after this many moves.
    #[error("a round was still going after {0} moves")]
    EndlessRound(u32),
    /// The caller asked for the work to stop.
    #[error("it was interrupted")]
    Interrupted,
}

impl From<IllegalMove> for Error {
    fn from(refusal: IllegalMove) -> Self {
        Self::Refused(refusal)
    }
}

impl From<SolverLimit> for Error {
    fn from(limit: SolverLimit) -> Self {
        Self::TooLarge(limit)
    }
}

/// The limit that stopped the solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, thiserror::Error)]
pub enum SolverLimit {
    /// The game has more than this many states.
    #[error("it has more than {0} states")]
    States(u64),
    /// This many states filled the memory set aside. An explicit limit on states lifts this one.
    #[error("it has more than {0} states, the default limit for states of this size")]
    Memory(u64),
    /// More than this many moves would have to be tried.
    #[error("more than {0} moves would have to be tried")]
    Plays(u64),
    /// The dice of one move can fall in more than this many ways.
    #[error("the dice of one move can fall in more than {0} ways")]
    Branches(u32),
    /// One move can roll more than this many dice.
    #[error("one move can roll more than {0} dice")]
    Rolls(u32),
}

/// Turns a refusal for size into `None`, for callers that have another way.
pub(crate) fn unless_too_large<T>(result: Result<T, Error>) -> Result<Option<T>, Error> {
    Ok(within_limits(result)?.ok())
}

/// Sets a refusal for size apart from other errors, for callers that have another way and want to say why.
pub(crate) fn within_limits<T>(result: Result<T, Error>) -> Result<Result<T, SolverLimit>, Error> {
    match result {
        Err(Error::TooLarge(limit)) => Ok(Err(limit)),
        other => other.map(Ok),
    }
}
