//! Shortest wins, the bound that prunes the search for them, and the bots.

use crate::{game, moves, start};
use arena::{Arena, Move, Scenario, State};
use rpg_core::scenario::Scenario as _;
use rpg_core::{Amount, Chance, Game, Ignore, Multiplier, Outcome, ScriptedDice, SeededDice, Step};
use rpg_lab::{Policy, SimulateOptions, SolveOptions, simulate, solve};
use std::collections::{HashMap, HashSet};

fn successors(game: &Arena, state: &State) -> impl Iterator<Item = (Move, State, Step)> {
    moves(game, state).into_iter().map(|choice| {
        let mut next = state.clone();
        let step = game.play(&mut next, &choice, &mut ScriptedDice::default(), &mut Ignore);
        (choice, next, step.expect("a legal move"))
    })
}

/// Tries all play without the bound, and notes for each state and number of rounds left whether it can win.
fn wins_within(game: &Arena, state: State, rounds: u32, answers: &mut HashMap<(State, u32), bool>) -> bool {
    if rounds == 0 || game.outcome(&state).is_some() {
        return game.outcome(&state) == Some(Outcome::Win);
    }
    let key = (state, rounds);
    if let Some(&known) = answers.get(&key) {
        return known;
    }
    let mut wins = false;
    for (_, next, step) in successors(game, &key.0) {
        wins |= wins_within(game, next, rounds - u32::from(step == Step::RoundOver), answers);
    }
    answers.insert(key, wins);
    wins
}

/// The fewest rounds that win. The search may store only a few states, so it relies on the bound.
fn fewest_rounds(game: &Arena) -> Option<u32> {
    let options = SolveOptions::default().with_max_states(5_000);
    solve(game, &options, |_| {}).expect("a small search").shortest_win.map(|win| win.rounds)
}

fn small_random_game(dice: &mut SeededDice) -> Arena {
    game(dice.roll(3), |it| {
        let mut up_to = |most: u32| dice.roll(most + 1) - 1;
        (it.player.hp, it.player.attack) = ((10 + up_to(60)).into(), (3 + up_to(12)).into());
        (it.boss.hp_per_player, it.boss.defense) = ((1 + up_to(12)).into(), up_to(6).into());
        (it.minion.defense, it.minion.max_alive) = (up_to(6).into(), up_to(3));
        it.minion.hp_share = Multiplier::from_hundredths(up_to(100));
        (it.rules.charge, it.rules.shield) = (Multiplier::from_hundredths(up_to(8) * 50), up_to(1));
    })
}

#[test]
fn the_bound_never_rules_out_a_win_and_grows_with_the_rounds() {
    let (mut dice, mut wins, mut ruled_out) = (SeededDice::new(1), 0, 0);
    for _ in 0..60 {
        let game = small_random_game(&mut dice);
        let mut answers = HashMap::new();
        // Far enough to pass from the bound's near rounds to its far ones, where the game is small.
        let horizon = [12, 5, 3][start(&game).players().len() - 1];
        wins_within(&game, start(&game), horizon, &mut answers);
        for ((state, rounds), won) in answers {
            let allowed = game.may_win_within(&state, rounds);
            assert!(allowed || !won, "{game:?} wins {state:?} within {rounds}");
            assert!(
                !allowed
                    || [rounds + 1, 9 + rounds, u32::MAX]
                        .iter()
                        .all(|&more| game.may_win_within(&state, more))
            );
            (wins, ruled_out) = (wins + u32::from(won), ruled_out + u32::from(!allowed));
        }
    }
    assert!(wins > 1_000 && ruled_out > 1_000, "{wins} wins, {ruled_out} ruled out");
}

#[test]
fn the_bound_allows_a_slow_win_by_wearing_down_a_minion_that_is_not_replaced() {
    let game = game(2, |it| {
        (it.minion.max_alive, it.minion.hp_share) = (1, Multiplier::from_hundredths(2_500));
        (it.boss.hp_per_player, it.boss.attack) = (Amount::new(5), Amount::ZERO);
        (it.rules.charge, it.rules.shield) = (Multiplier::ONE, 0);
    });
    assert_eq!(fewest_rounds(&game), Some(13));
}

#[test]
fn the_bound_keeps_the_standard_searches_small() {
    let fewest = [1, 2, 3, 4, 5, 6, 7, 8].map(|players| fewest_rounds(&game(players, |_| {})));
    assert_eq!(fewest, [None, Some(4), Some(5), Some(4), Some(4), Some(4), Some(4), Some(4)]);
}

#[test]
fn the_bound_proves_that_players_who_only_keep_up_with_the_minions_never_win() {
    for (players, attack) in [(3, 5), (8, 4)] {
        assert_eq!(fewest_rounds(&game(players, |it| it.player.attack = Amount::new(attack))), None);
    }
}

#[test]
fn one_player_never_wins_and_luck_rules_nothing_out() {
    let alone = game(1, |_| {});
    assert!(!alone.may_win_within(&start(&alone), u32::MAX));
    let lucky = game(8, |it| it.luck.on = Some(true));
    assert!(lucky.may_win_within(&start(&lucky), 1));
}

fn bot_wins(bot: &str, game: &Arena) -> bool {
    let options =
        SimulateOptions::default().with_games(1).with_policy(Policy::named(game, bot).expect("a known bot"));
    let played = simulate(game, &options, |_| {}).expect("a game");
    assert_eq!(played.draws.count(), 0);
    played.wins.count() == 1
}

#[test]
fn the_default_bot_wins_every_standard_fight_that_can_be_won() {
    for players in 2..=8 {
        assert!(bot_wins("tactical", &game(players, |_| {})), "{players} players");
    }
}

/// Whether any play wins without this move, in any number of rounds.
fn wins_without(game: &Arena, banned: Move) -> bool {
    let (mut open, mut seen) = (vec![start(game)], HashSet::new());
    while let Some(state) = open.pop() {
        if game.outcome(&state) == Some(Outcome::Win) {
            return true;
        }
        let allowed =
            successors(game, &state).filter(|(choice, ..)| *choice != banned).map(|(_, next, _)| next);
        open.extend(allowed.filter(|next| seen.insert(next.clone())));
    }
    false
}

#[test]
fn hard_takes_both_shields_and_charges() {
    let hard = Scenario::built_in("hard").unwrap().build().unwrap();
    assert!(!bot_wins("always-attack", &hard) && bot_wins("tactical", &hard));
    assert_eq!(fewest_rounds(&hard), Some(6));
    assert!(!wins_without(&hard, Move::Shield));
    assert!(!wins_without(&hard, Move::Charge));
}
