//! The `encounter` command.

mod project;

use encounter::{SHEETS, Scenario};
use encounter_import::fifth_edition;
use rpg_core::front::{listed, printable};
use rpg_core::scenario::{Scenario as _, ScenarioError};
use std::fs::File;
use std::io::Read;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
struct Selection {
    /// Add monsters of fifth edition: JSON, a sheet in CSV, or stat blocks as text. May be repeated
    #[arg(long, value_name = "FILE")]
    monsters: Vec<PathBuf>,
    /// Play only this fight: its name, a position such as #6, or enemies such as "troll, 2 ogre". May be repeated
    #[arg(long, value_name = "NAME")]
    fight: Vec<String>,
    /// The party, from the scenario's members and templates
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    members: Vec<String>,
    /// The level of every member
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    level: Option<u32>,
}

fn select(
    Selection { monsters, fight, members, level }: Selection,
    scenario: &mut Scenario,
) -> Result<(), String> {
    let blame = |flag| move |error: ScenarioError| format!("{flag}: {}", error.problem());
    if !monsters.is_empty() {
        add_monsters(&monsters, scenario).map_err(|problem| format!("--monsters: {problem}"))?;
    }
    if !fight.is_empty() {
        scenario.choose_fights(&fight).map_err(blame("--fight"))?;
    }
    if !members.is_empty() {
        scenario.choose_members(&members).map_err(blame("--members"))?;
    }
    if !fight.is_empty() && scenario.briefing().is_some() {
        scenario.trim_bestiary();
    }
    level.map_or(Ok(()), |level| scenario.set_level(level).map_err(blame("--level")))
}

/// `5e` without the monsters that [`select`] would drop. A name that is not found needs all of them, for a suggestion.
fn excerpt(name: &str, Selection { fight, members, .. }: Selection) -> Option<Scenario> {
    let text = [&fight[..], &members].concat().join(",");
    if name != "5e" || fight.is_empty() || text.contains('#') {
        return None;
    }
    let mut scenario = Scenario::fifth_edition_for(&text)?;
    scenario.choose_fights(&fight).ok().map(|()| scenario)
}

#[expect(clippy::print_stderr, reason = "these are the command's notes")]
fn add_monsters(files: &[PathBuf], scenario: &mut Scenario) -> Result<(), String> {
    let mut import = fifth_edition::Import::default();
    for file in files {
        let (name, mut bytes) = (file.display().to_string(), Vec::new());
        let read = File::open(file)
            .and_then(|it| it.take(fifth_edition::MAX_BYTES as u64 + 1).read_to_end(&mut bytes));
        read.map_err(|error| format!("{name}: {error}"))?;
        import.read(&name, &bytes).map_err(|error| error.to_string())?;
    }
    eprintln!("note: --monsters adds {}", printable(&listed(&Vec::from_iter(import.names()), "and", 6)));
    import.unread().for_each(|unread| eprintln!("note: left out of {}", printable(&unread.to_string())));
    for (monster, features) in import.without_effect() {
        eprintln!(
            "note: {}",
            printable(&format!("of no effect without a map: {monster}, {}", features.join(", ")))
        );
    }
    scenario.add_bestiary(import.bestiary().map_err(|error| error.to_string())?);
    Ok(())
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
        .excerpt(excerpt)
        .run()
}
