//! Flags, subcommands and their help.

use super::lab_args::{LabCommand, method_flags};
use crate::console::Format;
use crate::program::Program;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, Command, Subcommand, ValueEnum, value_parser};
use rpg_core::SeededDice;
use rpg_scenario::Setting;
use std::path::PathBuf;

/// The id of play's `--policy`. It differs from a subcommand's, so that one in the wrong place can be refused.
pub(super) const POLICY: &str = "watched-policy";

pub(crate) fn command(program: &Program) -> Command {
    let mut top = Command::new(program.spec.name)
        .version(program.version)
        .max_term_width(110)
        .disable_help_subcommand(true);
    let list = switch("list", "List the built-in scenarios instead");
    let diff = switch("diff", "Print only what the other flags change, over --scenario as its base");
    let scenario = Command::new("scenario").about("Print the scenario in force as TOML");
    let scenario = scenario.arg(list).arg(diff.conflicts_with("list"));
    let replay = Command::new("replay").about("Play a record back and verify it").arg(record_file());
    let replay = replay.args(verbose(program)).args(full_screen("Step through it on a full screen"));
    let review =
        Command::new("review").about("Show what the dice and the choices of a record cost, turn by turn");
    let records =
        record_file().num_args(1..).help("A file that --record wrote; or several, or a folder of them");
    let completions = Command::new("completions").about("Print a completion script for a shell");
    let shell = Arg::new("SHELL").required(true).value_parser(value_parser!(clap_complete::Shell));

    top = top.subcommand(output_flags(scenario_flags(program, scenario)));
    let review = review.arg(records).arg(effort());
    top = top.subcommand(output_flags(replay)).subcommand(output_flags(review));
    for study in LabCommand::augment_subcommands(Command::new("")).get_subcommands() {
        let name = study.get_name();
        if (name == "improve" && !program.has_tactics) || (name == "rank" && !program.has_bestiary) {
            continue;
        }
        let takes_fights = program.has_fights && matches!(name, "simulate" | "sweep" | "tune" | "check");
        let each_fight =
            takes_fights.then(|| switch("each-fight", "Take every fight on its own, with a fresh party"));
        let study =
            study.clone().args(method_flags(name, program.has_tactics)).arg(effort()).args(each_fight);
        top = top.subcommand(output_flags(scenario_flags(program, study)).display_order(999));
    }
    top = top.subcommand(completions.arg(shell).display_order(1000));
    // Flags that a game derives bring their doc comment along as the about, so this comes last.
    output_flags(scenario_flags(program, play_flags(program, top)))
        .about(program.about)
        .after_help(examples(program))
}

fn play_flags(program: &Program, command: Command) -> Command {
    let mut command = command.next_help_heading("Playing").args(verbose(program));
    if program.plays_itself {
        command = command.arg(switch("play", "Pick each move yourself, in place of the bot"));
    }
    let policy = option("policy", "NAME", "Watch best, learned, random, lookahead or a bot of the game play");
    let policy = policy.id(POLICY).conflicts_with_all(program.plays_itself.then_some("play"));
    command = command.args([policy, effort()]);
    command = command.args(full_screen("Play on a full screen"));
    command = command.arg(path("record", "FILE", "Write the game to a new file as it goes"));
    command = match program.store {
        Some(_) => command
            .arg(path("state-dir", "DIR", "Where the game is kept [default: the user's state directory]"))
            .arg(switch("new", "Start over, in place of the saved game")),
        None => command.arg(path("resume", "FILE", "Go on from a record, and add to it")),
    };
    let rolls = option("rolls", "N,N,...", "The first dice, in the order they are thrown");
    let rolls = rolls.value_delimiter(',').action(ArgAction::Append).value_parser(roll);
    command.arg(rolls)
}

fn scenario_flags(program: &Program, command: Command) -> Command {
    let (about, long_about) = (command.get_about().cloned(), command.get_long_about().cloned());
    let names: Vec<_> = program.spec.built_in.iter().map(|built_in| built_in.name).collect();
    let set = option("set", "KEY=VALUE", "Change one key of the scenario; may be repeated");
    let seed = option("seed", "N", "Pick the dice: the same seed gives the same game");
    let mut command = command.next_help_heading("Scenario");
    for flags in &program.flags {
        command = (flags.declare)(command).next_help_heading("Scenario");
    }
    command = command
        .arg(path("scenario", "NAME|FILE", format!("A TOML file, or one of: {}", names.join(", "))))
        .args(program.sheets.iter().map(|sheet| {
            path(
                sheet.key,
                "FILE",
                format!("Take the {} from a spreadsheet: CSV, xlsx, xls or ods", sheet.key),
            )
        }))
        .arg(set.action(ArgAction::Append).value_parser(|text: &str| text.parse::<Setting>()))
        .arg(
            path("allow-folder", "DIR", "Let the scenario read files in this folder too")
                .action(ArgAction::Append),
        )
        .arg(seed.allow_negative_numbers(true).value_parser(seed_number));
    if program.spec.has_luck() {
        command = command
            .arg(switch("luck", "Let attacks miss and hit critically [default: when playing with --seed]"))
            .arg(switch("no-luck", "Make every attack an ordinary hit"));
    }
    if !program.sheets.is_empty() {
        command = sheet_flags(command);
    }
    command.about(about.unwrap_or_default()).long_about(clap::builder::Resettable::from(long_about))
}

fn sheet_flags(command: Command) -> Command {
    let flags = [
        option(
            "column",
            "[LIST.]KEY=HEADER",
            "Say which column holds a key; #3 is the third, and KEY= is none",
        ),
        option("fill", "[LIST.]KEY=VALUE", "Give a value for a missing column or an empty cell"),
        option(
            "sheet",
            "[LIST=]NAME",
            "Which sheet of a workbook [default: the list's name, or the first table]",
        ),
        option("add-to", "LIST", "Add the rows to this list, in place of replacing it"),
        option("encoding", "LABEL", "The encoding of a CSV file, such as shift_jis"),
    ];
    command.next_help_heading("Spreadsheets").args(flags.map(|flag| flag.action(ArgAction::Append)))
}

fn output_flags(command: Command) -> Command {
    let formats: &[&str] = match command.get_name() {
        "sweep" => &["text", "json", "csv", "html"],
        name if name == "review" || LabCommand::has_subcommand(name) => &["text", "json", "html"],
        _ => &["text", "json"],
    };
    let format =
        PossibleValuesParser::new(formats.iter().copied()).try_map(|name| Format::from_str(&name, false));
    command
        .next_help_heading("Output")
        .arg(option("format", "FORMAT", "How to print results [default: text]").value_parser(format))
        .arg(
            option("color", "WHEN", "When to use colour [default: auto]")
                .value_parser(value_parser!(clap::ColorChoice)),
        )
}

fn examples(program: &Program) -> String {
    let undo = if program.store.is_some() { "" } else { ", `undo`" };
    let mut help = format!(
        "With no command it plays. At a move you can also type `help`, `look`, `hint`{undo} or `quit`."
    );
    if !program.examples.is_empty() {
        help += "\n\nExamples:";
    }
    let width = program.examples.iter().map(|example| example.arguments.len()).max().unwrap_or(0);
    for example in &program.examples {
        help += &format!("\n  {} {:width$}  # {}", program.spec.name, example.arguments, example.purpose);
    }
    help
}

fn seed_number(text: &str) -> Result<u64, String> {
    let seed = text.parse().ok().filter(|&seed| seed <= SeededDice::MAX_SEED);
    seed.ok_or_else(|| format!("a seed is a whole number from 0 to {} (2^53 - 1)", SeededDice::MAX_SEED))
}

fn roll(text: &str) -> Result<u32, &'static str> {
    text.trim()
        .parse()
        .ok()
        .filter(|&face| face > 0)
        .ok_or("a roll is a whole number from 1 to the sides of its die")
}

fn effort() -> Arg {
    let multiple = |text: &str| {
        let multiple = text.parse().ok().filter(|multiple: &f64| (0.001..=1000.0).contains(multiple));
        multiple.ok_or("write a number from 0.001 to 1000")
    };
    let help = "Let players train and search this many times as long [default: 1]";
    option("effort", "TIMES", help).value_parser(multiple)
}

fn verbose(program: &Program) -> Option<Arg> {
    program.plays_itself.then(|| switch("verbose", "Print every round in full").short('v'))
}

fn full_screen(help: &'static str) -> Option<Arg> {
    cfg!(feature = "tui").then(|| switch("tui", help))
}

fn record_file() -> Arg {
    Arg::new("FILE").help("A file that --record wrote").required(true).value_parser(value_parser!(PathBuf))
}

fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).help(help).action(ArgAction::SetTrue)
}

fn option(name: &'static str, value: &'static str, help: impl Into<String>) -> Arg {
    Arg::new(name).long(name).value_name(value).help(help.into())
}

fn path(name: &'static str, value: &'static str, help: impl Into<String>) -> Arg {
    option(name, value, help).value_parser(value_parser!(PathBuf))
}
