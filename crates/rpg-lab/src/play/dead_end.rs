//! Recognises a game that can only run out of rounds, so that a simulation need not play them all.

use crate::Error;
use crate::error::unless_too_large;
use crate::exact::Branches;
use crate::position::list_moves;
use rpg_core::Outcome;
use rpg_core::front::{Study, Tally};
use std::collections::HashSet;

/// How many moves the search may try.
const MAX_PLAYS: u32 = 2_000;

/// The states from which no move and no throw ever ends the game or changes a measure or a metric.
pub(super) struct DeadEnds<G: Study> {
    known: HashSet<G::State>,
    measures: usize,
}

impl<G: Study> DeadEnds<G> {
    pub(super) fn new(measures: usize) -> Self {
        Self { known: HashSet::new(), measures }
    }

    pub(super) fn contains(&mut self, game: &G, state: &G::State) -> Result<bool, Error> {
        if !self.known.contains(state) {
            let Some(Some(closed)) = unless_too_large(self.closed_set(game, state))? else {
                return Ok(false);
            };
            self.known = closed;
        }
        Ok(true)
    }

    /// All states that can follow, by depth-first search, if they are few and all count as the same draw.
    fn closed_set(&self, game: &G, start: &G::State) -> Result<Option<HashSet<G::State>>, Error> {
        let metrics = game.metrics().len();
        let as_draw = |state: &G::State| {
            let mut counts = vec![0; self.measures];
            game.tally_end(state, Outcome::Draw, &mut Tally::new(&mut counts));
            (counts, Vec::from_iter((0..metrics).map(|index| game.metric(index, state, Outcome::Draw))))
        };
        let (draw, mut counted) = (as_draw(start), vec![0; self.measures]);
        let (mut seen, mut open) = (HashSet::from([start.clone()]), vec![start.clone()]);
        let (mut moves, mut dice, mut plays) = (Vec::new(), Branches::default(), 0..MAX_PLAYS);
        while let Some(state) = open.pop() {
            list_moves(game, &state, &mut moves)?;
            for choice in &moves {
                dice.restart();
                loop {
                    let (mut next, mut tally) = (state.clone(), Tally::new(&mut counted));
                    game.play(&mut next, choice, &mut dice, &mut |event| {
                        game.tally_event(&event, &mut tally)
                    })?;
                    let is_quiet = counted.iter().all(|&count| count == 0) && as_draw(&next) == draw;
                    if plays.next().is_none() || game.outcome(&next).is_some() || !is_quiet {
                        return Ok(None);
                    }
                    if seen.insert(next.clone()) {
                        open.push(next);
                    }
                    if !dice.advance()? {
                        break;
                    }
                }
            }
        }
        Ok(Some(seen))
    }
}
