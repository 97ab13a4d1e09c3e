//! Random small scenarios in which choices may matter, as TOML. The same seed gives the same text.

mod campaign;
mod encounter;
mod planted;
pub(crate) mod project;

pub(crate) use campaign::campaign;
pub(crate) use encounter::encounter;
pub(crate) use planted::planted;

use rpg_core::{Chance, SeededDice};

struct Random(SeededDice);

impl Random {
    fn between(&mut self, least: u32, most: u32) -> u32 {
        least + self.0.roll(most - least + 1) - 1
    }

    /// Some of the items, all different, as a TOML list.
    fn some_of(&mut self, items: &[&str], least: u32, most: u32) -> String {
        let mut left = items.to_vec();
        let count = self.between(least, most);
        let picked: Vec<_> =
            (0..count).map(|_| left.remove(self.0.roll(left.len() as u32) as usize - 1)).collect();
        format!("{picked:?}")
    }
}
