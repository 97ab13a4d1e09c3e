//! A game in progress, one move at a time, with its record.

use crate::error::{Error, Result};
use crate::frame::{Frame, Line};
use crate::game::Game;
use rpg_core::front::{Menu, Text, Then, View};
use rpg_session::stage::{Action, Live, Log, Phase, Stage};
use rpg_session::{AnyMove, AnyScenario, Launch, Narration, PlayOptions, Playable, Recorder, Replay};
use serde::{Deserialize, Serialize};
use std::{cell::RefCell, io, rc::Rc};

/// The record's name in error messages.
const RECORD_NAME: &str = "the record";

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Input {
    Answer(String),
    /// The index of a choice in each menu on the way to a move.
    Choose(Vec<usize>),
    Undo,
    Step,
}

/// Which of a scenario's questions, such as who plays, a new game asks.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Asking {
    Nothing,
    Unanswered,
    Everything,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Help {
    rules: Vec<Line>,
    articles: Vec<Article>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Article {
    group: &'static str,
    name: String,
    lines: Vec<Line>,
}

/// The scenario and the seed that a record starts from.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Origin {
    text: String,
    seed: u64,
}

/// Collects new lines of the record until the next frame takes them to the page.
#[derive(Clone)]
struct RecordBuffer(Rc<RefCell<Vec<u8>>>);

impl io::Write for RecordBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(crate) struct ActiveGame {
    stage: Live,
    new_record: RecordBuffer,
    menu: Option<Menu<AnyMove>>,
    view: View,
}

impl ActiveGame {
    fn new(mut launch: Launch, record: Vec<u8>) -> Self {
        let new_record = RecordBuffer(Rc::new(RefCell::new(record)));
        launch.recorder = Some(Recorder::new(RECORD_NAME, new_record.clone()));
        // Hints are computed from the record, in another worker that can be cancelled.
        let mut stage = Live::new(launch);
        stage.shows_every_move = true;
        Self { stage, new_record, menu: None, view: View::default() }
    }

    pub(crate) fn act(&mut self, input: Input) -> Result<Frame> {
        let action = match input {
            Input::Answer(answer) => Action::Answer(answer.trim().into()),
            Input::Choose(path) => {
                let choice = self.menu.as_ref().and_then(|menu| move_at(menu, &path));
                Action::Play(choice.ok_or(Error::NoSuchMove)?.clone())
            }
            Input::Undo => {
                // Forget the previous screen, or the restored hp would show as a hit or a heal.
                self.view = View::default();
                Action::Undo
            }
            Input::Step => Action::Step,
        };
        self.show(action, Log::default())
    }

    pub(crate) fn help(&mut self) -> Result<Help> {
        let help = self.stage.help().ok_or(Error::NoGame)?;
        let lines = |text: &Text| Vec::from_iter(text.lines().iter().map(Line::from));
        let articles = help.articles.into_iter().map(|each| Article {
            lines: lines(&each.text),
            group: each.group,
            name: each.name,
        });
        Ok(Help { rules: lines(&help.rules), articles: articles.collect() })
    }

    fn show(&mut self, action: Action<AnyMove>, mut log: Log) -> Result<Frame> {
        let screen = self.stage.act(action, &mut log)?;
        let mut lines: Vec<_> = log.newest_first().map(|(line, _)| Line::from(line)).collect();
        lines.reverse();
        let record = String::from_utf8_lossy(&self.new_record.0.take()).into_owned();
        let frame = Frame::new(&screen, &self.view, lines, record);
        self.menu = if let Phase::Choosing(menu) = screen.phase { Some(menu) } else { None };
        self.view = screen.view;
        Ok(frame)
    }
}

impl<S: Playable> Game<S> {
    pub(crate) fn start(&mut self, text: &str, seed: u64, asking: Asking) -> Result<Frame> {
        let mut scenario = self.load(text)?;
        match (&self.questions, asking) {
            (Some(questions), Asking::Nothing) => (questions.skip)(&mut scenario),
            (Some(questions), Asking::Everything) => (questions.reopen)(&mut scenario),
            _ => {}
        }
        let mut scenario = AnyScenario::new(scenario);
        // The lab treats unset luck as off, so play must too, or the odds shown would be another game's.
        if let Some(luck) = self.spec.luck(&mut scenario) {
            luck.on.get_or_insert(false);
        }
        let launch = Launch::new_game(&self.spec, scenario, seed, options());
        self.active.insert(ActiveGame::new(launch, Vec::new())).show(Action::Open, Log::default())
    }

    /// Replays a record. The frame holds the whole log and the whole record, without its last line if that is cut off.
    pub(crate) fn resume(&mut self, record: &str) -> Result<Frame> {
        let (mut replay, mut log) = (self.replay(record)?, Log::default());
        loop {
            let is_at_end = replay.peek()?.is_none();
            replay.take_messages().iter().for_each(|message| log.add(&message.text));
            if is_at_end {
                break;
            }
            replay.step()?;
        }
        let cut_short = replay.cut_short();
        let mut whole = record.as_bytes()[..replay.whole_bytes() as usize].to_vec();
        whole.extend((!whole.ends_with(b"\n")).then_some(b'\n'));
        let game = ActiveGame::new(Launch::replayed(&self.spec, replay, options()), whole);
        let mut frame = self.active.insert(game).show(Action::Open, log)?;
        frame.note = cut_short;
        Ok(frame)
    }

    pub(crate) fn origin(&self, record: &str) -> Result<Origin> {
        let replay = self.replay(record)?;
        let session = replay.session();
        Ok(Origin { text: rpg_scenario::to_toml(session.scenario())?, seed: session.seed() })
    }

    pub(crate) fn replay<'a>(&self, record: &'a str) -> Result<Replay<&'a [u8]>> {
        Ok(Replay::open(&self.spec, RECORD_NAME, record.as_bytes(), options().narration)?)
    }
}

pub(crate) fn options() -> PlayOptions {
    let (mut options, mut narration) = (PlayOptions::default(), Narration::default());
    (narration.verbose, narration.full_screen) = (true, true);
    (options.narration, options.by_hand, options.skips_recap) = (narration, true, true);
    options
}

/// The move at the end of a path. In a menu that asks no question, the first choice is taken.
fn move_at<'a, M>(menu: &'a Menu<M>, path: &[usize]) -> Option<&'a M> {
    let (&index, rest) = path.split_first().unwrap_or((&0, &[]));
    match &menu.choices.get(index)?.then {
        Then::Play(choice) => Some(choice),
        Then::Ask(inner) if inner.question.is_none() || !rest.is_empty() => move_at(inner, rest),
        Then::Ask(_) => None,
    }
}
