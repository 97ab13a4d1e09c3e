//! The game's bots, and what a simulation counts.

use crate::{Arena, Event, State, Who, bots};
use rpg_core::front::{Bot, Measure, Per, Study, Tally};
use rpg_core::{Event as Combat, Outcome};

// Where the measures stand in their list. One for each player's survival follows them.
const MINIONS_DEFEATED: usize = 0;
const CHARGES: usize = 1;
const SHIELDS: usize = 2;
const FIRST_SURVIVOR: usize = 3;

impl Study for Arena {
    fn bots(&self) -> Vec<Bot<Self>> {
        vec![Bot::new("tactical", bots::tactical), Bot::new("always-attack", bots::always_attack)]
    }

    fn measures(&self) -> Vec<Measure> {
        let counts = ["minions defeated", "charges", "shields"];
        let counts = counts.map(|label| Measure::new("In a fight", label, Per::MeanOfGames));
        let survivors =
            self.player_names.iter().map(|name| Measure::new("Survives", name.as_str(), Per::ShareOfGames));
        counts.into_iter().chain(survivors).collect()
    }

    #[inline(always)]
    fn tally_event(&self, event: &Event, tally: &mut Tally<'_>) {
        match event {
            Event::Combat(Combat::Defeated { who: Who::Minion(_), .. }) => tally.add(MINIONS_DEFEATED, 1),
            Event::Combat(Combat::Charged { .. }) => tally.add(CHARGES, 1),
            Event::Combat(Combat::Shielded { .. }) => tally.add(SHIELDS, 1),
            _ => {}
        }
    }

    #[inline]
    fn tally_end(&self, state: &State, _: Outcome, tally: &mut Tally<'_>) {
        for (index, _) in state.living_from(0) {
            tally.add(FIRST_SURVIVOR + index, 1);
        }
    }
}
