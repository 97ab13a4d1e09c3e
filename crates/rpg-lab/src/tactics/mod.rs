//! Better tactics, as rules that a person can read.
//!
//! `neighbours` proposes edits to a `draft`, `search` keeps those that win more, and `prune` takes back those that do not pay.
//! The `referee` plays all their games.

mod draft;
mod neighbours;
mod prune;
mod referee;
mod search;

pub(crate) use draft::Draft;

use crate::evaluator::{OnTraining, TrainingRequest};
use crate::position::Origin;
use crate::{AnyGame, Effort, Error, Estimate, Evaluator, Odds, OnProgress, Policy, Progress};
use referee::Referee;
use rpg_core::front::{Rule, Tactics, Unit};
use search::Search;
use std::ops::ControlFlow;

/// The games of a search for a stand-in, and of one that was asked for, if they are short.
pub(crate) const GAMES_FOR_A_STAND_IN: u64 = 110_000;
const GAMES_TO_IMPROVE: u64 = 300_000;
/// The games that tell what an edit is worth, and the chance before and after all of them.
const GAMES_TO_MEASURE: u64 = 20_000;

/// Bits that turn a seed into those of the search, of pruning and of the figures, so that none of them sees another's dice.
const SEARCH_DICE: u64 = 1 << 60;
const PRUNING_DICE: u64 = 1 << 59;
const MEASURING_DICE: u64 = 1 << 58;

/// What [`improve`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Improvement {
    /// The chance with the tactics that the search began with.
    pub before: Odds,
    /// The chance with all edits made, in the same games.
    pub after: Odds,
    /// The one that is worth most comes first.
    pub edits: Vec<TacticsEdit>,
    /// The tactics with all edits made.
    pub tactics: Tactics,
    /// Whether the search was stopped before its end.
    pub is_cut_short: bool,
}

/// A rule that was added, dropped, moved or changed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TacticsEdit {
    /// The name of the member whose rule it is.
    pub member: String,
    /// The rule as it is listed, unless it is new.
    pub old: Option<PlacedRule>,
    /// The rule as it is now, unless it is dropped.
    pub new: Option<PlacedRule>,
    /// Whether the edit is what put it in its place.
    pub is_placed: bool,
    /// The chance with all edits, less that with all but this one.
    pub difference: Estimate,
}

/// A rule, and its index among the member's.
#[derive(Clone, Debug)]
pub struct PlacedRule {
    /// The index.
    pub place: usize,
    /// The rule.
    pub rule: Rule,
}

/// Searches for better tactics than the default bot's, and keeps the few edits that pay. No figure depends on the number of
/// threads. Once `should_stop` says so, it goes on with the best so far.
///
/// # Errors
/// [`Error::UnknownPolicy`] unless the game [has tactics](AnyGame::has_tactics), or the rules break their contract.
pub fn improve(
    game: &AnyGame<'_>,
    effort: Effort,
    progress: OnProgress<'_>,
    should_stop: &dyn Fn() -> bool,
) -> Result<Improvement, Error> {
    Policy::Improved.resolved(game)?;
    let (request, budget) =
        (TrainingRequest { origin: Origin::NewGame, seed: effort.seed }, effort.times(GAMES_TO_IMPROVE));
    let (draft, searched) = search(game, &effort, request, None, budget, &mut |share| {
        progress(Progress::in_percent("percent of the search", share));
        if should_stop() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let is_cut_short = searched == Err(Error::Interrupted);
    let games = if is_cut_short { GAMES_TO_MEASURE / 10 } else { searched.map(|()| GAMES_TO_MEASURE)? };
    Ok(Improvement { is_cut_short, ..explain(game, effort, draft, games, progress)? })
}

/// The best draft that `budget` games lead to, from the listed tactics or from those of a similar game; and whether the search
/// came to its end.
pub(crate) fn search(
    game: &AnyGame<'_>,
    effort: &Effort,
    request: TrainingRequest<'_>,
    similar: Option<&Draft>,
    budget: u64,
    progress: OnTraining<'_>,
) -> (Draft, Result<(), Error>) {
    let playbooks = game.rules().all_playbooks();
    let similar = similar.filter(|draft| draft.members.len() == playbooks.len());
    let draft = similar.cloned().unwrap_or_else(|| Draft::listed(&playbooks));
    let request = TrainingRequest { seed: request.seed ^ SEARCH_DICE, ..request };
    match Referee::new(game, effort, request, &draft, budget, progress).map(Referee::for_a_search) {
        Err(error) => (draft, Err(error)),
        Ok(mut referee) => {
            let mut search = Search::new(&mut referee, &playbooks, draft, !request.seed);
            let searched = search.run();
            (search.draft, searched)
        }
    }
}

/// Prunes a draft, and measures what is left of it in about `games` games for each figure.
pub(crate) fn explain(
    game: &AnyGame<'_>,
    effort: Effort,
    draft: Draft,
    games: u64,
    progress: OnProgress<'_>,
) -> Result<Improvement, Error> {
    let playbooks = game.rules().all_playbooks();
    let (listed, games) = (Draft::listed(&playbooks), effort.games.unwrap_or(effort.times(games)));
    let budget = 3 * games * (draft.changes_from(&listed).len() as u64 + 1);
    let mut show = |share| {
        progress(Progress::in_percent("percent of weighing the edits", share));
        ControlFlow::Continue(())
    };
    let on_dice = |dice| TrainingRequest { origin: Origin::NewGame, seed: effort.seed ^ dice };
    let mut referee = Referee::new(game, &effort, on_dice(PRUNING_DICE), &draft, budget, &mut show)?;
    let games = if effort.games.is_some() { games } else { referee.games_for(games).max(1) };
    let draft = prune::prune(&mut referee, draft, &listed, games)?;

    let mut referee = Referee::new(game, &effort, on_dice(MEASURING_DICE), &draft, budget, &mut show)?;
    let (draft, weighed) = prune::measure(&mut referee, draft, &listed, games)?;
    let placed = |(place, rule): (usize, &Rule)| PlacedRule { place, rule: rule.clone() };
    let edit = |prune::Weighed { change: (member, id), gain }| TacticsEdit {
        member: playbooks[member].member.clone(),
        old: listed.find(member, id).map(placed),
        new: draft.find(member, id).map(placed),
        is_placed: draft.is_placed(member, id),
        difference: gain.wins.paired_difference(Unit::Chance),
    };
    let edits = Vec::from_iter(weighed.into_iter().rev().map(edit));
    let sampler = Evaluator::new(game, Policy::Default, effort.with_games(games))?.sampling_only(None);
    let before = sampler.odds()?;
    let after = if edits.is_empty() { before } else { sampler.following(draft.clone()).odds()? };
    Ok(Improvement { before, after, edits, tactics: draft.tactics(), is_cut_short: false })
}
