//! How strong the stand-in and the improved tactics are, and how long advice takes.

use crate::measure::{Cost, command, side_by_side};
use crate::{ENCOUNTER, generate, time_row, with_fixture};

const PLANTED: u64 = 12;

pub(crate) fn run() {
    stand_ins();
    planted_plans();
    let [improved] = side_by_side(1, [command(ENCOUNTER, "improve --format json")]);
    let (after, edits) =
        (improved.json()["after"]["win"].as_f64(), improved.json()["edits"].as_array().map(Vec::len));
    let (after, edits) = after.zip(edits).expect("a chance and its edits");
    let measured = format!("{edits} edits, {:.0} s", improved.seconds);
    println!(
        "| `lighthouse` after `improve` | {:.1}% | at least 95%, by 8 edits | {measured} |",
        after * 100.0
    );
    waiting_times();
}

fn stand_ins() {
    for (name, goal) in [("combo", 66), ("combo4", 88), ("tabletop/dragon", 65), ("tabletop/day", 23)] {
        let simulate =
            with_fixture(ENCOUNTER, "simulate --policy best --games 40000", &format!("advice/{name}.toml"));
        let [played] = side_by_side(1, [simulate]);
        let (win, measured) =
            (played.field("win") * 100.0, format!("{}, {:.0} s", played.json()["policy"], played.seconds));
        println!("| `{name}`, won by the stand-in | {win:.1}% | at least {goal}% | {measured} |");
    }
}

fn planted_plans() {
    let scratch = tempfile::tempdir().expect("a scratch directory");
    let gaps = (0..PLANTED).map(|seed| {
        let text = generate::planted(seed);
        // The stand-in must not be shown the plan.
        let (hidden, _) = text.split_once("tactics.planted").expect("a plan");
        let runs = [("planted", &*text), ("best", hidden), ("tactics", hidden)].map(|(policy, text)| {
            let file = scratch.path().join(format!("{seed}-{policy}.toml"));
            std::fs::write(&file, text).expect("a writable file");
            let line =
                format!("simulate --policy {policy} --max-states 1 --games 20000 --format json --scenario");
            let mut simulate = command(ENCOUNTER, &line);
            simulate.arg(file);
            simulate
        });
        let [planted, stand_in, listed] = side_by_side(1, runs).map(|cost| cost.field("win") * 100.0);
        [planted - stand_in, planted - listed]
    });
    let gaps: Vec<_> = gaps.collect();
    // Where the stand-in beats the plan, that makes up for nothing.
    let [stand_in, listed] =
        [0, 1].map(|player| gaps.iter().map(|it| it[player].max(0.0)).sum::<f64>() / PLANTED as f64);
    let what = format!("points that the stand-in is behind a planted plan, mean of {PLANTED}");
    println!("| {what} | {stand_in:.1} | at most 2 | the listed tactics: {listed:.1} |");
}

fn waiting_times() {
    let [report, games] = side_by_side(
        1,
        ["report", "simulate --threads 1"]
            .map(|line| with_fixture(ENCOUNTER, line, "advice/tabletop/dragon.toml")),
    );
    time_row("`report` of the dragon / 100,000 games on one thread", "at most 5", &report, &games);
    let [tune, training] = side_by_side(
        1,
        ["tune --target 50%", "simulate --policy learned --games 1"]
            .map(|line| with_fixture(ENCOUNTER, line, "marsh/marsh.toml")),
    );
    let seconds = |cost: &Cost| cost.processor_seconds;
    let (ratio, measured) = (
        seconds(&tune) / seconds(&training),
        format!("{:.0} s, {:.1} s", seconds(&tune), seconds(&training)),
    );
    println!("| `tune` of the marsh / one training, processor time | {ratio:.1} | at most 10 | {measured} |");
}
