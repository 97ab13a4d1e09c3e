//! The rules of a round.

use crate::{game, play, start};
use arena::Move::{AttackBoss, AttackMinion, AttackPlayer, Charge, Shield, Spawn};
use arena::{Event, Move, State, Turn};
use rpg_core::front::{Study, Tally};
use rpg_core::{Amount, Game, Outcome, SeededDice};
use serde_json::json;

fn hp(state: &State) -> Vec<f64> {
    state.players().iter().map(|player| player.hp.into()).collect()
}

#[test]
fn minions_pick_the_weakest_at_that_moment_and_the_last_of_a_tie() {
    let game = game(3, |it| it.player.hp = Amount::new(40));
    let mut choices = vec![Spawn, Charge, Charge, Charge, AttackPlayer];
    assert_eq!(hp(&play(&game, &choices, &[]).0), [40.0, 40.0, 20.0]);
    choices.extend([Spawn, Charge, Charge, Charge, AttackPlayer, AttackPlayer]);
    assert_eq!(hp(&play(&game, &choices, &[]).0), [40.0, 20.0, 0.0]);
    choices.extend([Spawn, Charge, Charge]);
    assert_eq!(play(&game, &choices, &[]).0.turn(), Turn::Minion(0));
}

#[test]
fn a_shield_stops_its_number_of_hits() {
    let game = game(1, |it| it.rules.shield = 2);
    let state = play(&game, &[Spawn, Shield, AttackPlayer, Spawn, Charge, AttackPlayer, AttackPlayer], &[]).0;
    assert_eq!((hp(&state), state.players()[0].shield), (vec![80.0], 0));
}

#[test]
fn luck_applies_to_both_sides() {
    let (miss, critical) = (1, 501);
    let game = game(1, |it| (it.luck.on, it.boss.hp_per_player) = (Some(true), Amount::new(400)));
    let choices = [Spawn, Charge, AttackPlayer, Spawn, AttackMinion(1), AttackPlayer, AttackPlayer];
    let state = play(&game, &choices, &[critical, critical, miss, miss]).0;
    assert_eq!(hp(&state), [67.5]);
    assert_eq!(state.minion_hp(), [Amount::new(100), Amount::from_hundredths(6250)]);
    let missed = play(&game, &choices[..5], &[miss, miss]).0;
    assert_eq!((missed.players()[0].charged, missed.minion_hp()[1]), (false, Amount::new(100)));
}

#[test]
fn the_boss_spawns_nothing_without_room() {
    let game = game(1, |it| it.minion.max_alive = 1);
    let (state, events) = play(&game, &[Spawn, Charge, AttackPlayer, Spawn], &[]);
    assert_eq!((state.minion_hp().len(), events), (1, vec![]));
}

#[test]
fn no_minions_is_said_only_if_the_last_player_met_none() {
    let game = game(2, |_| {});
    assert!(play(&game, &[Spawn, AttackMinion(0), Charge], &[]).1.contains(&Event::NoMinions));
    let (state, events) = play(&game, &[Spawn, Charge, AttackMinion(0)], &[]);
    assert_eq!((state.turn(), events.contains(&Event::NoMinions)), (Turn::Boss, false));
}

#[test]
fn random_games_keep_the_contract() {
    for players in 1..=8 {
        for luck in [false, true] {
            rpg_lab::audit(&game(players, |it| it.luck.on = Some(luck)), 1, 3).unwrap();
        }
    }
}

#[test]
fn states_and_moves_keep_their_stored_form() {
    let state = play(&game(1, |_| {}), &[Spawn, Shield], &[]).0;
    let values = (state, vec![AttackBoss, AttackMinion(1), Charge, Shield, Spawn, AttackPlayer]);
    let stored = json!([
        {
            "turn": {"minion": 0}, "players": [{"hp": 100, "shield": 3, "charged": false}],
            "boss_hp": 20, "minion_hp": [5],
        },
        ["attack_boss", {"attack_minion": 1}, "charge", "shield", "spawn", "attack_player"],
    ]);
    assert_eq!(json!(values), stored);
    assert_eq!(serde_json::from_value::<(State, Vec<Move>)>(stored).unwrap(), values);
}

#[test]
fn events_are_flat_objects() {
    let events = play(&game(2, |_| {}), &[Spawn, AttackMinion(0), Charge], &[]).1;
    assert_eq!(json!(events), json!([{"event": "charged", "who": {"player": 1}}, {"event": "no_minions"}]));
}

#[test]
fn states_from_elsewhere_are_checked() {
    let game = game(2, |it| it.minion.max_alive = 2);
    for (pointer, value) in [
        ("/turn", json!({"player": 2})),
        ("/turn", json!({"minion": 1})),
        ("/players", json!([{"hp": 1, "shield": 0, "charged": false}])),
        ("/players/0/hp", json!(0)),
        ("/players/1/hp", json!(101)),
        ("/players/1/shield", json!(4)),
        ("/boss_hp", json!(41)),
        ("/minion_hp", json!([0])),
        ("/minion_hp", json!([11])),
        ("/minion_hp", json!([1, 1, 1])),
    ] {
        let mut stored = json!(play(&game, &[Spawn], &[]).0);
        *stored.pointer_mut(pointer).unwrap() = value;
        assert!(!game.is_valid(&serde_json::from_value(stored).unwrap()), "{pointer}");
    }
}

#[test]
fn measures_count_actions_and_survivors() {
    let game = game(2, |it| it.player.hp = Amount::new(20));
    let (mut state, mut counts) = (start(&game), vec![0; game.measures().len()]);
    let mut tally = Tally::new(&mut counts);
    for choice in [Spawn, AttackMinion(0), Charge, Spawn, Charge, Charge, AttackPlayer, Spawn, Shield] {
        let mut count = |event| game.tally_event(&event, &mut tally);
        game.play(&mut state, &choice, &mut SeededDice::new(0), &mut count).unwrap();
    }
    game.tally_end(&state, Outcome::Draw, &mut tally);
    let counted =
        game.measures().into_iter().zip(counts).map(|(measure, count)| format!("{} {count}", measure.label));
    assert_eq!(
        counted.collect::<Vec<_>>(),
        ["minions defeated 1", "charges 3", "shields 1", "Player 1 1", "Player 2 0"]
    );
}
