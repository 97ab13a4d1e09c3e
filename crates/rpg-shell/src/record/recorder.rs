//! Writes a record.

use anyhow::{Context, bail};
use serde::Serialize;
use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

pub(crate) struct Recorder {
    file: File,
    path: PathBuf,
}

impl Recorder {
    /// Refuses early what [`create`](Self::create) would refuse late.
    pub(crate) fn refuse_existing(path: &Path) -> anyhow::Result<()> {
        if path.symlink_metadata().is_ok() {
            bail!(
                "{} already exists, and a record never overwrites a file; pick another name",
                path.display()
            );
        }
        Ok(())
    }

    pub(crate) fn create(path: &Path) -> anyhow::Result<Self> {
        let file = File::options().read(true).write(true).create_new(true).open(path);
        let file = file.with_context(|| format!("cannot create the record {}", path.display()))?;
        lock(&file, path)?;
        // Without this a power cut can lose the file's name. Not every system can sync a directory.
        let parent = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let _ = File::open(parent).and_then(|directory| directory.sync_all());
        Ok(Self { file, path: path.into() })
    }

    /// Goes on after the first `whole` bytes of a record: in that file, or in a new copy.
    pub(super) fn continuing(
        mut file: File,
        path: &Path,
        whole: u64,
        copy: Option<&Path>,
    ) -> anyhow::Result<Self> {
        let mut recorder = match copy {
            None => Self { file, path: path.into() },
            Some(copy) => {
                let mut recorder = Self::create(copy)?;
                recorder.writing(|into| {
                    file.rewind().and_then(|()| io::copy(&mut file.take(whole), into)).map(drop)
                })?;
                recorder
            }
        };
        recorder.writing(|file| {
            file.set_len(whole)?;
            file.seek(SeekFrom::End(-1))?;
            let mut last = [0];
            file.read_exact(&mut last)?;
            if last == *b"\n" { Ok(()) } else { file.write_all(b"\n") }
        })?;
        Ok(recorder)
    }

    pub(crate) fn append(&mut self, line: &impl Serialize) -> anyhow::Result<()> {
        let mut bytes = serde_json::to_vec(line)?;
        bytes.push(b'\n');
        self.writing(|file| file.write_all(&bytes))
    }

    pub(crate) fn append_durably(&mut self, line: &impl Serialize) -> anyhow::Result<()> {
        self.append(line)?;
        self.writing(|file| file.sync_data())
    }

    fn writing(&mut self, write: impl FnOnce(&mut File) -> io::Result<()>) -> anyhow::Result<()> {
        write(&mut self.file).with_context(|| format!("cannot write the record {}", self.path.display()))
    }
}

/// Keeps a second copy of the game from adding to the same record.
pub(super) fn lock(file: &File, path: &Path) -> anyhow::Result<()> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => bail!("another game is writing {}", path.display()),
        Err(TryLockError::Error(error)) if error.kind() != io::ErrorKind::Unsupported => {
            Err(error).with_context(|| format!("cannot lock {}", path.display()))
        }
        _ => Ok(()),
    }
}
