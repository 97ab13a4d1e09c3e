//! Runs what the command line asks for.

use crate::cli::{self, Arguments, ScenarioArgs, Task};
use crate::console::{Console, Format};
#[cfg(feature = "tui")]
use crate::fullscreen;
use crate::lab::Lab;
use crate::program::Program;
use crate::{launch, lines, record_file};
use rpg_core::scenario::BuiltIn;
use rpg_session::AnyScenario;
use serde_json::json;
use std::ffi::OsString;

pub(crate) fn run(program: &Program, arguments: Vec<OsString>) -> anyhow::Result<()> {
    let matches = cli::command(program).color(cli::color_of(&arguments)).try_get_matches_from(&arguments)?;
    let given = Arguments::new(&matches);
    let mut console = Console::new(given.format(), given.color());
    let done = perform(program, &given, &arguments, &mut console);
    let flushed = console.flush();
    done?;
    Ok(flushed?)
}

fn perform(
    program: &Program,
    given: &Arguments<'_>,
    typed: &[OsString],
    console: &mut Console,
) -> anyhow::Result<()> {
    let scenario_args = ScenarioArgs::new(program, given);
    match given.task(program)? {
        #[cfg(feature = "tui")]
        Task::Play(args) if args.options.narration.full_screen => {
            fullscreen::play(&scenario_args, &args, given.color(), console)
        }
        #[cfg(feature = "tui")]
        Task::Replay { record, narration } if narration.full_screen => {
            fullscreen::replay(&program.spec, &record, narration, given.color(), console)
        }
        Task::Play(args) => launch::play(&scenario_args, &args, console, &|launch, console| {
            lines::play(launch, args.seed.is_some(), console)
        }),
        Task::Replay { record, narration } => {
            lines::replay(record_file::replay(&program.spec, &record, narration)?, console)
        }
        Task::Review { records } => Lab::new(program, given, typed, console).review(&records),
        Task::PrintScenario => print_scenario(&scenario_args.load(console)?, console),
        Task::PrintDifference => print_difference(&scenario_args, console),
        Task::ListScenarios => list_scenarios(program.spec.built_in, console),
        Task::Lab(command) => Lab::new(program, given, typed, console).run(command),
        Task::Completions(shell) => {
            // The generator panics on a failed write, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut cli::command(program), program.spec.name, &mut script);
            Ok(console.raw(&String::from_utf8_lossy(&script))?)
        }
    }
}

fn print_scenario(scenario: &AnyScenario, console: &mut Console) -> anyhow::Result<()> {
    match console.format {
        Format::Json => console.json(scenario)?,
        _ => console.raw(&rpg_scenario::to_toml(scenario)?)?,
    }
    Ok(())
}

fn print_difference(scenario_args: &ScenarioArgs<'_>, console: &mut Console) -> anyhow::Result<()> {
    let scenario = scenario_args.load(console)?;
    if let Some(text) = scenario_args.to_toml_over_named(&scenario)? {
        return Ok(console.raw(&text)?);
    }
    console.note("no file over that base gives this scenario, so all of it is printed");
    print_scenario(&scenario, console)
}

fn list_scenarios(built_in: &[BuiltIn], console: &mut Console) -> anyhow::Result<()> {
    if console.format == Format::Json {
        let list: Vec<_> =
            built_in.iter().map(|each| json!({ "name": each.name, "summary": each.summary })).collect();
        return Ok(console.json(&json!({ "scenarios": list }))?);
    }
    let width = built_in.iter().map(|each| each.name.len()).max().unwrap_or(0);
    Ok(built_in
        .iter()
        .try_for_each(|each| console.raw(&format!("{:width$}  {}\n", each.name, each.summary)))?)
}
