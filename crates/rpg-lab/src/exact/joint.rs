//! The distributions behind [`Chance::roll_jointly`], each enumerated once.

use super::branches::Branches;
use foldhash::HashMap;
use rpg_core::Chance;
use std::collections::BTreeMap;

/// How many throws all distributions together may take: enough for five d20s.
const MAX_THROWS: u32 = 4_000_000;
const MAX_KEYS: usize = 1 << 16;

type Rolls<'a> = &'a mut dyn FnMut(&mut dyn Chance) -> u64;
/// Each result with its chance.
type Results = Box<[(u64, f64)]>;

#[derive(Debug, Default)]
pub(super) struct JointRolls {
    places: HashMap<Vec<u64>, usize>,
    results: Vec<Option<Results>>,
    /// Kept so that its allocation is reused.
    key: Vec<u64>,
    throws: u32,
}

impl JointRolls {
    /// `None` if there are too many throws, so that the caller must enumerate them. The same key always gets the
    /// same answer.
    pub(super) fn results(&mut self, key: &dyn Fn(&mut Vec<u64>), rolls: Rolls<'_>) -> Option<&[(u64, f64)]> {
        self.key.clear();
        key(&mut self.key);
        let place = match self.places.get(&self.key) {
            Some(&place) => place,
            None if self.results.len() == MAX_KEYS => return None,
            None => {
                let results = self.enumerate(rolls);
                self.places.insert(self.key.clone(), self.results.len());
                self.results.push(results);
                self.results.len() - 1
            }
        };
        self.results[place].as_deref()
    }

    fn enumerate(&mut self, rolls: Rolls<'_>) -> Option<Results> {
        let left = MAX_THROWS.checked_sub(self.throws)?;
        let (mut dice, mut results) = (Branches::at_most(left), BTreeMap::new());
        loop {
            let result = rolls(&mut dice);
            // Kahan summation, since millions of small weights would drift.
            let (sum, lost) = results.entry(result).or_insert((0.0f64, 0.0f64));
            let weight = dice.weight() - *lost;
            let total = *sum + weight;
            (*lost, *sum) = (total - *sum - weight, total);
            self.throws += 1;
            if dice.estimated_count() > u64::from(left) {
                return None;
            }
            if !dice.advance().ok()? {
                return Some(results.into_iter().map(|(result, (sum, _))| (result, sum)).collect());
            }
        }
    }
}
