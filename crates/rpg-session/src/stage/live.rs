//! A game in play, as screens.

use super::log::Log;
use super::screen::{Action, Phase, Screen, Stage, StageError};
use crate::erased::{AnyMove, Passage};
use crate::error::Error;
use crate::help::Help;
use crate::launch::Launch;
use crate::session::{GamePosition, Next, Session};
use rpg_core::front::{Line, Text, Tone, View};
use std::fmt::Display;

/// The [`Stage`] of a game in play. Its errors are [`Error`]s.
pub struct Live {
    /// What [`Stage::uses_color`] answers.
    pub uses_color: bool,
    /// Whether a game that is played by hand also waits in [`Phase::Watching`] before each move of the others.
    pub shows_every_move: bool,
    name: &'static str,
    /// Becomes the session once its questions are answered.
    launch: Option<Launch>,
    session: Option<Session>,
    /// The next move of a watched game.
    waiting: Option<AnyMove>,
    result: Option<Line>,
}

impl Live {
    /// A stage that starts this game. It gives no hints.
    pub fn new(launch: Launch) -> Self {
        Self {
            uses_color: true,
            shows_every_move: false,
            name: launch.spec.name,
            launch: Some(launch),
            session: None,
            waiting: None,
            result: None,
        }
    }

    /// The closing line of a game that is over.
    pub fn result(&self) -> Option<&Line> {
        self.result.as_ref()
    }

    /// Whether the questions are answered.
    pub fn has_begun(&self) -> bool {
        self.session.is_some()
    }

    /// The position that the next move will meet, once the game has begun.
    pub fn position(&mut self) -> Option<Result<GamePosition, Error>> {
        self.session.as_mut().map(Session::position)
    }

    fn perform(&mut self, action: Action<AnyMove>, log: &mut Log) -> Result<Screen<AnyMove>, Error> {
        if let Some(launch) = &mut self.launch {
            launch.take_banner().iter().for_each(|banner| log.add(&banner.text));
            if let (Action::Answer(answer), Some(question)) = (&action, launch.question()) {
                say(log, Tone::Plain, format_args!("{question} {answer}"));
                if let Err(error) = launch.answer(answer) {
                    say(log, Tone::Notice, format_args!("Invalid input: {}.", error.problem()));
                }
            }
            if let Some(question) = launch.question() {
                return Ok(Screen::new(self.name, View::default(), Phase::Asking(question)));
            }
        }
        let mut session = match self.launch.take() {
            Some(launch) => launch.begin()?,
            None => self.session.take().ok_or(Error::Stopped)?,
        };
        session.take_note().iter().for_each(|note| say(log, Tone::Notice, note));
        match (action, self.waiting.take()) {
            (Action::Play(choice), _) => session.play(&choice)?,
            (Action::Undo, _) => session.undo()?,
            (Action::Step, Some(choice)) => session.play_unasked(&choice)?,
            _ => {}
        }
        let phase = self.advance(&mut session, log)?;
        let can_undo = session.can_undo() && matches!(phase, Phase::Choosing(_));
        let status = format!("{} {}", session.rules().round(), session.current_round());
        let screen =
            Screen { status, can_undo, has_help: true, ..Screen::new(self.name, session.view(), phase) };
        self.session = Some(session);
        Ok(screen)
    }

    /// Plays on until the player has something to choose, watch or read.
    fn advance(&mut self, session: &mut Session, log: &mut Log) -> Result<Phase<AnyMove>, Error> {
        loop {
            let next = session.next_turn()?;
            session.take_messages().iter().for_each(|message| log.add(&message.text));
            match next {
                Next::Ask(menu) => return Ok(Phase::Choosing(menu)),
                Next::Automatic(choice) if session.by_hand && !self.shows_every_move => {
                    session.play_unasked(&choice)?
                }
                Next::Automatic(choice) => {
                    self.waiting = Some(choice);
                    return Ok(Phase::Watching);
                }
                Next::Over(ending) => {
                    let text = session.rules().narrate(
                        Passage::Conclude(ending),
                        session.now(),
                        session.current_round(),
                        true,
                    );
                    let own = text.lines().iter().rfind(|line| !line.words.is_empty()).cloned();
                    let result =
                        own.unwrap_or_else(|| Line::new(ending.outcome().into(), ending.to_string()));
                    return Ok(Phase::Ended(self.result.insert(result).clone()));
                }
            }
        }
    }
}

impl Stage for Live {
    type Move = AnyMove;

    fn act(&mut self, action: Action<AnyMove>, log: &mut Log) -> Result<Screen<AnyMove>, StageError> {
        Ok(self.perform(action, log)?)
    }

    fn help(&mut self) -> Option<Help> {
        self.session.as_mut().map(Session::help)
    }

    fn uses_color(&self) -> bool {
        self.uses_color
    }
}

fn say(log: &mut Log, tone: Tone, words: impl Display) {
    let mut text = Text::default();
    text.say(tone, words);
    log.add(&text);
}
