//! A run as the lab studies it.

use super::game::Encounter;
use crate::code::HP;
use crate::event::{Event, Move, Side};
use crate::rulebook::Stamp;
use crate::rules::State;
use rpg_core::front::{Bot, Features, Measure, Metric, Omission, Study, Tally};
use rpg_core::{Outcome, Step};
use std::collections::BTreeSet;

impl Encounter {
    fn move_by_tactics(&self, state: &State) -> Move {
        if state.awaits_choice() && self.book.can_play(state) {
            self.book.choice_by_tactics(state)
        } else {
            Move::Continue
        }
    }
}

impl Study for Encounter {
    fn bots(&self) -> Vec<Bot<Self>> {
        let tactics = Bot::<Self>::new("tactics", |game, state, moves| {
            let wanted = game.move_by_tactics(state);
            moves.iter().position(|choice| *choice == wanted).unwrap_or(0)
        });
        vec![tactics.with_shortcut(Self::move_by_tactics)]
    }

    fn metrics(&self) -> Vec<Metric> {
        Metric::of_a_party().into()
    }

    #[inline]
    fn metric(&self, index: usize, state: &State, _: Outcome) -> f64 {
        let book = &self.book;
        let total = |of: &dyn Fn(usize) -> i32| {
            (0..book.party.len()).map(|member| f64::from(of(member))).sum::<f64>()
        };
        match index {
            _ if !book.can_play(state) => 0.0,
            0 => state.has_fallen.into(),
            _ => (total(&|it| book.base(state, it, HP)) / total(&|it| book.maximum(state, it, HP)).max(1.0))
                .min(1.0),
        }
    }

    fn measures(&self) -> Vec<Measure> {
        self.measures.list.clone()
    }

    #[inline(always)]
    fn tally_event(&self, event: &Event, tally: &mut Tally<'_>) {
        self.measures.count(event, tally);
    }

    #[inline]
    fn tally_end(&self, state: &State, outcome: Outcome, tally: &mut Tally<'_>) {
        tally.add(self.measures.ended_run + usize::from(state.stage), (outcome == Outcome::Loss).into());
    }

    fn details(&self) -> Vec<Measure> {
        self.measures.threats.list(&self.book)
    }

    fn tally_move(&self, _: &State, events: &[Event], _: Step, _: &State, tally: &mut Tally<'_>) {
        events.iter().for_each(|event| self.measures.threats.count(event, tally));
    }

    fn abilities(&self) -> Vec<String> {
        let skills = self.book.skills_of_side(Side::Party);
        let known: BTreeSet<_> = skills.filter(|skill| !skill.is_denied).map(|skill| skill.ability).collect();
        let usable =
            known.into_iter().map(|index| &self.book.abilities[index]).filter(|it| it.uses != Some(0));
        usable.map(|ability| ability.name.clone()).collect()
    }

    fn without(&self, abilities: &[&str]) -> Option<Self> {
        let mut game = self.clone();
        let book = &mut game.book;
        book.stamp = Stamp::new();
        for kind in book.kinds.iter_mut().filter(|kind| kind.form.side == Side::Party) {
            let skills = &mut book.skills[kind.skills.clone()];
            for skill in
                skills.iter_mut().filter(|it| abilities.contains(&book.abilities[it.ability].name.as_str()))
            {
                (skill.is_denied, skill.is_free, skill.always_works) = (true, false, false);
            }
            kind.always_acts = skills.iter().any(|skill| skill.always_works);
        }
        Some(game)
    }

    fn left_out(&self) -> Vec<Omission> {
        self.book.left_out.clone()
    }

    fn progress(&self, state: &State) -> f64 {
        if self.book.can_play(state) { self.book.share_done(state) } else { 0.0 }
    }

    fn features(&self, state: &State, features: &mut Features) {
        if self.book.can_play(state) {
            self.book.list_features(state, features);
        }
    }
}
