//! A monster as any of the forms gives it.

use super::words::{self, Sentence};

const MAX_NAME: usize = 50;
const MAX_FEATURES: usize = 100;
const MAX_FEATURE_BYTES: usize = 8_000;

#[derive(Clone, Debug, Default)]
pub(super) struct StatBlock {
    pub(super) name: String,
    /// Such as "Large giant, chaotic evil".
    pub(super) kind: String,
    pub(super) armor_class: Option<i32>,
    pub(super) hit_points: Option<i32>,
    pub(super) initiative: Option<i32>,
    /// In the order of [`words::ABILITIES`], as are the saves.
    pub(super) scores: [Option<i32>; 6],
    pub(super) saves: [Option<i32>; 6],
    pub(super) challenge: Option<f64>,
    /// Only where a sheet states it.
    pub(super) xp: Option<i32>,
    pub(super) vulnerabilities: String,
    pub(super) resistances: String,
    /// To damage and to conditions.
    pub(super) immunities: String,
    pub(super) legendary_actions: Option<i32>,
    pub(super) features: Vec<Feature>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Section {
    Traits,
    Actions,
    BonusActions,
    Reactions,
    LegendaryActions,
    /// Lair actions, and lines or columns that fit nowhere.
    Other,
}

#[derive(Clone, Debug)]
pub(super) struct Feature {
    pub(super) section: Section,
    /// Without what follows it in brackets.
    pub(super) name: String,
    pub(super) limit: Limit,
    /// In legendary actions.
    pub(super) cost: i32,
    pub(super) text: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Limit {
    #[default]
    AtWill,
    /// On this roll of a d6, or higher.
    Recharge(i32),
    Uses(i32),
}

impl Feature {
    /// `title` is such as "Fire Breath (Recharge 5-6)".
    pub(super) fn new(section: Section, title: &str, text: &str) -> Self {
        let (name, brackets) = title.split_once('(').unwrap_or((title, ""));
        let brackets = Sentence { written: String::new(), words: words::words(brackets) };
        let number = |pattern| brackets.find(pattern).map(|kept| kept.number(0).max(1));
        let limit = (number("recharge #").map(Limit::Recharge))
            .or_else(|| number("# day").or(brackets.has("rest").then_some(1)).map(Limit::Uses));
        let (name, cost) = (tidy(name).chars().take(MAX_NAME).collect(), number("costs #").unwrap_or(1));
        Self { section, name, limit: limit.unwrap_or_default(), cost, text: text.trim().into() }
    }
}

impl StatBlock {
    pub(super) fn named(name: &str) -> Self {
        // A comma would split the name in a list of enemies.
        let name = match tidy(name).split_once(", ") {
            Some((name, form)) if form == "Hybrid Form" || form.starts_with(name) => name.into(),
            Some((name, form)) => format!("{name} ({})", form.replace(',', "")),
            None => tidy(name),
        };
        Self { name, ..Self::default() }
    }

    pub(super) fn check(&self) -> Result<(), String> {
        let name = &self.name;
        if !(1..=MAX_NAME).contains(&name.chars().count()) {
            let start: String = name.chars().take(MAX_NAME).collect();
            return Err(format!("the name `{start}` must have 1 to {MAX_NAME} characters"));
        }
        for (figure, what) in [(self.armor_class, "armor class"), (self.hit_points, "hit points")] {
            if figure.is_none_or(|figure| figure < 1) {
                return Err(format!("{name}: its {what} must be given, as a number above 0"));
            }
        }
        if self.features.len() > MAX_FEATURES
            || self.features.iter().any(|it| it.text.len() > MAX_FEATURE_BYTES)
        {
            return Err(format!(
                "{name}: at most {MAX_FEATURES} features are read, of {MAX_FEATURE_BYTES} bytes each"
            ));
        }
        match self
            .scores
            .iter()
            .zip(words::ABILITIES)
            .find(|(it, _)| it.is_some_and(|it| !(1..=30).contains(&it)))
        {
            Some((_, ability)) => {
                Err(format!("{name}: its {ability} must be a score from 1 to 30, such as 13 for +1"))
            }
            None => Ok(()),
        }
    }

    /// The bonus of a score, by its place.
    pub(super) fn modifier(&self, ability: usize) -> i32 {
        (self.scores[ability].unwrap_or(10) - 10).div_euclid(2)
    }

    /// Reads such as "Dex +4, Con +6".
    pub(super) fn add_saves(&mut self, text: &str) {
        for pair in words::words(text).windows(2) {
            if let Some((ability, bonus)) = ability_named(&pair[0]).zip(words::number(&pair[1])) {
                self.saves[ability] = Some(bonus);
            }
        }
    }
}

/// The place of such as `dex` or `dexterity`.
pub(super) fn ability_named(word: &str) -> Option<usize> {
    words::ABILITIES.iter().position(|ability| *ability == word || ability[..3] == *word)
}

/// Reads the start of such as "1/4 (50 XP)".
pub(super) fn challenge(text: &str) -> Option<f64> {
    let first = text.split_whitespace().next()?;
    let (above, below) = first.split_once('/').unwrap_or((first, "1"));
    Some(above.parse::<f64>().ok()? / below.parse::<f64>().ok()?).filter(|it| (0.0..=30.0).contains(it))
}

/// The first number of such as "15 (natural armor)", unless it is only the start of "1d8" or "1,200".
pub(super) fn first_number(text: &str) -> Option<i32> {
    let text = text.trim().replace('−', "-");
    let end = text.find(|it: char| !it.is_ascii_digit() && !"+-".contains(it)).unwrap_or(text.len());
    let rest = &text[end..];
    let has_more_digits =
        rest.strip_prefix(['d', ',', '.']).is_some_and(|it| it.starts_with(char::is_numeric));
    text[..end]
        .parse::<i16>()
        .ok()
        .filter(|_| !has_more_digits || matches!(rest, ".0" | ".00"))
        .map(i32::from)
}

pub(super) fn armor_class(text: &str) -> Option<i32> {
    with_mage_armor(text).or_else(|| first_number(text))
}

/// A caster is taken to have cast it.
pub(super) fn with_mage_armor(text: &str) -> Option<i32> {
    let line = Sentence { written: String::new(), words: words::words(text) };
    line.find("# with mage armor").map(|kept| kept.number(0))
}

fn tidy(name: &str) -> String {
    name.split(|it: char| it.is_whitespace() || it.is_control())
        .filter(|it| !it.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}
