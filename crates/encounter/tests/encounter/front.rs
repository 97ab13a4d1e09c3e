//! Menus, the screen, measures and the numbers that can be tuned.

use crate::support::game;
use encounter::{Encounter, Move, Scenario, State};
use rpg_core::front::{Features, Present, Study, Then};
use rpg_core::scenario::{Numbers, Scenario as _};
use rpg_core::{Game, Ignore, Match, SeededDice};
use rpg_lab::SimulateOptions;

const RULES: &str = r#"
    pools = { mp = 0 }
    stats = { ac = 10 }
    shared = { potions = 0 }
    statuses = [{ name = "Burn", turns = 2, each_turn = "a.hp -= 1", modifiers = { ac = "-2" } }]
    values = { die = "1d8+2" }
    abilities = [
      { name = "Strike", target = "foe", do = "if d20 >= b.ac { b.hp -= die }" },
      { name = "Potion", target = "self", cost = { potions = 1 }, do = "a.hp += 5" },
      { name = "Fire", target = "foes", cost = { mp = 2 }, uses = 3, cooldown = 1, do = 'b.hp -= 2d4; give(b, "Burn")' },
    ]
    party = [{ name = "Ada", hp = 20, mp = 5, abilities = ["Strike", "Potion", "Fire"] }]
    enemies = [{ name = "Rat", hp = 9 }, { name = "Ogre", hp = 30, ac = 16 }]
    fights = [{ name = "Cave", enemies = { Rat = 1, Ogre = 1 } }]
"#;

fn next_choice(game: &Encounter, mut state: State) -> State {
    while game.only_move(&state).is_some() {
        game.play(&mut state, &Move::Continue, &mut SeededDice::new(1), &mut Ignore).unwrap();
    }
    state
}

fn first_choice(game: &Encounter) -> State {
    next_choice(game, game.start(&mut SeededDice::new(1), &mut Ignore))
}

fn labels(game: &Encounter, state: &State) -> Vec<String> {
    game.menu(state).unwrap().choices.iter().map(|it| format!("{}. {}", it.key, it.label)).collect()
}

#[test]
fn a_menu_works_out_each_move_from_its_script() {
    let game = game(RULES);
    let state = first_choice(&game);
    assert_eq!(
        labels(&game, &state),
        [
            "1. Strike: 3 to 10 damage (25 to 55%), fatal (up to 14%)",
            "2. Potion (unavailable: needs 1 potions, has 0)",
            "3. Fire on each foe: 2 to 8 damage, Burn [2 mp, 3 uses left, cooldown 1]",
        ]
    );
    let Then::Ask(whom) = &game.menu(&state).unwrap().choices[0].then else { panic!("no question") };
    assert_eq!(whom.choices[0].label, "Rat (9/9 hp): 3 to 10 damage (55%), fatal (14%)");
}

#[test]
fn an_ability_keeps_its_number_while_it_cools_and_the_screen_shows_the_rest() {
    let game = game(RULES);
    let (mut state, fire) = (first_choice(&game), Move::Use { ability: 2, target: None });
    game.play(&mut state, &fire, &mut SeededDice::new(1), &mut Ignore).unwrap();
    let mut state = next_choice(&game, state);
    assert_eq!(labels(&game, &state)[2], "3. Fire (unavailable: ready in 1 turn)");
    let refusal = game.play(&mut state, &fire, &mut SeededDice::new(1), &mut Ignore).unwrap_err();
    assert_eq!(refusal.to_string(), "Fire cannot be used now: ready in 1 turn.");

    let view = game.view(&state, &[]);
    let order: Vec<_> = view.order.iter().map(|turn| (&*turn.name, turn.active)).collect();
    assert_eq!(order, [("Ada", true), ("Rat", false), ("Ogre", false)]);
    assert_eq!(view.panels[0].rows[0].gauges.len(), 2);
    let marks: Vec<_> = view.panels[1].rows[1].marks.iter().map(|mark| &mark.words).collect();
    assert_eq!(marks, ["Burn 1 turn", "ac 14"]);
}

#[test]
fn a_move_with_too_many_throws_is_sampled_and_says_so() {
    let game = game(&RULES.replace("2d4;", "rand(1, 100000) % 2 + 1;"));
    assert!(labels(&game, &first_choice(&game))[2].starts_with("3. Fire on each foe: roughly 1 to 2 damage"));
}

#[test]
fn measures_count_fights_fighters_and_abilities() {
    let text = r#"
        pools = { mp = 0 }
        abilities = [
          { name = "Zap", target = "foe", cost = { mp = 1 }, do = "b.hp -= 3; a.hp += 1" },
          { name = "Bite", target = "foe", do = "b.hp -= 4" },
        ]
        party = [{ name = "Ada", hp = 10, mp = 3, abilities = ["Zap"] }]
        enemies = [{ name = "Rat", hp = 5, abilities = ["Bite"] }]
        fights = [
          { name = "One", enemies = { Rat = 1 } },
          { name = "Two", enemies = { Rat = 1 } },
          { name = "Three", enemies = { Rat = 1 } },
        ]"#;
    let options = SimulateOptions::default().with_games(2);
    let measures = rpg_lab::simulate(&game(text), &options, |_| {}).unwrap().measures;
    for (group, label, expected) in [
        ("Fights reached", "Two", 1.0),
        ("Fights reached", "Three", 0.0),
        ("Fights lost", "One", 0.0),
        ("Fights lost", "Two", 1.0),
        ("Ends the run", "Two", 1.0),
        ("Rounds of a fight", "One", 2.0),
        ("Party's hp left", "One", 7.0),
        ("Party's mp left", "One", 1.0),
        ("Falls", "Rat", 1.0),
        ("Damage dealt", "Ada", 8.0),
        ("Damage taken", "Ada", 12.0),
        ("Party abilities: uses", "Zap", 3.0),
        ("Party abilities: healing", "Zap", 2.0),
        ("Enemy abilities: damage", "Bite", 12.0),
    ] {
        let found = measures.iter().find(|it| it.measure.group == group && it.measure.label == label);
        assert_eq!(found.map(|it| it.reading.value()), Some(expected), "{group}: {label}");
    }
}

#[test]
fn an_ability_can_be_taken_from_the_party() {
    let game = game(RULES);
    assert_eq!(game.abilities(), ["Strike", "Potion", "Fire"]);
    let (without, mut moves) = (game.without(&["Strike"]).unwrap(), Vec::new());
    let state = first_choice(&without);
    without.moves(&state, &mut moves);
    assert_eq!(
        moves.iter().map(|choice| without.ability_of(&state, choice)).collect::<Vec<_>>(),
        [Some("Fire")]
    );
}

#[test]
fn an_ability_without_a_target_says_what_it_waits_for() {
    for (keys, reason) in [
        ("'fallen'", "nobody has fallen"),
        ("'foe', when = 'b.hp < 5'", "only when the target's hp is below 5"),
    ] {
        let game = game(&RULES.replace(r#""self", cost = { potions = 1 }"#, keys));
        assert_eq!(labels(&game, &first_choice(&game))[1], format!("2. Potion (unavailable: {reason})"));
    }
}

#[test]
fn an_accountants_brackets_get_a_note() {
    let scenario: Scenario = toml::from_str(&RULES.replace("ac = 16", "ac = '(2)'")).unwrap();
    assert_eq!(scenario.notes(&|_| false)[0], r#"ac = "(2)" is 2; for a number below 0, write a minus"#);
}

#[test]
fn every_number_is_listed_for_tuning() {
    let mut keys = Vec::new();
    let scenario: Scenario = toml::from_str(RULES).unwrap();
    scenario.numbers(&mut Numbers::new(&mut |key, value, _| keys.push(format!("{key}={value}"))));
    for number in [
        "stats.ac=10",
        "shared.potions=0",
        "values.die.count=1",
        "values.die.bonus=2",
        "abilities.#3.cost.mp=2",
        "abilities.#3.uses=3",
        "abilities.#3.cooldown=1",
        "statuses.#1.turns=2",
        "statuses.#1.modifiers.ac.amount=-2",
        "party.#1.mp=5",
        "fights.#1.enemies.Rat=1",
    ] {
        assert!(keys.iter().any(|key| key == number), "{number} is not among {keys:?}");
    }
}

#[test]
fn a_bestiary_adds_nothing_to_a_fight() {
    let unused: String =
        (0..2_000).map(|index| format!("{{ name = 'K{index}', hp = '2d6', ac = 'd4' }},")).collect();
    let (few, many) = (game(RULES), game(&RULES.replace("enemies = [", &format!("enemies = [{unused}"))));
    assert_eq!(first_choice(&many), first_choice(&few));
    assert_eq!(many.measures(), few.measures());
}

#[test]
fn every_state_of_a_run_fills_the_same_features() {
    let game = Scenario::built_in("lighthouse").unwrap().build().unwrap();
    let mut dice = SeededDice::new(1);
    let (mut run, mut slots) = (Match::new(game.start(&mut dice, &mut Ignore), 0), Vec::new());
    while run.ending(&game).is_none() {
        let (mut moves, mut features) = (Vec::new(), Features::default());
        game.features(run.state(), &mut features);
        slots.push(features.slots());
        assert!((0.0..=1.0).contains(&game.progress(run.state())));
        game.moves(run.state(), &mut moves);
        run.play(&game, &moves[game.bots()[0].pick(&game, run.state(), &moves)], &mut dice, &mut Ignore)
            .unwrap();
    }
    assert!(slots.len() > 50 && slots.iter().all(|&count| count == slots[0]));
}

const AMBUSH: &str = r#"
stats = { armor = 1 }
party = [{ name = "Ada", hp = 9, abilities = ["Jab"] }, { name = "Bo", hp = 5, abilities = ["Jab"] }]
enemies = [
  { name = "Rat", hp = 4, abilities = ["Jab", "Spit"], tactics = [
    { use = "Jab", weight = 1 }, { use = "Spit", weight = 1, pick = "-b.hp" },
  ] },
]
fights = [{ enemies = { Rat = 2 } }]
abilities = [
  { name = "Jab", target = "foe", do = "b.hp -= d2 + 1 - b.armor" },
  { name = "Spit", target = "foe", do = 'give(b, "Acid")' },
]
statuses = [{ name = "Acid", turns = 2, modifiers = { armor = "-1" }, each_turn = "a.hp -= 1" }]
"#;

#[test]
fn articles_tell_an_enemys_chances_and_a_move_answers_to_its_name_and_target() {
    use rpg_core::front::Then;
    let (game, mut dice) = (crate::support::game(AMBUSH), rpg_core::SeededDice::new(1));
    let mut state = game.start(&mut dice, &mut Vec::new());
    while game.menu(&state).is_none() {
        game.play(&mut state, &encounter::Move::Continue, &mut dice, &mut Vec::new()).unwrap();
    }
    let articles = game.articles(&state);
    let about = |name: &str| articles.iter().find(|article| article.name == name).unwrap().text.to_string();
    assert_eq!(
        about("Rat 2"),
        "4/4 hp, armor 1.\nJab: 1 to 2 damage\nSpit: Acid\n\
         Next, as things stand: Jab on Ada (25%), Jab on Bo (25%), Spit on Bo (50%).\n"
    );
    assert_eq!(about("Acid"), "Lasts 2 turns; armor -1.\nAfter each of its turns: the bearer loses 1 hp.\n");
    let menu = game.menu(&state).unwrap();
    let Then::Play(choice) = &menu.find("j rat 2").unwrap().then else { panic!("no move") };
    assert_eq!(game.label(&state, choice), "Ada: Jab on Rat 2");
}
