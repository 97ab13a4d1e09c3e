//! How `sweep` and `tune` work out each of their many chances, and how they say so.

use super::figures::{Percent, count, grouped, sample_size};
use super::{at_least_one, player, solvable_policy};
use crate::Usage;
use crate::console::Console;
use rpg_core::front::Study;
use rpg_core::scenario::Limit;
use rpg_lab::{Effort, Odds, Policy};
use serde::Serialize;

pub(super) const GAMES: u64 = 10_000;
const STATES: u64 = 100_000;
/// Random play is all that could stand in for best play, and it says little, so solving is worth a longer wait.
const STATES_WITHOUT_A_BOT: u64 = 2_000_000;
/// A sample stops early once its games average this many moves, but never before `LEAST_PLAYS` in all.
const PLAYS_PER_GAME: u64 = 1_000;
const LEAST_PLAYS: u64 = 4_000_000;

#[derive(Debug, clap::Args)]
pub(super) struct Method {
    /// Who plays: best, random, default, or a bot of the game. In a sample the default bot stands in for best
    #[arg(long, value_name = "NAME", default_value = "best")]
    policy: String,
    /// How many games to sample for a value that is too large to solve [default: 10000, or 2000 to tune many keys]
    #[arg(long, value_name = "N", value_parser = at_least_one)]
    games: Option<u64>,
    /// How many states to spend on solving each value [default: 100000, or 2000000 for a game with no bot]
    #[arg(long, value_name = "N", value_parser = at_least_one)]
    max_states: Option<u64>,
}

impl Method {
    pub(super) fn settle<G: Study>(
        &self,
        game: &G,
        seed: u64,
        usual_games: u64,
    ) -> Result<(Policy, Effort), Usage> {
        let mut effort = Effort::default();
        effort.max_states =
            self.max_states.unwrap_or(if game.bots().is_empty() { STATES_WITHOUT_A_BOT } else { STATES });
        effort.games = self.games.unwrap_or(usual_games);
        effort.max_plays = (effort.games * PLAYS_PER_GAME).max(LEAST_PLAYS);
        effort.seed = seed;
        Ok((solvable_policy(game, &self.policy)?, effort))
    }
}

/// A solver ignores the cap on rounds, so only samples can show what changing it does.
pub(super) fn sample_if_cap(limit: Limit, effort: &mut Effort) {
    if limit == Limit::ROUNDS {
        effort.max_states = 0;
    }
}

/// A chance with its source.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Quoted {
    #[serde(flatten)]
    pub(super) win: Percent,
    pub(super) policy: &'static str,
    pub(super) games: Option<u64>,
}

impl From<Odds> for Quoted {
    fn from(odds: Odds) -> Self {
        Self { win: odds.win.into(), policy: odds.policy.name(), games: sample_size(odds.win) }
    }
}

/// Lines that say which of these chances are exact, which are sampled, and who played.
pub(super) fn notes<'a>(chances: impl Iterator<Item = &'a Quoted> + Clone, seed: u64) -> Vec<String> {
    let exact = chances.clone().find(|chance| chance.win.exact);
    let sampled = chances.clone().filter(|chance| chance.games.is_some());
    let unless = if chances.clone().all(|chance| chance.win.exact) { "" } else { " unless marked" };
    let mut notes =
        Vec::from_iter(exact.map(|chance| format!("Exact{unless}, with {}.", player(chance.policy))));
    if let Some(first) = sampled.clone().next() {
        let sizes = sampled.clone().filter_map(|chance| chance.games);
        let (fewest, most) =
            sizes.fold((u64::MAX, 0), |(fewest, most), games| (games.min(fewest), games.max(most)));
        let from = if fewest < most { format!("{} to ", grouped(fewest)) } else { String::new() };
        let margin = |Quoted { win, .. }: &Quoted| (win.high - win.value).max(win.value - win.low);
        let margin = (sampled.map(margin).fold(0.0, f64::max) * 1000.0).ceil() / 10.0;
        notes.push(format!(
            "~ Sampled with {}: {from}{} each, seed {seed}.",
            player(first.policy),
            count(most, "game")
        ));
        notes.push(format!("  Within {margin:.1} points, 19 times in 20."));
        if exact.is_some_and(|exact| exact.policy != first.policy) {
            notes.push(format!(
                "  Best play may do better there: raise --max-states, or use --policy {}.",
                first.policy
            ));
        }
    }
    if chances.into_iter().any(|chance| !chance.win.exact && chance.games.is_none()) {
        notes.push("~ Solved only to within bounds, which --format json gives.".into());
    }
    notes
}

/// Explains a report of certainties to someone who expected odds.
pub(super) fn suggest_luck<'a>(mut chances: impl Iterator<Item = &'a Quoted>, console: &mut Console) {
    if chances.all(|Quoted { win, .. }| win.high <= 0.0 || win.low >= 1.0) {
        console.note("without dice every chance is 0% or 100%; --luck brings misses and critical hits");
    }
}
