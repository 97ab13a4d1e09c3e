use crate::puppet::{Puppet, numbers};
use rpg_core::front::{Text, Tone, Track};
use rpg_tui::{Phase, Preview};

const LONG_LABEL: &str =
    "Call down a storm on every foe, for 2d6+3 lightning damage each, and stun the first for one round";

fn phases() -> [Phase<u32>; 6] {
    let mut result = Text::default();
    result.say(Tone::Good, LONG_LABEL);
    [
        Phase::Asking("Name?".into()),
        Phase::Choosing(numbers(64, "A number")),
        Phase::Choosing(numbers(9, LONG_LABEL)),
        Phase::Watching,
        Phase::replaying(1, 2),
        Phase::Ended(result.lines()[0].clone()),
    ]
}

#[test]
fn a_crowded_view_keeps_its_columns_and_the_active_row() {
    let mut puppet = Puppet::crowded(Phase::Choosing(numbers(64, "A number")));
    let mut preview = Preview::new(&mut puppet).unwrap();
    preview.press("7<up><up>").unwrap();
    insta::assert_snapshot!(preview.text(80, 24));
}

#[test]
fn long_labels_wrap_below_the_log() {
    let mut puppet = Puppet::new(Phase::Choosing(numbers(9, LONG_LABEL)));
    insta::assert_snapshot!(Preview::new(&mut puppet).unwrap().text(60, 18));
}

#[test]
fn every_phase_asks_for_room_or_shows_the_way_out() {
    for phase in phases() {
        let mut puppet = Puppet::crowded(phase);
        let mut preview = Preview::new(&mut puppet).unwrap();
        for columns in [0, 1, 2, 30, 59, 60, 61, 71, 72, 80, 300] {
            for rows in [0, 1, 17, 18, 19, 24, 90] {
                let screen = preview.text(columns, rows);
                assert!(!screen.contains('\x1b'));
                if columns >= 60 && rows >= 18 {
                    assert!(screen.ends_with(" quit\n") && screen.contains("┃ Open"), "{screen}");
                } else if columns >= 30 && rows > 0 {
                    assert!(screen.starts_with("Too small."), "{screen}");
                }
            }
        }
    }
}

#[test]
fn the_token_is_in_sight_all_along_a_track() {
    for (position, length) in [(1, 2), (1, 200), (100, 200), (200, 200), (u32::MAX, u32::MAX)] {
        let mut puppet = Puppet::new(Phase::Watching);
        puppet.screen.view.track = Some(Track::new("Path", position, length));
        let screen = Preview::new(&mut puppet).unwrap().text(60, 18);
        let rows: Vec<_> = screen.lines().collect();
        let column = rows[2].chars().position(|cell| cell == 'X').unwrap();
        let below: String = rows[3].chars().skip(column).take_while(char::is_ascii_digit).collect();
        assert_eq!(below, position.to_string(), "{screen}");
    }
}

#[test]
fn the_log_and_the_hint_scroll_and_a_move_brings_back_the_newest_line() {
    let mut puppet = Puppet::new(Phase::Choosing(numbers(3, "A number")));
    let mut preview = Preview::new(&mut puppet).unwrap();
    let steps = [
        ("1".repeat(30) + "2", "┃ Play(2)", "Open"),
        ("<pgup>".repeat(9), "│ Open", "Play(2)"),
        ("<pgdn>".into(), "Play(2)", "Open"),
        ("h".into(), "Advice 1.", "Play("),
        ("<pgdn>".repeat(9), "Advice 64.", "Advice 1."),
        ("3".into(), "┃ Play(3)", "Advice"),
    ];
    for (keys, shown, gone) in steps {
        preview.press(&keys).unwrap();
        let screen = preview.text(80, 24);
        assert!(screen.contains(shown) && !screen.contains(gone), "{keys}\n{screen}");
    }
}
