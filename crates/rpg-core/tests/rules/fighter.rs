use crate::{amount, assert_refused, round_trip, seeded, times};
use proptest::prelude::*;
use rpg_core::Stat::{Attack, Defense, Magic};
use rpg_core::{Amount, Fighter, Pool, Stat, Stats};

fn stats(fighter: &Fighter) -> [Amount; 3] {
    [Attack, Defense, Magic].map(|stat| fighter.stat(stat))
}

#[test]
fn has_the_stated_defaults() {
    let fighter = Fighter::default();
    assert_eq!(
        (fighter.level(), fighter.hp(), fighter.xp(), fighter.xp_reward()),
        (1, Pool::full(100), 0, 0)
    );
    assert_eq!(stats(&fighter), [10, 1, 0].map(Amount::new));
}

#[test]
fn setting_level_or_xp_changes_only_that() {
    let mut fighter = Fighter::new();
    fighter.set_level(4);
    fighter.set_xp(900);
    assert_eq!((fighter.level(), fighter.xp()), (4, 900));
    fighter.set_level(0);
    fighter.set_xp(0);
    assert_eq!(fighter, Fighter::new());
}

#[test]
fn healing_raises_the_fallen_and_stops_at_the_maximum() {
    let mut fighter = Fighter::new();
    fighter.set_hp(0);
    assert!(fighter.is_defeated());
    assert_eq!(fighter.recover(40), amount("40"));
    assert_eq!(fighter.recover(Amount::MAX), amount("60"));
    fighter.set_hp(0);
    fighter.full_heal();
    assert_eq!(fighter.hp(), Pool::full(100));
    fighter.set_hp(101);
    assert_eq!(fighter.hp(), Pool::full(100));
}

#[test]
fn a_minion_has_whole_shares_of_its_boss() {
    let mut boss = Fighter::new().with_hp(43).with_stat(Attack, 103).with_stat(Magic, 9).with_xp_reward(7);
    boss.set_level(5);
    boss.set_xp(400);
    boss.set_hp(1);
    boss.shield();
    let mut expected = Fighter::new().with_hp(10).with_stat(Attack, 25).with_stat(Defense, 0);
    expected.set_level(5);
    assert_eq!(boss.spawn(), expected);
    assert_eq!(boss.spawn_with(times("0"), times("0.5")), expected.with_hp(1).with_stat(Attack, 51));
}

#[test]
fn a_saved_fighter_is_checked() {
    let mut fighter = Fighter::new();
    fighter.charge();
    let json = round_trip(&fighter);
    assert_eq!(
        json,
        r#"{"hp":{"current":100,"max":100},"stats":{"attack":10,"defense":1,"magic":0},"#.to_owned()
            + r#""level":1,"xp":0,"xp_reward":0,"shield":0,"charge":2.5}"#
    );
    assert_refused::<Fighter>(&json.replace(r#""max":100"#, r#""max":99"#), "above the maximum");
    assert_refused::<Fighter>(&json.replace(r#""level":1"#, r#""level":0"#), "nonzero");
    assert_refused::<Fighter>(&json.replace("magic", "luck"), "unknown variant `luck`");
}

#[test]
fn a_stat_left_out_of_a_file_is_zero() {
    let stats: Stats<Stat, 3> = serde_json::from_str(r#"{"magic":2.5}"#).unwrap();
    assert_eq!(format!("{stats:?}"), "{Attack: 0, Defense: 0, Magic: 2.5}");
}

fn any_amount() -> impl Strategy<Value = Amount> {
    prop_oneof![0..20_000u64, any::<u64>()].prop_map(Amount::from_hundredths)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn hp_stays_in_bounds_and_no_attack_heals(
        max in any_amount(),
        actions in prop::collection::vec((0..6, any_amount()), 0..30),
    ) {
        let (mut attacker, mut target) = (Fighter::new(), Fighter::new().with_hp(max));
        for (action, value) in actions {
            let before = target.hp().current();
            match action {
                0 => attacker.set_stat(Attack, value),
                1 => target.set_stat(Defense, value),
                2 => attacker.charge(),
                3 => target.set_hp(value),
                4 => prop_assert_eq!(before + target.recover(value), (before + value).min(max)),
                _ => {
                    let lost = attacker.attack(&mut target).map_or(Amount::ZERO, |hit| hit.hp_lost);
                    prop_assert_eq!(target.hp().current() + lost, before);
                }
            }
            prop_assert!(target.hp().current() <= max && target.hp().max() == max);
        }
    }
}
