//! What a run offers to front ends and to the lab.

mod features;
mod forecast;
mod help;
mod measures;
mod menu;
mod rehearsal;
mod threats;
mod throws;
mod view;
mod wording;

pub(crate) use measures::Measures;

use crate::rules::{NoDice, Phase, Stamp};
use crate::{Encounter, Event, Move, State};
use rpg_core::front::{
    Article, Bot, Features, Measure, Menu, Metric, Present, Scene, Study, Tally, Text, Tone, View,
};
use rpg_core::{Ending, Game, Outcome, Step};
use std::collections::BTreeSet;

/// A state or an event that refers to what these rules lack is left unshown.
impl Present for Encounter {
    fn label(&self, state: &State, choice: &Move) -> String {
        self.is_valid(state)
            .then(|| self.move_name(state, *choice))
            .flatten()
            .unwrap_or("An unknown move".into())
    }

    fn ability_of(&self, state: &State, choice: &Move) -> Option<&str> {
        let Move::Use { ability, .. } = *choice else { return None };
        let member = self.kinds[..self.party.len()].get(usize::from(state.actor))?;
        Some(&self.abilities[member.skills.get(usize::from(ability))?.ability].name)
    }

    fn describe(&self, event: &Event, scene: &Scene<'_, State>, text: &mut Text) {
        if let Event::Ordered = event {
            self.open_round(scene, text);
        } else {
            self.word(event, text);
        }
    }

    fn menu(&self, state: &State) -> Option<Menu<Move>> {
        (self.is_valid(state) && self.awaits_choice(state)).then(|| self.ability_menu(state))
    }

    fn introduce(&self, _: &Scene<'_, State>, resumed: bool, text: &mut Text) {
        if !resumed && !self.about.is_empty() {
            text.plain(format_args!("{}\n", self.about));
        }
    }

    /// A round that has no order yet is announced with it, by [`Event::Ordered`].
    fn open_round(&self, scene: &Scene<'_, State>, text: &mut Text) {
        if self.is_valid(scene.state) && matches!(scene.state.phase, Phase::Starting | Phase::Acting) {
            let names: Vec<_> = self.turn_order(scene.state).into_iter().map(|turn| turn.name).collect();
            text.blank();
            text.say(Tone::Heading, format_args!("Round {}: {}", scene.round, names.join(", ")));
        }
    }

    fn close_round(&self, scene: &Scene<'_, State>, text: &mut Text) {
        if self.is_valid(scene.state) {
            self.word_standings(scene.state, text);
        }
    }

    fn conclude(&self, ending: Ending, _: &Scene<'_, State>, text: &mut Text) {
        match ending.outcome() {
            Outcome::Loss => text.say(Tone::Bad, "The whole party has fallen. You lose."),
            outcome => text.say(outcome.into(), ending),
        }
    }

    fn explain(&self, text: &mut Text) {
        self.word_rules(text);
    }

    fn articles(&self, state: &State) -> Vec<Article> {
        if self.is_valid(state) { self.list_articles(state) } else { Vec::new() }
    }

    fn view(&self, state: &State, last_events: &[Event]) -> View {
        if self.is_valid(state) { self.picture(state, last_events) } else { View::default() }
    }
}

impl Study for Encounter {
    fn bots(&self) -> Vec<Bot<Self>> {
        vec![Bot::<Self>::new("tactics", |game, state, moves| {
            if !game.awaits_choice(state) || !game.can_play(state) {
                return 0;
            }
            let decision = game.decide(state, &mut NoDice);
            let wanted = Move::Use { ability: decision.slot as u16, target: decision.target };
            moves.iter().position(|choice| *choice == wanted).unwrap_or(0)
        })]
    }

    fn metrics(&self) -> Vec<Metric> {
        Metric::of_a_party().into()
    }

    #[inline]
    fn metric(&self, index: usize, state: &State, _: Outcome) -> f64 {
        self.party_metric(index, state)
    }

    fn measures(&self) -> Vec<Measure> {
        self.measures.list.clone()
    }

    #[inline(always)]
    fn tally_event(&self, event: &Event, tally: &mut Tally<'_>) {
        self.measures.count(event, tally);
    }

    #[inline(always)]
    fn tally_end(&self, state: &State, outcome: Outcome, tally: &mut Tally<'_>) {
        tally.add(self.measures.ended_run + usize::from(state.fight), (outcome == Outcome::Loss).into());
    }

    fn details(&self) -> Vec<Measure> {
        self.threat_measures()
    }

    fn tally_move(&self, _: &State, events: &[Event], _: Step, _: &State, tally: &mut Tally<'_>) {
        events.iter().for_each(|event| self.count_threat(event, tally));
    }

    fn abilities(&self) -> Vec<String> {
        let skills = self.kinds[..self.party.len()].iter().flat_map(|member| &member.skills);
        let known: BTreeSet<_> = skills.filter(|skill| !skill.is_denied).map(|skill| skill.ability).collect();
        let usable = known.into_iter().map(|index| &self.abilities[index]).filter(|it| it.uses != Some(0));
        usable.map(|ability| ability.name.clone()).collect()
    }

    fn without(&self, abilities: &[&str]) -> Option<Self> {
        let mut game = Self { stamp: Stamp::new(), ..self.clone() };
        for skill in game.kinds[..self.party.len()].iter_mut().flat_map(|member| &mut member.skills) {
            if abilities.contains(&self.abilities[skill.ability].name.as_str()) {
                (skill.is_denied, skill.is_free, skill.always_works) = (true, false, false);
            }
        }
        Some(game)
    }

    fn progress(&self, state: &State) -> f64 {
        if self.can_play(state) { self.share_done(state) } else { 0.0 }
    }

    fn features(&self, state: &State, features: &mut Features) {
        if self.can_play(state) {
            self.list_features(state, features);
        }
    }
}
