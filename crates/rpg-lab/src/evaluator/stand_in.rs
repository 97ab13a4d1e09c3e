//! Who plays where nothing is solved: the training of the learned player, and the stand-in for best play.

use super::Evaluator;
use crate::learn::TrainingConfig;
use crate::opponent::Opponent;
use crate::play::{Player, SampleConfig};
use crate::position::Origin;
use crate::{AnyGame, Effort, Error, MetricId, Policy, Progress};
use rpg_network::Network;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Bits that turn a seed into that of the training games, and of the games that choose a stand-in. No report uses those
/// dice, so the choice cannot flatter its figures.
const TRAINING_DICE: u64 = 1 << 62;
const CONTEST_DICE: u64 = 1 << 61;
/// The bot and the learned player each play this many games, in at most this many moves.
const CONTEST_GAMES: u64 = 1_000;
const CONTEST_PLAYS: u64 = 2_000_000;
/// A sign test ends the contest once one of them leads by this many standard errors.
const CLEAR_LEAD: f64 = 3.0;
/// The training is counted in this many stages, so that hints can do it a stage at a time.
const STAGES: u64 = 10;
/// Adapting to a changed game takes this many times less training than starting afresh.
const WARM_START: u64 = 8;
const WARM_START_IF_LONG: u64 = 3;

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

/// The learned player of one game, as far as it is trained.
#[derive(Default)]
pub(super) struct Learner(Mutex<Option<Trained>>);

#[derive(Clone)]
pub(super) struct Trained {
    network: Arc<Network>,
    /// How much of the training is done. With none, the network is that of a similar game.
    stages: u64,
}

impl Learner {
    /// A learner that will adapt the network of a similar game, if that has the same inputs.
    pub(super) fn going_on_from(network: Option<Arc<Network>>, game: &AnyGame<'_>) -> Self {
        Self::fitting(network.map(|network| Trained { network, stages: 0 }), game)
    }

    pub(super) fn copied_for(&self, game: &AnyGame<'_>) -> Self {
        Self::fitting(self.lock().clone(), game)
    }

    fn fitting(trained: Option<Trained>, game: &AnyGame<'_>) -> Self {
        Self(Mutex::new(trained.filter(|it| it.network.inputs() == game.rules().size().inputs)))
    }

    pub(super) fn network(&self) -> Option<Arc<Network>> {
        self.lock().as_ref().map(|trained| trained.network.clone())
    }

    /// Keeps a network, unless another thread has trained further meanwhile.
    pub(super) fn keep(&self, new: Trained) {
        let mut trained = self.lock();
        if trained.as_ref().is_none_or(|other| other.stages <= new.stages) {
            *trained = Some(new);
        }
    }

    fn lock(&self) -> MutexGuard<'_, Option<Trained>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Where games start, and how much time there is, when a player is made ready.
#[derive(Clone, Copy)]
pub(crate) struct TrainingRequest<'a> {
    pub(crate) origin: Origin<'a>,
    pub(crate) seed: u64,
    /// Whether someone is waiting for a hint. Then only one stage is trained, and the contest is shorter.
    pub(crate) is_urgent: bool,
}

type OnTraining<'a> = &'a mut dyn FnMut(f64) -> ControlFlow<()>;

impl Evaluator<'_> {
    /// Who plays a new game.
    pub(super) fn chooser(&self, progress: &mut dyn FnMut(Progress)) -> Result<Chooser, Error> {
        let choose = || {
            if self.policy() == Policy::Best && self.exact_win()?.is_ok() {
                return Ok(Chooser::new(Policy::Best, None, &self.effort));
            }
            let (total, origin) = (self.effort.training(), Origin::NewGame);
            self.sampling_chooser(
                TrainingRequest { origin, seed: self.effort.seed, is_urgent: false },
                &mut |share| {
                    progress(Progress {
                        unit: "training moves",
                        done: (share * total as f64) as u64,
                        total: Some(total),
                    });
                    ControlFlow::Continue(())
                },
            )
        };
        self.memory.chooser.get_or_init(choose).clone()
    }

    /// Who plays where nothing is solved.
    pub(crate) fn sampling_chooser(
        &self,
        request: TrainingRequest<'_>,
        progress: OnTraining<'_>,
    ) -> Result<Chooser, Error> {
        let (chooser, trained) = self.train_and_select(request, progress)?;
        trained.into_iter().for_each(|trained| self.memory.learner.keep(trained));
        Ok(chooser)
    }

    /// The same, but it leaves to the caller whether to keep the training that this took.
    pub(super) fn train_and_select(
        &self,
        request: TrainingRequest<'_>,
        progress: OnTraining<'_>,
    ) -> Result<(Chooser, Option<Trained>), Error> {
        let mut trained = None;
        let mut learn = || {
            let mut chooser = Chooser::new(Policy::Learned, None, &self.effort);
            chooser.network =
                Some(trained.insert(self.train(request, &chooser.opponent, progress)?).network.clone());
            Ok(chooser)
        };
        let chooser = match self.policy() {
            Policy::Best => self.stand_in(request, &mut learn)?,
            Policy::Learned => learn()?,
            policy => Chooser::new(policy, None, &self.effort),
        };
        Ok((chooser, trained))
    }

    pub(super) fn train(
        &self,
        request: TrainingRequest<'_>,
        opponent: &Opponent,
        progress: OnTraining<'_>,
    ) -> Result<Trained, Error> {
        let (known, all) = (self.memory.learner.lock().clone(), self.effort.training());
        let (known, decisions, stages) = match known {
            Some(known) if known.stages >= STAGES => return Ok(known),
            _ if request.is_urgent => (known, all / STAGES, 1),
            Some(similar @ Trained { stages: 0, .. }) => {
                let part = if similar.network.knows_long_games { WARM_START_IF_LONG } else { WARM_START };
                (Some(similar), all / part, STAGES)
            }
            _ => (None, all, STAGES),
        };
        let before = known.as_ref().map_or(0, |known| known.stages);
        let config = TrainingConfig {
            network: known.as_ref().map(|known| &*known.network),
            from: request.origin.position(),
            opponent,
            decisions,
            seed: request.seed.wrapping_add(before) ^ TRAINING_DICE,
        };
        Ok(Trained {
            network: Arc::new(self.game.rules().train(&config, progress)?),
            stages: before + stages,
        })
    }

    /// The learned player if it wins more of the same games than the default bot, and otherwise the bot, which is
    /// quicker. Nothing is trained if the bot wins every game, since no player could do better.
    fn stand_in(
        &self,
        request: TrainingRequest<'_>,
        learn: &mut dyn FnMut() -> Result<Chooser, Error>,
    ) -> Result<Chooser, Error> {
        let (rules, bot) = (self.game.rules(), Chooser::new(self.game.baseline(), None, &self.effort));
        if !rules.size().can_learn {
            return Ok(bot);
        }
        let plays = CONTEST_PLAYS / if request.is_urgent { 4 } else { 1 } / rules.size().move_cost;
        let (config, seed) =
            (|games| SampleConfig::new(request.origin, games, plays), request.seed ^ CONTEST_DICE);
        let mut bot_wins = Vec::new();
        let by_bot = rules.sample(bot.player(seed), &config(CONTEST_GAMES), &mut |values, so_far| {
            bot_wins.resize(so_far.games as usize, values(MetricId::WIN) > 0.0);
            false
        })?;
        if by_bot.games > 0 && by_bot.wins == by_bot.games {
            return Ok(bot);
        }
        let (learned, mut gained, mut lost) = (learn()?, 0.0, 0.0f64);
        let by_learned =
            rules.sample(learned.player(seed), &config(by_bot.games.max(1)), &mut |values, so_far| {
                let (won, bot_won) =
                    (values(MetricId::WIN) > 0.0, bot_wins.get(so_far.games as usize - 1) == Some(&true));
                gained += f64::from(won && !bot_won);
                lost += f64::from(bot_won && !won);
                (gained - lost).abs() > CLEAR_LEAD * (gained + lost).sqrt()
            })?;
        let to_beat = bot_wins.iter().take(by_learned.games as usize).filter(|&&won| won).count();
        Ok(if by_learned.wins > to_beat as u64 { learned } else { bot })
    }
}
