//! A crash may cut a record at any byte.

use crate::Memory;
use rpg_session::{AnyScenario, GameSpec, Launch, Narration, Next, PlayOptions, Recorder, Replay};
use traveller::Scenario;

#[test]
fn a_record_cut_at_any_byte_is_read_up_to_its_last_whole_line() {
    let (mut spec, mut scenario, memory) =
        (GameSpec::new::<Scenario>("traveller"), Scenario::default(), Memory::default());
    (spec.has_store, scenario.health) = (true, "70.25".parse().unwrap());
    let mut launch = Launch::new_game(&spec, AnyScenario::new(scenario), 1, PlayOptions::default());
    launch.recorder = Some(Recorder::new("game", memory.clone()));
    let mut session = launch.begin().unwrap();
    while let Next::Automatic(choice) = session.next_turn().unwrap() {
        session.play_unasked(&choice).unwrap();
    }
    let played = String::from_utf8(memory.0.take()).unwrap();
    let start = played.lines().next().unwrap();
    // An edit has the decimals, and a field that nothing reads has the other forms that JSON can be cut in.
    let edit = start.replace(r#""new""#, r#""edited","more":[-1.5e-3,true,null,"é勇\u00e9"]"#);
    assert!(edit.contains("70.25") && edit.contains("edited"));
    let record = format!("{played}{edit}\n").into_bytes();

    for cut in 1..=record.len() {
        let opened = Replay::open(&spec, "game", &record[..cut], Narration::default());
        if cut < start.len() {
            assert!(opened.err().unwrap().to_string().contains("the first line is cut short"), "{cut}");
            continue;
        }
        let mut replay = opened.unwrap();
        replay.skip_to_end().unwrap_or_else(|error| panic!("cut at {cut}: {error}"));
        let whole = match record.get(cut) {
            Some(b'\n') => cut,
            _ => record[..cut].iter().rposition(|&byte| byte == b'\n').unwrap() + 1,
        };
        assert_eq!(
            (replay.whole_bytes(), replay.cut_short().is_some()),
            (whole as u64, whole < cut),
            "{cut}"
        );
    }
}
