//! Adds up the traits of actors, classes, equipment, enemies and states.

use super::names::{EX_PARAMS, PARAMS, SP_PARAMS, Space};
use super::project::{Entry, List};
use super::translator::{Fill, KNOCKOUT, LeftOut, Translator, number};
use std::collections::BTreeMap;
use toml::{Table, Value};

pub(super) const ATTACK_ELEMENT: usize = 31;
pub(super) const ATTACK_TIMES: usize = 34;
pub(super) const ATTACK_SKILL: usize = 35;
pub(super) const ADD_SKILL_TYPE: usize = 41;
pub(super) const SEAL_SKILL_TYPE: usize = 42;
pub(super) const ADD_SKILL: usize = 43;
pub(super) const SEAL_SKILL: usize = 44;
const MAX_RATE: f64 = 1e6;

#[derive(Default)]
pub(super) struct Traits {
    /// By the name of a value or a stat.
    pub(super) sums: BTreeMap<String, f64>,
    factors: BTreeMap<String, f64>,
    param_rates: BTreeMap<String, f64>,
    /// By tag.
    rates: BTreeMap<String, f64>,
    pub(super) on_choose: Vec<String>,
    on_attack: Vec<String>,
    /// The names of the states that it keeps away.
    pub(super) resisted: Vec<String>,
    pub(super) left_out: LeftOut,
}

impl<'p> Translator<'p> {
    pub(super) fn traits(&mut self, carriers: &[Entry<'p>]) -> Traits {
        let mut all = Traits::default();
        for it in carriers.iter().flat_map(|carrier| carrier.get("traits").items()) {
            self.add_trait(&mut all, it.get("code").id(), it.get("dataId").id(), it.get("value").number());
        }
        all
    }

    fn add_trait(&mut self, all: &mut Traits, code: usize, id: usize, value: f64) {
        let times = |table: &mut BTreeMap<String, f64>, key: String| {
            let product = table.entry(key).or_insert(1.0);
            *product = (*product * value).clamp(0.0, MAX_RATE);
        };
        match (code, id) {
            (11, _) => times(&mut all.rates, self.element_tag(id)),
            (12, ..8) => times(&mut all.rates, self.debuff_tag(PARAMS[id].1)),
            (13, _) => times(&mut all.rates, self.state_tag(id)),
            (14, KNOCKOUT) => all.add("immortal", 1.0),
            (14, _) => all.resisted.extend(self.mention_id(List::States, id)),
            (21, ..8) => times(&mut all.param_rates, PARAMS[id].0.into()),
            (22, ..10) => all.add(EX_PARAMS[id], value),
            (23, ..10) => times(&mut all.factors, SP_PARAMS[id].into()),
            (ATTACK_ELEMENT, _) => all.add(&self.attacks_with(id), 1.0),
            (32, _) => self.add_attack_state(all, id, value),
            (33, _) => all.add("attack_speed", value),
            (ATTACK_TIMES, _) => all.add("attack_times", value),
            (SEAL_SKILL_TYPE, _) => all.add(&self.seals_type(id), 1.0),
            (SEAL_SKILL, _) => self
                .project
                .entry(List::Skills, id)
                .into_iter()
                .for_each(|it| all.add(&self.seals_skill(it), 1.0)),
            (61, _) => all.on_choose.push(format!("extra_action({})", number(value))),
            (62, 0) => all.left_out.push("auto battle".into()),
            (62, 1) => all.add("guards", 1.0),
            (62, 2) => all.add("substitutes", 1.0),
            (62, 3) => all.add("preserves_tp", 1.0),
            (64, 2) => all.add("cancels_surprise", 1.0),
            (64, 3) => all.add("raises_preemptive", 1.0),
            (64, 4) => all.add("doubles_gold", 1.0),
            // The rest is about skills and equipment, which are settled before a battle, or about looks and the map.
            _ => {}
        }
    }

    /// Each trait is a roll of its own, with the chances of all of them added up.
    fn add_attack_state(&mut self, all: &mut Traits, id: usize, chance: f64) {
        let (Some(state), Some(add)) =
            (self.project.entry(List::States, id), self.change_state("b", id, true))
        else {
            return;
        };
        let sum = self.flag("Attack state", "inflicts", id, state.get("name").text());
        all.add(&sum, chance);
        all.on_attack
            .push(format!("if overcomes(amount / 100 * a.{sum}, \"{}\") {{ {add} }}", self.state_tag(id)));
    }

    pub(super) fn attacks_with(&mut self, element: usize) -> String {
        self.flag(
            "Attack element",
            "attacks with",
            element,
            self.project.system("elements").at(element).text(),
        )
    }

    pub(super) fn seals_type(&mut self, id: usize) -> String {
        self.flag("Sealed type", "sealed", id, self.project.system("skillTypes").at(id).text())
    }

    pub(super) fn seals_skill(&mut self, skill: Entry<'_>) -> String {
        self.flag("Sealed skill", "sealed", skill.id, skill.get("name").text())
    }

    pub(super) fn wields(&mut self, id: usize) -> String {
        self.flag("Weapon type", "wields", id, self.project.system("weaponTypes").at(id).text())
    }

    /// Writes a battler's own traits into its entry. Those that are no numbers go into a status, whose name it gives.
    pub(super) fn add_innate(
        &mut self,
        owner: Entry<'_>,
        mut traits: Traits,
        fighter: &mut Table,
    ) -> Option<String> {
        std::mem::take(&mut traits.sums).iter().for_each(|(name, &sum)| fighter.set_number(name, sum, 0.0));
        std::mem::take(&mut traits.factors)
            .iter()
            .for_each(|(name, &factor)| fighter.set_number(name, factor, 1.0));
        fighter.set_table("rates", traits.take_rates());
        let mut status = Table::new();
        traits.write_status(&mut status);
        if status.is_empty() {
            return None;
        }
        status.set("hidden", true);
        let noun = if owner.list == List::Actors { "Traits of actor" } else { "Traits of enemy" };
        let wanted = format!("Traits of {}", self.names.of(owner));
        let name = self.names.give(Space::Statuses, noun, owner.id, &wanted);
        self.statuses.set(&name, status);
        Some(name)
    }
}

/// A plain modifier has two decimals and a modest size. Any other is a formula.
fn modifier(sign: char, amount: f64) -> String {
    let amount = number(amount);
    let is_plain =
        amount == (amount * 100.0).round() / 100.0 && amount <= if sign == 'x' { 100.0 } else { 1e6 };
    if is_plain { format!("{sign}{amount}") } else { format!("{sign}({amount})") }
}

impl Traits {
    pub(super) fn add(&mut self, name: &str, amount: f64) {
        *self.sums.entry(name.into()).or_default() += amount;
    }

    fn take_rates(&mut self) -> Table {
        let mut table = Table::new();
        std::mem::take(&mut self.rates).iter().for_each(|(tag, &rate)| table.set_number(tag, rate, 1.0));
        self.resisted.drain(..).for_each(|state| table.set(&state, 0));
        table
    }

    /// All but what is left out.
    pub(super) fn write_status(&mut self, status: &mut Table) {
        let sums = self
            .sums
            .iter()
            .filter(|(_, sum)| number(**sum) != 0.0)
            .map(|(name, &sum)| (name, modifier(if sum < 0.0 { '-' } else { '+' }, sum.abs())));
        let factors = self.factors.iter().chain(&self.param_rates).filter(|(_, factor)| **factor != 1.0);
        let mut modifiers = Table::new();
        for (name, text) in sums.chain(factors.map(|(name, &factor)| (name, modifier('x', factor)))) {
            let both = modifiers.remove(name).map(|first| Value::from(vec![first, text.clone().into()]));
            modifiers.set(name, both.unwrap_or(text.into()));
        }
        status.set_script("on_choose", &self.on_choose);
        status.set_script("on_attack", &self.on_attack);
        status.set_table("modifiers", modifiers);
        status.set_table("rates", self.take_rates());
    }
}
