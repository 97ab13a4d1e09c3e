//! Bounds on games that do not fit.

use crate::maze::{LOSS, Maze, WIN, door, seeded, to, without_samples};
use crate::plain;
use crate::toys::{Endless, Throw};
use proptest::prelude::*;
use rpg_core::front::Study;
use rpg_lab::{Estimate, MeanLength, Policy, Solution, SolverLimit, solve};

pub(crate) fn bounded<G: Study>(game: &G, policy: Policy, max_states: u64) -> Solution {
    let options = without_samples().with_policy(policy).with_max_states(max_states).with_bounds();
    solve(game, &options, |_| {}).expect("size is no error")
}

#[track_caller]
pub(crate) fn assert_holds(bounds: Estimate, chance: f64) {
    assert!(
        bounds.low() - 1e-13 <= chance && chance <= bounds.high() + 1e-13,
        "{bounds:?} leave out {chance}"
    );
    assert!(bounds.low() <= bounds.high() && (bounds.low() < 1.0 || chance == 1.0), "{bounds:?}");
    assert!(bounds.high() > 0.0 || chance == 0.0, "{bounds:?}");
}

/// The same maze after a first room, whose door leads once in a billion down a corridor of 300 rooms to a loss.
pub(crate) fn with_a_rare_detour(maze: &Maze) -> Maze {
    let mut rooms = maze.rooms.clone();
    rooms
        .iter_mut()
        .flatten()
        .flat_map(|door| &mut door.throws)
        .for_each(|(_, to)| *to += usize::from(*to < WIN));
    let corridor = rooms.len() + 1;
    rooms.insert(0, vec![door(&[(999_999_999, 1), (1, corridor)])]);
    rooms.extend((1..300).map(|room| vec![to(corridor + room)]).chain([vec![to(LOSS)]]));
    Maze { opposed: maze.opposed.iter().map(|room| room + 1).collect(), ..Maze::new(rooms) }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn bounds_are_true_however_few_states_fit(maze in Maze::any(7, 3), max_states in 1..7u64) {
        assert_holds(bounded(&maze, Policy::Best, max_states).win, plain::best_chances(&maze)[0]);
        assert_holds(bounded(&maze, Policy::Default, max_states).win, plain::chances(&maze, |_| vec![0])[0]);
        let random = plain::chances(&maze, |room| (0..maze.rooms[room].len()).collect())[0];
        assert_holds(bounded(&maze, Policy::Random, max_states).win, random);
    }

    #[test]
    fn bounds_close_in_on_cycles_too(maze in Maze::any(6, 3)) {
        let solution = bounded(&with_a_rare_detour(&maze), Policy::Best, 200);
        assert_eq!(solution.too_large, Some(SolverLimit::States(200)));
        assert_holds(solution.win, plain::best_chances(&maze)[0] * (1.0 - 1e-9));
        assert!(solution.win.high() - solution.win.low() < 1e-6, "{:?}", solution.win);
        // The play behind the lower bound does not run in circles.
        assert_eq!(solution.win_within_cap, None);
    }
}

#[test]
fn a_game_that_fits_is_solved_as_ever() {
    let solution = bounded(&Maze::fork(), Policy::Best, 3);
    assert!(solution.too_large.is_none() && solution.win.is_exact() && solution.opening.is_some());
}

#[test]
fn where_nothing_can_be_proven_the_bounds_are_0_and_1() {
    let endless = bounded(&Endless, Policy::Best, 1000);
    assert_eq!((endless.win.low(), endless.win.high(), endless.mean_length), (0.0, 1.0, MeanLength::Unknown));
    for at_start in [false, true] {
        let solution = bounded(&Throw { at_start, ..Throw::unsolvable() }, Policy::Best, 10_000);
        assert_eq!((solution.win.low(), solution.win.high()), (0.0, 1.0));
        assert_eq!(solution.too_large, Some(SolverLimit::Branches(100_000)));
    }
}

#[test]
fn bounds_say_when_the_cap_matters() {
    let coin = Maze::new([vec![door(&[(1, WIN), (1, 0)])]]);
    let solution = bounded(&Maze { max_rounds: 3, ..with_a_rare_detour(&coin) }, Policy::Best, 100);
    assert!(solution.too_large.is_some() && solution.win.low() > 0.999);
    assert_holds(solution.win_within_cap.unwrap(), 0.75 * (1.0 - 1e-9));
}
