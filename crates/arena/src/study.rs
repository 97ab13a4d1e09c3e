//! The game's bots, what a simulation counts, and the fight as numbers for the player that learns.

use crate::details::{CHARGE, Details, KINDS, SHIELD};
use crate::{Arena, Event, State, Turn, Who, bots};
use rpg_core::front::{Bot, Features, Measure, Metric, Per, Study, Tally, Topic};
use rpg_core::{Amount, Event as Combat, Fighter, Outcome, Step};

// Where the measures stand in their list. One for each player's survival follows them.
const MINIONS_DEFEATED: usize = 0;
const CHARGES: usize = 1;
const SHIELDS: usize = 2;
const FIRST_SURVIVOR: usize = 3;

/// The learned player sees this many minions one by one, and the rest as a crowd.
const MINION_SLOTS: usize = 6;

fn hp_share(hp: Amount, of: &Fighter) -> f64 {
    f64::from(hp) / f64::from(of.hp().max())
}

impl Arena {
    #[inline]
    fn details_after_measures(&self) -> Details<'_> {
        Details { game: self, first: FIRST_SURVIVOR + self.player_names.len() }
    }
}

impl Study for Arena {
    fn bots(&self) -> Vec<Bot<Self>> {
        vec![Bot::new("tactical", bots::tactical), Bot::new("always-attack", bots::always_attack)]
    }

    fn metrics(&self) -> Vec<Metric> {
        Metric::of_a_party().into()
    }

    #[inline]
    fn metric(&self, index: usize, state: &State, _: Outcome) -> f64 {
        let players = state.players.iter();
        match index {
            // Nobody rises again, so the end shows every fall.
            0 => players.clone().any(|player| !player.is_alive()).into(),
            _ => hp_share(players.map(|player| player.hp).sum(), &self.player) / state.players.len() as f64,
        }
    }

    fn measures(&self) -> Vec<Measure> {
        let counts = ["minions defeated", "charges", "shields"];
        let counts = counts.map(|label| Measure::new("In a fight", label, Per::MeanOfGames));
        let survivors =
            self.player_names.iter().map(|name| Measure::new("Survives", name.as_str(), Per::ShareOfGames));
        counts.into_iter().chain(survivors.map(|it| it.in_table(Topic::Fighter, "survives"))).collect()
    }

    fn details(&self) -> Vec<Measure> {
        self.details_after_measures().list()
    }

    fn tally_move(&self, before: &State, events: &[Event], step: Step, after: &State, tally: &mut Tally<'_>) {
        self.details_after_measures().count_move(before, events, step, after, tally);
    }

    fn abilities(&self) -> Vec<String> {
        vec![KINDS[CHARGE].into(), KINDS[SHIELD].into()]
    }

    fn without(&self, abilities: &[&str]) -> Option<Self> {
        let keeps = |kind: usize| !abilities.contains(&KINDS[kind]);
        let (may_charge, may_shield) = (self.may_charge && keeps(CHARGE), self.may_shield && keeps(SHIELD));
        Some(Self { may_charge, may_shield, ..self.clone() })
    }

    fn progress(&self, state: &State) -> f64 {
        1.0 - hp_share(state.boss_hp, &self.boss)
    }

    fn features(&self, state: &State, features: &mut Features) {
        features.flag(state.turn == Turn::Boss);
        features.flag(matches!(state.turn, Turn::Minion(_)));
        let target = state.minions_target();
        for (index, player) in state.players.iter().enumerate() {
            features.flag(state.turn == Turn::Player(index));
            features.gauge(hp_share(player.hp, &self.player));
            features.flag(!player.is_alive());
            features.flag(target == Some(index));
            features.flag(player.shield > 0);
            features.ratio(player.shield, self.rules.shield);
            features.flag(player.charged);
        }
        let minions = &state.minion_hp;
        features.one_of(minions.len(), MINION_SLOTS);
        features.ratio(minions.len() as u32, self.max_minions as u32);
        let crowd: f64 = minions.iter().map(|&hp| hp_share(hp, &self.minion)).sum();
        features.value(crowd / (crowd + 2.0));
        for slot in 0..MINION_SLOTS {
            match minions.get(slot) {
                Some(&hp) => features.gauge(hp_share(hp, &self.minion)),
                None => features.skip(Features::GAUGE),
            }
        }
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
    fn tally_end(&self, state: &State, outcome: Outcome, tally: &mut Tally<'_>) {
        self.details_after_measures().count_end(state, outcome, tally);
        for (index, _) in state.living_from(0) {
            tally.add(FIRST_SURVIVOR + index, 1);
        }
    }
}
