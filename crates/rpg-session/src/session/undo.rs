//! Undo, and the recap that follows an undo or a resume.

use super::Session;
use crate::erased::Events;
use crate::error::Error;
use crate::narrator::{Message, Narration};
use crate::record::UndoLine;
use serde_json::json;

impl Session {
    /// Whether this game has undo at all.
    pub fn can_undo(&self) -> bool {
        !self.narrator.spec.has_store
    }

    /// Goes back to before the player's last move, dice and all. If there is none, a message says so.
    ///
    /// # Errors
    /// The record cannot be written.
    pub fn undo(&mut self) -> Result<(), Error> {
        let Some(before) = self.history.pop() else {
            let reason =
                if self.can_undo() { "There is no move to take back." } else { "This game has no undo." };
            self.narrator.refuse(reason);
            return Ok(());
        };
        if let Some(recorder) = &mut self.recorder {
            recorder.append_durably(&UndoLine { to_turn: before.turns })?;
        }
        self.now = before;
        self.recap("The move was taken back.", "undo");
        Ok(())
    }

    /// Replaces the messages of a replay by those that open a resumed game.
    pub(crate) fn reintroduce(&mut self, narration: Narration) -> Result<(), Error> {
        self.narrator.narration = narration;
        self.narrator.messages =
            Message::luck(&self.narrator.spec, &mut self.scenario, self.seed).into_iter().collect();
        self.narrator.introduce(&*self.rules, &self.now.position, self.seed, true);
        if self.ending().is_none() {
            self.recap(&format!("The game goes on in {} {}.", self.rules.round(), self.round()), "resume");
        }
        self.narrate_if_over()
    }

    fn recap(&mut self, headline: &str, event: &str) {
        self.last_events = Events::default();
        self.round_is_open = self.now.position.rounds() > self.now.position.rounds_done();
        let (event, view) = (json!({ "event": event, "round": self.round() }), self.view());
        self.narrator.recap(headline, event, &view);
    }
}
