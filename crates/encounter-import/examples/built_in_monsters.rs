//! Prints the entries of `crates/encounter/scenarios/5e/monsters.toml` for a JSON file in the form of 5e-database.

use encounter_import::fifth_edition::Import;
use std::io::Write;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let file = std::env::args().nth(1).ok_or("give the JSON file")?;
    let entries = Import::built_in_entries(&file, &std::fs::read(&file)?)?;
    let heading = "# The names and figures of the monsters of the SRD 5.1, under CC-BY-4.0: see `about` in rules.toml.\n\
                   # The example built_in_monsters of encounter-import writes this file.";
    Ok(writeln!(std::io::stdout(), "{heading}\n{}", entries.trim_end())?)
}
