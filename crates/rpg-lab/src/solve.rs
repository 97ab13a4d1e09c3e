//! The exact chance to win.

use crate::advise::exact_advice;
use crate::exact::{Branches, Budget, Chooser, Solver};
use crate::play::list_moves;
use crate::{Advice, Bounds, Error, Policy};
use rpg_core::front::Study;
use rpg_core::{Game, Ignore, Match};

/// What to [`solve`]. Start from the default and set fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolveOptions {
    /// Whose chance: [`Policy::Best`] by default.
    pub policy: Policy,
    /// The most states to store, with 100 calls of `play` allowed for each. `None` is 2 million, or as many as
    /// fit in about 512 MiB.
    pub max_states: Option<u64>,
}

impl Default for SolveOptions {
    fn default() -> Self {
        Self { policy: Policy::Best, max_states: None }
    }
}

/// What [`solve`] found, for a game with states `S` and moves `M`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution<S, M> {
    /// Whose chance it is: never [`Policy::Default`], but what that stood for.
    pub policy: Policy,
    /// The chance to win. Endless play is not a win, and [`Game::max_rounds`] is ignored.
    pub win: Bounds,
    /// How many unfinished states the answer took.
    pub states: u64,
    /// Whether the answer was found without meeting a die. Then `shortest_win` is `None` only if there is no win.
    pub diceless: bool,
    /// A win in the fewest rounds, in a game without dice.
    pub shortest_win: Option<ShortestWin<M>>,
    /// The first move that takes a choice or a die. `None` if there is none, or if dice set the game up.
    pub opening: Option<Opening<S, M>>,
}

/// A win that no other beats in rounds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShortestWin<M> {
    /// How many rounds it begins, as [`Match::rounds`] counts them.
    pub rounds: u32,
    /// Every move from the start, forced ones too.
    pub moves: Vec<M>,
}

/// The first move that takes a choice or a die.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Opening<S, M> {
    /// Where it is made.
    pub position: Match<S>,
    /// Each move's chance if the policy plays on from there. Rounds count from the start of the game.
    pub advice: Advice<M>,
}

/// Finds the exact chance to win by trying every move and every throw. `progress` hears how many states are
/// stored.
///
/// # Errors
/// [`Error::TooLarge`]; the policy is unknown or [`Policy::Lookahead`]; or the rules break their contract.
pub fn solve<G: Study>(
    game: &G,
    options: &SolveOptions,
    mut progress: impl FnMut(u64),
) -> Result<Solution<G::State, G::Move>, Error> {
    let chooser = Chooser::new(game, options.policy)?;
    let policy = chooser.policy();
    let mut solver = Solver::new(game, chooser, Budget::full(options.max_states));
    solver.report_to(&mut progress);
    let verdict = solver.new_game()?;
    let states = solver.states();
    let diceless = !solver.met_dice();
    let shortest_win = match verdict.fewest_rounds {
        Some(rounds) => Some(ShortestWin { rounds, moves: solver.winning_moves()? }),
        None => None,
    };
    let mut opening = None;
    if let Some(position) = opening_position(game, states)? {
        let mut advice = exact_advice(&mut solver, position.state())?;
        for rounds in advice.moves.iter_mut().filter_map(|odds| odds.fewest_rounds.as_mut()) {
            *rounds = rounds.saturating_add(position.rounds_done());
        }
        opening = Some(Opening { position, advice });
    }
    Ok(Solution { policy, win: verdict.win, states, diceless, shortest_win, opening })
}

/// Plays past the forced moves without dice. More of them than the game has `states` would be a loop.
fn opening_position<G: Game>(game: &G, states: u64) -> Result<Option<Match<G::State>>, Error> {
    let mut dice = Branches::default();
    let mut position = Match::new(game.start(&mut dice, &mut Ignore), 0);
    let mut moves = Vec::new();
    if dice.forked() {
        return Ok(None);
    }
    for _ in 0..states {
        if game.outcome(position.state()).is_some() {
            break;
        }
        list_moves(game, position.state(), &mut moves)?;
        let mut next = position.clone();
        next.play(game, &moves[0], &mut dice, &mut Ignore)?;
        if moves.len() > 1 || dice.forked() {
            return Ok(Some(position));
        }
        position = next;
    }
    Ok(None)
}
