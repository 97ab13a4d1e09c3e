//! Planned rounds, gauges and slots.

use crate::support::{TACTICS, Table, game, log, log_of, solve};
use rpg_core::front::Present;
use rpg_lab::Policy;

const PLANNED: &str = r#"
rules = { turns = "plan", order = "a.agi + haste", max_rounds = 1 }
pools = { mp = 1 }
stats = { agi = 1 }
values = { haste = 0 }
statuses = [{ name = "Stun", skips_turn = true }]
abilities = [
  { name = "Hit", target = "foe", do = "damage(b, 2)" },
  { name = "Jab", target = "foe", priority = 1, do = "damage(b, 1)" },
  { name = "Dash", target = "foe", haste = 9, do = "damage(b, 1)" },
  { name = "Zap", target = "foe", cost = { mp = 1 }, do = "damage(b, 5)" },
  { name = "Sap", target = "foe", do = "b.mp = 0" },
  { name = "Bash", target = "foe", do = 'give(b, "Stun")' },
]
"#;

fn planned(party: &str, enemies: &str) -> String {
    format!("{PLANNED}party = [{party}]\nenemies = [{enemies}]")
}

#[test]
fn plans_run_by_priority_and_then_by_an_order_that_reads_the_ability() {
    let text = planned(
        "{ name = 'Ada', hp = 9, abilities = ['Hit'] }, { name = 'Bo', hp = 9, abilities = ['Dash'] }, \
         { name = 'Cy', hp = 9, agi = 0, abilities = ['Jab'] }",
        "{ name = 'Imp', hp = 9, agi = 5, abilities = ['Hit'], tactics = [{ use = 'Hit', pick = '0' }] }",
    );
    let used =
        ["Cy uses Jab on Imp.", "Bo uses Dash on Imp.", "Imp uses Hit on Ada.", "Ada uses Hit on Imp."];
    assert_eq!(log_of(&text, &[], &["uses"]), used);
    assert_eq!(log_of(&text, &[], &["plans"]), ["Ada plans Hit.", "Bo plans Dash.", "Cy plans Jab."]);
}

#[test]
fn a_plan_is_lost_if_its_user_cannot_pay_or_act() {
    let against = |ability: &str| {
        let imp = format!("{{ name = 'Imp', hp = 9, agi = 5, abilities = ['{ability}'] }}");
        log(&planned("{ name = 'Ada', hp = 9, abilities = ['Zap'] }", &imp), &[]).pop().unwrap()
    };
    assert_eq!(against("Sap"), "Ada's Zap comes to nothing.");
    assert_eq!(against("Bash"), "Ada loses the turn to Stun.");
    assert_eq!(against("Hit"), "Imp takes 5 damage (4 hp left).");
}

#[test]
fn a_fallen_target_is_replaced_by_the_first_who_stands() {
    let rule = "abilities = ['Hit'], tactics = [{ use = 'Hit', pick = '-b.hp' }]";
    let text = planned(
        &format!("{{ name = 'Ada', hp = 9, {rule} }}, {{ name = 'Bo', hp = 9, {rule} }}"),
        "{ name = 'Ogre', hp = 9, abilities = [] }, { name = 'Imp', hp = 1, abilities = [] }, { name = 'Orc', hp = 5, abilities = [] }",
    );
    assert_eq!(log_of(&text, &[], &["uses"]), ["Ada uses Hit on Imp.", "Bo uses Hit on Ogre."]);
}

/// The imp strikes high or low. Whoever sees that first always guards right, and whoever does not does so half the time.
#[test]
fn no_player_sees_what_the_enemies_plan() {
    let text = |turns: &str| {
        format!(
            r#"
            rules = {{ turns = "{turns}", order = "a.agi" }}
            stats = {{ agi = 0 }}
            shared = {{ blow = 0 }}
            abilities = [
              {{ name = "Strike high", target = "self", do = "blow = 1" }},
              {{ name = "Strike low", target = "self", do = "blow = 2" }},
              {{ name = "Guard high", target = "self", do = "if blow == 1 {{ win_fight }} else {{ lose_fight }}" }},
              {{ name = "Guard low", target = "self", do = "if blow == 2 {{ win_fight }} else {{ lose_fight }}" }},
            ]
            party = [{{ name = "Ada", hp = 1, abilities = ["Guard high", "Guard low"] }}]
            enemies = [{{ name = "Imp", hp = 1, agi = 1, abilities = ["Strike high", "Strike low"] }}]
            "#
        )
    };
    assert_eq!(solve(&game(&text("order")), Policy::Best).0, 1.0);
    assert_eq!(solve(&game(&text("plan")), Policy::Best).0, 0.5);
}

#[test]
fn slots_plan_several_actions_and_again_repeats_one() {
    let text = r#"
        rules = { turns = "plan", max_rounds = 1 }
        slots = { action = 2 }
        shared = { echoes = 1 }
        abilities = [
          { name = "Blast", target = "foe", cooldown = 1, do = "damage(b, 5)" },
          { name = "Echo", target = "foe", do = "damage(b, 1); if echoes { echoes = 0; again }" },
        ]
        party = [{ name = "Ada", hp = 9, abilities = ["Blast", "Echo"], tactics = [{ use = "Blast" }, { use = "Echo" }] }]
        enemies = [{ name = "Imp", hp = 9, abilities = [] }]"#;
    assert_eq!(
        log_of(text, &[], &["uses"]),
        ["Ada uses Blast on Imp.", "Ada uses Echo on Imp.", "Ada uses Echo on Imp."]
    );
}

const GAUGES: &str = r#"
rules = { turns = "gauge", speed = "a.agi", max_rounds = 3 }
stats = { agi = 10 }
abilities = [
  { name = "Hit", target = "foe", do = "damage(b, 1)" },
  { name = "Meteor", target = "foe", delay = 60, do = "damage(b, 50)" },
  { name = "Kick", target = "foe", do = "interrupt(b)" },
]
"#;

fn gauges(ada: &str, imp: &str) -> String {
    format!(
        "{GAUGES}party = [{{ name = 'Ada', hp = 99, {ada} }}]\nenemies = [{{ name = 'Imp', hp = 99, {imp} }}]"
    )
}

fn users(log: Vec<String>) -> String {
    log.iter().map(|line| &line[..1]).collect()
}

/// Ada's gauge is full at the ticks 4, 8, 12 and 16, and the imp's at 10. Her second turn in a round opens the next.
#[test]
fn a_gauge_fills_at_its_own_speed_and_the_screen_shows_who_comes_next() {
    let text = gauges("agi = 25, abilities = ['Hit']", "abilities = ['Hit']");
    assert_eq!(users(log_of(&text, &[], &["uses"])), "AAIA");
    let table = Table::new(&text, &[]);
    let order = table.game.view(table.state(), &[]).order;
    assert_eq!(users(order.into_iter().map(|slot| slot.name).collect()), "AAIAAAIAA");
}

/// Ada begins at tick 5 and needs 3 more. The imp acts at tick 7 with a speed of 15, and at tick 9 with one of 12.
#[test]
fn a_cast_takes_its_delay_and_can_be_interrupted() {
    let against = |agi| {
        log(&gauges("agi = 20, abilities = ['Meteor']", &format!("agi = {agi}, abilities = ['Kick']")), &[])
    };
    assert_eq!(
        against(15)[..3],
        ["Ada begins Meteor.", "Imp uses Kick on Ada.", "Ada's Meteor comes to nothing."]
    );
    assert_eq!(
        against(12)[..3],
        ["Ada begins Meteor.", "Ada uses Meteor on Imp.", "Imp takes 50 damage (49 hp left)."]
    );
}

#[test]
fn gauges_that_stand_still_end_in_a_draw() {
    assert_eq!(log(&gauges("agi = 0, abilities = ['Hit']", "agi = -5, abilities = ['Hit']"), &[]), [""; 0]);
}

const SLOTS: &str = r#"
rules = { max_rounds = 2 }
slots = { action = 1, bonus_action = 1, attack = { count = 2, per = "action" } }
abilities = [
  { name = "Slash", target = "foe", slot = "attack", do = "damage(b, 1)" },
  { name = "Spell", target = "foe", do = "damage(b, 3)" },
  { name = "Shout", target = "self", slot = "bonus_action" },
  { name = "Surge", target = "self", slot = "free", uses = 1, do = "a.action += 1" },
]
party = [{ name = "Ada", hp = 9, abilities = ["Slash", "Spell", "Shout", "Surge"], tactics = [{ use = "Slash" }] }]
enemies = [{ name = "Imp", hp = 99, abilities = [] }]
"#;

#[test]
fn slots_are_spent_in_any_order_and_may_be_left() {
    let mut table = Table::new(SLOTS, &[]);
    table.choose("Ada: Slash on Imp");
    table.choose("Ada: Shout");
    assert_eq!(table.labels(), ["Ada: Slash on Imp", "Ada: Surge", "Ada: End the turn"]);
    assert_eq!(table.menu().pop().unwrap(), "What will Ada do? (9/9 hp; left: 1 attack)");
    table.choose("Ada: Surge");
    table.choose("Ada: Spell on Imp");
    table.choose("Ada: End the turn");
    assert_eq!(table.labels(), ["Ada: Slash on Imp", "Ada: Spell on Imp", "Ada: Shout", "Ada: Pass"]);
    assert_eq!(table.choose("Ada: Pass"), ["Ada waits."]);
}

#[test]
fn tactics_leave_the_slots_that_no_rule_asks_for() {
    assert_eq!(log_of(SLOTS, &[], &["uses"]), ["Ada uses Slash on Imp."; 4]);
}

#[test]
fn a_tactic_may_pass_and_a_weight_and_a_cost_may_be_formulas() {
    let text = r#"
        rules = { max_rounds = 3 }
        pools = { mp = 5 }
        abilities = [{ name = "Zap", target = "foe", cost = { mp = "round" }, do = "damage(b, 1)" }]
        party = [{ name = "Ada", hp = 9, abilities = [] }]
        enemies = [{ name = "Imp", hp = 9, abilities = ["Zap"], tactics = [{ use = "Zap", weight = "a.mp" }, { use = "pass", weight = 1 }] }]"#;
    // The die has 6, 5 and 5 faces, of which the last passes.
    let told = log_of(text, &[5, 5, 4], &["spends", "waits"]);
    assert_eq!(told, ["Imp spends 1 mp (4 left).", "Imp waits.", "Imp spends 3 mp (1 left)."]);
}

#[test]
fn rounds_are_counted_only_as_far_as_they_are_read() {
    let states = |test: &str| {
        let text = format!(
            "abilities = [{{ name = 'Hit', target = 'foe', do = 'if {test} && d2 == 1 {{ b.hp = 0 }}' }}]
            party = [{{ name = 'Ada', hp = 1, abilities = ['Hit'] }}]
            enemies = [{{ name = 'Imp', hp = 1, abilities = ['Hit'] }}]"
        );
        let (win, states) = solve(&game(&text), TACTICS);
        assert!((win - 2.0 / 3.0).abs() < 1e-9);
        states
    };
    let unread = states("1");
    assert!((unread + 1..unread + 10).contains(&states("round > 2")));
    assert!((unread + 1..unread + 10).contains(&states("round % 3 == 0")));
}
