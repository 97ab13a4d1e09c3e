//! A multilayer perceptron with sparse input, one hidden layer of leaky ReLUs and two sigmoid outputs.
//!
//! Sums run in a fixed order and `exp` is libm's, so every platform gets the same bits.

use rpg_core::{Chance, SeededDice};
use std::array::from_fn;

pub(crate) const HIDDEN: usize = 32;
const LEAK: f32 = 0.05;
/// The first weights are uniform within this distance of 0.
const FIRST_WEIGHTS: f32 = 0.2;
/// Keeps the outputs, and so the gradients, out of the slow subnormal numbers.
const MAX_LOGIT: f32 = 16.0;

/// The weights between one input or output and the hidden layer.
pub(crate) type Weights = [f32; HIDDEN];

// The rows of a network: one for each output, the outputs' biases, and then one for each input.
const OUTPUTS: usize = 2;
const BIASES: usize = OUTPUTS;
const FIRST_INPUT: usize = BIASES + 1;

/// What a state is expected to lead to, each from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Value {
    /// The chance to win.
    pub win: f32,
    /// The progress at the end of the game.
    pub progress: f32,
}

/// Estimates the [`Value`] of a state from its features.
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    pub(crate) rows: Vec<Weights>,
    /// Whether its training games were so long that it got to see few of them.
    pub knows_long_games: bool,
}

impl Network {
    /// A network that knows nothing yet.
    pub fn random(inputs: usize, dice: &mut SeededDice) -> Self {
        const SIDES: u32 = 1 << 16;
        let mut weight = |_| (dice.roll(SIDES) as f32 / SIDES as f32 * 2.0 - 1.0) * FIRST_WEIGHTS;
        Self {
            rows: (0..FIRST_INPUT + inputs).map(|_| from_fn(&mut weight)).collect(),
            knows_long_games: false,
        }
    }

    /// How many features it reads.
    pub fn inputs(&self) -> usize {
        self.rows.len() - FIRST_INPUT
    }

    /// The value of a state, given as the index and value of each feature that is not 0.
    #[inline(never)]
    pub fn value(&self, input: &[(usize, f32)]) -> Value {
        self.output(&self.hidden(input))
    }

    /// Backpropagation of the cross-entropy loss. `add` gets a row's index, and its gradient as a factor and
    /// a vector.
    #[inline]
    pub(crate) fn gradient(
        &self,
        input: &[(usize, f32)],
        target: Value,
        mut add: impl FnMut(usize, f32, &Weights),
    ) {
        let hidden = self.hidden(input);
        let value = self.output(&hidden);
        let errors = [value.win - target.win, value.progress - target.progress];
        add(0, errors[0], &hidden);
        add(1, errors[1], &hidden);
        let mut back = [0.0; HIDDEN];
        back[..OUTPUTS].copy_from_slice(&errors);
        add(BIASES, 1.0, &back);
        let (win, progress) = (&self.rows[0], &self.rows[1]);
        for unit in 0..HIDDEN {
            let slope = if hidden[unit] > 0.0 { 1.0 } else { LEAK };
            back[unit] = (errors[0] * win[unit] + errors[1] * progress[unit]) * slope;
        }
        for &(slot, value) in input.iter().filter(|(slot, _)| *slot < self.inputs()) {
            add(FIRST_INPUT + slot, value, &back);
        }
    }

    #[inline]
    fn hidden(&self, input: &[(usize, f32)]) -> Weights {
        let (mut sums, rows) = ([0.0; HIDDEN], &self.rows[FIRST_INPUT..]);
        for &(slot, value) in input {
            if let Some(row) = rows.get(slot) {
                add_scaled(&mut sums, value, row);
            }
        }
        for sum in &mut sums {
            *sum = if *sum > *sum * LEAK { *sum } else { *sum * LEAK };
        }
        sums
    }

    #[inline]
    fn output(&self, hidden: &Weights) -> Value {
        let sigmoid = |output: usize| {
            let logit = dot(hidden, &self.rows[output]) + self.rows[BIASES][output];
            1.0 / (1.0 + libm::expf(-logit.clamp(-MAX_LOGIT, MAX_LOGIT)))
        };
        Value { win: sigmoid(0), progress: sigmoid(1) }
    }
}

#[inline(always)]
pub(crate) fn add_scaled(sums: &mut Weights, factor: f32, row: &Weights) {
    for unit in 0..HIDDEN {
        sums[unit] += factor * row[unit];
    }
}

/// Four running sums, which fit a vector register.
#[inline(always)]
fn dot(a: &Weights, b: &Weights) -> f32 {
    let mut sums = [0.0; 4];
    for block in 0..HIDDEN / 4 {
        for lane in 0..4 {
            sums[lane] += a[4 * block + lane] * b[4 * block + lane];
        }
    }
    sums[0] + sums[1] + sums[2] + sums[3]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        let network = Network::random(4, &mut SeededDice::new(1));
        let (input, target) = ([(0, 1.0), (2, -0.5), (9, 1.0)], Value { win: 0.9, progress: 0.2 });
        let loss = |network: &Network| {
            let entropy = |p: f32, t: f32| -t * p.ln() - (1.0 - t) * (1.0 - p).ln();
            let value = network.value(&input);
            entropy(value.win, target.win) + entropy(value.progress, target.progress)
        };
        let mut gradient = vec![[0.0; HIDDEN]; network.rows.len()];
        network
            .gradient(&input, target, |row, factor, vector| add_scaled(&mut gradient[row], factor, vector));
        for (row, unit) in (0..gradient.len()).flat_map(|row| (0..HIDDEN).map(move |unit| (row, unit))) {
            let mut moved = network.clone();
            moved.rows[row][unit] += 1e-3;
            let slope = (loss(&moved) - loss(&network)) / 1e-3;
            assert!((slope - gradient[row][unit]).abs() < 2e-3, "row {row}, unit {unit}: {slope}");
        }
    }
}
