//! Which games of a sample were won, so that two samples on the same dice can be compared game by game.

use crate::play::{Player, Sample, SampleConfig};
use crate::statistics::Moments;
use crate::{AnyGame, Error, Estimate, MetricId};
use rpg_core::front::Unit;

#[derive(Clone, Default)]
pub(crate) struct Rollouts {
    wins: Vec<bool>,
    /// How many moves they took.
    pub(crate) plays: u64,
}

impl Rollouts {
    /// Plays games until they are all done, or `is_enough` says so after one.
    pub(crate) fn play(
        game: &AnyGame<'_>,
        player: Player<'_>,
        config: &SampleConfig<'_>,
        is_enough: &mut dyn FnMut(&Self) -> bool,
    ) -> Result<Self, Error> {
        let mut this = Self::default();
        let Sample { plays, .. } = game.rules().sample(player, config, &mut |values, so_far| {
            this.wins.resize(so_far.games as usize, values(MetricId::WIN) > 0.0);
            this.plays = so_far.plays;
            is_enough(&this)
        })?;
        Ok(Self { plays, ..this })
    }

    pub(crate) fn games(&self) -> u64 {
        self.wins.len() as u64
    }

    pub(crate) fn win(&self) -> Estimate {
        Estimate::share(self.wins.iter().filter(|&&won| won).count() as u64, self.games())
    }

    fn changes_from(&self, other: &Self) -> Moments {
        Moments::of(
            self.wins.iter().zip(&other.wins).map(|(&own, &others)| f64::from(own) - f64::from(others)),
        )
    }

    /// This chance less the other, in the games that both finished.
    pub(crate) fn minus(&self, other: &Self) -> Estimate {
        self.changes_from(other).paired_difference(Unit::Chance)
    }

    /// Whether it won more of those games, or any at all where the other finished none.
    pub(crate) fn beats(&self, other: &Self) -> bool {
        self.lead_over(other) > 0.0 || other.games() == 0 && self.win().value > 0.0
    }

    /// By how many standard errors it won more of those games: a sign test.
    pub(crate) fn lead_over(&self, other: &Self) -> f64 {
        self.changes_from(other).lead()
    }
}
