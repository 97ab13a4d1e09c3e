//! States and equipment, which both become statuses.

use super::names::{PARAMS, Space};
use super::project::{Entry, List};
use super::skills::is_for_battle;
use super::traits::{ADD_SKILL, ADD_SKILL_TYPE, ATTACK_SKILL};
use super::translator::{Fill, KNOCKOUT, Translator, number};
use toml::Value;

const MAX_TURNS: usize = 1_000_000;
const AT_ACTION_END: usize = 1;
const AT_TURN_END: usize = 2;

impl<'p> Translator<'p> {
    pub(super) fn add_state(&mut self, state: Entry<'p>) {
        let (mut status, mut left_out) = self.start_entry(state);
        let (name, mut traits) = (self.names.of(state), self.traits(&[state]));
        status.remove("name");
        if let timing @ (AT_ACTION_END | AT_TURN_END) = state.get("autoRemovalTiming").id() {
            let [least, most] = ["minTurns", "maxTurns"].map(|key| state.get(key).id().min(MAX_TURNS));
            // With 0 turns, a state that ends with the turn still lasts until then.
            let turns = match (least, timing) {
                (0, AT_TURN_END) if most > 1 => format!("max(rand(0, {most}), 1)").into(),
                (0, AT_TURN_END) => Value::from(1),
                _ if most > least => format!("rand({least}, {most})").into(),
                (0, _) => "0".into(),
                _ => Value::from(least as i64),
            };
            status.set("turns", turns);
            if timing == AT_ACTION_END {
                status.set("ends_at", "on_action_end");
            }
        }
        match state.get("restriction").id() {
            0 => {}
            confusion @ 1..=3 => {
                traits.add(["attacks_foes", "attacks_anyone", "attacks_allies"][confusion - 1], 1.0);
                traits.on_choose.push("lose_control".into());
            }
            _ => {
                traits.add("stunned", 1.0);
                status.set("skips_turn", true);
            }
        }
        if state.get("removeByDamage").is_on() {
            let chance = number(state.get("chanceByDamage").number_or(100.0) / 100.0);
            status.set("on_damage", format!("if chance({chance}) {{ remove_state(a, \"{name}\") }}"));
        }
        let mut refresh = Vec::from_iter(traits.resisted.iter().map(|other| format!("cure(a, \"{other}\")")));
        refresh.extend(
            state
                .get("removeByRestriction")
                .is_on()
                .then(|| format!("if restricted(a) {{ cure(a, \"{name}\") }}")),
        );
        status.set_script("on_refresh", &refresh);
        if state.get("removeAtBattleEnd").is_on() {
            status.set("end_fight", format!("cure(a, \"{name}\")"));
        }
        if [ATTACK_SKILL, ADD_SKILL_TYPE, ADD_SKILL]
            .iter()
            .any(|&code| state.trait_ids(code).next().is_some())
        {
            left_out.push("the skills that it gives".into());
        }
        traits.write_status(&mut status);
        status.set_list("left_out", left_out.into_iter().chain(traits.left_out));
        self.statuses.set(&name, status);
    }

    /// The statement that adds or removes a state, if there is such a state.
    pub(super) fn change_state(&mut self, who: &str, id: usize, adds: bool) -> Option<String> {
        Some(match (id, adds) {
            (KNOCKOUT, true) => format!("knock_out({who})"),
            (KNOCKOUT, false) => format!("revive({who}, 1)"),
            (_, true) => format!("add_state({who}, \"{}\")", self.mention_id(List::States, id)?),
            (_, false) => format!("remove_state({who}, \"{}\")", self.mention_id(List::States, id)?),
        })
    }

    pub(super) fn has_state(&mut self, who: &str, id: usize) -> String {
        match self.mention_id(List::States, id) {
            Some(name) => format!("has({who}, \"{name}\")"),
            None if id == KNOCKOUT => format!("({who}.hp == 0)"),
            None => "false".into(),
        }
    }

    /// Gives the name of its status. A fighter has each trait once, so a `second` of the same needs its own.
    pub(super) fn equipment(&mut self, item: Entry<'p>, is_second: bool) -> String {
        let mut name = self.names.of(item);
        if is_second {
            let noun = if item.list == List::Weapons { "Second weapon" } else { "Second armor" };
            name = self.names.give(Space::Statuses, noun, item.id, &format!("Second {name}"));
        }
        if self.statuses.contains_key(&name) {
            return name;
        }
        let ((mut status, left_out), mut traits) = (self.start_entry(item), self.traits(&[item]));
        status.remove("name");
        status.set("tags", vec![if item.list == List::Weapons { "weapon" } else { "armor" }]);
        PARAMS
            .iter()
            .zip(item.get("params").items())
            .for_each(|((stat, _), bonus)| traits.add(stat, bonus.number().round()));
        if item.list == List::Weapons {
            traits.add("weapons", 1.0);
            traits.add(&self.wields(item.get("wtypeId").id()), 1.0);
        }
        let attack = self.attack_skill_of(&[item]);
        traits.add("attack_replaced", attack.is_some().into());
        let skills = item.trait_ids(ADD_SKILL).filter_map(|id| self.project.entry(List::Skills, id));
        let skills = Vec::from_iter(attack.into_iter().chain(skills).filter(|it| is_for_battle(*it)));
        self.all_need_tp |= skills.iter().any(|skill| skill.get("tpCost").id() > 0);
        status.set_list("abilities", Vec::from_iter(skills.into_iter().map(|skill| self.mention(skill))));
        traits.write_status(&mut status);
        status.set_list("left_out", left_out.into_iter().chain(traits.left_out));
        self.statuses.set(&name, status);
        name
    }
}
