use crate::{assert_refused, round_trip, times};
use rpg_core::{Aim, Character, Event, Fighter, Level, LevelTable, Name, NameError, Strike};
use serde_json::json;

fn named(name: &str) -> Character {
    Character::new(name).expect("a name")
}

#[test]
fn a_name_is_short_printable_and_required() {
    assert_eq!(" \t".parse::<Name>(), Err(NameError::Empty));
    assert_eq!("龍".repeat(65).parse::<Name>(), Err(NameError::TooLong));
    assert_eq!("龍".repeat(64).parse::<Name>().unwrap().as_str().len(), 192);
    for text in ["a\nb", "a\u{9b}b", "a\u{202e}b", "a\u{2028}b"] {
        assert_eq!(text.parse::<Name>(), Err(NameError::Control));
    }
    assert_refused::<Name>(r#""\u001b[2J""#, "control characters");

    let mut ada = named("Ada");
    assert_eq!(ada.rename(""), Err(NameError::Empty));
    assert!(round_trip(&ada).starts_with(r#"{"name":"Ada","#));
}

#[test]
fn the_defeating_blow_earns_xp_and_each_level() {
    let mut ada = named("Ada");
    let mut rat = named("Rat").with_fighter(Fighter::new().with_hp(9).with_xp_reward(200));
    let lines = [
        "Ada attacked Rat.",
        "Ada's HP is 100/100.",
        "Rat's HP is 0/9.",
        "Ada defeated Rat!",
        "Ada gained 200 XP.",
        "Ada reached level 2 (attack +5, defense +2.5, magic +2).",
        "Ada reached level 3 (attack +7.5, defense +5, magic +3).",
    ];
    assert_eq!(ada.attack(&mut rat).unwrap().to_string(), lines.join("\n"));
    assert!(ada.attack(&mut rat).is_err());
    assert_eq!((ada.fighter().xp(), ada.fighter().level()), (200, 3));
}

#[test]
fn misses_and_critical_hits_are_announced() {
    for (aim, line) in [(Aim::Miss, "Ada missed!"), (Aim::Critical(times("2")), "A critical hit!")] {
        let report = named("Ada").strike(&Strike::new().aim(aim), &mut named("Rat"), &LevelTable::default());
        assert_eq!(report.unwrap().to_string().lines().nth(1), Some(line));
    }
}

#[test]
fn wording_fits_the_numbers() {
    assert_eq!(Event::Shielded { who: "A", attacks: 1 }.to_string(), "A is safe from the next attack.");
    assert_eq!(Event::Defeated { who: "A", by: None }.to_string(), "A has been defeated.");
    assert_eq!(Event::GainedLevel { who: "A", level: Level::new(2, 1) }.to_string(), "A reached level 2.");
}

#[test]
fn events_are_tagged_json() {
    let report = named("Ada").gain_xp(100, &LevelTable::standard());
    let gains = json!({"attack": 5, "defense": 2.5, "magic": 2});
    assert_eq!(
        serde_json::to_value(report).unwrap(),
        json!([
            {"event": "gained_xp", "who": "Ada", "xp": 100},
            {"event": "gained_level", "who": "Ada", "level": 2, "min_xp": 100, "gains": gains},
        ])
    );
}

#[test]
fn mapping_keeps_everyone_in_their_role() {
    let (mut minion, spawned) = named("Boss").spawn();
    minion.fighter_mut().set_hp(1);
    let attacked = named("Ada").attack(&mut minion).unwrap();
    for event in spawned.into_iter().chain(attacked) {
        assert_eq!(event.clone().map(|name| name.to_string()).to_string(), event.to_string());
    }
}
