//! What a simulation counts, and who plays it.

use crate::{Campaign, Event, State};
use rpg_core::front::{Bot, Features, Measure, Metric, Per, Study, Tally, Topic};
use rpg_core::{Amount, Outcome, Pool, Step};

impl Study for Campaign {
    fn bots(&self) -> Vec<Bot<Self>> {
        // The ordinary action is always listed first.
        vec![Bot::new("greedy", Self::greedy_pick), Bot::new("no-abilities", |_, _, _| 0)]
    }

    fn metrics(&self) -> Vec<Metric> {
        Metric::of_a_party().into()
    }

    #[inline]
    fn metric(&self, index: usize, state: &State, _: Outcome) -> f64 {
        let pools = || state.party.iter().map(|member| member.fighter.hp());
        match index {
            // Nobody rises again, so the end shows every fall.
            0 => pools().any(Pool::is_empty).into(),
            _ => {
                f64::from(pools().map(Pool::current).sum::<Amount>())
                    / f64::from(pools().map(Pool::max).sum::<Amount>())
            }
        }
    }

    fn measures(&self) -> Vec<Measure> {
        let members =
            |group, per| self.party.iter().map(move |member| Measure::new(group, member.name.as_str(), per));
        let ends = self.fight_names().map(|name| Measure::new("Ends the run", name, Per::ShareOfLosses));
        (members("Survives", Per::ShareOfGames).map(|it| it.in_table(Topic::Fighter, "survives")))
            .chain(members("Level", Per::MeanOfGames).map(|it| it.in_table(Topic::Fighter, "level")))
            .chain(ends.map(|it| it.in_table(Topic::Fight, "of losses")))
            .collect()
    }

    fn details(&self) -> Vec<Measure> {
        self.list_details()
    }

    fn tally_move(&self, before: &State, events: &[Event], step: Step, after: &State, tally: &mut Tally<'_>) {
        self.count_move(before, events, step, after, tally);
    }

    fn abilities(&self) -> Vec<String> {
        let is_known = |index| self.party.iter().any(|member| member.abilities.contains(&index));
        let known =
            (0..).zip(&self.skills).filter(|(index, it)| is_known(*index) && it.ability.uses != Some(0));
        known.map(|(_, skill)| skill.ability.name.to_string()).collect()
    }

    fn without(&self, abilities: &[&str]) -> Option<Self> {
        let named = (0..).zip(&self.skills).filter(|(_, it)| abilities.contains(&it.ability.name.as_str()));
        let mut game = self.clone();
        game.denied.extend(named.map(|(index, _)| index));
        Some(game)
    }

    #[inline]
    fn progress(&self, state: &State) -> f64 {
        self.share_beaten(state)
    }

    fn features(&self, state: &State, features: &mut Features) {
        self.describe_battle(state, features);
    }

    #[inline]
    fn tally_end(&self, state: &State, outcome: Outcome, tally: &mut Tally<'_>) {
        let members = state.party.len();
        for (index, member) in state.party.iter().enumerate() {
            tally.add(index, member.stands().into());
            tally.add(members + index, member.fighter.level().into());
        }
        if outcome == Outcome::Loss {
            tally.add(self.fight_of(state).saturating_add(2 * members), 1);
        }
        // The first of the details: every game reaches the first fight.
        tally.add(2 * members + self.fight_names().len(), 1);
    }
}
