//! Every question means the same player by "best play", whatever the cap on rounds, and shares one solution.

use crate::maze::{Maze, WIN, door, seeded};
use crate::opponent::any_duel;
use crate::plain;
use crate::review::reviewed;
use proptest::prelude::*;
use rpg_core::front::Study;
use rpg_core::scenario::Limit;
use rpg_core::{Chance, Game, Ignore, IllegalMove, Match, Outcome, SeededDice, Sink, Step};
use rpg_lab::{
    AnyGame, BalanceOptions, Effort, Estimate, Evaluator, MetricId, Policy, SimulateOptions, SolveOptions,
    Tunable, Turn, check, compare, simulate, solve, survey,
};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const BEST: Policy = Policy::Best;

/// Mazes with or without dice and an opponent, in which each door ends a round, under a cap of 1 to 6 rounds.
fn tightly_capped() -> impl Strategy<Value = Maze> {
    let mazes = prop_oneof![3 => Maze::any(5, 3), 1 => Maze::any(6, 1), 2 => any_duel(5, 3)];
    (mazes, 1..=6u32).prop_map(|(mut maze, max_rounds)| {
        maze.rooms.iter_mut().flatten().for_each(|door| door.step = Step::RoundOver);
        Maze { max_rounds, ..maze }
    })
}

/// The best chances of a capped maze, worked out without the lab.
struct Truth {
    counting: Maze,
    chances: Vec<f64>,
    rooms: usize,
}

impl Truth {
    fn of(maze: &Maze) -> Self {
        let (counting, rooms) = (plain::counting_rounds(maze), maze.rooms.len());
        let chances = plain::backward_induction(&counting, |index| maze.opposed.contains(&(index % rooms)));
        Self { counting, chances, rooms }
    }

    fn index(&self, position: &Match<usize>) -> usize {
        position.rounds_done() as usize * self.rooms + position.state()
    }

    fn at(&self, position: &Match<usize>) -> f64 {
        self.chances.get(self.index(position)).copied().unwrap_or(f64::from(*position.state() == WIN))
    }

    fn behind(&self, position: &Match<usize>, door: usize) -> f64 {
        plain::through(&self.counting, self.index(position), door, &self.chances)
    }
}

#[track_caller]
fn assert_is(question: &str, answer: Estimate, chance: f64) {
    assert!(
        answer.is_exact() && (answer.value() - chance).abs() < 1e-9,
        "{question}: {answer:?} is not {chance}"
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_question_about_a_new_game_has_one_answer(maze in tightly_capped()) {
        let chance = Truth::of(&maze).chances[0];
        let (game, effort) = (AnyGame::from(&maze), Effort::default().with_games(200));
        let with_cap = |cap: f64| Maze { max_rounds: cap as u32, ..maze.clone() };
        let cap = Tunable::new(maze.max_rounds.into(), Limit::whole(1, 8));
        let (balance, asked) = (BalanceOptions::default(), Evaluator::new(&game, BEST, effort).unwrap());

        assert_is("solve", solve(&maze, &SolveOptions::default(), |_| {}).unwrap().chance(), chance);
        assert_is("sweep", balance.sweep(&[maze.max_rounds], |&cap| with_cap(cap.into())).unwrap()[0].win, chance);
        assert_is("tune", balance.tune(cap, 0.5, with_cap).unwrap().now.win, chance);
        assert_is("compare", compare([&asked, &asked], &|_| {}).unwrap().0.a.win, chance);
        assert_is("check", check(&asked, &[(MetricId::WIN, 0.0..=1.0)], &|_| {}).unwrap().odds.win, chance);
        let skill = survey(&game, &[], &|_, _| None, None, effort, &|_| {}, &|_| {}).unwrap().play.skill;
        assert_is("report", skill.strongest().win, chance);

        let options = SimulateOptions::default().with_policy(BEST).with_games(1000);
        let wins = simulate(&maze, &options, |_| {}).unwrap().wins.value();
        let deviation = (chance * (1.0 - chance) / 1000.0).abs().sqrt();
        assert!((wins - chance).abs() <= 4.5 * deviation + 1e-9, "simulate: {wins} is not {chance}");
    }

    #[test]
    fn hints_the_bot_and_the_review_agree_in_every_round(maze in tightly_capped(), seed in 0..1000u64) {
        let (truth, mut dice) = (Truth::of(&maze), SeededDice::new(seed));
        let mut evaluator = Evaluator::new(&maze, BEST, Effort::default()).unwrap();
        let (mut position, mut turns, mut chances) = (Match::new(0, 0), Vec::new(), Vec::new());
        while position.ending(&maze).is_none() {
            let before = position.clone();
            if !maze.opposed.contains(before.state()) {
                let advice = evaluator.move_odds(&before.clone().into(), &|| false).unwrap();
                for (door, odds) in advice.moves.iter().enumerate() {
                    assert_is("hint", odds.win, truth.behind(&before, door));
                }
                assert_is("advice", advice.moves[advice.advised].win, truth.at(&before));
                let played = evaluator.choose(&before.clone().into()).unwrap();
                assert_is("play", advice.moves[played].win, truth.at(&before));
            }
            // A person need not take the advice.
            let choice = dice.roll(maze.rooms[*before.state()].len() as u32) as usize - 1;
            position.play(&maze, &choice, &mut dice, &mut Ignore).unwrap();
            chances.push([truth.at(&before), truth.at(&position)]);
            turns.push(Turn { before: before.into(), choice, after: position.clone().into() });
        }
        for (review, [before, after]) in reviewed(&maze, turns).unwrap().iter().zip(chances) {
            assert_is("review, before", review.before, before);
            assert_is("review, after", review.after, after);
        }
    }
}

/// A maze that counts the moves that are tried in it.
struct Watched(Maze, AtomicU64);

impl Game for Watched {
    type State = usize;
    type Move = usize;
    type Event = usize;

    fn start(&self, _: &mut impl Chance, _: &mut impl Sink<usize>) -> usize {
        0
    }

    fn moves(&self, room: &usize, into: &mut Vec<usize>) {
        self.0.moves(room, into);
    }

    fn play(
        &self,
        room: &mut usize,
        door: &usize,
        chance: &mut impl Chance,
        events: &mut impl Sink<usize>,
    ) -> Result<Step, IllegalMove> {
        self.1.fetch_add(1, Relaxed);
        self.0.play(room, door, chance, events)
    }

    fn outcome(&self, room: &usize) -> Option<Outcome> {
        self.0.outcome(room)
    }
}

impl Study for Watched {}

#[test]
fn an_evaluator_and_its_clones_solve_a_game_once() {
    // A corridor whose every door leads on or out, so that games are short and solving is long.
    let room = |room: usize| vec![door(&[(1, if room == 999 { WIN } else { room + 1 }), (9, WIN)]); 2];
    let game = Watched(Maze::new((0..1000).map(room)), AtomicU64::new(0));
    let evaluator = Evaluator::new(&game, BEST, Effort::default().with_games(10)).unwrap();
    evaluator.odds().unwrap();
    let to_solve = game.1.swap(0, Relaxed);
    assert!(to_solve >= 2000, "{to_solve}");

    let (mut clone, position) = (evaluator.clone(), Match::new(5usize, 5).into());
    clone.odds().unwrap();
    clone.simulate(&|_| {}).unwrap();
    clone.move_odds(&position, &|| false).unwrap();
    clone.choose(&position).unwrap();
    assert!(game.1.load(Relaxed) < to_solve / 10, "{:?}", game.1);
}
