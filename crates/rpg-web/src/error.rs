//! Why a request has no answer.

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("this page has no game called {0:?}")]
    UnknownGame(String),
    #[error("this game has no {0} called {1:?}")]
    Unknown(&'static str, String),
    #[error("no game is in progress")]
    NoGame,
    #[error("that move is not on the menu")]
    NoSuchMove,
    #[error("no file was given")]
    NoFile,
    /// The user's input is invalid, for this reason.
    #[error("{0}")]
    Input(String),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error(transparent)]
    Toml(#[from] toml::ser::Error),
    #[error(transparent)]
    Load(#[from] rpg_scenario::LoadError),
    #[error(transparent)]
    Setting(#[from] rpg_scenario::SettingError),
    #[error(transparent)]
    Session(#[from] rpg_session::Error),
    #[error(transparent)]
    Stage(#[from] rpg_session::stage::StageError),
    #[error(transparent)]
    Report(#[from] rpg_report::Error),
}

pub(crate) type Result<T> = std::result::Result<T, Error>;
