//! What the maps have to do with battles: which troops they start, and which switches and variables they set.

use super::Error;
use super::files::Files;
use super::json::Json;
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeSet;

/// The editor has no more switches or variables.
const MAX_ID: usize = 10_000;

/// Without its tiles, which are most of a project's bytes.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct MapFile {
    encounter_list: Value,
    encounter_step: Value,
    events: Value,
}

/// A map that has random encounters.
pub(super) struct Map {
    pub(super) id: usize,
    pub(super) name: String,
    pub(super) steps: usize,
    pub(super) encounters: Vec<Encounter>,
}

pub(super) struct Encounter {
    pub(super) troop: usize,
    pub(super) weight: usize,
}

#[derive(Default)]
pub(super) struct World {
    pub(super) maps: Vec<Map>,
    /// In the order of the maps that start them, and with repeats.
    pub(super) troops: Vec<usize>,
    /// Those that are set outside of battles.
    pub(super) switches: BTreeSet<usize>,
    pub(super) variables: BTreeSet<usize>,
    /// The switches that the pages of any troop set, which last into later battles.
    pub(super) switches_of_troops: BTreeSet<usize>,
    common_events: BTreeSet<usize>,
}

impl World {
    pub(super) fn read(
        files: &mut Files<'_>,
        common_events: Json<'_>,
        troops: Json<'_>,
    ) -> Result<Self, Error> {
        let (infos, mut world) = (files.json::<Value>("MapInfos.json")?.unwrap_or_default(), Self::default());
        let mut infos =
            Vec::from_iter(Json(&infos).items().enumerate().filter(|(_, info)| info.0.is_object()));
        infos.sort_by_key(|(_, info)| info.get("order").whole());
        for (id, info) in infos {
            let Some(map) = files.json::<MapFile>(&format!("Map{id:03}.json"))? else { continue };
            let encounter =
                |it: Json<'_>| Encounter { troop: it.get("troopId").id(), weight: it.get("weight").id() };
            let encounters =
                Vec::from_iter(Json(&map.encounter_list).items().map(encounter).filter(|it| it.weight > 0));
            world.troops.extend(encounters.iter().map(|it| it.troop));
            for page in Json(&map.events).items().flat_map(|event| event.get("pages").items()) {
                world.scan(page.get("list"), common_events);
            }
            if !encounters.is_empty() {
                let (name, steps) = (info.get("name").text().into(), Json(&map.encounter_step).id());
                world.maps.push(Map { id, name, steps, encounters });
            }
        }
        for running in common_events.items().filter(|event| event.get("trigger").id() > 0) {
            world.scan(running.get("list"), common_events);
        }
        let pages = troops.items().flat_map(|troop| troop.get("pages").items());
        Ok(Self { switches_of_troops: Self::switches_set_by(pages, common_events), ..world })
    }

    pub(super) fn switches_set_by<'a>(
        pages: impl Iterator<Item = Json<'a>>,
        common_events: Json<'a>,
    ) -> BTreeSet<usize> {
        let mut world = Self::default();
        pages.for_each(|page| world.scan(page.get("list"), common_events));
        world.switches
    }

    /// Goes through a list of commands, and the common events that it calls.
    fn scan<'a>(&mut self, list: Json<'a>, common_events: Json<'a>) {
        let mut lists = vec![list];
        while let Some(list) = lists.pop() {
            for command in list.items() {
                let [first, second] = [0, 1].map(|index| command.get("parameters").at(index).id());
                match command.get("code").id() {
                    103 | 104 => self.variables.extend([first]),
                    117 if self.common_events.insert(first) => {
                        lists.push(common_events.at(first).get("list"))
                    }
                    121 => self.switches.extend(first..=second.min(MAX_ID)),
                    122 => self.variables.extend(first..=second.min(MAX_ID)),
                    301 if first == 0 => self.troops.push(second),
                    _ => {}
                }
            }
        }
    }
}
