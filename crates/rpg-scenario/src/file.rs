//! A file that someone else has read.

use crate::error::{LoadError, Place};
use encoding_rs::Encoding;
use std::io;
use std::path::PathBuf;

/// Gives the file that a scenario names. It gets the name of the file that names it, if a file does, and the
/// path as it was written, which is relative to that file. An importer's refusal has the kind `InvalidData`.
pub type Open<'a> = &'a mut dyn FnMut(Option<&str>, &str) -> io::Result<File>;

/// A file's bytes, and the name that messages call it by.
#[derive(Clone, Debug)]
pub struct File {
    pub(crate) name: String,
    bytes: Vec<u8>,
    pub(crate) location: Option<Location>,
    pub(crate) is_imported: bool,
}

/// Where a file is on disk. Both paths are absolute, with links followed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Location {
    /// The folder that its name is in, which the paths in it are relative to.
    pub(crate) folder: PathBuf,
    pub(crate) target: PathBuf,
}

impl File {
    /// A larger file is refused, so whoever reads one can stop a byte after this.
    pub const MAX_BYTES: usize = 16 << 20;

    /// A file with this name and content.
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into(), location: None, is_imported: false }
    }

    /// The scenario that an importer has made of another tool's files. It can be a base whatever its name, and the
    /// importer's limits hold in the place of [`MAX_BYTES`](Self::MAX_BYTES).
    pub fn imported(name: impl Into<String>, toml: String) -> Self {
        Self { is_imported: true, ..Self::new(name, toml) }
    }

    /// Says where the file is on disk, which keeps a scenario from reading sheets outside its own folders: the `folder`
    /// that holds its name, and the `target` that the name leads to. Both must be canonical paths.
    #[must_use]
    pub fn on_disk(self, folder: PathBuf, target: PathBuf) -> Self {
        Self { location: Some(Location { folder, target }), ..self }
    }

    pub(crate) fn place(&self) -> Place {
        Place::file(&self.name)
    }

    pub(crate) fn bytes(&self) -> Result<&[u8], LoadError> {
        if self.bytes.len() > Self::MAX_BYTES && !self.is_imported {
            return Err(self
                .place()
                .error(format!("the file is larger than the limit of {} MiB", Self::MAX_BYTES >> 20)));
        }
        Ok(&self.bytes)
    }

    /// Its text, in the encoding that its byte-order mark names, or else in the `given` or the usual ones.
    pub(crate) fn decode(&self, given: Option<&'static Encoding>) -> Result<rpg_core::Decoded, LoadError> {
        let (place, bytes) = (self.place(), self.bytes()?);
        let decoded = match given.map(|encoding| encoding.decode(bytes)) {
            Some((_, encoding, true)) => {
                return Err(place.error(format!("the text is not valid {}", encoding.name())));
            }
            Some((text, ..)) => rpg_core::decode(text.as_bytes()),
            None => rpg_core::decode(bytes),
        };
        decoded
            .map_err(|error| place.at(error.line()).error(format!("{error}; save the file again as UTF-8")))
    }
}
