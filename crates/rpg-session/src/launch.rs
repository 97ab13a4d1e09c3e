//! Starts a session: a new game, a saved one, or the rest of a record.

use crate::erased::AnyScenario;
use crate::error::Error;
use crate::help::Help;
use crate::narrator::{Message, Narration};
use crate::record::{Beginning, Recorder};
use crate::replay::Replay;
use crate::session::Session;
use crate::spec::GameSpec;
use crate::store::{AnySave, AnyStore};
use rpg_core::scenario::ScenarioError;
use rpg_lab::Evaluator;

/// How a game is played. Start from the default and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PlayOptions {
    /// How it is narrated.
    pub narration: Narration,
    /// Whether a person picks the moves, or a bot.
    pub by_hand: bool,
    /// The first faces, ahead of the seeded dice.
    pub rolls: Vec<u32>,
    /// Whether a replayed game goes on without a recap, because its log is still in sight.
    pub skips_recap: bool,
}

/// A game about to start. A new one may still have questions, and nothing is written until they are answered.
pub struct Launch {
    /// Where the game is kept, if anywhere. A new game replaces what it holds.
    pub store: Option<Box<dyn AnyStore>>,
    /// Where its record goes, if anywhere. That of a replayed game must already hold the lines so far.
    pub recorder: Option<Recorder>,
    /// Who plays, in the place of the person or the game's first bot. Then no questions are asked.
    pub pilot: Option<Evaluator<'static>>,
    pub(crate) spec: GameSpec,
    options: PlayOptions,
    start: Start,
    banner: Option<Message>,
}

enum Start {
    New { scenario: AnyScenario, seed: u64 },
    Saved(AnySave),
    Replayed(Box<Session>),
}

impl Launch {
    /// A new game.
    pub fn new_game(spec: &GameSpec, mut scenario: AnyScenario, seed: u64, options: PlayOptions) -> Self {
        let banner = Message::luck(spec, &mut scenario, seed);
        Self::new(spec, Start::New { scenario, seed }, banner, options)
    }

    /// The game in a save.
    pub fn saved(spec: &GameSpec, mut save: AnySave, options: PlayOptions) -> Self {
        let banner = Message::luck(spec, &mut save.scenario, save.seed);
        Self::new(spec, Start::Saved(save), banner, options)
    }

    /// The game as far as it was replayed. It is played by hand, or verbosely, if the record's was.
    pub fn replayed<R>(spec: &GameSpec, replay: Replay<R>, mut options: PlayOptions) -> Self {
        options.narration.verbose |= replay.narration.verbose;
        options.by_hand |= replay.session.by_hand;
        Self::new(spec, Start::Replayed(Box::new(replay.session)), None, options)
    }

    fn new(spec: &GameSpec, start: Start, banner: Option<Message>, options: PlayOptions) -> Self {
        Self { store: None, recorder: None, pilot: None, spec: spec.clone(), options, start, banner }
    }

    /// Takes the message that names the seed of a game with luck. It comes before the first question.
    pub fn take_banner(&mut self) -> Option<Message> {
        self.banner.take()
    }

    /// The scenario as it stands.
    pub fn scenario(&self) -> &AnyScenario {
        match &self.start {
            Start::New { scenario, .. } => scenario,
            Start::Saved(save) => &save.scenario,
            Start::Replayed(session) => session.scenario(),
        }
    }

    /// The seed of the dice.
    pub fn seed(&self) -> u64 {
        match &self.start {
            Start::New { seed, .. } => *seed,
            Start::Saved(save) => save.seed,
            Start::Replayed(session) => session.seed(),
        }
    }

    /// What to ask the player before [`begin`](Self::begin).
    pub fn question(&self) -> Option<String> {
        match &self.start {
            Start::New { scenario, .. } if self.pilot.is_none() => scenario.question(),
            _ => None,
        }
    }

    /// The rules in a few lines, as the answers so far have them. There is nothing to look at yet.
    pub fn help(&self) -> Help {
        Help {
            rules: self.scenario().build().map(|rules| rules.explain()).unwrap_or_default(),
            ..Help::default()
        }
    }

    /// Takes the answer to the [`question`](Self::question).
    ///
    /// # Errors
    /// The answer does not fit, and nothing has changed.
    pub fn answer(&mut self, answer: &str) -> Result<(), ScenarioError> {
        match &mut self.start {
            Start::New { scenario, .. } => scenario.answer(answer),
            _ => Ok(()),
        }
    }

    /// Starts the game, and writes its start to the record and the store.
    ///
    /// # Errors
    /// The game cannot be set up, its first given face is not on the die, or the record or the store cannot be written.
    pub fn begin(self) -> Result<Session, Error> {
        let narration = self.options.narration;
        let (mut session, beginning) = match self.start {
            Start::New { scenario, seed } => {
                (Session::start(&self.spec, scenario, seed, narration)?, Some(Beginning::New))
            }
            Start::Saved(save) => (Session::resume(&self.spec, save, narration)?, Some(Beginning::Resumed)),
            Start::Replayed(mut session) => {
                if !self.options.skips_recap {
                    session.reintroduce(narration)?;
                }
                (*session, None)
            }
        };
        session.by_hand = self.options.by_hand && self.pilot.is_none();
        (session.pilot, session.recorder) = (self.pilot, self.recorder);
        session.give_dice(&self.options.rolls);
        if self.store.is_some() && beginning == Some(Beginning::New) && !self.options.rolls.is_empty() {
            session.check_given_dice()?;
        }
        // The record comes first: if it cannot be made, the old save has not been given up for nothing.
        beginning.map_or(Ok(()), |beginning| session.record_start(beginning))?;
        if let Some(mut store) = self.store {
            if beginning == Some(Beginning::New) {
                session.replace_save(&mut *store)?;
            }
            session.store = Some(store);
        }
        Ok(session)
    }
}
