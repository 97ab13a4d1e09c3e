//! Parses requests, and passes each to its game.

use crate::error::{Error, Result};
use crate::files;
use crate::game::{AnyGame, Game};
use crate::protocol::{Answer, Reply, Request};
use crate::upload::Upload;
use crate::wording::without_flags;
use rpg_report::OnProgress;
use rpg_session::Playable;

/// The games of a page. Start from the default and add each [`with`](Self::with).
#[derive(Default)]
pub struct Engine {
    games: Vec<Box<dyn AnyGame>>,
}

/// Who is told how a long request is getting on.
#[derive(Clone, Copy)]
pub struct Watcher<'a> {
    /// Hears how much is done.
    pub progress: OnProgress<'a>,
    /// Gets each part of a report that is ready before the rest, as JSON.
    pub early_part: &'a (dyn Fn(&str) + Sync),
}

impl Default for Watcher<'_> {
    fn default() -> Self {
        Self { progress: &|_| {}, early_part: &|_| {} }
    }
}

impl Engine {
    /// The same engine with one more game.
    #[must_use]
    pub fn with<S: Playable>(mut self, game: Game<S>) -> Self {
        self.games.push(Box::new(game));
        self
    }

    /// Answers a request, which may be about the `uploads`, with `{"answer": ...}` or `{"error": "..."}`.
    pub fn answer(&mut self, request: &str, uploads: &[Upload], watcher: Watcher<'_>) -> String {
        let reply = match self.perform(request, uploads, watcher) {
            Ok(answer) => Reply::Answered(Box::new(answer)),
            Err(error) => Reply::Failed { error: without_flags(&error.to_string()) },
        };
        serde_json::to_string(&reply).expect("a reply holds no map, so it always serializes")
    }

    fn perform(&mut self, request: &str, uploads: &[Upload], watcher: Watcher<'_>) -> Result<Answer> {
        match serde_json::from_str(request)? {
            Request::Catalog => Ok(Answer::Catalog(self.games.iter().map(|game| game.info()).collect())),
            Request::Identify => Ok(Answer::Identify(files::identify(&self.games, uploads))),
            Request::Game { name, task } => {
                let found = self.games.iter_mut().find(|each| each.name() == name);
                found.ok_or(Error::UnknownGame(name))?.perform(*task, uploads, watcher)
            }
        }
    }
}
