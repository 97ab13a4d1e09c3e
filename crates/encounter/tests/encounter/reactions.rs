//! Abilities that answer a hook, and the questions that they ask.

use crate::support::{TACTICS, Table, game, log, log_of, solve};
use rpg_core::front::Study;
use rpg_lab::Policy;

/// The ogre strikes twice, for 2 and then for 6. Ada has 5 hp, and wins if she outlasts that.
const PARRY: &str = r#"
rules.order = "a.max_hp"
abilities = [
  { name = "Flurry", target = "foe", do = 'let blow = 2; repeat 2 { damage(b, blow); blow += 4 }; say "Done."' },
  { name = "Parry", target = "self", trigger = "before_damage", uses = 1, do = "amount -= 2 * d2" },
  { name = "Slay", target = "foe", do = "kill(b)" },
]
party = [{ name = "Ada", hp = 5, abilities = ["Slay", "Parry"] }]
enemies = [{ name = "Ogre", hp = 9, abilities = ["Flurry"] }]
"#;

#[test]
fn a_member_is_asked_in_the_middle_of_a_script_which_then_goes_on() {
    let mut table = Table::new(PARRY, &[2]);
    let asked = "Ada is about to take 2 damage. Will Ada react? (5/5 hp)";
    assert_eq!(table.menu(), ["Parry: lowers it by 2 [1 use left]", "Do not react", asked]);
    assert_eq!(table.choose("Ada: Do not react"), ["Ada takes 2 damage (3 hp left)."]);
    assert_eq!(table.menu()[0], "Parry: lowers it by 2 to 4 [1 use left]");
    assert_eq!(table.choose("Ada: Parry"), ["Ada uses Parry.", "Ada takes 2 damage (1 hp left).", "Done."]);
    assert_eq!(table.labels(), ["Ada: Slay on Ogre"]);
}

/// Parrying the first blow leaves 6 damage. Parrying the second leaves 6 or 4, by the die.
#[test]
fn best_play_saves_a_reaction_and_tactics_can_too() {
    assert_eq!(solve(&game(PARRY), Policy::Best).0, 0.5);
    assert_eq!(solve(&game(PARRY), TACTICS).0, 0.0);
    let patient =
        PARRY.replace(r#""Parry"] }"#, r#""Parry"], tactics = [{ use = "Parry", when = "amount > 3" }] }"#);
    assert_eq!(solve(&game(&patient), TACTICS).0, 0.5);
}

#[test]
fn a_report_can_take_a_reaction_away() {
    let game = game(PARRY);
    assert_eq!(game.abilities(), ["Parry", "Slay"]);
    assert_eq!(solve(&game.without(&["Parry"]).unwrap(), Policy::Best).0, 0.0);
}

const SPELLS: &str = r#"
rules.max_rounds = 1
slots = { action = 1, reaction = 1 }
tags.all = ["spell"]
abilities = [
  { name = "Bolt", target = "foe", tags = ["spell"], do = "damage(b, 3)" },
  { name = "Counter", target = "foe", tags = ["spell"], slot = "reaction", trigger = "on_use", watches = "foes", when = 'is("spell")', do = "cancel" },
]
party = [{ name = "Ada", hp = 9, abilities = ["Bolt", "Counter"] }]
enemies = [{ name = "Mage", hp = 9, abilities = ["Bolt", "Counter"] }]
"#;

#[test]
fn a_reaction_can_be_answered_and_its_slot_comes_back_with_its_turn() {
    let mut table = Table::new(SPELLS, &[]);
    assert_eq!(table.choose("Ada: Bolt on Mage"), ["Ada uses Bolt on Mage.", "Mage uses Counter on Ada."]);
    assert_eq!(table.menu()[0], "Counter on Mage: stops it [reaction]");
    let told = [
        "Ada uses Counter on Mage.",
        "Mage's Counter comes to nothing.",
        "Mage takes 3 damage (6 hp left).",
        "Mage uses Bolt on Ada.",
        "Ada takes 3 damage (6 hp left).",
    ];
    assert_eq!(table.choose("Ada: Counter"), told);
}

#[test]
fn reactions_to_reactions_without_a_cost_come_to_an_end() {
    let text = SPELLS.replace(r#"slot = "reaction", "#, "");
    assert_eq!(log_of(&text, &[], &["uses Counter"]).len(), 4);
}

#[test]
fn in_a_planned_round_members_react_by_their_tactics() {
    let mut table = Table::new(&PARRY.replace("rules.order", "rules.turns = 'plan'\nrules.order"), &[1]);
    assert_eq!(
        table.choose("Ada: Slay on Ogre")[1..4],
        ["Ogre uses Flurry on Ada.", "Ada uses Parry.", "Ada is unharmed."]
    );
}

#[test]
fn a_reaction_finds_its_target_among_those_who_take_part() {
    let text = r#"
        rules.max_rounds = 1
        statuses = [{ name = "Poison", each_turn = "damage(a, 1)" }]
        abilities = [
          { name = "Hit", target = "foe", do = "damage(b, 1)" },
          { name = "Avenge", target = "foe", trigger = "on_hurt", watches = "allies", do = "damage(b, 2)" },
          { name = "Last stand", target = "self", trigger = "on_fall", do = "revive(a, 1)" },
        ]
        party = [{ name = "Ada", hp = 1, statuses = ["Poison"], abilities = ["Last stand"] }, { name = "Bo", hp = 9, abilities = ["Avenge"] }]
        enemies = [{ name = "Imp", hp = 9, abilities = [] }, { name = "Orc", hp = 9, abilities = ["Hit"] }]"#;
    let used =
        ["Ada uses Last stand.", "Orc uses Hit on Ada.", "Bo uses Avenge on Orc.", "Ada uses Last stand."];
    assert_eq!(log_of(text, &[1], &["uses"]), used);
    assert_eq!(log(text, &[1]).pop().unwrap(), "Ada stands again.");
}
