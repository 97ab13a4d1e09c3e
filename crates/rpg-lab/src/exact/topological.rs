//! Topological value iteration (Dai and Goldsmith, 2007): the strongly connected components of the MDP are solved
//! one at a time, each after all that it leads to. Its transitions can then be dropped.
//!
//! Exploring needs no values, so a second thread can solve components while the first finds the next ones.

use super::explorer::Explore;
use super::sparse::{Edge, SparseMdp};
use super::table::{FIRST, Id};
use super::tarjan::{Graph, Tarjan};
use crate::Error;
use std::ops::Range;
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;

/// Components are handed over once they have this many edges together.
const BATCH_EDGES: usize = 1 << 13;
/// How many batches may wait for the second thread.
const QUEUE: usize = 4;

/// Adds the row of a state to an MDP, and gives its index.
type Expand<'a> = &'a dyn Fn(&mut dyn Explore, Id, &mut SparseMdp) -> Result<usize, Error>;

/// Explored components, each after all that it leads to.
#[derive(Default)]
pub(super) struct Batch {
    pub(super) mdp: SparseMdp,
    /// The state of each row.
    pub(super) ids: Vec<Id>,
    /// One more than the highest number that a state here has.
    pub(super) id_limit: usize,
    /// How many rows each component has.
    sizes: Vec<u32>,
}

impl Batch {
    /// The rows of each component.
    pub(super) fn components(&self) -> impl Iterator<Item = Range<usize>> {
        self.sizes.iter().scan(0, |end, &size| {
            *end += size as usize;
            Some(*end - size as usize..*end)
        })
    }
}

/// Remembers which states have been handed over.
pub(super) struct Topological {
    tarjan: Tarjan,
    /// Whether to try a second thread. The answers are the same either way.
    pub(super) parallel: bool,
}

impl Topological {
    pub(super) fn new() -> Self {
        Self { tarjan: Tarjan::with_closed(FIRST as usize), parallel: false }
    }

    /// Has `solve` take every new component that the roots lead to. `expand` adds a state's row. After an error,
    /// the components that were complete are solved.
    pub(super) fn run(
        &mut self,
        explorer: &mut dyn Explore,
        roots: &[Edge],
        expand: Expand<'_>,
        solve: &mut (dyn FnMut(&Batch) + Send),
    ) -> Result<(), Error> {
        let roots: Vec<Id> =
            roots.iter().map(|edge| edge.to).filter(|&id| !self.tarjan.is_closed(id)).collect();
        if roots.is_empty() {
            return Ok(());
        }
        let solve = Mutex::new(solve);
        let solve = |batch: Batch| solve.lock().unwrap_or_else(PoisonError::into_inner)(&batch);
        thread::scope(|scope| {
            // Unless a thread starts, `batches` is dropped, and `send` gives each batch back.
            let (queue, batches) = mpsc::sync_channel(QUEUE);
            let helper = move || batches.into_iter().for_each(solve);
            drop(
                self.parallel
                    .then_some(helper)
                    .map(|helper| thread::Builder::new().spawn_scoped(scope, helper)),
            );
            let hand_over = &|batch| queue.send(batch).unwrap_or_else(|mpsc::SendError(batch)| solve(batch));
            let (open, closed) = Default::default();
            let mut graph = GameGraph { explorer, expand, open, closed, hand_over };
            let result = roots.iter().try_for_each(|&root| self.tarjan.run(&mut graph, root));
            graph.flush();
            result
        })
    }
}

struct GameGraph<'a> {
    explorer: &'a mut dyn Explore,
    expand: Expand<'a>,
    /// The states on Tarjan's stack.
    open: SparseMdp,
    closed: Batch,
    hand_over: &'a dyn Fn(Batch),
}

impl GameGraph<'_> {
    fn flush(&mut self) {
        self.closed.id_limit = self.explorer.id_limit();
        (self.hand_over)(std::mem::take(&mut self.closed));
    }
}

impl Graph for GameGraph<'_> {
    type Error = Error;

    fn open(&mut self, id: Id) -> Result<Range<usize>, Error> {
        let row = (self.expand)(self.explorer, id, &mut self.open)?;
        Ok(self.open.edge_range(row))
    }

    #[inline]
    fn target(&self, edge: usize) -> Id {
        self.open.edges[edge].to
    }

    fn close(&mut self, members: &[Id]) {
        self.open.move_rows(self.open.rows() - members.len(), &mut self.closed.mdp);
        self.closed.ids.extend_from_slice(members);
        self.closed.sizes.push(members.len() as u32);
        if self.closed.mdp.edges.len() >= BATCH_EDGES {
            self.flush();
        }
    }
}
