//! Puts the scenario together, and keeps what its parts declare along the way.

use super::Error;
use super::events::CommonEvent;
use super::json::BILLION;
use super::names::{Names, PARAMS, Space, plain};
use super::project::{Entry, List, Project};
use std::collections::{BTreeMap, BTreeSet};
use toml::{Table, Value};

/// The state that a battler has at 0 HP.
pub(super) const KNOCKOUT: usize = 1;

/// Lines for an entry's `left_out`.
pub(super) type LeftOut = Vec<String>;

pub(super) struct Translator<'p> {
    pub(super) project: &'p Project,
    pub(super) names: Names,
    pub(super) values: Table,
    pub(super) shared: Table,
    pub(super) tables: Table,
    pub(super) scripts: Table,
    pub(super) statuses: Table,
    pub(super) abilities: BTreeMap<(List, usize), Vec<Table>>,
    pub(super) enemies: BTreeMap<usize, Table>,
    /// `None` while one is being translated.
    pub(super) common_events: BTreeMap<usize, Option<CommonEvent>>,
    /// TP counts for everyone, and not only for those whose skills cost it.
    pub(super) all_need_tp: bool,
    pub(super) clears_states: bool,
    tags: BTreeSet<String>,
    /// The skills, states and enemies that something names. Only those are translated.
    mentioned: BTreeSet<(List, usize)>,
    waiting: Vec<Entry<'p>>,
}

pub(super) fn translate(project: &Project) -> Result<String, Error> {
    let mut translator = Translator::new(project);
    // Namesakes are told apart in the editor's order, whatever names them first.
    for list in [List::Actors, List::Enemies, List::Skills, List::Items, List::States, List::Troops] {
        project.entries(list).for_each(|entry| drop(translator.names.of(entry)));
    }
    let (party, mut templates) = translator.actors()?;
    let fights = translator.fights()?;
    project.entries(List::Enemies).filter(|it| it.is_named()).for_each(|it| drop(translator.mention(it)));
    translator.declare_attack();
    while let Some(entry) = translator.waiting.pop() {
        match entry.list {
            List::States => translator.add_state(entry),
            List::Enemies => translator.add_enemy(entry),
            _ => translator.add_ability(entry),
        }
    }
    if translator.all_need_tp {
        templates.iter_mut().chain(translator.enemies.values_mut()).for_each(|it| it.set("max_tp", 100));
    }
    let scenario = translator.finish(party, templates, fights);
    toml::to_string(&scenario)
        .map_err(|error| Error::File { file: "the project".into(), problem: error.to_string() })
}

impl<'p> Translator<'p> {
    fn new(project: &'p Project) -> Self {
        Self {
            project,
            names: Names::new(),
            values: Table::new(),
            shared: Table::new(),
            tables: Table::new(),
            scripts: Table::new(),
            statuses: Table::new(),
            abilities: BTreeMap::new(),
            enemies: BTreeMap::new(),
            common_events: BTreeMap::new(),
            all_need_tp: false,
            clears_states: false,
            tags: BTreeSet::new(),
            mentioned: BTreeSet::new(),
            waiting: Vec::new(),
        }
    }

    fn finish(mut self, party: Vec<Table>, templates: Vec<Table>, fights: Vec<Table>) -> Table {
        let (project, mut top) = (self.project, Table::new());
        top.set("base", if project.has_time_progress() { "rpg-maker-time" } else { "rpg-maker" });
        top.set("about", plain(project.system("gameTitle").text()));
        let is_active = project.system("battleSystem").id() == 1;
        let waits = is_active.then(|| {
            "the time that passes in menus and animations, as active time is played as waiting".into()
        });
        top.set_list("left_out", project.plugins.left_out.iter().cloned().chain(waits));
        top.set("fights_apart", true);
        self.values.set("mv", project.is_mv());
        self.values.set("slip_death", project.system("optSlipDeath").is_on());
        if project.is_mv() {
            top.set_table(
                "bounds",
                PARAMS[2..].iter().map(|(stat, _)| (stat.to_string(), vec![1, 999].into())).collect(),
            );
        }
        if self.clears_states {
            let states =
                project.entries(List::States).filter(|it| self.mentioned.contains(&(it.list, it.id)));
            let cures = Vec::from_iter(states.map(|state| format!("cure(x, \"{}\")", self.names.of(state))));
            self.add_long_script("clear_states", &cures);
        }
        let attack_tactics = self.attack_tactics();
        let mut tags = Table::new();
        tags.set_list("rates", self.tags);
        let tables =
            [("shared", self.shared), ("values", self.values), ("tables", self.tables), ("tags", tags)];
        for (key, table) in tables.into_iter().chain([("scripts", self.scripts), ("statuses", self.statuses)])
        {
            top.set_table(key, table);
        }
        top.set("tactics", Table::from_iter([("attack".into(), attack_tactics.into())]));
        top.set("abilities", Vec::from_iter(self.abilities.into_values().flatten()));
        top.set("templates", templates);
        top.set("party", party);
        top.set("enemies", Vec::from_iter(self.enemies.into_values()));
        top.set("fights", fights);
        top
    }

    /// A script of a fighter `x`, in as many parts as the limit on a script's length asks for.
    fn add_long_script(&mut self, name: &str, lines: &[String]) {
        let mut calls = vec!["return".to_owned()];
        for (index, part) in lines.chunks(200).enumerate() {
            self.scripts.set(&format!("{name}_{index}(x)"), part.join("\n"));
            calls.insert(index, format!("{name}_{index}(x)"));
        }
        self.scripts.set(&format!("{name}(x)"), calls.join("; "));
    }

    /// Its name, with the promise that the scenario will have it.
    pub(super) fn mention(&mut self, entry: Entry<'p>) -> String {
        if self.mentioned.insert((entry.list, entry.id)) {
            self.waiting.push(entry);
        }
        self.names.of(entry)
    }

    /// The same by its id, if there is such an entry. Knockout is no status.
    pub(super) fn mention_id(&mut self, list: List, id: usize) -> Option<String> {
        self.project
            .entry(list, id)
            .filter(|_| (list, id) != (List::States, KNOCKOUT))
            .map(|entry| self.mention(entry))
    }

    /// A new entry of a list, with what its note leaves out.
    pub(super) fn start_entry(&mut self, entry: Entry<'_>) -> (Table, LeftOut) {
        let mut table = Table::new();
        table.set("name", self.names.of(entry));
        table.set("id", entry.id as i64);
        let about = plain(entry.get("description").text());
        if !about.is_empty() {
            table.set("about", about);
        }
        (table, Vec::from_iter(self.project.plugins.note_tags(entry.get("note").text())))
    }

    /// Declares a value of battlers that traits add to, such as `seals_Magic`.
    pub(super) fn flag(&mut self, noun: &'static str, verb: &str, id: usize, subject: &str) -> String {
        let subject = Some(plain(subject))
            .filter(|it| it.contains(char::is_alphanumeric))
            .unwrap_or_else(|| id.to_string());
        let mut letters = subject.chars();
        // The capital keeps it apart from the values of the rules.
        let subject =
            String::from_iter(letters.next().map(|it| it.to_ascii_uppercase()).into_iter().chain(letters));
        let name = self.names.give(Space::Identifiers, noun, id, &format!("{verb} {subject}"));
        self.values.entry(&name).or_insert(0.into());
        name
    }

    fn tag(&mut self, tag: String) -> String {
        self.tags.insert(tag.clone());
        tag
    }

    pub(super) fn element_tag(&mut self, id: usize) -> String {
        let name =
            self.names.give(Space::Elements, "Element", id, self.project.system("elements").at(id).text());
        self.tag(format!("{name} (element)"))
    }

    /// The tag of the rate at which a state takes hold. Immunity goes by the state's own name.
    pub(super) fn state_tag(&mut self, id: usize) -> String {
        let name = self
            .project
            .entry(List::States, id)
            .map_or_else(|| format!("State {id}"), |it| self.names.of(it));
        self.tag(format!("{name} (chance)"))
    }

    pub(super) fn debuff_tag(&mut self, buff: &str) -> String {
        self.tag(buff.replace(" buff", " (debuff)"))
    }

    pub(super) fn switch(&mut self, id: usize) -> String {
        self.counter(format!("switch_{id}"))
    }

    pub(super) fn variable(&mut self, id: usize) -> String {
        self.counter(format!("variable_{id}"))
    }

    pub(super) fn counter(&mut self, name: String) -> String {
        self.shared.entry(&name).or_insert(0.into());
        name
    }

    /// A switch that is read. A battle cannot know how the maps have left it.
    pub(super) fn read_switch(&mut self, id: usize, left_out: &mut LeftOut) -> String {
        let is_set_outside = self.project.world.switches.contains(&id);
        left_out.extend(is_set_outside.then(|| self.set_outside("switch", "switches", id)));
        self.switch(id)
    }

    pub(super) fn read_variable(&mut self, id: usize, left_out: &mut LeftOut) -> String {
        let is_set_outside = self.project.world.variables.contains(&id);
        left_out.extend(is_set_outside.then(|| self.set_outside("variable", "variables", id)));
        self.variable(id)
    }

    fn set_outside(&self, noun: &str, list: &str, id: usize) -> String {
        let name = plain(self.project.system(list).at(id).text());
        let name = if name.is_empty() { name } else { format!(" ({name})") };
        format!("what the maps do to {noun} {id}{name}; it starts as shared.{noun}_{id}")
    }
}

/// Fills a table of the scenario, leaving out what is empty.
pub(super) trait Fill {
    fn set(&mut self, key: &str, value: impl Into<Value>);

    /// Unless it has the value that it would have anyway.
    fn set_number(&mut self, key: &str, value: f64, default: f64) {
        if value != default {
            self.set(
                key,
                if value.fract() == 0.0 && value.abs() <= BILLION {
                    Value::from(value as i64)
                } else {
                    number(value).into()
                },
            );
        }
    }

    /// Each entry once.
    fn set_list(&mut self, key: &str, entries: impl IntoIterator<Item = String>) {
        let mut seen = BTreeSet::new();
        let entries = Vec::from_iter(entries.into_iter().filter(|entry| seen.insert(entry.clone())));
        if !entries.is_empty() {
            self.set(key, entries);
        }
    }

    fn set_table(&mut self, key: &str, table: Table) {
        if !table.is_empty() {
            self.set(key, table);
        }
    }

    fn set_script(&mut self, key: &str, statements: &[String]) {
        if !statements.is_empty() {
            self.set(key, statements.join("\n"));
        }
    }
}

impl Fill for Table {
    fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.insert(key.into(), value.into());
    }
}

/// Without the noise of sums such as 0.1 + 0.2, and within a scenario's limits.
pub(super) fn number(value: f64) -> f64 {
    (value.clamp(-BILLION, BILLION) * 1e6).round() / 1e6 + 0.0
}
