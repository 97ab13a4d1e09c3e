//! Each limit takes its last value, and names itself at the next.

use crate::support::{Sandbox, run};

fn roster(entries: usize) -> String {
    format!("name,hp,attack,defense\n{}", "Rat,1,1,1\n".repeat(entries))
}

#[test]
fn values_are_taken_up_to_their_limits() {
    let name = |length| "ë".repeat(length);
    let faces = |count| format!("'[{}]'", "\"pray\",".repeat(count));
    for (game, key, last, past, phrase) in [
        ("arena", "player.attack", "1000000", "1000000.01", "from 0 to 1000000"),
        ("arena", "player.attack", "0", "-0.01", "from 0 to 1000000"),
        ("arena", "player.attack", "1.25", "1.255", "at most 2 decimals"),
        ("arena", "player.hp", "0.01", "0", "from 0.01 to"),
        ("arena", "rules.charge", "100", "100.01", "to 100 "),
        ("arena", "players", "8", "9", "1 to 8"),
        ("arena", "players", "1", "0", "1 to 8"),
        ("arena", "boss.name", &name(64), &name(65), "at most 64 characters"),
        ("arena", "boss.name", "'A B'", "'A\tB'", "control characters"),
        ("campaign", "luck.critical_multiplier", "100", "100.01", "to 100 "),
        ("campaign", "luck.miss", "0.9", "0.9001", "add up to at most 100%"),
        ("campaign", "luck.miss", "0.0001", "0.00001", "steps of 0.0001"),
        ("campaign", "rules.max_rounds", "1000000000", "1000000001", "from 1 to 1000000000"),
        ("traveller", "road", "2", "1", "from 2 to 10000"),
        ("traveller", "road", "10000", "10001", "from 2 to 10000"),
        ("traveller", "prayer_die", "1", "0", "from 1 to 10000"),
        ("traveller", "prayer_die", "10000", "10001", "from 1 to 10000"),
        ("traveller", "faces", &faces(1), &faces(0), "1 to 10000 faces"),
        ("traveller", "faces", &faces(10_000), &faces(10_001), "1 to 10000 faces"),
    ] {
        run(&format!("{game} scenario --set {key}={last}")).ok();
        run(&format!("{game} scenario --set {key}={past}")).fails(2, &[key, phrase]);
    }
}

#[test]
fn dice_are_taken_up_to_their_limits() {
    let roll = |dice| {
        run(&format!(
            "campaign scenario --set 'abilities=[{{name = \"Hail\", target = \"foe\", dice = \"{dice}\"}}]'"
        ))
    };
    roll("1000d10000").ok();
    roll("1001d6").fails(2, &["1001d6", "1 to 1000 dice"]);
    roll("d10001").fails(2, &["d10001", "1 to 10000 sides"]);
}

#[test]
fn lists_are_taken_up_to_their_limits() {
    let levels = |count| {
        let rows: String = (1..=count).map(|row| format!("{},{row},0,0\n", row + 1)).collect();
        format!("level,min_xp,attack,defense\n{rows}")
    };
    let sandbox = Sandbox::new();
    for (list, last, past, phrase) in [
        ("party", roster(1), roster(0), "1 to 100 members"),
        ("party", roster(100), roster(101), "1 to 100 members"),
        ("levels", levels(1000), levels(1001), "at most 1,000"),
        ("enemies", roster(100_000), roster(100_001), "at most 100,000"),
    ] {
        let line = format!("campaign --{list} a.csv --set rules.max_rounds=1");
        sandbox.write("a.csv", last);
        sandbox.run(&line).ok();
        sandbox.write("a.csv", past);
        sandbox.run(&line).fails(1, &["a.csv", phrase]);
    }
}

#[test]
fn a_file_has_at_most_16_mib() {
    let sandbox = Sandbox::new();
    let comment = |bytes| "#".repeat(bytes);
    sandbox.write("big", comment(16 << 20));
    sandbox.run("arena scenario --scenario big").ok();
    sandbox.write("big", comment((16 << 20) + 1));
    sandbox.run("arena --scenario big").fails(1, &["big", "16 MiB"]);
    sandbox.run("campaign --party big").fails(1, &["big", "16 MiB"]);
    sandbox.write("save/road", comment((16 << 20) + 1));
    sandbox.run("traveller --state-dir save").fails(1, &["road", "16 MiB"]);
}

#[test]
fn a_typed_line_has_at_most_4_kib() {
    let is_refused = |bytes: usize| {
        Sandbox::new().play("arena", format!("{:bytes$}\n", 2)).ok().contains("Invalid input.")
    };
    assert!(!is_refused(4096));
    assert!(is_refused(4097));
}

#[test]
fn a_seed_survives_json() {
    let simulate = |seed: u64| run(&format!("traveller simulate --games 1 --seed {seed} --format json"));
    assert_eq!(simulate((1 << 53) - 1).json()["seed"], (1u64 << 53) - 1);
    simulate(1 << 53).fails(2, &["2^53 - 1"]);
}

#[test]
fn the_solver_points_to_simulate_past_its_limit() {
    run("traveller solve --max-states 10").fails(1, &["10 states", "simulate"]);
}
