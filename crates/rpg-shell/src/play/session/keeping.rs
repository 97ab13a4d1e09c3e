//! Keeps a session in its store and its record, and takes up edits of the store.

use super::{Session, checked_game};
use crate::lab::{Hint, hint};
use crate::play::Entry;
use crate::play::dice::{TableDice, Throw};
use crate::record::{Beginning, MoveLine, Mover, StartLine, fingerprint};
use crate::{Move, Playable};
use anyhow::Context;
use rpg_core::Match;
use rpg_core::front::Tone;
use rpg_core::store::{Save, SaveOf};
use serde_json::json;
use std::sync::Arc;

impl<S: Playable> Session<'_, S> {
    pub(crate) fn save(&self) -> SaveOf<S> {
        let mut save = Save::new(self.scenario.clone(), self.seed, self.state().clone());
        (save.dice_position, save.rounds) =
            (self.now.dice.seeded.position(), self.now.position.rounds_done());
        save
    }

    /// Writes the game as it stands to the record, as a starting point.
    pub(crate) fn record_start(&mut self, beginning: Beginning) -> anyhow::Result<()> {
        if self.recorder.is_none() {
            return Ok(());
        }
        let line = StartLine::new(
            self.narrator.app.name,
            beginning,
            self.save(),
            self.narrator.telling.verbose,
            self.by_hand,
        );
        self.recorder.as_mut().map_or(Ok(()), |recorder| recorder.append_durably(&line))
    }

    pub(super) fn commit(&mut self, choice: &Move<S>, by: Mover, throw: &Throw) -> anyhow::Result<()> {
        if let (Some(save), Some(store)) = (self.store.is_some().then(|| self.save()), &mut self.store) {
            store.commit(&save)?;
        }
        let is_over = self.ending().is_some();
        let Some(recorder) = &mut self.recorder else { return Ok(()) };
        let check = fingerprint(self.now.position.state())?;
        let line = MoveLine {
            turn: self.now.turns,
            by,
            choice,
            dice: throw.faces.clone(),
            given: throw.given,
            check,
        };
        // Moves that nobody chose follow from the last one that was, so they need not wait for the disk.
        if by == Mover::Player || is_over { recorder.append_durably(&line) } else { recorder.append(&line) }
    }

    /// Takes up whatever was changed in the store since the last move.
    pub(super) fn reload(&mut self) -> anyhow::Result<()> {
        self.load_edit()?.map_or(Ok(()), |save| self.take_edit(save))
    }

    /// The save, if it is not what the session last wrote.
    fn load_edit(&mut self) -> anyhow::Result<Option<SaveOf<S>>> {
        let Some(store) = &mut self.store else { return Ok(None) };
        let saved =
            store.load(&self.scenario, self.seed)?.context("the saved game is gone; --new starts over")?;
        Ok((!self.is_at(&saved)?).then_some(saved))
    }

    /// The work of a hint for the position that the next move will meet, edits included.
    pub(crate) fn hint_job(&mut self) -> impl FnOnce() -> Hint + Send + use<S> {
        let position = self.load_edit().and_then(|edit| match edit {
            Some(save) => Ok((Arc::new(checked_game(&save)?), save.state)),
            None => Ok((Arc::clone(&self.game), self.state().clone())),
        });
        move || position.map_or_else(Hint::none, |(game, state)| hint(&*game, &state))
    }

    pub(crate) fn is_at(&self, save: &SaveOf<S>) -> serde_json::Result<bool> {
        let dice = (self.seed, self.now.dice.seeded.position());
        Ok(save.state == *self.state()
            && (save.seed, save.dice_position) == dice
            && save.rounds == self.now.position.rounds_done()
            && fingerprint(&save.scenario)? == fingerprint(&self.scenario)?)
    }

    pub(crate) fn take_edit(&mut self, save: SaveOf<S>) -> anyhow::Result<()> {
        self.game = Arc::new(checked_game(&save)?);
        self.now.position = Match::new(save.state, save.rounds);
        self.now.dice.seeded = TableDice::new(save.seed, save.dice_position).seeded;
        (self.scenario, self.seed) = (save.scenario, save.seed);
        self.last_events.clear();
        self.record_start(Beginning::Edited)?;
        self.narrator.entries.push(Entry::new(
            Tone::Notice,
            "The save was edited.",
            json!({ "event": "edit" }),
        ));
        self.tell_if_over()
    }
}
