//! A project's database, and what is known of its maps and plugins.

use super::Error;
use super::files::Files;
use super::json::Json;
use super::maps::World;
use super::plugins::Plugins;
use serde_json::Value;
use std::collections::BTreeSet;

/// More than the editor allows.
const MAX_ENTRIES: usize = 10_000;

/// A tab of the editor's database.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum List {
    Actors,
    Classes,
    Skills,
    Items,
    Weapons,
    Armors,
    Enemies,
    Troops,
    States,
    CommonEvents,
}

impl List {
    const ALL: [Self; 10] = {
        use List::*;
        [Actors, Classes, Skills, Items, Weapons, Armors, Enemies, Troops, States, CommonEvents]
    };

    pub(super) fn noun(self) -> &'static str {
        ["Actor", "Class", "Skill", "Item", "Weapon", "Armor", "Enemy", "Troop", "State", "Common event"]
            [self as usize]
    }
}

/// One entry of the database.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry<'p> {
    pub(super) list: List,
    pub(super) id: usize,
    pub(super) data: Json<'p>,
}

impl<'p> Entry<'p> {
    pub(super) fn get(self, key: &str) -> Json<'p> {
        self.data.get(key)
    }

    /// The editor keeps blank rows.
    pub(super) fn is_named(self) -> bool {
        !self.get("name").text().trim().is_empty()
    }

    /// The ids that its traits with this code name.
    pub(super) fn trait_ids(self, code: usize) -> impl Iterator<Item = usize> {
        self.get("traits")
            .items()
            .filter(move |it| it.get("code").id() == code)
            .map(|it| it.get("dataId").id())
    }
}

pub(super) struct Project {
    lists: Vec<Value>,
    system: Value,
    pub(super) world: World,
    pub(super) plugins: Plugins,
    /// The code and the id of each trait that anything has.
    traits: BTreeSet<(usize, usize)>,
}

impl Project {
    pub(super) fn read(files: &mut Files<'_>) -> Result<Self, Error> {
        let system = files.json::<Value>("System.json")?.filter(Value::is_object);
        let system = system
            .ok_or_else(|| files.refuse("System.json", "the file is damaged: it must hold an object"))?;
        let lists = List::ALL
            .iter()
            .map(|list| read_list(files, &format!("{list:?}.json")))
            .collect::<Result<Vec<_>, _>>()?;
        let traits =
            lists.iter().flat_map(|list| Json(list).items()).flat_map(|entry| entry.get("traits").items());
        let traits = traits.map(|it| (it.get("code").id(), it.get("dataId").id())).collect();
        let world = World::read(
            files,
            Json(&lists[List::CommonEvents as usize]),
            Json(&lists[List::Troops as usize]),
        )?;
        Ok(Self { plugins: Plugins::read(files)?, lists, system, world, traits })
    }

    pub(super) fn system(&self, key: &str) -> Json<'_> {
        Json(&self.system).get(key)
    }

    pub(super) fn entry(&self, list: List, id: usize) -> Option<Entry<'_>> {
        let data = Json(&self.lists[list as usize]).at(id);
        (id > 0 && data.0.is_object()).then_some(Entry { list, id, data })
    }

    pub(super) fn entries(&self, list: List) -> impl Iterator<Item = Entry<'_>> {
        (1..self.lists[list as usize].as_array().map_or(0, Vec::len))
            .filter_map(move |id| self.entry(list, id))
    }

    /// The ids that any trait with this code names.
    pub(super) fn trait_ids(&self, code: usize) -> impl Iterator<Item = usize> {
        self.traits.range((code, 0)..(code + 1, 0)).map(|&(_, id)| id)
    }

    pub(super) fn has_trait(&self, code: usize, id: usize) -> bool {
        self.traits.contains(&(code, id))
    }

    /// The switches that a troop's pages set, also through common events.
    pub(super) fn switches_set_by(&self, troop: Entry<'_>) -> BTreeSet<usize> {
        World::switches_set_by(troop.get("pages").items(), Json(&self.lists[List::CommonEvents as usize]))
    }

    pub(super) fn is_mv(&self) -> bool {
        ["advanced", "battleSystem", "itemCategories"].iter().all(|key| self.system(key).0.is_null())
    }

    pub(super) fn has_time_progress(&self) -> bool {
        self.system("battleSystem").id() > 0
    }
}

fn read_list(files: &mut Files<'_>, file: &str) -> Result<Value, Error> {
    match files.json(file)? {
        None => Err(files.refuse(file, "the file is missing")),
        Some(Value::Array(entries)) if entries.len() > MAX_ENTRIES => {
            Err(files
                .refuse(file, &format!("it has {} entries, and the limit is {MAX_ENTRIES}", entries.len())))
        }
        Some(list @ Value::Array(_)) => Ok(list),
        Some(_) => Err(files.refuse(file, "the file is damaged: it must hold a list")),
    }
}
