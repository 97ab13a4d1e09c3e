//! The `encounter` command.

mod project;

use encounter::{SHEETS, Scenario};
use rpg_core::scenario::ScenarioError;
use std::process::ExitCode;

#[derive(clap::Args)]
struct Selection {
    /// Play only this fight: its name, a position such as #6, or enemies such as "troll, 2 ogre". May be repeated
    #[arg(long, value_name = "NAME")]
    fight: Vec<String>,
    /// The party, from the scenario's members and templates
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    members: Vec<String>,
    /// The level of every member
    #[arg(long, value_name = "N")]
    level: Option<u32>,
}

fn select(Selection { fight, members, level }: Selection, scenario: &mut Scenario) -> Result<(), String> {
    let blame = |flag| move |error: ScenarioError| format!("{flag}: {}", error.problem());
    if !fight.is_empty() {
        scenario.choose_fights(&fight).map_err(blame("--fight"))?;
    }
    if !members.is_empty() {
        scenario.choose_members(&members).map_err(blame("--members"))?;
    }
    if !fight.is_empty() {
        scenario.trim();
    }
    level.map_or(Ok(()), |level| scenario.set_level(level).map_err(blame("--level")))
}

fn main() -> ExitCode {
    rpg_shell::App::<Scenario>::new("encounter", env!("CARGO_PKG_VERSION"))
        .about("Battles whose stats, formulas and tactics are your own")
        .example("--tui", "play the built-in adventure")
        .example("--policy tactics", "watch the party's listed tactics play it")
        .example("scenario --scenario d20", "print a set of rules to start from")
        .example("simulate --scenario mine.toml", "get the odds of your own fights")
        .example("sweep shared.oil=0..10", "chart one number")
        .example("report --scenario MyGame", "see which level each troop of an RPG Maker project needs")
        .sheets(SHEETS)
        .importer(project::open)
        .flags(select)
        .run()
}
