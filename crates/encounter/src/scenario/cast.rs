//! Which enemies of a bestiary may come into play, told without compiling it.

use super::entries::Fight;
use super::file::Scenario;
use super::lineage::Roster;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::mem::take;

impl Scenario {
    /// The entries of the members, and of all that a fight lists or a script has in quotes.
    pub(crate) fn cast(&self, roster: &Roster<'_>) -> Vec<usize> {
        let quoted = self.script_texts().flat_map(|script| script.split('"').chain(script.split('\'')));
        let troops = self.run().iter().flat_map(Fight::with_alternatives).flat_map(|fight| &fight.enemies);
        let listed = troops.flat_map(|troop| {
            let in_a_list = troop.entries().iter().filter_map(|it| it.field("name").unwrap_or(it).text());
            troop.fields().map(|(name, _)| name.as_str()).chain(in_a_list)
        });
        let named: HashSet<_> = listed.chain(quoted).map(str::trim).collect();
        let plays = |&entry: &usize| {
            roster.is_member(entry)
                || (self.fights.is_empty() && !roster.is_template(entry))
                || named.contains(roster.get(entry).name.as_str())
        };
        (0..roster.len()).filter(plays).collect()
    }

    /// Drops the enemies, templates and abilities that nothing in play names, so that a large bestiary costs no
    /// more time. The rest plays as before.
    pub fn trim(&mut self) {
        self.keep_only(Vec::new());
    }

    /// The same, but it keeps every template, which a sweep may still call for.
    pub fn trim_bestiary(&mut self) {
        self.keep_only(self.templates.iter().map(|template| template.name.to_string()).collect());
    }

    /// Keeps what is in play, and all that these names lead to.
    fn keep_only(&mut self, mut waiting: Vec<String>) {
        let lists = (take(&mut self.enemies), take(&mut self.templates), take(&mut self.abilities));
        let rest = toml::Value::try_from(&*self);
        (self.enemies, self.templates, self.abilities) = lists;
        let (roster, mut named) = (Roster::new(self), HashSet::new());
        waiting.extend(self.cast(&roster).into_iter().map(|it| roster.get(it).name.to_string()));
        waiting.extend(rest.iter().flat_map(mentions));
        let abilities: HashMap<_, _> = self.abilities.iter().map(|it| (it.name.as_str(), it)).collect();
        while let Some(name) = waiting.pop() {
            if named.insert(name.clone()) {
                let fighters =
                    roster.named(&name).filter_map(|entry| toml::Value::try_from(roster.get(entry)).ok());
                let abilities = abilities.get(name.as_str()).into_iter();
                let entries =
                    fighters.chain(abilities.filter_map(|ability| toml::Value::try_from(ability).ok()));
                waiting.extend(entries.flat_map(|entry| mentions(&entry)));
            }
        }
        self.enemies.retain(|enemy| named.contains(enemy.name.as_str()));
        self.templates.retain(|template| named.contains(template.name.as_str()));
        self.abilities.retain(|ability| named.contains(ability.name.as_str()));
    }

    /// The [`cast`](Self::cast), and all that it comes from.
    pub(crate) fn cast_with_ancestors(&self, roster: &Roster<'_>) -> BTreeSet<usize> {
        self.cast(roster).into_iter().flat_map(|entry| roster.lineage(entry).unwrap_or(vec![entry])).collect()
    }
}

/// Every key and text in a value, and all that those texts have in quotes.
fn mentions(value: &toml::Value) -> Vec<String> {
    match value {
        toml::Value::String(text) => {
            let quoted = text.split('"').chain(text.split('\''));
            quoted.chain([text.as_str()]).map(|it| it.trim().to_owned()).collect()
        }
        toml::Value::Array(entries) => entries.iter().flat_map(mentions).collect(),
        toml::Value::Table(table) => table.keys().cloned().chain(table.values().flat_map(mentions)).collect(),
        _ => Vec::new(),
    }
}
