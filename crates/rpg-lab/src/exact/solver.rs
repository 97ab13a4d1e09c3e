//! The questions that the evaluator asks of a solver, each sent to the algorithm that answers it.

use super::astar::{AStar, Found};
use super::bounds::{Bounds, Mean};
use super::branches::Branches;
use super::brtdp::Brtdp;
use super::explorer::{Explore, Explored, Seen};
use super::length::{Expectations, MeanLength};
use super::meter::{Meter, StateLimit};
use super::node::MoveTable;
use super::sparse::Edge;
use super::table::{FIRST, Id, NO_CHOICE};
use super::topological::Topological;
use super::transient::{self, SolvedChain};
use super::values::Values;
use crate::error::unless_too_large;
use crate::position::Origin;
use crate::{AnyGame, Error, Policy};
use rpg_core::{Side, Step};
use std::hash::Hash;

/// What is proven about an [`Origin`].
#[derive(Clone)]
pub(crate) struct Verdict {
    pub(crate) win: Bounds,
    /// The index of the move to make, if there is one state to make it in and a win is left.
    pub(crate) choice: Option<usize>,
    /// Known only without dice.
    pub(crate) fewest_rounds: Option<u32>,
    /// The states that play goes on from.
    starts: Vec<Edge>,
}

/// All that has been solved of one game under one policy. It keeps no reference to the game.
pub(crate) struct Solver {
    explored: Explored,
    results: Results,
}

struct Results {
    /// `None` once a die has been met.
    search: Option<AStar>,
    /// The walk over all allowed moves, and the chances that it found.
    all_moves: Topological,
    values: Values,
    /// The walk over the moves of solved play, and the means that it found.
    solved_play: Topological,
    expected: Expectations,
}

impl Solver {
    /// `policy` is best play, random play or a bot. With `counts_rounds`, the cap on rounds ends the game.
    pub(crate) fn new(policy: Policy, counts_rounds: bool, limit: StateLimit) -> Self {
        let meter = Meter::new(limit);
        let results = Results {
            search: Some(AStar::default()),
            all_moves: Topological::new(),
            values: Values::new(meter.work()),
            solved_play: Topological::new(),
            expected: Expectations::new(meter.work()),
        };
        let dice = Branches::within_plays(meter.max_plays());
        let seen = Seen { meter, states: 0, choice: false, opposed_choice: false, dice };
        let mut solver = Self {
            explored: Explored { policy, counts_rounds, winner: Side::Player, table: Box::new(()), seen },
            results,
        };
        // No second thread for a quick solve: many of those run at once, each on its own thread.
        let is_alone = !matches!(limit, StateLimit::Quick(_));
        (solver.results.all_moves.parallel, solver.results.solved_play.parallel) = (is_alone, is_alone);
        solver
    }

    /// Solves every state that play can reach, also in a game without dice, for the chance that `winner` wins.
    pub(crate) fn for_every_state(mut self, winner: Side) -> Self {
        (self.results.search, self.explored.winner) = (None, winner);
        self
    }

    /// Joins the solver to its game. `progress` is told how many states are stored.
    pub(crate) fn on<'a>(
        &'a mut self,
        game: &'a AnyGame<'_>,
        progress: &'a mut dyn FnMut(u64),
    ) -> Solving<'a> {
        Solving { explorer: game.rules().explorer(&mut self.explored, progress), results: &mut self.results }
    }

    /// Resets the budget of moves for a further question. False if the solver is full, and should be replaced.
    pub(crate) fn renew(&mut self) -> bool {
        let Seen { meter, states, .. } = &mut self.explored.seen;
        *meter = Meter::new(meter.limit);
        (self.results.values.work_left, self.results.expected.work_left) = (meter.work(), meter.work());
        *states <= meter.max_states()
    }

    /// Whether the work so far would have been within another limit too. An opponent who plays best lifts any.
    pub(crate) fn fits(&self, limit: StateLimit) -> bool {
        self.met_opponent() || self.explored.seen.meter.fits(limit)
    }

    pub(crate) fn states(&self) -> u64 {
        self.explored.seen.states
    }

    pub(crate) fn met_dice(&self) -> bool {
        self.results.search.is_none()
    }

    /// Whether an opponent who plays best had a choice.
    pub(crate) fn met_opponent(&self) -> bool {
        self.explored.seen.opposed_choice
    }

    /// Whether a cap on rounds could make either side choose other moves. A shortest win is best under any cap.
    pub(crate) fn may_play_otherwise_under_a_cap(&self) -> bool {
        self.met_dice() && self.explored.seen.choice
    }

    /// The indices of the moves of a shortest win.
    pub(crate) fn route(&self, verdict: &Verdict) -> Vec<usize> {
        let search = self.results.search.iter().zip(verdict.starts.first());
        search.flat_map(|(search, start)| search.route(start.to)).collect()
    }

    pub(crate) fn move_table<S: Clone + Eq + Hash + 'static>(&self) -> Option<MoveTable<'_, S>> {
        MoveTable::new(&*self.explored.table, &self.results.values.choices)
    }

    /// The chance and the move of a state, in a solver [`for_every_state`](Self::for_every_state).
    pub(crate) fn look_up<S: Clone + Eq + Hash + 'static>(
        &self,
        state: &S,
        rounds_left: u32,
    ) -> Option<(Bounds, Option<usize>)> {
        Some(self.results.values.get(self.move_table()?.id(state, rounds_left)?))
    }

    /// Frees the memory of all chances but these, so that the lengths can take its place. Only their origins can be
    /// asked about afterwards.
    pub(crate) fn forget_chances_except(&mut self, verdicts: &[Verdict]) {
        let starts = verdicts.iter().flat_map(|verdict| &verdict.starts);
        self.results.values.forget_chances_except(starts.map(|start| start.to));
    }
}

/// A solver at work on its game.
pub(crate) struct Solving<'a> {
    explorer: Box<dyn Explore + 'a>,
    results: &'a mut Results,
}

impl Solving<'_> {
    pub(crate) fn verdict(&mut self, origin: Origin<'_>) -> Result<Verdict, Error> {
        let (explorer, Results { search, all_moves, values, .. }) = (&mut *self.explorer, &mut *self.results);
        let (starts, step) = explorer.edges_from(origin)?;
        let (ends_round, is_after_move) = (step == Step::RoundOver, matches!(origin, Origin::After(..)));
        let found = match (&mut *search, &starts[..]) {
            (Some(search), [start]) => search.shortest_win(explorer, start.to, &mut values.choices)?,
            _ => Found::Dice,
        };
        let (win, fewest_rounds) = match found {
            Found::Win { rounds } => {
                (Bounds::CERTAIN, Some(rounds.saturating_add(ends_round.into()).max(is_after_move.into())))
            }
            Found::NoWin => (Bounds::IMPOSSIBLE, None),
            Found::Dice => {
                *search = None;
                all_moves
                    .run(explorer, &starts, &|it, id, mdp| it.expand(id, mdp), &mut |it| values.solve(it))?;
                (mean_chance(values, &starts), None)
            }
        };
        let choice = if let [start] = starts[..] { values.get(start.to).1 } else { None };
        Ok(Verdict { win, choice: choice.filter(|_| !is_after_move), fewest_rounds, starts })
    }

    /// The chance that the solved play wins in the `rounds` that are left at the verdict's origin. `None` if that is
    /// within `tolerance` of its chance without a cap.
    pub(crate) fn win_within(
        &mut self,
        verdict: &Verdict,
        rounds: u32,
        tolerance: f64,
    ) -> Result<Option<Bounds>, Error> {
        if let Some(fewest) = verdict.fewest_rounds {
            return Ok((fewest > rounds).then_some(Bounds::IMPOSSIBLE));
        }
        if verdict.win.low < tolerance
            || self.mean_length(verdict)?.rounds().is_some()
                && self.results.expected.tail_bound(rounds.saturating_sub(1)) < tolerance
        {
            return Ok(None);
        }
        self.second_pass(|explorer, results| {
            let work = explorer.meter().work();
            let mut chain = SolvedChain::new(explorer, &results.values);
            transient::win_within(&mut chain, &verdict.starts, verdict.win, rounds, tolerance, work)
        })
    }

    /// How long the solved play takes from the verdict's origin.
    pub(crate) fn mean_length(&mut self, verdict: &Verdict) -> Result<MeanLength, Error> {
        if let Some(rounds) = verdict.fewest_rounds {
            return Ok(MeanLength::Rounds(rounds.into()));
        }
        let walked = self.second_pass(|explorer, Results { values, solved_play, expected, .. }| {
            expected.prepare(explorer.metrics());
            let best = |id: Id| values.choices.get(id as usize).copied().unwrap_or(NO_CHOICE);
            let expand =
                |explorer: &mut dyn Explore, id, mdp: &mut _| explorer.expand_policy(id, best(id), mdp);
            solved_play.run(explorer, &verdict.starts, &expand, &mut |batch| expected.solve(batch))
        });
        Ok(unless_too_large(walked)?
            .map_or(MeanLength::Unknown, |()| self.results.expected.mean_length(&verdict.starts)))
    }

    /// The mean number of rounds that the solved play of a new game takes, and then the mean of each of the game's own metrics.
    /// `cap` is the cap on rounds, unless the states count them. `None` if that would pass a limit.
    pub(crate) fn means(&mut self, verdict: &Verdict, cap: Option<u32>) -> Result<Option<Vec<f64>>, Error> {
        /// The cap is ignored if it ends fewer games than this.
        const NEVER: f64 = 1e-10;
        // The solver keeps nothing of a game that is over before its first move, nor of a route without dice.
        if verdict.fewest_rounds.is_some() || verdict.starts.iter().any(|start| start.to < FIRST) {
            return Ok(None);
        }
        let is_finite = self.mean_length(verdict)?.rounds().is_some();
        match cap.filter(|cap| !is_finite || self.results.expected.tail_bound(cap.saturating_sub(1)) > NEVER)
        {
            None => Ok(is_finite.then(|| self.results.expected.means(&verdict.starts))),
            Some(cap) => self.second_pass(|explorer, results| {
                // A sample can stand in for these means, so they get only a part of the work.
                let work = explorer.meter().work() / 8;
                transient::means_within(
                    &mut SolvedChain::new(explorer, &results.values),
                    &verdict.starts,
                    cap,
                    work,
                )
            }),
        }
    }

    /// Bounds the chance to win a new game that is too large to solve. The second result is as
    /// [`win_within`](Self::win_within) gives it, for the play that earns the lower bound.
    pub(crate) fn bound(&mut self, rounds: u32, tolerance: f64) -> Result<(Bounds, Option<Bounds>), Error> {
        let explorer = &mut *self.explorer;
        let Some((starts, _)) = unless_too_large(explorer.edges_from(Origin::NewGame))? else {
            return Ok((Bounds::UNKNOWN, None));
        };
        let mut brtdp = Brtdp::run(explorer, &starts)?;
        let (win, work) = (brtdp.chance(None, &starts), explorer.meter().work());
        Ok((win, transient::win_within(&mut brtdp, &starts, win, rounds, tolerance, work)?))
    }

    /// Goes over solved play again, without using up the moves that are left for new questions.
    fn second_pass<T>(&mut self, pass: impl FnOnce(&mut dyn Explore, &mut Results) -> T) -> T {
        let first = self.explorer.meter().clone();
        *self.explorer.meter() = first.for_second_pass();
        let result = pass(&mut *self.explorer, self.results);
        *self.explorer.meter() = first.after_second_pass(self.explorer.meter());
        result
    }
}

fn mean_chance(values: &Values, starts: &[Edge]) -> Bounds {
    if let [only] = starts {
        return values.get(only.to).0;
    }
    let mut mean = Mean::default();
    starts.iter().for_each(|start| mean.add(start.weight, values.get(start.to).0));
    mean.bounds()
}
