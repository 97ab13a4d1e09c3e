use crate::{amount, round_trip, times};
use rpg_core::Stat::{Attack, Defense};
use rpg_core::{Aim, Amount, CannotAttack, DamageFormula, Fighter, Ratio, Resistances, Strike};

fn pair() -> (Fighter, Fighter) {
    (Fighter::new(), Fighter::new())
}

#[test]
fn a_weak_attack_does_nothing() {
    let mut wall = Fighter::new().with_stat(Defense, 50);
    wall.set_hp(30);
    let before = wall;
    assert_eq!(Fighter::new().attack(&mut wall).unwrap().damage, Amount::ZERO);
    assert_eq!(wall, before);
}

#[test]
fn each_step_rounds_down_and_the_charge_comes_first() {
    let (mut attacker, mut target) = pair();
    attacker.set_stat(Attack, amount("10.01"));
    attacker.charge_by(times("1.99"));
    let strike = Strike::new().aim(Aim::Critical(times("3"))).resistance(25);
    assert_eq!(
        strike.land(&mut attacker, &mut target).unwrap().to_string(),
        "attack 10.01, charge x1.99 = 19.91, critical x3 = 59.73, defense 1 = 58.73, \
         resistance 25% = 44.04, 44.04 HP lost"
    );
    assert_eq!(target.hp().current(), amount("55.96"));
}

#[test]
fn charging_twice_adds_nothing_and_any_attack_spends_it() {
    for (aim, shield, damage) in [(Aim::Hit, 0, 24), (Aim::Miss, 0, 0), (Aim::Hit, 1, 0)] {
        let (mut attacker, mut target) = pair();
        attacker.charge();
        attacker.charge();
        target.shield_for(shield);
        assert_eq!(
            Strike::new().aim(aim).land(&mut attacker, &mut target).unwrap().damage,
            Amount::new(damage)
        );
        assert_eq!(attacker.pending_charge(), None);
    }
}

#[test]
fn a_shield_stops_three_hits_however_weak_and_no_miss() {
    let (mut attacker, mut target) = pair();
    target.shield();
    attacker.attack(&mut target).unwrap();
    target.shield();
    let strikes = [Strike::new().aim(Aim::Miss), Strike::new().attack(0), Strike::new(), Strike::new()];
    let hits = strikes.map(|strike| strike.land(&mut attacker, &mut target).unwrap());
    assert_eq!(hits.map(|hit| hit.shielded), [false, true, true, true]);
    assert_eq!(hits[3].to_string(), "attack 10, defense 1 = 9, shielded, 0 HP lost");
    assert_eq!(target, Fighter::new());
    assert_eq!(attacker.attack(&mut target).unwrap().hp_lost, amount("9"));
}

#[test]
fn the_defeated_neither_attack_nor_are_targets() {
    let (mut standing, mut fallen) = pair();
    standing.charge();
    fallen.set_hp(0);
    let before = (standing, fallen);
    assert_eq!(standing.attack(&mut fallen), Err(CannotAttack::TargetDefeated));
    assert_eq!(fallen.attack(&mut standing), Err(CannotAttack::AttackerDefeated));
    assert_eq!((standing, fallen), before);
}

#[test]
fn only_the_first_fall_pays() {
    let (mut attacker, mut rat) = (Fighter::new(), Fighter::new().with_hp(10).with_xp_reward(50));
    let mut blow = |rat: &mut Fighter| {
        let hit = Strike::new().may_hit_fallen(true).land(&mut attacker, rat).unwrap();
        (hit.hp_lost, hit.defeated, hit.xp_reward)
    };
    assert_eq!(blow(&mut rat), (amount("9"), false, 0));
    assert_eq!(blow(&mut rat), (amount("1"), true, 50));
    assert_eq!(blow(&mut rat), (amount("0"), false, 0));
    rat.recover(9);
    assert_eq!(blow(&mut rat), (amount("9"), true, 0));
    assert_eq!(attacker.xp(), 0);
}

#[test]
fn resistance_never_heals_or_overflows() {
    let (attacker, target) = pair();
    let damage = |percent| Strike::new().resistance(percent).preview(&attacker, &target).unwrap().damage;
    let percentages = [50, 100, 150, i32::MAX, -100, i32::MIN];
    assert_eq!(percentages.map(damage), ["4.5", "0", "0", "0", "18", "193273537.32"].map(amount));
}

#[test]
fn resistances_forget_a_zero() {
    let mut hide: Resistances<String> = serde_json::from_str(r#"{"ice":0,"fire":-50,"acid":5}"#).unwrap();
    hide.set("acid".into(), 0);
    assert_eq!(round_trip(&hide), r#"{"fire":-50}"#);
    assert_eq!(
        hide.iter().map(|(kind, percent)| (kind.as_str(), percent)).collect::<Vec<_>>(),
        [("fire", -50)]
    );
    assert_eq!([hide.against("fire"), hide.against("ice")], [-50, 0]);
}

#[test]
fn formulas_can_be_swapped() {
    assert_eq!(Ratio.damage(amount("10"), amount("20")), amount("3.33"));
    assert_eq!(Ratio.damage(Amount::ZERO, Amount::ZERO), Amount::ZERO);
    assert_eq!(Ratio.damage(Amount::MAX, Amount::ZERO), Amount::MAX);
    let (attacker, target) = pair();
    let thorns = Strike::new().defense(7).formula(|_, defense| defense * 2);
    assert_eq!(thorns.preview(&attacker, &target).unwrap().damage, amount("14"));
}
