//! Projects of RPG Maker MV and MZ.
//!
//! A project becomes the text of a scenario whose base is `rpg-maker` or `rpg-maker-time`. Whatever cannot be translated
//! is listed under `left_out` of the entry that has it, and never stops the rest.
//!
//! ```
//! use encounter_import::rpg_maker::{Error, import};
//!
//! let names = ["Old Quest/Data/Actors.rvdata2".to_owned()];
//! let error = import(&names, &mut |_name| Ok(Vec::new())).unwrap_err();
//! assert!(matches!(error, Error::OlderMaker("VX Ace")));
//! ```

// From bytes to a project.
mod files;
mod json;
mod maps;
mod plugins;
mod project;

// From a project to a scenario.
mod actors;
mod commands;
mod conditions;
mod enemies;
mod events;
mod formula;
mod names;
mod skills;
mod states;
mod tactics;
mod traits;
mod translator;
mod troops;

pub use files::{MAX_FILE_BYTES, Read, is_project_file};

use std::io;

/// Why a project cannot be opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No file looks like one of RPG Maker's.
    #[error("this is no project of RPG Maker MV or MZ, since it has no data/System.json")]
    NoProject,
    /// It was made with this earlier program.
    #[error("this is a project of RPG Maker {0}; only those of MV and MZ can be read")]
    OlderMaker(&'static str),
    /// This file shows that the data is not plain.
    #[error("{0}: the game's data is encrypted or packed; open the project that it was made from")]
    Encrypted(String),
    /// A file is missing, damaged or too large.
    #[error("{file}: {problem}")]
    File {
        /// Its name.
        file: String,
        /// What is wrong, and where in it.
        problem: String,
    },
    /// The archive is damaged or has a password.
    #[error("the zip cannot be read: {0}")]
    Zip(String),
    /// There is nothing of this kind to make a battle of.
    #[error("the project has no {0}")]
    Empty(&'static str),
}

/// The scenario of the project among these files, as TOML. The `names` are paths with `/`, from any folder above the
/// project's `data`. Only those that are needed are `read`, one at a time.
///
/// # Errors
/// The files hold no project of MV or MZ, or one of them is damaged.
pub fn import(names: &[String], read: Read<'_>) -> Result<String, Error> {
    translator::translate(&project::Project::read(&mut files::Files::find(names, read)?)?)
}

/// The same for the files in a zip.
///
/// # Errors
/// As for [`import`], or the archive is damaged.
pub fn import_zip(zip: &mut dyn ReadSeek) -> Result<String, Error> {
    let mut archive = zip::ZipArchive::new(zip).map_err(|error| Error::Zip(error.to_string()))?;
    let mut names = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(|error| Error::Zip(error.to_string()))?;
        names.push(String::from_utf8_lossy(entry.name_raw()).replace('\\', "/"));
    }
    import(&names, &mut |name| {
        let index = names.iter().position(|known| known == name).ok_or(io::ErrorKind::NotFound)?;
        let (entry, mut bytes) = (archive.by_index(index)?, Vec::new());
        io::Read::read_to_end(&mut io::Read::take(entry, MAX_FILE_BYTES as u64 + 1), &mut bytes)?;
        Ok(bytes)
    })
}

/// A file, or a cursor over bytes.
pub trait ReadSeek: io::Read + io::Seek {}

impl<T: io::Read + io::Seek> ReadSeek for T {}
