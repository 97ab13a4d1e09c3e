//! Writes the tactics that a search found into a scenario.

use crate::scenario::{Roster, Scenario, Tactic, Written};
use rpg_core::front::{Playbook, Rule, Study, Tactics};
use rpg_core::scenario::Scenario as _;

/// A member whose rules are unchanged keeps its entry as it is, and so goes on inheriting them.
pub(super) fn set(scenario: &mut Scenario, tactics: &Tactics) {
    let playbooks = scenario.build().map(|game| game.playbooks()).unwrap_or_default();
    for (member, (rules, playbook)) in tactics.0.iter().zip(&playbooks).enumerate() {
        if *rules != playbook.rules {
            let listed = Roster::new(scenario).with_ancestors(member).find_map(|it| it.tactics.clone());
            scenario.party[member].tactics = Some(written(rules, playbook, &listed.unwrap_or_default()));
        }
    }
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
