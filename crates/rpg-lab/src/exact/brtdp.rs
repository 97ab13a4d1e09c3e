//! Bounded real-time dynamic programming (BRTDP; Brazdil and others, 2014): proven bounds from part of an MDP.
//!
//! Every state starts with the bounds 0 and 1, and a Bellman backup keeps both true. A trial picks a move, draws
//! a successor in proportion to its chance times its gap, and backs up along its path. Picks and draws decide
//! only where to look. Inside an end component upper bounds never fall by themselves, so from time to time they
//! are cut to the component's best exit. An opponent's state follows its move with the least lower bound.

use super::Bounds;
use super::bounds::Mean;
use super::component::{Component, Target};
use super::end_components;
use super::explorer::Explore;
use super::sparse::{Edge, SparseMdp};
use super::table::{Id, NO_CHOICE};
use super::transient::PolicyChain;
use crate::Error;
use rpg_core::{Chance, SeededDice};

/// Bounds this close have met: they agree in every digit that is shown.
const MET: f64 = 5e-11;
/// A trial ends where the gap is below this share of the gap at the start, or when this share of the play in
/// its new states is still undecided.
const SMALL_GAP: f64 = 0.1;
/// Trials get this many times the work of one pass over all states before the next pass.
const TRIALS_PER_PASS: u64 = 8;
/// A state's own move is followed while its gap is over this share of the state's.
const OWN_SHARE: f64 = 0.5;
/// Upper bounds are compared to this precision.
const TIE: f64 = 1e-12;
const UNEXPLORED: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Node {
    win: Bounds,
    row: u32,
    /// The move that earns the lower bound; until one does, the default bot's.
    choice: u32,
    /// The last trial that came here.
    trial: u32,
    /// Whether the row has all the moves, and not only the default bot's.
    complete: bool,
}

pub(super) struct Brtdp {
    nodes: Vec<Node>,
    mdp: SparseMdp,
    /// The state of each row. A state gets a second row when it is completed.
    ids: Vec<Id>,
    dice: SeededDice,
    trials: u32,
    /// Whether a trial has run in a circle since the last pass.
    met_cycle: bool,
    /// Edges followed so far.
    work: u64,
}

impl Brtdp {
    /// Narrows the bounds of the starts until they meet or the explorer's budget is spent.
    pub(super) fn run(explorer: &mut dyn Explore, starts: &[Edge]) -> Result<Self, Error> {
        let nodes = [Bounds::CERTAIN, Bounds::IMPOSSIBLE].map(Node::new).to_vec();
        let (mdp, ids, dice) = (SparseMdp::default(), Vec::new(), SeededDice::new(0));
        let mut this = Self { nodes, mdp, ids, dice, trials: 0, met_cycle: false, work: 0 };
        this.nodes.resize(explorer.id_limit(), Node::new(Bounds::UNKNOWN));
        let (mut path, mut last_pass) = (Vec::new(), 0);
        while this.work < explorer.meter().work() && this.chance(None, starts).gap() > MET {
            match this.trial(explorer, starts, &mut path) {
                Err(Error::TooLarge(_)) => break,
                other => other?,
            }
            path.drain(..).rev().for_each(|id| this.back_up(id));
            if this.work - last_pass > TRIALS_PER_PASS * this.mdp.edges.len() as u64 {
                this.pass();
                last_pass = this.work;
            }
        }
        this.pass();
        Ok(this)
    }

    /// The mean of the bounds behind these edges. Those back to the state `from` are divided out.
    #[inline]
    pub(super) fn chance(&self, from: Option<Id>, edges: &[Edge]) -> Bounds {
        let mut mean = Mean::default();
        for edge in edges.iter().filter(|edge| Some(edge.to) != from) {
            mean.add(edge.weight, self.nodes[edge.to as usize].win);
        }
        mean.bounds()
    }

    fn trial(
        &mut self,
        explorer: &mut dyn Explore,
        starts: &[Edge],
        path: &mut Vec<Id>,
    ) -> Result<(), Error> {
        self.trials = self.trials.wrapping_add(1);
        self.work += starts.len() as u64;
        let small_gap = self.chance(None, starts).gap() * SMALL_GAP;
        let mut next = draw(&self.nodes, None, starts, &mut self.dice);
        let (rows_before, mut revisits, mut undecided) = (self.ids.len(), 0, 1.0);
        while let Some(id) = next.filter(|&id| self.nodes[id as usize].win.gap() > small_gap) {
            let revisit = std::mem::replace(&mut self.nodes[id as usize].trial, self.trials) == self.trials;
            if revisit {
                (self.met_cycle, revisits) = (true, revisits + 1);
                if self.ids.len() > rows_before || 3 * revisits > 8 + 2 * path.len() {
                    break;
                }
            }
            let node = self.nodes[id as usize];
            if node.row == UNEXPLORED || !node.complete && (revisit || !self.is_promising(id)) {
                self.expand(explorer, id)?;
            }
            path.push(id);
            let row = self.nodes[id as usize].row as usize;
            self.work += 1 + self.mdp.edge_range(row).len() as u64;
            let choice = self.pick(id, revisit);
            let edges = self.mdp.action(row, choice).unwrap_or_default();
            // Sampling never picks a finished game, so without this a trial could follow ever less likely throws
            // for ever.
            if node.row == UNEXPLORED {
                undecided *= self.chance(Some(id), edges).gap();
            }
            next = draw(&self.nodes, Some(id), edges, &mut self.dice).filter(|_| undecided > SMALL_GAP);
        }
        Ok(())
    }

    /// Whether most of the state's gap comes from its current best move. Always trying the move with the highest upper
    /// bound would scatter the trials over moves whose bound is high only because they are unexplored.
    fn is_promising(&self, id: Id) -> bool {
        let Node { win, row, choice, .. } = self.nodes[id as usize];
        let own = self.mdp.action(row as usize, choice).map(|edges| self.chance(Some(id), edges));
        own.is_some_and(|own| own.gap() > OWN_SHARE * (win.high - own.low))
    }

    /// The move for a trial to follow. In a cycle it is a random one of those with the highest upper bound, so that
    /// the trial gets out.
    fn pick(&mut self, id: Id, in_cycle: bool) -> u32 {
        let Node { row, choice: own, .. } = self.nodes[id as usize];
        if self.mdp.is_opposed(row as usize) || !in_cycle && self.is_promising(id) {
            return own;
        }
        let mut best = ((0.0, 0), own);
        for (choice, edges) in self.mdp.actions(row as usize) {
            let high = (self.chance(Some(id), edges).high / TIE).round();
            let rank = (high, if in_cycle { self.dice.roll(u32::MAX) } else { u32::from(choice == own) });
            if rank > best.0 {
                best = (rank, choice);
            }
        }
        best.1
    }

    /// Explores the default bot's move the first time, and all moves the second.
    fn expand(&mut self, explorer: &mut dyn Explore, id: Id) -> Result<(), Error> {
        let node = self.nodes[id as usize];
        let complete = node.row != UNEXPLORED || !explorer.has_choice(id)?;
        let row = match complete {
            true => explorer.expand(id, &mut self.mdp)?,
            false => explorer.expand_policy(id, NO_CHOICE, &mut self.mdp)?,
        };
        let first_move = self.mdp.actions(row).next().map_or(NO_CHOICE, |(choice, _)| choice);
        let choice = if node.row == UNEXPLORED { first_move } else { node.choice };
        self.ids.push(id);
        self.nodes.resize(explorer.id_limit(), Node::new(Bounds::UNKNOWN));
        self.nodes[id as usize] = Node { row: row as u32, choice, complete, ..node };
        Ok(())
    }

    fn back_up(&mut self, id: Id) {
        let mut node = self.nodes[id as usize];
        if self.mdp.is_opposed(node.row as usize) {
            return self.back_up_opposed(id);
        }
        let mut high: f64 = if node.complete { 0.0 } else { 1.0 };
        for (choice, edges) in self.mdp.actions(node.row as usize) {
            let chance = self.chance(Some(id), edges);
            // A smaller gain is rounding error, and switching moves for it could make play loop for ever.
            if chance.low > node.win.low * (1.0 + 1e-13) {
                (node.win.low, node.choice) = (chance.low, choice);
            }
            high = high.max(chance.high);
            self.work += edges.len() as u64;
        }
        node.win.cut_to(high);
        self.nodes[id as usize] = node;
    }

    fn back_up_opposed(&mut self, id: Id) {
        let mut node = self.nodes[id as usize];
        let (mut least, mut rank) = (Bounds::CERTAIN, (f64::INFINITY, 0.0));
        for (choice, edges) in self.mdp.actions(node.row as usize) {
            let chance = self.chance(Some(id), edges);
            if (chance.low, chance.high) < rank {
                (rank, node.choice) = ((chance.low, chance.high), choice);
            }
            least = least.and(chance);
            self.work += edges.len() as u64;
        }
        node.win.low = node.win.low.max(least.low);
        node.win.cut_to(least.high);
        self.nodes[id as usize] = node;
    }

    /// Backs up every explored state, since a trial leaves the other ways to its states out of date.
    fn pass(&mut self) {
        if std::mem::take(&mut self.met_cycle) {
            self.deflate();
        }
        (0..self.ids.len()).rev().for_each(|row| self.back_up(self.ids[row]));
    }

    /// A win lies outside an end component, so none of its states is worth more than its best exit.
    fn deflate(&mut self) {
        let mut explored = Component::default();
        let target = |edge: &Edge| match self.nodes[edge.to as usize] {
            Node { row: UNEXPLORED, win, .. } => (Target::Exit(win), edge.weight),
            Node { row, .. } => (Target::State(row), edge.weight),
        };
        for (row, &id) in self.ids.iter().enumerate() {
            let node = self.nodes[id as usize];
            self.mdp
                .actions(row)
                .filter(|&(choice, _)| choice == node.choice || !self.mdp.is_opposed(row))
                .for_each(|(choice, edges)| explored.add_action(choice, edges.iter().map(target)));
            if !node.complete || node.row as usize != row {
                explored.add_action(NO_CHOICE, [(Target::Exit(Bounds::UNKNOWN), 1.0)].into_iter());
            }
            explored.end_state();
        }
        let mut wins: Vec<Bounds> = self.ids.iter().map(|&id| self.nodes[id as usize].win).collect();
        end_components::deflate(&explored, &vec![true; explored.actions().len()], &mut wins);
        self.ids.iter().zip(wins).for_each(|(&id, win)| self.nodes[id as usize].win.cut_to(win.high));
        self.work += 4 * explored.size();
    }
}

impl Node {
    fn new(win: Bounds) -> Self {
        Self { win, row: UNEXPLORED, choice: NO_CHOICE, trial: 0, complete: false }
    }
}

/// Draws a successor other than `from`, in proportion to its chance times its gap.
fn draw(nodes: &[Node], from: Option<Id>, edges: &[Edge], dice: &mut SeededDice) -> Option<Id> {
    let shares = edges.iter().filter(|edge| Some(edge.to) != from);
    let mut shares = shares.map(|edge| (edge.to, edge.weight * nodes[edge.to as usize].win.gap()));
    let total: f64 = shares.clone().map(|(_, share)| share).sum();
    let mut left = total * f64::from(dice.roll(u32::MAX) - 1) / f64::from(u32::MAX);
    shares.find_map(|(to, share)| {
        left -= share;
        (left < 0.0).then_some(to)
    })
}

/// The play that earns the lower bounds.
impl PolicyChain for Brtdp {
    fn edges(&mut self, id: Id) -> Result<Option<&[Edge]>, Error> {
        let Node { win, row, choice, .. } = self.nodes[id as usize];
        if win.low == 0.0 {
            return Ok((win.high == 0.0).then_some(&[]));
        }
        Ok(self.mdp.action(row as usize, choice))
    }
}
