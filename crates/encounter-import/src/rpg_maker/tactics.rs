//! Tactics for an actor, made from what its skills do: revive, heal, cure, strike a weakness, strike hard, attack.

use super::names::ANY_ACTOR;
use super::project::{Entry, List};
use super::skills::{ATTACK, RECOVER_HP, REMOVE_STATE, Scope, effects};
use super::traits::ATTACK_SKILL;
use super::translator::{Fill, KNOCKOUT, Translator};
use std::cmp::Reverse;
use toml::Table;

/// Of each kind, so that a game with hundreds of items stays short.
const MAX_RULES: usize = 24;

/// Gives a rule for a skill, if the skill is of its kind.
type MakeRule<'p> = fn(&mut Translator<'p>, Entry<'p>) -> Option<Table>;

pub(super) fn rule(ability: String, when: &str, pick: &str) -> Table {
    let mut rule = Table::new();
    rule.set("use", ability);
    [("when", when), ("pick", pick)]
        .into_iter()
        .filter(|(_, text)| !text.is_empty())
        .for_each(|(key, text)| rule.set(key, text));
    rule
}

fn damage_type(skill: Entry<'_>) -> usize {
    skill.get("damage").get("type").id()
}

fn heals(skill: Entry<'_>) -> bool {
    damage_type(skill) == 3
        || effects(skill, RECOVER_HP)
            .any(|it| it.get("value1").number() > 0.0 || it.get("value2").number() > 0.0)
}

impl<'p> Translator<'p> {
    /// The `skills` are in the order in which they are learned.
    pub(super) fn tactics(
        &mut self,
        skills: &[Entry<'p>],
        items: &[Entry<'p>],
        attacks: &[Entry<'p>],
    ) -> Vec<Table> {
        // The dearest is taken for the strongest, and of two as dear the later.
        let mut skills = Vec::from_iter(skills.iter().rev().copied());
        skills.sort_by_key(|skill| Reverse(skill.get("mpCost").id() + skill.get("tpCost").id()));
        let all = [&skills[..], items].concat();
        let kinds: [(&[_], MakeRule<'p>); 6] = [
            (&all, Self::revival),
            (&all, Self::group_healing),
            (&all, Self::healing),
            (&all, Self::cure),
            (&skills, |this, skill| this.strike(skill, true)),
            (&skills, |this, skill| this.strike(skill, false)),
        ];
        let mut rules = Vec::new();
        for (abilities, make) in kinds {
            rules.extend(abilities.iter().filter_map(|&it| make(self, it)).take(MAX_RULES));
        }
        rules.extend(attacks.iter().map(|&it| rule(self.mention(it), "", "min(attack_worth / b.hp, 1)")));
        rules
    }

    /// The tactics in which everyone attacks the first enemy who stands, with whichever skill is its attack.
    pub(super) fn attack_tactics(&mut self) -> Table {
        let ids = self.project.trait_ids(ATTACK_SKILL).filter(|&id| id != ATTACK).collect::<Vec<_>>();
        let attacks = ids
            .into_iter()
            .rev()
            .chain([ATTACK])
            .filter(|&id| self.abilities.contains_key(&(List::Skills, id)));
        let attacks = Vec::from_iter(attacks.filter_map(|id| self.project.entry(List::Skills, id)));
        let rule = |attack: Entry<'p>| {
            let is_also_a_skill = attack.id != ATTACK && attack.get("stypeId").id() > 0;
            rule(self.names.of(attack), if is_also_a_skill { "a.attack_replaced" } else { "" }, "")
        };
        Table::from_iter([(ANY_ACTOR.into(), Vec::from_iter(attacks.into_iter().map(rule)).into())])
    }

    fn revival(&mut self, skill: Entry<'p>) -> Option<Table> {
        let revives =
            heals(skill) || effects(skill, REMOVE_STATE).any(|it| it.get("dataId").id() == KNOCKOUT);
        (revives && Scope::of(skill).is_for_the_fallen()).then(|| rule(self.mention(skill), "", ""))
    }

    fn group_healing(&mut self, skill: Entry<'p>) -> Option<Table> {
        (heals(skill) && Scope::of(skill) == Scope::Allies)
            .then(|| rule(self.mention(skill), "sum(allies, needs_healing(b)) >= min(allies, 2)", ""))
    }

    fn healing(&mut self, skill: Entry<'p>) -> Option<Table> {
        (heals(skill) && matches!(Scope::of(skill), Scope::Ally | Scope::User))
            .then(|| rule(self.mention(skill), "needs_healing(b)", "-hp_rate(b)"))
    }

    /// For the states that take an ally out of the fight.
    fn cure(&mut self, skill: Entry<'p>) -> Option<Table> {
        let project = self.project;
        let states =
            effects(skill, REMOVE_STATE).filter_map(|it| project.entry(List::States, it.get("dataId").id()));
        let states = Vec::from_iter(
            states.filter(|it| it.id != KNOCKOUT && it.get("restriction").id() > 0).take(MAX_RULES),
        );
        if states.is_empty() || !matches!(Scope::of(skill), Scope::Ally | Scope::Allies) {
            return None;
        }
        let tests = Vec::from_iter(states.iter().map(|state| self.has_state("b", state.id)));
        Some(rule(self.mention(skill), &tests.join(" || "), ""))
    }

    fn strike(&mut self, skill: Entry<'p>, only_on_weakness: bool) -> Option<Table> {
        let has_element = skill.get("damage").get("elementId").whole() > 0;
        if !matches!(damage_type(skill), 1 | 5) || (only_on_weakness && !has_element) {
            return None;
        }
        let repeats = skill.get("repeats").id().max(1);
        let hits = match Scope::of(skill) {
            Scope::Foe => repeats.to_string(),
            Scope::Foes if repeats == 1 => "foes".into(),
            Scope::Foes => format!("{repeats} * foes"),
            Scope::RandomFoes(count) => (repeats * count).to_string(),
            _ => return None,
        };
        // Tactics roll no dice, so a skill whose formula does is simply trusted.
        let Some(_) = self.plain_formula(skill) else {
            return (!only_on_weakness).then(|| rule(self.mention(skill), "attack_worth < b.hp", ""));
        };
        let weakness = if only_on_weakness { "element > 1 && " } else { "" };
        Some(rule(
            self.mention(skill),
            &format!("{weakness}beats_attack({hits})"),
            "min(rated(formula) / b.hp, 1)",
        ))
    }
}
