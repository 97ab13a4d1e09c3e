//! Tables as people publish them: other headers, encodings, level tables and workbooks.

use crate::support::Sandbox;
use std::io::{Cursor, Write};

const NEWT: &str = "enemies = [{ name = 'Newt', hp = 14, attack = 6, defense = 2 }]";

/// Asserts that the flags give the scenario that is written as `toml`, and returns their notes.
#[track_caller]
fn reads_as(flags: &str, toml: &str) -> String {
    let sandbox = Sandbox::copy_of("tables");
    sandbox.write("clean.toml", toml);
    let run = sandbox.run(&format!("campaign scenario {flags}"));
    let notes = run.stderr.clone();
    assert_eq!(run.ok(), sandbox.run("campaign scenario --scenario clean.toml").ok(), "{flags}");
    notes
}

#[track_caller]
fn is_refused(flags: &str, phrases: &[&str]) {
    Sandbox::copy_of("tables").run(&format!("campaign scenario {flags}")).fails(1, phrases);
}

#[test]
fn quotes_keep_a_name_whole_and_never_swallow_rows() {
    let grull = "enemies = [{ name = 'Grull, Troll', hp = 30, attack = 1, defense = 0 }]";
    reads_as("--enemies space-before-quote.csv", grull);
    is_refused("--enemies two-open-quotes.csv", &["two-open-quotes.csv, line 2", "quote"]);
}

#[test]
fn level_tables_may_give_totals_or_the_xp_to_the_next_level() {
    let levels = |second, third| {
        format!(
            "levels = [{{ level = 1, min_xp = 0 }}, {{ level = 2, min_xp = {second}, attack = 2, defense = 1 }},
                {{ level = 3, min_xp = {third}, attack = 2, defense = 1 }}]"
        )
    };
    assert!(reads_as("--levels levels-totals-from-1.csv", &levels(100, 200)).contains("read as totals"));
    reads_as("--levels levels-to-next.csv", &levels(80, 230));

    let as_gains = Sandbox::copy_of("tables").run("campaign scenario --levels levels-totals.csv");
    assert!(as_gains.stderr.contains("look like totals"), "{}", as_gains.stderr);
    assert!(as_gains.ok().contains("min_xp = 400\nattack = 28"));
}

#[test]
fn defaults_that_would_surprise_get_a_note() {
    let sandbox = Sandbox::copy_of("tables");
    let notes = sandbox.run("campaign scenario --party party-magic.csv").stderr;
    assert!(
        notes.contains("magic makes Orla, Bram healers") && notes.contains("built-in `levels`"),
        "{notes}"
    );
    let settled =
        sandbox.run("campaign scenario --party party-magic.csv --fill role=fighter --set levels=[]");
    assert_eq!(settled.stderr, "note: party-magic.csv: ignored `class`\n");
}

#[test]
fn usual_headers_need_no_flag() {
    reads_as("--enemies header-base.csv", NEWT);
    reads_as("--enemies hp-and-max-hp.csv", NEWT);
    assert!(!reads_as("--enemies hint-agi.csv", NEWT).contains("did you mean"));
}

#[test]
fn the_error_for_missing_columns_shows_flags_that_mend_it() {
    let japanese =
        "--column enemies.name=名前 --column enemies.attack=攻撃力 --column enemies.defense=防御力";
    let by_position = "--column enemies.name=#1 --column enemies.hp=#2 --column enemies.attack=#3 --column enemies.defense=#4";
    let with_toad = NEWT.replace(']', ", { name = 'Toad', hp = 20, attack = 8, defense = 3 }]");
    for (file, flags, toml) in [
        ("header-str.csv", "--column enemies.attack=str", NEWT.to_owned()),
        ("header-japanese.csv", japanese, NEWT.replace("Newt", "イモリ")),
        ("no-header.csv", by_position, with_toad),
        ("no-defense.csv", "--fill enemies.defense=0", NEWT.replace("= 2", "= 0")),
        ("shift-jis.csv", "--encoding shift_jis", NEWT.replace("Newt", "カメレオンモール")),
    ] {
        // The message leaves it to the user to say which column is meant.
        let placeholder = if file == "no-header.csv" { "#N" } else { "HEADER" };
        let suggested = flags.split(' ').map(|word| match word.split_once('=') {
            Some((key, _)) if flags.starts_with("--column") => format!("{key}={placeholder}"),
            _ => word.into(),
        });
        is_refused(&format!("--enemies {file}"), &[&Vec::from_iter(suggested).join(" ")]);
        reads_as(&format!("--enemies {file} {flags}"), &toml);
    }
}

#[test]
fn a_flag_that_fits_no_sheet_is_refused() {
    let sandbox = Sandbox::copy_of("tables");
    for flag in ["--column atack=str", "--fill speed=1", "--sheet Monsters", "--encoding klingon"] {
        sandbox.run(&format!("campaign scenario --enemies header-base.csv {flag}")).fails(2, &[flag]);
    }
}

#[test]
fn dice_in_a_cell_are_their_mean_in_campaign() {
    let means = "enemies = [{ name = 'Newt', hp = 11, attack = 3.5, defense = 2 }]";
    assert!(reads_as("--enemies dice-in-cells.csv", means).contains("mean"));
}

#[test]
fn blank_names_are_all_counted() {
    is_refused("--enemies blank-names.csv", &["line 3", "2 rows", "line 4"]);
}

#[test]
fn resistances_come_in_one_column_or_in_one_for_each_element() {
    let sandbox = Sandbox::new();
    sandbox.write("one.csv", "name,hp,atk,def,resistances\nNewt,14,6,2,\"fire 50%, frost -25%\"\n");
    sandbox.write("each.csv", "name,hp,atk,def,Fire,frost resistance\nNewt,14,6,2,50,-25%\n");
    let printed = |flags: &str| sandbox.run(&format!("campaign scenario --scenario expedition {flags}")).ok();
    let by_hand = NEWT.replace(" }", ", resistances = { fire = 50, frost = -25 } }");
    assert_eq!(printed("--enemies one.csv"), printed(&format!("--set \"{by_hand}\"")));
    assert_eq!(printed("--enemies each.csv"), printed("--enemies one.csv"));
}

#[test]
fn workbooks_give_the_stored_values_of_the_sheet_that_is_named() {
    let lists = "party = [{ name = 'Orla', hp = 140, attack = 26, defense = 14 }]
        enemies = [{ name = 'Newt', hp = 14, attack = 6.5, defense = 2 },
            { name = 'Flèche', hp = 28, attack = 0.3, defense = 3 }]";
    for file in ["game.xlsx", "game.xls", "game.ods"] {
        reads_as(&format!("--party {file} --enemies {file} --sheet enemies=monsters"), lists);
    }
    is_refused("--enemies game.xlsx --sheet Broken", &["sheet Broken", "C2", "#DIV/0!"]);
    let misspelt = Sandbox::copy_of("tables").run("campaign --enemies game.xlsx --sheet Monstrs");
    misspelt.fails(2, &["did you mean `Monsters`?"]);
}

#[test]
fn a_cut_workbook_and_one_that_unpacks_past_the_limit_are_refused() {
    let sandbox = Sandbox::copy_of("tables");
    for file in ["game.xlsx", "game.xls", "game.ods"] {
        let whole = std::fs::read(sandbox.path(file)).unwrap();
        sandbox.write(file, &whole[..whole.len() / 2]);
        sandbox.run(&format!("campaign --enemies {file}")).fails(1, &[file, "damaged"]);
    }

    // One packed megabyte, listed many times.
    let mut one = zip::ZipWriter::new(Cursor::new(Vec::new()));
    one.start_file("zeros", zip::write::SimpleFileOptions::default()).unwrap();
    one.write_all(&vec![0; 1 << 20]).unwrap();
    let (mut one, mut many) =
        (one.finish_into_readable().unwrap(), zip::ZipWriter::new(Cursor::new(Vec::new())));
    for copy in 0..129 {
        many.raw_copy_file_rename(one.by_index(0).unwrap(), copy.to_string()).unwrap();
    }
    sandbox.write("large.xlsx", many.finish().unwrap().into_inner());
    sandbox.run("campaign --enemies large.xlsx").fails(1, &["large.xlsx", "128 MiB"]);
}

#[test]
fn a_level_may_add_hp() {
    let sandbox = Sandbox::new();
    sandbox.write("levels.csv", "Level,XP,HP,Attack,Defense\n1,0,180,20,20\n2,100,195,25,20\n");
    let told = sandbox.run("campaign --levels levels.csv").ok();
    assert!(told.contains("Krogg reached level 2 (HP +15, attack +5)."), "{told}");
}

#[test]
fn columns_that_the_first_release_ignored_change_no_other_and_refuse_nothing() {
    let sandbox = Sandbox::new();
    let printed = |flags: &str, sheet: &str| {
        sandbox.write("a.csv", sheet);
        sandbox.run(&format!("campaign scenario {flags} a.csv")).ok()
    };
    let plain = printed("--levels", "level,xp,atk,def\n1,0,0,0\n2,100,2,1\n3,200,3,1\n");
    assert_eq!(
        printed("--levels", "level,xp,atk,def,Max HP\n1,0,0,0,100\n2,100,2,1,110\n3,200,3,1,120\n"),
        plain
    );
    let with_hp = printed("--levels", "level,xp,atk,def,HP\n1,0,0,0,100\n2,100,2,1,110\n3,200,3,1,120\n");
    assert_eq!(with_hp.replace("hp = 10\n", "").replace("hp = 0\n", ""), plain);

    let roster = |sheet| printed("--scenario expedition --enemies", sheet);
    assert_eq!(roster("name,hp,atk,def,Fire\nNewt,9,1,1,150\n"), roster("name,hp,atk,def\nNewt,9,1,1\n"));
}

#[test]
fn a_range_is_not_taken_for_a_subtraction_in_silence() {
    const ADVICE: &str = "a range is written as dice, such as 1d10+2";
    let sandbox = Sandbox::new();
    sandbox.write("newt.csv", "name,hp,attack,defense\nNewt,14,3\u{2013}12,0\n");
    sandbox.run("campaign --enemies newt.csv").fails(1, &["line 2", ADVICE]);
    sandbox.write("hp.toml", "enemies = [{ name = 'Newt', hp = '3-12' }]");
    sandbox.run("campaign --scenario hp.toml").fails(1, &["hp", ADVICE]);
    sandbox.write("zap.toml", "abilities = [{ name = 'Zap', target = 'foe', dice = '3-12' }]");
    sandbox.run("campaign scenario --scenario zap.toml").fails(0, &["Zap", "gives -9", ADVICE]);
}
