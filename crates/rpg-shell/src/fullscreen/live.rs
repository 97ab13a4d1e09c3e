//! A game in play on the full screen.

use super::{Failure, round_status};
use crate::play::{Launch, Next, Played, Session, Undone};
use crate::record::Mover;
use crate::{Move, Playable};
use anyhow::Context;
use rpg_core::front::{Line, Present, Scene, Text, Tone, View};
use rpg_tui::{Action, HintJob, Log, Phase, Screen, Stage, StageError};
use std::fmt::Display;

pub(super) struct Live<'a, S: Playable> {
    name: &'static str,
    uses_color: bool,
    /// Becomes the session once its questions are answered.
    launch: Option<Launch<'a, S>>,
    session: Option<Session<'a, S>>,
    /// The next move of a watched game.
    waiting: Option<Move<S>>,
    /// The closing line of a game that is over.
    pub(super) result: Option<Line>,
}

impl<'a, S: Playable> Live<'a, S> {
    pub(super) fn new(name: &'static str, launch: Launch<'a, S>, uses_color: bool) -> Self {
        let launch = Some(launch);
        Self { name, uses_color, launch, session: None, waiting: None, result: None }
    }

    fn perform(&mut self, action: Action<Move<S>>, log: &mut Log) -> anyhow::Result<Screen<Move<S>>> {
        if let Some(launch) = &mut self.launch {
            launch.take_told().iter().for_each(|entry| log.add(&entry.text));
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
            None => self.session.take().context("the game has stopped")?,
        };
        let refusal = match (action, self.waiting.take()) {
            (Action::Play(choice), _) => match session.play(&choice, Mover::Player)? {
                Played::Refused(refusal) => Some(refusal.to_string()),
                Played::Done(_) | Played::TooLate => None,
            },
            (Action::Undo, _) => match session.undo()? {
                Undone::Refused(reason) => Some(reason.to_owned()),
                Undone::Done => None,
            },
            (Action::Step, Some(choice)) => session.play_unasked(&choice).map(|()| None)?,
            _ => None,
        };
        let phase = self.advance(&mut session, log)?;
        refusal.into_iter().for_each(|reason| say(log, Tone::Notice, reason));

        let can_undo = session.can_undo() && matches!(phase, Phase::Choosing(_));
        let mut screen = Screen::new(self.name, session.view(), phase);
        (screen.status, screen.can_undo) = (round_status::<S>(session.current_round()), can_undo);
        self.session = Some(session);
        Ok(screen)
    }

    /// Plays on until the player has something to choose, watch or read.
    fn advance(&mut self, session: &mut Session<'a, S>, log: &mut Log) -> anyhow::Result<Phase<Move<S>>> {
        loop {
            let next = session.next()?;
            session.take_told().iter().for_each(|entry| log.add(&entry.text));
            match next {
                Next::Ask(menu) => return Ok(Phase::Choosing(menu)),
                Next::Automatic(choice) if session.by_hand => session.play_unasked(&choice)?,
                Next::Automatic(choice) => {
                    self.waiting = Some(choice);
                    return Ok(Phase::Watching);
                }
                Next::Over(ending) => {
                    // The ending's own words stand in if the game has none.
                    let mut text = Text::default();
                    text.say(ending.outcome().into(), ending);
                    session.game().conclude(
                        ending,
                        &Scene::new(session.state(), session.current_round(), true),
                        &mut text,
                    );
                    self.result = text.lines().iter().rfind(|line| !line.words.is_empty()).cloned();
                    return self.result.clone().map(Phase::Ended).context("the game ended without a word");
                }
            }
        }
    }
}

impl<S: Playable> Stage for Live<'_, S> {
    type Move = Move<S>;

    fn act(&mut self, action: Action<Move<S>>, log: &mut Log) -> Result<Screen<Move<S>>, StageError> {
        Ok(self.perform(action, log).map_err(Failure)?)
    }

    fn hint(&mut self) -> Option<HintJob> {
        let job = self.session.as_mut()?.hint_job();
        Some(Box::new(move || job().text()))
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
