//! Writes a session to its store and its record, and reads back edits that were made to the store by hand.

use super::{GamePosition, Session, checked_rules};
use crate::dice::{Rolls, SessionDice};
use crate::erased::{AnyMove, Events};
use crate::error::Error;
use crate::narrator::Message;
use crate::record::{Beginning, FORMAT, MoveLine, Mover, StartLine, check_of, fingerprint};
use crate::store::{AnySave, AnyStore};
use rpg_core::front::Tone;
use serde_json::json;

impl Session {
    fn save(&self) -> AnySave {
        let (scenario, position) = (self.scenario.clone(), self.now.position.clone());
        AnySave { scenario, seed: self.seed, dice_position: self.dice_position(), position }
    }

    /// Whether the game says what its states mean. If not, a record checks the serialized state.
    pub(crate) fn has_meaning(&self) -> bool {
        self.rules.meaning(self.now()).is_some()
    }

    /// What a record checks the state by.
    pub(crate) fn check(&self) -> Result<String, Error> {
        Ok(check_of(&*self.rules, self.now())?)
    }

    pub(crate) fn dice_position(&self) -> u64 {
        self.now.dice.seeded.position()
    }

    /// Writes the game as it stands to the record, as a starting point.
    pub(crate) fn record_start(&mut self, beginning: Beginning) -> Result<(), Error> {
        let Some(recorder) = &mut self.recorder else { return Ok(()) };
        let (rules, position) = (&*self.rules, &self.now.position);
        let check = rules.meaning(position).map(|_| check_of(rules, position)).transpose()?;
        recorder.append_durably(&StartLine {
            format: FORMAT,
            game: self.narrator.spec.name.into(),
            beginning,
            verbose: self.narrator.narration.verbose,
            by_hand: self.by_hand,
            seed: self.seed,
            dice_position: self.now.dice.seeded.position(),
            rounds: self.now.position.rounds_done(),
            state: (check.is_none() || beginning != Beginning::New).then(|| rules.state(position)),
            check,
            scenario: &self.scenario,
        })
    }

    /// Makes this game the one in the store.
    pub(crate) fn replace_save(&mut self, store: &mut dyn AnyStore) -> Result<(), Error> {
        self.note = store.keep_aside(&self.scenario)?;
        store.restart(&self.save()).map_err(|error| match &self.note {
            Some(note) => Error::Store(format!("{error}\n{note}").into()),
            None => error,
        })
    }

    pub(super) fn commit(&mut self, choice: &AnyMove, by: Mover, rolls: &Rolls) -> Result<(), Error> {
        if let (Some(save), Some(store)) = (self.store.is_some().then(|| self.save()), &mut self.store) {
            store.commit(&save)?;
        }
        let is_over = self.ending().is_some();
        let Some(recorder) = &mut self.recorder else { return Ok(()) };
        let check = check_of(&*self.rules, &self.now.position)?;
        let line = MoveLine {
            format: (self.record_format < FORMAT).then_some(FORMAT),
            turn: self.now.turns,
            by,
            choice,
            dice: rolls.faces.clone(),
            given: rolls.given,
            check,
        };
        // Moves that nobody chose follow from the last one that was, so they need not wait for the disk.
        if by == Mover::Player || is_over { recorder.append_durably(&line) } else { recorder.append(&line) }
    }

    /// Continues from whatever was changed in the store since the last move.
    pub(super) fn reload(&mut self) -> Result<(), Error> {
        self.load_edit()?.map_or(Ok(()), |save| self.apply_edit(save))
    }

    /// The save, if it is not what the session last wrote.
    fn load_edit(&mut self) -> Result<Option<AnySave>, Error> {
        let Some(store) = &mut self.store else { return Ok(None) };
        let saved = store.load(&self.scenario, self.seed)?.ok_or(Error::SaveGone)?;
        Ok((!self.is_at(&saved)?).then_some(saved))
    }

    /// The position that the next move will meet, edits of the save included.
    ///
    /// # Errors
    /// The save cannot be read or played.
    pub fn position(&mut self) -> Result<GamePosition, Error> {
        Ok(match self.load_edit()? {
            Some(save) => {
                let rules = checked_rules(&save)?;
                GamePosition {
                    evaluator: self.evaluator.moved_to(rules.for_lab()),
                    rules,
                    position: save.position,
                }
            }
            None => GamePosition {
                rules: self.rules.clone(),
                position: self.now().clone(),
                evaluator: self.evaluator.clone(),
            },
        })
    }

    pub(crate) fn is_at(&self, save: &AnySave) -> Result<bool, Error> {
        let dice = (self.seed, self.dice_position());
        Ok(save.position == *self.now()
            && (save.seed, save.dice_position) == dice
            && fingerprint(&save.scenario)? == fingerprint(&self.scenario)?)
    }

    pub(crate) fn apply_edit(&mut self, save: AnySave) -> Result<(), Error> {
        self.rules = checked_rules(&save)?;
        for evaluator in self.pilot.iter_mut().chain([&mut self.evaluator]) {
            *evaluator = evaluator.moved_to(self.rules.for_lab());
        }
        self.now.position = save.position;
        self.now.dice.seeded = SessionDice::new(save.seed, save.dice_position).seeded;
        (self.scenario, self.seed) = (save.scenario, save.seed);
        self.last_events = Events::default();
        self.record_start(Beginning::Edited)?;
        self.narrator.messages.push(Message::new(
            Tone::Notice,
            "The save was edited.",
            json!({ "event": "edit" }),
        ));
        self.narrate_if_over()
    }
}
