use crate::referee::{ENDLESS, Siege};
use rpg_core::Fighter;
use rpg_core::front::{Bot, Gauge, Menu, Row, Tally, Text, Then, Tone};
use rpg_core::scenario::{Key, Limit, ScenarioError};

#[test]
fn text_is_split_into_lines_that_cannot_steer_a_terminal() {
    let mut text = Text::default();
    text.say(Tone::Bad, "one\r\ntwo\u{202e}");
    text.blank();
    assert_eq!(text.to_string(), "one\\r\ntwo\\u{202e}\n\n");
    assert_eq!(
        text.lines().iter().map(|line| line.tone).collect::<Vec<_>>(),
        [Tone::Bad, Tone::Bad, Tone::Plain]
    );
}

#[test]
fn a_menu_numbers_its_choices_from_one() {
    let mut menu = Menu::new("Which?");
    menu.add("Left", Then::Play(0));
    menu.add("Right", Then::Play(1));
    menu.add_keyed("b", "Back", Then::Play(2));
    assert_eq!(menu.choices.iter().map(|choice| choice.key.as_str()).collect::<Vec<_>>(), ["1", "2", "b"]);
}

#[test]
fn a_row_keeps_its_gauges_in_order() {
    let row = Row::new("Ada").with_gauge(Gauge::vital("HP", 4, 9)).with_gauge(Gauge::progress("XP", 1, 2));
    let shown = row.gauges.iter().map(|gauge| (format!("{}/{}", gauge.value, gauge.max), gauge.vital));
    assert_eq!(shown.collect::<Vec<_>>(), [("4/9".into(), true), ("1/2".into(), false)]);
}

#[test]
fn a_bot_cannot_pick_past_the_moves() {
    let wild = Bot::<Siege>::new("wild", |_, _, _| 99);
    assert_eq!(wild.pick(&ENDLESS, &(Fighter::new(), false), &[0, 1, 2]), 2);
}

#[test]
fn a_tally_saturates_and_ignores_unknown_measures() {
    let mut counts = [1, 1];
    let mut tally = Tally::new(&mut counts);
    tally.add(1, u64::MAX);
    tally.add(2, 5);
    assert_eq!(counts, [1, u64::MAX]);
}

#[test]
fn keys_and_limits_read_plainly() {
    assert_eq!(Key::new("party").entry(0).field("hp").to_string(), "party.#1.hp");
    assert_eq!(ScenarioError::new("goal", "is odd").key(), &Key::new("goal"));
    assert_eq!(Limit::whole(1, 8).to_string(), "a whole number from 1 to 8");
    assert_eq!(
        [0.0, 0.01, 1e6, 1e6 + 0.01, f64::NAN].map(|hp| Limit::HP.allows(hp)),
        [false, true, true, false, false]
    );
}
