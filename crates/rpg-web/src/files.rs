//! Identifies the files that a visitor opens, and loads a scenario together with the files that it names.

use crate::embed;
use crate::error::{Error, Result};
use crate::game::{AnyGame, Game};
use crate::upload::Upload;
use crate::wording::without_flags;
use rpg_scenario::{File, Source};
use rpg_session::Playable;
use serde::{Deserialize, Serialize};
use std::io;

const SHEET_EXTENSIONS: [&str; 8] = ["csv", "tsv", "txt", "xlsx", "xlsm", "xlsb", "xls", "ods"];

impl Upload {
    fn content(&self) -> Result<Vec<u8>> {
        self.bytes(File::MAX_BYTES).map_err(|error| Error::Input(error.to_string()))
    }

    pub(crate) fn file(&self) -> Result<File> {
        Ok(File::new(&self.name, self.content()?))
    }

    fn text(&self) -> Result<String> {
        let bytes = self.content()?;
        if bytes.len() > File::MAX_BYTES {
            let limit = File::MAX_BYTES >> 20;
            return Err(Error::Input(format!("the file is larger than the limit of {limit} MiB")));
        }
        Ok(rpg_core::decode(&bytes).map_err(|error| Error::Input(error.to_string()))?.text)
    }

    fn is_sheet(&self) -> bool {
        let extension = self.name.rsplit('.').next().unwrap_or_default();
        SHEET_EXTENSIONS.iter().any(|each| each.eq_ignore_ascii_case(extension))
    }

    /// The game that the first line names, if this is a record.
    fn recorded_game(&self) -> Option<String> {
        #[derive(Deserialize)]
        struct Start {
            game: String,
        }
        let bytes = self.content().ok()?;
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        Some(serde_json::Deserializer::from_slice(json).into_iter::<Start>().next()?.ok()?.game)
    }
}

/// A scenario's text, which names no other file.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct LoadedScenario {
    pub(crate) text: String,
    pub(crate) notes: Vec<String>,
    /// The other files that were written into it.
    pub(crate) embedded: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum IdentifiedFile {
    Record { name: String, game: String, record: String },
    Sheet { name: String },
    Scenario { name: String, text: String, accepted_by: Vec<GameMatch> },
    Unreadable { name: String, reason: String },
}

/// A game that accepts a scenario file, and what it loads.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct GameMatch {
    game: &'static str,
    loaded: LoadedScenario,
}

/// One entry for each upload, except those that were embedded in a scenario.
pub(crate) fn identify(games: &[Box<dyn AnyGame>], uploads: &[Upload]) -> Vec<IdentifiedFile> {
    let mut embedded = Vec::new();
    let mut identify = |upload: &Upload| {
        let name = upload.name.clone();
        if let Some(game) = upload.recorded_game() {
            return Ok(IdentifiedFile::Record { name, game, record: upload.text()? });
        }
        if upload.is_sheet() {
            return Ok(IdentifiedFile::Sheet { name });
        }
        let text = upload.text()?;
        if text.trim_start().starts_with('{') || text.contains('\0') {
            return Err(Error::Input("it is not a scenario, a record, a spreadsheet or a backup".into()));
        }
        let accepted_by = Vec::from_iter(games.iter().filter_map(|game| {
            Some(GameMatch { game: game.name(), loaded: game.open(upload, uploads).ok()? })
        }));
        embedded.extend(accepted_by.iter().flat_map(|each| each.loaded.embedded.clone()));
        Ok(IdentifiedFile::Scenario { name, text, accepted_by })
    };
    let all = Vec::from_iter(uploads.iter().map(|upload| {
        let unreadable = |error: Error| IdentifiedFile::Unreadable {
            name: upload.name.clone(),
            reason: error.to_string(),
        };
        identify(upload).unwrap_or_else(unreadable)
    }));
    let standalone = all.into_iter().zip(uploads).filter(|(_, upload)| !embedded.contains(&upload.name));
    standalone.map(|(identified, _)| identified).collect()
}

pub(crate) fn open<S: Playable>(game: &Game<S>, file: &Upload, others: &[Upload]) -> Result<LoadedScenario> {
    let (mut notes, mut named) = (Vec::new(), Vec::<&Upload>::new());
    let mut find = |_: Option<&str>, path: &str| {
        let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
        let found = others.iter().find(|other| other.name == name).ok_or_else(missing_file)?;
        if named.iter().all(|earlier| earlier.name != name) {
            named.push(found);
        }
        found.file().map_err(io::Error::other)
    };
    let mut request = game.request("");
    request.scenario = Source::File(file.file()?);
    let scenario: S = rpg_scenario::load(&request, &mut find, &mut |note| notes.push(without_flags(&note)))?;
    let mut text = file.text()?;
    if !named.is_empty() {
        let canonical = rpg_scenario::to_toml(&scenario)?;
        let bases = named.iter().filter(|upload| !upload.is_sheet()).map(|upload| upload.text());
        let joined = embed::join(&text, &bases.collect::<Result<Vec<_>>>()?, game.sheets, &canonical);
        let joined = joined.filter(|joined| game.loads_as(joined, &canonical));
        text = embed::restore_comments(&text, &joined.unwrap_or(canonical));
    }
    Ok(LoadedScenario { text, notes, embedded: named.iter().map(|upload| upload.name.clone()).collect() })
}

pub(crate) fn missing_file() -> io::Error {
    io::Error::other("a page has no folder; drop that file here, with any others that the scenario names")
}
