//! Decides which game is played: a new one, the saved one, or the rest of a record.

use super::{AnyStore, Entry, Session, Telling};
use crate::cli::Shaping;
use crate::console::Console;
use crate::record::{Beginning, Recorder, Replay};
use crate::{App, Playable};
use anyhow::{Context, bail};
use etcetera::BaseStrategy;
use rpg_core::scenario::ScenarioError;
use rpg_core::store::SaveOf;
use rpg_core::{Match, SeededDice};
use std::path::{Path, PathBuf};

pub(crate) struct PlayOptions {
    pub(crate) seed: Option<u64>,
    pub(crate) rolls: Vec<u32>,
    pub(crate) record: Option<PathBuf>,
    pub(crate) resume: Option<PathBuf>,
    pub(crate) state_dir: Option<PathBuf>,
    pub(crate) start_over: bool,
    pub(crate) verbose: bool,
    pub(crate) by_hand: bool,
    pub(crate) full_screen: bool,
}

/// A game about to start. A new one may still have questions, and nothing is written until they are answered.
pub(crate) struct Launch<'a, S: Playable> {
    app: &'a App<S>,
    options: PlayOptions,
    telling: Telling,
    store: Option<AnyStore<S>>,
    plan: Plan<'a, S>,
    told: Vec<Entry>,
    seed_is_untold: bool,
}

enum Plan<'a, S: Playable> {
    New { scenario: S, seed: u64 },
    Saved(SaveOf<S>),
    Recorded(Box<Session<'a, S>>),
}

impl<'a, S: Playable> Launch<'a, S> {
    pub(crate) fn new(
        app: &'a App<S>,
        shaping: &Shaping<'_, S>,
        mut options: PlayOptions,
        console: &mut Console,
    ) -> anyhow::Result<Self> {
        let mut scenario = shaping.load(console)?;
        let seed = options.seed.map_or_else(random_seed, Ok)?;
        let telling =
            Telling { verbose: options.verbose, format: console.format, full_screen: options.full_screen };
        if options.record == options.resume {
            options.record = None;
        }
        options.record.as_deref().map_or(Ok(()), Recorder::refuse_existing)?;
        let contradiction = |saved: &S, saved_seed: u64| -> anyhow::Result<Option<String>> {
            Ok(match options.seed {
                Some(seed) if seed != saved_seed => Some(format!("seed {saved_seed}, not {seed}")),
                _ => shaping
                    .contradicts(&scenario, saved)?
                    .then(|| "another scenario than the one given".into()),
            })
        };

        let (mut store, mut plan) = (None, None);
        if let Some(path) = &options.resume {
            let mut replay = Replay::open_to_resume(app, path, telling, options.record.is_some())?;
            if let Some(what) = contradiction(replay.session().scenario(), replay.session().seed())? {
                bail!("{} was recorded with {what}; leave those options out to go on", path.display());
            }
            replay.skip_to_end()?;
            if let Some(note) = replay.cut_short() {
                console.note(note);
            }
            plan = Some(Plan::Recorded(Box::new(replay.into_session(options.record.as_deref(), telling)?)));
        } else if let Some(open) = &app.store {
            let directory = options.state_dir.clone().map_or_else(|| default_directory(app.name), Ok)?;
            let store = store.insert(open(&directory)?);
            let saved = if options.start_over { None } else { store.load(&scenario, seed)? };
            match saved {
                Some(save) if is_finished(&save)? => {
                    console.note("the saved game is over, so a new one starts")
                }
                Some(save) => {
                    if let Some(what) = contradiction(&save.scenario, save.seed)? {
                        return Err(unfinished(&directory, &what));
                    }
                    plan = Some(Plan::Saved(save));
                }
                None => {}
            }
        }

        let mut told = Vec::new();
        let mut plan = plan.unwrap_or_else(|| {
            if let Some(luck) = app.luck {
                luck(&mut scenario).on.get_or_insert(options.seed.is_some());
            }
            Plan::New { scenario, seed }
        });
        match &mut plan {
            Plan::New { scenario, seed } => told.extend(Entry::luck(app, scenario, *seed)),
            Plan::Saved(save) => told.extend(Entry::luck(app, &mut save.scenario, save.seed)),
            Plan::Recorded(_) => {}
        }
        let is_kept = store.is_some() || options.record.is_some() || options.resume.is_some();
        let seed_is_untold = options.seed.is_none() && told.is_empty() && !is_kept;
        Ok(Self { app, options, telling, store, plan, told, seed_is_untold })
    }

    /// Whether the seed was drawn, and no banner, save or record has it.
    pub(crate) fn seed_is_untold(&self) -> bool {
        self.seed_is_untold
    }

    /// Takes what comes before the first question.
    pub(crate) fn take_told(&mut self) -> Vec<Entry> {
        std::mem::take(&mut self.told)
    }

    pub(crate) fn question(&self) -> Option<String> {
        match &self.plan {
            Plan::New { scenario, .. } => scenario.question(),
            _ => None,
        }
    }

    pub(crate) fn answer(&mut self, answer: &str) -> Result<(), ScenarioError> {
        match &mut self.plan {
            Plan::New { scenario, .. } => scenario.answer(answer),
            _ => Ok(()),
        }
    }

    pub(crate) fn begin(self) -> anyhow::Result<Session<'a, S>> {
        let (mut session, beginning) = match self.plan {
            Plan::New { scenario, seed } => {
                (Session::start(self.app, scenario, seed, self.telling)?, Beginning::New)
            }
            Plan::Saved(save) => (Session::resume(self.app, save, self.telling)?, Beginning::Resumed),
            Plan::Recorded(mut session) => {
                session.by_hand |= self.options.by_hand;
                session.give_dice(&self.options.rolls);
                return Ok(*session);
            }
        };
        session.by_hand = self.options.by_hand;
        session.give_dice(&self.options.rolls);
        // The record comes first: if it cannot be made, the old save has not been given up for nothing.
        session.recorder = self.options.record.as_deref().map(Recorder::create).transpose()?;
        session.record_start(beginning)?;
        if let Some(mut store) = self.store {
            if beginning == Beginning::New {
                store.restart(&session.save())?;
            }
            session.store = Some(store);
        }
        Ok(session)
    }
}

fn unfinished(directory: &Path, what: &str) -> anyhow::Error {
    let directory = directory.display();
    anyhow::anyhow!(
        "{directory} holds an unfinished game with {what}; leave those options out to go on, or add --new to start over"
    )
}

fn is_finished<S: Playable>(save: &SaveOf<S>) -> Result<bool, ScenarioError> {
    Ok(Match::new(save.state.clone(), save.rounds).ending(&save.scenario.build()?).is_some())
}

fn random_seed() -> anyhow::Result<u64> {
    let bits = getrandom::u64()
        .map_err(|error| anyhow::anyhow!("cannot draw a seed ({error}); give one with --seed"))?;
    Ok(bits & SeededDice::MAX_SEED)
}

fn default_directory(game: &str) -> anyhow::Result<PathBuf> {
    let user = etcetera::choose_base_strategy()
        .context("there is no home directory; name a place with --state-dir")?;
    Ok(user.state_dir().unwrap_or_else(|| user.data_dir()).join(game))
}
