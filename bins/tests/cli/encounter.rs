//! `encounter`, as a player and as a designer meet it.

use crate::support::{Sandbox, run};

const AMBUSH: &str = "base = 'd20'\nfights = [{ enemies = { Wolf = 2 } }]\n";

#[test]
fn alone_it_plays_the_adventure_by_hand_and_a_policy_plays_it_unasked() {
    let asked = run("encounter --seed 3").ok();
    assert!(asked.contains("The landing (1 of 5)") && asked.contains("What will Pike do?"), "{asked}");
    let watched = run("encounter --seed 1 --policy tactics --format json").events();
    assert!(watched.iter().all(|event| event["event"] != "prompt"));
    assert_ne!(watched.last().unwrap()["outcome"], "quit");
}

#[test]
fn the_listed_tactics_win_the_adventure_about_half_the_time() {
    let win = run("encounter simulate --games 400 --format json").json()["win"].as_f64().unwrap();
    assert!((0.4..0.6).contains(&win), "{win}");
}

#[test]
fn an_unavailable_ability_is_refused_with_its_reason_and_costs_no_turn() {
    let line = "encounter --scenario d20 --set party.Adept.slots=0 --rolls 1,20,1,1";
    let played = Sandbox::new().play(line, "3\n").ok();
    assert!(played.contains("Flames cannot be used now: needs 1 slots, has 0."), "{played}");
    assert_eq!(played.matches("3. Flames (unavailable: needs 1 slots, has 0)").count(), 2);
}

#[test]
fn an_error_shows_the_line_of_the_script_with_a_mark() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "base = 'd20'\n[scripts]\nheal = '''\nlet x = 1\nb.hp += plsu\n'''\n");
    let phrases = ["mine.toml, line 5", "did you mean `plus`?", "    b.hp += plsu\n            ^^^^"];
    sandbox.run("encounter --scenario mine.toml").fails(1, &phrases);
}

#[test]
fn a_printed_scenario_plays_the_same_game() {
    let sandbox = Sandbox::new();
    for name in ["lighthouse", "d20", "jrpg", "gamebook", "rpg-maker", "rpg-maker-time"] {
        sandbox.write("copy.toml", sandbox.run(&format!("encounter scenario --scenario {name}")).ok());
        let [original, copy] = [name, "copy.toml"].map(|scenario| {
            sandbox.run(&format!("encounter --scenario {scenario} --policy tactics --seed 2"))
        });
        assert_eq!((&*copy.stderr, &copy.stdout), ("", &original.ok()), "{name}");
    }
}

#[test]
fn a_sheet_has_the_declared_names_as_columns_and_dice_in_its_cells() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", AMBUSH);
    sandbox.write("wolves.csv", "Monster,Hit Points,AC,To hit,Die,Abilities\nWolf,2d8+2,13,-1,2d4,Attack\n");
    let line = "encounter --scenario mine.toml --enemies wolves.csv";
    let printed = sandbox.run(&format!("{line} scenario")).ok();
    let wolf = &printed[printed.find("[[enemies]]").unwrap()..];
    assert!(["ac = 13", "to_hit = -1", "die = \"2d4\""].iter().all(|key| wolf.contains(key)), "{wolf}");
    assert!(sandbox.run(&format!("{line} --rolls 8,7")).ok().contains("Wolf 1 enters with 17 hp."));
}

#[test]
fn what_would_make_the_odds_mislead_gets_a_note() {
    let sandbox = Sandbox::new();
    sandbox.write("idle.toml", format!("{AMBUSH}enemies = [{{ name = 'Wolf', hp = '3-12' }}]"));
    let phrases = ["Wolf lists no `abilities`", "hp = \"3-12\" subtracts"];
    sandbox.run("encounter scenario --scenario idle.toml").fails(0, &phrases);
    run("encounter scenario --scenario d20 --set enemies=[]").fails(0, &["no fight has an enemy"]);
}

#[test]
fn a_bestiary_sweeps_as_its_few_enemies_do_and_any_of_them_can_be_called_in() {
    let sandbox = Sandbox::new();
    let rows = |count| (0..count).map(|index| format!("K{index},9,Attack\n")).collect::<String>();
    sandbox.write("mine.toml", AMBUSH);
    sandbox.write("few.csv", format!("name,hp,abilities\n{}Wolf,2d8,Attack\n", rows(1)));
    sandbox.write("many.csv", format!("name,hp,abilities\n{}Wolf,2d8,Attack\n", rows(300)));
    let keys = "enemies.Wolf.hp.count=2..8:6 fights.#1.enemies.K0=0..2:2 --policy tactics --games 100 --max-states 1";
    let [few, many] = ["few", "many"].map(|sheet| {
        sandbox.run(&format!("encounter --scenario mine.toml --enemies {sheet}.csv sweep {keys}")).ok()
    });
    assert_eq!(few, many);
}

#[test]
fn flags_choose_the_fights_the_members_and_their_level() {
    let sandbox = Sandbox::new();
    let classes = "base = 'd20'\nstats.level = 1\ntemplates = [{ name = 'Squire', hp = '5 * a.level', abilities = ['Attack'] }]";
    sandbox.write("mine.toml", format!("{classes}\nfights = [{{ enemies = {{ Hound = 1 }} }}]"));
    let line =
        "encounter --scenario mine.toml --members squire,adept --level 3 --fight '2 hounds' --fight '#1'";
    let played = sandbox.run(line).ok();
    assert!(played.contains("Squire enters with 15 hp") && played.contains("2 hounds (1 of 2)"), "{played}");
    sandbox.run(&line.replace("encounter", "encounter simulate --games 10")).ok();
    sandbox.run("encounter --scenario d20 --fight hund").fails(2, &["--fight", "did you mean `Hound`?"]);
    sandbox.run("encounter --scenario d20 --level 3").fails(2, &["--level", "declares no `level`"]);
}
