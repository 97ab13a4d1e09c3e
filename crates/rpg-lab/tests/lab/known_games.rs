//! Games whose odds have been published.

use crate::maze::{Maze, WIN, door};
use rpg_core::front::Study;
use rpg_core::{Chance, Deck, Game, IllegalMove, Outcome, Sink, Step};
use rpg_lab::{SolveOptions, audit, solve};

/// Editions differ in where the chute to 26 starts.
#[test]
fn chutes_and_ladders_has_its_mean_length() {
    for (long_chute, expected) in [(47, 39.225_122_31), (48, 39.598_365_64)] {
        let turns = mean_turns(long_chute);
        assert!((turns - expected).abs() < 5e-9, "{turns}");
    }
}

fn mean_turns(long_chute: usize) -> f64 {
    let ladders = [(1, 38), (4, 14), (9, 31), (21, 42), (28, 84), (36, 44), (51, 67), (71, 91), (80, 100)];
    let chutes = [
        (16, 6),
        (long_chute, 26),
        (49, 11),
        (56, 53),
        (62, 19),
        (64, 60),
        (87, 24),
        (93, 73),
        (95, 75),
        (98, 78),
    ];
    let landing = |square: usize, face: usize| {
        let reached = if square + face > 100 { square } else { square + face };
        let jump = ladders.iter().chain(&chutes).find(|&&(from, _)| from == reached);
        Some(jump.map_or(reached, |&(_, to)| to)).filter(|&square| square < 100).unwrap_or(WIN)
    };
    let board = Maze::new(
        (0..100).map(|square| vec![door(&[1, 2, 3, 4, 5, 6].map(|face| (1, landing(square, face))))]),
    );
    let solution = solve(&board, &SolveOptions::default(), |_| {}).expect("the board is small");
    solution.mean_length.rounds().expect("every game ends")
}

/// The player has picked a door, and the host has shown a goat behind another. A move is whether to switch.
struct MontyHall {
    /// Whether what is behind the picked door is drawn at the start, and so lies in the state.
    draws_early: bool,
}

const CAR: usize = 0;
const DOORS: Deck<2> = Deck::new([1, 2]);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Show {
    Deciding { picked: Option<usize> },
    Over(Outcome),
}

impl Game for MontyHall {
    type State = Show;
    type Move = bool;
    type Event = ();

    fn start(&self, chance: &mut impl Chance, _: &mut impl Sink<()>) -> Show {
        Show::Deciding { picked: if self.draws_early { { DOORS }.draw(chance) } else { None } }
    }

    fn moves(&self, show: &Show, into: &mut Vec<bool>) {
        into.extend([false, true].into_iter().filter(|_| self.outcome(show).is_none()));
    }

    fn play(
        &self,
        show: &mut Show,
        &switches: &bool,
        chance: &mut impl Chance,
        _: &mut impl Sink<()>,
    ) -> Result<Step, IllegalMove> {
        let Show::Deciding { picked } = *show else { return Err(IllegalMove::game_over()) };
        // The host can always show a goat, so that told nothing about the picked door.
        let picked_the_car = picked.or_else(|| { DOORS }.draw(chance)) == Some(CAR);
        *show = Show::Over(if picked_the_car != switches { Outcome::Win } else { Outcome::Loss });
        Ok(Step::RoundOver)
    }

    fn outcome(&self, show: &Show) -> Option<Outcome> {
        if let Show::Over(outcome) = *show { Some(outcome) } else { None }
    }
}

impl Study for MontyHall {}

#[test]
fn monty_hall_keeps_its_secret_if_it_is_drawn_when_revealed() {
    let solved = |draws_early| solve(&MontyHall { draws_early }, &SolveOptions::default(), |_| {}).unwrap();
    assert_eq!(audit(&MontyHall { draws_early: false }, 1, 10), Ok(()));
    let fair = solved(false);
    assert!((fair.win.value() - 2.0 / 3.0).abs() < 1e-15);
    assert_eq!(fair.opening.unwrap().advice.advised, 1, "the second move is to switch");
    assert_eq!(solved(true).win.value(), 1.0);
}
