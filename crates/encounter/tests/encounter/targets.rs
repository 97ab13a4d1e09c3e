//! Several targets, chosen or drawn.

use crate::support::{Table, game, log_of, solve};
use rpg_lab::Policy;

fn volley(keys: &str) -> String {
    format!(
        r#"
        rules = {{ max_rounds = 1 }}
        abilities = [{{ name = "Volley", {keys}, do = "damage(b, 1)" }}]
        party = [{{ name = "Ada", hp = 4, abilities = ["Volley"], tactics = [{{ use = "Volley", pick = "b.hp" }}] }}]
        enemies = [{{ name = "Imp", hp = 1, abilities = [] }}, {{ name = "Orc", hp = 2, abilities = [] }}, {{ name = "Troll", hp = 3, abilities = [] }}]
        "#
    )
}

fn hit(keys: &str, rolls: &[u32]) -> String {
    log_of(&volley(keys), rolls, &["takes"]).iter().map(|line| &line[..1]).collect()
}

#[test]
fn targets_are_chosen_one_at_a_time() {
    let mut table = Table::new(&volley("target = 'foe', targets = 2"), &[]);
    assert_eq!(table.menu()[0], "Volley on 2 targets: 1 damage, fatal (up to 100%)");
    assert_eq!(table.choose("Ada: Volley on Troll"), [""; 0]);
    let menu = ["Imp (1/1 hp): 1 damage, fatal", "Orc (2/2 hp): 1 damage", "Volley on whom else? (2 of 2)"];
    assert_eq!(table.menu(), menu);
    let told = ["Ada uses Volley.", "Orc takes 1 damage (1 hp left).", "Troll takes 1 damage (2 hp left)."];
    assert_eq!(table.choose("Ada: also on Orc"), told);
}

#[test]
fn tactics_pick_each_target_and_too_few_are_all_taken() {
    assert_eq!(hit("target = 'foe', targets = 2", &[]), "OT");
    assert_eq!(hit("target = 'foe', targets = 2, repeats = true", &[]), "TT");
    assert_eq!(hit("target = 'any', targets = 2", &[]), "AT");
    assert_eq!(hit("target = 'everyone'", &[]), "AIOT");
    assert_eq!(Table::new(&volley("target = 'foe', targets = 3"), &[]).labels(), ["Ada: Volley"]);
}

#[test]
fn targets_are_drawn_by_weight_with_or_without_repeats() {
    // The faces are I OO TTT, and without the troll I OO.
    assert_eq!(hit("target = 'foe', targets = 2, draw = 'b.hp'", &[4, 3]), "TO");
    assert_eq!(hit("target = 'foe', targets = 'd4', draw = 'b.hp', repeats = true", &[3, 4, 3, 6]), "TOT");
    assert_eq!(hit("target = 'foe', draw = 'b.hp == 2'", &[]), "O");
}

/// The imp is the first of two drawn from three with the chance 1/6, or else the second: 2/6 x 1/4 + 3/6 x 1/3.
#[test]
fn a_draw_has_the_odds_worked_out_by_hand() {
    let text = volley("target = 'foe', targets = 2, draw = 'b.hp'")
        .replace("damage(b, 1)", "if b.hp == 1 { win_fight }");
    let text = text.replace("max_rounds = 1", "each_turn = 'lose_fight'");
    assert!((solve(&game(&text), Policy::Best).0 - 5.0 / 12.0).abs() < 1e-12);
}
