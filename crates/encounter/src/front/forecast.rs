//! What a move will do, in words.

use super::rehearsal::{Effect, Rehearsal, Spread};
use crate::code::HP;
use crate::rulebook::Rulebook;
use crate::rules::{Performance, State};
use std::collections::BTreeMap;

/// Whom an effect befalls, seen from the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Whom {
    Target,
    Nobody,
    User,
    Foe,
    Ally,
}

#[derive(Clone, Copy, Debug)]
struct Odds {
    chance: Spread<f64>,
    amount: Spread<i64>,
}

/// Each effect's chance and size for one fighter. Where several may be meant, both are spread over them.
#[derive(Clone, Debug, Default)]
pub(super) struct Forecast {
    effects: BTreeMap<(Whom, Effect), Odds>,
    is_sampled: bool,
}

impl Forecast {
    /// One forecast that covers the forecasts for several targets.
    pub(super) fn covering(each: &[Self]) -> Self {
        let mut all = Self { effects: BTreeMap::new(), is_sampled: each.iter().any(|one| one.is_sampled) };
        each.iter().flat_map(|one| &one.effects).for_each(|(&key, &odds)| all.add(key, odds));
        // A status that the user gets whomever it targets has come up as the target's too.
        let users: Vec<_> = all
            .effects
            .keys()
            .filter(|key| matches!(key, (Whom::User, Effect::Status(_))))
            .map(|key| key.1)
            .collect();
        let holds = |one: &Self, whom, effect| one.effects.contains_key(&(whom, effect));
        let is_only_users = |&effect: &Effect| {
            each.iter().all(|one| holds(one, Whom::User, effect) != holds(one, Whom::Target, effect))
        };
        let users: Vec<_> = users.into_iter().filter(is_only_users).collect();
        all.effects.retain(|&(whom, effect), _| whom != Whom::Target || !users.contains(&effect));
        for (key, odds) in all.effects.iter_mut().filter(|((_, effect), _)| !users.contains(effect)) {
            if each.iter().any(|one| !one.effects.contains_key(key)) {
                odds.chance.0 = 0.0;
            }
        }
        all
    }

    fn add(&mut self, key: (Whom, Effect), odds: Odds) {
        let known = self.effects.entry(key).or_insert(odds);
        known.chance.widen(odds.chance);
        known.amount.widen(odds.amount);
    }
}

impl Rulebook {
    /// `None` if it takes over `budget` steps to tell.
    pub(super) fn forecast(&self, state: &State, performance: &Performance, budget: u64) -> Option<Forecast> {
        let (rehearsal, action) = (Rehearsal::new(self, state, performance, budget)?, &performance.action);
        let (user, skill) = (usize::from(action.user), &self.skills[action.skill]);
        let targets = match (&action.targets[..], skill.trigger) {
            ([], None) => self.targets(state, skill, &self.scope(user, skill)),
            _ => action.targets.clone(),
        };
        let (mut each, mut others) = (vec![Forecast::default(); targets.len()], Forecast::default());
        for ((place, effect), (chance, amount)) in rehearsal.totals {
            let (forecast, whom) = match (place, targets.iter().position(|&target| Some(target) == place)) {
                // What it spends is no effect on a target, even where it is one.
                (Some(place), _)
                    if place == action.user && matches!(effect, Effect::Loss(field) if field != HP) =>
                {
                    (&mut others, Whom::User)
                }
                (_, Some(target)) => (&mut each[target], Whom::Target),
                (None, _) => (&mut others, Whom::Nobody),
                (Some(place), _) if place == action.user => (&mut others, Whom::User),
                (Some(place), _) if self.side(place.into()) == self.side(user) => (&mut others, Whom::Ally),
                _ => (&mut others, Whom::Foe),
            };
            forecast.add((whom, effect), Odds { chance: Spread(chance, chance), amount });
        }
        others.effects.extend(Forecast::covering(&each).effects);
        Some(Forecast { is_sampled: rehearsal.is_sampled, ..others })
    }

    /// Such as "3 to 18 damage (55%), fatal (30%)".
    pub(super) fn word_forecast(&self, forecast: &Forecast, user: &str) -> String {
        let told = forecast.effects.iter().map(|(&(whom, effect), odds)| {
            let whom = match whom {
                Whom::Target | Whom::Nobody => String::new(),
                Whom::User => format!(" for {user}"),
                Whom::Foe => " for a foe".into(),
                Whom::Ally => " for an ally".into(),
            };
            format!("{}{whom}{}", self.word_effect(effect, odds.amount), word_chance(odds.chance))
        });
        let told = told.collect::<Vec<_>>().join(", ");
        let told = if told.is_empty() { "no effect" } else { &told };
        if forecast.is_sampled { format!("roughly {told}") } else { told.into() }
    }

    fn word_effect(&self, effect: Effect, Spread(least, most): Spread<i64>) -> String {
        let amount = if least == most { least.to_string() } else { format!("{least} to {most}") };
        match effect {
            Effect::Loss(HP) => format!("{amount} damage"),
            Effect::Gain(HP) => format!("heals {amount}"),
            Effect::Loss(field) => format!("{} down {amount}", self.fields[field].label),
            Effect::Gain(field) => format!("{} up {amount}", self.fields[field].label),
            Effect::SharedLoss(shared) => format!("{} down {amount}", self.shared[shared].label),
            Effect::SharedGain(shared) => format!("{} up {amount}", self.shared[shared].label),
            Effect::Cancel => "stops it".into(),
            Effect::Redirect => "turns it on another".into(),
            Effect::AmountDown => format!("lowers it by {amount}"),
            Effect::AmountUp => format!("raises it by {amount}"),
            Effect::Fall => "fatal".into(),
            Effect::Death => "kills the dying".into(),
            Effect::Interrupt => "stops an action".into(),
            Effect::Flight => "leaves the fight".into(),
            Effect::Transform(kind) => format!("turns into {}", self.kinds[kind].name),
            Effect::Rise => "revives".into(),
            Effect::Status(status) => self.statuses[status].name.clone(),
            Effect::Cure(status) => format!("ends {}", self.statuses[status].name),
            Effect::Summon(kind) => format!("summons {}", self.kinds[kind].name),
            Effect::Again => "acts again".into(),
        }
    }
}

/// Nothing for what is certain. What is not is never shown as 0% or 100%.
pub(super) fn word_chance(Spread(least, most): Spread<f64>) -> String {
    let percent = |chance: f64| match (chance * 100.0 + 0.5) as u8 {
        0 => "<1".into(),
        100.. if chance < 1.0 - 1e-9 => ">99".into(),
        percent => percent.to_string(),
    };
    match (percent(least), percent(most)) {
        (low, _) if low == "100" => String::new(),
        (low, high) if low == high => format!(" ({high}%)"),
        (_, high) if least == 0.0 => format!(" (up to {high}%)"),
        (low, high) => format!(" ({low} to {high}%)"),
    }
}
