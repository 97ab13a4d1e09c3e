//! The mean length, and what the cap on rounds costs.

use crate::maze::{LOSS, Maze, WIN, door, seeded, to, without_samples};
use crate::plain;
use proptest::prelude::*;
use rpg_lab::{MeanLength, Policy, Solution, solve};

fn solved(maze: &Maze, policy: Policy) -> Solution {
    solve(maze, &without_samples().with_policy(policy), |_| {}).expect("the maze is small")
}

fn offered(maze: &Maze, policy: Policy, room: usize) -> Vec<usize> {
    if policy == Policy::Random { (0..maze.rooms[room].len()).collect() } else { vec![0] }
}

#[track_caller]
fn assert_length(length: MeanLength, rounds: f64) {
    assert!(
        length.rounds().is_some_and(|mean| (mean / rounds - 1.0).abs() < 1e-9),
        "{length:?} is not {rounds}"
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_mean_length_agrees_with_matrix_powers(maze in Maze::any(7, 3)) {
        for policy in [Policy::Default, Policy::Random] {
            let length = solved(&maze, policy).mean_length;
            match plain::mean_rounds(&maze, |room| offered(&maze, policy, room)) {
                Some(rounds) => assert_length(length, rounds),
                None => assert_eq!(length, MeanLength::Endless),
            }
        }
    }

    #[test]
    fn the_capped_chance_agrees_with_counting_rounds_in_the_state(mut maze in Maze::any(5, 3), cap in 1..9u32) {
        maze.max_rounds = cap;
        for policy in [Policy::Default, Policy::Random] {
            let chance = plain::capped_chance(&maze, |room| offered(&maze, policy, room));
            let solution = solved(&maze, policy);
            let capped = solution.chance();
            assert!(capped.is_exact() && (capped.value() - chance).abs() < 1e-9, "{capped:?} is not {chance}");
        }
    }
}

#[test]
fn best_play_has_the_length_of_its_own_moves() {
    // One move, then two a try; each try ends the game with a chance of a half.
    assert_length(solved(&Maze::fork(), Policy::Best).mean_length, 5.0);
}

#[test]
fn where_no_win_is_left_the_first_bot_plays_on() {
    let maze = Maze::new([vec![door(&[(1, WIN), (1, 1)])], vec![to(2), to(1)], vec![to(LOSS)]]);
    assert_length(solved(&maze, Policy::Best).mean_length, 2.0);
}

#[test]
fn slow_walks_have_their_known_lengths() {
    assert_length(solved(&Maze::walk(99, 1, 1, LOSS), Policy::Best).mean_length, 99.0);
    // Getting on from room n takes 3 x (2^(n + 1) - 1) steps.
    assert_length(solved(&Maze::walk(60, 2, 1, 0), Policy::Best).mean_length, 3.0 * (2f64.powi(61) - 62.0));
}

#[test]
fn a_sure_win_that_comes_too_late_is_shown_as_such() {
    let solution = solved(&Maze { max_rounds: 10, ..Maze::walk(10, 2, 1, 0) }, Policy::Best);
    assert_eq!(solution.win.value(), 1.0);
    assert!((solution.win_within_cap.unwrap().value() * 3f64.powi(10) - 1.0).abs() < 1e-12);
    let solution = solved(&Maze { max_rounds: 9, ..Maze::walk(10, 2, 1, 0) }, Policy::Best);
    assert_eq!(solution.win_within_cap.unwrap().high(), 0.0);
}
