//! Reads an entry of `fights`.

use super::program::{Enemy, Fight, Stage};
use super::texts::{Carrier, Texts};
use crate::event::MAX_ON_A_SIDE;
use crate::scenario::{self, Checked, Owner, Setting, Written};
use rpg_core::scenario::ScenarioError;

const MAX_ALTERNATIVES: usize = 1_000;
const LIST: &str = "[\"Goblin\", { name = \"Wolf\", count = 2 }]";
const COUNTS: std::ops::RangeInclusive<u32> = 0..=MAX_ON_A_SIDE as u32;

impl<'s> Texts<'s> {
    pub(super) fn stage(&mut self, at: &Owner, written: &'s scenario::Fight) -> Checked<Stage<'s>> {
        if written.weight.is_some() {
            return Err(at.refuse("weight", "only the entries of a fight's `one_of` have weights"));
        }
        if written.one_of.is_empty() {
            return Ok(Stage { written: Some(written), fights: vec![self.fight(at, written)?] });
        }
        if written.enemies.is_some() {
            return Err(at.refuse("enemies", "does not go with `one_of`, whose entries have the enemies"));
        }
        if written.one_of.len() > MAX_ALTERNATIVES || written.one_of.iter().all(|it| it.weight == Some(0)) {
            return Err(at.refuse(
                "one_of",
                format!("must have 1 to {MAX_ALTERNATIVES} fights with a weight above 0"),
            ));
        }
        let mut fights = Vec::new();
        for (index, drawn) in written.one_of.iter().enumerate() {
            let inner = at.inner_entry("one_of", index);
            if drawn.repeat.is_some() || !drawn.one_of.is_empty() {
                let key = if drawn.repeat.is_some() { "repeat" } else { "one_of" };
                return Err(inner.refuse(key, "belongs to the fight that has the `one_of`"));
            }
            let mut fight = self.fight(&inner, drawn)?;
            let mut inherited =
                self.hooks(Carrier::RulesOrFight, at, &written.hooks, scenario::Fight::KEYS)?;
            inherited.retain(|(moment, _)| fight.hooks.iter().all(|(own, _)| own != moment));
            fight.hooks.extend(inherited);
            fights.push(fight);
        }
        Ok(Stage { written: Some(written), fights })
    }

    /// The only fight of a scenario that lists none.
    pub(super) fn stage_with_all(&self) -> Checked<Stage<'s>> {
        let (first, count) = (self.scenario.party.len(), self.scenario.enemies.len());
        if count > MAX_ON_A_SIDE {
            let problem = format!(
                "without `fights` all {count} would be in one fight, which has at most {MAX_ON_A_SIDE}; \
                 say who fights, as in fights = [{{ enemies = {{ Goblin = 2 }} }}]"
            );
            return Err(ScenarioError::new("enemies", problem));
        }
        let enemies = (first..first + count).map(|entry| Enemy { entry, is_absent: false }).collect();
        Ok(Stage { written: None, fights: vec![Fight { written: None, enemies, hooks: Vec::new() }] })
    }

    fn fight(&mut self, at: &Owner, written: &'s scenario::Fight) -> Checked<Fight<'s>> {
        let groups = match written.enemies.as_ref().map(|enemies| at.setting("enemies", enemies)) {
            None => Vec::new(),
            Some(list) if matches!(list.value, Written::List(_)) => self.listed_enemies(&list)?,
            Some(table) => self.counted_enemies(&table)?,
        };
        let total: usize = groups.iter().map(|group| group.count as usize).sum();
        if total > MAX_ON_A_SIDE {
            return Err(
                at.refuse("enemies", format!("a fight has at most {MAX_ON_A_SIDE} enemies, not {total}"))
            );
        }
        let enemies =
            groups.iter().flat_map(|group| std::iter::repeat_n(group.enemy, group.count as usize)).collect();
        let hooks = self.hooks(Carrier::RulesOrFight, at, &written.hooks, scenario::Fight::KEYS)?;
        Ok(Fight { written: Some(written), enemies, hooks })
    }

    /// They enter in the order of the scenario's `enemies`.
    fn counted_enemies(&self, table: &Setting<'s>) -> Checked<Vec<EnemyGroup>> {
        let mut groups = Vec::new();
        for count in table.fields(&format!("{{ Goblin = 2 }}, or a list such as {LIST}"))?.iter() {
            let entry = self.names().enemy(count.field).map_err(|problem| count.refuse(problem))?;
            groups.push(EnemyGroup { enemy: Enemy { entry, is_absent: false }, count: count.whole(COUNTS)? });
        }
        groups.sort_by_key(|group| group.enemy.entry);
        Ok(groups)
    }

    fn listed_enemies(&self, list: &Setting<'s>) -> Checked<Vec<EnemyGroup>> {
        let group = |(index, written): (usize, &Written)| {
            let refuse = |problem| ScenarioError::new(list.owner.key(list.field).entry(index), problem);
            if let Some(name) = written.text() {
                let entry = self.names().enemy(name).map_err(refuse)?;
                return Ok(EnemyGroup { enemy: Enemy { entry, is_absent: false }, count: 1 });
            }
            let fields = list.fields_of_entry(index, LIST)?.only(&["name", "count", "absent"])?;
            let name = fields.get("name").ok_or_else(|| fields.owner.refuse("name", "must be given"))?;
            let entry =
                self.names().enemy(name.text("an enemy's name")?).map_err(|problem| name.refuse(problem))?;
            let is_absent = fields.get("absent").map_or(Ok(false), |absent| absent.switch())?;
            let count = fields.get("count").map_or(Ok(1), |count| count.whole(COUNTS))?;
            Ok(EnemyGroup { enemy: Enemy { entry, is_absent }, count })
        };
        list.value.entries().iter().enumerate().map(group).collect()
    }
}

struct EnemyGroup {
    enemy: Enemy,
    count: u32,
}
