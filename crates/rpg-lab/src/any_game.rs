//! A game without its type.
//!
//! Only the loops that call the rules millions of times are compiled for each game. They stand behind [`Rules`], and
//! the rest of the lab, the reports and the front ends are compiled once.

use crate::exact::{Branches, Explore, Explored, explorer};
use crate::learn::{Size, Stall, TrainingConfig, train};
use crate::measured::Counts;
use crate::play::{self, Choice, OnGame, Player, Sample, SampleConfig, Totals, Trial, TrialConfig};
use crate::policy::opponent_of;
use crate::position::list_moves;
use crate::{Error, Policy, Position};
use rpg_core::front::{Measure, Metric, Per, Playbook, Study, Tactics, Tally};
use rpg_core::{Ignore, Match, Outcome, Side};
use rpg_network::Network;
use std::ops::{ControlFlow, Range};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::{fmt, iter::StepBy};

/// Any game that has [`Study`]. Make one from a reference with `into`, or from the game itself with [`new`](Self::new).
/// Clones share the game.
#[derive(Clone)]
pub struct AnyGame<'a>(Handle<'a>);

#[derive(Clone)]
enum Handle<'a> {
    Borrowed(&'a dyn Rules),
    Shared(Arc<dyn Rules + 'a>),
}

impl<'a, G: Study> From<&'a G> for AnyGame<'a> {
    fn from(game: &'a G) -> Self {
        Self(Handle::Borrowed(game))
    }
}

impl<'a> From<&AnyGame<'a>> for AnyGame<'a> {
    fn from(game: &Self) -> Self {
        game.clone()
    }
}

impl<'a> AnyGame<'a> {
    /// Takes a game.
    pub fn new(game: impl Study + 'a) -> Self {
        Self::shared(Arc::new(game))
    }

    /// Shares a game with whoever else holds it.
    pub fn shared(game: Arc<impl Study + 'a>) -> Self {
        Self(Handle::Shared(game))
    }

    /// The number of rounds after which a game is a draw.
    pub fn max_rounds(&self) -> u32 {
        self.rules().cap()
    }

    /// The game's own word for where a lost game ended: the label of the first share of losses that counts it.
    pub fn place_of_loss(&self, end: &Position) -> Option<String> {
        let mut counts = Counts::new(self.rules().all_measures(true).len());
        counts.add_game(Outcome::Loss);
        self.rules().count_loss(end, &mut Tally::new(&mut counts.cells));
        let mut measures = counts.read(self.rules().all_measures(true)).into_iter();
        Some(
            measures
                .find(|it| it.measure.per == Per::ShareOfLosses && it.reading.value() > 0.0)?
                .measure
                .label,
        )
    }

    pub(crate) fn rules(&self) -> &(dyn Rules + 'a) {
        match &self.0 {
            Handle::Borrowed(rules) => *rules,
            Handle::Shared(rules) => &**rules,
        }
    }

    pub(crate) fn has_bot(&self) -> bool {
        !self.rules().bot_policies().is_empty()
    }

    /// The default bot, or else random play.
    pub(crate) fn baseline(&self) -> Policy {
        self.rules().bot_policies().first().copied().unwrap_or(Policy::Random)
    }

    /// Whether its default bot follows rules that [`improve`](crate::improve) can edit.
    pub fn has_tactics(&self) -> bool {
        self.rules().follows_tactics()
    }

    pub(crate) fn can_learn(&self) -> bool {
        self.rules().size().can_learn
    }
}

impl fmt::Debug for AnyGame<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnyGame").finish_non_exhaustive()
    }
}

/// What can be done in a position.
#[derive(Clone, Copy)]
pub(crate) struct Situation {
    pub(crate) is_over: bool,
    pub(crate) moves: usize,
    pub(crate) side: Side,
}

pub(crate) trait Rules: Send + Sync {
    fn cap(&self) -> u32;
    fn size(&self) -> Size;
    fn bot_policies(&self) -> Vec<Policy>;
    fn opponent_policy(&self) -> Policy;
    fn all_measures(&self, with_details: bool) -> Vec<Measure>;
    fn own_metrics(&self) -> Vec<Metric>;
    fn count_loss(&self, end: &Position, tally: &mut Tally<'_>);
    fn ability_names(&self) -> Vec<String>;
    fn all_playbooks(&self) -> Vec<Playbook>;
    fn follows_tactics(&self) -> bool;
    fn denied<'a>(&self, abilities: &[&str]) -> Option<AnyGame<'a>>
    where
        Self: 'a;

    /// Refuses a position that does not fit the rules.
    fn situation(&self, position: &Position) -> Result<Situation, Error>;
    /// The position of a new game, unless dice set it up.
    fn start_without_dice(&self) -> Option<Position>;
    /// The position after the legal move with this index, unless that rolls a die.
    fn play_without_dice(&self, position: &Position, choice: usize) -> Result<Option<Position>, Error>;

    fn explorer<'a>(
        &'a self,
        explored: &'a mut Explored,
        progress: &'a mut dyn FnMut(u64),
    ) -> Box<dyn Explore + 'a>;
    fn train(
        &self,
        config: &TrainingConfig<'_>,
        progress: &mut dyn FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Network, Error>;
    fn choose(
        &self,
        player: Player<'_>,
        position: &Position,
        index: u64,
        stall: &mut Stall,
    ) -> Result<Choice, Error>;
    fn sample(
        &self,
        player: Player<'_>,
        config: &SampleConfig<'_>,
        is_enough: OnGame<'_>,
    ) -> Result<Sample, Error>;
    fn trial(&self, player: Player<'_>, config: &TrialConfig<'_>) -> Result<Trial, Error>;
    fn choices(&self, player: Player<'_>, positions: &[Position]) -> Result<Vec<usize>, Error>;
    fn simulate(
        &self,
        player: Player<'_>,
        games: Range<u64>,
        met_cap: &AtomicBool,
        totals: &mut Totals,
    ) -> Result<(), Error>;
    fn count_details(
        &self,
        player: Player<'_>,
        games: StepBy<Range<u64>>,
        max_plays: u64,
        counts: Counts,
    ) -> Result<Counts, Error>;
}

impl<G: Study> Rules for G {
    fn cap(&self) -> u32 {
        self.max_rounds()
    }

    fn size(&self) -> Size {
        Size::of(self)
    }

    fn bot_policies(&self) -> Vec<Policy> {
        self.bots().iter().map(|bot| Policy::Bot(bot.name())).collect()
    }

    fn opponent_policy(&self) -> Policy {
        opponent_of(self).0
    }

    fn all_measures(&self, with_details: bool) -> Vec<Measure> {
        if with_details { [self.measures(), self.details()].concat() } else { self.measures() }
    }

    fn own_metrics(&self) -> Vec<Metric> {
        self.metrics()
    }

    fn count_loss(&self, end: &Position, tally: &mut Tally<'_>) {
        if let Some(end) = end.downcast() {
            self.tally_end(end.state(), Outcome::Loss, tally);
        }
    }

    fn ability_names(&self) -> Vec<String> {
        self.abilities()
    }

    fn all_playbooks(&self) -> Vec<Playbook> {
        self.playbooks()
    }

    fn follows_tactics(&self) -> bool {
        self.follower(&Tactics::default()).is_some()
    }

    fn denied<'a>(&self, abilities: &[&str]) -> Option<AnyGame<'a>>
    where
        Self: 'a,
    {
        self.without(abilities).map(AnyGame::new)
    }

    fn situation(&self, position: &Position) -> Result<Situation, Error> {
        let (position, mut moves) = (position.of::<G>()?, Vec::new());
        if !self.is_valid(position.state()) {
            return Err(Error::InvalidState);
        }
        let (is_over, mut side) = (position.ending(self).is_some(), Side::Player);
        if self.outcome(position.state()).is_none() {
            list_moves(self, position.state(), &mut moves)?;
            side = self.side_to_move(position.state());
        }
        Ok(Situation { is_over, moves: moves.len(), side })
    }

    fn start_without_dice(&self) -> Option<Position> {
        let mut dice = Branches::default();
        let state = self.start(&mut dice, &mut Ignore);
        (!dice.forked()).then(|| Match::new(state, 0).into())
    }

    fn play_without_dice(&self, position: &Position, choice: usize) -> Result<Option<Position>, Error> {
        let (mut next, mut moves, mut dice) = (position.of::<G>()?.clone(), Vec::new(), Branches::default());
        self.moves(next.state(), &mut moves);
        next.play(self, moves.get(choice).ok_or(Error::NoSuchMove)?, &mut dice, &mut Ignore)?;
        Ok((!dice.forked()).then(|| next.into()))
    }

    fn explorer<'a>(
        &'a self,
        explored: &'a mut Explored,
        progress: &'a mut dyn FnMut(u64),
    ) -> Box<dyn Explore + 'a> {
        explorer(self, explored, progress)
    }

    fn train(
        &self,
        config: &TrainingConfig<'_>,
        progress: &mut dyn FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Network, Error> {
        train(self, config, progress)
    }

    fn choose(
        &self,
        player: Player<'_>,
        position: &Position,
        index: u64,
        stall: &mut Stall,
    ) -> Result<Choice, Error> {
        play::choose(self, player, position.of::<G>()?, index, stall)
    }

    fn sample(
        &self,
        player: Player<'_>,
        config: &SampleConfig<'_>,
        is_enough: OnGame<'_>,
    ) -> Result<Sample, Error> {
        play::sample(self, player, config, is_enough)
    }

    fn trial(&self, player: Player<'_>, config: &TrialConfig<'_>) -> Result<Trial, Error> {
        play::trial(self, player, config)
    }

    fn choices(&self, player: Player<'_>, positions: &[Position]) -> Result<Vec<usize>, Error> {
        play::choices(self, player, positions)
    }

    fn simulate(
        &self,
        player: Player<'_>,
        games: Range<u64>,
        met_cap: &AtomicBool,
        totals: &mut Totals,
    ) -> Result<(), Error> {
        play::simulate(self, player, games, met_cap, totals)
    }

    fn count_details(
        &self,
        player: Player<'_>,
        games: StepBy<Range<u64>>,
        max_plays: u64,
        counts: Counts,
    ) -> Result<Counts, Error> {
        play::count_details(self, player, games, max_plays, counts)
    }
}
