//! Records of format 1 still open. A failure here needs a migration, never a new fixture.

use crate::support::Sandbox;

#[test]
fn records_of_format_1_replay() {
    let sandbox = Sandbox::with_fixtures();
    for (game, outcome) in [("arena", "quit"), ("campaign", "quit"), ("traveller", "loss")] {
        let end = sandbox.run(&format!("{game} replay fixtures/format-1/{game}.jsonl --format json")).json();
        assert_eq!(end["outcome"], outcome, "{game}");
    }
}

#[test]
fn records_of_format_1_resume() {
    let sandbox = Sandbox::with_fixtures();
    for game in ["arena", "campaign"] {
        let line = format!("{game} --resume fixtures/format-1/{game}.jsonl --format json");
        assert_ne!(sandbox.play(&line, "1\n".repeat(1000)).json()["outcome"], "quit", "{game}");
    }
}
