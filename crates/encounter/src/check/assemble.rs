//! Checks a whole scenario, part by part.

use super::fighters::{Surroundings, has_hp};
use super::left_out::check_left_out;
use super::lowering::{Interned, Purpose};
use super::names::Meaning;
use super::program::{Own, Program, Slot};
use super::reach::check_reach;
use super::texts::{Carrier, Texts};
use crate::code::{FieldId, FieldSort, Tag, TagSet};
use crate::event::MAX_ON_A_SIDE;
use crate::scenario::{Checked, Owner, Rules, Scenario, Setting, Turns, Written};
use rpg_core::scenario::{ScenarioError, suggestion};
use std::ops::RangeInclusive;

const MAX_FIGHTS: usize = 1_000;
const MAX_FIGHTS_APART: usize = 20_000;

pub(crate) fn check(scenario: &Scenario) -> Checked<Program<'_>> {
    check_lengths(scenario)?;
    check_turns(&scenario.rules)?;
    let (mut texts, rules, plain) = (Texts::new(scenario)?, Owner::table("rules"), Purpose::default());
    let order = texts.formula(rules.setting("order", &scenario.rules.order), plain)?;
    let speed =
        texts.optional(scenario.rules.speed.as_ref().map(|speed| rules.setting("speed", speed)), plain)?;
    let hooks = texts.hooks(Carrier::RulesOrFight, &rules, &scenario.rules.hooks, Rules::KEYS)?;
    let enemy_draw = scenario.rules.enemy_draw.as_ref().map(|draw| rules.setting("enemy_draw", draw));
    let enemy_draw = texts.optional(enemy_draw, plain)?;
    let countdown = texts.moment_of_a_bearer(&rules, "countdown", &scenario.rules.countdown)?;
    let bounds = texts.bounds()?;
    let (mut starts, mut values) = (Own::default(), Own::default());
    let slots = texts.defaults(&mut starts, &mut values)?;
    texts.check_hidden()?;
    let statuses = each("statuses", &scenario.statuses, |at, entry| texts.status(at, entry))?;
    let abilities = each("abilities", &scenario.abilities, |at, entry| texts.ability(at, entry, &slots))?;
    let may_pass = scenario.rules.may_pass.unwrap_or(!slots.is_empty());
    let around = Surroundings { starts: &starts, values: &values, abilities: &abilities, may_pass };
    texts.check_sets_of_tactics()?;
    let fighters =
        (0..texts.names().roster.len()).map(|entry| texts.fighter(entry, around)).collect::<Checked<_>>()?;
    let mut stages = each("fights", scenario.run(), |at, entry| texts.stage(at, entry))?;
    if stages.is_empty() {
        stages.push(texts.stage_with_all()?);
    }
    let (chart, outcomes) = (texts.type_chart()?, texts.outcomes()?);

    let (names, interned) = (texts.declared.names, texts.interned);
    let mut program = Program {
        scenario,
        names,
        interned,
        order,
        speed,
        may_pass,
        enemy_draw,
        countdown,
        bounds,
        hooks,
        starts,
        values,
        slots,
        abilities,
        statuses,
        fighters,
        stages,
        outcomes,
    };
    program.check_hp()?;
    check_left_out(&program)?;
    program.tag_by_name();
    program.apply_type_chart(&chart);
    check_reach(&mut program)?;
    Ok(program)
}

fn each<'s, T, U>(
    list: &'static str,
    entries: &'s [T],
    mut read: impl FnMut(&Owner, &'s T) -> Checked<U>,
) -> Checked<Vec<U>> {
    entries.iter().enumerate().map(|(index, entry)| read(&Owner::entry(list, index), entry)).collect()
}

fn check_lengths(scenario: &Scenario) -> Checked<()> {
    if scenario.party.is_empty() {
        return Err(ScenarioError::new("party", "needs a member: add a [[party]] with a name and hp"));
    }
    let lists = [
        ("party", scenario.party.len(), MAX_ON_A_SIDE),
        ("enemies", scenario.enemies.len(), 100_000),
        ("templates", scenario.templates.len(), 10_000),
        ("fights", scenario.fights.len(), if scenario.fights_apart { MAX_FIGHTS_APART } else { MAX_FIGHTS }),
        ("abilities", scenario.abilities.len(), 10_000),
        ("statuses", scenario.statuses.len(), 20_000),
    ];
    if let Some((list, length, max)) = lists.into_iter().find(|(_, length, max)| length > max) {
        return Err(ScenarioError::new(list, format!("has {length} entries, and the limit is {max}")));
    }
    match scenario.run().iter().map(|fight| fight.repeat.unwrap_or(1) as usize).sum() {
        ..=MAX_FIGHTS => Ok(()),
        total => Err(ScenarioError::new(
            "fights",
            format!("with its repeats it has {total} fights, and the limit is {MAX_FIGHTS}"),
        )),
    }
}

fn check_turns(rules: &Rules) -> Checked<()> {
    let refuse = |key, problem| Err(Owner::table("rules").refuse(key, problem));
    match (rules.turns, &rules.speed, rules.gauge) {
        (Turns::Gauge, None, _) => refuse("turns", "needs rules.speed, such as speed = \"a.agi\""),
        (Turns::Gauge, ..) | (_, None, None) => Ok(()),
        (_, speed, _) => {
            refuse(if speed.is_some() { "speed" } else { "gauge" }, "needs rules.turns = \"gauge\"")
        }
    }
}

/// One cell of `[rates]`.
struct ChartEntry {
    damage: Tag,
    taken_by: Tag,
    rate: f64,
}

impl<'s> Texts<'s> {
    /// Reads the defaults of the fields and of the values, and gives the slots.
    fn defaults(&mut self, starts: &mut Own<'s>, values: &mut Own<'s>) -> Checked<Vec<Slot>> {
        let Scenario { pools, stats, slots: of_slots, values: of_values, .. } = self.scenario;
        let mut slots = Vec::new();
        for (table, defaults) in
            [("pools", pools), ("stats", stats), ("slots", of_slots), ("values", of_values)]
        {
            let at = Owner::table(table);
            for setting in defaults.iter().map(|(name, written)| at.setting(name, written)) {
                match self.names().get(setting.field) {
                    Some(Meaning::Field(field, FieldSort::Slot)) => {
                        let (count, per) = self.slot_default(setting)?;
                        starts.set(field, self.formula(count, Purpose::default())?);
                        slots.push(Slot { field, per });
                    }
                    Some(Meaning::Field(field, _)) => {
                        starts.set(field, self.formula(setting, Purpose::default())?)
                    }
                    Some(Meaning::Value(value)) => {
                        values.set(value, self.formula(setting, Purpose::default())?)
                    }
                    _ => {}
                }
            }
        }
        Ok(slots)
    }

    /// A slot's count, and the field of the slot that it is had `per`.
    fn slot_default(&self, slot: Setting<'s>) -> Checked<(Setting<'s>, Option<usize>)> {
        if !matches!(slot.value, Written::Table(_)) {
            return Ok((slot, None));
        }
        let fields = slot.fields("")?.only(&["count", "per"])?;
        let required = |key| fields.get(key).ok_or_else(|| fields.owner.refuse(key, "must be given"));
        let plain = self.scenario.slots.iter().filter(|(_, other)| !matches!(other, Written::Table(_)));
        let plain = plain.filter_map(|(name, _)| match self.names().get(name)? {
            Meaning::Field(field, _) => Some((name.as_str(), field)),
            _ => None,
        });
        Ok((required("count")?, Some(required("per")?.word(&plain.collect::<Vec<_>>())?)))
    }

    fn bounds(&self) -> Checked<Vec<(FieldId, RangeInclusive<f64>)>> {
        let at = Owner::table("bounds");
        let read = |(name, ends): (&String, &Written)| match (self.names().get(name), ends.entries()) {
            (
                Some(Meaning::Field(field, FieldSort::Stat)),
                &[Written::Whole(least), Written::Whole(most)],
            ) if least <= most => Ok((field, least as f64..=most as f64)),
            (Some(Meaning::Field(_, FieldSort::Stat)), _) => {
                Err(at.refuse(name, "must be the least and the most, such as [1, 999]"))
            }
            _ => Err(
                at.refuse(name, format!("is not in `stats`{}", suggestion(name, self.scenario.stats.keys())))
            ),
        };
        self.scenario.bounds.iter().map(read).collect()
    }

    fn check_hidden(&self) -> Checked<()> {
        let is_number =
            |meaning| matches!(meaning, Meaning::Field(..) | Meaning::Shared(_) | Meaning::Value(_));
        let find = |name: &str| match self.names().get(name) {
            Some(meaning) if is_number(meaning) => Ok(()),
            _ if name.ends_with('*') => Ok(()),
            _ => Err(format!("is no declared number{}", suggestion(name, self.names().those(is_number)))),
        };
        Owner::default().find_each("hidden", &self.scenario.hidden, find).map(drop)
    }

    fn type_chart(&mut self) -> Checked<Vec<ChartEntry>> {
        let (at, mut chart) = (Owner::table("rates"), Vec::new());
        for row in self.scenario.rates.iter().map(|(tag, row)| at.setting(tag, row)) {
            let damage =
                self.interned.tag(&self.declared.names, row.field).map_err(|problem| row.refuse(problem))?;
            let mut rates = Vec::new();
            self.add_rates(&row, &mut rates)?;
            chart.extend(rates.into_iter().map(|(taken_by, rate)| ChartEntry { damage, taken_by, rate }));
        }
        Ok(chart)
    }
}

impl Program<'_> {
    /// A template needs no `hp` unless someone changes into it.
    fn check_hp(&self) -> Checked<()> {
        let roster = &self.names.roster;
        let can_enter = |&entry: &usize| !roster.is_template(entry) || self.interned.forms.contains(&entry);
        let lacking =
            (0..roster.len()).filter(can_enter).find(|&entry| !has_hp(&self.fighters[entry], &self.starts));
        lacking.map_or(Ok(()), |entry| {
            let or_else = match self.scenario.templates.is_empty() {
                true => "",
                false => ", unless it comes `from` a template, which a sheet calls its `class`",
            };
            let problem = format!("must be given, here or for everyone in `pools`{or_else}");
            Err(roster.owner(entry).refuse("hp", problem))
        })
    }

    /// Adds to each entry those of its names that some text uses as a tag.
    fn tag_by_name(&mut self) {
        let interned = &mut self.interned;
        for ability in &mut self.abilities {
            interned.add_name(&mut ability.tags, ability.written.name.as_str());
        }
        for status in &mut self.statuses {
            interned.add_name(&mut status.tags, status.written.name.as_str());
        }
        for (entry, fighter) in self.fighters.iter_mut().enumerate() {
            let lineage = self.names.roster.with_ancestors(entry);
            lineage.for_each(|written| interned.add_name(&mut fighter.tags, written.name.as_str()));
        }
    }

    /// What the chart says of a fighter's tags multiplies its own rates.
    fn apply_type_chart(&mut self, chart: &[ChartEntry]) {
        for fighter in self.fighters.iter_mut().filter(|fighter| fighter.tags != TagSet::default()) {
            let tags = &self.interned.tag_sets[fighter.tags.0 as usize];
            for entry in chart.iter().filter(|entry| tags.contains(&entry.taken_by)) {
                match fighter.rates.iter_mut().find(|(tag, _)| *tag == entry.damage) {
                    Some((_, rate)) => *rate *= entry.rate,
                    None => fighter.rates.push((entry.damage, entry.rate)),
                }
            }
        }
    }
}

impl Interned {
    fn add_name(&mut self, set: &mut TagSet, name: &str) {
        if let Some(tag) = self.tags.get_index_of(name) {
            *set = self.tag_set([&self.tag_sets[set.0 as usize][..], &[tag]].concat());
        }
    }
}
