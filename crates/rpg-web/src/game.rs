//! What a game tells the page, and the tasks that the page gives it.

use crate::engine::Watcher;
use crate::error::{Error, Result};
use crate::files::{self, LoadedScenario};
use crate::import::Importers;
use crate::play::ActiveGame;
use crate::protocol::{Answer, Task};
use crate::scenario::{FILE_NAME, Loaded};
use crate::upload::Upload;
use rpg_core::Luck;
use rpg_core::scenario::Sheet;
use rpg_lab::Evaluator;
use rpg_session::{AnyScenario, GameSpec, Playable};
use serde::Serialize;
use std::cell::RefCell;

/// A game on a page. [`new`](Self::new) gives play, the editor and the lab; the rest is optional.
#[must_use]
pub struct Game<S: Playable> {
    pub(crate) spec: GameSpec,
    pub(crate) sheets: &'static [Sheet],
    pub(crate) has_builder: bool,
    pub(crate) importers: Option<Importers<S>>,
    /// The last texts that were loaded, the latest first. A rule book or a whole game takes long to load.
    pub(crate) recent: RefCell<Vec<Loaded<S>>>,
    pub(crate) questions: Option<Questions<S>>,
    /// That of the last hint, whose learned player trains on with each further hint.
    pub(crate) evaluator: Option<Evaluator<'static>>,
    pub(crate) active: Option<ActiveGame>,
    about: &'static str,
}

pub(crate) struct Questions<S> {
    pub(crate) skip: fn(&mut S),
    pub(crate) reopen: fn(&mut S),
}

impl<S: Playable> Game<S> {
    /// A game with this name, which its records carry, and a line about it.
    pub fn new(name: &'static str, about: &'static str) -> Self {
        Self {
            spec: GameSpec::new::<S>(name),
            sheets: &[],
            has_builder: false,
            importers: None,
            recent: RefCell::default(),
            questions: None,
            evaluator: None,
            active: None,
            about,
        }
    }

    /// Adds a switch for luck, given where the scenario keeps it.
    pub fn luck(mut self, field: fn(&mut S) -> &mut Luck) -> Self {
        self.spec.set_luck(field);
        self
    }

    /// Lets spreadsheets supply these lists.
    pub fn sheets(self, sheets: &'static [Sheet]) -> Self {
        Self { sheets, ..self }
    }

    /// Offers the builder, which needs the `party`, `enemies`, `templates` and `fights` of encounter's scenarios.
    pub fn builder(self) -> Self {
        Self { has_builder: true, ..self }
    }

    /// Lets it open projects and read pasted monsters.
    pub fn importers(self, importers: Importers<S>) -> Self {
        Self { importers: Some(importers), ..self }
    }

    /// Marks a game whose command keeps a save file. It has no undo, and its records may hold edits to the save.
    pub fn stored(mut self) -> Self {
        self.spec.has_store = true;
        self
    }

    /// Makes the scenario's questions optional: `skip` answers them for a player who wants to start at once, and
    /// `reopen` forgets the answers for one who wants to be asked.
    pub fn questions(self, skip: fn(&mut S), reopen: fn(&mut S)) -> Self {
        Self { questions: Some(Questions { skip, reopen }), ..self }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct GameInfo {
    name: &'static str,
    about: &'static str,
    scenarios: Vec<ScenarioInfo>,
    /// The lists that a spreadsheet can supply.
    lists: Vec<&'static str>,
    /// Whether it can ask who plays.
    has_questions: bool,
    has_undo: bool,
    has_builder: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ScenarioInfo {
    name: &'static str,
    summary: &'static str,
}

/// A [`Game`] of any scenario type.
pub(crate) trait AnyGame {
    fn name(&self) -> &'static str;
    fn info(&self) -> GameInfo;
    /// Loads `file` as a scenario, which may name the `others`.
    fn open(&self, file: &Upload, others: &[Upload]) -> Result<LoadedScenario>;
    fn perform(&mut self, task: Task, uploads: &[Upload], watcher: Watcher<'_>) -> Result<Answer>;
}

impl<S: Playable> AnyGame for Game<S> {
    fn name(&self) -> &'static str {
        self.spec.name
    }

    fn info(&self) -> GameInfo {
        let scenarios =
            S::BUILT_IN.iter().map(|each| ScenarioInfo { name: each.name, summary: each.summary });
        GameInfo {
            name: self.spec.name,
            about: self.about,
            scenarios: scenarios.collect(),
            lists: self.sheets.iter().map(|sheet| sheet.key).collect(),
            has_questions: self.questions.is_some(),
            has_undo: !self.spec.has_store,
            has_builder: self.has_builder,
        }
    }

    fn open(&self, file: &Upload, others: &[Upload]) -> Result<LoadedScenario> {
        files::open(self, file, others)
    }

    fn perform(&mut self, task: Task, uploads: &[Upload], watcher: Watcher<'_>) -> Result<Answer> {
        let upload = || uploads.first().ok_or(Error::NoFile);
        Ok(match task {
            Task::BuiltIn { scenario } => Answer::BuiltIn(self.built_in(&scenario)?),
            Task::Validate { text } => Answer::Validate(self.validate(&text)?),
            Task::Set { text, setting } => Answer::Set(self.set(&text, &setting)?),
            Task::Edit { text, edits } => Answer::Edit(self.edit(&text, edits)?),
            Task::Embed { text } => Answer::Embed(self.open(&Upload::new(FILE_NAME, text), uploads)?),
            Task::PreviewSheet(request) => Answer::PreviewSheet(self.preview_sheet(&request, upload()?)?),
            Task::ImportSheet(request) => Answer::ImportSheet(self.import_sheet(&request, upload()?)?),
            Task::ReadMonsters { pasted } => Answer::ReadMonsters(self.read_monsters(&pasted)?),
            Task::OpenProject {} => Answer::OpenProject(self.open_project(uploads)?),
            Task::Changes { before, text } => Answer::Changes(self.changes(&before, &text)?),
            Task::OneFight { text, fight, level } => Answer::OneFight(self.one_fight(&text, &fight, level)?),
            Task::FightOdds { text, fight, levels, method } => {
                Answer::FightOdds(self.fight_odds(&text, &fight, &levels, &method)?)
            }
            Task::Start { text, seed, asking } => Answer::Start(self.start(&text, seed, asking)?),
            Task::Resume { record } => Answer::Resume(self.resume(&record)?),
            Task::Act { input } => Answer::Act(self.active.as_mut().ok_or(Error::NoGame)?.act(input)?),
            Task::Help {} => Answer::Help(self.active.as_mut().ok_or(Error::NoGame)?.help()?),
            Task::Origin { record } => Answer::Origin(self.origin(&record)?),
            Task::Hint { record } => Answer::Hint(self.hint(&record)?),
            Task::Review { name, record } => Answer::Review(self.review(&name, &record, watcher.progress)?),
            Task::Odds { text, method } => {
                Answer::Odds(self.headline(&AnyScenario::new(self.load(&text)?), &method)?)
            }
            Task::Study(study) => Answer::Study(self.study(study, watcher)?),
        })
    }
}
