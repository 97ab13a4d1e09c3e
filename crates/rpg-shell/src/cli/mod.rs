//! The command line: its grammar, and what a given one asks for.

mod grammar;
mod lab_args;
mod scenario_args;

pub(crate) use grammar::command;
pub(crate) use lab_args::LabCommand;
pub(crate) use scenario_args::ScenarioArgs;

use crate::console::Format;
use crate::failure::Usage;
use crate::program::Program;
use anstream::ColorChoice;
use clap::parser::ValueSource;
use clap::{ArgMatches, FromArgMatches};
use rpg_report::Effort;
use rpg_session::{Narration, PlayOptions};
use std::ffi::OsString;
use std::path::PathBuf;

pub(crate) enum Task {
    Play(PlayArgs),
    PrintScenario,
    PrintDifference,
    ListScenarios,
    Replay { record: PathBuf, narration: Narration },
    Review { records: Vec<PathBuf> },
    Lab(LabCommand),
    Completions(clap_complete::Shell),
}

pub(crate) struct PlayArgs {
    pub(crate) options: PlayOptions,
    pub(crate) seed: Option<u64>,
    pub(crate) record: Option<PathBuf>,
    pub(crate) resume: Option<PathBuf>,
    pub(crate) state_dir: Option<PathBuf>,
    pub(crate) start_over: bool,
    /// Who plays while the person watches.
    pub(crate) policy: Option<String>,
    pub(crate) effort: Effort,
}

/// A parsed command line. Flags may stand before the subcommand and after it, and the later ones win.
pub(crate) struct Arguments<'a> {
    levels: Vec<&'a ArgMatches>,
}

impl<'a> Arguments<'a> {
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

    pub(crate) fn command_name(&self) -> &str {
        self.levels[0].subcommand_name().unwrap_or_default()
    }

    pub(crate) fn seed(&self) -> Option<u64> {
        self.last("seed")
    }

    /// Each `--policy` of a subcommand. Only `compare` takes more than one.
    pub(crate) fn policies(&self) -> Vec<String> {
        self.all("policy")
    }

    pub(crate) fn each_fight(&self) -> bool {
        self.has("each-fight")
    }

    pub(crate) fn outcome(&self) -> Option<String> {
        self.last("outcome")
    }

    /// What the flags say of how hard to try. A command that lacks one of them gets the default.
    pub(crate) fn effort(&self) -> Effort {
        let mut effort = Effort::default().with_seed(self.seed().unwrap_or(0));
        (effort.games, effort.state_limit) = (self.last("games"), self.last("max-states"));
        effort.threads =
            self.last::<u64>("threads").and_then(|threads| usize::try_from(threads).ok()?.try_into().ok());
        effort.multiplier = self.last("effort").unwrap_or(effort.multiplier);
        effort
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

    pub(crate) fn task(&self, program: &Program) -> anyhow::Result<Task> {
        if self.has("tui") && self.format() != Format::Text {
            return Err(Usage("--tui draws a screen, so it cannot be used with --format".into()).into());
        }
        let top = self.levels[0];
        let Some(name) = top.subcommand_name() else { return Ok(Task::Play(self.play_args(program))) };
        refuse_unused_flags(&command(program), top, name)?;
        let record = || self.last("FILE").unwrap_or_default();
        Ok(match name {
            "scenario" if self.has("list") => Task::ListScenarios,
            "scenario" if self.has("diff") && self.format() != Format::Text => {
                return Err(Usage("--diff prints TOML, so it cannot be used with --format".into()).into());
            }
            "scenario" if self.has("diff") => Task::PrintDifference,
            "scenario" => Task::PrintScenario,
            "replay" => Task::Replay { record: record(), narration: self.narration() },
            "review" => Task::Review { records: self.all("FILE") },
            "completions" => Task::Completions(self.last("SHELL").unwrap_or(clap_complete::Shell::Bash)),
            _ => Task::Lab(LabCommand::from_arg_matches(top)?),
        })
    }

    fn narration(&self) -> Narration {
        let mut narration = Narration::default();
        narration.verbose = self.has("verbose") || self.has("tui");
        narration.json = self.format() == Format::Json;
        narration.full_screen = self.has("tui");
        narration
    }

    fn play_args(&self, program: &Program) -> PlayArgs {
        let mut options = PlayOptions::default();
        options.by_hand = !program.plays_itself || self.has("play");
        options.narration = self.narration();
        options.narration.verbose |= options.by_hand;
        options.rolls = self.all("rolls");
        PlayArgs {
            options,
            seed: self.seed(),
            record: self.last("record"),
            resume: self.last("resume"),
            state_dir: self.last("state-dir"),
            start_over: self.has("new"),
            policy: self.last(grammar::POLICY),
            effort: self.effort(),
        }
    }
}

/// The last `--color` of a command line, which clap needs for its help and errors before it has parsed any.
pub(crate) fn color_of(arguments: &[OsString]) -> clap::ColorChoice {
    let words = arguments.iter().map(|word| word.to_str().unwrap_or_default());
    let words: Vec<_> = words.take_while(|word| *word != "--").collect();
    let values = words.windows(2).filter_map(|pair| match pair {
        ["--color", value] => Some(*value),
        _ => pair[1].strip_prefix("--color="),
    });
    values.rev().find_map(|value| value.parse().ok()).unwrap_or_default()
}

fn typed(level: &ArgMatches, id: &str) -> bool {
    level.try_contains_id(id).unwrap_or(false) && level.value_source(id) == Some(ValueSource::CommandLine)
}

/// A flag before a subcommand that does not take it would be dropped without a word.
fn refuse_unused_flags(command: &clap::Command, top: &ArgMatches, name: &str) -> Result<(), Usage> {
    let taken = |id: &str| {
        command.find_subcommand(name).is_some_and(|inner| inner.get_arguments().any(|arg| arg.get_id() == id))
    };
    match command
        .get_arguments()
        .find(|arg| typed(top, arg.get_id().as_str()) && !taken(arg.get_id().as_str()))
    {
        Some(stray) if stray.get_id() == grammar::POLICY && taken("policy") => {
            Err(Usage(format!("--policy goes after `{name}`")))
        }
        Some(stray) => {
            Err(Usage(format!("--{} does not go with `{name}`", stray.get_long().unwrap_or_default())))
        }
        None => Ok(()),
    }
}
