//! Finds a project among named files, and reads them within limits.

use super::Error;
use serde::de::DeserializeOwned;
use std::collections::HashMap;
use std::io;

/// A larger file is refused, so whoever reads one can stop a byte after this.
pub const MAX_FILE_BYTES: usize = 64 << 20;
const MAX_BYTES: usize = 512 << 20;

/// Gives the bytes of the file with this name.
pub type Read<'a> = &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>;

/// Endings of names, and the programs that they belong to.
const OLDER_MAKERS: [(&str, &str); 11] = [
    (".rvproj2", "VX Ace"),
    (".rvdata2", "VX Ace"),
    (".rgss3a", "VX Ace"),
    (".rvproj", "VX"),
    (".rvdata", "VX"),
    (".rgss2a", "VX"),
    (".rxproj", "XP"),
    (".rxdata", "XP"),
    (".rgssad", "XP"),
    (".ldb", "2000 or 2003"),
    (".lmt", "2000 or 2003"),
];

/// Whether a file of this name stands for the project in its folder, as `Game.rpgproject` does.
pub fn is_project_file(name: &str) -> bool {
    let name = name.to_lowercase();
    let older = OLDER_MAKERS.iter().map(|(ending, _)| *ending);
    [".rpgproject", ".rmmzproject"].into_iter().chain(older).any(|ending| name.ends_with(ending))
}

pub(super) struct Files<'a> {
    /// By their names in lower case, since Windows does not mind the case.
    names: HashMap<String, &'a str>,
    /// The folder of the database and the one above it, each with its slash.
    data: String,
    root: String,
    read: Read<'a>,
    bytes_read: usize,
}

impl<'a> Files<'a> {
    pub(super) fn find<'r: 'a>(names: &'a [String], read: Read<'r>) -> Result<Self, Error> {
        let names: HashMap<_, _> = names.iter().map(|name| (name.to_lowercase(), name.as_str())).collect();
        let folders = names.keys().filter_map(|name| name.strip_suffix("system.json"));
        let has_database = |folder: &&str| {
            (folder.is_empty() || folder.ends_with('/'))
                && ["troops.json", "actors.json"]
                    .iter()
                    .any(|file| names.contains_key(&format!("{folder}{file}")))
        };
        // The one nearest to the top, since a project may hold its own backups and deployments.
        let rank =
            |folder: &&str| (!folder.ends_with("data/"), folder.matches('/').count(), folder.to_string());
        let Some(data) = folders.filter(has_database).min_by_key(rank).map(String::from) else {
            return Err(diagnose(&names));
        };
        let root = data[..data.trim_end_matches('/').rfind('/').map_or(0, |slash| slash + 1)].to_owned();
        Ok(Self { names, data, root, read, bytes_read: 0 })
    }

    /// A file of the database, such as `Actors.json`, if it is there.
    pub(super) fn json<T: DeserializeOwned>(&mut self, file: &str) -> Result<Option<T>, Error> {
        let Some((name, text)) = self.text_at(&format!("{}{file}", self.data))? else { return Ok(None) };
        match serde_json::from_str(&text) {
            Ok(value) => Ok(Some(value)),
            Err(_) if is_scrambled(&text) => Err(Error::Encrypted(name.into())),
            Err(error) => {
                Err(Error::File { file: name.into(), problem: format!("the file is damaged: {error}") })
            }
        }
    }

    /// A file outside the database, such as `js/plugins.js`, if it is there.
    pub(super) fn text(&mut self, path: &str) -> Result<Option<String>, Error> {
        Ok(self.text_at(&format!("{}{path}", self.root))?.map(|(_, text)| text))
    }

    pub(super) fn refuse(&self, file: &str, problem: &str) -> Error {
        let wanted = format!("{}{file}", self.data);
        let file = self.names.get(&wanted.to_lowercase()).map_or(wanted, |name| name.to_string());
        Error::File { file, problem: problem.into() }
    }

    fn text_at(&mut self, path: &str) -> Result<Option<(&'a str, String)>, Error> {
        let Some(&name) = self.names.get(&path.to_lowercase()) else { return Ok(None) };
        let refuse = |problem| Error::File { file: name.into(), problem };
        let bytes = (self.read)(name).map_err(|error| refuse(format!("cannot read the file: {error}")))?;
        self.bytes_read += bytes.len();
        if bytes.len() > MAX_FILE_BYTES {
            return Err(refuse(format!("the file is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)));
        }
        if self.bytes_read > MAX_BYTES {
            return Err(refuse(format!(
                "with this file the project passes the limit of {} MiB",
                MAX_BYTES >> 20
            )));
        }
        let mut text =
            String::from_utf8(bytes).unwrap_or_else(|bad| String::from_utf8_lossy(bad.as_bytes()).into());
        text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
        Ok(Some((name, text)))
    }
}

/// Ciphertext, raw or in Base64, where a damaged file would still start as JSON does.
fn is_scrambled(text: &str) -> bool {
    let start = Vec::from_iter(text.trim_start().chars().take(64));
    start.len() == 64
        && !matches!(start[0], '[' | '{' | '\0')
        && (start.contains(&char::REPLACEMENT_CHARACTER)
            || start.iter().all(|&it| it.is_ascii_alphanumeric() || "+/=".contains(it)))
}

/// Says what the files are, if they are no project that can be read.
fn diagnose(names: &HashMap<String, &str>) -> Error {
    let first = |test: &dyn Fn(&str) -> bool| {
        names.iter().filter(|(name, _)| test(name)).map(|(_, name)| *name).min()
    };
    if let Some((_, maker)) =
        OLDER_MAKERS.iter().find(|(ending, _)| first(&|name| name.ends_with(ending)).is_some())
    {
        return Error::OlderMaker(maker);
    }
    let is_packed = |name: &str| {
        (name.contains("data/system.") && !name.ends_with(".json"))
            || ["nw.pak", "package.nw", "nw.dll"].iter().any(|it| name.ends_with(it))
    };
    first(&is_packed).map_or(Error::NoProject, |name| Error::Encrypted(name.into()))
}
