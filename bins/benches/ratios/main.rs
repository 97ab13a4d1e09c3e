//! Speed and memory as ratios against baselines measured in the same run: `cargo bench`.
//!
//! `cargo bench --bench ratios -- NAME...` runs only those of the [`SECTIONS`].
//! `STORM_PYTHON` names a Python that has `stormpy`. Without it the comparison with Storm is left out.

#![expect(clippy::print_stdout, reason = "the table is the result")]

mod advice;
mod den;
mod generate;
mod goblins;
mod measure;
mod plain;
mod projects;
mod skill;

use measure::{Cost, command, side_by_side};
use std::io::{BufWriter, Write};
use std::process::Command;

const ARENA: &str = env!("CARGO_BIN_EXE_arena");
const CAMPAIGN: &str = env!("CARGO_BIN_EXE_campaign");
const ENCOUNTER: &str = env!("CARGO_BIN_EXE_encounter");
const TRAVELLER: &str = env!("CARGO_BIN_EXE_traveller");
/// A duel of campaign with about as many states as the dragon.
const LONG_DUEL: &str = "solve --luck --set party.Ione.hp=140 --set enemies.Troll.hp=220";
const RUNS: u32 = 5;
const SECTIONS: [(&str, fn()); 10] = [
    ("simulation", simulation),
    ("solving", solving),
    ("bounds", bounding),
    ("rosters", rosters),
    ("encounters", encounters),
    ("fifth-edition", fifth_edition),
    ("projects", projects::run),
    ("skill", skill::run),
    ("expedition", skill::expedition),
    ("advice", advice::run),
];

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["plain", game, games] => plain::simulate(game, games.parse().expect("a count")),
        // `cargo test --all-targets` runs a benchmark without this flag.
        [ref names @ .., "--bench"] => {
            println!("| what | ratio | goal | measured |\n|---|---|---|---|");
            let is_wanted = |name| names.is_empty() || names.contains(&name);
            SECTIONS.into_iter().filter(|&(name, _)| is_wanted(name)).for_each(|(_, run)| run());
        }
        _ => {}
    }
}

fn time_row(what: &str, goal: &str, this: &Cost, that: &Cost) {
    println!(
        "| {what} | {:.2} | {goal} | {:.3} s, {:.3} s |",
        this.seconds / that.seconds,
        this.seconds,
        that.seconds
    );
}

fn memory_row(what: &str, goal: &str, this: &Cost, that: &Cost) {
    let ratio = this.megabytes / that.megabytes;
    println!("| {what} | {ratio:.2} | {goal} | {:.0} MB, {:.0} MB |", this.megabytes, that.megabytes);
}

fn simulation() {
    let this_program = std::env::current_exe().expect("a path to this program");
    for (game, program, flags, games) in [
        ("traveller", TRAVELLER, "", 5_000_000),
        ("traveller", TRAVELLER, " --policy best", 5_000_000),
        ("campaign", CAMPAIGN, " --luck", 2_000_000),
    ] {
        let ours = |games, threads| {
            command(program, &format!("simulate{flags} --games {games} --threads {threads} --format json"))
        };
        let plain = command(&this_program, &format!("plain {game} {games}"));
        let [plain, one, two, tenth] =
            side_by_side(RUNS, [plain, ours(games, 1), ours(games, 2), ours(games / 10, 1)]);
        assert!((plain.field("win") - one.field("win")).abs() < 0.005, "the baseline plays another game");
        time_row(&format!("`{game} simulate{flags}`, one thread / bare loop"), "at most 2", &one, &plain);
        time_row("one thread / two threads", "at least 1.7", &one, &two);
        time_row("ten times the games, time", "10", &one, &tenth);
        memory_row("ten times the games, memory", "1", &one, &tenth);
    }
}

fn journey(health: u32) -> Command {
    let settings = format!("--set road=200 --set health={health} --set potions=3 --set prayer_die=1000");
    command(TRAVELLER, &format!("solve {settings} --format json"))
}

fn solving() {
    let [large, small] = side_by_side(RUNS, [journey(2000), journey(200)]);
    let states = large.field("states") / small.field("states");
    time_row(&format!("`traveller solve`, {states:.1} times the states"), "at most 20", &large, &small);
    let [eight, four] =
        side_by_side(RUNS, [8, 4].map(|players| command(ARENA, &format!("solve --players {players}"))));
    time_row("`arena solve`, 8 players / 4 players", "well under 1 s", &eight, &four);

    let Some(python) = std::env::var_os("STORM_PYTHON") else {
        return println!("| Storm / `traveller solve` | | | left out: STORM_PYTHON is not set |");
    };
    let mut storm = Command::new(python);
    storm.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/storm.py")).args(["200", "2000", "3", "1000"]);
    let [storm, ours] = side_by_side(2, [storm, journey(2000)]);
    assert!((storm.field("win") - ours.field("win")).abs() < 1e-6, "Storm solves another game");
    time_row("Storm / `traveller solve`, time", "at least 10", &storm, &ours);
    memory_row("Storm / `traveller solve`, memory", "at least 6", &storm, &ours);
}

/// Games that do not fit, against the largest that does.
fn bounding() {
    for (flags, least) in [("--players 2", 0.999_999_62), ("--players 3", 0.99), ("--scenario hard", 0.99)] {
        let [bounded, exact] =
            side_by_side(1, [command(ARENA, &format!("solve --luck {flags} --format json")), journey(2000)]);
        let [low, high] = ["win_low", "win_high"].map(|end| bounded.field(end));
        assert!(low >= least, "the bounds are too wide");
        let what = format!("`arena solve --luck {flags}`, {low:.9} to {high:.9} / `traveller solve`");
        time_row(&what, "within seconds", &bounded, &exact);
    }
}

fn rosters() {
    let scratch = tempfile::tempdir().expect("a scratch directory");
    let battle = |enemies: u32| {
        let path = scratch.path().join(format!("{enemies}.csv"));
        let mut file = BufWriter::new(std::fs::File::create(&path).expect("a writable file"));
        writeln!(file, "name,hp,attack,defense,xp_reward").expect("room on the disk");
        (0..enemies)
            .try_for_each(|n| writeln!(file, "Rat {n},50,10,1,1"))
            .and_then(|()| file.flush())
            .expect("room on the disk");
        let mut battle = command(CAMPAIGN, "--set rules.max_rounds=1000000 --enemies");
        battle.arg(path);
        battle
    };
    let [large, small] = side_by_side(RUNS, [battle(100_000), battle(10_000)]);
    assert!(large.last_line().ends_with("victorious!"), "the battle stopped early");
    time_row("`campaign`, 100,000 enemies / 10,000, time", "about 10", &large, &small);
    memory_row("`campaign`, 100,000 enemies / 10,000, memory", "under 200 MB", &large, &small);
}

fn with_fixture(program: &str, arguments: &str, fixture: &str) -> Command {
    let mut command = command(program, &format!("{arguments} --format json --scenario"));
    command.arg(format!("{}/../fixtures/{fixture}", env!("CARGO_MANIFEST_DIR")));
    command
}

fn encounters() {
    let goblins = |threads| {
        let arguments = format!("simulate --games 500000 --threads {threads}");
        with_fixture(ENCOUNTER, &arguments, "encounters/d20-goblins.toml")
    };
    let plain = command(std::env::current_exe().expect("a path to this program"), "plain encounter 500000");
    let [plain, one, two] = side_by_side(RUNS, [plain, goblins(1), goblins(2)]);
    assert!((plain.field("win") - one.field("win")).abs() < 0.005, "the baseline plays another game");
    time_row("`encounter simulate` of the goblins, one thread / bare loop", "at most 4", &one, &plain);
    time_row("one thread / two threads", "at least 1.7", &one, &two);

    let dragon = with_fixture(ENCOUNTER, "solve", "encounters/dragon.toml");
    let duel = with_fixture(CAMPAIGN, LONG_DUEL, "scenarios/abilities.toml");
    let [dragon, duel] = side_by_side(RUNS, [dragon, duel]);
    let [ours, theirs] = [&dragon, &duel].map(|cost| cost.field("states") / cost.seconds);
    let what = "`encounter solve` of the dragon / `campaign solve`";
    println!("| {what}, states a second | {:.2} | at least 0.5 | {ours:.0}, {theirs:.0} |", ours / theirs);
    memory_row(&format!("{what}, memory"), "under 300 MB", &dragon, &duel);
}

fn fifth_edition() {
    let ours = |arguments: &str| {
        let mut ours = command(ENCOUNTER, &format!("{arguments} --format json --scenario 5e --fight"));
        ours.arg("young green dragon").env("RAYON_NUM_THREADS", "1");
        ours
    };
    let by_hand =
        with_fixture(ENCOUNTER, "simulate --games 100000 --threads 1", "advice/tabletop/dragon.toml");
    let [by_hand, games, report, one] = side_by_side(
        RUNS,
        [by_hand, ours("simulate --games 100000"), ours("report"), ours("simulate --games 1")],
    );
    time_row("`5e` against the dragon / the same evening written by hand", "at most 2", &games, &by_hand);
    time_row("its `report` / 100,000 of its games", "at most 5", &report, &games);
    time_row("loading it / 100,000 of its games", "", &one, &games);
    let [ranking] = side_by_side(1, [command(ENCOUNTER, "rank --scenario 5e --outcome death --target 10%")]);
    time_row("`rank` of its bestiary / 100,000 of its games", "within a minute", &ranking, &games);
}
