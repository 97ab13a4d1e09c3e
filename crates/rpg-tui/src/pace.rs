//! How fast a watched game or a replay runs.

use std::time::Duration;

const MOVES_A_SECOND: [u32; 7] = [1, 2, 4, 8, 16, 64, 256];

#[derive(Debug)]
pub(crate) struct Pace {
    pub(crate) paused: bool,
    gear: usize,
}

impl Pace {
    pub(crate) fn new(paused: bool) -> Self {
        Self { paused, gear: 1 }
    }

    pub(crate) fn shift(&mut self, gears: isize) {
        self.gear = self.gear.saturating_add_signed(gears).min(MOVES_A_SECOND.len() - 1);
    }

    pub(crate) fn moves_a_second(&self) -> u32 {
        MOVES_A_SECOND[self.gear]
    }

    pub(crate) fn delay(&self) -> Duration {
        Duration::from_secs(1) / self.moves_a_second()
    }
}
