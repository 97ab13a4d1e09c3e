//! Opens a project of RPG Maker on disk: its folder, its `data` or `www`, its project file, a file of its database, or a zip.

use encounter_import::rpg_maker::{self, MAX_FILE_BYTES};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// The folders that can hold what is read, or lead to it. Pictures and sounds are never listed.
const FOLDERS: [&str; 4] = ["www", "data", "js", "plugins"];
const MAX_DEPTH: usize = 5;

/// The project's scenario, or `None` if the path is of no kind that a project can be.
pub(crate) fn open(path: &Path) -> Option<Result<String, String>> {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let imported = if path.is_dir() {
        open_folder(path)
    } else if !path.is_file() {
        return None;
    } else if name.ends_with(".zip") {
        File::open(path).map(|file| rpg_maker::import_zip(&mut io::BufReader::new(file)))
    } else if rpg_maker::is_project_file(&name) || is_in_database(path) {
        path.canonicalize().and_then(|file| open_folder(file.parent().unwrap_or(&file)))
    } else {
        return None;
    };
    Some(imported.map_err(|error| error.to_string()).and_then(|it| it.map_err(|error| error.to_string())))
}

fn is_in_database(file: &Path) -> bool {
    file.extension().is_some_and(|it| it == "json") && file.with_file_name("System.json").is_file()
}

fn open_folder(folder: &Path) -> io::Result<Result<String, rpg_maker::Error>> {
    let folder = folder.canonicalize()?;
    // The plugins lie beside `data`.
    let is_data = folder.file_name().is_some_and(|name| name.eq_ignore_ascii_case("data"));
    let root = folder.parent().filter(|_| is_data).unwrap_or(&folder);
    let mut names = Vec::new();
    list(root, "", &mut names)?;
    Ok(rpg_maker::import(&names, &mut |name| {
        let mut bytes = Vec::new();
        File::open(root.join(name))?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }))
}

/// Adds the names of the plain files in a folder, each after `prefix`.
fn list(folder: &Path, prefix: &str, names: &mut Vec<String>) -> io::Result<()> {
    for entry in folder.read_dir()? {
        let (path, name) =
            entry.map(|entry| (entry.path(), entry.file_name().to_string_lossy().into_owned()))?;
        let is_wanted = FOLDERS.contains(&name.to_lowercase().as_str()) || prefix.contains("plugins/");
        if path.is_file() {
            names.push(format!("{prefix}{name}"));
        } else if is_wanted && path.is_dir() && prefix.matches('/').count() < MAX_DEPTH {
            list(&path, &format!("{prefix}{name}/"), names)?;
        }
    }
    Ok(())
}
