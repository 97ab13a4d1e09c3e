//! The chance and best move of each solved state, and how a newly explored component is solved and added.

use super::Bounds;
use super::bounds::Mean;
use super::component::{Component, Target};
use super::interval_iteration::{AS_GOOD, Answer};
use super::quickest::{self, Quickest, is_quicker, rounds_of};
use super::table::{ANY_CHOICE, Id, NO_CHOICE, move_index};
use super::topological::Batch;
use super::{end_components, stochastic_game};
use foldhash::{HashMap, HashSet};
use std::ops::Range;

/// Marks a state of the component being solved. Its entry in `choices` is then its place in the component.
const IN_COMPONENT: Bounds = Bounds { low: -1.0, high: -1.0 };

/// All that is kept of the solved components, by state.
pub(super) struct Values {
    wins: Vec<Bounds>,
    /// What is left of `wins` after [`forget_chances_except`](Self::forget_chances_except).
    kept_wins: HashMap<Id, Bounds>,
    pub(super) choices: Vec<u32>,
    /// Each state's expected rounds under `choices`, to break ties. It is 0 until the state is solved.
    rounds: Vec<f32>,
    /// The states that cannot be won, but have an entry in `choices` because the opponent moves there.
    hopeless_opposed: HashSet<Id>,
    pub(super) work_left: u64,
    component: Component,
}

impl Values {
    /// Knows the two finished states.
    pub(super) fn new(work: u64) -> Self {
        let wins = vec![Bounds::CERTAIN, Bounds::IMPOSSIBLE];
        Self {
            choices: vec![NO_CHOICE; wins.len()],
            rounds: Vec::new(),
            hopeless_opposed: HashSet::default(),
            wins,
            kept_wins: HashMap::default(),
            work_left: work,
            component: Component::default(),
        }
    }

    pub(super) fn solve(&mut self, batch: &Batch) {
        let states = batch.id_limit.max(self.wins.len());
        self.wins.resize(states, Bounds::UNKNOWN);
        self.rounds.resize(states, 0.0);
        self.choices.resize(states.max(self.choices.len()), NO_CHOICE);
        for rows in batch.components() {
            if rows.len() == 1 {
                self.solve_state(batch, rows.start)
            } else {
                self.solve_component(batch, rows)
            }
        }
    }

    /// A solved state's chance, and the index of the move that earns it.
    pub(super) fn get(&self, id: Id) -> (Bounds, Option<usize>) {
        let win = self.kept_wins.get(&id).or_else(|| self.wins.get(id as usize));
        (win.copied().unwrap_or(Bounds::UNKNOWN), self.choices.get(id as usize).copied().and_then(move_index))
    }

    /// Frees the memory of all other chances. No more states can be solved afterwards.
    pub(super) fn forget_chances_except(&mut self, ids: impl Iterator<Item = Id>) {
        self.kept_wins = ids.map(|id| (id, self.get(id).0)).collect();
        (self.wins, self.rounds) = (Vec::new(), Vec::new());
    }

    /// Whether no win is left. It is known even once the chances are forgotten.
    pub(super) fn is_hopeless(&self, id: Id) -> bool {
        self.choices[id as usize] == NO_CHOICE || self.hopeless_opposed.contains(&id)
    }

    /// A state that is a component by itself needs one Bellman backup. Self-loops are divided out.
    fn solve_state(&mut self, batch: &Batch, row: usize) {
        let (id, opposed) = (batch.ids[row], batch.mdp.is_opposed(row));
        let mut win = if opposed { Bounds::CERTAIN } else { Bounds::IMPOSSIBLE };
        let (mut best, mut chosen) = (if opposed { 0 } else { NO_CHOICE }, &[][..]);
        for (choice, edges) in batch.mdp.actions(row) {
            let mut mean = Mean::default();
            for edge in edges.iter().filter(|edge| edge.to != id) {
                mean.add(edge.weight, self.wins[edge.to as usize]);
            }
            let chance = mean.bounds();
            let rounds = |edges| rounds_of(id, edges, &self.rounds);
            let is_better = match opposed {
                true => (chance.high, chance.low) < (win.high, win.low),
                false if win.high > 0.0 && are_tied(chance, win) => is_quicker(rounds(edges), rounds(chosen)),
                false => (chance.low, chance.high) > (win.low, win.high),
            };
            (best, chosen) = if is_better { (choice, edges) } else { (best, chosen) };
            win = if opposed { win.and(chance) } else { win.or(chance) };
        }
        let rounds = rounds_of(id, chosen, &self.rounds);
        self.set(id, win, Quickest { choice: best, rounds }, opposed);
    }

    fn solve_component(&mut self, batch: &Batch, rows: Range<usize>) {
        let Self { wins, choices, component, rounds, .. } = self;
        let ids = &batch.ids[rows.clone()];
        for (place, &id) in (0..).zip(ids) {
            (wins[id as usize], choices[id as usize]) = (IN_COMPONENT, place);
        }
        let target = |to: Id| match wins[to as usize] {
            win if win.low < 0.0 => Target::State(choices[to as usize]),
            win => Target::Exit(win),
        };
        component.clear();
        let mut costs = Vec::new();
        let opposed: Vec<bool> = rows.clone().map(|row| batch.mdp.is_opposed(row)).collect();
        for (row, &opposed) in rows.zip(&opposed) {
            for (choice, edges) in batch.mdp.actions(row) {
                // A move that leads nowhere is of no use to the player, but an opponent can repeat it for ever.
                if opposed && edges.iter().all(|edge| edge.to == batch.ids[row]) {
                    component.add_action(choice, [(Target::Exit(Bounds::IMPOSSIBLE), 1.0)].into_iter());
                } else {
                    component.add_action(choice, edges.iter().map(|edge| (target(edge.to), edge.weight)));
                }
                costs.resize(component.actions().len(), rounds_of(batch.ids[row], edges, rounds));
            }
            component.end_state();
        }
        if opposed.contains(&true) {
            let solved = stochastic_game::solve(component, &opposed, &mut self.work_left);
            for ((&id, (win, choice)), opposed) in ids.iter().zip(solved).zip(opposed) {
                self.set(id, win, Quickest { choice, rounds: 0.0 }, opposed);
            }
            return;
        }
        let Answer { wins, best } = end_components::solve(component, &mut self.work_left);
        for ((&id, win), quickest) in ids.iter().zip(wins).zip(quickest::choose(component, &best, &costs)) {
            self.set(id, win, quickest, false);
        }
    }

    fn set(&mut self, id: Id, win: Bounds, Quickest { choice, rounds }: Quickest, opposed: bool) {
        (self.wins[id as usize], self.rounds[id as usize]) = (win, rounds);
        if opposed && win.high == 0.0 {
            self.hopeless_opposed.insert(id);
        }
        self.choices[id as usize] =
            if opposed || win.high > 0.0 { choice.min(ANY_CHOICE) } else { NO_CHOICE };
    }
}

/// Whether two chances differ only by rounding. A sure win is tied only with another.
fn are_tied(a: Bounds, b: Bounds) -> bool {
    let (least, most) = (a.and(b), a.or(b));
    least.low >= most.low * AS_GOOD
        && least.high >= most.high * AS_GOOD
        && (least.low == 1.0) == (most.low == 1.0)
}
