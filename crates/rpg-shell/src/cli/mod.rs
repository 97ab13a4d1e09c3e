//! The command line: its grammar, and what a given one asks for.

mod grammar;
mod shaping;

pub(crate) use grammar::command;
pub(crate) use shaping::Shaping;

use crate::console::Format;
use crate::play::PlayOptions;
use crate::{App, Playable, Usage, lab};
use anstream::ColorChoice;
use clap::parser::ValueSource;
use clap::{ArgMatches, FromArgMatches};
use std::path::PathBuf;

pub(crate) enum Task {
    Play(PlayOptions),
    PrintScenario,
    ListScenarios,
    Replay { record: PathBuf, verbose: bool, full_screen: bool },
    Review { record: PathBuf },
    Lab(lab::Command),
    Completions(clap_complete::Shell),
}

/// A parsed command line. Flags may stand before the subcommand and after it, and the later ones win.
pub(crate) struct Given<'a> {
    levels: Vec<&'a ArgMatches>,
}

impl<'a> Given<'a> {
    pub(crate) fn new(matches: &'a ArgMatches) -> Self {
        Self {
            levels: [Some(matches), matches.subcommand().map(|(_, inner)| inner)]
                .into_iter()
                .flatten()
                .collect(),
        }
    }

    /// Every value of a flag. A flag that this game does not have has none.
    fn all<T: Clone + Send + Sync + 'static>(&self, id: &str) -> Vec<T> {
        let values = self.levels.iter().filter_map(|level| level.try_get_many::<T>(id).ok().flatten());
        values.flatten().cloned().collect()
    }

    fn last<T: Clone + Send + Sync + 'static>(&self, id: &str) -> Option<T> {
        self.all(id).pop()
    }

    fn has(&self, id: &str) -> bool {
        self.levels.iter().any(|level| typed(level, id))
    }

    pub(crate) fn seed(&self) -> Option<u64> {
        self.last("seed")
    }

    pub(crate) fn format(&self) -> Format {
        self.last("format").unwrap_or(Format::Text)
    }

    pub(crate) fn color(&self) -> ColorChoice {
        match self.last("color") {
            Some(clap::ColorChoice::Always) => ColorChoice::Always,
            Some(clap::ColorChoice::Never) => ColorChoice::Never,
            _ => ColorChoice::Auto,
        }
    }

    pub(crate) fn task<S: Playable>(&self, app: &App<S>) -> anyhow::Result<Task> {
        if self.has("tui") && self.format() != Format::Text {
            return Err(Usage("--tui draws a screen, so it cannot be used with --format".into()).into());
        }
        let top = self.levels[0];
        let Some(name) = top.subcommand_name() else { return Ok(Task::Play(self.play_options(app))) };
        refuse_strays(&command(app), top, name)?;
        let record = || self.last("FILE").unwrap_or_default();
        Ok(match name {
            "scenario" if self.has("list") => Task::ListScenarios,
            "scenario" => Task::PrintScenario,
            "replay" => {
                Task::Replay { record: record(), verbose: self.has("verbose"), full_screen: self.has("tui") }
            }
            "review" => Task::Review { record: record() },
            "completions" => Task::Completions(self.last("SHELL").unwrap_or(clap_complete::Shell::Bash)),
            _ => Task::Lab(lab::Command::from_arg_matches(top)?),
        })
    }

    fn play_options<S: Playable>(&self, app: &App<S>) -> PlayOptions {
        PlayOptions {
            seed: self.seed(),
            rolls: self.all("rolls"),
            record: self.last("record"),
            resume: self.last("resume"),
            state_dir: self.last("state-dir"),
            start_over: self.has("new"),
            verbose: !app.plays_itself || self.has("verbose") || self.has("play") || self.has("tui"),
            by_hand: !app.plays_itself || self.has("play"),
            full_screen: self.has("tui"),
        }
    }
}

fn typed(level: &ArgMatches, id: &str) -> bool {
    level.try_contains_id(id).unwrap_or(false) && level.value_source(id) == Some(ValueSource::CommandLine)
}

/// A flag before a subcommand that does not take it would be dropped without a word.
fn refuse_strays(command: &clap::Command, top: &ArgMatches, name: &str) -> Result<(), Usage> {
    let taken = |id| {
        command.find_subcommand(name).is_some_and(|inner| inner.get_arguments().any(|arg| arg.get_id() == id))
    };
    match command.get_arguments().find(|arg| typed(top, arg.get_id().as_str()) && !taken(arg.get_id())) {
        Some(stray) => {
            Err(Usage(format!("--{} does not go with `{name}`", stray.get_long().unwrap_or_default())))
        }
        None => Ok(()),
    }
}
