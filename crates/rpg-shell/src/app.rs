//! What a game tells the shell about its command.

use crate::commands;
use crate::failure::{self, Usage};
use crate::program::{Example, GameFlags, Program};
use clap::ArgMatches;
use rpg_core::Luck;
use rpg_core::scenario::Sheet;
use rpg_core::store::Store;
use rpg_session::{AnyScenario, AnyStore, GameSpec, Playable, State};
use serde::Serialize;
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;
use std::{fmt, marker::PhantomData};

/// A game's command. [`new`](Self::new) and [`run`](Self::run) give every subcommand; the rest is optional.
#[must_use]
pub struct App<S: Playable> {
    program: Program,
    scenario: PhantomData<S>,
}

impl<S: Playable> App<S> {
    /// A command with this name and version. Records carry the name, so keep it.
    pub fn new(name: &'static str, version: &'static str) -> Self {
        let program = Program {
            spec: GameSpec::new::<S>(name),
            version,
            about: "",
            examples: Vec::new(),
            sheets: &[],
            plays_itself: false,
            has_bestiary: S::AGAINST.is_some(),
            has_tactics: S::SET_TACTICS.is_some(),
            has_fights: S::FIGHT_ALONE.is_some(),
            flags: Vec::new(),
            store: None,
            import: |_| None,
            excerpt: None,
            load: |request, open, note| rpg_scenario::load::<S>(request, open, note).map(AnyScenario::new),
            open_editor: rpg_report::open_editor::<S>,
        };
        Self { program, scenario: PhantomData }
    }

    /// Sets the first line of `--help`.
    pub fn about(mut self, about: &'static str) -> Self {
        self.program.about = about;
        self
    }

    /// Adds an example to `--help`: the arguments, and what they are for.
    pub fn example(mut self, arguments: &'static str, purpose: &'static str) -> Self {
        self.program.examples.push(Example { arguments, purpose });
        self
    }

    /// Adds `--luck` and `--no-luck`, given where the scenario keeps its [`Luck`].
    pub fn luck(mut self, field: fn(&mut S) -> &mut Luck) -> Self {
        self.program.spec.set_luck(field);
        self
    }

    /// Adds a flag for each list of the scenario that a spreadsheet can supply.
    pub fn sheets(mut self, sheets: &'static [Sheet]) -> Self {
        self.program.sheets = sheets;
        self
    }

    /// Lets `--scenario` and `base` name the files of another tool. `import` gives their scenario as TOML, or what is wrong
    /// with them, or `None` for a path that is none of its kind.
    pub fn importer(mut self, import: fn(&Path) -> Option<Result<String, String>>) -> Self {
        self.program.import = import;
        self
    }

    /// Lets the default bot play, and only the main events show. Adds `--play` and `--verbose` to change that.
    pub fn plays_itself(mut self) -> Self {
        self.program.plays_itself = true;
        self
    }

    /// Adds flags of the game's own, whose names must differ from the shell's. `apply` runs after `--set`, and its error counts as a wrong command line.
    pub fn flags<F, E>(mut self, apply: fn(F, &mut S) -> Result<(), E>) -> Self
    where
        F: clap::Args + 'static,
        E: fmt::Display + 'static,
    {
        let apply = Box::new(move |levels: &[&ArgMatches], scenario: &mut AnyScenario| {
            let Some(flags) = read_flags(levels)? else { return Ok(()) };
            Ok(apply(flags, scenario.typed_mut()).map_err(|error| Usage(error.to_string()))?)
        });
        self.program.flags.push(GameFlags { declare: F::augment_args, apply });
        self
    }

    /// Spares the reading of a large built-in scenario that nothing but the game's [`flags`](Self::flags) changes. Given its
    /// name, `excerpt` gives a part of it that those flags turn into the same game, or `None` to have all of it read.
    pub fn excerpt<F: clap::Args + 'static>(mut self, excerpt: fn(&str, F) -> Option<S>) -> Self {
        self.program.excerpt = Some(Box::new(move |name, levels| {
            excerpt(name, read_flags(levels).ok()??).map(AnyScenario::new)
        }));
        self
    }

    /// Keeps the game in a directory, which `open` opens. Adds `--state-dir` and `--new`, in place of
    /// `--resume` and `undo`.
    pub fn store<T>(mut self, open: fn(&Path) -> Result<T, T::Error>) -> Self
    where
        T: Store<S> + 'static,
    {
        self.program.spec.has_store = true;
        self.program.store = Some(Box::new(move |directory| Ok(<dyn AnyStore>::new(open(directory)?))));
        self
    }

    /// Adds the fields of a struct to the last JSON line of a game.
    pub fn summary<T>(mut self, summarize: fn(&S::Game, &State<S>) -> T) -> Self
    where
        T: Serialize + 'static,
    {
        self.program.spec.set_summary::<S, T>(summarize);
        self
    }

    /// Runs the process's command line. The status is 0, 1 for a failure, or 2 for a wrong command line.
    pub fn run(self) -> ExitCode {
        self.run_from(std::env::args_os())
    }

    /// Runs this command line, whose first item is the program's name.
    pub fn run_from(self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
        let done = commands::run(&self.program, arguments.into_iter().map(Into::into).collect());
        done.map_or_else(|error| failure::report(&error), |()| ExitCode::SUCCESS)
    }
}

/// Flags may stand before a command and after it.
fn read_flags<F: clap::Args>(levels: &[&ArgMatches]) -> Result<Option<F>, clap::Error> {
    let Some((first, rest)) = levels.split_first() else { return Ok(None) };
    let mut flags = F::from_arg_matches(first)?;
    rest.iter().try_for_each(|level| flags.update_from_arg_matches(level))?;
    Ok(Some(flags))
}

impl<S: Playable> fmt::Debug for App<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("App")
            .field("name", &self.program.spec.name)
            .field("version", &self.program.version)
            .finish_non_exhaustive()
    }
}
