//! The subcommands that study a game, and their flags.

use clap::{Arg, ArgAction};
use rpg_report::{OutcomeRange, Range, Span};
use std::path::PathBuf;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum LabCommand {
    /// Play many games with a bot, and count how they go
    #[command(after_help = SIMULATE_EXAMPLES)]
    Simulate,
    /// Work out the exact chance to win, and how to play for it
    #[command(after_help = SOLVE_EXAMPLES)]
    Solve,
    /// Chart the chance to win, or another outcome, over the values of one or two keys
    #[command(after_help = SWEEP_EXAMPLES)]
    Sweep(SweepArgs),
    /// Find the smallest change to each stat that gives a target chance to win, or another outcome
    #[command(after_help = TUNE_EXAMPLES)]
    Tune(TuneArgs),
    /// Say whether skill matters, where games are lost, and what each ability and number is worth
    #[command(after_help = REPORT_EXAMPLES)]
    Report(ReportArgs),
    /// Search for better tactics, and print the few edits that matter
    #[command(after_help = IMPROVE_EXAMPLES)]
    Improve(ImproveArgs),
    /// List the enemies, or rank them by how near each comes to a target, alone or in a group
    #[command(after_help = RANK_EXAMPLES)]
    Rank(RankArgs),
    /// Set two scenarios, or two players, side by side
    #[command(after_help = COMPARE_EXAMPLES)]
    Compare(CompareArgs),
    /// Fail unless each scenario's chance to win, or other outcomes, are in range
    #[command(after_help = CHECK_EXAMPLES)]
    Check(CheckArgs),
}

const SIMULATE_EXAMPLES: &str = "\
The same seed gives the same figures on any number of threads. With no --seed it is 0.

Examples:
  simulate
  simulate --games 1000000 --seed 7
  simulate --policy learned --effort 4
  simulate --policy random --format json";

const SOLVE_EXAMPLES: &str = "\
Every move and every throw is tried. In a game without dice it gives a shortest win, or proves that there is \
none. A game that is too large gets proven bounds, and the exit status is 1 if they are more than a point apart.

Examples:
  solve
  solve --policy random                   # the chance of a player who does not think
  solve --max-states 10000000 --format json";

const SWEEP_EXAMPLES: &str = "\
The keys are those of --set; `scenario` prints them. Values are solved where the game is small enough, and \
otherwise sampled on common dice and marked with ~.

Examples:
  sweep KEY=50..150:10                    # a bar for 50, 60, ... 150
  sweep KEY=50..150:10 OTHER=0..3         # a heat map
  sweep KEY=sword,axe,bow                 # a bar for each choice, as --set takes it
  sweep party.*.hp=20..40:5               # the same value for every entry of a list
  sweep KEY=1..20 --outcome any_fall
  sweep KEY=0%..20%:2.5% --format csv     # for a spreadsheet
  sweep KEY=1..20 --plot chances.svg";

#[derive(Debug, clap::Args)]
pub(crate) struct SweepArgs {
    /// A key and its values. Both ends are included; the step is 1, or 0.01 for chances and multipliers. Or give choices, as KEY=ONE,OTHER
    #[arg(value_name = "KEY=FROM..TO[:STEP]")]
    pub(crate) first: Span,
    /// A second key, for a heat map
    #[arg(value_name = "KEY=...")]
    pub(crate) second: Option<Span>,
    /// Also draw the chart into a new SVG file
    #[arg(long, value_name = "FILE.svg")]
    pub(crate) plot: Option<PathBuf>,
}

const TUNE_EXAMPLES: &str = "\
Each key is changed alone, both up and down, in growing steps as far as the least and the greatest value that \
it allows. The keys are those of --set; `scenario` prints them.

Examples:
  tune --target 50%                       # try every stat
  tune --target 80% KEY OTHER             # only these two
  tune --target 70% --outcome any_fall    # so that someone usually falls
  tune --target 50% --policy random       # for a player who does not think";

#[derive(Debug, clap::Args)]
pub(crate) struct TuneArgs {
    /// What to go up or down to: a chance such as 50% or 0.5, or the mean of the --outcome
    #[arg(long, value_name = "VALUE", allow_negative_numbers = true, value_parser = rpg_report::parse_number)]
    pub(crate) target: f64,
    /// The keys to try [default: every stat]
    #[arg(value_name = "KEY")]
    pub(crate) keys: Vec<String>,
}

const RANK_EXAMPLES: &str = "\
Examples:
  rank --kind undead --challenge 1..5     # only list them
  rank --target 10% --outcome any_fall    # which suit this party?";

#[derive(Debug, clap::Args)]
pub(crate) struct RankArgs {
    /// The chance to win, or the mean of the --outcome, to come near. Without it the enemies are only listed
    #[arg(long, value_name = "VALUE", allow_negative_numbers = true, value_parser = rpg_report::parse_number)]
    pub(crate) target: Option<f64>,
    /// Only the enemies with this tag
    #[arg(long, value_name = "TAG")]
    pub(crate) kind: Option<String>,
    /// Only the enemies whose `cr` is this, such as 5 or 1/4..2
    #[arg(long, value_name = "FROM..TO", value_parser = challenges)]
    pub(crate) challenge: Option<std::ops::RangeInclusive<f64>>,
}

fn challenges(text: &str) -> Result<std::ops::RangeInclusive<f64>, &'static str> {
    let rating = |text: &str| {
        let (above, below) = text.split_once('/').unwrap_or((text, "1"));
        Some(above.parse::<f64>().ok()? / below.parse::<f64>().ok()?)
    };
    let (from, to) = text.split_once("..").unwrap_or((text, text));
    let range = rating(from).zip(rating(to)).map(|(from, to)| from..=to);
    range.filter(|range| !range.is_empty()).ok_or("write a rating or a rising range, such as 5 or 1/4..2")
}

const REPORT_EXAMPLES: &str = "\
--effort also multiplies the games that are sampled.

Examples:
  report
  report --format html > report.html
  report KEY OTHER --effort 4             # a closer look at these two numbers";

#[derive(Debug, clap::Args)]
pub(crate) struct ReportArgs {
    /// The numbers to move up and down [default: every stat]
    #[arg(value_name = "KEY")]
    pub(crate) keys: Vec<String>,
}

const IMPROVE_EXAMPLES: &str = "\
The same seed gives the same edits on any number of threads. Ctrl-C ends the search, and shows the best so far.

Examples:
  improve
  improve --save better.toml              # the whole scenario, with the edits made
  improve --effort 4                      # search four times as long";

#[derive(Debug, clap::Args)]
pub(crate) struct ImproveArgs {
    /// Also write the scenario with the edits made into a new file
    #[arg(long, value_name = "FILE.toml")]
    pub(crate) save: Option<PathBuf>,
}

const COMPARE_EXAMPLES: &str = "\
--set and the other flags apply to both. The difference is B less A.

Examples:
  compare old.toml new.toml
  compare old.toml new.toml --policy default --games 100000
  compare boss.toml --policy default --policy best    # two players in one scenario";

#[derive(Debug, clap::Args)]
pub(crate) struct CompareArgs {
    /// A built-in scenario or a file [default: the one of --scenario]
    pub(crate) a: Option<PathBuf>,
    /// Another, unless two players are compared
    pub(crate) b: Option<PathBuf>,
}

const CHECK_EXAMPLES: &str = "\
A game that is too large to solve is sampled until the verdict is clear. The exit status is 1 if any scenario is \
outside its range, undecided or unreadable.

Examples:
  check fights/*.toml --win 40%..60%
  check boss.toml --win 70%..100% --length 20..35 --policy default
  check boss.toml --win 95%..100% --outcome any_fall=50%..100%";

#[derive(Debug, clap::Args)]
pub(crate) struct CheckArgs {
    /// Files or built-in scenarios [default: the one of --scenario]
    #[arg(value_name = "FILE")]
    pub(crate) files: Vec<PathBuf>,
    /// The range of the chance to win, such as 40%..60%
    #[arg(long, value_name = "FROM..TO", required_unless_present_any = ["length", "ranges"])]
    win: Option<Range>,
    /// The range of the mean number of rounds
    #[arg(long, value_name = "FROM..TO")]
    length: Option<Range>,
    /// The range of another outcome, such as any_fall=50%..100%; may be repeated
    #[arg(long = "outcome", value_name = "NAME=FROM..TO")]
    ranges: Vec<OutcomeRange>,
}

impl CheckArgs {
    pub(crate) fn ranges(&self) -> Vec<OutcomeRange> {
        let usual = [("win", self.win), ("rounds", self.length)].into_iter();
        let usual = usual.filter_map(|(name, range)| Some(OutcomeRange { name: name.into(), range: range? }));
        usual.chain(self.ranges.iter().cloned()).collect()
    }
}

/// The flags that say who plays and how hard to try, with the help for this subcommand.
pub(super) fn method_flags(subcommand: &str, has_tactics: bool) -> Vec<Arg> {
    let policy = match subcommand {
        "simulate" => {
            "Who plays: default, best, learned, random, lookahead, or a bot of the game [default: default]"
        }
        "solve" => "Whose chance: best, random, default, or a bot of the game [default: best]",
        "report" => {
            "Who plays: best, learned, random, default, or a bot of the game [default: a player for each part]"
        }
        "compare" => {
            "Who plays: best, learned, random, default, or a bot of the game. Give two for A and B [default: best]"
        }
        _ => {
            "Who plays: best, learned, random, default, or a bot of the game. In a sample, the strongest known player stands in for best [default: best]"
        }
    };
    let games = match subcommand {
        "solve" => None,
        "rank" => Some("How many games each of the nearest groups plays [default: 2000]"),
        "improve" => Some("How many games tell what an edit is worth [default: up to 20000]"),
        "simulate" => Some("How many games to play [default: 100000; 10000 for learned, 100 for lookahead]"),
        "report" => Some("How many games to sample for each figure [default: up to 10000]"),
        "compare" => Some("How many pairs of games to sample [default: up to 40000]"),
        "check" => Some("The most games to sample for one scenario [default: up to 400000]"),
        _ => Some(
            "How many games to sample for a value that is too large to solve [default: 10000, or 2000 to tune many keys]",
        ),
    };
    let states = match subcommand {
        "simulate" => "How many states `best` may take to solve the game [default: 2000000]",
        "solve" => "How many states to store at most [default: 2000000]",
        "report" => "How many states to spend on solving each figure [default: up to 1000000]",
        "compare" | "check" => "How many states to spend on solving each scenario [default: 1000000]",
        _ => {
            "How many states to spend on solving each value [default: 100000, or 2000000 if no player can stand in]"
        }
    };
    let threads = matches!(subcommand, "simulate" | "improve" | "rank")
        .then_some("How many threads to play on [default: all cores]");
    // These are about one player, who is only sampled.
    let is_choice = !matches!(subcommand, "improve" | "rank");
    let count = |(name, help): (&'static str, Option<&'static str>)| {
        Some(Arg::new(name).long(name).value_name("N").help(help?).value_parser(at_least_one))
    };
    let counts = [("games", games), ("max-states", is_choice.then_some(states)), ("threads", threads)]
        .into_iter()
        .filter_map(count);
    let action = if subcommand == "compare" { ArgAction::Append } else { ArgAction::Set };
    let policy = policy.replace("learned, ", if has_tactics { "learned, improved, " } else { "learned, " });
    let policy = Arg::new("policy").long("policy").value_name("NAME").help(policy).action(action);
    let outcome = matches!(subcommand, "sweep" | "tune" | "compare" | "rank").then(|| {
        let help =
            "What it is about: win, rounds, any_fall, hp_left, or an outcome of the scenario [default: win]";
        Arg::new("outcome").long("outcome").value_name("NAME").help(help)
    });
    is_choice.then_some(policy).into_iter().chain(outcome).chain(counts).collect()
}

/// Reads a count of games, states or threads.
fn at_least_one(text: &str) -> Result<u64, String> {
    const MAX: u64 = 1_000_000_000_000;
    let number = text.parse().ok().filter(|number| (1..=MAX).contains(number));
    number.ok_or_else(|| format!("write a whole number from 1 to {MAX}"))
}
