//! A* search for the win in the fewest rounds, in a game without dice.
//!
//! States are tried in order of `f = g + h`: the rounds played, plus the fewest that `may_win_within` allows.

use super::explorer::Explore;
use super::table::{Id, NO_CHOICE, NOT_WON, WON};
use crate::Error;
use foldhash::HashMap;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug)]
pub(super) enum Found {
    Win {
        rounds: u32,
    },
    NoWin,
    /// The search met a die or a choice of the opponent, so a single line of moves is no answer.
    Dice,
}

/// The best way to a state that one search knows.
#[derive(Clone, Copy, Default)]
struct Visit {
    /// The number of the search that found it, counted from 1.
    search: u32,
    rounds_done: u32,
    parent: Id,
    choice: u32,
}

/// The first move of a shortest win, and how many rounds that win takes.
#[derive(Clone, Copy)]
struct WinningMove {
    choice: u32,
    to: Id,
    rounds: u32,
}

/// States to try, each with its `g`, listed by their `f`. Each list is a stack, because going deep finds a win long
/// before all the states with the same `f` are tried.
type Frontier = BTreeMap<u32, Vec<(Id, u32)>>;

#[derive(Default)]
pub(super) struct AStar {
    visits: Vec<Visit>,
    /// For each search so far, whether it proved that none of its states can win.
    hopeless: Vec<bool>,
    /// The states on the way to each win found so far.
    wins: HashMap<Id, WinningMove>,
}

impl AStar {
    /// The indices of the moves from a state to its win, if one has been found.
    pub(super) fn route(&self, from: Id) -> impl Iterator<Item = usize> {
        std::iter::successors(self.wins.get(&from), |it| self.wins.get(&it.to)).map(|it| it.choice as usize)
    }

    /// Also writes the moves of a new win into `choices`, by state.
    pub(super) fn shortest_win(
        &mut self,
        explorer: &mut dyn Explore,
        root: Id,
        choices: &mut Vec<u32>,
    ) -> Result<Found, Error> {
        match (root, self.wins.get(&root)) {
            (WON, _) => return Ok(Found::Win { rounds: 0 }),
            (NOT_WON, _) => return Ok(Found::NoWin),
            (_, Some(known)) => return Ok(Found::Win { rounds: known.rounds }),
            _ => self.hopeless.push(false),
        }
        let (search, mut frontier) = (self.hopeless.len() as u32, Frontier::new());
        if let Some(min_rounds) = explorer.min_rounds(root)
            && self.improve(root, Visit { search, rounds_done: 0, parent: root, choice: 0 })
        {
            frontier.entry(min_rounds).or_default().push((root, 0));
        }
        while let Some((min_total, id, rounds_done)) = pop(&mut frontier) {
            if self.visits[id as usize].rounds_done < rounds_done {
                continue;
            }
            let Some(successors) =
                explorer.successors_without_dice(id, min_total.saturating_sub(rounds_done))?
            else {
                return Ok(Found::Dice);
            };
            for next in successors {
                let done = rounds_done.saturating_add(next.ends_round.into());
                let visit = Visit { search, rounds_done: done, parent: id, choice: next.choice };
                if next.to == WON {
                    let rounds = rounds_done.saturating_add(1);
                    choices.resize(explorer.id_limit(), NO_CHOICE);
                    self.keep_route(root, visit, rounds, choices);
                    return Ok(Found::Win { rounds });
                }
                if self.improve(next.to, visit) {
                    frontier.entry(done.saturating_add(next.min_rounds)).or_default().push((next.to, done));
                }
            }
        }
        self.hopeless[search as usize - 1] = true;
        Ok(Found::NoWin)
    }

    /// Records this path to a state and queues the state, unless a path as short is known or no win is left.
    fn improve(&mut self, id: Id, way: Visit) -> bool {
        self.visits.resize(self.visits.len().max(id as usize + 1), Visit::default());
        let known = &mut self.visits[id as usize];
        let better = match known.search {
            0 => true,
            search if search == way.search => way.rounds_done < known.rounds_done,
            search => !self.hopeless[search as usize - 1],
        };
        if better {
            *known = way;
        }
        better
    }

    /// Walks back from the winning move. A state keeps the move that it got first, so that play never changes its plan.
    fn keep_route(&mut self, root: Id, mut visit: Visit, rounds: u32, choices: &mut [u32]) {
        let mut to = WON;
        loop {
            let (from, before) = (visit.parent, self.visits[visit.parent as usize]);
            let first = WinningMove { choice: visit.choice, to, rounds: rounds - before.rounds_done };
            choices[from as usize] = self.wins.entry(from).or_insert(first).choice;
            if from == root {
                return;
            }
            (to, visit) = (from, before);
        }
    }
}

fn pop(frontier: &mut Frontier) -> Option<(u32, Id, u32)> {
    loop {
        let mut first = frontier.first_entry()?;
        if let Some((id, rounds_done)) = first.get_mut().pop() {
            return Some((*first.key(), id, rounds_done));
        }
        first.remove();
    }
}
