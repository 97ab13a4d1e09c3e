//! Syncing and locking for saves and records.
//!
//! Some network and shared folders can do neither. A game is played there all the same, so a file system that lacks
//! the call is no error, while one that tries and fails is.

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::Path;

/// What [`try_lock`] achieved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Locking {
    /// The lock is held until the file is unlocked or closed.
    Held,
    /// The file system has no locks.
    Unsupported,
}

/// Waits until a file's content is on the disk.
///
/// # Errors
/// The content may be lost.
pub fn sync(file: &File) -> io::Result<()> {
    sync_outcome(file.sync_all())
}

/// Makes the names in a directory survive a power cut. Only Unix has a way to.
///
/// # Errors
/// The directory cannot be opened, or its names may be lost.
pub fn sync_dir(path: &Path) -> io::Result<()> {
    if cfg!(unix) { sync(&File::open(path)?) } else { Ok(()) }
}

/// Takes an exclusive lock without waiting.
///
/// # Errors
/// Someone else holds it, or the system refuses.
pub fn try_lock(file: &File) -> Result<Locking, TryLockError> {
    lock_outcome(file.try_lock())
}

fn sync_outcome(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}

fn lock_outcome(result: Result<(), TryLockError>) -> Result<Locking, TryLockError> {
    match result {
        Ok(()) => Ok(Locking::Held),
        Err(TryLockError::Error(error)) if is_unsupported(&error) => Ok(Locking::Unsupported),
        Err(refusal) => Err(refusal),
    }
}

/// The codes for "not on this file system" that have no `ErrorKind`. NFS without its lock service gives ENOLCK.
const UNSUPPORTED_CODES: &[i32] = if cfg!(windows) {
    &[1, 50] // ERROR_INVALID_FUNCTION, ERROR_NOT_SUPPORTED
} else if cfg!(any(target_os = "linux", target_os = "android")) {
    &[37] // ENOLCK
} else if cfg!(any(target_vendor = "apple", target_os = "freebsd")) {
    &[45, 77] // ENOTSUP, ENOLCK
} else {
    &[]
};

fn is_unsupported(error: &io::Error) -> bool {
    // EINVAL is `InvalidInput`; ENOSYS and EOPNOTSUPP are `Unsupported`.
    matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported)
        || error.raw_os_error().is_some_and(|code| UNSUPPORTED_CODES.contains(&code))
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    const EIO: i32 = 5;
    const EINVAL: i32 = 22;
    const ENOSPC: i32 = 28;
    const ENOLCK: i32 = 37;
    const ENOSYS: i32 = 38;
    const EOPNOTSUPP: i32 = 95;

    #[test]
    fn a_missing_call_is_tolerated_and_a_failed_one_is_not() {
        let sync = |code| sync_outcome(Err(io::Error::from_raw_os_error(code))).is_ok();
        let lock = |code| lock_outcome(Err(TryLockError::Error(io::Error::from_raw_os_error(code)))).ok();
        for code in [EINVAL, ENOLCK, ENOSYS, EOPNOTSUPP] {
            assert_eq!((sync(code), lock(code)), (true, Some(Locking::Unsupported)), "{code}");
        }
        for code in [EIO, ENOSPC] {
            assert_eq!((sync(code), lock(code)), (false, None), "{code}");
        }
    }

    #[test]
    fn a_file_that_refuses_to_sync_is_no_error() {
        let (_reader, writer) = io::pipe().unwrap();
        let pipe = File::from(std::os::fd::OwnedFd::from(writer));
        assert_eq!(pipe.sync_all().unwrap_err().raw_os_error(), Some(EINVAL));
        sync(&pipe).unwrap();
    }

    #[test]
    fn a_lock_keeps_a_second_one_out() {
        let open = || File::open(std::env::current_exe().unwrap()).unwrap();
        let first = open();
        assert_eq!(try_lock(&first).unwrap(), Locking::Held);
        assert!(matches!(try_lock(&open()), Err(TryLockError::WouldBlock)));
    }
}
