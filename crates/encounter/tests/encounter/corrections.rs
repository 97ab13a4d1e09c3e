//! Formulas whose right result differs from that of format 1, and the migration that keeps old records as they were.

use crate::support::{Table, game, log, log_of, play};
use encounter::{Event, Scenario};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rpg_core::scenario::Scenario as _;

fn duel(script: &str) -> String {
    format!(
        "rules.max_rounds = 1
        stats = {{ atk = 20, def = 12 }}
        statuses = [{{ name = 'Rage', modifiers = {{ atk = '+50%' }} }}]
        abilities = [{{ name = 'Cut', target = 'foe', do = '{script}' }}]
        party = [{{ name = 'Ivo', hp = 90, abilities = ['Cut'], statuses = ['Rage'] }}]
        enemies = [{{ name = 'Crab', hp = 500, abilities = [] }}]"
    )
}

fn migrated(text: &str) -> String {
    let mut scenario: Scenario = toml::from_str(text).unwrap();
    scenario.migrate(1);
    toml::to_string(&scenario).unwrap()
}

fn dealt(text: &str) -> u32 {
    log_of(text, &[], &["Crab takes"])
        .first()
        .map_or(0, |line| line.split(' ').nth(2).unwrap().parse().unwrap())
}

#[test]
fn each_correction_gives_the_right_damage_and_a_migrated_scenario_the_old() {
    for (script, right, old) in [
        ("b.hp -= a.atk * 10 / (b.def || 1)", 25, 300),
        ("b.hp -= 3 && 7", 7, 1),
        ("if 63 <= a.max_hp * 0.7 { b.hp -= 5 }", 5, 0),
        ("a.atk *= 2; cure(a, \"Rage\"); b.hp -= a.atk", 40, 60),
        ("a.atk = a.atk + 1; cure(a, \"Rage\"); b.hp -= a.atk", 21, 31),
    ] {
        assert_eq!([dealt(&duel(script)), dealt(&migrated(&duel(script)))], [right, old], "{script}");
    }
    assert_eq!(dealt(&migrated(&duel("b.hp -= ++a.atk - --2"))), 28);
}

/// A formula, and its value under the rules of format 1.
fn old_formula() -> impl Strategy<Value = (String, f64)> {
    let numbers = prop::sample::select(&[0.0, 1.0, 3.0, 0.1, 0.2, 0.3, 0.7, 63.0, 90.0][..]);
    numbers.prop_map(|number| (number.to_string(), number)).prop_recursive(4, 12, 2, |part| {
        (part.clone(), 0..8usize, part).prop_map(|((left, x), operator, (right, y))| {
            let truths = [
                ("<", x < y),
                ("<=", x <= y),
                ("==", x == y),
                ("&&", x != 0.0 && y != 0.0),
                ("||", x != 0.0 || y != 0.0),
            ];
            let mut all = [("+", x + y), ("-", x - y), ("*", x * y)]
                .into_iter()
                .chain(truths.map(|(sign, it)| (sign, it.into())));
            let (sign, value) = all.nth(operator).unwrap();
            (format!("({left} {sign} {right})"), value)
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_migrated_formula_has_its_old_value((text, value) in old_formula()) {
        let told = log(&migrated(&duel(&format!("let x = round(min(abs({text}), 1000) * 1000); say \"{{x}}\""))), &[]);
        prop_assert!((told.last().unwrap().parse::<f64>().unwrap() - value.abs().min(1000.0) * 1000.0).abs() <= 0.501);
    }
}

#[test]
fn one_who_drains_life_stays_down_and_a_trait_outlasts_a_fall() {
    let text = r#"
        rules.max_rounds = 1
        statuses = [{ name = "Spines", on_hurt = "damage(b, 9)" }, { name = "Regrowth" }]
        abilities = [
          { name = "Leech", target = "foe", do = "damage(b, 6); heal(a, 3)" },
          { name = "Raise", target = "fallen", do = 'revive(b, 1); let stacks = has(b, "Regrowth"); say "Regrowth: {stacks}"' },
        ]
        party = [{ name = "Ivo", hp = 4, traits = ["Regrowth"], abilities = ["Leech"] }, { name = "Bo", hp = 4, abilities = ["Raise"] }]
        enemies = [{ name = "Urchin", hp = 60, abilities = [], traits = ["Spines"] }]"#;
    assert_eq!(
        log(text, &[])[3..],
        [
            "Ivo falls.",
            "Bo uses Raise on Ivo.",
            "Ivo gains 1 hp (now 1).",
            "Ivo stands again.",
            "Regrowth: 1"
        ]
    );
}

#[test]
fn the_damage_of_a_status_is_dealt_by_its_source() {
    let text = duel("give(b, \"Venom\")")
        .replace("statuses = [{", "statuses = [{ name = 'Venom', each_turn = 'a.hp -= 10' }, {");
    let dealers: Vec<_> = play(&game(&text), &[])
        .into_iter()
        .filter_map(|event| {
            if let Event::Changed { by, change, .. } = event { Some((by.place, change)) } else { None }
        })
        .collect();
    assert_eq!(dealers, [(0, -10)]);
}

#[test]
fn a_critical_hit_in_d20_doubles_the_die_but_not_its_bonus() {
    let mut scenario = toml::Table::try_from(Scenario::built_in("d20").unwrap()).unwrap();
    let fighters = "party = [{ name = 'Ogre', hp = 30, die = '1d8+3', abilities = ['Attack'] }]
        enemies = [{ name = 'Crab', hp = 12, abilities = [] }]\nfights = []\nrules = {}";
    scenario.extend(fighters.parse::<toml::Table>().unwrap());
    assert_eq!(log_of(&scenario.to_string(), &[20, 4, 5], &["takes"]), ["Crab takes 12 damage (0 hp left)."]);
}

#[test]
fn an_ability_that_can_never_be_paid_for_gets_a_note() {
    let text = duel("").replace("target = 'foe',", "target = 'foe', cost = { mp = 2 },") + "\npools.mp = 1";
    let notes = |text: &str| toml::from_str::<Scenario>(text).unwrap().notes(&|_| true);
    assert_eq!(
        notes(&text),
        ["Ivo can never pay for Cut, its only ability: it costs 2 mp, and Ivo has at most 1"]
    );
    assert_eq!(notes(&(text.clone() + "\npools.max_mp = 2")), [""; 0]);
    assert_eq!(notes(&(text + "\nrules.each_turn = 'a.max_mp += 1; a.mp += 1'")), [""; 0]);
}

#[test]
fn a_menu_leaves_out_what_takes_too_long_and_never_rounds_a_chance_up_to_1() {
    let line = |script| Table::new(&duel(script), &[]).menu().remove(0);
    assert_eq!(line("repeat 100 { repeat 100 { b.hp -= dice(1000, 6) > 3700 } }"), "Cut on Crab");
    assert_eq!(line("if chance(0.004) { b.hp -= 1 }"), "Cut on Crab: 1 damage (<1%)");
    assert_eq!(line("if chance(0.999) { b.hp -= 1 }"), "Cut on Crab: 1 damage (>99%)");
}
