//! The one play loop: load from the store, play into a buffer, commit, record, and only then narrate.

mod persistence;
mod undo;

use crate::dice::{Rolls, SessionDice};
use crate::erased::{AnyMove, AnyScenario, Events, Rules};
use crate::error::Error;
use crate::help::Help;
use crate::narrator::{Message, Narration, Narrator};
use crate::record::{FORMAT, Mover, Recorder};
use crate::spec::GameSpec;
use crate::store::{AnySave, AnyStore};
use rpg_core::front::{Menu, View};
use rpg_core::{Ending, IllegalMove, SeededDice, Side, Step};
use rpg_lab::{Effort, Evaluator, Policy, Position};
use std::sync::Arc;

/// What a front end should do next.
pub enum Next {
    /// Get the player's move from this menu.
    Ask(Menu<AnyMove>),
    /// Play this move unasked.
    Automatic(AnyMove),
    /// Nothing: the game is over, and its last message is ready.
    Over(Ending),
}

/// A game and where it stands, for work that may go on in another thread.
pub struct GamePosition {
    /// The rules.
    pub rules: Arc<dyn Rules>,
    /// The state and the rounds so far.
    pub position: Position,
    /// The evaluator that all hints of this game share.
    pub evaluator: Evaluator<'static>,
}

pub(crate) enum Played {
    Done(Rolls),
    Refused(IllegalMove),
    /// An edit of the save had already ended the game.
    GameOver,
}

/// All that `undo` puts back.
#[derive(Clone)]
struct Snapshot {
    position: Position,
    dice: SessionDice,
    turns: usize,
}

/// A game in progress.
pub struct Session {
    scenario: AnyScenario,
    seed: u64,
    rules: Arc<dyn Rules>,
    /// It gives the hints.
    evaluator: Evaluator<'static>,
    now: Snapshot,
    /// A snapshot from before each of the player's moves.
    history: Vec<Snapshot>,
    last_events: Events,
    round_is_open: bool,
    narrator: Narrator,
    pub(crate) by_hand: bool,
    pub(crate) pilot: Option<Evaluator<'static>>,
    pub(crate) store: Option<Box<dyn AnyStore>>,
    pub(crate) recorder: Option<Recorder>,
    /// The format of the record's last start line.
    pub(crate) record_format: u64,
    note: Option<String>,
}

impl Session {
    /// Starts a new game.
    pub(crate) fn start(
        spec: &GameSpec,
        scenario: AnyScenario,
        seed: u64,
        narration: Narration,
    ) -> Result<Self, Error> {
        let (rules, mut dice) = (scenario.build()?, SessionDice::new(seed, 0));
        let (position, events) = rules.start(&mut dice.logged(&mut Rolls::default()));
        let save = AnySave { scenario, seed, dice_position: dice.seeded.position(), position };
        let mut session = Self::new(spec, rules, save, narration)?;
        session.narrator.introduce(&*session.rules, &session.now.position, seed, false);
        session.narrator.events(&*session.rules, &events, &session.now.position, 1)?;
        session.last_events = events;
        session.narrate_if_over()?;
        Ok(session)
    }

    /// Goes on with a saved game.
    pub(crate) fn resume(spec: &GameSpec, save: AnySave, narration: Narration) -> Result<Self, Error> {
        let mut session = Self::new(spec, checked_rules(&save)?, save, narration)?;
        session.narrator.introduce(&*session.rules, &session.now.position, session.seed, true);
        session.narrate_if_over()?;
        Ok(session)
    }

    fn new(
        spec: &GameSpec,
        rules: Arc<dyn Rules>,
        save: AnySave,
        narration: Narration,
    ) -> Result<Self, Error> {
        Ok(Self {
            scenario: save.scenario,
            seed: save.seed,
            evaluator: Evaluator::new(rules.for_lab(), Policy::Best, Effort::default().for_hints())?,
            rules,
            now: Snapshot {
                position: save.position,
                dice: SessionDice::new(save.seed, save.dice_position),
                turns: 0,
            },
            history: Vec::new(),
            last_events: Events::default(),
            round_is_open: false,
            narrator: Narrator { spec: spec.clone(), narration, messages: Vec::new() },
            by_hand: true,
            pilot: None,
            store: None,
            recorder: None,
            record_format: FORMAT,
            note: None,
        })
    }

    /// The rules in force.
    pub fn rules(&self) -> &Arc<dyn Rules> {
        &self.rules
    }

    /// The scenario in force.
    pub fn scenario(&self) -> &AnyScenario {
        &self.scenario
    }

    /// The seed of the dice.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Whether any die came from the seed.
    pub fn used_its_seed(&self) -> bool {
        self.now.dice.seeded.position() > 0
    }

    /// The position now.
    pub fn now(&self) -> &Position {
        &self.now.position
    }

    /// The round that the next move belongs to.
    pub(crate) fn round(&self) -> u32 {
        self.now.position.rounds_done().saturating_add(1)
    }

    /// Like [`round`](Self::round), but it stays at the last one once the game is over.
    pub(crate) fn current_round(&self) -> u32 {
        if self.ending().is_some() { self.now.position.rounds() } else { self.round() }
    }

    /// How many moves stand, by players and others alike.
    pub(crate) fn turns(&self) -> usize {
        self.now.turns
    }

    pub(crate) fn ending(&self) -> Option<Ending> {
        self.rules.ending(self.now())
    }

    pub(crate) fn view(&self) -> View {
        self.rules.view(self.now(), &self.last_events)
    }

    pub(crate) fn take_last_events(&mut self) -> Events {
        std::mem::take(&mut self.last_events)
    }

    /// Takes the messages since the last call.
    pub fn take_messages(&mut self) -> Vec<Message> {
        std::mem::take(&mut self.narrator.messages)
    }

    /// Takes the remark on what the start of the game did to its store. It is no part of the game's story.
    pub fn take_note(&mut self) -> Option<String> {
        self.note.take()
    }

    /// The help for the position that the next move will meet.
    pub fn help(&mut self) -> Help {
        match self.position() {
            Ok(edited) => Help::of(&*edited.rules, &edited.position),
            // A damaged save is for the next move to report.
            Err(_) => Help::of(&*self.rules, self.now()),
        }
    }

    /// Refuses given faces that no first move could throw. Moves that throw no die tell nothing.
    pub(crate) fn check_given_dice(&self) -> Result<(), Error> {
        let mut refusal = None;
        for choice in self.rules.moves(self.now()) {
            let (mut trial, mut rolls) = (self.now.clone(), Rolls::default());
            let played = self.rules.play(&mut trial.position, &choice, &mut trial.dice.logged(&mut rolls));
            match rolls.error {
                None if played.is_ok() && rolls.given > 0 => return Ok(()),
                error => refusal = refusal.or(error),
            }
        }
        refusal.map_or(Ok(()), Err)
    }

    /// Makes these the next faces, ahead of the seeded dice.
    pub(crate) fn give_dice(&mut self, faces: &[u32]) {
        self.now.dice.given = faces.iter().copied().collect();
    }

    /// Says whose move it is.
    ///
    /// # Errors
    /// The rules offer no move, or the pilot or the opponent fails.
    pub fn next_turn(&mut self) -> Result<Next, Error> {
        if let Some(ending) = self.ending() {
            return Ok(Next::Over(ending));
        }
        self.open_round();
        if self.rules.side_to_move(self.now()) == Side::Opponent {
            // Dice of its own for each turn leave the game's rolls alone, and are the same after an undo or a resume.
            let mut dice =
                SeededDice::stream(!self.seed, u64::from(self.round()) << 32 | self.now.turns as u64);
            return Ok(Next::Automatic(self.rules.opponents_move(self.now(), &mut dice)?));
        }
        if let Some(menu) = self.by_hand.then(|| self.rules.menu(self.now())).flatten() {
            return Ok(Next::Ask(menu));
        }
        let choice = match &mut self.pilot {
            Some(pilot) => {
                self.rules.moves(&self.now.position).into_iter().nth(pilot.choose(&self.now.position)?)
            }
            None => self.rules.unasked_move(self.now(), !self.by_hand),
        };
        choice.map(Next::Automatic).ok_or(Error::NoMoves)
    }

    pub(crate) fn open_round(&mut self) {
        if !std::mem::replace(&mut self.round_is_open, true) {
            let round = self.round();
            self.narrator.open_round(&*self.rules, &self.now.position, round);
        }
    }

    /// Plays the player's move. If the rules refuse it, a message says why.
    ///
    /// # Errors
    /// The store or the record failed, or a face given by hand is not on its die.
    pub fn play(&mut self, choice: &AnyMove) -> Result<(), Error> {
        if let Played::Refused(refusal) = self.play_by(Mover::Player, choice)? {
            self.narrator.refuse(refusal);
        }
        Ok(())
    }

    pub(crate) fn play_by(&mut self, by: Mover, choice: &AnyMove) -> Result<Played, Error> {
        self.reload()?;
        if self.ending().is_some() {
            return Ok(Played::GameOver);
        }
        let before = (by == Mover::Player && self.can_undo()).then(|| self.now.clone());
        let (round, mut rolls) = (self.round(), Rolls::default());
        let played = self.rules.play(&mut self.now.position, choice, &mut self.now.dice.logged(&mut rolls));
        let (step, events) = match (played, rolls.error.take()) {
            (Err(refusal), _) => return Ok(Played::Refused(refusal)),
            (_, Some(error)) => return Err(error),
            (Ok(played), None) => played,
        };
        self.history.extend(before);
        self.now.turns += 1;
        self.commit(choice, by, &rolls)?;

        self.narrator.events(&*self.rules, &events, &self.now.position, round)?;
        self.last_events = events;
        if step == Step::RoundOver || self.ending().is_some() {
            self.round_is_open = false;
            self.narrator.close_round(&*self.rules, &self.now.position, round);
        }
        self.narrate_if_over()?;
        Ok(Played::Done(rolls))
    }

    /// Plays the move of a [`Next::Automatic`].
    ///
    /// # Errors
    /// As for [`play`](Self::play), or the rules refuse the move.
    pub fn play_unasked(&mut self, choice: &AnyMove) -> Result<(), Error> {
        match self.play_by(Mover::Game, choice)? {
            Played::Refused(refusal) => Err(Error::Refused(refusal)),
            Played::Done(_) | Played::GameOver => Ok(()),
        }
    }

    /// Leaves a game that is not over.
    ///
    /// # Errors
    /// The game's summary cannot be written as JSON.
    pub fn quit(&mut self) -> Result<(), Error> {
        Ok(self.narrator.end(&*self.rules, &self.now.position, None)?)
    }

    fn narrate_if_over(&mut self) -> Result<(), Error> {
        let Some(ending) = self.ending() else { return Ok(()) };
        Ok(self.narrator.end(&*self.rules, &self.now.position, Some(ending))?)
    }
}

fn checked_rules(save: &AnySave) -> Result<Arc<dyn Rules>, Error> {
    let rules = save.scenario.build()?;
    if rules.is_valid(&save.position) { Ok(rules) } else { Err(Error::InvalidState) }
}
