//! The game's bots, what a simulation counts, and the journey as numbers for the player that learns.

use crate::{Event, Move, State, Traveller};
use rpg_core::front::{Bot, Features, Measure, Metric, Per, Study, Tally, Topic};
use rpg_core::{Outcome, Step};

// Where the two moves stand in the list of legal moves.
const ROLL: usize = 0;
const DRINK: usize = 1;

// Where the measures stand in their list.
const WON_ON_FOOT: usize = 0;
const WON_BY_PRAYER: usize = 1;
const POTIONS_DRUNK: usize = 2;
// The details follow: what potions do, and then four figures for each stretch of the road.
const DRINKS: usize = 3;
const HEALED: usize = 4;
const FIRST_STRETCH: usize = 5;
const PER_STRETCH: usize = 4;
const MAX_STRETCHES: u16 = 5;

impl Traveller {
    /// The last position is the goal, where no turn is taken.
    fn stretch_length(&self) -> u16 {
        (self.road - 1).div_ceil(MAX_STRETCHES)
    }

    /// The index of the first detail about the stretch that the traveller is on.
    #[inline]
    fn stretch_details(&self, state: &State) -> usize {
        FIRST_STRETCH + PER_STRETCH * usize::from(state.position.saturating_sub(1) / self.stretch_length())
    }
}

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

    fn metrics(&self) -> Vec<Metric> {
        Metric::of_a_party().into()
    }

    #[inline]
    fn metric(&self, index: usize, state: &State, _: Outcome) -> f64 {
        match index {
            0 => state.health.is_zero().into(),
            _ => state.health.hundredths() as f64 / self.max_health.hundredths() as f64,
        }
    }

    fn measures(&self) -> Vec<Measure> {
        vec![
            Measure::new("Wins", "on foot", Per::ShareOfWins),
            Measure::new("Wins", "by prayer", Per::ShareOfWins),
            Measure::new("Potions", "drunk", Per::MeanOfGames),
        ]
    }

    fn details(&self) -> Vec<Measure> {
        let potion = |group| Measure::new(group, "drink", Per::MeanOfGames);
        let mut list = vec![
            potion("Uses").in_table(Topic::Ability, "uses"),
            potion("Healing").in_table(Topic::Ability, "healing").in_hundredths(),
        ];
        for first in (1..self.road).step_by(self.stretch_length().into()) {
            let last = (first + self.stretch_length()).min(self.road) - 1;
            let label = if first == last {
                format!("position {first}")
            } else {
                format!("positions {first} to {last}")
            };
            let cell = |group, per, heading| Measure::new(group, &label, per).in_table(Topic::Fight, heading);
            let turns = DRINKS + list.len() + 1;
            list.extend([
                cell("Ends the run", Per::ShareOfLosses, "of losses"),
                cell("Turns", Per::MeanOfGames, "turns"),
                cell("Health", Per::MeanOf(turns), "health").in_hundredths(),
                cell("Potions in hand", Per::MeanOf(turns), "potions"),
            ]);
        }
        list
    }

    fn tally_move(&self, before: &State, events: &[Event], _: Step, _: &State, tally: &mut Tally<'_>) {
        let counts = [1, before.health.hundredths(), before.potions.into()];
        (self.stretch_details(before) + 1..).zip(counts).for_each(|(index, count)| tally.add(index, count));
        if let [Event::Drank { healed, .. }] = events {
            tally.add(DRINKS, 1);
            tally.add(HEALED, healed.hundredths());
        }
    }

    #[inline]
    fn tally_end(&self, state: &State, outcome: Outcome, tally: &mut Tally<'_>) {
        if outcome == Outcome::Loss {
            tally.add(self.stretch_details(state), 1);
        }
    }

    fn abilities(&self) -> Vec<String> {
        Vec::from_iter((self.potions > 0).then(|| "drink".into()))
    }

    fn without(&self, abilities: &[&str]) -> Option<Self> {
        let mut game = self.clone();
        if abilities.contains(&"drink") {
            game.potions = 0;
        }
        Some(game)
    }

    fn progress(&self, state: &State) -> f64 {
        f64::from(state.position) / f64::from(self.road)
    }

    fn features(&self, state: &State, features: &mut Features) {
        let health = f64::from(state.health);
        features.gauge(health / f64::from(self.max_health));
        features.flag(state.health <= self.worst_damage);
        features.gauge(f64::from(state.potions) / (f64::from(state.potions) + 3.0));
        features.ratio(state.multiplier.trailing_zeros(), self.max_multiplier.trailing_zeros());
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
