//! A run as the lab studies it.

use super::game::Encounter;
use crate::arithmetic::{Binary, Unary, finite};
use crate::code::{Expr, HP};
use crate::event::{Event, Move, Side};
use crate::rulebook::{Stamp, Tactic};
use crate::rules::{Scope, State};
use rpg_core::front::{
    Bot, Features, Follower, Measure, Metric, Omission, Playbook, Study, Tactics, Tally, Unit,
};
use rpg_core::{Outcome, Step};
use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

impl Encounter {
    /// The move of the party's tactics, where `other` gives a member no other rules.
    #[inline]
    fn move_by<'r>(&'r self, state: &State, other: impl Fn(usize) -> Option<&'r [Tactic]>) -> Move {
        if state.awaits_choice() && self.book.can_play(state) {
            self.book.choice_by_tactics(state, other)
        } else {
            Move::Continue
        }
    }

    /// The index of that move.
    fn pick_by<'r>(
        &'r self,
        state: &State,
        moves: &[Move],
        other: impl Fn(usize) -> Option<&'r [Tactic]>,
    ) -> usize {
        let wanted = self.move_by(state, other);
        moves.iter().position(|choice| *choice == wanted).unwrap_or(0)
    }
}

/// One lasting copy of each name, as a bot needs it.
fn interned(name: &str) -> &'static str {
    static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    let lasting = names.get(name).copied().unwrap_or_else(|| name.to_owned().leak());
    names.insert(lasting);
    lasting
}

/// Whether a formula can only be true or false.
fn is_a_test(formula: &Expr) -> bool {
    match formula {
        Expr::Unary(Unary::Not, _) | Expr::Is(..) => true,
        Expr::Chain(first, rest) => rest.iter().fold(is_a_test(first), |is_left, (operator, right)| {
            operator.compares() || matches!(operator, Binary::And | Binary::Or) && is_left && is_a_test(right)
        }),
        _ => false,
    }
}

impl Study for Encounter {
    fn bots(&self) -> Vec<Bot<Self>> {
        let own = Bot::<Self>::new("tactics", |game, state, moves| game.pick_by(state, moves, |_| None))
            .with_shortcut(|game, state| game.move_by(state, |_| None));
        let sets = self.book.sets_of_tactics.iter().enumerate().map(|(set, name)| {
            Bot::<Self>::numbered(interned(name), set, |game, set, state, moves| {
                game.pick_by(state, moves, |kind| game.book.kinds[kind].sets_of_tactics.get(set)?.as_deref())
            })
        });
        [own].into_iter().chain(sets).collect()
    }

    fn playbooks(&self) -> Vec<Playbook> {
        (0..self.book.party.len()).map(|member| self.playbook(member)).collect()
    }

    fn follower(&self, tactics: &Tactics) -> Option<Follower<'_, Self>> {
        let members = tactics.0.iter().enumerate().take(self.book.party.len());
        let rules: Vec<_> = members.map(|(member, rules)| self.compile_rules(member, rules)).collect();
        Some(Box::new(move |game, state| game.move_by(state, |kind| rules.get(kind).map(Vec::as_slice))))
    }

    fn turn_key(&self, state: &State) -> u64 {
        state.turn_key()
    }

    fn metrics(&self) -> Vec<Metric> {
        let unit = |formula| if is_a_test(formula) { Unit::Chance } else { Unit::Number };
        let own = self.book.outcomes.iter().map(|(name, formula)| Metric::new(name, unit(formula)));
        Metric::of_a_party().into_iter().chain(own).collect()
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
            1 => (total(&|it| book.base(state, it, HP)) / total(&|it| book.maximum(state, it, HP)).max(1.0))
                .min(1.0),
            _ => book
                .outcomes
                .get(index - 2)
                .map_or(0.0, |(_, it)| finite(book.judge(it, state, &Scope::alone(0)))),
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
        // The last fight may be won, and its `after` then lose the run.
        let is_last_fight_won = || {
            usize::from(state.stage) + 1 == self.book.stages.len()
                && self.book.standing(state, Side::Enemies).next().is_none()
        };
        if self.book.can_play(state) && (outcome == Outcome::Win || is_last_fight_won()) {
            self.measures.count_what_members_have_left(&self.book, state, tally);
        }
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

    fn caveat(&self) -> Option<String> {
        let first = self.book.stages.first().filter(|_| self.book.has_other_fights)?;
        Some(format!(
            "this is only the first fight, {}; choose with --fight, or take all with --each-fight",
            first.name
        ))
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
