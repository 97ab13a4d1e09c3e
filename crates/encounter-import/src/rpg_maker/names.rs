//! Makes the editor's names fit for a scenario: clean, never empty, and each used once.

use super::project::{Entry, List};
use std::collections::{BTreeMap, HashSet};

/// With room for an id, within the 64 characters of a scenario's names.
const MAX_LENGTH: usize = 44;

/// The kinds of entry whose names must differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Space {
    Fighters,
    Abilities,
    Statuses,
    Fights,
    Elements,
    /// Values and shared numbers.
    Identifiers,
}

/// The editor's eight parameters, as fields and as the statuses of their buffs.
pub(super) const PARAMS: [(&str, &str); 8] = [
    ("max_hp", "Max HP buff"),
    ("max_mp", "Max MP buff"),
    ("atk", "Attack buff"),
    ("def", "Defense buff"),
    ("mat", "M.Attack buff"),
    ("mdf", "M.Defense buff"),
    ("agi", "Agility buff"),
    ("luk", "Luck buff"),
];
pub(super) const EX_PARAMS: [&str; 10] =
    ["hit", "eva", "cri", "cev", "mev", "mrf", "cnt", "hrg", "mrg", "trg"];
pub(super) const SP_PARAMS: [&str; 10] =
    ["tgr", "grd", "rec", "pha", "mcr", "tcr", "pdr", "mdr", "fdr", "exr"];
/// The trait that an unarmed actor has in the place of a weapon.
pub(super) const NO_WEAPON: &str = "No weapon";
/// The template that all actors come from.
pub(super) const ANY_ACTOR: &str = "Any actor";

pub(super) struct Names {
    taken: HashSet<(Space, String)>,
    /// By what is named and its id.
    given: BTreeMap<(&'static str, usize), String>,
}

impl Names {
    pub(super) fn new() -> Self {
        let own = ["At 0 HP", "Extra action", "Confused turn", "Out of control", "Off guard", NO_WEAPON];
        let statuses = PARAMS.iter().map(|(_, buff)| *buff).chain(own).map(|name| (Space::Statuses, name));
        // An ability has its name as a tag.
        let abilities = ["pass", "physical", "magical", "item"].map(|name| (Space::Abilities, name));
        let others = [(Space::Fighters, ANY_ACTOR), (Space::Identifiers, "Math")];
        let taken =
            statuses.chain(abilities).chain(others).map(|(space, name)| (space, name.into())).collect();
        Self { taken, given: BTreeMap::new() }
    }

    pub(super) fn of(&mut self, entry: Entry<'_>) -> String {
        let space = match entry.list {
            List::Actors | List::Enemies => Space::Fighters,
            List::Skills | List::Items => Space::Abilities,
            List::Weapons | List::Armors | List::States | List::Classes => Space::Statuses,
            List::Troops | List::CommonEvents => Space::Fights,
        };
        self.give(space, entry.list.noun(), entry.id, entry.get("name").text())
    }

    /// The name of the `noun` with this id, which is `wanted` as far as it can be.
    pub(super) fn give(&mut self, space: Space, noun: &'static str, id: usize, wanted: &str) -> String {
        if let Some(given) = self.given.get(&(noun, id)) {
            return given.clone();
        }
        let mut name =
            String::from_iter(plain(wanted).trim_start_matches(['#', ' ']).chars().take(MAX_LENGTH));
        name = if name.is_empty() { format!("{noun} {id}") } else { name.trim_end().into() };
        if space == Space::Identifiers {
            name = identifier(&name);
        }
        let mut candidates = (0..).map(|attempt| match (attempt, space) {
            (0, _) => name.clone(),
            (_, Space::Identifiers) => format!("{name}_{}", id + attempt - 1),
            (1, _) => format!("{name} ({id})"),
            _ => format!("{name} ({id}, {attempt})"),
        });
        let free = candidates.find(|it| self.taken.insert((space, it.clone()))).unwrap_or_default();
        self.given.insert((noun, id), free.clone());
        free
    }

    /// An identifier that cannot be one of the rules', which are all in lower case.
    pub(super) fn capitalised(&mut self, noun: &'static str, entry: Entry<'_>) -> String {
        let name = identifier(&plain(entry.get("name").text()));
        let mut letters = name.chars();
        let wanted = match letters.next() {
            // `D6` would be dice.
            Some(first) if first.is_alphabetic() && !letters.as_str().starts_with(char::is_numeric) => {
                format!("{}{}", first.to_ascii_uppercase(), letters.as_str())
            }
            _ => format!("{} {name}", entry.list.noun()),
        };
        self.give(Space::Identifiers, noun, entry.id, &wanted)
    }
}

fn identifier(name: &str) -> String {
    Vec::from_iter(name.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty())).join("_")
}

/// One line without the codes of messages, such as `\C[2]`, and safe between double quotes in a script.
pub(super) fn plain(text: &str) -> String {
    let (mut clean, mut rest) = (String::new(), text);
    while let Some((before, code)) = rest.split_once('\\') {
        clean += before;
        let after = code.trim_start_matches(|it: char| it.is_ascii_alphabetic());
        rest = match after.strip_prefix('[').and_then(|argument| argument.split_once(']')) {
            Some((_, rest)) => rest,
            None => code.strip_prefix(|it: char| it.is_ascii_punctuation()).unwrap_or(code),
        };
    }
    let safe = |character| match character {
        '"' => '\'',
        '{' => '(',
        '}' => ')',
        // These steer a terminal, or the direction of text.
        '\u{61c}'
        | '\u{200b}'..='\u{200f}'
        | '\u{2028}'..='\u{202e}'
        | '\u{2060}'..='\u{206f}'
        | '\u{feff}' => ' ',
        _ if character.is_control() => ' ',
        _ => character,
    };
    Vec::from_iter(String::from_iter(clean.chars().chain(rest.chars()).map(safe)).split_whitespace())
        .join(" ")
}
