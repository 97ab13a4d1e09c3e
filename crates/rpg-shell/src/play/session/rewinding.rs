//! Picks a game up at an earlier moment: after `undo`, or at the end of its record.

use super::Session;
use crate::Playable;
use crate::play::{Entry, Telling};
use crate::record::UndoLine;
use rpg_core::front::Present;
use serde_json::json;

pub(crate) enum Undone {
    Done,
    Refused(&'static str),
}

impl<S: Playable> Session<'_, S> {
    pub(crate) fn can_undo(&self) -> bool {
        self.narrator.app.store.is_none()
    }

    /// Goes back to before the player's last move, dice and all.
    pub(crate) fn undo(&mut self) -> anyhow::Result<Undone> {
        if !self.can_undo() {
            return Ok(Undone::Refused("This game has no undo."));
        }
        let Some(before) = self.history.pop() else {
            return Ok(Undone::Refused("There is no move to take back."));
        };
        if let Some(recorder) = &mut self.recorder {
            recorder.append_durably(&UndoLine { to_turn: before.turns })?;
        }
        self.now = before;
        self.recap("The move was taken back.", "undo");
        Ok(Undone::Done)
    }

    /// Opens a game that was rebuilt from its record, in place of all that the rebuilding told.
    pub(crate) fn reintroduce(&mut self, telling: Telling) -> anyhow::Result<()> {
        self.narrator.telling = telling;
        self.narrator.entries =
            Entry::luck(self.narrator.app, &mut self.scenario, self.seed).into_iter().collect();
        self.narrator.introduce(&self.game, &self.now.position, self.seed, true);
        if self.ending().is_none() {
            self.recap(&format!("The game goes on in {} {}.", S::Game::ROUND, self.round()), "resume");
        }
        self.tell_if_over()
    }

    fn recap(&mut self, headline: &str, event: &str) {
        self.last_events.clear();
        self.round_is_open = self.now.position.rounds() > self.now.position.rounds_done();
        let (event, view) = (json!({ "event": event, "round": self.round() }), self.view());
        self.narrator.recap(headline, event, &view);
    }
}
