//! Opens the files that a scenario names. The scenario may be a unknown's, so it may not read whatever it likes.

use crate::error::{LoadError, excerpt};
use crate::file::{File, Open};
use crate::tree::Node;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

pub(crate) struct NamedFiles<'a> {
    open: Open<'a>,
    /// The folders of the scenario and its bases, and those that the user allowed.
    folders: Vec<PathBuf>,
}

impl<'a> NamedFiles<'a> {
    pub(crate) fn new(open: Open<'a>, allowed_folders: &[PathBuf]) -> Self {
        Self { open, folders: allowed_folders.to_vec() }
    }

    pub(crate) fn allow_folder_of(&mut self, scenario: &File) {
        self.folders.extend(scenario.location.as_ref().map(|location| location.folder.clone()));
    }

    /// The folder that the user would have to allow, if `node` names a file outside the allowed ones. A path that was
    /// typed on the command line is the user's own choice.
    pub(crate) fn forbidden_folder<'f>(&self, node: &Node, file: &'f File) -> Option<&'f Path> {
        let target = &file.location.as_ref().filter(|_| !node.place.is_command_line())?.target;
        target.parent().filter(|_| !self.folders.iter().any(|folder| target.starts_with(folder)))
    }

    /// The base that `node` names. It may lie anywhere.
    pub(crate) fn base(&mut self, node: &Node, path: &str) -> Result<File, LoadError> {
        let check = |path: &Path, problem: &str| {
            let is_toml = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
            if is_toml || node.place.is_command_line() { Ok(()) } else { Err(node.refuse("base", problem)) }
        };
        let file = match (self.open)(node.place.file_name(), path) {
            Ok(file) if file.is_imported => return Ok(file),
            Err(refusal) if refusal.kind() == ErrorKind::InvalidData => {
                return Err(node.refuse("base", &refusal.to_string()));
            }
            opened => {
                check(Path::new(path), "a base must be a .toml file")?;
                opened.map_err(|cause| unreadable(node, "base", &cause))?
            }
        };
        if let Some(location) = &file.location {
            check(&location.target, "a base must be a .toml file, and this is a link to another kind")?;
        }
        Ok(file)
    }

    /// The spreadsheet that `node` names for a list.
    pub(crate) fn sheet(&mut self, node: &Node, list: &str, path: &str) -> Result<File, LoadError> {
        let file =
            (self.open)(node.place.file_name(), path).map_err(|cause| unreadable(node, list, &cause))?;
        if file.is_imported {
            return Err(node.refuse(list, "is a whole project, which only `base` can name"));
        }
        let Some(folder) = self.forbidden_folder(node, &file) else { return Ok(file) };
        let target = file.location.as_ref().map_or(folder, |location| &location.target);
        let problem = format!(
            "{} is outside the folders of the scenario and its bases; if you trust the scenario with it, add {}",
            target.display(),
            allow_flag(folder)
        );
        Err(node.place.error(format!("{list} = \"{}\": {problem}", excerpt(path))))
    }
}

fn unreadable(node: &Node, key: &str, cause: &io::Error) -> LoadError {
    node.refuse(key, &format!("cannot read the file: {cause}"))
}

pub(crate) fn allow_flag(folder: &Path) -> String {
    format!("--allow-folder {}", crate::error::shell_word(&folder.to_string_lossy()))
}
