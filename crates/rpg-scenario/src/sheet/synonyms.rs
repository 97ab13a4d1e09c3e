//! The headers that people give to the same column, for every game.

use super::cell::plain_character;

/// Words for one thing. A key that is any of `same` is found under all the others.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Synonyms {
    pub(super) same: &'static [&'static str],
    /// Headers that may mean something else, and so count only in a sheet that has none of `same`.
    pub(super) fallbacks: &'static [&'static str],
}

const fn words(same: &'static [&'static str], fallbacks: &'static [&'static str]) -> Synonyms {
    Synonyms { same, fallbacks }
}

#[rustfmt::skip]
const SYNONYMS: &[Synonyms] = &[
    words(
        &["name", "character", "member", "hero", "enemy", "monster",
          "character name", "member name", "hero name", "enemy name", "monster name"],
        &["creature", "creature name"],
    ),
    words(
        &["hp", "health", "hit points", "health points", "max hp", "life"],
        &["base hp", "base health", "max health", "hp max", "mhp", "life points"],
    ),
    words(&["attack", "atk", "att", "attack power"], &["base attack", "base atk", "damage", "dmg"]),
    words(
        &["defense", "def", "defence"],
        &["base defense", "base defence", "base def", "defense power", "defence power", "armor", "armour"],
    ),
    words(&["magic", "mag", "magic power"], &[]),
    words(&["xp_reward", "xp", "exp", "experience", "reward", "exp reward"], &[]),
    words(&["abilities", "ability"], &[]),
    words(&["about", "description"], &[]),
    words(&["resistances", "resistance", "resists", "resist", "res"], &[]),
    words(&["level", "lvl", "lv"], &[]),
    words(
        &["min_xp", "xp", "exp", "experience", "minimum xp", "xp needed"],
        &["total xp", "total exp", "xp total", "xp required", "cumulative xp"],
    ),
    words(
        &["xp_to_next", "xp to next level", "exp to next", "exp to next level",
          "to next", "to next level", "next level", "next", "tnl"],
        &[],
    ),
    words(&["mp", "mana", "magic points"], &["max mp", "mmp", "max mana"]),
    words(&["mat", "matk", "magic attack"], &[]),
    words(&["mdf", "mdef", "magic defense", "magic defence"], &[]),
    words(&["agi", "agility"], &[]),
    words(&["spd", "speed"], &[]),
    words(&["luk", "lck", "luck"], &[]),
    words(&["str", "strength"], &[]),
    words(&["dex", "dexterity"], &[]),
    words(&["con", "constitution"], &[]),
    words(&["int", "intelligence"], &[]),
    words(&["wis", "wisdom"], &[]),
    words(&["cha", "charisma"], &[]),
    words(&["eva", "evasion", "evade"], &["evasion rate"]),
    words(&["hit", "hit rate", "hit chance"], &[]),
    words(&["cri", "crit rate", "crit chance", "critical rate", "critical chance"], &[]),
    words(&["ac", "armor class", "armour class"], &[]),
    words(&["to_hit", "attack bonus"], &[]),
    words(&["weapon", "weapon damage"], &["damage", "dmg"]),
    words(&["spell_dc", "spell save dc"], &["save dc"]),
    words(&["spell_hit", "spell attack", "spell attack bonus"], &[]),
    words(&["die", "damage die", "damage dice"], &[]),
];

pub(super) fn of(key: &str) -> Synonyms {
    let key = letters(key);
    SYNONYMS
        .iter()
        .find(|group| group.same.iter().any(|word| letters(word) == key))
        .copied()
        .unwrap_or_default()
}

/// What counts of a header when case, spaces and punctuation do not. `%` and `/` make another quantity of it.
pub(super) fn letters(header: &str) -> String {
    let counts = |letter: &char| letter.is_alphanumeric() || "%/".contains(*letter);
    header.chars().filter_map(plain_character).filter(counts).flat_map(char::to_lowercase).collect()
}

/// The rest of some [`letters`] that speak of percentages, as `eva%` and `evapercent` do.
pub(super) fn without_percent(letters: &str) -> Option<String> {
    if letters.contains('%') {
        return Some(letters.replace('%', ""));
    }
    ["percent", "percentage", "pct"].iter().find_map(|word| letters.strip_suffix(word)).map(String::from)
}
