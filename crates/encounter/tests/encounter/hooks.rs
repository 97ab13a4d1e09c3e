//! Hooks, `damage` and `heal`, statuses with sources, traits and the dying.

use crate::support::{Table, log, log_of};

/// Ada uses `script` on the imp, who does nothing, for one round.
fn duel(script: &str, more: &str, ada: &str, imp: &str) -> String {
    let rules = if more.contains("rules") { "" } else { "rules.max_rounds = 1" };
    format!(
        "{rules}\n{more}
        abilities = [{{ name = 'Act', target = 'foe', do = '{script}' }}]
        party = [{{ name = 'Ada', hp = 10, abilities = ['Act'], {ada} }}]
        enemies = [{{ name = 'Imp', hp = 10, abilities = [], {imp} }}]"
    )
}

#[test]
fn every_hook_fires_in_its_place_for_the_rules_the_fight_and_then_the_statuses() {
    let hooks = "start_fight start_round start_turn on_use on_targeted before_damage on_hurt on_fall each_turn end_round end_fight";
    let all = |who: &str| {
        hooks
            .split(' ')
            .map(|hook| format!("{hook} = 'say \"{hook} {who} {{a}} {{b}}\"', "))
            .collect::<String>()
    };
    let text = duel("if round == 2 { damage(b, 10) }", &format!("rules = {{ {} }}", all("rules")), "", "");
    let told: Vec<_> = log_of(&text, &[], &["rules"]).iter().map(|line| line.replace(" rules", "")).collect();
    let turn = ["start_round Ada Ada", "start_turn Ada Ada", "on_use Ada Imp", "on_targeted Imp Ada"];
    let rest = ["each_turn Ada Ada", "start_turn Imp Imp", "each_turn Imp Imp", "end_round Ada Ada"];
    let blow = ["before_damage Imp Ada", "on_hurt Imp Ada", "on_fall Imp Ada", "end_fight Ada Ada"];
    assert_eq!(told, [&["start_fight Ada Ada"][..], &turn, &rest, &turn, &blow].concat());

    let carriers = format!(
        "rules = {{ {} }}\nfights = [{{ {} enemies = ['Imp'] }}]\nstatuses = [{{ {} name = 'Ears' }}]",
        all("rules"),
        all("fight"),
        all("status")
    );
    let text = duel("damage(b, 10)", &carriers, "", "traits = ['Ears']");
    assert_eq!(
        log_of(&text, &[], &["on_hurt"]),
        ["rules", "fight", "status"].map(|who| format!("on_hurt {who} Imp Ada"))
    );
    assert_eq!(
        log_of(&text, &[], &["start_round"]),
        ["start_round rules Ada Ada", "start_round fight Ada Ada", "start_round status Imp Imp"]
    );
}

/// 7 x 1.5 x 0.5 is 5.25, so 5. Then 1 is taken off and the rest doubled.
#[test]
fn damage_goes_through_rates_and_then_through_each_listener_in_turn() {
    let more = "tags.all = ['fire', 'plant']\nrates.fire.plant = 1.5
        statuses = [{ name = 'Bark', rates = { fire = 0.5 }, before_damage = 'amount -= 1' }, { name = 'Dry', before_damage = 'amount *= 2' }]";
    let imp = "tags = ['plant'], traits = ['Bark', 'Dry']";
    assert_eq!(
        log(&duel("damage(b, 7.9, \"fire\")", more, "", imp), &[])[1..],
        ["Imp resists it (75%).", "Imp takes 8 damage (2 hp left)."]
    );
    assert_eq!(log(&duel("b.hp -= 7", more, "", imp), &[])[1..], ["Imp takes 7 damage (3 hp left)."]);
}

#[test]
fn a_hook_can_cancel_an_ability_a_target_or_damage() {
    let told = |hook| {
        log(&duel("damage(b, 3)", &format!("rules = {{ max_rounds = 1, {hook} = 'cancel' }}"), "", ""), &[])
            .split_off(1)
    };
    assert_eq!(told("on_use"), ["Ada's Act comes to nothing."]);
    assert_eq!(told("on_targeted"), ["Imp is spared."]);
    assert_eq!(told("before_damage"), [""; 0]);
}

#[test]
fn a_mirror_redirects_an_ability_to_its_user() {
    let text = duel(
        "damage(b, 3)",
        "statuses = [{ name = 'Mirror', on_targeted = 'redirect(b)' }]",
        "",
        "traits = ['Mirror']",
    );
    assert_eq!(log(&text, &[])[1..], ["Ada takes it in place of Imp.", "Ada takes 3 damage (7 hp left)."]);
}

#[test]
fn a_trigger_of_the_scenario_passes_its_amount_back() {
    let more = "triggers = ['on_hit']\nstatuses = [{ name = 'Ward', on_hit = 'amount -= 2' }]";
    let text =
        duel("let blow = 5; trigger(\"on_hit\", b, blow); damage(b, blow)", more, "", "traits = ['Ward']");
    assert_eq!(log(&text, &[])[1], "Imp takes 3 damage (7 hp left).");
}

#[test]
fn thorns_against_thorns_come_to_an_end() {
    let text = duel(
        "damage(b, 1)",
        "statuses = [{ name = 'Thorns', on_hurt = 'damage(b, 2)' }]",
        "traits = ['Thorns']",
        "traits = ['Thorns']",
    );
    let told = [
        "Imp takes 1 damage (9 hp left).",
        "Ada takes 2 damage from Thorns (8 hp left).",
        "Imp takes 2 damage from Thorns (7 hp left).",
    ];
    assert_eq!(log(&text, &[])[1..], told);
}

#[test]
fn hooks_that_fire_hooks_in_loops_stop_at_a_limit_that_is_told_once() {
    // It counts against the limit, but takes no time.
    const COSTLY: &str = "if 0 { repeat 100 { repeat 100 { a.hp += 1 } } }";
    let names: Vec<_> = (0..20).map(|index| format!("'S{index}'")).collect();
    let statuses: String = names
        .iter()
        .map(|name| {
            format!("{{ name = {name}, on_hit = '{COSTLY}; repeat 9 {{ trigger(\"on_hit\", a) }}' }},")
        })
        .collect();
    let more = format!("triggers = ['on_hit']\nstatuses = [{statuses}]");
    let text = duel("trigger(\"on_hit\", b)", &more, "", &format!("traits = [{}]", names.join(", ")));
    assert_eq!(log(&text, &[])[1..], ["Too many effects set each other off, and the rest are left out."]);
}

#[test]
fn heal_never_raises_the_dead_and_revive_does() {
    let told = |script: &str| log(&duel(&format!("damage(b, 12); {script}"), "", "", ""), &[]).split_off(3);
    assert_eq!(told("heal(b, 5)"), ["The fight is won."]);
    assert_eq!(told("revive(b, 5)"), ["Imp gains 5 hp (now 5).", "Imp stands again."]);
}

#[test]
fn a_status_reads_its_source_and_ends_with_it() {
    let text = r#"
        rules.max_rounds = 3
        stats.wit = 0
        statuses = [{ name = "Curse", ends_with_source = true, each_turn = 'damage(a, source.wit); say "{source} laughs."' }]
        abilities = [{ name = "Hit", target = "foe", do = "damage(b, 1)" }, { name = "Hex", target = "foe", uses = 1, do = 'give(b, "Curse")' }]
        party = [{ name = "Ada", hp = 10, abilities = ["Hit"] }]
        enemies = [{ name = "Witch", hp = 3, wit = 4, abilities = ["Hex"] }, { name = "Imp", hp = 9, abilities = [] }]"#;
    let told = [
        "Ada gets Curse.",
        "Ada takes 4 damage from Curse (6 hp left).",
        "Witch laughs.",
        "Curse ends for Ada.",
    ];
    assert_eq!(log_of(text, &[], &["Curse", "laughs"]), told);
}

#[test]
fn what_a_status_sustains_ends_with_it() {
    let more = "statuses = [{ name = 'Focus' }, { name = 'Held', sustained_by = 'Focus' }]";
    let text = duel(
        "give(a, \"Focus\"); give(b, \"Held\"); give(b, \"Focus\"); cure(b, \"Focus\"); cure(a, \"Focus\")",
        more,
        "",
        "",
    );
    assert_eq!(
        log_of(&text, &[], &["ends"]),
        ["Focus ends for Imp.", "Focus ends for Ada.", "Held ends for Imp."]
    );
}

#[test]
fn a_duration_may_be_rolled_given_or_counted_in_rounds() {
    let ticks = |keys: &str, give: &str, rolls: &[u32]| {
        let more = format!(
            "rules.max_rounds = 9\nstatuses = [{{ name = 'Itch', {keys}, start_turn = 'say \"tick\"' }}]"
        );
        log_of(&duel(&format!("if round == 1 {{ {give} }}"), &more, "", ""), rolls, &["tick"]).len()
    };
    assert_eq!(ticks("turns = 'd4'", "give(b, \"Itch\")", &[3]), 3);
    assert_eq!(ticks("turns = 'd4'", "give(b, \"Itch\", turns = 5)", &[]), 5);
    // Ada's own turn in the first round is under way: it is no turn of the status, but it is in its first round.
    assert_eq!(ticks("turns = 2", "give(a, \"Itch\")", &[]), 2);
    assert_eq!(ticks("rounds = 2", "give(a, \"Itch\")", &[]), 1);
}

#[test]
fn modifiers_reach_values_and_maxima_and_stack_with_a_sign() {
    let more = "stats.atk = 8\nvalues.aim = 1
        statuses = [
          { name = 'Bless', modifiers = { aim = '+d4' } },
          { name = 'Sick', modifiers = { max_hp = '-30%' } },
          { name = 'Might', stacking = 'stack', min_stacks = -2, max_stacks = 2, modifiers = { atk = '+25%' } },
        ]";
    let dealt = |script: &str, rolls: &[u32]| log(&duel(script, more, "", ""), rolls).pop().unwrap();
    assert_eq!(dealt("give(a, \"Bless\"); damage(b, aim + aim)", &[2, 4]), "Imp takes 8 damage (2 hp left).");
    assert_eq!(dealt("give(b, \"Sick\"); heal(b, 9); damage(b, 1)", &[]), "Imp takes 1 damage (6 hp left).");
    assert_eq!(
        dealt("give(a, \"Might\"); give(a, \"Might\", stacks = -9); damage(b, a.atk)", &[]),
        "Imp takes 4 damage (6 hp left)."
    );
    assert_eq!(dealt("give(a, \"Might\"); give(a, \"Might\", stacks = -1)", &[]), "Might ends for Ada.");
}

#[test]
fn a_trait_cannot_be_cured_and_a_rate_of_0_makes_immune() {
    let more = "statuses = [{ name = 'Sleep' }, { name = 'Alert', rates = { Sleep = 0 } }]";
    let text = duel("cure(b, \"Alert\"); give(b, \"Sleep\")", more, "", "traits = ['Alert']");
    assert_eq!(log(&text, &[])[1..], ["Imp is immune to Sleep."]);
}

const DYING: &str = r#"
rules.max_rounds = 3
statuses = [
  { name = "Heroic", on_fall = 'if amount < 5 { give(a, "Dying") }' },
  { name = "Dying", dying = true, turns = 2, start_turn = 'say "{a} bleeds."' },
]
abilities = [
  { name = "Crush", target = "foe", uses = 1, do = "damage(b, 4 + d6)" },
  { name = "Poke", target = "ally" },
  { name = "Mend", target = "ally", reaches_dying = true, do = "heal(b, 2)" },
]
party = [{ name = "Ada", hp = 5, traits = ["Heroic"], abilities = [] }, { name = "Bo", hp = 9, abilities = ["Poke", "Mend"] }]
enemies = [{ name = "Ogre", hp = 9, abilities = ["Crush"], tactics = [{ use = "Crush", pick = "-b.hp" }] }]
"#;

#[test]
fn the_dying_have_turns_until_they_die() {
    let words = ["Ada falls", "Dying", "bleeds", "dies"];
    assert_eq!(
        log_of(DYING, &[5], &words),
        ["Ada falls.", "Ada gets Dying for 2 turns.", "Ada bleeds.", "Ada bleeds.", "Ada dies."]
    );
    assert_eq!(log_of(DYING, &[6], &words), ["Ada falls."]);
}

#[test]
fn only_some_abilities_reach_the_dying_and_healing_raises_them() {
    let mut table = Table::new(DYING, &[1]);
    table.choose("Bo: Poke on Ada");
    assert_eq!(table.labels(), ["Bo: Poke on Bo", "Bo: Mend on Ada", "Bo: Mend on Bo"]);
    assert_eq!(
        table.choose("Bo: Mend on Ada")[1..4],
        ["Ada gains 2 hp (now 2).", "Ada stands again.", "Dying ends for Ada."]
    );
}

#[test]
fn help_tells_hooks_in_words_and_nothing_that_is_hidden() {
    let more = "hidden = ['dread']\nstats.dread = 0\ntags.all = ['fire']
        statuses = [{ name = 'Burn', turns = 'd4', modifiers = { max_hp = '-10%' }, rates = { fire = 2 }, each_turn = '''
          a.dread += 1
          if a.hp > a.max_hp / 2 && !has(a, \"Wet\") { damage(a, 2d4, \"fire\") } else { cure(a, \"Burn\") }''' }, { name = 'Wet' }]";
    let table = Table::new(&duel("give(b, \"Burn\"); b.dread += 1", more, "", ""), &[]);
    let article = "Lasts 1d4 turns; max hp -10%; fire x2.\nAfter each of its turns: if the bearer's hp is above half of the \
        bearer's max hp and the bearer lacks Wet, the bearer takes 2d4 fire damage; otherwise Burn ends for the bearer.\n";
    assert_eq!(table.article("Burn"), article);
    assert_eq!(table.menu()[0], "Act on Imp: 1 damage, Burn");
    assert_eq!(table.article("Imp"), "10/10 hp.\nNext, as things stand: it loses its turn.\n");
}

#[test]
fn a_status_that_loses_a_stack_in_its_bearers_turn_still_acts_after_it() {
    let more = "statuses = [{ name = 'Poison', stacking = 'stack', max_stacks = 9, \
        start_turn = 'give(a, \"Poison\", stacks = -1)', each_turn = 'damage(a, has(a, \"Poison\"))' }]";
    let text = duel("give(b, \"Poison\", stacks = 4)", more, "", "");
    assert_eq!(log_of(&text, &[], &["takes"]), ["Imp takes 3 damage from Poison (7 hp left)."]);
}

#[test]
fn an_action_is_lost_if_on_use_fells_or_stuns_its_user() {
    for (hook, is_lost) in [("damage(a, 10)", true), ("give(a, \"Stun\")", true), ("damage(a, 9)", false)] {
        let more = format!(
            "statuses = [{{ name = 'Snare', on_use = '{hook}' }}, {{ name = 'Stun', skips_turn = true }}]"
        );
        let text = duel("damage(b, 3)", &more, "traits = ['Snare']", "");
        assert_eq!(log_of(&text, &[], &["Imp takes"]).is_empty(), is_lost, "{hook}");
    }
}

#[test]
fn one_who_pays_its_last_hp_still_acts_where_on_use_is_heard() {
    let text = duel("damage(b, 3)", "rules = { max_rounds = 1, on_use = 'say \"Now!\"' }", "", "")
        .replace("target = 'foe',", "target = 'foe', cost = { hp = 10 },");
    assert_eq!(log_of(&text, &[], &["Imp takes"]), ["Imp takes 3 damage (7 hp left)."]);
}
