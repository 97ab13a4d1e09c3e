use crate::{amount, assert_refused, round_trip};
use rpg_core::{Fighter, Modifier, Stacking, Stat, Status, Statuses, Tick};

const POISON: usize = 0;
const STUN: usize = 1;
const MENDING: usize = 2;

fn rules() -> Vec<Status> {
    let json = r#"[
        {"rounds": 3, "damage": 4, "stacking": {"up_to": 2}, "modifiers": [["attack", "x0.5"]]},
        {"rounds": 2, "skips_turn": true, "stacking": "ignore"},
        {"rounds": 2, "heal": 5}
    ]"#;
    serde_json::from_str(json).expect("three statuses")
}

fn inflicted(statuses: &[usize]) -> Statuses {
    let mut set = Statuses::new();
    for &status in statuses {
        set.inflict(&rules(), status);
    }
    set
}

fn tick(set: &mut Statuses, bearer: &mut Fighter) -> Vec<Tick> {
    let mut ticks = Vec::new();
    set.tick(&rules(), bearer, &mut ticks);
    ticks
}

#[test]
fn each_stacking_rule_holds() {
    let mut set = inflicted(&[POISON, STUN, MENDING]);
    tick(&mut set, &mut Fighter::new());
    let again = [POISON, POISON, STUN, MENDING]
        .map(|status| set.inflict(&rules(), status).map(|active| (active.rounds_left, active.stacks)));
    assert_eq!(again, [Some((3, 2)), Some((3, 2)), None, Some((2, 1))]);
    assert_eq!(set.get(STUN).unwrap().rounds_left, 1);
}

#[test]
fn every_stack_counts_until_the_status_expires() {
    let (mut set, mut hero) = (inflicted(&[POISON, POISON, STUN]), Fighter::new());
    hero.shield();
    let rounds = [(); 4].map(|()| {
        let before = (set.apply(&rules(), Stat::Attack, 8).to_string(), set.skips_turn(&rules()));
        assert_eq!(set.apply(&rules(), Stat::Defense, 8), amount("8"));
        let expired = tick(&mut set, &mut hero).iter().filter(|tick| tick.expired).count();
        format!("attack {}, skips {}, HP {}, {expired} over", before.0, before.1, hero.hp().current())
    });
    let expected = [
        "attack 2, skips true, HP 92, 0 over",
        "attack 2, skips true, HP 84, 1 over",
        "attack 2, skips false, HP 76, 1 over",
        "attack 8, skips false, HP 76, 0 over",
    ];
    assert_eq!(rounds, expected);
}

#[test]
fn a_fall_pays_once_and_is_not_healed() {
    let (mut set, mut rat) = (inflicted(&[MENDING, POISON]), Fighter::new().with_hp(6).with_xp_reward(9));
    assert_eq!(tick(&mut set, &mut rat)[1].hp_gained, amount("4"));
    rat.set_hp(3);
    let fall = tick(&mut set, &mut rat)[0];
    assert_eq!(
        (fall.damage, fall.hp_lost, fall.defeated, fall.xp_reward),
        (amount("4"), amount("3"), true, 9)
    );
    assert!(rat.is_defeated());
    let after = tick(&mut set, &mut rat)[0];
    assert_eq!((after.damage, after.defeated, after.xp_reward), (amount("0"), false, 0));
}

#[test]
fn a_set_has_one_form() {
    let mut set = inflicted(&[MENDING, STUN, POISON]);
    assert_eq!(set, inflicted(&[POISON, STUN, MENDING]));
    set.remove(STUN);
    assert_eq!(set, inflicted(&[POISON, MENDING]));
    set.clear();
    assert_eq!(set, Statuses::with_capacity(9));
}

#[test]
fn reserved_room_is_kept() {
    let mut set = Statuses::with_capacity(3);
    let room = set.active().as_ptr();
    set.clone_from(&inflicted(&[MENDING]));
    set.inflict(&rules(), STUN);
    set.inflict(&rules(), POISON);
    tick(&mut set, &mut Fighter::new());
    assert_eq!((set.active().len(), set.active().as_ptr()), (3, room));
}

#[test]
fn odd_definitions_do_no_harm() {
    let mut uncapped = Status::new(1).with_modifier(Stat::Magic, Modifier::Percent(1));
    uncapped.stacking = Stacking::UpTo(0);
    let (odd, mut set) = ([Status::new(0), uncapped], Statuses::new());
    assert_eq!(
        [0, 1, 1, 2].map(|status| set.inflict(&odd, status).map(|it| it.stacks)),
        [None, Some(1), Some(1), None]
    );
}

#[test]
fn a_saved_set_is_checked() {
    let entry = r#"{"status":0,"rounds_left":3,"stacks":1}"#;
    let json = round_trip(&inflicted(&[POISON]));
    assert_eq!(json, format!("[{entry}]"));
    assert_refused::<Statuses>(&json.replace('3', "0"), "at least 1 round");
    assert_refused::<Statuses>(&format!("[{entry},{entry}]"), "twice");
    let fits = |json: String| serde_json::from_str::<Statuses>(&json).unwrap().fits(&rules());
    let edits = [('3', "2"), ('3', "4"), ('1', "3"), ('0', "7")];
    assert_eq!(edits.map(|(from, to)| fits(json.replace(from, to))), [true, false, false, false]);
}
