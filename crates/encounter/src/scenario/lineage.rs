//! All fighters of a scenario in one list, and the templates that each comes `from`.

use super::entries::Fighter;
use super::file::Scenario;
use super::written::{Checked, Owner, Written};
use rpg_core::scenario::suggestion;
use std::collections::HashMap;

const MAX_ANCESTORS: usize = 16;
const LISTS: [&str; 3] = ["party", "enemies", "templates"];

/// The party, then the enemies, then the templates. An index into that sequence is called an entry.
pub(crate) struct Roster<'s> {
    scenario: &'s Scenario,
    /// For each list, the first entry of each name.
    by_name: [HashMap<&'s str, usize>; 3],
}

impl<'s> Roster<'s> {
    pub(crate) fn new(scenario: &'s Scenario) -> Self {
        let mut roster = Self { scenario, by_name: Default::default() };
        for entry in (0..roster.len()).rev() {
            let (list, name) = (roster.locate(entry).0, roster.get(entry).name.as_str());
            roster.by_name[list].insert(name, entry);
        }
        roster
    }

    fn lists(&self) -> [&'s [Fighter]; 3] {
        [&self.scenario.party, &self.scenario.enemies, &self.scenario.templates]
    }

    pub(crate) fn len(&self) -> usize {
        self.lists().iter().map(|list| list.len()).sum()
    }

    /// The list that an entry is in, and its place there.
    fn locate(&self, entry: usize) -> (usize, usize) {
        let [members, enemies, _] = self.lists().map(<[_]>::len);
        match entry {
            _ if entry < members => (0, entry),
            _ if entry < members + enemies => (1, entry - members),
            _ => (2, entry - members - enemies),
        }
    }

    pub(crate) fn get(&self, entry: usize) -> &'s Fighter {
        let (list, place) = self.locate(entry);
        &self.lists()[list][place]
    }

    pub(crate) fn place_in_list(&self, entry: usize) -> usize {
        self.locate(entry).1
    }

    pub(crate) fn is_member(&self, entry: usize) -> bool {
        self.locate(entry).0 == 0
    }

    pub(crate) fn is_template(&self, entry: usize) -> bool {
        self.locate(entry).0 == 2
    }

    pub(crate) fn owner(&self, entry: usize) -> Owner {
        let (list, place) = self.locate(entry);
        Owner::entry(LISTS[list], place)
    }

    /// The entries of this name: the template first, then the member, then the enemy.
    pub(crate) fn named(&self, name: &str) -> impl Iterator<Item = usize> {
        [2, 0, 1].map(|list| self.by_name[list].get(name.trim()).copied()).into_iter().flatten()
    }

    /// Words why no entry has this name.
    pub(crate) fn missing(&self, name: &str) -> String {
        let near = suggestion(name, (0..self.len()).map(|entry| &self.get(entry).name));
        format!("`templates`, `party` and `enemies` have no entry `{name}`{near}")
    }

    /// The entry itself, the one that it is `from`, and so on.
    pub(crate) fn lineage(&self, entry: usize) -> Checked<Vec<usize>> {
        let (mut lineage, mut child) = (vec![entry], entry);
        while let Some(from) = self.scenario.fighter_key(self.get(child), "from") {
            let from = self.owner(child).setting("from", from);
            let name = from.text("the name of a template")?;
            let parent = self.named(name).find(|&parent| parent != child);
            child = match parent {
                None if self.get(child).name.as_str() == name => {
                    return Err(from.refuse("is this entry itself"));
                }
                None => return Err(from.refuse(self.missing(name))),
                Some(parent) if lineage.contains(&parent) => {
                    return Err(from.refuse("leads round in a circle"));
                }
                Some(_) if lineage.len() > MAX_ANCESTORS => {
                    return Err(from.refuse(format!("makes a chain of over {MAX_ANCESTORS} templates")));
                }
                Some(parent) => parent,
            };
            lineage.push(child);
        }
        Ok(lineage)
    }

    /// Its fighters, or only the entry itself where the lineage is faulty and checking will say so.
    pub(crate) fn with_ancestors(&self, entry: usize) -> impl Iterator<Item = &'s Fighter> {
        self.lineage(entry).unwrap_or_else(|_| vec![entry]).into_iter().map(|entry| self.get(entry))
    }

    /// What an entry or its nearest ancestor gives for a name.
    pub(crate) fn inherited(&self, entry: usize, name: &str) -> Option<&'s Written> {
        self.with_ancestors(entry).find_map(|fighter| fighter.own.get(name))
    }
}
