//! Enemies and their action patterns.

use super::json::Json;
use super::names::PARAMS;
use super::project::{Entry, List};
use super::skills::{Scope, is_for_battle};
use super::tactics::rule;
use super::translator::{Fill, LeftOut, Translator, number};
use toml::Table;

const MAX_ACTIONS: usize = 1_000;
const MAX_RATING: i64 = 1_000;

impl<'p> Translator<'p> {
    pub(super) fn add_enemy(&mut self, entry: Entry<'p>) {
        let (mut enemy, mut left_out) = self.start_entry(entry);
        for (index, (stat, _)) in PARAMS.iter().enumerate() {
            let least = (index == 0).into();
            enemy.set(
                stat.trim_start_matches("max_"),
                (entry.get("params").at(index).number().round() as i64).max(least),
            );
        }
        ["exp", "gold"].into_iter().for_each(|key| enemy.set_number(key, entry.get(key).number(), 0.0));
        let mut traits = self.traits(&[entry]);
        // Only actors have a menu to be spared.
        traits.left_out.retain(|it| it != "auto battle");
        left_out.append(&mut traits.left_out);
        let innate = self.add_innate(entry, traits, &mut enemy);
        enemy.set_list("traits", innate);
        if self.spends_tp(entry) {
            enemy.set("max_tp", 100);
        }
        let (mut abilities, mut tactics) = (Vec::new(), Vec::new());
        for (action, skill) in self.actions(entry) {
            let name = if Scope::of(skill).is_for_the_fallen() {
                self.enemys_revival(skill)
            } else {
                self.mention(skill)
            };
            let mut rule = rule(name.clone(), &self.condition_of_action(action, &mut left_out), "");
            rule.set("weight", action.get("rating").whole().clamp(1, MAX_RATING));
            tactics.push(rule);
            abilities.push(name);
        }
        enemy.set("abilities", Vec::<String>::new());
        enemy.set_list("abilities", abilities);
        tactics.push(Table::from_iter([("use".into(), "pass".into())]));
        enemy.set("tactics", tactics);
        enemy.set_list("left_out", left_out);
        self.enemies.insert(entry.id, enemy);
    }

    /// Each with its skill.
    fn actions(&self, enemy: Entry<'p>) -> Vec<(Json<'p>, Entry<'p>)> {
        let with_skill =
            |action: Json<'p>| Some((action, self.project.entry(List::Skills, action.get("skillId").id())?));
        enemy
            .get("actions")
            .items()
            .take(MAX_ACTIONS)
            .filter_map(with_skill)
            .filter(|(_, skill)| is_for_battle(*skill))
            .collect()
    }

    pub(super) fn spends_tp(&self, enemy: Entry<'p>) -> bool {
        self.actions(enemy).iter().any(|(_, skill)| skill.get("tpCost").id() > 0)
    }

    fn condition_of_action(&mut self, action: Json<'_>, left_out: &mut LeftOut) -> String {
        let [first, second] = ["conditionParam1", "conditionParam2"].map(|key| action.get(key));
        let within = |rate: &str| {
            format!("{rate}(a) >= {} && {rate}(a) <= {}", number(first.number()), number(second.number()))
        };
        match action.get("conditionType").id() {
            1 => format!("is_turn(own_turn(), {}, {})", first.id(), second.id()),
            2 => within("hp_rate"),
            3 => within("mp_rate"),
            4 => self.has_state("a", first.id()),
            5 => format!("party_level() >= {}", first.id()),
            6 => self.read_switch(first.id(), left_out),
            _ => String::new(),
        }
    }
}
