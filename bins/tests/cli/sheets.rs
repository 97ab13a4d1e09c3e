//! Spreadsheets as people keep them, each of which could be misread without a word.

use crate::support::{Run, Sandbox};
use serde_json::{Value, json};

const JRPG: &str = "encounter --scenario jrpg";
const D20: &str = "encounter --scenario d20";

/// Prints the scenario of a command line, beside the files of `fixtures/sheets` and an `a.csv` with this text.
fn print_with(csv: &str, line: &str) -> Run {
    let sandbox = Sandbox::copy_of("sheets");
    sandbox.write("a.csv", csv);
    sandbox.run(&format!("{line} scenario --format json"))
}

fn print(line: &str) -> Run {
    print_with("", line)
}

/// One key of every entry in a list.
#[track_caller]
fn column(run: Run, list: &str, key: &str) -> Value {
    run.json()[list].as_array().expect("a list").iter().map(|entry| entry[key].clone()).collect()
}

/// Reads one enemy of 9 hp with one more cell.
fn with_cell(game: &str, title: &str, cell: &str) -> Run {
    print_with(&format!("name;hp;{title}\nRat;9;{cell}\n"), &format!("{game} --enemies a.csv"))
}

#[test]
fn each_sheet_gives_the_numbers_that_its_author_meant() {
    for (game, file, key, expected) in [
        (JRPG, "percent-cells.csv", "hit", json!([0.9])),
        (JRPG, "percent-cells.csv", "eva", json!([0.05])),
        (JRPG, "percent-in-header.csv", "eva", json!([0.05])),
        (JRPG, "long-headers.csv", "atk", json!([60])),
        (JRPG, "long-headers.csv", "def", json!([30])),
        (JRPG, "decimal-comma-3-places.csv", "eva", json!([0.125, 0.25])),
        (JRPG, "three-places.csv", "eva", json!([0.125, 0.25])),
        (JRPG, "text-thousands-point.xlsx", "hp", json!([45, 70, 1280])),
        (JRPG, "merged.xlsx", "atk", json!([40, 40])),
        (JRPG, "hidden-sheet.xlsx", "name", json!(["New"])),
        (JRPG, "hidden-sheet.xlsx --sheet enemies", "name", json!(["Old"])),
        (JRPG, "far-cell.ods", "hp", json!([30])),
        (D20, "dash-for-empty.csv", "ac", json!([null])),
        (D20, "ac-with-remark.csv", "ac", json!([11])),
        (D20, "minus.csv", "hp", json!(["7 (3d6 - 3)"])),
        (D20, "empty-first-sheet.xlsx", "hp", json!([30, 7, 13])),
        (D20, "title.xlsx --column name=Beast --column hp=#2", "hp", json!([30, 7])),
        (D20, "bestiary.xlsx", "ac", json!([13, 12, 13])),
        (D20, "bestiary.xlsx --column 'plus=Dmg Mod'", "plus", json!([3, 2, 2])),
        ("campaign", "one-sided.csv", "attack", json!([1])),
        (
            "campaign --scenario expedition",
            "percent-format.xlsx",
            "resistances",
            json!([{ "fire": 100 }, { "fire": -100 }, { "fire": 0 }]),
        ),
    ] {
        assert_eq!(column(print(&format!("{game} --enemies {file}")), "enemies", key), expected, "{file}");
    }
}

#[test]
fn a_cell_that_holds_no_single_value_is_named() {
    let pairs = ["hp \"59/59\" in cell B2 holds more than one value", "die \"1d8/1d10\" in cell D2"];
    print(&format!("{D20} --enemies slash-cells.csv")).fails(1, &pairs);
    print(&format!("{JRPG} --enemies date-for-fraction.ods")).fails(1, &["eva in cell C2 is a date"]);
    print(&format!("{JRPG} --enemies formula-never-worked-out.xlsx"))
        .fails(1, &["atk in cell C2 is a formula"]);
    for hp in ["0", "-4", "0.5"] {
        let run = print_with(&format!("name,hp\nRat,{hp}\n"), &format!("{JRPG} --enemies a.csv"));
        run.fails(1, &["line 2", "cell B2 must be at least 1"]);
    }
}

#[test]
fn the_key_decides_what_a_percentage_or_a_fraction_means() {
    for (game, title, cell, key, expected) in [
        (JRPG, "Eva %", "12,5", "eva", json!(0.125)),
        (JRPG, "Eva (%)", "5%", "eva", json!(0.05)),
        (JRPG, "eva", "3/4", "eva", json!(0.75)),
        (JRPG, "critical", "150%", "critical", json!(1.5)),
        (JRPG, "variance", "20%", "variance", json!(20)),
        (JRPG, "Variance (%)", "20", "variance", json!(20)),
        (JRPG, "damage", "a.atk / 4", "damage", json!("a.atk / 4")),
        (D20, "dex", "16 (+3)", "dex", json!(16)),
        (D20, "die", "1d8+3 slashing", "die", json!("1d8+3")),
        (D20, "ac", "n/a", "ac", Value::Null),
        (D20, "abilities", "attack", "abilities", json!(["Attack"])),
    ] {
        assert_eq!(column(with_cell(game, title, cell), "enemies", key), json!([expected]), "{title} {cell}");
    }
    for (game, title, cell, problem) in [
        (JRPG, "atk", "90%", "whether this key takes 0.9 or 90"),
        (JRPG, "atk (%)", "90", "--column enemies.atk='atk (%)'"),
        (JRPG, "eva", "5", "write 5% or 0.05"),
        (JRPG, "atk", "1/4", "more than one value"),
        (JRPG, "critical", "1.125", "ambiguous"),
        (D20, "to_hit", "3/5", "more than one value"),
        (D20, "dex", "18/00", "more than one value"),
    ] {
        with_cell(game, title, cell).fails(1, &["cell C2", problem]);
    }
    let as_it_stands = with_cell(&format!("{JRPG} --column 'atk=atk (%)'"), "atk (%)", "90");
    assert_eq!(column(as_it_stands, "enemies", "atk"), json!([90]));
}

#[test]
fn a_number_with_three_decimals_can_be_swept() {
    let sweep = "sweep enemies.Bat.eva=0.125..0.25:0.125 --policy tactics --games 10 --max-states 1";
    Sandbox::copy_of("sheets").run(&format!("{JRPG} --enemies three-places.csv {sweep}")).ok();
}

#[test]
fn synonyms_work_both_ways_and_never_take_the_column_of_another_key() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "base = 'gamebook'\nstats = { attack = 0, defense = 0, def = 0, life = 0 }");
    sandbox.write("a.csv", "name,life,ATK,Def,Health\nRat,1,2,3,4\n");
    let read = sandbox.run("encounter scenario --scenario mine.toml --enemies a.csv --format json").json();
    assert_eq!(read["enemies"], json!([{ "name": "Rat", "hp": 4, "attack": 2, "def": 3, "life": 1 }]));
}

#[test]
fn a_column_of_words_is_no_stat_although_its_title_is_a_synonym() {
    let run =
        print_with("name,hp,Attack,Armor\nRat,5,Bite,Fur\n", &format!("{JRPG} --enemies a.csv --fill def=2"));
    assert!(run.stderr.contains("ignored `Attack`"), "{}", run.stderr);
    assert_eq!(run.json()["enemies"], json!([{ "name": "Rat", "hp": 5, "def": 2 }]));
}

#[test]
fn one_table_gives_one_result_in_every_format() {
    let [csv, workbooks @ ..] = ["csv", "xlsx", "xls", "ods"]
        .map(|format| print(&format!("{JRPG} --enemies one-table.{format}")).json()["enemies"].take());
    let bat = json!({
        "name": "Bat", "hp": 40, "atk": 12, "def": -2, "hit": 1, "eva": 0.07, "variance": 15,
        "damage": "a.atk / 2", "abilities": ["Attack"],
    });
    assert_eq!((&csv[1], &csv[0]["eva"], &csv[0]["variance"]), (&bat, &json!(0.125), &json!(20)));
    assert_eq!(workbooks, [csv.clone(), csv.clone(), csv]);
}

#[test]
fn a_note_says_which_numbers_that_the_fights_read_are_defaults() {
    let notes = print(&format!("{D20} --enemies troll.csv --fill abilities=Attack")).stderr;
    let defaults = "save = 0, to_hit = 3, die = 1d6, plus = 0";
    assert_eq!(
        notes,
        format!("note: troll.csv: for Troll, the fights use the scenario's defaults: {defaults}\n")
    );
    let whole = "name,hp,ac,dex,save,to_hit,die,plus,abilities\nTroll,84,15,1,2,7,2d6,4,Attack\n";
    assert_eq!(print_with(whole, &format!("{D20} --enemies a.csv")).stderr, "");
}

#[test]
fn a_sheet_on_the_command_line_keeps_the_scenarios_columns_and_fills_where_they_fit() {
    let sandbox = Sandbox::copy_of("marsh");
    let print = |flags: &str| sandbox.run(&format!("encounter scenario --format json --scenario {flags}"));
    assert_eq!(print("marsh.toml --enemies monsters.csv").ok(), print("marsh.toml").ok());

    sandbox.write("gone.toml", "base = 'jrpg'\nenemies = { file = 'gone.csv', columns = { atk = 'STR', def = '#3' }, fill = { agi = 2 } }");
    sandbox.write("new.csv", "name,hp,atk\nRat,5,7\n");
    let rat = json!([{ "name": "Rat", "hp": 5, "atk": 7, "agi": 2 }]);
    assert_eq!(print("gone.toml --enemies new.csv").json()["enemies"], rat);
}

#[test]
fn a_member_keeps_what_the_sheet_has_no_column_for() {
    let before = print(JRPG).json()["party"].take();
    let run = print_with("name,atk\nWitch,11\nSquire,19\n", &format!("{JRPG} --party a.csv"));
    assert!(run.stderr.contains("kept from the scenario, for Witch, Squire"), "{}", run.stderr);
    let mut expected = json!([before[1], before[0]]);
    (expected[0]["atk"], expected[1]["atk"]) = (json!(11), json!(19));
    assert_eq!(run.json()["party"], expected);

    let fewer = print_with("name,hp,abilities\nSquire,99,Attack\n", &format!("{JRPG} --party a.csv"));
    assert_eq!(column(fewer, "party", "tactics"), json!([[{ "use": "Attack", "pick": "-b.hp" }]]));
    for lacking in ["name,atk\nSquire,19\nBard,5\n", "name,vigor\nSquire,19\n"] {
        print_with(lacking, &format!("{JRPG} --party a.csv")).fails(1, &["no column for hp"]);
    }

    let sable =
        print_with("name,hp,atk,def,fire\nSable,99,1,1,25\n", "campaign --scenario expedition --party a.csv");
    let sable = sable.json()["party"][0].take();
    assert_eq!(sable["resistances"], json!({ "fire": 25, "poison": 50 }));
    assert_eq!(sable["abilities"], json!(["Venom Blade", "Sunder"]));
}

#[test]
fn an_enemy_takes_nothing_from_a_built_in_one_that_has_its_name_by_chance() {
    let eva = |csv| column(print_with(csv, &format!("{JRPG} --enemies a.csv")), "enemies", "eva");
    assert_eq!(eva("name,hp\nHornet,5\nRat,5\n"), json!([null, null]));
    assert_eq!(eva("name,hp\nHornet,5\nTroll,5\n"), json!([0.2, null]));
}

#[test]
fn a_column_can_be_unmatched_and_a_sheet_can_add_to_a_list() {
    let line = format!("{D20} --enemies own-abilities.xlsx");
    print(&line).fails(1, &["`Claw`", "--column enemies.abilities= "]);
    let armed = format!("{line} --column enemies.abilities= --fill abilities=Attack");
    assert_eq!(column(print(&armed), "enemies", "abilities"), json!([["Attack"], ["Attack"]]));
    let names = column(print(&format!("{armed} --add-to enemies")), "enemies", "name");
    assert_eq!(names, json!(["Brigand", "Hound", "Owlbear", "Rat"]));

    let changed =
        print_with("name,hp\nImp,3\nBrigand,20\n", &format!("{D20} --enemies a.csv --add-to enemies"));
    assert_eq!(column(changed, "enemies", "hp"), json!([20, 9, 3]));
    print(&format!("{armed} --add-to party")).fails(2, &["--add-to party"]);
    print(&format!("{D20} --enemies bestiary.xlsx")).fails(0, &["never act", "--fill abilities=NAME"]);
}

#[test]
fn suggested_flags_guess_no_column_and_offer_no_value_that_is_refused() {
    let levels = print("campaign --levels next-xp.csv");
    levels.fails(
        1,
        &["--column levels.min_xp=HEADER", "--column levels.defense=HEADER", "--fill levels.defense=0"],
    );
    assert!(!levels.stderr.contains("min_xp=0"), "{}", levels.stderr);
    let roster = print_with("name,vigor,atack,def\nRat,1,1,1\n", "campaign --enemies a.csv");
    roster.fails(1, &["--column enemies.hp=HEADER --column enemies.attack=atack"]);
    assert!(!roster.stderr.contains("hp=0"), "{}", roster.stderr);
}

#[test]
fn xp_at_level_1_is_what_the_next_level_takes() {
    let flags = "--column min_xp=#2 --fill attack=0 --fill defense=0";
    let steps = print(&format!("campaign --levels next-xp.csv {flags}"));
    assert_eq!(column(steps, "levels", "min_xp"), json!([0, 50, 200]));
    let totals =
        print_with("Level,Total XP\n1,50\n2,150\n3,400\n", &format!("campaign --levels a.csv {flags}"));
    assert_eq!(column(totals, "levels", "min_xp"), json!([0, 50, 150]));
}

#[test]
fn a_row_without_numbers_is_no_total() {
    for flags in ["", "--fill hp=5", "--column hp=vigor"] {
        let notes = print(&format!("{JRPG} --enemies not-a-sum.csv {flags}")).stderr;
        assert!(notes.contains("not-a-sum.csv") && !notes.contains("total"), "{notes}");
    }
}

#[test]
fn other_formats_are_called_what_they_are() {
    for (text, format) in [
        ("[\n  { \"name\": \"Rat\", \"hp\": 5 }\n]", "JSON"),
        ("{\"name\":\"Rat\",\"hp\":5}\n", "JSON"),
        ("[\nnull,\n{\"id\":1}]", "JSON"),
        ("<html><table>", "HTML or XML"),
    ] {
        print_with(text, "campaign --enemies a.csv")
            .fails(1, &[&format!("a.csv: this is {format}, not a spreadsheet")]);
    }
    let bracketed = print_with("[Draft] Beasts\nname,hp\nRat,5\n", &format!("{JRPG} --enemies a.csv"));
    assert_eq!(column(bracketed, "enemies", "hp"), json!([5]));
}

#[test]
fn the_header_is_found_below_a_title_that_names_a_column_and_above_a_second_table() {
    for csv in [
        "Monster\nname,hp,atk\nRat,5,7\n",
        "Name,Stats,\nname,hp,atk\nRat,5,7\n",
        "```\n| name | hp | atk |\n|---|---|---|\n| Rat | 5 | 7 |\n```\n",
    ] {
        let read = print_with(csv, &format!("{JRPG} --enemies a.csv")).json();
        assert_eq!(read["enemies"], json!([{ "name": "Rat", "hp": 5, "atk": 7 }]), "{csv}");
    }
    let two_tables =
        print_with("name,hp,\nRat,5,\nname,hp,atk\nBat,5,7\n", &format!("{JRPG} --enemies a.csv"));
    two_tables.fails(1, &["line 3"]);
}

#[test]
fn the_first_row_of_a_file_without_a_header_is_never_lost() {
    let line = format!("{JRPG} --enemies a.csv --column name=#1");
    for (csv, flags) in [("Rat,5\nBat,6\n", "--fill hp=1"), ("Rat,5,,,\nBat,6,1,2,3\n", "--column hp=#2")] {
        let names = column(print_with(csv, &format!("{line} {flags}")), "enemies", "name");
        assert_eq!(names, json!(["Rat", "Bat"]), "{csv}");
    }
    print_with("Rat,5/5\nBat,6\n", &format!("{line} --column hp=#2")).fails(1, &["cell B1"]);
}
