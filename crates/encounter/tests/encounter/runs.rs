//! Turns, statuses, tactics and fights, with every roll scripted.

use crate::support::{TACTICS, game, log, play, solve, try_game};
use encounter::Event;

/// Ada, who has the ability `Act` with these keys, against a rat that does nothing.
fn duel(rounds: u32, act: &str, more: &str) -> String {
    format!(
        r#"
        rules = {{ max_rounds = {rounds} }}
        abilities = [{{ name = "Act", {act} }}]
        party = [{{ name = "Ada", hp = 10, abilities = ["Act"] }}]
        enemies = [{{ name = "Rat", hp = 10 }}]
        {more}
        "#
    )
}

/// Who used what on whom.
fn actions(text: &str, rolls: &[u32]) -> Vec<String> {
    log(text, rolls).into_iter().filter(|line| line.contains(" uses ")).collect()
}

#[test]
fn a_pool_stays_within_its_maximum_and_a_weak_blow_never_heals() {
    let act = "target = 'foe', do = 'b.hp -= -3; b.hp -= 2.9; b.hp += 50; b.max_hp = 4'";
    assert_eq!(
        log(&duel(1, act, ""), &[])[1..],
        [
            "Rat is unharmed.",
            "Rat takes 2 damage (8 hp left).",
            "Rat gains 2 hp (now 10).",
            "Rat loses 6 max hp (now 4).",
            "Rat takes 6 damage (4 hp left)."
        ]
    );
}

#[test]
fn a_cooldown_counts_turns_and_uses_run_out() {
    let lines = log(&duel(6, "target = 'self', cooldown = 1, uses = 2", ""), &[]);
    let (acts, waits) = ("Ada uses Act.", "Ada can do nothing.");
    assert_eq!(lines, [acts, waits, acts, waits, waits, waits]);
}

#[test]
fn again_gives_at_most_a_hundred_actions_a_turn() {
    assert_eq!(actions(&duel(2, "target = 'self', do = 'again; again'", ""), &[]).len(), 200);
}

#[test]
fn a_run_is_lost_if_both_sides_fall() {
    let both = game(&duel(1, "target = 'foe', cost = { hp = 10 }, do = 'b.hp = 0'", ""));
    assert!(matches!(play(&both, &[]).last(), Some(Event::FightEnded { won: false, .. })));
}

#[test]
fn a_status_given_in_the_bearers_turn_starts_with_the_next() {
    let burn = "statuses = [{ name = 'Burn', turns = 2, each_turn = 'a.hp -= 1' }]";
    assert_eq!(
        log(&duel(3, r#"target = 'self', uses = 1, do = 'give(a, "Burn")'"#, burn), &[])[1..],
        [
            "Ada gets Burn for 2 turns.",
            "Ada can do nothing.",
            "Ada takes 1 damage from Burn (9 hp left).",
            "Ada can do nothing.",
            "Ada takes 1 damage from Burn (8 hp left).",
            "Burn ends for Ada."
        ]
    );
}

#[test]
fn modifiers_count_once_a_stack_and_round_once() {
    let statuses = r#"
        stats = { atk = 3 }
        statuses = [
          { name = "Rage", stacking = "stack", max_stacks = 2, modifiers = { atk = "+25%" } },
          { name = "Edge", modifiers = { atk = "+2" } },
        ]"#;
    let act = r#"target = 'foe', do = 'repeat 3 { give(a, "Rage") }; give(a, "Edge"); b.hp -= a.atk'"#;
    assert_eq!(log(&duel(1, act, statuses), &[]).last().unwrap(), "Rat takes 7 damage (3 hp left).");
}

#[test]
fn on_hurt_answers_even_a_fatal_blow_with_the_amount_asked() {
    let thorns = "statuses = [{ name = 'Thorns', on_hurt = 'b.hp -= amount / 2' }]";
    let lines = log(&duel(1, r#"target = 'foe', do = 'give(b, "Thorns"); b.hp -= 14'"#, thorns), &[]);
    assert_eq!(
        lines[3..],
        ["Rat falls.", "Ada takes 7 damage from Thorns (3 hp left).", "The fight is won."]
    );
}

#[test]
fn first_rolls_once_for_all_targets() {
    let act = "target = 'foes', first = 'let heat = d6', do = 'b.hp -= heat; heat -= 1'";
    let lines = log(&duel(1, act, "fights = [{ enemies = { Rat = 2 } }]"), &[5]);
    assert_eq!(lines[1..], ["Rat 1 takes 5 damage (5 hp left).", "Rat 2 takes 4 damage (6 hp left)."]);
}

#[test]
fn a_line_tells_fighters_and_variables() {
    let act =
        r#"target = 'foe', keen = true, do = 'let x = d6; x *= 2 + keen; x /= 2; say "{a}: {x} on {b} {y}"'"#;
    assert_eq!(log(&duel(1, act, "values.keen = false"), &[5])[1], "Ada: 7 on Rat {y}");
}

#[test]
fn a_fight_summons_up_to_a_hundred_enemies() {
    let events = play(&game(&duel(2, r#"target = 'self', do = 'repeat 60 { summon("Rat") }'"#, "")), &[]);
    assert_eq!(events.iter().filter(|event| matches!(event, Event::Entered { .. })).count(), 101);
}

const SKIRMISH: &str = r#"
    abilities = [{ name = "Jab", target = "foe" }, { name = "Kick", target = "foe" }]
    party = [{ name = "Ada", hp = 5, abilities = ["Jab"] }, { name = "Bo", hp = 3, abilities = ["Jab"] }]
    [[enemies]]
    name = "Rat"
    hp = 5
    abilities = ["Jab", "Kick"]
"#;

#[test]
fn the_highest_order_acts_first_and_the_party_wins_ties() {
    let text = |reorder| {
        let tactics = "tactics = [{ use = 'Jab', pick = 0 }]";
        format!("rules = {{ order = 'd6', reorder = '{reorder}', max_rounds = 2 }}{SKIRMISH}{tactics}")
    };
    let initials = |lines: Vec<String>| lines.iter().map(|line| &line[..1]).collect::<String>();
    assert_eq!(initials(actions(&text("fight"), &[2, 4, 4])), "BRABRA");
    assert_eq!(initials(actions(&text("round"), &[2, 4, 4, 1, 1, 6])), "BRARAB");
}

#[test]
fn an_enemy_follows_its_first_rule_or_draws_by_weight() {
    let rat = |tactics: &str, rolls: &[u32]| {
        actions(&format!("rules.max_rounds = 1{SKIRMISH}tactics = [{tactics}]"), rolls).pop().unwrap()
    };
    assert_eq!(rat("", &[2, 1]), "Rat uses Kick on Ada.");
    assert_eq!(
        rat("{ use = 'Kick', when = 'b.hp > 9' }, { use = 'Jab', pick = '-b.hp' }", &[]),
        "Rat uses Jab on Bo."
    );
    let weighted = "{ use = 'Jab', weight = 3 }, { use = 'Kick', weight = 1, when = 'b.hp == 3' }";
    assert_eq!(
        [rat(weighted, &[3, 1]), rat(weighted, &[4])],
        ["Rat uses Jab on Ada.", "Rat uses Kick on Bo."]
    );
}

#[test]
fn members_keep_their_wounds_and_before_reaches_the_fallen() {
    let text = r#"
        party = [{ name = "Ada", hp = 9 }, { name = "Bo", hp = 3 }]
        fights = [{ before = "a.hp -= 4" }, { before = "a.hp += 1" }]"#;
    assert_eq!(
        log(text, &[])[3..],
        ["Ada gains 1 hp (now 6).", "Bo gains 1 hp (now 1).", "Bo stands again."]
    );
}

#[test]
fn a_start_may_be_copied_from_a_stat_block() {
    let events = play(&game("party = [{ name = 'Ada', hp = '11 (2d8 + 2)' }]"), &[8, 7]);
    assert!(matches!(events[0], Event::Entered { hp: 17, .. }));
    assert!(try_game("party = [{ name = 'Ada', hp = '2 (allies + 1)' }]").is_err());
}

#[test]
fn what_nothing_reads_is_neither_rolled_nor_kept() {
    let text = duel(9, "target = 'foe', do = 'let unread = d100; b.hp -= 10'", "stats = { charm = '3d6' }");
    assert_eq!(actions(&text, &[]).len(), 1);

    let states = |hp| {
        let text = duel(9, "target = 'foe', do = 'b.hp -= 1'", "");
        solve(&game(&text.replace(r#""Rat", hp = 10"#, &format!("'Rat', hp = '{hp}'"))), TACTICS).1
    };
    // A maximum in the state would multiply them.
    assert!(states("d20") < 2 * states("20"));
}
