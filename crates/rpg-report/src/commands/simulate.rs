//! `simulate`: many games by a bot, counted.

use super::each_fight::Digest;
use crate::document::{Bin, Block, Column, Document, Table};
use crate::error::Error;
use crate::figures::{Percent, count, grouped, players};
use crate::metric::Figures;
use crate::report::{Answer, Report};
use crate::subject::Subject;
use crate::{json, metric, notes};
use rpg_core::Outcome;
use rpg_core::front::{Metric, Per, Tone};
use rpg_lab::{Estimate, Measured, Policy, Reading, Simulation};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use std::mem::discriminant;

const PERCENTILES: [u8; 7] = [0, 10, 25, 50, 75, 90, 100];
const HISTOGRAM_BARS: u16 = 12;
/// The rows of one group of measures that text shows: a roster can have thousands.
const GROUP_ROWS: usize = 12;

struct Simulated {
    simulation: Simulation,
    metrics: Vec<Metric>,
    seed: u64,
    max_rounds: u32,
    round: &'static str,
}

/// Plays many games with a bot, and counts how they go.
///
/// # Errors
/// The policy is unknown or the game is too large for it, or the rules break their contract.
pub fn simulate(subject: &Subject<'_>) -> Result<Report, Error> {
    let (simulation, seed) = (subject.ready_to_play()?.simulate(subject.progress)?, subject.effort.seed);
    let simulated = Simulated {
        simulation,
        metrics: subject.game.metrics(),
        seed,
        max_rounds: subject.game.max_rounds(),
        round: subject.rules.round(),
    };
    let mut report = subject.report(&simulated)?;
    let Simulation { opponent, wins, draws, .. } = &simulated.simulation;
    if *opponent == Some(Policy::Best) && (draws.count() > 0 || wins.count() == 0) {
        let why = "best play minds only whether the player wins, so it does not tell a draw from a loss";
        report.remarks.push(why.into());
    }
    if simulated.simulation.rolled {
        report.remarks.extend(subject.luck_note([], false));
    } else {
        let advice = if subject.is_luck_off() { "; add --luck for misses and critical hits" } else { "" };
        let result =
            if is_deterministic(&simulated.simulation) { ", so every game goes the same way" } else { "" };
        report.remarks.push(format!("no dice are in play{result}{advice}"));
    }
    Ok(report)
}

impl Serialize for Simulated {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = fields(&self.simulation, self.seed);
        fields["outcomes"] = json::all_outcomes(&self.metrics, &self.simulation.metrics);
        fields.serialize(serializer)
    }
}

fn fields(simulation: &Simulation, seed: u64) -> Value {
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
    if let Some(opponent) = simulation.opponent {
        report["opponent"] = opponent.name().into();
    }
    for (name, rate) in [("win", wins), ("loss", losses), ("draw", draws)] {
        report[name] = rate.value().into();
        report[format!("{name}_low")] = rate.low().into();
        report[format!("{name}_high")] = rate.high().into();
    }
    let bar =
        |bar: rpg_lab::Bar| json!({ "from": bar.rounds.start(), "to": bar.rounds.end(), "games": bar.games });
    report["mean_length"] = lengths.mean().into();
    report["percentiles"] =
        PERCENTILES.map(|rank| (rank.to_string(), lengths.percentile(rank))).into_iter().collect();
    report["histogram"] = lengths.histogram(HISTOGRAM_BARS).into_iter().map(bar).collect();
    report["measures"] = simulation.measures.iter().map(json::measure).collect();
    report["too_large"] = simulation.too_large.map(json::limit_name).into();
    report
}

impl Answer for Simulated {
    fn write(&self, document: &mut Document) {
        let Self { simulation, seed, round, .. } = self;
        let (games, players) =
            (count(simulation.games, "game"), players(simulation.policy, simulation.opponent));
        document.heading(format!("{games} with {players}, seed {seed}"));
        document.gap();
        write_outcomes(simulation, document);
        self.write_caveats(document);
        write_lengths(simulation, round, document);
        metric::write_own(&self.metrics, &simulation.metrics, document);
        // A game may list its measures member by member, so a group's rows need not be neighbours.
        let mut groups: Vec<Vec<&Measured>> = Vec::new();
        for measured in &simulation.measures {
            let heading = |it: &Measured| (it.measure.group.clone(), discriminant(&it.measure.per));
            let own = heading(measured);
            match groups.iter_mut().find(|group| heading(group[0]) == own) {
                Some(group) => group.push(measured),
                None => groups.push(vec![measured]),
            }
        }
        groups.into_iter().for_each(|group| write_measures(group, simulation, document));
    }

    fn digest(&self) -> Option<Digest> {
        let Simulation { policy, metrics: means, .. } = &self.simulation;
        let names = self.metrics.iter().map(|metric| metric.name.as_str());
        let columns = [vec![Column::Right; means.len()], vec![Column::Left]].concat();
        let mut table = Table::new(columns).with_header(names.chain(["with"]));
        let figures = self.metrics.iter().zip(means).map(|(metric, mean)| metric.marked(*mean, 1));
        table.row(Tone::Plain, figures.chain([policy.to_string()]));
        Some(Digest { title: format!("Means of simulated games, seed {}", self.seed), table })
    }
}

impl Simulated {
    fn write_caveats(&self, document: &mut Document) {
        let Simulation { policy, draws, lengths, .. } = &self.simulation;
        if draws.value() > 0.5 {
            let cause = match lengths.percentile(50) >= self.max_rounds {
                true => format!(
                    ": rules.max_rounds ends them after {}",
                    count(self.max_rounds.into(), self.round)
                ),
                false => String::new(),
            };
            document.gap();
            document.paragraph(Tone::Notice, format!("Most games are draws{cause}."));
        }
        if let Some(limit) = self.simulation.too_large {
            document.gap();
            document.note(notes::not_solved(limit));
            document.note(notes::lower_bound(policy.adapts()));
        }
    }
}

/// With no dice and a bot that never picks at random, one game proves how all go.
fn is_deterministic(simulation: &Simulation) -> bool {
    !simulation.rolled
        && matches!(simulation.policy, Policy::Best | Policy::Bot(_) | Policy::Learned | Policy::Improved)
}

fn share(rate: Estimate, simulation: &Simulation) -> Estimate {
    if is_deterministic(simulation) { Estimate::exactly(rate.value()) } else { rate }
}

fn write_outcomes(simulation: &Simulation, document: &mut Document) {
    let unless_deterministic =
        |words: String| if is_deterministic(simulation) { String::new() } else { words };
    let mut table = Table::new([Column::Left, Column::Right, Column::Right, Column::Left]).with_header([
        "",
        "games",
        "share",
        &unless_deterministic("95% interval".into()),
    ]);
    let outcomes = [
        (Outcome::Win, "Wins", simulation.wins),
        (Outcome::Loss, "Losses", simulation.losses),
        (Outcome::Draw, "Draws", simulation.draws),
    ];
    for (outcome, name, rate) in outcomes {
        let share = share(rate, simulation);
        let interval = unless_deterministic(share.interval(2));
        let cells = [name.into(), grouped(rate.count()), share.percent(2), interval];
        table.row_with_bar(if rate.count() > 0 { outcome.into() } else { Tone::Plain }, cells, share.value());
    }
    document.table(table);
}

fn write_lengths(simulation: &Simulation, round: &str, document: &mut Document) {
    let lengths = &simulation.lengths;
    let [shortest, tenth, _, median, _, ninetieth, longest] =
        PERCENTILES.map(|rank| lengths.percentile(rank));
    document.gap();
    if shortest == longest {
        return document
            .paragraph(Tone::Plain, format!("Every game lasted {}.", count(longest.into(), round)));
    }
    document.figure("Length", format!("{:.2} {round}s on average", lengths.mean()));
    document.paragraph(Tone::Plain, format!(
        "  shortest {shortest}, 10% within {tenth}, half within {median}, 90% within {ninetieth}, longest {longest}"
    ));
    let histogram = lengths.histogram(HISTOGRAM_BARS);
    let tallest = histogram.iter().map(|bar| bar.games).max().unwrap_or(1);
    let bin = |rpg_lab::Bar { rounds, games, .. }| {
        let (from, to) = rounds.into_inner();
        Bin {
            label: if from == to { from.to_string() } else { format!("{from}-{to}") },
            figure: Estimate::share(games, simulation.games).percent(1),
            height: games as f64 / tallest as f64,
        }
    };
    document.gap();
    document.add(Block::Histogram(histogram.into_iter().map(bin).collect()));
}

fn write_measures(mut group: Vec<&Measured>, simulation: &Simulation, document: &mut Document) {
    let first = group[0];
    let other = |index: usize| {
        simulation.measures.get(index).map_or("games".into(), |it| it.measure.group.to_lowercase())
    };
    let basis = match first.measure.per {
        Per::MeanOf(index) => format!("mean over {}", other(index)),
        Per::ShareOf(index) => format!("share of {}", other(index)),
        Per::ShareOfWins => "share of wins".into(),
        Per::ShareOfLosses => "share of losses".into(),
        Per::MeanOfGames => "mean".into(),
        _ => "share of games".into(),
    };
    group.retain(|measured| measured.reading.known().is_some());
    let listed = group.len();
    // Of the many things that could have ended a game, only those that did are of interest.
    if matches!(first.measure.per, Per::ShareOfWins | Per::ShareOfLosses) {
        group.retain(|measured| measured.reading.value() > 0.0);
    }
    if group.is_empty() {
        return;
    }
    document.gap();
    document.heading(format!("{} ({basis})", first.measure.group));
    let is_cut = group.len() > GROUP_ROWS;
    if is_cut {
        group.sort_by(|a, b| b.reading.value().total_cmp(&a.reading.value()));
    }
    let mut table = Table::new([Column::Left, Column::Right]);
    for Measured { measure, reading } in group.into_iter().take(GROUP_ROWS) {
        let (figure, bar) = match *reading {
            Reading::Share(rate) => (share(rate, simulation).percent(1), Some(rate.value())),
            mean => (format!("{:.2}", mean.value()), None),
        };
        table.row_with_bar(Tone::Plain, [measure.label.clone(), figure], bar);
    }
    document.table(table);
    if is_cut {
        let listed = grouped(listed as u64);
        document.note(format!("  The highest {GROUP_ROWS} of {listed}; --format json has all."));
    }
}
