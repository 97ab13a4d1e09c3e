//! The rules of a turn, the scenario's limits, and the bots.

use crate::{standard, start, state};
use rpg_core::front::{Study, Tally};
use rpg_core::scenario::Scenario as _;
use rpg_core::{Amount, Game, Ignore, Outcome, ScriptedDice};
use serde_json::json;
use traveller::{Event, Face, Move, Scenario, State, Traveller};

fn changed(change: impl FnOnce(&mut Scenario)) -> Scenario {
    let mut scenario = Scenario::default();
    change(&mut scenario);
    scenario
}

/// Rolls until the script is used up.
fn roll(game: &Traveller, mut state: State, rolls: &[u32]) -> (State, Vec<Event>) {
    let (mut dice, mut events) = (ScriptedDice::new(rolls.iter().copied()), Vec::new());
    while !dice.remaining().is_empty() {
        game.play(&mut state, &Move::Roll, &mut dice, &mut events).expect("a legal move");
    }
    dice.finish().expect("a script that fits");
    (state, events)
}

#[test]
fn each_face_reports_the_numbers_of_its_moment() {
    let (end, events) = roll(&standard(), state(3, 1, 100, 1), &[1, 2, 3, 6, 4, 5, 6]);
    assert_eq!(end, state(4, 1, 50, 1));
    let expected = json!([
        {"event": "rolled", "roll": 1}, {"event": "damaged", "damage": 10, "health": 90},
        {"event": "rolled", "roll": 2}, {"event": "moved_back", "from": 3, "to": 2},
        {"event": "rolled", "roll": 3}, {"event": "prayed", "heard": false},
        {"event": "rolled", "roll": 4}, {"event": "damaged", "damage": 40, "health": 50},
        {"event": "rolled", "roll": 5}, {"event": "doubled", "multiplier": 2},
        {"event": "rolled", "roll": 6}, {"event": "moved_forward", "from": 2, "to": 4},
    ]);
    assert_eq!(json!(events), expected);
}

#[test]
fn doublings_stop_at_the_length_of_the_road_and_an_edge_spends_them() {
    for (road, most) in [(2, 1), (9, 8), (10, 16), (10_000, 16_384)] {
        let game = changed(|scenario| scenario.road = road).build().unwrap();
        let (doubled, _) = roll(&game, start(&game), &[5; 20]);
        assert_eq!(doubled.multiplier(), most);
        assert_eq!(roll(&game, doubled, &[2]).0, start(&game));
        assert_eq!(roll(&game, doubled, &[6]).0, state(road, 1, 100, 1));
    }
}

#[test]
fn one_face_of_the_prayer_die_saves() {
    for (sides, face, saving) in [(10, 7, 7), (7, 7, 7), (5, 7, 5), (1, 7, 1), (10, 1, 1)] {
        let game = changed(|scenario| (scenario.prayer_die, scenario.prayer_face) = (sides, face));
        let game = game.build().unwrap();
        let wins = |prayer: &u32| game.outcome(&roll(&game, start(&game), &[3, *prayer]).0).is_some();
        assert_eq!((1..=sides).filter(wins).collect::<Vec<_>>(), [saving]);
    }
}

#[test]
fn a_potion_heals_up_to_the_maximum_and_is_always_used_up() {
    for (before, after) in [(20, 90), (60, 100), (100, 100)] {
        let (mut drinker, mut dice) = (state(1, 2, before, 1), ScriptedDice::default());
        standard().play(&mut drinker, &Move::Drink, &mut dice, &mut Ignore).unwrap();
        assert_eq!((drinker, dice.finish()), (state(1, 2, after, 0), Ok(())));
    }
}

#[test]
fn a_refused_move_changes_nothing() {
    for (before, choice, reason) in [
        (state(1, 1, 50, 0), Move::Drink, "Your potion is empty"),
        (state(1, 1, 0, 1), Move::Drink, "The game is over."),
        (state(10, 1, 50, 1), Move::Roll, "The game is over."),
    ] {
        let (mut after, mut dice, mut events) = (before, ScriptedDice::default(), Vec::new());
        let refusal = standard().play(&mut after, &choice, &mut dice, &mut events).unwrap_err();
        assert_eq!(refusal.to_string(), reason);
        assert_eq!((after, dice.finish(), events), (before, Ok(()), vec![]));
    }
    assert_eq!(standard().outcome(&state(10, 1, 0, 1)), Some(Outcome::Loss));
}

#[test]
fn states_from_elsewhere_are_checked() {
    assert!(standard().is_valid(&state(10, 16, 100, 1_000_000)));
    for (position, multiplier, health, potions) in [
        (0, 1, 9, 1),
        (11, 1, 9, 1),
        (1, 0, 9, 1),
        (1, 3, 9, 1),
        (1, 32, 9, 1),
        (1, 1, 101, 1),
        (1, 1, 9, 1 << 20),
    ] {
        assert!(!standard().is_valid(&state(position, multiplier, health, potions)));
    }
}

#[test]
fn states_and_moves_keep_their_stored_form() {
    let stored = r#"[{"position":1,"multiplier":1,"health":100,"potions":1},"roll","drink"]"#;
    let values = (start(&standard()), Move::Roll, Move::Drink);
    assert_eq!(serde_json::to_string(&values).unwrap(), stored);
    assert_eq!(serde_json::from_str::<(State, Move, Move)>(stored).unwrap(), values);
    assert!(size_of::<State>() <= 16);
}

#[test]
fn every_built_in_builds_and_survives_printing() {
    for built_in in Scenario::BUILT_IN {
        let scenario = Scenario::built_in(built_in.name).unwrap();
        scenario.build().unwrap();
        assert_eq!(toml::to_string(&scenario).unwrap(), built_in.toml);
    }
    let basic = changed(|scenario| (scenario.potions, scenario.faces[4]) = (0, Face::Nothing));
    assert_eq!(Scenario::built_in("basic"), Some(basic));
}

#[test]
fn a_scenario_past_a_limit_names_the_key() {
    for (scenario, key) in [
        (changed(|scenario| scenario.road = 1), "road"),
        (changed(|scenario| scenario.road = 10_001), "road"),
        (changed(|scenario| scenario.health = Amount::ZERO), "health"),
        (changed(|scenario| scenario.prayer_die = 0), "prayer_die"),
        (changed(|scenario| scenario.prayer_face = 0), "prayer_face"),
        (changed(|scenario| scenario.faces.clear()), "faces"),
        (changed(|scenario| scenario.faces[1] = Face::Back(10_001)), "faces.#2"),
        (changed(|scenario| scenario.faces[0] = Face::Damage(Amount::MAX)), "faces.#1"),
        (changed(|scenario| scenario.rules.max_rounds = 0), "rules.max_rounds"),
    ] {
        assert_eq!(scenario.build().unwrap_err().key().to_string(), key);
    }
}

#[test]
fn faces_ignore_case_and_spacing_and_nothing_else() {
    assert_eq!(" Damage  2.5 ".parse(), Ok(Face::Damage(Amount::from_hundredths(250))));
    for text in ["", "damage", "damage -1", "back 1.5", "pray 2", "forward 1 2", "heal 5"] {
        assert!(text.parse::<Face>().is_err(), "{text:?}");
    }
}

#[test]
fn the_default_bot_drinks_only_when_a_roll_could_kill() {
    let game = standard();
    let pick = |bot: usize, health: u32| {
        let (state, mut moves) = (state(1, 1, health, 1), Vec::new());
        game.moves(&state, &mut moves);
        moves[game.bots()[bot].pick(&game, &state, &moves)]
    };
    assert_eq!([pick(0, 41), pick(0, 40), pick(1, 1)], [Move::Roll, Move::Drink, Move::Roll]);
}

#[test]
fn a_win_is_counted_by_how_it_came() {
    let game = standard();
    for (rolls, label) in [(&[6, 3, 1, 6][..], "on foot"), (&[6, 3, 7], "by prayer")] {
        let mut counts = vec![0; game.measures().len()];
        for event in roll(&game, state(8, 1, 100, 1), rolls).1 {
            game.tally_event(&event, &mut Tally::new(&mut counts));
        }
        let expected: Vec<u64> =
            game.measures().iter().map(|measure| (measure.label == label).into()).collect();
        assert_eq!(counts, expected);
    }
}
