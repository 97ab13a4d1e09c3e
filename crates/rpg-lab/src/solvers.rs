//! Exact answers that mind the cap on rounds. No other part of the lab decides about that cap.
//!
//! Counting the rounds in the state multiplies the states by the rounds, and most games end long before their cap. So
//! each question is first answered as if there were none. That answer stands if the play behind it would win as often
//! within the cap. If not, the optimal policy may change near the cap, and the question is answered again with the
//! rounds left as part of the state.

use crate::error::within_limits;
use crate::exact::{Bounds, Solver, Solving, StateLimit, Verdict};
use crate::position::Origin;
use crate::{AnyGame, Error, Policy, Position, SolverLimit};
use rpg_core::Side;

/// With no more rounds than this left, the cap is near: any effect of it counts, and counting the rounds may well
/// make the game smaller.
pub const NEAR_THE_CAP: u32 = 100;
/// From further away, a cap that moves a chance by less than this is ignored.
pub(crate) const NEGLIGIBLE: f64 = 0.001;
/// Near the cap, only a smaller effect than this is ignored, as rounding error.
const ROUNDING_ERROR: f64 = 1e-10;
/// Of the positions that one question is about, at most this many are checked against the cap.
const MAX_CHECKS: usize = 12;

/// How an answer deals with the cap on rounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cap {
    /// It does not matter.
    Ignored,
    /// The rounds left are part of the state.
    Counted,
    /// The play is that of the game without a cap, and only its wins within the cap count. That is exact for a player
    /// who would play no other way, and else a lower bound.
    Applied,
}

/// Gives a [`Question`] the solver's verdict on each position that it needs, and remembers which those were.
pub(crate) struct Oracle<'a> {
    solving: Solving<'a>,
    cap: Cap,
    max_rounds: u32,
    /// As [`Solvers::may_improve`] says.
    may_improve: bool,
    /// Each verdict so far, with the rounds that were left at its origin.
    asked: Vec<(Verdict, u32)>,
    /// The fewest rounds left at any origin, also at one that proved too large.
    min_rounds_left: u32,
}

impl Oracle<'_> {
    pub(crate) fn ask(&mut self, origin: Origin<'_>) -> Result<Verdict, Error> {
        let rounds_left = self.max_rounds.saturating_sub(origin.position().map_or(0, Position::rounds_done));
        self.min_rounds_left = self.min_rounds_left.min(rounds_left);
        let mut verdict = self.solving.verdict(origin)?;
        self.asked.push((verdict.clone(), rounds_left));
        if self.cap == Cap::Applied
            && let Some(within) = self.solving.win_within(&verdict, rounds_left, tolerance(rounds_left))?
        {
            verdict.win = if self.may_improve { Bounds { high: verdict.win.high, ..within } } else { within };
            verdict.fewest_rounds = None;
        }
        Ok(verdict)
    }
}

/// Works out an answer from verdicts. It may be run again with another solver, so it must have no side effects.
pub(crate) type Question<'a, T> = &'a dyn Fn(&mut Oracle<'_>) -> Result<T, Error>;

/// An answer and how it deals with the cap, or the limit that stopped the solver.
pub(crate) type Answer<T> = Result<(T, Cap), SolverLimit>;

/// One attempt at a question.
pub(crate) struct Attempt<T> {
    pub(crate) answer: Result<T, SolverLimit>,
    asked: Vec<(Verdict, u32)>,
    is_near_the_cap: bool,
}

/// What the cap does to the chances of uncapped play.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Effect {
    None,
    /// Less than [`NEGLIGIBLE`], as far as was checked.
    Slight,
    /// More, but not at the position that was asked about first.
    OnOthers,
    OnTheFirst,
}

/// One game under one policy, solved with and without its cap as far as questions have needed.
pub(crate) struct Solvers {
    policy: Policy,
    limit: StateLimit,
    /// If given, every state is solved, for this side's win.
    every_state: Option<Side>,
    /// Its states hold no count of rounds. It also serves [`Cap::Applied`].
    uncapped: Option<Solver>,
    capped: Option<Solver>,
}

impl Solvers {
    pub(crate) fn new(policy: Policy, limit: StateLimit) -> Self {
        Self { policy, limit, every_state: None, uncapped: None, capped: None }
    }

    /// The solver behind answers of this kind.
    pub(crate) fn get(&self, cap: Cap) -> Option<&Solver> {
        if cap == Cap::Counted { self.capped.as_ref() } else { self.uncapped.as_ref() }
    }

    fn slot(&mut self, cap: Cap) -> &mut Option<Solver> {
        if cap == Cap::Counted { &mut self.capped } else { &mut self.uncapped }
    }

    /// Whether play that minded the cap could win more often than the uncapped solution does within it.
    fn may_improve(&self) -> bool {
        self.policy == Policy::Best
            && self.uncapped.as_ref().is_some_and(Solver::may_play_otherwise_under_a_cap)
    }

    pub(crate) fn get_or_start(&mut self, cap: Cap) -> &mut Solver {
        let solver = self.take_or_start(cap);
        self.slot(cap).insert(solver)
    }

    fn take_or_start(&mut self, cap: Cap) -> Solver {
        self.slot(cap).take().unwrap_or_else(|| {
            let solver = Solver::new(self.policy, cap == Cap::Counted, self.limit);
            if let Some(winner) = self.every_state { solver.for_every_state(winner) } else { solver }
        })
    }

    /// Allows a further question as much work as the first. False if a solver was full, and had to be dropped.
    pub(crate) fn renew(&mut self) -> bool {
        let dropped = [&mut self.uncapped, &mut self.capped]
            .into_iter()
            .filter_map(|solver| solver.take_if(|it| !it.renew()));
        dropped.count() == 0
    }

    pub(crate) fn answer<T>(
        &mut self,
        game: &AnyGame<'_>,
        question: Question<'_, T>,
    ) -> Result<Answer<T>, Error> {
        let uncapped = self.attempt(game, Cap::Ignored, question, &mut |_| {})?;
        self.mind_the_cap(game, uncapped, question, &mut |_| {})
    }

    /// Solves every state that play can reach, for the chance that `winner` wins.
    pub(crate) fn into_every_state(
        mut self,
        game: &AnyGame<'_>,
        from: Origin<'_>,
        winner: Side,
    ) -> Result<Result<Solver, SolverLimit>, Error> {
        self.every_state = Some(winner);
        Ok(match self.answer(game, &|oracle| oracle.ask(from))? {
            Ok((_, cap)) => Ok(self.take_or_start(cap)),
            // If the rounds cannot be counted, the uncapped solution still gives a move for every state.
            Err(limit) => self.uncapped.take().ok_or(limit),
        })
    }

    /// Asks one solver. One that proves too large is dropped, unless it has answered before.
    pub(crate) fn attempt<T>(
        &mut self,
        game: &AnyGame<'_>,
        cap: Cap,
        question: Question<'_, T>,
        progress: &mut dyn FnMut(u64),
    ) -> Result<Attempt<T>, Error> {
        let (is_new, may_improve) = (self.get(cap).is_none(), self.may_improve());
        let (solving, max_rounds) = (self.get_or_start(cap).on(game, progress), game.max_rounds());
        let mut oracle =
            Oracle { solving, cap, max_rounds, may_improve, asked: Vec::new(), min_rounds_left: u32::MAX };
        let answer = within_limits(question(&mut oracle))?;
        let attempt = Attempt {
            answer,
            asked: std::mem::take(&mut oracle.asked),
            is_near_the_cap: oracle.min_rounds_left <= NEAR_THE_CAP,
        };
        drop(oracle);
        self.slot(cap).take_if(|_| is_new && attempt.answer.is_err());
        Ok(attempt)
    }

    /// Keeps an answer that ignored the cap, or finds a better one.
    pub(crate) fn mind_the_cap<T>(
        &mut self,
        game: &AnyGame<'_>,
        uncapped: Attempt<T>,
        question: Question<'_, T>,
        progress: &mut dyn FnMut(u64),
    ) -> Result<Answer<T>, Error> {
        let Attempt { answer, asked, is_near_the_cap } = uncapped;
        let mut ask_again = |this: &mut Self, cap| {
            Ok::<_, Error>(this.attempt(game, cap, question, progress)?.answer.map(|it| (it, cap)))
        };
        let answer = match answer {
            Ok(answer) => answer,
            // With few rounds left, the game may be small enough once they are counted.
            Err(_) if is_near_the_cap => return ask_again(self, Cap::Counted),
            Err(limit) => return Ok(Err(limit)),
        };
        let (effect, may_improve) = (self.effect(game, &asked)?, self.may_improve());
        if effect != Effect::None && (is_near_the_cap || may_improve) {
            let counted = ask_again(self, Cap::Counted)?;
            // Uncapped play would give only a lower bound, and for the main position that is no answer.
            let is_main =
                effect == Effect::OnTheFirst || effect == Effect::OnOthers && asked.len() > MAX_CHECKS;
            if counted.is_ok() || may_improve && is_main {
                return Ok(counted);
            }
        }
        match effect {
            Effect::None | Effect::Slight => Ok(Ok((answer, Cap::Ignored))),
            Effect::OnOthers | Effect::OnTheFirst => ask_again(self, Cap::Applied),
        }
    }

    fn effect(&mut self, game: &AnyGame<'_>, asked: &[(Verdict, u32)]) -> Result<Effect, Error> {
        let stride = asked.len().div_ceil(MAX_CHECKS).max(1);
        // Only the uncapped play is followed, and an opponent who plays best might stall in other ways.
        let may_stall = self.get_or_start(Cap::Ignored).met_opponent();
        let is_near = asked.iter().any(|(_, rounds_left)| *rounds_left <= NEAR_THE_CAP);
        let mut effect = if is_near && (stride > 1 || may_stall) { Effect::Slight } else { Effect::None };
        let mut silent = |_| {};
        let mut solving = self.get_or_start(Cap::Ignored).on(game, &mut silent);
        for (index, (verdict, rounds_left)) in asked.iter().enumerate().step_by(stride) {
            match solving.win_within(verdict, *rounds_left, tolerance(*rounds_left))? {
                None => {}
                Some(within) if within.low > verdict.win.low - NEGLIGIBLE => effect = Effect::Slight,
                Some(_) => return Ok(if index == 0 { Effect::OnTheFirst } else { Effect::OnOthers }),
            }
        }
        Ok(effect)
    }
}

fn tolerance(rounds_left: u32) -> f64 {
    if rounds_left <= NEAR_THE_CAP { ROUNDING_ERROR } else { NEGLIGIBLE }
}
