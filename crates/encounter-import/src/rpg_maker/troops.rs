//! Troops, and the random encounters of maps, as fights.

use super::Error;
use super::events::{Block, Context};
use super::json::Json;
use super::maps::Map;
use super::names::Space;
use super::project::{Entry, List};
use super::translator::{Fill, LeftOut, Translator, number};
use std::collections::{BTreeMap, BTreeSet};
use toml::{Table, Value};

const MAX_ENEMIES: usize = 100;
const MAX_ENCOUNTERS: usize = 1_000;
const MAX_WEIGHT: usize = 1_000_000;
/// The event command Conditional Branch.
const BRANCH: usize = 111;
/// The `conditionType` of an enemy's action that depends on a switch.
const BY_SWITCH: usize = 6;
/// How many fights in a row a walk on a map has at most.
const FIGHTS_ON_A_WALK: i64 = 30;

impl<'p> Translator<'p> {
    /// The troops in the order of the maps that use them. The unused ones and the maps follow as spares.
    pub(super) fn fights(&mut self) -> Result<Vec<Table>, Error> {
        let project = self.project;
        let mut troops = BTreeMap::from_iter(
            project.entries(List::Troops).filter_map(|it| Some((it.id, self.troop(it)?))),
        );
        if troops.is_empty() {
            return Err(Error::Empty("troop with an enemy in it"));
        }
        let walks = Vec::from_iter(project.world.maps.iter().filter_map(|map| self.walk(map, &troops)));
        let mut fights = Vec::from_iter(project.world.troops.iter().filter_map(|id| troops.remove(id)));
        if !fights.is_empty() {
            troops.values_mut().for_each(|unused| unused.set("spare", true));
        }
        fights.extend(troops.into_values().chain(walks));
        Ok(fights)
    }

    fn troop(&mut self, troop: Entry<'p>) -> Option<Table> {
        let listed = |member: Json<'_>| {
            let name = self.mention_id(List::Enemies, member.get("enemyId").id())?;
            let absent =
                || Table::from_iter([("name".into(), name.clone().into()), ("absent".into(), true.into())]);
            Some(if member.get("hidden").is_on() { Value::from(absent()) } else { name.into() })
        };
        let enemies = Vec::from_iter(troop.get("members").items().filter_map(listed).take(MAX_ENEMIES));
        if enemies.is_empty() {
            return None;
        }
        let ((mut fight, mut left_out), size) = (self.start_entry(troop), enemies.len());
        fight.set("enemies", enemies);
        let pages = [true, false]
            .into_iter()
            .map(|speaks| self.pages(troop, Context::of_troop(size, speaks)))
            .find(|(it, _)| it.fits());
        match pages {
            Some((mut pages, before)) => {
                fight.set_script("before", &before);
                fight.set_script("on_events", &pages.lines);
                left_out.append(&mut pages.left_out);
            }
            None => left_out.push("its pages, which are too long".into()),
        }
        left_out.extend(self.switches_left_by_others(troop));
        fight.set_list("left_out", left_out);
        Some(fight)
    }

    /// A line for each switch that the troop's pages or enemies read, and that an earlier battle may have set.
    fn switches_left_by_others(&self, troop: Entry<'p>) -> Vec<String> {
        let pages = || troop.get("pages").items();
        let conditions =
            pages().map(|page| page.get("conditions")).filter(|it| it.get("switchValid").is_on());
        let commands = pages().flat_map(|page| page.get("list").items());
        let branches =
            commands.filter(|it| it.get("code").id() == BRANCH && it.get("parameters").at(0).id() == 0);
        let enemies = troop
            .get("members")
            .items()
            .filter_map(|it| self.project.entry(List::Enemies, it.get("enemyId").id()));
        let actions = enemies
            .flat_map(|enemy| enemy.get("actions").items())
            .filter(|it| it.get("conditionType").id() == BY_SWITCH);
        let read = conditions
            .map(|it| it.get("switchId").id())
            .chain(branches.map(|it| it.get("parameters").at(1).id()))
            .chain(actions.map(|it| it.get("conditionParam1").id()));
        let (world, own) = (&self.project.world, self.project.switches_set_by(troop));
        BTreeSet::from_iter(read)
            .into_iter()
            .filter(|id| {
                world.switches_of_troops.contains(id) && !own.contains(id) && !world.switches.contains(id)
            })
            .map(|id| format!("what other troops do to switch {id}; it starts as shared.switch_{id}"))
            .collect()
    }

    /// The script that runs the first page that is due, and the statements that prepare for it.
    fn pages(&mut self, troop: Entry<'p>, context: Context) -> (Block, Vec<String>) {
        let (mut all, mut before) = (Block::default(), Vec::new());
        for (page, place) in troop.get("pages").items().zip(1..).take(100) {
            let mut doubts = LeftOut::new();
            let Some(mut tests) = self.conditions_of_page(page.get("conditions"), context, &mut doubts)
            else {
                continue;
            };
            let (mut body, span) = (self.event(page.get("list"), context), page.get("span").id());
            body.left_out.iter_mut().for_each(|what| *what = format!("{what}, on page {place}"));
            // A page for every moment that only speaks would never stop.
            if body.lines.is_empty() || (span > 1 && !body.has_effect) {
                all.left_out.append(&mut body.left_out);
                continue;
            }
            let mut first = vec!["amount = 1".to_owned()];
            if span <= 1 {
                let flag = self.counter(format!("page_{place}"));
                tests.insert(0, if span == 0 { format!("!{flag}") } else { format!("{flag} <= turn") });
                first.push(if span == 0 { format!("{flag} = 1") } else { format!("{flag} = turn + 1") });
                before.push(format!("{flag} = 0"));
            }
            body.lines.splice(..0, first);
            body.lines.push("return".into());
            all.add_branch(&tests.join(" && "), doubts, body, Block::default());
        }
        if !all.lines.is_empty() {
            before.insert(0, "pages = 1".into());
        }
        before.extend(all.reads_last_target.then(|| "remembers_targets = 1".into()));
        (all, if before.is_empty() { before } else { vec![before.join("; ")] })
    }

    /// `None` if they never hold.
    fn conditions_of_page(
        &mut self,
        page: Json<'_>,
        context: Context,
        doubts: &mut LeftOut,
    ) -> Option<Vec<String>> {
        let (id, share) = (|key| page.get(key).id(), |key| number(page.get(key).number() / 100.0));
        let mut tests = Vec::from_iter(page.get("turnEnding").is_on().then(|| "turn_ends".to_owned()));
        if page.get("turnValid").is_on() {
            tests.push(format!("is_turn(turn, {}, {})", id("turnA"), id("turnB")));
        }
        if page.get("enemyValid").is_on() {
            tests.push(format!("hp_rate({}) <= {}", context.enemy(id("enemyIndex"))?, share("enemyHp")));
        }
        if page.get("actorValid").is_on() {
            tests.push(format!(
                "actor_hp_rate({}) <= {}",
                self.project.entry(List::Actors, id("actorId"))?.id,
                share("actorHp")
            ));
        }
        if page.get("switchValid").is_on() {
            tests.push(self.read_switch(id("switchId"), doubts));
        }
        (!tests.is_empty()).then_some(tests)
    }

    /// A map's random encounters, one after the other until the party must rest.
    fn walk(&mut self, map: &Map, troops: &BTreeMap<usize, Table>) -> Option<Table> {
        let drawn = map.encounters.iter().filter_map(|encounter| {
            let mut troop = troops.get(&encounter.troop)?.clone();
            troop.remove("id");
            troop.set("weight", encounter.weight.min(MAX_WEIGHT) as i64);
            Some(troop)
        });
        let drawn = Some(Vec::from_iter(drawn.take(MAX_ENCOUNTERS))).filter(|drawn| !drawn.is_empty())?;
        let mut fight = Table::new();
        fight.set("name", self.names.give(Space::Fights, "Map", map.id, &map.name));
        fight
            .set("about", format!("A random encounter, of which there is one in about {} steps.", map.steps));
        fight.set("spare", true);
        fight.set("repeat", FIGHTS_ON_A_WALK);
        fight.set("start_fight", "roll_advantage");
        fight.set("end_fight", "rest_if_needed");
        fight.set("one_of", drawn);
        Some(fight)
    }
}
