//! Figures that depend on something that a scenario says it leaves out.

use crate::support::Sandbox;
use serde_json::json;

const GAME: &str = r#"
    statuses = [{ name = "Cursed", left_out = ["it spreads"] }]
    abilities = [
        { name = "Swing", target = "foe", do = "if d6 >= 4 { b.hp -= 1 }" },
        { name = "Hex", target = "foe", do = "give(b, 'Cursed'); b.hp -= d2 - 1", left_out = ["it jumps"] },
    ]
    templates = [{ name = "Spirit", left_out = ["it flies"] }]
    party = [{ name = "Ada", hp = 1, abilities = ["Swing"] }]
    enemies = [{ name = "Rat", hp = 1, abilities = ["Swing"] }, { name = "Ghost", from = "Spirit", hp = 1, abilities = ["Hex"] }]
    fights = [{ name = "Cellar", enemies = ["Rat"] }, { name = "Crypt", enemies = ["Ghost"], left_out = ["fog"] }]
"#;

fn game() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game.toml", GAME);
    sandbox
}

#[test]
fn only_what_can_come_into_play_is_named() {
    let run = |fight| {
        game().run(&format!("encounter solve --scenario game.toml --fight {fight} --format json")).json()
    };
    assert_eq!(run("Cellar").get("left_out"), None);
    let named = [("Crypt", "fog"), ("Spirit", "it flies"), ("Hex", "it jumps"), ("Cursed", "it spreads")];
    let named = named.map(|(of, what)| json!({ "of": of, "what": what, "accepted": false }));
    assert_eq!(run("Crypt")["left_out"], json!(named));
}

#[test]
fn every_command_marks_its_figures() {
    let sandbox = game();
    let commands =
        ["solve", "simulate --games 10", "simulate --games 10 --format html", "sweep party.Ada.hp=1..2"];
    for command in commands.into_iter().chain(["tune --target 50% party.Ada.hp", "report"]) {
        let text = sandbox.run(&format!("encounter {command} --scenario game.toml")).ok();
        assert!(text.contains("* Every figure here") && text.contains("Hex: it jumps"), "{text}");
    }
}

#[test]
fn a_check_passes_only_when_all_is_accepted() {
    let sandbox = game();
    let check = |accepted: &str| {
        sandbox.write("mine.toml", format!("base = 'game.toml'\naccept_left_out = {accepted}"));
        sandbox.run("encounter check --win 0%..100% mine.toml")
    };
    check("false").fails(1, &["did not pass"]);
    check("['fog', 'it flies', 'it jumps']").fails(1, &["did not pass"]);
    assert!(
        check("['fog', 'it flies', 'it jumps', 'Cursed: it spreads']").ok().contains("Crypt: fog (accepted)")
    );
    assert!(check("true").ok().contains("mine.toml *"));
}
