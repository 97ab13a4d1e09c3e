//! The `arena` command.

use arena::Scenario;
use std::process::ExitCode;

#[derive(clap::Args)]
struct Seats {
    /// How many play, 1 to 8 [default: asked; 3 after a command]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=8))]
    players: Option<u32>,
    /// The players' names [default: asked]
    #[arg(long, value_name = "A,B,C", value_delimiter = ',')]
    names: Option<Vec<String>>,
}

fn seat(seats: Seats, scenario: &mut Scenario) -> Result<(), String> {
    if let Some(names) = seats.names {
        let count = u32::try_from(names.len()).unwrap_or(u32::MAX);
        if let Some(players) = seats.players.filter(|&players| players != count) {
            return Err(format!("--players says {players}, but --names gives {count}"));
        }
        if count > 8 {
            return Err(format!("--names gives {count} names, but 1 to 8 can play"));
        }
        scenario.players = Some(count);
        scenario.names.clear();
        for name in names {
            rpg_core::scenario::Scenario::answer(scenario, &name)
                .map_err(|error| format!("--names: {name:?}: {}", error.problem()))?;
        }
    } else if let Some(players) = seats.players {
        scenario.players = Some(players);
        scenario.names.truncate(players as usize);
    }
    Ok(())
}

fn main() -> ExitCode {
    rpg_shell::App::<Scenario>::new("arena", env!("CARGO_PKG_VERSION"))
        .about("One to eight players against a boss and its minions")
        .example("--players 3", "play")
        .example("--names Ada,Bo --seed 7 --record game.jsonl", "with luck, and recorded")
        .example("solve --scenario hard", "find a shortest win")
        .example("simulate --luck", "how often does the bot win?")
        .flags(seat)
        .luck(|scenario| &mut scenario.luck)
        .run()
}
