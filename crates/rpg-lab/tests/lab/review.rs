use crate::maze::{LOSS, Maze, WIN, seeded, to};
use crate::plain;
use crate::toys::Throw;
use proptest::prelude::*;
use rpg_core::front::Study;
use rpg_core::{Chance, Game, Ignore, Match, SeededDice};
use rpg_lab::{Effort, Error, Turn, TurnReview, review};

fn turn(before: usize, choice: usize, after: usize) -> Turn {
    Turn { before: Match::new(before, 0).into(), choice, after: Match::new(after, 0).into() }
}

pub(crate) fn reviewed(game: &impl Study, turns: Vec<Turn>) -> Result<Vec<TurnReview>, Error> {
    let mut reviews = Vec::new();
    review(&game.into(), &mut turns.into_iter(), Effort::default(), &mut |turn| reviews.push(turn))?;
    Ok(reviews)
}

proptest! {
    #![proptest_config(seeded(800))]

    #[test]
    fn each_change_is_put_down_to_its_cause(maze in Maze::any(6, 3), seed in 0..1000u64) {
        let chances = plain::best_chances(&maze);
        let chance = |room: usize| chances.get(room).copied().unwrap_or(f64::from(room == WIN));
        let (mut dice, mut room, mut played) = (SeededDice::new(seed), 0, Vec::new());
        while maze.outcome(&room).is_none() && played.len() < 12 {
            let (before, door) = (room, dice.roll(maze.rooms[room].len() as u32) as usize - 1);
            maze.play(&mut room, &door, &mut dice, &mut Ignore).unwrap();
            played.push((before, door, room));
        }
        let turns: Vec<_> = played.iter().map(|&(before, door, after)| turn(before, door, after)).collect();
        let reviews = reviewed(&maze, turns).unwrap();
        assert_eq!(reviews.len(), played.len());
        assert!(reviews.windows(2).all(|pair| pair[0].after == pair[1].before));
        for (turn, (before, door, after)) in reviews.iter().zip(played) {
            let chosen = plain::through(&maze, before, door, &chances);
            assert!(turn.before.is_exact() && (turn.after.value() - chance(after)).abs() < 1e-10);
            assert!((turn.choice - (chosen - chance(before))).abs() < 1e-10 && turn.choice <= 0.0);
            assert!((turn.before.value() + turn.choice + turn.dice - turn.after.value()).abs() < 1e-15);
            assert!(maze.rooms[before].len() > 1 || turn.choice == 0.0);
            assert!(maze.rooms[before][door].throws.len() > 1 || turn.dice == 0.0);
            assert_eq!(turn.dice == 0.0, (chance(after) - chosen).abs() < 1e-13);
            assert_eq!(turn.better.is_some(), chosen < chance(before) - 1e-10);
            if let Some(better) = turn.better {
                assert!((plain::through(&maze, before, better, &chances) - chance(before)).abs() < 1e-10);
            }
        }
    }
}

#[test]
fn a_state_changed_between_turns_is_blamed_on_neither() {
    let maze = Maze::new([vec![to(1)], vec![to(LOSS)], vec![to(WIN)]]);
    let reviews = reviewed(&maze, vec![turn(0, 0, 1), turn(2, 0, WIN)]).unwrap();
    let figures =
        reviews.iter().map(|turn| [turn.before.value(), turn.choice, turn.dice, turn.after.value()]);
    assert_eq!(figures.collect::<Vec<_>>(), [[0.0; 4], [1.0, 0.0, 0.0, 1.0]]);
}

#[test]
fn a_sampled_review_measures_choices_against_the_bot() {
    for (choice, cost, better) in [(0, -0.3, Some(3)), (1, 0.2, None), (3, 0.0, None)] {
        let turns = vec![Turn {
            before: Match::new(None::<bool>, 0).into(),
            choice,
            after: Match::new(Some(true), 1).into(),
        }];
        let turn = reviewed(&Throw::unsolvable(), turns).unwrap().remove(0);
        assert!(!turn.before.is_exact() && !turn.after.is_exact() && turn.after.value() == 1.0);
        assert!(
            (turn.choice - cost).abs() <= cost.abs() / 8.0 && (turn.dice + cost - 0.5).abs() < 0.03,
            "{turn:?}"
        );
        assert_eq!(turn.better, better);
    }
}

#[test]
fn turns_that_do_not_fit_the_rules_are_refused() {
    let refusal = |turn| reviewed(&Maze::fork(), vec![turn]).unwrap_err();
    assert_eq!(refusal(turn(0, 1, 99)), Error::InvalidState);
    assert_eq!(refusal(turn(0, 7, 1)), Error::NoSuchMove);
    assert_eq!(reviewed(&Maze::fork(), Vec::new()), Ok(Vec::new()));
}
