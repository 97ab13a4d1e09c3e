//! Records as files: opened, locked and synced.

use anyhow::{Context, ensure};
use rpg_core::disk;
use rpg_session::{GameSpec, Narration, Recorder, Replay};
use std::fs::{self, File, OpenOptions};
use std::io::{self, BufReader, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::{cell::Cell, rc::Rc};

pub(crate) type FileReplay = Replay<BufReader<File>>;

/// Opens a record at its start.
pub(crate) fn replay(spec: &GameSpec, path: &Path, narration: Narration) -> anyhow::Result<FileReplay> {
    Ok(Replay::open(spec, path.display().to_string(), BufReader::new(open(path)?), narration)?)
}

pub(crate) fn open(path: &Path) -> anyhow::Result<File> {
    File::open(path).with_context(|| format!("cannot open the record {}", path.display()))
}

pub(crate) fn open_to_add(path: &Path) -> anyhow::Result<File> {
    let file = open_as_only_writer(&mut File::options(), path);
    let file = file.with_context(|| format!("cannot add to the record {}", path.display()))?;
    ensure!(file.metadata()?.is_file(), "cannot add to {}: it is not a plain file", path.display());
    Ok(file)
}

/// Whether this is a file with nothing in it, as `mktemp` makes one and a crash may leave one.
pub(crate) fn is_empty(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.len() == 0)
}

/// A record that this run starts. Its file is made when the first line comes.
pub(crate) struct NewRecord {
    path: PathBuf,
    /// Whether an empty file was there before.
    existed: bool,
    written: Rc<Written>,
}

/// What this run has put into a record. The start counts as one line and one sync.
#[derive(Default)]
struct Written {
    is_open: Cell<bool>,
    lines: Cell<u64>,
    /// A session asks for one after each move of the player.
    syncs: Cell<u64>,
}

impl NewRecord {
    /// Refuses early what the record would refuse at its first line.
    pub(crate) fn claim(path: &Path) -> anyhow::Result<Self> {
        let existed = path.symlink_metadata().is_ok();
        ensure!(
            !existed || is_empty(path),
            "{} already exists, and a record never overwrites a file; pick another name",
            path.display()
        );
        Ok(Self { path: path.into(), existed, written: Rc::default() })
    }

    /// Refuses a record that the save would write over, by whatever path or link it is reached.
    pub(crate) fn refuse_among(&self, directory: &Path, names: &[&str]) -> anyhow::Result<()> {
        let place = resolved(&self.path);
        ensure!(
            place.is_none() || names.iter().all(|name| resolved(&directory.join(name)) != place),
            "{} is a file of the saved game, so it cannot hold the record; pick another name",
            self.path.display()
        );
        Ok(())
    }

    pub(crate) fn recorder(&self) -> Recorder {
        self.writer().into()
    }

    fn writer(&self) -> RecordFile {
        RecordFile { path: self.path.clone(), file: None, written: self.written.clone() }
    }

    /// Puts things back as they were, unless the record holds a move: in a game `by_hand`, one of the player's.
    pub(crate) fn discard_if_unplayed(self, by_hand: bool) {
        let moves = if by_hand { &self.written.syncs } else { &self.written.lines };
        if self.written.is_open.get() && moves.get() <= 1 {
            // The failure that led here is the one to report.
            let _ = if self.existed { fs::write(&self.path, "") } else { fs::remove_file(&self.path) };
        }
    }
}

/// Where a path leads, in lower case since many file systems ignore case. Its last part need not exist.
fn resolved(path: &Path) -> Option<String> {
    let place =
        path.canonicalize().ok().or_else(|| Some(parent(path).canonicalize().ok()?.join(path.file_name()?)));
    Some(place?.to_string_lossy().to_lowercase())
}

/// Goes on after the first `whole` bytes of the record in `file`: in that file, or in a new `copy`.
pub(crate) fn continuing(
    mut file: File,
    path: &Path,
    whole: u64,
    copy: Option<&NewRecord>,
) -> anyhow::Result<Recorder> {
    let mut record = match copy {
        Some(copy) => copy.writer(),
        None => RecordFile { path: path.into(), file: None, written: Rc::default() },
    };
    let prepare = || {
        let file = if copy.is_some() {
            file.rewind()?;
            io::copy(&mut file.take(whole), record.file()?)?;
            record.file()?
        } else {
            record.file.insert(file)
        };
        file.set_len(whole)?;
        file.seek(SeekFrom::End(-1))?;
        let mut last = [0];
        file.read_exact(&mut last)?;
        if last != *b"\n" { file.write_all(b"\n") } else { Ok(()) }
    };
    prepare().with_context(|| format!("cannot write the record {}", record.path.display()))?;
    record.written.lines.set(1);
    record.written.syncs.set(1);
    Ok(record.into())
}

/// A writer whose `flush` waits for the disk.
struct RecordFile {
    path: PathBuf,
    file: Option<File>,
    written: Rc<Written>,
}

impl RecordFile {
    fn file(&mut self) -> io::Result<&mut File> {
        let file = match self.file.take() {
            Some(file) => file,
            None => create(&self.path)?,
        };
        self.written.is_open.set(true);
        Ok(self.file.insert(file))
    }
}

impl From<RecordFile> for Recorder {
    fn from(file: RecordFile) -> Self {
        Self::new(file.path.display().to_string(), file)
    }
}

impl Write for RecordFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.file()?.write(bytes)?;
        self.written.lines.update(|lines| lines + u64::from(bytes[..count].ends_with(b"\n")));
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.written.syncs.update(|syncs| syncs + 1);
        self.file.as_ref().map_or(Ok(()), disk::sync)
    }
}

fn create(path: &Path) -> io::Result<File> {
    let file = open_as_only_writer(File::options().create(true), path)?;
    // It may have been filled since it was claimed.
    if file.metadata()?.len() > 0 {
        return Err(ErrorKind::AlreadyExists.into());
    }
    sync_name(path);
    Ok(file)
}

/// Without this a power cut can lose the name of a new file. A folder that cannot be opened is no reason to stop.
pub(crate) fn sync_name(path: &Path) {
    let _ = disk::sync_dir(parent(path));
}

fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

const IN_USE: &str = "another game is writing it";

/// Keeps a second copy of the game from adding to the same record, and lets `replay` read it.
#[cfg(not(windows))]
fn open_as_only_writer(options: &mut OpenOptions, path: &Path) -> io::Result<File> {
    let file = options.read(true).write(true).open(path)?;
    match disk::try_lock(&file) {
        Ok(_) => Ok(file),
        Err(fs::TryLockError::WouldBlock) => Err(io::Error::other(IN_USE)),
        Err(fs::TryLockError::Error(error)) => Err(error),
    }
}

/// A lock would keep readers out too on Windows, so the file is opened to be shared with them alone.
#[cfg(windows)]
fn open_as_only_writer(options: &mut OpenOptions, path: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    options.read(true).write(true).share_mode(FILE_SHARE_READ).open(path).map_err(|error| {
        if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) { io::Error::other(IN_USE) } else { error }
    })
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_record_is_written_where_it_cannot_be_synced() {
        // A pipe refuses to sync as some shared folders do, with EINVAL.
        let (_reader, writer) = io::pipe().unwrap();
        let file = Some(File::from(std::os::fd::OwnedFd::from(writer)));
        let mut record = RecordFile { path: "pipe".into(), file, written: Rc::default() };
        record.write_all(b"{}\n").unwrap();
        record.flush().unwrap();
    }
}
