//! Keeps a second game out of a state directory.

use super::Error;
use rpg_core::disk::{self, Locking};
use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::Path;

pub(super) const LOCK_FILE: &str = ".traveller-lock";

/// A lock of the operating system, which ends with the process however that ends.
#[derive(Debug)]
pub(super) struct Lock(File);

impl Lock {
    /// Locks the directory itself, which adds no file, and the lock file if there is one. That file is made where a
    /// directory cannot be locked, as on Windows. On NFS only a file's lock reaches other machines. A file system
    /// without locks gives none.
    pub(super) fn acquire(dir: &Path) -> Result<Vec<Self>, Error> {
        Self::acquire_with(dir, disk::try_lock)
    }

    fn acquire_with(
        dir: &Path,
        try_lock: fn(&File) -> Result<Locking, TryLockError>,
    ) -> Result<Vec<Self>, Error> {
        let lock = |opened: io::Result<File>| {
            let file = opened.map_err(TryLockError::Error)?;
            Ok((try_lock(&file)? == Locking::Held).then(|| Self(file)))
        };
        let lock_file = |create| {
            lock(File::options().write(true).create(create).truncate(false).open(dir.join(LOCK_FILE)))
        };
        let locks = match lock(File::open(dir)) {
            Ok(Some(on_dir)) => match lock_file(false) {
                Err(TryLockError::Error(cause)) if cause.kind() == ErrorKind::NotFound => Ok(vec![on_dir]),
                on_file => on_file.map(|on_file| on_file.into_iter().chain([on_dir]).collect()),
            },
            Ok(None) | Err(TryLockError::Error(_)) => lock_file(true).map(Vec::from_iter),
            Err(in_use) => Err(in_use),
        };
        locks.map_err(|refusal| match refusal {
            TryLockError::WouldBlock => Error::Locked { path: dir.to_owned() },
            TryLockError::Error(cause) => Error::io("lock", dir, cause),
        })
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing is not enough while a child process that is being started shares the handle.
        let _ = self.0.unlock();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_system_without_locks_is_played_on_and_one_that_fails_is_not() {
        let dir = tempfile::tempdir().unwrap();
        assert!(Lock::acquire_with(dir.path(), |_| Ok(Locking::Unsupported)).unwrap().is_empty());
        let failed = Lock::acquire_with(dir.path(), |_| Err(TryLockError::Error(io::Error::other("broken"))));
        assert!(matches!(failed, Err(Error::Io { action: "lock", .. })));
    }

    #[test]
    fn where_only_files_can_be_locked_a_second_game_is_still_kept_out() {
        let dir = tempfile::tempdir().unwrap();
        let only_files = |file: &File| match file.metadata().unwrap().is_dir() {
            true => Ok(Locking::Unsupported),
            false => disk::try_lock(file),
        };
        let _first = Lock::acquire_with(dir.path(), only_files).unwrap();
        assert!(matches!(Lock::acquire_with(dir.path(), only_files), Err(Error::Locked { .. })));
    }
}
