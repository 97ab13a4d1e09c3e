//! Lays a scenario's layers over each other: the default, its bases, a file, spreadsheets and settings.

use crate::error::{LoadError, Place};
use crate::file::{File, Open};
use crate::named_files::NamedFiles;
use crate::schema::Schema;
use crate::setting::Setting;
use crate::sheet::{Preview, SheetOptions, SheetReader, SuppliedList};
use crate::tree::Node;
use crate::{Notify, OWN_KEYS, bases, check};
use rpg_core::scenario::{Key, Scenario, Sheet};
use serde::de::DeserializeOwned;
use std::path::PathBuf;

/// The layers of a scenario, in the order in which they apply. Start from the default and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Request {
    /// What to start from.
    pub scenario: Source,
    /// Spreadsheets that replace lists, or add to them.
    pub sheets: Vec<SheetFile>,
    /// How to read the spreadsheets, those that the scenario names included.
    pub sheet_options: SheetOptions,
    /// The game's lists for which a scenario may name a spreadsheet.
    pub lists: &'static [Sheet],
    /// Single keys.
    pub settings: Vec<Setting>,
    /// Where a scenario may name files, besides its own folder and those of its bases. They must be canonical paths.
    pub allowed_folders: Vec<PathBuf>,
}

/// What a scenario starts from.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Source {
    /// The game's first built-in scenario.
    #[default]
    Default,
    /// The built-in scenario of this name.
    BuiltIn(String),
    /// A TOML file.
    File(File),
}

/// A spreadsheet for one list of the scenario.
#[derive(Clone, Debug)]
pub struct SheetFile {
    sheet: Sheet,
    file: File,
}

impl SheetFile {
    /// The file that supplies this list.
    pub fn new(sheet: Sheet, file: File) -> Self {
        Self { sheet, file }
    }
}

/// The scenario that was asked for, checked. `note` hears of whatever was guessed or left out on the way.
///
/// # Errors
/// A layer cannot be read, or the game refuses the result.
pub fn load<S: Scenario + DeserializeOwned>(
    request: &Request,
    open: Open<'_>,
    note: &mut dyn FnMut(String),
) -> Result<S, LoadError> {
    let (root, supplied) = assemble(&Schema::of::<S>().with_sheets(request.lists), request, open, note)?;
    let (scenario, _) = check::build::<S>(&root)?;
    for SuppliedList { key, place } in supplied {
        for words in scenario.sheet_notes(key) {
            note(place.say(words));
        }
    }
    let is_built_in = |key: &Key| root.get(key.segments()).is_some_and(|node| node.place.is_game());
    scenario.notes(&is_built_in).into_iter().for_each(note);
    Ok(scenario)
}

/// How `file` would be read as a list of the requested scenario. Missing columns are no error here.
///
/// # Errors
/// The scenario's files or the spreadsheet cannot be read.
pub fn preview<S: Scenario + DeserializeOwned>(
    request: &Request,
    file: &SheetFile,
    open: Open<'_>,
) -> Result<Preview, LoadError> {
    let mut files = NamedFiles::new(open, &request.allowed_folders);
    let root = with_bases(&Schema::of::<S>().with_sheets(request.lists), request, &mut files, &mut drop)?;
    SheetReader::new(request.lists, &request.sheet_options, files)?.preview(&root, &file.sheet, &file.file)
}

/// All layers as one tree, and the lists in it that came from spreadsheets.
fn assemble(
    schema: &Schema,
    request: &Request,
    open: Open<'_>,
    note: Notify<'_>,
) -> Result<(Node, Vec<SuppliedList>), LoadError> {
    let mut files = NamedFiles::new(open, &request.allowed_folders);
    let mut root = with_bases(schema, request, &mut files, note)?;
    let mut sheets = SheetReader::new(request.lists, &request.sheet_options, files)?;
    for SheetFile { sheet, file } in &request.sheets {
        sheets.read_over_list(&mut root, sheet, file, note)?;
    }
    sheets.read_named_files(&mut root, note)?;
    for setting in &request.settings {
        if OWN_KEYS.iter().all(|key| setting.value_of(key).is_none()) {
            setting.apply(&mut root)?;
            sheets.read_named_files(&mut root, note)?;
        }
    }
    let supplied = sheets.finish(&root)?;
    Ok((root, supplied))
}

fn with_bases(
    schema: &Schema,
    request: &Request,
    files: &mut NamedFiles<'_>,
    note: Notify<'_>,
) -> Result<Node, LoadError> {
    let nothing = || Node::empty(&Place::game());
    let (top, base) = match &request.scenario {
        Source::Default => (nothing(), schema.built_in.first()),
        Source::BuiltIn(name) => {
            let problem = || format!("must be a file or a built-in scenario: {}", schema.names(name));
            (
                nothing(),
                Some(schema.find(name).ok_or_else(|| Place::flag("--scenario", name).error(problem()))?),
            )
        }
        Source::File(file) => {
            files.allow_folder_of(file);
            (bases::read(file, note)?, schema.default_base())
        }
    };
    bases::resolve(schema, top, base, &request.settings, files, note)
}
