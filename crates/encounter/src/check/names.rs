//! What each name of a scenario stands for.

use crate::code::{FieldId, FieldSort, Hook, Moment};
use crate::scenario::{Ability, Checked, Fighter, Owner, Roster, Scenario, Turns};
use crate::syntax::{is_dice, is_identifier, parse_signature};
use indexmap::{IndexMap, IndexSet};
use rpg_core::Name;
use rpg_core::scenario::{ScenarioError, suggestion};
use std::collections::HashSet;

/// Of pools, stats and slots, which take room in every fighter.
pub(super) const MAX_FIELD_NAMES: usize = 200;
const MAX_NAMES: usize = 10_000;
const MAX_TRIGGERS: usize = 200;

/// No scenario may declare these. Any other word of the language gives way to a scenario that declares it.
const RESERVED: [&str; 32] = [
    "let", "if", "else", "repeat", "give", "cure", "summon", "again", "say", "a", "b", "allies", "foes",
    "amount", "Math", "true", "false", "floor", "ceil", "round", "abs", "sqrt", "pow", "min", "max", "rand",
    "dice", "chance", "has", "lowest", "highest", "sum",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Meaning {
    Field(FieldId, FieldSort),
    Shared(usize),
    Value(usize),
    Table(usize),
    Script(usize),
}

impl Meaning {
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Field(_, FieldSort::Pool) => "a pool",
            Self::Field(_, FieldSort::Maximum) => "a maximum",
            Self::Field(_, FieldSort::Stat) => "a stat",
            Self::Field(_, FieldSort::Slot) => "a slot",
            Self::Shared(_) => "a shared number",
            Self::Value(_) => "a value",
            Self::Table(_) => "a table",
            Self::Script(_) => "a script",
        }
    }

    /// Whether each fighter has its own.
    pub(super) fn is_of_fighters(self) -> bool {
        matches!(self, Self::Field(..) | Self::Value(_))
    }
}

#[derive(Debug)]
pub(crate) struct FieldName {
    pub(crate) name: String,
    pub(crate) sort: FieldSort,
}

pub(crate) struct Names<'s> {
    meanings: IndexMap<String, Meaning>,
    pub(crate) fields: Vec<FieldName>,
    /// In a scenario of gauges: the field of the gauge. The next one is 1 once its fighter has had a turn in the round.
    pub(crate) gauge: Option<FieldId>,
    pub(crate) roster: Roster<'s>,
    pub(super) abilities: NameIndex<'s>,
    pub(super) statuses: NameIndex<'s>,
    enemies: NameIndex<'s>,
    first_enemy: usize,
    /// How many fights the run has, with their repeats.
    pub(super) fights: usize,
    tags: IndexSet<&'s str>,
    triggers: IndexSet<&'s str>,
    /// The names that some status has a modifier for.
    pub(super) modified: HashSet<&'s str>,
}

impl<'s> Names<'s> {
    pub(super) fn new(scenario: &'s Scenario) -> Checked<Self> {
        NameIndex::new("templates", scenario.templates.iter().map(|entry| &entry.name))?;
        let mut names = Self {
            meanings: IndexMap::new(),
            fields: Vec::new(),
            gauge: None,
            roster: Roster::new(scenario),
            abilities: NameIndex::new("abilities", scenario.abilities.iter().map(|entry| &entry.name))?,
            statuses: NameIndex::new("statuses", scenario.statuses.iter().map(|entry| &entry.name))?,
            enemies: NameIndex::new("enemies", scenario.enemies.iter().map(|entry| &entry.name))?,
            first_enemy: scenario.party.len(),
            fights: scenario.run().iter().map(|it| it.repeat.unwrap_or(1) as usize).sum::<usize>().max(1),
            tags: scenario.tags.values().flatten().map(|tag| tag.trim()).collect(),
            triggers: IndexSet::new(),
            modified: scenario
                .statuses
                .iter()
                .flat_map(|it| it.modifiers.keys())
                .map(String::as_str)
                .collect(),
        };
        names.declare_fields(scenario)?;
        for (index, name) in scenario.shared.keys().enumerate() {
            names.declare("shared", name, name, Meaning::Shared(index))?;
        }
        for (index, name) in scenario.values.keys().enumerate() {
            names.declare("values", name, name, Meaning::Value(index))?;
        }
        for (index, name) in scenario.tables.keys().enumerate() {
            names.declare("tables", name, name, Meaning::Table(index))?;
        }
        for (index, key) in scenario.scripts.keys().enumerate() {
            let refuse = |problem| Owner::table("scripts").refuse(key, problem);
            let name = parse_signature(key).map_err(|error| refuse(error.problem))?.name.text;
            names.declare("scripts", key, name, Meaning::Script(index))?;
        }
        if scenario.rules.turns == Turns::Gauge {
            names.add_gauge();
        }
        names.declare_triggers(scenario)?;
        Ok(names)
    }

    fn declare_fields(&mut self, scenario: &Scenario) -> Checked<()> {
        self.add_field("hp", FieldSort::Pool);
        let is_maximum = |name: &str| {
            name.strip_prefix("max_").is_some_and(|pool| pool == "hp" || scenario.pools.contains_key(pool))
        };
        let pools = scenario.pools.keys().filter(|name| *name != "hp" && !is_maximum(name));
        let declared = (pools.map(|name| ("pools", name, FieldSort::Pool)))
            .chain(scenario.stats.keys().map(|name| ("stats", name, FieldSort::Stat)))
            .chain(scenario.slots.keys().map(|name| ("slots", name, FieldSort::Slot)));
        for (count, (table, name, sort)) in declared.enumerate() {
            let maximum = self.get(&format!("max_{name}")).filter(|_| sort.has_maximum());
            let problem = match maximum {
                _ if count == MAX_FIELD_NAMES => {
                    Some(format!("a scenario declares at most {MAX_FIELD_NAMES} pools, stats and slots"))
                }
                Some(other) => {
                    Some(format!("`max_{name}` would be its maximum, but is already {}", other.noun()))
                }
                None => self.objection(name),
            };
            problem.map_or(Ok(()), |problem| Err(Owner::table(table).refuse(name, problem)))?;
            self.add_field(name, sort);
        }
        Ok(())
    }

    fn declare(&mut self, table: &'static str, key: &str, name: &str, meaning: Meaning) -> Checked<()> {
        let too_many = || format!("a scenario declares at most {MAX_NAMES} names");
        if let Some(problem) = self.objection(name).or((self.meanings.len() >= MAX_NAMES).then(too_many)) {
            return Err(Owner::table(table).refuse(key, problem));
        }
        self.meanings.insert(name.into(), meaning);
        Ok(())
    }

    /// Why a name cannot be declared.
    fn objection(&self, name: &str) -> Option<String> {
        if let Some(meaning) = self.get(name) {
            return Some(format!("`{name}` is already {}", meaning.noun()));
        }
        if Fighter::RESERVED_KEYS.contains(&name) || Ability::RESERVED_KEYS.contains(&name) {
            return Some(format!("`{name}` is a key of fighters or abilities; choose another name"));
        }
        reserved(name)
    }

    fn add_field(&mut self, name: &str, sort: FieldSort) {
        self.meanings.insert(name.into(), Meaning::Field(self.fields.len(), sort));
        self.fields.push(FieldName { name: name.into(), sort });
        if sort.has_maximum() {
            self.add_field(&format!("max_{name}"), FieldSort::Maximum);
        }
    }

    fn add_gauge(&mut self) {
        let gauge = *self.gauge.insert(self.fields.len());
        self.meanings.entry("gauge".into()).or_insert(Meaning::Field(gauge, FieldSort::Stat));
        let stats =
            ["gauge", "has had a turn"].map(|name| FieldName { name: name.into(), sort: FieldSort::Stat });
        self.fields.extend(stats);
    }

    fn declare_triggers(&mut self, scenario: &'s Scenario) -> Checked<()> {
        for (index, name) in scenario.triggers.iter().enumerate() {
            let problem = match self.moment(name) {
                _ if index == MAX_TRIGGERS => format!("a scenario has at most {MAX_TRIGGERS} triggers"),
                Some(_) => "is already a hook or a trigger".into(),
                None if !name.starts_with("on_") || !is_identifier(name) => {
                    "must be a name that starts with `on_`".into()
                }
                None => {
                    self.triggers.insert(name);
                    continue;
                }
            };
            return Err(ScenarioError::new(Owner::default().key("triggers").entry(index), problem));
        }
        Ok(())
    }

    pub(crate) fn get(&self, name: &str) -> Option<Meaning> {
        self.meanings.get(name).copied()
    }

    /// The names whose meaning passes a test.
    pub(super) fn those(&self, test: fn(Meaning) -> bool) -> impl Iterator<Item = &str> {
        self.meanings.iter().filter(move |(_, meaning)| test(**meaning)).map(|(name, _)| name.as_str())
    }

    /// The end of a message about a number that fighters lack. It knows RPG Maker's `mhp` for `max_hp`.
    pub(super) fn suggest_number(&self, typed: &str, also: &[&str]) -> String {
        let maximum =
            typed.strip_prefix('m').map(|pool| format!("max_{pool}")).filter(|it| self.get(it).is_some());
        suggestion(
            maximum.as_deref().unwrap_or(typed),
            self.those(Meaning::is_of_fighters).chain(also.iter().copied()),
        )
    }

    /// An enemy's entry in the roster.
    pub(super) fn enemy(&self, name: &str) -> Result<usize, String> {
        self.enemies.find(name).map(|place| self.first_enemy + place)
    }

    pub(super) fn member(&self, name: &str) -> Option<u8> {
        self.roster.named(name).find(|&entry| self.roster.is_member(entry)).map(|entry| entry as u8)
    }

    /// Beside those that are declared, the name of each fighter, ability and status is a tag that it has.
    pub(super) fn check_tag(&self, tag: &str) -> Result<(), String> {
        let is_a_name =
            || self.abilities.has(tag) || self.statuses.has(tag) || self.roster.named(tag).next().is_some();
        if self.tags.contains(tag) || is_a_name() {
            return Ok(());
        }
        let names =
            self.statuses.places.keys().chain(self.abilities.places.keys()).chain(self.enemies.places.keys());
        let near = suggestion(tag, self.tags.iter().chain(names));
        let advice =
            if near.is_empty() { format!("; declare it, as in tags.kinds = [\"{tag}\"]") } else { near };
        Err(format!("`tags` has no `{tag}`{advice}"))
    }

    pub(super) fn moment(&self, key: &str) -> Option<Moment> {
        let declared =
            || Some(Moment { hook: Hook::Trigger, trigger: self.triggers.get_index_of(key)? as u8 });
        Hook::built_in().iter().find(|spec| spec.key == key).map(|spec| spec.hook.into()).or_else(declared)
    }

    /// The keys of the hooks and the triggers.
    pub(super) fn moment_keys(&self) -> impl Iterator<Item = &str> {
        Hook::built_in().iter().map(|spec| spec.key).chain(self.triggers.iter().copied())
    }
}

/// Why the language cannot take this word as a name.
pub(super) fn reserved(name: &str) -> Option<String> {
    if !is_identifier(name) {
        Some("a name holds only letters, digits and `_`, and starts with no digit".into())
    } else if is_dice(name) {
        Some(format!("`{name}` reads as dice; choose another name"))
    } else if RESERVED.contains(&name) {
        Some(format!("`{name}` is a word of the language; choose another name"))
    } else {
        None
    }
}

/// The entries of one list, by name.
pub(super) struct NameIndex<'s> {
    list: &'static str,
    places: IndexMap<&'s str, usize>,
}

impl<'s> NameIndex<'s> {
    fn new(list: &'static str, names: impl Iterator<Item = &'s Name>) -> Checked<Self> {
        let mut places = IndexMap::new();
        for (index, name) in names.enumerate() {
            if let Some(earlier) = places.insert(name.as_str(), index) {
                let problem = format!("is also the name of entry #{}; each needs its own", earlier + 1);
                return Err(Owner::entry(list, index).refuse("name", problem));
            }
        }
        Ok(Self { list, places })
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.places.contains_key(name)
    }

    pub(super) fn find(&self, name: &str) -> Result<usize, String> {
        let missing =
            || format!("`{}` has no entry `{name}`{}", self.list, suggestion(name, self.places.keys()));
        self.places.get(name.trim()).copied().ok_or_else(missing)
    }
}
