//! Enumerates the outcomes of a move: a depth-first walk of its chance tree, which reruns the rules for each leaf.

use super::bounds::TINY;
use super::joint::JointRolls;
use super::totals::{DiceSum, Totals};
use crate::SolverLimit;
use rpg_core::{Chance, Keep, SeededDice};

const MAX_BRANCHES: u32 = 100_000;
const MAX_ROLLS: usize = 256;

/// Dice that give a different outcome each time that the same move is played, until all have been given.
#[derive(Debug)]
pub(crate) struct Branches {
    /// The rolls of the current branch: a counter whose last digit moves fastest.
    forks: Vec<Fork>,
    depth: usize,
    weight: f64,
    branches: u32,
    max_branches: u32,
    /// What it says of a move that has more.
    refusal: SolverLimit,
    /// Real dice take over past a limit, so that a rule such as "roll until a six" gets to end.
    overflow: Option<Box<(SolverLimit, SeededDice)>>,
    totals: Totals,
    joint: JointRolls,
}

#[derive(Clone, Copy, Debug)]
struct Fork {
    taken: u32,
    ways: u32,
    /// The sides of a die whose every band is a way, so that they are added up only once. Otherwise 0.
    sides: u32,
}

impl Default for Branches {
    fn default() -> Self {
        Self::at_most(MAX_BRANCHES)
    }
}

impl Branches {
    pub(super) fn at_most(max_branches: u32) -> Self {
        Self {
            forks: Vec::new(),
            depth: 0,
            weight: 1.0,
            branches: 1,
            max_branches,
            refusal: SolverLimit::Branches(max_branches),
            overflow: None,
            totals: Totals::default(),
            joint: JointRolls::default(),
        }
    }

    /// A solver is charged for a move once all its throws are played, so no move may have more than the solver's whole limit.
    pub(super) fn within_plays(plays: u64) -> Self {
        match u32::try_from(plays) {
            Ok(few) if few < MAX_BRANCHES => {
                Self { refusal: SolverLimit::Plays(plays), ..Self::at_most(few) }
            }
            _ => Self::default(),
        }
    }

    /// An estimate of the number of branches, which assumes that all roll the same dice as the last one did.
    pub(super) fn estimated_count(&self) -> u64 {
        self.forks.iter().fold(1, |count, fork| count.saturating_mul(fork.ways.into()))
    }

    /// Goes back to the first branch, for other rules or another state.
    #[inline]
    pub(crate) fn restart(&mut self) {
        self.forks.clear();
        (self.depth, self.weight, self.branches, self.overflow) = (0, 1.0, 1, None);
    }

    /// Whether a die has been rolled that could have fallen another way.
    #[inline]
    pub(crate) fn forked(&self) -> bool {
        self.depth > 0 || self.overflow.is_some()
    }

    /// How many branches have been run since the last restart.
    #[inline]
    pub(super) fn count(&self) -> u32 {
        self.branches
    }

    /// The chance of the branch just run.
    #[inline]
    pub(crate) fn weight(&self) -> f64 {
        self.weight.max(TINY)
    }

    /// Moves to the next branch; false if there is none.
    #[inline]
    pub(crate) fn advance(&mut self) -> Result<bool, SolverLimit> {
        if let Some(overflow) = &self.overflow {
            return Err(overflow.0);
        }
        (self.depth, self.weight) = (0, 1.0);
        while let Some(fork) = self.forks.last_mut() {
            fork.taken += 1;
            if fork.taken < fork.ways {
                self.branches += 1;
                return if self.branches > self.max_branches { Err(self.refusal) } else { Ok(true) };
            }
            self.forks.pop();
        }
        Ok(false)
    }

    /// The way that the next fork will take.
    #[inline(always)]
    fn next_taken(&self) -> u32 {
        self.forks.get(self.depth).map_or(0, |fork| fork.taken)
    }

    /// Which of `ways` this branch takes, from 0.
    #[inline(always)]
    fn fork(&mut self, ways: u32) -> u32 {
        if ways < 2 {
            return 0;
        }
        if self.depth == self.forks.len() {
            if self.depth == MAX_ROLLS {
                return self.real_dice(SolverLimit::Rolls(MAX_ROLLS as u32)).roll(ways) - 1;
            }
            self.forks.push(Fork { taken: 0, ways, sides: 0 });
        }
        self.depth += 1;
        self.forks[self.depth - 1].taken
    }

    /// Gives up on this move: `advance` will report the limit.
    #[cold]
    fn real_dice(&mut self, limit: SolverLimit) -> &mut SeededDice {
        &mut self.overflow.get_or_insert_with(|| Box::new((limit, SeededDice::new(0)))).1
    }
}

impl Chance for Branches {
    #[inline(always)]
    fn roll(&mut self, sides: u32) -> u32 {
        self.weight /= f64::from(sides.max(1));
        self.fork(sides) + 1
    }

    #[inline(always)]
    fn roll_bands(&mut self, widths: &[u32]) -> usize {
        // A die of one way has no fork, so the fork at this depth may be a later die's.
        if let Some(&Fork { taken, sides: sides @ 1.., .. }) = self.forks.get(self.depth)
            && matches!(widths, &[first, second, ..] if first > 0 && first < u32::MAX && second > 0)
            && let Some(&width) = widths.get(taken as usize)
        {
            self.weight *= f64::from(width) / f64::from(sides);
            self.depth += 1;
            return taken as usize;
        }
        // As on a real die, faces past `u32::MAX` do not exist, and with no faces the last band is rolled.
        let taken = self.next_taken();
        let (mut ways, mut sides, mut rolled) = (0, 0u32, None);
        for (band, &width) in widths.iter().enumerate() {
            let width = width.min(u32::MAX - sides);
            if width > 0 {
                rolled = if ways <= taken { Some((band, width)) } else { rolled };
                (ways, sides) = (ways + 1, sides + width);
            }
        }
        let Some((band, width)) = rolled else { return widths.len().saturating_sub(1) };
        self.weight *= f64::from(width) / f64::from(sides);
        self.fork(ways);
        if ways > 1 && ways as usize == widths.len() && sides < u32::MAX && self.overflow.is_none() {
            self.forks[self.depth - 1].sides = sides;
        }
        self.overflow.as_mut().map_or(band, |overflow| overflow.1.roll_bands(widths))
    }

    #[inline]
    fn roll_sum(&mut self, count: u32, sides: u32) -> u32 {
        if count == 1 { self.roll(sides) } else { self.roll_keep(count, sides, Keep::Highest(count)) }
    }

    fn roll_keep(&mut self, count: u32, sides: u32, keep: Keep) -> u32 {
        let dice = DiceSum { count, sides, keep };
        let least = dice.kept();
        if least == 0 || sides < 2 {
            return least;
        }
        if count == 1 {
            return self.roll(sides);
        }
        let taken = self.next_taken();
        let Some(chances) = self.totals.chances(dice) else {
            return self.real_dice(SolverLimit::Branches(MAX_BRANCHES)).roll_keep(count, sides, keep);
        };
        self.weight *= chances.get(taken as usize).copied().unwrap_or(0.0);
        let ways = chances.len() as u32;
        least + self.fork(ways)
    }

    fn roll_jointly(
        &mut self,
        key: &dyn Fn(&mut Vec<u64>),
        rolls: &mut dyn FnMut(&mut dyn Chance) -> u64,
    ) -> u64 {
        let taken = self.next_taken() as usize;
        let Some(results) = self.joint.results(key, rolls) else { return rolls(self) };
        let ((result, chance), ways) = (results[taken.min(results.len() - 1)], results.len() as u32);
        self.weight *= chance;
        self.fork(ways);
        result
    }
}
