//! The game's bots, and what a simulation counts.

use crate::{Event, Move, State, Traveller};
use rpg_core::front::{Bot, Measure, Per, Study, Tally};

// Where the two moves stand in the list of legal moves.
const ROLL: usize = 0;
const DRINK: usize = 1;

// Where the measures stand in their list.
const WON_ON_FOOT: usize = 0;
const WON_BY_PRAYER: usize = 1;
const POTIONS_DRUNK: usize = 2;

/// Drinks when the next roll could kill, unless a potion would restore nothing.
fn careful(game: &Traveller, state: &State, _: &[Move]) -> usize {
    if state.health <= game.worst_damage && state.health < game.max_health && !game.potion_heal.is_zero() {
        DRINK
    } else {
        ROLL
    }
}

impl Study for Traveller {
    fn bots(&self) -> Vec<Bot<Self>> {
        vec![Bot::new("careful", careful), Bot::new("never-drink", |_, _, _| ROLL)]
    }

    fn measures(&self) -> Vec<Measure> {
        vec![
            Measure::new("Wins", "on foot", Per::ShareOfWins),
            Measure::new("Wins", "by prayer", Per::ShareOfWins),
            Measure::new("Potions", "drunk", Per::MeanOfGames),
        ]
    }

    #[inline(always)]
    fn tally_event(&self, event: &Event, tally: &mut Tally<'_>) {
        match *event {
            Event::MovedForward { to, .. } if to == u32::from(self.road) => tally.add(WON_ON_FOOT, 1),
            Event::Prayed { heard: true } => tally.add(WON_BY_PRAYER, 1),
            Event::Drank { .. } => tally.add(POTIONS_DRUNK, 1),
            _ => {}
        }
    }
}
