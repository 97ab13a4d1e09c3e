//! Who plays where nothing is solved. The stand-in for best play is the winner of a contest among the players that are known.

use super::Evaluator;
use super::learner::{OnTraining, TrainingRequest};
use crate::opponent::Opponent;
use crate::play::{Player, SampleConfig};
use crate::position::Origin;
use crate::rollouts::Rollouts;
use crate::{Effort, Error, Policy, Progress};
use rpg_core::front::Tactics;
use rpg_network::Network;
use std::ops::ControlFlow;
use std::sync::Arc;

/// The bit that turns a seed into that of the contest. No report uses those dice, so the choice cannot flatter its figures.
const CONTEST_DICE: u64 = 1 << 61;
/// Each player plays up to this many games, in at most this many moves. The bots that challenge the first share as many moves.
const CONTEST_GAMES: u64 = 1_000;
const CONTEST_PLAYS: u64 = 2_000_000;
/// A lead of this many standard errors is no luck, even among many players.
const CLEAR_LEAD: f64 = 3.0;
/// A bot drops out if it is not ahead after this many games.
const TRIAL_GAMES: u64 = 100;
/// A player who wins this often is as good as any can be told to be.
const NEARLY_ALWAYS: f64 = 0.985;
/// A first try of the learned player gets this many times less training.
const PILOT: u64 = 8;
/// The players are compared each time that this many more games are played.
const LOOK_EVERY: u64 = 10;

/// A policy with what it needs to choose moves, apart from a solution.
#[derive(Clone)]
pub(crate) struct Chooser {
    pub(crate) policy: Policy,
    network: Option<Arc<Network>>,
    tactics: Option<Arc<Tactics>>,
    opponent: Arc<Opponent>,
}

impl Chooser {
    pub(super) fn new(policy: Policy, effort: &Effort) -> Self {
        Self {
            policy,
            network: None,
            tactics: None,
            opponent: Arc::new(Opponent::against(policy, effort.state_limit)),
        }
    }

    pub(super) fn with_new_opponent(self, effort: &Effort) -> Self {
        Self { opponent: Self::new(self.policy, effort).opponent, ..self }
    }

    /// The same player without this ability, if a policy can name that.
    pub(super) fn without(self, ability: &str) -> Option<Self> {
        Some(Self { policy: self.policy.without(ability)?, ..self })
    }

    pub(crate) fn player(&self, seed: u64) -> Player<'_> {
        Player {
            policy: self.policy,
            network: self.network.as_deref(),
            tactics: self.tactics.as_deref(),
            solver: None,
            opponent: &self.opponent,
            seed,
        }
    }
}

impl Evaluator<'_> {
    /// Who plays a new game.
    pub(super) fn chooser(&self, progress: &mut dyn FnMut(Progress)) -> Result<Chooser, Error> {
        let choose = || {
            if self.policy() == Policy::Best && self.exact_win()?.is_ok() {
                return Ok(Chooser::new(Policy::Best, &self.effort));
            }
            self.sampling_chooser(self.new_game_request(), &mut |share| {
                progress(Progress::in_percent("percent of a player's practice", share));
                ControlFlow::Continue(())
            })
        };
        self.memory.chooser.get_or_init(choose).clone()
    }

    pub(crate) fn new_game_request(&self) -> TrainingRequest<'static> {
        TrainingRequest { origin: Origin::NewGame, seed: self.effort.seed }
    }

    /// Who plays where nothing is solved.
    pub(crate) fn sampling_chooser(
        &self,
        request: TrainingRequest<'_>,
        progress: OnTraining<'_>,
    ) -> Result<Chooser, Error> {
        match self.policy() {
            Policy::Best => self.stand_in(request, progress),
            policy if policy.learns() => self.trained(policy, request, progress),
            policy if policy.adapts() => self.searched(policy, request, progress),
            policy => Ok(Chooser::new(policy, &self.effort)),
        }
    }

    fn trained(
        &self,
        policy: Policy,
        request: TrainingRequest<'_>,
        progress: OnTraining<'_>,
    ) -> Result<Chooser, Error> {
        let chooser = Chooser::new(policy, &self.effort);
        Ok(Chooser { network: Some(self.train(request, &chooser.opponent, progress)?), ..chooser })
    }

    fn searched(
        &self,
        policy: Policy,
        request: TrainingRequest<'_>,
        progress: OnTraining<'_>,
    ) -> Result<Chooser, Error> {
        let tactics = Some(self.improved(request, progress)?.tactics().into());
        Ok(Chooser { tactics, ..Chooser::new(policy, &self.effort) })
    }

    /// The best bot, the improved tactics or the learned player: whoever wins most of the same games, and in a tie the quicker.
    ///
    /// In a variant of a game, the one of the last two that lost there is not tried again.
    fn stand_in(&self, request: TrainingRequest<'_>, progress: OnTraining<'_>) -> Result<Chooser, Error> {
        let (mut best, mut by_best) = self.best_bot(request, progress)?;
        let last_winner = self.memory.learner.similar_winner.map(Policy::unrestricted);
        let may_search = self.game.has_tactics() && last_winner != Some(Policy::Learned);
        let mut may_train = self.game.can_learn() && last_winner != Some(Policy::Improved);
        if by_best.win().known() == Some(1.0) {
            return Ok(best);
        }
        if may_search {
            let improved = self.searched(Policy::Improved, request, progress)?;
            let games = self.compete(&improved, request, by_best.games().max(1), &|_| false, progress)?;
            may_train = may_train
                && games.win().value < NEARLY_ALWAYS
                && self.is_worth_training(&by_best, request, progress)?;
            if games.beats(&by_best) {
                (best, by_best) = (improved, games);
            }
        }
        if !may_train {
            return Ok(best);
        }
        let learned = self.trained(Policy::Learned, request, progress)?;
        let is_decided = |so_far: &Rollouts| so_far.lead_over(&by_best).abs() > CLEAR_LEAD;
        let games = self.compete(&learned, request, by_best.games().max(1), &is_decided, progress)?;
        Ok(if games.beats(&by_best) { learned } else { best })
    }

    /// Whether the learned player keeps up with the bot after a small part of its training. One that does not will hardly pass
    /// that bot's improved tactics after all of it.
    fn is_worth_training(
        &self,
        by_bot: &Rollouts,
        request: TrainingRequest<'_>,
        progress: OnTraining<'_>,
    ) -> Result<bool, Error> {
        let learner = &self.memory.learner;
        if let Some(&known) = learner.is_worth_training.get().or(learner.has_a_network().then_some(&true)) {
            return Ok(known);
        }
        let mut pilot = Chooser::new(Policy::Learned, &self.effort);
        pilot.network =
            Some(self.train_for(self.effort.training() / PILOT, request, &pilot.opponent, progress)?);
        let is_decided = |so_far: &Rollouts| so_far.lead_over(by_bot).abs() > CLEAR_LEAD;
        let games = self.compete(&pilot, request, by_bot.games().max(1), &is_decided, progress)?;
        Ok(*learner.is_worth_training.get_or_init(|| games.lead_over(by_bot) >= 0.0))
    }

    /// The default bot, unless another wins clearly more. Among those others is the default one without each of its abilities,
    /// since a bot that always attacks never finds a slow combination.
    fn best_bot(
        &self,
        request: TrainingRequest<'_>,
        progress: OnTraining<'_>,
    ) -> Result<(Chooser, Rollouts), Error> {
        let (rules, default, known) =
            (self.game.rules(), self.game.baseline(), &self.memory.learner.best_bot);
        let mut challengers = Vec::from_iter(known.get().copied());
        if challengers.is_empty() {
            let restricted =
                rules.ability_names().into_iter().filter_map(|ability| default.without(&ability));
            challengers.extend(rules.bot_policies().into_iter().chain(restricted));
        }
        challengers.retain(|policy| *policy != default);
        let mut best = Chooser::new(default, &self.effort);
        if challengers.is_empty() && !self.may_train() {
            return Ok((best, Rollouts::default()));
        }
        let (mut by_best, mut plays) =
            (self.compete(&best, request, CONTEST_GAMES, &|_| false, progress)?, 0);
        for policy in challengers {
            if plays > self.contest_plays() || by_best.win().known().is_none_or(|win| win == 1.0) {
                break;
            }
            let drops_out = |so_far: &Rollouts| {
                so_far.lead_over(&by_best) < if so_far.games() < TRIAL_GAMES { -2.0 } else { 0.5 }
            };
            let challenger = Chooser::new(policy, &self.effort);
            let games = self.compete(&challenger, request, by_best.games(), &drops_out, progress)?;
            plays += games.plays;
            if games.lead_over(&by_best) > CLEAR_LEAD {
                (best, by_best) = (challenger, games);
            }
        }
        known.get_or_init(|| best.policy);
        Ok((best, by_best))
    }

    fn contest_plays(&self) -> u64 {
        CONTEST_PLAYS / self.game.rules().size().move_cost
    }

    fn compete(
        &self,
        chooser: &Chooser,
        request: TrainingRequest<'_>,
        games: u64,
        is_enough: &dyn Fn(&Rollouts) -> bool,
        progress: OnTraining<'_>,
    ) -> Result<Rollouts, Error> {
        let (config, mut is_stopped) =
            (SampleConfig::new(request.origin, games, self.contest_plays()), false);
        let done = f64::from(chooser.policy.adapts());
        let rollouts = Rollouts::play(
            &self.game,
            chooser.player(request.seed ^ CONTEST_DICE),
            &config,
            &mut |so_far| {
                is_stopped = progress(done).is_break();
                is_stopped || so_far.games().is_multiple_of(LOOK_EVERY) && is_enough(so_far)
            },
        )?;
        if is_stopped { Err(Error::Interrupted) } else { Ok(rollouts) }
    }
}
