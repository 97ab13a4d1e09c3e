//! Puts a scenario together from its layers: the default, a base, a file, spreadsheets and `--set`.

mod address;
mod check;
mod document;
mod editor;
mod error;
mod setting;
mod sheet;
#[cfg(test)]
mod tests;
mod text;
mod tree;
mod typed;

pub(crate) use editor::{Editor, Number};
pub(crate) use error::LoadError;
pub(crate) use setting::Setting;

use anyhow::Context;
use error::{Place, listed, suggestion};
use rpg_core::scenario::{BuiltIn, Key, Scenario, Sheet};
use serde::{Serialize, de::DeserializeOwned};
use std::path::{Path, PathBuf};
use tree::{Node, Value};

/// The version of the file format that is written, and the newest that is read.
const FORMAT: i64 = 1;
/// The keys that steer loading, and never reach a game.
const OWN_KEYS: [&str; 2] = ["format", "base"];

/// What the command line says about the scenario.
#[derive(Clone, Debug, Default)]
pub(crate) struct Request {
    /// The name of a built-in scenario, or a file.
    pub(crate) scenario: Option<PathBuf>,
    pub(crate) sheets: Vec<SheetFile>,
    pub(crate) settings: Vec<Setting>,
}

/// A CSV file that replaces one list of the scenario.
#[derive(Clone, Debug)]
pub(crate) struct SheetFile {
    pub(crate) sheet: Sheet,
    pub(crate) path: PathBuf,
}

/// The scenario that was asked for, checked. `note` hears of whatever was guessed or left out on the way.
pub(crate) fn load<S: Scenario + DeserializeOwned>(
    request: &Request,
    note: &mut dyn FnMut(String),
) -> Result<S, LoadError> {
    let mut file = Node::empty(&Place::game());
    let mut base = S::BUILT_IN.first();
    if let Some(path) = &request.scenario {
        match named::<S>(path)? {
            Some(named) => base = Some(named),
            None => file = read_file(path, note)?,
        }
    }
    let mut given = |key| {
        let set = request.settings.iter().filter_map(move |setting| setting.value_of(key));
        file.remove(key).into_iter().chain(set.cloned())
    };
    given("format").try_for_each(|format| check_format(&format))?;
    for name in given("base") {
        base = Some(named_base::<S>(&name)?);
    }

    let mut root = built_in::<S>(base.ok_or_else(|| Place::game().error("the game has no scenario"))?)?;
    root.overlay(file);
    for SheetFile { sheet, path } in &request.sheets {
        let entries = sheet::read(&text::read(path, note)?, sheet, &Place::file(path), note)?;
        root.set(Key::new(sheet.key).segments(), entries);
    }
    for setting in &request.settings {
        if OWN_KEYS.iter().all(|key| setting.value_of(key).is_none()) {
            setting.apply(&mut root)?;
        }
    }
    check::build::<S>(&root).map(|(scenario, _)| scenario)
}

/// A whole scenario as a file that reads back to the same game.
pub(crate) fn to_toml<S: Serialize>(scenario: &S) -> anyhow::Result<String> {
    let keys = toml::to_string(scenario).context("cannot write the scenario as TOML")?;
    let gap = if keys.starts_with('[') { "\n" } else { "" };
    Ok(format!("format = {FORMAT}\n{gap}{keys}"))
}

/// Whether any key of `given` has another value in `saved`. A key that `given` leaves open does not count.
pub(crate) fn differs<S: Serialize>(given: &S, saved: &S) -> bool {
    fn agrees(given: &toml::Value, saved: &toml::Value) -> bool {
        match given.as_table() {
            Some(table) => {
                table.iter().all(|(key, value)| saved.get(key).is_some_and(|saved| agrees(value, saved)))
            }
            None => given == saved,
        }
    }
    let values = (toml::Value::try_from(given), toml::Value::try_from(saved));
    !matches!(values, (Ok(given), Ok(saved)) if agrees(&given, &saved))
}

fn built_in<S: Scenario>(scenario: &BuiltIn) -> Result<Node, LoadError> {
    let place = Place::game();
    let mut root = Node::empty(&place);
    for layer in S::BUILT_IN.first().filter(|default| *default != scenario).into_iter().chain([scenario]) {
        root.overlay(document::table(layer.toml, &place)?);
    }
    Ok(root)
}

fn read_file(path: &Path, note: &mut dyn FnMut(String)) -> Result<Node, LoadError> {
    let place = Place::file(path);
    let file = document::table(&text::read(path, note)?, &place)?;
    if file.fields().is_empty() {
        note(place.say("the file sets no key, so the default scenario is used"));
    }
    Ok(file)
}

/// The built-in scenario that `--scenario` names, or `None` for a file.
fn named<S: Scenario>(argument: &Path) -> Result<Option<&'static BuiltIn>, LoadError> {
    let name = argument.to_string_lossy();
    let found = S::BUILT_IN.iter().find(|scenario| scenario.name == name);
    if found.is_some() || name.contains(['.', '/', '\\']) || argument.exists() {
        return Ok(found);
    }
    let problem = format!("must be a file or a built-in scenario: {}", built_in_names::<S>(&name));
    Err(Place::flag("--scenario", &name).error(problem))
}

fn named_base<S: Scenario>(base: &Node) -> Result<&'static BuiltIn, LoadError> {
    let name = if let Value::Text(name) = &base.value { name.as_str() } else { "" };
    S::BUILT_IN.iter().find(|scenario| scenario.name == name).ok_or_else(|| {
        base.refuse("base", format!("must be a built-in scenario: {}", built_in_names::<S>(name)))
    })
}

fn built_in_names<S: Scenario>(typed: &str) -> String {
    let names = || S::BUILT_IN.iter().map(|scenario| scenario.name);
    listed(names()) + &suggestion(typed, names())
}

fn check_format(format: &Node) -> Result<(), LoadError> {
    match format.value {
        Value::Whole(FORMAT) => Ok(()),
        Value::Whole(newer) if newer > FORMAT => Err(format
            .refuse("format", format!("needs a newer version of this program, which reads format {FORMAT}"))),
        _ => Err(format.refuse("format", format!("must be the number {FORMAT}"))),
    }
}
