//! What loading refuses, and the place that it names.

use crate::support::{game, log, try_game};

const ADA: &str = "party = [{ name = 'Ada', hp = 5 }]";

/// Asserts the key, the text under the mark and a part of the problem.
#[track_caller]
fn assert_refused(text: &str, key: &str, mark: &str, phrase: &str) {
    let party = if text.contains("party") { "" } else { ADA };
    let error = try_game(&format!("{party}\n{text}")).unwrap_err();
    let marked = error.marked().map_or("", |(text, span)| &text[span]);
    assert_eq!((&*error.key().to_string(), marked), (key, mark), "{error}");
    assert!(error.to_string().contains(phrase), "{error}");
}

fn act(keys: &str) -> String {
    format!("abilities = [{{ name = 'Act', target = 'foe', {keys} }}]")
}

#[test]
fn a_wrong_name_in_a_script_is_marked_with_the_nearest() {
    let names =
        "stats.armor = 0\nvalues.blow = 1\nstatuses = [{ name = 'Poison' }]\nscripts.strike = 'b.hp -= blw'";
    for (script, mark, phrase) in [
        ("b.hp -= b.armour", "armour", "did you mean `armor`?"),
        ("b.hp -= armor", "armor", "`a.armor` or `b.armor`"),
        ("blow = 2", "blow", "cannot change"),
        ("give(b, \"poison\")", "poison", "did you mean `Poison`?"),
        ("strik", "strik", "did you mean `strike`?"),
        ("if 1 { let x = 1 }; b.hp -= x", "x", "no variable"),
        ("b.hp -= amount", "amount", "only in `before_damage`, `on_hurt`"),
    ] {
        assert_refused(
            &format!("{names}\n{}", act(&format!("do = '{script}'"))),
            "abilities.#1.do",
            mark,
            phrase,
        );
    }
    assert_refused(
        &format!("{names}\n{}", act("do = 'strike'")),
        "scripts.strike",
        "blw",
        "did you mean `blow`?",
    );
}

#[test]
fn a_wrong_name_in_a_key_gets_the_nearest() {
    assert_refused("stats.dex = 0\nparty = [{ name = 'A', hp = 1, dx = 2 }]", "party.#1.dx", "", "`dex`?");
    assert_refused(
        "party = [{ name = 'A', hp = 1, abilites = [] }]",
        "party.#1.abilites",
        "",
        "`abilities`?",
    );
    assert_refused("party = [{ name = 'A' }]", "party.#1.hp", "", "must be given");
    assert_refused(&act("cost = { hpp = 1 }"), "abilities.#1.cost.hpp", "", "`hp`?");
    let fights = "enemies = [{ name = 'Rat', hp = 1 }]\nfights = [{ enemies = { Rats = 2 } }]";
    assert_refused(fights, "fights.#1.enemies.Rats", "", "`Rat`?");
}

#[test]
fn a_name_is_declared_once_and_is_no_word_of_the_language() {
    for (name, phrase) in
        [("d6", "dice"), ("min", "word"), ("cost", "key"), ("max_hp", "already"), ("2x", "digit")]
    {
        assert_refused(&format!("stats.{name} = 0"), &format!("stats.{name}"), "", phrase);
    }
}

#[test]
fn circles_are_refused() {
    assert_refused("scripts = { x = 'y', y = 'if 0 { x }' }", "scripts.y", "x", "reaches itself");
    assert_refused("values = { x = 'y + 1', y = 'b.x' }", "values.y", "b.x", "depends on itself");
    assert_refused("stats = { x = 'a.y', y = 'a.x' }", "stats.x", "", "circle");
}

#[test]
fn dice_targets_and_again_are_refused_where_there_are_none() {
    assert_refused(
        &format!("values.luck = 'd6'\n{}", act("when = '1 + luck'")),
        "abilities.#1.when",
        "luck",
        "dice",
    );
    assert_refused(&act("do = 'b.hp -= sum(foes, d6)'"), "abilities.#1.do", "d6", "dice");
    assert_refused("rules.order = 'b.hp'", "rules.order", "b", "no target");
    assert_refused("fights = [{ before = 'again' }]", "fights.#1.before", "again", "only in an ability");
}

#[test]
fn what_would_expand_past_a_million_steps_is_refused_before_it_does() {
    let loops =
        |outer| act(&format!("do = 'repeat {outer} {{ repeat 100 {{ repeat 100 {{ b.hp -= 1 }} }} }}'"));
    game(&format!("{ADA}\n{}", loops("40")));
    assert_refused(&loops("a.hp"), "abilities.#1.do", "", "million steps");

    let doubling = |table, joint| -> String {
        (0..60).map(|level| format!("{table}.x{level} = 'x{0} {joint} x{0}'\n", level + 1)).collect()
    };
    let scripts = format!("{}scripts.x60 = 'b.hp -= 1'\n{}", doubling("scripts", ";"), act("do = 'x0'"));
    assert_refused(&scripts, "abilities.#1.do", "", "million steps");
    let error = try_game(&format!("{ADA}\n{}values.x60 = 1", doubling("values", "+"))).unwrap_err();
    assert!(error.to_string().contains("million steps"), "{error}");
}

#[test]
fn the_deepest_values_that_load_can_be_played() {
    let chain = |length: usize| -> String {
        let link = |at| format!("values.x{at} = '{}x{}{}'\n", "abs(".repeat(49), at + 1, ")".repeat(49));
        let rest = format!("values.x{length} = 'd6'\n{ADA}\nfights = [{{ before = 'a.hp -= x0' }}]");
        (0..length).map(link).chain([rest]).collect()
    };
    assert_eq!(crate::support::log(&chain(10), &[2]), ["Ada takes 2 damage (3 hp left)."]);
    assert!(try_game(&chain(11)).unwrap_err().to_string().contains("512 deep"));
}

#[test]
fn lists_past_their_limits_are_refused() {
    let list = |key, count| {
        let entries: String = (0..count).map(|index| format!("{{ name = 'N{index}', hp = 1 }},")).collect();
        format!("{key} = [{entries}]")
    };
    game(&format!("{}\n{}", list("party", 100), list("enemies", 100)));
    assert_refused(&list("party", 101), "party", "", "limit is 100");
    assert_refused(&list("enemies", 101), "enemies", "", "say who fights");
    let crowd = format!("{}\nfights = [{{ enemies = {{ N0 = 100, N1 = 1 }} }}]", list("enemies", 2));
    assert_refused(&crowd, "fights.#1.enemies", "", "at most 100");
    let names: String = (0..=200).map(|index| format!("stats.x{index} = 0\n")).collect();
    assert_refused(&names, "stats.x200", "", "at most 200");
}

#[test]
fn misused_statements_and_functions_are_marked_and_answered() {
    let names = "stats.dex = 0\nvalues.die = 1\ntables.might = [1]\ntags.all = ['fire']\nstatuses = [{ name = 'Poison' }]
        scripts = { 'hurt(n)' = 'damage(b, n); return 1', rally = 'heal(a, 1)' }";
    for (script, mark, phrase) in [
        ("b.hp -= b.mhp", "mhp", "did you mean `max_hp`?"),
        ("b.hp -= dei", "dei", "did you mean `die`?"),
        ("b.hp -= ++a.dex", "++", "+= 1"),
        ("b.hp -= flor(2)", "flor", "did you mean `floor`?"),
        ("b.hp -= min(2)", "min", "two or more"),
        ("b.hp -= target.hp", "target", "is no fighter"),
        ("if Math.random() < 0.3 { }", "Math.random", "chance(0.3)"),
        ("giv(b, \"Poison\")", "giv", "did you mean `give`?"),
        ("give(b, \"Poison\", turn = 2)", "turn", "only `stacks`, and `turns`"),
        ("damage(b)", "damage", "a fighter, an amount"),
        ("damage(b, 1, \"fier\")", "fier", "did you mean `fire`?"),
        ("damage(1, b)", "1", "must be a fighter"),
        ("b.hp -= might[1][2]", "might", "read as `might[1]`"),
        ("b.hp -= might(1)", "might", "is a table"),
        ("b.hp -= 1 + hurt(2)", "hurt", "changes the fight"),
        ("hurt(1, 2)", "hurt", "called as `hurt(n)`"),
        ("b.hp -= rally()", "rally", "gives no result"),
        ("for x in friends { }", "friends", "one of allies, foes"),
        ("cancel", "cancel", "only at `on_use`"),
        ("redirect(a)", "redirect", "only at `on_targeted`"),
        ("trigger(\"on_hit\", b)", "on_hit", "`triggers` has no"),
        ("b.hp -= source.dex", "source", "only in a status"),
        ("transform(a, \"Adda\")", "Adda", "did you mean `Ada`?"),
        ("round = 1", "round", "only the run"),
    ] {
        assert_refused(
            &format!("{names}\n{}", act(&format!("do = '{script}'"))),
            "abilities.#1.do",
            mark,
            phrase,
        );
    }
}

#[test]
fn keys_that_would_do_nothing_or_lead_in_a_circle_are_refused() {
    for (text, key, phrase) in [
        (act("priority = 1"), "abilities.#1.priority", "rules.turns = \"plan\""),
        (act("delay = 1"), "abilities.#1.delay", "rules.turns = \"gauge\""),
        (act("slot = 'action'"), "abilities.#1.slot", "needs [slots]"),
        (act("trigger = 'on_hert'"), "abilities.#1.trigger", "did you mean `on_hurt`?"),
        (act("watches = 'foes'"), "abilities.#1.watches", "needs a `trigger`"),
        (act("repeats = true"), "abilities.#1.repeats", "needs `targets`"),
        ("rules.turns = 'gauge'".into(), "rules.turns", "needs rules.speed"),
        ("rules.end_turn = ''".into(), "rules.end_turn", "did you mean `each_turn`?"),
        ("statuses = [{ name = 'S', turns = 1, rounds = 1 }]".into(), "statuses.#1.rounds", "not both"),
        (
            "stats.x = 0\nstatuses = [{ name = 'S', modifiers = { x = '+d4' } }]".into(),
            "statuses.#1.modifiers.x",
            "rolls dice",
        ),
        ("tables.grid = [[1, 2], [3]]".into(), "tables.grid.#2", "a list of 2"),
        ("hidden = ['hpp']".into(), "hidden.#1", "did you mean `hp`?"),
        (
            "templates = [{ name = 'A', from = 'B' }, { name = 'B', from = 'A' }]".into(),
            "templates.#2.from",
            "circle",
        ),
        (
            "party = [{ name = 'Ada', hp = 1, tactics = [{ use = 'pass' }] }]".into(),
            "party.#1.tactics.#1.use",
            "may_pass",
        ),
        ("fights = [{ weight = 2 }]".into(), "fights.#1.weight", "`one_of`"),
    ] {
        assert_refused(&text, key, "", phrase);
    }
}

#[test]
fn loops_in_loops_are_refused_before_they_can_hang() {
    let script = "for x in everyone { for y in everyone { repeat 100 { damage(x, 1) } } }";
    assert_refused(&act(&format!("do = '{script}'")), "abilities.#1.do", "", "over a million steps");
}

#[test]
fn a_scenario_may_declare_any_of_the_newer_words() {
    let text = "stats = { damage = 1, from = 2 }\nvalues = { priority = 4, source = 5, fight = 6 }\nscripts = { heal = 'a.hp += 1', cancel = 'heal' }
        abilities = [{ name = 'Act', target = 'foe', priority = 8, do = 'cancel; b.hp -= a.damage + a.from + priority + source + fight' }]
        party = [{ name = 'Ada', hp = 5, from = 3, abilities = ['Act'] }]\nenemies = [{ name = 'Imp', hp = 23 }]";
    assert_eq!(log(text, &[])[1], "Imp takes 23 damage (0 hp left).");
}

#[test]
fn an_argument_about_the_target_is_not_taken_for_each_of_a_group() {
    let script = "scripts.'weaker(x)' = 'sum(allies, b.hp < x)'\nscripts.'others(x)' = 'sum(allies, b != x)'";
    for call in ["weaker(b.hp)", "weaker(1 + has(b, \"Mark\"))", "others(b)"] {
        let text = format!(
            "statuses = [{{ name = 'Mark' }}]\n{script}\n{}",
            act(&format!("do = 'damage(b, {call})'"))
        );
        assert_refused(&text, "abilities.#1.do", "b", "`b` is each in turn");
    }
}

#[test]
fn give_takes_no_unit_of_time_but_that_of_its_status() {
    let text = format!("statuses = [{{ name = 'Mark' }}]\n{}", act("do = 'give(b, \"Mark\", rounds = 1)'"));
    assert_refused(&text, "abilities.#1.do", "rounds", "counts rounds if the status has `rounds`");
}
