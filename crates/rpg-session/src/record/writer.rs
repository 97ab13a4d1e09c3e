//! Writes the lines of a record.

use crate::error::{Error, Problem, RecordError};
use serde::Serialize;
use std::{io, io::Write};

/// Where a session writes its record.
pub struct Recorder {
    name: String,
    writer: Box<dyn Write>,
}

impl Recorder {
    /// A record that messages call `name`. The writer is flushed whenever a line must not be lost.
    pub fn new(name: impl Into<String>, writer: impl Write + 'static) -> Self {
        Self { name: name.into(), writer: Box::new(writer) }
    }

    pub(crate) fn append(&mut self, line: &impl Serialize) -> Result<(), Error> {
        let mut bytes = serde_json::to_vec(line)?;
        bytes.push(b'\n');
        self.writer.write_all(&bytes).map_err(|cause| self.error(cause))
    }

    pub(crate) fn append_durably(&mut self, line: &impl Serialize) -> Result<(), Error> {
        self.append(line)?;
        self.writer.flush().map_err(|cause| self.error(cause))
    }

    fn error(&self, cause: io::Error) -> Error {
        RecordError { name: self.name.clone(), line: None, problem: Problem::Write(cause).into() }.into()
    }
}
