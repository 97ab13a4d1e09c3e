//! Projects of RPG Maker: a troop against a bare loop, a heat map, and loading.

use crate::generate::project;
use crate::measure::{command, side_by_side};
use crate::{ENCOUNTER, RUNS, memory_row, time_row};

pub(crate) fn run() {
    let scratch = tempfile::tempdir().expect("a scratch directory");
    let folder = |size: usize| scratch.path().join(size.to_string());
    [20, 100, 600].into_iter().for_each(|size| project::write(&folder(size), size));
    let on = |size, arguments: &str| {
        let mut command = command(ENCOUNTER, &format!("{arguments} --format json --scenario"));
        command.arg(folder(size));
        command
    };

    let troop = |size| on(size, "simulate --fight '#1' --policy attack --games 200000 --threads 1");
    let plain = command(std::env::current_exe().expect("a path to this program"), "plain den 200000");
    let [plain, small, large] = side_by_side(RUNS, [plain, troop(20), troop(600)]);
    assert!((plain.field("win") - small.field("win")).abs() < 0.008, "the baseline plays another game");
    time_row("a troop of RPG Maker, one thread / bare loop", "at most 6", &small, &plain);
    time_row("that troop in a game of 600 troops / of 20", "about 1", &large, &small);

    let [large, small] = side_by_side(RUNS, [600, 100].map(|size| on(size, "simulate --games 1")));
    time_row("loading 600 troops / 100, time", "under 2 s", &large, &small);
    memory_row("loading 600 troops / 100, memory", "under 300 MB", &large, &small);

    let heat_map = |size| on(size, "sweep level=1..20 --each-fight");
    let [large, small] = side_by_side(1, [100, 20].map(heat_map));
    time_row("the heat map of 100 troops over 20 levels / of 20 troops", "under 60 s", &large, &small);
}
