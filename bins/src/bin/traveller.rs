//! The `traveller` command.

use std::process::ExitCode;
use traveller::{Scenario, StateDir};

fn main() -> ExitCode {
    rpg_shell::App::<Scenario>::new("traveller", env!("CARGO_PKG_VERSION"))
        .about("A dice journey whose state lives in files")
        .example("--state-dir ./save", "play, or go on")
        .example("--state-dir ./save --new --seed 7", "start over")
        .example("solve", "the exact chance to win")
        .example("tune --target 50%", "what would make it even?")
        .store(|directory| StateDir::open(directory))
        .run()
}
