//! The commands that study a game, and their reports.

mod figures;
mod hint;
mod method;
mod progress;
mod review;
mod simulate;
mod solve;
mod span;
mod sweep;
mod table;
mod tune;

pub(crate) use hint::{Hint, hint};
pub(crate) use review::{Stretch, Turn, review};

use crate::console::{Console, Format};
use crate::{Playable, Usage};
use anyhow::anyhow;
use rpg_core::Game;
use rpg_core::front::{Present, Study, Text};
use rpg_lab::{Error, Policy, SolverLimit};
use serde::Serialize;

/// The seed when none is given, so that a command can be repeated.
const SEED: u64 = 0;
const USUAL_MAX_ROUNDS: u32 = 10_000;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Play many games with a bot, and count how they go
    #[command(after_help = simulate::EXAMPLES)]
    Simulate(simulate::Options),
    /// Work out the exact chance to win, and how to play for it
    #[command(after_help = solve::EXAMPLES)]
    Solve(solve::Options),
    /// Chart the chance to win over the values of one or two keys
    #[command(after_help = sweep::EXAMPLES)]
    Sweep(sweep::Options),
    /// Find the smallest change to each stat that gives a target chance to win
    #[command(after_help = tune::EXAMPLES)]
    Tune(tune::Options),
}

pub(crate) fn run<S: Playable>(
    command: &Command,
    scenario: &S,
    seed: Option<u64>,
    has_luck_flag: bool,
    console: &mut Console,
) -> anyhow::Result<()> {
    let subject = Subject { scenario, game: &scenario.build()?, seed: seed.unwrap_or(SEED), has_luck_flag };
    if !matches!(command, Command::Simulate(_)) {
        cap_warning(subject.game).into_iter().for_each(|warning| console.note(warning));
    }
    match command {
        Command::Simulate(options) => simulate::run(options, subject, console),
        Command::Solve(options) => solve::run(options, subject.game, console),
        Command::Sweep(options) => sweep::run(options, subject, console),
        Command::Tune(options) => tune::run(options, subject, console),
    }
}

/// The solver knows no last round. Only a scenario that lowers the usual cap is likely to feel that.
fn cap_warning<G: Present>(game: &G) -> Option<String> {
    let cap = figures::count(game.max_rounds().into(), G::ROUND);
    (game.max_rounds() < USUAL_MAX_ROUNDS)
        .then(|| format!("exact chances ignore that rules.max_rounds calls a draw after {cap}"))
}

/// What a command studies.
struct Subject<'a, S: Playable> {
    scenario: &'a S,
    game: &'a S::Game,
    seed: u64,
    has_luck_flag: bool,
}

/// Prints a report in the format that was asked for.
fn print<R: Serialize>(
    report: &R,
    text: impl FnOnce(&R) -> Text,
    console: &mut Console,
) -> anyhow::Result<()> {
    match console.format {
        Format::Json => console.json(report)?,
        _ => console.show(&text(report))?,
    }
    Ok(())
}

/// What `--policy` names.
fn policy<G: Study>(game: &G, name: &str) -> Result<Policy, Usage> {
    Policy::named(game, name).map_err(|error| Usage(format!("--policy: {error}")))
}

/// The same, for commands that may solve.
fn solvable_policy<G: Study>(game: &G, name: &str) -> Result<Policy, Usage> {
    match policy(game, name)? {
        Policy::Lookahead => Err(Usage(format!("--policy {} works with `simulate` only", Policy::Lookahead))),
        policy => Ok(policy),
    }
}

/// Adds to a refusal for size what to do `instead`.
fn explain(error: Error, instead: &str) -> anyhow::Error {
    match error {
        Error::TooLarge(SolverLimit::States(_) | SolverLimit::Memory(_) | SolverLimit::Plays(_)) => {
            anyhow!("{error}; {instead}, or raise --max-states")
        }
        Error::TooLarge(_) => anyhow!("{error}; {instead}"),
        other => other.into(),
    }
}

/// Words a policy, to follow "with".
fn player(policy: &str) -> String {
    match policy {
        "best" | "random" => format!("{policy} play"),
        bot => format!("the {bot} bot"),
    }
}

/// Whether there is only one move.
fn is_forced<G: Game>(game: &G, state: &G::State) -> bool {
    let mut moves = Vec::new();
    game.moves(state, &mut moves);
    moves.len() == 1
}

/// Reads a count of games, states or threads.
fn at_least_one(text: &str) -> Result<u64, String> {
    const MOST: u64 = 1_000_000_000_000;
    let number = text.parse().ok().filter(|number| (1..=MOST).contains(number));
    number.ok_or_else(|| format!("write a whole number from 1 to {MOST}"))
}
