//! The battle without abilities, and faults that it must not have.

use crate::support::{Table, game, play};
use rpg_core::{Ending, Game, Outcome, ScriptedDice, SeededDice};
use serde_json::{Value, json};

const MISS: u32 = 500;
const CRITICAL: u32 = 501;
const HIT: u32 = 1501;

#[test]
fn a_battle_with_luck_reports_every_event() {
    let game = game(
        r#"luck = { on = true }
        party = [{ name = "A", attack = 21 }, { name = "H", magic = 3 }]
        enemies = [{ name = "E", hp = 30, xp_reward = 100 }]"#,
    );
    let mut dice = ScriptedDice::new([MISS, HIT, MISS, CRITICAL]);
    let mut events = json!(play(&game, &mut dice, true).events);
    assert_eq!(dice.finish(), Ok(()));
    for event in events.as_array_mut().unwrap().iter_mut().filter(|event| event["event"] == "attacked") {
        let hit = &event["hit"];
        *event =
            json!(["attacked", event["who"], event["target"], hit["missed"], hit["critical"], hit["damage"]]);
    }
    let who = |side: &str, index: u32| json!({"side": side, "index": index});
    let (a, h, e) = (who("party", 0), who("party", 1), who("enemy", 0));
    let expected = json!([
        ["attacked", a, e, true, Value::Null, 0],
        {"event": "healed", "who": h, "target": a, "amount": 3, "gained": 0},
        {"event": "healed", "who": h, "target": h, "amount": 3, "gained": 0},
        ["attacked", e, a, false, Value::Null, 9],
        ["attacked", e, h, true, Value::Null, 0],
        ["attacked", a, e, false, 1.5, 30.5],
        {"event": "defeated", "who": e, "by": a},
        {"event": "gained_xp", "who": a, "xp": 100},
        {"event": "gained_level", "who": a, "level": 2, "min_xp": 100,
            "gains": {"attack": 5, "defense": 2.5, "magic": 2}},
    ]);
    assert_eq!(events, expected);
}

#[test]
fn misses_and_critical_hits_are_announced() {
    let mut table = Table::new("luck = { on = true }");
    assert_eq!(table.play("Attack", &[MISS]), ["Krogg misses Spider 1"]);
    assert_eq!(
        table.play("Attack", &[CRITICAL]),
        ["Geoffrey does 21.5 points of damage to Spider 1 (critical hit!)"]
    );
}

const ONE_BLOW: &str = r#"
    party = [{ name = "A", attack = 12 }, { name = "B" }]
    enemies = [{ name = "E", hp = 10, xp_reward = 251 }, { name = "F" }]"#;

#[test]
fn a_double_level_up_pays_twice_and_the_next_enemy_steps_up_at_once() {
    let mut table = Table::new(ONE_BLOW);
    let expected = [
        "A does 11 points of damage to E",
        "E has been defeated.",
        "A gained 251 XP.",
        "A reached level 2 (attack +5, defense +2.5, magic +2).",
        "A reached level 3 (attack +7.5, defense +5, magic +3).",
    ];
    assert_eq!(table.play("Attack", &[]), expected);
    assert_eq!(table.play("Attack", &[]), ["B does 9 points of damage to F"]);
    table.skip(&["Attack"]);
    assert_eq!(table.play("Attack", &[]), ["A does 23.5 points of damage to F"], "magic makes no healer");
}

#[test]
fn one_level_up_leaves_the_second_level_for_later() {
    let lines = Table::new(&format!("rules = {{ level_ups = 'one' }}{ONE_BLOW}")).play("Attack", &[]);
    assert_eq!(lines[2..], ["A gained 251 XP.", "A reached level 2 (attack +5, defense +2.5, magic +2)."]);
}

#[test]
fn the_party_shares_xp_with_none_lost() {
    let mut table = Table::new(&format!("levels = []\nrules = {{ xp_to = 'party' }}{ONE_BLOW}"));
    assert_eq!(table.play("Attack", &[])[2..], ["A gained 126 XP.", "B gained 125 XP."]);
}

#[test]
fn the_fallen_get_no_share_and_no_healing() {
    let mut table = Table::new(
        r#"rules = { xp_to = "party" }
        party = [{ name = "A", hp = 1 }, { name = "B" }, { name = "H", magic = 2 }]
        enemies = [{ name = "E", hp = 30, xp_reward = 50 }]"#,
    );
    table.skip(&["Attack", "Attack", "Heal", "Attack"]);
    assert_eq!(table.play("Pass", &[]), ["A cannot attack because he/she is dead."]);
    table.skip(&["Attack"]);
    assert_eq!(table.play("Heal", &[]), ["H heals 2 hp for B", "H heals 2 hp for H"]);
    table.skip(&["Attack", "Pass"]);
    assert_eq!(table.play("Attack", &[])[2..], ["B gained 25 XP.", "H gained 25 XP."]);
}

#[test]
fn an_exact_kill_is_silent_under_overkill() {
    let mut table =
        Table::new("rules = { xp_on = 'overkill' }\nenemies = [{ name = 'E', hp = 19, xp_reward = 9 }]");
    assert_eq!(table.play("Attack", &[]), ["Krogg does 19 points of damage to E"]);
    assert_eq!(table.game.outcome(&table.state), Some(Outcome::Win));
}

#[test]
fn a_corpse_pays_no_xp_again() {
    let mut table = Table::new(
        r#"rules = { strike_fallen = true, level_ups = "one" }
        party = [{ name = "A", hp = 1, xp_reward = 300 }, { name = "B" }]
        enemies = [{ name = "E" }]"#,
    );
    table.skip(&["Attack", "Attack"]);
    assert_eq!(table.play("Attack", &[])[2], "E gained 300 XP.");
    table.skip(&["Pass", "Attack"]);
    assert_eq!(
        table.play("Attack", &[]),
        [
            "E does 14 points of damage to A",
            "A has been defeated.",
            "E gained 0 XP.",
            "E does 14 points of damage to B"
        ]
    );
}

#[test]
fn the_ratio_formula_lets_a_weak_attack_through() {
    let mut table = Table::new("rules = { formula = 'ratio' }\nenemies = [{ name = 'E', defense = 60 }]");
    assert_eq!(table.play("Attack", &[]), ["Krogg does 5 points of damage to E"]);
}

const TWO_HEALERS: &str =
    "party = [{ name = 'A', magic = 5 }]\nenemies = [{ name = 'E', magic = 7, role = 'healer' }]";

#[test]
fn two_healers_draw_at_once_without_luck() {
    let played = play(&game(TWO_HEALERS), &mut ScriptedDice::default(), true);
    assert_eq!((played.ending, played.rounds), (Ending::Stalemate, 1));
    assert!(played.text.contains("A heals 5 hp for A\nE heals 7 hp for E\n"));
    assert!(played.text.ends_with("no later round can. It is a draw.\n"));
}

#[test]
fn with_luck_a_hopeless_battle_runs_out_of_rounds_and_weak_attacks_do_not_heal() {
    let game = game(
        r#"luck = { on = true }
        rules = { max_rounds = 30 }
        party = [{ name = "A", defense = 1000000 }]
        enemies = [{ name = "E", defense = 1000000 }]"#,
    );
    let played = play(&game, &mut SeededDice::new(1), false);
    assert!(played.text.ends_with("No result after 30 rounds. It is a draw.\n"));
    assert_eq!(played.text.matches("(HP:100,").count(), 2);
}
