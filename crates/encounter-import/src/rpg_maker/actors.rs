//! Actors as templates, and the starting party.

use super::Error;
use super::json::{BILLION, Json};
use super::names::{ANY_ACTOR, NO_WEAPON, PARAMS};
use super::project::{Entry, List};
use super::skills::{ATTACK, GUARD, is_for_battle};
use super::traits::{ADD_SKILL, ADD_SKILL_TYPE};
use super::translator::{Fill, Translator};
use std::collections::BTreeMap;
use toml::Table;

const BATTLE_MEMBERS: usize = 4;
const EQUIP_WEAPON: usize = 51;
const EQUIP_ARMOR: usize = 52;
const SEAL_EQUIP: usize = 54;
const SLOT_TYPE: usize = 55;
const WEAPON_SLOT: usize = 1;

impl<'p> Translator<'p> {
    /// The party, and the templates.
    pub(super) fn actors(&mut self) -> Result<(Vec<Table>, Vec<Table>), Error> {
        let (project, members) = (self.project, self.starting_members());
        if members.is_empty() {
            return Err(Error::Empty("actor with a class"));
        }
        let items =
            Vec::from_iter(project.entries(List::Items).filter(|it| it.is_named() && is_for_battle(*it)));
        let mut templates = vec![self.any_actor(&items)];
        for actor in project
            .entries(List::Actors)
            .filter(|it| it.is_named() || members.iter().any(|member| member.id == it.id))
        {
            templates.extend(self.class_of(actor).map(|class| self.actor(actor, class, &items)));
        }
        for item in
            project.entries(List::Weapons).chain(project.entries(List::Armors)).filter(|it| it.is_named())
        {
            self.equipment(item, false);
        }
        let member = |actor: Entry<'_>| {
            let mut member = Table::new();
            ["name", "from"].into_iter().for_each(|key| member.set(key, self.names.of(actor)));
            member.set("level", level(actor.get("initialLevel")));
            member
        };
        Ok((members.into_iter().map(member).collect(), templates))
    }

    fn class_of(&self, actor: Entry<'_>) -> Option<Entry<'p>> {
        self.project.entry(List::Classes, actor.get("classId").id())
    }

    /// Many games start with nobody, and add their actors by events. Those get the party of the battle test, or the first actor.
    fn starting_members(&self) -> Vec<Entry<'p>> {
        let project = self.project;
        let starting = Vec::from_iter(project.system("partyMembers").items().map(Json::id));
        let tested = Vec::from_iter(project.system("testBattlers").items().map(|it| it.get("actorId").id()));
        let first = Vec::from_iter(
            project.entries(List::Actors).find(|it| self.class_of(*it).is_some()).map(|it| it.id),
        );
        let party = |ids: Vec<usize>| {
            let mut members = Vec::<Entry<'_>>::new();
            for actor in ids.into_iter().filter_map(|id| project.entry(List::Actors, id)) {
                let has_room = members.len() < BATTLE_MEMBERS && members.iter().all(|it| it.id != actor.id);
                members.extend(self.class_of(actor).filter(|_| has_room).map(|_| actor));
            }
            members
        };
        [starting, tested, first]
            .map(party)
            .into_iter()
            .find(|members| !members.is_empty())
            .unwrap_or_default()
    }

    /// An actor can use the items that the scenario has in stock.
    fn any_actor(&mut self, items: &[Entry<'p>]) -> Table {
        let grant = |&item: &Entry<'p>| {
            let mut grant = Table::new();
            grant.set("with", self.stock(item));
            grant.set("abilities", vec![self.mention(item)]);
            grant
        };
        let mut template = Table::new();
        template.set("name", ANY_ACTOR);
        template.set("is_actor", true);
        template.set("grants", Vec::from_iter(items.iter().map(grant)));
        template
    }

    fn actor(&mut self, actor: Entry<'p>, class: Entry<'p>, items: &[Entry<'p>]) -> Table {
        let (mut template, mut left_out) = self.start_entry(actor);
        left_out.extend(self.project.plugins.note_tags(class.get("note").text()));
        template.set("from", ANY_ACTOR);
        template.set("actor_id", actor.id as i64);
        template.set("level", level(actor.get("initialLevel")));
        self.write_curves(class, max_level(actor), &mut template);
        let worn = self.worn(actor, class);
        let is_second =
            |at: usize| worn[..at].iter().any(|it| (it.list, it.id) == (worn[at].list, worn[at].id));
        let no_weapon = worn.first().is_none_or(|it| it.list != List::Weapons).then(|| NO_WEAPON.to_owned());
        let equipment = (0..worn.len()).map(|at| self.equipment(worn[at], is_second(at)));
        template.set("traits", Vec::from_iter(no_weapon.into_iter().chain(equipment)));

        let (mut traits, own_attack) = (self.traits(&[actor, class]), self.attack_skill_of(&[actor, class]));
        left_out.append(&mut traits.left_out);
        let innate = self.add_innate(actor, traits, &mut template);
        let commands = [
            own_attack.or(self.project.entry(List::Skills, ATTACK)),
            self.project.entry(List::Skills, GUARD),
        ];
        let commands = Vec::from_iter(commands.into_iter().flatten().filter(|it| is_for_battle(*it)));
        template.set("abilities", Vec::<String>::new());
        template.set_list("abilities", Vec::from_iter(commands.iter().map(|&it| self.mention(it))));
        let learned = self.learned(actor, class, &worn);
        let mut grants =
            Vec::from_iter(innate.map(|status| Table::from_iter([("traits".into(), vec![status].into())])));
        for (&level, skills) in &learned {
            let mut grant = Table::new();
            grant.set("level", level);
            grant.set_list("abilities", Vec::from_iter(skills.iter().map(|&it| self.mention(it))));
            grants.push(grant);
        }
        template.set("grants", grants);

        let of_equipment = worn
            .iter()
            .flat_map(|it| it.trait_ids(ADD_SKILL))
            .filter_map(|id| self.project.entry(List::Skills, id));
        let skills = Vec::from_iter(
            learned.into_values().flatten().chain(of_equipment).filter(|it| is_for_battle(*it)),
        );
        if skills.iter().chain(&commands).any(|skill| skill.get("tpCost").id() > 0) {
            template.set("max_tp", 100);
        }
        let attacks = [self.attack_skill_of(&worn), own_attack.or(self.project.entry(List::Skills, ATTACK))];
        let attacks = Vec::from_iter(attacks.into_iter().flatten().filter(|it| is_for_battle(*it)));
        template.set("tactics", self.tactics(&skills, items, &attacks));
        template.set_list("left_out", left_out);
        template
    }

    /// A class is a table with a row for each parameter, from level 1 on.
    fn write_curves(&mut self, class: Entry<'p>, max_level: i64, template: &mut Table) {
        let (table, params) = (self.names.capitalised("Curves", class), class.get("params"));
        let last = params.at(0).items().count().saturating_sub(1).clamp(1, 1_000);
        let row = |param| {
            Vec::from_iter((1..=last).map(|level| params.at(param).at(level).number().round() as i64))
        };
        self.tables.entry(&table).or_insert_with(|| Vec::from_iter((0..PARAMS.len()).map(row)).into());
        let level =
            if max_level < last as i64 { format!("min(a.level, {max_level})") } else { "a.level".into() };
        for (row, (stat, _)) in PARAMS.iter().enumerate() {
            template.set(stat.trim_start_matches("max_"), format!("{table}[{}][{level}]", row + 1));
        }
        for (name, value) in ["exp_base", "exp_extra", "exp_rise_a", "exp_rise_b"]
            .into_iter()
            .zip(class.get("expParams").items())
        {
            template.set_number(name, value.number(), 30.0);
        }
    }

    /// Its starting equipment, without what it cannot wear.
    fn worn(&self, actor: Entry<'p>, class: Entry<'p>) -> Vec<Entry<'p>> {
        let has = |carriers: &[Entry<'_>], code, id| {
            carriers.iter().any(|it| it.trait_ids(code).any(|own| own == id))
        };
        let slots = self.project.system("equipTypes").items().count().saturating_sub(1);
        let in_slot = |(index, id): (usize, Json<'_>)| {
            let slot = if index == 1 && has(&[actor, class], SLOT_TYPE, 1) { WEAPON_SLOT } else { index + 1 };
            let item = self
                .project
                .entry(if slot == WEAPON_SLOT { List::Weapons } else { List::Armors }, id.id())?;
            (item.get("etypeId").id() == slot).then_some(item)
        };
        let items =
            Vec::from_iter(actor.get("equips").items().take(slots.min(100)).enumerate().filter_map(in_slot));
        let carriers = [&[actor, class], &items[..]].concat();
        let fits = |item: &Entry<'_>| {
            let (code, key) =
                if item.list == List::Weapons { (EQUIP_WEAPON, "wtypeId") } else { (EQUIP_ARMOR, "atypeId") };
            has(&carriers, code, item.get(key).id()) && !has(&carriers, SEAL_EQUIP, item.get("etypeId").id())
        };
        items.into_iter().filter(fits).collect()
    }

    /// By level, the skills that its battle menu shows.
    fn learned(
        &self,
        actor: Entry<'p>,
        class: Entry<'p>,
        worn: &[Entry<'p>],
    ) -> BTreeMap<i64, Vec<Entry<'p>>> {
        let types =
            Vec::from_iter([actor, class].iter().chain(worn).flat_map(|it| it.trait_ids(ADD_SKILL_TYPE)));
        let by_level =
            class.get("learnings").items().map(|it| (level(it.get("level")), it.get("skillId").id()));
        let mut learned = BTreeMap::<_, Vec<_>>::new();
        for (level, id) in by_level
            .filter(|&(level, _)| level <= max_level(actor))
            .chain([actor, class].into_iter().flat_map(|it| it.trait_ids(ADD_SKILL)).map(|id| (1, id)))
        {
            let is_shown =
                |skill: &Entry<'_>| is_for_battle(*skill) && types.contains(&skill.get("stypeId").id());
            if let Some(skill) = self.project.entry(List::Skills, id).filter(is_shown) {
                learned.entry(level).or_default().push(skill);
            }
        }
        learned
    }
}

/// It may start above it, and then stays there.
fn max_level(actor: Entry<'_>) -> i64 {
    (actor.get("maxLevel").number_or(BILLION) as i64).max(level(actor.get("initialLevel")))
}

fn level(written: Json<'_>) -> i64 {
    written.whole().max(1)
}
