//! campaign's lists from spreadsheets.

use crate::support::Sandbox;

#[test]
fn sheets_give_the_same_scenario_as_toml() {
    let sandbox = Sandbox::with_fixtures();
    let lists = r#"
        party = [
          { name = "Brünhild", hp = 1250.5, attack = 32.5, defense = 18, role = "fighter" },
          { name = "Zoë", hp = 140, attack = 6, defense = 20, magic = 7.25, role = "healer" },
          { name = "Ivo, the Younger", hp = 160, attack = 21, defense = 14.5 },
        ]
        enemies = [
          { name = "Rat", hp = 30, attack = 8.5, defense = 0, xp_reward = 40 },
          { name = "Flèche", hp = 120, attack = 22, defense = 6.25, xp_reward = 180 },
          { name = "Grull, Bridge Troll", hp = 450, attack = 34, defense = 12, xp_reward = 600 },
          { name = "Hydra", hp = 2400.5, attack = 48, defense = 15, xp_reward = 1500 },
        ]
        levels = [
          { level = 2, min_xp = 150, attack = 4, defense = 2.5, magic = 1 },
          { level = 3, min_xp = 500, attack = 6.5, defense = 4, magic = 2 },
          { level = 4, min_xp = 2000, attack = 10, defense = 7.25, magic = 4 },
        ]"#;
    sandbox.write("lists.toml", lists);
    let flags = ["party", "enemies", "levels"].map(|list| format!("--{list} fixtures/rosters/{list}.csv"));
    let sheets = sandbox.run(&format!("campaign scenario {}", flags.join(" ")));
    assert_eq!(sheets.stderr, "");
    assert_eq!(sheets.ok(), sandbox.run("campaign scenario --scenario lists.toml").ok());
}

#[test]
fn every_spreadsheet_form_gives_the_clean_result() {
    let sandbox = Sandbox::with_fixtures();
    let print = |file| sandbox.run(&format!("campaign scenario --enemies fixtures/rosters/{file}"));
    let clean = print("enemies.csv").ok();
    for (file, notes) in [
        ("enemies-semicolons.csv", &["Windows-1252", "ignored `Notes`"][..]),
        ("enemies-totals.csv", &["line 7: skipped a row of totals"]),
        ("enemies-utf-16.txt", &[]),
    ] {
        let run = print(file);
        assert_eq!(run.stderr.lines().count(), notes.len(), "{}", run.stderr);
        assert!(notes.iter().all(|note| run.stderr.contains(note)), "{}", run.stderr);
        assert_eq!(run.ok(), clean, "{file}");
    }
}

#[test]
fn set_changes_an_entry_from_a_sheet() {
    let line =
        "campaign --party fixtures/rosters/party.csv --set 'party.Ivo, the Younger.magic=3' --format json";
    let end = Sandbox::with_fixtures().run(&format!("{line} --set levels=[]")).json();
    assert_eq!(end["fighters"][2]["name"], "Ivo, the Younger");
    assert_eq!(end["fighters"][2]["magic"], 3);
}

#[test]
fn a_missing_stat_column_is_never_a_default() {
    let sandbox = Sandbox::new();
    for (header, missing) in [("attack,defense", "hp"), ("hp,defense", "attack"), ("hp,attack", "defense")] {
        sandbox.write("a.csv", format!("name,{header}\nRat,1,1\n"));
        sandbox
            .run("campaign --enemies a.csv")
            .fails(1, &["a.csv, line 1", &format!("no column for {missing}")]);
    }
}

#[test]
fn a_wrong_cell_is_named_with_its_line_and_what_is_allowed() {
    let sandbox = Sandbox::new();
    for (row, phrases) in [
        ("Rat,-5,1,1,0,", ["party.Rat.hp = -5", "from 0.01 to 1000000"]),
        ("Rat,5,1,1,2.5,", ["party.Rat.xp_reward = 2.5", "a whole number from 0 to"]),
        ("Rat,5,1,1,0,Heeler", ["fighter, healer", "did you mean `healer`?"]),
        ("\x1b[2JRat,5,1,1,0,", [r"\u{1b}[2JRat", "control characters"]),
    ] {
        sandbox.write("a.csv", format!("name,hp,attack,defense,xp,role\nBat,1,1,1,,\n{row}\n"));
        let run = sandbox.run("campaign --party a.csv");
        run.fails(1, &["a.csv, line 3: ", phrases[0], phrases[1]]);
        assert!(!run.stderr.contains('\x1b'));
    }
    sandbox.write("a.csv", "level,xp,attack,defense\n2,100,1,1\n3,90,1,1\n");
    sandbox.run("campaign --levels a.csv").fails(1, &["a.csv, line 3: levels.3.min_xp = 90"]);
}

#[test]
fn three_digits_that_may_well_be_decimals_are_refused() {
    let sandbox = Sandbox::new();
    for (row, cause) in
        [("Rat,30.000,8.500,2.000", "every number"), ("Rat,\"1,500\",8.125,2", "both points and commas")]
    {
        sandbox.write("rats.csv", format!("Enemy Name,hp,attack,defense\n{row}\n"));
        sandbox.run("campaign --enemies rats.csv").fails(1, &["rats.csv", "ambiguous", cause]);
    }
    sandbox.write("rats.csv", "name;hp;attack;defense\nRat;30.000;8.500;2.000\n");
    assert_eq!(
        sandbox.run("campaign scenario --enemies rats.csv --format json").json()["enemies"][0]["attack"],
        8500
    );
}
