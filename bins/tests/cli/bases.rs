//! Scenario files that name other files: a base, or the sheet of a list.

use crate::support::Sandbox;

/// One rule file, one bestiary and a file for a fight, each in a folder of its own.
fn game() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game/tables/monsters.csv", "Monster,Life,STR\nNewt,14,6\nToad,20,8\n");
    sandbox.write(
        "game/rules.toml",
        "base = 'classic'\nrules.max_rounds = 77
        enemies = { file = 'tables/monsters.csv', columns = { attack = 'STR' }, fill = { defense = 1 } }",
    );
    sandbox.write("game/fights/pond.toml", "base = '../rules.toml'\nluck.on = true");
    sandbox
}

#[test]
fn named_files_are_found_from_the_file_that_names_them() {
    let sandbox = game();
    sandbox.write(
        "whole.toml",
        "base = 'classic'\nrules.max_rounds = 77\nluck.on = true\nenemies = [
            { name = 'Newt', hp = 14, attack = 6, defense = 1 }, { name = 'Toad', hp = 21, attack = 8, defense = 1 }]",
    );
    assert_eq!(
        sandbox.run("campaign scenario --scenario game/fights/pond.toml --set enemies.Toad.hp=21").ok(),
        sandbox.run("campaign scenario --scenario whole.toml").ok()
    );
}

#[test]
fn a_record_and_a_printed_scenario_need_none_of_those_files() {
    let sandbox = game();
    let played = sandbox.run("campaign --scenario game/fights/pond.toml --seed 1 --record game.jsonl").ok();
    sandbox.write("printed.toml", sandbox.run("campaign scenario --scenario game/fights/pond.toml").ok());
    std::fs::remove_dir_all(sandbox.path("game")).unwrap();
    assert_eq!(sandbox.run("campaign replay game.jsonl").ok(), played);
    assert_eq!(sandbox.run("campaign --scenario printed.toml --seed 1").ok(), played);
}

#[test]
fn a_circle_of_bases_and_a_missing_file_are_named() {
    let sandbox = game();
    sandbox.write("a.toml", "base = 'b.toml'");
    sandbox.write("b.toml", "\nbase = 'a.toml'");
    sandbox.run("arena --scenario a.toml").fails(1, &["b.toml, line 2", "a.toml -> b.toml -> a.toml"]);
    sandbox.write("game/self.toml", "base = '../game/self.toml'");
    sandbox.run("traveller solve --scenario game/self.toml").fails(1, &["circle"]);
    sandbox.write("game/lost.toml", "enemies = 'monsters.csv'");
    sandbox.run("campaign --scenario game/lost.toml").fails(1, &["lost.toml, line 1", "monsters.csv"]);
}

#[test]
fn a_base_that_two_folders_reach_counts_once() {
    let sandbox = game();
    sandbox.write("game/long.toml", "base = 'rules.toml'\nrules.max_rounds = 99\n[enemies.Toad]\nhp = 21");
    sandbox.write("both.toml", "base = ['game/long.toml', 'game/fights/pond.toml']");
    assert_eq!(
        sandbox.run("campaign scenario --scenario both.toml").ok(),
        sandbox.run("campaign scenario --scenario game/long.toml --luck").ok()
    );
}

#[test]
fn a_printed_difference_holds_the_changes_and_gives_the_same_scenario() {
    let sandbox = game();
    let line = "campaign scenario --scenario game/rules.toml --set enemies.Toad.hp=21 --luck";
    let printed = sandbox.run(&format!("{line} --diff")).ok();
    assert_eq!(
        printed,
        "format = 1\nbase = \"game/rules.toml\"\n\n[luck]\non = true\n\n[enemies.Toad]\nhp = 21\n"
    );
    sandbox.write("harder.toml", printed);
    assert_eq!(sandbox.run("campaign scenario --scenario harder.toml").ok(), sandbox.run(line).ok());
    sandbox.run(&format!("{line} --diff --format json")).fails(2, &["--diff prints TOML"]);
}

#[test]
fn a_scenario_that_cannot_be_a_base_is_printed_whole() {
    let sandbox = Sandbox::new();
    sandbox.write("broken.toml", "road = 0");
    let line = "traveller scenario --scenario broken.toml --set road=5";
    assert_eq!(sandbox.run(&format!("{line} --diff")).ok(), sandbox.run(line).ok());
}

#[test]
fn an_encounter_may_be_written_as_tables_and_a_point_makes_a_value_a_fraction() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "rat.toml",
        "values.rate = 1.0\nrules.max_rounds = 1.0
        abilities.Poke = { target = 'foe', do = 'b.hp -= d100 * rate' }
        party.Hero = { hp = 50, abilities = [] }
        enemies.Rat = { hp = 1, rate = 1.0, abilities = ['Poke'] }",
    );
    let scenario = sandbox.run("encounter scenario --scenario rat.toml --format json").json();
    assert_eq!(scenario["enemies"][0]["name"], "Rat");
    assert!(scenario["enemies"][0]["rate"].is_f64() && scenario["rules"]["max_rounds"].is_u64());
}
