use crate::maze::{Door, LOSS, Maze, WIN, door, seeded, to, without_samples};
use crate::plain;
use crate::toys::{Endless, Throw};
use proptest::prelude::*;
use rpg_core::front::Study;
use rpg_core::{Chance, Ending, Ignore, Keep, Match, Outcome, SeededDice, Step};
use rpg_lab::{
    Effort, Error, Estimate, Evaluator, Opening, Policy, Solution, SolveOptions, SolverLimit, solve,
};

fn try_solve<G: Study>(game: &G, policy: Policy, max_states: Option<u64>) -> Result<Solution, Error> {
    let mut options = without_samples();
    (options.policy, options.effort.state_limit) = (policy, max_states);
    solve(game, &options, |_| {})
}

fn best<G: Study>(game: &G) -> Solution {
    try_solve(game, Policy::Best, None).expect("the game is small")
}

fn room_of(opening: &Opening) -> usize {
    *opening.position.downcast().expect("a position in a maze").state()
}

#[track_caller]
fn assert_chance(bounds: Estimate, chance: f64) {
    assert!(bounds.low() - 1e-13 <= chance && chance <= bounds.high() + 1e-13, "{bounds:?} is not {chance}");
    assert!(bounds.low() <= bounds.high() && bounds.high() - bounds.low() < 1e-11, "{bounds:?}");
    assert_eq!((bounds.value() == 0.0, bounds.value() == 1.0), (chance == 0.0, chance == 1.0), "{bounds:?}");
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn best_play_agrees_with_trying_every_policy(maze in Maze::any(6, 3)) {
        let chances = plain::best_chances(&maze);
        let solution = best(&maze);
        assert_chance(solution.win, chances[0]);
        for opening in solution.opening.iter() {
            for (door, odds) in opening.advice.moves.iter().enumerate() {
                assert_chance(odds.win, plain::through(&maze, room_of(opening), door, &chances));
            }
        }
    }

    #[test]
    fn a_policy_gets_its_own_chance(maze in Maze::any(12, 3)) {
        let doors = |room: usize| maze.rooms[room].len();
        let chance = |policy| try_solve(&maze, policy, None).unwrap().win;
        assert_chance(chance(Policy::Default), plain::chances(&maze, |_| vec![0])[0]);
        assert_chance(chance(Policy::Bot("last")), plain::chances(&maze, |room| vec![doors(room) - 1])[0]);
        assert_chance(chance(Policy::Random), plain::chances(&maze, |room| (0..doors(room)).collect())[0]);
    }

    #[test]
    fn without_dice_the_win_is_shortest_whatever_the_bound(
        mut maze in Maze::any(25, 1),
        slack in prop::collection::vec(0..4u32, 0..=25),
    ) {
        let fewest = plain::fewest_rounds(&maze);
        let loosened = |(fewest, slack): (&Option<u32>, u32)| fewest.map(|rounds| rounds.saturating_sub(slack));
        maze.least_rounds = fewest.iter().zip(slack).map(loosened).collect();
        let solution = best(&maze);
        assert!(solution.diceless);
        assert_chance(solution.win, fewest[0].is_some().into());
        assert_eq!(solution.shortest_win.as_ref().map(|win| win.rounds), fewest[0]);
        if let Some(win) = solution.shortest_win {
            let mut position = Match::new(0, 0);
            for choice in &win.moves {
                position.play(&maze, choice, &mut SeededDice::new(0), &mut Ignore).unwrap();
            }
            assert_eq!((position.ending(&maze), position.rounds()), (Some(Ending::Decided(Outcome::Win)), win.rounds));
        }
        if let Some(opening) = solution.opening {
            for (door, odds) in opening.advice.moves.iter().enumerate() {
                let rounds = plain::rounds_through(&maze, room_of(&opening), door, &fewest);
                assert_eq!(odds.fewest_rounds, rounds.map(|rounds| rounds + opening.position.rounds_done()));
            }
        }
    }
}

#[test]
fn a_walk_that_cannot_be_lost_is_certain_however_slow() {
    assert_chance(best(&Maze::walk(60, 2, 1, 0)).win, 1.0);
    assert_chance(best(&Maze::walk(20_000, 1, 1, 0)).win, 1.0);
}

#[test]
fn a_way_to_lose_that_need_not_be_taken_changes_nothing() {
    let mut maze = Maze::walk(200, 2, 1, 0);
    maze.rooms.iter_mut().for_each(|doors| doors.insert(0, to(LOSS)));
    assert_chance(best(&maze).win, 1.0);
    maze.rooms[199][1] = door(&[(2, 198), (1, 200)]);
    maze.rooms.push(vec![door(&[(3, WIN), (7, LOSS)])]);
    assert_chance(best(&maze).win, 0.3);
}

#[test]
fn the_gamblers_ruin_has_its_known_odds() {
    assert_chance(best(&Maze::walk(19, 1, 1, LOSS)).win, 1.0 / 20.0);
}

#[test]
fn a_long_chain_of_small_cycles_stays_tight() {
    let cycle = |first: usize| {
        let onward = if first == 3998 { WIN } else { first + 2 };
        [
            vec![door(&[(9999, onward), (1, LOSS), (30_000, first + 1)])],
            vec![door(&[(1, first), (1, onward)])],
        ]
    };
    let win = best(&Maze::new((0..4000).step_by(2).flat_map(cycle))).win;
    let chance = (1.0 - 1.0 / 25_000.0_f64).powi(2000);
    assert!(win.high() - win.low() < 1e-12 && (win.value() - chance).abs() < 1e-12, "{win:?}");
}

#[test]
fn bounds_that_do_not_meet_within_the_budget_are_still_true() {
    let win = try_solve(&Maze::walk(499, 1, 1, LOSS), Policy::Best, Some(500)).unwrap().win;
    assert!(!win.is_exact() && win.low() <= 0.002 && 0.002 <= win.high() && win.high() < 0.5, "{win:?}");
}

#[test]
fn nested_loops_that_outlast_the_budget_leave_true_bounds() {
    let mut maze = Maze::walk(400, 1, 1, LOSS);
    for room in 0..400 {
        maze.rooms[room].push(to(400 + room));
        maze.rooms.push(vec![to(room)]);
    }
    let win = try_solve(&maze, Policy::Best, Some(800)).unwrap().win;
    assert!(!win.is_exact() && (win.low()..=win.high()).contains(&(1.0 / 401.0)), "{win:?}");
}

#[test]
fn nothing_is_rounded_to_certainty() {
    // Only 600 long shots in a row lead to `rare`. In a cycle, a failed shot sometimes starts them again.
    let shots = |rare, usual, again| {
        let shot =
            |room: usize| door(&[(1, if room == 599 { rare } else { room + 1 }), (999, usual), (again, 0)]);
        best(&Maze::new((0..600).map(|room| vec![shot(room)]))).win
    };
    for again in [0, 1] {
        let (unlikely, likely) = (shots(WIN, LOSS, again), shots(LOSS, WIN, again));
        assert!(
            unlikely.value() > 0.0 && unlikely.value().is_normal() && unlikely.high() < 1e-13,
            "{unlikely:?}"
        );
        assert!(likely.value() < 1.0 && likely.low() > 1.0 - 1e-13, "{likely:?}");
    }
}

#[test]
fn the_opening_is_the_first_choice_after_forced_moves() {
    let half_step = Door { step: Step::SameRound, ..to(2) };
    let maze = Maze::new([vec![to(1)], vec![half_step], vec![to(LOSS), door(&[(1, WIN), (3, LOSS)])]]);
    let opening = best(&maze).opening.unwrap();
    assert_eq!((room_of(&opening), opening.position.rounds(), opening.advice.advised), (2, 2, 1));
    assert_eq!(opening.advice.moves.iter().map(|odds| odds.win.value()).collect::<Vec<_>>(), [0.0, 0.25]);
    assert!(best(&Maze::new([vec![to(1)], vec![to(0)]])).opening.is_none());
}

#[test]
fn an_opening_past_the_budget_is_unknown_and_spoils_nothing_else() {
    let mut maze = Maze::walk(100, 1, 1, LOSS);
    maze.rooms[0] = vec![door(&[(1, WIN), (1, LOSS)]), to(1), to(WIN)];
    let solution = try_solve(&maze, Policy::Bot("first"), Some(10)).unwrap();
    let ends =
        solution.opening.unwrap().advice.moves.into_iter().map(|odds| (odds.win.low(), odds.win.high()));
    assert_eq!(ends.collect::<Vec<_>>(), [(0.5, 0.5), (0.0, 1.0), (1.0, 1.0)]);
}

#[test]
fn every_way_for_the_dice_to_fall_is_weighed() {
    let chance = |rule| best(&Throw::new(1, rule)).win;
    assert_chance(chance(|_, dice| dice.roll(6) + dice.roll(6) + dice.roll(6) == 10), 27.0 / 216.0);
    assert_chance(chance(|_, dice| dice.roll(2) == 1 || dice.roll_bands(&[6, 1, 0, 993]) == 1), 0.5005);
    assert_chance(chance(|_, dice| dice.roll(0) == 1 && dice.roll_bands(&[0, 0]) == 1), 1.0);
    assert_chance(chance(|_, dice| dice.roll_bands(&[u32::MAX, 5]) == 1), 0.0);
}

/// Hides `roll_sum` and `roll_keep` from the solver.
struct DieByDie<'a>(&'a mut dyn Chance);

impl Chance for DieByDie<'_> {
    fn roll(&mut self, sides: u32) -> u32 {
        self.0.roll(sides)
    }
}

#[test]
fn totals_have_the_odds_of_their_dice() {
    // A move is a count, sides, a way to keep, and the total that wins.
    fn wins(choice: u32, dice: &mut dyn Chance) -> bool {
        let (count, sides, kept) = (choice % 4, choice / 4 % 4, choice / 16 % 4);
        let total = match choice / 64 % 3 {
            0 => dice.roll_sum(count, sides) + dice.roll_sum(kept, 2),
            1 => dice.roll_keep(count, sides, Keep::Highest(kept)),
            _ => dice.roll_keep(count, sides, Keep::Lowest(kept)),
        };
        total == choice / 192
    }
    let moves = |rule: fn(u32, &mut dyn Chance) -> bool| {
        let advice = best(&Throw::new(192 * 10, rule)).opening.unwrap().advice;
        advice.moves.into_iter().map(|odds| odds.win.value())
    };
    for (at_once, singly) in moves(wins).zip(moves(|choice, dice| wins(choice, &mut DieByDie(dice)))) {
        assert!((at_once - singly).abs() < 1e-13, "{at_once} is not {singly}");
    }
}

#[test]
fn a_total_is_one_fork() {
    // 100 plays are allowed, and 907,785 of the 1,679,616 rolls reach 28.
    let fireball = Throw::new(1, |_, dice| dice.roll_sum(8, 6) >= 28);
    assert_chance(try_solve(&fireball, Policy::Best, Some(1)).unwrap().win, 907_785.0 / 1_679_616.0);
    let too_many = Throw::new(1, |_, dice| dice.roll_sum(1000, 10_000) > 5_000_000);
    let refusal = try_solve(&too_many, Policy::Best, None).unwrap_err();
    assert_eq!(refusal, Error::TooLarge(SolverLimit::Branches(100_000)));
}

#[test]
fn a_joint_roll_forks_once_for_each_result_and_is_told_apart_by_its_key() {
    // 100 plays are allowed, and each move has 160,000 throws.
    let highest = Throw::new(2, |bonus, dice| {
        let mut rolls =
            |dice: &mut dyn Chance| (0..4).map(|_| u64::from(dice.roll(20) + bonus)).max().unwrap_or(0);
        dice.roll_jointly(&|key| key.push(bonus.into()), &mut rolls) >= 20
    });
    assert_chance(try_solve(&highest, Policy::Best, Some(1)).unwrap().win, 1.0 - 0.9f64.powi(4));
}

#[test]
fn dice_may_set_the_game_up() {
    let solution = best(&Throw { at_start: true, ..Throw::new(1, |_, dice| dice.roll(4) == 1) });
    assert_chance(solution.win, 0.25);
    assert!(!solution.diceless && solution.opening.is_none());
}

#[test]
fn each_limit_is_refused_by_name() {
    fn limit(game: &impl Study, max_states: u64) -> SolverLimit {
        match try_solve(game, Policy::Best, Some(max_states)) {
            Err(Error::TooLarge(limit)) => limit,
            _ => panic!("not refused"),
        }
    }
    assert_eq!(limit(&Endless, 1000), SolverLimit::States(1000));
    assert_eq!(limit(&Throw::new(1, |_, dice| dice.roll(500) == 1), 2), SolverLimit::Plays(200));
    assert_eq!(limit(&Throw::unsolvable(), 10_000), SolverLimit::Branches(100_000));
    let until_a_six = Throw::new(1, |_, dice| (0..).find(|_| dice.roll(6) == 6) == Some(0));
    assert_eq!(limit(&until_a_six, 10_000), SolverLimit::Rolls(256));
    assert_eq!(try_solve(&Maze::walk(50, 1, 1, 0), Policy::Best, Some(50)).unwrap().states, 50);
    assert_eq!(limit(&Maze::walk(50, 1, 1, 0), 49), SolverLimit::States(49));
}

#[test]
fn progress_is_reported_in_states() {
    let mut heard = Vec::new();
    solve(&Maze::walk(20_000, 1, 1, 0), &SolveOptions::default(), |states| heard.push(states)).unwrap();
    assert_eq!(heard, [8192, 16_384]);
}

#[test]
fn a_chance_is_exact_if_the_effort_and_the_policy_allow() {
    let chance = |policy, effort| Evaluator::new(&Maze::fork(), policy, effort).unwrap().odds().unwrap().win;
    let effort = Effort::default();
    assert_eq!(chance(Policy::Best, effort), best(&Maze::fork()).win);
    for sampled in
        [chance(Policy::Bot("last"), effort.with_state_limit(1)), chance(Policy::Lookahead, effort)]
    {
        assert!(!sampled.is_proven() && (sampled.value() - 2.0 / 3.0).abs() < 0.03, "{sampled:?}");
    }
    assert_eq!(
        try_solve(&Maze::fork(), Policy::Lookahead, None).unwrap_err(),
        Error::SimulateOnly("lookahead")
    );
}

#[test]
fn broken_rules_are_an_error() {
    assert_eq!(try_solve(&Maze::new([vec![to(1)], vec![]]), Policy::Best, None).unwrap_err(), Error::NoMoves);
}
