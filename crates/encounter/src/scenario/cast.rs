//! Which enemies of a bestiary may come into play, told without compiling it.

use super::entries::Fight;
use super::file::Scenario;
use super::lineage::Roster;
use std::collections::{BTreeSet, HashSet};

impl Scenario {
    /// The entries of the members, and of all that a fight lists or a script has in quotes.
    pub(crate) fn cast(&self, roster: &Roster<'_>) -> Vec<usize> {
        let quoted = self.script_texts().flat_map(|script| script.split('"').chain(script.split('\'')));
        let troops = self.fights.iter().flat_map(Fight::with_alternatives).flat_map(|fight| &fight.enemies);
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

    /// The [`cast`](Self::cast), and all that it comes from.
    pub(crate) fn cast_with_ancestors(&self, roster: &Roster<'_>) -> BTreeSet<usize> {
        self.cast(roster).into_iter().flat_map(|entry| roster.lineage(entry).unwrap_or(vec![entry])).collect()
    }
}
