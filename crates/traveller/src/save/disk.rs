//! Checked file operations. Every change to the disk passes one point, where tests make it fail.

use super::Error;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

/// The most bytes that a file of a save may hold.
pub(super) const MAX_FILE_SIZE: usize = 16 << 20;

/// Reads a file up to one byte past [`MAX_FILE_SIZE`], or gives `None` if there is none.
pub(super) fn read(path: &Path) -> Result<Option<Vec<u8>>, Error> {
    let attempt = || {
        // Opening a named pipe would wait for ever.
        if !fs::metadata(path)?.is_file() {
            return Err(io::Error::other("it is not an ordinary file; move it away"));
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_FILE_SIZE as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    match attempt() {
        Ok(bytes) => Ok(Some(bytes)),
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(Error::io("read", path, cause)),
    }
}

pub(super) fn exists(path: &Path) -> Result<bool, Error> {
    path.try_exists().map_err(|cause| Error::io("read", path, cause))
}

/// The one way to change files.
#[derive(Debug, Default)]
pub(super) struct Disk {
    #[cfg(test)]
    pub(super) faults: super::crash_tests::Faults,
}

impl Disk {
    /// Creates a directory and its missing parents so that they survive a power cut.
    pub(super) fn create_dir_all(&mut self, path: &Path) -> Result<(), Error> {
        let missing: Vec<_> = path.ancestors().take_while(|dir| !dir.exists()).collect();
        self.step("create", path, || fs::create_dir_all(path))?;
        missing.iter().filter_map(|dir| dir.parent()).try_for_each(|parent| self.sync_dir(parent))
    }

    pub(super) fn create_dir(&mut self, path: &Path) -> Result<(), Error> {
        self.step("create", path, || fs::create_dir(path))
    }

    /// Writes and syncs a new file.
    pub(super) fn write(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        let mut file = self.step("create", path, || File::create_new(path))?;
        self.step("write", path, || file.write_all(bytes))?;
        self.step("sync", path, || file.sync_all())
    }

    /// Makes the directory's list of names survive a power cut, where the system has a way to.
    pub(super) fn sync_dir(&mut self, path: &Path) -> Result<(), Error> {
        if !cfg!(unix) {
            return Ok(());
        }
        self.step("sync", path, || match File::open(path)?.sync_all() {
            // Some network and shared folders cannot sync a directory.
            Err(cause) if matches!(cause.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => Ok(()),
            result => result,
        })
    }

    pub(super) fn rename(&mut self, from: &Path, to: &Path) -> Result<(), Error> {
        self.step("replace", to, || fs::rename(from, to))
    }

    pub(super) fn remove_file(&mut self, path: &Path) -> Result<(), Error> {
        self.step("remove", path, || fs::remove_file(path))
    }

    pub(super) fn remove_dir_all(&mut self, path: &Path) -> Result<(), Error> {
        self.step("remove", path, || fs::remove_dir_all(path))
    }

    fn step<T>(
        &mut self,
        action: &'static str,
        path: &Path,
        perform: impl FnOnce() -> io::Result<T>,
    ) -> Result<T, Error> {
        #[cfg(test)]
        self.faults.pass(action, path)?;
        perform().map_err(|cause| Error::io(action, path, cause))
    }
}
