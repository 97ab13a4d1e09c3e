//! Writes the tactics that a search found into a scenario.

use crate::scenario::{Roster, Scenario, Tactic, Written};
use rpg_core::front::{Playbook, Rule, Study, Tactics};
use rpg_core::scenario::Scenario as _;

/// A member whose rules are unchanged keeps its entry as it is, and so goes on inheriting them.
pub(super) fn set(scenario: &mut Scenario, tactics: &Tactics) {
    let playbooks = scenario.build().map(|game| game.playbooks()).unwrap_or_default();
    for (member, (rules, playbook)) in tactics.0.iter().zip(&playbooks).enumerate() {
        if *rules != playbook.rules {
            scenario.party[member].tactics = Some(written(rules, playbook, &listed(scenario, member)));
        }
    }
}

/// A member's rules, without those that it inherits for abilities that it has at no level.
fn listed(scenario: &Scenario, member: usize) -> Vec<Tactic> {
    let lineage: Vec<_> = Roster::new(scenario).with_ancestors(member).collect();
    let grants =
        lineage.iter().filter_map(|it| scenario.fighter_key(it, "grants")).flat_map(Written::entries);
    let granted = grants.filter_map(|grant| grant.field("abilities")).flat_map(Written::entries);
    let own = lineage.iter().find_map(|it| it.abilities.as_ref()).into_iter().flatten();
    let known: Vec<_> =
        granted.filter_map(Written::text).chain(own.map(|it| it.as_str())).chain(["pass"]).collect();
    let rules = lineage.iter().find_map(|it| it.tactics.as_ref()).into_iter().flatten();
    rules.filter(|rule| known.contains(&rule.ability.as_str())).cloned().collect()
}

/// The rules for reactions and for abilities of higher levels, which the search does not see, are kept at the top.
fn written(rules: &[Rule], playbook: &Playbook, listed: &[Tactic]) -> Vec<Tactic> {
    let is_unseen =
        |it: &&Tactic| playbook.abilities.iter().all(|words| *words.ability != *it.ability.as_str());
    let write = |rule: &Rule| {
        let (when, pick) = (rule.when_formula(), rule.pick.as_ref().map(|pick| pick.formula.clone()));
        let (when, pick) = (when.map(Written::Text), pick.map(Written::Text));
        let new =
            Tactic { ability: rule.ability.parse().ok()?, about: String::new(), when, pick, weight: None };
        let is_same =
            |old: &&Tactic| (&old.ability, &old.when, &old.pick) == (&new.ability, &new.when, &new.pick);
        Some(listed.iter().find(is_same).cloned().unwrap_or(new))
    };
    listed.iter().filter(is_unseen).cloned().chain(rules.iter().filter_map(write)).collect()
}
