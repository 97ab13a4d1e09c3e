//! A game whose state has a meaning, and whose rules have changed since format 1.

use crate::Memory;
use rpg_core::front::{Present, Scene, Study, Text};
use rpg_core::scenario::{BuiltIn, Checked, Scenario, ScenarioError};
use rpg_core::{Chance, Game, IllegalMove, Outcome, Sink, Step};
use rpg_session::{
    AnyScenario, Error, GameSpec, Launch, Narration, Next, PlayOptions, Recorder, Replay, Session,
    trajectories,
};
use serde::{Deserialize, Serialize};

/// Each move climbs a die's roll plus `bonus`, which counted double in format 1. The state holds the height times
/// `SCALE`, so each scale is another layout of the same game.
#[derive(Clone, Serialize, Deserialize)]
struct Climb<const SCALE: u32> {
    bonus: u32,
}

impl<const SCALE: u32> Game for Climb<SCALE> {
    type State = u32;
    type Move = ();
    type Event = ();

    fn start(&self, _: &mut impl Chance, _: &mut impl Sink<()>) -> u32 {
        SCALE
    }

    fn moves(&self, state: &u32, into: &mut Vec<()>) {
        into.extend(self.outcome(state).is_none().then_some(()));
    }

    fn play(
        &self,
        state: &mut u32,
        (): &(),
        chance: &mut impl Chance,
        _: &mut impl Sink<()>,
    ) -> Result<Step, IllegalMove> {
        *state += (chance.roll(6) + self.bonus) * SCALE;
        Ok(Step::RoundOver)
    }

    fn outcome(&self, state: &u32) -> Option<Outcome> {
        (state / SCALE >= 40).then_some(Outcome::Win)
    }

    fn meaning(&self, state: &u32) -> Option<String> {
        Some(format!("height {}", state / SCALE))
    }
}

impl<const SCALE: u32> Scenario for Climb<SCALE> {
    type Game = Self;
    const BUILT_IN: &'static [BuiltIn] = &[BuiltIn::new("hill", "", "bonus = 1")];

    fn make_game(&self, _: Checked<Self>) -> Result<Self, ScenarioError> {
        Ok(self.clone())
    }

    fn migrate(&mut self, format: u32) {
        assert_eq!(format, 1);
        self.bonus *= 2;
    }
}

impl<const SCALE: u32> Present for Climb<SCALE> {
    fn label(&self, _: &u32, (): &()) -> String {
        "Climb".into()
    }

    fn describe(&self, (): &(), _: &Scene<'_, u32>, _: &mut Text) {}
}

impl<const SCALE: u32> Study for Climb<SCALE> {}

/// From height 1, by 4 + 2 and 5 + 2, to 14.
const FORMAT_1: &str = r#"{"type":"start","format":1,"game":"climb","beginning":"new","verbose":true,"by_hand":false,"seed":1,"dice_position":0,"rounds":0,"state":{"cells":[1]},"scenario":{"bonus":1}}
{"type":"move","turn":1,"by":"game","move":null,"dice":[4],"given":1,"check":"0123456789abcdef"}
{"type":"move","turn":2,"by":"game","move":null,"dice":[5],"given":1,"check":"fedcba9876543210"}
"#;

fn spec<const SCALE: u32>() -> GameSpec {
    GameSpec::new::<Climb<SCALE>>("climb")
}

fn replayed<const SCALE: u32>(record: &str) -> Result<Replay<&[u8]>, Error> {
    let mut replay = Replay::open(&spec::<SCALE>(), "game", record.as_bytes(), Narration::default())?;
    replay.skip_to_end().map(|()| replay)
}

fn refusal(record: &str) -> String {
    replayed::<1>(record).err().expect("a refusal").to_string()
}

fn height(session: &Session) -> String {
    session.rules().meaning(session.now()).expect("a meaning")
}

/// The lines that playing to the end writes, and the last height.
fn play_out(mut launch: Launch) -> (String, String) {
    let memory = Memory::default();
    launch.recorder = Some(Recorder::new("game", memory.clone()));
    let mut session = launch.begin().expect("a game");
    while let Next::Automatic(choice) = session.next_turn().expect("a turn") {
        session.play_unasked(&choice).expect("a legal move");
    }
    (String::from_utf8(memory.0.take()).expect("UTF-8"), height(&session))
}

fn new_game<const SCALE: u32>() -> (String, String) {
    let scenario = AnyScenario::new(Climb::<SCALE> { bonus: 1 });
    play_out(Launch::new_game(&spec::<SCALE>(), scenario, 1, PlayOptions::default()))
}

#[test]
fn a_record_is_the_same_whatever_the_layout_of_the_state() {
    let (record, end) = new_game::<1>();
    assert_eq!(new_game::<7>().0, record);
    assert!(record.contains(r#""format":2"#) && !record.contains(r#""state""#), "{record}");
    assert_eq!(height(replayed::<7>(&record).unwrap().session()), end);
}

#[test]
fn a_record_of_format_2_is_checked_from_its_start() {
    let (record, _) = new_game::<1>();
    assert!(refusal(&record.replace(r#""bonus":1"#, r#""bonus":2"#)).contains("turn 1 disagrees"));
    for (field, wrong) in [
        (r#""check":""#, r#""check":"0"#),
        (r#""check""#, r#""other""#),
        (r#""rounds":0"#, r#""rounds":1"#),
        (r#""dice_position":0"#, r#""dice_position":1"#),
    ] {
        assert!(refusal(&record.replacen(field, wrong, 1)).contains("line 1: the starting state"), "{wrong}");
    }
}

#[test]
fn a_record_of_format_1_is_migrated_and_needs_neither_its_state_nor_its_checks() {
    let replay = replayed::<7>(FORMAT_1).unwrap();
    assert_eq!(height(replay.session()), "height 14");
    assert_eq!(replay.original_scenario().typed::<Climb<7>>().bonus, 1);

    let mut replay = Replay::open(&spec::<7>(), "game", FORMAT_1.as_bytes(), Narration::default()).unwrap();
    let reviewed = trajectories(&mut replay).unwrap().remove(0);
    assert_eq!(reviewed.rules.meaning(&reviewed.turns().last().unwrap().after).unwrap(), "height 14");
}

#[test]
fn the_dice_of_a_record_of_format_1_must_still_fit() {
    assert!(refusal(&FORMAT_1.replace("[5]", "[7]")).contains("line 3: turn 2 disagrees"));
    assert!(refusal(&FORMAT_1.replace("[5]", "[5,1]")).contains("line 3: turn 2 disagrees"));
}

#[test]
fn moves_added_to_a_record_of_format_1_keep_its_rules_and_are_checked() {
    let replay = replayed::<1>(FORMAT_1).unwrap();
    let (added, end) = play_out(Launch::replayed(&spec::<1>(), replay, PlayOptions::default()));
    let record = format!("{FORMAT_1}{added}");
    assert_eq!(height(replayed::<7>(&record).unwrap().session()), end);
    assert!(refusal(&record.replace(r#""bonus":1"#, r#""bonus":2"#)).contains("line 4: turn 3 disagrees"));
}

#[test]
fn a_newer_format_is_refused_in_any_line() {
    let newer = "format 3 is newer than this program reads (format 2); update the program";
    assert_eq!(
        refusal(&FORMAT_1.replace(r#""format":1"#, r#""format":3"#)),
        format!("game, line 1: {newer}")
    );
    let added = FORMAT_1.replace(r#""turn":2"#, r#""format":3,"turn":2"#);
    assert_eq!(refusal(&added), format!("game, line 3: {newer}"));
}
