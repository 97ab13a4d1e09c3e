//! Reads a list of spells.

use super::stat_block::{Feature, Limit, StatBlock, ability_named};
use super::words::{self, Sentence};

/// What stands for "at will" among spell slots.
const AT_WILL: i32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// It heals, or takes no action, so it is cast whatever else the monster could do.
    Always,
    /// It is cast if its level promises more than the monster's attacks do.
    Instead,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Spell {
    pub(super) name: &'static str,
    /// The level at which the monster casts it.
    pub(super) level: usize,
    pub(super) role: Role,
}

impl Spell {
    /// The level by which tactics weigh it. Fireball and Lightning Bolt deal the damage of a spell one level higher.
    pub(super) fn strength(self) -> usize {
        self.level + usize::from(["Fireball", "Lightning Bolt"].contains(&self.name))
    }
}

/// The spells of the built-in scenario with their levels, in the order in which a monster tries them.
const ALWAYS: &[(&str, usize)] = &[
    ("Shield", 1),
    ("Counterspell", 3),
    ("Hellish Rebuke", 1),
    ("Mass Cure Wounds", 5),
    ("Heal", 6),
    ("Mass Healing Word", 3),
    ("Healing Word", 1),
    ("Cure Wounds", 1),
];
const INSTEAD: &[(&str, usize)] = &[
    ("Meteor Swarm", 9),
    ("Power Word Kill", 9),
    ("Sunburst", 8),
    ("Power Word Stun", 8),
    ("Fire Storm", 7),
    ("Finger of Death", 7),
    ("Chain Lightning", 6),
    ("Disintegrate", 6),
    ("Harm", 6),
    ("Cone of Cold", 5),
    ("Flame Strike", 5),
    ("Hold Monster", 5),
    ("Spirit Guardians", 3),
    ("Fireball", 3),
    ("Lightning Bolt", 3),
    ("Ice Storm", 4),
    ("Wall of Fire", 4),
    ("Blight", 4),
    ("Greater Invisibility", 4),
    ("Hypnotic Pattern", 3),
    ("Call Lightning", 3),
    ("Hold Person", 2),
    ("Moonbeam", 2),
    ("Shatter", 2),
    ("Scorching Ray", 2),
    ("Blindness/Deafness", 2),
    ("Suggestion", 2),
    ("Blur", 2),
    ("Bless", 1),
    ("Sleep", 1),
    ("Entangle", 1),
    ("Faerie Fire", 1),
    ("Burning Hands", 1),
    ("Thunderwave", 1),
    ("Guiding Bolt", 1),
    ("Inflict Wounds", 1),
    ("Magic Missile", 1),
    ("Command", 1),
    ("Fire Bolt", 0),
    ("Produce Flame", 0),
    ("Ray of Frost", 0),
    ("Sacred Flame", 0),
    ("Shocking Grasp", 0),
    ("Vicious Mockery", 0),
];
/// These come last, since a spell as a bonus action rules out another in the same turn.
const BONUS: &[(&str, usize)] = &[("Spiritual Weapon", 2), ("Shield of Faith", 1)];

/// Spells for travel, talk and knowledge, and those that need a map.
const INERT: &str = "animal messenger, animate dead, clairvoyance, commune, control weather, create food and water, \
    creation, dancing lights, darkness, detect evil and good, detect magic, detect thoughts, dimension door, disguise self, \
    divination, dream, druidcraft, feather fall, fly, fog cloud, gaseous form, geas, goodberry, heroes' feast, \
    identify, invisibility, legend lore, levitate, light, locate object, longstrider, mage armor, mage hand, \
    major image, mending, minor illusion, misty step, nondetection, pass without trace, prestidigitation, \
    raise dead, remove curse, resurrection, scrying, spare the dying, speak with animals, speak with dead, \
    teleport, thaumaturgy, \
    tongues, true seeing, water breathing, wind walk, zone of truth";

#[derive(Clone, Debug, Default)]
pub(super) struct Casting {
    pub(super) level: Option<i32>,
    pub(super) dc: Option<i32>,
    pub(super) to_hit: Option<i32>,
    pub(super) modifier: i32,
    /// By level, from 1. A spell that it has so many times a day adds that many.
    pub(super) slots: [i32; 9],
    pub(super) is_innate: bool,
    pub(super) spells: Vec<Spell>,
}

fn known() -> impl Iterator<Item = Spell> {
    let lists = [(ALWAYS, Role::Always), (INSTEAD, Role::Instead), (BONUS, Role::Always)];
    lists
        .into_iter()
        .flat_map(|(list, role)| list.iter().map(move |&(name, level)| Spell { name, level, role }))
}

impl Casting {
    /// Gives the spells that are not known, or `None` if the feature lists no spell.
    pub(super) fn read(&mut self, feature: &Feature, block: &StatBlock) -> Option<Vec<String>> {
        let whole = Sentence { written: String::new(), words: words::words(&feature.text) };
        let number = |pattern| whole.find(pattern).map(|kept| kept.number(0));
        let ability = whole.find("ability is A").or_else(|| whole.find("using A as"));
        self.modifier =
            ability.and_then(|kept| ability_named(kept.word(0))).map_or(0, |it| block.modifier(it));
        self.dc = number("save dc #").or(self.dc);
        self.to_hit = number("# to hit with spell").or(self.to_hit);
        let before_level = whole.words.windows(3).find(|it| it[1] == "level" && it[2] == "spellcaster");
        self.level = before_level.and_then(|it| ordinal(&it[0])).or(self.level);

        let mut lists = lists(&feature.text);
        if let Some((_, rest)) = feature.text.split_once("innately cast ").filter(|_| lists.is_empty()) {
            let uses = if let Limit::Uses(uses) = feature.limit { uses } else { 1 };
            lists.push((format!("{uses}/day"), rest.split([',', '(']).next()?.into()));
        }
        let mut unknown = Vec::new();
        for (label, names) in &lists {
            unknown.extend(self.add_list(&words::words(label), names));
        }
        self.spells = known()
            .filter_map(|spell| self.spells.iter().copied().find(|it| it.name == spell.name))
            .collect();
        (!lists.is_empty()).then_some(unknown)
    }

    fn add_list(&mut self, label: &[String], names: &str) -> Vec<String> {
        let label = Sentence { written: String::new(), words: label.into() };
        let slots = label.find("# slot|slots").map(|kept| kept.number(0));
        let level = label.words.iter().find_map(|word| ordinal(word)).filter(|level| (1..=9).contains(level));
        if let Some((level, slots)) = level.zip(slots) {
            self.slots[level as usize - 1] += slots.max(0);
        }
        let mut unknown = Vec::new();
        // "Fireball (level 5 version)" keeps its level.
        let names = without_brackets(&names.to_lowercase().replace("(level ", "@").replace(" version)", ""));
        for entry in names.split(',') {
            let (name, level) = entry.split_once('@').unwrap_or((entry, ""));
            let [name, level] = [name, level].map(|it| it.trim_matches([' ', '*', '.', '_']).to_owned());
            match known().find(|spell| spell.name.eq_ignore_ascii_case(&name)) {
                Some(mut spell) => {
                    if slots.is_none() && spell.level > 0 {
                        spell.level = level.parse().unwrap_or(0).clamp(spell.level, 9);
                        self.slots[spell.level - 1] +=
                            label.find("# day").map_or(AT_WILL, |kept| kept.number(0).max(0));
                        self.is_innate = true;
                    }
                    self.spells.push(spell);
                }
                None if name.is_empty() || INERT.split(", ").any(|inert| inert == name.replace('’', "'")) =>
                    {}
                None => unknown.push(name),
            }
        }
        unknown
    }
}

/// Each label such as "3/day each" with the names after it, which may go on in further lines.
fn lists(text: &str) -> Vec<(String, String)> {
    let mut lists = Vec::<(String, String)>::new();
    // Some texts have all lists in one line.
    let text = (1..=9).fold(text.replace("At will:", "\nAt will:"), |text, uses| {
        text.replace(&format!(" {uses}/day"), &format!("\n{uses}/day"))
    });
    for line in text.lines().filter(|line| !line.contains("before combat")) {
        let is_label = |label: &str| {
            let label = label.to_lowercase();
            label.len() < 30 && ["at will", "/day", "slot"].iter().any(|part| label.contains(part))
        };
        match (line.split_once(':').filter(|(label, _)| is_label(label)), lists.last_mut()) {
            (Some((label, names)), _) => lists.push((label.into(), names.into())),
            (None, Some((_, names))) => names.extend([" ", line]),
            (None, None) => {}
        }
    }
    lists
}

fn without_brackets(text: &str) -> String {
    text.split('(')
        .enumerate()
        .map(|(index, part)| if index == 0 { part } else { part.split_once(')').map_or("", |it| it.1) })
        .collect()
}

/// Such as 3 for `3rd`.
fn ordinal(word: &str) -> Option<i32> {
    ["st", "nd", "rd", "th"]
        .iter()
        .find_map(|ending| word.strip_suffix(ending)?.parse::<u8>().ok())
        .map(i32::from)
}
