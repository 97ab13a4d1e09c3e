//! `simulate`: many games by a bot, counted.

use super::figures::{Percent, count, grouped};
use super::table::{Align, Table, bar};
use super::{Subject, at_least_one, player, progress};
use crate::Playable;
use crate::console::{Console, Format};
use rpg_core::Outcome;
use rpg_core::front::{Per, Present, Text, Tone};
use rpg_lab::{Measured, Policy, Rate, Reading, SimulateOptions, Simulation};
use serde_json::{Value, json};
use std::num::NonZeroUsize;

const GAMES: u64 = 100_000;
/// Looking ahead plays hundreds of games for each of its moves.
const LOOKAHEAD_GAMES: u64 = 100;
const PERCENTILES: [u8; 7] = [0, 10, 25, 50, 75, 90, 100];
const HISTOGRAM_BARS: u16 = 12;
const BAR: usize = 30;
/// The rows of one group of measures that text shows: a roster can have thousands.
const GROUP_ROWS: usize = 12;

pub(super) const EXAMPLES: &str = "\
The same seed gives the same figures on any number of threads. With no --seed it is 0.

Examples:
  simulate
  simulate --games 1000000 --seed 7
  simulate --policy random --format json";

#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    /// How many games to play [default: 100000, or 100 for lookahead]
    #[arg(long, value_name = "N", value_parser = at_least_one)]
    games: Option<u64>,
    /// How many threads to play on [default: all cores]
    #[arg(long, value_name = "N", value_parser = at_least_one)]
    threads: Option<u64>,
    /// Who plays: default, best, random, lookahead, or a bot of the game
    #[arg(long, value_name = "NAME", default_value = "default")]
    policy: String,
    /// How many states `best` may take to solve the game [default: 2000000]
    #[arg(long, value_name = "N", value_parser = at_least_one)]
    max_states: Option<u64>,
}

pub(super) fn run<S: Playable>(
    given: &Options,
    Subject { game, seed, has_luck_flag, .. }: Subject<'_, S>,
    console: &mut Console,
) -> anyhow::Result<()> {
    let mut options = SimulateOptions::default();
    options.policy = super::policy(game, &given.policy)?;
    options.games =
        given.games.unwrap_or(if options.policy == Policy::Lookahead { LOOKAHEAD_GAMES } else { GAMES });
    options.seed = seed;
    options.threads = given.threads.and_then(|threads| NonZeroUsize::new(threads.try_into().ok()?));
    options.max_states = given.max_states;
    let simulation = progress::watch("games", Some(options.games), |bar| {
        rpg_lab::simulate(game, &options, |done| bar.set_position(done))
    });
    let simulation =
        simulation.map_err(|error| super::explain(error, "use --policy lookahead in place of best"))?;
    match console.format {
        Format::Json => console.json(&json(&simulation, seed))?,
        _ => console.show(&text(&simulation, seed, S::Game::ROUND))?,
    }
    if !simulation.rolled {
        let advice = if has_luck_flag { "; add --luck for misses and critical hits" } else { "" };
        let result = if is_foregone(&simulation) { ", so every game goes the same way" } else { "" };
        console.note(format_args!("no dice are in play{result}{advice}"));
    }
    Ok(())
}

fn json(simulation: &Simulation, seed: u64) -> Value {
    let Simulation { wins, losses, draws, lengths, .. } = simulation;
    let mut report = json!({
        "seed": seed,
        "policy": simulation.policy.name(),
        "dice": simulation.rolled,
        "games": simulation.games,
        "wins": wins.count(),
        "losses": losses.count(),
        "draws": draws.count(),
    });
    for (name, rate) in [("win", wins), ("loss", losses), ("draw", draws)] {
        report[name] = rate.value().into();
        report[format!("{name}_low")] = rate.low().into();
        report[format!("{name}_high")] = rate.high().into();
    }
    let bar =
        |bar: rpg_lab::Bar| json!({ "from": bar.rounds.start(), "to": bar.rounds.end(), "games": bar.games });
    let measure = |Measured { measure, reading, .. }: &Measured| {
        let mut fields = json!({ "group": measure.group, "label": measure.label, "value": reading.value() });
        if let Reading::Share(rate) = reading {
            fields["low"] = rate.low().into();
            fields["high"] = rate.high().into();
            fields["count"] = rate.count().into();
            fields["total"] = rate.total().into();
        }
        fields
    };
    report["mean_length"] = lengths.mean().into();
    report["percentiles"] =
        PERCENTILES.map(|rank| (rank.to_string(), lengths.percentile(rank))).into_iter().collect();
    report["histogram"] = lengths.histogram(HISTOGRAM_BARS).into_iter().map(bar).collect();
    report["measures"] = simulation.measures.iter().map(measure).collect();
    report
}

fn text(simulation: &Simulation, seed: u64, round: &str) -> Text {
    let mut text = Text::default();
    let (games, player) = (count(simulation.games, "game"), player(simulation.policy.name()));
    text.say(Tone::Heading, format_args!("{games} with {player}, seed {seed}"));
    text.blank();
    write_outcomes(simulation, &mut text);
    write_lengths(simulation, round, &mut text);
    // A game may list its measures member by member, so a group's rows need not be neighbours.
    let mut groups: Vec<Vec<&Measured>> = Vec::new();
    for measured in &simulation.measures {
        let heading = (&measured.measure.group, measured.measure.per);
        match groups.iter_mut().find(|group| (&group[0].measure.group, group[0].measure.per) == heading) {
            Some(group) => group.push(measured),
            None => groups.push(vec![measured]),
        }
    }
    groups.into_iter().for_each(|group| write_measures(group, simulation, &mut text));
    text
}

/// With no dice and a bot that never picks at random, one game proves how all go.
fn is_foregone(simulation: &Simulation) -> bool {
    !simulation.rolled && matches!(simulation.policy, Policy::Best | Policy::Bot(_))
}

fn share(rate: Rate, simulation: &Simulation) -> Percent {
    if is_foregone(simulation) { Percent::exactly(rate.value()) } else { rate.into() }
}

fn write_outcomes(simulation: &Simulation, text: &mut Text) {
    let unless_foregone = |words: String| if is_foregone(simulation) { String::new() } else { words };
    let mut table = Table::new([Align::Left, Align::Right, Align::Right, Align::Left, Align::Left]);
    table.row(Tone::Faint, ["", "games", "share", &unless_foregone("95% interval".into())]);
    let outcomes = [
        (Outcome::Win, "Wins", simulation.wins),
        (Outcome::Loss, "Losses", simulation.losses),
        (Outcome::Draw, "Draws", simulation.draws),
    ];
    for (outcome, name, rate) in outcomes {
        let share = share(rate, simulation);
        let interval = unless_foregone(share.interval(2));
        let cells = [name.into(), grouped(rate.count()), share.to(2), interval, bar(share.value, BAR)];
        table.row(if rate.count() > 0 { outcome.into() } else { Tone::Plain }, cells);
    }
    table.write(text);
}

fn write_lengths(simulation: &Simulation, round: &str, text: &mut Text) {
    let lengths = &simulation.lengths;
    let [shortest, tenth, _, median, _, ninetieth, longest] =
        PERCENTILES.map(|rank| lengths.percentile(rank));
    text.blank();
    if shortest == longest {
        return text.plain(format_args!("Every game lasted {}.", count(longest.into(), round)));
    }
    text.say(Tone::Heading, format_args!("Length: {:.2} {round}s on average", lengths.mean()));
    text.plain(format_args!(
        "  shortest {shortest}, 10% within {tenth}, half within {median}, 90% within {ninetieth}, longest {longest}"
    ));
    let histogram = lengths.histogram(HISTOGRAM_BARS);
    let tallest = histogram.iter().map(|bar| bar.games).max().unwrap_or(1);
    let mut table = Table::new([Align::Right, Align::Right, Align::Left]);
    for rpg_lab::Bar { rounds, games, .. } in histogram {
        let (from, to) = rounds.into_inner();
        let span = if from == to { from.to_string() } else { format!("{from}-{to}") };
        let share = Percent::from(Rate::new(games, simulation.games));
        table.row(Tone::Plain, [span, share.to(1), bar(games as f64 / tallest as f64, BAR)]);
    }
    text.blank();
    table.write(text);
}

fn write_measures(mut group: Vec<&Measured>, simulation: &Simulation, text: &mut Text) {
    let first = group[0];
    let basis = match (first.measure.per, first.reading) {
        (_, Reading::Share(rate)) if rate.total() == 0 => return,
        (Per::ShareOfWins, _) => "share of wins",
        (Per::ShareOfLosses, _) => "share of losses",
        (Per::MeanOfGames, _) => "mean",
        _ => "share of games",
    };
    let listed = group.len();
    // Of the many things that could have ended a game, only those that did are of interest.
    if matches!(first.measure.per, Per::ShareOfWins | Per::ShareOfLosses) {
        group.retain(|measured| measured.reading.value() > 0.0);
    }
    if group.is_empty() {
        return;
    }
    text.blank();
    text.say(Tone::Heading, format_args!("{} ({basis})", first.measure.group));
    let is_cut = group.len() > GROUP_ROWS;
    if is_cut {
        group.sort_by(|a, b| b.reading.value().total_cmp(&a.reading.value()));
    }
    let mut table = Table::new([Align::Left, Align::Right, Align::Left]);
    for Measured { measure, reading, .. } in group.into_iter().take(GROUP_ROWS) {
        let (figure, bar) = match *reading {
            Reading::Share(rate) => (share(rate, simulation).to(1), bar(rate.value(), BAR)),
            mean => (format!("{:.2}", mean.value()), String::new()),
        };
        table.row(Tone::Plain, [measure.label.clone(), figure, bar]);
    }
    table.write(text);
    if is_cut {
        let listed = grouped(listed as u64);
        text.say(Tone::Faint, format_args!("  The highest {GROUP_ROWS} of {listed}; --format json has all."));
    }
}
