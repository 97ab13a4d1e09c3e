//! The numbers of a scenario that can be swept and tuned, and their limits.

use super::entries::{Ability, Fight, Fighter, Status};
use super::file::Scenario;
use super::lineage::Roster;
use super::written::{Table, Written};
use crate::arithmetic::BILLION;
use crate::event::MAX_ON_A_SIDE;
use rpg_core::Dice;
use rpg_core::scenario::Segment::{Entry, Field};
use rpg_core::scenario::{Key, Limit, Numbers, PlainDice};

const COUNT: Limit = Limit::whole(0, BILLION);
const TURNS: Limit = Limit::whole(1, 1_000_000);
const COOLDOWN: Limit = Limit::whole(0, 1_000_000);
const STACKS: Limit = Limit::whole(1, 100);
const NEGATIVE_STACKS: Limit = Limit::whole(-100, -1);
const ENEMIES: Limit = Limit::whole(0, MAX_ON_A_SIDE as i32);
const TARGETS: Limit = Limit::whole(1, MAX_ON_A_SIDE as i32);
const REPEATS: Limit = Limit::whole(1, 1_000);
const GAUGE: Limit = Limit::whole(1, 1_000_000).untuned();
const DRAW_WEIGHT: Limit = Limit::whole(0, 1_000_000);
/// Where weights are ratings, tuning keeps them on this scale, widened to hold the present value.
const MIN_RATING: i32 = 1;
const MAX_RATING: i32 = 9;
/// How far below its value tuning takes a number that is not above 0.
const DESCENT: f64 = 20.0;

struct Lister<'a, 'n> {
    scenario: &'a Scenario,
    numbers: &'a mut Numbers<'n>,
}

impl Scenario {
    pub(crate) fn list_numbers(&self, numbers: &mut Numbers<'_>) {
        if self.briefing.is_none() && self.labels.is_empty() {
            return self.list_all_numbers(numbers);
        }
        let roster = Roster::new(self);
        let enemies = self.cast(&roster).into_iter().filter(|&entry| !roster.is_member(entry));
        let lists =
            enemies.filter_map(|entry| roster.with_ancestors(entry).find_map(|it| it.abilities.as_ref()));
        let theirs: Vec<_> = lists.flatten().collect();
        // What one changes at a table: how many enemies there are, their hp, and the dice of what they must pay for.
        let is_at_a_table = |key: &Key| match key.segments() {
            [Field(list), _, Field(name), ..] if list == "fights" => name == "enemies",
            [Field(list), _, Field(name)] if list == "enemies" => name == "hp",
            [Field(list), Entry(index), _, Field(part)] if list == "abilities" && part == "count" => {
                let ability = &self.abilities[*index];
                !ability.cost.is_empty() && theirs.contains(&&ability.name)
            }
            _ => false,
        };
        // What one changes in an editor: the level, and what it has a name for, but of skills only the enemies'.
        let is_in_an_editor = |key: &Key| match key.segments() {
            [Field(list), _, Field(name)] if list == "party" => name == "level",
            [Field(list), Entry(index), ..] if list == "abilities" => {
                theirs.contains(&&self.abilities[*index].name) && self.label_of(key).is_some()
            }
            _ => self.label_of(key).is_some(),
        };
        let is_a_lever =
            |key: &Key| if self.briefing.is_some() { is_at_a_table(key) } else { is_in_an_editor(key) };
        self.list_all_numbers(&mut Numbers::new(&mut |key, value, limit: Limit| {
            let limit = if is_a_lever(&key) { limit } else { limit.untuned() };
            numbers.add(key, value, limit);
        }));
    }

    fn list_all_numbers(&self, numbers: &mut Numbers<'_>) {
        numbers.add(Key::new("rules").field("max_rounds"), self.rules.max_rounds, Limit::ROUNDS);
        let (mut lister, roster) = (Lister { scenario: self, numbers }, Roster::new(self));
        lister.optional(&Key::new("rules"), "gauge", self.rules.gauge, GAUGE);
        lister.defaults(&roster);
        lister.shared();
        for name in self.tables.keys() {
            lister.scale(Key::new("scale"), name, self.scale.get(name));
        }
        self.rates.iter().for_each(|(tag, rates)| lister.rates(&Key::new("rates").field(tag.clone()), rates));
        keyed("abilities", &self.abilities).for_each(|(at, ability)| lister.ability(&at, ability));
        let in_play = self.cast_with_ancestors(&roster);
        let named = self.statuses_named(in_play.iter().map(|&entry| roster.get(entry)));
        for (at, status) in keyed("statuses", &self.statuses) {
            // One with an id is of a catalogue, most of which plays no part.
            lister.tuned_if(status.id.is_none() || named.contains(status.name.as_str()), |lister| {
                lister.status(&at, status)
            });
        }
        let (members, enemies) = (keyed("party", &self.party), keyed("enemies", &self.enemies));
        let mut fighters = members.chain(enemies).chain(keyed("templates", &self.templates)).enumerate();
        for (entry, (at, member)) in fighters.by_ref().take(self.party.len()) {
            lister.fighter(&at, member, &roster, entry);
        }
        keyed("fights", self.run()).for_each(|(at, fight)| lister.fight(&at, fight));
        for (entry, (at, fighter)) in fighters {
            lister.tuned_if(in_play.contains(&entry), |lister| lister.fighter(&at, fighter, &roster, entry));
        }
    }
}

fn keyed<'a, T>(list: &'static str, entries: &'a [T]) -> impl Iterator<Item = (Key, &'a T)> {
    entries.iter().enumerate().map(move |(index, entry)| (Key::new(list).entry(index), entry))
}

/// The range of a whole number that tuning keeps at 0 or above, unless it is already there or below.
fn around(value: f64) -> Limit {
    let mut limit = Limit::whole(-BILLION, BILLION);
    limit.least = limit.least.max(if value > 0.0 { 0.0 } else { value.floor() - DESCENT });
    limit
}

/// The range of a rate or a scale. Checking refuses what is out of bounds, so this holds any `value`.
fn factor(value: f64) -> Limit {
    let mut limit = Limit::MULTIPLIER;
    (limit.least, limit.most) = (limit.least.min(value), limit.most.max(value));
    limit
}

/// Whether a formula reads a table or the level, so that it has no number of its own to tune.
fn is_curve(written: &Written) -> bool {
    written.text().is_some_and(|text| text.contains('[') || text.contains(".level"))
}

impl Lister<'_, '_> {
    fn optional(&mut self, at: &Key, field: &'static str, value: Option<impl Into<f64>>, limit: Limit) {
        if let Some(value) = value {
            self.numbers.add(at.clone().field(field), value, limit);
        }
    }

    /// A number within this limit, or else plain dice, or else a formula that has no key.
    fn number_or_dice(&mut self, key: Key, written: Option<&Written>, limit: Limit) {
        match (written.and_then(Written::number), written.and_then(Written::text)) {
            (Some(value), _) => self.numbers.add(key, value, limit),
            (_, Some(text)) if PlainDice::parse(text).is_some_and(is_tunable) => {
                self.numbers.add_dice(key, text)
            }
            _ => {}
        }
    }

    /// Numbers that play no part are tuned only by name.
    fn tuned_if(&mut self, is_tuned: bool, list: impl FnOnce(&mut Lister<'_, '_>)) {
        let mut add = |key, value, limit: Limit| {
            self.numbers.add(key, value, if is_tuned { limit } else { limit.untuned() })
        };
        list(&mut Lister { scenario: self.scenario, numbers: &mut Numbers::new(&mut add) });
    }

    fn defaults(&mut self, roster: &Roster<'_>) {
        let Scenario { pools, stats, slots, values, .. } = self.scenario;
        let cast = self.scenario.cast(roster);
        for (table, defaults) in [("pools", pools), ("stats", stats), ("slots", slots), ("values", values)] {
            for (name, written) in defaults {
                let is_used = cast.iter().any(|&entry| roster.inherited(entry, name).is_none());
                self.tuned_if(is_used, |lister| lister.formula(&Key::new(table), name, written));
            }
        }
    }

    fn shared(&mut self) {
        for (name, &start) in &self.scenario.shared {
            // One that starts at 0 and buys nothing is a script's own flag or counter.
            let is_cost = self.scenario.abilities.iter().any(|ability| ability.cost.contains_key(name));
            let limit = if is_cost && start >= 0 { COUNT } else { around(start.into()) };
            let is_tuned = (is_cost || start != 0) && !self.scenario.is_hidden(name);
            let limit = if is_tuned { limit } else { Limit::whole(-BILLION, BILLION).untuned() };
            self.numbers.add(Key::new("shared").field(name.clone()), start, limit);
        }
    }

    fn formula(&mut self, at: &Key, name: &str, written: &Written) {
        let limit = self.limit(name, written.number().unwrap_or(0.0), matches!(written, Written::Decimal(_)));
        let is_hidden = self.scenario.is_hidden(name);
        let key = at.clone().field(name.to_owned());
        self.tuned_if(!is_hidden, |lister| lister.number_or_dice(key, Some(written), limit));
    }

    /// Any number is a valid start or value, so the limit holds this one and says how tuning should go.
    fn limit(&self, name: &str, value: f64, has_point: bool) -> Limit {
        let default = self.scenario.values.get(name);
        let is_fraction = default.is_some_and(|default| has_point || matches!(default, Written::Decimal(_)));
        let mut limit = match name {
            _ if is_fraction && (0.0..1.0).contains(&value) => Limit::CHANCE,
            _ if is_fraction => {
                let mut limit = around(value);
                (limit.decimals, limit.step) = (Limit::CHANCE.decimals, Limit::CHANCE.step);
                limit
            }
            "hp" | "max_hp" => Limit::whole(1, BILLION),
            _ if self.scenario.pools.contains_key(name) || self.scenario.slots.contains_key(name) => COUNT,
            _ => around(value),
        };
        (limit.least, limit.most) = (limit.least.min(value), limit.most.max(value));
        limit
    }

    fn scale(&mut self, scales: Key, name: &str, given: Option<&Written>) {
        let value = given.and_then(Written::number).unwrap_or(1.0);
        self.numbers.add(scales.field(name.to_owned()), value, factor(value));
    }

    /// The scales that an entry gives, and one for each of these curves that it gives none for.
    fn scales<'w>(&mut self, at: &Key, own: &Table<Written>, curves: impl Iterator<Item = &'w String>) {
        if self.scenario.declares_number("scale") {
            return;
        }
        let given = own.get("scale");
        let names = given.into_iter().flat_map(Written::fields).map(|(name, _)| name.as_str());
        let names: indexmap::IndexSet<_> = names.chain(curves.map(|name| name.as_str())).collect();
        for name in names {
            self.scale(at.clone().field("scale"), name, given.and_then(|scales| scales.field(name)));
        }
    }

    fn rates(&mut self, at: &Key, rates: &Written) {
        for (tag, rate) in rates.fields().filter_map(|(tag, rate)| Some((tag, rate.number()?))) {
            self.numbers.add(at.clone().field(tag.clone()), rate, factor(rate).untuned());
        }
    }

    fn fighter(&mut self, at: &Key, fighter: &Fighter, roster: &Roster<'_>, entry: usize) {
        let is_number = |name: &str| name != "id" || self.scenario.declares_number(name);
        fighter
            .own
            .iter()
            .filter(|(name, _)| is_number(name))
            .for_each(|(name, written)| self.formula(at, name, written));
        let Scenario { pools, stats, .. } = self.scenario;
        // A template's curves are scaled by those who come from it.
        let given = roster.with_ancestors(entry).flat_map(|it| &it.own);
        let curves = given.chain(pools).chain(stats).filter(|(name, written)| {
            is_curve(written)
                && !roster.is_template(entry)
                && roster.inherited(entry, name).is_none_or(is_curve)
        });
        self.scales(at, &fighter.own, curves.map(|(name, _)| name));
        if let Some(rates) = self.scenario.fighter_key(fighter, "rates") {
            self.rates(&at.clone().field("rates"), rates);
        }
        for (index, rule) in fighter.tactics.iter().flatten().enumerate() {
            let weight = rule.weight.as_ref().and_then(Written::number);
            let is_rating = self.scenario.rules.weights_within.is_some();
            let limit = match weight {
                Some(now @ 0.0..=1e9) if is_rating => {
                    Limit::whole(MIN_RATING.min(now as i32), MAX_RATING.max(now as i32))
                }
                _ => COUNT,
            };
            self.optional(&at.clone().field("tactics").entry(index), "weight", weight, limit);
        }
    }

    fn ability(&mut self, at: &Key, ability: &Ability) {
        for (name, written) in &ability.own {
            match name.as_str() {
                _ if self.scenario.values.contains_key(name) => self.formula(at, name, written),
                "id" => {}
                "targets" | "hits" => {
                    self.number_or_dice(at.clone().field(name.clone()), Some(written), TARGETS)
                }
                "delay" => self.number_or_dice(at.clone().field("delay"), Some(written), COUNT),
                _ => self.tuned_if(false, |lister| lister.formula(at, name, written)),
            }
        }
        let curves =
            ability.own.iter().filter(|(name, it)| is_curve(it) && self.scenario.values.contains_key(*name));
        self.scales(at, &ability.own, curves.map(|(name, _)| name));
        self.optional(at, "uses", ability.uses, COUNT);
        self.optional(at, "cooldown", ability.cooldown, COOLDOWN);
        for (name, amount) in &ability.cost {
            self.number_or_dice(at.clone().field("cost").field(name.clone()), Some(amount), COUNT);
        }
    }

    fn status(&mut self, at: &Key, status: &Status) {
        self.number_or_dice(at.clone().field("turns"), status.turns.as_ref(), TURNS);
        self.number_or_dice(at.clone().field("rounds"), status.rounds.as_ref(), TURNS);
        self.optional(at, "min_stacks", status.min_stacks, NEGATIVE_STACKS);
        self.optional(at, "max_stacks", status.max_stacks, STACKS);
        for (name, written) in &status.modifiers {
            if let Some(modifier) = written.text().and_then(|text| text.parse().ok()) {
                self.numbers.add_modifier(at.clone().field("modifiers").field(name.clone()), modifier);
            }
        }
        status.rates.iter().for_each(|rates| self.rates(&at.clone().field("rates"), rates));
    }

    fn fight(&mut self, at: &Key, fight: &Fight) {
        self.optional(at, "repeat", fight.repeat, REPEATS);
        self.optional(at, "weight", fight.weight, DRAW_WEIGHT);
        let enemies = at.clone().field("enemies");
        for (name, count) in fight.enemies.iter().flat_map(Written::fields) {
            if let Some(count) = count.number() {
                self.numbers.add(enemies.clone().field(name.clone()), count, ENEMIES);
            }
        }
        for (index, group) in fight.enemies.iter().flat_map(Written::entries).enumerate() {
            let count = group.field("count").and_then(Written::number);
            self.optional(&enemies.clone().entry(index), "count", count, ENEMIES);
        }
        for (index, drawn) in fight.one_of.iter().enumerate() {
            self.fight(&at.clone().field("one_of").entry(index), drawn);
        }
    }
}

/// A larger bonus is still a valid formula, which a limit would refuse.
fn is_tunable(dice: PlainDice) -> bool {
    dice.bonus.unsigned_abs() <= Dice::MAX_CONSTANT && (1..=Dice::MAX_DICE).contains(&dice.count)
}
