//! Why there is no report.

use rpg_core::scenario::ScenarioError;
use rpg_lab::SolverLimit;
use rpg_scenario::LoadError;

/// Why there is no report.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An option is wrong, for this reason.
    #[error("{0}")]
    Option(String),
    /// A key is unknown, or the game refuses a value for it.
    #[error(transparent)]
    Key(#[from] LoadError),
    /// The scenario is outside its limits.
    #[error(transparent)]
    Scenario(#[from] ScenarioError),
    /// The game is too large for what was asked.
    #[error("{}; {advice}", rpg_lab::Error::TooLarge(*limit))]
    #[non_exhaustive]
    TooLarge {
        /// The limit that was reached.
        limit: SolverLimit,
        /// What to try instead.
        advice: String,
    },
    /// The lab gave no answer.
    #[error(transparent)]
    Lab(#[from] rpg_lab::Error),
    /// The game lists no number to change.
    #[error("this game lists no stats to tune")]
    NoStats,
    /// A chart was asked of a report that has none.
    #[error("this report has no chart")]
    NoChart,
    /// The chart cannot be written as CSV.
    #[error(transparent)]
    Csv(#[from] csv::Error),
    /// The result cannot be written as JSON.
    #[error(transparent)]
    Json(#[from] serde_json::Error),
}

impl Error {
    /// Whether the fault is in the options, rather than in the game or a file.
    pub fn is_usage(&self) -> bool {
        matches!(self, Self::Option(_)) || matches!(self, Self::Key(error) if error.is_usage())
    }

    /// If the error is that the game is too large, adds what to do `instead`.
    pub(crate) fn advising(error: rpg_lab::Error, instead: &str) -> Self {
        match error {
            rpg_lab::Error::TooLarge(
                limit @ (SolverLimit::States(_) | SolverLimit::Memory(_) | SolverLimit::Plays(_)),
            ) => Self::TooLarge { limit, advice: format!("{instead}, or raise --max-states") },
            rpg_lab::Error::TooLarge(limit) => Self::TooLarge { limit, advice: instead.into() },
            other => other.into(),
        }
    }
}
