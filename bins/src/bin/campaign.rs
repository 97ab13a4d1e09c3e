//! The `campaign` command.

use campaign::{Campaign, SHEETS, Scenario};
use std::process::ExitCode;

fn main() -> ExitCode {
    rpg_shell::App::<Scenario>::new("campaign", env!("CARGO_PKG_VERSION"))
        .about("A party levels up through a line of enemies")
        .example("--seed 42 --verbose", "watch a battle with luck")
        .example("--scenario expedition --play", "pick each action yourself")
        .example("simulate --luck --set party.Krogg.attack=22", "try a change")
        .example("sweep party.Glinda.magic=1..8", "chart one stat")
        .plays_itself()
        .sheets(SHEETS)
        .luck(|scenario| &mut scenario.luck)
        .summary(Campaign::summary)
        .run()
}
