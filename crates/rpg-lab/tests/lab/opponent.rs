//! Games in which an opponent chooses too.

use crate::bounds::{assert_holds, bounded, with_a_rare_detour};
use crate::hints::hint;
use crate::maze::{DRAW, LOSS, Maze, WIN, door, seeded, to, without_samples};
use crate::nim::Nim;
use crate::plain;
use proptest::prelude::*;
use rpg_core::SeededDice;
use rpg_lab::{Adversary, Effort, Error, Evaluator, Policy, SolveOptions, SolvedGame, WithBot, solve};

pub(crate) fn any_duel(size: usize, throws: usize) -> impl Strategy<Value = Maze> {
    (Maze::any(size, throws), any::<u8>()).prop_map(|(maze, sides)| Maze {
        opposed: (0..maze.rooms.len()).filter(|room| sides >> room & 1 == 1).collect(),
        ..maze
    })
}

/// Every way to fix one door in each of these rooms, as the maze that is left.
fn every_fixing(maze: &Maze, rooms: &[usize]) -> Vec<Maze> {
    let Some((&room, others)) = rooms.split_first() else { return vec![maze.clone()] };
    let fixed = |door| with_door(maze, room, door);
    (0..maze.rooms[room].len()).flat_map(|door| every_fixing(&fixed(door), others)).collect()
}

fn with_door(maze: &Maze, room: usize, door: usize) -> Maze {
    let mut fixed = maze.clone();
    fixed.rooms[room] = vec![maze.rooms[room][door].clone()];
    fixed
}

/// The least that the opponent can hold best play to, by trying all the doors of both.
fn minimax(maze: &Maze) -> f64 {
    every_fixing(maze, &maze.opposed).iter().map(|fixed| plain::best_chances(fixed)[0]).fold(1.0, f64::min)
}

/// The maze in which one side keeps to its solved moves.
fn committed(maze: &Maze, solved: &SolvedGame<Maze>, opponent: bool) -> Maze {
    let rooms = (0..maze.rooms.len()).filter(|room| maze.opposed.contains(room) == opponent);
    rooms
        .fold(maze.clone(), |fixed, room| with_door(&fixed, room, solved.best_move(maze, &room).unwrap_or(0)))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_value_and_both_sides_moves_are_those_of_minimax(maze in prop_oneof![any_duel(6, 3), any_duel(6, 1)]) {
        let (value, win) = (minimax(&maze), solve(&maze, &without_samples(), |_| {}).unwrap().win);
        assert_holds(win, value);
        assert!(win.is_exact() && (value == 1.0) == (win.low() == 1.0) && (value == 0.0) == (win.high() == 0.0));
        let solved = SolvedGame::new(&maze, &SolveOptions::default()).unwrap();
        for opponent in [false, true] {
            assert!((minimax(&committed(&maze, &solved, opponent)) - value).abs() < 1e-9);
        }
    }

    #[test]
    fn bounds_stay_true_and_close_in(maze in any_duel(5, 3), max_states in 1..6u64) {
        let value = minimax(&maze);
        assert_holds(bounded(&maze, Policy::Best, max_states).win, value);
        let win = bounded(&with_a_rare_detour(&maze), Policy::Best, 200).win;
        assert_holds(win, value * (1.0 - 1e-9));
        assert!(win.high() - win.low() < 1e-6, "{win:?}");
    }

    #[test]
    fn each_side_follows_its_own_policy(mut maze in any_duel(5, 3)) {
        let first_doors = |maze: &Maze| {
            let game = WithBot::new(maze, "first", |_, _| 0);
            solve(&game, &without_samples().with_policy(Policy::Default), |_| {}).unwrap().win
        };
        let replies = every_fixing(&maze, &maze.opposed);
        assert_holds(first_doors(&maze), replies.iter().map(|fixed| plain::chances(fixed, |_| vec![0])[0]).fold(1.0, f64::min));
        for opponent in [Policy::Random, Policy::Bot("last")] {
            maze.opponent = opponent;
            let offered = |room: usize| match maze.rooms[room].len() {
                _ if !maze.opposed.contains(&room) => vec![0],
                doors if opponent == Policy::Random => (0..doors).collect(),
                doors => vec![doors - 1],
            };
            assert_holds(first_doors(&maze), plain::chances(&maze, offered)[0]);
        }
    }
}

#[test]
fn nim_is_lost_from_multiples_of_four() {
    for sticks in 1..14 {
        let solution = solve(&Nim { sticks }, &SolveOptions::default(), |_| {}).unwrap();
        assert_eq!(solution.win.value(), f64::from(sticks % 4 != 0));
    }
}

#[test]
fn against_a_person_it_takes_a_sure_win_over_a_draw() {
    let risky = door(&[(9, LOSS), (1, WIN)]);
    let rooms =
        [vec![to(1), to(2)], vec![to(1), to(DRAW), to(LOSS)], vec![risky, to(DRAW)], vec![to(WIN), to(2)]];
    let maze = Maze { opposed: vec![1, 2, 3], ..Maze::new(rooms) };
    let adversary = Adversary::new(&maze);
    // No new game reaches the last room.
    let doors = [1, 2, 3].map(|room| adversary.choose(&maze, &room, &mut SeededDice::new(0)));
    assert_eq!(doors, [Ok(2), Ok(1), Ok(1)]);
    assert_eq!(hint(&maze, 1), Err(Error::OpponentsMove));
}

#[test]
fn the_opponent_is_the_same_when_rounds_are_counted() {
    let rooms = [vec![to(WIN), to(1)], vec![door(&[(1, WIN), (1, 1)])]];
    let maze = Maze { opposed: vec![0], max_rounds: 3, opponent: Policy::Bot("last"), ..Maze::new(rooms) };
    assert_eq!(
        Evaluator::new(&maze, Policy::Best, Effort::default()).unwrap().odds().unwrap().win.value(),
        0.75
    );
}
