//! A file that a visitor picked or dropped. It is read only as far as it is needed.

use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::rc::Rc;

/// Each read is a call to the browser, so small ones are joined.
const BUFFER_BYTES: usize = 64 << 10;

/// A file that a visitor picked or dropped.
#[derive(Clone)]
pub struct Upload {
    pub(crate) name: String,
    size: u64,
    read: Rc<dyn Fn(Range<u64>) -> Option<Vec<u8>>>,
}

impl Upload {
    /// A file with this name and this content.
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        let bytes = bytes.into();
        let size = bytes.len() as u64;
        Self::on_demand(name.into(), size, move |part| {
            Some(bytes.get(part.start as usize..part.end as usize)?.into())
        })
    }

    pub(crate) fn on_demand(
        name: String,
        size: u64,
        read: impl Fn(Range<u64>) -> Option<Vec<u8>> + 'static,
    ) -> Self {
        Self { name, size, read: Rc::new(read) }
    }

    /// Its name. That of a file in a folder is a path with `/`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its content, cut a byte after `limit`, so that a file that is too large can be told.
    ///
    /// # Errors
    /// The browser cannot read it.
    pub fn bytes(&self, limit: usize) -> io::Result<Vec<u8>> {
        self.part(0, limit as u64 + 1)
    }

    /// A reader that can skip what it does not need, such as the pictures in a zip.
    pub fn reader(&self) -> impl Read + Seek {
        BufReader::with_capacity(BUFFER_BYTES, Reader { upload: self, position: 0 })
    }

    fn part(&self, start: u64, length: u64) -> io::Result<Vec<u8>> {
        let part = start.min(self.size)..start.saturating_add(length).min(self.size);
        (self.read)(part).ok_or_else(|| io::Error::other("it has changed or gone since it was opened"))
    }
}

struct Reader<'a> {
    upload: &'a Upload,
    position: u64,
}

impl Read for Reader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.upload.part(self.position, buffer.len() as u64)?.as_slice().read(buffer)?;
        self.position += length as u64;
        Ok(length)
    }
}

impl Seek for Reader<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.upload.size.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
