//! Checked file operations. Every change to the disk passes one point, where tests make it fail.

use super::Error;
use rpg_core::disk::{sync, sync_dir};
use std::fs::{self, File, Metadata};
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

/// Whether this is a symbolic link, or on Unix a file with another name too.
pub(super) fn is_link(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|file| {
        #[cfg(unix)]
        if file.is_file() {
            return std::os::unix::fs::MetadataExt::nlink(&file) > 1;
        }
        file.is_symlink()
    })
}

fn copy_rights(model: &Metadata, file: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, and others only to a group of their own.
        let _ = fchown(file, None, Some(model.gid()));
        let _ = fchown(file, Some(model.uid()), None);
    }
    // A file system with one mode for all its files may refuse to set even that one.
    if file.metadata()?.permissions() == model.permissions() {
        Ok(())
    } else {
        file.set_permissions(model.permissions())
    }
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

    /// Writes and syncs a new file, with the access rights of the file `like` if that exists.
    pub(super) fn write(&mut self, path: &Path, bytes: &[u8], like: &Path) -> Result<(), Error> {
        let file = self.step("create", path, || {
            let file = File::create_new(path)?;
            fs::metadata(like).map_or(Ok(()), |model| copy_rights(&model, &file))?;
            Ok(file)
        })?;
        self.fill(file, path, bytes)
    }

    /// Writes and syncs a file in its place, so that every link to it holds.
    pub(super) fn overwrite(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        let file = self.step("empty", path, || File::options().write(true).truncate(true).open(path))?;
        self.fill(file, path, bytes)
    }

    fn fill(&mut self, mut file: File, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        self.step("write", path, || file.write_all(bytes))?;
        self.step("sync", path, || sync(&file))
    }

    /// Makes the directory's list of names survive a power cut, where the system has a way to.
    pub(super) fn sync_dir(&mut self, path: &Path) -> Result<(), Error> {
        self.step("sync", path, || sync_dir(path))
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
