//! The keys that rule books such as RPG Maker's need: ratings, drawn targets, counters, bounds and lists of fights.

use crate::support::{TACTICS, game, play, solve, try_game};
use encounter::{Event, Scenario};
use rpg_core::front::Study;
use rpg_core::scenario::{Numbers, Scenario as _};

/// The first number of each line that is said, with no dice rolled.
fn said(text: &str) -> Vec<i32> {
    let number = |event| if let Event::Said { numbers, .. } = event { Some(numbers[0]) } else { None };
    play(&game(text), &[]).into_iter().filter_map(number).collect()
}

#[track_caller]
fn assert_chance(text: &str, chance: f64) {
    let (found, _) = solve(&game(text), TACTICS);
    assert!((found - chance).abs() < 1e-9, "{found}");
}

/// Ada has this ability, and the Rat does nothing.
fn duel(ability: &str, more: &str) -> String {
    format!(
        r#"
        abilities = [{{ name = "Act", target = "foe", {ability} }}, {{ name = "Other", target = "foe" }}]
        party = [{{ name = "Ada", hp = 9, abilities = ["Act"] }}]
        enemies = [{{ name = "Rat", hp = 3, abilities = [] }}]
        {more}
        "#
    )
}

#[test]
fn each_hit_is_targeted_anew_and_last_follows_them() {
    let ability = r#"hits = 3, do = "b.hp -= 1", last = "let n = 7; say '{n}'""#;
    assert_eq!(said(&duel(ability, r#"rules.on_targeted = "let n = a.hp; say '{n}'""#)), [3, 2, 1, 7]);
}

#[test]
fn ratings_count_from_the_best_that_applies() {
    let text = r#"
        rules.weights_within = 3
        abilities = [{ name = "Yield", target = "self", do = "kill(a)" }, { name = "Slay", target = "foe", do = "kill(b)" }]
        party = [{ name = "Ada", hp = 1, abilities = [] }]
        [[enemies]]
        name = "Rat"
        hp = 1
        abilities = ["Yield", "Slay"]
        tactics = [
            { use = "Slay", weight = 9, when = "false" }, { use = "Slay", weight = 3 },
            { use = "Yield", weight = 6 }, { use = "Slay", weight = 4 },
        ]
    "#;
    assert_chance(text, 3.0 / 4.0);
}

#[test]
fn an_enemy_draws_its_target_and_a_member_picks() {
    let text = r#"
        rules.enemy_draw = "b.hp"
        abilities = [{ name = "Point", target = "foe", do = "if b.hp == 3 { win_fight } else if b.hp == 1 { lose_fight }" }]
        party = [{ name = "Ada", hp = 1, abilities = ["Point"] }, { name = "Bo", hp = 3, abilities = [] }]
        enemies = [{ name = "Rat", hp = 2, abilities = ["Point"] }, { name = "Bat", hp = 1, abilities = [] }]
    "#;
    assert_chance(text, 3.0 / 4.0);
}

#[test]
fn the_slowest_of_several_plans_counts() {
    let text = r#"
        rules = { turns = "plan", order = "d2" }
        slots.action = 1
        abilities = [{ name = "Slay", target = "foe", do = "kill(b)" }]
        party = [{ name = "Ada", hp = 1, action = 2, abilities = ["Slay"] }]
        enemies = [{ name = "Rat", hp = 1, abilities = ["Slay"] }]
    "#;
    // Ada is first unless the Rat rolls 2 and she has a 1.
    assert_chance(text, 1.0 - 0.5 * 0.75);
}

#[test]
fn a_status_counts_down_and_ends_at_the_hooks_that_are_named() {
    let tell = r#"let n = has(b, \"Mark\"); say '{n}'"#;
    let script = format!(
        "give(b, 'Mark'); trigger('on_check', b); trigger('on_tick', b); trigger('on_check', b); {tell}; \
         trigger('on_tick', b); trigger('on_tick', b); {tell}; trigger('on_check', b); {tell}; kill(b)"
    );
    let more = r#"
        triggers = ["on_tick", "on_check"]
        rules.countdown = "on_tick"
        statuses = [{ name = "Mark", turns = 2, ends_at = "on_check" }]
    "#;
    assert_eq!(said(&duel(&format!("do = \"{script}\""), more)), [1, 1, 0]);
}

#[test]
fn a_status_can_keep_its_time() {
    let gifts =
        "give(b, 'Up', 5); give(b, 'Up', 2); give(b, 'Up', 9, stacks = -1); give(b, 'Up', 7); kill(b)";
    let more = r#"statuses = [{ name = "Up", stacking = "stack", max_stacks = 2, keeps_time = true }]"#;
    let turns = |event| if let Event::StatusGiven { turns, .. } = event { Some(turns) } else { None };
    let events = play(&game(&duel(&format!("do = \"{gifts}\""), more)), &[]);
    assert_eq!(Vec::from_iter(events.into_iter().filter_map(turns)), [5, 5, 5, 7]);
}

#[test]
fn a_stat_is_rounded_and_bounded_after_all_its_modifiers() {
    let script = r#"do = "let n = a.big; say '{n}'; give(a, 'Sword'); n = a.atk; say '{n}'; kill(b)""#;
    let more = r#"
        stats = { atk = 2, big = 5000 }
        bounds.big = [1, 999]
        statuses = [{ name = "Sword", modifiers = { atk = ["+3", "x1.5"] } }]
    "#;
    assert_eq!(said(&duel(script, more)), [999, 7]);
    assert_eq!(said(&duel(script, &format!("{more}rules.stat_rounding = 'nearest'"))), [999, 8]);
    let refusal = try_game(&duel(script, &more.replace("[1, 999]", "[9, 1]"))).unwrap_err();
    assert_eq!(refusal.key().to_string(), "bounds.big");
}

#[test]
fn the_absent_and_the_fallen_are_reached_by_place_and_by_group() {
    let script = r#"do = """
        let n = troop; say '{n}'
        transform(enemy(3), "Ogre"); appear(enemy(3)); kill(b)
        for x in troop { n = x.hp * 10 + is(x, "Ogre"); say '{n}' }
        n = enemies; say '{n}'; win_fight""""#;
    let more = r#"
        templates = [{ name = "Ogre", hp = 2 }]
        fights = [{ enemies = ["Rat", { name = "Rat", count = 2, absent = true }] }]
    "#;
    assert_eq!(said(&duel(script, more)), [3, 0, 30, 21, 1]);
}

#[test]
fn the_members_are_the_whole_party_with_its_fallen() {
    let script = r#"do = "kill(Bo); let n = members * 10 + party; say '{n}'; n = sum(members, b.max_hp); say '{n}'; kill(b)""#;
    let text =
        duel(script, "").replace(r#"["Act"] }"#, r#"["Act"] }, { name = "Bo", hp = 4, abilities = [] }"#);
    assert_eq!(said(&text), [21, 13]);
}

#[test]
fn what_is_the_same_for_all_is_so_only_until_something_differs() {
    let tell = "for x in enemies { let n = x.size * 100 + x.luck * 10 + rate(x, 'ice'); say '{n}' }; trigger('on_bell', b)";
    let more = r#"
        triggers = ["on_bell"]
        tags.all = ["ice"]
        stats.luck = 1
        values.size = 2
        fights = [{ enemies = ["Rat"] }]
        statuses = [{ name = "Wet", rates.ice = 2, modifiers.size = "+1", on_bell = "let n = 7; say '{n}'" }]
    "#;
    let ogre = "[] }, { name = 'Ogre', hp = 1, size = 5, luck = 3, rates.ice = 4 }";
    let after = |change: &str| {
        said(&duel(&format!("do = \"{change}; {tell}; win_fight\""), more).replace("[] }", ogre))
    };
    assert_eq!(after("cure(b, 'Wet')"), [211]);
    assert_eq!(after("give(b, 'Wet')"), [312, 7]);
    assert_eq!(after("summon('Ogre')"), [211, 534]);
}

#[test]
fn an_enemy_that_changes_its_kind_plans_anew() {
    let text = r#"
        rules.turns = "plan"
        abilities = [
            { name = "Poke", target = "foe", do = "transform(b, 'Moth')" },
            { name = "Slay", target = "foe", do = "kill(b)" },
            { name = "Yield", target = "self", do = "let n = round; say '{n}'; kill(a)" },
        ]
        party = [{ name = "Ada", hp = 1, abilities = ["Poke"] }]
        enemies = [{ name = "Grub", hp = 1, abilities = ["Slay"] }, { name = "Moth", hp = 1, abilities = ["Yield"] }]
        fights = [{ enemies = ["Grub"] }]
    "#;
    assert_eq!(said(text), [1]);
}

#[test]
fn equipment_and_stock_grant_abilities() {
    let abilities = |ada: &str, stock: u8| {
        let more = format!("shared.bombs = {stock}\nstatuses = [{{ name = 'Wand', abilities = ['Other'] }}]");
        game(&duel("do = ''", &more).replace("hp = 9", &format!("hp = 9, {ada}"))).abilities().len()
    };
    let grant = "grants = [{ with = 'bombs', abilities = ['Other'] }]";
    assert_eq!([abilities("traits = ['Wand']", 0), abilities(grant, 0), abilities(grant, 1)], [2, 1, 2]);
}

#[test]
fn fights_that_are_apart_are_chosen_by_their_ids() {
    let more = r#"
        fights_apart = true
        templates = [{ name = "Bo", id = 7, hp = 1, abilities = [] }]
        fights = [{ id = 9, enemies = ["Rat"] }, { id = 1, spare = true, enemies = ["Rat"], before = "lose_fight" }]
    "#;
    let mut scenario: Scenario = toml::from_str(&duel("do = 'kill(b)'", more)).unwrap();
    assert_eq!(solve(&scenario.build().unwrap(), TACTICS).0, 1.0);
    assert_eq!(scenario.choose_fights(&["#2"]).unwrap_err().problem(), "no fight has the id 2");
    scenario.choose_fights(&["#9", "#1"]).unwrap();
    assert_eq!(solve(&scenario.build().unwrap(), TACTICS).0, 0.0);
    assert_eq!(scenario.choose_members(&["#1"]).unwrap_err().problem(), "no template has the id 1");
    scenario.choose_members(&["#7"]).unwrap();
    assert!(scenario.build().unwrap().abilities().is_empty());
}

#[test]
fn a_star_hides_all_names_that_start_alike() {
    let listed = |hidden: &str| {
        let text = duel("cost.flag_1 = 1", &format!("hidden = [{hidden}]\nshared.flag_1 = 2"));
        let (scenario, mut is_tuned) = (toml::from_str::<Scenario>(&text).unwrap(), false);
        scenario.build().unwrap();
        scenario.numbers(&mut Numbers::new(&mut |key, _, limit| {
            is_tuned |= key.to_string() == "shared.flag_1" && limit.step.is_some()
        }));
        is_tuned
    };
    assert_eq!([listed(""), listed("'flag_*'")], [true, false]);
}
