//! The file that `sweep --plot` draws into.

use crate::failure::Usage;
use anyhow::{Context, bail};
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

pub(crate) fn check(path: &Path) -> anyhow::Result<()> {
    let shown = path.display();
    if path.symlink_metadata().is_ok() {
        bail!("{shown} already exists, and --plot never overwrites a file; pick another name");
    }
    if path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("svg")) {
        bail!(Usage(format!("--plot draws SVG only, so {shown} should end in .svg")));
    }
    match path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        Some(folder) => bail!("cannot write {shown}: there is no folder {}", folder.display()),
        None => Ok(()),
    }
}

pub(crate) fn save(path: &Path, svg: &str) -> anyhow::Result<()> {
    let write = |mut file: File| {
        // Half a picture would only block the next try.
        file.write_all(svg.as_bytes())
            .and_then(|()| rpg_core::disk::sync(&file))
            .inspect_err(|_| drop(fs::remove_file(path)))
    };
    File::create_new(path).and_then(write).with_context(|| format!("cannot write {}", path.display()))
}
