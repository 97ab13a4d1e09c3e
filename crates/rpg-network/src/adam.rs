//! The Adam optimiser (Kingma and Ba, 2015), lazily: a row moves only in batches that touch it.
//!
//! With gradient `g`: `m += (1 - β1)(g - m)`, `v += (1 - β2)(g² - v)`, `w -= rate × m̂ / (sqrt(v̂) + ε)`, where the
//! hats undo the bias toward 0 of a row's first steps.

use crate::network::{HIDDEN, Network, Value, Weights, add_scaled};

const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.999;
const EPSILON: f32 = 1e-6;

#[derive(Debug)]
pub(crate) struct Adam {
    rows: Vec<Moments>,
    touched: Vec<usize>,
}

#[derive(Clone, Debug)]
struct Moments {
    /// The sum over the present batch.
    gradient: Weights,
    mean: Weights,
    square: Weights,
    /// β1 and β2 to the power of this row's steps.
    powers: [f32; 2],
    is_touched: bool,
}

impl Adam {
    pub(crate) fn new(network: &Network) -> Self {
        let zero = [0.0; HIDDEN];
        let row = Moments { gradient: zero, mean: zero, square: zero, powers: [1.0; 2], is_touched: false };
        Self { rows: vec![row; network.rows.len()], touched: Vec::new() }
    }

    /// Adds an example to the batch.
    pub(crate) fn add(&mut self, network: &Network, input: &[(usize, f32)], target: Value) {
        network.gradient(input, target, |index, factor, vector| {
            let row = &mut self.rows[index];
            add_scaled(&mut row.gradient, factor, vector);
            if !std::mem::replace(&mut row.is_touched, true) {
                self.touched.push(index);
            }
        });
    }

    /// Learns from the batch, and empties it.
    pub(crate) fn step(&mut self, network: &mut Network, rate: f32) {
        for index in self.touched.drain(..) {
            let (row, weights) = (&mut self.rows[index], &mut network.rows[index]);
            // The floor keeps the powers out of the slow subnormal numbers.
            row.powers = [row.powers[0] * BETA_1, row.powers[1] * BETA_2].map(|power| power.max(1e-9));
            let rate = rate * (1.0 - row.powers[1]).sqrt() / (1.0 - row.powers[0]);
            for (unit, weight) in weights.iter_mut().enumerate() {
                let gradient = row.gradient[unit];
                row.mean[unit] += (1.0 - BETA_1) * (gradient - row.mean[unit]);
                row.square[unit] += (1.0 - BETA_2) * (gradient * gradient - row.square[unit]);
                *weight -= rate * row.mean[unit] / (row.square[unit].sqrt() + EPSILON);
            }
            (row.gradient, row.is_touched) = ([0.0; HIDDEN], false);
        }
    }
}
