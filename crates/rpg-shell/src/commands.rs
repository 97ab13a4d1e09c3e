//! Runs what the command line asks for.

use crate::cli::{self, Given, Shaping, Task};
use crate::console::{Console, Format};
#[cfg(feature = "tui")]
use crate::fullscreen;
use crate::play::{self, Launch};
use crate::record::Replay;
use crate::{App, Playable, lab, scenario};
use serde_json::json;
use std::ffi::OsString;
use std::path::Path;

pub(crate) fn run<S: Playable>(app: &App<S>, arguments: Vec<OsString>) -> anyhow::Result<()> {
    let matches = cli::command(app).try_get_matches_from(arguments)?;
    let given = Given::new(&matches);
    let mut console = Console::new(given.format(), given.color());
    let done = perform(app, &given, &mut console);
    let flushed = console.flush();
    done?;
    Ok(flushed?)
}

fn perform<S: Playable>(app: &App<S>, given: &Given<'_>, console: &mut Console) -> anyhow::Result<()> {
    let shaping = Shaping::new(app, given);
    match given.task(app)? {
        #[cfg(feature = "tui")]
        Task::Play(options) if options.full_screen => {
            fullscreen::play(app, &shaping, options, given.color(), console)
        }
        #[cfg(feature = "tui")]
        Task::Replay { record, full_screen: true, .. } => {
            fullscreen::replay(app, &record, given.color(), console)
        }
        Task::Play(options) => play::lines::play(Launch::new(app, &shaping, options, console)?, console),
        Task::Replay { record, verbose, full_screen } => {
            let replay =
                Replay::open(app, &record, play::Telling { verbose, format: console.format, full_screen })?;
            play::lines::replay(replay, console)
        }
        Task::Review { record } => review(app, &record, console),
        Task::PrintScenario => print_scenario(&shaping.load(console)?, console),
        Task::ListScenarios => list_scenarios::<S>(console),
        Task::Lab(command) => {
            lab::run(&command, &shaping.load(console)?, given.seed(), app.luck.is_some(), console)
        }
        Task::Completions(shell) => {
            // The generator panics on a failed write, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut cli::command(app), app.name, &mut script);
            Ok(console.raw(&String::from_utf8_lossy(&script))?)
        }
    }
}

fn review<S: Playable>(app: &App<S>, record: &Path, console: &mut Console) -> anyhow::Result<()> {
    let mut replay = Replay::open(
        app,
        record,
        play::Telling { verbose: false, format: Format::Text, full_screen: false },
    )?;
    let stretches = replay.stretches()?;
    if let Some(note) = replay.cut_short() {
        console.note(note);
    }
    lab::review(&stretches, console)
}

fn print_scenario<S: Playable>(scenario: &S, console: &mut Console) -> anyhow::Result<()> {
    match console.format {
        Format::Json => console.json(scenario)?,
        _ => console.raw(&scenario::to_toml(scenario)?)?,
    }
    Ok(())
}

fn list_scenarios<S: Playable>(console: &mut Console) -> anyhow::Result<()> {
    if console.format == Format::Json {
        let list: Vec<_> =
            S::BUILT_IN.iter().map(|each| json!({ "name": each.name, "summary": each.summary })).collect();
        return Ok(console.json(&json!({ "scenarios": list }))?);
    }
    let width = S::BUILT_IN.iter().map(|each| each.name.len()).max().unwrap_or(0);
    Ok(S::BUILT_IN
        .iter()
        .try_for_each(|each| console.raw(&format!("{:width$}  {}\n", each.name, each.summary)))?)
}
