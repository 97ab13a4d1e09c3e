//! Templates, and choosing the fights and the party.

use crate::support::Table;
use encounter::Scenario;
use rpg_core::scenario::Scenario as _;

const KNIGHTS: &str = r#"
pools = { fury = 0, max_fury = 9 }
stats = { level = 1, ac = 10 }
statuses = [{ name = "Plate", modifiers = { ac = "+8", max_hp = "+2" } }]
abilities = [{ name = "Strike", target = "foe" }, { name = "Cleave", target = "foes" }]
templates = [
  { name = "Soldier", hp = "4 * a.level", abilities = ["Strike"], tactics = [{ use = "Cleave" }], grants = [{ level = 3, abilities = ["Cleave"] }] },
  { name = "Knight", from = "Soldier", scale = { hp = 1.5 }, traits = ["Plate"] },
]
party = [{ name = "Ada", from = "Knight", level = 3 }, { name = "Bo", from = "Ada", level = 2, ac = 11 }]
enemies = [{ name = "Troll", hp = 9, abilities = [] }, { name = "Ogre", from = "Soldier" }]
fights = [{ name = "Bridge", enemies = ["Ogre", "Troll"] }, { enemies = { Troll = 2 } }]
"#;

fn chosen(choose: impl FnOnce(&mut Scenario)) -> Table {
    let mut scenario: Scenario = toml::from_str(KNIGHTS).unwrap();
    choose(&mut scenario);
    Table::new(&toml::to_string(&scenario).unwrap(), &[])
}

#[test]
fn an_entry_comes_from_a_chain_of_templates_and_has_what_its_level_grants() {
    let table = Table::new(KNIGHTS, &[]);
    assert_eq!(
        table.article("Ada"),
        "20/20 hp, 0/9 fury, level 3, ac 18.\nTraits: Plate.\nStrike: no effect\nCleave on each foe: no effect\n"
    );
    assert_eq!(
        table.article("Bo"),
        "14/14 hp, 0/9 fury, level 2, ac 19.\nTraits: Plate.\nStrike: no effect\n"
    );
    assert_eq!(table.labels()[..2], ["Ada: Strike on Ogre", "Ada: Strike on Troll"]);
}

#[test]
fn fights_members_and_a_level_are_chosen_in_any_letter_case() {
    let table = chosen(|scenario| {
        scenario.choose_fights(&["troll, 2 OGRES"]).unwrap();
        scenario.choose_members(&["soldier", "bo"]).unwrap();
        scenario.set_level(5).unwrap();
    });
    assert_eq!(
        table.labels(),
        [
            "Soldier: Strike on Troll",
            "Soldier: Strike on Ogre 1",
            "Soldier: Strike on Ogre 2",
            "Soldier: Cleave"
        ]
    );
    assert!(table.article("Bo").starts_with("32/32 hp"));
    assert_eq!(
        chosen(|scenario| scenario.choose_fights(&["#2", "bridge"]).unwrap()).labels()[1],
        "Ada: Strike on Troll 2"
    );
}

#[test]
fn a_wrong_choice_gets_the_nearest_and_changes_nothing() {
    let whole: Scenario = toml::from_str(KNIGHTS).unwrap();
    let mut scenario = whole.clone();
    assert!(
        scenario
            .choose_fights(&["Bridge", "2 trol"])
            .unwrap_err()
            .problem()
            .ends_with("did you mean `Troll`?")
    );
    assert_eq!(
        scenario.choose_fights(&["#3"]).unwrap_err().problem(),
        "there is no fight #3; the scenario lists 2"
    );
    assert!(scenario.choose_members(&["Knigt"]).unwrap_err().problem().ends_with("did you mean `Knight`?"));
    assert_eq!(scenario, whole);
}

#[test]
fn a_curve_is_swept_by_a_scale() {
    let (scenario, mut keys) = (toml::from_str::<Scenario>(KNIGHTS).unwrap(), Vec::new());
    scenario.numbers(&mut rpg_core::scenario::Numbers::new(&mut |key, value, _| {
        keys.push((key.to_string(), value))
    }));
    assert!(
        keys.contains(&("party.#1.scale.hp".into(), 1.0))
            && keys.contains(&("templates.#2.scale.hp".into(), 1.5)),
        "{keys:?}"
    );
}

#[test]
fn a_template_may_have_rules_for_its_heirs_and_they_may_read_how_many_fights_there_are() {
    let text = r#"
abilities = [{ name = "Poke", target = "foe", do = "b.hp -= 1" }, { name = "Nova", target = "foe", do = "b.hp -= 1" }]
templates = [{ name = "Hero", hp = 1, tactics = [{ use = "Nova", when = "fight == fights" }, { use = "Poke" }] }]
party = [{ name = "Ada", from = "Hero", abilities = ["Poke", "Nova"] }]
enemies = [{ name = "Rat", hp = 1, abilities = [] }]
fights = [{ enemies = ["Rat"], repeat = 2 }, { enemies = ["Rat"] }]
"#;
    let uses = crate::support::log_of(text, &[], &["uses"]);
    assert_eq!(uses, ["Ada uses Poke on Rat.", "Ada uses Poke on Rat.", "Ada uses Nova on Rat."]);
}
