//! Reads the lines of a record, one at a time.

use super::format::{FORMAT, MoveLine, StartLine, UndoLine};
use crate::{Move, Playable, State};
use anyhow::{Context, anyhow, bail};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

/// Room for the start line of the largest scenario.
const LONGEST_LINE_MIB: u64 = 128;

pub(super) enum Line<S: Playable> {
    Start(StartLine<S, State<S>>),
    Move(MoveLine<Move<S>>),
    Undo(UndoLine),
}

/// What is looked at before a line's own shape is expected of it.
#[derive(Deserialize)]
#[serde(expecting = "a JSON object")]
struct Head {
    #[serde(rename = "type")]
    kind: Option<String>,
    format: Option<u64>,
    game: Option<String>,
}

pub(super) struct Reader {
    input: BufReader<File>,
    pub(super) path: PathBuf,
    game: &'static str,
    line_number: usize,
    /// The length of the lines that were read whole.
    pub(super) whole_bytes: u64,
    /// The number of a last line that a crash cut short.
    pub(super) cut_line: Option<usize>,
}

impl Reader {
    pub(super) fn new(file: File, path: &Path, game: &'static str) -> Self {
        Self {
            input: BufReader::new(file),
            path: path.into(),
            game,
            line_number: 0,
            whole_bytes: 0,
            cut_line: None,
        }
    }

    pub(super) fn into_file(self) -> File {
        self.input.into_inner()
    }

    /// The file and the line that was read last.
    pub(super) fn place(&self) -> String {
        format!("{}, line {}", self.path.display(), self.line_number)
    }

    pub(super) fn next<S: Playable>(&mut self) -> anyhow::Result<Option<Line<S>>> {
        loop {
            let mut bytes = Vec::new();
            let read = self.input.by_ref().take(LONGEST_LINE_MIB << 20).read_until(b'\n', &mut bytes);
            let length = read.with_context(|| format!("cannot read {}", self.path.display()))? as u64;
            if length == 0 {
                return Ok(None);
            }
            self.line_number += 1;
            if length == LONGEST_LINE_MIB << 20 {
                bail!("{}: a line of a record has at most {LONGEST_LINE_MIB} MiB", self.place());
            }
            let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).trim_ascii();
            if json.is_empty() {
                self.whole_bytes += length;
                continue;
            }
            let head = match serde_json::from_slice::<Head>(json) {
                Ok(head) => head,
                Err(error)
                    if self.whole_bytes > 0 && is_cut(json, &error) && self.input.fill_buf()?.is_empty() =>
                {
                    self.cut_line = Some(self.line_number);
                    return Ok(None);
                }
                Err(_) if bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff") => {
                    bail!("{} is UTF-16, but a record is UTF-8; save it as that", self.path.display())
                }
                Err(error) => bail!("{}: this is not a line of a record: {}", self.place(), cause(&error)),
            };
            self.whole_bytes += length;
            return self.parse(&head, json).map(Some).with_context(|| self.place());
        }
    }

    fn parse<S: Playable>(&self, head: &Head, json: &[u8]) -> anyhow::Result<Line<S>> {
        match (head.kind.as_deref(), head.format, head.game.as_deref()) {
            (_, Some(format), _) if format > FORMAT => {
                bail!(
                    "format {format} is newer than this program reads (format {FORMAT}); update the program"
                )
            }
            (_, Some(0), _) => bail!("there is no format 0; the first is 1"),
            (_, _, Some(game)) if game != self.game => {
                bail!("this is a record of {game:.64}, not of {}", self.game)
            }
            (Some("start"), ..) => fields(json).map(Line::Start),
            (Some("move"), ..) => fields(json).map(Line::Move),
            (Some("undo"), ..) => fields(json).map(Line::Undo),
            _ => bail!("this is not a line of a record: its `type` must be start, move or undo"),
        }
    }
}

/// A crash leaves the start of a line, or zeros where its end should be.
fn is_cut(json: &[u8], error: &serde_json::Error) -> bool {
    error.is_eof() || json.ends_with(b"\0")
}

fn fields<T: DeserializeOwned>(json: &[u8]) -> anyhow::Result<T> {
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_slice(json)).map_err(|error| {
        match error.path().iter().next() {
            Some(_) => anyhow!("{}: {}", error.path(), cause(error.inner())),
            None => anyhow!("{}", cause(error.inner())),
        }
    })
}

/// The message without its "line 1", which would contradict the line number in the file.
fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    format!("{cause:.300} (column {})", error.column())
}
