//! Exact answers: the game as a Markov decision process (MDP), solved for the greatest chance to reach a win.
//!
//! `V(s) = max over moves m of the sum over states t of P(s, m, t) V(t)`, with 1 for a win and 0 for any other
//! end. Endless play is no win, so `V` is the least solution of this Bellman equation. Where an opponent plays
//! best, its states take the minimum instead.
//!
//! A game is first taken to have no dice, and searched by A*. At the first die, topological value iteration takes
//! over. Where the states do not fit, BRTDP proves bounds from some of them.
//!
//! Only `explorer` and `node` know the game's types. The algorithms work on numbered states.

mod astar;
mod bounds;
mod branches;
mod brtdp;
mod component;
mod end_components;
mod explorer;
mod interval_iteration;
mod joint;
mod length;
mod linear;
mod meter;
mod node;
mod quickest;
mod solver;
mod sparse;
mod stochastic_game;
mod table;
mod tarjan;
mod topological;
mod totals;
mod transient;
mod values;

pub(crate) use bounds::Bounds;
pub(crate) use branches::Branches;
pub(crate) use explorer::{Explore, Explored, explorer};
pub use length::MeanLength;
pub(crate) use meter::{StateLimit, stored_size};
pub(crate) use node::MoveTable;
pub(crate) use solver::{Solver, Solving, Verdict};
