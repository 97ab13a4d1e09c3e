//! Monsters of fifth edition, in each form.

use encounter_import::fifth_edition::Import;
use proptest::prelude::*;
use rpg_core::scenario::Scenario as _;

fn fixture(name: &str) -> String {
    let path = format!("{}/../../fixtures/fifth-edition/{name}", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).expect("a fixture")
}

fn entries(text: &str) -> toml::Table {
    Import::built_in_entries("test", text.as_bytes()).expect("monsters").parse().expect("TOML")
}

/// Checks the entries against the rules that they are written for.
fn build(entries: &str) -> Result<(), String> {
    let rules = include_str!("../../encounter/scenarios/5e/rules.toml");
    let (_, rules) = rules.split_once("Ogre = 2 } }]").expect("the rules after the default fight");
    let spells = include_str!("../../encounter/scenarios/5e/spells.toml");
    let classes = include_str!("../../encounter/scenarios/5e/classes.toml");
    let whole =
        format!("party = [{{ name = 'Ada', hp = 1 }}]\nfights = [{{}}]{rules}{spells}{classes}{entries}");
    let scenario: encounter::Scenario = toml::from_str(&whole).map_err(|error| error.to_string())?;
    scenario.build().map(drop).map_err(|error| error.to_string())
}

#[test]
fn every_form_of_a_monster_gives_the_same_entries() {
    let read = entries(&fixture("bog-2014.txt"));
    let expected = toml::toml! {
        name = "Bog Drake"
        from = "Monster"
        about = "Of no effect here: Amphibious."
        tags = ["dragon"]
        cr = 6
        hp = 102
        ac = 16
        str = 18
        dex = 13
        con = 17
        int = 8
        wis = 12
        cha = 9
        con_save = 6
        wis_save = 4
        rates = { cold = 0.5, poison = 0, Poisoned = 0 }
        to_hit = 7
        weapon = "1d6+4"
        attacks = 3
        recharge = 5
        abilities = ["Bite (Bog Drake)", "Claw (Bog Drake)", "Mire Breath (Bog Drake)"]
        tactics = [
            { "use" = "Mire Breath (Bog Drake)" },
            { "use" = "Bite (Bog Drake)", when = "swing <= 1", pick = "aim" },
            { "use" = "Claw (Bog Drake)", pick = "aim" },
        ]
    };
    assert_eq!(read["enemies"][0], expected.into());
    let (bite, breath) = (&read["abilities"][0], &read["abilities"][2]);
    assert_eq!([&bite["die"], &bite["extra"]], [&"2d10+4".into(), &"1d6".into()]);
    assert_eq!([&breath["dc"], &breath["die"], &breath["catches"]], [&14.into(), &"8d6".into(), &3.into()]);
    for other in ["bog-2024.txt", "bog-database.json", "bog-open5e-1.json", "bog-open5e-2.json"] {
        assert_eq!(entries(&fixture(other)), read, "{other}");
    }
}

#[test]
fn figures_that_open5e_gives_only_in_words_count() {
    let json = r#"{"name": "Seer", "armor_class": 12, "armor_desc": "15 with _mage armor_", "hit_points": 9,
        "reactions": "", "legendary_desc": "The seer can take 2 legendary actions.", "legendary_actions":
        [{"name": "Jab", "desc": "Melee Weapon Attack: +4 to hit. Hit: 3 (1d6) piercing damage."}]}"#;
    let seer = &entries(json)["enemies"][0];
    assert_eq!([&seer["ac"], &seer["legendary_actions"]], [&15.into(), &2.into()]);
}

#[test]
fn a_row_of_a_sheet_is_a_monster_with_one_attack() {
    let sheet = "My imps\nName,CR,AC,HP,Dexterity,To hit,Damage,Attacks,Mood\nMud Imp,1/4,12,9 (2d6+2),13,+4,1d6 + 2 acid,2,grim\n";
    let read = entries(sheet);
    let (imp, strike) = (&read["enemies"][0], &read["abilities"][0]);
    assert_eq!(
        [&imp["cr"], &imp["hp"], &imp["dex"], &imp["attacks"]],
        [&0.25.into(), &9.into(), &13.into(), &2.into()]
    );
    assert_eq!([&imp["to_hit"], &imp["weapon"]], [&4.into(), &"1d6+2".into()]);
    assert_eq!(strike["do"], "strike(\"acid\")".into());
    assert_eq!(imp["left_out"], vec!["the column Mood"].into());
}

#[test]
fn what_is_not_understood_is_listed_and_does_not_count() {
    let text = "Troll\nAC 12\nHP 9\nGloom. Nobody nearby can laugh.\nActions\nBite. Melee Attack Roll: +4, reach 5 ft. \
                Hit: 5 (1d6 + 2) Piercing damage. On a Tuesday the target is stunned. It takes 7 (2d6) fire damage.";
    let mut import = Import::default();
    import.read("pasted", text.as_bytes()).unwrap();
    let unread: Vec<_> = import.unread().map(ToString::to_string).collect();
    let expected = [
        "Troll 2, Bite: On a Tuesday the target is stunned.",
        "Troll 2, Bite: It takes 7 (2d6) fire damage.",
        "Troll 2, Gloom: Nobody nearby can laugh.",
    ];
    assert_eq!(unread, expected);
    let scenario: toml::Table = import.scenario().parse().unwrap();
    assert_eq!(scenario["enemies"]["Troll 2"]["left_out"], vec!["part of Bite", "Gloom"].into());
    assert_eq!(scenario["abilities"]["Bite (Troll 2)"]["do"], "strike(\"piercing\")".into());
}

/// The keys of the last action of a monster with these features, and what is left out of it.
fn last_action(features: &str) -> (toml::Value, Option<toml::Value>) {
    let text = format!("Hound\nAC 12\nHP 9\n{features}");
    assert_eq!(build(&Import::built_in_entries("test", text.as_bytes()).expect("a monster")), Ok(()));
    let read = entries(&text);
    (
        read["abilities"].as_array().and_then(|all| all.last()).expect("an action").clone(),
        read["enemies"][0].get("left_out").cloned(),
    )
}

#[test]
fn what_holds_only_in_some_case_never_counts_always() {
    let bite = "Actions\nBite. Melee Attack Roll: +4, reach 5 ft. Hit: 1d6 + 2 Piercing damage";
    let with_advantage = format!("{bite}, plus 2 (1d4) Fire damage if the attack roll had Advantage.");
    let hound = entries(&format!("Hound\nAC 12\nHP 9\n{with_advantage}"));
    assert_eq!(hound["enemies"][0]["weapon"], "1d6+2".into());
    let (action, left_out) = last_action(&with_advantage);
    assert_eq!((&action["extra"], left_out), (&"edge > 0 ? 1d4 : 0".into(), None));
    let (action, left_out) = last_action(&format!("{bite}, plus 2 (1d4) Fire damage if it is raining."));
    assert_eq!((action.get("extra"), left_out), (None, Some(vec!["part of Bite"].into())));
    let (action, _) = last_action(&format!(
        "{bite}. If the target is a Large or smaller creature and the hound moved 20+ feet straight toward it \
         immediately before the hit, the target takes an extra 3 (1d6) Piercing damage and has the Prone condition."
    ));
    let script =
        r#"if wounds("piercing") { if charging { damage(b, charge_die, "piercing"); give(b, "Prone") } }"#;
    assert_eq!(action["do"], script.into());
}

#[test]
fn a_stock_name_does_not_hide_a_feature_of_its_own() {
    let (action, left_out) = last_action(
        "Keen Fangs. It bites deep.\nBrave. It regains 5 hit points when it is scared.\nActions\nShriek. The hound lifts \
         its head. Each creature within 10 feet of it must make a DC 12 Constitution saving throw, taking 7 (2d6) \
         thunder damage on a failed save, or half as much damage on a successful one.",
    );
    assert_eq!(action["die"], "2d6".into());
    assert_eq!(left_out, Some(vec!["part of Shriek", "Keen Fangs", "part of Brave"].into()));
}

#[test]
fn a_file_without_a_usable_monster_is_refused_with_the_cause() {
    for (text, problem) in [
        ("Dear diary", "holds no stat block"),
        ("[]", "holds no monster"),
        ("[{\"hit_points\": 3}]", "monster #1 has no `name`"),
        ("{\"name\": \"Imp\", \"hit_points\": 3}", "Imp: its armor class must be given"),
        ("name,ac,hp,dex\nImp,12,9,+1", "row 2: `+1` cannot be read as dex"),
        ("name;ac;hp\nImp;12;1,200", "row 2: `1,200` cannot be read as hp"),
        ("name,ac,hp,damage\nImp,12,9,1d6", "row 2: an attack needs both"),
    ] {
        let error = Import::built_in_entries("file", text.as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(&format!("file: {problem}")), "{error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 8,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_stat_block_is_refused_or_gives_entries_that_build(
        edits in prop::collection::vec((0..900_usize, 0..12_usize, "[ -~é\n]{0,4}"), 1..6),
    ) {
        let mut text: Vec<_> = fixture("bog-2014.txt").chars().collect();
        for (start, length, inserted) in edits {
            let start = start.min(text.len());
            text.splice(start..(start + length).min(text.len()), inserted.chars());
        }
        if let Ok(entries) = Import::built_in_entries("test", text.into_iter().collect::<String>().as_bytes()) {
            prop_assert_eq!(build(&entries), Ok(()));
        }
    }
}

#[test]
fn a_spell_is_weighed_against_attacks_at_the_level_at_which_it_is_cast() {
    for (spell, is_cast) in [("Shatter", false), ("Shatter (level 5 version)", true), ("Fireball", true)] {
        let block = format!(
            "Witch\nMedium Fey\nAC 15\nHP 82\nActions\nBolt. Ranged Attack Roll: +6, range 120 ft. Hit: 55 (10d10) Acid damage.\n\
             Spellcasting. She casts one of the following spells (spell save DC 14):\n2/Day Each: {spell}\n"
        );
        let tactics = entries(&block)["enemies"][0]["tactics"].to_string();
        assert_eq!(tactics.contains("wise"), is_cast, "{spell}: {tactics}");
    }
}
