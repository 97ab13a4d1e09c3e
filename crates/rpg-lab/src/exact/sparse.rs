//! Explored states with their moves and successors, in compressed sparse rows.

use super::table::Id;
use std::ops::Range;

/// Where a move may lead.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub(super) to: Id,
    /// Whether a round is counted: the move ends one, or ends the game within one.
    pub(super) ends_round: bool,
    /// The chance, in proportion to the other edges of its action.
    pub(super) weight: f64,
}

#[derive(Clone, Copy)]
struct StoredAction {
    /// The index of its move.
    choice: u32,
    /// Whether it is one of several that an opponent chooses among.
    opposed: bool,
    /// Where its edges end.
    end: usize,
}

/// One row for each state, in the order that they were added.
#[derive(Default)]
pub(crate) struct SparseMdp {
    /// Where each row's actions end.
    row_ends: Vec<usize>,
    actions: Vec<StoredAction>,
    /// New edges are pushed here, and then claimed by `end_action`.
    pub(super) edges: Vec<Edge>,
    /// Only for solved play: for each row and each of the game's metrics, the weighted sum over the throws that end the game.
    pub(super) endings: Vec<f64>,
}

impl SparseMdp {
    pub(super) fn rows(&self) -> usize {
        self.row_ends.len()
    }

    #[inline]
    pub(super) fn end_action(&mut self, choice: u32, opposed: bool) {
        self.actions.push(StoredAction { choice, opposed, end: self.edges.len() });
    }

    /// Whether an opponent chooses among a row's actions.
    #[inline]
    pub(super) fn is_opposed(&self, row: usize) -> bool {
        self.actions[self.first_action(row)..self.row_ends[row]].first().is_some_and(|action| action.opposed)
    }

    /// Ends the current row, which takes all actions added since the last, and gives its index.
    #[inline]
    pub(super) fn end_row(&mut self) -> usize {
        self.row_ends.push(self.actions.len());
        self.row_ends.len() - 1
    }

    #[inline]
    fn first_action(&self, row: usize) -> usize {
        row.checked_sub(1).map_or(0, |before| self.row_ends[before])
    }

    #[inline]
    fn first_edge(&self, action: usize) -> usize {
        action.checked_sub(1).map_or(0, |before| self.actions[before].end)
    }

    /// Each action of a row: its move index and its edges.
    #[inline]
    pub(super) fn actions(&self, row: usize) -> impl Iterator<Item = (u32, &[Edge])> {
        let first = self.first_action(row);
        let mut start = self.first_edge(first);
        self.actions[first..self.row_ends[row]].iter().map(move |&StoredAction { choice, end, .. }| {
            (choice, &self.edges[std::mem::replace(&mut start, end)..end])
        })
    }

    /// The edges of the action with this move index.
    #[inline]
    pub(super) fn action(&self, row: usize, choice: u32) -> Option<&[Edge]> {
        self.actions(row).find(|action| action.0 == choice).map(|(_, edges)| edges)
    }

    /// The edges of all the actions of a row.
    #[inline]
    pub(super) fn edge_range(&self, row: usize) -> Range<usize> {
        self.first_edge(self.first_action(row))..self.first_edge(self.row_ends[row])
    }

    /// A row's part of `endings`.
    #[inline]
    pub(super) fn endings(&self, row: usize, metrics: usize) -> &[f64] {
        &self.endings[row * metrics..][..metrics]
    }

    /// Keeps only the first `rows`, but leaves the `endings`.
    #[inline]
    pub(super) fn truncate(&mut self, rows: usize) {
        let actions = self.first_action(rows);
        self.edges.truncate(self.first_edge(actions));
        self.actions.truncate(actions);
        self.row_ends.truncate(rows);
    }

    /// Moves the rows from `first` on to the end of `other`.
    #[inline]
    pub(super) fn move_rows(&mut self, first: usize, other: &mut Self) {
        if !self.endings.is_empty() {
            let kept = self.endings.len() / self.rows() * first;
            other.endings.extend(self.endings.drain(kept..));
        }
        let action = self.first_action(first);
        let edge = self.first_edge(action);
        let (actions_there, edges_there) = (other.actions.len(), other.edges.len());
        other.row_ends.extend(self.row_ends[first..].iter().map(|end| end - action + actions_there));
        let actions = self.actions[action..].iter();
        other
            .actions
            .extend(actions.map(|&action| StoredAction { end: action.end - edge + edges_there, ..action }));
        other.edges.extend_from_slice(&self.edges[edge..]);
        let moved = self.edges.len() - edge;
        self.truncate(first);
        // Swap instead of copying, so that a huge component is not in memory twice.
        if moved > 1 << 20 {
            self.row_ends.shrink_to_fit();
            self.actions.shrink_to_fit();
            self.edges.shrink_to_fit();
        }
    }
}

/// Merges duplicates among the edges from `first` on: those that lead to the same state in the same round.
pub(super) fn merge(edges: &mut Vec<Edge>, first: usize) {
    let key = |edge: &Edge| (edge.to, edge.ends_round);
    edges[first..].sort_by_key(key);
    let mut last = first;
    for index in first + 1..edges.len() {
        let edge = edges[index];
        if key(&edge) == key(&edges[last]) {
            edges[last].weight += edge.weight;
        } else {
            last += 1;
            edges[last] = edge;
        }
    }
    edges.truncate(last + 1);
}
