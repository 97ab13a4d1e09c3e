//! Reads `left_out` and `accept_left_out`: what a scenario says that it does not play.

use super::program::Program;
use crate::scenario::{Checked, Owner, Scenario, Setting, Written};
use rpg_core::front::{Omission, printable};

fn texts(list: &Setting<'_>) -> Checked<Vec<String>> {
    list.find_each(|text| Ok(text.to_owned()))
}

/// Checks the keys that have no type of their own.
pub(super) fn check_left_out(program: &Program<'_>) -> Checked<()> {
    let (scenario, roster) = (program.scenario, &program.names.roster);
    for entry in 0..roster.len() {
        if let Some(list) = scenario.fighter_key(roster.get(entry), "left_out") {
            texts(&roster.owner(entry).setting("left_out", list))?;
        }
    }
    for (index, ability) in scenario.abilities.iter().enumerate() {
        scenario
            .ability_key(&Owner::entry("abilities", index), ability, "left_out")
            .as_ref()
            .map(texts)
            .transpose()?;
    }
    match &scenario.accept_left_out {
        None | Some(Written::Switch(_)) => Ok(()),
        Some(list) => texts(&Owner::default().setting("accept_left_out", list)).map(drop),
    }
}

fn listed(list: Option<&Written>) -> impl Iterator<Item = &str> {
    list.into_iter().flat_map(Written::entries).filter_map(Written::text)
}

fn is_accepted(scenario: &Scenario, omission: &Omission) -> bool {
    let accepted = scenario.accept_left_out.as_ref();
    accepted == Some(&Written::Switch(true))
        || listed(accepted).any(|text| text == omission.what || text == omission.to_string())
}

impl Program<'_> {
    /// What is left out of the scenario, of its fights, and of these entries of the roster, abilities and statuses.
    pub(crate) fn left_out(
        &self,
        entries: impl Iterator<Item = usize>,
        abilities: impl Iterator<Item = usize>,
        statuses: impl Iterator<Item = usize>,
    ) -> Vec<Omission> {
        let (scenario, mut all) = (self.scenario, indexmap::IndexSet::new());
        all.extend(scenario.left_out.iter().map(|what| ("", what.as_str())));
        for fight in scenario.run().iter().flat_map(|fight| fight.with_alternatives()) {
            let name = fight.name.as_ref().map_or("", |name| name.as_str());
            all.extend(fight.left_out.iter().map(|what| (name, what.as_str())));
        }
        for fighter in entries.flat_map(|entry| self.names.roster.with_ancestors(entry)) {
            all.extend(
                listed(scenario.fighter_key(fighter, "left_out")).map(|what| (fighter.name.as_str(), what)),
            );
        }
        for ability in abilities.map(|index| &scenario.abilities[index]) {
            let list = ability.own.get("left_out").filter(|_| !scenario.values.contains_key("left_out"));
            all.extend(listed(list).map(|what| (ability.name.as_str(), what)));
        }
        for status in statuses.map(|index| &scenario.statuses[index]) {
            all.extend(status.left_out.iter().map(|what| (status.name.as_str(), what.as_str())));
        }
        let omission = |(owner, what): (&str, &str)| {
            let omission = Omission { owner: owner.into(), what: printable(what), is_accepted: false };
            Omission { is_accepted: is_accepted(scenario, &omission), ..omission }
        };
        all.into_iter().map(omission).collect()
    }
}
