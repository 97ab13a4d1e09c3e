//! The file that `sweep --plot` or `improve --save` writes.

use crate::failure::Usage;
use anyhow::{Context, bail};
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

/// Refuses, before the long work, a path that `flag` could not write a file with this ending to.
pub(crate) fn check(path: &Path, flag: &str, ending: &str) -> anyhow::Result<()> {
    let shown = path.display();
    if path.symlink_metadata().is_ok() {
        bail!("{shown} already exists, and {flag} never overwrites a file; pick another name");
    }
    if path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case(ending)) {
        bail!(Usage(format!(
            "{flag} writes {} only, so {shown} should end in .{ending}",
            ending.to_uppercase()
        )));
    }
    match path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        Some(folder) => bail!("cannot write {shown}: there is no folder {}", folder.display()),
        None => Ok(()),
    }
}

pub(crate) fn save(path: &Path, text: &str) -> anyhow::Result<()> {
    let write = |mut file: File| {
        // Half a file would only block the next try.
        file.write_all(text.as_bytes())
            .and_then(|()| rpg_core::disk::sync(&file))
            .inspect_err(|_| drop(fs::remove_file(path)))
    };
    File::create_new(path).and_then(write).with_context(|| format!("cannot write {}", path.display()))
}
