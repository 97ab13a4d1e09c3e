use crate::maze::{LOSS, Maze, WIN, door, seeded, to};
use crate::plain;
use crate::toys::Throw;
use proptest::prelude::*;
use rpg_core::front::Study;
use rpg_core::{Match, Step};
use rpg_lab::{Advice, Effort, Error, Evaluator, Policy};

pub(crate) fn hint<G: Study>(game: &G, state: G::State) -> Result<Advice, Error> {
    Evaluator::new(game, Policy::Best, Effort::default())?.move_odds(&Match::new(state, 0).into(), &|| false)
}

fn ties(advice: &Advice) -> Vec<bool> {
    advice.moves.iter().map(|odds| odds.tied).collect()
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn following_the_advice_turn_after_turn_earns_the_best_chance(mut maze in Maze::any(6, 2)) {
        maze.rooms.iter_mut().flatten().for_each(|door| door.step = Step::RoundOver);
        let earned = plain::chances(&maze, |room| vec![hint(&maze, room).unwrap().advised]);
        for (earned, best) in earned.into_iter().zip(plain::best_chances(&maze)) {
            prop_assert!((earned - best).abs() < 1e-10, "{earned} instead of {best}");
        }
    }
}

#[test]
fn among_ties_the_advised_move_makes_progress() {
    let gamble = door(&[(1, WIN), (1, LOSS)]);
    let maze = Maze::new([vec![to(0), to(1), to(LOSS)], vec![to(0), to(2)], vec![to(1), gamble]]);
    assert_eq!([0, 1, 2].map(|room| hint(&maze, room).unwrap().advised), [1, 1, 1]);
    assert_eq!(ties(&hint(&maze, 0).unwrap()), [true, true, false]);
}

#[test]
fn a_clear_favourite_is_no_tie() {
    let advice = hint(&Maze::fork(), 0).unwrap();
    assert_eq!((ties(&advice), advice.advised), (vec![false, false], 1));
    assert!(advice.moves.iter().all(|odds| odds.win.is_exact()));
}

#[test]
fn almost_certain_does_not_tie_with_certain() {
    let slip = |room| door(&[(1, room), (u32::MAX - 1, WIN)]);
    let maze = Maze::new([vec![slip(1), to(WIN)], vec![slip(LOSS)]]);
    let advice = hint(&maze, 0).unwrap();
    assert_eq!((ties(&advice), advice.advised), (vec![false, false], 1));
}

#[test]
fn without_dice_the_quickest_win_is_advised() {
    let advice = hint(&Maze::new([vec![to(1), to(WIN), to(LOSS)], vec![to(WIN)]]), 0).unwrap();
    assert_eq!(
        advice.moves.iter().map(|odds| odds.fewest_rounds).collect::<Vec<_>>(),
        [Some(2), Some(1), None]
    );
    assert_eq!((ties(&advice), advice.advised), (vec![true, true, false], 1));
}

#[test]
fn a_game_too_large_is_sampled_on_common_dice() {
    let advice = hint(&Throw::unsolvable(), None).unwrap();
    for (odds, chance) in advice.moves.iter().zip([0.2, 0.7, 0.7, 0.5]) {
        assert!(!odds.win.is_exact() && (odds.win.value() - chance).abs() < 0.03, "{odds:?}");
    }
    assert_eq!(advice.moves[1].win, advice.moves[2].win);
    assert_eq!((ties(&advice), advice.advised), (vec![false, true, true, false], 1));
    assert_eq!(hint(&Throw::unsolvable(), None), Ok(advice));
}

#[test]
fn there_is_no_advice_for_a_finished_or_foreign_state() {
    assert_eq!(hint(&Maze::fork(), WIN), Err(Error::GameOver));
    assert_eq!(hint(&Maze::fork(), 99), Err(Error::InvalidState));
}
