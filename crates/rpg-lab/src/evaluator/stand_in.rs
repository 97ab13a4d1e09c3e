//! Who plays where nothing is solved. The stand-in for best play is the winner of a contest among the players that are known.

use super::Evaluator;
use super::learner::{OnTraining, TrainingRequest};
use crate::opponent::Opponent;
use crate::play::{Player, SampleConfig};
use crate::position::Origin;
use crate::rollouts::Rollouts;
use crate::{Effort, Error, Policy, Progress};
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
/// The players are compared each time that this many more games are played.
const LOOK_EVERY: u64 = 10;

/// A policy with what it needs to choose moves, apart from a solution.
#[derive(Clone)]
pub(crate) struct Chooser {
    pub(crate) policy: Policy,
    network: Option<Arc<Network>>,
    opponent: Arc<Opponent>,
}

impl Chooser {
    pub(super) fn new(policy: Policy, network: Option<Arc<Network>>, effort: &Effort) -> Self {
        Self { policy, network, opponent: Arc::new(Opponent::against(policy, effort.state_limit)) }
    }

    pub(super) fn with_new_opponent(self, effort: &Effort) -> Self {
        Self::new(self.policy, self.network, effort)
    }

    pub(crate) fn player(&self, seed: u64) -> Player<'_> {
        Player {
            policy: self.policy,
            network: self.network.as_deref(),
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
                return Ok(Chooser::new(Policy::Best, None, &self.effort));
            }
            let (total, origin) = (self.effort.training(), Origin::NewGame);
            self.sampling_chooser(TrainingRequest { origin, seed: self.effort.seed }, &mut |share| {
                progress(Progress {
                    unit: "training moves",
                    done: (share * total as f64) as u64,
                    total: Some(total),
                });
                ControlFlow::Continue(())
            })
        };
        self.memory.chooser.get_or_init(choose).clone()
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
            policy => Ok(Chooser::new(policy, None, &self.effort)),
        }
    }

    fn trained(
        &self,
        policy: Policy,
        request: TrainingRequest<'_>,
        progress: OnTraining<'_>,
    ) -> Result<Chooser, Error> {
        let chooser = Chooser::new(policy, None, &self.effort);
        Ok(Chooser { network: Some(self.train(request, &chooser.opponent, progress)?), ..chooser })
    }

    /// The learned player if it wins more of the same games than the best bot, and otherwise that bot, which is
    /// quicker. Nothing is trained if the bot wins every game, since no player could do better.
    fn stand_in(&self, request: TrainingRequest<'_>, progress: OnTraining<'_>) -> Result<Chooser, Error> {
        let (bot, by_bot) = self.best_bot(request, progress)?;
        if !self.game.can_learn() || by_bot.win().known() == Some(1.0) {
            return Ok(bot);
        }
        let learned = self.trained(Policy::Learned, request, progress)?;
        let is_decided = |so_far: &Rollouts| so_far.lead_over(&by_bot).abs() > CLEAR_LEAD;
        let by_learned = self.compete(&learned, request, by_bot.games().max(1), &is_decided, progress)?;
        let is_better =
            by_learned.lead_over(&by_bot) > 0.0 || by_bot.games() == 0 && by_learned.win().value > 0.0;
        Ok(if is_better { learned } else { bot })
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
        let mut best = Chooser::new(default, None, &self.effort);
        if challengers.is_empty() && !self.game.can_learn() {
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
            let challenger = Chooser::new(policy, None, &self.effort);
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
        let done = f64::from(chooser.policy.learns());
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
