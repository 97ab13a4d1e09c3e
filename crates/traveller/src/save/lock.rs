//! Keeps a second game out of a state directory.

use super::Error;
use std::fs::{File, TryLockError};
use std::path::Path;

/// A lock of the operating system, which ends with the process however that ends.
#[derive(Debug)]
pub(super) struct Lock(File);

impl Lock {
    /// Locks the directory itself, which adds no file. Where that cannot be done, as on Windows and NFS, it
    /// locks a hidden file.
    pub(super) fn acquire(dir: &Path) -> Result<Self, Error> {
        let lock = |opened: std::io::Result<File>| {
            let file = opened.map_err(TryLockError::Error)?;
            file.try_lock().map(|()| Self(file))
        };
        let locked = match lock(File::open(dir)) {
            Err(TryLockError::Error(_)) => lock(
                File::options().write(true).create(true).truncate(false).open(dir.join(".traveller-lock")),
            ),
            decided => decided,
        };
        locked.map_err(|refusal| match refusal {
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
