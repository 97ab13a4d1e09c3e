//! What a game master asks of the built-in scenario `5e`.

use crate::support::{Sandbox, run};
use serde_json::{Value, json};

fn column(list: &Value, key: &str) -> Value {
    list.as_array().expect("a list").iter().map(|entry| entry[key].clone()).collect()
}

#[test]
fn the_report_sets_the_risk_beside_the_budget_and_the_assumptions() {
    let report = |fight| {
        run(&format!("encounter report --scenario 5e --fight '{fight}' --games 300 --format json")).json()
    };
    let [troll, dragon] = ["troll, 2 ogre", "young green dragon"].map(report);
    let tpk = |report: &Value| report["outcomes"]["tpk"]["value"].as_f64().expect("a chance");
    assert_eq!([&troll["ratings"][0]["label"], &dragon["ratings"][0]["label"]], ["deadly", "hard"]);
    assert!(tpk(&troll) < 0.02 && tpk(&dragon) > 0.15, "{} {}", tpk(&troll), tpk(&dragon));
    let [smaller, larger] = [0, 1].map(|index| tpk(&dragon["assumptions"][index]));
    assert!(smaller < tpk(&dragon) && tpk(&dragon) < larger);
}

#[test]
fn the_budget_gives_no_label_to_a_monster_without_a_challenge() {
    let sandbox = Sandbox::new();
    sandbox
        .write("brutes.csv", "name,cr,ac,hp,to hit,damage\nBrute,,12,200,+9,4d10\nGiant,9,12,200,+9,4d10\n");
    for (fight, label) in [("brute", "unknown without a cr"), ("giant", "deadly")] {
        let line = format!("encounter report --scenario 5e --monsters brutes.csv --fight {fight} --games 10");
        let report = sandbox.run(&line).ok();
        assert!(report.contains(&format!("By the XP budget: {label}")), "{report}");
        assert!(report.contains("Nothing changes if their areas catch one fewer"), "{report}");
    }
}

#[test]
fn a_stat_block_shows_the_figures_of_the_book() {
    let shown = Sandbox::new().play("encounter --scenario 5e --fight wight --seed 1", "look wight\n").stdout;
    for figures in ["cr 3, to hit 4, weapon 1d8+2, nonmagical 0.5", "die 1d6+2, dc 13"] {
        assert!(shown.contains(figures), "{shown}");
    }
}

#[test]
fn tuning_tries_only_what_one_changes_at_a_table() {
    let line = "encounter tune --scenario 5e --fight 'young green dragon' --outcome tpk --target 5% --games 40 --format json";
    let mut keys: Vec<_> = run(line).json()["changes"]
        .as_array()
        .expect("a list")
        .iter()
        .map(|it| it["key"].to_string())
        .collect();
    keys.sort();
    let ends = [".die.count\"", "Young Green Dragon.hp\"", ".count\""];
    assert!(keys.len() == 3 && keys.iter().zip(ends).all(|(key, end)| key.ends_with(end)), "{keys:?}");
}

#[test]
fn the_bestiary_is_listed_and_ranked() {
    let giants = "encounter rank --scenario 5e --kind giant --challenge 2..4 --format json";
    assert_eq!(column(&run(giants).json()["enemies"], "name"), json!(["Ogre", "Ettin"]));
    let ranked = run(&format!("{giants} --outcome any_fall --target 50% --games 100")).json();
    let count = |name: &str| {
        let groups = ranked["enemies"].as_array().expect("a list");
        groups.iter().find(|group| group["name"] == name).and_then(|group| group["count"].as_u64())
    };
    assert!(count("Ogre") > count("Ettin") && count("Ettin") > Some(1), "{ranked}");
    run("encounter rank --scenario 5e --kind gaint").fails(2, &["did you mean `giant`"]);
}

#[test]
fn a_sheet_of_characters_meets_a_pasted_monster() {
    let sandbox = Sandbox::new();
    sandbox.write("party.csv", "name,class,level,hp,dexterity\nAda,fighter,3,,13\nBo,Wizard,1,9,\n");
    sandbox.write("imp.txt", "Mud Imp\nAC 12\nHP 9\nGloom. Nobody nearby can laugh.\n");
    let played = sandbox.run(
        "encounter --scenario 5e --party party.csv --monsters imp.txt --fight 'mud imp' --policy tactics",
    );
    assert!(
        played.stderr.contains("left out of Mud Imp, Gloom: Nobody nearby can laugh."),
        "{}",
        played.stderr
    );
    assert!(!played.stderr.contains("defaults"), "{}", played.stderr);
    let log = played.ok();
    for line in ["Ada enters with 31 hp", "Bo enters with 9 hp", "Mud Imp enters with 9 hp"] {
        assert!(log.contains(line), "{log}");
    }
}

#[test]
fn improved_tactics_can_be_written_for_a_member_who_inherits_rules_for_what_it_lacks() {
    let sandbox = Sandbox::new();
    let game = r#"
        abilities = [
            { name = "Poke", target = "foe" },
            { name = "Slay", target = "foe", do = "b.hp -= d2 - 1" },
            { name = "Fly", target = "self" },
        ]
        templates = [{ name = "Hero", hp = 2, tactics = [{ use = "Fly" }, { use = "Poke" }] }]
        party = [{ name = "Ada", from = "Hero", abilities = ["Poke", "Slay"] }]
        enemies = [{ name = "Rat", hp = 1, abilities = ["Slay"] }]
    "#;
    sandbox.write("game.toml", game);
    let improved = sandbox.run("encounter improve --scenario game.toml --effort 0.1 --format json").json();
    assert_eq!(column(&improved["edits"], "who"), json!(["Ada"]));
}

#[test]
fn the_columns_of_a_character_sheet_mean_what_they_do_there() {
    let sandbox = Sandbox::new();
    sandbox.write("plain.csv", "name,class,level\nAda,Fighter,5\nBo,Bard,5\n");
    sandbox.write(
        "full.csv",
        "name,class,level,Initiative,Hit Dice,Inspiration,Damage,Spell Save DC\nAda,Fighter,5,+1,5,0,1d8+6,\nBo,Bard,5,+2,5,0,,15\n",
    );
    sandbox.write("dice.csv", "name,class,level,Hit Dice\nAda,Fighter,5,5d10\n");
    let simulate = |file| {
        sandbox.run(&format!(
            "encounter simulate --scenario 5e --party {file} --fight '2 ogre' --games 50 --format json"
        ))
    };
    let full = simulate("full.csv");
    assert!(!full.stderr.contains("Damage") && !full.stderr.contains("DC"), "{}", full.stderr);
    assert_eq!(full.json()["outcomes"], simulate("plain.csv").json()["outcomes"]);
    let shown = sandbox.play("encounter --scenario 5e --party dice.csv --fight rat --seed 1", "").stdout;
    assert!(shown.contains(" 5/5 hit dice"), "{shown}");
}

#[test]
fn a_companion_adds_nothing_to_the_budget() {
    for members in ["ranger", "'ranger,polar bear'"] {
        let line =
            format!("encounter report --scenario 5e --members {members} --level 5 --fight ogre --games 10");
        assert!(run(&line).ok().contains("By the XP budget: medium"), "{members}");
    }
}
