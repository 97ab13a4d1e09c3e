//! All that the solver can say about a new game.

use super::{Advice, Evaluator, Odds};
use crate::error::unless_too_large;
use crate::exact::{Bounds, Solver, StateLimit, Verdict};
use crate::position::Origin;
use crate::solvers::{Cap, NEGLIGIBLE, Oracle, Solvers};
use crate::{AnyGame, Error, Estimate, MeanLength, Policy, Position, SolverLimit};
use rpg_core::Side;

/// What [`solve`](crate::solve) found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// Whose chance it is: never [`Policy::Default`], but what that stood for.
    pub policy: Policy,
    /// How the opponent plays, if there is one.
    pub opponent: Option<Policy>,
    /// The chance to win if there were no cap on rounds. Endless play is not a win.
    pub win: Estimate,
    /// The chance to win before the cap, where that is lower. Best play then minds the cap, and the mean length and
    /// the opening are those of that play.
    pub win_within_cap: Option<Estimate>,
    /// How long play takes, won or not. Where no win is left, the game's first bot plays on.
    pub mean_length: MeanLength,
    /// Whether that length is cut short by the cap. If not, it is the length without one.
    pub length_is_capped: bool,
    /// The mean of each of [`AnyGame::metrics`] in the game as it is played, with its cap. If the game is too large, they are those
    /// of the sample, or there are none. If a round may never end, there is only the win.
    pub metrics: Vec<Estimate>,
    /// The limit that the game passed, if there are only bounds. There is then no opening.
    pub too_large: Option<SolverLimit>,
    /// The chance of the policy or its stand-in, where the bounds are [too wide](Self::is_too_wide) to say much.
    pub sampled: Option<Odds>,
    /// How many unfinished states the answer took.
    pub states: u64,
    /// Whether the answer was found without meeting a die or an opponent's choice. Then `shortest_win` is `None` only
    /// if there is no win.
    pub diceless: bool,
    /// A win in the fewest rounds, in a game without dice. It may come after the cap.
    pub shortest_win: Option<ShortestWin>,
    /// The first move that takes a choice or a die. `None` if there is none, if it is the opponent's, or if dice
    /// set the game up.
    pub opening: Option<Opening>,
}

impl Solution {
    /// Bounds that are further apart than this are no answer.
    pub const MAX_WIDTH: f64 = 0.01;

    /// The chance to win the game as it is played, with its cap.
    pub fn chance(&self) -> Estimate {
        self.win_within_cap.unwrap_or(self.win)
    }

    /// Whether the bounds of that chance are more than a point apart.
    pub fn is_too_wide(&self) -> bool {
        self.chance().width() > Self::MAX_WIDTH
    }
}

/// A win that no other beats in rounds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShortestWin {
    /// How many rounds it begins.
    pub rounds: u32,
    /// Every move from the start, forced ones too, as an index into the legal moves of its state.
    pub moves: Vec<usize>,
}

/// The first move that takes a choice or a die.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Opening {
    /// Where it is made.
    pub position: Position,
    /// Each move's chance if the policy plays on from there. Rounds count from the start of the game.
    pub advice: Advice,
}

fn new_game(oracle: &mut Oracle<'_>) -> Result<Verdict, Error> {
    oracle.ask(Origin::NewGame)
}

impl Evaluator<'_> {
    /// Solves a new game within all of the default memory. `progress` is told how many states are stored.
    ///
    /// With `or_bounds`, a game that is too large gets proven bounds from some of its states, and a sample if those
    /// are wide. The search for an exact answer then gives up within seconds, unless the effort has a state limit.
    ///
    /// # Errors
    /// [`Error::TooLarge`], without `or_bounds`; the policy cannot be solved; or the rules break their contract.
    pub fn into_solution(self, or_bounds: bool, progress: &mut dyn FnMut(u64)) -> Result<Solution, Error> {
        let (game, policy) = (&self.game, self.policy());
        if !policy.is_solvable() {
            return Err(Error::SimulateOnly(policy.name()));
        }
        let limit = if or_bounds { StateLimit::BeforeBounds } else { StateLimit::Full };
        let mut solvers = Solvers::new(policy, self.effort.or_states(limit).states());
        let uncapped = solvers.attempt(game, Cap::Ignored, &new_game, progress)?;
        let (mut solution, opening) = match &uncapped.answer {
            Ok(verdict) => self.without_cap(solvers.get_or_start(Cap::Ignored), verdict)?,
            Err(limit) if or_bounds => (self.bounds(*limit, progress)?, None),
            Err(limit) => return Err((*limit).into()),
        };
        match solvers.mind_the_cap(game, uncapped, &new_game, progress)? {
            Ok((verdict, cap)) => {
                let is_lower = cap != Cap::Ignored && !solution.win.ties_with(verdict.win.into());
                solution.win_within_cap = is_lower.then(|| verdict.win.into());
                solution.length_is_capped = cap == Cap::Counted;
                solution.mean_length = solvers.get_or_start(cap).on(game, progress).mean_length(&verdict)?;
                solution.metrics = self.metrics_by(&mut solvers, cap, solution.chance())?;
                if let Some((position, moves)) = opening {
                    let advice =
                        solvers.answer(game, &|oracle| Advice::exact(oracle, &position, moves, policy))?;
                    solution.opening = advice.ok().map(|(advice, _)| Opening::new(position, advice));
                }
            }
            Err(_) if solution.too_large.is_some() => {}
            Err(limit) if or_bounds => {
                let bounds = solvers.attempt(game, Cap::Applied, &new_game, progress)?.answer?;
                (solution.win_within_cap, solution.too_large) = (Some(bounds.win.into()), Some(limit));
            }
            Err(limit) => return Err(limit.into()),
        }
        drop(solvers);
        // An opponent who plays best can only be had from a solution.
        let can_sample = solution.opponent != Some(Policy::Best) && self.effort.sample_size() > 0;
        if or_bounds && solution.is_too_wide() && can_sample {
            let (odds, metrics) = self.sampling_only(None).odds_and_metrics()?;
            (solution.sampled, solution.metrics) = (Some(odds), metrics);
        }
        Ok(solution)
    }

    /// The solution as far as it ignores the cap, and the opening position with its number of moves.
    fn without_cap(
        &self,
        solver: &mut Solver,
        verdict: &Verdict,
    ) -> Result<(Solution, Option<(Position, usize)>), Error> {
        let solution = Solution {
            diceless: !solver.met_dice(),
            shortest_win: verdict
                .fewest_rounds
                .map(|rounds| ShortestWin { rounds, moves: solver.route(verdict) }),
            ..self.bare_solution(solver, verdict.win)
        };
        let (opening, mut verdicts, mut silent) =
            (opening(&self.game, solver.states())?, vec![verdict.clone()], |_| {});
        if solution.diceless {
            return Ok((solution, opening));
        }
        // The chances are the largest part of the memory, so those that are still needed are looked up now.
        if let Some((position, moves)) = &opening {
            let mut solving = solver.on(&self.game, &mut silent);
            let after = (0..*moves).map(|index| Origin::After(position, index));
            for origin in std::iter::once(Origin::At(position)).chain(after) {
                verdicts.extend(unless_too_large(solving.verdict(origin))?);
            }
        }
        solver.forget_chances_except(&verdicts);
        Ok((solution, opening))
    }

    fn bounds(&self, limit: SolverLimit, progress: &mut dyn FnMut(u64)) -> Result<Solution, Error> {
        let mut solver =
            Solver::new(self.policy(), false, self.effort.or_states(StateLimit::ForBounds).states());
        let (win, within) = solver.on(&self.game, progress).bound(self.game.max_rounds(), NEGLIGIBLE)?;
        // `within` is about the play that earns the lower bound. Other play may do better before the cap.
        let win_within_cap =
            within.map(|it| if self.policy() == Policy::Best { Bounds { high: win.high, ..it } } else { it });
        Ok(Solution {
            win_within_cap: win_within_cap.map(Into::into),
            too_large: Some(limit),
            ..self.bare_solution(&solver, win)
        })
    }

    fn bare_solution(&self, solver: &Solver, win: Bounds) -> Solution {
        // Best play is the default opponent of every game, so it counts only once it has had a choice.
        let opponent = Some(self.game.rules().opponent_policy())
            .filter(|it| *it != Policy::Best || solver.met_opponent());
        Solution {
            policy: self.policy(),
            opponent,
            win: win.into(),
            win_within_cap: None,
            mean_length: MeanLength::Unknown,
            length_is_capped: false,
            metrics: Vec::new(),
            too_large: None,
            sampled: None,
            states: solver.states(),
            diceless: false,
            shortest_win: None,
            opening: None,
        }
    }
}

impl Opening {
    fn new(position: Position, mut advice: Advice) -> Self {
        for rounds in advice.moves.iter_mut().filter_map(|odds| odds.fewest_rounds.as_mut()) {
            *rounds = rounds.saturating_add(position.rounds_done());
        }
        Self { position, advice }
    }
}

/// Plays past the forced moves without dice. More of them than the game has `states` would be a loop.
fn opening(game: &AnyGame<'_>, states: u64) -> Result<Option<(Position, usize)>, Error> {
    let Some(mut position) = game.rules().start_without_dice() else { return Ok(None) };
    for _ in 0..states {
        let situation = game.rules().situation(&position)?;
        if situation.is_over {
            break;
        }
        match game.rules().play_without_dice(&position, 0)? {
            Some(next) if situation.moves == 1 => position = next,
            _ => return Ok((situation.side == Side::Player).then_some((position, situation.moves))),
        }
    }
    Ok(None)
}
