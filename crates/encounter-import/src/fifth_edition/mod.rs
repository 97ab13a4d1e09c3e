//! Monsters of fifth edition: JSON in the forms of 5e-database and Open5e, a sheet in CSV, or stat blocks as text.
//!
//! Each form becomes a stat block whose features are still sentences. Those are matched against stock phrases, and
//! what they say is written in the terms of the built-in scenario `5e`.
//!
//! ```
//! let pasted = "Mud Imp\nSmall fiend\nAC 12\nHP 9\nActions\n\
//!     Bite. Melee Attack Roll: +4, reach 5 ft. Hit: 5 (1d6 + 2) Piercing damage. The target sneezes.";
//! let mut import = encounter_import::fifth_edition::Import::default();
//! import.read("pasted", pasted.as_bytes())?;
//! assert_eq!(import.unread().next().unwrap().to_string(), "Mud Imp, Bite: The target sneezes.");
//! assert!(import.scenario().contains("[enemies.\"Mud Imp\"]"));
//! # Ok::<(), encounter_import::fifth_edition::Error>(())
//! ```

mod action;
mod entry;
mod json;
mod monster;
mod multiattack;
mod phrases;
mod script;
mod sheet;
mod spells;
mod stat_block;
mod text;
mod traits;
mod words;

use monster::Monster;
use std::collections::HashSet;
use std::fmt;

/// A larger file is refused.
pub const MAX_BYTES: usize = 32 << 20;
/// The built-in scenario and these together must stay within a scenario's limit on abilities.
const MAX_MONSTERS: usize = 1_500;

/// The monsters that have been read so far.
#[derive(Debug, Default)]
pub struct Import {
    monsters: Vec<Monster>,
}

/// Something that a file says and the scenario does not play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unread {
    /// The monster's name.
    pub monster: String,
    /// The trait, action, line or column.
    pub feature: String,
    /// The sentence that was not understood.
    pub sentence: String,
}

impl fmt::Display for Unread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}: {}", self.monster, self.feature, self.sentence)
    }
}

/// A file that holds no monster, or one without a figure that it needs.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}: {problem}")]
pub struct Error {
    file: String,
    problem: String,
}

impl Import {
    /// Adds the monsters of one file, whose form is told from what it holds. One whose name is taken, here or in the
    /// built-in scenario, gets a number after it.
    ///
    /// # Errors
    /// The file cannot be read as monsters, and nothing has been added.
    pub fn read(&mut self, file: &str, bytes: &[u8]) -> Result<(), Error> {
        self.read_beside(encounter::Scenario::fifth_edition_monsters().collect(), bytes)
            .map_err(|problem| Error { file: file.into(), problem })
    }

    /// The entries of the built-in scenario for the monsters of a file.
    ///
    /// # Errors
    /// The file cannot be read as monsters.
    pub fn built_in_entries(file: &str, bytes: &[u8]) -> Result<String, Error> {
        let mut import = Self::default();
        import.read_beside(Vec::new(), bytes).map_err(|problem| Error { file: file.into(), problem })?;
        Ok(import.entries())
    }

    fn read_beside(&mut self, taken: Vec<&str>, bytes: &[u8]) -> Result<(), String> {
        if bytes.len() > MAX_BYTES {
            return Err(format!("is over {} MiB", MAX_BYTES >> 20));
        }
        let content = std::str::from_utf8(bytes)
            .map_err(|_| "is not text in UTF-8; save it as that, and a sheet as CSV UTF-8")?;
        let content = content.trim_start_matches('\u{feff}').trim_start();
        let blocks = if content.starts_with(['{', '[']) {
            json::read(content)?
        } else if let Some(delimiter) = sheet::delimiter(content) {
            sheet::read(content, delimiter)?
        } else {
            text::read(content)?
        };
        match blocks.len() {
            0 => return Err("holds no monster".into()),
            count if count + self.monsters.len() > MAX_MONSTERS => {
                return Err(format!("at most {MAX_MONSTERS} monsters can be read at once"));
            }
            _ => blocks.iter().try_for_each(stat_block::StatBlock::check)?,
        }
        let mut taken: HashSet<_> = taken.into_iter().chain(self.names()).map(str::to_lowercase).collect();
        for block in blocks {
            let numbered = (2..).map(|number| format!("{} {number}", block.name));
            let mut names = std::iter::once(block.name.clone()).chain(numbered);
            let name = names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default();
            self.monsters.push(Monster::new(name, block));
        }
        Ok(())
    }

    /// The names that the monsters have in the scenario.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.monsters.iter().map(|monster| monster.name.as_str())
    }

    /// Each sentence that was not understood. Its feature is also in its monster's `left_out`.
    pub fn unread(&self) -> impl Iterator<Item = &Unread> {
        self.monsters.iter().flat_map(|monster| &monster.unread)
    }

    /// Each monster with those of its features that are known by their names, and taken to have no effect.
    pub fn without_effect(&self) -> impl Iterator<Item = (&str, &[String])> {
        self.monsters.iter().filter(|it| !it.inert.is_empty()).map(|it| (it.name.as_str(), &it.inert[..]))
    }

    /// A scenario over `5e` that adds the monsters, and in which the party fights the first of them.
    pub fn scenario(&self) -> String {
        let first = toml::Value::from(self.names().next().unwrap_or_default());
        format!("format = 1\nbase = \"5e\"\nfights = [{{ enemies = [{first}] }}]\n{}", self.patches())
    }

    /// A scenario of only the monsters and their abilities, for [`encounter::Scenario::add_bestiary`].
    ///
    /// # Errors
    /// A name is none that a scenario can hold.
    pub fn bestiary(&self) -> Result<encounter::Scenario, toml::de::Error> {
        toml::from_str(&self.entries())
    }

    fn entries(&self) -> String {
        self.monsters.iter().flat_map(entry::entries).map(|entry| entry.in_list()).collect()
    }

    /// Only the tables that add the monsters, to go at the end of a scenario over `5e`.
    pub fn patches(&self) -> String {
        self.monsters.iter().flat_map(entry::entries).map(|entry| entry.as_patch()).collect()
    }
}
