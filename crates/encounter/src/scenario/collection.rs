//! A scenario whose fights are apart, and whose entries have ids in another tool.

use super::entries::{Fight, Fighter};
use super::file::Scenario;
use rpg_core::scenario::{FightRole, Key, Segment};
use std::collections::HashSet;

impl Scenario {
    pub(crate) fn list_collection(&self) -> Vec<(String, FightRole)> {
        let role = |fight: &Fight| match fight.spare {
            _ if fight.repeat.is_some() && !fight.one_of.is_empty() => FightRole::Walk,
            true => FightRole::Unused,
            false => FightRole::Course,
        };
        let named = |(place, fight): (usize, &Fight)| {
            let number = || format!("#{}", fight.id.map_or(place + 1, |id| id as usize));
            (fight.name.as_ref().map_or_else(number, ToString::to_string), role(fight))
        };
        self.fights.iter().filter(|_| self.fights_apart).enumerate().map(named).collect()
    }

    /// The same with only these fights, and without what they never meet.
    pub(crate) fn with_fights(&self, fights: Vec<Fight>) -> Self {
        let mut narrowed = Self { fights, fights_apart: false, ..self.clone() };
        if self.fights_apart {
            narrowed.fights.iter_mut().for_each(|fight| fight.spare = false);
            narrowed.trim();
        }
        narrowed
    }

    /// The names of the statuses that a script has in quotes, or that one of these fighters starts with.
    pub(super) fn statuses_named<'s>(
        &'s self,
        fighters: impl Iterator<Item = &'s Fighter>,
    ) -> HashSet<&'s str> {
        let mut named: HashSet<_> =
            self.script_texts().flat_map(|script| script.split('"').chain(script.split('\''))).collect();
        for fighter in fighters {
            let grants = fighter.own.get("grants").into_iter().flat_map(|grants| grants.entries());
            let traits =
                fighter.own.get("traits").into_iter().chain(grants.filter_map(|grant| grant.field("traits")));
            named.extend(traits.flat_map(|list| list.entries()).filter_map(|name| name.text()));
            named.extend(fighter.statuses.iter().flatten().map(|name| name.as_str()));
        }
        named
    }

    /// Such as "Enemies 12, Slime King: Max HP". Both the list and the number need their `labels`, and the entry an `id`.
    pub(crate) fn label_of(&self, key: &Key) -> Option<String> {
        let [Segment::Field(list), Segment::Entry(index), Segment::Field(first), rest @ ..] = key.segments()
        else {
            return None;
        };
        let (mut list, number) = match rest {
            [] => (&**list, first.to_string()),
            [Segment::Field(inner), ..] => (&**list, format!("{first}.{inner}")),
            [Segment::Entry(_), Segment::Field(inner)] => (&**list, format!("{first}.{inner}")),
            _ => return None,
        };
        let of_fighter = |it: &Fighter| Some((it.name.clone(), self.fighter_key(it, "id")?.number()?));
        let (name, id, tags) = match list {
            "enemies" => of_fighter(self.enemies.get(*index)?).map(|(name, id)| (name, id, Vec::new()))?,
            "abilities" => {
                let ability = self.abilities.get(*index)?;
                let tags = ability
                    .own
                    .get("tags")
                    .into_iter()
                    .flat_map(|tags| tags.entries())
                    .filter_map(|tag| tag.text());
                (ability.name.clone(), ability.own.get("id")?.number()?, tags.collect())
            }
            "statuses" => {
                let status = self.statuses.get(*index)?;
                (status.name.clone(), status.id?.into(), status.tags.iter().map(String::as_str).collect())
            }
            _ => return None,
        };
        // A tag tells an item from a skill.
        list = tags.into_iter().find(|tag| self.labels.contains_key(*tag)).unwrap_or(list);
        let which =
            if let [Segment::Entry(place), ..] = rest { format!(" {},", place + 1) } else { String::new() };
        Some(format!("{} {id}, {name}: {}{which}", self.labels.get(list)?, self.labels.get(&number)?))
    }
}
