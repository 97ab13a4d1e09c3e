//! A verified record, to step through in both directions.

use super::log::Log;
use super::screen::{Action, Phase, Screen, Stage, StageError};
use crate::erased::{Events, Rules};
use crate::error::Error;
use crate::help::Help;
use crate::replay::Replay;
use rpg_core::front::Text;
use rpg_lab::Position;
use std::{io::BufRead, sync::Arc};

/// How many steps' words a jump puts back in the log.
const STEPS_IN_LOG: usize = 500;

/// The game after one line of its record. Views are far larger, so they are made only when shown.
struct Frame {
    rules: Arc<dyn Rules>,
    position: Position,
    events: Events,
    texts: Vec<Text>,
    round: u32,
}

/// The [`Stage`] of a record.
pub struct Recorded {
    /// What [`Stage::uses_color`] answers.
    pub uses_color: bool,
    name: &'static str,
    /// Never empty: the first is the start.
    frames: Vec<Frame>,
    is_over: bool,
    shown: usize,
}

impl Recorded {
    /// Verifies the rest of a record of the game called `name`.
    ///
    /// # Errors
    /// As for [`Replay::skip_to_end`].
    pub fn verify(name: &'static str, replay: &mut Replay<impl BufRead>) -> Result<Self, Error> {
        let mut frames = vec![Frame::take(replay, replay.session().round())];
        while replay.peek()?.is_some() {
            let round = replay.session().round();
            replay.step()?;
            // A move belongs to the round that it was made in, and an undo to the one it returns to.
            frames.push(Frame::take(replay, round.min(replay.session().round())));
        }
        Ok(Self { uses_color: true, name, frames, is_over: replay.session().ending().is_some(), shown: 0 })
    }
}

impl Frame {
    fn take(replay: &mut Replay<impl BufRead>, round: u32) -> Self {
        Self {
            rules: Arc::clone(replay.session().rules()),
            position: replay.session().now().clone(),
            events: replay.session.take_last_events(),
            texts: replay.take_messages().into_iter().map(|message| message.text).collect(),
            round,
        }
    }
}

impl Stage for Recorded {
    type Move = ();

    fn act(&mut self, action: Action<()>, log: &mut Log) -> Result<Screen<()>, StageError> {
        let last = self.frames.len() - 1;
        let target = if let Action::Seek(target) = action { target.min(last) } else { self.shown };
        if target != self.shown + 1 {
            log.reset(
                self.frames[target.saturating_sub(STEPS_IN_LOG)..target].iter().flat_map(|each| &each.texts),
            );
        }
        self.shown = target;
        let frame = &self.frames[target];
        frame.texts.iter().for_each(|text| log.add(text));

        let view = frame.rules.view(&frame.position, &frame.events);
        let mut screen = Screen::new(self.name, view, Phase::replaying(target, last));
        let end = match (target == last, self.is_over) {
            (true, true) => ", the end",
            (true, false) => ", left unfinished",
            (false, _) => "",
        };
        screen.status = format!("{} {}{end}", frame.rules.round(), frame.round);
        screen.has_help = true;
        Ok(screen)
    }

    fn help(&mut self) -> Option<Help> {
        let frame = &self.frames[self.shown];
        Some(Help::of(&*frame.rules, &frame.position))
    }

    fn uses_color(&self) -> bool {
        self.uses_color
    }
}
