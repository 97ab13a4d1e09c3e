//! What other tools made: a whole project with the odds of each of its fights, and pasted monsters.

use crate::error::{Error, Result};
use crate::game::Game;
use crate::study::{Flags, Headline};
use crate::upload::Upload;
use rpg_core::scenario::ScenarioError;
use rpg_scenario::to_toml;
use rpg_session::{AnyScenario, Playable};
use serde::Serialize;

const MAX_CHANGES: usize = 200;

/// Why an importer refuses its input.
pub type ImportError = Box<dyn std::error::Error>;

/// How a game reads the files of other tools.
pub struct Importers<S> {
    /// Gives the scenario of the project that these files hold, as TOML. Its `about` is its title.
    pub project: fn(&[Upload]) -> std::result::Result<String, ImportError>,
    /// Keeps only the fight of this name, for a party of this level.
    pub choose_fight: fn(&mut S, &str, u32) -> std::result::Result<(), ScenarioError>,
    /// Reads pasted stat blocks.
    pub monsters: fn(&str) -> std::result::Result<Monsters, ImportError>,
}

/// Monsters that were read.
pub struct Monsters {
    /// The TOML tables that add them and their abilities to a scenario's lists.
    pub patches: String,
    /// The sentences that were not understood.
    pub unread: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PastedMonsters {
    /// The keys of each new entry, by its list and its name.
    #[cfg_attr(test, ts(type = "Record<string, Record<string, object>>"))]
    entries: toml::Table,
    unread: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct OpenedProject {
    /// It may be empty.
    title: String,
    text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct FightOdds {
    /// One for each level that was asked for.
    by_level: Vec<Headline>,
    /// The rules that any of these figures leaves out.
    left_out: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Changes {
    first: Vec<KeyChange>,
    total: usize,
}

/// A value that is missing is one that the key lacks on that side. A table or a list is empty text.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct KeyChange {
    key: String,
    from: Option<String>,
    to: Option<String>,
}

impl<S: Playable> Game<S> {
    fn known_importers(&self) -> Result<&Importers<S>> {
        self.importers.as_ref().ok_or_else(|| Error::Input("this game reads no files of other tools".into()))
    }

    pub(crate) fn open_project(&self, files: &[Upload]) -> Result<OpenedProject> {
        let text =
            (self.known_importers()?.project)(files).map_err(|error| Error::Input(error.to_string()))?;
        self.load(&text)?;
        let title =
            text.parse::<toml::Table>().ok().and_then(|keys| Some(keys.get("about")?.as_str()?.to_owned()));
        Ok(OpenedProject { title: title.unwrap_or_default(), text })
    }

    pub(crate) fn read_monsters(&self, pasted: &str) -> Result<PastedMonsters> {
        let refuse = |error: &dyn std::error::Error| Error::Input(error.to_string());
        let Monsters { patches, unread } =
            (self.known_importers()?.monsters)(pasted).map_err(|error| refuse(&*error))?;
        Ok(PastedMonsters { entries: patches.parse().map_err(|error| refuse(&error))?, unread })
    }

    fn with_one_fight(&self, text: &str, fight: &str, level: u32) -> Result<S> {
        let mut scenario = self.load(text)?;
        (self.known_importers()?.choose_fight)(&mut scenario, fight, level)
            .map_err(|error| Error::Input(error.to_string()))?;
        Ok(scenario)
    }

    pub(crate) fn one_fight(&self, text: &str, fight: &str, level: u32) -> Result<String> {
        Ok(to_toml(&self.with_one_fight(text, fight, level)?)?)
    }

    pub(crate) fn fight_odds(
        &self,
        text: &str,
        fight: &str,
        levels: &[u32],
        flags: &Flags,
    ) -> Result<FightOdds> {
        let mut odds = FightOdds { by_level: Vec::new(), left_out: Vec::new() };
        for &level in levels {
            let scenario = AnyScenario::new(self.with_one_fight(text, fight, level)?);
            let headline = self.headline(&scenario, flags)?;
            let new =
                Vec::from_iter(headline.left_out.iter().filter(|it| !odds.left_out.contains(it)).cloned());
            odds.left_out.extend(new);
            odds.by_level.push(headline);
        }
        Ok(odds)
    }

    pub(crate) fn changes(&self, before: &str, after: &str) -> Result<Changes> {
        let all = rpg_scenario::changes(&self.load(before)?, &self.load(after)?)?;
        let words = |value: &toml::Value| match value {
            toml::Value::Table(_) | toml::Value::Array(_) => String::new(),
            toml::Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        let first = all.iter().take(MAX_CHANGES).map(|change| KeyChange {
            key: change.key.clone(),
            from: change.from.as_ref().map(words),
            to: change.to.as_ref().map(words),
        });
        Ok(Changes { first: first.collect(), total: all.len() })
    }
}
