//! A scenario from someone else reads and shows nothing from outside its own folders.

use crate::support::{Run, Sandbox};

const SECRET: &str = "Hunter2";
const FLAG: &str = "--allow-folder";

/// A game in `home/game`, and private files around it.
fn home() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("home/private/payroll.csv", format!("name,hp,attack,defense\n{SECRET},5200,1,1\n"));
    sandbox.write("home/private/secret.env", format!("TOKEN={SECRET}\n"));
    sandbox.write("home/game/tables/foes.csv", "name,hp,attack,defense\nNewt,14,6,2\n");
    sandbox
}

fn print(sandbox: &Sandbox, toml: &str, flags: &str) -> Run {
    sandbox.write("home/game/fight.toml", toml);
    sandbox.run(&format!("campaign scenario --scenario home/game/fight.toml {flags}"))
}

#[track_caller]
fn is_refused(run: &Run, phrases: &[&str]) {
    run.fails(1, phrases);
    assert!(!run.stdout.contains(SECRET) && !run.stderr.contains(SECRET), "{run:?}");
}

#[test]
fn a_sheet_outside_the_folder_is_refused_with_the_flag_that_allows_it() {
    let sandbox = home();
    sandbox.write("home/game-2/payroll.csv", sandbox.read("home/private/payroll.csv"));
    let absolute = sandbox.path("home/private/payroll.csv").display().to_string();
    for path in
        ["../private/payroll.csv", "tables/../../private/payroll.csv", "../game-2/payroll.csv", &absolute]
    {
        for toml in
            [format!("enemies = '{path}'"), format!("party = {{ file = '{path}', fill = {{ magic = 0 }} }}")]
        {
            let refused = print(&sandbox, &toml, "");
            is_refused(&refused, &["fight.toml, line 1", "payroll.csv is outside", FLAG]);
            let flag = &refused.stderr[refused.stderr.find(FLAG).unwrap()..];
            assert!(print(&sandbox, &toml, flag).ok().contains(SECRET), "{flag}");
        }
    }
    is_refused(&print(&sandbox, "enemies = '../private/payroll.csv'", "--allow-folder home/game-2"), &[FLAG]);
    print(&sandbox, "", "--allow-folder nowhere").fails(2, &["nowhere: there is no such folder"]);
}

#[test]
fn every_command_and_every_base_is_held_to_that() {
    let sandbox = home();
    sandbox.write("home/game/rules/deep.toml", "enemies = '../../private/payroll.csv'");
    sandbox.write("home/game/rules/middle.toml", "base = 'deep.toml'");
    sandbox.write("home/game/fight.toml", "base = 'rules/middle.toml'");
    sandbox.write("home/private/mine.toml", "luck.on = true");
    for line in [
        "--scenario home/game/fight.toml --record game.jsonl",
        "report --scenario home/game/fight.toml --format html",
        "compare home/private/mine.toml home/game/fight.toml",
        "scenario --set base=home/game/fight.toml",
        "scenario --scenario home/game/fight.toml --enemies home/game/tables/foes.csv --add-to enemies",
    ] {
        is_refused(&sandbox.run(&format!("campaign {line}")), &["deep.toml, line 1", FLAG]);
    }
    assert!(!sandbox.path("game.jsonl").exists());
    let checked = sandbox.run("campaign check home/game/fight.toml --win 0%..100% --format html");
    is_refused(&checked, &[]);
    assert!(checked.stdout.contains(FLAG), "{checked:?}");
}

#[test]
fn the_folders_of_bases_and_paths_on_the_command_line_are_open() {
    let sandbox = home();
    sandbox.write("home/game/rules.toml", "rules.max_rounds = 77");
    sandbox.write("home/game/fights/pond.toml", "base = '../rules.toml'\nenemies = '../tables/foes.csv'");
    assert!(sandbox.run("campaign scenario --scenario home/game/fights/pond.toml").ok().contains("Newt"));
    for flags in ["--enemies home/private/payroll.csv", "--set enemies=home/private/payroll.csv"] {
        assert!(print(&sandbox, "luck.on = true", flags).ok().contains(SECRET), "{flags}");
    }
    sandbox.write("home/private/rules.txt", "rules.max_rounds = 78");
    assert!(print(&sandbox, "", "--set base=home/private/rules.txt").ok().contains("max_rounds = 78"));
}

#[test]
fn a_base_is_a_toml_file_and_is_not_quoted_unless_it_is_a_scenario() {
    let sandbox = home();
    is_refused(
        &print(&sandbox, "base = '../private/secret.env'", ""),
        &["secret.env", "must be a .toml file"],
    );
    let toml = "base = '../private/other.toml'\nenemies = '../private/payroll.csv'";
    for text in [
        format!("\nTOKEN={SECRET}"),
        format!("\n{SECRET} = 1"),
        format!("\n[registry]\ntoken = '{SECRET}'"),
        format!("\nformat = '{SECRET}'"),
    ] {
        sandbox.write("home/private/other.toml", text);
        is_refused(&print(&sandbox, toml, ""), &["other.toml, line 2", FLAG]);
    }
    assert!(print(&sandbox, toml, "--allow-folder home/private").stderr.contains(SECRET));

    sandbox.write("home/private/other.toml", "# An empty file opens no folder.");
    is_refused(&print(&sandbox, toml, ""), &["payroll.csv is outside"]);
    sandbox.write("home/private/other.toml", "rules.max_round = 5");
    print(&sandbox, "base = '../private/other.toml'", "").fails(1, &["did you mean `max_rounds`?"]);
}

#[cfg(unix)]
#[test]
fn links_are_followed() {
    let sandbox = home();
    for (target, link) in [
        ("../private/payroll.csv", "home/game/foes.csv"),
        ("../private", "home/game/data"),
        ("../private/secret.env", "home/game/rules.toml"),
        ("../private/other.toml", "home/game/more.toml"),
        ("tables/foes.csv", "home/game/own.csv"),
        ("home/game", "shortcut"),
    ] {
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
    }
    sandbox.write("home/private/other.toml", format!("{SECRET} = 1"));
    is_refused(&print(&sandbox, "enemies = 'foes.csv'", ""), &["payroll.csv is outside"]);
    is_refused(&print(&sandbox, "enemies = 'data/payroll.csv'", ""), &["payroll.csv is outside"]);
    is_refused(&print(&sandbox, "base = 'rules.toml'", ""), &["must be a .toml file"]);
    is_refused(&print(&sandbox, "base = 'more.toml'", ""), &["more.toml, line 1", FLAG]);
    assert!(print(&sandbox, "enemies = 'own.csv'", "").ok().contains("Newt"));
    assert!(sandbox.run("campaign scenario --scenario shortcut/fight.toml").ok().contains("Newt"));
}
