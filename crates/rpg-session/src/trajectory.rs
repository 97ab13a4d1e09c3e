//! The moves of a record that stand, for a review.
//!
//! Only moves and dice are kept. The states are played anew each time, since a long record has too many to hold.

use crate::dice::{Rolls, SessionDice};
use crate::erased::Rules;
use crate::error::Error;
use crate::replay::{NextLine, Replay};
use crate::session::Session;
use rpg_lab::{Position, Turn};
use std::{io::BufRead, sync::Arc};

/// Turns that follow from each other. An edit of the save starts a new trajectory.
pub struct Trajectory {
    /// The rules.
    pub rules: Arc<dyn Rules>,
    /// The position before the first turn.
    pub start: Position,
    /// How many turns of the record come before these.
    pub turns_before: usize,
    moves: Vec<RolledMove>,
}

struct RolledMove {
    /// Its index among the legal moves.
    choice: usize,
    faces: Box<[u32]>,
}

impl Trajectory {
    /// A whole game without dice, whose moves have these indices.
    pub fn without_dice(rules: Arc<dyn Rules>, moves: &[usize]) -> Self {
        let (start, _) = rules.start(&mut SessionDice::new(0, 0).logged(&mut Rolls::default()));
        let moves = moves.iter().map(|&choice| RolledMove { choice, faces: Box::default() }).collect();
        Self { rules, start, turns_before: 0, moves }
    }

    /// The turns, without those that were taken back.
    pub fn turns(&self) -> impl ExactSizeIterator<Item = Turn> {
        let (mut now, mut dice) = (self.start.clone(), SessionDice::new(0, 0));
        self.moves.iter().map(move |RolledMove { choice, faces }| {
            let before = now.clone();
            dice.given.extend(faces);
            // The rules took this move on these dice when the record was verified.
            if let Some(choice) = self.rules.moves(&now).get(*choice) {
                let _ = self.rules.play(&mut now, choice, &mut dice.logged(&mut Rolls::default()));
            }
            Turn { before, choice: *choice, after: now.clone() }
        })
    }
}

/// Verifies the rest of a record, and lists its turns.
///
/// # Errors
/// As for [`Replay::skip_to_end`].
pub fn trajectories(replay: &mut Replay<impl BufRead>) -> Result<Vec<Trajectory>, Error> {
    let starting_at = |session: &Session| Trajectory {
        rules: session.rules().clone(),
        start: session.now().clone(),
        turns_before: session.turns(),
        moves: Vec::new(),
    };
    let (mut all, mut current) = (Vec::new(), starting_at(replay.session()));
    while let Some(line) = replay.peek()? {
        let (faces, legal) = (replay.next_faces().into(), current.rules.moves(replay.session().now()));
        replay.step()?;
        replay.take_messages();
        match line {
            NextLine::Move(made, _) => {
                let choice =
                    legal.iter().position(|choice| *choice == made).ok_or(rpg_lab::Error::NoSuchMove)?;
                current.moves.push(RolledMove { choice, faces });
            }
            NextLine::Undo => current.moves.truncate(replay.session().turns()),
            NextLine::Edit => all.push(std::mem::replace(&mut current, starting_at(replay.session()))),
        }
    }
    all.push(current);
    Ok(all)
}
