//! What a simulation counts, and who plays it.

use crate::{Campaign, State};
use rpg_core::Outcome;
use rpg_core::front::{Bot, Measure, Per, Study, Tally};

/// A longer line of enemies is counted in runs, so that a report stays readable.
const MOST_ENEMY_MEASURES: usize = 50;

impl Campaign {
    fn enemies_per_measure(&self) -> usize {
        self.enemies.len().div_ceil(MOST_ENEMY_MEASURES)
    }
}

impl Study for Campaign {
    fn bots(&self) -> Vec<Bot<Self>> {
        // The ordinary action is always listed first.
        vec![Bot::new("greedy", Self::greedy_pick), Bot::new("no-abilities", |_, _, _| 0)]
    }

    fn measures(&self) -> Vec<Measure> {
        let members =
            |group, per| self.party.iter().map(move |member| Measure::new(group, member.name.as_str(), per));
        let enemies = self.enemies.chunks(self.enemies_per_measure()).map(|run| {
            let label = match run {
                [first, .., last] => format!("{} to {}", first.name, last.name),
                _ => run[0].name.to_string(),
            };
            Measure::new("Ends the run", label, Per::ShareOfLosses)
        });
        members("Survives", Per::ShareOfGames)
            .chain(members("Level", Per::MeanOfGames))
            .chain(enemies)
            .collect()
    }

    #[inline]
    fn tally_end(&self, state: &State, outcome: Outcome, tally: &mut Tally<'_>) {
        let members = state.party.len();
        for (index, member) in state.party.iter().enumerate() {
            tally.add(index, member.stands().into());
            tally.add(members + index, member.fighter.level().into());
        }
        if outcome == Outcome::Loss {
            tally.add((state.enemy_index / self.enemies_per_measure()).saturating_add(2 * members), 1);
        }
    }
}
