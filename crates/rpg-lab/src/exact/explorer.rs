//! Runs a game's rules to learn where each move leads.

use super::branches::Branches;
use super::meter::Meter;
use super::node::{Node, RoundsLeft};
use super::sparse::{Edge, SparseMdp, merge};
use super::table::{FIRST, Id, NO_CHOICE, NOT_WON, StateTable, WON, hash, move_index};
use crate::policy::{default_bot, named_bot, opponent_of};
use crate::position::{Origin, list_moves, rounds_left};
use crate::{Error, Policy, SolverLimit};
use rpg_core::front::{Bot, Study};
use rpg_core::{Ignore, Outcome, Side, Step};
use std::any::Any;
use std::ops::Range;

const STATES_BETWEEN_REPORTS: u64 = 1 << 13;
/// How many successors are looked up together.
const BATCH: usize = 32;
/// Past this many edges of one action, sorting them to merge duplicates pays.
const MERGE_ABOVE: usize = 8;

/// What an explorer keeps from one question to the next.
pub(crate) struct Explored {
    /// Best play, random play or a bot.
    pub(super) policy: Policy,
    /// Whether the rounds left before the cap are part of each state.
    pub(super) counts_rounds: bool,
    /// Whose win counts as one.
    pub(super) winner: Side,
    /// A `StateTable` of the game's nodes, once there is one.
    pub(super) table: Box<dyn Any + Send + Sync>,
    pub(super) seen: Seen,
}

pub(crate) struct Seen {
    pub(super) meter: Meter,
    pub(super) states: u64,
    /// Whether best play had a choice in any state, for the winner or for the other side.
    pub(super) choice: bool,
    pub(super) opposed_choice: bool,
    pub(super) dice: Branches,
}

/// One move in a game without dice.
pub(crate) struct Successor {
    pub(super) choice: u32,
    pub(super) to: Id,
    pub(super) ends_round: bool,
    /// A lower bound on the further rounds that a win takes, from `may_win_within`.
    pub(super) min_rounds: u32,
}

/// A game as a graph of numbered states. The algorithms see no more of it, so they are compiled once for all games.
pub(crate) trait Explore {
    fn seen(&mut self) -> &mut Seen;

    /// The states that play may go on from, each with its chance, and whether a move on the way ended its round.
    fn edges_from(&mut self, origin: Origin<'_>) -> Result<(Vec<Edge>, Step), Error>;

    /// Adds a row with every move that the policy may make. It is empty if the game rules out a win.
    fn expand(&mut self, id: Id, mdp: &mut SparseMdp) -> Result<usize, Error>;

    /// Adds a row with one action: what the policy does, given that the `best` move is known. Where there is
    /// none, the default bot plays, as it does in a simulation.
    fn expand_policy(&mut self, id: Id, best: u32, mdp: &mut SparseMdp) -> Result<usize, Error>;

    /// The game's metrics if the cap on rounds ends play in this state. `None` if a stalemate may have ended it sooner.
    fn metrics_at_the_cap(&self, id: Id) -> Option<Vec<f64>>;

    /// How many metrics the game has of its own.
    fn metrics(&self) -> usize;

    /// Whether `expand` would give the player several actions.
    fn has_choice(&mut self, id: Id) -> Result<bool, Error>;

    /// A lower bound on the rounds that a win takes, from `may_win_within`.
    fn min_rounds(&self, id: Id) -> Option<u32>;

    /// The moves that may lead to a win, with the default bot's last. The list ends early at a move that wins.
    /// `None` if a die or the opponent decides what follows. No win from here takes fewer than `min_rounds`.
    fn successors_without_dice(&mut self, id: Id, min_rounds: u32) -> Result<Option<Vec<Successor>>, Error>;

    fn meter(&mut self) -> &mut Meter {
        &mut self.seen().meter
    }

    /// One more than the highest number that a state has.
    fn id_limit(&mut self) -> usize {
        (self.seen().states + u64::from(FIRST)) as usize
    }
}

/// Goes on exploring a game. `progress` is told how many states are stored.
pub(crate) fn explorer<'a, G: Study>(
    game: &'a G,
    explored: &'a mut Explored,
    progress: &'a mut dyn FnMut(u64),
) -> Box<dyn Explore + 'a> {
    match explored.counts_rounds {
        true => Box::new(Explorer::<G, u32>::new(game, explored, progress)),
        false => Box::new(Explorer::<G, ()>::new(game, explored, progress)),
    }
}

/// A successor that is played but not yet looked up.
struct Pending<N> {
    node: N,
    hash: u64,
    /// The index of the edge whose target is filled in once this state has a number.
    edge: usize,
}

struct Explorer<'a, G: Study, R> {
    game: &'a G,
    /// The player's policy and the opponent's. A policy that names a bot comes with that bot.
    policies: [(Policy, Option<Bot<G>>); 2],
    default_bot: Option<Bot<G>>,
    winner: Side,
    table: &'a mut StateTable<Node<G::State, R>>,
    seen: &'a mut Seen,
    /// The states here are overwritten and never dropped, so that their allocations are reused.
    batch: Vec<Pending<Node<G::State, R>>>,
    /// How much of `batch` is in use.
    pending: usize,
    moves: Vec<G::Move>,
    /// The `endings` of the row that is being added.
    endings: Vec<f64>,
    progress: &'a mut dyn FnMut(u64),
}

impl<G: Study, R: RoundsLeft> Explore for Explorer<'_, G, R> {
    fn seen(&mut self) -> &mut Seen {
        self.seen
    }

    fn edges_from(&mut self, origin: Origin<'_>) -> Result<(Vec<Edge>, Step), Error> {
        let (mut edges, game) = (Vec::new(), self.game);
        let Some(position) = origin.position() else {
            self.seen.dice.restart();
            loop {
                let state = game.start(&mut self.seen.dice, &mut Ignore);
                let to = self.id(&Node { state, rounds_left: R::new(game.max_rounds()) })?;
                edges.push(Edge { to, ends_round: false, weight: self.seen.dice.weight() });
                if !self.seen.dice.advance()? {
                    return Ok((edges, Step::SameRound));
                }
            }
        };
        let position = position.of::<G>()?;
        let node = Node { state: position.state().clone(), rounds_left: R::new(rounds_left(game, position)) };
        let Origin::After(_, choice) = origin else {
            return Ok((vec![Edge { to: self.id(&node)?, ends_round: false, weight: 1.0 }], Step::SameRound));
        };
        list_moves(game, &node.state, &mut self.moves)?;
        let choice = self.moves.get(choice).ok_or(Error::NoSuchMove)?.clone();
        self.pending = 0;
        let step = self.play_every_way(&node, &choice, false, &mut edges)?;
        self.look_up(&mut edges)?;
        Ok((edges, step))
    }

    fn expand(&mut self, id: Id, mdp: &mut SparseMdp) -> Result<usize, Error> {
        if self.winner == Side::Player && !self.may_win(self.table.state(id), u32::MAX) {
            return Ok(mdp.end_row());
        }
        self.add_row(id, None, mdp)
    }

    fn expand_policy(&mut self, id: Id, best: u32, mdp: &mut SparseMdp) -> Result<usize, Error> {
        self.endings.fill(0.0);
        let row = self.add_row(id, Some(best), mdp)?;
        mdp.endings.extend(self.endings.iter().copied());
        Ok(row)
    }

    fn metrics_at_the_cap(&self, id: Id) -> Option<Vec<f64>> {
        let value = |index| self.game.metric(index, &self.table.state(id).state, Outcome::Draw);
        (!self.game.may_stall()).then(|| (0..self.metrics()).map(value).collect())
    }

    fn metrics(&self) -> usize {
        self.endings.len()
    }

    fn has_choice(&mut self, id: Id) -> Result<bool, Error> {
        let node = self.table.state(id);
        list_moves(self.game, &node.state, &mut self.moves)?;
        Ok(self.policies[0].0 == Policy::Best
            && self.game.side_to_move(&node.state) == Side::Player
            && self.moves.len() > 1
            && self.may_win(node, u32::MAX))
    }

    fn min_rounds(&self, id: Id) -> Option<u32> {
        first_that_holds(1, &|rounds| self.may_win(self.table.state(id), rounds))
    }

    fn successors_without_dice(&mut self, id: Id, min_rounds: u32) -> Result<Option<Vec<Successor>>, Error> {
        let (node, mut moves, mut successors) = (self.table.state(id).clone(), Vec::new(), Vec::new());
        list_moves(self.game, &node.state, &mut moves)?;
        let allowed = self.allowed_moves(&node.state, &moves, None);
        let has_choice = allowed.len() > 1;
        if has_choice && (self.policy_at(&node.state).0 == Policy::Random || self.is_opposed(&node.state)) {
            return Ok(None);
        }
        let favourite = if has_choice { self.default_move(&node.state, &moves) } else { allowed.start };
        for index in allowed.rev().filter(|&index| index != favourite).chain([favourite]) {
            self.seen.dice.restart();
            self.seen.meter.spend_plays(1)?;
            let mut next = node.clone();
            let ends_round = play(self.game, &mut next, &moves[index], &mut self.seen.dice)?;
            if self.seen.dice.forked() {
                return Ok(None);
            }
            let at_least = min_rounds.saturating_sub(ends_round.into()).max(1);
            let min_rounds = match end_id(self.game, self.winner, &next) {
                Some(id) => (id == WON).then_some(0),
                None => first_that_holds(at_least, &|rounds| self.may_win(&next, rounds)),
            };
            let Some(min_rounds) = min_rounds else { continue };
            successors.push(Successor { choice: index as u32, to: self.id(&next)?, ends_round, min_rounds });
            if min_rounds == 0 {
                break;
            }
        }
        Ok(Some(successors))
    }
}

impl<'a, G: Study, R: RoundsLeft> Explorer<'a, G, R> {
    fn new(game: &'a G, explored: &'a mut Explored, progress: &'a mut dyn FnMut(u64)) -> Self {
        let Explored { policy, winner, table, seen, .. } = explored;
        if !table.is::<StateTable<Node<G::State, R>>>() {
            *table = Box::new(StateTable::<Node<G::State, R>>::new());
        }
        Self {
            game,
            policies: [(*policy, named_bot(game, *policy)), opponent_of(game)],
            default_bot: default_bot(game),
            winner: *winner,
            table: table.downcast_mut().expect("the table was just made of this type"),
            seen,
            batch: Vec::new(),
            pending: 0,
            moves: Vec::new(),
            endings: vec![0.0; game.metrics().len()],
            progress,
        }
    }

    #[inline]
    fn policy_at(&self, state: &G::State) -> &(Policy, Option<Bot<G>>) {
        &self.policies[usize::from(self.game.side_to_move(state) == Side::Opponent)]
    }

    /// Whether the side to move minimises the chance to win.
    #[inline]
    fn is_opposed(&self, state: &G::State) -> bool {
        self.game.side_to_move(state) != self.winner && matches!(self.policy_at(state).0, Policy::Best)
    }

    #[inline]
    fn may_win(&self, node: &Node<G::State, R>, rounds: u32) -> bool {
        self.game.may_win_within(&node.state, rounds.min(node.rounds_left.get()))
    }

    /// The indices of the moves that the side to move may make. Best play may make any, until `best` is known.
    #[inline]
    fn allowed_moves(&self, state: &G::State, moves: &[G::Move], best: Option<u32>) -> Range<usize> {
        let index = match (self.policy_at(state), best) {
            ((_, Some(bot)), _) => bot.pick(self.game, state, moves),
            ((Policy::Best, _), Some(best)) => {
                move_index(best).unwrap_or_else(|| self.default_move(state, moves))
            }
            _ => return 0..moves.len(),
        };
        index..index + 1
    }

    /// The index of the default bot's move, or of the first move if there is no bot.
    fn default_move(&self, state: &G::State, moves: &[G::Move]) -> usize {
        self.default_bot.map_or(0, |bot| bot.pick(self.game, state, moves))
    }

    /// The node's number. A node that has not been seen is stored, and gets a new one.
    #[inline(never)]
    fn id(&mut self, node: &Node<G::State, R>) -> Result<Id, SolverLimit> {
        let Self { game, winner, table, seen, progress, .. } = self;
        end_id(*game, *winner, node).map_or_else(|| store(table, seen, progress, hash(node), node), Ok)
    }

    /// Inlined, so that the search for the best move is compiled apart from the walk that follows it.
    #[inline(always)]
    fn add_row(&mut self, id: Id, best: Option<u32>, mdp: &mut SparseMdp) -> Result<usize, Error> {
        let (node, mut moves) = (self.table.state(id).clone(), std::mem::take(&mut self.moves));
        list_moves(self.game, &node.state, &mut moves)?;
        self.pending = 0;
        let indices = self.allowed_moves(&node.state, &moves, best);
        let at_random = matches!(self.policy_at(&node.state).0, Policy::Random);
        let opposed = indices.len() > 1 && self.is_opposed(&node.state);
        self.seen.choice |= indices.len() > 1 && !at_random;
        if opposed {
            self.seen.opposed_choice = true;
            self.seen.meter.make_full();
        }
        for index in indices {
            self.play_every_way(&node, &moves[index], best.is_some(), &mut mdp.edges)?;
            self.seen.meter.allow_edges(mdp.edges.len())?;
            if !at_random {
                mdp.end_action(index as u32, opposed);
            }
        }
        if at_random {
            mdp.end_action(NO_CHOICE, false);
        }
        self.look_up(&mut mdp.edges)?;
        self.moves = moves;
        Ok(mdp.end_row())
    }

    /// Plays a move once for each way its dice can fall, and appends its edges. Some may wait for `look_up`.
    #[inline(always)]
    fn play_every_way(
        &mut self,
        node: &Node<G::State, R>,
        choice: &G::Move,
        sums_endings: bool,
        edges: &mut Vec<Edge>,
    ) -> Result<Step, Error> {
        let first_edge = edges.len();
        self.seen.dice.restart();
        loop {
            match self.batch.get_mut(self.pending) {
                Some(slot) => {
                    slot.node.state.clone_from(&node.state);
                    slot.node.rounds_left = node.rounds_left;
                }
                None => self.batch.push(Pending { node: node.clone(), hash: 0, edge: 0 }),
            }
            let (earlier, rest) = self.batch.split_at_mut(self.pending);
            let next = &mut rest[0];
            let ends_round = play(self.game, &mut next.node, choice, &mut self.seen.dice)?;
            let weight = self.seen.dice.weight();
            match (end_id(self.game, self.winner, &next.node), earlier.last()) {
                (Some(to), _) => {
                    edges.push(Edge { to, ends_round: true, weight });
                    if sums_endings {
                        let (state, sums) = (&next.node.state, self.endings.iter_mut().enumerate());
                        let outcome = self.game.outcome(state).unwrap_or(Outcome::Draw);
                        sums.for_each(|(index, sum)| {
                            *sum += weight * self.game.metric(index, state, outcome)
                        });
                    }
                }
                // Neighbouring branches often end alike, as when neither a hit nor a miss does damage.
                (None, Some(last))
                    if last.edge >= first_edge
                        && last.node == next.node
                        && edges[last.edge].ends_round == ends_round =>
                {
                    edges[last.edge].weight += weight;
                }
                (None, _) => {
                    (next.hash, next.edge) = (hash(&next.node), edges.len());
                    let known = self.table.recent_id(next.hash, &next.node);

                    match edges[first_edge..].last_mut() {
                        Some(last) if known == Some(last.to) && last.ends_round == ends_round => {
                            last.weight += weight
                        }
                        _ => edges.push(Edge { to: known.unwrap_or(NOT_WON), ends_round, weight }),
                    }
                    if known.is_none() {
                        self.table.prefetch(next.hash);
                        self.pending += 1;
                    }
                    if self.pending == BATCH {
                        self.look_up(edges)?;
                    }
                }
            }
            if !self.seen.dice.advance()? {
                self.seen.meter.spend_plays(self.seen.dice.count())?;
                if edges.len() - first_edge > MERGE_ABOVE {
                    self.look_up(edges)?;
                    merge(edges, first_edge);
                }
                return Ok(if ends_round { Step::RoundOver } else { Step::SameRound });
            }
        }
    }

    /// Gives the pending successors their numbers.
    #[inline(never)]
    fn look_up(&mut self, edges: &mut [Edge]) -> Result<(), SolverLimit> {
        let Self { table, seen, progress, batch, pending, .. } = self;
        for next in &batch[..std::mem::take(pending)] {
            edges[next.edge].to = store(table, seen, progress, next.hash, &next.node)?;
        }
        Ok(())
    }
}

/// Plays a move on one branch of the dice, and says whether it ended the round.
#[inline(always)]
fn play<G: Study, R: RoundsLeft>(
    game: &G,
    node: &mut Node<G::State, R>,
    choice: &G::Move,
    dice: &mut Branches,
) -> Result<bool, Error> {
    let ends_round = game.play(&mut node.state, choice, dice, &mut Ignore)? == Step::RoundOver;
    node.rounds_left = R::new(node.rounds_left.get().saturating_sub(ends_round.into()));
    Ok(ends_round)
}

#[inline(always)]
fn store<N: Clone + Eq + std::hash::Hash>(
    table: &mut StateTable<N>,
    seen: &mut Seen,
    progress: &mut dyn FnMut(u64),
    hash: u64,
    node: &N,
) -> Result<Id, SolverLimit> {
    table.id(hash, node, || {
        seen.meter.spend_state(node)?;
        seen.states += 1;
        if seen.states.is_multiple_of(STATES_BETWEEN_REPORTS) {
            progress(seen.states);
        }
        Ok(())
    })
}

/// Finished games are not stored: all wins share one number, and all other ends another.
#[inline]
fn end_id<G: Study, R: RoundsLeft>(game: &G, winner: Side, node: &Node<G::State, R>) -> Option<Id> {
    match game.outcome(&node.state) {
        Some(outcome) => Some(if outcome == winner.victory() { WON } else { NOT_WON }),
        None => (node.rounds_left.get() == 0).then_some(NOT_WON),
    }
}

/// Exponential search for the least number, `from` or more, that meets a monotonic condition.
fn first_that_holds(from: u32, holds: &dyn Fn(u32) -> bool) -> Option<u32> {
    if holds(from) {
        return Some(from);
    }
    if !holds(u32::MAX) {
        return None;
    }
    let (mut too_few, mut enough, mut stride) = (from, u32::MAX, 1u32);
    while enough - too_few > 1 {
        let number = too_few + stride.min((enough - too_few) / 2);
        if holds(number) {
            enough = number;
        } else {
            (too_few, stride) = (number, stride.saturating_mul(2));
        }
    }
    Some(enough)
}
