//! Figures that take optimised commands. `.ci/run` runs these with `RPG_COMMANDS=target/release`.

use crate::support::{Sandbox, fixture_text, run};
use serde_json::Value;

#[test]
#[ignore = "too slow without optimisation"]
fn large_encounters_have_the_chances_that_were_worked_out_by_other_means() {
    let expected: Value = serde_json::from_str(&fixture_text("encounters/expected.json")).unwrap();
    let (sandbox, mut checked) = (Sandbox::copy_of("encounters"), 0);
    for file in ["sample.toml", "dragon.toml", "slimes.toml"] {
        for policy in ["best", "tactics"] {
            let Some(chance) = expected[file][policy].as_f64() else { continue };
            let solved = sandbox
                .run(&format!("encounter solve --scenario {file} --policy {policy} --format json"))
                .json();
            assert!(
                (solved["win"].as_f64().unwrap() - chance).abs() < 1e-9,
                "{file}: {solved} is not {chance}"
            );
            checked += 1;
        }
    }
    assert_eq!(checked, 5);
}

#[test]
#[ignore = "too slow without optimisation"]
fn looking_ahead_wins_the_expedition_15_points_more_often() {
    let wins = |flags, end: &str| {
        run(&format!("campaign simulate --scenario expedition {flags} --format json")).json()[end]
            .as_f64()
            .unwrap()
    };
    let (greedy, ahead) =
        (wins("--games 10000", "win_high"), wins("--policy lookahead --games 40", "win_low"));
    assert!(ahead > greedy + 0.15, "{ahead} against {greedy}");
}
