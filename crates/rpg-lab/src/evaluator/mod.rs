//! The one owner of "the chance to win": it solves if it can, samples if it must, and keeps what it has worked out.

mod hint;
mod learner;
mod metrics;
mod solution;
mod stand_in;

pub use hint::{Advice, MoveOdds};
pub(crate) use learner::{OnTraining, TrainingRequest};
pub(crate) use metrics::MetricSample;
pub use solution::{Opening, ShortestWin, Solution};
pub(crate) use stand_in::Chooser;

use crate::exact::StateLimit;
use crate::learn::Stall;
use crate::play::{OnGame, Player, Sample, SampleConfig};
use crate::position::Origin;
use crate::solvers::{Answer, Cap, Question, Solvers};
use crate::statistics::Moments;
use crate::tactics::Draft;
use crate::{AnyGame, Effort, Error, Estimate, MetricId, Policy, Position, Progress, SolverLimit};
use learner::Learner;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::{Arc, OnceLock, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

/// A chance to win, with all that a reader must know to trust it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Odds {
    /// The chance to win before the cap on rounds.
    pub win: Estimate,
    /// The mean of the metric that the evaluator is [`about`](Evaluator::about): by default the same as `win`.
    pub metric: Estimate,
    /// Who played: never [`Policy::Default`], and in a sample not [`Policy::Best`] but what stood in for it.
    pub policy: Policy,
    /// How many of a sample's games were draws.
    pub draws: u64,
    /// Whether a sample ran out of moves. The game then under way is left out.
    pub cut_off: bool,
    /// The limit that stopped the solver, if it was tried and failed.
    pub too_large: Option<SolverLimit>,
    /// Whether an exact chance had to count the rounds, because the cap on them matters.
    pub capped: bool,
}

impl Odds {
    pub(crate) fn new(win: Estimate, policy: Policy) -> Self {
        Self { win, metric: win, policy, draws: 0, cut_off: false, too_large: None, capped: false }
    }

    /// Whether most of a sample's games were draws.
    pub fn is_mostly_drawn(&self) -> bool {
        self.win.games.is_some_and(|games| self.draws > games / 2)
    }
}

/// Exact odds, or else the limit that stopped the solver if it was tried.
pub(crate) type Exact = Result<Odds, Option<SolverLimit>>;

/// Answers every question about one game under one [`Policy`].
///
/// It solves the game when an answer first needs that, and minds the cap on rounds. If the game is too large, it
/// samples, and for best play the strongest player that it knows stands in. It solves and trains
/// only once, and its clones share that work.
///
/// ```
/// # mod nim { include!("../../tests/lab/nim.rs"); }
/// # use {nim::Nim, rpg_core::{Match, Side}};
/// use rpg_lab::{Effort, Evaluator, Policy};
///
/// // Take 1 to 3 of 10 sticks in turn. Whoever takes the last wins.
/// let nim = Nim { sticks: 10 };
/// let mut evaluator = Evaluator::new(&nim, Policy::Best, Effort::default())?;
/// assert_eq!(evaluator.odds()?.win.value(), 1.0);
///
/// // A move is an index into the legal moves, so this one takes 3.
/// let seven_left = Match::new((7u32, Side::Player), 1).into();
/// assert_eq!(evaluator.choose(&seven_left)?, 2);
/// assert_eq!(evaluator.move_odds(&seven_left, &|| false)?.moves[0].win.value(), 0.0);
/// # Ok::<(), rpg_lab::Error>(())
/// ```
#[derive(Clone)]
pub struct Evaluator<'a> {
    pub(crate) game: AnyGame<'a>,
    pub(crate) effort: Effort,
    pub(crate) metric: MetricId,
    pub(crate) memory: Arc<Memory>,
    pub(crate) in_play: ChoiceState,
}

/// What an evaluator has worked out. It holds no reference to the game.
pub(crate) struct Memory {
    /// Never [`Policy::Default`].
    policy: Policy,
    solved: RwLock<Solved>,
    /// Who plays a new game, chosen when a sample first needs it.
    chooser: OnceLock<Result<Chooser, Error>>,
    learner: Arc<Learner>,
}

struct Solved {
    solvers: Solvers,
    new_game: Option<Result<(Odds, Cap), Option<SolverLimit>>>,
    /// The last position that proved too large.
    too_large_at: Option<(Position, SolverLimit)>,
}

/// What [`Evaluator::choose`] carries from one move of a game to the next.
#[derive(Clone, Copy, Default)]
pub(crate) struct ChoiceState {
    choices: u64,
    stall: Stall,
    /// Which solution best play follows.
    cap: Option<Cap>,
}

impl<'a> Evaluator<'a> {
    /// An evaluator that has done no work yet. By default it solves up to 500,000 states and samples 4,000 games.
    ///
    /// # Errors
    /// The game has no such policy.
    pub fn new(game: impl Into<AnyGame<'a>>, policy: Policy, effort: Effort) -> Result<Self, Error> {
        let game = game.into();
        let policy = policy.resolved(&game)?;
        Ok(Self::with_learner(game, policy, effort, Arc::default()))
    }

    fn with_learner(game: AnyGame<'a>, policy: Policy, effort: Effort, learner: Arc<Learner>) -> Self {
        let new_game = (!policy.is_solvable()).then_some(Err(None));
        let solved = Solved { solvers: Solvers::new(policy, effort.states()), new_game, too_large_at: None };
        let memory = Memory { policy, solved: solved.into(), chooser: OnceLock::new(), learner };
        Self {
            game,
            effort,
            metric: MetricId::WIN,
            memory: Arc::new(memory),
            in_play: ChoiceState::default(),
        }
    }

    /// The same, for questions about this metric in the place of the win. Its player still plays to win.
    #[must_use]
    pub fn about(self, metric: MetricId) -> Self {
        Self { metric, ..self }
    }

    /// The same question about a game, with no work done yet.
    pub(crate) fn afresh<'b>(&self, game: AnyGame<'b>, effort: Effort) -> Result<Evaluator<'b>, Error> {
        Ok(Evaluator::new(game, self.policy(), effort)?.about(self.metric))
    }

    /// An evaluator that is ready to play whole games, as in a simulation. It solves for best play within all of
    /// the default memory.
    ///
    /// # Errors
    /// The game has no such policy. Or [`Policy::Best`] was asked for, the game is too large, and it has no learned
    /// player to stand in. Or the rules break their contract.
    pub fn ready_to_play(
        game: impl Into<AnyGame<'a>>,
        policy: Policy,
        effort: Effort,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Self, Error> {
        let this = Self::new(game, policy, effort.or_states(StateLimit::Full))?;
        match this.too_large()? {
            Some(limit) if policy == Policy::Best && !this.may_train() => Err(limit.into()),
            _ => this.prepare(progress).map(|_| this),
        }
    }

    /// The same for a slightly changed game. If this game is too large to solve, that one is not tried, and its learned
    /// player goes on from what this one's knows, which is several times as quick as training afresh.
    ///
    /// # Errors
    /// The rules break their contract.
    pub fn for_variant<'b>(&self, game: impl Into<AnyGame<'b>>) -> Result<Evaluator<'b>, Error> {
        let (game, policy) = (game.into(), self.policy());
        let Err(limit) = self.exact_win()? else { return self.afresh(game, self.effort) };
        let winner = self.prepare(&mut |_| {})?;
        let learner = self.memory.learner.adapting_to(&game, Some(winner));
        Ok(Evaluator::with_learner(game, policy, self.effort, Arc::new(learner))
            .about(self.metric)
            .not_to_be_solved(limit))
    }

    /// As [`for_variant`](Self::for_variant), for one of many variants: a stand-in that follows rules is taken as it is. Rules
    /// pass over what they cannot use, where a network would misjudge the whole game.
    pub(crate) fn for_trial<'b>(&self, game: AnyGame<'b>) -> Result<Evaluator<'b>, Error> {
        match self.exact_win()? {
            Err(limit) if self.game.has_tactics() && !self.prepare(&mut |_| {})?.learns() => {
                Ok(self.moved_to(game).not_to_be_solved(limit))
            }
            _ => self.for_variant(game),
        }
    }

    /// The same player in other rules, such as those of an edited save. It forgets what it has solved, and keeps what
    /// it has learned without adapting that.
    pub fn moved_to<'b>(&self, game: impl Into<AnyGame<'b>>) -> Evaluator<'b> {
        let game = game.into();
        let learner = Arc::new(self.memory.learner.copied_for(&game));
        let moved = Evaluator::with_learner(game, self.policy(), self.effort, learner).about(self.metric);
        if let Some(chooser) = self.memory.chooser.get() {
            moved.memory.chooser.get_or_init(|| chooser.clone().map(|it| it.with_new_opponent(&self.effort)));
        }
        moved
    }

    /// The player who follows this draft.
    pub(crate) fn following(&self, draft: Draft) -> Self {
        Self::with_learner(
            self.game.clone(),
            Policy::Improved,
            self.effort,
            Arc::new(Learner::knowing(draft)),
        )
    }

    /// The same, with a stand-in that plays as this one's does where it is denied this ability. `None` if no policy names
    /// such a player.
    pub(crate) fn adopting(&self, ability: &str) -> Result<Option<Self>, Error> {
        let Some(denied) = self.game.rules().denied(&[ability]) else { return Ok(None) };
        let chooser = self.for_trial(denied)?.chooser(&mut |_| {})?;
        let Some(chooser) = chooser.without(ability) else { return Ok(None) };
        let adopted = self.sampling_only(self.exact_win()?.err().flatten());
        adopted.memory.chooser.get_or_init(|| Ok(chooser));
        Ok(Some(adopted))
    }

    /// Another policy in the same game. The two share their learned player.
    pub(crate) fn with_policy(&self, policy: Policy, effort: Effort) -> Result<Self, Error> {
        // One that does without an ability learns another game.
        let learner =
            if policy == policy.unrestricted() { self.memory.learner.clone() } else { Arc::default() };
        Ok(Self::with_learner(self.game.clone(), policy.resolved(&self.game)?, effort, learner))
    }

    /// The same work so far, with another effort for samples and variants.
    pub(crate) fn with_effort(&self, effort: Effort) -> Self {
        Self { effort, ..self.clone() }
    }

    /// The same policy, sampled even where it could be solved. `limit` is why, if the solver has been tried.
    pub(crate) fn sampling_only(&self, limit: Option<SolverLimit>) -> Self {
        let learner = self.memory.learner.clone();
        Self::with_learner(self.game.clone(), self.policy(), self.effort, learner)
            .about(self.metric)
            .not_to_be_solved(limit)
    }

    fn not_to_be_solved(self, limit: Option<SolverLimit>) -> Self {
        self.write().new_game = Some(Err(limit));
        self
    }

    /// The policy that was asked for, or what [`Policy::Default`] stood for.
    pub fn policy(&self) -> Policy {
        self.memory.policy
    }

    /// The chance to win a new game: exact if the effort allows, and else sampled on this thread.
    ///
    /// # Errors
    /// The rules break their contract.
    pub fn odds(&self) -> Result<Odds, Error> {
        self.exact()?.or_else(|_| self.sampled_odds(&mut |_, _| false))
    }

    /// Solves or trains as far as playing needs, and says who plays: the policy, or what stands in for it.
    ///
    /// # Errors
    /// The rules break their contract.
    pub fn prepare(&self, progress: &mut dyn FnMut(Progress)) -> Result<Policy, Error> {
        Ok(self.chooser(progress)?.policy)
    }

    /// The limit that keeps best play from being solved, if that is the policy and another player stands in for it.
    ///
    /// # Errors
    /// The rules break their contract.
    pub fn too_large(&self) -> Result<Option<SolverLimit>, Error> {
        Ok(if self.policy() == Policy::Best { self.exact_win()?.err().flatten() } else { None })
    }

    /// Picks the next move of a game in progress, as an index into the legal moves. It rolls no dice but its own.
    ///
    /// # Errors
    /// The game is over, the position does not fit the rules, or the rules break their contract.
    pub fn choose(&mut self, position: &Position) -> Result<usize, Error> {
        if self.game.rules().situation(position)?.is_over {
            return Err(Error::GameOver);
        }
        let (chooser, mut in_play) = (self.chooser(&mut |_| {})?, self.in_play);
        let pick = |in_play: &mut ChoiceState| {
            let solved = self.read();
            let solver = in_play.cap.and_then(|cap| solved.solvers.get(cap));
            let player = Player { solver, ..chooser.player(self.effort.seed) };
            self.game.rules().choose(player, position, in_play.choices, &mut in_play.stall)
        };
        let mut choice = pick(&mut in_play)?;
        // The first choice may come after any play, and a game without dice is solved along one route only.
        if choice.is_unsolved
            && let Ok((_, cap)) = self.solve_at(position, &|oracle| oracle.ask(Origin::At(position)))?
        {
            in_play.cap = Some(cap);
            choice = pick(&mut in_play)?;
        }
        self.in_play = ChoiceState { choices: in_play.choices + 1, ..in_play };
        Ok(choice.index)
    }

    /// The odds of a new game, if both the win and the metric can be worked out exactly.
    pub(crate) fn exact(&self) -> Result<Exact, Error> {
        match self.exact_win()? {
            Ok(odds) if self.metric != MetricId::WIN => {
                let mean = self.solved_metrics()?.and_then(|means| means.get(self.metric.index).copied());
                Ok(mean.filter(|mean| mean.is_proven()).map(|metric| Odds { metric, ..odds }).ok_or(None))
            }
            exact => Ok(exact),
        }
    }

    /// Solves a new game, the first time that it is called.
    pub(crate) fn exact_win(&self) -> Result<Exact, Error> {
        let known = self.read().new_game;
        let new_game = known.map_or_else(|| self.solve_new_game(), Ok)?;
        Ok(new_game.map(|(odds, _)| odds))
    }

    fn solve_new_game(&self) -> Result<Result<(Odds, Cap), Option<SolverLimit>>, Error> {
        let Solved { solvers, new_game, .. } = &mut *self.write();
        if let Some(known) = new_game {
            return Ok(*known);
        }
        Ok(*new_game.insert(match solvers.answer(&self.game, &|oracle| oracle.ask(Origin::NewGame))? {
            Ok((verdict, Cap::Applied)) if !Estimate::from(verdict.win).is_exact() => Err(None),
            Ok((verdict, cap)) => Ok((
                Odds { capped: cap != Cap::Ignored, ..Odds::new(verdict.win.into(), self.policy()) },
                cap,
            )),
            Err(limit) => Err(Some(limit)),
        }))
    }

    /// Answers a question about a position, with as much work allowed as for the first question.
    pub(crate) fn solve_at<T>(
        &self,
        position: &Position,
        question: Question<'_, T>,
    ) -> Result<Answer<T>, Error> {
        let Solved { solvers, new_game, too_large_at } = &mut *self.write();
        if let Some((_, limit)) = too_large_at.as_ref().filter(|(known, _)| known == position) {
            return Ok(Err(*limit));
        }
        if !solvers.renew() {
            new_game.take_if(|it| it.is_ok());
        }
        let answer = solvers.answer(&self.game, question)?;
        *too_large_at = answer.as_ref().err().map(|limit| (position.clone(), *limit));
        Ok(answer)
    }

    /// Whether the new game is solved, and would have been within this limit too.
    pub(crate) fn is_solved_within(&self, limit: StateLimit) -> Result<bool, Error> {
        let is_solved = self.exact()?.is_ok();
        let solved = self.read();
        let cap = solved.new_game.and_then(Result::ok).map(|(_, cap)| cap);
        Ok(is_solved && cap.and_then(|cap| solved.solvers.get(cap)).is_some_and(|solver| solver.fits(limit)))
    }

    /// Runs `work` with the player of new games.
    pub(crate) fn with_player<T>(
        &self,
        work: impl FnOnce(Player<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let chooser = self.chooser(&mut |_| {})?;
        if chooser.policy == Policy::Best {
            // A question about another position may have needed the solver's memory.
            self.exact_win()?.ok();
        }
        let solved = self.read();
        let solver = solved.new_game.and_then(Result::ok).and_then(|(_, cap)| solved.solvers.get(cap));
        work(Player { solver, ..chooser.player(self.effort.seed) })
    }

    /// Plays new games on this thread, until the effort is spent or `is_enough` says so. Game `i` rolls stream `i` of the seed.
    pub(crate) fn sampled_odds(&self, is_enough: OnGame<'_>) -> Result<Odds, Error> {
        let config = SampleConfig::new(Origin::NewGame, self.effort.sample_size(), self.effort.plays());
        let mut moments = Moments::default();
        let (sample, policy) = self.with_player(|player| {
            let sample = self.game.rules().sample(player, &config, &mut |values, so_far| {
                moments.fill(values(self.metric), so_far.games);
                is_enough(values, so_far)
            });
            Ok((sample?, player.policy))
        })?;
        Ok(Odds { metric: moments.estimate(self.metric.unit), ..self.odds_of(sample, policy) })
    }

    pub(crate) fn odds_of(&self, sample: Sample, policy: Policy) -> Odds {
        let too_large = self.read().new_game.and_then(Result::err).flatten();
        Odds { draws: sample.draws, cut_off: sample.cut_off, too_large, ..Odds::new(sample.win(), policy) }
    }

    /// An exact chance does not tell a draw from a loss. This plays a few games with the default bot or at random, and
    /// gives that policy if most of them are draws.
    ///
    /// # Errors
    /// The rules break their contract.
    pub fn policy_that_mostly_draws(game: &AnyGame<'_>) -> Result<Option<Policy>, Error> {
        let mut effort = Effort::default().with_games(20);
        effort.max_plays = Some(500_000);
        let odds = Evaluator::new(game, game.baseline(), effort)?.sampled_odds(&mut |_, _| false)?;
        Ok(odds.is_mostly_drawn().then_some(odds.policy))
    }

    /// Whether sampling this policy may need training, or a search for tactics.
    pub(crate) fn may_train(&self) -> bool {
        self.policy().adapts()
            || self.policy() == Policy::Best && (self.game.can_learn() || self.game.has_tactics())
    }

    /// Whether games are so long that adapting may leave the learned player well short of what it would learn afresh.
    pub(crate) fn adapts_slowly(&self) -> Result<bool, Error> {
        let is_learned = self.prepare(&mut |_| {})?.unrestricted() != Policy::Improved;
        Ok(is_learned
            && self.may_train()
            && self.memory.learner.network().is_some_and(|network| network.knows_long_games))
    }

    pub(crate) fn is_trained(&self) -> bool {
        self.memory.learner.network().is_some()
    }

    fn read(&self) -> RwLockReadGuard<'_, Solved> {
        self.memory.solved.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self) -> RwLockWriteGuard<'_, Solved> {
        self.memory.solved.write().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Evaluator<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Evaluator").field(&self.policy()).finish()
    }
}
