//! Statuses: when they tick, how they stack, and whom they pay.

use crate::support::{Table, fixture, game, play};
use rpg_core::{Game, Outcome, ScriptedDice};

/// B, then A, who gives the status S by three abilities, against E and F.
fn table(status: &str, more: &str) -> Table {
    Table::new(&format!(
        r#"levels = []
        party = [{{ name = "B", attack = 0 }}, {{ name = "A", abilities = ["Hex", "Cut", "Own"] }}]
        enemies = [{{ name = "E", hp = 20, xp_reward = 7 }}, {{ name = "F" }}]
        abilities = [
            {{ name = "Hex", target = "foe", status = "S" }},
            {{ name = "Cut", target = "foe", power = 3, status = "S" }},
            {{ name = "Own", target = "self", status = "S" }},
        ]
        statuses = [{{ name = "S", {status} }}]
        {more}"#
    ))
}

#[test]
fn a_stun_costs_exactly_its_turns() {
    let mut table = table("turns = 1, skips_turn = true", "");
    table.skip(&["Attack"]);
    assert_eq!(table.play("Hex", &[]), ["A uses Hex.", "E has S for 1 turn."]);
    assert_eq!(table.play("Pass", &[]), ["E loses the turn to S.", "E no longer has S."]);
    table.skip(&["Attack", "Attack"]);
    assert_eq!(table.labels(), ["Attack"]);
}

#[test]
fn a_status_put_on_oneself_starts_with_the_next_turn() {
    let mut table = table("turns = 1, attack = '+50%', defense = '+4', heal = 2", "");
    table.skip(&["Attack"]);
    assert_eq!(table.play("Own", &[]), ["A uses Own.", "A has S for 1 turn."]);
    assert_eq!(table.play("Attack", &[])[1], "E does 5 points of damage to A");
    table.skip(&["Attack"]);
    assert_eq!(
        table.play("Attack", &[]),
        ["A does 14 points of damage to E", "S heals 2 hp for A", "A no longer has S."]
    );
}

#[test]
fn each_stacking_rule_answers_a_third_dose_in_its_own_way() {
    for (stacking, said, damage) in [
        ("'refresh'", "E has S for 5 turns.", "1 point"),
        ("'stack', max_stacks = 2", "E has S x2 for 5 turns.", "2 points"),
        ("'ignore'", "E already has S.", "1 point"),
    ] {
        let mut table = table(&format!("turns = 5, damage = 1, stacking = {stacking}"), "");
        table.skip(&["Attack", "Hex", "Attack", "Attack", "Hex", "Attack", "Attack"]);
        assert_eq!(table.play("Hex", &[])[1], said);
        assert_eq!(table.play("Attack", &[])[2], format!("S does {damage} of damage to E"));
    }
}

#[test]
fn a_kill_by_a_status_pays_whoever_gave_it_and_spares_the_next_enemy() {
    let mut table = table("turns = 3, damage = 20", "");
    table.skip(&["Attack", "Hex"]);
    assert_eq!(
        table.play("Attack", &[])[2..],
        ["S does 20 points of damage to E", "E has been defeated.", "A gained 7 XP."]
    );
    table.skip(&["Attack", "Attack"]);
    assert_eq!(
        table.play("Attack", &[]),
        ["F does 9 points of damage to B", "F does 9 points of damage to A"]
    );
}

#[test]
fn a_blow_that_kills_or_misses_gives_no_status() {
    let mut table = table("turns = 3, damage = 1", "luck = { on = true }");
    table.play("Attack", &[1]);
    assert_eq!(table.play("Cut", &[1]), ["A uses Cut.", "A misses E"]);
    table.play("Attack", &[1, 1]);
    table.play("Attack", &[1]);
    assert_eq!(table.play("Cut", &[9000])[2..], ["E has been defeated.", "A gained 7 XP."]);
}

#[test]
fn a_member_whom_its_own_status_kills_pays_nobody() {
    let mut table = table("turns = 3, damage = 100", "");
    table.skip(&["Attack", "Own", "Attack", "Attack"]);
    assert_eq!(
        table.play("Own", &[]),
        ["A uses Own.", "S does 100 points of damage to A", "A has been defeated."]
    );
}

const POISONER: &str = r#"
    party = [{ name = "A", hp = 5, attack = 101, xp_reward = 100, abilities = ["Wait"] }]
    abilities = [{ name = "Bite", target = "foe", status = "Poison" }, { name = "Wait", target = "self", shield = 1 }]
    statuses = [{ name = "Poison", turns = 1, damage = 5 }]"#;

#[test]
fn the_last_enemys_fall_wins_before_poison_can_work() {
    let mut table = Table::new(&format!("enemies = [{{ name = 'E', abilities = ['Bite'] }}]{POISONER}"));
    table.skip(&["Wait", "Bite", "Attack"]);
    assert_eq!(table.game.outcome(&table.state), Some(Outcome::Win));
}

#[test]
fn a_fallen_enemys_poison_still_kills_but_does_not_pay_its_successor() {
    let enemies = "enemies = [{ name = 'E', abilities = ['Bite'] }, { name = 'F' }]";
    let mut table = Table::new(&format!("{enemies}{POISONER}"));
    table.skip(&["Wait", "Bite"]);
    assert_eq!(table.play("Attack", &[]).last().unwrap(), "A has been defeated.");
    assert_eq!(table.game.outcome(&table.state), Some(Outcome::Loss));
}

#[test]
fn the_manuals_duel_ends_by_its_burn() {
    let played = play(&game(&fixture("scenarios/abilities.toml")), &mut ScriptedDice::default(), true);
    assert!(
        played.text.contains("Attack:18, Defense:4) [Burn for 2 turns, Rage for 1 turn]\n"),
        "{}",
        played.text
    );
    assert!(played.text.contains("damage to Troll\nTroll has been defeated.\nIone gained 100 XP.\n"));
    assert_eq!((played.ending.outcome(), played.rounds), (Outcome::Win, 3));
}
